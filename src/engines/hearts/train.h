/* The stages of training, and the self-play that the three for the tables share. */
#ifndef TALUS_HEARTS_TRAIN_H
#define TALUS_HEARTS_TRAIN_H

#include "engines/hearts/policy.h"

typedef struct {
    talus_hearts_model *model;
    talus_hearts_scoring scoring;
    talus_rng rng;
    bool vector;
} talus_hearts_trainer;

/* A weight in training: finer than the byte that it is rounded to. */
typedef struct {
    float value;
    float squared_gradients;
} talus_hearts_learner;

/* One step of AdaGrad up `gradient`. `unit` weights make a factor of e. */
static inline void nudge(int8_t *weight, talus_hearts_learner *learner, float gradient,
                         float rate, float caution, float unit)
{
    learner->squared_gradients += gradient * gradient;
    const float value = learner->value + unit * rate * gradient /
                                             sqrtf(learner->squared_gradients + caution);
    learner->value = value > INT8_MAX ? INT8_MAX : value < -INT8_MAX ? -INT8_MAX : value;
    *weight = (int8_t)((int)(learner->value + 128.5F) - 128);
}

/* The rate holds for the first half of a stage, and then falls to 0. */
static inline float rate_at(double progress, double first_rate)
{
    return (float)(first_rate * (progress < 0.5 ? 1 : 2 - 2 * progress));
}

/* A dealt hand, before the pass. `policy` points into it, so it must not be copied. */
typedef struct {
    talus_hearts_rules rules;
    talus_hearts_score totals[SEATS];
    talus_hearts_policy policy;
    talus_hearts_state state;
    unsigned offset;
    uint64_t passes[SEATS];
} talus_hearts_lesson;

/* Draws rules, totals and a direction of passing, and deals. */
void talus_hearts_lesson_init(talus_hearts_lesson *lesson, talus_hearts_trainer *trainer);

/* Deals again, and draws the passes, for the lesson's present totals and offset. */
void talus_hearts_lesson_deal(talus_hearts_lesson *lesson, talus_rng *rng);

/* The totals after the hand; a shooter chooses by the standing that it gives him. */
void talus_hearts_lesson_totals(talus_hearts_score totals[SEATS],
                                const talus_hearts_lesson *lesson,
                                const uint64_t taken[SEATS]);

typedef struct {
    talus_hearts_learner learners[BELIEF_WEIGHTS];
    talus_hearts_belief belief;
} talus_hearts_believer;

/* Moves `weights` towards the true `hands`, from what one seat knows. */
void talus_hearts_learn_belief(int8_t weights[BELIEF_WEIGHTS],
                               talus_hearts_believer *believer,
                               const talus_hearts_knowledge *knowledge,
                               const uint64_t hands[SEATS], float rate);

/* Sets the lore of a model that has its tables and its network. */
TALUS_MUST_CHECK talus_status talus_hearts_train_lore(talus_hearts_model *model,
                                                      talus_hearts_scoring scoring,
                                                      uint64_t hands, uint64_t seed,
                                                      talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_hearts_train_policy(talus_hearts_trainer *trainer,
                                                        uint64_t hands, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_hearts_train_belief(talus_hearts_trainer *trainer,
                                                        uint64_t hands, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_hearts_train_winning(talus_hearts_trainer *trainer,
                                                         const talus_hearts_rules *rules,
                                                         size_t games, talus_ctx *ctx);

#endif
