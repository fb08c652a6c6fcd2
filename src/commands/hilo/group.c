#include "commands/hilo/hilo.h"

static const talus_command *const commands[] = {
    &talus_command_hilo_advise, &talus_command_hilo_live,     &talus_command_hilo_replay,
    &talus_command_hilo_solve,  &talus_command_hilo_table,    &talus_command_hilo_fit,
    &talus_command_hilo_bet,    &talus_command_hilo_simulate,
};

const talus_group talus_group_hilo = {
    .name = "hilo",
    .summary = "Win Higher or Lower against a crowd",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
