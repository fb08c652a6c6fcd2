#include "engines/dice/strategy.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/dice/state.h"

static bool is_named(const char *text, const char *name)
{
    return strcmp(talus_pigs_key_of(text).text, name) == 0;
}

bool talus_dice_strategy_needs_solving(const char *text)
{
    return is_named(text, "optimal") || is_named(text, "card");
}

bool talus_dice_strategy_uses(const talus_dice_strategy *strategy,
                              talus_pigs_operation name)
{
    const talus_pigs_recipe *recipe = &strategy->recipe;
    return recipe->kind == TALUS_PIGS_BY_RULE
               ? talus_pigs_hold_rule_uses(&recipe->rule, name)
               : recipe->kind == TALUS_PIGS_ROLL_COUNT && name == TALUS_PIGS_HOLD_ROLLS;
}

static talus_status read_recipe(talus_dice_strategy *made, const char *text,
                                talus_ctx *ctx)
{
    const talus_dice_rules *rules = made->solver->rules;
    if (!talus_dice_pushes_luck(rules)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "this game has no holding, so a strategy is optimal or card, and "
            "not \"%.100s\"",
            text);
    }
    const bool counts_dice = rules->family == TALUS_DICE_HOW_MANY &&
                             talus_starts_with(text, strlen(text), "dice:");
    TALUS_TRY(
        talus_pigs_recipe_parse_any(&made->recipe, text + (counts_dice ? 5 : 0), ctx));
    const char *objection =
        made->recipe.kind <= TALUS_PIGS_BEST_RESPONSE
            ? "is only for the pigs verbs and room"
        : talus_dice_strategy_uses(made, TALUS_PIGS_HOLD_GOAL) && rules->game.goal == 0
            ? "uses the goal, and this game has none"
        : talus_dice_strategy_uses(made, TALUS_PIGS_HOLD_ROLLS) &&
                rules->family == TALUS_DICE_HOW_MANY
            ? "counts rolls, and a turn here has one; say how many to throw, as in dice:6"
        : talus_dice_has_no_end(rules) &&
                (talus_dice_strategy_uses(made, TALUS_PIGS_HOLD_ME) ||
                 talus_dice_strategy_uses(made, TALUS_PIGS_HOLD_ROUND_NUMBER))
            ? "uses the score or the round, so it needs a game with a number of rounds"
            : NULL;
    if (objection) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the strategy \"%.100s\" %s", text,
                          objection);
    }
    return talus_dice_value_dice(&made->card, made->solver, ctx);
}

talus_status talus_dice_strategy_new(talus_dice_strategy **strategy,
                                     const talus_dice_solver *solver, const char *text,
                                     talus_ctx *ctx)
{
    if (talus_dice_strategy_needs_solving(text) && !solver->values) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "the game has not been solved");
    }
    talus_dice_strategy *made = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "a strategy");
    }
    made->solver = solver;
    made->is_optimal = is_named(text, "optimal");
    made->is_card = is_named(text, "card");
    const talus_status status = made->is_optimal ? TALUS_OK
                                : made->is_card
                                    ? talus_dice_card_init(&made->card, solver, ctx)
                                    : read_recipe(made, text, ctx);
    if (status != TALUS_OK) {
        free(made);
        return status;
    }
    *strategy = made;
    return TALUS_OK;
}

void talus_dice_strategy_free(talus_dice_strategy *strategy)
{
    free(strategy);
}

static bool follows_recipe(const talus_dice_strategy *strategy,
                           const talus_dice_moment *now)
{
    const talus_pigs_recipe *recipe = &strategy->recipe;
    if (recipe->kind != TALUS_PIGS_BY_RULE) {
        return (recipe->kind == TALUS_PIGS_HOLD_AT ? (unsigned)now->turn : now->rolls) >=
               recipe->number;
    }
    const talus_dice_standing *standing = now->standing;
    const talus_pigs_hold_facts facts = {
        {[TALUS_PIGS_HOLD_ME] = standing->scores[standing->mover],
         [TALUS_PIGS_HOLD_THEM] = standing->scores[!standing->mover],
         [TALUS_PIGS_HOLD_TURN] = now->turn,
         [TALUS_PIGS_HOLD_GOAL] = strategy->solver->rules->game.goal,
         [TALUS_PIGS_HOLD_ROLLS] = now->rolls,
         [TALUS_PIGS_HOLD_ROUND_NUMBER] = standing->round + 1.0,
         [TALUS_PIGS_HOLD_DICE] = now->dice}};
    return talus_pigs_hold_rule_value(&recipe->rule, &facts) != 0;
}

bool talus_dice_strategy_holds(const talus_dice_strategy *strategy,
                               const talus_dice_moment *now)
{
    const talus_dice_rules *rules = strategy->solver->rules;
    if (now->turn < talus_dice_least_bank(rules)) {
        return false;
    }
    if (rules->game.aim != TALUS_DICE_POINTS && !talus_dice_shares(rules)) {
        const talus_dice_standing after =
            talus_dice_end_turn(rules, *now->standing, TALUS_DICE_BANKS, now->turn);
        const double result = talus_dice_result(rules, &after, now->standing->mover);
        if (after.is_over && result != 0.5) {
            return result > 0;
        }
    }
    return strategy->is_card
               ? now->turn >=
                     talus_dice_card_cells(&strategy->card, now->standing)[now->moment]
               : follows_recipe(strategy, now);
}

/* A rule stops adding dice where it would hold, with `dice` and `turn` both their number.
 */
unsigned talus_dice_strategy_throws(const talus_dice_strategy *strategy,
                                    const talus_dice_standing *standing)
{
    if (strategy->is_card) {
        return (unsigned)talus_dice_card_cells(&strategy->card, standing)[0];
    }
    const talus_dice_settings *game = &strategy->solver->rules->game;
    int32_t dice = game->fewest_dice;
    while (dice < game->dice &&
           !follows_recipe(strategy,
                           &(talus_dice_moment){standing, dice, 0, (unsigned)dice, 0})) {
        dice++;
    }
    return (unsigned)dice;
}

void talus_dice_strategy_weighs(size_t *richest, size_t *likeliest,
                                const talus_dice_strategy *strategy,
                                const talus_dice_standing *standing, int32_t turn,
                                const talus_dice_aside *ways, size_t count)
{
    const talus_dice_settings *game = &strategy->solver->rules->game;
    const int32_t room = game->ending == TALUS_DICE_EXACT
                             ? game->goal - standing->scores[standing->mover] - turn
                             : INT32_MAX;
    int64_t most_points = INT64_MIN;
    int64_t most_worth = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        /* Ties go to more dice left, and what passes an exact goal comes last. */
        const int64_t points = ways[i].points > room ? INT32_MIN : ways[i].points;
        const int64_t by_points = points * 16 + ways[i].left;
        const int64_t by_worth =
            by_points + (int64_t)strategy->card.dice_worth[ways[i].left - 1] * 16;
        *richest = by_points > most_points ? i : *richest;
        *likeliest = by_worth > most_worth ? i : *likeliest;
        most_points = by_points > most_points ? by_points : most_points;
        most_worth = by_worth > most_worth ? by_worth : most_worth;
    }
}

static talus_dice_choice set_aside(const talus_dice_strategy *strategy,
                                   const talus_dice_state *state,
                                   const talus_dice_choice *choices, size_t count)
{
    talus_dice_aside ways[TALUS_DICE_MAX_CHOICES] = {{0}};
    for (size_t i = 0; i < count; i++) {
        ways[i] = (talus_dice_aside){talus_dice_choice_points(state, choices[i]),
                                     talus_dice_left_after(state, choices[i].what)};
    }
    size_t richest = 0;
    size_t likeliest = 0;
    talus_dice_strategy_weighs(&richest, &likeliest, strategy, &state->standing,
                               state->turn, ways, count);
    const talus_dice_moment now = {&state->standing, state->turn + ways[richest].points,
                                   state->rolls, ways[richest].left,
                                   ways[richest].left - 1};
    return talus_dice_strategy_holds(strategy, &now)
               ? (talus_dice_choice){TALUS_DICE_HOLD, choices[richest].what}
               : (talus_dice_choice){TALUS_DICE_ROLL, choices[likeliest].what};
}

talus_dice_choice talus_dice_strategy_choose(const talus_dice_strategy *strategy,
                                             const talus_dice_state *state,
                                             const talus_dice_advice *advice,
                                             talus_rng *rng)
{
    const talus_dice_family family = state->rules->family;
    if (strategy->is_optimal) {
        const bool holds =
            advice->hold_share > 0 && talus_rng_unit(rng) < advice->hold_share;
        return advice->hold_share > 0
                   ? (talus_dice_choice){holds ? TALUS_DICE_HOLD : TALUS_DICE_ROLL, 0}
                   : advice->choices[advice->best];
    }
    if (family == TALUS_DICE_HOW_MANY) {
        return (talus_dice_choice){
            TALUS_DICE_THROW, talus_dice_strategy_throws(strategy, &state->standing)};
    }
    if (family == TALUS_DICE_ROLL_OR_HOLD || family == TALUS_DICE_BAG) {
        const talus_dice_moment now = {
            &state->standing, state->turn, state->rolls, state->dice,
            talus_dice_count(state->bag.struck) + (state->seated != 0)};
        return (talus_dice_choice){
            talus_dice_strategy_holds(strategy, &now) ? TALUS_DICE_HOLD : TALUS_DICE_ROLL,
            0};
    }
    talus_dice_choice choices[TALUS_DICE_MAX_CHOICES];
    const size_t count = talus_dice_list_choices(choices, state);
    if (family == TALUS_DICE_SET_ASIDE) {
        return set_aside(strategy, state, choices, count);
    }
    /* With tiles: the highest are listed first, and one die last. */
    return choices[family == TALUS_DICE_BOXES
                       ? talus_dice_card_picks_box(&strategy->card, state, choices, count)
                       : (state->shown_count == 0 ? count - 1 : 0)];
}
