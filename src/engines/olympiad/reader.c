#include "engines/olympiad/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"

enum {
    MOST_DIGITS = 1000,
    MOST_QUOTED = 40,
    DIGITS_IN_64_BITS = 19
};

/* Bytes of the white space at `at`, a no-break space included; 0 if there is none. */
static size_t space_length(const char *at, const char *end)
{
    if (talus_is_space(*at)) {
        return 1;
    }
    return *at == '\xC2' && end - at > 1 && at[1] == '\xA0' ? 2 : 0;
}

static inline const char *past_spaces(const char *at, const char *end)
{
    for (size_t length = 0; at < end && (length = space_length(at, end)); at += length) {
    }
    return at;
}

static bool ends_word(const char *at, const char *end)
{
    return at == end || space_length(at, end) > 0;
}

talus_olympiad_reader talus_olympiad_reader_begin(const char *text, size_t size,
                                                  talus_ctx *ctx)
{
    const size_t mark = talus_bom_length(text, size);
    talus_olympiad_reader reader = {text, text, text + size, talus_poll(ctx), ctx};
    if (mark > 0) {
        reader.at += mark;
    } else if (size >= 2 &&
               (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                (text[0] == '\0') != (text[1] == '\0'))) {
        talus_olympiad_reader_fail(&reader, TALUS_ERR_INPUT,
                                   "the text is UTF-16; save it as UTF-8");
    }
    return reader;
}

bool talus_olympiad_reader_is_done(talus_olympiad_reader *reader)
{
    reader->at = past_spaces(reader->at, reader->end);
    return reader->at == reader->end;
}

void talus_olympiad_reader_fail(talus_olympiad_reader *reader, talus_status status,
                                const char *format, ...)
{
    if (reader->status != TALUS_OK) {
        return;
    }
    size_t line = 1;
    for (const char *at = reader->start; at < reader->at; at++) {
        line += *at == '\n' || (*at == '\r' && at + 1 < reader->end && at[1] != '\n');
    }
    char cause[TALUS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    reader->status = talus_fail(reader->ctx, status, "line %zu: %s", line, cause);
}

void talus_olympiad_reader_expected(talus_olympiad_reader *reader, talus_status status,
                                    const char *what)
{
    if (talus_olympiad_reader_is_done(reader)) {
        talus_olympiad_reader_fail(reader, TALUS_ERR_INPUT,
                                   "expected %s, but the text ends", what);
        return;
    }
    char word[MOST_QUOTED + 1] = {0};
    size_t length = 0;
    for (; length < MOST_QUOTED && !ends_word(reader->at + length, reader->end);
         length++) {
        word[length] = (char)(reader->at[length] ? reader->at[length] : '?');
    }
    talus_olympiad_reader_fail(reader, status, "expected %s, not \"%s%s\"", what, word,
                               ends_word(reader->at + length, reader->end) ? "" : "...");
}

int64_t talus_olympiad_reader_int(talus_olympiad_reader *reader, const char *what,
                                  int64_t min, int64_t max)
{
    if (reader->status != TALUS_OK) {
        return min;
    }
    reader->at = past_spaces(reader->at, reader->end);
    const bool is_negative = reader->at < reader->end && *reader->at == '-';
    const char *digits = reader->at + is_negative;
    const char *at = digits;
    uint64_t size = 0;
    for (; at < reader->end && talus_is_digit(*at); at++) {
        size = size * 10 + (uint64_t)(*at - '0');
    }
    for (const char *lead = digits; at - lead > DIGITS_IN_64_BITS; lead++) {
        size = *lead == '0' ? size : UINT64_MAX;
    }
    const bool is_number = at > digits && ends_word(at, reader->end);
    if (is_number && size <= INT64_MAX) {
        const int64_t value = is_negative ? -(int64_t)size : (int64_t)size;
        if (value >= min && value <= max) {
            reader->at = at;
            return value;
        }
    }
    char wanted[160];
    snprintf(wanted, sizeof wanted, "%s from %s%s to %s", what, min < 0 ? "-" : "",
             talus_count_format((uint64_t)imaxabs(min)).text,
             talus_count_format((uint64_t)max).text);
    const bool is_too_large = is_number && !is_negative && size > (uint64_t)max;
    talus_olympiad_reader_expected(
        reader, is_too_large ? TALUS_ERR_LIMIT : TALUS_ERR_INPUT, wanted);
    return min;
}

void talus_olympiad_reader_big(mpz_t value, talus_olympiad_reader *reader,
                               const char *what)
{
    char digits[MOST_DIGITS + 1] = {0};
    size_t length = 0;
    talus_olympiad_reader_is_done(reader);
    const char *at = reader->at;
    while (at < reader->end && talus_is_digit(*at) && length < MOST_DIGITS) {
        digits[length++] = *at++;
    }
    if (reader->status == TALUS_OK && ends_word(at, reader->end) &&
        mpz_set_str(value, digits, 10) == 0 && mpz_sgn(value) > 0) {
        reader->at = at;
        return;
    }
    mpz_set_ui(value, 1);
    if (length == MOST_DIGITS) {
        talus_olympiad_reader_fail(reader, TALUS_ERR_LIMIT,
                                   "a number may have at most %d digits", MOST_DIGITS);
    }
    talus_olympiad_reader_expected(reader, TALUS_ERR_INPUT, what);
}

talus_status talus_olympiad_reader_end(talus_olympiad_reader *reader, const char *last)
{
    if (!talus_olympiad_reader_is_done(reader)) {
        char wanted[160];
        snprintf(wanted, sizeof wanted, "nothing after %s", last);
        talus_olympiad_reader_expected(reader, TALUS_ERR_INPUT, wanted);
    }
    return reader->status;
}
