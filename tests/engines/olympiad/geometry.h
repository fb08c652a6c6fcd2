/* Slow and obvious geometry, in whole numbers up to 2^30, to hold the solvers to. */
#ifndef TALUS_TESTS_OLYMPIAD_GEOMETRY_H
#define TALUS_TESTS_OLYMPIAD_GEOMETRY_H

#include <talus/olympiad.h>

typedef talus_olympiad_corner spot;

static inline int64_t twice_area(spot a, spot b, spot c)
{
    return ((int64_t)b.x - a.x) * (c.y - a.y) - ((int64_t)b.y - a.y) * (c.x - a.x);
}

static inline int turn(spot a, spot b, spot c)
{
    return (twice_area(a, b, c) > 0) - (twice_area(a, b, c) < 0);
}

static inline bool is_same_spot(spot a, spot b)
{
    return a.x == b.x && a.y == b.y;
}

/* Whether `p` lies on the segment, and is not one of its ends. */
static inline bool is_between(spot a, spot b, spot p)
{
    return turn(a, b, p) == 0 &&
           ((int64_t)a.x - p.x) * (b.x - p.x) + ((int64_t)a.y - p.y) * (b.y - p.y) < 0;
}

/* Whether two segments share anything more than one end. */
static inline bool segments_clash(spot a, spot b, spot c, spot d)
{
    return (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) ||
           is_between(a, b, c) || is_between(a, b, d) || is_between(c, d, a) ||
           is_between(c, d, b) || (is_same_spot(a, c) && is_same_spot(b, d)) ||
           (is_same_spot(a, d) && is_same_spot(b, c));
}

/* Whether the middle of a and b, which is not on the ring, is inside it. */
static inline bool holds_middle(const spot *ring, size_t count, spot a, spot b)
{
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        const spot p = ring[i];
        const spot q = ring[(i + 1) % count];
        const bool p_is_above = 2 * (int64_t)p.y > (int64_t)a.y + b.y;
        const bool q_is_above = 2 * (int64_t)q.y > (int64_t)a.y + b.y;
        is_inside ^= p_is_above != q_is_above &&
                     (twice_area(p, q, a) + twice_area(p, q, b) > 0) == q_is_above;
    }
    return is_inside;
}

#endif
