/* How far the advice rests on a tally's luck: the game solved over posterior draws. */
#ifndef TALUS_PIGS_UNCERTAINTY_H
#define TALUS_PIGS_UNCERTAINTY_H

#include <talus/pigs/estimate.h>
#include <talus/pigs/solve.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_DRAWS 10000
#define TALUS_PIGS_MAX_UNCERTAIN_GOAL 300

/* Advice could flip if at least this share of the draws gives the opposite. */
#define TALUS_PIGS_FLIP_SHARE 0.025

/* Draw i comes from stream i of the seed, so the threads cannot change a result. */
typedef struct {
    const talus_pigs_estimate *estimate;
    size_t count; /* 2 to TALUS_PIGS_MAX_DRAWS */
    uint64_t seed;
} talus_pigs_draws;

/* Whether the functions below take these. Errors: INPUT (no posterior, or another goal),
 * LIMIT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_draws_check(
    const talus_pigs_solution *advice, talus_pigs_draws draws, talus_ctx *ctx);

/* All sampled. Ranges hold the middle 95% of the draws. Release it with _clear. */
typedef struct {
    talus_pigs_range first_player_wins;
    talus_pigs_range threshold;    /* with the most points a turn */
    talus_pigs_range opening_hold; /* where optimal play first holds at 0 to 0 */
    uint64_t decisions;            /* positions that offer a choice */
    uint64_t flips;                /* those in which the advice could flip */
    /* Private. */
    unsigned goal;
    size_t draw_count;
    uint16_t *dissent;
} talus_pigs_uncertainty;

/*
 * Solves every draw and sets it beside `advice`, the solution of the estimate's own game.
 * Errors: INPUT, LIMIT, MEMORY, CANCELLED. Cost: little
 * more than a solve a draw, on all the threads.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_uncertainty_init(
    talus_pigs_uncertainty *uncertainty, const talus_pigs_solution *advice,
    talus_pigs_draws draws, talus_ctx *ctx);

TALUS_API void talus_pigs_uncertainty_clear(talus_pigs_uncertainty *uncertainty);

/* The share of draws in which the advice is wrong here; 0 where there is no choice. */
TALUS_API double talus_pigs_flip_chance(const talus_pigs_uncertainty *uncertainty,
                                        talus_pigs_position position);

/* How far short of 50% the advice falls against a player who knows the true chances. */
typedef struct {
    double mean;
    talus_pigs_range mean_range; /* Student's 95% interval for the error of sampling */
    talus_pigs_range range;      /* the middle 95% of the draws */
} talus_pigs_regret;

/*
 * Plays that match exactly in each draw, with a coin to decide who starts. Errors: as
 * above. Cost: a solve and a comparison a draw.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_measure_regret(talus_pigs_regret *regret, const talus_pigs_solution *advice,
                          talus_pigs_draws draws, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
