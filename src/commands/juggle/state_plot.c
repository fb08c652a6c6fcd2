/* The state graph, with its states round a ring and a colour for each height. */
#include "commands/juggle/juggle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_STATES = 130,
    MOST_EDGES = 1500,
    MOST_LABELS = 100,
    MOST_IN_LABEL = 3,
    CROWDED = 24, /* states */
    CURVE_POINTS = 17,
    LOOP_RADIUS = 13,
    BEND = 14,
    LINE_HEIGHT = 13
};

typedef struct {
    talus_scene *scene;
    const talus_juggle_states *graph;
    talus_xy centre;
    double radius;
    double dot; /* the radius of a state */
    double letter_size;
} ring;

/* The edges between one pair of states share an arrow. */
typedef struct {
    size_t from;
    size_t to;
    const char *throws[MOST_IN_LABEL];
    size_t count;
    size_t letters;
} bundle;

static double angle_of(const ring *r, size_t state)
{
    return 2 * M_PI * (double)state / (double)r->graph->state_count;
}

static talus_xy place_of(const ring *r, size_t state, double outward)
{
    const double angle = angle_of(r, state);
    return (talus_xy){r->centre.x + (r->radius + outward) * sin(angle),
                      r->centre.y - (r->radius + outward) * cos(angle)};
}

static bundle bundle_of(const talus_juggle_states *graph, size_t from, size_t to)
{
    bundle edges = {.from = from, .to = to};
    for (size_t i = 0; i < graph->edge_count; i++) {
        const talus_juggle_edge *edge = &graph->edges[i];
        if (edge->from == from && edge->to == to) {
            if (edges.count == MOST_IN_LABEL) {
                edges.throws[MOST_IN_LABEL - 1] = "...";
                break;
            }
            edges.throws[edges.count++] = edge->throws;
            edges.letters =
                (size_t)fmax((double)edges.letters, (double)strlen(edge->throws));
        }
    }
    return edges;
}

static talus_xy along(const ring *r, const bundle *edges, double share)
{
    if (edges->from == edges->to) {
        const talus_xy middle = place_of(r, edges->from, LOOP_RADIUS);
        const double angle = angle_of(r, edges->from) + 2 * M_PI * share;
        return (talus_xy){middle.x - LOOP_RADIUS * sin(angle),
                          middle.y + LOOP_RADIUS * cos(angle)};
    }
    const talus_xy from = place_of(r, edges->from, 0);
    const talus_xy to = place_of(r, edges->to, 0);
    const talus_xy way = {to.x - from.x, to.y - from.y};
    const double bend = 4 * share * (1 - share) * BEND / hypot(way.x, way.y);
    return (talus_xy){from.x + way.x * share - way.y * bend,
                      from.y + way.y * share + way.x * bend};
}

/* By the first throw that is written. */
static talus_colour colour_of(const bundle *edges)
{
    const char *first = edges->throws[0] + strspn(edges->throws[0], "([{");
    const size_t height = strtoul((const char[]){*first, '\0'}, NULL, 36);
    return height == 0 ? TALUS_MUTED : talus_hue((height - 1) % 6);
}

static void draw_arrow(const ring *r, const bundle *edges)
{
    const talus_xy target = place_of(r, edges->to, 0);
    double end = 1;
    for (talus_xy tip = target;
         end > 0.6 && hypot(tip.x - target.x, tip.y - target.y) < r->dot + 3;
         tip = along(r, edges, end)) {
        end -= 0.004;
    }
    talus_xy points[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        points[i] = along(r, edges, end * (double)i / (CURVE_POINTS - 1));
    }
    const talus_pen pen = {.stroke = colour_of(edges),
                           .width = r->graph->state_count > CROWDED ? 0.8 : 1.5};
    talus_scene_path(r->scene, points, CURVE_POINTS - 1, pen);
    talus_scene_arrow(r->scene, points[CURVE_POINTS - 2], points[CURVE_POINTS - 1], pen);
}

static talus_xy half_of_label(const bundle *edges)
{
    return (talus_xy){3.2 * (double)edges->letters + 4,
                      LINE_HEIGHT * (double)edges->count / 2 + 2};
}

/* How far outside the ring the label of a loop has its middle, or its far side. */
static double loop_reach(const ring *r, const bundle *loop, double halves)
{
    const talus_xy half = half_of_label(loop);
    const double angle = angle_of(r, loop->from);
    return 2 * LOOP_RADIUS - 7 +
           halves * (half.x * fabs(sin(angle)) + half.y * fabs(cos(angle)));
}

static void draw_label(const ring *r, const bundle *edges)
{
    const talus_xy half = half_of_label(edges);
    const talus_xy at = edges->from == edges->to
                            ? place_of(r, edges->from, loop_reach(r, edges, 1))
                            : along(r, edges, 0.3);
    talus_scene_box(r->scene, (talus_xy){at.x - half.x, at.y - half.y},
                    (talus_xy){at.x + half.x, at.y + half.y}, 7,
                    (talus_pen){.fill = TALUS_PAPER, .stroke = colour_of(edges)});
    for (size_t i = 0; i < edges->count; i++) {
        talus_scene_label(
            r->scene,
            (talus_xy){at.x, at.y - half.y + 2 + LINE_HEIGHT * ((double)i + 0.5)},
            (talus_font){.size = 11}, "%s", edges->throws[i]);
    }
}

static void draw_bundles(const ring *r, void (*draw)(const ring *r, const bundle *edges))
{
    for (size_t i = 0; i < r->graph->edge_count; i++) {
        const talus_juggle_edge *edge = &r->graph->edges[i];
        const bundle edges = bundle_of(r->graph, edge->from, edge->to);
        if (edges.throws[0] == edge->throws) {
            draw(r, &edges);
        }
    }
}

static void draw_state(const ring *r, size_t state)
{
    const bool is_ground = state < r->graph->ground_count;
    talus_scene_circle(
        r->scene, place_of(r, state, 0), r->dot,
        (talus_pen){.fill = is_ground ? TALUS_INK : TALUS_PAPER, .stroke = TALUS_INK});
    const char *name = r->graph->states[state];
    const double angle = angle_of(r, state);
    const bundle loop = bundle_of(r->graph, state, state);
    talus_xy at = place_of(
        r, state, r->letter_size + (loop.count ? loop_reach(r, &loop, 2) : r->dot));
    at.x += 0.3 * r->letter_size * (double)strlen(name) * sin(angle);
    /* Names would overlap where the ring runs level, so there they are staggered. */
    if (r->graph->state_count > 2 * CROWDED && fabs(sin(angle)) < 0.6) {
        at.y -= cos(angle) * 1.2 * r->letter_size * (double)(state % 3);
    }
    talus_scene_label(r->scene, at,
                      (talus_font){.size = r->letter_size, .bold = is_ground}, "%s",
                      name);
}

talus_status talus_juggle_draw_states(talus_scene *scene, void *states, talus_ctx *ctx)
{
    const talus_juggle_states *graph = states;
    if (graph->state_count > MOST_STATES || graph->edge_count > MOST_EDGES) {
        return talus_fail(
            ctx, TALUS_ERR_LIMIT,
            "a plot may have 130 states and 1,500 edges; the DOT format takes more");
    }
    double letters = 0;
    for (size_t i = 0; i < graph->state_count; i++) {
        letters = fmax(letters, (double)strlen(graph->states[i]));
    }
    const bool is_crowded = graph->state_count > CROWDED;
    ring r = {.scene = scene,
              .graph = graph,
              .radius = fmax(220, 60 * sqrt((double)graph->state_count)),
              .dot = is_crowded ? 4 : 6,
              .letter_size = is_crowded ? 11 : 13};
    scene->width = 2 * (r.radius + 0.62 * r.letter_size * letters + 100);
    scene->height = 2 * r.radius + 200;
    r.centre = (talus_xy){scene->width / 2, r.radius + 122};
    talus_scene_draw_title(scene);
    draw_bundles(&r, draw_arrow);
    if (graph->edge_count <= MOST_LABELS) {
        draw_bundles(&r, draw_label);
    }
    for (size_t i = 0; i < graph->state_count; i++) {
        draw_state(&r, i);
    }
    return TALUS_OK;
}
