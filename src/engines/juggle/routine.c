/* From a text to the throws and the tempo of one loop. */
#include "engines/juggle/show.h"

#include <math.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "engines/juggle/result.h"
#include "engines/juggle/script.h"
#include "engines/juggle/state.h"

enum {
    MAX_TRICKS = 64,
    USUAL_BEATS_EACH = 12,
    /* Beats that may be added so that each ball ends where it began, */
    USUAL_WAIT = 60,
    LONGEST_WAIT = 400 /* and if the text gives them colours */
};

#define USUAL_DWELL 1.3
#define USUAL_SQUEEZE 0.4
#define LIFT_SECONDS 1.15 /* from the hand to the floor and back, thrown gently up */

typedef struct {
    talus_juggle_script script;
    talus_juggle_manner manner;
    unsigned unit; /* beats after which throws, hands and bodies all repeat */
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
    size_t length = talus_juggle_is_jml(text) ? strlen(text) : 0;
    for (int depth = 0; text[length] && (text[length] != ',' || depth > 0); length++) {
        if (talus_juggle_starts_as(text + length, "title=")) {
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

/* Older lists give just the distances of throws and catches, for each hand or for both.
 */
static const char *hands_from_widths(const talus_juggle_script *script,
                                     talus_arena *arena)
{
    static const char *const keys[] = {"rightthrowx", "rightcatchx", "leftthrowx",
                                       "leftcatchx"};
    const char *widths[TALUS_COUNT(keys)];
    bool is_given = false;
    for (size_t i = 0; i < TALUS_COUNT(keys); i++) {
        const char *own = talus_juggle_setting_text(script->settings, keys[i]);
        own = own ? own
                  : talus_juggle_setting_text(script->settings,
                                              i % 2 ? "catchx" : "throwx");
        is_given |= own != NULL;
        widths[i] = own ? own : i % 2 ? "32.5" : "10";
    }
    const talus_juggle_toss *opening = script->pattern.tosses;
    const size_t first = opening->paired || opening->is.hand == TALUS_JUGGLE_LEFT ? 2 : 0;
    return is_given ? talus_arena_printf(arena, "(%s)(%s).(%s)(%s).", widths[first],
                                         widths[first + 1], widths[2 - first],
                                         widths[3 - first])
                    : NULL;
}

static talus_status read_manner(number *one, const routine *all, talus_ctx *ctx)
{
    talus_juggle_script *script = &one->script;
    talus_juggle_manner *manner = &one->manner;
    const talus_juggle_setting *settings = script->settings;
    const char *hands =
        script->hands ? script->hands : hands_from_widths(script, all->arena);
    const char *body = talus_juggle_setting_text(settings, "body");
    double ratio = USUAL_DWELL / 2;
    TALUS_TRY(talus_juggle_setting_number(&ratio, settings, "dratio", 0, 1, ctx));
    *manner = (talus_juggle_manner){
        .dwell = 2 * ratio,
        .squeeze = USUAL_SQUEEZE,
        .rebound = TALUS_JUGGLE_USUAL_REBOUND,
        .has_hand_siteswap = talus_juggle_setting_text(settings, "hss") != NULL,
        .dwells_longest = all->pace.dwell == 0,
    };
    TALUS_TRY(hands ? talus_juggle_parse_hands(&manner->hands, hands, all->arena, ctx)
                    : TALUS_OK);
    TALUS_TRY(body ? talus_juggle_parse_body(&manner->body, body, all->arena, ctx)
                   : TALUS_OK);
    TALUS_TRY(talus_juggle_setting_number(&script->beats_a_second, settings, "bps",
                                          TALUS_JUGGLE_SLOWEST, TALUS_JUGGLE_FASTEST,
                                          ctx));
    TALUS_TRY(talus_juggle_setting_number(&manner->dwell, settings, "dwell", 0, 2, ctx));
    TALUS_TRY(talus_juggle_setting_number(&manner->squeeze, settings, "squeezebeats", 0,
                                          100, ctx));
    TALUS_TRY(talus_juggle_setting_number(&manner->rebound, settings, "bouncefrac", 0.01,
                                          10, ctx));
    manner->dwell = fmin(fmax(all->pace.dwell > 0 ? all->pace.dwell : manner->dwell,
                              TALUS_JUGGLE_SHORTEST_DWELL),
                         TALUS_JUGGLE_LONGEST_DWELL);
    return talus_juggle_setting_truth(&manner->dwells_longest, settings, "dwellmax", ctx);
}

static void repeat_with(number *one, unsigned beats)
{
    for (const unsigned step = one->unit; beats > 0 && one->unit % beats != 0 &&
                                          one->unit <= TALUS_JUGGLE_MAX_SHOW_BEATS;) {
        one->unit += step;
    }
}

static talus_status read_number(routine *all, const char *text, bool in_routine,
                                talus_ctx *ctx)
{
    if (all->count == MAX_TRICKS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a routine may have at most 64 tricks");
    }
    number *one = &all->numbers[all->count++];
    talus_juggle_script *script = &one->script;
    TALUS_TRY(talus_juggle_read_valid(script, text, in_routine, all->arena, ctx));
    TALUS_TRY(read_manner(one, all, ctx));
    TALUS_TRY(talus_juggle_deal_to_hands(&script->pattern, script, ctx));
    TALUS_TRY(talus_juggle_check_joinable(&all->numbers[0].script, script, ctx));
    if (talus_juggle_objects(&script->pattern) > TALUS_JUGGLE_MAX_BALLS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a performance may have at most 100 balls");
    }
    one->unit = script->pattern.cycle;
    for (unsigned i = 0; i < script->pattern.jugglers; i++) {
        repeat_with(one, one->manner.hands.counts[i]);
        repeat_with(one, one->manner.body.counts[i]);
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
    const char *colours = talus_juggle_setting_text(first->script.settings, "colors");
    const unsigned wait = colours && strchr(colours, '{') ? LONGEST_WAIT : USUAL_WAIT;
    const unsigned balls = talus_juggle_objects(&first->script.pattern);
    unsigned most_orbits = 0;
    for (; first->beats <= shortest + wait && most_orbits < balls;
         first->beats += first->unit) {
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
    double fastest = 6;
    for (size_t i = 0; i < one->script.pattern.count; i++) {
        const unsigned height = one->script.pattern.tosses[i].is.height;
        sum += height > 2 ? height : 0;
        count += height > 2;
        const talus_juggle_bounce bounce = one->script.pattern.tosses[i].bounce;
        if (bounce.is_lifted && height > 2) {
            const double seconds = LIFT_SECONDS * (bounce.count + 0.5 * bounce.is_hyper);
            fastest = fmin(fastest, (height - one->manner.dwell) / seconds);
        }
    }
    return fmin(fastest, 1.1 + 0.6 * (count > 0 ? sum / count : 3));
}

static void set_beats(talus_juggle_performance *plan, const routine *all,
                      talus_juggle_act *acts)
{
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
        const double seconds = 1 / tempo_of(one, all->pace);
        for (unsigned k = 0; k < one->beats + one->way_on.cycle; k++) {
            plan->beats[beat++] = (talus_juggle_beat){
                .start = show->seconds,
                .manner = &one->manner,
                .is_transition = k >= one->beats,
                .beat_in_act = k,
            };
            show->seconds += seconds;
        }
    }
    plan->beats[beat].start = show->seconds;
    show->acts = acts;
}

/* The first gravity that is given holds for the whole routine. */
static talus_status describe(talus_juggle_performance *plan, const routine *all,
                             const talus_juggle_pattern *loop, talus_ctx *ctx)
{
    talus_juggle_show *show = &plan->show;
    talus_buffer title = {0};
    for (size_t i = 0; i < all->count; i++) {
        const talus_juggle_script *script = &all->numbers[i].script;
        talus_buffer_printf(&title, "%s%s", i > 0 ? ", " : "",
                            script->title ? script->title : script->siteswap);
    }
    show->title = talus_juggle_keep(all->arena, &title);
    show->gravity = TALUS_JUGGLE_EARTH_GRAVITY;
    show->balls = talus_juggle_objects(loop);
    show->ladder = talus_juggle_ladder_of(loop);
    for (size_t i = all->count; i-- > 0;) {
        const talus_juggle_script *script = &all->numbers[i].script;
        TALUS_TRY(talus_juggle_setting_number(&show->gravity, script->settings, "gravity",
                                              0.001, 100000, ctx));
        TALUS_TRY(talus_juggle_read_look(plan, script, ctx));
    }
    return TALUS_OK;
}

static talus_status stage_siteswaps(talus_juggle_performance *plan, const char *text,
                                    talus_juggle_pace pace, talus_ctx *ctx)
{
    talus_arena *arena = plan->arena;
    routine *all = talus_arena_allocate(arena, 1, sizeof *all);
    if (!all) {
        return talus_fail_memory(ctx, "the routine");
    }
    all->pace = pace;
    all->arena = arena;
    TALUS_TRY(read_routine(all, skip_list_number(text), ctx));
    wait_for_balls_to_come_home(all);
    talus_juggle_pattern loop;
    (void)join(&loop, all, arena);
    plan->beats = talus_arena_allocate(arena, loop.cycle + 1, sizeof *plan->beats);
    talus_juggle_act *acts = talus_arena_allocate(arena, 2 * all->count, sizeof *acts);
    if (arena->failed) {
        return talus_fail_memory(ctx, "the routine");
    }
    set_beats(plan, all, acts);
    if (plan->show.seconds > TALUS_JUGGLE_LONGEST_SHOW) {
        return refuse_length(ctx);
    }
    TALUS_TRY(describe(plan, all, &loop, ctx));
    talus_juggle_plan_motion(plan, &loop);
    return TALUS_OK;
}

static talus_status stage(talus_juggle_performance *plan, const char *text,
                          talus_juggle_pace pace, talus_ctx *ctx)
{
    talus_juggle_script script = {0};
    plan->arena = talus_juggle_result_arena(plan);
    if (talus_juggle_is_jml(text) || strstr(text, "jml=") || strstr(text, "jml%3")) {
        TALUS_TRY(talus_juggle_read_settings(&script, text, plan->arena, ctx));
    }
    TALUS_TRY(script.jml ? talus_juggle_stage_jml(plan, &script, pace, ctx)
                         : stage_siteswaps(plan, text, pace, ctx));
    if (!plan->arena->failed) {
        talus_juggle_dress_orbits(plan);
    }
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
            "bps must be from 0.01 to 1,000, dwell from 0.05 to 1.95, and a trick "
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
