/* A game at the table, known from the answers to a round of questions. */
#ifndef TALUS_COMMANDS_HILO_SITTING_H
#define TALUS_COMMANDS_HILO_SITTING_H

#include "commands/hilo/hilo.h"

/* The questions, in the order they are asked. */
typedef enum {
    TALUS_HILO_FIRST_CARD,
    TALUS_HILO_CALLS_SEEN,
    TALUS_HILO_YOUR_CALL,
    TALUS_HILO_ALL_CALLS,
    TALUS_HILO_NEXT_CARD,
    TALUS_HILO_OVER
} talus_hilo_stage;

typedef struct {
    talus_hilo_stage stage;
    unsigned round;
    talus_hilo_seen seen; /* before the card that shows */
    talus_hilo_turn turn;
    double advised; /* the chance of calling higher; 1/2 until advice is given */
    bool calls_higher;
    const char *ending;
} talus_hilo_sitting;

talus_hilo_sitting talus_hilo_sitting_begin(const talus_hilo_setup *setup);

/* Applies the answer to the question that is due. After INPUT, `now` is of no more use.
 */
TALUS_MUST_CHECK talus_status talus_hilo_sitting_answer(talus_hilo_sitting *now,
                                                        const char *reply,
                                                        const talus_hilo_setup *setup,
                                                        talus_ctx *ctx);

/* Reports the advice on the card that shows, and sets `now->advised`. */
TALUS_MUST_CHECK talus_status talus_hilo_sitting_advise(talus_hilo_sitting *now,
                                                        talus_report *report,
                                                        const talus_hilo_setup *setup,
                                                        talus_call *call, talus_ctx *ctx);

#endif
