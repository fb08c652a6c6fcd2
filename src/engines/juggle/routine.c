/* From a text to the throws and the tempo of one loop. */
#include "engines/juggle/show.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/context.h"
#include "base/letters.h"
#include "engines/juggle/result.h"
#include "engines/juggle/script.h"
#include "engines/juggle/state.h"

enum {
    MAX_TRICKS = 64,
    USUAL_BEATS_EACH = 12,
    LONGEST_WAIT = 60 /* beats that may be added so that each ball ends where it began */
};

#define USUAL_DWELL 1.3
#define EARTH_GRAVITY 980.0

typedef struct {
    talus_juggle_script script;
    talus_juggle_hands hands;
    unsigned unit; /* beats after which both throws and hands repeat */
    unsigned beats;
    talus_juggle_pattern way_on; /* to the next trick */
} number;

typedef struct {
    number numbers[MAX_TRICKS];
    size_t count;
    talus_juggle_pace pace;
    talus_arena *arena;
} routine;

/* A comma parts two tricks unless it is in brackets or in a title. */
static size_t length_of_first(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0); length++) {
        if (strncasecmp(text + length, "title=", strlen("title=")) == 0) {
            length += strcspn(text + length, ";") - 1;
        } else {
            depth += !!strchr("([{<", text[length]) - !!strchr(")]}>", text[length]);
        }
    }
    return length;
}

static talus_status refuse_length(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT,
                      "the loop is too long to perform: it may have 2,000 beats and last "
                      "10 minutes");
}

static talus_status read_number(routine *all, const char *text, bool in_routine,
                                talus_ctx *ctx)
{
    if (all->count == MAX_TRICKS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a routine may have at most 64 tricks");
    }
    number *one = &all->numbers[all->count++];
    const talus_juggle_script *script = &one->script;
    talus_status status =
        talus_juggle_read_valid(&one->script, text, in_routine, all->arena, ctx);
    if (status == TALUS_OK && script->hands) {
        status = talus_juggle_parse_hands(&one->hands, script->hands, all->arena, ctx);
    }
    TALUS_THEN(status, talus_juggle_check_joinable(&all->numbers[0].script, script, ctx));
    if (status != TALUS_OK) {
        return status;
    }
    if (talus_juggle_objects(&script->pattern) > TALUS_JUGGLE_MAX_BALLS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a performance may have at most 100 balls");
    }
    one->unit = script->pattern.cycle;
    for (unsigned i = 0; i < one->hands.jugglers; i++) {
        const unsigned step = one->unit;
        while (one->unit % one->hands.counts[i] != 0 &&
               one->unit <= TALUS_JUGGLE_MAX_SHOW_BEATS) {
            one->unit += step;
        }
    }
    const unsigned usual = all->pace.beats_each ? all->pace.beats_each : USUAL_BEATS_EACH;
    const unsigned least = !in_routine ? 1 : script->beats ? script->beats : usual;
    one->beats = (least + one->unit - 1) / one->unit * one->unit;
    return TALUS_OK;
}

/* A routine copied from a numbered list starts with "1. ", which no siteswap does. */
static const char *skip_list_number(const char *text)
{
    const size_t digits = talus_leading_digits(text);
    return digits > 0 && strncmp(text + digits, ". ", 2) == 0 ? text + digits + 2 : text;
}

static talus_status read_routine(routine *all, const char *text, talus_ctx *ctx)
{
    const bool has_several = text[length_of_first(text)] == ',';
    talus_status status = TALUS_OK;
    for (const char *at = text; *at && status == TALUS_OK;) {
        const size_t length = length_of_first(at);
        const char *part = talus_juggle_trim(all->arena, at, length);
        status = *part ? read_number(all, part, has_several, ctx) : TALUS_OK;
        at += length + (at[length] == ',');
    }
    if (status == TALUS_OK && all->count == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give a pattern, such as 531");
    }
    size_t beats = 0;
    for (size_t i = 0; status == TALUS_OK && i < all->count; i++) {
        const talus_juggle_pattern *from = &all->numbers[i].script.pattern;
        const talus_juggle_pattern *to =
            &all->numbers[(i + 1) % all->count].script.pattern;
        const talus_juggle_route route = talus_juggle_shortest_route(
            talus_juggle_first_state(from, false), talus_juggle_first_state(to, false),
            talus_juggle_joint_timing(from->timing, to->timing), false);
        beats += (size_t)all->numbers[i].beats + route.beats;
        if (beats > TALUS_JUGGLE_MAX_SHOW_BEATS) {
            return refuse_length(ctx);
        }
        if (all->arena->failed ||
            !talus_juggle_find_ways(&all->numbers[i].way_on, 1, &route, all->arena)) {
            return talus_fail_memory(ctx, "the routine");
        }
        status = talus_poll(ctx);
    }
    return status;
}

/* Returns the number of orbits. */
static unsigned join(talus_juggle_pattern *loop, const routine *all, talus_arena *arena)
{
    *loop = talus_juggle_blank(&all->numbers[0].script.pattern);
    loop->arena = arena;
    for (size_t i = 0; i < all->count; i++) {
        const number *one = &all->numbers[i];
        const talus_juggle_pattern *pattern = &one->script.pattern;
        for (unsigned beat = 0; beat < one->beats; beat += pattern->cycle) {
            talus_juggle_append(loop, pattern, 0, pattern->cycle, false);
        }
        talus_juggle_append(loop, &one->way_on, 0, one->way_on.cycle, false);
    }
    return arena->failed ? 0 : talus_juggle_link(loop);
}

/* Balls that change places over a loop must look alike, so the first trick may go on. */
static void wait_for_balls_to_come_home(routine *all)
{
    number *first = &all->numbers[0];
    const unsigned shortest = first->beats;
    unsigned best = shortest;
    unsigned most_orbits = 0;
    for (; first->beats <= shortest + LONGEST_WAIT; first->beats += first->unit) {
        talus_arena scratch = {0};
        talus_juggle_pattern loop;
        const unsigned orbits = join(&loop, all, &scratch);
        if (orbits > most_orbits && loop.cycle <= TALUS_JUGGLE_MAX_SHOW_BEATS) {
            most_orbits = orbits;
            best = first->beats;
        }
        all->arena->failed |= scratch.failed;
        talus_arena_clear(&scratch);
    }
    first->beats = best;
}

/* Higher patterns go faster: 2.9 beats a second for 3s, and 4.1 for 5s. */
static double tempo_of(const number *one, talus_juggle_pace pace)
{
    if (pace.beats_a_second > 0 || one->script.beats_a_second > 0) {
        return pace.beats_a_second > 0 ? pace.beats_a_second : one->script.beats_a_second;
    }
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < one->script.pattern.count; i++) {
        const unsigned height = one->script.pattern.tosses[i].is.height;
        sum += height > 2 ? height : 0;
        count += height > 2;
    }
    return fmin(6, 1.1 + 0.6 * (count > 0 ? sum / count : 3));
}

static void set_beats(talus_juggle_performance *plan, const routine *all,
                      talus_juggle_act *acts)
{
    static const talus_juggle_hands usual_hands = {0};
    talus_juggle_show *show = &plan->show;
    unsigned beat = 0;
    for (size_t i = 0; i < all->count; i++) {
        const number *one = &all->numbers[i];
        const talus_juggle_script *script = &one->script;
        acts[show->act_count++] =
            (talus_juggle_act){script->title ? script->title : script->siteswap,
                               script->siteswap, beat, one->beats};
        if (one->way_on.cycle > 0) {
            acts[show->act_count++] =
                (talus_juggle_act){NULL, talus_juggle_format(&one->way_on),
                                   beat + one->beats, one->way_on.cycle};
        }
        const double dwell = all->pace.dwell > 0 ? all->pace.dwell : script->dwell;
        const double seconds = 1 / tempo_of(one, all->pace);
        for (unsigned k = 0; k < one->beats + one->way_on.cycle; k++) {
            plan->beats[beat++] = (talus_juggle_beat){
                .start = show->seconds,
                .dwell = dwell > 0 ? dwell : USUAL_DWELL,
                .hands = k < one->beats ? &one->hands : &usual_hands,
                .beat_in_act = k,
            };
            show->seconds += seconds;
        }
    }
    plan->beats[beat].start = show->seconds;
    show->acts = acts;
}

/* The first gravity that is given holds for the whole routine. */
static void describe(talus_juggle_performance *plan, const routine *all)
{
    talus_juggle_show *show = &plan->show;
    talus_buffer title = {0};
    talus_buffer ignored = {0};
    for (size_t i = 0; i < all->count; i++) {
        const talus_juggle_script *script = &all->numbers[i].script;
        talus_buffer_printf(&title, "%s%s", i > 0 ? ", " : "",
                            script->title ? script->title : script->siteswap);
        if (!strstr(talus_buffer_text(&ignored), script->ignored)) {
            talus_buffer_add_text(&ignored, script->ignored);
        }
        show->gravity = show->gravity > 0 ? show->gravity : script->gravity;
    }
    bool bounces = false;
    for (size_t i = 0; i < plan->pattern.count; i++) {
        bounces |= plan->pattern.tosses[i].modifier == 'B';
    }
    talus_buffer_add_text(&ignored, bounces ? "B (bounce), " : "");
    talus_buffer_truncate(&ignored, ignored.length ? ignored.length - strlen(", ") : 0);
    show->title = talus_juggle_keep(all->arena, &title);
    show->ignored = talus_juggle_keep(all->arena, &ignored);
    show->gravity = show->gravity > 0 ? show->gravity : EARTH_GRAVITY;
    show->balls = talus_juggle_objects(&plan->pattern);
    show->ladder = talus_juggle_ladder_of(&plan->pattern);
}

static talus_status stage(talus_juggle_performance *plan, const char *text,
                          talus_juggle_pace pace, talus_ctx *ctx)
{
    talus_arena *arena = talus_juggle_result_arena(plan);
    routine *all = talus_arena_allocate(arena, 1, sizeof *all);
    if (!all) {
        return talus_fail_memory(ctx, "the routine");
    }
    all->pace = pace;
    all->arena = arena;
    TALUS_TRY(read_routine(all, skip_list_number(text), ctx));
    wait_for_balls_to_come_home(all);
    (void)join(&plan->pattern, all, arena);
    plan->beats =
        talus_arena_allocate(arena, plan->pattern.cycle + 1, sizeof *plan->beats);
    talus_juggle_act *acts = talus_arena_allocate(arena, 2 * all->count, sizeof *acts);
    if (arena->failed) {
        return talus_fail_memory(ctx, "the routine");
    }
    set_beats(plan, all, acts);
    if (plan->show.seconds > 600) {
        return refuse_length(ctx);
    }
    describe(plan, all);
    talus_juggle_plan_motion(plan);
    return TALUS_OK;
}

static bool is_unset_or_within(double value, double least, double most)
{
    return value == 0 || (value >= least && value <= most);
}

talus_status talus_juggle_show_new(talus_juggle_show **show, const char *text,
                                   talus_juggle_pace pace, talus_ctx *ctx)
{
    if (!is_unset_or_within(pace.beats_a_second, TALUS_JUGGLE_SLOWEST,
                            TALUS_JUGGLE_FASTEST) ||
        !is_unset_or_within(pace.dwell, TALUS_JUGGLE_SHORTEST_DWELL,
                            TALUS_JUGGLE_LONGEST_DWELL) ||
        pace.beats_each > TALUS_JUGGLE_MAX_SHOW_BEATS) {
        return talus_fail(
            ctx, TALUS_ERR_LIMIT,
            "bps must be from 0.5 to 20, dwell from 0.05 to 1.95, and a trick "
            "at most 2,000 beats");
    }
    talus_juggle_performance *plan = talus_juggle_result_new(sizeof *plan);
    if (!plan) {
        return talus_fail_memory(ctx, "the performance");
    }
    const talus_status status =
        talus_juggle_result_finish(plan, stage(plan, text, pace, ctx), ctx);
    *show = status == TALUS_OK ? &plan->show : *show;
    return status;
}

void talus_juggle_show_free(talus_juggle_show *show)
{
    talus_juggle_result_free(show);
}
