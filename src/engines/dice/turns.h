/* Best play in several turns at once, one in each lane, from the values of their endings.
 */
#ifndef TALUS_DICE_TURNS_H
#define TALUS_DICE_TURNS_H

#include "engines/dice/graph.h"
#include "engines/dice/lanes.h"

#define TALUS_DICE_MAX_LANES 16

/* Start at {0}, and free `rows.block`. */
typedef struct {
    const talus_dice_graph *graph;
    size_t lanes;        /* 4, 8 or 16 */
    uint32_t top;        /* from this total on, every node holds */
    uint32_t least_bank; /* at most `top` */
    bool is_everywhere;  /* also where no turn can be */
    bool is_rising;      /* it is known that a higher total is never worse to hold */
    double bust[TALUS_DICE_MAX_LANES];
    double wipe[TALUS_DICE_MAX_LANES];
    talus_dice_lanes rows; /* [total][node][lane], to a total of top + widest - 1 */
} talus_dice_turns;

/* Makes room. The caller then sets `bust`, `wipe` and every value of the hold node. */
TALUS_MUST_CHECK talus_status talus_dice_turns_prepare(talus_dice_turns *turns,
                                                       const talus_dice_graph *graph,
                                                       size_t count, uint32_t top,
                                                       talus_ctx *ctx);

/* A large graph is spread over the threads. Errors: CANCELLED. */
TALUS_MUST_CHECK talus_status talus_dice_turns_run(talus_dice_turns *turns,
                                                   talus_ctx *ctx);

static inline double *talus_dice_turns_at(const talus_dice_turns *turns, uint32_t total,
                                          uint32_t node)
{
    return turns->rows.values + (total * turns->graph->node_count + node) * turns->lanes;
}

#endif
