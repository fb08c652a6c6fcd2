#include "commands/toads/board.h"
#include "commands/toads/census.h"

static const talus_command *const commands[] = {
    &talus_command_toads_solve,
    &talus_command_toads_play,
    &talus_command_toads_census,
};

const talus_group talus_group_toads = {
    .name = "toads",
    .summary = "Toads and Frogs: who wins a board, and a census of all boards",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
