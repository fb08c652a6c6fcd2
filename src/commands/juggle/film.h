/* A performance as the points of a picture, for each of many moments. */
#ifndef TALUS_COMMANDS_JUGGLE_FILM_H
#define TALUS_COMMANDS_JUGGLE_FILM_H

#include "commands/juggle/juggle.h"

/* In centimetres. */
#define TALUS_FILM_HEAD_RADIUS 11.0

/* The points of a figure. A limb is a run of them. */
enum {
    TALUS_FILM_HEAD,
    TALUS_FILM_NOSE,
    TALUS_FILM_TORSO,
    TALUS_FILM_LEGS = TALUS_FILM_TORSO + 4,
    TALUS_FILM_ARMS = TALUS_FILM_LEGS + 4,
    TALUS_FILM_FIGURE_POINTS = TALUS_FILM_ARMS + 6
};

/*
 * A ball is its centre, and a square its corners. A club is its knob, its neck, its belly
 * and its tip. A ring is its rim, and then a mark on it that shows the spin.
 */
enum {
    TALUS_FILM_RIM_POINTS = 16,
    TALUS_FILM_FLOOR_POINTS = 40
};

typedef struct {
    const talus_juggle_show *show;
    const talus_juggle_look *look;
    size_t pose_count;
    size_t point_count; /* in each pose: the figures, and then the props */
    talus_xy *points;   /* centimetres, with y downward */
    double *beats;      /* of each pose */
    size_t first_point[TALUS_JUGGLE_MAX_BALLS + 1]; /* of each prop */
    unsigned orbits[TALUS_JUGGLE_MAX_BALLS];
    double nearness[TALUS_JUGGLE_MAX_JUGGLERS]; /* of each juggler, on average */
    bool has_floor;
    talus_xy floor[TALUS_FILM_FLOOR_POINTS];
} talus_juggle_film;

/* Set `show` and `look`, and nothing else. Errors: LIMIT, MEMORY, CANCELLED. */
TALUS_MUST_CHECK talus_status talus_juggle_film_record(talus_juggle_film *reel,
                                                       talus_arena *arena,
                                                       talus_ctx *ctx);

#endif
