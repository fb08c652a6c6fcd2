#include "commands/hilo/hilo.h"

static const talus_command *const commands[] = {
    &talus_command_hilo_advise,
    &talus_command_hilo_solve,

};

const talus_group talus_group_hilo = {
    .name = "hilo",
    .summary = "Win Higher or Lower against a crowd",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
