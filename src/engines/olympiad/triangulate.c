/* Each polygon is cut by itself, so that neighbours may share their borders. */
#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/olympiad/sweep.h"

static talus_status check_rings(const talus_olympiad_polygon *polygon, talus_ctx *ctx)
{
    if (polygon->point_count > TALUS_OLYMPIAD_MAX_VERTICES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a polygon may have at most %s vertices",
                          talus_count_format(TALUS_OLYMPIAD_MAX_VERTICES).text);
    }
    size_t first = 0;
    for (size_t ring = 0; ring < polygon->ring_count; ring++) {
        if (polygon->rings[ring].end < first + 3) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "ring %zu needs at least 3 vertices",
                              ring + 1);
        }
        first = polygon->rings[ring].end;
    }
    if (first == 0 || first != polygon->point_count || polygon->rings[0].is_hole) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the rings must start with an outline and hold every point");
    }
    return talus_check_memory(190.0 * (double)first, "the triangulation", ctx);
}

/* The ring after the outline `ring` and its holes. */
static size_t next_outline(const talus_olympiad_polygon *polygon, size_t ring)
{
    do {
        ring++;
    } while (ring < polygon->ring_count && polygon->rings[ring].is_hole);
    return ring;
}

/* Deals the sorted vertices out to their polygons. NULL without memory. */
static uint32_t *order_by_polygon(const talus_olympiad_sweep *line)
{
    const talus_olympiad_polygon *polygon = line->polygon;
    uint32_t *order = calloc(polygon->point_count, sizeof *order);
    uint32_t *outlines = calloc(polygon->point_count, sizeof *outlines);
    uint32_t *next_places = calloc(polygon->ring_count, sizeof *next_places);
    if (order && outlines && next_places) {
        for (uint32_t ring = 0, outline = 0, at = 0; ring < polygon->ring_count; ring++) {
            outline = polygon->rings[ring].is_hole ? outline : ring;
            next_places[ring] = at;
            while (at < polygon->rings[ring].end) {
                outlines[at++] = outline;
            }
        }
        for (size_t i = 0; i < polygon->point_count; i++) {
            const uint32_t vertex = line->plane.order[i];
            order[next_places[outlines[vertex]]++] = vertex;
        }
    } else {
        free(order);
        order = NULL;
    }
    free(outlines);
    free(next_places);
    return order;
}

static talus_status cut_several(bool *overlaps, talus_olympiad_sweep *line)
{
    const talus_olympiad_polygon *polygon = line->polygon;
    uint32_t *order = order_by_polygon(line);
    if (!order) {
        return talus_fail_memory(line->ctx, "the triangulation");
    }
    talus_status status = TALUS_OK;
    for (size_t ring = 0, first = 0; ring < polygon->ring_count && status == TALUS_OK;) {
        ring = next_outline(polygon, ring);
        const size_t end = polygon->rings[ring - 1].end;
        status = talus_olympiad_sweep_cut(line, order + first, (uint32_t)(end - first));
        first = end;
    }
    free(order);
    TALUS_TRY(status);
    status = talus_olympiad_sweep_check_apart(line);
    if (overlaps && status == TALUS_ERR_INPUT) {
        *overlaps = true;
        return TALUS_OK;
    }
    return status;
}

talus_status talus_olympiad_triangulate_each(talus_olympiad_triangle **triangles,
                                             size_t *triangle_count, bool *overlaps,
                                             const talus_olympiad_polygon *polygon,
                                             talus_ctx *ctx)
{
    TALUS_TRY(check_rings(polygon, ctx));
    bool found_overlap = false;
    talus_olympiad_sweep line;
    talus_status status = talus_olympiad_sweep_init(&line, polygon, ctx);
    TALUS_THEN(status, next_outline(polygon, 0) < polygon->ring_count
                           ? cut_several(overlaps ? &found_overlap : NULL, &line)
                           : talus_olympiad_sweep_cut(&line, line.plane.order,
                                                      (uint32_t)polygon->point_count));
    if (status == TALUS_OK) {
        *triangles = line.cutter.triangles;
        *triangle_count = line.cutter.triangle_count;
        line.cutter.triangles = NULL;
        if (overlaps) {
            *overlaps = found_overlap;
        }
    }
    talus_olympiad_sweep_clear(&line);
    return status;
}

talus_status talus_olympiad_triangulate(talus_olympiad_triangle **triangles,
                                        size_t *triangle_count,
                                        const talus_olympiad_polygon *polygon,
                                        talus_ctx *ctx)
{
    return talus_olympiad_triangulate_each(triangles, triangle_count, NULL, polygon, ctx);
}
