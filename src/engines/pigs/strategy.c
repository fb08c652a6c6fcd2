/* From a strategy's recipe to its plans. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/pigs/board.h"
#include "engines/pigs/solution.h"

/* Bit k is set if the strategy rolls at position.turn + k, for one block of totals. */
static uint64_t block_of_choices(const talus_pigs_strategy *strategy,
                                 talus_pigs_position position)
{
    const unsigned goal = strategy->game.goal;
    const unsigned left = goal - position.me - position.turn;
    const unsigned count = left < TALUS_PIGS_HOLD_BLOCK ? left : TALUS_PIGS_HOLD_BLOCK;
    uint64_t rolls = 0;
    if (strategy->kind == TALUS_PIGS_BY_RULE) {
        rolls = talus_pigs_hold_rule_rolls(strategy->rule, goal, position);
    } else if (strategy->kind == TALUS_PIGS_OPTIMAL) {
        const uint16_t *holds_below =
            strategy->holds_below +
            talus_pigs_cell(goal, position.them, position.me + position.turn);
        for (unsigned k = 0; k < count; k++) {
            rolls |= (uint64_t)(position.me >= holds_below[k]) << k;
        }
    } else if (strategy->number > position.turn) {
        rolls = talus_low_bits(strategy->number - position.turn);
    }
    return (rolls | (position.turn == 0)) & talus_low_bits(count);
}

/* No roll can leap a run of holds as long as the highest score, so the rest is unused. */
static void collect_choices(uint64_t *choices, const talus_pigs_strategy *strategy,
                            unsigned me, unsigned them)
{
    const unsigned need = strategy->game.goal - me;
    const unsigned widest = talus_pigs_widest(&strategy->game);
    memset(choices, 0, TALUS_PIGS_WORDS(need) * sizeof *choices);
    unsigned last_roll = 0;
    for (unsigned total = 0; total < need && total <= last_roll + widest;
         total += TALUS_PIGS_HOLD_BLOCK) {
        const talus_pigs_position position = {.me = me, .them = them, .turn = total};
        const uint64_t rolls = block_of_choices(strategy, position);
        if (rolls != 0) {
            choices[total / 64] |= rolls << total % 64;
            last_roll = total + talus_highest_bit(rolls);
        }
    }
}

static talus_status plan_turn(uint32_t *number, talus_pigs_strategy *strategy,
                              unsigned me, unsigned them, talus_ctx *ctx)
{
    if (talus_pigs_counts_rolls(strategy)) {
        talus_pigs_course course;
        talus_pigs_follow_strategy(&course, strategy, me, them);
        TALUS_TRY(talus_poll(ctx));
        return talus_pigs_plan_add(number, strategy, &course, ctx);
    }
    uint64_t choices[TALUS_PIGS_MAX_WORDS];
    collect_choices(choices, strategy, me, them);
    return talus_pigs_plan_find(number, strategy, choices, strategy->game.goal - me, ctx);
}

static talus_status plan_all_turns(talus_pigs_strategy *strategy, talus_ctx *ctx)
{
    const unsigned goal = strategy->game.goal;
    const bool ignores_them =
        strategy->kind == TALUS_PIGS_HOLD_AT || strategy->kind == TALUS_PIGS_ROLL_COUNT ||
        (strategy->kind == TALUS_PIGS_BY_RULE &&
         !talus_pigs_hold_rule_uses(strategy->rule, TALUS_PIGS_HOLD_THEM));
    talus_status status = TALUS_OK;
    for (unsigned them = 0; status == TALUS_OK && them < goal; them++) {
        uint32_t *row = strategy->plan_at + (size_t)them * goal;
        if (them > 0 && ignores_them) {
            memcpy(row, strategy->plan_at, goal * sizeof *row);
            continue;
        }
        talus_progress(ctx, "Working out a strategy", (double)them / goal);
        status = talus_poll(ctx);
        for (unsigned me = 0; status == TALUS_OK && me < goal; me++) {
            status = plan_turn(&row[me], strategy, me, them, ctx);
        }
    }
    return status;
}

static talus_status begin(talus_pigs_strategy **draft, const talus_pigs_game *game,
                          talus_pigs_strategy_kind kind, talus_ctx *ctx)
{
    *draft = malloc(sizeof **draft);
    if (*draft) {
        **draft = (talus_pigs_strategy){
            .game = talus_pigs_within_goal(game),
            .kind = kind,
            .plan_at = calloc((size_t)game->goal * game->goal, sizeof(uint32_t)),
        };
    }
    return *draft && (*draft)->plan_at ? TALUS_OK : talus_fail_memory(ctx, "a strategy");
}

/* Plans the draft's turns unless it has them, and hands it over or frees it. */
static talus_status finish(talus_pigs_strategy **strategy, talus_pigs_strategy *draft,
                           talus_status status, talus_ctx *ctx)
{
    if (status == TALUS_OK && draft->plan_count == 0) {
        status = plan_all_turns(draft, ctx);
    }
    if (status == TALUS_OK) {
        *strategy = draft;
    } else {
        talus_pigs_strategy_free(draft);
    }
    return status;
}

static void *copy_of(const void *bytes, size_t size)
{
    void *copy = malloc(size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

talus_status talus_pigs_strategy_of(talus_pigs_strategy **strategy,
                                    const talus_pigs_solution *solution,
                                    const talus_pigs_game *game, talus_ctx *ctx)
{
    talus_pigs_strategy *draft = NULL;
    talus_status status = begin(&draft, game, TALUS_PIGS_OPTIMAL, ctx);
    if (status == TALUS_OK) {
        const size_t cells = talus_pigs_cell(game->goal, game->goal, 0);
        draft->holds_below = copy_of(solution->holds_below, cells * sizeof(uint16_t));
        status = draft->holds_below ? TALUS_OK : talus_fail_memory(ctx, "a strategy");
    }
    return finish(strategy, draft, status, ctx);
}

talus_status talus_pigs_strategy_holding_at(talus_pigs_strategy **strategy,
                                            const talus_pigs_game *game, unsigned hold_at,
                                            talus_ctx *ctx)
{
    talus_pigs_strategy *draft = NULL;
    const talus_status status = begin(&draft, game, TALUS_PIGS_HOLD_AT, ctx);
    if (status == TALUS_OK) {
        draft->number = hold_at;
    }
    return finish(strategy, draft, status, ctx);
}

talus_status talus_pigs_strategy_answering(talus_pigs_strategy **strategy,
                                           const talus_pigs_strategy *opponent,
                                           talus_ctx *ctx)
{
    talus_pigs_strategy *draft = NULL;
    talus_status status = begin(&draft, &opponent->game, TALUS_PIGS_BEST_RESPONSE, ctx);
    if (status == TALUS_OK) {
        draft->game = opponent->game;
        status = talus_pigs_plan_response(draft, opponent, ctx);
    }
    return finish(strategy, draft, status, ctx);
}

/* With no opponent to answer, a best response is the optimal strategy. */
static talus_status follow_recipe(talus_pigs_strategy **strategy,
                                  const talus_pigs_game *game,
                                  const talus_pigs_recipe *read, talus_ctx *ctx)
{
    if (read->kind == TALUS_PIGS_OPTIMAL || read->kind == TALUS_PIGS_BEST_RESPONSE) {
        talus_pigs_solution *solution = NULL;
        talus_status status = talus_pigs_solve(&solution, game, ctx);
        TALUS_THEN(status, talus_pigs_strategy_of(strategy, solution, game, ctx));
        talus_pigs_solution_free(solution);
        return status;
    }
    talus_pigs_strategy *draft = NULL;
    talus_status status = begin(&draft, game, read->kind, ctx);
    if (status == TALUS_OK && read->kind == TALUS_PIGS_BY_RULE) {
        draft->rule = copy_of(&read->rule, sizeof read->rule);
        status = draft->rule ? TALUS_OK : talus_fail_memory(ctx, "a strategy");
    } else if (status == TALUS_OK && read->kind == TALUS_PIGS_BY_TABLE) {
        status = talus_pigs_plan_from_table(draft, read->table, ctx);
    } else if (status == TALUS_OK) {
        draft->number = read->number;
    }
    return finish(strategy, draft, status, ctx);
}

talus_status talus_pigs_strategy_new(talus_pigs_strategy **strategy,
                                     const talus_pigs_game *game, const char *text,
                                     const char *opponent, talus_ctx *ctx)
{
    talus_pigs_recipe read;
    TALUS_TRY(talus_pigs_game_check(game, ctx));
    TALUS_TRY(talus_pigs_recipe_parse(&read, text, ctx));
    if (read.kind != TALUS_PIGS_BEST_RESPONSE || !opponent) {
        return follow_recipe(strategy, game, &read, ctx);
    }
    talus_status status = talus_pigs_recipe_parse(&read, opponent, ctx);
    talus_pigs_strategy *rival = NULL;
    TALUS_THEN(status, follow_recipe(&rival, game, &read, ctx));
    if (status == TALUS_OK && rival->kind == TALUS_PIGS_OPTIMAL) {
        *strategy = rival;
        return TALUS_OK;
    }
    TALUS_THEN(status, talus_pigs_strategy_answering(strategy, rival, ctx));
    talus_pigs_strategy_free(rival);
    return status;
}

void talus_pigs_strategy_free(talus_pigs_strategy *strategy)
{
    if (strategy) {
        free(strategy->rule);
        free(strategy->holds_below);
        free(strategy->plan_at);
        free(strategy->plans);
        free(strategy->chances);
        free(strategy->choices);
        free(strategy->slots);
        free(strategy);
    }
}

bool talus_pigs_strategy_rolls(const talus_pigs_strategy *strategy,
                               talus_pigs_position position)
{
    const unsigned goal = strategy->game.goal;
    if (position.me >= goal || position.them >= goal ||
        position.turn >= goal - position.me) {
        return false;
    }
    switch (strategy->kind) {
    case TALUS_PIGS_ROLL_COUNT:
        return position.turn == 0 || position.rolls < strategy->number;
    case TALUS_PIGS_BEST_RESPONSE:
    case TALUS_PIGS_BY_TABLE:
        return talus_pigs_plan_rolls(
            strategy, talus_pigs_plan_at(strategy, position.me, position.them),
            position.turn);
    default:
        return block_of_choices(strategy, position) & 1;
    }
}
