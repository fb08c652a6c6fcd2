/* One fact or one cell. A real keeps full precision; its style rounds it for people. */
#ifndef TALUS_REPORT_VALUE_H
#define TALUS_REPORT_VALUE_H

#include <talus/base.h>

typedef enum {
    TALUS_VALUE_NONE, /* null in JSON, empty elsewhere */
    TALUS_VALUE_BOOL,
    TALUS_VALUE_INT,
    TALUS_VALUE_REAL,
    TALUS_VALUE_TEXT,
    TALUS_VALUE_NUMERAL, /* a big integer or a fraction: a number, but a string in JSON */
    TALUS_VALUE_LIST
} talus_value_kind;

typedef enum {
    TALUS_SIGNIFICANT,
    TALUS_FIXED,
    TALUS_PERCENT
} talus_rounding;

typedef struct talus_value {
    talus_value_kind kind;
    talus_rounding rounding;
    int digits;
    unsigned item_count;
    union {
        int64_t integer; /* also BOOL */
        double real;
        const char *text;
        const struct talus_value *items;
    };
} talus_value;

/* Text and lists are borrowed here; a report copies them when it takes the value. */

static inline talus_value talus_none(void)
{
    return (talus_value){.kind = TALUS_VALUE_NONE};
}

static inline talus_value talus_bool(bool truth)
{
    return (talus_value){.kind = TALUS_VALUE_BOOL, .integer = truth};
}

/* For a count that can pass 2^53, use talus_report_count or talus_report_big. */
static inline talus_value talus_int(int64_t integer)
{
    return (talus_value){.kind = TALUS_VALUE_INT, .integer = integer};
}

static inline talus_value talus_rounded(double real, talus_rounding rounding, int digits)
{
    return (talus_value){
        .kind = TALUS_VALUE_REAL, .rounding = rounding, .digits = digits, .real = real};
}

/* Shown to six significant digits. NaN and infinities become null in JSON. */
static inline talus_value talus_real(double real)
{
    return talus_rounded(real, TALUS_SIGNIFICANT, 6);
}

static inline talus_value talus_fixed(double real, int decimals)
{
    return talus_rounded(real, TALUS_FIXED, decimals);
}

/* 0.531 is shown as 53.1%, and stays 0.531 in JSON and CSV. */
static inline talus_value talus_percent(double share, int decimals)
{
    return talus_rounded(share, TALUS_PERCENT, decimals);
}

static inline talus_value talus_text(const char *text)
{
    return text ? (talus_value){.kind = TALUS_VALUE_TEXT, .text = text} : talus_none();
}

static inline talus_value talus_numeral(const char *digits)
{
    return (talus_value){.kind = TALUS_VALUE_NUMERAL, .text = digits};
}

static inline talus_value talus_list(const talus_value *items, size_t count)
{
    return (talus_value){
        .kind = TALUS_VALUE_LIST, .item_count = (unsigned)count, .items = items};
}

/* Expands to an array of its arguments and their number. */
#define TALUS_VALUES(...)                                                                \
    (const talus_value[]){__VA_ARGS__},                                                  \
        sizeof((const talus_value[]){__VA_ARGS__}) / sizeof(talus_value)

#endif
