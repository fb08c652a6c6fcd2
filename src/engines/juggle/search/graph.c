#include "engines/juggle/search/graph.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/juggle/search/explore.h"

typedef struct {
    uint32_t lateness; /* 0 for a ground state */
    uint32_t found_as;
} ranked_state;

static int compare_states(const void *a, const void *b)
{
    const ranked_state *first = a;
    const ranked_state *second = b;
    if (first->lateness != second->lateness) {
        return first->lateness < second->lateness ? -1 : 1;
    }
    return first->found_as < second->found_as ? -1 : 1;
}

static uint32_t lateness_of(const uint16_t *slots, const talus_juggle_plan *plan)
{
    uint32_t sum = 1;
    bool is_ground = true;
    for (unsigned i = 0; i < plan->query.balls; i++) {
        sum += slots[i] / plan->hands;
        is_ground &= slots[i] / plan->hands == i / plan->hands &&
                     (i == 0 || slots[i] != slots[i - 1]);
    }
    return is_ground ? 0 : sum;
}

static bool is_forbidden(const talus_juggle_move *move, const talus_juggle_plan *plan)
{
    for (size_t i = 0; i < plan->query.without_count; i++) {
        const talus_juggle_term *term = &plan->without[i];
        if (term->length == 0 && talus_juggle_move_has(move, term->throw, plan->hands)) {
            return true;
        }
    }
    return false;
}

static void copy_states(talus_juggle_graph *graph, const talus_juggle_survey *survey,
                        ranked_state *order, uint32_t *numbers)
{
    const size_t balls = graph->plan->query.balls;
    for (uint32_t i = 0; i < graph->state_count; i++) {
        order[i] =
            (ranked_state){lateness_of(survey->states.keys + i * balls, graph->plan), i};
        graph->ground_count += order[i].lateness == 0;
    }
    qsort(order, graph->state_count, sizeof *order, compare_states);
    for (uint32_t i = 0; i < graph->state_count; i++) {
        numbers[order[i].found_as] = i;
        memcpy(graph->slots + i * balls, survey->states.keys + order[i].found_as * balls,
               balls * sizeof *graph->slots);
    }
}

static void copy_arcs(talus_juggle_graph *graph, const talus_juggle_survey *survey,
                      const ranked_state *order, const uint32_t *numbers)
{
    for (uint32_t i = 0; i < graph->move_count; i++) {
        memcpy(&graph->moves[i], survey->moves.keys + i * survey->moves.size,
               sizeof *graph->moves);
        graph->spellings[i] = talus_juggle_move_format(&graph->moves[i], graph->plan);
    }
    uint32_t count = 0;
    for (uint32_t state = 0; state < graph->state_count; state++) {
        const uint32_t *found = &survey->first_arc[order[state].found_as];
        for (uint32_t i = found[1]; i-- > found[0];) {
            const talus_juggle_arc arc = survey->arcs[i];
            if (!is_forbidden(&graph->moves[arc.move], graph->plan)) {
                graph->arcs[count++] = (talus_juggle_arc){numbers[arc.to], arc.move};
            }
        }
        graph->first_arc[state + 1] = count;
    }
}

static void list_sources(talus_juggle_graph *graph)
{
    for (uint32_t i = 0; i < graph->first_arc[graph->state_count]; i++) {
        graph->first_source[graph->arcs[i].to]++;
    }
    for (uint32_t state = 0; state < graph->state_count; state++) {
        graph->first_source[state + 1] += graph->first_source[state];
    }
    for (uint32_t state = 0; state < graph->state_count; state++) {
        for (uint32_t i = graph->first_arc[state]; i < graph->first_arc[state + 1]; i++) {
            graph->sources[--graph->first_source[graph->arcs[i].to]] = state;
        }
    }
}

static talus_status arrange(talus_juggle_graph *graph, const talus_juggle_survey *survey,
                            talus_ctx *ctx)
{
    talus_arena *arena = graph->plan->arena;
    const size_t states = graph->state_count = survey->states.count;
    const size_t moves = graph->move_count = survey->moves.count;
    const size_t arcs = survey->arc_count;
    graph->slots =
        talus_arena_allocate(arena, states * graph->plan->query.balls, sizeof(uint16_t));
    graph->first_arc = talus_arena_allocate(arena, states + 1, sizeof(uint32_t));
    graph->arcs = talus_arena_allocate(arena, arcs, sizeof *graph->arcs);
    graph->first_source = talus_arena_allocate(arena, states + 1, sizeof(uint32_t));
    graph->sources = talus_arena_allocate(arena, arcs, sizeof(uint32_t));
    graph->moves = talus_arena_allocate(arena, moves, sizeof *graph->moves);
    graph->spellings = talus_arena_allocate(arena, moves, sizeof *graph->spellings);
    ranked_state *order = talus_arena_allocate(arena, states, sizeof *order);
    uint32_t *numbers = talus_arena_allocate(arena, states, sizeof *numbers);
    if (!arena->failed) {
        copy_states(graph, survey, order, numbers);
        copy_arcs(graph, survey, order, numbers);
        list_sources(graph);
    }
    const talus_juggle_level level = graph->plan->query.level;
    graph->first_root = level == TALUS_JUGGLE_EXCITED ? graph->ground_count : 0;
    graph->end_root =
        level == TALUS_JUGGLE_GROUND ? graph->ground_count : graph->state_count;
    return arena->failed ? talus_fail_memory(ctx, "the state graph") : TALUS_OK;
}

talus_status talus_juggle_graph_build(talus_juggle_graph *graph,
                                      const talus_juggle_plan *plan, talus_ctx *ctx)
{
    *graph = (talus_juggle_graph){.plan = plan};
    talus_juggle_survey survey;
    talus_status status = talus_juggle_explore(&survey, plan, ctx);
    TALUS_THEN(status, arrange(graph, &survey, ctx));
    talus_juggle_survey_clear(&survey);
    return status;
}

static bool has_term(const talus_juggle_graph *graph, const uint32_t *arcs, size_t length,
                     const talus_juggle_term *term)
{
    for (size_t start = 0; start < length; start++) {
        const talus_juggle_move *move = &graph->moves[graph->arcs[arcs[start]].move];
        size_t same = 0;
        while (same < term->length &&
               memcmp(move, &term->moves[same], sizeof *move) == 0) {
            move = &graph->moves[graph->arcs[arcs[(start + ++same) % length]].move];
        }
        if (term->length > 0
                ? same == term->length
                : talus_juggle_move_has(move, term->throw, graph->plan->hands)) {
            return true;
        }
    }
    return false;
}

bool talus_juggle_passes_filters(const talus_juggle_graph *graph, const uint32_t *arcs,
                                 size_t length)
{
    const talus_juggle_plan *plan = graph->plan;
    for (size_t i = 0; i < plan->query.with_count; i++) {
        if (!has_term(graph, arcs, length, &plan->with[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < plan->query.without_count; i++) {
        if (plan->without[i].length > 0 &&
            has_term(graph, arcs, length, &plan->without[i])) {
            return false;
        }
    }
    return true;
}

void talus_juggle_spell_walk(talus_buffer *text, const talus_juggle_graph *graph,
                             const uint32_t *arcs, size_t length)
{
    /* Gathered in pieces, since most spellings are one letter. */
    char piece[256];
    size_t used = 0;
    talus_buffer_truncate(text, 0);
    for (size_t i = 0; i < length; i++) {
        for (const char *at = graph->spellings[graph->arcs[arcs[i]].move]; *at; at++) {
            piece[used++] = *at;
            if (used == sizeof piece) {
                talus_buffer_add(text, piece, used);
                used = 0;
            }
        }
    }
    talus_buffer_add(text, piece, used);
}
