#include "commands/dice/contest.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "commands/pigs/solving.h"
#include "math/statistics.h"

#define MOST_RESULTS 20000000.0

static talus_status read_strategies(talus_dice_contest *contest, talus_ctx *ctx)
{
    talus_call *call = contest->call;
    const size_t given = talus_arg_count(call, "strategy");
    for (size_t i = 0; i < contest->count; i++) {
        contest->names[i] =
            i < given ? talus_arg_text_at(call, "strategy", i) : "optimal";
    }
    /* A mistyped rule is refused before any slow solve. */
    for (int solves = 0; solves < 2; solves++) {
        for (size_t i = 0; i < contest->count; i++) {
            const char *name = contest->names[i];
            const talus_status status =
                talus_dice_strategy_needs_solving(name) == solves
                    ? talus_dice_read_strategy(&contest->strategies[i], &contest->input,
                                               name, contest->report, call, ctx)
                    : TALUS_OK;
            if (status != TALUS_OK && (strstr(name, ".csv") || strstr(name, ".xlsx"))) {
                talus_hint(call, "A tally goes after --file here.");
            }
            TALUS_TRY(talus_blame(call, solves ? "rules" : "strategy", status));
        }
    }
    return TALUS_OK;
}

talus_status talus_dice_contest_read(talus_dice_contest **contest, talus_report *report,
                                     talus_call *call, talus_ctx *ctx)
{
    const size_t given = talus_arg_count(call, "strategy");
    if (given > TALUS_DICE_MAX_CLASS) {
        return talus_blame(call, "strategy",
                           talus_fail(ctx, TALUS_ERR_LIMIT, "give at most %d strategies",
                                      TALUS_DICE_MAX_CLASS));
    }
    talus_dice_contest *made = *contest =
        talus_arena_allocate(&report->arena, 1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "the match");
    }
    made->report = report;
    made->call = call;
    made->games = (size_t)talus_arg_int(call, "games");
    const bool is_class = given > 2 && talus_arg_int(call, "players") == (int64_t)given;
    TALUS_TRY(talus_dice_input_read(&made->input,
                                    is_class     ? (unsigned)given
                                    : given == 2 ? TALUS_DICE_TWO_IF_FIT
                                                 : 0,
                                    report, call, ctx));
    const talus_dice_settings *game = &made->input.rules->game;
    made->meeting = game->players == 2 ? TALUS_DICE_DUEL
                    : game->shared && given > 2 && game->aim == TALUS_DICE_POINTS &&
                            game->rounds > 0 && talus_arg_int(call, "players") != 1
                        ? TALUS_DICE_CLASS
                        : TALUS_DICE_ALONE;
    if ((given > 2 && made->meeting == TALUS_DICE_DUEL) ||
        (is_class && made->meeting != TALUS_DICE_CLASS)) {
        return talus_blame(
            call, "strategy",
            talus_fail(ctx, TALUS_ERR_INPUT,
                       "more than two strategies must each play alone, or share the "
                       "dice for points over a number of rounds"));
    }
    made->count = made->meeting == TALUS_DICE_DUEL ? 2 : given > 0 ? given : 1;
    if ((double)made->count * (double)made->games >
        MOST_RESULTS / (made->meeting == TALUS_DICE_CLASS ? 1 : 10)) {
        return talus_blame(call, "games",
                           talus_fail(ctx, TALUS_ERR_LIMIT,
                                      "that is too many games for %zu strategies",
                                      made->count));
    }
    TALUS_TRY(talus_dice_read_start(&made->start, &made->input, call, ctx));
    if (made->meeting == TALUS_DICE_CLASS && talus_arg_int(call, "me") != 0) {
        return talus_blame(call, "me",
                           talus_fail(ctx, TALUS_ERR_INPUT, "a class starts from 0"));
    }
    return read_strategies(made, ctx);
}

static talus_pigs_finding finding_of(const char *name, const talus_sample *sample,
                                     bool is_share, double exact)
{
    /* Wilson's interval is a little wide where some games are tied, and never too narrow.
     */
    const talus_interval interval =
        is_share ? talus_proportion_interval(sample->mean * sample->count, sample->count)
                 : talus_sample_interval(sample);
    const bool has_interval = sample->count > 0 && isfinite(interval.low);
    return (talus_pigs_finding){name, sample->count > 0 ? sample->mean : NAN,
                                has_interval ? interval.low : NAN,
                                has_interval ? interval.high : NAN, exact};
}

static double best_figure(const talus_pigs_finding *found)
{
    return isnan(found->exact) ? found->sampled : found->exact;
}

/* NaN where only sampling can tell. */
static talus_status find_exact(double *value, talus_dice_contest *contest, size_t first,
                               const talus_dice_standing *start, talus_ctx *ctx)
{
    const talus_dice_strategy *second =
        contest->meeting == TALUS_DICE_DUEL ? contest->strategies[!first] : NULL;
    *value = NAN;
    /* Beside a sample, an exact figure is not worth a long wait. */
    bool is_solved = true;
    for (size_t i = 0; i < contest->count; i++) {
        is_solved &= (!second && i != first) || strcmp(contest->names[i], "optimal") == 0;
    }
    if (contest->samples && !is_solved &&
        talus_dice_solver_size(contest->input.solver).steps > 7e9) {
        return TALUS_OK;
    }
    const talus_status status =
        talus_dice_evaluate(value, contest->strategies[first], second, start, ctx);
    return status == TALUS_ERR_LIMIT ? TALUS_OK : status;
}

static talus_status play(talus_dice_contest *contest, size_t first, talus_ctx *ctx)
{
    const bool is_duel = contest->meeting == TALUS_DICE_DUEL;
    if (!contest->records) {
        contest->records = talus_arena_allocate(
            &contest->report->arena, contest->games * (is_duel ? 1 : contest->count),
            sizeof *contest->records);
    }
    const talus_dice_trial trial = {
        .sides = {contest->strategies[first], is_duel ? contest->strategies[1] : NULL},
        .start = contest->start.standing,
        .alternates = is_duel,
        .games = contest->games,
        .seed = talus_arg_seed(contest->call)};
    return contest->records ? talus_dice_simulate(
                                  contest->records + first * contest->games, &trial, ctx)
                            : talus_fail_memory(ctx, "the games");
}

static talus_value figure_or_none(const talus_dice_rules *rules, bool is_share,
                                  double value)
{
    return isnan(value) ? talus_none()
           : is_share   ? talus_percent(value, 2)
                        : talus_dice_figure(rules, value);
}

static void add_findings(const talus_dice_contest *contest, const char *key,
                         const char *first_key, const talus_pigs_finding *findings,
                         size_t count)
{
    talus_report *report = contest->report;
    const talus_dice_rules *rules = contest->input.rules;
    const bool is_share = talus_dice_is_chance(rules);
    const bool is_sampled = contest->records != NULL;
    bool has_exact = false;
    for (size_t i = 0; i < count; i++) {
        has_exact |= !isnan(findings[i].exact);
    }
    const talus_column columns[] = {{first_key, ""},
                                    {"value", NULL},
                                    {"sampled", is_sampled ? "Sampled" : NULL},
                                    {"low", is_sampled ? "Low" : NULL},
                                    {"high", is_sampled ? "High" : NULL},
                                    {"exact", has_exact ? "Exact" : NULL}};
    const char *label = talus_dice_value_label(rules);
    talus_report_table *table =
        talus_report_add_table(report, key, label, columns, TALUS_COUNT(columns));
    for (const talus_pigs_finding *found = findings; found < findings + count; found++) {
        talus_add_row(table, talus_text(found->name), talus_real(best_figure(found)),
                      figure_or_none(rules, is_share, found->sampled),
                      figure_or_none(rules, is_share, found->low),
                      figure_or_none(rules, is_share, found->high),
                      figure_or_none(rules, is_share, found->exact));
    }
    talus_pigs_plot_findings(talus_report_plot(report, "results", label), label, is_share,
                             findings, count);
    if (is_sampled) {
        talus_report_note(
            report,
            "The sampled figures are from %s game%s with thrown dice. Low and "
            "high are a 95%% interval, which misses in one run of twenty.",
            talus_count_format(contest->games).text, talus_plural(contest->games));
    }
    talus_report_fact(report, "games", NULL,
                      is_sampled ? talus_int((int64_t)contest->games) : talus_none());
}

static void add_headline(talus_report *report, const char *key,
                         const talus_pigs_finding *found, bool samples)
{
    talus_report_fact(report, key, NULL,
                      talus_real(samples ? found->sampled : best_figure(found)));
    talus_report_fact(report, "low", NULL, talus_real(found->low));
    talus_report_fact(report, "high", NULL, talus_real(found->high));
    talus_report_fact(report, "exact", NULL, talus_real(found->exact));
}

static void remark_on_waits(const talus_dice_contest *contest)
{
    size_t count = 0;
    for (size_t i = 0; contest->records && i < contest->games; i++) {
        count += contest->records[i].result == 0.5;
    }
    if (count > 0 && talus_dice_may_wait(contest->input.rules)) {
        talus_report_caution(contest->report,
                             "%s of the games counted as ties: neither could finish, or "
                             "nobody had scored for %d rounds.",
                             talus_count_format(count).text, TALUS_DICE_LONGEST_WAIT);
    }
}

static talus_status report_duel(talus_dice_contest *contest, bool samples, talus_ctx *ctx)
{
    talus_report *report = contest->report;
    const talus_dice_standing *start = &contest->start.standing;
    const talus_dice_standing swapped = {.scores = {start->scores[1], start->scores[0]}};
    double exact[2] = {NAN, NAN};
    TALUS_TRY(find_exact(&exact[0], contest, 0, start, ctx));
    TALUS_TRY(isnan(exact[0]) ? TALUS_OK
                              : find_exact(&exact[1], contest, 1, &swapped, ctx));
    exact[1] = 1 - exact[1];
    samples |= isnan(exact[1]);
    TALUS_TRY(samples ? play(contest, 0, ctx) : TALUS_OK);
    talus_sample wins[3] = {{0}};
    for (size_t i = 0; samples && i < contest->games; i++) {
        talus_sample_add(&wins[i % 2], contest->records[i].result);
        talus_sample_add(&wins[2], contest->records[i].result);
    }
    const double firsts = samples ? wins[0].count / wins[2].count : 0.5;
    const talus_pigs_finding findings[] = {
        finding_of("Going first", &wins[0], true, exact[0]),
        finding_of("Going second", &wins[1], true, exact[1]),
        finding_of("Overall", &wins[2], true,
                   firsts * exact[0] + (1 - firsts) * exact[1])};
    talus_report_answer(report, "\"%.100s\" %s %s against \"%.100s\"%s.",
                        contest->names[0], samples ? "won" : "wins",
                        talus_pigs_chance_words(report, samples ? findings[2].sampled
                                                                : findings[2].exact),
                        contest->names[1],
                        samples
                            ? talus_arena_printf(&report->arena, ", in %s game%s",
                                                 talus_count_format(contest->games).text,
                                                 talus_plural(contest->games))
                            : ", when a coin decides who starts");
    const bool is_shared = talus_dice_shares(contest->input.rules);
    add_findings(contest, "seats", "seat", findings + (is_shared ? 2 : 0),
                 is_shared ? 1 : 3);
    talus_report_fact(report, "wins_going_first", NULL,
                      talus_real(samples ? findings[0].sampled : exact[0]));
    talus_report_fact(report, "wins_going_second", NULL,
                      talus_real(samples ? findings[1].sampled : exact[1]));
    add_headline(report, "wins", &findings[2], samples);
    remark_on_waits(contest);
    return TALUS_OK;
}

static talus_status report_alone(talus_dice_contest *contest, bool samples,
                                 talus_ctx *ctx)
{
    talus_report *report = contest->report;
    const talus_dice_rules *rules = contest->input.rules;
    talus_pigs_finding findings[TALUS_DICE_MAX_CLASS] = {{0}};
    size_t best = 0;
    double top = NAN;
    for (size_t i = 0; i < contest->count; i++) {
        double exact = NAN;
        talus_sample sample = {0};
        TALUS_TRY(find_exact(&exact, contest, i, &contest->start.standing, ctx));
        const bool plays = samples || isnan(exact);
        TALUS_TRY(plays ? play(contest, i, ctx) : TALUS_OK);
        for (size_t game = 0; plays && game < contest->games; game++) {
            talus_sample_add(&sample, contest->records[i * contest->games + game].result);
        }
        findings[i] =
            finding_of(contest->names[i], &sample, talus_dice_is_chance(rules), exact);
        const double own = samples ? sample.mean : best_figure(&findings[i]);
        if (i == 0 || (talus_dice_aims_low(rules) ? own < top : own > top)) {
            best = i;
            top = own;
        }
    }
    talus_report_answer(report, "%s \"%.100s\"%s %s%s.",
                        contest->count > 1 ? "Best is" : "With", contest->names[best],
                        contest->count > 1 ? ": with it" : "",
                        talus_dice_prospect_words(report, rules, top),
                        samples || isnan(findings[best].exact) ? ", as sampled" : "");
    add_findings(contest, "strategies", "strategy", findings, contest->count);
    add_headline(report, "value", &findings[0], samples);
    return TALUS_OK;
}

/* Those who tie for first place share it. */
static void tally_class(talus_sample *firsts, talus_sample *points,
                        const talus_dice_contest *contest)
{
    for (const int32_t *scores = contest->scores;
         scores < contest->scores + contest->games * contest->count;
         scores += contest->count) {
        int32_t highest = INT32_MIN;
        double sharing = 0;
        for (size_t i = 0; i < contest->count; i++) {
            sharing = scores[i] > highest ? 1 : sharing + (scores[i] == highest);
            highest = scores[i] > highest ? scores[i] : highest;
        }
        for (size_t i = 0; i < contest->count; i++) {
            talus_sample_add(&firsts[i], scores[i] == highest ? 1 / sharing : 0);
            talus_sample_add(&points[i], scores[i]);
        }
    }
}

static talus_status report_class(talus_dice_contest *contest, talus_ctx *ctx)
{
    static const talus_column columns[] = {{"strategy", "Rule"},
                                           {"first", "Comes first"},
                                           {"low", "Low"},
                                           {"high", "High"},
                                           {"mean_points", "Mean score"}};
    talus_report *report = contest->report;
    const size_t count = contest->count;
    contest->scores = talus_arena_allocate(&report->arena, contest->games * count,
                                           sizeof *contest->scores);
    const talus_dice_class members = {contest->strategies, count, contest->games,
                                      talus_arg_seed(contest->call)};
    TALUS_TRY(contest->scores ? talus_dice_play_class(contest->scores, &members, ctx)
                              : talus_fail_memory(ctx, "the games"));
    talus_sample firsts[TALUS_DICE_MAX_CLASS] = {{0}};
    talus_sample points[TALUS_DICE_MAX_CLASS] = {{0}};
    tally_class(firsts, points, contest);
    talus_report_table *table =
        talus_report_add_table(report, "strategies", "A class that shares the dice",
                               columns, TALUS_COUNT(columns));
    const char *figures[TALUS_DICE_MAX_CLASS];
    double shares[TALUS_DICE_MAX_CLASS];
    size_t winner = 0;
    size_t richest = 0;
    for (size_t i = 0; i < count; i++) {
        const talus_pigs_finding found =
            finding_of(contest->names[i], &firsts[i], true, NAN);
        talus_add_row(table, talus_text(found.name), talus_percent(found.sampled, 1),
                      talus_percent(found.low, 1), talus_percent(found.high, 1),
                      talus_fixed(points[i].mean, 1));
        figures[i] = talus_pigs_chance_words(report, shares[i] = found.sampled);
        winner = firsts[i].mean > firsts[winner].mean ? i : winner;
        richest = points[i].mean > points[richest].mean ? i : richest;
    }
    talus_report_answer(
        report, "Of these %zu, \"%.100s\" came first most often: in %s of %s game%s.",
        count, contest->names[winner],
        talus_pigs_chance_words(report, firsts[winner].mean),
        talus_count_format(contest->games).text, talus_plural(contest->games));
    talus_dice_draw_bars(
        talus_report_plot(report, "results", "How often each rule comes first"),
        contest->names, figures, shares, count);
    talus_report_note(
        report,
        "All see the same throws, so it pays to differ from the others. \"%.100s\" had "
        "the "
        "highest mean score%s. Those who tie share first place; low and high are a 95%% "
        "interval; and optimal plays for the most points, whatever the others have.",
        contest->names[richest],
        richest == winner ? " too" : ", but came first less often");
    talus_report_fact(report, "games", NULL, talus_int((int64_t)contest->games));
    return TALUS_OK;
}

talus_status talus_dice_contest_report(talus_dice_contest *contest, bool samples,
                                       talus_ctx *ctx)
{
    contest->samples = samples;
    TALUS_TRY(contest->meeting == TALUS_DICE_CLASS
                  ? report_class(contest, ctx)
                  : (contest->meeting == TALUS_DICE_DUEL ? report_duel : report_alone)(
                        contest, samples, ctx));
    if (!contest->records && !contest->scores) {
        talus_pigs_remark_idle(contest->report, contest->call, "games",
                               "here: the answer is exact, so no games were played");
        talus_pigs_remark_idle_seed(contest->report, contest->call);
    }
    talus_dice_check_reach(contest->report, &contest->input, &contest->start);
    talus_dice_input_describe(contest->report, &contest->input);
    return TALUS_OK;
}
