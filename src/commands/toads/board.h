/* What `toads solve` and `toads play` share. */
#ifndef TALUS_COMMANDS_TOADS_BOARD_H
#define TALUS_COMMANDS_TOADS_BOARD_H

#include <talus/toads/board.h>

#include "commands/cgt/cgt.h"

extern const talus_command talus_command_toads_solve;
extern const talus_command talus_command_toads_play;

#define TALUS_TOADS_BOARD_PARAM                                                          \
    {                                                                                    \
        .name = "board",                                                                 \
        .help = "T is a toad, F a frog and B, . or _ a blank; T^3 is TTT",               \
        .type = TALUS_PARAM_TEXT, .value_name = "BOARD", .positional = true,             \
        .required = true, .joined = true                                                 \
    }

/* "toads" and "frogs", by side, and then NULL. */
extern const char *const talus_toads_side_names[];

typedef struct {
    talus_cgt_side side;
    talus_toads_move move;
    bool wins;
} talus_toads_judged_move;

/* The squares under their numbers, from 1. The arena owns the text. */
const char *talus_toads_board_text(talus_arena *arena, const talus_toads_board *board);

/* The board, with an arrow for each move. */
void talus_toads_draw_board(talus_scene *scene, const talus_toads_board *board,
                            const talus_toads_judged_move *moves, size_t count);

#endif
