/* What the rest of the engine asks of a game in play. */
#ifndef TALUS_DICE_STATE_H
#define TALUS_DICE_STATE_H

#include "engines/dice/standing.h"

/* Sets up the turn that `state->standing` and the sheets call for. */
void talus_dice_begin_turn(talus_dice_state *state);

/* The dice shown, as one of the rules' sets, and as a sum. */
size_t talus_dice_shown_set(const talus_dice_state *state);
unsigned talus_dice_shown_total(const talus_dice_state *state);

/* The dice to throw after keeping those in the mask. */
unsigned talus_dice_left_after(const talus_dice_state *state, uint32_t kept);

/* Makes the hand up to the colours of a throw. False if no draw gives those. */
bool talus_dice_take_from_bag(talus_dice_bag *bag, const talus_dice_rules *rules,
                              const talus_dice_throw *thrown);

/* What a throw does, in a game where the faces add up. */
talus_pigs_outcome talus_dice_throw_outcome(const talus_dice_rules *rules,
                                            const talus_dice_throw *thrown);

#endif
