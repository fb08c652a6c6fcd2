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

typedef struct {
    const char *key;
    const char *words;
} kind_name;

static const kind_name kinds[] = {
    {"polynomial", "a polynomial"},
    {"constant_recurrence", "a linear recurrence with constant coefficients"},
    {"polynomial_recurrence", "a linear recurrence with polynomial coefficients"},
    {"algebraic", "an algebraic equation for the generating function"},
};

static const kind_name further_kinds[] = {
    [TALUS_SEQ_RATIO_OF_RATIOS] = {"ratio_of_ratios",
                                   "a formula for the ratios of the ratios"},
    [TALUS_SEQ_QUADRATIC] = {"quadratic_recurrence", "a quadratic recurrence"},
    [TALUS_SEQ_EXPONENTIAL] = {"exponential", "an exponential generating function"},
    [TALUS_SEQ_PRODUCT] = {"product", "an infinite product for the generating function"},
};

/* Its formula is NULL if there is none. */
static const talus_seq_rule *best_rule(const talus_seq_study *study)
{
    return study->kind ? &study->rule : &study->guess.rules[study->guess.best];
}

static void report_verdict(talus_report *report, const talus_seq_study *study,
                           const talus_seq_terms *terms)
{
    const talus_seq_rule *best = best_rule(study);
    const kind_name kind =
        study->kind ? further_kinds[study->kind] : kinds[study->guess.best];
    const bool found = best->formula != NULL;
    if (found) {
        talus_report_answer(report,
                            "Guess: %s, fitted on %zu term%s and confirmed by %s more.",
                            kind.words, best->fitted, talus_plural(best->fitted),
                            talus_count_format(best->confirmed).text);
    } else {
        talus_report_answer(
            report,
            "Found none: no polynomial, recurrence or algebraic equation in "
            "the search fits the %s term%s.",
            talus_count_format(terms->count).text, talus_plural(terms->count));
    }
    talus_report_fact(report, "found", NULL, talus_bool(found));
    talus_report_fact(report, "kind", NULL, talus_text(found ? kind.key : NULL));
    talus_report_fact(report, "formula", found ? "Rule" : NULL,
                      talus_text(best->formula));
    talus_report_fact(report, "closed_form", study->closed_form ? "Closed" : NULL,
                      talus_text(study->closed_form));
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
                      talus_text(growth.is_known ? talus_buffer_text(&text)
                                                 : "the terms show no steady rate"));
    talus_report_fact(report, "growth", NULL,
                      talus_real(growth.is_known ? growth.base : NAN));
    talus_report_fact(report, "growth_drift", NULL,
                      talus_real(growth.is_known ? growth.base_drift : NAN));
    /* Its later digits are the rounding of `log`, which differs between platforms. */
    const double steady = round(growth.exponent * 1e6) / 1e6 + 0.0;
    talus_report_fact(report, "exponent", NULL,
                      talus_real(growth.is_known ? steady : NAN));
    talus_report_fact(report, "factorial_power", NULL, talus_int(growth.factorial_power));
    report->arena.failed |= text.failed;
    talus_buffer_clear(&text);
}

/* The equation and the first terms, as seq prove reads them. */
static void report_series(talus_report *report, const talus_seq_guess *guess,
                          const talus_seq_terms *terms, bool is_whole)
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
    talus_report_fact(report, "series", NULL,
                      talus_text(is_whole ? talus_buffer_text(&text) : NULL));
    report->arena.failed |= text.failed;
    talus_buffer_clear(&text);
    talus_report_note(report,
                      "y is the generating function, with a(%" PRId64 ") at x^%zu.",
                      terms->first_index, guess->series_zeros);
}

static void report_rules(talus_report *report, const talus_seq_study *study)
{
    const talus_seq_guess *guess = &study->guess;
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
    for (size_t kind = 0; kind <= TALUS_SEQ_KIND_COUNT; kind++) {
        const bool is_further = kind == TALUS_SEQ_KIND_COUNT;
        const talus_seq_rule *rule = is_further ? &study->rule : &guess->rules[kind];
        if (rule->formula) {
            talus_add_row(
                table,
                talus_text((is_further ? further_kinds[study->kind] : kinds[kind]).key),
                talus_int((int64_t)rule->order), talus_int((int64_t)rule->degree),
                talus_int((int64_t)rule->fitted), talus_int((int64_t)rule->confirmed),
                talus_text(rule->formula));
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
                      "Nor does a quadratic recurrence, a ratio of ratios, an infinite "
                      "product or an exponential generating function fit. A larger rule "
                      "may still exist: more terms, up to 500, widen "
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

static void report_further(talus_report *report, const talus_seq_study *study,
                           const talus_seq_terms *terms, size_t extension)
{
    if (study->kind == TALUS_SEQ_EXPONENTIAL || study->kind == TALUS_SEQ_PRODUCT) {
        const size_t power = study->guess.series_zeros;
        talus_report_note(
            report, "y is the %sgenerating function, with a(%" PRId64 ") at x^%zu%s.",
            study->kind == TALUS_SEQ_EXPONENTIAL ? "exponential " : "",
            terms->first_index, power, power > 0 ? ", after a first term of 1" : "");
    }
    if (study->unchecked > 0) {
        talus_report_caution(report, "The rule was not checked on the last %s term%s.",
                             talus_count_format(study->unchecked).text,
                             talus_plural(study->unchecked));
    } else if (study->guess.next_count < extension) {
        talus_report_note(report, "The rule was followed only as far as a(%" PRId64 ").",
                          terms->first_index +
                              (int64_t)(terms->count + study->guess.next_count) - 1);
    }
    talus_report_note(report, "This is a guess, not a proof.");
}

static talus_status run_guess(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const size_t extension = (size_t)talus_arg_int(call, "extend");
    talus_seq_terms terms = {0};
    talus_seq_study study = {0};
    const talus_seq_guess *guess = &study.guess;
    mpz_t denominator;
    mpz_init(denominator);
    talus_status status = talus_seq_arg_terms(&terms, denominator, call, ctx);
    if (talus_arg_given(call, "offset")) {
        terms.first_index = talus_arg_int(call, "offset");
    }
    TALUS_THEN(status, talus_seq_study_init(&study, &terms, denominator, extension, ctx));
    if (status == TALUS_OK) {
        report_verdict(report, &study, &terms);
        if (study.is_weak) {
            talus_report_caution(report, "Only a few small terms confirm this rule, so "
                                         "it may fit by luck. Give more terms.");
        }
        report_next(report, guess);
        report_growth(report, guess->growth);
        report_rules(report, &study);
        if (guess->rules[TALUS_SEQ_ALGEBRAIC].formula) {
            report_series(report, guess, &terms, mpz_cmp_ui(denominator, 1) == 0);
        }
        if (study.kind) {
            report_further(report, &study, &terms, extension);
        } else if (guess->found) {
            report_caveats(report, guess, &terms, extension);
        } else {
            report_search(report, guess);
        }
        talus_seq_report_terms(report, &terms);
        talus_seq_plot_guess(report, guess, &terms, denominator,
                             best_rule(&study)->fitted);
    }
    talus_seq_study_clear(&study);
    talus_seq_terms_clear(&terms);
    mpz_clear(denominator);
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
    .details = "Looks for a polynomial, a linear recurrence with constant or polynomial "
               "coefficients, and an algebraic equation for the generating function; "
               "then for quadratic recurrences, ratios of ratios, infinite products and "
               "exponential generating functions. Terms may be fractions. A rule counts "
               "only if terms that it was not fitted on confirm it.",
    .example = "talus trees count 30 | talus seq guess --column zero",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_seq_terms_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_guess,
};
