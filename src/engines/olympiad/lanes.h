/*
 * The edges that the sweep line meets, from bottom to top, as a list and as a splay tree
 * (Sleator and Tarjan, 1985). A lane passes from each edge to the next along a ring, so
 * the tree changes only where a ring turns back.
 */
#ifndef TALUS_OLYMPIAD_LANES_H
#define TALUS_OLYMPIAD_LANES_H

#include "engines/olympiad/front.h"

/* Lane 0 stands for none. */
typedef struct {
    uint32_t left; /* the vertices of its present edge */
    uint32_t right;
    uint32_t beside[2]; /* by talus_olympiad_side, as are the children */
    uint32_t children[2];
    uint32_t parent;
    bool has_front;             /* the polygon lies just above it */
    talus_olympiad_front front; /* from this lane up to the next */
} talus_olympiad_lane;

typedef struct {
    talus_olympiad_lane
        *items; /* zeroed, with room for one more than there are vertices */
    uint32_t count;
    uint32_t root;
} talus_olympiad_lanes;

/* The highest lane that is below `vertex` or passes through it; 0 if there is none. */
uint32_t talus_olympiad_lanes_find(talus_olympiad_lanes *lanes,
                                   const talus_olympiad_plane *plane, uint32_t vertex);

/* A new lane just above `below`, or at the bottom if that is 0. */
uint32_t talus_olympiad_lanes_insert(talus_olympiad_lanes *lanes, uint32_t below);

void talus_olympiad_lanes_remove(talus_olympiad_lanes *lanes, uint32_t lane);

#endif
