#include "commands/dice/verbs.h"

static const talus_command *const commands[] = {
    &talus_command_dice_games,    &talus_command_dice_solve,  &talus_command_dice_advise,
    &talus_command_dice_play,     &talus_command_dice_replay, &talus_command_dice_compare,
    &talus_command_dice_simulate, &talus_command_dice_roll};

const talus_group talus_group_dice = {
    .name = "dice",
    .summary = "Solve and play SKUNK, Farkle, Yahtzee or a dice game of your own",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
