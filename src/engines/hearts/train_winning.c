/* Fits the chance of winning to whole games of self-play, by Newton's method. */
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/hearts/train.h"

enum {
    SAMPLES_A_GAME = 6,
    NEWTON_STEPS = 8
};

/* Pulls coefficients that the games say little about towards 0. */
#define RIDGE 1.0

typedef struct {
    talus_hearts_score totals[SEATS];
    unsigned hands_done;
    unsigned winners;
} sample;

/* Plays one game, and keeps the totals from a few moments of it. */
static void sample_game(sample samples[SAMPLES_A_GAME], talus_hearts_trainer *trainer,
                        const talus_hearts_rules *rules)
{
    talus_hearts_score path[TALUS_HEARTS_MAX_HANDS + 1][SEATS];
    talus_hearts_lesson lesson;
    talus_hearts_lesson_init(&lesson, trainer);
    lesson.rules = *rules;
    memset(path[0], 0, sizeof path[0]);
    unsigned hands = 0;
    unsigned winners = 0;
    while (!winners) {
        memcpy(lesson.totals, path[hands], sizeof lesson.totals);
        lesson.offset = talus_hearts_pass_offset(hands, rules);
        talus_hearts_lesson_deal(&lesson, &trainer->rng);
        talus_hearts_exchange(&lesson.state, lesson.passes, lesson.offset);
        talus_hearts_play_out(&lesson.state, &lesson.policy, DECK,
                              talus_rng_next(&trainer->rng));
        talus_hearts_lesson_totals(path[++hands], &lesson, lesson.state.taken);
        winners = talus_hearts_winners(path[hands], hands, rules);
    }
    for (unsigned i = 0; i < SAMPLES_A_GAME; i++) {
        samples[i].hands_done = (unsigned)talus_rng_below(&trainer->rng, hands);
        samples[i].winners = winners;
        memcpy(samples[i].totals, path[samples[i].hands_done], sizeof samples[i].totals);
    }
}

/* Adds to the curvature of the log-likelihood, and in the last column to its slope. */
static void add_sample(double system[WIN_TERMS][WIN_TERMS + 1], const sample *game,
                       const double coefficients[WIN_TERMS],
                       const talus_hearts_rules *rules)
{
    double terms[SEATS][WIN_TERMS];
    double chances[SEATS];
    talus_hearts_win_terms(terms, game->totals, game->hands_done, rules);
    talus_hearts_win_chances(chances, coefficients, game->totals, game->hands_done,
                             rules);
    for (unsigned i = 0; i < WIN_TERMS; i++) {
        double mean = 0;
        for (unsigned seat = 0; seat < SEATS; seat++) {
            mean += chances[seat] * terms[seat][i];
        }
        for (unsigned seat = 0; seat < SEATS; seat++) {
            const double excess = terms[seat][i] - mean;
            system[i][WIN_TERMS] +=
                excess * (game->winners >> seat & 1) / talus_bit_count(game->winners);
            for (unsigned k = 0; k < WIN_TERMS; k++) {
                system[i][k] += chances[seat] * excess * terms[seat][k];
            }
        }
    }
}

static void take_newton_step(double coefficients[WIN_TERMS], const sample *samples,
                             size_t count, const talus_hearts_rules *rules)
{
    double system[WIN_TERMS][WIN_TERMS + 1] = {{0}};
    for (unsigned i = 0; i < WIN_TERMS; i++) {
        system[i][i] = RIDGE;
        system[i][WIN_TERMS] = -RIDGE * coefficients[i];
    }
    for (size_t i = 0; i < count; i++) {
        add_sample(system, &samples[i], coefficients, rules);
    }
    /* The matrix is positive definite, so elimination needs no pivoting. */
    for (unsigned pivot = 0; pivot < WIN_TERMS; pivot++) {
        for (unsigned i = 0; i < WIN_TERMS; i++) {
            const double ratio = i == pivot ? 0 : system[i][pivot] / system[pivot][pivot];
            for (unsigned k = pivot; k <= WIN_TERMS; k++) {
                system[i][k] -= ratio * system[pivot][k];
            }
        }
    }
    for (unsigned i = 0; i < WIN_TERMS; i++) {
        coefficients[i] += system[i][WIN_TERMS] / system[i][i];
    }
}

talus_status talus_hearts_train_winning(talus_hearts_trainer *trainer,
                                        const talus_hearts_rules *rules, size_t games,
                                        talus_ctx *ctx)
{
    sample *samples = calloc((size_t)games, SAMPLES_A_GAME * sizeof *samples);
    if (!samples) {
        return talus_fail_memory(ctx, "training");
    }
    talus_status status = TALUS_OK;
    for (size_t game = 0; game < games && status == TALUS_OK; game++) {
        sample_game(samples + game * SAMPLES_A_GAME, trainer, rules);
        talus_progress(ctx, "learning who wins", (double)game / (double)games);
        status = talus_poll(ctx);
    }
    for (unsigned step = 0; step < NEWTON_STEPS && status == TALUS_OK; step++) {
        take_newton_step(trainer->model->winning[rules->scoring], samples,
                         (size_t)games * SAMPLES_A_GAME, rules);
        status = talus_poll(ctx);
    }
    free(samples);
    return status;
}
