/* A polygon's vertices, with exact answers to the two questions that a sweep asks. */
#ifndef TALUS_OLYMPIAD_PLANE_H
#define TALUS_OLYMPIAD_PLANE_H

#include <math.h>
#include <talus/olympiad.h>

#define TALUS_OLYMPIAD_PLANE_MAX_COORDINATE 1e100

typedef struct {
    talus_olympiad_point *points; /* scaled to whole numbers, if `is_whole` */
    uint32_t *order;              /* the vertices by x, and upward where x is equal */
    bool is_whole;
} talus_olympiad_plane;

/* Errors: LIMIT (a coordinate is too large, or not a number), MEMORY. */
TALUS_MUST_CHECK talus_status
talus_olympiad_plane_init(talus_olympiad_plane *plane, const talus_olympiad_point *points,
                          uint32_t count, talus_ctx *ctx);
void talus_olympiad_plane_clear(talus_olympiad_plane *plane);

static inline bool talus_olympiad_plane_precedes(const talus_olympiad_plane *plane,
                                                 uint32_t a, uint32_t b)
{
    const talus_olympiad_point p = plane->points[a];
    const talus_olympiad_point q = plane->points[b];
    return p.x != q.x ? p.x < q.x : p.y < q.y;
}

int talus_olympiad_plane_exact_turn(const talus_olympiad_plane *plane, uint32_t a,
                                    uint32_t b, uint32_t c);

/*
 * 1 if a, b, c turn left, -1 if right, and 0 in line. Doubles decide when the result is
 * beyond their error, which is under 3.4e-16 of the terms (Shewchuk, 1997) plus what
 * underflow loses.
 */
static inline int talus_olympiad_plane_turn(const talus_olympiad_plane *plane, uint32_t a,
                                            uint32_t b, uint32_t c)
{
    const talus_olympiad_point *p = plane->points;
    const double left = (p[b].x - p[a].x) * (p[c].y - p[a].y);
    const double right = (p[b].y - p[a].y) * (p[c].x - p[a].x);
    if (fabs(left - right) > 3.4e-16 * (fabs(left) + fabs(right)) + 1e-300) {
        return left > right ? 1 : -1;
    }
    return talus_olympiad_plane_exact_turn(plane, a, b, c);
}

#endif
