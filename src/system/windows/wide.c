#include "system/windows/wide.h"

#include <stdlib.h>

wchar_t *talus_wide_text(const char *text)
{
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
    if (wide) {
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    }
    return wide;
}

void talus_add_wide(talus_buffer *text, const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);
    if (!narrow) {
        text->failed = true;
        return;
    }
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, narrow, size, NULL, NULL);
    talus_buffer_add_text(text, narrow);
    free(narrow);
}
