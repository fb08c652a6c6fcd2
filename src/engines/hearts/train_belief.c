/* Fits the belief factors to self-play, by the likelihood of the true deal. */
#include <stdlib.h>

#include "base/context.h"
#include "engines/hearts/train.h"

#define FIRST_RATE 0.06
#define CAUTION 3.0F

typedef struct {
    talus_hearts_believer believer;
    talus_hearts_knowledge knowledge;
    talus_hearts_trainer *trainer;
    float rate;
} school;

void talus_hearts_learn_belief(int8_t weights[BELIEF_WEIGHTS],
                               talus_hearts_believer *believer,
                               const talus_hearts_knowledge *knowledge,
                               const uint64_t hands[SEATS], float rate)
{
    talus_hearts_belief *belief = &believer->belief;
    double chances[CARD_SLOTS][OPPONENTS];
    talus_hearts_belief_init(belief, knowledge, trust_alike(weights, 1));
    talus_hearts_belief_chances(chances, belief);
    for (unsigned i = 0; i < belief->card_count; i++) {
        const unsigned card = belief->cards[i];
        for (unsigned who = 0; who < OPPONENTS; who++) {
            const double surprise =
                (double)(hands[opponent_seat(knowledge->view, who)] >> card & 1) -
                chances[card][who];
            unsigned clues[MAX_CLUES];
            const unsigned count =
                surprise == 0 ? 0 : talus_hearts_belief_clues(clues, belief, who, card);
            for (unsigned k = 0; k < count; k++) {
                nudge(&weights[clues[k]], &believer->learners[clues[k]], (float)surprise,
                      rate, CAUTION, BELIEF_UNIT);
            }
        }
    }
}

/* Learns from what the seat to play knows, and the hands that it cannot see. */
static talus_status learn_position(school *self, talus_hearts_view view,
                                   const talus_hearts_lesson *lesson, talus_ctx *ctx)
{
    const uint64_t *hands = lesson->state.hands;
    view.seat = view.turn = lesson->state.turn;
    view.hand = hands[view.seat];
    view.passed = lesson->passes[view.seat];
    view.received = lesson->passes[(view.seat + SEATS - lesson->offset) % SEATS];
    TALUS_TRY(talus_hearts_deduce(&self->knowledge, &view, ctx));
    talus_hearts_learn_belief(self->trainer->model->belief, &self->believer,
                              &self->knowledge, hands, self->rate);
    return TALUS_OK;
}

/* The policy plays the lowest of like cards; people do not, so that must not be a clue.
 */
static unsigned draw_any_like_card(const talus_hearts_lesson *lesson, talus_rng *rng)
{
    talus_hearts_state after = lesson->state;
    talus_hearts_play_out(&after, &lesson->policy, after.played_count + 1,
                          talus_rng_next(rng));
    const uint64_t alike =
        cards_alike(&lesson->state, legal_cards(&lesson->state),
                    talus_lowest_bit(after.played ^ lesson->state.played));
    return talus_lowest_bit(any_of(alike, rng));
}

static talus_status learn_hand(school *self, talus_ctx *ctx)
{
    enum {
        SPACING = 11
    }; /* cards between the positions that are learned from */
    talus_rng *rng = &self->trainer->rng;
    talus_hearts_lesson lesson;
    talus_hearts_lesson_init(&lesson, self->trainer);
    talus_hearts_exchange(&lesson.state, lesson.passes, lesson.offset);
    talus_hearts_view view = {
        .rules = lesson.rules,
        .totals = {lesson.totals[0], lesson.totals[1], lesson.totals[2],
                   lesson.totals[3]},
        .phase = TALUS_HEARTS_PLAY,
        .pass_offset = lesson.offset,
        .first_leader = lesson.state.turn,
    };
    const uint64_t first = talus_rng_below(rng, SPACING);
    talus_status status = TALUS_OK;
    while (!is_settled(&lesson.state) && status == TALUS_OK) {
        if (view.played_count % SPACING == first) {
            status = learn_position(self, view, &lesson, ctx);
        }
        const unsigned card = draw_any_like_card(&lesson, rng);
        view.played[view.played_count++] = (talus_hearts_card)card;
        play_card(&lesson.state, card);
    }
    return status;
}

talus_status talus_hearts_train_belief(talus_hearts_trainer *trainer, uint64_t hands,
                                       talus_ctx *ctx)
{
    school *self = calloc(1, sizeof *self);
    if (!self) {
        return talus_fail_memory(ctx, "training");
    }
    self->trainer = trainer;
    talus_status status = TALUS_OK;
    for (uint64_t hand = 0; hand < hands && status == TALUS_OK; hand++) {
        const double progress = (double)hand / (double)hands;
        self->rate = rate_at(progress, FIRST_RATE);
        talus_progress(ctx, "learning to read the cards", progress);
        status = talus_poll(ctx);
        TALUS_THEN(status, learn_hand(self, ctx));
    }
    free(self);
    return status;
}
