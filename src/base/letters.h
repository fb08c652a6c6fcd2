/* ASCII letters and digits, for parsers. Unlike <ctype.h>, these ignore the locale. */
#ifndef TALUS_BASE_LETTERS_H
#define TALUS_BASE_LETTERS_H

#include <stdbool.h>
#include <string.h>

#define TALUS_DIGITS "0123456789"

static inline bool talus_is_digit(int letter)
{
    return letter >= '0' && letter <= '9';
}

static inline bool talus_is_upper(int letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static inline bool talus_is_lower(int letter)
{
    return letter >= 'a' && letter <= 'z';
}

static inline bool talus_is_letter(int letter)
{
    return talus_is_upper(letter) || talus_is_lower(letter);
}

static inline bool talus_is_space(int letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

static inline char talus_to_lower(char letter)
{
    return (char)(talus_is_upper(letter) ? letter - 'A' + 'a' : letter);
}

static inline char talus_to_upper(char letter)
{
    return (char)(talus_is_lower(letter) ? letter - 'a' + 'A' : letter);
}

/* The number of digits that start `text`. */
static inline size_t talus_leading_digits(const char *text)
{
    return strspn(text, TALUS_DIGITS);
}

static inline bool talus_starts_with(const void *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

/* The bytes to skip for a UTF-8 byte order mark: 3 or 0. */
static inline size_t talus_bom_length(const char *text, size_t size)
{
    return talus_starts_with(text, size, "\xEF\xBB\xBF") ? 3 : 0;
}

/* Passes over white space, including the no-break spaces that come with pasted text. */
static inline const char *talus_skip_spaces(const char *text)
{
    for (text += strspn(text, " \t\r\n"); strncmp(text, "\xC2\xA0", 2) == 0;) {
        text += 2 + strspn(text + 2, " \t\r\n");
    }
    return text;
}

#endif
