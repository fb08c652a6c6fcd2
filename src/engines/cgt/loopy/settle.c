/*
 * The onside or offside of any graph, one strongly connected component at a time.
 *
 * A component with no alternating cycle is a stopper. Any other is unrolled: a long
 * alternating run in it is cut off by an upper bound on the onside, at first `on`. That
 * gives a stopper and a better bound, until the bound is proved equal to the onside.
 */
#include "engines/cgt/loopy/loopy.h"

enum {
    MOST_ROUNDS = 16,
    LONGEST_RUN = 6,
    LARGEST_BOUNDS = 600, /* positions; bounds that keep growing will not meet the side */
    DONE = -1             /* in `ranks`, for a node whose component is finished */
};

typedef struct {
    talus_cgt *cgt;
    talus_cgt_side winner;
    talus_cgt_graph graph;
    /* By node. */
    talus_cgt_words results; /* while its component is open, the bound so far */
    talus_cgt_words copies; /* the node, with its options outside the component settled */
    talus_cgt_words ranks;  /* Tarjan's numbers, from 1 */
    talus_cgt_words lowest;
    talus_cgt_words next_edge;
    /* Stacks. */
    talus_cgt_words path;
    talus_cgt_words open;
    size_t first; /* in `open`, of the component at hand */
    uint32_t longest_run;
} settler;

static bool is_inside(const settler *work, uint32_t node)
{
    return work->ranks.at[node] != (uint32_t)DONE;
}

/* Takes away the turns from which alternating play must leave. Are any left? */
static bool has_alternating_cycle(settler *work)
{
    uint32_t *stuck = work->lowest.at; /* a bit for each side; Tarjan is done with it */
    for (size_t i = work->first; i < work->open.count; i++) {
        stuck[work->open.at[i]] = 0;
    }
    size_t left = 2 * (work->open.count - work->first);
    for (size_t before = 0;
         left != before && talus_cgt_work_step(&work->cgt->work, left);) {
        before = left;
        for (size_t turn = 2 * work->first; turn < 2 * work->open.count; turn++) {
            const uint32_t node = work->open.at[turn / 2];
            const unsigned side = turn % 2;
            const uint32_t *to = talus_cgt_edges(&work->graph, node, side);
            const uint32_t *end = talus_cgt_edges_end(&work->graph, node, side);
            while (to < end && (!is_inside(work, *to) || stuck[*to] >> !side & 1)) {
                to++;
            }
            if (to == end && !(stuck[node] >> side & 1)) {
                stuck[node] |= 1U << side;
                left--;
            }
        }
    }
    return left > 0;
}

/* Returns whether every way out of the component leads to a canonical stopper. */
static bool copy_component(settler *work)
{
    talus_cgt *cgt = work->cgt;
    bool are_settled = true;
    for (size_t i = work->first; i < work->open.count; i++) {
        work->copies.at[work->open.at[i]] = talus_cgt_node_new(cgt);
    }
    for (size_t i = work->first; i < work->open.count; i++) {
        const uint32_t node = work->open.at[i];
        talus_cgt_sides sides;
        TALUS_CGT_EACH_SIDE(side)
        {
            sides.start[side] = cgt->stack.count;
            const uint32_t *end = talus_cgt_edges_end(&work->graph, node, side);
            for (const uint32_t *to = talus_cgt_edges(&work->graph, node, side); to < end;
                 to++) {
                const bool stays = is_inside(work, *to);
                talus_cgt_push(cgt, (stays ? work->copies : work->results).at[*to]);
                are_settled &=
                    stays || talus_cgt_node_is_settled(cgt, work->results.at[*to]);
            }
        }
        talus_cgt_node_fill(cgt, work->copies.at[node], sides);
    }
    return are_settled;
}

/* A key is a node, and twice the length of the run that led to it plus who moved last. */
static void expand_run(talus_cgt_builder *builder, const uint32_t key[2],
                       talus_cgt_side side)
{
    const settler *work = builder->state;
    const uint32_t run = key[1] % 2 == side ? 1 : key[1] / 2 + 1;
    const uint32_t *end = talus_cgt_edges_end(&work->graph, key[0], side);
    for (const uint32_t *to = talus_cgt_edges(&work->graph, key[0], side); to < end;
         to++) {
        talus_cgt_push(work->cgt,
                       is_inside(work, *to) && run <= work->longest_run
                           ? talus_cgt_builder_node(builder, *to, 2 * run + side)
                           : work->results.at[*to]);
    }
}

static void push_each(settler *work, const talus_cgt_words *by_node)
{
    for (size_t i = work->first; i < work->open.count; i++) {
        talus_cgt_push(work->cgt, by_node->at[work->open.at[i]]);
    }
}

static void pop_results(settler *work, size_t start)
{
    talus_cgt_words *stack = &work->cgt->stack;
    for (size_t i = start; i < stack->count; i++) {
        work->results.at[work->open.at[work->first + i - start]] = stack->at[i];
    }
    stack->count = start;
}

static void tighten_bounds(settler *work)
{
    talus_cgt *cgt = work->cgt;
    talus_cgt_builder builder = {.cgt = cgt, .expand = expand_run, .state = work};
    talus_cgt_builder_start(&builder);
    const size_t start = cgt->stack.count;
    for (size_t i = work->first; i < work->open.count; i++) {
        talus_cgt_push(cgt, talus_cgt_builder_node(&builder, work->open.at[i], 0));
    }
    talus_cgt_builder_finish(&builder);
    talus_cgt_simplify_stoppers(cgt, start);
    pop_results(work, start);
}

static void gather_each(talus_cgt_graph *graph, settler *work,
                        const talus_cgt_words *by_node)
{
    talus_cgt_words *stack = &work->cgt->stack;
    const size_t start = stack->count;
    push_each(work, by_node);
    talus_cgt_graph_gather(graph, work->cgt, stack->at + start, stack->count - start,
                           TALUS_CGT_GATHER_TO_COMPARE);
    stack->count = start;
}

static bool bounds_are_met(bool *is_hopeless, settler *work)
{
    talus_cgt *cgt = work->cgt;
    const bool is_onside = work->winner == TALUS_CGT_LEFT;
    talus_cgt_graph bounds;
    talus_cgt_graph games;
    talus_cgt_order order;
    gather_each(&bounds, work, &work->results);
    gather_each(&games, work, &work->copies);
    talus_cgt_order_find(&order, cgt, is_onside ? &bounds : &games,
                         is_onside ? &games : &bounds, (talus_cgt_ordering)work->winner);
    bool holds = true;
    for (size_t i = work->first; holds && i < work->open.count; i++) {
        const size_t bound =
            talus_cgt_graph_number(&bounds, cgt, work->results.at[work->open.at[i]]);
        const size_t game = i - work->first;
        holds = !talus_cgt_failed(cgt) &&
                talus_cgt_order_holds(&order, is_onside ? bound : game,
                                      is_onside ? game : bound);
    }
    *is_hopeless = bounds.refs.count > games.refs.count + LARGEST_BOUNDS;
    talus_cgt_words_release(&cgt->work, &order.cells);
    talus_cgt_graph_clear(&bounds, cgt);
    talus_cgt_graph_clear(&games, cgt);
    return holds;
}

static bool find_stoppers(settler *work)
{
    const talus_cgt_ref endless = talus_cgt_node_endless(work->cgt, work->winner);
    for (size_t i = work->first; i < work->open.count; i++) {
        work->results.at[work->open.at[i]] = endless;
    }
    bool is_hopeless = false;
    for (uint32_t round = 0; round < MOST_ROUNDS && !is_hopeless; round++) {
        work->longest_run = round / 2 < LONGEST_RUN ? 1 + round / 2 : LONGEST_RUN;
        tighten_bounds(work);
        if (bounds_are_met(&is_hopeless, work)) {
            return true;
        }
    }
    return false;
}

/* The commonest component is one node whose options are all forms. */
static bool settle_as_form(settler *work, uint32_t node)
{
    talus_cgt *cgt = work->cgt;
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        const uint32_t *end = talus_cgt_edges_end(&work->graph, node, side);
        for (const uint32_t *to = talus_cgt_edges(&work->graph, node, side); to < end;
             to++) {
            if (is_inside(work, *to) || !talus_cgt_ref_is_form(work->results.at[*to])) {
                cgt->stack.count = sides.start[TALUS_CGT_LEFT];
                return false;
            }
            talus_cgt_push(cgt, talus_cgt_ref_form(work->results.at[*to]));
        }
    }
    work->results.at[node] = talus_cgt_ref_of_form(talus_cgt_form_make(cgt, sides));
    return true;
}

static void settle_component(settler *work, uint32_t head)
{
    talus_cgt *cgt = work->cgt;
    const size_t start = cgt->stack.count;
    if (talus_cgt_node_is_settled(cgt, work->graph.refs.at[head])) {
        work->results.at[head] = work->graph.refs.at[head];
    } else if (!settle_as_form(work, head)) {
        const bool can_settle = copy_component(work);
        if (can_settle && !has_alternating_cycle(work)) {
            push_each(work, &work->copies);
            talus_cgt_simplify_stoppers(cgt, start);
        } else if (!can_settle || !find_stoppers(work)) {
            push_each(work, &work->copies);
        }
        pop_results(work, start);
    }
    while (work->open.count > work->first) {
        work->ranks.at[work->open.at[--work->open.count]] = (uint32_t)DONE;
    }
}

/* Tarjan's algorithm, without recursion. */
static void visit_components(settler *work)
{
    uint32_t *ranks = work->ranks.at;
    uint32_t *lowest = work->lowest.at;
    const uint32_t *starts = work->graph.starts.at;
    uint32_t visited = 0;
    work->open.count = 0;
    work->path.count = 1;
    while (work->path.count > 0 && talus_cgt_work_step(&work->cgt->work, 1)) {
        const uint32_t node = work->path.at[work->path.count - 1];
        if (!ranks[node]) {
            ranks[node] = lowest[node] = ++visited;
            work->next_edge.at[node] = starts[2 * (size_t)node];
            work->open.at[work->open.count++] = node;
        }
        if (work->next_edge.at[node] < starts[2 * (size_t)node + 2]) {
            const uint32_t to = work->graph.edges.at[work->next_edge.at[node]];
            if (!ranks[to]) {
                work->path.at[work->path.count++] = to;
                continue;
            }
            if (is_inside(work, to) && lowest[to] < lowest[node]) {
                lowest[node] = lowest[to];
            }
            work->next_edge.at[node]++;
            continue;
        }
        work->path.count--;
        if (lowest[node] == ranks[node]) {
            for (work->first = work->open.count - 1;
                 work->open.at[work->first] != node;) {
                work->first--;
            }
            settle_component(work, node);
        }
    }
}

talus_cgt_ref talus_cgt_settle(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_side winner)
{
    if (talus_cgt_node_is_settled(cgt, g)) {
        return g;
    }
    settler work = {.cgt = cgt, .winner = winner};
    talus_cgt_graph_gather(&work.graph, cgt, &g, 1, TALUS_CGT_GATHER_UNSETTLED);
    talus_cgt_words *const arrays[] = {&work.results, &work.copies,    &work.ranks,
                                       &work.lowest,  &work.next_edge, &work.path,
                                       &work.open};
    for (size_t i = 0; i < TALUS_COUNT(arrays); i++) {
        talus_cgt_words_zero(&cgt->work, arrays[i], work.graph.refs.count);
    }
    if (!talus_cgt_failed(cgt)) {
        visit_components(&work);
    }
    const talus_cgt_ref result = talus_cgt_failed(cgt) ? 0 : work.results.at[0];
    for (size_t i = 0; i < TALUS_COUNT(arrays); i++) {
        talus_cgt_words_release(&cgt->work, arrays[i]);
    }
    talus_cgt_graph_clear(&work.graph, cgt);
    return result;
}
