/* What follows from the chances of one roll, before any opponent is considered. */
#include <talus/pigs/game.h>

#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"

static bool is_chance(double chance)
{
    return chance >= 0 && chance <= 1 + 1e-9;
}

talus_status talus_pigs_game_check(const talus_pigs_game *game, talus_ctx *ctx)
{
    if (game->goal < 1 || game->goal > TALUS_PIGS_MAX_GOAL) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "cannot play to %s; choose a goal of 1 to %s",
                          talus_count_format(game->goal).text,
                          talus_count_format(TALUS_PIGS_MAX_GOAL).text);
    }
    if (game->score_count > TALUS_PIGS_MAX_SCORES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a game may have at most %d different scores",
                          TALUS_PIGS_MAX_SCORES);
    }
    bool are_chances = is_chance(game->bust) && is_chance(game->lose_everything);
    double scoring = 0;
    for (size_t k = 0; k < game->score_count; k++) {
        const unsigned points = game->scores[k].points;
        if (points <= (k > 0 ? game->scores[k - 1].points : 0) ||
            points > TALUS_PIGS_MAX_POINTS) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "a roll cannot score %u here; scores ascend from 1 to %s",
                              points, talus_count_format(TALUS_PIGS_MAX_POINTS).text);
        }
        are_chances = are_chances && is_chance(game->scores[k].chance);
        scoring += game->scores[k].chance;
    }
    if (!are_chances || fabs(scoring + game->bust + game->lose_everything - 1) > 1e-9) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the chances of a roll must lie from 0 to 1 and sum to 1");
    }
    if (scoring < 1e-15) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "no roll scores any points, so the game can never end");
    }
    return TALUS_OK;
}

double talus_pigs_roll_mean(const talus_pigs_game *game)
{
    double mean = 0;
    for (size_t k = 0; k < game->score_count; k++) {
        mean += game->scores[k].chance * game->scores[k].points;
    }
    return mean;
}

double talus_pigs_break_even(const talus_pigs_game *game)
{
    const double risk = game->bust + game->lose_everything;
    return risk > 0 ? talus_pigs_roll_mean(game) / risk : INFINITY;
}

/* One more than the highest total that can occur and is still worth a roll. */
unsigned talus_pigs_best_threshold(const talus_pigs_game *game)
{
    /* A total that breaks even but for rounding gains nothing by a roll. */
    const double break_even = talus_pigs_break_even(game) * (1 - 1e-13);
    if (!(break_even <= TALUS_PIGS_MAX_HOLD)) {
        return game->goal;
    }
    uint8_t occurs[TALUS_PIGS_MAX_HOLD / 8 + 1] = {1};
    unsigned highest = 0;
    for (unsigned total = 1; total < break_even; total++) {
        for (size_t k = 0; k < game->score_count && game->scores[k].points <= total;
             k++) {
            const unsigned before = total - game->scores[k].points;
            if (game->scores[k].chance > 0 && (occurs[before / 8] >> before % 8 & 1)) {
                occurs[total / 8] |= (uint8_t)(1U << total % 8);
                highest = total;
                break;
            }
        }
    }
    return highest + 1;
}

talus_status talus_pigs_turn_mean(double *mean, const talus_pigs_game *game,
                                  unsigned hold_at, talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_game_check(game, ctx));
    if (hold_at < 1 || hold_at > TALUS_PIGS_MAX_HOLD) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "cannot hold at %u; choose 1 to %s",
                          hold_at, talus_count_format(TALUS_PIGS_MAX_HOLD).text);
    }
    double *value = calloc(hold_at, sizeof *value);
    if (!value) {
        return talus_fail_memory(ctx, "the totals of a turn");
    }
    /* Rolls only raise the total, so one downward pass is exact. */
    for (unsigned total = hold_at; total-- > 0;) {
        for (size_t k = 0; k < game->score_count; k++) {
            const unsigned next = total + game->scores[k].points;
            value[total] +=
                game->scores[k].chance * (next < hold_at ? value[next] : next);
        }
    }
    *mean = value[0];
    free(value);
    return TALUS_OK;
}
