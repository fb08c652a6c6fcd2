/* Gathers a polygon's rings from any of its formats. */
#ifndef TALUS_OLYMPIAD_POLYGON_H
#define TALUS_OLYMPIAD_POLYGON_H

#include <talus/olympiad.h>

#include "engines/olympiad/reader.h"

enum {
    TALUS_OLYMPIAD_RING_DEEPEST_COLLECTION = 8
};

/* As with its reader, which holds the status, nothing is done after a failure. */
typedef struct {
    talus_olympiad_polygon polygon;
    size_t point_capacity;
    size_t ring_capacity;
    size_t ring_start;
    talus_olympiad_reader reader;
} talus_olympiad_ring_builder;

void talus_olympiad_ring_add(talus_olympiad_ring_builder *builder, double x, double y);

/* False if the ring has fewer than three points; the caller then says where it is. */
bool talus_olympiad_ring_close(talus_olympiad_ring_builder *builder, bool is_hole);

/* Reads a decimal whose point is '.' or `point`. False, and unmoved, if none is next. */
bool talus_olympiad_ring_read_number(double *value, talus_olympiad_reader *reader,
                                     char point);

void talus_olympiad_ring_read_lines(talus_olympiad_ring_builder *builder);
void talus_olympiad_ring_read_json(talus_olympiad_ring_builder *builder);

/* False, and unmoved, if the text is not WKT. */
bool talus_olympiad_ring_read_wkt(talus_olympiad_ring_builder *builder);

#endif
