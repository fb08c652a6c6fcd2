/* All that is said of one pattern. */
#include <string.h>

#include "base/context.h"
#include "engines/juggle/result.h"
#include "engines/juggle/script.h"
#include "engines/juggle/state.h"

/* Bounds the text of the states and of the orbits. */
#define MAX_CHARACTERS 2e7

static const char *format_beats(const talus_juggle_pattern *pattern,
                                const talus_juggle_step *const *steps, size_t count)
{
    talus_juggle_pattern part = talus_juggle_blank(pattern);
    for (size_t i = 0; i < count; i++) {
        talus_juggle_append(&part, pattern, steps[i]->beat,
                            talus_juggle_stride(pattern->timing), false);
    }
    return talus_juggle_format(&part);
}

static talus_status list_steps(talus_juggle_check *check,
                               const talus_juggle_pattern *pattern, talus_ctx *ctx)
{
    const unsigned stride = talus_juggle_stride(pattern->timing);
    talus_juggle_state state = talus_juggle_first_state(pattern, false);
    talus_juggle_step *steps =
        talus_arena_allocate(pattern->arena, pattern->period / stride, sizeof *steps);
    if (!state.due || !steps) {
        return talus_fail_memory(ctx, "the states");
    }
    check->steps = steps;
    talus_status status = TALUS_OK;
    for (unsigned beat = 0; beat < pattern->period && status == TALUS_OK; beat++) {
        if (beat % stride == 0) {
            talus_juggle_step *step = &steps[check->step_count++];
            step->beat = beat;
            step->state =
                talus_juggle_format_state(&state, pattern->timing, pattern->arena);
            step->throws = format_beats(pattern, (const talus_juggle_step *[]){step}, 1);
            step->ground = talus_juggle_is_ground(&state, pattern->timing);
            check->ground |= step->ground;
        }
        talus_juggle_advance(&state, pattern, beat);
        status = talus_poll(ctx);
    }
    return status;
}

/* Walks the states, and cuts out a loop whenever one comes round again. */
static void split_into_primes(talus_juggle_check *check,
                              const talus_juggle_pattern *pattern)
{
    const size_t count = check->step_count;
    const talus_juggle_step **walk =
        talus_arena_allocate(pattern->arena, count, sizeof *walk);
    const char **parts = talus_arena_allocate(pattern->arena, count, sizeof *parts);
    check->prime_parts = parts;
    size_t length = 0;
    for (size_t i = 0; walk && parts && i < count; i++) {
        walk[length++] = &check->steps[i];
        const char *reached = check->steps[(i + 1) % count].state;
        for (size_t first = 0; first < length; first++) {
            if (strcmp(walk[first]->state, reached) == 0) {
                parts[check->prime_part_count++] =
                    format_beats(pattern, walk + first, length - first);
                length = first;
            }
        }
    }
}

static talus_status list_orbits(talus_juggle_check *check,
                                const talus_juggle_pattern *pattern, talus_ctx *ctx)
{
    talus_juggle_orbit *orbits =
        talus_arena_allocate(pattern->arena, check->orbit_count, sizeof *orbits);
    talus_juggle_pattern alone = talus_juggle_blank(pattern);
    talus_juggle_append(&alone, pattern, 0, pattern->period, false);
    check->orbits = orbits;
    talus_status status = TALUS_OK;
    for (size_t orbit = 0;
         !pattern->arena->failed && status == TALUS_OK && orbit < check->orbit_count;
         orbit++) {
        for (size_t i = 0; i < alone.count; i++) {
            const talus_juggle_throw *throw = &pattern->tosses[i].is;
            alone.tosses[i].is.height = throw->orbit == orbit ? throw->height : 0;
        }
        orbits[orbit] = (talus_juggle_orbit){talus_juggle_format(&alone),
                                             talus_juggle_objects(&alone)};
        status = talus_poll(ctx);
    }
    return status;
}

static const char *first_way(talus_juggle_route route, talus_arena *arena)
{
    talus_juggle_pattern way;
    return talus_juggle_find_ways(&way, 1, &route, arena) ? talus_juggle_format(&way)
                                                          : "";
}

/* A pattern in mixed time is reached from the ground state of alternating hands. */
static void find_ways_in_and_out(talus_juggle_check *check,
                                 const talus_juggle_pattern *pattern)
{
    const talus_juggle_timing timing = pattern->timing;
    const talus_juggle_state first = talus_juggle_first_state(pattern, false);
    talus_juggle_state ground = first;
    if (!talus_juggle_is_ground(&first, timing)) {
        ground = talus_juggle_ground_like(
            &first, timing == TALUS_JUGGLE_MIXED ? TALUS_JUGGLE_ALTERNATING : timing,
            pattern->arena);
    }
    const bool alternates = timing == TALUS_JUGGLE_ALTERNATING;
    check->way_in = first_way(
        talus_juggle_shortest_route(ground, first, timing, alternates), pattern->arena);
    check->way_out = first_way(
        talus_juggle_shortest_route(first, ground, timing, alternates), pattern->arena);
}

static talus_status describe_valid(talus_juggle_check *check,
                                   talus_juggle_pattern *pattern, talus_ctx *ctx)
{
    check->objects = talus_juggle_objects(pattern);
    check->orbit_count = talus_juggle_link(pattern);
    const double characters =
        (double)pattern->period * pattern->jugglers *
        (talus_juggle_highest(pattern) + (double)check->orbit_count);
    if (characters > MAX_CHARACTERS) {
        return talus_fail(
            ctx, TALUS_ERR_LIMIT,
            "the pattern is valid, but too large to describe: period x "
            "jugglers x (highest throw + orbits) may be at most 20,000,000");
    }
    talus_status status = talus_check_memory(8 * characters, "the states", ctx);
    TALUS_THEN(status, list_steps(check, pattern, ctx));
    TALUS_THEN(status, list_orbits(check, pattern, ctx));
    if (status == TALUS_OK) {
        split_into_primes(check, pattern);
        find_ways_in_and_out(check, pattern);
    }
    return status;
}

static talus_status examine(talus_juggle_check *check, const char *text, talus_ctx *ctx)
{
    talus_juggle_script script;
    TALUS_TRY(
        talus_juggle_read(&script, text, false, talus_juggle_result_arena(check), ctx));
    talus_juggle_pattern *pattern = &script.pattern;
    check->pattern = script.siteswap;
    check->valid = talus_juggle_is_valid(pattern);
    check->timing = pattern->timing;
    check->period = pattern->period;
    check->throw_sum = talus_juggle_throw_sum(pattern);
    for (size_t i = 0; i < pattern->count; i++) {
        check->multiplex |= pattern->tosses[i].place > 0;
    }
    talus_status status = TALUS_OK;
    if (check->valid) {
        talus_juggle_pattern dealt; /* only to see that any hand siteswap fits */
        TALUS_TRY(talus_juggle_deal_to_hands(&dealt, &script, ctx));
        status = describe_valid(check, pattern, ctx);
    } else {
        talus_juggle_find_collisions(check, pattern);
        status = talus_juggle_find_nearest(check, pattern, ctx);
    }
    check->ladder = talus_juggle_ladder_of(pattern);
    return status;
}

talus_status talus_juggle_check_new(talus_juggle_check **check, const char *text,
                                    talus_ctx *ctx)
{
    talus_juggle_check *result = talus_juggle_result_new(sizeof *result);
    if (!result) {
        return talus_fail_memory(ctx, "the pattern");
    }
    const talus_status status =
        talus_juggle_result_finish(result, examine(result, text, ctx), ctx);
    *check = status == TALUS_OK ? result : *check;
    return status;
}

void talus_juggle_check_free(talus_juggle_check *check)
{
    talus_juggle_result_free(check);
}
