/* Whether to take the side bet, in one class and in classes of other sizes. */
#include <stdlib.h>

#include "base/context.h"
#include "engines/hilo/bet.h"
#include "engines/hilo/game.h"

/* A best reply may beat 1/m many times over, so it is followed this far at least. */
#define SIZES_AGAINST_A_CROWD 300

static talus_status mean_over_seats(double *win, const talus_hilo_game *game,
                                    unsigned players, talus_ctx *ctx)
{
    talus_hilo_chance chances[TALUS_HILO_MAX_SEATS];
    const talus_status status =
        talus_hilo_chances(chances, game, players, (talus_hilo_sampling){0}, ctx);
    const unsigned seats = talus_hilo_seats(game->setup.play, players);
    *win = 0;
    for (unsigned seat = 0; status == TALUS_OK && seat < seats; seat++) {
        *win += chances[seat].value / seats;
    }
    return status;
}

talus_status talus_hilo_bet_declined(talus_hilo_chance *chance,
                                     const talus_hilo_game *game, unsigned players,
                                     talus_hilo_bet bet, talus_hilo_sampling sampling,
                                     talus_ctx *ctx)
{
    if (!game->is_exact || bet.others >= players) {
        return talus_hilo_simulate_bet(chance, game, players, bet, false, sampling, ctx);
    }
    double win = 0;
    const talus_status status = mean_over_seats(&win, game, players - bet.others, ctx);
    if (status == TALUS_OK) {
        win *= talus_hilo_bet_leaves_game(bet, game->setup.rules.levels);
        *chance = (talus_hilo_chance){win, win, win};
    }
    return status;
}

/* Among equals a player has at most 1/m, which loses to the bet past levels + others. */
static talus_hilo_setup setup_for_all_sizes(const talus_hilo_game *game,
                                            talus_hilo_bet bet)
{
    talus_hilo_setup setup = game->setup;
    unsigned count = bet.others + setup.players;
    const unsigned reach = talus_hilo_has_crowd(&setup)
                               ? SIZES_AGAINST_A_CROWD
                               : 2 * setup.rules.levels + bet.others;
    count = reach > count ? reach : count;
    /* If someone must win, a seat drawn by lot has 1/m however the calls are made. */
    if (setup.play == TALUS_HILO_IN_TURN && !setup.rules.no_winner) {
        setup.play = TALUS_HILO_AT_ONCE;
    }
    const unsigned most =
        setup.play == TALUS_HILO_IN_TURN ? TALUS_HILO_MAX_SEATS : TALUS_HILO_MAX_PLAYERS;
    setup.players = count < most ? count : most;
    return setup;
}

/* Sets `by_size` to the chances in games of 1, 2, ... players, before any bet. */
static talus_status solve_sizes(talus_hilo_wager *wager, talus_hilo_setup setup,
                                talus_ctx *ctx)
{
    talus_hilo_game *game = NULL;
    talus_status status = talus_hilo_game_new(&game, &setup, ctx);
    if (status == TALUS_OK && !game->is_exact) {
        talus_hilo_game_free(game);
        game = NULL;
        setup.rules.copies = 0;
        wager->sizes_use_replacement = true;
        status = talus_hilo_game_new(&game, &setup, ctx);
    }
    for (unsigned size = 1; status == TALUS_OK && size <= setup.players; size++) {
        status = mean_over_seats(&wager->by_size[size - 1], game, size, ctx);
    }
    talus_hilo_game_free(game);
    return status;
}

static talus_status compare_sizes(talus_hilo_wager *wager, const talus_hilo_setup *setup,
                                  talus_hilo_bet bet, talus_ctx *ctx)
{
    const unsigned levels = setup->rules.levels;
    const unsigned players = setup->players + bet.others;
    talus_status status = TALUS_OK;
    wager->has_equilibrium = !talus_hilo_has_crowd(setup) && players <= wager->count;
    if (wager->has_equilibrium) {
        status = talus_hilo_bet_equilibrium(&wager->equilibrium, bet, levels,
                                            wager->by_size, players, ctx);
    }
    unsigned largest = 0;
    for (unsigned size = 1; size <= wager->count; size++) {
        wager->by_size[size - 1] *= talus_hilo_bet_leaves_game(bet, levels);
        if (talus_hilo_better_call(wager->by_size[size - 1], wager->if_bet) > 0) {
            largest = size;
        }
    }
    wager->never_plays = largest == 0;
    wager->break_even = largest > 0 && largest < wager->count ? largest + bet.others : 0;
    return status;
}

talus_status talus_hilo_wager_new(talus_hilo_wager **wager, const talus_hilo_game *game,
                                  talus_hilo_bet bet, talus_hilo_sampling sampling,
                                  talus_ctx *ctx)
{
    if (bet.others > TALUS_HILO_MAX_PLAYERS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "at most %d others can take the bet",
                          TALUS_HILO_MAX_PLAYERS);
    }
    const talus_hilo_setup sizes = setup_for_all_sizes(game, bet);
    talus_hilo_wager *found = calloc(1, sizeof *found + sizes.players * sizeof(double));
    if (!found) {
        return talus_fail_memory(ctx, "the side bet");
    }
    found->by_size = (double *)(found + 1);
    found->count = sizes.players;
    found->if_bet = talus_hilo_bet_value(bet, sizes.rules.levels);
    talus_status status = talus_hilo_bet_declined(
        &found->if_play, game, game->setup.players + bet.others, bet, sampling, ctx);
    if (status == TALUS_OK) {
        found->take_bet = talus_hilo_better_call(found->if_bet, found->if_play.value);
        status = solve_sizes(found, sizes, ctx);
    }
    TALUS_THEN(status, compare_sizes(found, &game->setup, bet, ctx));
    if (status != TALUS_OK) {
        free(found);
        return status;
    }
    *wager = found;
    return TALUS_OK;
}

void talus_hilo_wager_free(talus_hilo_wager *wager)
{
    free(wager);
}
