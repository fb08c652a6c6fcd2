/* One board, solved by the calculator's ruleset for Toads and Frogs. */
#include <talus/toads/board.h>

#include <assert.h>
#include <string.h>

#include "base/context.h"
#include "engines/cgt/form.h"
#include "engines/cgt/rulesets/toads.h"

static_assert(TALUS_TOADS_MAX_SQUARES == TALUS_CGT_TOADS_LONGEST,
              "the ruleset reads boards");

talus_status talus_toads_board_parse(talus_toads_board *board, const char *text,
                                     talus_ctx *ctx)
{
    talus_toads_board read = {0};
    const talus_status status = talus_cgt_toads_read(read.squares, text, ctx);
    if (status == TALUS_OK) {
        *board = read;
    }
    return status;
}

size_t talus_toads_moves(talus_toads_move moves[TALUS_TOADS_MAX_MOVES],
                         const talus_toads_board *board, talus_cgt_side side)
{
    const int length = (int)strlen(board->squares);
    size_t count = 0;
    for (int from = 0; from < length; from++) {
        const int to = talus_cgt_toads_target(board->squares, length, from, side);
        if (to >= 0) {
            moves[count++] = (talus_toads_move){from, to};
        }
    }
    return count;
}

talus_toads_board talus_toads_after(const talus_toads_board *board, talus_toads_move move)
{
    talus_toads_board after = *board;
    after.squares[move.to] = board->squares[move.from];
    after.squares[move.from] = '.';
    return after;
}

bool talus_toads_board_next_part(talus_toads_part *part, const talus_toads_board *board)
{
    talus_cgt_toads_span span = {part->start, part->end};
    const bool found =
        talus_cgt_toads_next_part(&span, board->squares, (int)strlen(board->squares));
    *part = (talus_toads_part){span.start, span.end};
    return found;
}

talus_status talus_toads_wins(bool *wins, talus_cgt *cgt, const talus_toads_board *board,
                              talus_cgt_side first, talus_ctx *ctx)
{
    return talus_cgt_position_wins(wins, cgt, "toads", board->squares, first, ctx);
}

talus_status talus_toads_solve(talus_toads_solution *solution, talus_cgt *cgt,
                               const talus_toads_board *board, bool with_value,
                               talus_ctx *ctx)
{
    talus_toads_solution found = {0};
    talus_status status = TALUS_OK;
    if (with_value) {
        status =
            talus_cgt_position_value(&found.value, cgt, "toads", board->squares, ctx);
        TALUS_THEN(status, talus_cgt_compare(&found.outcome, cgt, found.value, 0, ctx));
    } else {
        bool wins[2] = {false};
        for (talus_cgt_side side = 0; side <= TALUS_CGT_RIGHT && status == TALUS_OK;
             side++) {
            status = talus_toads_wins(&wins[side], cgt, board, side, ctx);
        }
        found.outcome =
            (talus_cgt_outcome)(wins[TALUS_CGT_LEFT] | wins[TALUS_CGT_RIGHT] << 1);
    }
    if (status == TALUS_OK) {
        *solution = found;
    }
    return status;
}

/* The share of a side's moves that lose. It must have a move. */
static talus_status find_mistakes(double *share, talus_cgt *cgt,
                                  const talus_toads_board *board, talus_cgt_side side,
                                  talus_ctx *ctx)
{
    talus_toads_move moves[TALUS_TOADS_MAX_MOVES];
    const size_t count = talus_toads_moves(moves, board, side);
    talus_status status = TALUS_OK;
    *share = 0;
    for (size_t i = 0; i < count && status == TALUS_OK; i++) {
        const talus_toads_board after = talus_toads_after(board, moves[i]);
        bool is_mistake = false;
        status =
            talus_toads_wins(&is_mistake, cgt, &after, talus_cgt_other_side(side), ctx);
        *share += is_mistake / (double)count;
    }
    return status;
}

talus_status talus_toads_choose(talus_toads_move *move, talus_cgt *cgt,
                                const talus_toads_board *board, talus_cgt_side side,
                                talus_ctx *ctx)
{
    talus_toads_move moves[TALUS_TOADS_MAX_MOVES];
    const size_t count = talus_toads_moves(moves, board, side);
    if (count == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the %s have no move",
                          side == TALUS_CGT_LEFT ? "toads" : "frogs");
    }
    bool can_win = false;
    talus_status status = talus_toads_wins(&can_win, cgt, board, side, ctx);
    size_t best = 0;
    double best_hope = 0;
    for (size_t i = 0; i < count && best_hope < 1 && status == TALUS_OK; i++) {
        const talus_toads_board after = talus_toads_after(board, moves[i]);
        double hope = 0;
        if (can_win) {
            bool loses = true;
            status =
                talus_toads_wins(&loses, cgt, &after, talus_cgt_other_side(side), ctx);
            hope = !loses;
        } else {
            status = find_mistakes(&hope, cgt, &after, talus_cgt_other_side(side), ctx);
        }
        if (hope > best_hope) {
            best = i;
            best_hope = hope;
        }
    }
    if (status == TALUS_OK) {
        *move = moves[best];
    }
    return status;
}
