#include "engines/olympiad/polygon.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/decimal.h"
#include "base/letters.h"
#include "base/text.h"

enum {
    POINTS_BETWEEN_POLLS = 1 << 16
};

static bool is_same(talus_olympiad_point a, talus_olympiad_point b)
{
    return a.x == b.x && a.y == b.y;
}

void talus_olympiad_ring_add(talus_olympiad_ring_builder *builder, double x, double y)
{
    talus_olympiad_polygon *polygon = &builder->polygon;
    talus_olympiad_reader *reader = &builder->reader;
    const talus_olympiad_point point = {x, y};
    const size_t count = polygon->point_count;
    if (reader->status != TALUS_OK) {
        return;
    }
    if (count > builder->ring_start && is_same(point, polygon->points[count - 1])) {
        polygon->repeats++;
        return;
    }
    if (count > TALUS_OLYMPIAD_MAX_VERTICES) { /* one more may be a closing point */
        reader->status = talus_fail(reader->ctx, TALUS_ERR_LIMIT,
                                    "a polygon may have at most %s vertices",
                                    talus_count_format(TALUS_OLYMPIAD_MAX_VERTICES).text);
        return;
    }
    talus_olympiad_point *points = talus_array_reserve(
        polygon->points, &builder->point_capacity, count + 1, sizeof point);
    if (!points) {
        reader->status = talus_fail_memory(reader->ctx, "the vertices");
        return;
    }
    polygon->points = points;
    points[polygon->point_count++] = point;
    if (count % POINTS_BETWEEN_POLLS == 0) {
        reader->status = talus_poll(reader->ctx);
    }
}

bool talus_olympiad_ring_close(talus_olympiad_ring_builder *builder, bool is_hole)
{
    talus_olympiad_polygon *polygon = &builder->polygon;
    const size_t first = builder->ring_start;
    if (builder->reader.status != TALUS_OK) {
        return true;
    }
    if (polygon->point_count > first + 1 &&
        is_same(polygon->points[first], polygon->points[polygon->point_count - 1])) {
        polygon->point_count--;
    }
    if (polygon->point_count < first + 3) {
        return false;
    }
    talus_olympiad_ring *rings = talus_array_reserve(
        polygon->rings, &builder->ring_capacity, polygon->ring_count + 1, sizeof *rings);
    if (!rings) {
        builder->reader.status = talus_fail_memory(builder->reader.ctx, "the rings");
        return true;
    }
    polygon->rings = rings;
    builder->ring_start = polygon->point_count;
    rings[polygon->ring_count++] = (talus_olympiad_ring){polygon->point_count, is_hole};
    return true;
}

/* Moves past a sign, and says whether it was a minus. */
bool talus_olympiad_ring_read_number(double *value, talus_olympiad_reader *reader,
                                     char point)
{
    const char *at =
        reader->at +
        talus_decimal_read(value, reader->at, (size_t)(reader->end - reader->at), point);
    const bool runs_on =
        at < reader->end && (*at == '.' || *at == point || *at == '-' || *at == '+');
    if (at == reader->at || runs_on) {
        return false;
    }
    reader->at = at;
    return true;
}

talus_status talus_olympiad_polygon_parse(talus_olympiad_polygon *polygon,
                                          const char *text, size_t size, talus_ctx *ctx)
{
    talus_olympiad_ring_builder builder = {
        .reader = talus_olympiad_reader_begin(text, size, ctx)};
    talus_olympiad_reader *reader = &builder.reader;
    if (reader->status == TALUS_OK && !talus_olympiad_reader_is_done(reader)) {
        if (*reader->at == '[' || *reader->at == '{') {
            talus_olympiad_ring_read_json(&builder);
        } else if (!talus_olympiad_ring_read_wkt(&builder)) {
            talus_olympiad_ring_read_lines(&builder);
        }
    }
    if (reader->status == TALUS_OK && builder.polygon.ring_count == 0) {
        reader->status = talus_fail(ctx, TALUS_ERR_INPUT,
                                    "there is no polygon here; give lines of \"x y\", a "
                                    "WKT POLYGON or a GeoJSON Polygon");
    }
    if (reader->status == TALUS_OK) {
        *polygon = builder.polygon;
    } else {
        talus_olympiad_polygon_clear(&builder.polygon);
    }
    return reader->status;
}

void talus_olympiad_polygon_clear(talus_olympiad_polygon *polygon)
{
    free(polygon->points);
    free(polygon->rings);
    *polygon = (talus_olympiad_polygon){0};
}

/* A sum that keeps what rounding drops (Neumaier, 1974), alike on every platform. */
typedef struct {
    double sum;
    double dropped;
} careful_sum;

static void add_product(careful_sum *total, double a, double b)
{
    const double term = a * b;
    const double sum = total->sum + term;
    total->dropped +=
        fma(a, b, -term) + (fabs(total->sum) >= fabs(term) ? total->sum - sum + term
                                                           : term - sum + total->sum);
    total->sum = sum;
}

double talus_olympiad_polygon_area(const talus_olympiad_polygon *polygon)
{
    const talus_olympiad_point *p = polygon->points;
    careful_sum area = {0};
    for (size_t ring = 0, first = 0; ring < polygon->ring_count; ring++) {
        const size_t end = polygon->rings[ring].end;
        careful_sum twice = {0};
        for (size_t i = first, before = end - 1; i < end; before = i++) {
            add_product(&twice, p[before].x, p[i].y);
            add_product(&twice, -p[before].y, p[i].x);
        }
        const double half =
            (twice.sum + twice.dropped < 0) == polygon->rings[ring].is_hole ? 0.5 : -0.5;
        add_product(&area, half, twice.sum);
        add_product(&area, half, twice.dropped);
        first = end;
    }
    return area.sum + area.dropped;
}
