/* Reading and writing users' files. A failed write never harms what was there. */
#ifndef TALUS_SYSTEM_FILE_H
#define TALUS_SYSTEM_FILE_H

#include "base/buffer.h"

/* Adds the file, or standard input for "-", to `contents`. LIMIT past `limit` bytes. */
TALUS_MUST_CHECK talus_status talus_file_read(talus_buffer *contents, const char *path,
                                              size_t limit, talus_ctx *ctx);

bool talus_file_exists(const char *path);

/* Writes every byte, or returns false with errno set. */
TALUS_MUST_CHECK bool talus_write_all(int descriptor, const void *bytes, size_t size);

/* A new version of a file, written beside it and put in its place only when complete. */
typedef struct {
    int descriptor;
    const char *name; /* as the user gave it; borrowed */
    char *target;     /* both NULL for a device or a pipe, which is written directly */
    char *draft;
} talus_replacement;

TALUS_MUST_CHECK talus_status talus_replacement_begin(talus_replacement *replacement,
                                                      const char *path, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_replacement_write(talus_replacement *replacement,
                                                      const void *bytes, size_t size,
                                                      talus_ctx *ctx);

/* Installs the new version if `status` is OK, else drops it. Returns the final status. */
TALUS_MUST_CHECK talus_status talus_replacement_end(talus_replacement *replacement,
                                                    talus_status status, talus_ctx *ctx);

/* The three steps at once. */
TALUS_MUST_CHECK talus_status talus_file_replace(const char *path, const void *bytes,
                                                 size_t size, talus_ctx *ctx);

#endif
