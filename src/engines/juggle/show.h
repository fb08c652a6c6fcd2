/* A performance: routine.c chooses its throws, motion.c times them, pose.c plays them. */
#ifndef TALUS_JUGGLE_SHOW_H
#define TALUS_JUGGLE_SHOW_H

#include "engines/juggle/hands.h"

typedef struct {
    double start; /* in seconds */
    double dwell;
    const talus_juggle_hands *hands;
    unsigned beat_in_act;
} talus_juggle_beat;

/* A toss's ball from leaving the hand to the next catch. Times are in beats. */
typedef struct {
    double release;
    double catch_before; /* when the hand caught it for this toss */
    bool is_held;
    double spread; /* centimetres outward of the hand, to part the balls of a multiplex */
    talus_juggle_point from; /* the hand, as a waypoint */
    talus_juggle_point caught_at;
    const talus_juggle_stroke *stroke;
} talus_juggle_flight;

/* A point that a hand passes, as a waypoint. */
typedef struct {
    double seconds;
    talus_juggle_point place;
    talus_juggle_point velocity;
} talus_juggle_key;

/* One loop of keys, and then the first again. */
typedef struct {
    talus_juggle_key *keys;
    size_t count;
} talus_juggle_track;

/* The toss that a ball made last before the loop, and how many loops ago. */
typedef struct {
    size_t toss;
    int laps;
} talus_juggle_origin;

typedef struct {
    talus_juggle_show show;
    talus_juggle_pattern pattern; /* of the whole loop, linked */
    talus_juggle_beat *beats;     /* one more than the loop has */
    talus_juggle_flight *flights; /* for each toss */
    talus_juggle_origin *origins; /* for each ball */
    talus_juggle_track tracks[TALUS_JUGGLE_MAX_JUGGLERS][2];
} talus_juggle_performance;

/* motion.c: fills `flights`, `origins` and `tracks`, given memory. */
void talus_juggle_plan_motion(talus_juggle_performance *plan);

/* pose.c */

/* `beat` may lie in an earlier or a later loop. */
double talus_juggle_seconds_at(const talus_juggle_performance *plan, double beat);

/* The velocity, in the room, of the ball of a toss at a share of its flight. */
talus_juggle_point talus_juggle_flight_velocity(const talus_juggle_performance *plan,
                                                size_t toss, double share);

/* A direction in the room as one hand of a juggler has it: outward, forward and up. */
talus_juggle_point talus_juggle_as_felt(talus_juggle_point direction, unsigned juggler,
                                        unsigned jugglers, talus_juggle_hand hand);

/* The beat, counted from the toss's own loop, on which its ball is caught. */
static inline double talus_juggle_catch_beat(const talus_juggle_performance *plan,
                                             size_t index)
{
    const talus_juggle_toss *toss = &plan->pattern.tosses[index];
    return toss->is.beat + toss->is.height + plan->flights[toss->next].catch_before -
           plan->pattern.tosses[toss->next].is.beat;
}

/* a + b * factor */
static inline talus_juggle_point
talus_juggle_step_along(talus_juggle_point a, talus_juggle_point b, double factor)
{
    return (talus_juggle_point){a.x + b.x * factor, a.y + b.y * factor,
                                a.z + b.z * factor};
}

#endif
