/* A solved game: a row of winning chances for each card, and each subset of a small deck.
 */
#ifndef TALUS_HILO_GAME_H
#define TALUS_HILO_GAME_H

#include "engines/hilo/round.h"

struct talus_hilo_game {
    talus_hilo_setup setup;
    talus_hilo_deck deck; /* before the first card */
    bool is_exact;
    double residual;

    size_t width;   /* the slots in a row */
    size_t subsets; /* 1 if the rows are those of drawing with replacement */
    size_t strides[TALUS_HILO_MAX_LEVELS]; /* number the subsets; all 0 if there is one */
    double *wins;                          /* rows, by subset and then by card */
    double *calls;    /* likewise, at once: chances of calling higher */
    double *lots;     /* the row in which the players draw lots */
    bool *is_endless; /* by players: nobody would ever leave */

    /* With replacement, by card. Their rows lie in `outlook_rows`. */
    talus_hilo_outlook outlooks[TALUS_HILO_MAX_LEVELS];
    double *outlook_rows;

    const talus_hilo_game
        *rivals; /* for a deviator: the equilibrium that the rest play */
};

/* Where a row starts in `wins` and `calls`. */
static inline size_t talus_hilo_row(const talus_hilo_game *game, size_t subset,
                                    unsigned card)
{
    return (subset * game->setup.rules.levels + card - 1) * game->width;
}

size_t talus_hilo_subset(const talus_hilo_game *game, const talus_hilo_deck *deck);

/* The winning chances once `next` is drawn from `deck`, which is that subset. */
const double *talus_hilo_wins_after(const talus_hilo_game *game,
                                    const talus_hilo_deck *deck, size_t subset,
                                    unsigned next);

/* Fills in an outlook for so many players. `deck` is not empty, and has lost `card`. */
void talus_hilo_look_ahead(talus_hilo_outlook *outlook, const talus_hilo_game *game,
                           const talus_hilo_deck *deck, unsigned card,
                           talus_hilo_span players);

/* The same for up to `players` in a solved game. It may be kept in `work`. */
const talus_hilo_outlook *talus_hilo_outlook_for(talus_hilo_work *work,
                                                 const talus_hilo_game *game,
                                                 const talus_hilo_deck *deck,
                                                 unsigned card, unsigned players);

/* These two fill in the rows. Errors: MEMORY, CANCELLED. */
TALUS_MUST_CHECK talus_status talus_hilo_solve_replaced(talus_hilo_game *game,
                                                        talus_hilo_work *work,
                                                        talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_hilo_solve_subsets(talus_hilo_game *game,
                                                       talus_hilo_work *work,
                                                       talus_ctx *ctx);

/* INPUT unless the game was solved for so many, and has a card to draw. */
TALUS_MUST_CHECK talus_status talus_hilo_players_check(const talus_hilo_game *game,
                                                       unsigned players, talus_ctx *ctx);

/* Both that and talus_hilo_turn_check. */
TALUS_MUST_CHECK talus_status talus_hilo_game_turn_check(talus_hilo_deck *deck,
                                                         const talus_hilo_game *game,
                                                         talus_hilo_turn turn,
                                                         talus_ctx *ctx);

#endif
