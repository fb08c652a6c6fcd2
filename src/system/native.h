/* What each platform's file.c gives to the rest of src/system. Paths are UTF-8. */
#ifndef TALUS_SYSTEM_NATIVE_H
#define TALUS_SYSTEM_NATIVE_H

#include "system/folders.h"

typedef enum {
    TALUS_OPEN_TO_READ,
    TALUS_OPEN_TO_WRITE, /* what is there already */
    TALUS_OPEN_PRIVATE,  /* made if it is missing, for this user alone */
    TALUS_OPEN_NEW       /* fails with EEXIST if the name is taken */
} talus_opening;

typedef struct {
    bool is_regular;
    uint64_t size;
    uint64_t device; /* these two tell one file from every other */
    uint64_t number;
} talus_file_facts;

/* Those that fail set errno. */

/* A descriptor for unaltered bytes, which child processes do not inherit; or -1. */
int talus_native_open(const char *path, talus_opening opening);

bool talus_native_describe(talus_file_facts *facts, const char *path);
bool talus_native_describe_open(talus_file_facts *facts, int descriptor);
bool talus_native_may_write(const char *path);

/* Of a file that exists, through any links. The caller frees it. */
char *talus_native_full_path(const char *path);

/* Gives an open file the permissions of the one at `path`. */
void talus_native_copy_permissions(int descriptor, const char *path);

/* Returns once the bytes are on the disk. */
bool talus_native_sync(int descriptor);

/* In one step, over whatever has that name. `from` is closed. */
bool talus_native_rename(const char *from, const char *to);

void talus_native_remove(const char *path);
void talus_native_make_folder(const char *path);

/* Waits for any other talus that holds the folder, where the platform can. */
intptr_t talus_native_lock(const char *folder);
void talus_native_unlock(intptr_t lock);

extern const bool talus_native_ignores_case;

/* The letters that end a folder's name in a path; the usual one first. */
extern const char talus_native_separators[];

/* Adds talus's own folder of that kind to `path`; false if the user has none. */
bool talus_native_user_folder(talus_buffer *path, talus_folder folder);

#endif
