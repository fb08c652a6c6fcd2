/* When and where a siteswap's balls are thrown and caught, and the hands' paths between.
 */
#include "engines/juggle/show.h"

#include <math.h>
#include <stdlib.h>

/* In beats. */
#define QUICK_HOLD 0.5 /* before a 1, which must leave early to arrive in time */
#define SHORTEST_FLIGHT 0.3
#define SHORTEST_HOLD 0.025
#define USUAL_EMPTY_TIME 0.7

#define MULTIPLEX_WIDTH 7.0 /* centimetres */

/* What one hand does on one beat: a run of tosses. */
typedef struct {
    size_t first;
    size_t end;
} turn;

typedef struct {
    turn *turns;
    size_t count;
} turn_list;

/* What is decided for a toss. Times are in beats. */
typedef struct {
    size_t arrival; /* the toss that brings its ball */
    double release;
    double catch_before;     /* when the hand caught it for this toss */
    talus_juggle_point from; /* the hand, as a waypoint */
    talus_juggle_point caught_at;
    const talus_juggle_stroke *stroke;
    turn together;
} timing;

/* Toss i has the leg 2i from its release, and the leg 2i + 1 from its catch. */
typedef struct {
    talus_juggle_performance *plan;
    const talus_juggle_pattern *pattern;
    timing *timings;
} planner;

/* `beat` may lie in an earlier or a later loop. */
static double seconds_at(const planner *p, double beat)
{
    const double cycle = p->pattern->cycle;
    const double laps = floor(beat / cycle);
    const double within = beat - laps * cycle;
    const talus_juggle_beat *beats = p->plan->beats;
    const talus_juggle_beat *now = &beats[(size_t)fmin(fmax(within, 0), cycle - 1)];
    return laps * p->plan->show.seconds + now->start +
           (within - (double)(now - beats)) * (now[1].start - now->start);
}

/* The beat, counted from the toss's own loop, on which its ball is caught. */
static double catch_beat(const planner *p, size_t index)
{
    const talus_juggle_toss *toss = &p->pattern->tosses[index];
    return toss->is.beat + toss->is.height + p->timings[toss->next].catch_before -
           p->pattern->tosses[toss->next].is.beat;
}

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
           (toss->modifier == 'H' || (throw->height <= 2 && !toss->modifier) ||
            throw->height == 0);
}

/* The right hand of a synchronous pair takes the group after the left hand's. */
static const talus_juggle_stroke *stroke_of(const planner *p,
                                            const talus_juggle_toss *toss)
{
    const talus_juggle_beat *beat = &p->plan->beats[toss->is.beat];
    const talus_juggle_hands *hands = &beat->manner->hands;
    if (hands->jugglers == 0 || beat->is_transition) {
        return NULL;
    }
    const unsigned juggler = toss->is.juggler % hands->jugglers;
    const unsigned index =
        beat->beat_in_act + (toss->paired && toss->is.hand == TALUS_JUGGLE_RIGHT);
    return &hands->strokes[juggler][index % hands->counts[juggler]];
}

/* Without given paths, high throws go from inside to outside and flat ones straight over.
 */
static talus_juggle_point usual_place(double height, bool is_catch)
{
    if (height <= 2) {
        return (talus_juggle_point){.x = 23};
    }
    return is_catch ? (talus_juggle_point){.x = 29 + fmin(height, 12), .z = 3}
                    : (talus_juggle_point){.x = 6 + fmin(height, 12)};
}

/* `gap` is the beats since the hand last threw, and `lowest` its lowest arrival. */
static double dwell_of(const talus_juggle_manner *manner, unsigned gap, unsigned lowest)
{
    if (!manner->has_hand_siteswap) {
        return manner->dwell / (gap == 1 ? 2 : 1);
    }
    const double wanted = manner->dwells_longest
                              ? gap - USUAL_EMPTY_TIME
                              : fmin(manner->dwell, gap - SHORTEST_FLIGHT);
    return fmin(wanted, lowest - fmax(USUAL_EMPTY_TIME, 0.35 * lowest));
}

static void plan_turn(planner *p, turn now, turn before)
{
    const talus_juggle_toss *tosses = p->pattern->tosses;
    const unsigned cycle = p->pattern->cycle;
    const unsigned beat = tosses[now.first].is.beat;
    const unsigned gap = (beat + cycle - 1 - tosses[before.first].is.beat) % cycle + 1;
    unsigned highest = 0;
    unsigned highest_arrival = 0;
    unsigned lowest_arrival = TALUS_JUGGLE_MAX_THROW;
    bool leaves_early = false;
    for (size_t i = now.first; i < now.end; i++) {
        if (tosses[i].is.height > 0) {
            const unsigned arrival = tosses[p->timings[i].arrival].is.height;
            highest = tosses[i].is.height > highest ? tosses[i].is.height : highest;
            highest_arrival = arrival > highest_arrival ? arrival : highest_arrival;
            lowest_arrival = arrival < lowest_arrival ? arrival : lowest_arrival;
            leaves_early |= tosses[i].is.height == 1;
        }
    }
    const talus_juggle_manner *manner = p->plan->beats[beat].manner;
    const double dwell = dwell_of(manner, gap, lowest_arrival);
    /* A hand siteswap's throws are as high as those of two hands in so many beats. */
    const double scale = manner->has_hand_siteswap && gap > 2 ? 2.0 / gap : 1;
    const talus_juggle_stroke *stroke = stroke_of(p, &tosses[now.first]);
    const talus_juggle_stroke *earlier = stroke_of(p, &tosses[before.first]);
    for (size_t i = now.first; i < now.end; i++) {
        p->timings[i] = (timing){
            .arrival = p->timings[i].arrival,
            .release = beat - (leaves_early ? fmax(0, fmin(dwell, 2) - QUICK_HOLD) : 0),
            .catch_before = beat - dwell,
            .from = stroke ? stroke->points[stroke->throw_at].place
                           : usual_place(highest * scale, false),
            .caught_at = earlier ? earlier->points[earlier->catch_at].place
                                 : usual_place(highest_arrival * scale, true),
            .stroke = stroke,
            .together = now,
        };
    }
}

/*
 * A catch waits for a ball that left too late. No release passes its own beat, and a
 * delay shrinks with each throw that hands it on, so this settles.
 */
static void leave_time_to_fly(planner *p)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = 0; i < p->pattern->count; i++) {
            const talus_juggle_toss *toss = &p->pattern->tosses[i];
            const double lack =
                toss->is.height == 0
                    ? 0
                    : p->timings[i].release + SHORTEST_FLIGHT - catch_beat(p, i);
            const turn catcher =
                lack > 1e-9 ? p->timings[toss->next].together : (turn){0};
            for (size_t k = catcher.first; k < catcher.end; k++) {
                timing *late = &p->timings[k];
                late->catch_before += lack;
                late->release = fmax(late->release, late->catch_before + SHORTEST_HOLD);
                has_changed = true;
            }
        }
    }
}

static double spread_of(const planner *p, size_t index)
{
    const turn all = p->timings[index].together;
    const double others = (double)(all.end - all.first - 1);
    return others > 0 ? MULTIPLEX_WIDTH * ((double)(index - all.first) / others - 0.5)
                      : 0;
}

static void plan_legs(planner *p, size_t index)
{
    talus_juggle_performance *plan = p->plan;
    const talus_juggle_toss *toss = &p->pattern->tosses[index];
    const talus_juggle_throw *throw = &toss->is;
    const talus_juggle_manner *manner = plan->beats[throw->beat].manner;
    talus_juggle_leg *legs = &plan->legs[2 * index];
    legs[0] = (talus_juggle_leg){
        .start = seconds_at(p, p->timings[index].release),
        .next = 2 * index + 1,
        .orbit = throw->orbit,
        .juggler = throw->juggler,
        .hand = throw->hand,
        .spread = spread_of(p, index),
        .flies = !stays_in_hand(toss),
        .gravity = plan->show.gravity,
        .bounce = toss->bounce,
        .rebound = manner->rebound,
        .floor = plan->props[0].size / 2,
    };
    legs[1] = (talus_juggle_leg){
        .start = seconds_at(p, catch_beat(p, index)),
        .next = 2 * toss->next,
        .laps = (throw->beat + throw->height) / p->pattern->cycle,
        .orbit = throw->orbit,
        .juggler = throw->to_juggler,
        .hand = throw->to_hand,
        .spread = spread_of(p, toss->next),
    };
    talus_juggle_hold_level(plan, &legs[0]);
    talus_juggle_hold_level(plan, &legs[1]);
    if (legs->flies) {
        legs->spins = manner->has_hand_siteswap
                          ? talus_juggle_spins_in(talus_juggle_leg_seconds(plan, legs))
                      : throw->height > 2 ? throw->height / 2
                                          : 0;
        talus_juggle_launch(plan, legs, p->timings[index].from,
                            p->timings[toss->next].caught_at);
    }
}

static void add_key(talus_juggle_track *track, double seconds, talus_juggle_point place)
{
    track->keys[track->count++] = (talus_juggle_key){.seconds = seconds, .place = place};
}

/* Points `first` to `end` of a stroke, at the times `start`, `start + step` and so on. */
static void add_waypoints(talus_juggle_track *track, const talus_juggle_stroke *stroke,
                          size_t first, size_t end, double start, double step)
{
    for (size_t i = first; i < end; i++) {
        if (!stroke->points[i].is_empty) {
            add_key(track, start + step * (double)(i - first), stroke->points[i].place);
        }
    }
}

/* The newest key moves with the first ball that the turn really throws, or catches. */
static void match_ball(talus_juggle_track *track, const planner *p, turn which,
                       bool is_catch)
{
    talus_juggle_key *key = &track->keys[track->count - 1];
    for (size_t i = which.first; i < which.end && !key->has_velocity; i++) {
        const talus_juggle_leg *leg =
            &p->plan->legs[2 * (is_catch ? p->timings[i].arrival : i)];
        if (p->pattern->tosses[i].is.height > 0 && leg->flies) {
            key->velocity = talus_juggle_felt_velocity(p->plan, leg, is_catch);
            key->has_velocity = true;
        }
    }
}

/* From the throw of `now` up to, but without, the throw of `next`. */
static void add_stroke(talus_juggle_track *track, const planner *p, turn now, turn next)
{
    static const talus_juggle_stroke plain = {.count = 2, .catch_at = 1};
    const timing *out = &p->timings[now.first];
    const timing *in = &p->timings[next.first];
    const talus_juggle_stroke *stroke = out->stroke ? out->stroke : &plain;
    const talus_juggle_stroke *later = in->stroke ? in->stroke : &plain;
    const double lap = next.first <= now.first ? p->pattern->cycle : 0;
    const double thrown = seconds_at(p, out->release);
    const double caught = seconds_at(p, in->catch_before + lap);
    const double rethrown = seconds_at(p, in->release + lap);

    add_key(track, thrown, out->from);
    match_ball(track, p, now, false);
    double step = (caught - thrown) / (double)(stroke->catch_at - stroke->throw_at);
    add_waypoints(track, stroke, stroke->throw_at + 1, stroke->catch_at, thrown + step,
                  step);
    add_key(track, caught, in->caught_at);
    match_ball(track, p, next, true);
    const size_t carried = stroke->count - stroke->catch_at;
    step = (rethrown - caught) / (double)(carried + later->throw_at);
    add_waypoints(track, stroke, stroke->catch_at + 1, stroke->count, caught + step,
                  step);
    add_waypoints(track, later, 0, later->throw_at, caught + step * (double)carried,
                  step);
}

static void plan_hand(talus_juggle_track *track, const planner *p, turn_list list)
{
    size_t most = 1;
    for (size_t i = 0; i < list.count; i++) {
        const talus_juggle_stroke *stroke = p->timings[list.turns[i].first].stroke;
        most += stroke ? stroke->count : 2;
    }
    if (!talus_juggle_track_begin(track, most, p->plan->arena)) {
        return;
    }
    for (size_t i = 0; i < list.count; i++) {
        add_stroke(track, p, list.turns[i], list.turns[(i + 1) % list.count]);
    }
    if (list.count == 0) {
        add_key(track, 0, usual_place(0, false));
    }
    talus_juggle_track_end(track, p->plan->show.seconds);
}

/* Of the balls that land together, the later ones meet the hand on its way. */
static void squeeze_catches(const planner *p, turn now)
{
    talus_juggle_performance *plan = p->plan;
    const talus_juggle_throw *throw = &p->pattern->tosses[now.first].is;
    const timing *own = &p->timings[now.first];
    const double beats = fmin(plan->beats[throw->beat].manner->squeeze,
                              0.8 * (own->release - own->catch_before));
    const double seconds =
        seconds_at(p, own->catch_before + beats) - seconds_at(p, own->catch_before);
    for (size_t i = now.first, caught = 0; i < now.end; i++) {
        const size_t arrival = p->timings[i].arrival;
        talus_juggle_leg *leg = &plan->legs[2 * arrival];
        if (p->pattern->tosses[i].is.height > 0 && leg->flies && caught++ > 0) {
            leg[1].start +=
                seconds * (double)(caught - 1) / (double)(now.end - now.first - 1);
            const talus_juggle_track *hand = &plan->hands[throw->juggler][throw->hand];
            talus_juggle_launch(plan, leg, p->timings[arrival].from,
                                talus_juggle_track_at(hand, leg[1].start).place);
        }
    }
}

static const talus_juggle_steps *steps_on(const talus_juggle_beat *beat, unsigned juggler)
{
    const talus_juggle_body *body = &beat->manner->body;
    return body->counts[juggler] > 0
               ? &body->beats[juggler][beat->beat_in_act % body->counts[juggler]]
               : NULL;
}

static void plan_body(const planner *p, unsigned juggler)
{
    talus_juggle_performance *plan = p->plan;
    talus_juggle_track *track = &plan->bodies[juggler];
    const talus_juggle_key usual =
        talus_juggle_usual_stance(juggler, p->pattern->jugglers);
    size_t most = 1;
    for (unsigned i = 0; i < p->pattern->cycle; i++) {
        const talus_juggle_steps *steps = steps_on(&plan->beats[i], juggler);
        most += steps ? steps->count : 1;
    }
    if (!talus_juggle_track_begin(track, most, plan->arena)) {
        return;
    }
    for (unsigned i = 0; i < p->pattern->cycle; i++) {
        const talus_juggle_steps *steps = steps_on(&plan->beats[i], juggler);
        const size_t count = plan->beats[i].is_transition ? 0 : steps ? steps->count : 1;
        for (size_t k = 0; k < count; k++) {
            const double *given = steps ? steps->stances[k].numbers : NULL;
            if (!steps || !steps->stances[k].is_empty) {
                talus_juggle_key *key = &track->keys[track->count++];
                *key = given ? talus_juggle_stance(given[0], given[1], given[2], given[3])
                             : usual;
                key->seconds = seconds_at(p, i + (double)k / (double)count);
            }
        }
    }
    if (track->count == 0) {
        track->keys[track->count++] = usual;
    }
    talus_juggle_track_end(track, plan->show.seconds);
}

typedef struct {
    uint64_t first_throw; /* in tosses from the start of the loop */
    talus_juggle_origin origin;
} entrance;

static int compare_entrances(const void *a, const void *b)
{
    const uint64_t first = ((const entrance *)a)->first_throw;
    const uint64_t second = ((const entrance *)b)->first_throw;
    return (first > second) - (first < second);
}

/* Balls are numbered as they are first thrown, which is how colours are given. */
static void number_balls(const planner *p)
{
    entrance balls[TALUS_JUGGLE_MAX_BALLS];
    size_t count = 0;
    for (size_t i = 0; i < p->pattern->count; i++) {
        const talus_juggle_toss *toss = &p->pattern->tosses[i];
        const unsigned whole = (toss->is.beat + toss->is.height) / p->pattern->cycle;
        for (unsigned laps = whole; laps > 0; laps--) {
            balls[count++] = (entrance){
                (uint64_t)(whole - laps) * p->pattern->count + toss->next, {2 * i, laps}};
        }
    }
    qsort(balls, count, sizeof *balls, compare_entrances);
    for (size_t i = 0; i < count; i++) {
        p->plan->origins[i] = balls[i].origin;
    }
}

void talus_juggle_plan_motion(talus_juggle_performance *plan,
                              const talus_juggle_pattern *pattern)
{
    talus_arena *arena = plan->arena;
    planner p = {plan, pattern,
                 talus_arena_allocate(arena, pattern->count, sizeof(timing))};
    plan->legs = talus_arena_allocate(arena, 2 * pattern->count, sizeof *plan->legs);
    turn_list lists[TALUS_JUGGLE_MAX_JUGGLERS * 2];
    const unsigned hands = pattern->jugglers * 2;
    for (unsigned i = 0; i < hands; i++) {
        lists[i] = find_turns(pattern, i / 2, (talus_juggle_hand)(i % 2));
    }
    for (unsigned i = 0; i < pattern->jugglers; i++) {
        plan_body(&p, i);
    }
    if (arena->failed) {
        return;
    }
    for (size_t i = 0; i < pattern->count; i++) {
        if (pattern->tosses[i].is.height > 0) {
            p.timings[pattern->tosses[i].next].arrival = i;
        }
    }
    for (unsigned i = 0; i < hands; i++) {
        for (size_t k = 0; k < lists[i].count; k++) {
            plan_turn(&p, lists[i].turns[(k + 1) % lists[i].count], lists[i].turns[k]);
        }
    }
    leave_time_to_fly(&p);
    for (size_t i = 0; i < pattern->count; i++) {
        if (pattern->tosses[i].is.height > 0) {
            plan_legs(&p, i);
        }
    }
    for (unsigned i = 0; i < hands; i++) {
        plan_hand(&plan->hands[i / 2][i % 2], &p, lists[i]);
        for (size_t k = 0; k < lists[i].count && !arena->failed; k++) {
            squeeze_catches(&p, lists[i].turns[k]);
        }
    }
    number_balls(&p);
}
