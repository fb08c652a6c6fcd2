#include "serve/names.h"

#include <string.h>

#include "base/text.h"

/* From `first` to `last`, every `step`th letter is a capital, `shift` before its small
 * form. */
static const struct {
    int32_t first, last, step, shift;
} capitals[] = {
    {'A', 'Z', 1, 32},
    {0xC0, 0xD6, 1, 32},
    {0xD8, 0xDE, 1, 32},
    {0x100, 0x12E, 2, 1},
    {0x130, 0x130, 1, 'i' - 0x130},
    {0x132, 0x136, 2, 1},
    {0x139, 0x147, 2, 1},
    {0x14A, 0x176, 2, 1},
    {0x178, 0x178, 1, 0xFF - 0x178},
    {0x179, 0x17D, 2, 1},
    {0x1A0, 0x1A4, 2, 1},
    {0x1AF, 0x1AF, 1, 1},
    {0x1CD, 0x1DB, 2, 1},
    {0x1F8, 0x21E, 2, 1},
    {0x386, 0x386, 1, 38},
    {0x388, 0x38A, 1, 37},
    {0x38C, 0x38C, 1, 64},
    {0x38E, 0x38F, 1, 63},
    {0x391, 0x3AB, 1, 32},
    {0x3C2, 0x3C2, 1, 1},
    {0x400, 0x40F, 1, 80},
    {0x410, 0x42F, 1, 32},
    {0x460, 0x480, 2, 1},
    {0x48A, 0x4BE, 2, 1},
    {0x4C1, 0x4CD, 2, 1},
    {0x4D0, 0x52E, 2, 1},
    {0x531, 0x556, 1, 48},
    {0x1E00, 0x1E94, 2, 1},
    {0x1EA0, 0x1EFE, 2, 1},
};

/* The next letter in its small form, or one space for many. */
static int32_t take_letter(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    const size_t length = bytes[0] < 0x80 ? 1 : talus_utf8_length(*text, strlen(*text));
    int32_t letter = length > 1 ? bytes[0] & (0xFF >> (length + 1)) : bytes[0];
    for (size_t i = 1; i < length; i++) {
        letter = letter << 6 | (bytes[i] & 0x3F);
    }
    *text += letter == ' ' ? strspn(*text, " ") : length > 0 ? length : 1;
    for (size_t i = 0; i < TALUS_COUNT(capitals) && capitals[i].first <= letter; i++) {
        if (letter <= capitals[i].last &&
            (letter - capitals[i].first) % capitals[i].step == 0) {
            return letter + capitals[i].shift;
        }
    }
    return letter;
}

bool talus_is_same_name(const char *a, const char *b)
{
    while (*a && *b) {
        if (take_letter(&a) != take_letter(&b)) {
            return false;
        }
    }
    return *a == *b;
}
