/*
 * More about a match between strategies: where one loses, how long it lasts, games played
 * out, and many matches at once. Unless a function says otherwise, its figures and its
 * errors are as those of talus_pigs_compare.
 */
#ifndef TALUS_PIGS_MATCH_H
#define TALUS_PIGS_MATCH_H

#include <talus/pigs/strategy.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_ENTRANTS 64
#define TALUS_PIGS_MAX_RIVALS 300
#define TALUS_PIGS_MAX_TURNS 20000
#define TALUS_PIGS_MAX_GAMES UINT64_C(10000000000)

/*
 * Sets comparisons[i] to the chances of the solution's strategy against holding at
 * thresholds[i]. Uses all the context's threads; a failure may leave some of them set.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_compare_thresholds(
    talus_pigs_comparison *comparisons, const talus_pigs_solution *solution,
    const unsigned *thresholds, size_t count, talus_ctx *ctx);

/* Optimal play against a run of fixed thresholds. */
typedef struct {
    unsigned lowest;
    unsigned count;
    unsigned strongest; /* the lowest of those that optimal play beats least often */
    talus_pigs_comparison matches[TALUS_PIGS_MAX_RIVALS]; /* [threshold - lowest] */
} talus_pigs_rivals;

/*
 * Tries every threshold up to the goal, or for a goal in the hundreds as many as a fixed
 * amount of work allows, around talus_pigs_best_threshold.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_try_thresholds(
    talus_pigs_rivals *rivals, const talus_pigs_solution *solution, talus_ctx *ctx);

/*
 * Plays every pair of 2 to TALUS_PIGS_MAX_ENTRANTS strategies; best-response adapts to
 * each opponent. Sets wins_going_first[a * count + b] to the chance that a beats b when a
 * starts, or NaN where a is b. Uses all the threads; a failure may leave some of them
 * set.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_tournament(double *wins_going_first, const talus_pigs_game *game,
                      const char *const *strategies, size_t count, talus_ctx *ctx);

/* A score is in band score * TALUS_PIGS_BANDS / goal. */
#define TALUS_PIGS_BANDS 5

enum {
    TALUS_PIGS_HOLDS_TOO_SOON,
    TALUS_PIGS_ROLLS_TOO_LONG
};

/* The winning chance that one kind of mistake costs in one range of scores. */
typedef struct {
    double cost;
    talus_pigs_position worst; /* the position there that adds most to it */
    double worst_cost;
} talus_pigs_leak;

/* All for a game in which a coin decides who starts. */
typedef struct {
    double best_wins; /* the chance of the best response to B */
    double cost;      /* how far A falls short of that: the sum of the leaks */
    /* [band of my score][band of theirs][kind of mistake] */
    talus_pigs_leak leaks[TALUS_PIGS_BANDS][TALUS_PIGS_BANDS][2];
} talus_pigs_review;

/* Where A loses chances against B. Cost: a few times that of a best response. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_review_strategy(talus_pigs_review *review, const talus_pigs_strategy *a,
                           const talus_pigs_strategy *b, talus_ctx *ctx);

/* The chances of 0, 1, ... count - 1. Release it with talus_pigs_distribution_clear. */
typedef struct {
    double *chances;
    size_t count;
    double beyond; /* the chance of anything higher, which `mean` leaves out */
    double mean;
} talus_pigs_distribution;

TALUS_API void talus_pigs_distribution_clear(talus_pigs_distribution *distribution);

/*
 * The points that one turn banks from these scores; 0 is a bust or worse. `game` is the
 * one that the strategy was made for. Errors: INPUT (a score has won), MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_turn_scores(
    talus_pigs_distribution *points, const talus_pigs_game *game,
    const talus_pigs_strategy *strategy, unsigned me, unsigned them, talus_ctx *ctx);

/*
 * The number of turns, of both players together, that a game lasts; `beyond` is under
 * 1e-9. LIMIT if that takes more than TALUS_PIGS_MAX_TURNS. Cost: a comparison a turn.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_game_length(talus_pigs_distribution *turns, const talus_pigs_strategy *first,
                       const talus_pigs_strategy *second, talus_ctx *ctx);

typedef struct {
    uint64_t games;
    uint64_t wins;
    double low; /* Wilson's 95% interval for the chance of a win */
    double high;
} talus_pigs_record;

typedef struct {
    talus_pigs_record going_first;
    talus_pigs_record going_second;
    talus_pigs_record overall;
    uint64_t turns; /* in all the games */
} talus_pigs_simulation;

/*
 * A's record in 1 to TALUS_PIGS_MAX_GAMES sampled games, with turns at starting, A first.
 * One seed gives one result on any number of threads.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_simulate(talus_pigs_simulation *result,
                                                            const talus_pigs_strategy *a,
                                                            const talus_pigs_strategy *b,
                                                            uint64_t games, uint64_t seed,
                                                            talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
