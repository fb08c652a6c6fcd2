#include "engines/hearts/ponder.h"

#include "base/context.h"
#include "engines/hearts/selfplay.h"

enum {
    MOST_RIVALS = RANKS,
    DEALS_A_ROUND = 8,
};

/* In points: how far the network's estimate of a gap between two moves tends to be out.
 */
#define DOUBT 1.1
/* A gap in one deal is taken to vary by this much, until a few deals have been seen. */
#define USUAL_SPREAD 7.0
#define USUAL_DEALS 4.0
/* A move drops out when it trails by this many standard errors, or cannot matter. */
#define HOPELESS 1.7
#define TRIFLE 0.06

/* The most cards to play out for one choice. */
static const unsigned effort_at_level[TALUS_HEARTS_MAX_LEVEL + 1] = {
    0, 750, 7500, 50000, 250000, 1250000};

typedef struct {
    talus_hearts_move move;
    double hunch;
    double sum;                  /* of its gains, in points */
    double squares[MOST_RIVALS]; /* of its gaps to each rival */
} rival;

typedef struct {
    rival rivals[MOST_RIVALS];
    unsigned alive[MOST_RIVALS]; /* the leader first */
    unsigned count;
    double deals;
    double doubt;
} contest;

typedef struct {
    double mean;
    double variance;
} lead;

/* A pass is as good as its cards are, each in turn, in the best order. */
static void rate_passes(double *hunches, const talus_hearts_moves *moves,
                        const talus_hearts_sampler *sampler, uint64_t chosen,
                        double so_far)
{
    talus_hearts_thought thought;
    talus_hearts_think_of_pass(&thought, &sampler->knowledge->state,
                               sampler->knowledge->view->seat, chosen, &sampler->actor);
    int best = thought.appeals[0];
    for (unsigned i = 1; i < thought.senses.card_count; i++) {
        best = thought.appeals[i] > best ? thought.appeals[i] : best;
    }
    for (unsigned i = 0; i < thought.senses.card_count; i++) {
        const uint64_t pass = chosen | only(thought.senses.cards[i]);
        const double hunch =
            so_far + APPEAL_PRICE * (thought.appeals[i] - best) / APPEAL_UNIT;
        if (talus_bit_count(pass) < PASSED) {
            rate_passes(hunches, moves, sampler, pass, hunch);
            continue;
        }
        size_t place = 0;
        while (place + 1 < TALUS_HEARTS_MAX_CHOICES && moves->moves[place] != pass) {
            place++;
        }
        hunches[place] = fmax(hunches[place], hunch);
    }
}

void talus_hearts_hunches(double hunches[TALUS_HEARTS_MAX_CHOICES],
                          const talus_hearts_moves *moves,
                          const talus_hearts_sampler *sampler)
{
    const talus_hearts_phase phase = sampler->knowledge->view->phase;
    for (size_t i = 0; i < TALUS_HEARTS_MAX_CHOICES; i++) {
        hunches[i] = phase == TALUS_HEARTS_MOON ? 0 : -INFINITY;
    }
    if (phase == TALUS_HEARTS_PASS) {
        rate_passes(hunches, moves, sampler, 0, 0);
    } else if (phase == TALUS_HEARTS_PLAY) {
        talus_hearts_thought thought;
        talus_hearts_think(&thought, &sampler->knowledge->state, &sampler->actor);
        for (size_t i = 0, k = 0; k < thought.senses.card_count; i++) {
            if (moves->moves[i] == only(thought.senses.cards[k])) {
                hunches[i] = APPEAL_PRICE * thought.appeals[k++] / APPEAL_UNIT;
            }
        }
    }
}

/* Enters the moves that the network likes best, in that order. */
static void enter_rivals(contest *self, const talus_hearts_sampler *sampler)
{
    talus_hearts_moves moves;
    double hunches[TALUS_HEARTS_MAX_CHOICES];
    talus_hearts_list_moves(&moves, sampler->knowledge);
    talus_hearts_hunches(hunches, &moves, sampler);
    for (; self->count < MOST_RIVALS; self->count++) {
        size_t best = 0;
        for (size_t i = 1; i < moves.count; i++) {
            best = hunches[i] > hunches[best] ? i : best;
        }
        if (hunches[best] == -INFINITY) {
            return;
        }
        self->rivals[self->count] = (rival){moves.moves[best], hunches[best], 0, {0}};
        self->alive[self->count] = self->count;
        hunches[best] = -INFINITY;
    }
}

static void try_deal(contest *self, talus_hearts_sampler *sampler)
{
    const double point = sampler->stakes.point[sampler->knowledge->view->seat];
    double gains[MOST_RIVALS];
    talus_hearts_sampler_next(sampler);
    for (unsigned i = 0; i < self->count; i++) {
        rival *entry = &self->rivals[self->alive[i]];
        gains[i] = talus_hearts_sampler_try(sampler, entry->move).worth / point;
        entry->sum += gains[i];
        for (unsigned k = 0; k < i; k++) {
            entry->squares[self->alive[k]] +=
                (gains[i] - gains[k]) * (gains[i] - gains[k]);
            self->rivals[self->alive[k]].squares[self->alive[i]] =
                entry->squares[self->alive[k]];
        }
    }
    self->deals++;
}

/* How far one rival is ahead of another: the hunch and the deals, each by its precision.
 */
static lead lead_of(const contest *self, unsigned first, unsigned second)
{
    const rival *a = &self->rivals[first];
    const rival *b = &self->rivals[second];
    const double sum = a->sum - b->sum;
    const double scatter =
        self->deals > 0 ? fmax(0, a->squares[second] - sum * sum / self->deals) : 0;
    const double spread = (scatter + USUAL_DEALS * USUAL_SPREAD * USUAL_SPREAD) /
                          (self->deals + USUAL_DEALS);
    /* The wider a gap, the less exactly the network knows it. */
    const double hunch = a->hunch - b->hunch;
    const double doubt = self->doubt * self->doubt + hunch * hunch / 2;
    const double variance = 1 / (1 / doubt + self->deals / spread);
    return (lead){variance * (hunch / doubt + sum / spread), variance};
}

static void thin_out(contest *self)
{
    for (unsigned i = 1; i < self->count; i++) {
        const unsigned challenger = self->alive[i];
        if (lead_of(self, challenger, self->alive[0]).mean > 0) {
            self->alive[i] = self->alive[0];
            self->alive[0] = challenger;
        }
    }
    unsigned kept = 1;
    for (unsigned i = 1; i < self->count; i++) {
        const lead ahead = lead_of(self, self->alive[0], self->alive[i]);
        if (HOPELESS * sqrt(ahead.variance) - ahead.mean > HOPELESS * TRIFLE) {
            self->alive[kept++] = self->alive[i];
        }
    }
    self->count = kept;
}

talus_status talus_hearts_ponder(talus_hearts_move *move, talus_hearts_sampler *sampler,
                                 talus_ctx *ctx)
{
    const talus_hearts_view *view = sampler->knowledge->view;
    const talus_hearts_player *player = sampler->player;
    /* The network only plays to win, and has no view on how to score a moon. */
    const bool has_hunch = player->aggression == 1 && view->phase != TALUS_HEARTS_MOON;
    contest self = {.doubt = has_hunch ? DOUBT : 10 * DOUBT};
    enter_rivals(&self, sampler);
    thin_out(&self);
    const unsigned effort =
        effort_at_level[player->level] * (view->phase == TALUS_HEARTS_PASS ? 2 : 1);
    /* Drawing a deal and scoring it cost about as much as a trick. */
    const unsigned playout = DECK + SEATS - view->played_count;
    for (unsigned spent = 0; self.count > 1 && spent < effort;) {
        for (unsigned i = 0; i < DEALS_A_ROUND && spent < effort; i++) {
            try_deal(&self, sampler);
            spent += playout * self.count;
        }
        thin_out(&self);
        TALUS_TRY(talus_poll(ctx));
    }
    *move = self.rivals[self.alive[0]].move;
    return TALUS_OK;
}
