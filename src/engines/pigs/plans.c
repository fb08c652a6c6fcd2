#include "engines/pigs/plans.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/bits.h"
#include "base/context.h"

/* Keeps offsets within 32 bits, and a rule of pure noise from filling the machine. */
static const size_t most_chances = 100000000;

talus_status talus_pigs_plan_add(uint32_t *number, talus_pigs_strategy *strategy,
                                 const talus_pigs_course *course, talus_ctx *ctx)
{
    unsigned first = 1;
    unsigned end = course->end;
    while (first + 1 < end && course->held[first] == 0) {
        first++;
    }
    while (first + 1 < end && course->held[end - 1] == 0) {
        end--;
    }
    const unsigned count =
        (end - first + TALUS_PIGS_LANES - 1) / TALUS_PIGS_LANES * TALUS_PIGS_LANES;
    if (strategy->chance_count + count > most_chances) {
        return talus_fail(
            ctx, TALUS_ERR_LIMIT,
            "this strategy plays too many different turns; choose a lower goal");
    }
    double *chances =
        talus_array_reserve(strategy->chances, &strategy->chance_capacity,
                            strategy->chance_count + count, sizeof *chances);
    strategy->chances = chances ? chances : strategy->chances;
    talus_pigs_plan *plans =
        talus_array_reserve(strategy->plans, &strategy->plan_capacity,
                            strategy->plan_count + 1, sizeof *plans);
    strategy->plans = plans ? plans : strategy->plans;
    if (!chances || !plans) {
        return talus_fail_memory(ctx, "the turns of a strategy");
    }
    talus_pigs_plan plan = {
        .busts = course->rolls * strategy->game.bust,
        .wipes = course->rolls * strategy->game.lose_everything,
        .held_at = (uint32_t)strategy->chance_count,
        .first = (uint16_t)first,
        .count = (uint16_t)count,
    };
    for (unsigned m = 0; m < count; m++) {
        chances[plan.held_at + m] = first + m < end ? course->held[first + m] : 0;
        plan.holds += chances[plan.held_at + m];
    }
    strategy->chance_count += count;
    *number = (uint32_t)strategy->plan_count;
    plans[strategy->plan_count++] = plan;
    return TALUS_OK;
}

/* The slot that holds the plan with these choices, or the empty one where it belongs. */
static uint32_t *find_slot(const talus_pigs_strategy *strategy, const uint64_t *choices,
                           unsigned choice_count)
{
    const size_t words = TALUS_PIGS_WORDS(choice_count);
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++) {
        hash = talus_mix_bits(hash ^ choices[i]);
    }
    for (;; hash++) {
        uint32_t *slot = &strategy->slots[hash & (strategy->slot_count - 1)];
        if (*slot == 0) {
            return slot;
        }
        const talus_pigs_plan *plan = &strategy->plans[*slot - 1];
        if (plan->choice_count == choice_count &&
            memcmp(strategy->choices + plan->choices_at, choices, words * 8) == 0) {
            return slot;
        }
    }
}

static bool make_room(talus_pigs_strategy *strategy, size_t words)
{
    uint64_t *choices =
        talus_array_reserve(strategy->choices, &strategy->word_capacity,
                            strategy->word_count + words, sizeof *choices);
    if (!choices) {
        return false;
    }
    strategy->choices = choices;
    if (2 * strategy->plan_count < strategy->slot_count) {
        return true;
    }
    const size_t slot_count = strategy->slot_count > 0 ? 4 * strategy->slot_count : 1024;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(strategy->slots);
    strategy->slots = slots;
    strategy->slot_count = slot_count;
    for (uint32_t i = 0; i < strategy->plan_count; i++) {
        const talus_pigs_plan *plan = &strategy->plans[i];
        *find_slot(strategy, choices + plan->choices_at, plan->choice_count) = i + 1;
    }
    return true;
}

talus_status talus_pigs_plan_find(uint32_t *number, talus_pigs_strategy *strategy,
                                  const uint64_t *choices, unsigned need, talus_ctx *ctx)
{
    const unsigned choice_count = talus_pigs_choice_count(choices, need);
    const size_t words = TALUS_PIGS_WORDS(choice_count);
    if (!make_room(strategy, words)) {
        return talus_fail_memory(ctx, "the turns of a strategy");
    }
    uint32_t *slot = find_slot(strategy, choices, choice_count);
    if (*slot != 0) {
        *number = *slot - 1;
        return TALUS_OK;
    }
    /* Followed as from a score of 0, the plan serves at any score: see talus_pigs_board.
     */
    talus_pigs_course course;
    talus_pigs_follow_choices(&course, &strategy->game, strategy->game.goal, choices,
                              choice_count);
    const talus_status status = talus_pigs_plan_add(number, strategy, &course, ctx);
    if (status == TALUS_OK) {
        strategy->plans[*number].choices_at = (uint32_t)strategy->word_count;
        strategy->plans[*number].choice_count = (uint16_t)choice_count;
        memcpy(strategy->choices + strategy->word_count, choices,
               words * sizeof *choices);
        strategy->word_count += words;
        *slot = *number + 1;
    }
    return status;
}

void talus_pigs_follow_strategy(talus_pigs_course *course,
                                const talus_pigs_strategy *strategy, unsigned me,
                                unsigned them)
{
    const talus_pigs_game *game = &strategy->game;
    if (strategy->kind == TALUS_PIGS_ROLL_COUNT) {
        talus_pigs_follow_rolls(course, game, game->goal - me, strategy->number);
        return;
    }
    if (talus_pigs_counts_rolls(strategy)) {
        talus_pigs_follow_rule(course, game, strategy->rule,
                               (talus_pigs_position){.me = me, .them = them});
        return;
    }
    const talus_pigs_plan *plan = talus_pigs_plan_at(strategy, me, them);
    talus_pigs_follow_choices(course, game, game->goal - me,
                              strategy->choices + plan->choices_at, plan->choice_count);
}
