/* Lists of dice, boxes and tiles as people type them. */
#ifndef TALUS_DICE_MOVE_TEXT_H
#define TALUS_DICE_MOVE_TEXT_H

#include "engines/dice/state.h"

#define TALUS_DICE_LONGEST_TEXT 1000

/* Any number of dice, up to TALUS_DICE_MAX_THROWN; not those from a bag. */
TALUS_MUST_CHECK talus_status talus_dice_read_faces(talus_dice_throw *thrown,
                                                    const talus_dice_rules *rules,
                                                    const char *text, talus_ctx *ctx);

/* A bit for each box, split by commas, or for each tile. */
TALUS_MUST_CHECK talus_status talus_dice_read_used(uint32_t *used,
                                                   const talus_dice_rules *rules,
                                                   const char *text, talus_ctx *ctx);

#endif
