/* The paths of hands and bodies, and the step from a juggler's frame to the room's. */
#include "engines/juggle/show.h"

#include <math.h>

/* In centimetres. A waypoint of (0,0,0) is this far before and above a body's place. */
#define HANDS_FORWARD 30.0
#define HANDS_HEIGHT 104.0

/* A hand takes up a ball's velocity only as far as this carries it. */
#define LONGEST_SWING 32.0

#define INSTANT 1e-9

bool talus_juggle_track_begin(talus_juggle_track *track, size_t count, talus_arena *arena)
{
    *track = (talus_juggle_track){
        talus_arena_allocate(arena, count + 2, sizeof *track->keys), 0};
    return track->keys != NULL;
}

/* Where no ball gives a velocity, the path sweeps on from one neighbour to the other. */
void talus_juggle_track_end(talus_juggle_track *track, double loop)
{
    talus_juggle_key *keys = track->keys;
    const size_t count = track->count;
    for (size_t i = 0; i < count; i++) {
        const talus_juggle_key *before = &keys[(i + count - 1) % count];
        const talus_juggle_key *after = &keys[(i + 1) % count];
        const double since = keys[i].seconds - before->seconds + (i == 0 ? loop : 0);
        const double until =
            after->seconds - keys[i].seconds + (i + 1 == count ? loop : 0);
        const double span = fmax(since + until, INSTANT);
        const talus_juggle_point v = keys[i].velocity;
        const double swing = hypot(hypot(v.x, v.y), v.z) * span / 2;
        keys[i].velocity =
            keys[i].has_velocity
                ? talus_juggle_step_along((talus_juggle_point){0}, v,
                                          swing > LONGEST_SWING ? LONGEST_SWING / swing
                                                                : 1)
                : talus_juggle_step_along(
                      (talus_juggle_point){0},
                      talus_juggle_step_along(after->place, before->place, -1), 1 / span);
    }
    keys[count] = keys[0];
    keys[count].seconds += loop;
}

double talus_juggle_turn_between(double from, double to)
{
    return remainder(to - from, 2 * M_PI);
}

/* A cubic through the keys on either side, with their velocities. */
talus_juggle_key talus_juggle_track_at(const talus_juggle_track *track, double seconds)
{
    const double loop = track->keys[track->count].seconds - track->keys[0].seconds;
    seconds -= floor((seconds - track->keys[0].seconds) / loop) * loop;
    size_t low = 0;
    for (size_t high = track->count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(track->keys[middle].seconds <= seconds ? &low : &high) = middle;
    }
    const talus_juggle_key *a = &track->keys[low];
    const talus_juggle_key *b = a + 1;
    const double span = fmax(b->seconds - a->seconds, INSTANT);
    const double t = (seconds - a->seconds) / span;
    talus_juggle_point at = talus_juggle_step_along(
        a->place, talus_juggle_step_along(b->place, a->place, -1), t * t * (3 - 2 * t));
    at = talus_juggle_step_along(at, a->velocity, span * t * (1 - t) * (1 - t));
    return (talus_juggle_key){
        .seconds = seconds,
        .place = talus_juggle_step_along(at, b->velocity, span * t * t * (t - 1)),
        .heading = a->heading + t * talus_juggle_turn_between(a->heading, b->heading),
    };
}

talus_juggle_key talus_juggle_usual_stance(unsigned juggler, unsigned jugglers)
{
    const double heading = jugglers == 1 ? 0 : M_PI / 2 - 2 * M_PI * juggler / jugglers;
    const double ring = jugglers == 1 ? 0 : 85 + 15.0 * jugglers;
    return (talus_juggle_key){.place = {-ring * sin(heading), -ring * cos(heading), 0},
                              .heading = heading};
}

/* There x runs to the juggler's right, and z is the height of the waist, usually 100. */
talus_juggle_key talus_juggle_stance(double degrees, double x, double y, double z)
{
    return (talus_juggle_key){.place = {-x, y, z - 100}, .heading = degrees * M_PI / 180};
}

static talus_juggle_point forward_of(const talus_juggle_key *body)
{
    return (talus_juggle_point){sin(body->heading), cos(body->heading), 0};
}

static talus_juggle_point outward(talus_juggle_point forward, talus_juggle_hand hand)
{
    const double side = hand == TALUS_JUGGLE_RIGHT ? 1 : -1;
    return (talus_juggle_point){-forward.y * side, forward.x * side, 0};
}

talus_juggle_point talus_juggle_as_felt(talus_juggle_point direction,
                                        const talus_juggle_key *body,
                                        talus_juggle_hand hand)
{
    const talus_juggle_point forward = forward_of(body);
    const talus_juggle_point out = outward(forward, hand);
    return (talus_juggle_point){direction.x * out.x + direction.y * out.y,
                                direction.x * forward.x + direction.y * forward.y,
                                direction.z};
}

talus_juggle_point talus_juggle_in_room(talus_juggle_point waypoint,
                                        const talus_juggle_key *body,
                                        talus_juggle_hand hand)
{
    const talus_juggle_point forward = forward_of(body);
    talus_juggle_point at =
        talus_juggle_step_along(body->place, forward, HANDS_FORWARD + waypoint.y);
    at.z += HANDS_HEIGHT + waypoint.z;
    return talus_juggle_step_along(at, outward(forward, hand), waypoint.x);
}
