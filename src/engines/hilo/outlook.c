/* Looks one card ahead in a game's rows. */
#include <string.h>

#include "engines/hilo/game.h"

size_t talus_hilo_subset(const talus_hilo_game *game, const talus_hilo_deck *deck)
{
    size_t subset = 0;
    for (unsigned i = 0; i < game->setup.rules.levels; i++) {
        subset += deck->left[i] * game->strides[i];
    }
    return subset;
}

const double *talus_hilo_wins_after(const talus_hilo_game *game,
                                    const talus_hilo_deck *deck, size_t subset,
                                    unsigned next)
{
    if (deck->is_finite && deck->total == 1) {
        return game->lots;
    }
    return game->wins + talus_hilo_row(game, subset - game->strides[next - 1], next);
}

void talus_hilo_look_ahead(talus_hilo_outlook *outlook, const talus_hilo_game *game,
                           const talus_hilo_deck *deck, unsigned card,
                           talus_hilo_span players)
{
    const talus_hilo_setup *setup = &game->setup;
    const size_t subset = talus_hilo_subset(game, deck);
    outlook->odds = talus_hilo_deck_odds(deck, card, &setup->rules);
    outlook->no_winner = setup->rules.no_winner;
    if (game->rivals) {
        outlook->rival_chances = game->rivals->calls + talus_hilo_row(game, subset, card);
    } else if (talus_hilo_has_crowd(setup)) {
        outlook->crowd_chance =
            talus_hilo_crowd_chance(&setup->crowd, card, outlook->odds, &setup->rules);
    }

    const size_t first = talus_hilo_slot(setup->play, players.first);
    const size_t end = talus_hilo_slot(setup->play, players.last + 1);
    for (size_t outcome = 0; outcome < TALUS_HILO_OUTCOMES; outcome++) {
        memset(outlook->rows[outcome] + first, 0, (end - first) * sizeof(double));
    }
    for (unsigned next = 1; next <= setup->rules.levels; next++) {
        if (deck->left[next - 1] == 0) {
            continue;
        }
        const double chance = deck->left[next - 1] / (double)deck->total;
        const double *wins = talus_hilo_wins_after(game, deck, subset, next);
        double *restrict sums =
            outlook->rows[talus_hilo_compare(card, next, &setup->rules)];
        for (size_t slot = first; slot < end; slot++) {
            sums[slot] += chance * wins[slot];
        }
    }
}

const talus_hilo_outlook *talus_hilo_outlook_for(talus_hilo_work *work,
                                                 const talus_hilo_game *game,
                                                 const talus_hilo_deck *deck,
                                                 unsigned card, unsigned players)
{
    if (!deck->is_finite) {
        return &game->outlooks[card - 1];
    }
    talus_hilo_look_ahead(&work->outlook, game, deck, card,
                          (talus_hilo_span){1, players});
    return &work->outlook;
}
