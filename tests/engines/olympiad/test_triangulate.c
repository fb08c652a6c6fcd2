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

static bool is_valid(const shape *figure)
{
    const spot *at = figure->spots;
    bool is_good = true;
    for (size_t i = 0; i < figure->count && is_good; i++) {
        for (size_t j = 0; j < i; j++) {
            is_good &=
                !is_same_spot(at[i], at[j]) &&
                !segments_clash(at[i], at[figure->next[i]], at[j], at[figure->next[j]]);
        }
    }
    for (size_t hole = 1; hole < figure->ring_count; hole++) {
        const spot first = at[figure->starts[hole]];
        for (size_t ring = 0; ring < figure->ring_count; ring++) {
            const size_t start = figure->starts[ring];
            is_good &=
                ring == hole || holds_middle(at + start, figure->starts[ring + 1] - start,
                                             first, first) == (ring == 0);
        }
    }
    return is_good;
}

/* Anticlockwise triangles whose inner sides cancel, leaving the rings, tile the polygon.
 */
static void check_tiling(const shape *figure, const talus_olympiad_triangle *triangles,
                         size_t count)
{
    const spot *at = figure->spots;
    signed char sides[MOST_POINTS][MOST_POINTS] = {{0}};
    assert_int_equal(count, figure->count + 2 * figure->ring_count - 4);
    for (size_t i = 0; i < count; i++) {
        const talus_olympiad_triangle t = triangles[i];
        assert_true(turn(at[t.a], at[t.b], at[t.c]) > 0);
        sides[t.a][t.b]++;
        sides[t.b][t.c]++;
        sides[t.c][t.a]++;
    }
    for (size_t a = 0; a < figure->count; a++) {
        for (size_t b = 0; b < a; b++) {
            const bool is_edge = figure->next[a] == b || figure->next[b] == a;
            assert_true(is_edge ? sides[a][b] + sides[b][a] == 1
                                : sides[a][b] == sides[b][a]);
        }
    }
}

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
    assert_int_equal(status, is_valid(figure) ? TALUS_OK : TALUS_ERR_INPUT);
    if (status == TALUS_OK) {
        check_tiling(figure, triangles, count);
    }
    free(triangles);
    return status == TALUS_OK;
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
    for (uint64_t index = 0; index < 120; index++) {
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
    assert_true(holes > 100);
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
