/* Four questions of statistics, answered from a class's own tally. */
#include <math.h>

#include "commands/pigs/charts.h"
#include "commands/pigs/verbs.h"
#include "math/statistics.h"

#define SIGNIFICANCE 0.05

/* How often chance alone would give so large a difference. */
static const char *how_often(talus_report *report, double p)
{
    return p > 0.95    ? "nearly every time (p > 0.95)"
           : p < 0.001 ? "less than once in 1,000 (p < 0.001)"
           : p < 0.01
               ? talus_arena_printf(&report->arena,
                                    "about %.0f in 1,000 times (p = %.3f)", 1000 * p, p)
               : talus_arena_printf(&report->arena, "about %.0f in 100 times (p = %.2f)",
                                    100 * p, p);
}

static void add_test(talus_report *report, const char *key, talus_pigs_chi_square test)
{
    const bool is_made = test.degrees_of_freedom > 0;
    if (is_made) {
        talus_report_note(report, "Chi-square is %.1f on %u degree%s of freedom.%s",
                          test.statistic, test.degrees_of_freedom,
                          talus_plural(test.degrees_of_freedom),
                          test.least_expected < 5
                              ? " Some expected counts are under 5, so p is only rough."
                              : "");
    }
    talus_report_fact(report, talus_arena_printf(&report->arena, "%s_chi_square", key),
                      NULL, talus_real(is_made ? test.statistic : NAN));
    talus_report_fact(report,
                      talus_arena_printf(&report->arena, "%s_degrees_of_freedom", key),
                      NULL, talus_int(test.degrees_of_freedom));
    talus_report_fact(report, talus_arena_printf(&report->arena, "%s_p_value", key), NULL,
                      talus_real(is_made ? test.p_value : NAN));
}

static void compare_teams(talus_report *report, const talus_pigs_input *input)
{
    const char *pieces = input->rules->pieces;
    const talus_pigs_chi_square test = talus_pigs_test_teams(input->tally);
    talus_report_heading(report, "1. Do the teams' %s differ?", pieces);
    if (test.degrees_of_freedom == 0) {
        talus_report_note(report,
                          "This tally cannot tell. It takes two or more teams, each with "
                          "a few dozen single %s.",
                          pieces);
    } else {
        talus_report_note(report,
                          "%s If all the %s were alike, chance alone would part the "
                          "teams this far %s.%s",
                          test.p_value < SIGNIFICANCE ? "Yes, they seem to."
                                                      : "There is no sign of it.",
                          pieces, how_often(report, test.p_value),
                          test.p_value < SIGNIFICANCE
                              ? talus_arena_printf(&report->arena,
                                                   " The team that differs most is %s: "
                                                   "look at how it throws and records.",
                                                   input->tally->teams[test.oddest].name)
                              : "");
    }
    add_test(report, "teams", test);
    talus_pigs_show_teams(report, input->tally);
}

/* The rolls that the estimate rests on, two single pigs counting as one. */
static double sample_size(const talus_pigs_estimate *plain)
{
    const talus_pigs_rules *rules = plain->rules;
    return plain->model == TALUS_PIGS_MODEL_PAIRS
               ? talus_sum(plain->outcome_weights, rules->outcome_count)
               : plain->pigs / rules->dice;
}

/* The guess, or else the chance by the published counts or the rules' weights. */
static talus_status find_guess(double *guess, const talus_pigs_input *input,
                               talus_ctx *ctx)
{
    const talus_pigs_rules *rules = input->rules;
    if (talus_arg_given(input->call, "guess")) {
        *guess = talus_arg_real(input->call, "guess");
        return TALUS_OK;
    }
    talus_pigs_tally *usual = NULL;
    talus_pigs_estimate estimate = {0};
    talus_status status = talus_pigs_tally_new(&usual, rules, ctx);
    TALUS_THEN(status,
               rules->counts ? talus_pigs_tally_read_builtin(usual, ctx) : TALUS_OK);
    TALUS_THEN(status, talus_pigs_estimate_init(&estimate, rules,
                                                rules->counts ? &usual->counts : NULL,
                                                TALUS_PIGS_MODEL_BEST, 0, ctx));
    *guess = estimate.game.bust;
    talus_pigs_tally_free(usual);
    return status;
}

static void test_guess(talus_report *report, const talus_pigs_input *input,
                       const talus_pigs_estimate *plain, double guess, double spread)
{
    const talus_pigs_rules *rules = input->rules;
    const double size = sample_size(plain);
    const double rolls = size * (1 - plain->reroll_chance);
    const double busts = rolls * plain->game.bust;
    const bool is_exact = rules->dice == 1 || (plain->model == TALUS_PIGS_MODEL_PAIRS &&
                                               fabs(size - plain->rolls) < 1e-6);
    const double p = is_exact
                         ? talus_binomial_p_value(round(busts), round(rolls), guess)
                         : talus_chi_square_p_value(
                               size * pow((plain->game.bust - guess) / spread, 2), 1);
    const int decimals = size > 1000;
    talus_report_heading(report, "2. Is a %s as likely as we guessed?",
                         rules->bust_title);
    talus_report_note(
        report,
        "%s %s %.3g%%, and %s. If the guess were right, chance alone would miss it this "
        "far %s. %s",
        p < SIGNIFICANCE ? (plain->game.bust > guess ? "No: it seems more likely."
                                                     : "No: it seems less likely.")
                         : "It may well be.",
        talus_arg_given(input->call, "guess") ? "We guessed"
        : rules->counts ? "With no guess of our own, we take the published"
                        : "With no guess of our own, we take the rules'",
        100 * guess,
        is_exact
            ? talus_arena_printf(&report->arena, "it came in %.0f of %s rolls, or %.*f%%",
                                 busts, talus_count_format((uint64_t)round(rolls)).text,
                                 decimals, 100 * plain->game.bust)
            : talus_arena_printf(&report->arena, "the way our %s landed gives %.*f%%",
                                 rules->pieces, decimals, 100 * plain->game.bust),
        how_often(report, p),
        is_exact ? "That is the exact binomial test, on both sides."
                 : "That is a z-test on both sides, and so approximate.");
    talus_report_fact(report, "guess", NULL, talus_real(guess));
    talus_report_fact(report, "bust_frequency", NULL, talus_real(plain->game.bust));
    talus_report_fact(report, "guess_p_value", NULL, talus_real(p));
}

static void test_fairness(talus_report *report, const talus_pigs_input *input)
{
    static const talus_column columns[] = {{"title", "Position"},
                                           {"count", "Count"},
                                           {"expected", "If fair"},
                                           {"term", "Difference squared / if fair"}};
    const talus_pigs_rules *rules = input->rules;
    const talus_pigs_counts *counts = &input->tally->counts;
    double expected[TALUS_PIGS_MAX_FACES];
    const talus_pigs_chi_square test = talus_pigs_test_fairness(expected, rules, counts);
    talus_report_heading(report, "3. Is this %s fair?", rules->piece);
    if (test.degrees_of_freedom == 0) {
        talus_report_note(
            report,
            "This tally cannot tell, as it has only scores, and no counts of single %s.",
            rules->pieces);
    } else {
        talus_report_note(
            report,
            "%s A fair %s lands each way equally often, and would stray this far %s.%s",
            test.p_value < SIGNIFICANCE ? "No, it does not seem to be."
                                        : "It may well be.",
            rules->piece, how_often(report, test.p_value),
            test.p_value < SIGNIFICANCE
                ? talus_arena_printf(&report->arena, " The count of %s strays most.",
                                     rules->faces[test.oddest].title)
                : "");
    }
    talus_report_table *table = talus_report_add_table(
        report, "fairness",
        test.degrees_of_freedom > 0 ? "The last column adds up to chi-square" : NULL,
        columns, TALUS_COUNT(columns));
    for (size_t face = 0; face < rules->face_count; face++) {
        if (expected[face] > 0) {
            talus_add_row(
                table, talus_text(rules->faces[face].title),
                talus_int((int64_t)counts->faces[face]), talus_fixed(expected[face], 1),
                talus_fixed(pow(counts->faces[face] - expected[face], 2) / expected[face],
                            1));
        }
    }
    add_test(report, "fairness", test);
}

static void plan_rolls(talus_report *report, const talus_pigs_estimate *plain,
                       double spread)
{
    static const talus_column columns[] = {{"rolls", "Rolls"},
                                           {"margin", "Points either way"}};
    const double exact = pow(TALUS_Z_95 * spread, 2);
    const double unit = pow(10, fmax(0, floor(log10(fmax(exact, 1))) - 1));
    const bool is_known =
        exact < 1e15 && plain->game.bust + plain->game.lose_everything > 0;
    const double needed = is_known ? fmax(1, ceil(exact / unit)) * unit : 0;
    const double size = sample_size(plain);
    talus_report_heading(
        report, "4. How many rolls would pin the threshold to within one point?");
    if (is_known) {
        talus_report_note(
            report,
            "About %s, to be 95%% sure. Our tally is worth %s rolls, which leave the "
            "break-even total uncertain by about %.*f either way. "
            "Four times as many rolls halve that.",
            talus_count_format((uint64_t)needed).text,
            talus_count_format((uint64_t)round(size)).text, sqrt(exact / size) < 3,
            sqrt(exact / size));
    } else {
        talus_report_note(report, "This tally cannot tell, as no turn was lost in it.");
    }
    talus_report_table *table = talus_report_add_table(
        report, "margins", is_known ? "The margin of the break-even total" : NULL,
        columns, TALUS_COUNT(columns));
    for (int64_t rolls = 100; is_known && rolls <= 100000; rolls *= 10) {
        talus_add_row(table, talus_int(rolls),
                      talus_fixed(sqrt(exact / (double)rolls), 1));
    }
    talus_report_fact(report, "rolls_needed", NULL,
                      is_known ? talus_int((int64_t)needed) : talus_none());
}

static talus_status run_lesson(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_input input;
    talus_pigs_estimate plain;
    double guess = 0;
    double spreads[2] = {0, 0};
    TALUS_TRY(talus_pigs_input_read(&input, report, call, ctx));
    if (!input.estimate.has_posterior) {
        return talus_blame(
            call, "file",
            talus_fail(ctx, TALUS_ERR_INPUT, "the lesson needs a tally of counts%s",
                       input.tally ? "; percentages do not tell how many rolls were made"
                                   : ""));
    }
    TALUS_TRY(talus_pigs_input_estimate(&plain, &input, 0, ctx));
    TALUS_TRY(talus_pigs_estimate_spread(&spreads[0], &spreads[1], &input.estimate, ctx));
    TALUS_TRY(find_guess(&guess, &input, ctx));
    input.hides_files = true;
    talus_report_answer(report, "%s: four questions for our tally", input.rules->title);
    talus_report_note(report, "Each test asks how often chance alone would give a "
                              "difference as large as ours. That is p. "
                              "Under 0.05, chance is a poor explanation; above it, a "
                              "real difference may still be too small to see.");
    compare_teams(report, &input);
    test_guess(report, &input, &plain, guess, fmax(spreads[0], 1e-9));
    test_fairness(report, &input);
    plan_rolls(report, &plain, spreads[1]);
    talus_report_heading(report, "Our data");
    talus_pigs_input_describe(report, &input);
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "guess",
        .help = "The class's guess at the chance of a Pig Out, such as 25% or 1/4",
        .type = TALUS_PARAM_REAL,
        .value_name = "CHANCE",
        .max = 1,
    },
};

const talus_command talus_command_pigs_lesson = {
    .name = "pigs lesson",
    .summary =
        "A statistics lesson: do the teams differ, was our guess right, is the die fair?",
    .details =
        "It also tells how many rolls would pin the threshold to within one point.",
    .example = "talus pigs lesson examples/team-charts.csv --guess 10%",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_lesson,
};
