/*
 * Games in which play may go on for ever (Siegel, Combinatorial Game Theory, chapter VI).
 * A game is a graph. Its value is two graphs: the onside, in which Left wins all endless
 * play, and the offside, in which Right does. Each is simplified to a canonical stopper,
 * a game with no endless alternating play, where one can be found.
 */
#ifndef TALUS_CGT_LOOPY_H
#define TALUS_CGT_LOOPY_H

#include "engines/cgt/terms.h"

enum {
    TALUS_CGT_MOST_COMPARED = 4000 /* positions in a graph whose pairs are compared */
};

/* A form, or a node in `loops`, above one bit that tells which. 0 is the zero game. */
typedef uint32_t talus_cgt_ref;

typedef struct {
    talus_cgt_ref
        side[2]; /* by who wins endless play: the onside, and then the offside */
} talus_cgt_sided;

static inline talus_cgt_ref talus_cgt_ref_of_form(talus_cgt_form g)
{
    return g << 1;
}

static inline bool talus_cgt_ref_is_form(talus_cgt_ref ref)
{
    return !(ref & 1);
}

static inline talus_cgt_form talus_cgt_ref_form(talus_cgt_ref ref)
{
    return ref >> 1;
}

static inline talus_cgt_sided talus_cgt_sided_of(talus_cgt_ref ref)
{
    return (talus_cgt_sided){{ref, ref}};
}

/* nodes.c */

/* A node with no options yet, so that others can lead to it before it is filled. */
talus_cgt_ref talus_cgt_node_new(talus_cgt *cgt);
void talus_cgt_node_fill(talus_cgt *cgt, talus_cgt_ref node, talus_cgt_sides options);
void talus_cgt_node_push_options(talus_cgt *cgt, talus_cgt_ref ref, talus_cgt_side side);

/* Whether it is known to be a canonical stopper, as every form is. */
bool talus_cgt_node_is_settled(const talus_cgt *cgt, talus_cgt_ref ref);
void talus_cgt_node_mark_settled(talus_cgt *cgt, talus_cgt_ref node);

/* `on` for Left and `off` for Right. */
talus_cgt_ref talus_cgt_node_endless(talus_cgt *cgt, talus_cgt_side side);

/* Builds the graph of all that can be reached from some keys. */
typedef struct talus_cgt_builder {
    talus_cgt *cgt;
    /* Pushes the options of a key, most of them from talus_cgt_builder_node. */
    void (*expand)(struct talus_cgt_builder *builder, const uint32_t key[2],
                   talus_cgt_side side);
    const void *state;
    bool makes_stoppers; /* every node is canonical as it is built */
    talus_cgt_dictionary nodes;
    talus_cgt_words queue;
} talus_cgt_builder;

void talus_cgt_builder_start(talus_cgt_builder *builder);
talus_cgt_ref talus_cgt_builder_node(talus_cgt_builder *builder, uint32_t a, uint32_t b);
void talus_cgt_builder_finish(talus_cgt_builder *builder);

/* These build graphs, and do not simplify them. */
talus_cgt_ref talus_cgt_graph_negative(talus_cgt *cgt, talus_cgt_ref g);
talus_cgt_ref talus_cgt_graph_sum(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_ref h,
                                  bool is_literal);
talus_cgt_ref talus_cgt_graph_ordinal_sum(talus_cgt *cgt, talus_cgt_entry base,
                                          talus_cgt_ref branch);
talus_cgt_ref talus_cgt_graph_of_term(talus_cgt *cgt, talus_cgt_term whole);

/* graph.c */

/* All that some games can reach, numbered from 0 in the order that it was met. */
typedef struct {
    talus_cgt_words refs;
    talus_cgt_words starts; /* in `edges`: Left's options of each, Right's, and the end */
    talus_cgt_words edges;
    talus_cgt_dictionary numbers;
} talus_cgt_graph;

static inline const uint32_t *talus_cgt_edges(const talus_cgt_graph *graph, size_t node,
                                              size_t side)
{
    return graph->edges.at + graph->starts.at[2 * node + side];
}

static inline const uint32_t *talus_cgt_edges_end(const talus_cgt_graph *graph,
                                                  size_t node, size_t side)
{
    return talus_cgt_edges(graph, node, side + 1);
}

typedef enum {
    TALUS_CGT_GATHER_ALL,
    TALUS_CGT_GATHER_UNSETTLED, /* a settled game is given no options */
    TALUS_CGT_GATHER_TO_COMPARE /* all, within TALUS_CGT_MOST_COMPARED */
} talus_cgt_gathering;

/* Clear it afterwards. After a failure it has no nodes. */
void talus_cgt_graph_gather(talus_cgt_graph *graph, talus_cgt *cgt,
                            const talus_cgt_ref *roots, size_t count,
                            talus_cgt_gathering how);
uint32_t talus_cgt_graph_number(const talus_cgt_graph *graph, talus_cgt *cgt,
                                talus_cgt_ref ref);
void talus_cgt_graph_clear(talus_cgt_graph *graph, talus_cgt *cgt);

typedef enum {
    TALUS_CGT_LOSS,
    TALUS_CGT_DRAW,
    TALUS_CGT_WIN
} talus_cgt_fate;

/* What each side gets by moving first, by backward analysis. */
void talus_cgt_graph_solve(talus_cgt_fate fates[2], talus_cgt *cgt, talus_cgt_ref g,
                           bool is_misere);

/* order.c */

typedef enum {
    TALUS_CGT_ORDER_ONSIDES,
    TALUS_CGT_ORDER_OFFSIDES,
    TALUS_CGT_ORDER_STOPPERS /* for which the two agree, and this is quicker */
} talus_cgt_ordering;

typedef struct {
    talus_cgt_words cells; /* a byte for each pair */
    size_t columns;
} talus_cgt_order;

/* Compares each game of `low` with each of `high`. Release `cells` afterwards. */
void talus_cgt_order_find(talus_cgt_order *order, talus_cgt *cgt,
                          const talus_cgt_graph *low, const talus_cgt_graph *high,
                          talus_cgt_ordering how);

static inline bool talus_cgt_order_holds(const talus_cgt_order *order, size_t low,
                                         size_t high)
{
    return ((const uint8_t *)order->cells.at)[low * order->columns + high] & 1;
}

/* Whether g <= h when `winner` wins all endless play in each. */
bool talus_cgt_side_at_most(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_ref h,
                            talus_cgt_side winner);

/* simplify.c */

/* Replaces the stoppers from `start` on by their canonical forms. */
void talus_cgt_simplify_stoppers(talus_cgt *cgt, size_t start);

/* settle.c */

/* One side of g: a canonical stopper, or else an equal graph that is not settled. */
talus_cgt_ref talus_cgt_settle(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_side winner);

/* sided.c */

static inline bool talus_cgt_sided_is_form(talus_cgt_sided g)
{
    return g.side[0] == g.side[1] && talus_cgt_ref_is_form(g.side[0]);
}

/* Fails unless the value is short. */
talus_cgt_form talus_cgt_sided_as_form(talus_cgt *cgt, talus_cgt_sided g);

talus_cgt_sided talus_cgt_sided_settle(talus_cgt *cgt, talus_cgt_sided g);
talus_cgt_sided talus_cgt_sided_negative(talus_cgt *cgt, talus_cgt_sided g);
talus_cgt_sided talus_cgt_sided_add(talus_cgt *cgt, talus_cgt_sided g, talus_cgt_sided h);
bool talus_cgt_sided_at_most(talus_cgt *cgt, talus_cgt_sided g, talus_cgt_sided h);
void talus_cgt_sided_solve(talus_cgt_fate fates[2], talus_cgt *cgt, talus_cgt_sided g);

/* Both leave their sum of whole terms on the stack. */
talus_cgt_sided talus_cgt_sum_sided(talus_cgt *cgt, size_t start);
void talus_cgt_sum_solve(talus_cgt_fate fates[2], talus_cgt *cgt, size_t start,
                         bool is_misere);

/* spelling.c */

typedef enum {
    TALUS_CGT_LOOP_UNNAMED,
    TALUS_CGT_LOOP_ON,     /* {pass|} */
    TALUS_CGT_LOOP_OVER,   /* x over = {x | pass} */
    TALUS_CGT_LOOP_UP_SUM, /* x ^[on] = {pass | x*} */
    TALUS_CGT_LOOP_UP_NTH  /* x ^<on> = {x | x v[on]*} */
} talus_cgt_loop_kind;

typedef struct {
    talus_cgt_loop_kind kind;
    talus_cgt_side side; /* Right for off, under and the downs */
    bool has_star;
    talus_cgt_dyadic number;
} talus_cgt_loop_name;

talus_cgt_loop_name talus_cgt_loop_find_name(talus_cgt *cgt, talus_cgt_ref stopper);

/* The stopper with that name, for the number 0 and no star. */
talus_cgt_ref talus_cgt_loop_from_name(talus_cgt *cgt, talus_cgt_loop_kind kind,
                                       talus_cgt_side side);

/* A stop of a canonical stopper: a number, on, off, or a number with over or under. */
talus_cgt_ref talus_cgt_stopper_stop(talus_cgt *cgt, talus_cgt_ref stopper,
                                     talus_cgt_side side);

void talus_cgt_sided_write(talus_buffer *text, talus_cgt *cgt, talus_cgt_sided g);

#endif
