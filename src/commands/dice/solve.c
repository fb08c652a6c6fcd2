#include <math.h>

#include "base/text.h"
#include "commands/dice/card.h"
#include "commands/dice/values.h"
#include "commands/dice/verbs.h"
#include "report/chart.h"

enum {
    CURVE_POINTS = 100
};

typedef struct {
    talus_report *report;
    talus_dice_input input;
    talus_dice_state start;
    talus_dice_adviser *adviser;
    talus_dice_advice advice;
    talus_dice_card card;
} solving;

/* What best play does first, where that is short to say. */
static talus_status say_opening(const char **words, solving *work, talus_ctx *ctx)
{
    const talus_dice_rules *rules = work->input.rules;
    talus_arena *arena = &work->report->arena;
    *words = "";
    if (rules->family == TALUS_DICE_HOW_MANY) {
        *words =
            talus_arena_printf(arena, " At the start, %s.",
                               talus_dice_choice_format(
                                   &work->start, work->advice.choices[work->advice.best])
                                   .text);
    } else if (rules->family == TALUS_DICE_ROLL_OR_HOLD && !talus_dice_shares(rules)) {
        int32_t thresholds[TALUS_DICE_MAX_HAND];
        TALUS_TRY(
            talus_dice_thresholds(thresholds, work->adviser, &work->start.standing, ctx));
        *words = thresholds[0] == TALUS_DICE_NEVER
                     ? " At the start, keep rolling."
                     : talus_arena_printf(arena, " At the start, hold at %d.",
                                          (int)thresholds[0]);
    }
    return TALUS_OK;
}

static talus_status give_answer(solving *work, talus_ctx *ctx)
{
    talus_report *report = work->report;
    const talus_dice_rules *rules = work->input.rules;
    const double value = work->advice.value;
    const char *opening = "";
    TALUS_TRY(say_opening(&opening, work, ctx));
    if (rules->game.players == 2) {
        talus_report_answer(report, "With best play the first player wins %s.%s",
                            talus_dice_value_words(report, rules, value), opening);
    } else {
        talus_report_answer(report, "With best play %s.%s",
                            talus_dice_prospect_words(report, rules, value), opening);
    }
    const talus_dice_size size = talus_dice_solver_size(work->input.solver);
    talus_report_fact(report, "value", talus_dice_value_label(rules),
                      talus_dice_is_chance(rules) ? talus_percent(value, 5)
                                                  : talus_fixed(value, 5));
    talus_report_fact(report, "positions", "Positions between turns",
                      talus_int((int64_t)size.positions));
    talus_report_fact(report, "players", NULL, talus_int(rules->game.players));
    talus_report_fact(report, "score_limit", NULL,
                      size.score_limit ? talus_int(size.score_limit) : talus_none());
    return TALUS_OK;
}

static void give_method(talus_report *report, const talus_dice_input *input)
{
    const talus_dice_rules *rules = input->rules;
    const bool is_finite = !talus_dice_pushes_luck(rules);
    talus_report_note(
        report,
        "Every position was valued from the end of the game back, with each throw's "
        "chance "
        "and each choice. The values are %s.%s",
        is_finite ? "exact but for rounding" : "converged to about 8 decimal places",
        talus_dice_shares(rules)
            ? " Best play sometimes tosses for it, since the one who leads wants "
              "to copy the other, who wants to differ."
            : "");
}

/* For one player over some rounds, the whole of best play is a short table. */
static talus_status add_thresholds(solving *work, talus_ctx *ctx)
{
    static const talus_column columns[] = {{"round", "Round"},
                                           {"me_from", "Score from"},
                                           {"me_to", "To"},
                                           {"hold_at", "Hold at"}};
    const talus_dice_rules *rules = work->input.rules;
    const int32_t end = talus_dice_solver_size(work->input.solver).score_limit / 2;
    if (rules->family != TALUS_DICE_ROLL_OR_HOLD ||
        rules->game.aim != TALUS_DICE_POINTS ||
        (double)end * rules->game.rounds > 5000.0 * rules->unit) {
        return TALUS_OK;
    }
    talus_report_table *table = talus_report_add_table(work->report, "thresholds", NULL,
                                                       columns, TALUS_COUNT(columns));
    for (talus_dice_standing at = {0}; at.round < (uint32_t)rules->game.rounds;
         at.round++) {
        int32_t from = 0;
        int32_t hold_at = 0;
        for (int32_t me = 0; me <= end + rules->unit; me += rules->unit) {
            int32_t thresholds[TALUS_DICE_MAX_HAND] = {0};
            at.scores[0] = me;
            TALUS_TRY(me <= end
                          ? talus_dice_thresholds(thresholds, work->adviser, &at, ctx)
                          : TALUS_OK);
            if (me > 0 && thresholds[0] != hold_at) {
                talus_add_row(table, talus_int(at.round + 1), talus_int(from),
                              me <= end ? talus_int(me - rules->unit) : talus_none(),
                              hold_at == TALUS_DICE_NEVER ? talus_none()
                                                          : talus_int(hold_at));
                from = me;
            }
            hold_at = thresholds[0];
        }
    }
    return TALUS_OK;
}

static void plot_values(const solving *work)
{
    const talus_dice_rules *rules = work->input.rules;
    const int32_t unit = rules->unit;
    const int32_t reach =
        rules->game.goal > 0 ? rules->game.goal - 1
                             : talus_dice_solver_size(work->input.solver).score_limit / 6;
    const int32_t last = reach / unit;
    const size_t lines = rules->game.players == 2 ? 3 : 1;
    talus_xy points[3][CURVE_POINTS + 1];
    int32_t others[3] = {0};
    double high = talus_dice_is_chance(rules) ? 1 : 0;
    for (size_t line = 0; line < lines; line++) {
        others[line] = last * (int32_t)line * 2 / 5 * unit;
        for (int32_t i = 0; i <= CURVE_POINTS; i++) {
            const talus_dice_standing at = {
                .scores = {last * i / CURVE_POINTS * unit, others[line]}};
            const double value = talus_dice_value(work->input.solver, &at, 0);
            points[line][i] = (talus_xy){at.scores[0], value < 1e9 ? value : 0};
            high = fmax(high, points[line][i].y);
        }
    }
    talus_chart chart = talus_chart_begin(
        talus_report_plot(work->report, "values",
                          "What a score is worth, with my turn to come"),
        (talus_axis){"My score", 0, fmax(reach, 1), .whole = true},
        (talus_axis){talus_dice_value_label(rules), 0, high,
                     .percent = talus_dice_is_chance(rules)});
    for (size_t line = 0; line < lines; line++) {
        talus_chart_line(&chart, points[line], CURVE_POINTS + 1,
                         (talus_pen){.stroke = talus_hue(line)});
        if (lines > 1) {
            talus_chart_legend(&chart,
                               talus_arena_printf(&work->report->arena, "They have %d",
                                                  (int)others[line]),
                               talus_hue(line));
        }
    }
}

/* What the game is worth with one box or tile gone, or where the card holds. */
static talus_status plot_bars(solving *work, talus_ctx *ctx)
{
    talus_report *report = work->report;
    const talus_dice_rules *rules = work->input.rules;
    const talus_dice_card *card = &work->card;
    const bool by_round = card->down.count > 1 && card->moment_count == 1;
    const size_t count = talus_dice_pushes_luck(rules)
                             ? (by_round ? card->down.count : card->moment_count)
                             : rules->box_count + (size_t)rules->game.tiles;
    const char *names[TALUS_DICE_MAX_BOXES];
    const char *figures[TALUS_DICE_MAX_BOXES];
    double lengths[TALUS_DICE_MAX_BOXES];
    for (size_t i = 0; i < count; i++) {
        if (rules->family == TALUS_DICE_TILES) {
            talus_dice_state state = work->start;
            state.sheets[0].used = count > 1 ? 1U << i : 0;
            TALUS_TRY(talus_dice_advise(&work->advice, work->adviser, &state, ctx));
            names[i] = talus_arena_printf(&report->arena, "Tile %zu", i + 1);
            figures[i] =
                talus_dice_value_words(report, rules, lengths[i] = work->advice.value);
            continue;
        }
        const int32_t number = rules->box_count
                                   ? card->par[i]
                                   : card->cells[by_round ? i : 0][0][by_round ? 0 : i];
        names[i] = rules->box_count ? rules->boxes[i]
                   : by_round       ? talus_arena_printf(&report->arena, "Round %d",
                                                         (int)card->down.starts[i])
                                    : talus_dice_moment_words(report, rules, i);
        lengths[i] = number == TALUS_DICE_NEVER ? 0 : number;
        figures[i] = number == TALUS_DICE_NEVER
                         ? "never"
                         : talus_arena_printf(&report->arena, "%d", (int)number);
    }
    const char *title = rules->family == TALUS_DICE_TILES
                            ? talus_arena_printf(&report->arena, "%s, with one tile shut",
                                                 talus_dice_value_label(rules))
                        : rules->box_count ? "The par of each box"
                        : rules->family == TALUS_DICE_HOW_MANY
                            ? "How many to throw"
                            : "Where to hold, with a low score";
    talus_dice_draw_bars(talus_report_plot(report, "values", title), names, figures,
                         lengths, count);
    return TALUS_OK;
}

static talus_status report_on(solving *work, talus_call *call, talus_ctx *ctx)
{
    const talus_dice_rules *rules = work->input.rules;
    TALUS_TRY(talus_dice_advise(&work->advice, work->adviser, &work->start, ctx));
    TALUS_TRY(give_answer(work, ctx));
    TALUS_TRY(talus_dice_add_card(&work->card, work->report, &work->input, &work->start,
                                  work->advice.value, call, ctx));
    TALUS_TRY(add_thresholds(work, ctx));
    if (rules->game.goal > 0 || rules->game.players == 2) {
        plot_values(work);
    } else {
        TALUS_TRY(plot_bars(work, ctx));
    }
    talus_report_heading(work->report, "Rules and method");
    talus_dice_check_reach(work->report, &work->input, &work->start);
    talus_dice_input_describe(work->report, &work->input);
    give_method(work->report, &work->input);
    return TALUS_OK;
}

static talus_status run_solve(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    solving *work = talus_arena_allocate(&report->arena, 1, sizeof *work);
    if (!work) {
        return talus_fail_memory(ctx, "the game");
    }
    work->report = report;
    TALUS_TRY(talus_dice_input_read(&work->input, 0, report, call, ctx));
    TALUS_TRY(talus_dice_read_start(&work->start, &work->input, call, ctx));
    TALUS_TRY(talus_dice_input_solve(&work->input, call, ctx));
    TALUS_TRY(talus_dice_adviser_new(&work->adviser, work->input.solver, ctx));
    const talus_status status = report_on(work, call, ctx);
    talus_dice_adviser_free(work->adviser);
    return status;
}

static const talus_param params[] = {TALUS_DICE_START_PARAMS};

const talus_command talus_command_dice_solve = {
    .name = "dice solve",
    .summary = "Best play in a dice game: its value, and a strategy card to play from",
    .details =
        "The value is the first player's chance to win, or for one player the best "
        "result on average. A slow solve is kept in the cache folder.",
    .example = "talus dice solve --rules farkle --goal 2000",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_dice_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_solve,
};
