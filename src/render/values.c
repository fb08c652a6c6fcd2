#include "render/values.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/decimal.h"
#include "render/escape.h"

void talus_add_exact_number(talus_buffer *out, const talus_value *value)
{
    if (value->kind == TALUS_VALUE_INT) {
        talus_buffer_add_int(out, value->integer);
        return;
    }
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value->real + 0.0);
        double read = 0;
        if (talus_decimal_parse(&read, text) && read == value->real) {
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
        talus_buffer_add_int(out, value->integer);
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
