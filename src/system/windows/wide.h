/* Windows speaks UTF-16, and talus UTF-8. */
#ifndef TALUS_SYSTEM_WINDOWS_WIDE_H
#define TALUS_SYSTEM_WINDOWS_WIDE_H

#include <windows.h>

#include "base/buffer.h"

/* The caller frees it. NULL, with errno set, if there is no memory. */
wchar_t *talus_wide_text(const char *text);

void talus_add_wide(talus_buffer *text, const wchar_t *wide);

#endif
