/* The table of chances on which two strategies, sides 0 and 1, meet. */
#ifndef TALUS_PIGS_BOARD_H
#define TALUS_PIGS_BOARD_H

#include "engines/pigs/plans.h"

/*
 * A cell stands for the moment when one side has ended a turn on some score. Rows run on
 * past the goal, so a plan may overshoot it; there the game is over.
 */
typedef struct {
    const talus_pigs_strategy *sides[2];
    unsigned goal;
    size_t row_length;
    double *cells; /* [side][the other side's score][this side's score] */
} talus_pigs_board;

static inline double *talus_pigs_row(const talus_pigs_board *board, unsigned side,
                                     unsigned them)
{
    return board->cells + ((size_t)side * board->goal + them) * board->row_length;
}

/* Errors: INPUT. */
TALUS_MUST_CHECK talus_status talus_pigs_check_same_game(const talus_pigs_strategy *one,
                                                         const talus_pigs_strategy *other,
                                                         talus_ctx *ctx);

/* All cells are 0. Errors: INPUT (different games), LIMIT, MEMORY. Clear it even so. */
TALUS_MUST_CHECK talus_status talus_pigs_board_init(talus_pigs_board *board,
                                                    const talus_pigs_strategy *a,
                                                    const talus_pigs_strategy *b,
                                                    talus_ctx *ctx);
void talus_pigs_board_clear(talus_pigs_board *board);

/* Sets every cell to side 0's chance of winning. Errors: LIMIT, MEMORY, CANCELLED. */
TALUS_MUST_CHECK talus_status talus_pigs_board_evaluate(talus_pigs_board *board,
                                                        talus_ctx *ctx);

/* Gives `response`, which has no plans yet, the best ones against `opponent`. */
TALUS_MUST_CHECK talus_status talus_pigs_plan_response(
    talus_pigs_strategy *response, const talus_pigs_strategy *opponent, talus_ctx *ctx);

talus_pigs_comparison talus_pigs_comparison_of(double going_first, double going_second);

/* Whether one of a few hundred sampled games, always the same ones, lasts past `turns`.
 */
bool talus_pigs_may_outlast(const talus_pigs_strategy *first,
                            const talus_pigs_strategy *second, unsigned turns);

/* LIMIT, for strategies whose game goes on too long to say who wins. */
#define talus_pigs_fail_endless(ctx)                                                     \
    talus_fail(                                                                          \
        (ctx), TALUS_ERR_LIMIT,                                                          \
        "a game between these strategies all but never ends; let one hold sooner, "      \
        "or choose a lower goal")

#endif
