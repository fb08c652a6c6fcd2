/* A ball in the air: one parabola, or several with bounces between. */
#include "engines/juggle/show.h"

#include <math.h>

enum {
    BOUNCE_TRIALS = 200,
    HALVINGS = 50
};

/* In radians. A club leaves just above level, and a passed one is caught upright. */
#define THROWN_PITCH 0.3
#define CAUGHT_PITCH 0.6
#define CROSSING_TURN 0.45

talus_juggle_key talus_juggle_flight_at(const talus_juggle_leg *leg, double seconds)
{
    const double g = leg->gravity;
    talus_juggle_key at = {.place =
                               talus_juggle_step_along(leg->from, leg->velocity, seconds),
                           .velocity = leg->velocity};
    double height = leg->from.z;
    for (unsigned i = 0; i < leg->bounce.count; i++) {
        const double up = at.velocity.z;
        const double impact = sqrt(up * up + 2 * g * (height - leg->floor));
        if (seconds <= (up + impact) / g) {
            break;
        }
        seconds -= (up + impact) / g;
        height = leg->floor;
        at.velocity.z = impact * sqrt(leg->rebound);
    }
    at.place.z = height + (at.velocity.z - g * seconds / 2) * seconds;
    at.velocity.z -= g * seconds;
    return at;
}

/* Aims to meet the floor after `first` seconds. Returns how far above `height` it ends.
 */
static double try_bounce(talus_juggle_leg *leg, double first, double seconds,
                         double height)
{
    const double g = leg->gravity;
    leg->velocity.z = (leg->floor - leg->from.z) / first + g * first / 2;
    double speed = (g * first - leg->velocity.z) * sqrt(leg->rebound);
    double left = seconds - first;
    for (unsigned i = 1; i < leg->bounce.count; i++, speed *= sqrt(leg->rebound)) {
        left -= 2 * speed / g;
    }
    return leg->floor + (speed - g * left / 2) * left - height;
}

/*
 * Up to four throws fit the time. A lift is thrown up and caught rising, a force is
 * thrown down and caught falling, and "hyper" changes the catch. The nearest in style is
 * taken.
 */
static bool aim_bounces(talus_juggle_leg *leg, double seconds, double height)
{
    int best_fit = -1;
    double best = 0;
    double previous = seconds * 1e-6;
    for (unsigned trial = 1; trial <= BOUNCE_TRIALS; trial++) {
        double early = previous;
        double late = previous = seconds * pow((double)trial / BOUNCE_TRIALS, 2);
        const bool starts_high = try_bounce(leg, early, seconds, height) > 0;
        if (starts_high == (try_bounce(leg, late, seconds, height) > 0)) {
            continue;
        }
        for (unsigned i = 0; i < HALVINGS; i++) {
            const double middle = (early + late) / 2;
            *((try_bounce(leg, middle, seconds, height) > 0) == starts_high ? &early
                                                                            : &late) =
                middle;
        }
        const bool is_forced = leg->velocity.z < 0;
        const bool is_hyper =
            is_forced == (talus_juggle_flight_at(leg, seconds).velocity.z > 0);
        const int fit =
            2 * (is_forced == leg->bounce.is_forced) + (is_hyper == leg->bounce.is_hyper);
        best = fit > best_fit ? leg->velocity.z : best;
        best_fit = fit > best_fit ? fit : best_fit;
    }
    leg->velocity.z = best;
    return best_fit >= 0;
}

static talus_juggle_key body_during(const talus_juggle_performance *plan,
                                    const talus_juggle_leg *leg)
{
    return talus_juggle_track_at(&plan->bodies[leg->juggler], leg->start);
}

void talus_juggle_hold_level(const talus_juggle_performance *plan, talus_juggle_leg *leg)
{
    leg->heading = body_during(plan, leg).heading;
    leg->pitch = THROWN_PITCH;
}

void talus_juggle_launch(talus_juggle_performance *plan, talus_juggle_leg *leg,
                         talus_juggle_point from, talus_juggle_point to)
{
    talus_juggle_leg *next = &plan->legs[leg->next];
    const talus_juggle_key thrower = body_during(plan, leg);
    const talus_juggle_key catcher = body_during(plan, next);
    const double seconds = talus_juggle_leg_seconds(plan, leg);
    from.x += leg->spread;
    to.x += next->spread;
    leg->from = talus_juggle_in_room(from, &thrower, leg->hand);
    to = talus_juggle_in_room(to, &catcher, next->hand);
    const talus_juggle_point travel = talus_juggle_step_along(to, leg->from, -1);
    leg->velocity = talus_juggle_step_along((talus_juggle_point){0}, travel, 1 / seconds);

    /* With too little time for so many bounces, it makes fewer. */
    leg->bounce.count = fmin(leg->from.z, to.z) > leg->floor ? leg->bounce.count : 0;
    while (leg->bounce.count > 0 && !aim_bounces(leg, seconds, to.z)) {
        leg->bounce.count--;
    }
    if (leg->bounce.count == 0) {
        leg->velocity.z = travel.z / seconds + leg->gravity * seconds / 2;
    }
    plan->look.has_bounces |= leg->bounce.count > 0;

    const bool is_pass = next->juggler != leg->juggler;
    const double across =
        leg->hand == TALUS_JUGGLE_RIGHT ? CROSSING_TURN : -CROSSING_TURN;
    leg->heading =
        is_pass ? atan2(travel.x, travel.y)
                : thrower.heading + (next->hand != leg->hand ? across : -across / 2);
    leg->pitch = THROWN_PITCH;
    next->heading = leg->heading + (is_pass ? M_PI : 0);
    next->pitch = is_pass ? M_PI / 2 : CAUGHT_PITCH;
}

talus_juggle_point talus_juggle_felt_velocity(const talus_juggle_performance *plan,
                                              const talus_juggle_leg *leg, bool is_catch)
{
    const talus_juggle_leg *at = is_catch ? &plan->legs[leg->next] : leg;
    const talus_juggle_key body = body_during(plan, at);
    const double seconds = is_catch ? talus_juggle_leg_seconds(plan, leg) : 0;
    return talus_juggle_as_felt(talus_juggle_flight_at(leg, seconds).velocity, &body,
                                at->hand);
}

unsigned talus_juggle_spins_in(double seconds)
{
    return (unsigned)fmin(floor(seconds / 0.45 + 0.3), 10);
}
