/* The state graph in words. */
#include "base/context.h"
#include "engines/juggle/result.h"
#include "engines/juggle/search/graph.h"
#include "engines/juggle/state.h"

static const char *spell_state(const talus_juggle_graph *graph, uint32_t number)
{
    const talus_juggle_plan *plan = graph->plan;
    const unsigned hands = plan->hands;
    unsigned char due[2 * (TALUS_JUGGLE_MAX_THROW + 1)] = {0};
    for (unsigned i = 0; i < plan->query.balls; i++) {
        const unsigned slot = talus_juggle_slots_of(graph, number)[i];
        due[talus_juggle_slot(1, slot / hands * hands, 0, slot % hands)]++;
    }
    const talus_juggle_state state = {
        .due = due, .beats = plan->reach * hands, .jugglers = 1};
    return talus_juggle_format_state(
        &state, hands == 2 ? TALUS_JUGGLE_SYNCHRONOUS : TALUS_JUGGLE_ALTERNATING,
        plan->arena);
}

static talus_status describe(talus_juggle_states *states, const talus_juggle_graph *graph,
                             talus_ctx *ctx)
{
    talus_arena *arena = graph->plan->arena;
    const size_t edge_count = graph->first_arc[graph->state_count];
    const char **names = talus_arena_allocate(arena, graph->state_count, sizeof *names);
    talus_juggle_edge *edges = talus_arena_allocate(arena, edge_count, sizeof *edges);
    if (!names || !edges) {
        return talus_fail_memory(ctx, "the states");
    }
    *states = (talus_juggle_states){names, graph->state_count, graph->ground_count, edges,
                                    edge_count};
    for (uint32_t state = 0; state < graph->state_count; state++) {
        names[state] = spell_state(graph, state);
        for (uint32_t i = graph->first_arc[state + 1]; i-- > graph->first_arc[state];) {
            *edges++ = (talus_juggle_edge){state, graph->arcs[i].to,
                                           graph->spellings[graph->arcs[i].move]};
        }
    }
    return talus_poll(ctx);
}

talus_status talus_juggle_states_new(talus_juggle_states **states,
                                     const talus_juggle_query *query, talus_ctx *ctx)
{
    talus_juggle_states *result = talus_juggle_result_new(sizeof *result);
    if (!result) {
        return talus_fail_memory(ctx, "the states");
    }
    const talus_juggle_query whole = {.balls = query->balls,
                                      .max_throw = query->max_throw,
                                      .multiplex = query->multiplex,
                                      .synchronous = query->synchronous,
                                      .prime = true};
    talus_juggle_plan plan;
    talus_juggle_graph graph;
    talus_status status =
        talus_juggle_plan_init(&plan, &whole, talus_juggle_result_arena(result), ctx);
    TALUS_THEN(status, talus_juggle_graph_build(&graph, &plan, ctx));
    TALUS_THEN(status, describe(result, &graph, ctx));
    status = talus_juggle_result_finish(result, status, ctx);
    *states = status == TALUS_OK ? result : *states;
    return status;
}

void talus_juggle_states_free(talus_juggle_states *states)
{
    talus_juggle_result_free(states);
}
