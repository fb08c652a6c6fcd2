#include "commands/juggle/juggle.h"

static const talus_command *const commands[] = {
    &talus_command_juggle_check,      &talus_command_juggle_generate,
    &talus_command_juggle_transition, &talus_command_juggle_states,
    &talus_command_juggle_animate,    &talus_command_juggle_tricks,
    &talus_command_juggle_list,
};

const talus_group talus_group_juggle = {
    .name = "juggle",
    .summary = "Check, list, join and animate siteswap juggling patterns",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
