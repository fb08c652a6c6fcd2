#include "engines/juggle/search/lanes.h"

#include <string.h>

#include "base/context.h"
#include "base/jobs.h"

enum {
    LANES = 64,
    LANES_IN_LARGE_GRAPH = 16,
    LARGE_GRAPH = 20000,
    STEPS_IN_ROUND = 1 << 16,
    CACHE_LINE = 64
};

void *talus_juggle_lane_allocate(const talus_juggle_team *team, size_t count, size_t size)
{
    return talus_arena_allocate(team->graph->plan->arena, 1, count * size + CACHE_LINE);
}

talus_status talus_juggle_team_init(talus_juggle_team *team,
                                    const talus_juggle_graph *graph, bool is_alone,
                                    size_t size, size_t bytes_a_state, talus_ctx *ctx)
{
    const talus_juggle_plan *plan = graph->plan;
    const size_t most = graph->state_count > LARGE_GRAPH ? LANES_IN_LARGE_GRAPH : LANES;
    *team = (talus_juggle_team){
        .graph = graph,
        .count = is_alone ? 1 : most,
        .deepest = plan->steps ? plan->steps : graph->state_count,
        .effort = plan->query.effort,
        .end_root = graph->end_root,
    };
    const size_t bytes = graph->state_count * bytes_a_state + team->deepest * 32;
    TALUS_TRY(talus_check_memory((double)(team->count * bytes), "the search", ctx));
    team->lanes = talus_arena_allocate(plan->arena, team->count, sizeof *team->lanes);
    for (size_t i = 0; team->lanes && i < team->count; i++) {
        talus_juggle_lane *lane = &team->lanes[i];
        lane->walk = talus_juggle_lane_allocate(team, team->deepest, sizeof *lane->walk);
        lane->best = talus_juggle_lane_allocate(team, team->deepest, sizeof *lane->best);
        lane->forks =
            talus_juggle_lane_allocate(team, team->deepest + 1, sizeof *lane->forks);
        lane->searcher = talus_juggle_lane_allocate(team, 1, size);
    }
    return plan->arena->failed ? talus_fail_memory(ctx, "the search") : TALUS_OK;
}

void talus_juggle_lane_keep(talus_juggle_lane *lane, uint32_t length)
{
    if (length > lane->best_length) {
        memcpy(lane->best, lane->walk, length * sizeof *lane->walk);
        lane->best_length = length;
    }
}

const talus_juggle_lane *talus_juggle_team_leader(const talus_juggle_team *team)
{
    const talus_juggle_lane *leader = team->lanes;
    for (size_t i = 1; i < team->count; i++) {
        if (team->lanes[i].best_length > leader->best_length) {
            leader = &team->lanes[i];
        }
    }
    return leader;
}

/* A lane keeps one arc at its own depth, so that work is never just passed round. */
static uint32_t first_spare_arc(const talus_juggle_lane *lane, uint32_t depth)
{
    return lane->forks[depth].next + (depth == lane->depth);
}

static void share_work(talus_juggle_lane *idle, const talus_juggle_team *team)
{
    talus_juggle_lane *giver = NULL;
    uint32_t depth = UINT32_MAX;
    for (talus_juggle_lane *lane = team->lanes; lane < team->lanes + team->count;
         lane++) {
        for (uint32_t at = 0; lane->is_busy && at <= lane->depth && at < depth; at++) {
            if (first_spare_arc(lane, at) < lane->forks[at].end) {
                giver = lane;
                depth = at;
            }
        }
    }
    if (!giver) {
        return;
    }
    memcpy(idle->walk, giver->walk, depth * sizeof *idle->walk);
    memset(idle->forks, 0, depth * sizeof *idle->forks);
    idle->forks[depth] =
        (talus_juggle_fork){first_spare_arc(giver, depth), giver->forks[depth].end};
    giver->forks[depth].end = idle->forks[depth].next;
    idle->root = giver->root;
    idle->depth = depth;
    idle->is_busy = idle->is_new = true;
}

/* Returns the number of busy lanes. */
static size_t hand_out_work(const talus_juggle_team *team, uint32_t *next_root)
{
    const uint32_t *first_arc = team->graph->first_arc;
    size_t busy = 0;
    for (talus_juggle_lane *lane = team->lanes; lane < team->lanes + team->count;
         lane++) {
        if (!lane->is_busy && *next_root < team->end_root) {
            const uint32_t root = lane->root = (*next_root)++;
            lane->depth = 0;
            lane->forks[0] = (talus_juggle_fork){first_arc[root], first_arc[root + 1]};
            lane->is_busy = lane->is_new = true;
        } else if (!lane->is_busy) {
            share_work(lane, team);
        }
        busy += lane->is_busy;
    }
    return busy;
}

/* One lane's turn in a round. */
static talus_status run_lane(size_t index, void *state, talus_ctx *ctx)
{
    (void)ctx;
    talus_juggle_team *team = state;
    const uint64_t share = (team->effort - team->steps) / team->count;
    /* A copy, so that neighbouring lanes do not fight over a cache line. */
    talus_juggle_lane lane = team->lanes[index];
    lane.steps = 0;
    if (lane.is_busy) {
        team->run(&lane, share < STEPS_IN_ROUND ? share + 1 : STEPS_IN_ROUND);
        lane.is_new = false;
    }
    team->lanes[index] = lane;
    return TALUS_OK;
}

static talus_status run_round(talus_juggle_team *team, size_t busy, talus_ctx *ctx)
{
    const unsigned threads = ctx->threads;
    ctx->threads = busy > 1 ? threads : 1;
    const talus_status status = talus_run_jobs(run_lane, team, team->count, NULL, ctx);
    ctx->threads = threads;
    for (size_t i = 0; i < team->count; i++) {
        team->steps += team->lanes[i].steps;
    }
    return status;
}

talus_status talus_juggle_team_search(talus_juggle_team *team, talus_ctx *ctx)
{
    uint32_t next_root = team->graph->first_root;
    talus_status status = talus_poll(ctx);
    while (status == TALUS_OK &&
           !(team->goal && talus_juggle_team_leader(team)->best_length >= team->goal)) {
        const size_t busy = hand_out_work(team, &next_root);
        team->ran_out = busy > 0 && team->steps >= team->effort;
        if (busy == 0 || team->ran_out) {
            break;
        }
        TALUS_TRY(run_round(team, busy, ctx));
        if (team->count > 1) {
            talus_progress(ctx, "Searching; effort used",
                           team->steps < team->effort
                               ? (double)team->steps / (double)team->effort
                               : 1);
        }
        status = talus_poll(ctx);
    }
    return status;
}
