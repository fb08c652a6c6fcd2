/* Numbers as spreadsheets of many countries write them, whatever our own locale. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/tables.h>

#include "base/letters.h"

#define LONGEST_NUMBER 60

/* Whether `mark` parts the digits that start `text` into thousands. */
static bool groups_thousands(const char *text, char mark)
{
    const size_t lead = talus_leading_digits(text);
    if (lead == 0 || lead > 3 || text[0] == '0' || text[lead] != mark) {
        return false;
    }
    for (text += lead; *text == mark; text += 4) {
        if (talus_leading_digits(text + 1) != 3) {
            return false;
        }
    }
    return true;
}

static char thousands_mark(const char *text, const talus_sheet *sheet)
{
    const char mark = text[talus_leading_digits(text)];
    if (!mark || !strchr(",. '", mark) || !groups_thousands(text, mark)) {
        return 0;
    }
    const bool has_second_mark = strpbrk(strchr(text, mark) + 1, ",.") != NULL;
    if (has_second_mark || mark == ' ' || mark == '\'') {
        return mark;
    }
    /* 34,917% is no thousand; and a lone point is one only where decimals take commas. */
    if (strchr(text, '%') || (mark == '.' && sheet->separator != ';')) {
        return 0;
    }
    return mark;
}

static const char *read_exponent(long *exponent, const char *text)
{
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    const size_t length = talus_leading_digits(digits);
    if (length == 0 || length > 4) {
        return text;
    }
    *exponent = strtol(text + 1, NULL, 10);
    return digits + length;
}

bool talus_table_number(double *number, const talus_sheet *sheet, const char *text)
{
    text += *text == '\''; /* how a spreadsheet marks a number kept as text */
    const bool negative = *text == '-';
    text += negative || *text == '+';
    if (!strchr(TALUS_DIGITS ".,", *text) ||
        strnlen(text, LONGEST_NUMBER) == LONGEST_NUMBER) {
        return false;
    }
    /* With the point taken out, strtod reads the same in every locale. */
    char plain[LONGEST_NUMBER + 24];
    size_t length = 0;
    const char mark = thousands_mark(text, sheet);
    for (; talus_is_digit(*text); text++) {
        plain[length++] = *text;
        text += mark && text[1] == mark && talus_leading_digits(text + 2) == 3;
    }
    size_t decimals = 0;
    if (*text == '.' || *text == ',') {
        decimals = talus_leading_digits(++text);
        memcpy(plain + length, text, decimals);
        length += decimals;
        text += decimals;
    }
    long exponent = 0;
    text = read_exponent(&exponent, text);
    if (length == 0 || (*text && strcmp(text, "%") != 0 && strcmp(text, " %") != 0)) {
        return false;
    }
    plain[length] = '\0';
    if (exponent != (long)decimals) {
        snprintf(plain + length, sizeof plain - length, "e%ld",
                 exponent - (long)decimals);
    }
    const double size = strtod(plain, NULL);
    if (isfinite(size)) {
        *number = negative && size > 0 ? -size : size;
    }
    return isfinite(size);
}
