#include <math.h>

#include "base/text.h"
#include "commands/pigs/solving.h"
#include "commands/pigs/verbs.h"
#include "report/chart.h"

typedef struct {
    talus_pigs_position position;
    unsigned need;
    talus_pigs_advice at[TALUS_PIGS_MAX_GOAL]; /* [turn total] */
} turn_advice;

static double roll_edge(const talus_pigs_advice *advice)
{
    return advice->win_if_roll - advice->win_if_hold;
}

static talus_status draw_edge(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const turn_advice *turn = state;
    double low = 0;
    double high = 0;
    for (unsigned total = 1; total < turn->need; total++) {
        low = fmin(low, roll_edge(&turn->at[total]));
        high = fmax(high, roll_edge(&turn->at[total]));
    }
    const double margin = (high - low) / 20;
    talus_chart chart =
        talus_chart_begin(scene, (talus_axis){"Turn total", 0, turn->need, .whole = true},
                          (talus_axis){"Winning chance gained by a roll", low - margin,
                                       high + margin, .percent = true});
    for (unsigned total = 1; total < turn->need; total++) {
        talus_chart_bar(&chart, total, 0.8, roll_edge(&turn->at[total]),
                        turn->at[total].roll ? TALUS_BLUE : TALUS_ORANGE);
    }
    talus_chart_legend(&chart, "Roll", TALUS_BLUE);
    talus_chart_legend(&chart, "Hold", TALUS_ORANGE);
    const unsigned now = turn->position.turn;
    if (now > 0 && now < turn->need) {
        talus_chart_dot(&chart, now, roll_edge(&turn->at[now]), TALUS_INK);
        talus_chart_legend(&chart, "You are here", TALUS_INK);
    }
    return TALUS_OK;
}

static void add_whole_turn(talus_report *report, turn_advice *turn)
{
    static const talus_column columns[] = {{"turn", "Turn"},
                                           {"action", "Action"},
                                           {"win_if_roll", "Win if roll"},
                                           {"win_if_hold", "Win if hold"}};
    talus_report_table *table =
        talus_report_add_table(report, "totals", NULL, columns, TALUS_COUNT(columns));
    for (unsigned total = 1; total < turn->need; total++) {
        const talus_pigs_advice *advice = &turn->at[total];
        talus_add_row(table, talus_int(total), talus_text(advice->roll ? "roll" : "hold"),
                      talus_percent(advice->win_if_roll, 4),
                      talus_percent(advice->win_if_hold, 4));
    }
    talus_report_plot_later(report, "edge",
                            talus_arena_printf(&report->arena, "Roll or hold at %u to %u",
                                               turn->position.me, turn->position.them),
                            draw_edge, turn);
}

static void give_answer(talus_report *report, const turn_advice *turn,
                        const talus_pigs_advice *advice)
{
    const char *rolling = talus_pigs_chance_words(report, advice->win_if_roll);
    const char *holding = talus_pigs_chance_words(report, advice->win_if_hold);
    if (turn->position.turn == 0) {
        talus_report_answer(report, "Roll: every turn begins with one. You win %s.",
                            rolling);
    } else if (turn->position.turn >= turn->need) {
        talus_report_answer(report, "Hold: you have reached the goal, and won.");
    } else if (advice->roll) {
        talus_report_answer(report, "Roll: you win %s if you roll, and %s if you hold.",
                            rolling, holding);
    } else {
        talus_report_answer(report, "Hold: you win %s if you hold, and %s if you roll.",
                            holding, rolling);
    }
    talus_report_fact(report, "action", NULL, talus_text(advice->roll ? "roll" : "hold"));
    talus_report_fact(report, "win_if_roll", "Win if you roll",
                      talus_percent(advice->win_if_roll, 4));
    talus_report_fact(report, "win_if_hold",
                      turn->position.turn > 0 ? "Win if you hold" : NULL,
                      talus_percent(advice->win_if_hold, 4));
    unsigned next = turn->position.turn;
    while (next < turn->need && turn->at[next].roll) {
        next++;
    }
    talus_report_fact(report, "next_hold", advice->roll ? "Next total to hold at" : NULL,
                      talus_int(next));
}

static talus_status add_doubt(talus_report *report, talus_call *call,
                              const talus_pigs_input *input,
                              const talus_pigs_solution *solution,
                              talus_pigs_position position, talus_ctx *ctx)
{
    talus_pigs_uncertainty *uncertainty = NULL;
    talus_pigs_draws draws = {.estimate = &input->estimate};
    const talus_status status =
        talus_pigs_read_uncertainty(&uncertainty, &draws, call, report, solution, ctx);
    if (status == TALUS_OK) {
        talus_report_fact(
            report, "flip_chance",
            talus_arena_printf(&report->arena, "Share of %s draws that disagree",
                               talus_count_format(draws.count).text),
            talus_percent(talus_pigs_flip_chance(uncertainty, position), 1));
    }
    return status;
}

static talus_status advise(talus_report *report, turn_advice *turn,
                           const talus_pigs_solution *solution, talus_ctx *ctx)
{
    const talus_pigs_position position = turn->position;
    talus_pigs_advice advice;
    talus_status status = talus_pigs_advise(&advice, solution, position, ctx);
    TALUS_THEN(status, talus_pigs_advise_turn(turn->at, solution, position.me,
                                              position.them, ctx));
    if (status == TALUS_OK) {
        turn->need = talus_pigs_solution_game(solution)->goal - position.me;
        give_answer(report, turn, &advice);
        add_whole_turn(report, turn);
    }
    return status;
}

static talus_status run_advise(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    turn_advice *turn = talus_arena_allocate(&report->arena, 1, sizeof *turn);
    if (!turn) {
        return talus_fail_memory(ctx, "the advice");
    }
    turn->position.turn = (unsigned)talus_arg_int(call, "turn");
    talus_pigs_input input;
    talus_pigs_solution *solution = NULL;
    talus_status status = talus_pigs_input_read(&input, report, call, ctx);
    TALUS_THEN(status, talus_pigs_read_scores(&turn->position, call, &input.game, ctx));
    TALUS_THEN(status, talus_pigs_solve_input(&solution, report, &input, ctx));
    TALUS_THEN(status, advise(report, turn, solution, ctx));
    if (status == TALUS_OK && talus_arg_given(call, "uncertainty")) {
        status = add_doubt(report, call, &input, solution, turn->position, ctx);
    } else if (status == TALUS_OK) {
        talus_pigs_remark_idle(report, call, "draws",
                               "unless the uncertainty is asked for");
        talus_pigs_remark_idle_seed(report, call);
    }
    if (status == TALUS_OK) {
        talus_report_note(report,
                          "Both players are taken to play their best afterwards.");
        talus_pigs_input_describe(report, &input);
    }
    return status;
}

static const talus_param params[] = {
    TALUS_PIGS_SCORE_PARAM("me", "My banked score"),
    TALUS_PIGS_SCORE_PARAM("them", "My opponent's score"),
    TALUS_PIGS_SCORE_PARAM("turn", "The points at stake in this turn"),
    {
        .name = "uncertainty",
        .help = "Say how likely more data is to reverse the advice",
        .type = TALUS_PARAM_FLAG,
    },
    TALUS_PIGS_DRAWS_PARAM,
    TALUS_SEED_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_pigs_advise = {
    .name = "pigs advise",
    .summary = "Roll or hold in one position, with both winning chances",
    .example = "talus pigs advise --me 41 --them 49 --turn 22",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_advise,
};
