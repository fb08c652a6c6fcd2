/*
 * A polygon that is accepted takes at most n + 2h - 2 triangles. If it takes that many,
 * every vertex is used, or else another at the same point, where a ring touches itself.
 */
#include <stdlib.h>
#include <talus/olympiad.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_cut(const talus_olympiad_polygon *polygon,
                      const talus_olympiad_triangle *triangles, size_t count)
{
    size_t expected = polygon->point_count;
    for (size_t ring = 0; ring < polygon->ring_count; ring++) {
        expected = polygon->rings[ring].is_hole ? expected + 2 : expected - 2;
    }
    char *is_used = calloc(polygon->point_count, 1);
    if (!is_used || count > expected) {
        abort();
    }
    for (size_t i = 0; i < count; i++) {
        is_used[triangles[i].a] = is_used[triangles[i].b] = is_used[triangles[i].c] = 1;
    }
    for (size_t i = 0; count == expected && i < polygon->point_count; i++) {
        for (size_t other = 0; !is_used[i] && other < polygon->point_count; other++) {
            is_used[i] = (char)(is_used[other] &&
                                polygon->points[other].x == polygon->points[i].x &&
                                polygon->points[other].y == polygon->points[i].y);
        }
        if (!is_used[i]) {
            abort();
        }
    }
    free(is_used);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_olympiad_polygon polygon = {0};
    talus_olympiad_triangle *triangles = NULL;
    size_t count = 0;
    if (talus_olympiad_polygon_parse(&polygon, (const char *)data, size, &ctx) ==
            TALUS_OK &&
        talus_olympiad_triangulate(&triangles, &count, &polygon, &ctx) == TALUS_OK) {
        check_cut(&polygon, triangles, count);
    }
    free(triangles);
    talus_olympiad_polygon_clear(&polygon);
    return 0;
}
