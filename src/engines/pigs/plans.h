/*
 * A strategy as a plan for the turn at each pair of scores. A plan is its choices and the
 * chances of the totals that they end on. Few plans differ, and each is stored once.
 */
#ifndef TALUS_PIGS_PLANS_H
#define TALUS_PIGS_PLANS_H

#include <talus/pigs/strategy.h>

#include "engines/pigs/recipe.h"
#include "engines/pigs/turn.h"

enum {
    TALUS_PIGS_LANES = 4
};

typedef struct {
    double busts; /* the three ways for a turn to end */
    double wipes;
    double holds;
    uint32_t held_at; /* in `chances`: of holding at `first`, first + 1, ... */
    uint32_t choices_at;
    uint16_t first;
    uint16_t count;        /* a multiple of TALUS_PIGS_LANES */
    uint16_t choice_count; /* one more than the highest total that rolls */
} talus_pigs_plan;

struct talus_pigs_strategy {
    talus_pigs_game game; /* within the goal */
    talus_pigs_strategy_kind kind;
    unsigned number;            /* K or N */
    talus_pigs_hold_rule *rule; /* for BY_RULE */
    uint16_t *holds_below;      /* for OPTIMAL, as in a solution */

    uint32_t *plan_at; /* [them][me] */
    talus_pigs_plan *plans;
    double *chances;
    uint64_t *choices;
    uint32_t *slots; /* a hash table of plan numbers plus 1 */
    size_t plan_count, plan_capacity;
    size_t chance_count, chance_capacity;
    size_t word_count, word_capacity;
    size_t slot_count;
};

static inline const talus_pigs_plan *
talus_pigs_plan_at(const talus_pigs_strategy *strategy, unsigned me, unsigned them)
{
    return &strategy->plans[strategy->plan_at[(size_t)them * strategy->game.goal + me]];
}

/* Right for every total that the plan can reach. */
static inline bool talus_pigs_plan_rolls(const talus_pigs_strategy *strategy,
                                         const talus_pigs_plan *plan, unsigned total)
{
    return total < plan->choice_count &&
           talus_pigs_choice(strategy->choices + plan->choices_at, total);
}

/* Sets `number` to the plan with these choices, for totals below `need`, new or not. */
TALUS_MUST_CHECK talus_status talus_pigs_plan_find(uint32_t *number,
                                                   talus_pigs_strategy *strategy,
                                                   const uint64_t *choices, unsigned need,
                                                   talus_ctx *ctx);

/* Sets `number` to a new plan that has a course but no choices. */
TALUS_MUST_CHECK talus_status talus_pigs_plan_add(uint32_t *number,
                                                  talus_pigs_strategy *strategy,
                                                  const talus_pigs_course *course,
                                                  talus_ctx *ctx);

/* Gives `strategy`, which has no plans yet, those of a recipe's table. Errors: INPUT. */
TALUS_MUST_CHECK talus_status talus_pigs_plan_from_table(talus_pigs_strategy *strategy,
                                                         const char *table,
                                                         talus_ctx *ctx);

/* The course of the strategy's turn at these scores. */
void talus_pigs_follow_strategy(talus_pigs_course *course,
                                const talus_pigs_strategy *strategy, unsigned me,
                                unsigned them);

/* The choices of `solution`, played in `game`, which has the same goal. */
TALUS_MUST_CHECK talus_status talus_pigs_strategy_of(talus_pigs_strategy **strategy,
                                                     const talus_pigs_solution *solution,
                                                     const talus_pigs_game *game,
                                                     talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_pigs_strategy_holding_at(
    talus_pigs_strategy **strategy, const talus_pigs_game *game, unsigned hold_at,
    talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_pigs_strategy_answering(
    talus_pigs_strategy **strategy, const talus_pigs_strategy *opponent, talus_ctx *ctx);

/* Whether its choices depend on more than the totals, so that its plans list none. */
static inline bool talus_pigs_counts_rolls(const talus_pigs_strategy *strategy)
{
    return strategy->kind == TALUS_PIGS_ROLL_COUNT ||
           (strategy->kind == TALUS_PIGS_BY_RULE &&
            talus_pigs_hold_rule_uses(strategy->rule, TALUS_PIGS_HOLD_ROLLS));
}

#endif
