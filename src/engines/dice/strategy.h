/* What a strategy decides, in terms that both a game in play and a compiled turn have. */
#ifndef TALUS_DICE_STRATEGY_H
#define TALUS_DICE_STRATEGY_H

#include <talus/dice/match.h>

#include "engines/dice/solver.h"
#include "engines/pigs/recipe.h"

struct talus_dice_strategy {
    const talus_dice_solver *solver;
    bool is_optimal;
    bool is_card;
    talus_pigs_recipe recipe; /* if it is neither */
    talus_dice_card card;     /* any strategy reads its `dice_worth` */
};

typedef struct {
    const talus_dice_standing *standing;
    int32_t turn;
    unsigned rolls;
    unsigned dice;   /* that a roll would throw */
    unsigned moment; /* its column on the card */
} talus_dice_moment;

/* One way to set dice aside. */
typedef struct {
    int32_t points;
    unsigned left;
} talus_dice_aside;

/* These are not for the optimal strategy. */

bool talus_dice_strategy_holds(const talus_dice_strategy *strategy,
                               const talus_dice_moment *now);

/* How many dice it throws; 0 for none. */
unsigned talus_dice_strategy_throws(const talus_dice_strategy *strategy,
                                    const talus_dice_standing *standing);

/*
 * It holds with the way that scores most, if it would hold there; else it rolls after the
 * way whose points and dice left are worth most. Sets the indices of those two.
 */
void talus_dice_strategy_weighs(size_t *richest, size_t *likeliest,
                                const talus_dice_strategy *strategy,
                                const talus_dice_standing *standing, int32_t turn,
                                const talus_dice_aside *ways, size_t count);

bool talus_dice_strategy_uses(const talus_dice_strategy *strategy,
                              talus_pigs_operation name);

/* card.c */

const int32_t *talus_dice_card_cells(const talus_dice_card *card,
                                     const talus_dice_standing *standing);

TALUS_MUST_CHECK talus_status talus_dice_value_dice(talus_dice_card *card,
                                                    const talus_dice_solver *solver,
                                                    talus_ctx *ctx);

/* In a game of boxes: the index of its choice among those listed. */
size_t talus_dice_card_picks_box(const talus_dice_card *card,
                                 const talus_dice_state *state,
                                 const talus_dice_choice *choices, size_t count);

#endif
