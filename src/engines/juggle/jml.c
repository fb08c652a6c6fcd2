/* From a JML pattern's events to a performance. Each throw, catch or hold starts a leg.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/juggle/events.h"

enum {
    MOST_LEGS = 100000,
    MOST_BOUNCES = 100,
    FURTHEST = 10000
};

/* Seconds that a loop may take so that each ball ends where it began, */
#define USUAL_WAIT 12.0
#define LONGEST_WAIT 90.0 /* and so that one of its colour does */

#define NO_LEG SIZE_MAX

typedef struct {
    talus_juggle_performance *plan;
    talus_juggle_events all; /* once unrolled, of the whole loop */
    unsigned repeats;
    size_t leg_count;
    struct leg_source {
        const talus_juggle_event *event;
        const talus_juggle_xml *element;
        size_t previous;
    } * sources;
    size_t first[TALUS_JUGGLE_MAX_BALLS]; /* legs, by path */
    size_t last[TALUS_JUGGLE_MAX_BALLS];
    talus_ctx *ctx;
} stager;

static talus_status refuse(const stager *s, const talus_juggle_xml *element,
                           const char *cause)
{
    return talus_fail(s->ctx, TALUS_ERR_INPUT, "line %zu, <%.20s>: %s", element->line,
                      element->name, cause);
}

static const talus_juggle_setting *read_mod(const stager *s,
                                            const talus_juggle_xml *element)
{
    const talus_juggle_setting *settings = NULL;
    const char *text = talus_juggle_xml_attribute(element, "mod");
    talus_juggle_split_settings(&settings, text ? text : "", s->plan->arena);
    return settings;
}

static talus_status read_prop(talus_juggle_prop *prop, const stager *s,
                              const talus_juggle_xml *element)
{
    const talus_juggle_setting *mod = read_mod(s, element);
    const char *type = talus_juggle_xml_attribute(element, "type");
    const char *colour = talus_juggle_setting_text(mod, "color");
    if (type && !talus_juggle_read_prop(s->plan, prop, type)) {
        return refuse(s, element, "its type must be ball, club, ring, square or image");
    }
    if (colour && !talus_juggle_read_colour(&prop->colour, &colour)) {
        return refuse(s, element, "expected a color such as red or {255,140,0}");
    }
    double outside = 0;
    TALUS_TRY(talus_juggle_setting_number(&outside, mod, "outside", 0.01, 800, s->ctx));
    prop->size = outside > 0 ? outside / 3 : prop->size;
    return talus_juggle_setting_number(&prop->size, mod, "diam", 0.01, 200, s->ctx);
}

static talus_status read_props(const stager *s, const talus_juggle_xml *pattern)
{
    const talus_juggle_xml *setup = talus_juggle_xml_child(pattern, "setup");
    const char *numbers = talus_juggle_xml_attribute(setup, "props");
    for (unsigned path = 0; path < s->all.paths; path++) {
        double number = 1;
        if (numbers) {
            talus_juggle_skip(&numbers, ",");
            number = talus_juggle_read_decimal(&number, &numbers) ? number : 0;
        }
        const talus_juggle_xml *element = pattern->first;
        for (size_t seen = 0; element; element = element->next) {
            if (talus_juggle_xml_is(element, "prop") && (double)++seen == number) {
                break;
            }
        }
        if (!element && numbers) {
            return refuse(s, setup,
                          "props must give the number of a <prop> for each path");
        }
        TALUS_TRY(element ? read_prop(&s->plan->props[path], s, element) : TALUS_OK);
    }
    return TALUS_OK;
}

/* The fewest delays after which each ball is home, or else one that looks the same. */
static unsigned choose_repeats(const stager *s)
{
    const talus_juggle_prop *props = s->plan->props;
    talus_juggle_permutation power = s->all.onward;
    unsigned alike = 0;
    for (unsigned count = 1;
         count * s->all.delay <= LONGEST_WAIT && count * s->all.count <= MOST_LEGS / 4;
         count++) {
        bool is_home = true;
        bool is_alike = true;
        for (unsigned path = 0; path < s->all.paths; path++) {
            const talus_juggle_prop *other = &props[power.to[path]];
            is_home &= power.to[path] == path;
            is_alike &= other->colour == props[path].colour &&
                        other->kind == props[path].kind &&
                        other->size == props[path].size;
            power.to[path] = s->all.onward.to[power.to[path]];
        }
        if (is_home && count * s->all.delay <= USUAL_WAIT) {
            return count;
        }
        alike = alike == 0 && is_alike ? count : alike;
    }
    return alike > 0 ? alike : 1;
}

static talus_status unroll(stager *s)
{
    talus_juggle_events *all = &s->all;
    talus_juggle_event *events =
        talus_arena_allocate(s->plan->arena, all->count * s->repeats + 1, sizeof *events);
    if (!events) {
        return talus_fail_memory(s->ctx, "the events");
    }
    memcpy(events, all->events, all->count * sizeof *events);
    for (size_t i = all->count; i < all->count * s->repeats; i++) {
        events[i] = events[i - all->count];
        talus_juggle_delay_event(&events[i], all);
    }
    const talus_juggle_permutation once = all->onward;
    for (unsigned i = 1; i < s->repeats; i++) {
        for (unsigned path = 0; path < all->paths; path++) {
            all->onward.to[path] = once.to[all->onward.to[path]];
        }
    }
    all->events = events;
    all->count *= s->repeats;
    s->plan->show.seconds = all->delay * s->repeats;
    return TALUS_OK;
}

static int compare_keys(const void *one, const void *other)
{
    const double a = ((const talus_juggle_key *)one)->seconds;
    const double b = ((const talus_juggle_key *)other)->seconds;
    return (a > b) - (a < b);
}

/* Adds it to the track if it is this juggler's. */
static talus_status read_position(talus_juggle_track *track, const stager *s,
                                  const talus_juggle_xml *element, unsigned juggler)
{
    static const char *const names[] = {"angle", "x", "y", "z", "t"};
    double numbers[] = {0, 0, 0, 100, NAN};
    double whose = 1;
    TALUS_TRY(
        talus_juggle_jml_number(&whose, element, "juggler", 1, s->all.jugglers, s->ctx));
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        TALUS_TRY(talus_juggle_jml_number(&numbers[i], element, names[i], -FURTHEST,
                                          FURTHEST, s->ctx));
    }
    talus_juggle_key key =
        talus_juggle_stance(numbers[0], numbers[1], numbers[2], numbers[3]);
    key.seconds = numbers[4] - floor(numbers[4] / s->all.delay) * s->all.delay;
    if ((unsigned)whose == juggler + 1) {
        track->keys[track->count++] = key;
    }
    return TALUS_OK;
}

/* A body comes back after each delay, whatever the other symmetries. */
static talus_status plan_body(const stager *s, const talus_juggle_xml *pattern,
                              unsigned juggler)
{
    talus_juggle_track *track = &s->plan->bodies[juggler];
    size_t most = 1;
    for (const talus_juggle_xml *at = pattern->first; at; at = at->next) {
        most += talus_juggle_xml_is(at, "position");
    }
    if (!talus_juggle_track_begin(track, most, s->plan->arena)) {
        return talus_fail_memory(s->ctx, "the bodies");
    }
    for (const talus_juggle_xml *at = pattern->first; at; at = at->next) {
        TALUS_TRY(talus_juggle_xml_is(at, "position")
                      ? read_position(track, s, at, juggler)
                      : TALUS_OK);
    }
    if (track->count == 0) {
        track->keys[track->count++] = talus_juggle_usual_stance(juggler, s->all.jugglers);
    }
    qsort(track->keys, track->count, sizeof *track->keys, compare_keys);
    talus_juggle_track_end(track, s->all.delay);
    return TALUS_OK;
}

static talus_status read_throw(talus_juggle_leg *leg, const stager *s,
                               const talus_juggle_xml *element)
{
    const talus_juggle_setting *mod = read_mod(s, element);
    const char *type = talus_juggle_xml_attribute(element, "type");
    const bool bounces = type && talus_text_equal_folded(type, "bounce");
    if (type && !bounces && !talus_text_equal_folded(type, "toss")) {
        return refuse(s, element, "its type must be toss or bounce");
    }
    double count = 1;
    double plane = 0;
    leg->flies = true;
    leg->gravity = TALUS_JUGGLE_EARTH_GRAVITY;
    leg->rebound = TALUS_JUGGLE_USUAL_REBOUND;
    TALUS_TRY(
        talus_juggle_setting_number(&leg->gravity, mod, "g", 0.001, 100000, s->ctx));
    TALUS_TRY(
        talus_juggle_setting_number(&count, mod, "bounces", 1, MOST_BOUNCES, s->ctx));
    TALUS_TRY(talus_juggle_setting_number(&plane, mod, "bounceplane", -FURTHEST, FURTHEST,
                                          s->ctx));
    TALUS_TRY(
        talus_juggle_setting_number(&leg->rebound, mod, "bouncefrac", 0.01, 10, s->ctx));
    TALUS_TRY(talus_juggle_setting_truth(&leg->bounce.is_forced, mod, "forced", s->ctx));
    TALUS_TRY(talus_juggle_setting_truth(&leg->bounce.is_hyper, mod, "hyper", s->ctx));
    leg->bounce.count = bounces ? (unsigned char)count : 0;
    leg->floor += plane;
    s->plan->show.gravity = leg->gravity;
    return TALUS_OK;
}

static bool is_catch(const talus_juggle_xml *element)
{
    return talus_juggle_xml_is(element, "catch") ||
           talus_juggle_xml_is(element, "softcatch");
}

static talus_status add_leg(stager *s, const talus_juggle_event *event,
                            const talus_juggle_xml *element)
{
    double number = NAN;
    TALUS_TRY(talus_juggle_jml_number(&number, element, "path", 1, s->all.paths, s->ctx));
    const unsigned path = event->paths.to[(unsigned)number - 1];
    const size_t index = s->leg_count++;
    talus_juggle_leg *leg = &s->plan->legs[index];
    *leg = (talus_juggle_leg){.start = event->seconds,
                              .juggler = event->hand / 2,
                              .hand = (talus_juggle_hand)(event->hand % 2),
                              .floor = s->plan->props[path].size / 2,
                              .orbit = path};
    for (unsigned other = s->all.onward.to[path]; other != path;
         other = s->all.onward.to[other]) {
        leg->orbit = other < leg->orbit ? other : leg->orbit;
    }
    talus_juggle_hold_level(s->plan, leg);
    s->sources[index] = (struct leg_source){event, element, s->last[path]};
    *(s->last[path] == NO_LEG ? &s->first[path] : &s->plan->legs[s->last[path]].next) =
        index;
    s->last[path] = index;
    if (talus_juggle_xml_is(element, "throw")) {
        return read_throw(leg, s, element);
    }
    return is_catch(element) || talus_juggle_xml_is(element, "holding")
               ? TALUS_OK
               : refuse(s, element, "an event may hold <throw>, <catch> and <holding>");
}

/* What a path did in the loop before is what its image does in this one. */
static talus_status close_paths(stager *s)
{
    for (unsigned path = 0; path < s->all.paths; path++) {
        unsigned laps = 1;
        unsigned earlier = s->all.onward.to[path];
        for (; s->last[earlier] == NO_LEG; earlier = s->all.onward.to[earlier]) {
            if (++laps > s->all.paths) {
                return talus_fail(s->ctx, TALUS_ERR_INPUT,
                                  "no event throws or holds path %u", path + 1);
            }
        }
        s->plan->origins[path] = (talus_juggle_origin){s->last[earlier], laps};
        if (s->first[path] != NO_LEG) {
            s->plan->legs[s->last[earlier]].next = s->first[path];
            s->plan->legs[s->last[earlier]].laps = laps;
            s->sources[s->first[path]].previous = s->last[earlier];
        }
    }
    return TALUS_OK;
}

static talus_status launch_all(const stager *s)
{
    talus_juggle_performance *plan = s->plan;
    for (size_t i = 0; i < s->leg_count; i++) {
        talus_juggle_leg *leg = &plan->legs[i];
        const struct leg_source *from = &s->sources[i];
        const struct leg_source *to = &s->sources[leg->next];
        if (leg->flies != is_catch(to->element) ||
            (!leg->flies && from->event->hand != to->event->hand)) {
            return refuse(s, to->element,
                          leg->flies              ? "its ball is in the air then"
                          : is_catch(to->element) ? "its ball has not been thrown"
                                                  : "its ball is in another hand then");
        }
        if (leg->flies && talus_juggle_leg_seconds(plan, leg) < 1e-6) {
            return refuse(s, to->element, "its ball is thrown at that same moment");
        }
        if (leg->flies) {
            leg->spins = talus_juggle_spins_in(talus_juggle_leg_seconds(plan, leg));
            talus_juggle_launch(plan, leg, from->event->place, to->event->place);
        }
    }
    return TALUS_OK;
}

static talus_status plan_legs(stager *s)
{
    size_t count = 0;
    for (size_t i = 0; i < s->all.count && count <= MOST_LEGS; i++) {
        for (const talus_juggle_xml *at = s->all.events[i].element->first; at;
             at = at->next) {
            count++;
        }
    }
    if (count > MOST_LEGS) {
        return talus_fail(s->ctx, TALUS_ERR_LIMIT,
                          "a loop may have at most 100,000 throws, catches and holds");
    }
    s->plan->legs =
        talus_arena_allocate(s->plan->arena, count + 1, sizeof *s->plan->legs);
    s->sources = talus_arena_allocate(s->plan->arena, count + 1, sizeof *s->sources);
    if (!s->plan->legs || !s->sources) {
        return talus_fail_memory(s->ctx, "the throws");
    }
    for (unsigned path = 0; path < s->all.paths; path++) {
        s->first[path] = s->last[path] = NO_LEG;
    }
    for (const talus_juggle_event *event = s->all.events;
         event < s->all.events + s->all.count; event++) {
        for (const talus_juggle_xml *at = event->element->first; at; at = at->next) {
            TALUS_TRY(add_leg(s, event, at));
        }
    }
    TALUS_TRY(close_paths(s));
    return launch_all(s);
}

/* A hand moves with the first ball that it throws or catches, unless it grabs that. */
static talus_status plan_hand(const stager *s, unsigned hand)
{
    talus_juggle_performance *plan = s->plan;
    talus_juggle_track *track = &plan->hands[hand / 2][hand % 2];
    if (!talus_juggle_track_begin(track, s->all.count + 1, plan->arena)) {
        return talus_fail_memory(s->ctx, "the hands");
    }
    size_t leg = 0;
    for (const talus_juggle_event *event = s->all.events;
         event < s->all.events + s->all.count; event++) {
        talus_juggle_key key = {.seconds = event->seconds, .place = event->place};
        for (; leg < s->leg_count && s->sources[leg].event == event; leg++) {
            const talus_juggle_xml *element = s->sources[leg].element;
            const char *type = talus_juggle_xml_attribute(element, "type");
            const talus_juggle_leg *flight =
                &plan->legs[is_catch(element) ? s->sources[leg].previous : leg];
            if (!key.has_velocity && flight->flies &&
                !(type && talus_text_equal_folded(type, "grab"))) {
                key.velocity =
                    talus_juggle_felt_velocity(plan, flight, is_catch(element));
                key.has_velocity = true;
            }
        }
        if (event->hand == hand) {
            track->keys[track->count++] = key;
        }
    }
    if (track->count == 0) {
        track->keys[track->count++] = (talus_juggle_key){.place = {.x = 23}};
    }
    talus_juggle_track_end(track, plan->show.seconds);
    return TALUS_OK;
}

/* JML has no beats, so each moment of throwing stands for one, and they are spaced
 * evenly. */
static talus_status describe(const stager *s, const char *title)
{
    talus_juggle_performance *plan = s->plan;
    unsigned beats = 0;
    double latest = -1;
    for (size_t i = 0; i < s->leg_count && beats < TALUS_JUGGLE_MAX_SHOW_BEATS; i++) {
        if (plan->legs[i].flies && plan->legs[i].start > latest + 0.02) {
            latest = plan->legs[i].start;
            beats++;
        }
    }
    beats += beats == 0;
    const talus_juggle_act act = {title, title, 0, beats};
    plan->show.title = title;
    plan->show.acts = talus_arena_copy(plan->arena, &act, sizeof act);
    plan->show.act_count = 1;
    plan->show.ladder =
        (talus_juggle_ladder){.beats = beats, .jugglers = s->all.jugglers};
    plan->beats = talus_arena_allocate(plan->arena, beats + 1, sizeof *plan->beats);
    for (unsigned i = 0; plan->beats && i <= beats; i++) {
        plan->beats[i].start = plan->show.seconds * i / beats;
    }
    return plan->arena->failed ? talus_fail_memory(s->ctx, "the performance") : TALUS_OK;
}

talus_status talus_juggle_stage_jml(talus_juggle_performance *plan,
                                    const talus_juggle_script *script,
                                    talus_juggle_pace pace, talus_ctx *ctx)
{
    const talus_juggle_xml *pattern = script->jml;
    const talus_juggle_xml *title = talus_juggle_xml_child(pattern, "title");
    const char *name =
        title ? talus_juggle_trim(plan->arena, title->text, strlen(title->text)) : "";
    stager s = {.plan = plan, .ctx = ctx};
    TALUS_TRY(talus_juggle_read_events(&s.all, pattern, plan->arena, ctx));
    plan->show.balls = s.all.paths;
    plan->show.gravity = TALUS_JUGGLE_EARTH_GRAVITY;
    TALUS_TRY(talus_juggle_read_look(plan, script, ctx));
    TALUS_TRY(read_props(&s, pattern));
    if (pace.beats_a_second > 0 || pace.dwell > 0) {
        talus_juggle_note_ignored(plan, "the tempo and the dwell, which JML sets itself");
    }
    s.repeats = choose_repeats(&s);
    TALUS_TRY(unroll(&s));
    for (unsigned juggler = 0; juggler < s.all.jugglers; juggler++) {
        TALUS_TRY(plan_body(&s, pattern, juggler));
    }
    TALUS_TRY(plan_legs(&s));
    for (unsigned hand = 0; hand < 2 * s.all.jugglers; hand++) {
        TALUS_TRY(plan_hand(&s, hand));
    }
    return describe(&s, *name           ? name
                        : script->title ? script->title
                                        : "A pattern in JML");
}
