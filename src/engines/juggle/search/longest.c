/* A longest prime: by shift cycles where they apply, or else by walking every prime. */
#include "base/context.h"
#include "engines/juggle/result.h"
#include "engines/juggle/search/shifts.h"
#include "engines/juggle/search/walk.h"

static void take_best(talus_juggle_longest *longest, const talus_juggle_team *team)
{
    const talus_juggle_lane *leader = talus_juggle_team_leader(team);
    const unsigned period = leader->best_length * team->graph->plan->hands;
    longest->steps += team->steps;
    if (period > longest->period) {
        talus_buffer text = {0};
        talus_juggle_spell_walk(&text, team->graph, leader->best, leader->best_length);
        longest->pattern = talus_juggle_keep(talus_juggle_result_arena(longest), &text);
        longest->period = period;
    }
}

static talus_status search(talus_juggle_longest *longest, const talus_juggle_graph *graph,
                           talus_ctx *ctx)
{
    const talus_juggle_plan *plan = graph->plan;
    const uint64_t effort = plan->query.effort;
    /* Kept back, so that a search that cannot finish still has a pattern to show. */
    const uint64_t reserve = effort / 10 + 1;
    talus_juggle_tour tour = {.effort = effort, .wants_longest = true};
    longest->bound = graph->state_count * plan->hands;
    if (plan->hands == 1 && plan->query.multiplex == 1 && graph->state_count > 1) {
        talus_juggle_team team;
        uint32_t bound = 0;
        TALUS_TRY(
            talus_juggle_search_shifts(&team, &bound, graph, effort - reserve, ctx));
        take_best(longest, &team);
        longest->bound = bound;
        if (longest->period == bound) {
            return TALUS_OK;
        }
        tour.effort = team.ran_out ? reserve : effort - team.steps;
    }
    const talus_status status = talus_juggle_walk(&tour, graph, ctx);
    if (status == TALUS_OK) {
        take_best(longest, &tour.team);
        longest->bound = tour.team.ran_out ? longest->bound : longest->period;
    }
    return status;
}

talus_status talus_juggle_longest_new(talus_juggle_longest **longest,
                                      const talus_juggle_query *query, talus_ctx *ctx)
{
    talus_juggle_longest *result = talus_juggle_result_new(sizeof *result);
    if (!result) {
        return talus_fail_memory(ctx, "the search");
    }
    talus_juggle_query primes = *query;
    primes.period = 0;
    primes.prime = true;
    talus_arena scratch = {0};
    talus_juggle_plan plan;
    talus_juggle_graph graph;
    talus_status status = talus_juggle_plan_init(&plan, &primes, &scratch, ctx);
    TALUS_THEN(status, talus_juggle_graph_build(&graph, &plan, ctx));
    TALUS_THEN(status, search(result, &graph, ctx));
    talus_arena_clear(&scratch);
    status = talus_juggle_result_finish(result, status, ctx);
    *longest = status == TALUS_OK ? result : *longest;
    return status;
}

void talus_juggle_longest_free(talus_juggle_longest *longest)
{
    talus_juggle_result_free(longest);
}
