/*
 * What lies behind talus_dice_solver. Inside the engine a "worth" is always to be raised:
 * it is a value, negated where the aim is low.
 */
#ifndef TALUS_DICE_SOLVER_H
#define TALUS_DICE_SOLVER_H

#include <talus/dice/solve.h>

#include "engines/dice/turns.h"

#define TALUS_DICE_STAGE "Solving the game"
/* The worth of being unable to finish, where the aim is the fewest turns. */
#define TALUS_DICE_ENDLESS (-1e30)

/*
 * The worths between turns, each to the player about to move, as
 * [stage][my busts][their busts][my score][their score], with scores in units.
 */
typedef struct {
    size_t stages; /* turns in a game of rounds; in a race, seats whose lots differ */
    size_t runs;
    size_t their_runs;
    size_t mine;
    size_t theirs;
    int32_t low;  /* the score, or the other's lead, of index 0 */
    bool by_lead; /* `mine` is 1, and `theirs` counts the other's lead */
    size_t cells;
    /* After them: a last turn by how far behind, then a tie-break or the points a turn.
     */
    size_t replies;
} talus_dice_layout;

struct talus_dice_solver {
    const talus_dice_rules *rules;
    talus_dice_graph graph;
    talus_dice_layout layout;
    uint32_t long_turn; /* a total that no way of playing reaches once in 10^13 turns */
    double mean_turn;   /* with best play for points; set only in a game of rounds */
    bool *can_finish;   /* by the units still needed, where an exact goal can be missed */
    struct talus_dice_box_plan *box_plan;
    talus_dice_size size;
    size_t value_count;
    double *values; /* NULL until it is solved */
};

TALUS_MUST_CHECK talus_status talus_dice_lay_out(talus_dice_solver *solver,
                                                 talus_ctx *ctx);

/* Works out a turn for the chance of getting to `top` in lane 0, and for points in
 * lane 1. */
TALUS_MUST_CHECK talus_status talus_dice_probe(talus_dice_turns *turns,
                                               const talus_dice_graph *graph,
                                               uint32_t top, talus_ctx *ctx);

size_t talus_dice_cell_of(const talus_dice_solver *solver,
                          const talus_dice_standing *standing);
talus_dice_standing talus_dice_standing_of(const talus_dice_solver *solver, size_t cell);

double talus_dice_worth(const talus_dice_solver *solver,
                        const talus_dice_standing *standing, unsigned seat);

/* To the mover, of ending the turn so. */
double talus_dice_worth_after(const talus_dice_solver *solver,
                              const talus_dice_standing *standing,
                              talus_dice_turn_end how, int32_t points);

/* Works out the turns that begin at up to `graph.lanes` standings, to `least_top` or
 * more. */
TALUS_MUST_CHECK talus_status talus_dice_work_out(talus_dice_turns *turns,
                                                  const talus_dice_solver *solver,
                                                  const talus_dice_standing *standings,
                                                  size_t count, uint32_t least_top,
                                                  talus_ctx *ctx);

/* Room for each thread to work out turns. */
typedef struct {
    const talus_dice_solver *solver;
    talus_dice_turns turns[TALUS_MAX_THREADS];
} talus_dice_workshop;

/* The worth of each standing by one turn's look ahead, on all threads. */
TALUS_MUST_CHECK talus_status talus_dice_look_ahead(double *worths,
                                                    talus_dice_workshop *shop,
                                                    const talus_dice_standing *standings,
                                                    size_t count, talus_ctx *ctx);

/* Each of these fills `values`, which are 0 to begin with. */

TALUS_MUST_CHECK talus_status talus_dice_solve_race(talus_dice_workshop *shop,
                                                    talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_dice_solve_rounds(talus_dice_workshop *shop,
                                                      talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_dice_solve_shared(talus_dice_solver *solver,
                                                      talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_dice_solve_boxes(talus_dice_solver *solver,
                                                     talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_dice_solve_tiles(talus_dice_solver *solver,
                                                     talus_ctx *ctx);

/* Where a player may wait for a long shot, a cell and its partner are solved outright. */
void talus_dice_solve_waiting(const talus_dice_solver *solver, size_t cell,
                              size_t partner);

/* Sets `box_plan`, which is one allocation, and the size. */
TALUS_MUST_CHECK talus_status talus_dice_plan_boxes(talus_dice_solver *solver,
                                                    talus_ctx *ctx);

/* The points still to come, the whole bonus among them; NaN if no game has this sheet. */
double talus_dice_sheet_worth(const talus_dice_solver *solver, talus_dice_sheet sheet);

struct talus_dice_adviser {
    const talus_dice_solver *solver;
    talus_dice_turns turns;
    size_t count; /* of the turns that are worked out */
    talus_dice_standing standings[TALUS_DICE_MAX_LANES];
    talus_dice_lanes room; /* for boxes and for shared dice */
};

/* Works out several turns ahead of talus_dice_advise, for states that play has reached.
 */
TALUS_MUST_CHECK talus_status
talus_dice_adviser_load(talus_dice_adviser *adviser, const talus_dice_standing *standings,
                        size_t count, talus_ctx *ctx);

/* In a lane that is loaded: the worth of a node, and of rolling there. */
double talus_dice_node_worth(const talus_dice_adviser *adviser, size_t lane,
                             uint32_t total, uint32_t node);
double talus_dice_roll_worth(const talus_dice_adviser *adviser, size_t lane,
                             uint32_t total, uint32_t node);

/* Each sets the worths of the choices listed in `advice`, or with none its `value`. */
talus_status talus_dice_advise_shared(talus_dice_advice *advice,
                                      talus_dice_adviser *adviser,
                                      const talus_dice_state *state, talus_ctx *ctx);
talus_status talus_dice_advise_boxes(talus_dice_advice *advice,
                                     talus_dice_adviser *adviser,
                                     const talus_dice_state *state, talus_ctx *ctx);
void talus_dice_advise_tiles(talus_dice_advice *advice, const talus_dice_solver *solver,
                             const talus_dice_state *state);

/* A choice must be better by more than this to be preferred to an earlier one. */
#define TALUS_DICE_ROUNDING 1e-13

static inline uint32_t talus_dice_units(const talus_dice_rules *rules, int32_t points)
{
    return points > 0 ? (uint32_t)((points + rules->unit - 1) / rules->unit) : 0;
}

/* Whether two turns have the same endings, as far as the table tells them apart. */
bool talus_dice_same_turn(const talus_dice_rules *rules, const talus_dice_standing *a,
                          const talus_dice_standing *b);

#endif
