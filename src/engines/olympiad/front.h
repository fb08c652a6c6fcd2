/*
 * The right-hand border of what has been cut into triangles, between a lower edge and an
 * upper one. It has no convex corner left to cut (Hertel and Mehlhorn, 1983).
 */
#ifndef TALUS_OLYMPIAD_FRONT_H
#define TALUS_OLYMPIAD_FRONT_H

#include "engines/olympiad/plane.h"

typedef enum {
    TALUS_OLYMPIAD_BELOW,
    TALUS_OLYMPIAD_ABOVE
} talus_olympiad_side;

typedef struct {
    uint32_t vertex;
    uint32_t beside[2]; /* by talus_olympiad_side; meaningless past the front's ends */
} talus_olympiad_front_link;

typedef struct {
    uint32_t ends[2]; /* links, by talus_olympiad_side */
    uint32_t newest;  /* the link furthest right, which every later point can see */
} talus_olympiad_front;

typedef struct {
    const talus_olympiad_plane *plane;
    talus_olympiad_front_link *links; /* room for three for each vertex */
    uint32_t link_count;
    talus_olympiad_triangle *triangles;
    size_t triangle_count;
} talus_olympiad_cutter;

talus_olympiad_front talus_olympiad_front_open(talus_olympiad_cutter *cutter,
                                               uint32_t vertex);

/* Adds the next vertex of the edge on `side`, and cuts the triangles that it closes. */
void talus_olympiad_front_extend(talus_olympiad_cutter *cutter,
                                 talus_olympiad_front *front, talus_olympiad_side side,
                                 uint32_t vertex);

/* Parts `lower` at a vertex between its edges, and returns the upper part. */
talus_olympiad_front talus_olympiad_front_split(talus_olympiad_cutter *cutter,
                                                talus_olympiad_front *lower,
                                                uint32_t vertex);

/* Joins `upper` to `lower` at the vertex where the edges between them end. */
void talus_olympiad_front_merge(talus_olympiad_cutter *cutter,
                                talus_olympiad_front *lower, talus_olympiad_front upper,
                                uint32_t vertex);

#endif
