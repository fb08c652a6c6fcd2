/* The match: how one turn leads to the next, and how a game ends. */
#ifndef TALUS_DICE_STANDING_H
#define TALUS_DICE_STANDING_H

#include "engines/dice/rulebook.h"

typedef enum {
    TALUS_DICE_BANKS,
    TALUS_DICE_BUSTS,
    TALUS_DICE_WIPES
} talus_dice_turn_end;

/* After the mover's turn, in a game that pushes its luck and does not share its dice. */
talus_dice_standing talus_dice_end_turn(const talus_dice_rules *rules,
                                        talus_dice_standing standing,
                                        talus_dice_turn_end how, int32_t points);

/* Ends the game in favour of the higher score. */
void talus_dice_end_by_scores(talus_dice_standing *standing);

/* Of a game that is over: the share of the win, the points, or the turns taken. */
double talus_dice_result(const talus_dice_rules *rules,
                         const talus_dice_standing *standing, unsigned seat);

/* What the mover scores for throwing no dice, where the rules allow that. */
int32_t talus_dice_no_dice_points(const talus_dice_rules *rules,
                                  const talus_dice_standing *standing);

/* Whether banking the goal gives the other player a turn. */
static inline bool talus_dice_is_answered(const talus_dice_rules *rules,
                                          const talus_dice_standing *standing)
{
    return !standing->is_last_turn &&
           (rules->game.ending == TALUS_DICE_LAST_TURN ||
            (rules->game.ending == TALUS_DICE_FINISH_ROUND && standing->mover == 0));
}

/* The least that a turn may bank. */
static inline int32_t talus_dice_least_bank(const talus_dice_rules *rules)
{
    return talus_dice_most(rules->game.min_bank, 1);
}

/* Before each die is drawn: puts back those that scored, if the cup is low. */
void talus_dice_refill(talus_dice_bag *bag, const talus_dice_rules *rules);

/* Moves a die of the hand as its face says, and returns its points. */
unsigned talus_dice_land_die(talus_dice_bag *bag, const talus_dice_rules *rules,
                             size_t colour, size_t face);

unsigned talus_dice_count(const uint8_t *by_colour);

#endif
