/*
 * Ways to play, written as text, and exact matches between them.
 *
 *   optimal        the equilibrium of talus_pigs_solve
 *   best-response  the strategy that wins most often against this one opponent
 *   hold:K         hold once the turn is worth K
 *   rolls:N        hold after N rolls
 *   keep-pace      Neller and Presser's "keep pace and end race"
 *   a rule over me, them, turn, goal and rolls that is true when it is time to hold,
 *   such as "turn >= 20 + (them - me) / 8"
 *
 * A program may give any choices at all as a table: TALUS_PIGS_TABLE_MARK, and then a
 * line for each pair of scores, (0, 0), (0, 1) and so on with mine first. A line lists
 * the totals at which the choice changes: "20 25 26" rolls below 20 and at 25.
 *
 * Every strategy makes the first roll of a turn, and holds on reaching the goal.
 */
#ifndef TALUS_PIGS_STRATEGY_H
#define TALUS_PIGS_STRATEGY_H

#include <talus/pigs/solve.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_STRATEGY_LENGTH 1000 /* but for a table */
#define TALUS_PIGS_TABLE_MARK "table of choices\n"

/* A strategy worked out for one game. Never changes once made, so threads may share it.
 */
typedef struct talus_pigs_strategy talus_pigs_strategy;

/*
 * Reads `text` and does no more. The lines of a table depend on the goal, so they are
 * left to talus_pigs_strategy_new. Errors: INPUT (with the column), LIMIT.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_strategy_check(const char *text,
                                                                  talus_ctx *ctx);

/*
 * Works `text` out for `game`; free the result with talus_pigs_strategy_free. Only
 * best-response reads `opponent`; against NULL or itself it is the optimal strategy.
 * Errors: INPUT, LIMIT, MEMORY, CANCELLED. Cost: goal^2 turns.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_strategy_new(talus_pigs_strategy **strategy, const talus_pigs_game *game,
                        const char *text, const char *opponent, talus_ctx *ctx);

TALUS_API void talus_pigs_strategy_free(talus_pigs_strategy *strategy);

/* Whether it rolls. False once a score has reached the goal. */
TALUS_API bool talus_pigs_strategy_rolls(const talus_pigs_strategy *strategy,
                                         talus_pigs_position position);

/* The chances of strategy A against strategy B. */
typedef struct {
    double wins_going_first;
    double wins_going_second;
    double wins; /* when a coin decides who starts */
    /*
     * Games, with turns at starting, after which a two-sided test at the 5% level has an
     * 80% chance to show which is better. Infinite if neither is.
     */
    double games_to_tell;
} talus_pigs_comparison;

/*
 * Exact but for rounding, or with lose-everything rolls converged to 1e-9 or better.
 * Errors: INPUT (made for different games), LIMIT (their game all but never ends),
 * MEMORY, CANCELLED. Cost: as talus_pigs_solve.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_compare(talus_pigs_comparison *comparison, const talus_pigs_strategy *a,
                   const talus_pigs_strategy *b, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
