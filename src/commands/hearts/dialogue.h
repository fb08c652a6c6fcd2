/* A game at the terminal: its state, and what is told to the person in seat 0. */
#ifndef TALUS_COMMANDS_HEARTS_DIALOGUE_H
#define TALUS_COMMANDS_HEARTS_DIALOGUE_H

#include "commands/hearts/hearts.h"
#include "commands/save.h"

typedef struct {
    talus_call *call;
    talus_report *report;
    talus_hearts_record record;
    talus_hearts_player adviser;
    talus_hearts_view view; /* of seat 0, now */
    const char *path;       /* of the record; NULL while it is not saved */
    talus_saved_game file;  /* at that path */
    size_t steps_told;
    bool is_real;
    bool has_quit;
} talus_hearts_dialogue;

/* The tricks, passes and scores since the last telling. */
void talus_hearts_tell_news(talus_hearts_dialogue *self);

/* What the next question needs: the trick, the hand, and at a real table advice. */
TALUS_MUST_CHECK talus_status talus_hearts_tell_position(talus_hearts_dialogue *self,
                                                         talus_ctx *ctx);

TALUS_MUST_CHECK talus_status talus_hearts_tell_hint(talus_hearts_dialogue *self,
                                                     talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_hearts_tell_odds(talus_hearts_dialogue *self,
                                                     talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_hearts_tell_scores(talus_hearts_dialogue *self,
                                                       talus_ctx *ctx);

#endif
