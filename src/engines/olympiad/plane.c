#include "engines/olympiad/plane.h"

#include <assert.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/context.h"

/* Two decimals of up to 15 digits never round to the same double. */
#define WHOLE_BOUND 1e15
#define LARGEST_EXACT_POWER 1e22

static bool is_whole_at(double value, double scale)
{
    const double whole = rint(value * scale);
    return fabs(whole) < WHOLE_BOUND && whole / scale == value;
}

/* The least power of ten that makes every coordinate whole; 0 if there is none. */
static double decimal_scale(const talus_olympiad_point *points, uint32_t count)
{
    double scale = 1;
    double largest = 0;
    for (uint32_t i = 0; i < count; i++) {
        while (!is_whole_at(points[i].x, scale) || !is_whole_at(points[i].y, scale)) {
            if (scale == LARGEST_EXACT_POWER) {
                return 0;
            }
            scale *= 10;
        }
        largest = fabs(points[i].x) > largest ? fabs(points[i].x) : largest;
        largest = fabs(points[i].y) > largest ? fabs(points[i].y) : largest;
    }
    return largest * scale < WHOLE_BOUND ? scale : 0;
}

/* The end of the rising run that starts at `first`. */
static uint32_t run_end(const talus_olympiad_plane *plane, uint32_t first, uint32_t count)
{
    uint32_t end = first + (first < count);
    while (end < count && !talus_olympiad_plane_precedes(plane, plane->order[end],
                                                         plane->order[end - 1])) {
        end++;
    }
    return end;
}

/* Starts `order` with each falling stretch of the rings reversed. */
static void order_by_runs(talus_olympiad_plane *plane, uint32_t count)
{
    for (uint32_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && talus_olympiad_plane_precedes(plane, end, end - 1)) {
            end++;
        }
        for (uint32_t i = first; i < end; i++) {
            plane->order[i] = first + end - 1 - i;
        }
    }
}

/* A merge sort of the runs that are there, since an outline tends to have long ones. */
static void sort_vertices(talus_olympiad_plane *plane, uint32_t **spare, uint32_t count)
{
    order_by_runs(plane, count);
    while (run_end(plane, 0, count) < count) {
        uint32_t *from = plane->order;
        for (uint32_t out = 0; out < count;) {
            const uint32_t middle = run_end(plane, out, count);
            const uint32_t end = run_end(plane, middle, count);
            for (uint32_t i = out, j = middle; out < end; out++) {
                const bool takes_second =
                    i == middle ||
                    (j < end && talus_olympiad_plane_precedes(plane, from[j], from[i]));
                (*spare)[out] = from[takes_second ? j++ : i++];
            }
        }
        plane->order = *spare;
        *spare = from;
    }
}

talus_status talus_olympiad_plane_init(talus_olympiad_plane *plane,
                                       const talus_olympiad_point *points, uint32_t count,
                                       talus_ctx *ctx)
{
    assert(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabs(points[i].x) <= TALUS_OLYMPIAD_PLANE_MAX_COORDINATE &&
              fabs(points[i].y) <= TALUS_OLYMPIAD_PLANE_MAX_COORDINATE)) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "vertex %u: coordinates run from -1e100 to 1e100", i);
        }
    }
    const double scale = decimal_scale(points, count);
    *plane = (talus_olympiad_plane){calloc(count, sizeof *plane->points),
                                    calloc(count, sizeof *plane->order), scale > 0};
    uint32_t *spare = calloc(count, sizeof *spare);
    if (!plane->points || !plane->order || !spare) {
        free(spare);
        talus_olympiad_plane_clear(plane);
        return talus_fail_memory(ctx, "the vertices");
    }
    for (uint32_t i = 0; i < count; i++) {
        plane->points[i] = plane->is_whole
                               ? (talus_olympiad_point){rint(points[i].x * scale),
                                                        rint(points[i].y * scale)}
                               : points[i];
    }
    sort_vertices(plane, &spare, count);
    free(spare);
    return TALUS_OK;
}

void talus_olympiad_plane_clear(talus_olympiad_plane *plane)
{
    free(plane->points);
    free(plane->order);
    *plane = (talus_olympiad_plane){0};
}

/* (a - b)(c - d), with no rounding. */
static void multiply_differences(mpq_t product, double a, double b, double c, double d)
{
    mpq_t factor;
    mpq_t term;
    mpq_inits(factor, term, NULL);
    mpq_set_d(product, a);
    mpq_set_d(term, b);
    mpq_sub(product, product, term);
    mpq_set_d(factor, c);
    mpq_set_d(term, d);
    mpq_sub(factor, factor, term);
    mpq_mul(product, product, factor);
    mpq_clears(factor, term, NULL);
}

int talus_olympiad_plane_exact_turn(const talus_olympiad_plane *plane, uint32_t a,
                                    uint32_t b, uint32_t c)
{
    const talus_olympiad_point p = plane->points[a];
    const talus_olympiad_point q = plane->points[b];
    const talus_olympiad_point r = plane->points[c];
    if (((q.x == p.x || r.y == p.y) && (q.y == p.y || r.x == p.x)) ||
        (q.x == r.x && q.y == r.y)) {
        return 0;
    }
    if (plane->is_whole) {
        const talus_int128 left =
            (talus_int128)(int64_t)(q.x - p.x) * (int64_t)(r.y - p.y);
        const talus_int128 right =
            (talus_int128)(int64_t)(q.y - p.y) * (int64_t)(r.x - p.x);
        return (left > right) - (left < right);
    }
    mpq_t left;
    mpq_t right;
    mpq_inits(left, right, NULL);
    multiply_differences(left, q.x, p.x, r.y, p.y);
    multiply_differences(right, q.y, p.y, r.x, p.x);
    const int order = mpq_cmp(left, right);
    mpq_clears(left, right, NULL);
    return (order > 0) - (order < 0);
}
