/* Numbers as spreadsheets of many countries write them, whatever our own locale. */
#include <math.h>
#include <string.h>
#include <talus/tables.h>

#include "base/decimal.h"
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

bool talus_table_number(double *number, const talus_sheet *sheet, const char *text)
{
    text += *text == '\''; /* how a spreadsheet marks a number kept as text */
    const bool negative = *text == '-';
    text += negative || *text == '+';
    if (!strchr(TALUS_DIGITS ".,", *text) ||
        strnlen(text, LONGEST_NUMBER) == LONGEST_NUMBER) {
        return false;
    }
    char plain[LONGEST_NUMBER];
    size_t length = 0;
    const char mark = thousands_mark(text, sheet);
    for (; talus_is_digit(*text); text++) {
        plain[length++] = *text;
        text += mark && text[1] == mark && talus_leading_digits(text + 2) == 3;
    }
    memcpy(plain + length, text, strlen(text) + 1);
    double size = 0;
    const char *rest = plain + talus_decimal_read(&size, plain, SIZE_MAX, ',');
    if (rest == plain || !isfinite(size) ||
        (*rest && strcmp(rest, "%") != 0 && strcmp(rest, " %") != 0)) {
        return false;
    }
    *number = negative && size > 0 ? -size : size;
    return true;
}
