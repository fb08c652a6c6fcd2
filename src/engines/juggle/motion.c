/* When and where each ball is thrown and caught, and the hands' paths through those
 * points. */
#include "engines/juggle/show.h"

#include <math.h>

/* In beats. */
#define QUICK_HOLD 0.5 /* before a 1, which must leave early to arrive in time */
#define SHORTEST_FLIGHT 0.3
#define SHORTEST_HOLD 0.025

/* In centimetres. A hand takes up a ball's velocity only as far as this carries it. */
#define LONGEST_SWING 32.0
#define MULTIPLEX_WIDTH 7.0

/* What one hand does on one beat: a run of tosses. */
typedef struct {
    size_t first;
    size_t end;
} turn;

typedef struct {
    turn *turns;
    size_t count;
} turn_list;

static turn_list find_turns(const talus_juggle_pattern *pattern, unsigned juggler,
                            talus_juggle_hand hand)
{
    turn_list list = {talus_arena_allocate(pattern->arena, pattern->cycle, sizeof(turn)),
                      0};
    for (size_t i = 0; list.turns && i < pattern->count; i++) {
        const talus_juggle_throw *throw = &pattern->tosses[i].is;
        if (throw->juggler != juggler || throw->hand != hand) {
            continue;
        }
        if (list.count == 0 ||
            pattern->tosses[list.turns[list.count - 1].first].is.beat != throw->beat) {
            list.turns[list.count++].first = i;
        }
        list.turns[list.count - 1].end = i + 1;
    }
    return list;
}

static bool stays_in_hand(const talus_juggle_toss *toss)
{
    const talus_juggle_throw *throw = &toss->is;
    return throw->to_hand == throw->hand && throw->to_juggler == throw->juggler &&
           (toss->modifier == 'H' || (throw->height <= 2 && toss->modifier != 'T') ||
            throw->height == 0);
}

/* The right hand of a synchronous pair takes the group after the left hand's. */
static const talus_juggle_stroke *stroke_of(const talus_juggle_performance *plan,
                                            const talus_juggle_toss *toss)
{
    const talus_juggle_beat *beat = &plan->beats[toss->is.beat];
    if (beat->hands->jugglers == 0) {
        return NULL;
    }
    const unsigned juggler = toss->is.juggler % beat->hands->jugglers;
    const unsigned index =
        beat->beat_in_act + (toss->paired && toss->is.hand == TALUS_JUGGLE_RIGHT);
    return &beat->hands->strokes[juggler][index % beat->hands->counts[juggler]];
}

/* Without given paths, high throws go from inside to outside and flat ones straight over.
 */
static talus_juggle_point usual_place(unsigned height, bool is_catch)
{
    if (height <= 2) {
        return (talus_juggle_point){.x = 23};
    }
    return is_catch ? (talus_juggle_point){.x = 29 + fmin(height, 12), .z = 3}
                    : (talus_juggle_point){.x = 6 + fmin(height, 12)};
}

static void plan_turn(talus_juggle_performance *plan, turn now, turn before,
                      const unsigned *highest_arrival)
{
    const talus_juggle_toss *tosses = plan->pattern.tosses;
    const unsigned cycle = plan->pattern.cycle;
    const unsigned beat = tosses[now.first].is.beat;
    const bool hurries = (tosses[before.first].is.beat + 1) % cycle == beat;
    const double dwell = plan->beats[beat].dwell / (hurries ? 2 : 1);
    unsigned highest = 0;
    unsigned arrival = 0;
    bool leaves_early = false;
    for (size_t i = now.first; i < now.end; i++) {
        highest = tosses[i].is.height > highest ? tosses[i].is.height : highest;
        arrival = highest_arrival[i] > arrival ? highest_arrival[i] : arrival;
        leaves_early |= tosses[i].is.height == 1;
    }
    const talus_juggle_stroke *stroke = stroke_of(plan, &tosses[now.first]);
    const talus_juggle_stroke *earlier = stroke_of(plan, &tosses[before.first]);
    const double others = (double)(now.end - now.first - 1);
    for (size_t i = now.first; i < now.end; i++) {
        plan->flights[i] = (talus_juggle_flight){
            .release = beat - (leaves_early ? fmax(0, dwell - QUICK_HOLD) : 0),
            .catch_before = beat - dwell,
            .is_held = stays_in_hand(&tosses[i]),
            .spread = others > 0
                          ? MULTIPLEX_WIDTH * ((double)(i - now.first) / others - 0.5)
                          : 0,
            .from = stroke ? stroke->points[stroke->throw_at].place
                           : usual_place(highest, false),
            .caught_at = earlier ? earlier->points[earlier->catch_at].place
                                 : usual_place(arrival, true),
            .stroke = stroke,
        };
    }
}

static void delay_turn(talus_juggle_performance *plan, size_t member, double by)
{
    const talus_juggle_pattern *pattern = &plan->pattern;
    const talus_juggle_throw *throw = &pattern->tosses[member].is;
    const size_t end = talus_juggle_first_on(pattern, throw->beat + 1);
    for (size_t i = talus_juggle_first_on(pattern, throw->beat); i < end; i++) {
        if (talus_juggle_source(pattern, &pattern->tosses[i].is) ==
            talus_juggle_source(pattern, throw)) {
            talus_juggle_flight *flight = &plan->flights[i];
            flight->catch_before += by;
            flight->release = fmax(flight->release, flight->catch_before + SHORTEST_HOLD);
        }
    }
}

/*
 * A catch waits for a ball that left too late. No release passes its own beat, and a
 * delay shrinks with each throw that hands it on, so this settles.
 */
static void leave_time_to_fly(talus_juggle_performance *plan)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < plan->pattern.count; i++) {
            const talus_juggle_toss *toss = &plan->pattern.tosses[i];
            const double lack = toss->is.height == 0
                                    ? 0
                                    : plan->flights[i].release + SHORTEST_FLIGHT -
                                          talus_juggle_catch_beat(plan, i);
            if (lack > 1e-9) {
                delay_turn(plan, toss->next, lack);
                has_changed = true;
            }
        }
    }
}

typedef struct {
    talus_juggle_track *track;
    bool *has_velocity;
} track_builder;

static void add_key(track_builder *build, double seconds, talus_juggle_point place,
                    const talus_juggle_point *velocity)
{
    build->has_velocity[build->track->count] = velocity != NULL;
    build->track->keys[build->track->count++] = (talus_juggle_key){
        seconds, place, velocity ? *velocity : (talus_juggle_point){0}};
}

/* Points `first` to `end` of a stroke, at the times `start`, `start + step` and so on. */
static void add_waypoints(track_builder *build, const talus_juggle_stroke *stroke,
                          size_t first, size_t end, double start, double step)
{
    for (size_t i = first; i < end; i++) {
        if (!stroke->points[i].is_empty) {
            add_key(build, start + step * (double)(i - first), stroke->points[i].place,
                    NULL);
        }
    }
}

/* Of the first ball that the turn really throws, or catches; false if there is none. */
static bool find_velocity(talus_juggle_point *velocity,
                          const talus_juggle_performance *plan, turn which,
                          const size_t *arrivals)
{
    const talus_juggle_throw *own = &plan->pattern.tosses[which.first].is;
    for (size_t i = which.first; i < which.end; i++) {
        const size_t toss = arrivals ? arrivals[i] : i;
        if (plan->pattern.tosses[i].is.height > 0 && !plan->flights[toss].is_held) {
            *velocity = talus_juggle_as_felt(
                talus_juggle_flight_velocity(plan, toss, arrivals ? 1 : 0), own->juggler,
                plan->pattern.jugglers, own->hand);
            return true;
        }
    }
    return false;
}

/* From the throw of `now` up to, but without, the throw of `next`. */
static void add_stroke(track_builder *build, const talus_juggle_performance *plan,
                       turn now, turn next, const size_t *arrivals)
{
    static const talus_juggle_stroke plain = {.count = 2, .catch_at = 1};
    const talus_juggle_flight *out = &plan->flights[now.first];
    const talus_juggle_flight *in = &plan->flights[next.first];
    const talus_juggle_stroke *stroke = out->stroke ? out->stroke : &plain;
    const talus_juggle_stroke *later = in->stroke ? in->stroke : &plain;
    const double lap = next.first <= now.first ? plan->pattern.cycle : 0;
    const double thrown = talus_juggle_seconds_at(plan, out->release);
    const double caught = talus_juggle_seconds_at(plan, in->catch_before + lap);
    const double rethrown = talus_juggle_seconds_at(plan, in->release + lap);

    talus_juggle_point velocity;
    add_key(build, thrown, out->from,
            find_velocity(&velocity, plan, now, NULL) ? &velocity : NULL);
    double step = (caught - thrown) / (double)(stroke->catch_at - stroke->throw_at);
    add_waypoints(build, stroke, stroke->throw_at + 1, stroke->catch_at, thrown + step,
                  step);
    add_key(build, caught, in->caught_at,
            find_velocity(&velocity, plan, next, arrivals) ? &velocity : NULL);
    const size_t carried = stroke->count - stroke->catch_at;
    step = (rethrown - caught) / (double)(carried + later->throw_at);
    add_waypoints(build, stroke, stroke->catch_at + 1, stroke->count, caught + step,
                  step);
    add_waypoints(build, later, 0, later->throw_at, caught + step * (double)carried,
                  step);
}

/* Between throws and catches the hand sweeps on from one neighbour toward the other. */
static void settle_velocities(track_builder *build, double loop)
{
    talus_juggle_key *keys = build->track->keys;
    const size_t count = build->track->count;
    for (size_t i = 0; i < count; i++) {
        const talus_juggle_key *before = &keys[(i + count - 1) % count];
        const talus_juggle_key *after = &keys[(i + 1) % count];
        const double span = after->seconds - before->seconds + (i == 0 ? loop : 0) +
                            (i + 1 == count ? loop : 0);
        const talus_juggle_point v = keys[i].velocity;
        const double swing = sqrt(v.x * v.x + v.y * v.y + v.z * v.z) * span / 2;
        keys[i].velocity =
            build->has_velocity[i]
                ? talus_juggle_step_along((talus_juggle_point){0}, v,
                                          swing > LONGEST_SWING ? LONGEST_SWING / swing
                                                                : 1)
                : talus_juggle_step_along(
                      v, talus_juggle_step_along(after->place, before->place, -1),
                      1 / span);
    }
    keys[count] = keys[0];
    keys[count].seconds += loop;
}

static void plan_track(talus_juggle_track *track, const talus_juggle_performance *plan,
                       turn_list list, const size_t *arrivals)
{
    size_t most = 2;
    for (size_t i = 0; i < list.count; i++) {
        const talus_juggle_stroke *stroke = plan->flights[list.turns[i].first].stroke;
        most += stroke ? stroke->count : 2;
    }
    talus_arena *arena = plan->pattern.arena;
    track->keys = talus_arena_allocate(arena, most, sizeof *track->keys);
    track_builder build = {track, talus_arena_allocate(arena, most, sizeof(bool))};
    if (!track->keys || !build.has_velocity) {
        return;
    }
    for (size_t i = 0; i < list.count; i++) {
        add_stroke(&build, plan, list.turns[i], list.turns[(i + 1) % list.count],
                   arrivals);
    }
    if (list.count == 0) {
        add_key(&build, 0, usual_place(0, false), NULL);
    }
    settle_velocities(&build, plan->show.seconds);
}

void talus_juggle_plan_motion(talus_juggle_performance *plan)
{
    const talus_juggle_pattern *pattern = &plan->pattern;
    talus_arena *arena = pattern->arena;
    plan->flights = talus_arena_allocate(arena, pattern->count, sizeof *plan->flights);
    plan->origins =
        talus_arena_allocate(arena, plan->show.balls + 1, sizeof *plan->origins);
    size_t *arrivals = talus_arena_allocate(arena, pattern->count, sizeof *arrivals);
    unsigned *heights = talus_arena_allocate(arena, pattern->count, sizeof *heights);
    turn_list lists[TALUS_JUGGLE_MAX_JUGGLERS * 2];
    const unsigned hands = pattern->jugglers * 2;
    for (unsigned i = 0; i < hands; i++) {
        lists[i] = find_turns(pattern, i / 2, (talus_juggle_hand)(i % 2));
    }
    if (arena->failed) {
        return;
    }
    size_t balls = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        const talus_juggle_toss *toss = &pattern->tosses[i];
        if (toss->is.height > 0) {
            arrivals[toss->next] = i;
            heights[toss->next] = toss->is.height;
        }
        for (unsigned laps = (toss->is.beat + toss->is.height) / pattern->cycle; laps > 0;
             laps--) {
            plan->origins[balls++] = (talus_juggle_origin){i, (int)laps};
        }
    }
    for (unsigned i = 0; i < hands; i++) {
        const turn_list list = lists[i];
        for (size_t k = 0; k < list.count; k++) {
            plan_turn(plan, list.turns[(k + 1) % list.count], list.turns[k], heights);
        }
    }
    leave_time_to_fly(plan);
    for (unsigned i = 0; i < hands; i++) {
        plan_track(&plan->tracks[i / 2][i % 2], plan, lists[i], arrivals);
    }
}
