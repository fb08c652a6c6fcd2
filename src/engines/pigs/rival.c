/* The fixed threshold that stands up best to optimal play. */
#include <talus/pigs/match.h>

#include <math.h>

#include "base/context.h"

/* Pairs of scores to value in all, which keeps the search to a few seconds. */
static const double most_work = 4e7;

static unsigned affordable_count(const talus_pigs_game *game)
{
    const double passes = game->lose_everything > 0 ? 20 : 1;
    const double count = most_work / (passes * game->goal * game->goal);
    return (unsigned)fmin(fmin(fmax(count, 5), game->goal), TALUS_PIGS_MAX_RIVALS);
}

talus_status talus_pigs_try_thresholds(talus_pigs_rivals *rivals,
                                       const talus_pigs_solution *solution,
                                       talus_ctx *ctx)
{
    const talus_pigs_game *game = talus_pigs_solution_game(solution);
    talus_pigs_rivals found = {.count = affordable_count(game)};
    const double centred = talus_pigs_best_threshold(game) - floor(found.count / 2.0);
    found.lowest = (unsigned)fmax(1, fmin(centred, game->goal - found.count + 1));
    unsigned thresholds[TALUS_PIGS_MAX_RIVALS];
    for (unsigned i = 0; i < found.count; i++) {
        thresholds[i] = found.lowest + i;
    }
    TALUS_TRY(talus_pigs_compare_thresholds(found.matches, solution, thresholds,
                                            found.count, ctx));
    unsigned best = 0;
    for (unsigned i = 1; i < found.count; i++) {
        best = found.matches[i].wins < found.matches[best].wins - 1e-12 ? i : best;
    }
    found.strongest = found.lowest + best;
    *rivals = found;
    return TALUS_OK;
}
