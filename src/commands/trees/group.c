#include "commands/trees/trees.h"

static const talus_command *const commands[] = {
    &talus_command_trees_count,    &talus_command_trees_list,
    &talus_command_trees_sample,   &talus_command_trees_rank,
    &talus_command_trees_unrank,   &talus_command_trees_draw,
    &talus_command_trees_equation,
};

const talus_group talus_group_trees = {
    .name = "trees",
    .summary = "Count, list, rank and sample game trees",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
