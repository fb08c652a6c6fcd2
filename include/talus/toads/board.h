/*
 * One board of Toads and Frogs. Left's toads go right and Right's frogs go left, by a
 * step into a blank or a jump over one opponent. Whoever cannot move loses. Answers are
 * exact.
 */
#ifndef TALUS_TOADS_BOARD_H
#define TALUS_TOADS_BOARD_H

#include <talus/cgt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_TOADS_MAX_SQUARES 1000

typedef struct {
    char squares[TALUS_TOADS_MAX_SQUARES + 1]; /* T, F or a point each, and then a NUL */
} talus_toads_board;

/*
 * Reads TTBFF, tt.ff, TT_FF, [T,T,B,F,F], T^3 B^2 F^3 or (TF)^2 B.
 * Errors: INPUT, LIMIT (TALUS_TOADS_MAX_SQUARES).
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_toads_board_parse(talus_toads_board *board,
                                                                const char *text,
                                                                talus_ctx *ctx);

/* Squares count from 0. */
typedef struct {
    int from;
    int to;
} talus_toads_move;

/* The most that one side can have, since each blank is open to one of its pieces. */
#define TALUS_TOADS_MAX_MOVES (TALUS_TOADS_MAX_SQUARES / 2)

/* Lists a side's moves from left to right, and counts them. */
TALUS_API size_t talus_toads_moves(talus_toads_move moves[TALUS_TOADS_MAX_MOVES],
                                   const talus_toads_board *board, talus_cgt_side side);

/* The board after one of those moves. */
TALUS_API talus_toads_board talus_toads_after(const talus_toads_board *board,
                                              talus_toads_move move);

/* The squares from `start` to before `end`. */
typedef struct {
    int start;
    int end;
} talus_toads_part;

/*
 * Moves `part`, which starts as {0}, on to the next stretch between pieces that can never
 * move or be jumped. The board is the sum of these parts. False if there is none left.
 */
TALUS_API bool talus_toads_board_next_part(talus_toads_part *part,
                                           const talus_toads_board *board);

typedef struct {
    talus_cgt_outcome outcome;
    talus_cgt_game value; /* 0 unless it was asked for */
} talus_toads_solution;

/*
 * Without the value this is a search, which is far cheaper. The calculator remembers
 * either, so the boards that follow are quick. Errors and cost: see talus/cgt.h.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_toads_solve(talus_toads_solution *solution,
                                                          talus_cgt *cgt,
                                                          const talus_toads_board *board,
                                                          bool with_value,
                                                          talus_ctx *ctx);

/* Whether `first` wins by moving first. A search; errors as above. */
TALUS_API TALUS_MUST_CHECK talus_status talus_toads_wins(bool *wins, talus_cgt *cgt,
                                                         const talus_toads_board *board,
                                                         talus_cgt_side first,
                                                         talus_ctx *ctx);

/*
 * Perfect play: a winning move, or else the one that leaves the most room for a mistake.
 * Errors: INPUT if that side has no move, and as above.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_toads_choose(talus_toads_move *move,
                                                           talus_cgt *cgt,
                                                           const talus_toads_board *board,
                                                           talus_cgt_side side,
                                                           talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
