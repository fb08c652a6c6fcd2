#include <talus/pigs/uncertainty.h>

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/jobs.h"
#include "base/text.h"
#include "engines/pigs/plans.h"
#include "engines/pigs/solution.h"
#include "math/statistics.h"

enum {
    FIRST_PLAYER_WINS,
    THRESHOLD,
    OPENING_HOLD,
    FIGURE_COUNT
};

typedef struct {
    const talus_pigs_solution *advice;
    talus_pigs_draws draws;
    double *figures;       /* [figure][draw] */
    uint16_t *holds_below; /* [them][draw][score]: the policy of each draw */
    uint16_t *dissent;     /* [them][score][me]: draws that contradict the advice */
    _Atomic uint64_t flips;
} survey;

talus_status talus_pigs_draws_check(const talus_pigs_solution *advice,
                                    talus_pigs_draws draws, talus_ctx *ctx)
{
    if (!draws.estimate->has_posterior) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "uncertainty needs a tally with counts; percentages and a "
                          "rule file's weights do not say how sure they are");
    }
    if (draws.estimate->game.goal != advice->game.goal) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the advice is for another goal");
    }
    if (advice->game.goal > TALUS_PIGS_MAX_UNCERTAIN_GOAL) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "uncertainty needs a goal of at most %d",
                          TALUS_PIGS_MAX_UNCERTAIN_GOAL);
    }
    if (draws.count < 2 || draws.count > TALUS_PIGS_MAX_DRAWS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "choose 2 to %s draws",
                          talus_count_format(TALUS_PIGS_MAX_DRAWS).text);
    }
    return TALUS_OK;
}

static talus_status solve_draw(talus_pigs_solution **solution, talus_pigs_draws draws,
                               size_t index, talus_ctx *ctx)
{
    talus_rng rng;
    talus_rng_init(&rng, draws.seed, index);
    talus_pigs_game game;
    talus_pigs_estimate_draw(&game, draws.estimate, &rng);
    const talus_status status = talus_pigs_solve(solution, &game, ctx);
    if (status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT) {
        talus_place_message(ctx, "in one game that this tally allows");
    }
    return status;
}

/* Sorts the values. */
static talus_pigs_range middle_95(double *values, size_t count)
{
    talus_sort_reals(values, count);
    const size_t tail = (count - 1) / 40;
    return (talus_pigs_range){values[tail], values[count - 1 - tail]};
}

static talus_status record_draw(size_t index, void *state, talus_ctx *ctx)
{
    const survey *work = state;
    const size_t count = work->draws.count;
    talus_pigs_solution *solution = NULL;
    TALUS_TRY(solve_draw(&solution, work->draws, index, ctx));
    const unsigned goal = solution->game.goal;
    double *figures = work->figures + index;
    figures[FIRST_PLAYER_WINS * count] = talus_pigs_solution_win(solution, 0, 0);
    figures[THRESHOLD * count] = talus_pigs_best_threshold(&solution->game);
    figures[OPENING_HOLD * count] = talus_pigs_solution_hold_at(solution, 0, 0);
    for (unsigned them = 0; them < goal; them++) {
        memcpy(work->holds_below + (them * count + index) * goal,
               solution->holds_below + talus_pigs_cell(goal, them, 0),
               goal * sizeof(uint16_t));
    }
    talus_pigs_solution_free(solution);
    return TALUS_OK;
}

/* A draw rolls on reaching a score if my banked score is its `holds_below` or more. */
static talus_status count_dissent(size_t them, void *state, talus_ctx *ctx)
{
    (void)ctx;
    survey *work = state;
    const size_t goal = work->advice->game.goal;
    const size_t count = work->draws.count;
    uint16_t *counts = work->dissent + them * goal * goal;
    for (size_t draw = 0; draw < count; draw++) {
        const uint16_t *holds_below = work->holds_below + (them * count + draw) * goal;
        for (size_t score = 1; score < goal; score++) {
            counts[score * goal + holds_below[score]]++;
        }
    }
    uint64_t flips = 0;
    for (size_t score = 1; score < goal; score++) {
        const unsigned advised = work->advice->holds_below[them * (goal + 1) + score];
        size_t rolling = 0;
        for (size_t me = 0; me < score; me++) {
            rolling += counts[score * goal + me];
            const size_t against = me >= advised ? count - rolling : rolling;
            counts[score * goal + me] = (uint16_t)against;
            flips += (double)against / (double)count >= TALUS_PIGS_FLIP_SHARE;
        }
    }
    work->flips += flips;
    return TALUS_OK;
}

talus_status talus_pigs_uncertainty_init(talus_pigs_uncertainty *uncertainty,
                                         const talus_pigs_solution *advice,
                                         talus_pigs_draws draws, talus_ctx *ctx)
{
    const size_t goal = advice->game.goal;
    TALUS_TRY(talus_pigs_draws_check(advice, draws, ctx));
    TALUS_TRY(talus_check_memory(
        (double)((draws.count + goal) * goal * goal * sizeof(uint16_t)),
        "this many draws", ctx));
    survey work = {
        .advice = advice,
        .draws = draws,
        .figures = calloc(FIGURE_COUNT * draws.count, sizeof(double)),
        .holds_below = calloc(draws.count * goal * goal, sizeof(uint16_t)),
        .dissent = calloc(goal * goal * goal, sizeof(uint16_t)),
    };
    talus_status status = work.figures && work.holds_below && work.dissent
                              ? talus_run_jobs(record_draw, &work, draws.count,
                                               "Solving posterior draws", ctx)
                              : talus_fail_memory(ctx, "this many draws");
    TALUS_THEN(status, talus_run_jobs(count_dissent, &work, goal, NULL, ctx));
    if (status == TALUS_OK) {
        const size_t count = draws.count;
        *uncertainty = (talus_pigs_uncertainty){
            .first_player_wins =
                middle_95(work.figures + FIRST_PLAYER_WINS * count, count),
            .threshold = middle_95(work.figures + THRESHOLD * count, count),
            .opening_hold = middle_95(work.figures + OPENING_HOLD * count, count),
            .decisions = goal * goal * (goal - 1) / 2,
            .flips = work.flips,
            .goal = advice->game.goal,
            .draw_count = count,
            .dissent = work.dissent,
        };
    } else {
        free(work.dissent);
    }
    free(work.figures);
    free(work.holds_below);
    return status;
}

void talus_pigs_uncertainty_clear(talus_pigs_uncertainty *uncertainty)
{
    free(uncertainty->dissent);
    *uncertainty = (talus_pigs_uncertainty){0};
}

double talus_pigs_flip_chance(const talus_pigs_uncertainty *uncertainty,
                              talus_pigs_position position)
{
    const size_t goal = uncertainty->goal;
    if (position.me >= goal || position.them >= goal || position.turn == 0 ||
        position.turn >= goal - position.me) {
        return 0;
    }
    const size_t cell = position.them * goal + position.me + position.turn;
    return uncertainty->dissent[cell * goal + position.me] /
           (double)uncertainty->draw_count;
}

static talus_status play_against_truth(size_t index, void *state, talus_ctx *ctx)
{
    const survey *work = state;
    talus_pigs_solution *truth = NULL;
    talus_pigs_strategy *advised = NULL;
    talus_pigs_strategy *informed = NULL;
    talus_pigs_comparison match = {0};
    talus_status status = solve_draw(&truth, work->draws, index, ctx);
    TALUS_THEN(status, talus_pigs_strategy_of(&advised, work->advice, &truth->game, ctx));
    TALUS_THEN(status, talus_pigs_strategy_of(&informed, truth, &truth->game, ctx));
    if (status == TALUS_OK) {
        status = talus_pigs_compare(&match, advised, informed, ctx);
        if (status == TALUS_ERR_LIMIT) {
            talus_place_message(ctx,
                                "count more rolls; in one game that this tally allows");
        }
    }
    work->figures[index] = fmax(0, 0.5 - match.wins);
    talus_pigs_strategy_free(informed);
    talus_pigs_strategy_free(advised);
    talus_pigs_solution_free(truth);
    return status;
}

talus_status talus_pigs_measure_regret(talus_pigs_regret *regret,
                                       const talus_pigs_solution *advice,
                                       talus_pigs_draws draws, talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_draws_check(advice, draws, ctx));
    survey work = {advice, draws, .figures = calloc(draws.count, sizeof(double))};
    talus_status status = work.figures
                              ? talus_run_jobs(play_against_truth, &work, draws.count,
                                               "Pricing the uncertainty", ctx)
                              : talus_fail_memory(ctx, "this many draws");
    if (status == TALUS_OK) {
        talus_sample sample = {0};
        for (size_t i = 0; i < draws.count; i++) {
            talus_sample_add(&sample, work.figures[i]);
        }
        const talus_interval error = talus_sample_interval(&sample);
        *regret = (talus_pigs_regret){
            .mean = sample.mean,
            .mean_range = {fmax(0, error.low), fmin(0.5, error.high)},
            .range = middle_95(work.figures, draws.count),
        };
    }
    free(work.figures);
    return status;
}
