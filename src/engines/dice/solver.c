/* Sizes a game, and hands it to the solver of its kind. */
#include "engines/dice/solver.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/text.h"

#define MOST_POSITIONS 20e6
#define MOST_STEPS 5e12
/* Raise it when a change makes values that were kept wrong, or moves them. */
#define LAYOUT_VERSION 3

static uint64_t mix_in(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = talus_mix_bits(hash + ((const unsigned char *)bytes)[i]);
    }
    return hash;
}

static uint64_t fingerprint_of(const talus_dice_solver *solver)
{
    const talus_dice_rulebook *book = talus_dice_book(solver->rules);
    const char *formula = book->no_dice ? book->no_dice_text : "";
    uint64_t hash =
        talus_mix_bits(book->text_hash + LAYOUT_VERSION) + solver->value_count;
    hash = mix_in(hash, talus_version(), strlen(talus_version()));
    hash = mix_in(hash, formula, strlen(formula));
    hash = mix_in(hash, &book->rules.game, sizeof book->rules.game);
    hash = mix_in(hash, &book->die->doubles, sizeof book->die->doubles);
    hash = mix_in(hash, book->chances, sizeof book->chances);
    return mix_in(hash, book->estimate.outcome_chances,
                  sizeof book->estimate.outcome_chances);
}

talus_status talus_dice_solver_new(talus_dice_solver **solver,
                                   const talus_dice_rules *rules, talus_ctx *ctx)
{
    talus_dice_solver *made = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "the game");
    }
    made->rules = rules;
    talus_status status = TALUS_OK;
    if (rules->family == TALUS_DICE_TILES) {
        made->value_count = (size_t)1 << rules->game.tiles;
        made->size.positions = (double)made->value_count;
        made->size.steps = made->size.positions * 2000;
    } else if (rules->family == TALUS_DICE_BOXES) {
        status = talus_dice_plan_boxes(made, ctx);
    } else {
        status = talus_dice_graph_init(&made->graph, rules, ctx);
        TALUS_THEN(status, talus_dice_lay_out(made, ctx));
    }
    if (status != TALUS_OK) {
        talus_dice_solver_free(made);
        return status;
    }
    made->size.bytes = (double)made->value_count * sizeof *made->values;
    made->size.fingerprint = fingerprint_of(made);
    *solver = made;
    return TALUS_OK;
}

void talus_dice_solver_free(talus_dice_solver *solver)
{
    if (solver) {
        talus_dice_graph_clear(&solver->graph);
        free(solver->can_finish);
        free(solver->box_plan);
        free(solver->values);
        free(solver);
    }
}

talus_dice_size talus_dice_solver_size(const talus_dice_solver *solver)
{
    return solver->size;
}

static talus_status make_room(talus_dice_solver *solver, talus_ctx *ctx)
{
    const talus_dice_size *size = &solver->size;
    if (size->positions > MOST_POSITIONS || size->steps > MOST_STEPS) {
        const bool has_many = size->positions > MOST_POSITIONS;
        return talus_fail(
            ctx, TALUS_ERR_LIMIT,
            "this game is too large: it has %s positions between turns and needs about "
            "%s "
            "billion steps, and the limit is %s %s; try %s",
            talus_count_format(
                (uint64_t)(size->positions < 1e19 ? size->positions : 1e19))
                .text,
            talus_count_format((uint64_t)(size->steps / 1e9 + 1)).text,
            talus_count_format((uint64_t)(has_many ? MOST_POSITIONS : MOST_STEPS / 1e9))
                .text,
            has_many ? "positions" : "billion",
            solver->box_plan ? "fewer boxes, or a bonus that needs fewer points"
            : solver->rules->game.rounds ? "fewer rounds, or rounder scores"
                                         : "a lower goal, or rounder scores");
    }
    TALUS_TRY(talus_check_memory((double)solver->value_count * sizeof(double),
                                 "this game", ctx));
    free(solver->values);
    solver->values = calloc(solver->value_count, sizeof *solver->values);
    return solver->values ? TALUS_OK : talus_fail_memory(ctx, "the game");
}

static talus_status solve_by_turns(talus_dice_solver *solver, talus_ctx *ctx)
{
    talus_dice_workshop *shop = calloc(1, sizeof *shop);
    if (!shop) {
        return talus_fail_memory(ctx, "the game");
    }
    shop->solver = solver;
    const bool is_race = solver->rules->game.rounds == 0 && solver->rules->game.goal > 0;
    const talus_status status =
        (is_race ? talus_dice_solve_race : talus_dice_solve_rounds)(shop, ctx);
    for (size_t thread = 0; thread < TALUS_MAX_THREADS; thread++) {
        free(shop->turns[thread].rows.block);
    }
    free(shop);
    return status;
}

talus_status talus_dice_solve(talus_dice_solver *solver, talus_ctx *ctx)
{
    const talus_dice_rules *rules = solver->rules;
    TALUS_TRY(make_room(solver, ctx));
    const talus_status status =
        (rules->family == TALUS_DICE_BOXES   ? talus_dice_solve_boxes
         : rules->family == TALUS_DICE_TILES ? talus_dice_solve_tiles
         : talus_dice_shares(rules)          ? talus_dice_solve_shared
                                             : solve_by_turns)(solver, ctx);
    if (status != TALUS_OK) {
        free(solver->values);
        solver->values = NULL;
    }
    return status;
}

const void *talus_dice_solver_bytes(size_t *size, const talus_dice_solver *solver)
{
    *size = solver->values ? solver->value_count * sizeof *solver->values : 0;
    return solver->values;
}

talus_status talus_dice_solver_restore(talus_dice_solver *solver, const void *bytes,
                                       size_t size, talus_ctx *ctx)
{
    if (size != solver->value_count * sizeof *solver->values) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "these values are for another game");
    }
    TALUS_TRY(make_room(solver, ctx));
    memcpy(solver->values, bytes, size);
    return TALUS_OK;
}

bool talus_dice_aims_low(const talus_dice_rules *rules)
{
    return rules->game.aim == TALUS_DICE_TURNS || rules->game.aim > TALUS_DICE_SHUT;
}

double talus_dice_value(const talus_dice_solver *solver,
                        const talus_dice_standing *standing, unsigned seat)
{
    const double worth = solver->box_plan
                             ? standing->scores[seat] +
                                   talus_dice_sheet_worth(solver, (talus_dice_sheet){0})
                         : solver->rules->family == TALUS_DICE_TILES
                             ? solver->values[0]
                             : talus_dice_worth(solver, standing, seat);
    if (talus_dice_has_no_end(solver->rules)) {
        return worth - standing->scores[0] + solver->values[solver->layout.cells];
    }
    return talus_dice_aims_low(solver->rules) ? -worth : worth;
}
