#include "engines/juggle/events.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/decimal.h"
#include "base/text.h"

enum {
    MOST_HANDS = 2 * TALUS_JUGGLE_MAX_JUGGLERS,
    MOST_SYMMETRIES = 8,
    MOST_PARTS = 120, /* into which symmetries may cut the delay */
    MOST_EVENTS = 20000,
    MOST_LAPS = 1000,
    FURTHEST = 10000
};

/* A switch of hands, at once or after a part of the delay. */
typedef struct {
    talus_juggle_permutation hands;
    talus_juggle_permutation paths;
    unsigned parts; /* it is delayed by one of so many; 0 if it is not */
} symmetry;

typedef struct {
    talus_juggle_events *all;
    symmetry switches[MOST_SYMMETRIES];
    size_t switch_count;
    unsigned parts;
    bool has_y_up; /* as in the first version of JML */
    talus_buffer events;
    talus_ctx *ctx;
} reader;

static talus_status refuse(const reader *in, const talus_juggle_xml *element,
                           const char *cause)
{
    return talus_fail(in->ctx, TALUS_ERR_INPUT, "line %zu, <%.20s>: %s", element->line,
                      element->name, cause);
}

talus_status talus_juggle_jml_number(double *number, const talus_juggle_xml *element,
                                     const char *name, double least, double most,
                                     talus_ctx *ctx)
{
    const char *text = talus_juggle_xml_attribute(element, name);
    if ((text && !talus_decimal_parse(number, text)) ||
        !(*number >= least && *number <= most)) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "line %zu, <%.20s>: %s must be a number from %g to %g",
                          element->line, element->name, name, least, most);
    }
    return TALUS_OK;
}

static talus_juggle_permutation identity(void)
{
    talus_juggle_permutation same;
    for (size_t i = 0; i < TALUS_COUNT(same.to); i++) {
        same.to[i] = (unsigned char)i;
    }
    return same;
}

static void permute(talus_juggle_permutation *first, const talus_juggle_permutation *then)
{
    for (size_t i = 0; i < TALUS_COUNT(first->to); i++) {
        first->to[i] = then->to[first->to[i]];
    }
}

/* A juggler has two places, and a star, as in 2*, means the mirrored one. */
static bool read_member(unsigned *member, const char **text, unsigned count,
                        unsigned places)
{
    double number = 0;
    if (!talus_juggle_read_decimal(&number, text) || number < 1 || number > count) {
        return false;
    }
    *member = ((unsigned)number - 1) * places + (places == 2 && **text == '*');
    talus_juggle_skip(text, "*,");
    return true;
}

static void send(talus_juggle_permutation *map, unsigned from, unsigned to,
                 unsigned places)
{
    for (unsigned mirror = 0; mirror < places; mirror++) {
        map->to[from ^ mirror] = (unsigned char)(to ^ mirror);
    }
}

/* In cycles, as "(1,3)(2)", or as the list of images "3,2,1". */
static bool read_permutation(talus_juggle_permutation *map, const char *text,
                             unsigned count, unsigned places)
{
    *map = identity();
    unsigned member = 0;
    talus_juggle_skip(&text, "");
    for (unsigned i = 0; i < count && read_member(&member, &text, count, places); i++) {
        send(map, i * places, member, places);
    }
    while (*text == '(') {
        unsigned first = 0;
        talus_juggle_skip(&text, "(");
        if (!read_member(&first, &text, count, places)) {
            return false;
        }
        unsigned last = first;
        for (; read_member(&member, &text, count, places); last = member) {
            send(map, last, member, places);
        }
        send(map, last, first, places);
        talus_juggle_skip(&text, ")");
    }
    bool is_reached[TALUS_COUNT(map->to)] = {false};
    for (size_t i = 0; i < TALUS_COUNT(map->to); i++) {
        is_reached[map->to[i]] = true;
    }
    return !*text && !memchr(is_reached, false, sizeof is_reached);
}

static unsigned order_of(const talus_juggle_permutation *map)
{
    const talus_juggle_permutation same = identity();
    unsigned order = 1;
    for (talus_juggle_permutation power = *map; memcmp(&power, &same, sizeof same) != 0;
         order++) {
        permute(&power, map);
    }
    return order;
}

static talus_status read_symmetry(reader *in, const talus_juggle_xml *element)
{
    const char *type = talus_juggle_xml_attribute(element, "type");
    const char *hands = talus_juggle_xml_attribute(element, "jperm");
    const char *paths = talus_juggle_xml_attribute(element, "pperm");
    symmetry found = {0};
    if (!read_permutation(&found.hands, hands ? hands : "", in->all->jugglers, 2) ||
        !read_permutation(&found.paths, paths ? paths : "", in->all->paths, 1)) {
        return refuse(
            in, element,
            "jperm and pperm must permute the jugglers and the paths, as (1,3)(2) does");
    }
    type = type ? type : "";
    if (talus_text_equal_folded(type, "delay")) {
        in->all->onward = found.paths;
        in->all->delay = NAN;
        return talus_juggle_jml_number(&in->all->delay, element, "delay", 0.001,
                                       TALUS_JUGGLE_LONGEST_SHOW, in->ctx);
    }
    if (talus_text_equal_folded(type, "switchdelay")) {
        found.parts = order_of(&found.hands);
        for (const unsigned step = in->parts; in->parts % found.parts != 0;) {
            in->parts += step;
        }
    } else if (!talus_text_equal_folded(type, "switch")) {
        return refuse(in, element, "its type must be delay, switch or switchdelay");
    }
    if (in->switch_count == MOST_SYMMETRIES || in->parts > MOST_PARTS) {
        return refuse(in, element, "there are too many symmetries");
    }
    in->switches[in->switch_count++] = found;
    return TALUS_OK;
}

void talus_juggle_delay_event(talus_juggle_event *event, const talus_juggle_events *all)
{
    event->seconds += all->delay;
    permute(&event->paths, &all->onward);
}

static void bring_into_first_delay(talus_juggle_event *event,
                                   const talus_juggle_events *all)
{
    talus_juggle_permutation back = {{0}};
    for (size_t i = 0; i < TALUS_COUNT(back.to); i++) {
        back.to[all->onward.to[i]] = (unsigned char)i;
    }
    while (event->seconds >= all->delay) {
        event->seconds -= all->delay;
        permute(&event->paths, &back);
    }
    while (event->seconds < 0) {
        talus_juggle_delay_event(event, all);
    }
}

/* Adds the event and all that the symmetries make of it, each hand and time once. */
static talus_status add_images(reader *in, talus_juggle_event event)
{
    bool is_made[MOST_HANDS][MOST_PARTS] = {{false}};
    unsigned char parts[MOST_HANDS * MOST_PARTS] = {
        0}; /* of each image, after the event */
    const size_t first = in->events.length / sizeof event;
    is_made[event.hand][0] = true;
    bring_into_first_delay(&event, in->all);
    talus_buffer_add(&in->events, &event, sizeof event);
    for (size_t i = 0, made = 1; i < made && !in->events.failed; i++) {
        for (const symmetry *rule = in->switches; rule < in->switches + in->switch_count;
             rule++) {
            memcpy(&event, in->events.bytes + (first + i) * sizeof event, sizeof event);
            const unsigned part =
                (parts[i] + (rule->parts ? in->parts / rule->parts : 0)) % in->parts;
            event.hand = rule->hands.to[event.hand];
            if (!is_made[event.hand][part]) {
                is_made[event.hand][part] = true;
                parts[made++] = (unsigned char)part;
                event.seconds += rule->parts ? in->all->delay / rule->parts : 0;
                permute(&event.paths, &rule->paths);
                bring_into_first_delay(&event, in->all);
                talus_buffer_add(&in->events, &event, sizeof event);
            }
        }
    }
    return in->events.length / sizeof event <= MOST_EVENTS
               ? TALUS_OK
               : talus_fail(in->ctx, TALUS_ERR_LIMIT,
                            "a pattern may have at most 20,000 events");
}

static talus_status read_event(reader *in, const talus_juggle_xml *element)
{
    talus_juggle_event event = {.element = element, .seconds = NAN, .paths = identity()};
    const char *hand = talus_juggle_xml_attribute(element, "hand");
    unsigned juggler = 0;
    hand = hand ? hand : "";
    if (read_member(&juggler, &hand, in->all->jugglers, 1)) {
        talus_juggle_skip(&hand, ":");
    }
    const bool is_left = talus_text_equal_folded(hand, "left");
    if (!is_left && !talus_text_equal_folded(hand, "right")) {
        return refuse(
            in, element,
            "hand must name a juggler of the pattern and a side, as 1:left does");
    }
    const double longest = MOST_LAPS * in->all->delay;
    talus_juggle_point *place = &event.place;
    TALUS_TRY(talus_juggle_jml_number(&event.seconds, element, "t", -longest, longest,
                                      in->ctx));
    TALUS_TRY(
        talus_juggle_jml_number(&place->x, element, "x", -FURTHEST, FURTHEST, in->ctx));
    TALUS_TRY(talus_juggle_jml_number(&place->y, element, in->has_y_up ? "z" : "y",
                                      -FURTHEST, FURTHEST, in->ctx));
    TALUS_TRY(talus_juggle_jml_number(&place->z, element, in->has_y_up ? "y" : "z",
                                      -FURTHEST, FURTHEST, in->ctx));
    place->x *= is_left ? -1 : 1;
    event.hand = 2 * juggler + is_left;
    return add_images(in, event);
}

/* At one moment they keep the order of the file. */
static int compare_events(const void *one, const void *other)
{
    const talus_juggle_event *a = one;
    const talus_juggle_event *b = other;
    if (a->seconds != b->seconds) {
        return a->seconds < b->seconds ? -1 : 1;
    }
    return a->element->order != b->element->order
               ? (a->element->order < b->element->order ? -1 : 1)
               : (int)a->hand - (int)b->hand;
}

static talus_status read_setup(reader *in, const talus_juggle_xml *pattern)
{
    const talus_juggle_xml *setup = talus_juggle_xml_child(pattern, "setup");
    const talus_juggle_xml *root = pattern;
    while (root->parent) {
        root = root->parent;
    }
    double version = root == pattern ? 3 : 1;
    double jugglers = 1;
    double paths = NAN;
    if (!setup) {
        return refuse(in, pattern, "it needs a <setup>");
    }
    TALUS_TRY(talus_juggle_jml_number(&version, root, "version", 1, 3, in->ctx));
    TALUS_TRY(talus_juggle_jml_number(&jugglers, setup, "jugglers", 1,
                                      TALUS_JUGGLE_MAX_JUGGLERS, in->ctx));
    TALUS_TRY(talus_juggle_jml_number(&paths, setup, "paths", 0, 1e9, in->ctx));
    if (paths > TALUS_JUGGLE_MAX_BALLS) {
        return talus_fail(in->ctx, TALUS_ERR_LIMIT,
                          "a performance may have at most 100 balls");
    }
    in->has_y_up = version == 1;
    *in->all =
        (talus_juggle_events){.jugglers = (unsigned)jugglers, .paths = (unsigned)paths};
    for (const talus_juggle_xml *at = pattern->first; at; at = at->next) {
        TALUS_TRY(talus_juggle_xml_is(at, "symmetry") ? read_symmetry(in, at) : TALUS_OK);
    }
    return in->all->delay > 0
               ? TALUS_OK
               : refuse(in, pattern, "it needs a <symmetry> of type delay");
}

talus_status talus_juggle_read_events(talus_juggle_events *all,
                                      const talus_juggle_xml *pattern, talus_arena *arena,
                                      talus_ctx *ctx)
{
    reader in = {.all = all, .parts = 1, .ctx = ctx};
    TALUS_TRY(read_setup(&in, pattern));
    talus_status status = TALUS_OK;
    for (const talus_juggle_xml *at = pattern->first; at && status == TALUS_OK;
         at = at->next) {
        status = talus_juggle_xml_is(at, "event") ? read_event(&in, at) : talus_poll(ctx);
    }
    all->events =
        talus_arena_copy(arena, talus_buffer_text(&in.events), in.events.length);
    all->count = in.events.length / sizeof *all->events;
    TALUS_THEN(status, in.events.failed || !all->events
                           ? talus_fail_memory(ctx, "the events")
                           : TALUS_OK);
    talus_buffer_clear(&in.events);
    TALUS_TRY(status);
    qsort(all->events, all->count, sizeof *all->events, compare_events);
    return TALUS_OK;
}
