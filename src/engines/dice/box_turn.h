/* One turn of a game of boxes, for several sheets that differ only in upper points. */
#ifndef TALUS_DICE_BOX_TURN_H
#define TALUS_DICE_BOX_TURN_H

#include "engines/dice/solver.h"

enum {
    MOST_QUADS = 4,
    LANES = 4 * MOST_QUADS,
    MOST_UPPER = 501
};

/* The hands that score the same in one box. */
typedef struct {
    int32_t points;
    uint32_t end; /* in `scorers` */
} prize;

typedef struct talus_dice_box_plan {
    size_t flags;  /* 2 where an extra can be earned */
    size_t uppers; /* the bonus's points, and one more */
    uint32_t prize_ends[TALUS_DICE_MAX_BOXES + 1];
    prize *prizes;
    uint16_t *scorers;
    /*
     * Runs of sets with the same number of different faces: that number, the run's
     * length, and for each set its index and those of the sets with one die less. Then a
     * 0.
     */
    uint16_t *minus;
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
    size_t quads; /* 1, 2 or 4 */
    unsigned throws;
    bool wants_keeps; /* else only the worth of keeping nothing is set */
    talus_dice_quad *sets;
} box_turn;

/* Leaves the worth of keeping each set in `room`, as [set][lane]. Errors: MEMORY. */
TALUS_MUST_CHECK talus_status talus_dice_box_turn_run(box_turn *turn,
                                                      talus_dice_lanes *room,
                                                      talus_ctx *ctx);

#endif
