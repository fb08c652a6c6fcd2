#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/letters.h"

enum {
    COMPARED_BYTES = 64
};

talus_short_text talus_count_format(uint64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    talus_short_text grouped = {{0}};
    size_t used = 0;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            grouped.text[used++] = ',';
        }
        grouped.text[used++] = digits[i];
    }
    return grouped;
}

talus_short_text talus_bytes_format(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    while (bytes >= 999.5 && unit + 1 < TALUS_COUNT(units)) {
        bytes /= 1000;
        unit++;
    }
    talus_short_text size;
    snprintf(size.text, sizeof size.text, "%.3g %s", bytes, units[unit]);
    return size;
}

size_t talus_utf8_length(const char *text, size_t available)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (available == 0) {
        return 0;
    }
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) {
        return 0;
    }
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i >= available || (bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

size_t talus_text_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++) {
        width += ((unsigned char)*text & 0xC0) != 0x80;
    }
    return width;
}

void talus_text_make_printable(char *text)
{
    const char *end = text + strlen(text);
    while (text < end) {
        const size_t length = talus_utf8_length(text, (size_t)(end - text));
        const unsigned char first = (unsigned char)text[0];
        const bool upper_control = first == 0xC2 && (unsigned char)text[1] < 0xA0;
        if (length == 0) {
            *text++ = '?';
            continue;
        }
        if (first < ' ' || first == 0x7F || upper_control) {
            memset(text, ' ', length);
        }
        text += length;
    }
}

bool talus_text_equal_folded(const char *a, const char *b)
{
    while (*a && talus_to_lower(*a) == talus_to_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t talus_edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, COMPARED_BYTES);
    const size_t columns = strnlen(b, COMPARED_BYTES);
    unsigned char cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                const size_t change =
                    talus_to_lower(a[i - 1]) != talus_to_lower(b[j - 1]);
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + change);
            }
            if (i > 1 && j > 1 && talus_to_lower(a[i - 1]) == talus_to_lower(b[j - 2]) &&
                talus_to_lower(a[i - 2]) == talus_to_lower(b[j - 1])) {
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[rows][columns];
}

void talus_suggestion_offer(talus_suggestion *suggestion, const char *candidate)
{
    size_t distance = talus_edit_distance(suggestion->word, candidate);
    const size_t typed = strlen(suggestion->word);
    if (typed >= 3 && strncmp(suggestion->word, candidate, typed) == 0) {
        distance = smaller(distance, 1); /* an abbreviation */
    }
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}

bool talus_suggestion_is_close(const talus_suggestion *suggestion)
{
    return suggestion->nearest &&
           suggestion->distance <= 1 + strnlen(suggestion->word, COMPARED_BYTES) / 4;
}
