/* One pass from left to right over some of a polygon's rings, to check and cut them. */
#ifndef TALUS_OLYMPIAD_SWEEP_H
#define TALUS_OLYMPIAD_SWEEP_H

#include "engines/olympiad/lanes.h"

typedef struct {
    const talus_olympiad_polygon *polygon;
    talus_olympiad_plane plane;
    talus_olympiad_cutter cutter;
    talus_olympiad_lanes lanes;
    struct talus_olympiad_sweep_vertex *vertices;
    struct talus_olympiad_sweep_ring *rings;
    struct talus_olympiad_sweep_edge *onward; /* the edges that leave the present point */
    uint32_t onward_count;
    bool is_cutting;
    talus_status misfit; /* held back, since a misplaced ring may yet cross another */
    talus_ctx *ctx;
} talus_olympiad_sweep;

/* Clear it whatever the status. Errors: LIMIT (a coordinate), MEMORY. */
TALUS_MUST_CHECK talus_status talus_olympiad_sweep_init(
    talus_olympiad_sweep *line, const talus_olympiad_polygon *polygon, talus_ctx *ctx);
void talus_olympiad_sweep_clear(talus_olympiad_sweep *line);

/*
 * Adds to the cutter the triangles of one outline and its holes, whose vertices are
 * `order`, from left to right. Errors: INPUT (the fault is named), CANCELLED.
 */
TALUS_MUST_CHECK talus_status talus_olympiad_sweep_cut(talus_olympiad_sweep *line,
                                                       const uint32_t *order,
                                                       uint32_t count);

/* Once each has been cut: INPUT if two polygons share more than their borders. */
TALUS_MUST_CHECK talus_status
talus_olympiad_sweep_check_apart(talus_olympiad_sweep *line);

#endif
