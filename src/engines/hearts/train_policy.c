/*
 * Policy gradient by self-play. At each decision every likely card is played out on the
 * same deal with the same luck, and weights move towards the cards that did better. A
 * price on certainty keeps close choices mixed.
 */
#include <limits.h>
#include <stdlib.h>

#include "base/context.h"
#include "engines/hearts/exponential.h"
#include "engines/hearts/train.h"

#define FIRST_RATE 0.15
#define CAUTION 30.0F
#define FIRST_PRICE 0.4 /* in points, for a factor of e in the odds of a card */
#define LAST_PRICE 0.1
#define UNLIKELY 0.02 /* a card with less chance is tried only now and then */

enum {
    PASSES_TRIED = 4
};

typedef struct {
    talus_hearts_learner play[PLAY_WEIGHTS];
    talus_hearts_learner pass[PASS_WEIGHTS];
    talus_hearts_trainer *trainer;
    float rate;
    double price;
} school;

static double reward(talus_hearts_state state, const talus_hearts_lesson *lesson,
                     unsigned seat, uint64_t key)
{
    talus_hearts_score totals[SEATS];
    talus_hearts_play_out(&state, &lesson->policy, DECK, key);
    talus_hearts_lesson_totals(totals, lesson, state.taken);
    return talus_hearts_standing(totals, seat, &lesson->rules);
}

/* The policy's chances, among the cards that are not `excluded`. */
static void find_chances(double chances[RANKS], const talus_hearts_appeals *appeals,
                         uint64_t excluded)
{
    int best = INT_MIN;
    for (unsigned i = 0; i < appeals->count; i++) {
        if (!(excluded & only(appeals->cards[i])) && appeals->appeals[i] > best) {
            best = appeals->appeals[i];
        }
    }
    double sum = 0;
    for (unsigned i = 0; i < appeals->count; i++) {
        chances[i] =
            excluded & only(appeals->cards[i])
                ? 0
                : exponential((double)(appeals->appeals[i] - best) / POLICY_UNIT);
        sum += chances[i];
    }
    for (unsigned i = 0; i < appeals->count; i++) {
        chances[i] /= sum;
    }
}

static void climb(int8_t *weights, talus_hearts_learner *learners,
                  const talus_hearts_appeals *appeals, const double gradients[RANKS],
                  float rate)
{
    for (unsigned i = 0; i < appeals->count; i++) {
        for (unsigned k = 0; k < appeals->feature_count && gradients[i] != 0; k++) {
            const unsigned place = appeals->features[i][k];
            nudge(&weights[place], &learners[place], (float)gradients[i], rate, CAUTION,
                  POLICY_UNIT);
        }
    }
}

static void learn_card(school *self, const talus_hearts_lesson *lesson)
{
    talus_rng *rng = &self->trainer->rng;
    talus_hearts_appeals appeals;
    talus_hearts_rate_cards(&appeals, &lesson->state, &lesson->policy);
    double chances[RANKS] = {0};
    find_chances(chances, &appeals, 0);
    unsigned tried = 0;
    for (unsigned i = 0; i < appeals.count; i++) {
        if (chances[i] < UNLIKELY) {
            chances[i] = talus_rng_unit(rng) * UNLIKELY < chances[i] ? UNLIKELY : 0;
        }
        tried += chances[i] > 0;
    }
    if (tried < 2) {
        return;
    }
    const uint64_t key = talus_rng_next(rng);
    double gradients[RANKS] = {0};
    double sum = 0;
    double total_chance = 0;
    for (unsigned i = 0; i < appeals.count; i++) {
        if (chances[i] > 0) {
            talus_hearts_state state = lesson->state;
            play_card(&state, appeals.cards[i]);
            gradients[i] = reward(state, lesson, lesson->state.turn, key) -
                           self->price * appeals.appeals[i] / POLICY_UNIT;
            sum += chances[i] * gradients[i];
            total_chance += chances[i];
        }
    }
    for (unsigned i = 0; i < appeals.count; i++) {
        gradients[i] = chances[i] * (gradients[i] - sum / total_chance);
    }
    climb(self->trainer->model->play, self->play, &appeals, gradients, self->rate);
}

static void learn_pass(school *self, const talus_hearts_lesson *lesson, unsigned seat)
{
    talus_rng *rng = &self->trainer->rng;
    talus_hearts_appeals appeals;
    talus_hearts_rate_passes(&appeals, lesson->state.hands[seat], seat, lesson->offset,
                             &lesson->policy);
    const uint64_t key = talus_rng_next(rng);
    unsigned picks[PASSES_TRIED][PASSED];
    double values[PASSES_TRIED];
    double mean = 0;
    for (unsigned t = 0; t < PASSES_TRIED; t++) {
        uint64_t passes[SEATS] = {lesson->passes[0], lesson->passes[1], lesson->passes[2],
                                  lesson->passes[3]};
        passes[seat] = talus_hearts_draw_pass(picks[t], &appeals, self->trainer->model,
                                              talus_rng_next(rng));
        talus_hearts_state state = lesson->state;
        talus_hearts_exchange(&state, passes, lesson->offset);
        values[t] = reward(state, lesson, seat, key);
        for (unsigned k = 0; k < PASSED; k++) {
            values[t] -= self->price * appeals.appeals[picks[t][k]] / POLICY_UNIT;
        }
        mean += values[t] / PASSES_TRIED;
    }
    double gradients[RANKS] = {0};
    for (unsigned t = 0; t < PASSES_TRIED; t++) {
        uint64_t picked = 0;
        for (unsigned k = 0; k < PASSED; k++) {
            double chances[RANKS];
            find_chances(chances, &appeals, picked);
            for (unsigned i = 0; i < appeals.count; i++) {
                gradients[i] +=
                    (values[t] - mean) / PASSES_TRIED * ((i == picks[t][k]) - chances[i]);
            }
            picked |= only(appeals.cards[picks[t][k]]);
        }
    }
    climb(self->trainer->model->pass, self->pass, &appeals, gradients, self->rate);
}

static void learn_hand(school *self)
{
    talus_hearts_lesson lesson;
    talus_hearts_lesson_init(&lesson, self->trainer);
    for (unsigned seat = 0; seat < SEATS && lesson.offset; seat += 2) {
        learn_pass(self, &lesson, seat);
    }
    talus_hearts_exchange(&lesson.state, lesson.passes, lesson.offset);
    const uint64_t key = talus_rng_next(&self->trainer->rng);
    while (!is_settled(&lesson.state)) {
        learn_card(self, &lesson);
        talus_hearts_play_out(&lesson.state, &lesson.policy,
                              lesson.state.played_count + 1, key);
    }
}

talus_status talus_hearts_train_policy(talus_hearts_trainer *trainer, uint64_t hands,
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
        self->price = FIRST_PRICE + (LAST_PRICE - FIRST_PRICE) * progress;
        learn_hand(self);
        talus_progress(ctx, "learning to play", progress);
        status = talus_poll(ctx);
    }
    free(self);
    return status;
}
