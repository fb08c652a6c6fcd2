#include "commands/cgt/cgt.h"

static const talus_command *const commands[] = {
    &talus_command_cgt_eval, &talus_command_cgt_prompt, &talus_command_cgt_moves,
    &talus_command_cgt_play, &talus_command_cgt_census, &talus_command_cgt_period,
};

const talus_group talus_group_cgt = {
    .name = "cgt",
    .summary = "A calculator for combinatorial games",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
