#include "commands/numbers.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "base/decimal.h"
#include "base/letters.h"

/* Returns the text after the digits, or NULL if there are none or they are misgrouped. */
static const char *read_digits(int64_t *integer, bool *overflowed, const char *text)
{
    *integer = 0;
    for (bool is_first = true;; is_first = false) {
        const size_t run = talus_leading_digits(text);
        const bool has_more = text[run] == ',' || text[run] == '_';
        if (run == 0 || (is_first ? has_more && run > 3 : run != 3)) {
            return NULL;
        }
        for (size_t i = 0; i < run; i++) {
            *overflowed |= talus_multiply_overflows(integer, *integer, 10) ||
                           talus_add_overflows(integer, *integer, *text++ - '0');
            if (*overflowed) {
                return text + strspn(text, "0123456789,_");
            }
        }
        if (!has_more) {
            return text;
        }
        text++;
    }
}

talus_number_reading talus_read_integer(int64_t *integer, const char *text)
{
    text += strspn(text, " ");
    const bool is_negative = *text == '-';
    bool overflowed = false;
    int64_t value = 0;
    text = read_digits(&value, &overflowed, text + (is_negative || *text == '+'));
    if (text && *text && strchr("eE^", *text)) {
        const int64_t base = *text == '^' ? value : 10;
        value = *text == '^' ? 1 : value;
        int64_t exponent = 0;
        text = read_digits(&exponent, &overflowed, text + 1);
        for (int64_t i = 0; i < exponent && i < 64 && !overflowed; i++) {
            overflowed = talus_multiply_overflows(&value, value, base);
        }
    }
    if (!text || text[strspn(text, " ")] != '\0') {
        return TALUS_NOT_A_NUMBER;
    }
    if (overflowed) {
        return TALUS_NUMBER_TOO_LARGE;
    }
    *integer = is_negative ? -value : value;
    return TALUS_NUMBER_READ;
}

talus_number_reading talus_read_real(double *real, const char *text)
{
    text += strspn(text, " ");
    double value = 0;
    const char *end = text + talus_decimal_read(&value, text, SIZE_MAX, '.');
    if (end == text) {
        return TALUS_NOT_A_NUMBER;
    }
    if (*end == '/') {
        double divisor = 0;
        end += 1 + strspn(end + 1, " ");
        end += talus_decimal_read(&divisor, end, SIZE_MAX, '.');
        if (divisor == 0) {
            return TALUS_NOT_A_NUMBER;
        }
        value /= divisor;
    } else if (*end == '%') {
        value /= 100;
        end++;
    }
    if (end[strspn(end, " ")] != '\0') {
        return TALUS_NOT_A_NUMBER;
    }
    if (!isfinite(value)) {
        return TALUS_NUMBER_TOO_LARGE;
    }
    *real = value;
    return TALUS_NUMBER_READ;
}
