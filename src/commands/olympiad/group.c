#include "commands/olympiad/solver.h"

static const talus_command *const commands[] = {
    &talus_command_olympiad_squares, &talus_command_olympiad_blocks,
    &talus_command_olympiad_river,   &talus_command_olympiad_spies,
    &talus_command_olympiad_cave,    &talus_command_olympiad_triangulate,
    &talus_command_olympiad_show,
};

const talus_group talus_group_olympiad = {
    .name = "olympiad",
    .summary = "Five problems from an informatics olympiad, and triangulation",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
