/* Solves a small finite deck. A draw lowers the subset's number, so one pass is exact. */
#include "base/context.h"
#include "engines/hilo/game.h"

static void solve_card(talus_hilo_game *game, talus_hilo_work *work,
                       const talus_hilo_deck *deck, size_t subset, unsigned card)
{
    const talus_hilo_play play = game->setup.play;
    const size_t row = talus_hilo_row(game, subset, card);
    const talus_hilo_outlook *outlook =
        talus_hilo_outlook_for(work, game, deck, card, game->setup.players);
    game->wins[row] = 1;
    for (unsigned players = 2; players <= game->setup.players; players++) {
        const size_t slot = talus_hilo_slot(play, players);
        talus_hilo_solve_round(work, outlook, play, players);
        for (unsigned seat = 0; seat < talus_hilo_seats(play, players); seat++) {
            const talus_hilo_stake stake = {work->settled[seat], work->fate};
            game->wins[row + slot + seat] = talus_hilo_worth(stake, outlook, slot + seat);
        }
        if (play == TALUS_HILO_AT_ONCE) {
            game->calls[row + slot] = work->call_higher;
        }
    }
}

talus_status talus_hilo_solve_subsets(talus_hilo_game *game, talus_hilo_work *work,
                                      talus_ctx *ctx)
{
    const unsigned char *full = game->deck.left;
    talus_hilo_deck deck = {.is_finite = true};
    for (size_t subset = 1; subset < game->subsets; subset++) {
        size_t level = 0;
        for (; deck.left[level] == full[level]; level++) {
            deck.total -= deck.left[level];
            deck.left[level] = 0;
        }
        deck.left[level]++;
        deck.total++;

        /* The card that shows is one that this subset lacks. */
        for (unsigned card = 1; card <= game->setup.rules.levels; card++) {
            if (deck.left[card - 1] < full[card - 1]) {
                solve_card(game, work, &deck, subset, card);
            }
        }
        talus_progress(ctx, "solving", (double)subset / (double)game->subsets);
        TALUS_TRY(talus_poll(ctx));
    }
    return TALUS_OK;
}
