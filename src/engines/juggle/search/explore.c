/*
 * Every state can be reached from the one whose balls all land soonest. In a pattern of
 * n steps, a slot never holds more balls than the one n steps before it, which leaves
 * few states however high the throws may go.
 */
#include "engines/juggle/search/explore.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/context.h"

typedef struct {
    talus_juggle_survey *survey;
    const talus_juggle_plan *plan;
    unsigned slot_count;
    unsigned lap; /* slots in a period */
    unsigned char due[TALUS_JUGGLE_MAX_THROW + 1];
    unsigned in_hand[2];
    uint16_t in_air[TALUS_JUGGLE_MAX_BALLS];
    unsigned air_count;
    /* For each ball thrown so far: twice its slot, plus the hand that threw it. */
    unsigned choices[2 * TALUS_JUGGLE_MAX_MULTIPLEX];
    talus_ctx *ctx;
} explorer;

static talus_status add_arc(explorer *e, unsigned thrown)
{
    const unsigned hands = e->plan->hands;
    talus_juggle_survey *survey = e->survey;
    talus_juggle_move move = {0};
    uint16_t slots[TALUS_JUGGLE_MAX_BALLS];
    memcpy(slots, e->in_air, e->air_count * sizeof *slots);
    for (unsigned i = 0; i < thrown; i++) {
        const unsigned slot = e->choices[i] / 2;
        const unsigned hand = e->choices[i] % 2;
        talus_juggle_move_add(&move, hand,
                              2 * (slot / hands + 1) * hands + (slot % hands != hand));
        unsigned at = e->air_count + i;
        for (; at > 0 && slots[at - 1] > slot; at--) {
            slots[at] = slots[at - 1];
        }
        slots[at] = (uint16_t)slot;
    }
    talus_juggle_arc *arcs = talus_array_reserve(survey->arcs, &survey->arc_capacity,
                                                 survey->arc_count + 1, sizeof *arcs);
    survey->arcs = arcs ? arcs : survey->arcs;
    if (!arcs ||
        !talus_juggle_catalogue_number(&arcs[survey->arc_count].to, &survey->states,
                                       slots) ||
        !talus_juggle_catalogue_number(&arcs[survey->arc_count].move, &survey->moves,
                                       &move)) {
        return talus_fail_memory(e->ctx, "the state graph");
    }
    if (++survey->arc_count > TALUS_JUGGLE_MAX_EDGES ||
        survey->states.count > TALUS_JUGGLE_MAX_STATES ||
        survey->moves.count > TALUS_JUGGLE_MAX_STATES) {
        return talus_fail(e->ctx, TALUS_ERR_LIMIT,
                          "the state graph is too large: it may have 200,000 states or "
                          "kinds of throw, and 4,000,000 edges; try lower throws");
    }
    return TALUS_OK;
}

/* Balls take their slots in rising order, so each move comes once. */
static talus_status throw_balls(explorer *e, unsigned thrown, unsigned latest)
{
    if (e->in_hand[0] + e->in_hand[1] == 0) {
        return add_arc(e, thrown);
    }
    const unsigned end =
        latest + e->lap < e->slot_count ? latest + e->lap + 1 : e->slot_count;
    talus_status status = TALUS_OK;
    for (unsigned choice = thrown ? e->choices[thrown - 1] : 0;
         choice < 2 * end && status == TALUS_OK; choice++) {
        const unsigned slot = choice / 2;
        const unsigned room =
            slot < e->lap ? e->plan->query.multiplex : e->due[slot - e->lap];
        if (e->in_hand[choice % 2] > 0 && e->due[slot] < room) {
            e->choices[thrown] = choice;
            e->in_hand[choice % 2]--;
            e->due[slot]++;
            status = throw_balls(e, thrown + 1, slot > latest ? slot : latest);
            e->due[slot]--;
            e->in_hand[choice % 2]++;
        }
    }
    return status;
}

static talus_status leave_state(explorer *e, uint32_t state)
{
    talus_juggle_survey *survey = e->survey;
    uint32_t *first = talus_array_reserve(survey->first_arc, &survey->first_arc_capacity,
                                          state + 2, sizeof *first);
    if (!first) {
        return talus_fail_memory(e->ctx, "the state graph");
    }
    survey->first_arc = first;
    const unsigned balls = e->plan->query.balls;
    const unsigned hands = e->plan->hands;
    const uint16_t *slots = survey->states.keys + (size_t)state * balls;
    memset(e->due, 0, e->slot_count);
    e->in_hand[0] = e->in_hand[1] = e->air_count = 0;
    for (unsigned i = 0; i < balls; i++) {
        if (slots[i] < hands) {
            e->in_hand[slots[i]]++;
        } else {
            e->due[slots[i] - hands]++;
            e->in_air[e->air_count++] = (uint16_t)(slots[i] - hands);
        }
    }
    first[state] = survey->arc_count;
    const talus_status status = throw_balls(e, 0, slots[balls - 1]);
    first[state + 1] = survey->arc_count;
    return status == TALUS_OK ? talus_poll(e->ctx) : status;
}

talus_status talus_juggle_explore(talus_juggle_survey *survey,
                                  const talus_juggle_plan *plan, talus_ctx *ctx)
{
    const talus_juggle_query *query = &plan->query;
    *survey = (talus_juggle_survey){
        .states.size = query->balls,
        .moves.size = sizeof(talus_juggle_move) / sizeof(uint16_t),
    };
    explorer e = {.survey = survey,
                  .plan = plan,
                  .slot_count = plan->reach * plan->hands,
                  .ctx = ctx};
    e.lap = plan->steps ? query->period : e.slot_count;
    if (e.slot_count > TALUS_JUGGLE_MAX_THROW) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "these patterns have throws above 999; give a highest throw");
    }
    if (query->balls > e.slot_count * query->multiplex) {
        return TALUS_OK;
    }
    uint16_t soonest[TALUS_JUGGLE_MAX_BALLS];
    for (unsigned i = 0; i < query->balls; i++) {
        soonest[i] = (uint16_t)(i / query->multiplex);
    }
    uint32_t state = 0;
    talus_status status = talus_juggle_catalogue_number(&state, &survey->states, soonest)
                              ? TALUS_OK
                              : talus_fail_memory(ctx, "the state graph");
    for (; status == TALUS_OK && state < survey->states.count; state++) {
        status = leave_state(&e, state);
    }
    return status;
}

void talus_juggle_survey_clear(talus_juggle_survey *survey)
{
    talus_juggle_catalogue_clear(&survey->states);
    talus_juggle_catalogue_clear(&survey->moves);
    free(survey->first_arc);
    free(survey->arcs);
}
