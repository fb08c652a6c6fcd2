#include "engines/hearts/search.h"

#include <stdlib.h>

#include "base/context.h"
#include "engines/hearts/ponder.h"

enum {
    DEALS_A_ROUND = 16,
    FEWEST_DEALS = 48,  /* before a move may drop out for trailing the leader */
    PASSES_RACED = 24,  /* of the 286, when only the best is wanted */
    PASS_EFFORT = 2,    /* times the playouts of a card */
    ADVICE_EFFORT = 10, /* times the playouts of a choice */
    NETWORK_COST = 3,   /* of a playout, over one by the tables */
    HUNCH_DEALS = 80,   /* that the network's estimate of a pass is worth */
};

/* A move that trails the leader by this many standard errors drops out. */
#define HOPELESS 2.5

static const unsigned playouts_at_level[TALUS_HEARTS_MAX_LEVEL + 1] = {
    0, 60, 600, 4000, 20000, 100000};

typedef struct {
    talus_hearts_move move;
    int appeal;
    double head_start; /* counts while the field is being halved */
    unsigned deals;
    double worth; /* summed over its deals */
    talus_sample trick_re, trick_im, hand_re, hand_im, win;
} runner;

/* Sums of the difference in worth between two moves, over the deals that both met. */
typedef struct {
    double sum;
    double squares;
} gap;

typedef struct {
    talus_hearts_sampler sampler;
    size_t count;
    runner runners[TALUS_HEARTS_MAX_CHOICES]; /* the policy's favourite first */
    size_t alive_count;
    size_t alive[TALUS_HEARTS_MAX_CHOICES]; /* the leader first */
    bool keeps_samples;
    gap gaps[]; /* runner i less runner k, at i * count + k */
} race;

void talus_hearts_list_moves(talus_hearts_moves *moves,
                             const talus_hearts_knowledge *knowledge)
{
    const talus_hearts_view *view = knowledge->view;
    moves->count = 0;
    if (view->phase == TALUS_HEARTS_MOON) {
        moves->moves[moves->count++] = TALUS_HEARTS_MOON_OTHERS;
        moves->moves[moves->count++] = TALUS_HEARTS_MOON_SELF;
    } else if (view->phase == TALUS_HEARTS_PLAY) {
        for (uint64_t rest = legal_cards(&knowledge->state); rest; rest &= rest - 1) {
            moves->moves[moves->count++] = nth_card(rest, 0);
        }
    } else {
        for (uint64_t a = view->hand; a; a &= a - 1) {
            for (uint64_t b = a & (a - 1); b; b &= b - 1) {
                for (uint64_t c = b & (b - 1); c; c &= c - 1) {
                    moves->moves[moves->count++] =
                        nth_card(a, 0) | nth_card(b, 0) | nth_card(c, 0);
                }
            }
        }
    }
}

static int by_appeal(const void *first, const void *second)
{
    const runner *a = first;
    const runner *b = second;
    return a->appeal != b->appeal ? b->appeal - a->appeal
                                  : (a->move < b->move) - (a->move > b->move);
}

static void enter_by_network(race *self)
{
    const talus_hearts_sampler *sampler = &self->sampler;
    const double point = sampler->stakes.point[sampler->knowledge->view->seat];
    talus_hearts_moves moves;
    double hunches[TALUS_HEARTS_MAX_CHOICES];
    talus_hearts_list_moves(&moves, sampler->knowledge);
    talus_hearts_hunches(hunches, &moves, sampler);
    for (size_t i = 0; i < moves.count; i++) {
        if (hunches[i] > -INFINITY) {
            self->runners[self->count++] = (runner){
                .move = moves.moves[i],
                .appeal = (int)(APPEAL_UNIT * hunches[i]),
                .head_start = HUNCH_DEALS * point * hunches[i],
            };
        }
    }
}

static void enter_by_tables(race *self)
{
    const talus_hearts_knowledge *knowledge = self->sampler.knowledge;
    const talus_hearts_view *view = knowledge->view;
    talus_hearts_appeals appeals = {0};
    if (view->phase == TALUS_HEARTS_PLAY) {
        talus_hearts_rate_cards(&appeals, &knowledge->state, &self->sampler.policy);
    } else if (view->phase == TALUS_HEARTS_PASS) {
        talus_hearts_rate_passes(&appeals, view->hand, view->seat, view->pass_offset,
                                 &self->sampler.policy);
    }
    talus_hearts_moves moves;
    talus_hearts_list_moves(&moves, knowledge);
    for (size_t i = 0; i < moves.count; i++) {
        runner entry = {.move = moves.moves[i]};
        bool is_distinct = view->phase == TALUS_HEARTS_MOON;
        for (unsigned k = 0; k < appeals.count; k++) {
            if (entry.move & only(appeals.cards[k])) {
                entry.appeal += appeals.appeals[k];
                is_distinct = true;
            }
        }
        if (is_distinct) {
            self->runners[self->count++] = entry;
        }
    }
}

/* With room for `most` runners; NULL without memory. */
static race *race_new(size_t most, const talus_hearts_inquiry *inquiry,
                      const talus_ctx *ctx)
{
    race *self = malloc(sizeof *self + most * most * sizeof self->gaps[0]);
    if (self) {
        talus_hearts_sampler_init(&self->sampler, inquiry, ctx);
    }
    return self;
}

/* Enters the `most` likeliest moves, but no card that is alike with a lower one. */
static void line_up(race *self, size_t most)
{
    self->count = 0;
    (self->sampler.by_network ? enter_by_network : enter_by_tables)(self);
    qsort(self->runners, self->count, sizeof self->runners[0], by_appeal);
    self->count = self->count < most ? self->count : most;
    self->alive_count = self->count;
    self->keeps_samples = false;
    self->alive[0] = 0;
    for (size_t i = 0; i < self->count; i++) {
        self->alive[i] = i;
        for (size_t k = 0; k < self->count; k++) {
            self->gaps[i * self->count + k] = (gap){0};
        }
    }
}

static void run_deal(race *self)
{
    double worths[TALUS_HEARTS_MAX_CHOICES];
    talus_hearts_sampler_next(&self->sampler);
    for (size_t i = 0; i < self->alive_count; i++) {
        runner *entry = &self->runners[self->alive[i]];
        const talus_hearts_outlook outlook =
            talus_hearts_sampler_try(&self->sampler, entry->move);
        worths[i] = outlook.worth;
        entry->worth += outlook.worth;
        entry->deals++;
        if (self->keeps_samples) {
            talus_sample_add(&entry->trick_re, outlook.trick.re);
            talus_sample_add(&entry->trick_im, outlook.trick.im);
            talus_sample_add(&entry->hand_re, outlook.hand.re);
            talus_sample_add(&entry->hand_im, outlook.hand.im);
            talus_sample_add(&entry->win, outlook.win);
        }
    }
    for (size_t i = 0; i < self->alive_count; i++) {
        gap *row = self->gaps + self->alive[i] * self->count;
        for (size_t k = 0; k < self->alive_count; k++) {
            const double difference = worths[i] - worths[k];
            row[self->alive[k]].sum += difference;
            row[self->alive[k]].squares += difference * difference;
        }
    }
}

static double merit_of(const race *self, size_t index)
{
    const runner *entry = &self->runners[index];
    return entry->worth + (self->alive_count > RANKS ? entry->head_start : 0);
}

/* An insertion sort, which leaves a tie to the policy's favourite. */
static void rank_alive(race *self)
{
    for (size_t i = 1; i < self->alive_count; i++) {
        const size_t moved = self->alive[i];
        size_t k = i;
        for (; k > 0 && merit_of(self, self->alive[k - 1]) < merit_of(self, moved); k--) {
            self->alive[k] = self->alive[k - 1];
        }
        self->alive[k] = moved;
    }
}

/* What a runner loses to the leader on each deal. */
static talus_sample loss_of(const race *self, size_t index)
{
    const gap *behind = &self->gaps[self->alive[0] * self->count + index];
    const double deals = self->runners[index].deals;
    const double mean = behind->sum / deals;
    return (talus_sample){deals, mean, fmax(0, behind->squares - behind->sum * mean)};
}

static void drop_hopeless(race *self)
{
    size_t kept = 1;
    for (size_t i = 1; i < self->alive_count; i++) {
        const talus_sample loss = loss_of(self, self->alive[i]);
        if (loss.count < FEWEST_DEALS ||
            loss.mean * loss.count < HOPELESS * sqrt(loss.squared_deviations)) {
            self->alive[kept++] = self->alive[i];
        }
    }
    self->alive_count = kept;
}

/* The field halves at even shares of the playouts, down to `finalists`. */
static talus_status run_race(race *self, size_t playouts, size_t finalists,
                             talus_ctx *ctx)
{
    size_t stages = 1;
    while (finalists << (stages - 1) < self->count) {
        stages++;
    }
    const size_t round =
        playouts < self->count * DEALS_A_ROUND * stages ? 2 : DEALS_A_ROUND;
    talus_status status = TALUS_OK;
    for (size_t spent = 0; spent < playouts && status == TALUS_OK;) {
        const size_t room = finalists << (stages - 1 - spent * stages / playouts);
        self->alive_count = self->alive_count < room ? self->alive_count : room;
        if (self->alive_count == 1 && !self->keeps_samples) {
            break;
        }
        for (size_t i = 0; i < round; i++) {
            run_deal(self);
        }
        spent += round * self->alive_count;
        rank_alive(self);
        if (!self->keeps_samples) {
            drop_hopeless(self);
        }
        status = talus_poll(ctx);
    }
    return status;
}

static size_t playouts_for(const talus_hearts_inquiry *inquiry)
{
    const talus_hearts_player *player = inquiry->player;
    const size_t playouts = playouts_at_level[player->level] /
                            (player->method == TALUS_HEARTS_NETWORK ? NETWORK_COST : 1);
    return inquiry->knowledge->view->phase == TALUS_HEARTS_PASS ? PASS_EFFORT * playouts
                                                                : playouts;
}

static uint64_t alike_with(const talus_hearts_knowledge *knowledge,
                           talus_hearts_move card)
{
    return cards_alike(&knowledge->state, legal_cards(&knowledge->state),
                       talus_lowest_bit(card));
}

talus_status talus_hearts_search_best(talus_hearts_move *move,
                                      const talus_hearts_inquiry *inquiry, talus_ctx *ctx)
{
    race *self = race_new(PASSES_RACED, inquiry, ctx);
    if (!self) {
        return talus_fail_memory(ctx, "the search");
    }
    talus_hearts_move best = 0;
    talus_status status = TALUS_OK;
    if (self->sampler.by_network) {
        status = talus_hearts_ponder(&best, &self->sampler, ctx);
    } else {
        line_up(self, PASSES_RACED);
        status = run_race(self, playouts_for(inquiry), 2, ctx);
        best = self->runners[self->alive[0]].move;
    }
    if (status == TALUS_OK) {
        /* Always playing the lowest of like cards would tell the others what is held. */
        *move = inquiry->knowledge->view->phase == TALUS_HEARTS_PLAY
                    ? any_of(alike_with(inquiry->knowledge, best), &self->sampler.rng)
                    : best;
    }
    free(self);
    return status;
}

static talus_hearts_option option_of(const race *self, size_t index)
{
    const runner *entry = &self->runners[index];
    const bool has_trick = self->sampler.knowledge->view->phase == TALUS_HEARTS_PLAY;
    const talus_sample none = {0};
    const talus_sample loss = loss_of(self, index);
    return (talus_hearts_option){
        .move = entry->move,
        .deals = entry->deals,
        .trick_re = estimate_of(has_trick ? &entry->trick_re : &none),
        .trick_im = estimate_of(has_trick ? &entry->trick_im : &none),
        .hand_re = estimate_of(&entry->hand_re),
        .hand_im = estimate_of(&entry->hand_im),
        .win = estimate_of(&entry->win),
        .loss = estimate_of(&loss),
    };
}

/* Halving leaves `alive` in order of merit, with those that dropped out last first. */
static void list_options(talus_hearts_advice *advice, const race *self)
{
    const talus_hearts_knowledge *knowledge = self->sampler.knowledge;
    advice->count = 0;
    for (size_t i = 0; i < self->count; i++) {
        talus_hearts_option option = option_of(self, self->alive[i]);
        if (knowledge->view->phase != TALUS_HEARTS_PLAY) {
            advice->options[advice->count++] = option;
            continue;
        }
        for (uint64_t alike = alike_with(knowledge, option.move); alike;
             alike &= alike - 1) {
            option.move = nth_card(alike, 0);
            advice->options[advice->count++] = option;
        }
    }
}

talus_status talus_hearts_search_all(talus_hearts_advice *advice,
                                     const talus_hearts_inquiry *inquiry, talus_ctx *ctx)
{
    race *self = race_new(TALUS_HEARTS_MAX_CHOICES, inquiry, ctx);
    if (!self) {
        return talus_fail_memory(ctx, "the search");
    }
    line_up(self, TALUS_HEARTS_MAX_CHOICES);
    self->keeps_samples = true;
    const size_t playouts = inquiry->knowledge->view->phase == TALUS_HEARTS_MOON
                                ? 1
                                : ADVICE_EFFORT * playouts_for(inquiry);
    /* All the cards of a hand are finalists; only passes drop out. */
    const talus_status status = run_race(self, playouts, RANKS, ctx);
    if (status == TALUS_OK) {
        list_options(advice, self);
    }
    free(self);
    return status;
}

talus_hearts_estimate talus_hearts_search_gap(const talus_hearts_inquiry *inquiry,
                                              talus_hearts_move better,
                                              talus_hearts_move worse,
                                              const talus_ctx *ctx)
{
    talus_hearts_sampler sampler;
    talus_hearts_sampler_init(&sampler, inquiry, ctx);
    talus_sample gaps = {0};
    for (size_t deal = 0; deal < playouts_at_level[inquiry->player->level] / 2; deal++) {
        talus_hearts_sampler_next(&sampler);
        talus_sample_add(&gaps, talus_hearts_sampler_try(&sampler, better).win -
                                    talus_hearts_sampler_try(&sampler, worse).win);
    }
    return estimate_of(&gaps);
}
