#include "commands/seq/seq.h"

#include <inttypes.h>
#include <math.h>

#include "base/buffer.h"
#include "base/text.h"

enum {
    TERMS_FOR_PROVE = 8
};

/* An estimate of growth that is less steady than this says so. */
static const double shown_drift = 0.001;

static const struct {
    const char *key;
    const char *words;
} kinds[] = {
    {"polynomial", "a polynomial"},
    {"constant_recurrence", "a linear recurrence with constant coefficients"},
    {"polynomial_recurrence", "a linear recurrence with polynomial coefficients"},
    {"algebraic", "an algebraic equation for the generating function"},
};

static void report_verdict(talus_report *report, const talus_seq_guess *guess,
                           const talus_seq_terms *terms)
{
    const talus_seq_rule *best = &guess->rules[guess->best];
    if (guess->found) {
        talus_report_answer(
            report, "Guess: %s, fitted on %zu term%s and confirmed by %s more.",
            kinds[guess->best].words, best->fitted, talus_plural(best->fitted),
            talus_count_format(best->confirmed).text);
    } else {
        talus_report_answer(
            report,
            "Found none: no polynomial, recurrence or algebraic equation in "
            "the search fits the %s term%s.",
            talus_count_format(terms->count).text, talus_plural(terms->count));
    }
    talus_report_fact(report, "found", NULL, talus_bool(guess->found));
    talus_report_fact(report, "kind", NULL,
                      talus_text(guess->found ? kinds[guess->best].key : NULL));
    talus_report_fact(report, "formula", guess->found ? "Rule" : NULL,
                      talus_text(best->formula));
    talus_report_fact(report, "fitted", NULL, talus_int((int64_t)best->fitted));
    talus_report_fact(report, "confirmed", NULL, talus_int((int64_t)best->confirmed));
    talus_report_fact(report, "offset", NULL, talus_int(terms->first_index));
}

static void report_next(talus_report *report, const talus_seq_guess *guess)
{
    talus_value *next =
        talus_arena_allocate(&report->arena, guess->next_count + 1, sizeof *next);
    mpq_t term;
    mpq_init(term);
    for (size_t i = 0; next && i < guess->next_count; i++) {
        mpq_set_num(term, guess->next_numerators + i);
        mpq_set_den(term, guess->next_denominators + i);
        next[i] = talus_report_fraction(report, term);
    }
    mpq_clear(term);
    talus_report_fact(report, "next", guess->next_count > 0 ? "Next" : NULL,
                      talus_list(next, next ? guess->next_count : 0));
}

/* The decimals that stay put when fewer terms are used. */
static double rounded(double value, double drift, int most_decimals)
{
    const double scale =
        pow(10, fmax(1, fmin(most_decimals, floor(-log10(drift + 1e-12)))));
    return round(value * scale) / scale + 0.0;
}

static void report_growth(talus_report *report, talus_seq_growth growth)
{
    talus_buffer text = {0};
    const double base =
        growth.base < 0.5 ? growth.base : rounded(growth.base, growth.base_drift, 5);
    const double exponent = rounded(growth.exponent, growth.exponent_drift, 2);
    talus_buffer_add_text(&text, "about c");
    talus_buffer_add_text(&text, growth.factorial_power > 0 ? " * n!" : "");
    if (growth.factorial_power > 1) {
        talus_buffer_printf(&text, "^%u", growth.factorial_power);
    }
    if (base != 1) {
        talus_buffer_printf(&text, " * %.6g^n", base);
    }
    if (exponent != 0) {
        talus_buffer_printf(&text, exponent == 1 ? " * n" : " * n^%g", exponent);
    }
    if (growth.base_drift > shown_drift * growth.base) {
        talus_buffer_printf(
            &text, " (roughly: with a quarter fewer terms the base moves by %.1g)",
            growth.base_drift);
    } else {
        talus_buffer_add_text(&text, " (estimated)");
    }
    talus_report_fact(report, "growth_formula", "Growth",
                      talus_text(growth.is_known
                                     ? talus_buffer_text(&text)
                                     : "too few or too uneven terms to estimate"));
    talus_report_fact(report, "growth", NULL,
                      talus_real(growth.is_known ? growth.base : NAN));
    talus_report_fact(report, "growth_drift", NULL,
                      talus_real(growth.is_known ? growth.base_drift : NAN));
    talus_report_fact(report, "exponent", NULL,
                      talus_real(growth.is_known ? growth.exponent : NAN));
    talus_report_fact(report, "factorial_power", NULL, talus_int(growth.factorial_power));
    report->arena.failed |= text.failed;
    talus_buffer_clear(&text);
}

/* The equation and the first terms, as seq prove reads them. */
static void report_series(talus_report *report, const talus_seq_guess *guess,
                          const talus_seq_terms *terms)
{
    const talus_seq_rule *rule = &guess->rules[TALUS_SEQ_ALGEBRAIC];
    talus_buffer text = {0};
    talus_buffer_printf(&text, "%s; ", rule->formula);
    for (size_t i = 0; i < guess->series_zeros; i++) {
        talus_buffer_add_text(&text, "0, ");
    }
    for (size_t i = 0; i < terms->count && (i < TERMS_FOR_PROVE || i < rule->fitted);
         i++) {
        talus_buffer_printf(&text, "%s%s", i > 0 ? ", " : "",
                            talus_report_big(report, terms->values + i).text);
    }
    talus_report_fact(report, "series", NULL, talus_text(talus_buffer_text(&text)));
    report->arena.failed |= text.failed;
    talus_buffer_clear(&text);
    talus_report_note(report,
                      "y is the generating function, with a(%" PRId64 ") at x^%zu.",
                      terms->first_index, guess->series_zeros);
}

static void report_rules(talus_report *report, const talus_seq_guess *guess)
{
    static const talus_column columns[] = {{"kind", NULL},
                                           {"order", NULL},
                                           {"degree", NULL},
                                           {"fitted", "Fitted"},
                                           {"confirmed", "Confirmed"},
                                           {"formula", "Rule"}};
    size_t count = 0;
    for (size_t kind = 0; kind < TALUS_SEQ_KIND_COUNT; kind++) {
        count += guess->rules[kind].formula != NULL;
    }
    talus_report_table *table =
        talus_report_add_table(report, "guesses", count > 1 ? "Every rule found" : NULL,
                               columns, TALUS_COUNT(columns));
    for (size_t kind = 0; kind < TALUS_SEQ_KIND_COUNT; kind++) {
        const talus_seq_rule *rule = &guess->rules[kind];
        if (rule->formula) {
            talus_add_row(
                table, talus_text(kinds[kind].key), talus_int((int64_t)rule->order),
                talus_int((int64_t)rule->degree), talus_int((int64_t)rule->fitted),
                talus_int((int64_t)rule->confirmed), talus_text(rule->formula));
        }
    }
}

/* Names the corners of the region ruled out: the first, the squarest and the last. */
static void add_region(talus_buffer *text, const size_t *ruled_out,
                       const char *order_name, const char *degree_name)
{
    size_t corners[3] = {0};
    for (size_t order = 1; order <= TALUS_SEQ_MAX_ORDER && ruled_out[order] > 0;
         order++) {
        corners[0] = ruled_out[order] == ruled_out[1] ? order : corners[0];
        corners[1] = ruled_out[order] > order ? order : corners[1];
        corners[2] = order;
    }
    size_t last = 0;
    for (size_t i = 0; i < TALUS_COUNT(corners); i++) {
        if (corners[i] > last) {
            talus_buffer_printf(text, "%s%s%zu with %s%zu", last ? "; " : "",
                                last ? "" : order_name, corners[i],
                                last ? "" : degree_name, ruled_out[corners[i]] - 1);
            last = corners[i];
        }
    }
}

static void report_search(talus_report *report, const talus_seq_guess *guess)
{
    static const talus_column columns[] = {
        {"kind", NULL}, {"rule", "Rule"}, {"up_to", "Up to"}};
    static const char *const names[] = {"Polynomial", "Constant coefficients",
                                        "Polynomial coefficients", "Algebraic equation"};
    talus_report_table *table = talus_report_add_table(report, "searched", "Searched",
                                                       columns, TALUS_COUNT(columns));
    for (size_t kind = 0; kind < TALUS_SEQ_KIND_COUNT; kind++) {
        const size_t *ruled_out = guess->rules[kind].ruled_out;
        talus_buffer text = {0};
        if (kind == TALUS_SEQ_POLYNOMIAL && *ruled_out > 0) {
            talus_buffer_printf(&text, "degree %zu", *ruled_out - 1);
        } else if (kind == TALUS_SEQ_CONSTANT_RECURRENCE && *ruled_out > 0) {
            talus_buffer_printf(&text, "order %zu", *ruled_out);
        } else if (kind == TALUS_SEQ_POLYNOMIAL_RECURRENCE) {
            add_region(&text, ruled_out, "order ", "degree ");
        } else if (kind == TALUS_SEQ_ALGEBRAIC) {
            add_region(&text, ruled_out, "y-degree ", "x-degree ");
        }
        talus_add_row(table, talus_text(kinds[kind].key), talus_text(names[kind]),
                      talus_text(text.length ? text.bytes : "nothing: too few terms"));
        report->arena.failed |= text.failed;
        talus_buffer_clear(&text);
    }
    talus_report_note(report,
                      "A larger rule may still exist: more terms, up to 500, widen "
                      "the search.");
}

static void report_caveats(talus_report *report, const talus_seq_guess *guess,
                           const talus_seq_terms *terms, size_t extension)
{
    if (guess->has_exception) {
        talus_report_note(report,
                          "The rule multiplies a(%" PRId64
                          ") by 0, so it does not predict "
                          "that term. Check it for a slip.",
                          guess->exception);
    }
    if (guess->next_count < extension) {
        talus_report_note(
            report, "The rule multiplies a(%" PRId64 ") by 0, so it goes no further.",
            terms->first_index + (int64_t)(terms->count + guess->next_count));
    }
    talus_report_note(report, "This is a guess, not a proof.");
}

static talus_status run_guess(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const size_t extension = (size_t)talus_arg_int(call, "extend");
    talus_seq_terms terms = {0};
    talus_seq_guess guess = {0};
    talus_status status = talus_seq_arg_terms(&terms, call, ctx);
    if (talus_arg_given(call, "offset")) {
        terms.first_index = talus_arg_int(call, "offset");
    }
    status = status == TALUS_OK ? talus_seq_guess_init(&guess, &terms, extension, ctx)
                                : status;
    if (status == TALUS_OK) {
        report_verdict(report, &guess, &terms);
        report_next(report, &guess);
        report_growth(report, guess.growth);
        report_rules(report, &guess);
        if (guess.rules[TALUS_SEQ_ALGEBRAIC].formula) {
            report_series(report, &guess, &terms);
        }
        if (guess.found) {
            report_caveats(report, &guess, &terms, extension);
        } else {
            report_search(report, &guess);
        }
        talus_seq_report_terms(report, &terms);
        talus_seq_plot_guess(report, &guess, &terms);
    }
    talus_seq_guess_clear(&guess);
    talus_seq_terms_clear(&terms);
    return status;
}

static const talus_param params[] = {
    {
        .name = "extend",
        .help = "Predict this many further terms",
        .type = TALUS_PARAM_INT,
        .default_text = "5",
        .value_name = "K",
        .max = TALUS_SEQ_MAX_EXTENSION,
    },
    {
        .name = "offset",
        .help = "The n of the first term, if not 0 or what the input says",
        .type = TALUS_PARAM_INT,
        .min = -TALUS_SEQ_MAX_INDEX,
        .max = TALUS_SEQ_MAX_INDEX,
    },
};

const talus_command talus_command_seq_guess = {
    .name = "seq guess",
    .summary = "Guess the rule of a sequence, and extend it",
    .details =
        "Looks for a polynomial, a linear recurrence with constant or polynomial "
        "coefficients, and an algebraic equation for the generating function. A rule "
        "counts only if terms that it was not fitted on confirm it.",
    .example = "talus trees count 30 | talus seq guess --column zero",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_seq_terms_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_guess,
};
