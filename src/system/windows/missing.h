/* What the C library of Windows lacks. The build puts this before every file. */
#ifndef TALUS_SYSTEM_WINDOWS_MISSING_H
#define TALUS_SYSTEM_WINDOWS_MISSING_H

#include <stdlib.h>
#include <string.h>

static inline char *talus_windows_strndup(const char *text, size_t most)
{
    const size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
#define strndup talus_windows_strndup

/* free takes only what malloc gave, and no instruction in this build needs more than that
 * alignment: see cmake/platform.cmake. */
#define aligned_alloc(alignment, size) malloc(size)

#endif
