/* A problem that comes as a ZIP file. */
#ifndef TALUS_JUDGE_ARCHIVE_H
#define TALUS_JUDGE_ARCHIVE_H

#include "base/arena.h"

/* Whether the name ends in .zip or .kpp. */
bool talus_archive_is_named(const char *path);

/*
 * Unpacks it below `scratch`, and sets `folder` to where the problem then is. Nothing is
 * written, and no link leads, outside that. Errors: INPUT, LIMIT, IO, MEMORY, CANCELLED.
 */
TALUS_MUST_CHECK talus_status talus_archive_unpack(const char **folder, const char *path,
                                                   const char *scratch,
                                                   talus_arena *arena, talus_ctx *ctx);

#endif
