#include "commands/toads/board.h"

#include <string.h>

enum {
    LONGEST_IN_CELL = 60 /* bytes of a value in a table, unless --full is given */
};

typedef struct {
    talus_cgt_desk desk;
    talus_toads_board board;
    talus_toads_judged_move moves[2 * TALUS_TOADS_MAX_MOVES];
    size_t move_count;
    bool is_summarised;
} analysis;

static const char *const meanings[] = {
    [TALUS_CGT_ZERO] = "whoever moves second wins",
    [TALUS_CGT_POSITIVE] = "the toads win, whoever starts",
    [TALUS_CGT_NEGATIVE] = "the frogs win, whoever starts",
    [TALUS_CGT_FUZZY] = "whoever moves first wins",
};

static talus_status solve_for_cell(talus_cgt_outcome *outcome, const char **value,
                                   analysis *study, const talus_toads_board *board,
                                   talus_ctx *ctx)
{
    talus_toads_solution solution = {0};
    talus_status status = talus_toads_solve(&solution, study->desk.cgt, board, true, ctx);
    if (status == TALUS_OK) {
        status = study->desk.in_full
                     ? talus_cgt_desk_text(value, &study->desk, solution.value, ctx)
                     : talus_cgt_desk_summary(value, &study->desk, solution.value,
                                              LONGEST_IN_CELL, ctx);
        study->is_summarised |= talus_cgt_is_summary(*value);
    }
    *outcome = solution.outcome;
    return status;
}

static talus_status add_move(talus_report_table *table, analysis *study,
                             talus_cgt_side side, talus_toads_move move, talus_ctx *ctx)
{
    const talus_cgt_side other =
        side == TALUS_CGT_LEFT ? TALUS_CGT_RIGHT : TALUS_CGT_LEFT;
    const talus_toads_board after = talus_toads_after(&study->board, move);
    const char *value = NULL;
    bool loses = false;
    talus_status status = TALUS_OK;
    if (study->desk.outcome_only) {
        status = talus_toads_wins(&loses, study->desk.cgt, &after, other, ctx);
    } else {
        talus_cgt_outcome outcome = TALUS_CGT_ZERO;
        status = solve_for_cell(&outcome, &value, study, &after, ctx);
        loses = outcome >> other & 1;
    }
    study->moves[study->move_count++] = (talus_toads_judged_move){side, move, !loses};
    talus_add_row(table, talus_text(talus_toads_side_names[side]),
                  talus_int(move.from + 1), talus_int(move.to + 1),
                  talus_text(after.squares), talus_bool(!loses), talus_text(value));
    return status;
}

static talus_status report_moves(analysis *study, talus_ctx *ctx)
{
    talus_toads_move moves[2][TALUS_TOADS_MAX_MOVES];
    const size_t counts[] = {
        talus_toads_moves(moves[TALUS_CGT_LEFT], &study->board, TALUS_CGT_LEFT),
        talus_toads_moves(moves[TALUS_CGT_RIGHT], &study->board, TALUS_CGT_RIGHT)};
    const talus_column columns[] = {
        {"side", "Side"}, {"from", "From"},
        {"to", "To"},     {"board", "Board"},
        {"wins", "Wins"}, {"value", study->desk.outcome_only ? NULL : "Value"}};
    talus_report_table *table = talus_report_add_table(
        study->desk.report, "moves", counts[0] + counts[1] ? "Moves" : NULL, columns,
        TALUS_COUNT(columns));
    talus_status status = TALUS_OK;
    for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
        for (size_t i = 0; i < counts[side] && status == TALUS_OK; i++) {
            status = add_move(table, study, side, moves[side][i], ctx);
        }
        if (counts[side] == 0) {
            talus_report_note(
                study->desk.report, "The %s have no move, so they %s if they start.",
                talus_toads_side_names[side], study->desk.is_misere ? "win" : "lose");
        }
    }
    return status;
}

/* People see the parts only if there are several. */
static talus_status report_parts(analysis *study, talus_ctx *ctx)
{
    size_t count = 0;
    for (talus_toads_part part = {0};
         talus_toads_board_next_part(&part, &study->board);) {
        count++;
    }
    const talus_column columns[] = {{"from", "From"},
                                    {"to", "To"},
                                    {"board", "Board"},
                                    {"value", study->desk.outcome_only ? NULL : "Value"}};
    talus_report_table *table = talus_report_add_table(
        study->desk.report, "parts",
        count > 1 ? "Independent parts, between pieces that can never move" : NULL,
        columns, TALUS_COUNT(columns));
    talus_status status = TALUS_OK;
    for (talus_toads_part part = {0};
         status == TALUS_OK && talus_toads_board_next_part(&part, &study->board);) {
        talus_toads_board alone = {0};
        memcpy(alone.squares, study->board.squares + part.start,
               (size_t)(part.end - part.start));
        talus_cgt_outcome outcome = TALUS_CGT_ZERO;
        const char *value = NULL;
        if (!study->desk.outcome_only) {
            status = solve_for_cell(&outcome, &value, study, &alone, ctx);
        }
        talus_add_row(table, talus_int(part.start + 1), talus_int(part.end),
                      talus_text(alone.squares), talus_text(value));
    }
    return status;
}

static talus_status report_board(analysis *study, talus_toads_solution solution,
                                 talus_ctx *ctx)
{
    const talus_cgt_desk *desk = &study->desk;
    talus_report *report = desk->report;
    const char *outcome = talus_cgt_outcome_name(solution.outcome);
    const char *value = NULL;
    talus_status status = desk->outcome_only
                              ? TALUS_OK
                              : talus_cgt_desk_text(&value, desk, solution.value, ctx);
    study->is_summarised = value && talus_cgt_is_summary(value);
    talus_report_answer(report, "%s board is %s: %s.",
                        desk->is_misere ? "Under misere play the" : "The", outcome,
                        meanings[solution.outcome]);
    talus_report_listing(report, "%s",
                         talus_toads_board_text(&report->arena, &study->board));
    talus_report_fact(report, "board", NULL, talus_text(study->board.squares));
    talus_report_fact(report, "outcome", NULL, talus_text(outcome));
    talus_report_fact(report, "value", value ? "Value" : NULL, talus_text(value));
    if (status == TALUS_OK && value) {
        status = talus_cgt_report_properties(desk, solution.value, ctx);
    }
    TALUS_THEN(status, report_moves(study, ctx));
    TALUS_THEN(status, report_parts(study, ctx));
    const char *title =
        talus_arena_printf(&report->arena, "%s: %s", outcome, meanings[solution.outcome]);
    talus_toads_draw_board(talus_report_plot(report, "board", title), &study->board,
                           study->moves, study->move_count);
    talus_cgt_report_summarised(report, study->is_summarised);
    return status == TALUS_OK && value ? talus_cgt_report_plots(desk, solution.value, ctx)
                                       : status;
}

static talus_status run_solve(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    analysis study = {0};
    talus_toads_solution solution = {0};
    talus_status status =
        talus_toads_board_parse(&study.board, talus_arg_text(call, "board"), ctx);
    TALUS_THEN(status, talus_cgt_desk_open_for_values(&study.desk, report, call, ctx));
    TALUS_THEN(status, talus_toads_solve(&solution, study.desk.cgt, &study.board,
                                         !study.desk.outcome_only, ctx));
    TALUS_THEN(status, report_board(&study, solution, ctx));
    return talus_blame(call, "board", status);
}

static const talus_param params[] = {TALUS_TOADS_BOARD_PARAM};

const talus_command talus_command_toads_solve = {
    .name = "toads solve",
    .summary = "Who wins a board, its value, and the winning moves",
    .details = "Toads go right and frogs go left, by a step into a blank or a jump over "
               "one opponent. Whoever cannot move loses. The toads are Left, so a "
               "positive value favours them. The plots are board, thermograph and tree.",
    .example = "talus toads solve TTT..FF",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_cgt_value_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_solve,
};
