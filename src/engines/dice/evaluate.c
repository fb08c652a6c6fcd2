/*
 * The value of given strategies. The chance of each standing moves forward turn by turn
 * until no game is left; a standing's turn is followed once, when it is first reached.
 */
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/bits.h"
#include "base/context.h"
#include "engines/dice/course.h"

#define MOST_PLACES 250000
#define SLOTS (1U << 19)
#define MOST_LINKS 10000000
#define MOST_WORK 3e9 /* links followed; an offer costs as much as ten */
#define MOST_TURNS 100000

typedef struct {
    double chance;
    uint32_t to;
} link;

typedef struct {
    talus_dice_standing standing;
    double chances[2]; /* now, and after this turn */
    double reward;     /* what its turn adds to the value at once, on average */
    uint32_t first_link;
    uint32_t link_count;
    bool is_followed;
} place;

typedef struct {
    const talus_dice_strategy *sides[2];
    const talus_dice_solver *solver;
    unsigned seat; /* whose value is wanted */
    bool counts_rounds;
    bool by_lead;
    talus_dice_adviser *adviser;
    talus_dice_course course;
    link *links;
    size_t link_count;
    size_t link_capacity;
    size_t place_count;
    place places[MOST_PLACES];
    uint32_t slots[SLOTS]; /* a place, plus 1 */
} flow;

static const double negligible = 1e-15;

static talus_status refuse_size(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT,
                      "this match has too many positions to follow");
}

static talus_status find_place(uint32_t *found, flow *match, talus_dice_standing standing,
                               talus_ctx *ctx)
{
    standing.round = match->counts_rounds ? standing.round : 0;
    if (match->by_lead) {
        standing.scores[1] = match->solver->rules->game.players == 2
                                 ? standing.scores[1] - standing.scores[0]
                                 : 0;
        standing.scores[0] = 0;
    }
    const uint64_t scores =
        (uint64_t)(uint32_t)standing.scores[0] << 32 | (uint32_t)standing.scores[1];
    const uint64_t rest = (uint64_t)standing.round << 12 |
                          (uint64_t)standing.busts[0] << 8 |
                          (uint64_t)standing.busts[1] << 4 | standing.mover;
    size_t slot = (size_t)(talus_mix_bits(talus_mix_bits(scores) + rest) % SLOTS);
    for (; match->slots[slot]; slot = (slot + 1) % SLOTS) {
        const talus_dice_standing *known =
            &match->places[match->slots[slot] - 1].standing;
        if (known->round == standing.round &&
            talus_dice_same_turn(match->solver->rules, known, &standing)) {
            *found = match->slots[slot] - 1;
            return TALUS_OK;
        }
    }
    if (match->place_count == MOST_PLACES) {
        return refuse_size(ctx);
    }
    *found = (uint32_t)match->place_count++;
    match->places[*found].standing = standing;
    match->slots[slot] = *found + 1;
    return TALUS_OK;
}

static talus_status add_link(flow *match, place *from, talus_dice_turn_end how,
                             uint32_t total, double chance, talus_ctx *ctx)
{
    const talus_dice_rules *rules = match->solver->rules;
    if (chance < negligible) {
        return TALUS_OK;
    }
    const talus_dice_standing after =
        talus_dice_end_turn(rules, from->standing, how, (int32_t)total * rules->unit);
    const bool is_tied =
        rules->game.players == 2 && talus_dice_is_stuck(match->solver, &after);
    if (rules->game.aim == TALUS_DICE_TURNS || talus_dice_has_no_end(rules)) {
        from->reward +=
            chance * (rules->game.aim == TALUS_DICE_TURNS ? 1 : after.scores[0]);
    } else if (after.is_over || is_tied) {
        from->reward +=
            chance * (is_tied ? 0.5 : talus_dice_result(rules, &after, match->seat));
    }
    if (after.is_over || is_tied) {
        return TALUS_OK;
    }
    if (match->link_count == MOST_LINKS) {
        return refuse_size(ctx);
    }
    link *links = talus_array_reserve(match->links, &match->link_capacity,
                                      match->link_count + 1, sizeof *links);
    if (!links) {
        return talus_fail_memory(ctx, "the match");
    }
    match->links = links;
    links[match->link_count].chance = chance;
    from->link_count++;
    return find_place(&links[match->link_count++].to, match, after, ctx);
}

static talus_status follow_batch(flow *match, place *const *batch, size_t count,
                                 talus_ctx *ctx)
{
    const talus_dice_strategy *strategy = match->sides[batch[0]->standing.mover];
    talus_dice_standing standings[TALUS_DICE_MAX_LANES];
    for (size_t lane = 0; lane < count; lane++) {
        standings[lane] = batch[lane]->standing;
    }
    TALUS_TRY(strategy->is_optimal
                  ? talus_dice_adviser_load(match->adviser, standings, count, ctx)
                  : TALUS_OK);
    const talus_dice_course *course = &match->course;
    if (10 * course->work > MOST_WORK) {
        return refuse_size(ctx);
    }
    for (size_t lane = 0; lane < count; lane++) {
        place *from = batch[lane];
        TALUS_TRY(talus_dice_follow(&match->course, strategy, &from->standing,
                                    match->adviser, lane, ctx));
        from->is_followed = true;
        from->first_link = (uint32_t)match->link_count;
        TALUS_TRY(add_link(match, from, TALUS_DICE_BUSTS, 0, course->bust, ctx));
        TALUS_TRY(add_link(match, from, TALUS_DICE_WIPES, 0, course->wipe, ctx));
        for (uint32_t total = 1; total <= course->highest; total++) {
            TALUS_TRY(add_link(match, from, TALUS_DICE_BANKS, total, course->banks[total],
                               ctx));
        }
    }
    return talus_poll(ctx);
}

/* All that have a chance now have the same mover. */
static talus_status follow_new(flow *match, talus_ctx *ctx)
{
    place *batch[TALUS_DICE_MAX_LANES];
    size_t count = 0;
    const size_t known = match->place_count;
    for (place *from = match->places; from < match->places + known; from++) {
        if (!from->is_followed && from->chances[0] >= negligible) {
            batch[count++] = from;
        }
        if (count > 0 &&
            (count == match->solver->graph.lanes || from + 1 == match->places + known)) {
            TALUS_TRY(follow_batch(match, batch, count, ctx));
            count = 0;
        }
    }
    return TALUS_OK;
}

static talus_status run_flow(double *value, flow *match, talus_ctx *ctx)
{
    const bool has_no_end = talus_dice_has_no_end(match->solver->rules);
    double work = 0;
    double left = 1;
    for (unsigned turn = 0;
         left > 1e-12 && !(has_no_end && turn == 10 * TALUS_DICE_LONG_RUN); turn++) {
        if (turn == MOST_TURNS || work > MOST_WORK) {
            return refuse_size(ctx);
        }
        TALUS_TRY(follow_new(match, ctx));
        *value = has_no_end ? 0 : *value;
        for (const place *from = match->places; from < match->places + match->place_count;
             from++) {
            const size_t count = from->chances[0] >= negligible ? from->link_count : 0;
            *value += from->chances[0] * from->reward;
            for (size_t i = from->first_link; i < from->first_link + count; i++) {
                match->places[match->links[i].to].chances[1] +=
                    from->chances[0] * match->links[i].chance;
            }
            work += (double)count + 1;
        }
        left = 0;
        for (place *to = match->places; to < match->places + match->place_count; to++) {
            left += to->chances[0] = to->chances[1];
            to->chances[1] = 0;
        }
        talus_progress(ctx, "Following every game", 1 - left);
        TALUS_TRY(talus_poll(ctx));
    }
    return TALUS_OK;
}

static bool either_uses(const flow *match, talus_pigs_operation name)
{
    return talus_dice_strategy_uses(match->sides[0], name) ||
           talus_dice_strategy_uses(match->sides[1], name);
}

talus_status talus_dice_evaluate(double *value, const talus_dice_strategy *first,
                                 const talus_dice_strategy *second,
                                 const talus_dice_standing *start, talus_ctx *ctx)
{
    const talus_dice_solver *solver = first->solver;
    const talus_dice_rules *rules = solver->rules;
    second = second ? second : first;
    if (first->is_optimal && second->is_optimal) {
        *value = talus_dice_value(solver, start, start->mover);
        return TALUS_OK;
    }
    if (!talus_dice_pushes_luck(rules) || talus_dice_shares(rules) ||
        talus_dice_may_wait(rules) || solver->size.positions > MOST_PLACES / 2.0) {
        return refuse_size(ctx);
    }
    TALUS_TRY(talus_check_memory(sizeof(flow) + 2.0 * MOST_LINKS * sizeof(link),
                                 "the match", ctx));
    flow *match = calloc(1, sizeof *match);
    if (!match) {
        return talus_fail_memory(ctx, "the match");
    }
    match->solver = solver;
    match->seat = start->mover;
    match->sides[start->mover] = first;
    match->sides[!start->mover] = second;
    match->counts_rounds =
        rules->game.rounds > 0 || either_uses(match, TALUS_PIGS_HOLD_ROUND_NUMBER);
    match->by_lead = talus_dice_has_no_end(rules) ||
                     (solver->layout.by_lead && !either_uses(match, TALUS_PIGS_HOLD_ME) &&
                      !either_uses(match, TALUS_PIGS_HOLD_THEM));
    uint32_t origin = 0;
    talus_status status = find_place(&origin, match, *start, ctx);
    match->places[origin].chances[0] = 1;
    if (first->is_optimal || second->is_optimal) {
        TALUS_THEN(status, talus_dice_adviser_new(&match->adviser, solver, ctx));
    }
    double sum = 0;
    TALUS_THEN(status, run_flow(&sum, match, ctx));
    *value = status == TALUS_OK ? sum : *value;
    talus_dice_adviser_free(match->adviser);
    talus_dice_course_clear(&match->course);
    free(match->links);
    free(match);
    return status;
}
