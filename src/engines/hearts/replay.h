/* Going through a game again, as one seat saw it. */
#ifndef TALUS_HEARTS_REPLAY_H
#define TALUS_HEARTS_REPLAY_H

#include <talus/hearts.h>

/* What the finished hands have shown of the others' styles. */
typedef struct {
    talus_hearts_reading reading;
    double hands; /* that it rests on, the older ones faded */
} talus_hearts_memory;

void talus_hearts_memory_init(talus_hearts_memory *memory);

/* Adds a hand, from the view at its end. The model must have its network. */
TALUS_MUST_CHECK talus_status talus_hearts_remember(talus_hearts_memory *memory,
                                                    const talus_hearts_view *view,
                                                    const talus_hearts_model *model,
                                                    talus_ctx *ctx);

typedef struct {
    const talus_hearts_game *game;
    const talus_hearts_model *model; /* NULL, or without a network, to remember nothing */
    unsigned seat;
    /* Optional: called before each step, with what the seat knew then. */
    void (*visit)(size_t step, const talus_hearts_view *view,
                  const talus_hearts_reading *reading, void *state);
    void *state;
} talus_hearts_replay;

/* Sets `reading` to what the seat makes of all the finished hands. */
TALUS_MUST_CHECK talus_status talus_hearts_go_through(talus_hearts_reading *reading,
                                                      const talus_hearts_replay *replay,
                                                      talus_ctx *ctx);

#endif
