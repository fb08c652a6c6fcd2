/* What a solution stores. Both tables have a row for each score of the opponent. */
#ifndef TALUS_PIGS_SOLUTION_H
#define TALUS_PIGS_SOLUTION_H

#include <talus/pigs/solve.h>

#include "base/cpu.h"

/*
 * A chance of winning p, as {p, p - 1}. The lanes obey the same formulas, and one keeps
 * its precision near each end: at a goal of 1,000, chances come within 1e-20 of both.
 */
typedef double talus_pigs_chance TALUS_VECTOR(16);

struct talus_pigs_solution {
    talus_pigs_game game;  /* as it was given */
    talus_pigs_game rolls; /* see talus_pigs_within_goal */
    /* [them][score], for scores up to the goal: my chance if I hold on reaching it. */
    talus_pigs_chance *held;
    /* [them][score]: I hold on reaching that score if my banked score is below this. */
    uint16_t *holds_below;
};

static inline size_t talus_pigs_cell(unsigned goal, unsigned them, unsigned score)
{
    return (size_t)them * (goal + 1) + score;
}

/* Working storage for passes over games of one goal and one highest score or less. */
typedef struct talus_pigs_solver talus_pigs_solver;

/* `widest` is the highest score of a roll, and at most the goal. NULL without memory. */
talus_pigs_solver *talus_pigs_solver_new(unsigned goal, unsigned widest);
void talus_pigs_solver_free(talus_pigs_solver *solver);
double talus_pigs_solver_bytes(unsigned goal, unsigned widest);

/*
 * Fills the tables of `solution`, given `wiped[them]`, my chance after losing everything.
 * Errors: CANCELLED.
 */
TALUS_MUST_CHECK talus_status talus_pigs_solver_pass(talus_pigs_solution *solution,
                                                     talus_pigs_solver *solver,
                                                     const double *wiped, talus_ctx *ctx);

#endif
