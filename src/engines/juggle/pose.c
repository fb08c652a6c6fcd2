/* Where every ball and limb is at one moment of a performance. */
#include "engines/juggle/show.h"

#include <math.h>

/* A waypoint of (0,0,0) is this far in front of the juggler and above the floor. */
#define HANDS_FORWARD 30.0
#define HANDS_HEIGHT 104.0

double talus_juggle_seconds_at(const talus_juggle_performance *plan, double beat)
{
    const double cycle = plan->pattern.cycle;
    const double laps = floor(beat / cycle);
    const double within = beat - laps * cycle;
    const talus_juggle_beat *now = &plan->beats[(size_t)fmin(fmax(within, 0), cycle - 1)];
    return laps * plan->show.seconds + now->start +
           (within - (double)(now - plan->beats)) * (now[1].start - now->start);
}

/* One juggler faces the audience; several stand in a ring and face its centre. */
static talus_juggle_point facing(unsigned juggler, unsigned jugglers)
{
    const double angle = jugglers == 1 ? M_PI / 2 : 2 * M_PI * juggler / jugglers;
    return (talus_juggle_point){cos(angle), sin(angle), 0};
}

static talus_juggle_point outward(talus_juggle_point forward, talus_juggle_hand hand)
{
    const double side = hand == TALUS_JUGGLE_RIGHT ? 1 : -1;
    return (talus_juggle_point){-forward.y * side, forward.x * side, 0};
}

talus_juggle_point talus_juggle_as_felt(talus_juggle_point direction, unsigned juggler,
                                        unsigned jugglers, talus_juggle_hand hand)
{
    const talus_juggle_point forward = facing(juggler, jugglers);
    const talus_juggle_point out = outward(forward, hand);
    return (talus_juggle_point){direction.x * out.x + direction.y * out.y,
                                direction.x * forward.x + direction.y * forward.y,
                                direction.z};
}

static talus_juggle_point in_room(talus_juggle_point waypoint, unsigned juggler,
                                  unsigned jugglers, talus_juggle_hand hand)
{
    const talus_juggle_point forward = facing(juggler, jugglers);
    const double ring = jugglers == 1 ? 0 : 85 + 15.0 * jugglers;
    const talus_juggle_point ahead =
        talus_juggle_step_along((talus_juggle_point){.z = HANDS_HEIGHT + waypoint.z},
                                forward, HANDS_FORWARD + waypoint.y - ring);
    return talus_juggle_step_along(ahead, outward(forward, hand), waypoint.x);
}

/* A cubic through the keys on either side, with their velocities. */
static talus_juggle_point hand_at(const talus_juggle_performance *plan, unsigned juggler,
                                  talus_juggle_hand hand, double seconds)
{
    const talus_juggle_track *track = &plan->tracks[juggler][hand];
    const double loop = plan->show.seconds;
    seconds -= floor((seconds - track->keys[0].seconds) / loop) * loop;
    size_t low = 0;
    for (size_t high = track->count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(track->keys[middle].seconds <= seconds ? &low : &high) = middle;
    }
    const talus_juggle_key *a = &track->keys[low];
    const talus_juggle_key *b = a + 1;
    const double span = b->seconds - a->seconds;
    const double t = (seconds - a->seconds) / span;
    talus_juggle_point at = talus_juggle_step_along(
        a->place, talus_juggle_step_along(b->place, a->place, -1), t * t * (3 - 2 * t));
    at = talus_juggle_step_along(at, a->velocity, span * t * (1 - t) * (1 - t));
    return talus_juggle_step_along(at, b->velocity, span * t * t * (t - 1));
}

typedef struct {
    talus_juggle_point from;
    talus_juggle_point velocity;
    double seconds;
} parabola;

static parabola parabola_of(const talus_juggle_performance *plan, size_t index)
{
    const talus_juggle_toss *toss = &plan->pattern.tosses[index];
    const talus_juggle_throw *throw = &toss->is;
    const unsigned jugglers = plan->pattern.jugglers;
    talus_juggle_point from = plan->flights[index].from;
    talus_juggle_point to = plan->flights[toss->next].caught_at;
    from.x += plan->flights[index].spread;
    to.x += plan->flights[toss->next].spread;
    parabola path = {
        .from = in_room(from, throw->juggler, jugglers, throw->hand),
        .seconds = talus_juggle_seconds_at(plan, talus_juggle_catch_beat(plan, index)) -
                   talus_juggle_seconds_at(plan, plan->flights[index].release),
    };
    const talus_juggle_point travel = talus_juggle_step_along(
        in_room(to, throw->to_juggler, jugglers, throw->to_hand), path.from, -1);
    path.velocity = talus_juggle_step_along(
        (talus_juggle_point){.z = plan->show.gravity * path.seconds / 2}, travel,
        1 / path.seconds);
    return path;
}

talus_juggle_point talus_juggle_flight_velocity(const talus_juggle_performance *plan,
                                                size_t toss, double share)
{
    parabola path = parabola_of(plan, toss);
    path.velocity.z -= plan->show.gravity * path.seconds * share;
    return path.velocity;
}

static talus_juggle_ball ball_at(const talus_juggle_performance *plan,
                                 talus_juggle_origin origin, double beat, double seconds)
{
    const talus_juggle_toss *tosses = plan->pattern.tosses;
    size_t index = origin.toss;
    double shift = -(double)origin.laps * plan->pattern.cycle; /* of the toss's loop */
    for (;;) {
        const talus_juggle_toss *toss = &tosses[index];
        const double next_shift =
            shift + toss->is.beat + toss->is.height - tosses[toss->next].is.beat;
        if (beat < plan->flights[toss->next].release + next_shift) {
            break;
        }
        index = toss->next;
        shift = next_shift;
    }
    const talus_juggle_throw *throw = &tosses[index].is;
    const talus_juggle_flight *flight = &plan->flights[index];
    const double flown = (beat - shift - flight->release) /
                         (talus_juggle_catch_beat(plan, index) - flight->release);
    talus_juggle_ball ball = {.orbit = throw->orbit,
                              .in_hand = flight->is_held || flown >= 1};
    ball.juggler = ball.in_hand ? throw->to_juggler : throw->juggler;
    ball.hand = ball.in_hand ? throw->to_hand : throw->hand;
    if (ball.in_hand) {
        const double spread = plan->flights[tosses[index].next].spread;
        talus_juggle_point at = hand_at(plan, ball.juggler, ball.hand, seconds);
        at.x += spread + (flight->spread - spread) * fmax(0, 1 - flown);
        ball.place = in_room(at, ball.juggler, plan->pattern.jugglers, ball.hand);
        return ball;
    }
    const parabola path = parabola_of(plan, index);
    const double time = seconds - talus_juggle_seconds_at(plan, flight->release + shift);
    ball.place = talus_juggle_step_along(path.from, path.velocity, time);
    ball.place.z -= plan->show.gravity * time * time / 2;
    return ball;
}

/* The body leans a little after the hands, and each elbow follows its hand part way. */
static talus_juggle_figure figure_at(const talus_juggle_performance *plan,
                                     unsigned juggler, double seconds)
{
    const unsigned jugglers = plan->pattern.jugglers;
    const talus_juggle_point hands[] = {
        hand_at(plan, juggler, TALUS_JUGGLE_RIGHT, seconds),
        hand_at(plan, juggler, TALUS_JUGGLE_LEFT, seconds)};
    const double lean = 0.06 * (hands[TALUS_JUGGLE_RIGHT].x - hands[TALUS_JUGGLE_LEFT].x);
    const double back = -HANDS_FORWARD;
    talus_juggle_figure figure = {
        .facing = facing(juggler, jugglers),
        .head = in_room((talus_juggle_point){lean, back, 60}, juggler, jugglers,
                        TALUS_JUGGLE_RIGHT),
    };
    for (talus_juggle_hand hand = 0; hand < 2; hand++) {
        const double out = hand == TALUS_JUGGLE_RIGHT ? lean : -lean;
        const talus_juggle_point elbow = talus_juggle_step_along(
            (talus_juggle_point){19 + out, back + 4, 11}, hands[hand], 0.35);
        figure.hands[hand] = in_room(hands[hand], juggler, jugglers, hand);
        figure.elbows[hand] = in_room(elbow, juggler, jugglers, hand);
        figure.shoulders[hand] =
            in_room((talus_juggle_point){18 + out, back, 42}, juggler, jugglers, hand);
        figure.hips[hand] =
            in_room((talus_juggle_point){12, back, -14}, juggler, jugglers, hand);
        figure.feet[hand] = in_room((talus_juggle_point){16, back, -HANDS_HEIGHT},
                                    juggler, jugglers, hand);
    }
    return figure;
}

double talus_juggle_show_pose(talus_juggle_ball *balls, talus_juggle_figure *figures,
                              const talus_juggle_show *show, double seconds)
{
    const talus_juggle_performance *plan = (const talus_juggle_performance *)show;
    seconds = fmin(fmax(seconds, 0), show->seconds);
    const talus_juggle_beat *now = plan->beats;
    while (now + 1 < plan->beats + plan->pattern.cycle && now[1].start <= seconds) {
        now++;
    }
    const double beat = (double)(now - plan->beats) +
                        (seconds - now->start) / (now[1].start - now->start);
    for (unsigned i = 0; i < show->balls; i++) {
        balls[i] = ball_at(plan, plan->origins[i], beat, seconds);
    }
    for (unsigned i = 0; i < plan->pattern.jugglers; i++) {
        figures[i] = figure_at(plan, i, seconds);
    }
    return beat;
}
