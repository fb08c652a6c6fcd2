/* Folders and paths, as the judge needs them. */
#ifndef TALUS_JUDGE_FOLDER_H
#define TALUS_JUDGE_FOLDER_H

#include "base/buffer.h"
#include "judge/yaml.h"

enum {
    TALUS_FOLDER_MOST_ENTRIES = 50000,
    TALUS_PATH_SIZE = 4096
};

typedef struct {
    const char **paths; /* the array and its text belong to an arena */
    size_t count;
} talus_folder_list;

/*
 * What `folder` holds or, if `is_deep`, every file below it. Hidden names are left out,
 * and the rest are in the order people expect, with 2 before 10.
 */
TALUS_MUST_CHECK talus_status talus_folder_read(talus_folder_list *list,
                                                talus_arena *arena, const char *folder,
                                                bool is_deep, talus_ctx *ctx);

/* These two follow no link, and stay on one file system. */
uint64_t talus_folder_size(const char *folder);
void talus_folder_remove(const char *folder);

TALUS_MUST_CHECK talus_status talus_folder_make(const char *folder, talus_ctx *ctx);

/* Makes every folder that is missing on the way to a file. */
TALUS_MUST_CHECK talus_status talus_folder_make_above(const char *path, talus_ctx *ctx);

/* Both make the folders that they need, and fill in `constants` unless that is NULL. */
TALUS_MUST_CHECK talus_status talus_folder_copy(const char *to, const char *from,
                                                const talus_yaml *constants,
                                                talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_path_copy(const char *to, const char *from,
                                              const talus_yaml *constants,
                                              talus_ctx *ctx);

/* For scratch files and drafts: quick, but neither atomic nor synced. */
TALUS_MUST_CHECK talus_status talus_path_write(const char *path, const char *bytes,
                                               size_t size, talus_ctx *ctx);

/* Replaces `text` by the file, with CRLF as LF and without a byte-order mark. */
TALUS_MUST_CHECK talus_status talus_path_read_text(talus_buffer *text, const char *path,
                                                   size_t limit, talus_ctx *ctx);

/* The same for what a program left. If it removed the file, that reads as empty. */
TALUS_MUST_CHECK talus_status talus_path_read_left(talus_buffer *text, const char *path,
                                                   talus_ctx *ctx);

typedef struct {
    char text[TALUS_PATH_SIZE];
} talus_path;

talus_path talus_path_in(const char *folder, const char *name);

/* Whether one of the folders in PATH has it. */
bool talus_path_has_program(const char *name);

bool talus_path_is_folder(const char *path);
bool talus_path_is_file(const char *path);

/* The part after the last slash. */
const char *talus_path_name(const char *path);

/* The name from its last dot on, or "". */
const char *talus_path_ending(const char *path);

/* The same file from any working folder; NULL, with errno set, if there is none. */
const char *talus_path_absolute(talus_arena *arena, const char *path);

#endif
