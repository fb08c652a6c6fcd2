/*
 * Canonical forms of stoppers: bypass the reversible options, drop the dominated ones,
 * and then fuse equal nodes. No step changes a value, so one table of comparisons serves.
 */
#include "engines/cgt/loopy/loopy.h"

typedef struct {
    talus_cgt *cgt;
    talus_cgt_graph graph;
    talus_cgt_order order;
    talus_cgt_words marks; /* by node: the last turn, plus 1, that met it as an option */
    talus_cgt_words leaders; /* by node: the one that stands for all that equal it */
    talus_cgt_words results; /* by node: its canonical form, plus 1, once that is made */
    talus_cgt_words starts;  /* as in a graph, for the canonical options of leaders */
    talus_cgt_words edges;
} simplifier;

static bool prefers(const simplifier *work, talus_cgt_side side, size_t g, size_t h)
{
    return side == TALUS_CGT_LEFT ? talus_cgt_order_holds(&work->order, h, g)
                                  : talus_cgt_order_holds(&work->order, g, h);
}

static bool is_settled(const simplifier *work, size_t node)
{
    return talus_cgt_node_is_settled(work->cgt, work->graph.refs.at[node]);
}

/* A game that is already canonical leads where it can. */
static void choose_leaders(simplifier *work)
{
    const size_t count = work->graph.refs.count;
    for (size_t node = 0; node < count; node++) {
        size_t leader = count;
        for (size_t other = 0; other < count; other++) {
            if (prefers(work, TALUS_CGT_LEFT, node, other) &&
                prefers(work, TALUS_CGT_RIGHT, node, other) &&
                (leader == count ||
                 (is_settled(work, other) && !is_settled(work, leader)))) {
                leader = other;
            }
        }
        work->leaders.at[node] = (uint32_t)leader;
        work->results.at[node] =
            is_settled(work, node) ? work->graph.refs.at[node] + 1 : 0;
    }
}

static void push_unmet(simplifier *work, size_t node, talus_cgt_side side, uint32_t mark)
{
    const uint32_t *end = talus_cgt_edges_end(&work->graph, node, side);
    for (const uint32_t *to = talus_cgt_edges(&work->graph, node, side); to < end; to++) {
        if (work->marks.at[*to] != mark) {
            work->marks.at[*to] = mark;
            talus_cgt_push(work->cgt, *to);
        }
    }
}

static void keep_unless_dominated(simplifier *work, size_t start, talus_cgt_side side,
                                  uint32_t option)
{
    talus_cgt_words *edges = &work->edges;
    size_t end = start;
    for (size_t i = start; i < edges->count; i++) {
        if (prefers(work, side, edges->at[i], option)) {
            return;
        }
    }
    for (size_t i = start; i < edges->count; i++) {
        if (!prefers(work, side, option, edges->at[i])) {
            edges->at[end++] = edges->at[i];
        }
    }
    edges->count = end;
    talus_cgt_words_push(&work->cgt->work, edges, work->leaders.at[option]);
}

static void add_canonical_options(simplifier *work, size_t node, talus_cgt_side side)
{
    talus_cgt *cgt = work->cgt;
    const talus_cgt_side other = talus_cgt_other_side(side);
    const uint32_t mark = (uint32_t)(2 * node + side + 1);
    const size_t first = work->edges.count;
    const size_t start = cgt->stack.count;
    push_unmet(work, node, side, mark);
    for (size_t i = start; i < cgt->stack.count && talus_cgt_work_step(&cgt->work, 1);
         i++) {
        const uint32_t option = cgt->stack.at[i];
        const uint32_t *reply = talus_cgt_edges(&work->graph, option, other);
        const uint32_t *end = talus_cgt_edges_end(&work->graph, option, other);
        while (reply < end && !prefers(work, side, node, *reply)) {
            reply++;
        }
        if (reply < end) {
            push_unmet(work, *reply, side, mark);
        } else {
            keep_unless_dominated(work, first, side, option);
        }
    }
    cgt->stack.count = start;
}

static bool is_open_leader(const simplifier *work, size_t node)
{
    return work->leaders.at[node] == node && !work->results.at[node];
}

/* Pushes the results of a node's options. False, with nothing pushed, if one has none. */
static bool push_results(simplifier *work, talus_cgt_sides *sides, size_t node,
                         bool as_forms)
{
    talus_cgt *cgt = work->cgt;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides->start[side] = cgt->stack.count;
        const uint32_t *starts = work->starts.at + 2 * node + side;
        for (size_t i = starts[0]; i < starts[1]; i++) {
            const uint32_t result = work->results.at[work->edges.at[i]];
            if (as_forms && (!result || !talus_cgt_ref_is_form(result - 1))) {
                cgt->stack.count = sides->start[TALUS_CGT_LEFT];
                return false;
            }
            talus_cgt_push(cgt, as_forms ? talus_cgt_ref_form(result - 1) : result - 1);
        }
    }
    return true;
}

/* What leads to no loop becomes a form, and the rest become nodes. */
static void make_results(simplifier *work)
{
    talus_cgt *cgt = work->cgt;
    const size_t count = work->graph.refs.count;
    talus_cgt_sides sides;
    for (bool has_made = true; has_made && talus_cgt_work_step(&cgt->work, count / 4);) {
        has_made = false;
        for (size_t node = count; node-- > 0;) {
            if (is_open_leader(work, node) && push_results(work, &sides, node, true)) {
                work->results.at[node] =
                    talus_cgt_ref_of_form(talus_cgt_form_make(cgt, sides)) + 1;
                has_made = true;
            }
        }
    }
    for (size_t node = 0; node < count; node++) {
        work->marks.at[node] = is_open_leader(work, node);
        if (work->marks.at[node]) {
            work->results.at[node] = talus_cgt_node_new(cgt) + 1;
        }
    }
    for (size_t node = 0; node < count; node++) {
        if (work->marks.at[node] && push_results(work, &sides, node, false)) {
            talus_cgt_node_fill(cgt, work->results.at[node] - 1, sides);
            talus_cgt_node_mark_settled(cgt, work->results.at[node] - 1);
        }
    }
}

static void simplify(simplifier *work, size_t start)
{
    talus_cgt *cgt = work->cgt;
    choose_leaders(work);
    for (size_t node = 0; node < work->graph.refs.count; node++) {
        TALUS_CGT_EACH_SIDE(side)
        {
            talus_cgt_words_push(&cgt->work, &work->starts, (uint32_t)work->edges.count);
            if (is_open_leader(work, node)) {
                add_canonical_options(work, node, side);
            }
        }
    }
    talus_cgt_words_push(&cgt->work, &work->starts, (uint32_t)work->edges.count);
    if (!talus_cgt_failed(cgt)) {
        make_results(work);
    }
    for (size_t i = start; i < cgt->stack.count && !talus_cgt_failed(cgt); i++) {
        const uint32_t node = talus_cgt_graph_number(&work->graph, cgt, cgt->stack.at[i]);
        cgt->stack.at[i] = work->results.at[work->leaders.at[node]] - 1;
    }
}

void talus_cgt_simplify_stoppers(talus_cgt *cgt, size_t start)
{
    simplifier work = {.cgt = cgt};
    talus_cgt_graph_gather(&work.graph, cgt, cgt->stack.at + start,
                           cgt->stack.count - start, TALUS_CGT_GATHER_TO_COMPARE);
    talus_cgt_order_find(&work.order, cgt, &work.graph, &work.graph,
                         TALUS_CGT_ORDER_STOPPERS);
    talus_cgt_words_zero(&cgt->work, &work.marks, work.graph.refs.count);
    talus_cgt_words_zero(&cgt->work, &work.leaders, work.graph.refs.count);
    talus_cgt_words_zero(&cgt->work, &work.results, work.graph.refs.count);
    if (!talus_cgt_failed(cgt)) {
        simplify(&work, start);
    }
    talus_cgt_words *const arrays[] = {&work.order.cells, &work.marks,  &work.leaders,
                                       &work.results,     &work.starts, &work.edges};
    for (size_t i = 0; i < TALUS_COUNT(arrays); i++) {
        talus_cgt_words_release(&cgt->work, arrays[i]);
    }
    talus_cgt_graph_clear(&work.graph, cgt);
}
