/*
 * One sweep from left to right both checks a polygon and cuts it. Edges are compared
 * whenever they become neighbours, which finds a meeting before the sweep passes the
 * first one (Shamos and Hoey, 1976). So the fronts only ever see a simple polygon.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/olympiad/lanes.h"

enum {
    VERTICES_BETWEEN_POLLS = 1 << 14
};

typedef struct {
    uint32_t previous; /* round its ring */
    uint32_t next;
    uint32_t ring;
    uint32_t lane; /* one whose edge ends here */
} vertex_state;

typedef struct {
    uint32_t outline;
    bool is_reached;
} ring_state;

typedef struct {
    const talus_olympiad_polygon *polygon;
    talus_plane plane;
    vertex_state *vertices;
    ring_state *rings;
    talus_lanes lanes;
    talus_cutter cutter;
    talus_status nesting; /* held back, since a misplaced ring may yet cross another */
    talus_ctx *ctx;
} sweep;

typedef struct {
    char text[160];
} edge_name;

static edge_name name_edge(const sweep *line, uint32_t from)
{
    const uint32_t to = line->vertices[from].next;
    const talus_olympiad_point *points = line->polygon->points;
    edge_name name;
    snprintf(name.text, sizeof name.text,
             "edge %u-%u, from (%.15g, %.15g) to (%.15g, %.15g),", from, to,
             points[from].x, points[from].y, points[to].x, points[to].y);
    return name;
}

/* An edge is known by the vertex that it leaves, going round its ring. */
static talus_status refuse_edges(const sweep *line, uint32_t a, const char *verb,
                                 uint32_t b)
{
    return talus_fail(line->ctx, TALUS_ERR_INPUT, "%s %s %s so the polygon is not simple",
                      name_edge(line, a < b ? a : b).text, verb,
                      name_edge(line, a < b ? b : a).text);
}

static uint32_t edge_of(const sweep *line, const talus_lane *lane)
{
    return line->vertices[lane->left].next == lane->right ? lane->left : lane->right;
}

/* Compares a lane's edge with the one above it. */
static talus_status check_above(const sweep *line, uint32_t lane)
{
    const talus_lane *a = &line->lanes.items[lane];
    const talus_lane *b = &line->lanes.items[a->beside[TALUS_ABOVE]];
    if (!lane || !a->beside[TALUS_ABOVE] || a->left == b->left || a->right == b->right) {
        return TALUS_OK;
    }
    /* Both meet the sweep line, so if they are in line they overlap. */
    const talus_plane *plane = &line->plane;
    const int across_a = talus_plane_turn(plane, a->left, a->right, b->left) *
                         talus_plane_turn(plane, a->left, a->right, b->right);
    if (across_a > 0) {
        return TALUS_OK;
    }
    const int across_b = talus_plane_turn(plane, b->left, b->right, a->left) *
                         talus_plane_turn(plane, b->left, b->right, a->right);
    return across_b > 0
               ? TALUS_OK
               : refuse_edges(line, edge_of(line, a),
                              across_a < 0 && across_b < 0 ? "crosses" : "touches",
                              edge_of(line, b));
}

static talus_status check_between(const sweep *line, uint32_t below, uint32_t top)
{
    TALUS_TRY(check_above(line, below));
    return check_above(line, top);
}

static void follow_edge(sweep *line, uint32_t lane, uint32_t left, uint32_t right)
{
    line->lanes.items[lane].left = left;
    line->lanes.items[lane].right = right;
    line->vertices[right].lane = lane;
}

/* Where the sweep first reaches a ring tells what the ring lies in. */
static talus_status check_nesting(sweep *line, uint32_t vertex, const talus_lane *below)
{
    const uint32_t ring = line->vertices[vertex].ring;
    const bool is_hole = line->polygon->rings[ring].is_hole;
    const bool was_reached = line->rings[ring].is_reached;
    line->rings[ring].is_reached = true;
    if (was_reached ||
        (is_hole ? below->has_front && below->outline == line->rings[ring].outline
                 : !below->has_front)) {
        return TALUS_OK;
    }
    const talus_olympiad_point point = line->polygon->points[vertex];
    return talus_fail(line->ctx, TALUS_ERR_INPUT,
                      "ring %u, at vertex %u (%.15g, %.15g), is %s", ring + 1, vertex,
                      point.x, point.y,
                      is_hole ? "a hole, but lies outside its polygon or in another hole"
                              : "an outline, but lies inside another polygon");
}

/* Both edges lead right. Inside the polygon they part a front; outside they start one. */
static talus_status open_lanes(sweep *line, uint32_t vertex)
{
    const vertex_state here = line->vertices[vertex];
    const int turn = talus_plane_turn(&line->plane, vertex, here.previous, here.next);
    if (turn == 0) {
        return refuse_edges(line, here.previous, "overlaps", vertex);
    }
    talus_lane *items = line->lanes.items;
    const uint32_t below = talus_lanes_find(&line->lanes, &line->plane, vertex);
    const uint32_t lower = talus_lanes_insert(&line->lanes, below);
    const uint32_t upper = talus_lanes_insert(&line->lanes, lower);
    follow_edge(line, lower, vertex, turn > 0 ? here.previous : here.next);
    follow_edge(line, upper, vertex, turn > 0 ? here.next : here.previous);
    items[lower].outline = items[upper].outline = line->rings[here.ring].outline;
    TALUS_TRY(check_between(line, below, upper));
    if (line->nesting == TALUS_OK) {
        line->nesting = check_nesting(line, vertex, &items[below]);
    }
    if (items[below].has_front) {
        items[upper].has_front = true;
        items[upper].front =
            talus_front_split(&line->cutter, &items[below].front, vertex);
    } else {
        items[lower].has_front = true;
        items[lower].front = talus_front_open(&line->cutter, vertex);
    }
    return TALUS_OK;
}

/* One edge ends and the next goes on in its lane. */
static talus_status continue_lane(sweep *line, uint32_t vertex, uint32_t onward)
{
    talus_lane *items = line->lanes.items;
    const uint32_t lane = line->vertices[vertex].lane;
    const uint32_t below = items[lane].beside[TALUS_BELOW];
    if (items[lane].has_front) {
        talus_front_extend(&line->cutter, &items[lane].front, TALUS_BELOW, vertex);
    } else {
        talus_front_extend(&line->cutter, &items[below].front, TALUS_ABOVE, vertex);
    }
    follow_edge(line, lane, vertex, onward);
    return check_between(line, below, lane);
}

/* Both edges end. They finish the front between them, or join the fronts around them. */
static talus_status close_lanes(sweep *line, uint32_t vertex)
{
    const vertex_state here = line->vertices[vertex];
    if (talus_plane_turn(&line->plane, vertex, here.previous, here.next) == 0) {
        return refuse_edges(line, here.previous, "overlaps", vertex);
    }
    talus_lane *items = line->lanes.items;
    const uint32_t under = items[here.lane].beside[TALUS_BELOW];
    const uint32_t lower = under && items[under].right == vertex ? under : here.lane;
    const uint32_t upper = items[lower].beside[TALUS_ABOVE];
    const uint32_t below = items[lower].beside[TALUS_BELOW];
    if (items[lower].has_front) {
        talus_front_extend(&line->cutter, &items[lower].front, TALUS_BELOW, vertex);
    } else {
        talus_front_merge(&line->cutter, &items[below].front, items[upper].front, vertex);
    }
    talus_lanes_remove(&line->lanes, lower);
    talus_lanes_remove(&line->lanes, upper);
    return check_above(line, below);
}

static talus_status visit(sweep *line, uint32_t vertex)
{
    const vertex_state here = line->vertices[vertex];
    const bool next_is_ahead = talus_plane_precedes(&line->plane, vertex, here.next);
    if (next_is_ahead != talus_plane_precedes(&line->plane, vertex, here.previous)) {
        return continue_lane(line, vertex, next_is_ahead ? here.next : here.previous);
    }
    return next_is_ahead ? open_lanes(line, vertex) : close_lanes(line, vertex);
}

static talus_status run_sweep(sweep *line, uint32_t count)
{
    const uint32_t *order = line->plane.order;
    for (uint32_t i = 1; i < count; i++) {
        if (!talus_plane_precedes(&line->plane, order[i - 1], order[i])) {
            return refuse_edges(line, order[i - 1], "starts at the same point as",
                                order[i]);
        }
    }
    talus_status status = TALUS_OK;
    for (uint32_t i = 0; i < count && status == TALUS_OK; i++) {
        status = visit(line, order[i]);
        if (i % VERTICES_BETWEEN_POLLS == 0 && status == TALUS_OK) {
            talus_progress(line->ctx, "sweeping", (double)i / count);
            status = talus_poll(line->ctx);
        }
    }
    return status == TALUS_OK ? line->nesting : status;
}

static void link_rings(sweep *line)
{
    uint32_t first = 0;
    uint32_t outline = 0;
    for (uint32_t ring = 0; ring < line->polygon->ring_count; ring++) {
        const uint32_t end = (uint32_t)line->polygon->rings[ring].end;
        outline = line->polygon->rings[ring].is_hole ? outline : ring;
        line->rings[ring].outline = outline;
        for (uint32_t vertex = first; vertex < end; vertex++) {
            line->vertices[vertex] = (vertex_state){
                .previous = vertex > first ? vertex - 1 : end - 1,
                .next = vertex + 1 < end ? vertex + 1 : first,
                .ring = ring,
            };
        }
        first = end;
    }
}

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
    return talus_check_memory(170.0 * (double)first, "the triangulation", ctx);
}

talus_status talus_olympiad_triangulate(talus_olympiad_triangle **triangles,
                                        size_t *triangle_count,
                                        const talus_olympiad_polygon *polygon,
                                        talus_ctx *ctx)
{
    TALUS_TRY(check_rings(polygon, ctx));
    const size_t count = polygon->point_count;
    sweep line = {
        .polygon = polygon,
        .vertices = calloc(count, sizeof *line.vertices),
        .rings = calloc(polygon->ring_count, sizeof *line.rings),
        .lanes.items = calloc(count + 1, sizeof *line.lanes.items),
        .cutter.plane = &line.plane,
        .cutter.links = calloc(3 * count, sizeof *line.cutter.links),
        /* Each triangle uses up a link. */
        .cutter.triangles = calloc(3 * count, sizeof *line.cutter.triangles),
        .ctx = ctx,
    };
    talus_status status =
        line.vertices && line.rings && line.lanes.items && line.cutter.links &&
                line.cutter.triangles
            ? talus_plane_init(&line.plane, polygon->points, (uint32_t)count, ctx)
            : talus_fail_memory(ctx, "the triangulation");
    if (status == TALUS_OK) {
        link_rings(&line);
        status = run_sweep(&line, (uint32_t)count);
    }
    if (status == TALUS_OK) {
        *triangles = line.cutter.triangles;
        *triangle_count = line.cutter.triangle_count;
    } else {
        free(line.cutter.triangles);
    }
    talus_plane_clear(&line.plane);
    free(line.vertices);
    free(line.rings);
    free(line.lanes.items);
    free(line.cutter.links);
    return status;
}
