/* Reads a series as its equations and first terms. */
#include "engines/seq/series.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "tables/builder.h"

enum {
    LONGEST_EQUATIONS = 20000
};

/* The terms follow the last semicolon, unless an equation does. */
static size_t equations_length(const char *text)
{
    const char *last = strrchr(text, ';');
    const char *letter = last;
    while (letter && *letter && !talus_is_letter(*letter)) {
        letter++;
    }
    return last && !*letter ? (size_t)(last - text) : strlen(text);
}

/* One equation to a line, without comments. */
static void add_equations(talus_buffer *given, const char *text, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        at += strspn(text + at, " \t");
        size_t size = at < length ? strcspn(text + at, ",;#\n") : 0;
        if (size > 0) {
            talus_buffer_add_text(given, given->length ? "\n" : "");
            talus_buffer_add(given, text + at, size);
        }
        at += size;
        at += text[at] == '#' ? strcspn(text + at, "\n") : 0;
    }
}

/* In "C = 1 + x C^2", the one letter besides x can only be the series. */
static void rename_lone_letter(talus_buffer *given)
{
    char lone = '\0';
    for (size_t i = 0; i < given->length; i++) {
        const char letter = given->bytes[i];
        if (talus_is_letter(letter) && letter != 'x') {
            if (lone && letter != lone) {
                return;
            }
            lone = letter;
        }
    }
    for (size_t i = 0; lone && i < given->length; i++) {
        if (given->bytes[i] == lone) {
            given->bytes[i] = 'y';
        }
    }
}

static talus_status check_terms(const talus_seq_series *series, talus_ctx *ctx)
{
    const talus_seq_terms *terms = &series->terms;
    size_t agreeing = 0;
    const talus_status status = talus_branch_count_agreeing(
        &agreeing, &series->branch, terms->values, terms->count, ctx);
    if (status == TALUS_OK && agreeing < terms->count) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "no solution of the equation has the given terms up to x^%zu; "
                          "the terms start at x^0",
                          agreeing);
    }
    return status;
}

/* A proof about a series that does not exist would be true, and would mislead. */
static talus_status check_exists(const talus_seq_series *series, talus_ctx *ctx)
{
    bool contradicts = false;
    const talus_status status = talus_curve_contradicts(
        &contradicts, &series->branch.minimal, talus_buffer_text(&series->given),
        series->given.length, ctx);
    if (status == TALUS_OK && contradicts) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "no solution of the equations starts so: the one root that does "
            "comes only from clearing fractions or eliminating letters");
    }
    return status;
}

static talus_status read_series(talus_seq_series *series, const char *text,
                                talus_ctx *ctx)
{
    const size_t length = equations_length(text);
    if (length > LONGEST_EQUATIONS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the equations are longer than %d bytes",
                          LONGEST_EQUATIONS);
    }
    add_equations(&series->given, text, length);
    rename_lone_letter(&series->given);
    talus_status status = series->given.failed
                              ? talus_fail_memory(ctx, "the equations")
                              : talus_curve_parse(&series->curve, &series->eliminations,
                                                  talus_buffer_text(&series->given),
                                                  series->given.length, ctx);
    const char *terms = text + length + strspn(text + length, "; \t\n");
    if (status == TALUS_OK && *terms) {
        status = talus_seq_terms_parse(&series->terms, terms, strlen(terms), NULL, ctx);
    }
    if (status == TALUS_OK && series->terms.first_index != 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the terms must start at x^0");
    }
    TALUS_THEN(status, talus_branch_find(&series->branch, &series->curve,
                                         series->terms.values, series->terms.count, ctx));
    status = status == TALUS_OK ? check_exists(series, ctx) : status;
    return status == TALUS_OK ? check_terms(series, ctx) : status;
}

talus_status talus_seq_series_parse(talus_seq_series **series, const char *text,
                                    size_t length, talus_ctx *ctx)
{
    talus_buffer decoded = {0};
    talus_seq_series *made = calloc(1, sizeof *made);
    talus_status status =
        made ? talus_tables_decode(&decoded, (const unsigned char *)text, length, ctx)
             : talus_fail_memory(ctx, "the series");
    status =
        status == TALUS_OK ? read_series(made, talus_buffer_text(&decoded), ctx) : status;
    talus_buffer_clear(&decoded);
    if (status != TALUS_OK) {
        talus_seq_series_free(made);
        return status;
    }
    *series = made;
    return TALUS_OK;
}

void talus_seq_series_free(talus_seq_series *series)
{
    if (series) {
        talus_buffer_clear(&series->given);
        talus_buffer_clear(&series->eliminations);
        talus_curve_clear(&series->curve);
        talus_branch_clear(&series->branch);
        talus_seq_terms_clear(&series->terms);
        free(series);
    }
}
