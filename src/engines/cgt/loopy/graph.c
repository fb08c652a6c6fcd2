/* A game's graph with its nodes numbered, and who wins on it. */
#include "engines/cgt/loopy/loopy.h"

#include "base/text.h"

static uint32_t enter(talus_cgt_graph *graph, talus_cgt *cgt, talus_cgt_ref ref)
{
    const talus_cgt_entry entry =
        talus_cgt_dictionary_enter(&cgt->work, &graph->numbers, &ref, 1);
    if (!entry) {
        return 0;
    }
    uint32_t *record = talus_cgt_dictionary_record(&graph->numbers, entry);
    if (graph->numbers.entry_count > graph->refs.count) {
        record[TALUS_CGT_RECORD_VALUE] = (uint32_t)graph->refs.count;
        talus_cgt_words_push(&cgt->work, &graph->refs, ref);
    }
    return record[TALUS_CGT_RECORD_VALUE];
}

void talus_cgt_graph_gather(talus_cgt_graph *graph, talus_cgt *cgt,
                            const talus_cgt_ref *roots, size_t count,
                            talus_cgt_gathering how)
{
    talus_cgt_work *work = &cgt->work;
    *graph = (talus_cgt_graph){0};
    talus_cgt_dictionary_init(work, &graph->numbers);
    for (size_t i = 0; i < count; i++) {
        enter(graph, cgt, roots[i]);
    }
    const size_t start = cgt->stack.count;
    for (size_t node = 0; node < graph->refs.count && !talus_cgt_failed(cgt); node++) {
        const talus_cgt_ref ref = graph->refs.at[node];
        TALUS_CGT_EACH_SIDE(side)
        {
            talus_cgt_words_push(work, &graph->starts, (uint32_t)graph->edges.count);
            if (how != TALUS_CGT_GATHER_UNSETTLED ||
                !talus_cgt_node_is_settled(cgt, ref)) {
                talus_cgt_node_push_options(cgt, ref, side);
            }
            for (size_t i = start; i < cgt->stack.count; i++) {
                talus_cgt_words_push(work, &graph->edges,
                                     enter(graph, cgt, cgt->stack.at[i]));
            }
            cgt->stack.count = start;
        }
        if (how == TALUS_CGT_GATHER_TO_COMPARE && node == TALUS_CGT_MOST_COMPARED) {
            talus_cgt_work_fail(
                work, TALUS_ERR_LIMIT,
                "a loopy value is worked out on at most %s positions at once; "
                "its outcome may still be in reach",
                talus_count_format(TALUS_CGT_MOST_COMPARED).text);
        }
    }
    talus_cgt_words_push(work, &graph->starts, (uint32_t)graph->edges.count);
    talus_cgt_words_push(work, &graph->edges, 0); /* so that there is always an array */
    if (talus_cgt_failed(cgt)) {
        graph->refs.count = 0;
    }
}

uint32_t talus_cgt_graph_number(const talus_cgt_graph *graph, talus_cgt *cgt,
                                talus_cgt_ref ref)
{
    const talus_cgt_entry entry =
        talus_cgt_dictionary_find(&cgt->work, &graph->numbers, &ref, 1);
    return entry ? talus_cgt_dictionary_record(&graph->numbers,
                                               entry)[TALUS_CGT_RECORD_VALUE]
                 : 0;
}

void talus_cgt_graph_clear(talus_cgt_graph *graph, talus_cgt *cgt)
{
    talus_cgt_words_release(&cgt->work, &graph->refs);
    talus_cgt_words_release(&cgt->work, &graph->starts);
    talus_cgt_words_release(&cgt->work, &graph->edges);
    talus_cgt_dictionary_clear(&cgt->work, &graph->numbers);
}

/* A turn is twice a node, plus the side to move. */
typedef struct {
    talus_cgt_words first_source; /* by turn: the last edge into it, plus 1 */
    talus_cgt_words
        next_source;        /* by edge: the one before it into the same turn, plus 1 */
    talus_cgt_words source; /* by edge: the turn that it leaves */
    talus_cgt_words open_moves; /* by turn: moves not yet known to lose */
    talus_cgt_words fates;
    talus_cgt_words decided;
} analysis;

static void decide(analysis *state, uint32_t turn, talus_cgt_fate fate)
{
    state->fates.at[turn] = fate;
    state->decided.at[state->decided.count++] = turn;
}

static void work_backward(analysis *state, const talus_cgt_graph *graph, bool is_misere)
{
    state->decided.count = 0;
    for (uint32_t turn = 0; turn < 2 * graph->refs.count; turn++) {
        const uint32_t *starts = graph->starts.at + turn;
        for (uint32_t edge = starts[0]; edge < starts[1]; edge++) {
            const uint32_t reply = 2 * graph->edges.at[edge] + (turn % 2 == 0);
            state->source.at[edge] = turn;
            state->next_source.at[edge] = state->first_source.at[reply];
            state->first_source.at[reply] = edge + 1;
        }
        state->open_moves.at[turn] = starts[1] - starts[0];
        state->fates.at[turn] = TALUS_CGT_DRAW;
        if (starts[0] == starts[1]) {
            decide(state, turn, is_misere ? TALUS_CGT_WIN : TALUS_CGT_LOSS);
        }
    }
    while (state->decided.count > 0) {
        const uint32_t reply = state->decided.at[--state->decided.count];
        for (uint32_t link = state->first_source.at[reply]; link;
             link = state->next_source.at[link - 1]) {
            const uint32_t turn = state->source.at[link - 1];
            if (state->fates.at[turn] != TALUS_CGT_DRAW) {
                continue;
            }
            if (state->fates.at[reply] == TALUS_CGT_LOSS) {
                decide(state, turn, TALUS_CGT_WIN);
            } else if (--state->open_moves.at[turn] == 0) {
                decide(state, turn, TALUS_CGT_LOSS);
            }
        }
    }
}

void talus_cgt_graph_solve(talus_cgt_fate fates[2], talus_cgt *cgt, talus_cgt_ref g,
                           bool is_misere)
{
    talus_cgt_graph graph;
    talus_cgt_graph_gather(&graph, cgt, &g, 1, TALUS_CGT_GATHER_ALL);
    analysis state = {0};
    talus_cgt_words *const arrays[] = {&state.next_source,  &state.source,
                                       &state.first_source, &state.open_moves,
                                       &state.fates,        &state.decided};
    for (size_t i = 0; i < TALUS_COUNT(arrays); i++) {
        talus_cgt_words_zero(&cgt->work, arrays[i],
                             i < 2 ? graph.edges.count : 2 * graph.refs.count);
    }
    fates[TALUS_CGT_LEFT] = fates[TALUS_CGT_RIGHT] = TALUS_CGT_LOSS;
    if (!talus_cgt_failed(cgt)) {
        work_backward(&state, &graph, is_misere);
        TALUS_CGT_EACH_SIDE(side)
        {
            fates[side] = (talus_cgt_fate)state.fates.at[side];
        }
    }
    for (size_t i = 0; i < TALUS_COUNT(arrays); i++) {
        talus_cgt_words_release(&cgt->work, arrays[i]);
    }
    talus_cgt_graph_clear(&graph, cgt);
}
