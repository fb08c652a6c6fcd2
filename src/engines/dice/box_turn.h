/* One turn of a game of boxes, for several sheets that differ only in upper points. */
#ifndef TALUS_DICE_BOX_TURN_H
#define TALUS_DICE_BOX_TURN_H

#include "engines/dice/solver.h"

enum {
    QUADS = 2, /* more are no quicker: the sets of five dice outgrow the cache */
    LANES = 4 * QUADS,
    MOST_UPPER = 501
};

/* The hands that score the same in one box. */
typedef struct {
    int32_t points;
    uint32_t end; /* in `scorers` */
} prize;

/* It gives a set by its place: its number times LANES, ready for the kernel to add. */
typedef struct talus_dice_box_plan {
    size_t flags;  /* 2 where an extra can be earned */
    size_t uppers; /* the bonus's points, and one more */
    uint32_t prize_ends[TALUS_DICE_MAX_BOXES + 1];
    prize *prizes;
    uint32_t *scorers;
    uint32_t *plus; /* as in talus_dice_hands */
    /*
     * Runs of sets with the same number of different faces: that number, the run's
     * length, and for each set its place and those of the sets with one die less. Then 0.
     */
    uint32_t *minus;
} box_plan;

static inline size_t index_of(const box_plan *plan, talus_dice_sheet sheet)
{
    return (sheet.used * plan->flags + sheet.has_extra) * plan->uppers + sheet.upper;
}

/* A turn of several sheets. The table holds each worth plus 1, so that 0 marks no sheet.
 */
typedef struct {
    const talus_dice_solver *solver;
    talus_dice_sheet sheet; /* with no upper points */
    uint16_t uppers[LANES];
    unsigned throws;
    bool wants_keeps; /* else only the worth of keeping nothing is set */
    double *sets;
} box_turn;

/* Leaves the worth of keeping each set in `room`, as [set][lane]. Errors: MEMORY. */
TALUS_MUST_CHECK talus_status talus_dice_box_turn_run(box_turn *turn,
                                                      talus_dice_lanes *room,
                                                      talus_ctx *ctx);

#endif
