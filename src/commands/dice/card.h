/* The strategy card in a report: how to play from it, and how much it gives up. */
#ifndef TALUS_COMMANDS_DICE_CARD_H
#define TALUS_COMMANDS_DICE_CARD_H

#include "commands/dice/input.h"

/* `value` is that of best play from `start`. Sets `card`. */
TALUS_MUST_CHECK talus_status talus_dice_add_card(
    talus_dice_card *card, talus_report *report, talus_dice_input *input,
    const talus_dice_state *start, double value, talus_call *call, talus_ctx *ctx);

/* "3 dice", "1 Shotgun" or "Both in": what a card's column `moment` is for. */
const char *talus_dice_moment_words(talus_report *report, const talus_dice_rules *rules,
                                    size_t moment);

#endif
