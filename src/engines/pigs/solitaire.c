/*
 * Policy iteration at two levels. A run ends at the goal or by losing everything, and
 * then costs `restart` more turns; the inner level chooses each turn for a given
 * `restart`, and the outer one sets `restart` to what those choices take from a score of
 * 0.
 */
#include <talus/pigs/solitaire.h>

#include <string.h>

#include "base/context.h"
#include "engines/pigs/turn.h"

enum {
    MOST_ROUNDS = 200 /* policy iteration takes a handful; rounding could cycle */
};

/* Indexed by the banked score, up to the goal. */
typedef struct {
    talus_pigs_game game;
    double restart;
    double turns[TALUS_PIGS_MAX_GOAL + 1];    /* left in this run, on average */
    double finishes[TALUS_PIGS_MAX_GOAL + 1]; /* the chance that it reaches the goal */
    double saved[TALUS_PIGS_MAX_GOAL + 1];    /* turns saved, beside starting again */
    unsigned hold_at[TALUS_PIGS_MAX_GOAL];
} runs;

static void evaluate(runs *work, unsigned me, const uint64_t *choices)
{
    const unsigned need = work->game.goal - me;
    talus_pigs_course course;
    talus_pigs_follow_choices(&course, &work->game, need, choices,
                              talus_pigs_choice_count(choices, need));
    double moves = course.rolls * work->game.lose_everything;
    double turns = 1;
    double finishes = 0;
    for (unsigned total = 1; total < course.end; total++) {
        moves += course.held[total];
        turns += course.held[total] * work->turns[me + total];
        finishes += course.held[total] * work->finishes[me + total];
    }
    work->turns[me] = turns / moves;
    work->finishes[me] = finishes / moves;
    work->saved[me] = work->finishes[me] * work->restart - work->turns[me];
    work->hold_at[me] = talus_pigs_first_hold(choices, need);
}

static void play_threshold(runs *work, unsigned me, unsigned hold_at)
{
    uint64_t choices[TALUS_PIGS_MAX_WORDS] = {0};
    for (unsigned total = 0; total < hold_at && me + total < work->game.goal; total++) {
        talus_pigs_choose_roll(choices, total);
    }
    evaluate(work, me, choices);
}

static void play_best(runs *work, unsigned me)
{
    const unsigned need = work->game.goal - me;
    play_threshold(work, me, 1);
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        const double before = work->saved[me];
        const talus_pigs_stakes stakes = {
            .need = need,
            .held = work->saved + me,
            .ending = work->game.bust * before,
            .sure_hold = need,
        };
        double rolled[TALUS_PIGS_MAX_GOAL];
        uint64_t choices[TALUS_PIGS_MAX_WORDS];
        talus_pigs_best_turn(rolled, choices, &work->game, &stakes);
        evaluate(work, me, choices);
        if (!(work->saved[me] > before)) {
            return;
        }
    }
}

static talus_status make_pass(runs *work, unsigned hold_at, talus_ctx *ctx)
{
    const unsigned goal = work->game.goal;
    work->finishes[goal] = 1;
    work->saved[goal] = work->restart;
    talus_status status = TALUS_OK;
    for (unsigned me = goal; status == TALUS_OK && me-- > 0;) {
        if (hold_at > 0) {
            play_threshold(work, me, hold_at);
        } else {
            play_best(work, me);
        }
        status = talus_poll(ctx);
    }
    if (status == TALUS_OK && !(work->turns[0] < 1e100 * work->finishes[0])) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a game to %u all but never ends; choose a lower goal", goal);
    }
    return status;
}

talus_status talus_pigs_solitaire_solve(talus_pigs_solitaire *solitaire,
                                        const talus_pigs_game *game, unsigned hold_at,
                                        talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_game_check(game, ctx));
    runs work = {.game = talus_pigs_within_goal(game)};
    const bool one_pass = hold_at > 0 || game->lose_everything == 0;
    /* From above, each round lowers `restart` until it is right. */
    work.restart = one_pass ? 0 : 1e100;
    for (unsigned round = 0; round < MOST_ROUNDS; round++) {
        TALUS_TRY(make_pass(&work, hold_at, ctx));
        const double before = work.restart;
        work.restart = work.turns[0] / work.finishes[0];
        if (one_pass || !(work.restart < before)) {
            break;
        }
    }
    for (unsigned me = 0; me < game->goal; me++) {
        const double restarts = game->lose_everything > 0 ? 1 - work.finishes[me] : 0;
        solitaire->turns[me] = work.turns[me] + restarts * work.restart;
    }
    memcpy(solitaire->hold_at, work.hold_at, sizeof work.hold_at);
    return TALUS_OK;
}

void talus_pigs_solitaire_rolls(bool *rolls, const talus_pigs_solitaire *best,
                                const talus_pigs_game *game, unsigned me)
{
    const talus_pigs_game within = talus_pigs_within_goal(game);
    const unsigned need = game->goal - me;
    double held[TALUS_PIGS_MAX_GOAL + 1] = {0};
    for (unsigned total = 0; total < need; total++) {
        held[total] = -best->turns[me + total];
    }
    const talus_pigs_stakes stakes = {
        .need = need,
        .held = held,
        .ending = within.bust * held[0] - within.lose_everything * best->turns[0],
        .sure_hold = need,
    };
    double rolled[TALUS_PIGS_MAX_GOAL];
    uint64_t choices[TALUS_PIGS_MAX_WORDS];
    talus_pigs_best_turn(rolled, choices, &within, &stakes);
    /* A tie that rounding breaks the other way must not contradict `hold_at`. */
    for (unsigned total = 0; total < need; total++) {
        rolls[total] = total < best->hold_at[me] ||
                       (total > best->hold_at[me] && talus_pigs_choice(choices, total));
    }
}
