/* A jagged cave against GEOS, as whole commands that read and write files. */
#include <stdio.h>
#include <stdlib.h>
#include <talus/olympiad.h>
#include <talus/random.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"
#include "judge/folder.h"
#include "support/measure.h"

enum {
    OFFICIAL_WALL = 49999, /* both walls share their ends, which makes 99,996 vertices */
    LARGE_WALL = 499981,   /* ten times as many */
    MIDDLE = TALUS_OLYMPIAD_MAX_COORDINATE / 2
};

typedef struct {
    double sweep;
    double general;
} timings;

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
static void write_cave(size_t wall)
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
    save("cave.in", &text);

    for (size_t i = 0; i < 2 * wall - 1; i++) { /* along the ceiling, back by the floor */
        const talus_olympiad_corner point = points[i < wall ? i : 3 * wall - 2 - i];
        talus_buffer_printf(&text, "%s%d %d", i == 0 ? "POLYGON ((" : ", ", point.x,
                            point.y);
    }
    talus_buffer_add_text(&text, "))\n");
    save("cave.wkt", &text);
    free(points);
}

static double measure(const char *label, unsigned repeats, const char *command)
{
    const double seconds = talus_bench_shell(repeats, "exec %s >out.txt", command).cpu;
    talus_bench_line(label, "%.4f s of CPU", seconds);
    return seconds;
}

static timings measure_talus(size_t wall, unsigned repeats)
{
    talus_bench_line("vertices", "%s", talus_count_format(2 * wall - 2).text);
    write_cave(wall);
    timings taken;
    taken.sweep = measure("the sweep", repeats, "talus olympiad cave cave.in");
    taken.general =
        measure("the general method", repeats, "talus olympiad triangulate cave.wkt");
    return taken;
}

static void compare_with_geos(timings ours)
{
    if (!talus_bench_has_program("geosop")) {
        talus_bench_line("GEOS", "skipped: geosop, from geos-bin, is not on PATH");
        return;
    }
    const double writing =
        measure("GEOS, writing WKT", 3, "geosop -a cave.wkt -f wkt constrainedDelaunay");
    const double silent =
        measure("GEOS, writing nothing", 3, "geosop -a cave.wkt constrainedDelaunay");
    talus_bench_at_least("the sweep, times as fast as GEOS", writing / ours.sweep, 20);
    talus_bench_at_least("the general method, times as fast", writing / ours.general, 5);
    talus_bench_line("the same two, with GEOS writing nothing", "%.2f and %.2f",
                     silent / ours.sweep, silent / ours.general);
}

int main(void)
{
    talus_bench_heading("Triangulating a jagged cave, reading and writing included");
    char folder[] = "/tmp/talus-bench-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) {
        perror("bench");
        return EXIT_FAILURE;
    }
    const timings official = measure_talus(OFFICIAL_WALL, 20);
    compare_with_geos(official);
    const timings large = measure_talus(LARGE_WALL, 8);
    talus_bench_at_most("the sweep, cost of ten times the vertices",
                        large.sweep / official.sweep, 13);
    talus_bench_at_most("the general method, the same", large.general / official.general,
                        13);
    talus_folder_remove(folder);
    return 0;
}
