#include <math.h>

#include "base/text.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"
#include "report/chart.h"

enum {
    BANDS = TALUS_PIGS_BANDS,
    LEAK_COUNT = BANDS * BANDS * 2,
    LEAKS_SHOWN = 5
};

/* Smaller costs are rounding, and show as 0.000%. */
static const double least_cost = 1e-9;

typedef struct {
    talus_pigs_review review;
    unsigned goal;
} findings;

static unsigned band_start(unsigned band, unsigned goal)
{
    return (band * goal + BANDS - 1) / BANDS;
}

static talus_value band_of(talus_report *report, unsigned score, unsigned goal)
{
    const unsigned band = score * BANDS / goal;
    return talus_report_text(report, "%u to %u", band_start(band, goal),
                             band_start(band + 1, goal) - 1);
}

static double cell_cost(const findings *found, unsigned cell)
{
    const talus_pigs_leak *kinds = found->review.leaks[cell / BANDS][cell % BANDS];
    return kinds[0].cost + kinds[1].cost;
}

static talus_status draw_leaks(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const findings *found = state;
    const unsigned goal = found->goal;
    double most = least_cost;
    for (unsigned cell = 0; cell < BANDS * BANDS; cell++) {
        most = fmax(most, cell_cost(found, cell));
    }
    talus_chart chart =
        talus_chart_begin(scene, (talus_axis){"My score", 0, goal, .whole = true},
                          (talus_axis){"Their score", 0, goal, .whole = true});
    for (unsigned cell = 0; cell < BANDS * BANDS; cell++) {
        const talus_xy from = {band_start(cell / BANDS, goal),
                               band_start(cell % BANDS, goal)};
        const talus_xy to = {band_start(cell / BANDS + 1, goal),
                             band_start(cell % BANDS + 1, goal)};
        const double cost = cell_cost(found, cell);
        const talus_pigs_leak *kinds = found->review.leaks[cell / BANDS][cell % BANDS];
        const bool is_timid = kinds[TALUS_PIGS_HOLDS_TOO_SOON].cost > cost / 2;
        if (cost > least_cost) {
            talus_scene_box(scene, talus_chart_place(&chart, from.x, from.y),
                            talus_chart_place(&chart, to.x, to.y), 0,
                            (talus_pen){.fill = is_timid ? TALUS_ORANGE : TALUS_BLUE,
                                        .transparency = 0.92 - 0.67 * cost / most});
            talus_scene_label(
                scene,
                talus_chart_place(&chart, (from.x + to.x) / 2, (from.y + to.y) / 2),
                (talus_font){.size = talus_scene_is_small(scene) ? 11 : 0}, "%.*f%%",
                talus_scene_is_small(scene) ? 1 : 2, 100 * cost);
        }
    }
    talus_chart_legend(&chart, "Mostly holds too soon", TALUS_ORANGE);
    talus_chart_legend(&chart, "Mostly rolls too long", TALUS_BLUE);
    return TALUS_OK;
}

/* The costliest leak not yet taken, as an index into the review's array. */
static unsigned take_worst(bool *taken, const talus_pigs_review *review)
{
    unsigned worst = LEAK_COUNT;
    double most = least_cost;
    for (unsigned i = 0; i < LEAK_COUNT; i++) {
        const double cost = review->leaks[i / 2 / BANDS][i / 2 % BANDS][i % 2].cost;
        if (!taken[i] && cost > most) {
            worst = i;
            most = cost;
        }
    }
    taken[worst] = true;
    return worst;
}

static void add_leaks(talus_report *report, const findings *found, const char *title)
{
    static const talus_column columns[] = {{"my_scores", "My score"},
                                           {"their_scores", "Their score"},
                                           {"mistake", "Mistake"},
                                           {"cost", "Chance lost"},
                                           {"example", "Most of all at"},
                                           {"me", NULL},
                                           {"them", NULL},
                                           {"turn", NULL}};
    talus_report_table *table =
        talus_report_add_table(report, "leaks", title, columns, TALUS_COUNT(columns));
    bool taken[LEAK_COUNT + 1] = {false};
    for (unsigned row = 0; row < LEAKS_SHOWN; row++) {
        const unsigned i = take_worst(taken, &found->review);
        if (i == LEAK_COUNT) {
            break;
        }
        const talus_pigs_leak *leak =
            &found->review.leaks[i / 2 / BANDS][i / 2 % BANDS][i % 2];
        const talus_pigs_position at = leak->worst;
        talus_add_row(
            table, band_of(report, at.me, found->goal),
            band_of(report, at.them, found->goal),
            talus_text(i % 2 == TALUS_PIGS_HOLDS_TOO_SOON ? "holds too soon"
                                                          : "rolls too long"),
            talus_percent(leak->cost, 3),
            talus_report_text(report, "%u to %u, %u in hand", at.me, at.them, at.turn),
            talus_int(at.me), talus_int(at.them), talus_int(at.turn));
    }
}

static talus_status report_review(talus_report *report, const talus_pigs_contest *contest,
                                  talus_ctx *ctx)
{
    findings *found = talus_arena_allocate(&report->arena, 1, sizeof *found);
    if (!found) {
        return talus_fail_memory(ctx, "the review");
    }
    found->goal = contest->input.game.goal;
    TALUS_TRY(talus_pigs_review_strategy(&found->review, contest->sides[0],
                                         contest->sides[1], ctx));
    const char *const *names = contest->names;
    const bool leaks = found->review.cost > least_cost;
    const char *title =
        talus_arena_printf(&report->arena, "Where %s loses most", names[0]);
    add_leaks(report, found, leaks ? title : NULL);
    talus_report_plot_later(report, "leaks", title, draw_leaks, found);
    talus_report_fact(report, "best_response_wins", NULL,
                      talus_real(found->review.best_wins));
    talus_report_fact(report, "chance_lost", NULL, talus_real(found->review.cost));
    if (leaks) {
        talus_report_note(
            report,
            "The best response to %s would win %s. The chance lost is the "
            "part of that which %s gives away by its choices at those scores.",
            names[1], talus_pigs_chance_words(report, found->review.best_wins), names[0]);
    } else {
        talus_report_note(report, "No strategy does better against %s.", names[1]);
    }
    return TALUS_OK;
}

static void report_chances(talus_report *report, const talus_pigs_contest *contest,
                           const talus_pigs_comparison *match)
{
    const bool differ = isfinite(match->games_to_tell);
    if (differ) {
        talus_report_answer(report, "%s is %s than %s: it wins %s of their games.",
                            contest->names[0], match->wins > 0.5 ? "better" : "worse",
                            contest->names[1],
                            talus_pigs_chance_words(report, match->wins));
    } else {
        talus_report_answer(report, "%s and %s are evenly matched.", contest->names[0],
                            contest->names[1]);
    }
    talus_report_fact(report, "wins_going_first", "Wins going first",
                      talus_percent(match->wins_going_first, 4));
    talus_report_fact(report, "wins_going_second", "Wins going second",
                      talus_percent(match->wins_going_second, 4));
    talus_report_fact(report, "wins", "Wins overall", talus_percent(match->wins, 4));
    talus_report_fact(report, "games_to_tell", NULL,
                      talus_fixed(match->games_to_tell, 0));
    if (differ) {
        talus_report_note(
            report,
            "It takes about %s games, starting in turn, to tell them apart: a test at "
            "the 5%% level then succeeds four times in five. "
            "The chances above are computed, not sampled.",
            talus_count_format((uint64_t)match->games_to_tell).text);
    }
}

static talus_status run_compare(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_contest contest;
    talus_pigs_comparison match;
    talus_status status = talus_pigs_contest_read(&contest, report, call, ctx);
    TALUS_THEN(status,
               talus_pigs_compare(&match, contest.sides[0], contest.sides[1], ctx));
    if (status == TALUS_OK) {
        report_chances(report, &contest, &match);
        status = report_review(report, &contest, ctx);
    }
    if (status == TALUS_OK) {
        talus_pigs_input_describe(report, &contest.input);
    }
    return status;
}

static const talus_param params[] = {
    TALUS_PIGS_STRATEGY_PARAM("a", "The strategy to judge"),
    TALUS_PIGS_STRATEGY_PARAM("b", "Its opponent"),
};

const talus_command talus_command_pigs_compare = {
    .name = "pigs compare",
    .summary = "Exact winning chances of one strategy against another",
    .details = TALUS_PIGS_STRATEGY_HELP,
    .example = "talus pigs compare \"turn >= 20 + (them - me) / 8\" hold:20",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_compare,
};
