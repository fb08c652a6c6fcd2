/* A jagged cave against GEOS, as whole commands that read a file and print. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <talus/olympiad.h>
#include <talus/random.h>

#include "base/buffer.h"
#include "judge/folder.h"
#include "support/measure.h"

enum {
    OFFICIAL_WALL = 49999, /* both walls share their ends, which makes 99,996 vertices */
    LARGE_WALL = 499981,   /* ten times as many */
    MIDDLE = TALUS_OLYMPIAD_MAX_COORDINATE / 2,
    ROUNDS = 8
};

enum {
    START,
    SWEEP,
    GENERAL,
    LARGE_SWEEP,
    LARGE_GENERAL,
    GEOS
};

static const struct {
    const char *label;
    const char *line;
    unsigned repeats;
} trials[] = {
    [START] = {"start-up alone", "talus --version", 3},
    [SWEEP] = {"99,996 vertices, the sweep", "talus olympiad cave cave.in", 3},
    [GENERAL] = {"99,996 vertices, the general method",
                 "talus olympiad triangulate cave.wkt", 3},
    [LARGE_SWEEP] = {"999,960 vertices, the sweep", "talus olympiad cave large.in", 1},
    [LARGE_GENERAL] = {"999,960 vertices, the general method",
                       "talus olympiad triangulate large.wkt", 1},
    [GEOS] = {"99,996 vertices, GEOS", "geosop -a cave.wkt -f wkt constrainedDelaunay",
              1},
};

/* One point in each equal stretch of x, at any height in the wall's own half. */
static void make_wall(talus_olympiad_corner *wall, size_t count, int outward,
                      talus_rng *rng)
{
    const size_t stretch = TALUS_OLYMPIAD_MAX_COORDINATE / count;
    for (size_t i = 1; i < count - 1; i++) {
        wall[i].x = (int32_t)(i * stretch + talus_rng_below(rng, stretch));
        wall[i].y = MIDDLE + outward * (1 + (int32_t)talus_rng_below(rng, MIDDLE));
    }
    wall[0] = (talus_olympiad_corner){0, MIDDLE};
    wall[count - 1] = (talus_olympiad_corner){TALUS_OLYMPIAD_MAX_COORDINATE, MIDDLE};
}

static void save(const char *name, talus_buffer *text)
{
    talus_ctx ctx = {0};
    talus_bench_check(talus_path_write(name, talus_buffer_text(text), text->length, &ctx),
                      &ctx);
    talus_buffer_clear(text);
}

/* The same cave as the official input and as WKT. */
static void write_cave(const char *official, const char *wkt, size_t wall)
{
    talus_olympiad_corner *points = calloc(2 * wall, sizeof *points);
    if (!points) {
        exit(EXIT_FAILURE);
    }
    talus_rng rng;
    talus_rng_init(&rng, 2009, 0);
    make_wall(points, wall, 1, &rng);
    make_wall(points + wall, wall, -1, &rng);

    talus_buffer text = {0};
    talus_buffer_printf(&text, "%zu %zu\n", wall, wall);
    for (size_t i = 0; i < 2 * wall; i++) {
        talus_buffer_printf(&text, "%d %d\n", points[i].x, points[i].y);
    }
    save(official, &text);

    for (size_t i = 0; i < 2 * wall - 1; i++) { /* along the ceiling, back by the floor */
        const talus_olympiad_corner point = points[i < wall ? i : 3 * wall - 2 - i];
        talus_buffer_printf(&text, "%s%d %d", i == 0 ? "POLYGON ((" : ", ", point.x,
                            point.y);
    }
    talus_buffer_add_text(&text, "))\n");
    save(wkt, &text);
    free(points);
}

/* The commands take turns, so that a busy spell on the machine falls on all alike. */
static void measure(double *seconds, size_t count)
{
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < count; i++) {
            const double taken =
                talus_bench_shell(trials[i].repeats, "exec %s >/dev/null", trials[i].line)
                    .cpu;
            seconds[i] = round == 0 ? taken : fmin(seconds[i], taken);
        }
    }
    for (size_t i = 0; i < count; i++) {
        talus_bench_line(trials[i].label, "%.4f s of CPU", seconds[i]);
    }
}

int main(void)
{
    talus_bench_heading("Triangulating a jagged cave, from its file to text");
    talus_bench_enter_scratch();
    write_cave("cave.in", "cave.wkt", OFFICIAL_WALL);
    write_cave("large.in", "large.wkt", LARGE_WALL);
    const bool has_geos = talus_bench_has_program("geosop");
    double seconds[TALUS_COUNT(trials)];
    measure(seconds, has_geos ? TALUS_COUNT(trials) : GEOS);

    if (has_geos) {
        talus_bench_at_least("the sweep, times as fast as GEOS",
                             seconds[GEOS] / seconds[SWEEP], 20);
        talus_bench_at_least("the general method, times as fast as GEOS",
                             seconds[GEOS] / seconds[GENERAL], 10);
    } else {
        talus_bench_line("GEOS", "skipped: geosop, from geos-bin, is not on PATH");
    }
    talus_bench_at_most("the sweep, cost of ten times the vertices",
                        seconds[LARGE_SWEEP] / seconds[SWEEP], 13);
    talus_bench_at_most("the general method, cost of ten times the vertices",
                        seconds[LARGE_GENERAL] / seconds[GENERAL], 13);
    talus_bench_line(
        "the same two, without start-up", "%.2f and %.2f",
        (seconds[LARGE_SWEEP] - seconds[START]) / (seconds[SWEEP] - seconds[START]),
        (seconds[LARGE_GENERAL] - seconds[START]) / (seconds[GENERAL] - seconds[START]));
    return 0;
}
