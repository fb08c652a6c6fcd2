/* Reading and writing users' files. A failed write never harms what was there. */
#ifndef TALUS_SYSTEM_FILE_H
#define TALUS_SYSTEM_FILE_H

#include "base/buffer.h"

/* Adds the file, or standard input for "-", to `contents`. LIMIT past `limit` bytes. */
TALUS_MUST_CHECK talus_status talus_file_read(talus_buffer *contents, const char *path,
                                              size_t limit, talus_ctx *ctx);

/* A file, or standard input for "-", read a part at a time. */
typedef struct {
    int descriptor;
    const char *name; /* for messages; borrowed */
} talus_reading;

/* End it whatever the status. */
TALUS_MUST_CHECK talus_status talus_reading_begin(talus_reading *reading,
                                                  const char *path, talus_ctx *ctx);

/* `*got` is 0 only at the end. `reading` is untyped so that this can be a callback. */
TALUS_MUST_CHECK talus_status talus_reading_next(void *reading, void *bytes, size_t room,
                                                 size_t *got, talus_ctx *ctx);
void talus_reading_end(talus_reading *reading);

bool talus_file_exists(const char *path);

/* Not a folder, a device or a pipe. */
bool talus_file_is_regular(const char *path);

/* Whether writing `output` would destroy `input`, which may be "-" or not exist yet. */
bool talus_file_is_same(const char *input, const char *output);

/* Whether `path` exists somewhere below `folder`. */
bool talus_file_is_inside(const char *folder, const char *path);

/* Makes the file, for this user alone, if it is missing. The caller frees `*full_path`.
 */
TALUS_MUST_CHECK talus_status talus_file_make_private(char **full_path, const char *path,
                                                      talus_ctx *ctx);

void talus_file_remove(const char *path);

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

/* Replaces it only if it still holds `known`; a missing file holds nothing. Else IO. */
TALUS_MUST_CHECK talus_status talus_file_update(const char *path,
                                                const talus_buffer *known,
                                                const void *bytes, size_t size,
                                                talus_ctx *ctx);

#endif
