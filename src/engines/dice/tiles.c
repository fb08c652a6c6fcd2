/* Games in which each throw shuts tiles. The table has a worth for each set that is shut.
 */
#include <math.h>

#include "base/context.h"
#include "engines/dice/solver.h"

typedef struct {
    double of[TALUS_DICE_MAX_TILE_TOTAL + 1];
} totals;

static totals totals_of(const talus_dice_rules *rules, unsigned dice)
{
    totals chances = {{1}};
    for (unsigned die = 0; die < dice; die++) {
        const totals before = chances;
        chances = (totals){{0}};
        for (size_t face = 0; face < rules->die->face_count; face++) {
            const size_t pips = rules->die->faces[face].value.points;
            for (size_t total = pips; total <= TALUS_DICE_MAX_TILE_TOTAL; total++) {
                chances.of[total] +=
                    before.of[total - pips] * talus_dice_book(rules)->chances[face];
            }
        }
    }
    return chances;
}

static double final_worth(const talus_dice_rules *rules, uint32_t shut)
{
    return (talus_dice_aims_low(rules) ? -1 : 1) * talus_dice_tiles_result(rules, shut);
}

static double throw_worth(const talus_dice_solver *solver, uint32_t shut,
                          const totals *chances)
{
    double worth = 0;
    for (unsigned total = 1; total <= TALUS_DICE_MAX_TILE_TOTAL; total++) {
        if (chances->of[total] > 0) {
            uint32_t masks[TALUS_DICE_MAX_CHOICES];
            const size_t count = talus_dice_list_shuts(masks, solver->rules, shut, total);
            double best = count > 0 ? -INFINITY : final_worth(solver->rules, shut);
            for (size_t i = 0; i < count; i++) {
                best = fmax(best, solver->values[shut | masks[i]]);
            }
            worth += chances->of[total] * best;
        }
    }
    return worth;
}

talus_status talus_dice_solve_tiles(talus_dice_solver *solver, talus_ctx *ctx)
{
    const talus_dice_rules *rules = solver->rules;
    const totals one = totals_of(rules, 1);
    const totals all = totals_of(rules, (unsigned)rules->game.dice);
    const uint32_t every = (uint32_t)solver->value_count - 1;
    solver->values[every] = final_worth(rules, every);
    for (uint32_t shut = every; shut-- > 0;) {
        const bool allows_one = talus_dice_allows_one_die(rules, shut);
        double worth = allows_one ? throw_worth(solver, shut, &one) : -INFINITY;
        if (!allows_one || rules->game.one_die == TALUS_DICE_MAY_ONE_DIE) {
            worth = fmax(worth, throw_worth(solver, shut, &all));
        }
        solver->values[shut] = worth;
    }
    return talus_poll(ctx);
}

void talus_dice_advise_tiles(talus_dice_advice *advice, const talus_dice_solver *solver,
                             const talus_dice_state *state)
{
    const uint32_t shut = state->sheets[state->standing.mover].used;
    for (size_t i = 0; i < advice->count; i++) {
        const talus_dice_choice choice = advice->choices[i];
        const totals chances =
            totals_of(solver->rules, choice.action == TALUS_DICE_THROW ? choice.what : 0);
        advice->values[i] = choice.action == TALUS_DICE_THROW
                                ? throw_worth(solver, shut, &chances)
                                : solver->values[shut | choice.what];
    }
    if (advice->count == 0) {
        const totals chances = totals_of(solver->rules, state->dice);
        advice->value = throw_worth(solver, shut, &chances);
    }
}
