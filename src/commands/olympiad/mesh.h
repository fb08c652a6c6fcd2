/* A polygon and its triangles, as `olympiad triangulate` keeps them. */
#ifndef TALUS_COMMANDS_OLYMPIAD_MESH_H
#define TALUS_COMMANDS_OLYMPIAD_MESH_H

#include "commands/olympiad/solver.h"

typedef struct {
    talus_olympiad_polygon polygon;
    talus_olympiad_triangle *triangles;
    size_t triangle_count;
} talus_olympiad_mesh;

/* Each makes the text output that format and nothing else. `mesh` must last. */
void talus_olympiad_add_wkt(talus_report *report, const talus_olympiad_mesh *mesh);
void talus_olympiad_add_geojson(talus_report *report, const talus_olympiad_mesh *mesh);

#endif
