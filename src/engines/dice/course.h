/* How one turn goes under a given strategy: the chance of each of its endings. */
#ifndef TALUS_DICE_COURSE_H
#define TALUS_DICE_COURSE_H

#include "engines/dice/strategy.h"

typedef struct {
    uint32_t total;
    uint32_t node;
    double chance;
} talus_dice_visit;

/* Start at {0}; it may be used for many turns of one game. */
typedef struct {
    double bust;
    double wipe;
    double *banks; /* by total, up to `highest` */
    uint32_t highest;
    double work; /* offers taken, in all the turns so far */

    uint32_t totals;               /* that there is room for */
    struct talus_dice_spot *spots; /* [total][node] */
    talus_dice_visit *visits[2];   /* about to roll: now, and one step later */
    size_t counts[2];
    size_t capacities[2];
    uint64_t steps;
} talus_dice_course;

/* For the optimal strategy, `adviser` has the turn loaded in `lane`. Errors: LIMIT,
 * MEMORY. */
TALUS_MUST_CHECK talus_status talus_dice_follow(talus_dice_course *course,
                                                const talus_dice_strategy *strategy,
                                                const talus_dice_standing *standing,
                                                const talus_dice_adviser *adviser,
                                                size_t lane, talus_ctx *ctx);

void talus_dice_course_clear(talus_dice_course *course);

#endif
