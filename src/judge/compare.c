#include "judge/compare.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/decimal.h"
#include "base/letters.h"
#include "base/text.h"

enum {
    MOST_QUOTED = 40
};

typedef struct {
    const char *start;
    size_t length;
} span;

typedef struct {
    const char *at;
    const char *end;
    size_t line;
} cursor;

typedef struct {
    char text[MOST_QUOTED + 8];
} quotation;

static bool read_decimal(double *value, span word)
{
    return word.length > 0 &&
           talus_decimal_read(value, word.start, word.length, '.') == word.length &&
           isfinite(*value);
}

talus_status talus_comparison_parse(talus_comparison *rules, const char *const *flags,
                                    talus_ctx *ctx)
{
    *rules = (talus_comparison){0};
    for (; *flags; flags++) {
        const char *flag = *flags;
        const bool is_both = strcmp(flag, "float_tolerance") == 0;
        const bool is_absolute = is_both || strcmp(flag, "float_absolute_tolerance") == 0;
        const bool is_relative = is_both || strcmp(flag, "float_relative_tolerance") == 0;
        if (strcmp(flag, "case_sensitive") == 0) {
            rules->minds_case = true;
        } else if (strcmp(flag, "space_change_sensitive") == 0) {
            rules->minds_space = true;
        } else if (is_absolute || is_relative) {
            double size = 0;
            if (!*++flags || !read_decimal(&size, (span){*flags, strlen(*flags)}) ||
                size < 0) {
                return talus_fail(ctx, TALUS_ERR_INPUT, "%s needs a number, 0 or more",
                                  flag);
            }
            rules->has_tolerance = true;
            rules->absolute = is_absolute ? size : rules->absolute;
            rules->relative = is_relative ? size : rules->relative;
        } else {
            return talus_fail(
                ctx, TALUS_ERR_INPUT,
                "\"%.60s\" is not a flag of the default comparison, and there "
                "is no validator to take it",
                flag);
        }
    }
    return TALUS_OK;
}

/* The run of white space, or of anything else, that comes next. */
static span take(cursor *text, bool space)
{
    const char *start = text->at;
    for (; text->at < text->end; text->at++) {
        const char letter = *text->at;
        if ((letter == ' ' || (letter >= '\t' && letter <= '\r')) != space) {
            break;
        }
        text->line += letter == '\n';
    }
    return (span){start, (size_t)(text->at - start)};
}

static int folded(char letter, bool minds_case)
{
    return minds_case ? letter : talus_to_lower(letter);
}

static size_t common_length(span a, span b, bool minds_case)
{
    size_t same = 0;
    while (same < a.length && same < b.length &&
           folded(a.start[same], minds_case) == folded(b.start[same], minds_case)) {
        same++;
    }
    return same;
}

static bool is_same_text(span a, span b, bool minds_case)
{
    return a.length == b.length && common_length(a, b, minds_case) == a.length;
}

static bool words_match(const talus_comparison *rules, span given, span wanted)
{
    if (is_same_text(given, wanted, rules->minds_case)) {
        return true;
    }
    double got = 0;
    double expected = 0;
    if (!rules->has_tolerance || !read_decimal(&got, given) ||
        !read_decimal(&expected, wanted)) {
        return false;
    }
    const double error = fabs(got - expected);
    return isfinite(error) &&
           error <= fmax(rules->absolute, rules->relative * fabs(expected));
}

/* A long word is quoted from shortly before the place where it differs. */
static quotation quote(span word, size_t differs_at)
{
    const size_t first = differs_at < MOST_QUOTED ? 0 : differs_at - MOST_QUOTED / 2;
    const bool runs_on = word.length - first > MOST_QUOTED;
    char part[MOST_QUOTED + 1] = {0};
    for (size_t i = 0; i < MOST_QUOTED && first + i < word.length; i++) {
        part[i] = (char)(word.start[first + i] ? word.start[first + i] : '?');
    }
    quotation quoted;
    snprintf(quoted.text, sizeof quoted.text, "%s%s%s", first > 0 ? "..." : "", part,
             runs_on ? "..." : "");
    return quoted;
}

static void explain(talus_ctx *ctx, size_t line, span given, span wanted, bool minds_case)
{
    const size_t same = common_length(given, wanted, minds_case);
    if (given.length == 0) {
        talus_set_message(ctx, "line %zu: expected \"%s\", but the output ends", line,
                          quote(wanted, 0).text);
    } else if (wanted.length == 0) {
        talus_set_message(ctx, "line %zu: expected nothing more, not \"%s\"", line,
                          quote(given, 0).text);
    } else {
        talus_set_message(ctx, "line %zu: expected \"%s\", not \"%s\"", line,
                          quote(wanted, same).text, quote(given, same).text);
    }
}

bool talus_comparison_accepts(const talus_comparison *rules, const talus_buffer *output,
                              const talus_buffer *answer, talus_ctx *ctx)
{
    cursor got = {talus_buffer_text(output), talus_buffer_text(output) + output->length,
                  1};
    cursor expected = {talus_buffer_text(answer),
                       talus_buffer_text(answer) + answer->length, 1};
    for (;;) {
        const size_t line = got.line;
        const span given_space = take(&got, true);
        if (!is_same_text(given_space, take(&expected, true), true) &&
            rules->minds_space) {
            talus_set_message(ctx, "line %zu: the white space differs", line);
            return false;
        }
        const span given = take(&got, false);
        const span wanted = take(&expected, false);
        if (!words_match(rules, given, wanted)) {
            explain(ctx, got.line, given, wanted, rules->minds_case);
            return false;
        }
        if (wanted.length == 0) {
            return true;
        }
    }
}
