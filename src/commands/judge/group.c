#include "commands/judge/verbs.h"

static const talus_command *const commands[] = {
    &talus_command_judge,
    &talus_command_judge_show,
    &talus_command_judge_export,
};

const talus_group talus_group_judge = {
    .name = "judge",
    .summary = "Compile a solution, run it under limits and mark it",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
