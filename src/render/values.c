#include "render/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "render/escape.h"

/* Several times as fast as printf, which matters in a listing of millions of rows. */
static void add_integer(talus_buffer *out, int64_t integer)
{
    static const char pairs[] = "0001020304050607080910111213141516171819"
                                "2021222324252627282930313233343536373839"
                                "4041424344454647484950515253545556575859"
                                "6061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    char digits[24];
    size_t start = sizeof digits;
    uint64_t rest = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    do {
        start -= 2;
        memcpy(digits + start, pairs + 2 * (rest % 100), 2);
        rest /= 100;
    } while (rest > 0);
    start += digits[start] == '0';
    if (integer < 0) {
        digits[--start] = '-';
    }
    talus_buffer_add(out, digits + start, sizeof digits - start);
}

void talus_add_exact_number(talus_buffer *out, const talus_value *value)
{
    if (value->kind == TALUS_VALUE_INT) {
        add_integer(out, value->integer);
        return;
    }
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value->real + 0.0);
        if (strtod(text, NULL) == value->real) {
            break;
        }
    }
    talus_buffer_add_text(out, text);
}

/* A chance that is not quite 0 or 1 must not read as impossible or certain. */
static void add_percent(talus_buffer *out, double share, int decimals)
{
    const double step = pow(10, -decimals);
    const double percent = share * 100;
    if (percent > 0 && percent < step / 2) {
        talus_buffer_printf(out, "<%.*f%%", decimals, step);
    } else if (percent < 100 && percent > 100 - step / 2) {
        talus_buffer_printf(out, ">%.*f%%", decimals, 100 - step);
    } else {
        talus_buffer_printf(out, "%.*f%%", decimals,
                            fabs(percent) < step / 2 ? 0 : percent);
    }
}

static void add_rounded(talus_buffer *out, const talus_value *value)
{
    const double real = value->real;
    if (isnan(real)) {
        return;
    }
    if (isinf(real)) {
        talus_buffer_add_text(out, real > 0 ? "infinite" : "-infinite");
    } else if (value->rounding == TALUS_PERCENT) {
        add_percent(out, real, value->digits);
    } else if (value->rounding == TALUS_FIXED) {
        const bool rounds_to_zero = fabs(real) < pow(10, -value->digits) / 2;
        talus_buffer_printf(out, "%.*f", value->digits, rounds_to_zero ? 0 : real);
    } else {
        talus_buffer_printf(out, "%.*g", value->digits, real + 0.0);
    }
}

void talus_add_shown(talus_buffer *out, const talus_value *value)
{
    switch (value->kind) {
    case TALUS_VALUE_NONE:
        break;
    case TALUS_VALUE_BOOL:
        talus_buffer_add_text(out, value->integer ? "yes" : "no");
        break;
    case TALUS_VALUE_INT:
        add_integer(out, value->integer);
        break;
    case TALUS_VALUE_REAL:
        add_rounded(out, value);
        break;
    case TALUS_VALUE_TEXT:
    case TALUS_VALUE_NUMERAL:
        talus_add_printable(out, value->text, false);
        break;
    case TALUS_VALUE_LIST:
        for (unsigned i = 0; i < value->item_count; i++) {
            talus_buffer_add_text(out, i > 0 ? ", " : "");
            talus_add_shown(out, &value->items[i]);
        }
        break;
    }
}

void talus_add_shown_escaped(talus_buffer *out, const talus_value *value,
                             void (*escape)(talus_buffer *out, const char *text))
{
    talus_buffer shown = {0};
    talus_add_shown(&shown, value);
    out->failed |= shown.failed;
    escape(out, talus_buffer_text(&shown));
    talus_buffer_clear(&shown);
}

bool talus_value_is_number(const talus_value *value)
{
    return value->kind == TALUS_VALUE_INT || value->kind == TALUS_VALUE_REAL ||
           value->kind == TALUS_VALUE_NUMERAL;
}
