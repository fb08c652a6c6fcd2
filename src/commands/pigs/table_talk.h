/* The dialogue of a game at a terminal, which `pigs play` and `dice play` share. */
#ifndef TALUS_COMMANDS_PIGS_TABLE_TALK_H
#define TALUS_COMMANDS_PIGS_TABLE_TALK_H

#include "commands/command.h"

typedef struct {
    void *game;
    bool is_simulated;
    void (*explain)(void *game);
    const char *(*prompt)(void *game); /* NULL once the game is over */
    talus_status (*advise)(void *game, talus_ctx *ctx);
    /* After INPUT the game is as it was, and the player is asked again. */
    talus_status (*move)(void *game, const char *reply, talus_ctx *ctx);
    bool (*undo)(void *game);
    /* Lets the strategies move, and tells whatever is new. */
    talus_status (*catch_up)(void *game, talus_ctx *ctx);
} talus_pigs_talk;

/* Until the game is over, or the player quits. */
TALUS_MUST_CHECK talus_status talus_pigs_talk_through(const talus_pigs_talk *talk,
                                                      talus_call *call, talus_ctx *ctx);

#endif
