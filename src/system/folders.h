/* Where a user's own files go. */
#ifndef TALUS_SYSTEM_FOLDERS_H
#define TALUS_SYSTEM_FOLDERS_H

#include "base/buffer.h"

typedef enum {
    TALUS_FOLDER_DATA, /* what the user would miss */
    TALUS_FOLDER_CACHE /* what can be worked out again */
} talus_folder;

/*
 * The path of `name` in talus's folder, which may not exist yet. The caller frees it.
 * NULL if the user has no such folder.
 */
TALUS_MUST_CHECK char *talus_user_path(talus_folder folder, const char *name);

/* A folder that cannot be made shows when the file in it cannot be written. */
void talus_make_folders_above(const char *path);

#endif
