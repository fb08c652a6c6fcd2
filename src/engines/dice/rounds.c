/* A game of rounds is solved from its last turn back; one with no end, by its steady
 * state. */
#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "engines/dice/solver.h"

enum {
    SLICE = 4096, /* cells at a time */
    MOST_PASSES = 10000
};

/* Relative value iteration over the busts running. Half steps keep it from cycling. */
static talus_status solve_long_run(talus_dice_workshop *shop,
                                   talus_dice_standing *standings, talus_ctx *ctx)
{
    const talus_dice_solver *solver = shop->solver;
    const size_t count = solver->layout.cells;
    double worths[TALUS_DICE_MAX_LANES] = {0};
    for (size_t cell = 0; cell < count; cell++) {
        standings[cell] = talus_dice_standing_of(solver, cell);
    }
    double change = 1;
    for (unsigned pass = 0; pass < MOST_PASSES && change > 1e-13 * (1 + fabs(worths[0]));
         pass++) {
        TALUS_TRY(talus_dice_look_ahead(worths, shop, standings, count, ctx));
        change = 0;
        for (size_t cell = 0; cell < count; cell++) {
            const double step = worths[cell] - worths[0] - solver->values[cell];
            solver->values[cell] += step / 2;
            change = fmax(change, fabs(step));
        }
    }
    solver->values[count] = worths[0];
    return TALUS_OK;
}

static talus_status solve_stages(talus_dice_workshop *shop,
                                 talus_dice_standing *standings, talus_ctx *ctx)
{
    const talus_dice_solver *solver = shop->solver;
    const talus_dice_layout *layout = &solver->layout;
    const size_t stage_size = layout->cells / layout->stages;
    for (size_t end = layout->cells; end > 0;) {
        const size_t left = (end - 1) % stage_size + 1;
        const size_t count = left < SLICE ? left : SLICE;
        end -= count;
        for (size_t i = 0; i < count; i++) {
            standings[i] = talus_dice_standing_of(solver, end + i);
        }
        TALUS_TRY(
            talus_dice_look_ahead(solver->values + end, shop, standings, count, ctx));
        talus_progress(ctx, TALUS_DICE_STAGE, 1 - (double)end / (double)layout->cells);
    }
    return TALUS_OK;
}

talus_status talus_dice_solve_rounds(talus_dice_workshop *shop, talus_ctx *ctx)
{
    talus_dice_standing *standings = calloc(SLICE, sizeof *standings);
    if (!standings) {
        return talus_fail_memory(ctx, "the game");
    }
    const talus_status status =
        (shop->solver->rules->game.rounds > 0 ? solve_stages
                                              : solve_long_run)(shop, standings, ctx);
    free(standings);
    return status;
}
