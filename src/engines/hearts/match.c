/* Duplicate Hearts: every entrant plays every seat of every deal. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/jobs.h"
#include "base/text.h"
#include "engines/hearts/search.h"
#include "engines/hearts/table.h"

typedef struct {
    double means[SEATS]; /* by entrant, over the four rotations */
    unsigned moons[SEATS];
    unsigned hands;
} deal_result;

typedef struct {
    const talus_hearts_match *match;
    deal_result *results;
} fixture;

/* One seating of one deal. */
typedef struct {
    const talus_hearts_match *match;
    deal_result *result;
    unsigned worker;
    unsigned rotation;
    talus_rng cards;
    uint64_t luck;
    talus_hearts_table table;
} sitting;

static unsigned entrant_at(const sitting *self, unsigned seat)
{
    return (seat + self->rotation) % SEATS;
}

static talus_status consult(sitting *self, unsigned seat, talus_ctx *ctx)
{
    const unsigned index = entrant_at(self, seat);
    const talus_hearts_entrant *entrant = &self->match->entrants[index];
    talus_hearts_view view;
    talus_hearts_move move = 0;
    talus_hearts_table_view(&view, &self->table, seat);
    talus_status status = entrant->choose(&move, &view, talus_mix_bits(++self->luck),
                                          self->worker, entrant->user, ctx);
    if (status == TALUS_OK && view.phase != TALUS_HEARTS_OVER) {
        status = talus_hearts_table_move(&self->table, move, ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "made an illegal move");
        }
    }
    if (status != TALUS_OK && status != TALUS_ERR_CANCELLED) {
        talus_place_message(ctx, "player %u (%.80s)", index + 1, entrant->name);
    }
    return status;
}

/* Adds the hand's scores to `totals`. */
static talus_status play_hand(sitting *self, talus_hearts_score totals[SEATS],
                              unsigned hands_done, talus_ctx *ctx)
{
    talus_hearts_table *table = &self->table;
    talus_hearts_table_init(table, &self->match->rules, totals, hands_done, &self->cards);
    talus_status status = talus_poll(ctx);
    while (status == TALUS_OK && table->common.phase != TALUS_HEARTS_OVER) {
        status = consult(self, table->common.turn, ctx);
    }
    for (unsigned seat = 0; seat < SEATS && status == TALUS_OK; seat++) {
        totals[seat] = add_scores(totals[seat], table->scores[seat]);
        self->result->moons[entrant_at(self, seat)] += (int)seat == table->shooter;
        status = consult(self, seat, ctx);
    }
    self->result->hands++;
    return status;
}

static talus_status play_sitting(sitting *self, uint64_t deal, talus_ctx *ctx)
{
    const talus_hearts_match *match = self->match;
    talus_rng_init(&self->cards, match->seed, deal);
    self->luck = talus_mix_bits(talus_rng_next(&self->cards) + self->rotation);
    talus_hearts_score totals[SEATS] = {{0}};
    /* Single hands take the directions of passing in turn. */
    unsigned hands_done = match->whole_games ? 0 : (unsigned)(deal % SEATS);
    unsigned winners = 0;
    talus_status status = TALUS_OK;
    do {
        status = play_hand(self, totals, hands_done++, ctx);
        winners = talus_hearts_winners(totals, hands_done, &match->rules);
    } while (status == TALUS_OK && match->whole_games && !winners);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const double share = winners >> seat & 1 ? 1.0 / talus_bit_count(winners) : 0;
        self->result->means[entrant_at(self, seat)] +=
            (match->whole_games ? share : size_of(totals[seat], &match->rules)) / SEATS;
    }
    return status;
}

static talus_status play_deal(size_t deal, void *state, talus_ctx *ctx)
{
    const fixture *all = state;
    sitting self = {
        .match = all->match,
        .result = &all->results[deal],
        .worker = talus_job_thread(),
    };
    talus_status status = TALUS_OK;
    for (; self.rotation < SEATS && status == TALUS_OK; self.rotation++) {
        status = play_sitting(&self, deal, ctx);
    }
    return status;
}

static void add_up(talus_hearts_standings *standings, const deal_result *results,
                   const talus_hearts_match *match)
{
    bool is_ally[SEATS];
    unsigned allies = 0;
    for (unsigned i = 0; i < SEATS; i++) {
        is_ally[i] = strcmp(match->entrants[i].name, match->entrants[0].name) == 0;
        allies += is_ally[i];
    }
    talus_sample samples[SEATS] = {{0}};
    talus_sample differences = {0};
    *standings = (talus_hearts_standings){0};
    for (uint64_t deal = 0; deal < match->deals; deal++) {
        double difference = 0;
        for (unsigned i = 0; i < SEATS; i++) {
            const double mean = results[deal].means[i];
            talus_sample_add(&samples[i], mean);
            difference += is_ally[i] ? mean / allies : -mean / (SEATS - allies);
            standings->moons[i] += results[deal].moons[i];
        }
        if (allies < SEATS) {
            talus_sample_add(&differences, difference);
        }
        standings->hands += results[deal].hands;
    }
    for (unsigned i = 0; i < SEATS; i++) {
        talus_hearts_estimate *estimate = &standings->entrants[i];
        *estimate = estimate_of(&samples[i]);
        if (match->whole_games && match->deals > 1) {
            estimate->low = fmax(estimate->low, 0);
            estimate->high = fmin(estimate->high, 1);
        }
    }
    standings->difference = estimate_of(&differences);
}

talus_status talus_hearts_match_play(talus_hearts_standings *standings,
                                     const talus_hearts_match *match, talus_ctx *ctx)
{
    if (match->deals < 1 || match->deals > TALUS_HEARTS_MAX_DEALS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a match is 1 to %s deals",
                          talus_count_format(TALUS_HEARTS_MAX_DEALS).text);
    }
    TALUS_TRY(talus_hearts_rules_check(&match->rules, ctx));
    deal_result *results = calloc((size_t)match->deals, sizeof *results);
    if (!results) {
        return talus_fail_memory(ctx, "the match");
    }
    talus_status status = talus_run_jobs(play_deal, &(fixture){match, results},
                                         (size_t)match->deals, "playing", ctx);
    if (status == TALUS_OK) {
        add_up(standings, results, match);
    }
    free(results);
    return status;
}

talus_status talus_hearts_enter_player(talus_hearts_move *move,
                                       const talus_hearts_view *view, uint64_t seed,
                                       unsigned worker, void *player, talus_ctx *ctx)
{
    (void)worker;
    return view->phase == TALUS_HEARTS_OVER
               ? TALUS_OK
               : talus_hearts_choose(move, view, player, seed, ctx);
}
