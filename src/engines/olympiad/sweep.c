/*
 * Edges are compared whenever they become neighbours, which finds a crossing before the
 * sweep passes the first one (Shamos and Hoey, 1976). Rings may touch, so the sweep stops
 * once at each point, and takes all the edges that meet there together. From the bottom
 * up they must lead into the polygon and out of it by turns.
 */
#include "engines/olympiad/sweep.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/context.h"

enum {
    VERTICES_BETWEEN_POLLS = 1 << 14
};

typedef struct talus_olympiad_sweep_vertex {
    uint32_t previous; /* round its ring */
    uint32_t next;
    uint32_t ring;
    uint32_t lane; /* one whose edge ends here; 0 if both its edges lead right */
} vertex_state;

typedef struct talus_olympiad_sweep_ring {
    bool is_reached;
    bool has_polygon_on_left; /* going round it; known once it is reached */
} ring_state;

typedef struct talus_olympiad_sweep_edge {
    uint32_t left;
    uint32_t right;
} edge;

/* The lanes that reach one point: `count` of them, just above `below`. */
typedef struct {
    uint32_t vertex;
    uint32_t below;
    uint32_t count;
} junction;

typedef struct {
    char text[160];
} edge_name;

static bool runs_forward(const talus_olympiad_sweep *line, edge side)
{
    return line->vertices[side.left].next == side.right;
}

static edge edge_in(const talus_olympiad_sweep *line, uint32_t lane)
{
    return (edge){line->lanes.items[lane].left, line->lanes.items[lane].right};
}

/* An edge is known by the vertex that it leaves, going round its ring. */
static uint32_t edge_start(const talus_olympiad_sweep *line, edge side)
{
    return runs_forward(line, side) ? side.left : side.right;
}

static edge_name name_edge(const talus_olympiad_sweep *line, uint32_t from)
{
    const uint32_t to = line->vertices[from].next;
    const talus_olympiad_point *points = line->polygon->points;
    edge_name name;
    snprintf(name.text, sizeof name.text,
             "edge %u-%u, from (%.15g, %.15g) to (%.15g, %.15g),", from, to,
             points[from].x, points[from].y, points[to].x, points[to].y);
    return name;
}

static talus_status refuse_edges(const talus_olympiad_sweep *line, edge one,
                                 const char *verb, edge other)
{
    const uint32_t a = edge_start(line, one);
    const uint32_t b = edge_start(line, other);
    return talus_fail(
        line->ctx, TALUS_ERR_INPUT, "%s %s %s so %s", name_edge(line, a < b ? a : b).text,
        verb, name_edge(line, a < b ? b : a).text,
        line->is_cutting ? "the polygon is not simple" : "two polygons overlap");
}

static talus_status refuse_place(const talus_olympiad_sweep *line, uint32_t vertex,
                                 const ring_state *new_ring)
{
    const talus_olympiad_point point = line->polygon->points[vertex];
    if (new_ring && line->is_cutting) {
        return talus_fail(line->ctx, TALUS_ERR_INPUT,
                          "ring %u, at vertex %u (%.15g, %.15g), is a hole, but lies "
                          "outside its polygon or in another hole",
                          (unsigned)(new_ring - line->rings) + 1, vertex, point.x,
                          point.y);
    }
    return talus_fail(line->ctx, TALUS_ERR_INPUT, "%s at vertex %u (%.15g, %.15g)%s",
                      line->is_cutting ? "the edges cross" : "two polygons overlap",
                      vertex, point.x, point.y,
                      line->is_cutting ? ", so the polygon is not simple" : "");
}

static bool coincide(const talus_olympiad_sweep *line, uint32_t a, uint32_t b)
{
    const talus_olympiad_point *points = line->plane.points;
    return points[a].x == points[b].x && points[a].y == points[b].y;
}

/* Whether the ends of `other` lie strictly on both sides of the line through `one`. */
static bool parts(const talus_olympiad_sweep *line, edge one, edge other)
{
    return talus_olympiad_plane_turn(&line->plane, one.left, one.right, other.left) *
               talus_olympiad_plane_turn(&line->plane, one.left, one.right, other.right) <
           0;
}

/* Compares a lane's edge with the one above it. */
static talus_status check_above(const talus_olympiad_sweep *line, uint32_t lane)
{
    const uint32_t above = line->lanes.items[lane].beside[TALUS_OLYMPIAD_ABOVE];
    const edge a = edge_in(line, lane);
    const edge b = edge_in(line, above);
    return lane && above && parts(line, a, b) && parts(line, b, a)
               ? refuse_edges(line, a, "crosses", b)
               : TALUS_OK;
}

static bool reaches(const talus_olympiad_sweep *line, uint32_t lane, uint32_t vertex)
{
    const edge side = edge_in(line, lane);
    return lane &&
           talus_olympiad_plane_turn(&line->plane, side.left, side.right, vertex) == 0;
}

static void lead_on(talus_olympiad_sweep *line, uint32_t vertex, uint32_t neighbour)
{
    if (talus_olympiad_plane_precedes(&line->plane, vertex, neighbour)) {
        line->onward[line->onward_count++] = (edge){vertex, neighbour};
    }
}

/* Finds the lanes that reach `vertices`, all at one point, and the edges that go on. */
static junction gather(talus_olympiad_sweep *line, const uint32_t *vertices,
                       uint32_t count)
{
    const talus_olympiad_lane *items = line->lanes.items;
    junction here = {.vertex = vertices[0]};
    line->onward_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const vertex_state state = line->vertices[vertices[i]];
        lead_on(line, vertices[i], state.previous);
        lead_on(line, vertices[i], state.next);
        here.below = state.lane ? state.lane : here.below;
    }
    if (!here.below) {
        here.below = talus_olympiad_lanes_find(&line->lanes, &line->plane, here.vertex);
    }
    while (reaches(line, here.below, here.vertex)) {
        here.below = items[here.below].beside[TALUS_OLYMPIAD_BELOW];
    }
    for (uint32_t lane = items[here.below].beside[TALUS_OLYMPIAD_ABOVE];
         reaches(line, lane, here.vertex);
         lane = items[lane].beside[TALUS_OLYMPIAD_ABOVE]) {
        here.count++;
        if (!coincide(line, items[lane].right, here.vertex)) {
            line->onward[line->onward_count++] = edge_in(line, lane);
        }
    }
    return here;
}

static ring_state *ring_of(const talus_olympiad_sweep *line, edge side)
{
    return &line->rings[line->vertices[side.left].ring];
}

static bool has_polygon_above(const talus_olympiad_sweep *line, edge side)
{
    return ring_of(line, side)->has_polygon_on_left == runs_forward(line, side);
}

/* Of a border that two polygons share, the lower polygon's edge counts as the lower. */
static bool is_lower(const talus_olympiad_sweep *line, uint32_t vertex, edge a, edge b)
{
    const int turn = talus_olympiad_plane_turn(&line->plane, vertex, a.right, b.right);
    return turn != 0 ? turn > 0
                     : !has_polygon_above(line, a) && has_polygon_above(line, b);
}

/* Shell's sort: there are usually one or two, but a fan may have thousands. */
static void sort_onward(talus_olympiad_sweep *line, uint32_t vertex)
{
    edge *edges = line->onward;
    for (uint32_t gap = line->onward_count; gap > 1;) {
        gap = gap < 5 ? 1 : (5 * gap - 1) / 11;
        for (uint32_t i = gap; i < line->onward_count; i++) {
            const edge moved = edges[i];
            uint32_t at = i;
            for (; at >= gap && is_lower(line, vertex, moved, edges[at - gap]);
                 at -= gap) {
                edges[at] = edges[at - gap];
            }
            edges[at] = moved;
        }
    }
}

/* Within one polygon, edges may meet at a point but not run along or through another. */
static talus_status check_overlaps(const talus_olympiad_sweep *line, uint32_t vertex)
{
    const edge *edges = line->onward;
    const edge *passing = NULL;
    for (uint32_t i = 0; i < line->onward_count; i++) {
        if (i > 0 && talus_olympiad_plane_turn(&line->plane, vertex, edges[i - 1].right,
                                               edges[i].right) == 0) {
            return refuse_edges(line, edges[i - 1], "overlaps", edges[i]);
        }
        if (!coincide(line, edges[i].left, vertex)) {
            if (passing) {
                return refuse_edges(line, *passing, "crosses", edges[i]);
            }
            passing = &edges[i];
        }
    }
    return TALUS_OK;
}

static talus_status check_sides(talus_olympiad_sweep *line, const junction *here)
{
    bool is_inside = line->lanes.items[here->below].has_front;
    for (uint32_t i = 0; i < line->onward_count; i++, is_inside = !is_inside) {
        const edge side = line->onward[i];
        ring_state *ring = ring_of(line, side);
        const bool is_new = !ring->is_reached;
        const bool is_hole = line->polygon->rings[ring - line->rings].is_hole;
        if (is_new) { /* its lowest edge at its first point has its own inside above */
            *ring = (ring_state){true, runs_forward(line, side) != is_hole};
        }
        if (has_polygon_above(line, side) == is_inside) {
            return refuse_place(line, here->vertex, is_new && is_hole ? ring : NULL);
        }
    }
    return TALUS_OK;
}

/* Brings each front that meets the point up to it. Returns the one that goes on above. */
static talus_olympiad_front advance_fronts(talus_olympiad_sweep *line,
                                           const junction *here)
{
    talus_olympiad_lane *items = line->lanes.items;
    talus_olympiad_lane *below = &items[here->below];
    talus_olympiad_cutter *cutter = &line->cutter;
    if (here->count == 0) {
        return below->has_front
                   ? talus_olympiad_front_split(cutter, &below->front, here->vertex)
                   : (talus_olympiad_front){0};
    }
    talus_olympiad_lane *top = &items[below->beside[TALUS_OLYMPIAD_ABOVE]];
    for (uint32_t i = 1; i < here->count;
         i++, top = &items[top->beside[TALUS_OLYMPIAD_ABOVE]]) {
        if (top->has_front) {
            talus_olympiad_front_extend(cutter, &top->front, TALUS_OLYMPIAD_BELOW,
                                        here->vertex);
        }
    }
    if (below->has_front && line->onward_count == 0) {
        talus_olympiad_front_merge(cutter, &below->front, top->front, here->vertex);
        return below->front;
    }
    if (below->has_front) {
        talus_olympiad_front_extend(cutter, &below->front, TALUS_OLYMPIAD_ABOVE,
                                    here->vertex);
    }
    if (top->has_front) {
        talus_olympiad_front_extend(cutter, &top->front, TALUS_OLYMPIAD_BELOW,
                                    here->vertex);
    }
    return top->front;
}

/* Hands the lanes that arrived to the edges that go on. Returns the highest of them. */
static uint32_t relay_lanes(talus_olympiad_sweep *line, const junction *here)
{
    talus_olympiad_lane *items = line->lanes.items;
    const bool has_fronts = line->is_cutting && line->misfit == TALUS_OK;
    const talus_olympiad_front above =
        has_fronts ? advance_fronts(line, here) : (talus_olympiad_front){0};
    uint32_t lane = here->below;
    for (uint32_t i = 0; i < line->onward_count; i++) {
        const bool is_inside = !items[lane].has_front;
        lane = i < here->count ? items[lane].beside[TALUS_OLYMPIAD_ABOVE]
                               : talus_olympiad_lanes_insert(&line->lanes, lane);
        items[lane].left = line->onward[i].left;
        items[lane].right = line->onward[i].right;
        items[lane].has_front = is_inside;
        line->vertices[items[lane].right].lane = lane;
        if (has_fronts && is_inside) {
            items[lane].front =
                i + 1 < line->onward_count
                    ? talus_olympiad_front_open(&line->cutter, here->vertex)
                    : above;
        }
    }
    for (uint32_t i = line->onward_count; i < here->count; i++) {
        talus_olympiad_lanes_remove(&line->lanes,
                                    items[lane].beside[TALUS_OLYMPIAD_ABOVE]);
    }
    return lane;
}

static talus_status visit(talus_olympiad_sweep *line, const uint32_t *vertices,
                          uint32_t count)
{
    const junction here = gather(line, vertices, count);
    sort_onward(line, here.vertex);
    if (line->is_cutting) {
        TALUS_TRY(check_overlaps(line, here.vertex));
        TALUS_THEN(line->misfit, check_sides(line, &here));
    } else {
        TALUS_TRY(check_sides(line, &here));
    }
    const uint32_t top = relay_lanes(line, &here);
    TALUS_TRY(check_above(line, here.below));
    return top == here.below ? TALUS_OK : check_above(line, top);
}

static talus_status run(talus_olympiad_sweep *line, const uint32_t *order, uint32_t count)
{
    line->lanes.count = 0;
    for (uint32_t first = 0, end = 0, visits = 0; first < count; first = end, visits++) {
        while (end < count && coincide(line, order[first], order[end])) {
            end++;
        }
        TALUS_TRY(visit(line, order + first, end - first));
        if (visits % VERTICES_BETWEEN_POLLS == 0) {
            talus_progress(line->ctx, "sweeping", (double)first / count);
            TALUS_TRY(talus_poll(line->ctx));
        }
    }
    return line->misfit;
}

talus_status talus_olympiad_sweep_cut(talus_olympiad_sweep *line, const uint32_t *order,
                                      uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = line->vertices[order[i]].next;
        if (coincide(line, order[i], next)) {
            return talus_fail(line->ctx, TALUS_ERR_INPUT, "%s has no length",
                              name_edge(line, order[i]).text);
        }
    }
    line->is_cutting = true;
    return run(line, order, count);
}

talus_status talus_olympiad_sweep_check_apart(talus_olympiad_sweep *line)
{
    const uint32_t count = (uint32_t)line->polygon->point_count;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        line->vertices[vertex].lane = 0;
    }
    line->is_cutting = false;
    return run(line, line->plane.order, count);
}

static void link_rings(talus_olympiad_sweep *line)
{
    for (uint32_t ring = 0, first = 0; ring < line->polygon->ring_count; ring++) {
        const uint32_t end = (uint32_t)line->polygon->rings[ring].end;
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

talus_status talus_olympiad_sweep_init(talus_olympiad_sweep *line,
                                       const talus_olympiad_polygon *polygon,
                                       talus_ctx *ctx)
{
    const size_t count = polygon->point_count;
    *line = (talus_olympiad_sweep){
        .polygon = polygon,
        .vertices = calloc(count, sizeof *line->vertices),
        .rings = calloc(polygon->ring_count, sizeof *line->rings),
        .onward = calloc(count, sizeof *line->onward),
        .lanes.items = calloc(count + 1, sizeof *line->lanes.items),
        .cutter.plane = &line->plane,
        .cutter.links = calloc(3 * count, sizeof *line->cutter.links),
        /* Each triangle uses up a link. */
        .cutter.triangles = calloc(3 * count, sizeof *line->cutter.triangles),
        .ctx = ctx,
    };
    if (!line->vertices || !line->rings || !line->onward || !line->lanes.items ||
        !line->cutter.links || !line->cutter.triangles) {
        return talus_fail_memory(ctx, "the triangulation");
    }
    link_rings(line);
    return talus_olympiad_plane_init(&line->plane, polygon->points, (uint32_t)count, ctx);
}

void talus_olympiad_sweep_clear(talus_olympiad_sweep *line)
{
    talus_olympiad_plane_clear(&line->plane);
    free(line->vertices);
    free(line->rings);
    free(line->onward);
    free(line->lanes.items);
    free(line->cutter.links);
    free(line->cutter.triangles);
}
