/*
 * One turn of a game that pushes its luck, compiled from the rules. A node is a situation
 * of the dice. Its value at a turn total is the mean, over its offers, of the best option
 * in each; throws that offer the same options are merged. Points are in the rules' units.
 */
#ifndef TALUS_DICE_GRAPH_H
#define TALUS_DICE_GRAPH_H

#include "engines/dice/standing.h"

#define TALUS_DICE_HOLD_NODE 0
#define TALUS_DICE_MAX_TOTAL 20000
/* The ways for up to five strikes to fall on four colours. */
#define TALUS_DICE_MAX_PARTS 126
/* Past this many nodes, 16 turns side by side no longer fit the processor's caches. */
#define TALUS_DICE_MANY_NODES 500

typedef struct {
    uint32_t gain;
    uint32_t node; /* with no gain, an earlier one */
} talus_dice_option;

typedef struct {
    double chance;
    uint32_t first; /* of its options */
    uint32_t count;
} talus_dice_offer;

typedef struct {
    double bust;
    double wipe;
    double same;   /* the chance that a throw changes nothing */
    uint32_t loop; /* where that leads: to a node whose only offer is this one */
    uint32_t first_offer;
    uint32_t offer_count;
    uint32_t first_total; /* no turn is here with less */
    bool only_opens;      /* nor with more than 0 */
    bool may_hold;
    bool throws; /* else it draws dice, or picks how many */
    uint8_t dice;
    uint8_t moment; /* its column on a strategy card */
} talus_dice_node;

/* The offers again, as the kernel reads them. A place is gain * node_count + node. */
typedef struct {
    double chance;
    uint32_t place;
    uint32_t more; /* options, whose places are the next of `places` */
} talus_dice_step;

typedef struct {
    talus_dice_step *steps;
    uint32_t *places;
    uint32_t *step_ends; /* for each node */
    uint32_t *place_ends;
} talus_dice_program;

/*
 * A run of nodes that lead only to each other and to parts with a lower lag. So each part
 * can have a thread of its own, that many steps behind the first.
 */
typedef struct {
    uint32_t first;
    uint32_t end;
    uint32_t lag;
} talus_dice_part;

typedef struct {
    size_t node_count;
    size_t offer_count;
    size_t option_count;
    talus_dice_node *nodes;
    talus_dice_offer *offers;
    talus_dice_option *options;
    size_t capacities[3];
    bool failed;
    uint64_t *bag_keys; /* for each node of a game with a bag, ascending */
    size_t part_count;  /* none in a small graph */
    talus_dice_part parts[TALUS_DICE_MAX_PARTS]; /* with the highest lag first */
    uint32_t start;
    uint32_t widest;   /* gain */
    double least_risk; /* of losing the turn in one throw */
    size_t moment_count;
    size_t lanes; /* turns to work out side by side */
    /*
     * Program k is right for as long as holding has been best at nodes 1 to k, and more
     * points have been better: the options that lead there then merge into the highest.
     */
    size_t program_count;
    talus_dice_program programs[TALUS_DICE_MAX_HAND + 1];
} talus_dice_graph;

/* Start at {0}, and clear it even after a failure. Errors: INPUT, LIMIT, MEMORY. */
TALUS_MUST_CHECK talus_status talus_dice_graph_init(talus_dice_graph *graph,
                                                    const talus_dice_rules *rules,
                                                    talus_ctx *ctx);
void talus_dice_graph_clear(talus_dice_graph *graph);

/* The node from which a state's throw is made; the hold node if there is none. */
uint32_t talus_dice_node_of(const talus_dice_graph *graph, const talus_dice_state *state);

/* For the builders. Offers go to the newest node. Without memory these set `failed`. */
void talus_dice_add_node(talus_dice_graph *graph, talus_dice_node node);
void talus_dice_add_offer(talus_dice_graph *graph, double chance,
                          const talus_dice_option *options, size_t count);

TALUS_MUST_CHECK talus_status talus_dice_build_bag(talus_dice_graph *graph,
                                                   const talus_dice_rules *rules,
                                                   talus_ctx *ctx);
uint32_t talus_dice_bag_node(const talus_dice_graph *graph, const talus_dice_bag *bag);

#endif
