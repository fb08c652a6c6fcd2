/* The events of a JML pattern, with the images that its symmetries give them. */
#ifndef TALUS_JUGGLE_EVENTS_H
#define TALUS_JUGGLE_EVENTS_H

#include "engines/juggle/show.h"

typedef struct {
    unsigned char to[TALUS_JUGGLE_MAX_BALLS];
} talus_juggle_permutation;

/* A hand at a place and time. Its element's children say what it throws or catches. */
typedef struct {
    const talus_juggle_xml *element;
    double seconds;
    unsigned hand;                  /* twice the juggler, plus the talus_juggle_hand */
    talus_juggle_point place;       /* as a waypoint */
    talus_juggle_permutation paths; /* from those that its element names */
} talus_juggle_event;

typedef struct {
    unsigned jugglers;
    unsigned paths;
    double delay;                    /* seconds after which it repeats, */
    talus_juggle_permutation onward; /* with each path's part played by this one */
    talus_juggle_event *events;      /* of one delay from time 0, in order */
    size_t count;
} talus_juggle_events;

/* Errors: INPUT (with the line), LIMIT, MEMORY. */
TALUS_MUST_CHECK talus_status talus_juggle_read_events(talus_juggle_events *all,
                                                       const talus_juggle_xml *pattern,
                                                       talus_arena *arena,
                                                       talus_ctx *ctx);

/* The same event one delay later. */
void talus_juggle_delay_event(talus_juggle_event *event, const talus_juggle_events *all);

/* An attribute from `least` to `most`. If it is left out, NAN in `number` is refused. */
TALUS_MUST_CHECK talus_status talus_juggle_jml_number(double *number,
                                                      const talus_juggle_xml *element,
                                                      const char *name, double least,
                                                      double most, talus_ctx *ctx);

#endif
