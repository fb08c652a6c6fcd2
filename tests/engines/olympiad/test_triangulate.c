#include <talus/random.h>

#include "engines/olympiad/geometry.h"
#include "support/testing.h"

enum {
    MOST_POINTS = 96,
    MOST_RINGS = 16
};

/* An outline and its holes. */
typedef struct {
    spot spots[MOST_POINTS];
    size_t next[MOST_POINTS];
    size_t count;
    size_t starts[MOST_RINGS + 1];
    size_t ring_count;
} shape;

static void link_spots(shape *figure)
{
    figure->count = figure->starts[figure->ring_count];
    for (size_t ring = 0; ring < figure->ring_count; ring++) {
        for (size_t i = figure->starts[ring]; i < figure->starts[ring + 1]; i++) {
            figure->next[i] =
                i + 1 < figure->starts[ring + 1] ? i + 1 : figure->starts[ring];
        }
    }
}

static spot after(const shape *figure, size_t i)
{
    return figure->spots[figure->next[i]];
}

static int64_t ring_area(const shape *figure, size_t ring)
{
    int64_t area = 0;
    for (size_t i = figure->starts[ring]; i < figure->starts[ring + 1]; i++) {
        area += twice_area((spot){0, 0}, figure->spots[i], after(figure, i));
    }
    return area;
}

/* Whether two segments share more than a point, or a point inside both. */
static bool cross_or_overlap(spot a, spot b, spot c, spot d)
{
    return (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) ||
           (turn(a, b, c) == 0 && turn(a, b, d) == 0 && segments_clash(a, b, c, d));
}

static bool passes_twice(const shape *figure, size_t ring)
{
    bool does = false;
    for (size_t i = figure->starts[ring]; i < figure->starts[ring + 1]; i++) {
        for (size_t j = figure->starts[ring]; j < figure->starts[ring + 1]; j++) {
            does |= i != j &&
                    (is_same_spot(figure->spots[i], figure->spots[j]) ||
                     is_between(figure->spots[j], after(figure, j), figure->spots[i]));
        }
    }
    return does;
}

/* Whether, past the vertex `from` on it, an edge lies inside the outline and no hole. */
static bool stays_inside(const shape *figure, size_t ring, size_t edge, spot from)
{
    const spot *at = figure->spots;
    spot to = after(figure, edge);
    for (size_t i = 0; i < figure->count; i++) {
        to = is_between(from, to, at[i]) ? at[i] : to;
    }
    bool does = true;
    for (size_t other = 0; other < figure->ring_count; other++) {
        const size_t start = figure->starts[other];
        does &= other == ring ||
                holds_middle(at + start, figure->starts[other + 1] - start, from, to) ==
                    (other == 0);
    }
    return does;
}

/* For rings that do not touch themselves. They may touch each other at points. */
static bool is_valid(const shape *figure)
{
    const spot *at = figure->spots;
    bool is_good = true;
    for (size_t i = 0; i < figure->count && is_good; i++) {
        for (size_t j = 0; j < i; j++) {
            is_good &=
                !cross_or_overlap(at[i], after(figure, i), at[j], after(figure, j));
        }
    }
    for (size_t i = 0, ring = 0; i < figure->count && is_good; i++) {
        ring += i == figure->starts[ring + 1];
        for (size_t j = 0; j < figure->count; j++) {
            if (i == j || is_between(at[i], after(figure, i), at[j])) {
                is_good &= stays_inside(figure, ring, i, at[j]);
            }
        }
    }
    return is_good;
}

static size_t first_at(const shape *figure, spot place)
{
    size_t first = 0;
    while (!is_same_spot(figure->spots[first], place)) {
        first++;
    }
    return first;
}

/* Anticlockwise triangles whose sides cancel, leaving the rings, tile the polygon. */
static void check_tiling(const shape *figure, const talus_olympiad_triangle *triangles,
                         size_t count)
{
    const spot *at = figure->spots;
    int sides[MOST_POINTS][MOST_POINTS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const talus_olympiad_triangle t = triangles[i];
        const size_t a = first_at(figure, at[t.a]);
        const size_t b = first_at(figure, at[t.b]);
        const size_t c = first_at(figure, at[t.c]);
        assert_true(turn(at[a], at[b], at[c]) > 0);
        sides[a][b]++;
        sides[b][c]++;
        sides[c][a]++;
    }
    for (size_t i = 0, ring = 0; i < figure->count; i++) {
        ring += i == figure->starts[ring + 1];
        const int way = (ring_area(figure, ring) > 0) == (ring == 0) ? 1 : -1;
        for (spot from = at[i]; !is_same_spot(from, after(figure, i));) {
            spot to = after(figure, i);
            for (size_t j = 0; j < figure->count; j++) {
                to = is_between(from, to, at[j]) ? at[j] : to;
            }
            sides[first_at(figure, from)][first_at(figure, to)] -= way;
            from = to;
        }
    }
    for (size_t a = 0; a < figure->count; a++) {
        for (size_t b = 0; b < a; b++) {
            assert_int_equal(sides[a][b], sides[b][a]);
        }
    }
}

static size_t touching; /* polygons so far whose rings touch */

/* The spots are divided by `unit`: by 10 they are decimals, and by 2^60 they are not. */
static bool compare_with_brute_force(const shape *figure, double unit)
{
    talus_olympiad_point points[MOST_POINTS];
    talus_olympiad_ring rings[MOST_RINGS];
    for (size_t i = 0; i < figure->count; i++) {
        points[i] =
            (talus_olympiad_point){figure->spots[i].x / unit, figure->spots[i].y / unit};
    }
    for (size_t ring = 0; ring < figure->ring_count; ring++) {
        rings[ring] = (talus_olympiad_ring){figure->starts[ring + 1], ring > 0};
    }
    const talus_olympiad_polygon polygon = {points, figure->count, rings,
                                            figure->ring_count, 0};
    talus_ctx ctx = {0};
    talus_olympiad_triangle *triangles = NULL;
    size_t count = 0;
    const talus_status status =
        talus_olympiad_triangulate(&triangles, &count, &polygon, &ctx);
    bool touches_itself = false;
    for (size_t ring = 0; ring < figure->ring_count; ring++) {
        touches_itself |= passes_twice(figure, ring);
    }
    if (!touches_itself) {
        assert_int_equal(status, is_valid(figure) ? TALUS_OK : TALUS_ERR_INPUT);
    }
    if (status == TALUS_OK) {
        check_tiling(figure, triangles, count);
        touching += count < figure->count + 2 * figure->ring_count - 4;
    }
    free(triangles);
    return status == TALUS_OK && !touches_itself;
}

static spot spot_near(talus_rng *rng, spot centre, int32_t reach)
{
    const int32_t x = (int32_t)talus_rng_below(rng, 2 * (uint64_t)reach + 1) - reach;
    const int32_t y = (int32_t)talus_rng_below(rng, 2 * (uint64_t)reach + 1) - reach;
    return (spot){centre.x + x, centre.y + y};
}

/* Adds a small hole, or one more vertex beside an old one. */
static void grow(shape *figure, talus_rng *rng, int32_t size)
{
    if (figure->ring_count < MOST_RINGS && talus_rng_below(rng, 4) == 0) {
        const spot centre = spot_near(rng, (spot){0, 0}, size);
        for (size_t i = 0; i < 3; i++) {
            figure->spots[figure->count + i] = spot_near(rng, centre, 2);
        }
        figure->starts[++figure->ring_count] = figure->count + 3;
    } else {
        const size_t old = talus_rng_below(rng, figure->count);
        memmove(figure->spots + old + 1, figure->spots + old,
                (figure->count - old) * sizeof(spot));
        figure->spots[old + 1] = spot_near(rng, figure->spots[old], size / 2);
        for (size_t ring = 1; ring <= figure->ring_count; ring++) {
            figure->starts[ring] += figure->starts[ring] > old;
        }
    }
    link_spots(figure);
}

/* A coarse grid makes points in line, equal x and touching rings common. */
static void agrees_with_brute_force_on_a_coarse_grid(void **state)
{
    (void)state;
    static const double units[] = {1, 10, 0x1p60};
    size_t holes = 0;
    for (uint64_t index = 0; index < 90; index++) {
        talus_rng rng;
        talus_rng_init(&rng, 1, index);
        const int32_t size = 3 + (int32_t)(index % 10);
        const int32_t top = index % 4 < 2 ? size : -size;
        shape figure = {.spots = {{-size, -top}, {size, -top}, {size, top}, {-size, top}},
                        .starts = {0, 4},
                        .ring_count = 1};
        link_spots(&figure);
        for (int step = 0; step < 250 && figure.count + 3 <= MOST_POINTS; step++) {
            shape larger = figure;
            grow(&larger, &rng, size);
            if (compare_with_brute_force(&larger, units[index % TALUS_COUNT(units)])) {
                figure = larger;
            }
        }
        holes += figure.ring_count - 1;
    }
    assert_true(holes > 100 && touching > 1000);
}

static talus_status cut_text(size_t *count, const char *text, talus_ctx *ctx)
{
    talus_olympiad_polygon polygon = {0};
    talus_olympiad_triangle *triangles = NULL;
    talus_status status = talus_olympiad_polygon_parse(&polygon, text, strlen(text), ctx);
    if (status == TALUS_OK) {
        status = talus_olympiad_triangulate(&triangles, count, &polygon, ctx);
    }
    free(triangles);
    talus_olympiad_polygon_clear(&polygon);
    return status;
}

static void every_format_is_read(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        size_t triangles;
    } cases[] = {
        {"0 0\n4 0\n4 4\n0 4\n", 2},
        {"\xEF\xBB\xBFMy field\r\nx,y\r\n0,0\r\n4.5,0\r\n4,4\r\n0,4\r\n0,0\r\n\r\n", 2},
        {"4\n0;0\n4,5;0\n4;4\n0;4", 2},
        {"0 0\n9 0\n0 9\n\n# a pond\n1 1\n2 1\n1 2\n", 6},
        {"srid=4326;polygon z ((0 0 1, 4 0 1, 4 4 1, 0 0 1))", 1},
        {"MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 6 5, 6 6, 5 6, 5 5)))", 3},
        {"GEOMETRYCOLLECTION Z (POINT (1 1), MULTILINESTRING ((0 0, 1 1), (2 2, 3 3)), "
         "GEOMETRYCOLLECTION (TRIANGLE ((0 0, 4 0, 4 4, 0 0)), POLYGON EMPTY))",
         1},
        /* Neighbours, one of which has a corner in the middle of the other's side. */
        {"POLYGON ((0 0, 2 0, 2 2, 0 2)) POLYGON ((2 0, 3 0, 2 1)) POLYGON ((2 1, 3 0, 3 "
         "2, 2 2))",
         5},
        {"MULTIPOLYGON (((0 0, 9 0, 0 9), (1 1, 2 1, 1 2)), ((1 1, 2 1, 1 2)))", 7},
        /* A ring that touches itself to enclose a hole, as shapefiles have it. */
        {"POLYGON ((0 0, 3 0, 2 2, 4 2, 3 0, 6 0, 3 6))", 5},
        {"[[0,0],[4,0],[4e0,4]]", 1},
        {"{\"type\":\"FeatureCollection\",\"features\":[{\"type\":\"Feature\","
         "\"geometry\":"
         "{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[9,0],[0,9],[0,0]],"
         "[[1,1],[1,2],[2,1],[1,1]]]}}]}",
         6},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        size_t count = 0;
        require(cut_text(&count, cases[i].text, &ctx) == TALUS_OK &&
                    count == cases[i].triangles,
                "%s: %zu triangles; %s", cases[i].text, count, ctx.message);
    }
}

static void refusals_name_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"0 0\n4 4\n4 0\n0 4",
         "edge 0-1, from (0, 0) to (4, 4), crosses edge 2-3, from (4, 0)"},
        {"0.1 0.1\n0.2 0.2\n0.3 0.3", "overlaps"},
        {"POLYGON ((0 0, 4 0, 0 4), (5 5, 6 5, 5 6))", "ring 2"},
        {"POLYGON ((0 0, 2 2, 4 4, 4 0, 2 2, 0 4))", "the edges cross at vertex"},
        {"POLYGON ((0 0, 4 0, 0 4), (0 0, 2 0, 1 1))", "overlaps"},
        {"POLYGON ((0 0, 4 0, 0 4)) POLYGON ((0 0, 4 0, 0 4))", "two polygons overlap"},
        {"POLYGON ((0 0, 9 0, 0 9)) POLYGON ((1 1, 2 1, 1 2))", "two polygons overlap"},
        {"POLYGON ((0 0, 4 0, 0 4)) POLYGON ((1 -1, 3 3, 5 0))", "two polygons overlap"},
        {"CURVEPOLYGON (CIRCULARSTRING (0 0, 4 0, 0 0))", "curved sides"},
        {"GEOMETRYCOLLECTION (POINT (1 1))", "no polygon"},
        {"0 0\n4 0\n4 x\n0 4", "line 3"},
        {"x,y\n0,\n4,0\n4,4\n0,4", "line 2"},
        {"0;0\n1.009;0\n0;4,5", "line 3: the numbers mix points and commas"},
        {"Y,X\n0,0\n5,4\n0,4\n5,0", "edge 0-1, from (0, 0) to (4, 5)"},
        {"0 0\n4 0", "at least 3"},
        {"0 0\n1e200 0\n0 1", "1e100"},
        {"POLYGON ((0 0, 4 0, 0 4)", "the text ends"},
        {"[[0,0],[4,0],[4,", "not JSON"},
        {"{\"type\":\"Point\",\"coordinates\":[1,2]}", "no polygon"},
        {"", "no polygon"},
    };
    size_t count = 0;
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        assert_int_not_equal(cut_text(&count, cases[i][0], &ctx), TALUS_OK);
        assert_contains(ctx.message, cases[i][1]);
    }
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    assert_int_equal(cut_text(&count, "0 0\n4 0\n0 4", &ctx), TALUS_ERR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_brute_force_on_a_coarse_grid),
        cmocka_unit_test(every_format_is_read),
        cmocka_unit_test(refusals_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
