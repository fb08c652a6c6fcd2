#include <talus/dice/bout.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/context.h"
#include "base/text.h"
#include "engines/dice/solver.h"

static talus_status make_move(talus_dice_bout *bout, talus_dice_move move, talus_ctx *ctx)
{
    if (bout->move_count == TALUS_DICE_MOST_STEPS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a game may have at most %s moves",
                          talus_count_format(TALUS_DICE_MOST_STEPS).text);
    }
    talus_dice_move *moves = talus_array_reserve(bout->moves, &bout->capacity,
                                                 bout->move_count + 1, sizeof *moves);
    if (!moves) {
        return talus_fail_memory(ctx, "the game");
    }
    const talus_dice_advice *advice = &bout->advice;
    move.before = bout->state;
    move.value = advice->value;
    move.choice_count = advice->count;
    for (size_t i = 0; i < advice->count; i++) {
        if (advice->choices[i].action == move.choice.action &&
            advice->choices[i].what == move.choice.what) {
            move.loss = fabs(advice->value - advice->values[i]);
            move.best = move.loss < 1e-12 ? move.choice : advice->choices[advice->best];
        }
    }
    bout->moves = moves;
    moves[bout->move_count++] = move;
    if (move.is_throw) {
        talus_dice_land(&bout->state, &move.thrown);
    } else {
        talus_dice_choose(&bout->state, move.choice);
    }
    if (talus_dice_is_stuck(bout->solver, &bout->state.standing)) {
        bout->state.standing.is_over = true;
        bout->state.standing.winner = TALUS_DICE_TIED;
        bout->state.throw_due = false;
    }
    return TALUS_OK;
}

/* Move i draws from stream i, so a game is its seed and what was typed. */
static talus_dice_move own_move(const talus_dice_bout *bout)
{
    const talus_dice_state *state = &bout->state;
    talus_rng rng;
    talus_rng_init(&rng, bout->seed, bout->move_count);
    talus_dice_move move = {.is_throw = state->throw_due};
    if (move.is_throw) {
        move.thrown = talus_dice_draw(state, &rng);
    } else {
        move.choice = talus_dice_strategy_choose(bout->strategies[state->standing.mover],
                                                 state, &bout->advice, &rng);
    }
    return move;
}

/* A person asks for each simulated throw, unless they have just chosen to make it. */
static bool needs_person(const talus_dice_bout *bout)
{
    const talus_dice_state *state = &bout->state;
    const bool is_person = !bout->strategies[state->standing.mover];
    if (!state->throw_due || !bout->is_simulated) {
        return state->throw_due || is_person;
    }
    const talus_dice_move *last =
        bout->move_count ? &bout->moves[bout->move_count - 1] : NULL;
    const bool was_chosen = last && !last->is_throw &&
                            last->before.standing.round == state->standing.round &&
                            (last->before.standing.mover == state->standing.mover ||
                             talus_dice_shares(state->rules));
    return is_person && !was_chosen;
}

talus_status talus_dice_bout_advance(talus_dice_bout *bout, talus_ctx *ctx)
{
    TALUS_TRY(bout->adviser ? TALUS_OK
                            : talus_dice_adviser_new(&bout->adviser, bout->solver, ctx));
    for (;;) {
        TALUS_TRY(talus_poll(ctx));
        TALUS_TRY(talus_dice_advise(&bout->advice, bout->adviser, &bout->state, ctx));
        if (bout->state.standing.is_over || needs_person(bout)) {
            return TALUS_OK;
        }
        TALUS_TRY(make_move(bout, own_move(bout), ctx));
    }
}

talus_status talus_dice_bout_type(talus_dice_bout *bout, const char *text, talus_ctx *ctx)
{
    const talus_dice_state *state = &bout->state;
    const talus_pigs_key key = talus_pigs_key_of(text);
    const bool is_blank = !text[strspn(text, " ")];
    const bool asks_throw =
        is_blank || strcmp(key.text, "roll") == 0 || strcmp(key.text, "r") == 0;
    talus_dice_move move = {.is_throw = state->throw_due};
    if (state->throw_due && bout->is_simulated && asks_throw) {
        move = own_move(bout);
    } else if (state->throw_due && !bout->is_simulated) {
        TALUS_TRY(talus_dice_throw_parse(&move.thrown, state, text, ctx));
    } else if (is_blank && bout->advice.count == 1) {
        move.choice = bout->advice.choices[0];
    } else if (!bout->is_simulated && state->shown_count == 0 && state->rolls > 0 &&
               !talus_dice_shares(state->rules) &&
               talus_dice_throw_parse(&move.thrown, state, text, ctx) == TALUS_OK) {
        /* To type real dice where one may roll or hold is to have rolled. */
        move.choice = (talus_dice_choice){TALUS_DICE_ROLL, 0};
        move.was_typed = true;
        TALUS_TRY(make_move(bout, move, ctx));
        TALUS_TRY(talus_dice_advise(&bout->advice, bout->adviser, state, ctx));
        TALUS_TRY(make_move(
            bout, (talus_dice_move){.is_throw = true, .thrown = move.thrown}, ctx));
        return talus_dice_bout_advance(bout, ctx);
    } else {
        const bool rolls = is_blank && state->shown_count == 0 && state->rolls > 0;
        TALUS_TRY(
            talus_dice_choice_parse(&move.choice, state, rolls ? "roll" : text, ctx));
    }
    move.was_typed = true;
    TALUS_TRY(make_move(bout, move, ctx));
    return talus_dice_bout_advance(bout, ctx);
}

bool talus_dice_bout_undo(talus_dice_bout *bout)
{
    for (size_t index = bout->move_count; index-- > 0;) {
        if (bout->moves[index].was_typed) {
            bout->state = bout->moves[index].before;
            bout->move_count = index;
            return true;
        }
    }
    return false;
}

void talus_dice_bout_clear(talus_dice_bout *bout)
{
    free(bout->moves);
    talus_dice_adviser_free(bout->adviser);
}
