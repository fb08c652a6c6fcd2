/*
 * Slow solves, kept in the user's cache folder. They can always be worked out again, so
 * a file that is missing, damaged or cannot be written is no error.
 */
#ifndef TALUS_COMMANDS_DICE_KEPT_H
#define TALUS_COMMANDS_DICE_KEPT_H

#include <talus/dice/solve.h>

/* Whether the solver now has its values. */
bool talus_dice_take_kept(talus_dice_solver *solver, const talus_ctx *ctx);

void talus_dice_keep(const talus_dice_solver *solver, const talus_ctx *ctx);

#endif
