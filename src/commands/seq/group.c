#include "commands/seq/seq.h"

static const talus_command *const commands[] = {
    &talus_command_seq_guess,
    &talus_command_seq_lookup,
    &talus_command_seq_import,
    &talus_command_seq_prove,
};

const talus_group talus_group_seq = {
    .name = "seq",
    .summary = "Guess, look up and prove integer sequences",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
