#include "base/decimal.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/letters.h"

enum {
    DECIDING_DIGITS = 768, /* a later digit matters to the rounding only by not being 0 */
    EXACT_DIGITS = 15,
    LARGEST_EXPONENT = 100000000
};

/* The number is its digits, read as an integer, times ten to the exponent. */
typedef struct {
    char digits[DECIDING_DIGITS + 24];
    size_t count;
    uint64_t integer; /* the digits, while they are few */
    int64_t exponent;
} significand;

static void add_digit(significand *number, char digit, bool is_past_point)
{
    if (number->count > DECIDING_DIGITS) {
        if (digit != '0') {
            number->digits[DECIDING_DIGITS] = digit;
        }
        number->exponent += !is_past_point;
        return;
    }
    if (number->count > 0 || digit != '0') {
        number->digits[number->count++] = digit;
        number->integer = number->integer * 10 + (uint64_t)(digit - '0');
    }
    number->exponent -= is_past_point;
}

static size_t read_exponent(int64_t *exponent, const char *text, size_t available)
{
    if (available < 2 || (*text != 'e' && *text != 'E')) {
        return 0;
    }
    const size_t first = text[1] == '-' || text[1] == '+' ? 2 : 1;
    size_t at = first;
    int64_t size = 0;
    for (; at < available && talus_is_digit(text[at]); at++) {
        size = size < LARGEST_EXPONENT ? size * 10 + (text[at] - '0') : size;
    }
    *exponent += text[1] == '-' ? -size : size;
    return at > first ? at : 0;
}

static double round_once(significand *number)
{
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    if (number->count == 0) {
        return 0;
    }
    if (number->count <= EXACT_DIGITS && number->exponent <= 0 &&
        number->exponent >= -EXACT_DIGITS) {
        return (double)number->integer / powers[-number->exponent]; /* both are exact */
    }
    /* With no point in it, strtod reads it alike in every locale. */
    snprintf(number->digits + number->count, sizeof number->digits - number->count,
             "e%lld", (long long)number->exponent);
    return strtod(number->digits, NULL);
}

size_t talus_decimal_read(double *value, const char *text, size_t available, char point)
{
    const bool is_negative = available > 0 && *text == '-';
    const size_t first = is_negative || (available > 0 && *text == '+');
    significand number; /* its digits are not cleared, for speed */
    number.count = 0;
    number.integer = 0;
    number.exponent = 0;
    bool has_point = false;
    size_t at = first;
    for (; at < available; at++) {
        if (talus_is_digit(text[at])) {
            add_digit(&number, text[at], has_point);
        } else if (!has_point && (text[at] == '.' || text[at] == point)) {
            has_point = true;
        } else {
            break;
        }
    }
    if (at == first + has_point) {
        return 0;
    }
    at += read_exponent(&number.exponent, text + at, available - at);
    const double size = round_once(&number);
    *value = is_negative ? -size : size;
    return at;
}

bool talus_decimal_parse(double *value, const char *text)
{
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    const size_t length = talus_decimal_read(value, text, SIZE_MAX, '.');
    return length > 0 && !text[length + strspn(text + length, blanks)] &&
           isfinite(*value);
}
