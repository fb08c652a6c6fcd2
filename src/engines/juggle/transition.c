/* The shortest ways between two patterns, and the one pattern that they make together. */
#include "base/context.h"
#include "engines/juggle/result.h"
#include "engines/juggle/script.h"
#include "engines/juggle/state.h"

typedef struct {
    talus_juggle_pattern joined;
    bool mirrored; /* the next pattern is played on the other side */
    size_t most;
} journey;

/* Plays one period of `from`, and the first of the ways from there to `to`. */
static void travel(talus_juggle_ways *ways, journey *trip,
                   const talus_juggle_pattern *from, const talus_juggle_pattern *to)
{
    talus_arena *arena = from->arena;
    talus_juggle_append(&trip->joined, from, 0, from->period, trip->mirrored);
    const bool ends_mirrored = trip->mirrored != (from->cycle != from->period);
    const talus_juggle_route route = talus_juggle_shortest_route(
        talus_juggle_first_state(from, ends_mirrored),
        talus_juggle_first_state(to, false), trip->joined.timing,
        to->timing == TALUS_JUGGLE_ALTERNATING);
    talus_juggle_pattern *found =
        talus_arena_allocate(arena, trip->most + 1, sizeof *found);
    const char **texts = talus_arena_allocate(arena, trip->most, sizeof *texts);
    const size_t count =
        found && texts ? talus_juggle_find_ways(found, trip->most + 1, &route, arena) : 0;
    *ways = (talus_juggle_ways){.beats = route.beats,
                                .ways = texts,
                                .way_count = count > trip->most ? trip->most : count,
                                .has_more = count > trip->most};
    for (size_t i = 0; i < ways->way_count; i++) {
        texts[i] = talus_juggle_format(&found[i]);
    }
    if (count > 0) {
        talus_juggle_append(&trip->joined, &found[0], 0, route.beats, false);
    }
    trip->mirrored = route.mirrored;
}

static talus_status connect(talus_juggle_transition *transition, const char *from,
                            const char *to, size_t most, talus_ctx *ctx)
{
    talus_arena *arena = talus_juggle_result_arena(transition);
    talus_juggle_script a;
    talus_juggle_script b;
    talus_status status = talus_juggle_read_valid(&a, from, false, arena, ctx);
    TALUS_THEN(status, talus_juggle_read_valid(&b, to, false, arena, ctx));
    TALUS_THEN(status, talus_juggle_check_joinable(&a, &b, ctx));
    if (status == TALUS_OK) {
        const double throws = (double)(talus_juggle_highest(&a.pattern) +
                                       talus_juggle_highest(&b.pattern)) *
                              a.pattern.jugglers * (double)most;
        status =
            talus_check_memory(4 * throws * sizeof(talus_juggle_toss), "the ways", ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    journey trip = {.joined = talus_juggle_blank(&a.pattern), .most = most};
    trip.joined.timing = talus_juggle_joint_timing(a.pattern.timing, b.pattern.timing);
    travel(&transition->there, &trip, &a.pattern, &b.pattern);
    travel(&transition->back, &trip, &b.pattern, &a.pattern);

    const bool alternates = trip.joined.timing == TALUS_JUGGLE_ALTERNATING;
    transition->joined =
        talus_arena_printf(arena, "%s%s", talus_juggle_format(&trip.joined),
                           trip.mirrored && !alternates ? "*" : "");
    if (trip.mirrored) {
        talus_juggle_add_mirror_image(&trip.joined);
        trip.joined.period = trip.joined.cycle;
    }
    if (!arena->failed) {
        (void)talus_juggle_link(&trip.joined);
        transition->ladder = talus_juggle_ladder_of(&trip.joined);
    }
    return talus_poll(ctx);
}

talus_status talus_juggle_transition_new(talus_juggle_transition **transition,
                                         const char *from, const char *to, size_t most,
                                         talus_ctx *ctx)
{
    if (most < 1 || most > TALUS_JUGGLE_MAX_WAYS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "ask for 1 to 1,000 ways");
    }
    talus_juggle_transition *result = talus_juggle_result_new(sizeof *result);
    if (!result) {
        return talus_fail_memory(ctx, "the transition");
    }
    const talus_status status =
        talus_juggle_result_finish(result, connect(result, from, to, most, ctx), ctx);
    *transition = status == TALUS_OK ? result : *transition;
    return status;
}

void talus_juggle_transition_free(talus_juggle_transition *transition)
{
    talus_juggle_result_free(transition);
}
