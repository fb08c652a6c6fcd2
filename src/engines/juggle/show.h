/*
 * A performance. routine.c chooses a siteswap's throws and motion.c times them, or jml.c
 * reads the same from JML. Either way it becomes legs and tracks, which pose.c plays.
 */
#ifndef TALUS_JUGGLE_SHOW_H
#define TALUS_JUGGLE_SHOW_H

#include "engines/juggle/hands.h"
#include "engines/juggle/script.h"

#define TALUS_JUGGLE_EARTH_GRAVITY 980.0
#define TALUS_JUGGLE_USUAL_REBOUND 0.9
#define TALUS_JUGGLE_BALL_SIZE 8.4
#define TALUS_JUGGLE_LONGEST_SHOW 600.0 /* seconds */

/* How a trick of a routine is performed. */
typedef struct {
    talus_juggle_hands hands;
    talus_juggle_body body;
    double dwell;
    double squeeze; /* beats over which balls that land together are caught */
    double rebound;
    bool has_hand_siteswap;
    bool dwells_longest;
} talus_juggle_manner;

typedef struct {
    double start; /* in seconds */
    const talus_juggle_manner *manner;
    unsigned beat_in_act;
    bool is_transition;
} talus_juggle_beat;

/* A point that a hand passes, as a waypoint; or that a body passes, in the room. */
typedef struct {
    double seconds;
    talus_juggle_point place;
    talus_juggle_point velocity;
    bool has_velocity;
    double heading; /* of a body: radians from facing the audience */
} talus_juggle_key;

/* One loop of keys, and then the first again. */
typedef struct {
    talus_juggle_key *keys;
    size_t count;
} talus_juggle_track;

/* A ball's time in the air or in one hand, until its next leg starts. */
typedef struct {
    double start; /* seconds; it may lie outside the loop */
    size_t next;
    unsigned laps; /* the next leg is this many loops later */
    unsigned orbit;
    unsigned juggler; /* whose hand holds it, or threw it */
    talus_juggle_hand hand;
    double spread; /* centimetres outward of the hand, to part the balls of a multiplex */
    double
        heading; /* how a club points at the start: round the upright, and above level */
    double pitch;

    bool flies;
    unsigned spins;
    double gravity;
    talus_juggle_bounce bounce;
    double rebound; /* the share of its height that a bounce keeps */
    double floor;   /* of its centre */
    talus_juggle_point from;
    talus_juggle_point velocity;
} talus_juggle_leg;

/* A leg that a ball began before the loop, and how many loops before. */
typedef struct {
    size_t leg;
    unsigned laps;
} talus_juggle_origin;

typedef struct {
    talus_juggle_show show;
    talus_juggle_look look;
    talus_juggle_prop props[TALUS_JUGGLE_MAX_BALLS];
    talus_juggle_beat *beats; /* one more than the loop has */
    talus_juggle_leg *legs;
    talus_juggle_origin origins[TALUS_JUGGLE_MAX_BALLS];
    talus_juggle_track hands[TALUS_JUGGLE_MAX_JUGGLERS][2];
    talus_juggle_track bodies[TALUS_JUGGLE_MAX_JUGGLERS];
    talus_arena *arena;
} talus_juggle_performance;

/* motion.c: fills in all that moves from the whole loop, linked, given memory. */
void talus_juggle_plan_motion(talus_juggle_performance *plan,
                              const talus_juggle_pattern *pattern);

/* jml.c: the whole performance of the script's JML. */
TALUS_MUST_CHECK talus_status talus_juggle_stage_jml(talus_juggle_performance *plan,
                                                     const talus_juggle_script *script,
                                                     talus_juggle_pace pace,
                                                     talus_ctx *ctx);

/* look.c */

/* Reads the settings of the picture and of the props. `show.balls` must be set. */
TALUS_MUST_CHECK talus_status talus_juggle_read_look(talus_juggle_performance *plan,
                                                     const talus_juggle_script *script,
                                                     talus_ctx *ctx);

/* Each is false if the text is no such thing. A picture as a prop is a ball here. */
bool talus_juggle_read_prop(talus_juggle_performance *plan, talus_juggle_prop *prop,
                            const char *name);
bool talus_juggle_read_colour(int32_t *colour, const char **text);

/* Adds to `show.ignored`, unless it is there. */
void talus_juggle_note_ignored(talus_juggle_performance *plan, const char *name);

/* Balls that change places over the loop must look alike, so each takes the first's look.
 */
void talus_juggle_dress_orbits(talus_juggle_performance *plan);

/* track.c */

/* Makes room for `count` keys. False without memory. */
bool talus_juggle_track_begin(talus_juggle_track *track, size_t count,
                              talus_arena *arena);

/* Closes the loop. The keys must be in order, and there must be one at least. */
void talus_juggle_track_end(talus_juggle_track *track, double loop);

talus_juggle_key talus_juggle_track_at(const talus_juggle_track *track, double seconds);

/* One juggler faces the audience; several stand in a ring and face its centre. */
talus_juggle_key talus_juggle_usual_stance(unsigned juggler, unsigned jugglers);

/* From Juggling Lab's degrees and coordinates. */
talus_juggle_key talus_juggle_stance(double degrees, double x, double y, double z);

/* A waypoint of one hand in the room; and a direction in the room as that hand has it. */
talus_juggle_point talus_juggle_in_room(talus_juggle_point waypoint,
                                        const talus_juggle_key *body,
                                        talus_juggle_hand hand);
talus_juggle_point talus_juggle_as_felt(talus_juggle_point direction,
                                        const talus_juggle_key *body,
                                        talus_juggle_hand hand);

/* The turn from one heading to another, the short way round. */
double talus_juggle_turn_between(double from, double to);

/* flight.c */

static inline double talus_juggle_leg_seconds(const talus_juggle_performance *plan,
                                              const talus_juggle_leg *leg)
{
    return plan->legs[leg->next].start + leg->laps * plan->show.seconds - leg->start;
}

/* Aims a leg that flies, from a waypoint of its hand to one of the next leg's hand. */
void talus_juggle_launch(talus_juggle_performance *plan, talus_juggle_leg *leg,
                         talus_juggle_point from, talus_juggle_point to);

/* Its place and velocity in the room, `seconds` after the throw. */
talus_juggle_key talus_juggle_flight_at(const talus_juggle_leg *leg, double seconds);

/* The velocity at the throw or at the catch, as the hand there has it. */
talus_juggle_point talus_juggle_felt_velocity(const talus_juggle_performance *plan,
                                              const talus_juggle_leg *leg, bool is_catch);

/* Points a club as it is held, where no flight says otherwise. */
void talus_juggle_hold_level(const talus_juggle_performance *plan, talus_juggle_leg *leg);

/* The turns that a club makes in so long a flight, where no siteswap says. */
unsigned talus_juggle_spins_in(double seconds);

/* a + b * factor */
static inline talus_juggle_point
talus_juggle_step_along(talus_juggle_point a, talus_juggle_point b, double factor)
{
    return (talus_juggle_point){a.x + b.x * factor, a.y + b.y * factor,
                                a.z + b.z * factor};
}

#endif
