#include "commands/dice/verbs.h"

static const talus_command *const commands[] = {&talus_command_dice_roll};

const talus_group talus_group_dice = {
    .name = "dice",
    .summary = "Roll loaded dice, and test the result",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
