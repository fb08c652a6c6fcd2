/* Juggling Lab's notations for the paths of hands, such as "(10)(32.5).", and of bodies.
 */
#ifndef TALUS_JUGGLE_HANDS_H
#define TALUS_JUGGLE_HANDS_H

#include "engines/juggle/pattern.h"

typedef struct {
    talus_juggle_point place; /* x outward, y forward, z up */
    bool is_empty;            /* a dash: it takes time, but the hand may be anywhere */
} talus_juggle_waypoint;

/* One throw, that hand's next catch, and the points before, between and after them. */
typedef struct {
    const talus_juggle_waypoint *points;
    size_t count;
    size_t throw_at;
    size_t catch_at;
} talus_juggle_stroke;

typedef struct {
    const talus_juggle_stroke *strokes[TALUS_JUGGLE_MAX_JUGGLERS];
    unsigned counts[TALUS_JUGGLE_MAX_JUGGLERS];
    unsigned jugglers; /* 0 where no paths were given; any more jugglers reuse them */
} talus_juggle_hands;

TALUS_MUST_CHECK talus_status talus_juggle_parse_hands(talus_juggle_hands *hands,
                                                       const char *text,
                                                       talus_arena *arena,
                                                       talus_ctx *ctx);

typedef struct {
    double numbers[4]; /* angle, x, y and z, as they are written */
    bool is_empty;
} talus_juggle_stance_text;

/* Those of one beat, evenly spaced in it. */
typedef struct {
    const talus_juggle_stance_text *stances;
    size_t count;
} talus_juggle_steps;

typedef struct {
    const talus_juggle_steps *beats[TALUS_JUGGLE_MAX_JUGGLERS];
    unsigned counts[TALUS_JUGGLE_MAX_JUGGLERS]; /* 0 for one who stands as usual */
} talus_juggle_body;

TALUS_MUST_CHECK talus_status talus_juggle_parse_body(talus_juggle_body *body,
                                                      const char *text,
                                                      talus_arena *arena, talus_ctx *ctx);

/* Writes out each "(group)^count" in the setting `name`. Errors: LIMIT. */
TALUS_MUST_CHECK talus_status talus_juggle_expand_repeats(const char **expanded,
                                                          const char *text,
                                                          const char *name,
                                                          talus_arena *arena,
                                                          talus_ctx *ctx);

#endif
