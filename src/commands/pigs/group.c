#include "commands/pigs/verbs.h"

static const talus_command *const commands[] = {
    &talus_command_pigs_read,      &talus_command_pigs_estimate,
    &talus_command_pigs_expect,    &talus_command_pigs_solve,
    &talus_command_pigs_advise,    &talus_command_pigs_compare,
    &talus_command_pigs_simulate,  &talus_command_pigs_tournament,
    &talus_command_pigs_turn,      &talus_command_pigs_length,
    &talus_command_pigs_play,      &talus_command_pigs_replay,
    &talus_command_pigs_worksheet, &talus_command_pigs_lesson,
    &talus_command_pigs_sheet,
};

const talus_group talus_group_pigs = {
    .name = "pigs",
    .summary = "Pass the Pigs and other push-your-luck games, from a tally to a strategy",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
