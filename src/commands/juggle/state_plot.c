/* The state graph, with its states round a ring and a colour for each throw. */
#include "commands/juggle/juggle.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STATES = 130,
    MOST_EDGES = 1500,
    MOST_LABELS = 100,
    CURVE_POINTS = 17,
    LOOP_RADIUS = 13
};

typedef struct {
    talus_scene *scene;
    const talus_juggle_states *graph;
    talus_xy centre;
    double radius;
    double dot; /* the radius of a state */
} ring;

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

/* `twins` edges came before this one between the same states, so it bends further. */
static talus_xy along_edge(const ring *r, const talus_juggle_edge *edge, size_t twins,
                           double share)
{
    if (edge->from == edge->to) {
        const double size = LOOP_RADIUS * (1 + 0.9 * (double)twins);
        const talus_xy middle = place_of(r, edge->from, -size);
        const double angle = angle_of(r, edge->from) + 2 * M_PI * share;
        return (talus_xy){middle.x + size * sin(angle), middle.y - size * cos(angle)};
    }
    const talus_xy from = place_of(r, edge->from, 0);
    const talus_xy to = place_of(r, edge->to, 0);
    const talus_xy way = {to.x - from.x, to.y - from.y};
    const double bend =
        4 * share * (1 - share) * (12 + 17 * (double)twins) / hypot(way.x, way.y);
    return (talus_xy){from.x + way.x * share - way.y * bend,
                      from.y + way.y * share + way.x * bend};
}

static size_t twins_before(const ring *r, const talus_juggle_edge *edge)
{
    size_t twins = 0;
    for (const talus_juggle_edge *other = r->graph->edges; other < edge; other++) {
        twins += other->from == edge->from && other->to == edge->to;
    }
    return twins;
}

/* The sum of the digits, so that each height of a plain throw keeps one hue. */
static talus_colour colour_of(const talus_juggle_edge *edge)
{
    size_t sum = 0;
    for (const char *at = edge->throws; *at; at++) {
        sum += *at >= 'a'                 ? (size_t)(*at - 'a' + 10)
               : *at <= '9' && *at >= '0' ? (size_t)(*at - '0')
                                          : 0;
    }
    return sum == 0 ? TALUS_MUTED : talus_hue(sum - 1);
}

static void draw_edge(const ring *r, const talus_juggle_edge *edge)
{
    const size_t twins = twins_before(r, edge);
    const talus_xy target = place_of(r, edge->to, 0);
    double end = 1;
    for (talus_xy tip = target;
         end > 0.6 && hypot(tip.x - target.x, tip.y - target.y) < r->dot + 3;
         tip = along_edge(r, edge, twins, end)) {
        end -= 0.004;
    }
    talus_xy points[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        points[i] = along_edge(r, edge, twins, end * (double)i / (CURVE_POINTS - 1));
    }
    const talus_pen pen = {.stroke = colour_of(edge),
                           .width = r->graph->edge_count > MOST_LABELS ? 0.8 : 1.5};
    talus_scene_path(r->scene, points, CURVE_POINTS - 1, pen);
    talus_scene_arrow(r->scene, points[CURVE_POINTS - 2], points[CURVE_POINTS - 1], pen);
}

static void label_edge(const ring *r, const talus_juggle_edge *edge)
{
    const size_t twins = twins_before(r, edge);
    const talus_xy at = along_edge(r, edge, twins,
                                   edge->from == edge->to ? 0.5
                                   : twins % 2            ? 0.55
                                                          : 0.36);
    const double half = 3.2 * (double)strlen(edge->throws) + 4;
    talus_scene_box(r->scene, (talus_xy){at.x - half, at.y - 8},
                    (talus_xy){at.x + half, at.y + 8}, 7,
                    (talus_pen){.fill = TALUS_PAPER, .stroke = colour_of(edge)});
    talus_scene_label(r->scene, at, (talus_font){.size = 11}, "%s", edge->throws);
}

static void draw_state(const ring *r, size_t state, double letter_size)
{
    const bool is_ground = state < r->graph->ground_count;
    talus_scene_circle(
        r->scene, place_of(r, state, 0), r->dot,
        (talus_pen){.fill = is_ground ? TALUS_INK : TALUS_PAPER, .stroke = TALUS_INK});
    const char *name = r->graph->states[state];
    const double angle = angle_of(r, state);
    talus_xy at = place_of(r, state, r->dot + letter_size);
    at.x += 0.3 * letter_size * (double)strlen(name) * sin(angle);
    /* Names would overlap where the ring runs level, so there they are staggered. */
    const bool is_crowded = r->graph->state_count > 24 && fabs(sin(angle)) < 0.6;
    at.y -= is_crowded ? cos(angle) * 1.2 * letter_size * (double)(state % 3) : 0;
    talus_scene_label(r->scene, at, (talus_font){.size = letter_size, .bold = is_ground},
                      "%s", name);
}

talus_status talus_juggle_draw_states(talus_scene *scene, void *states, talus_ctx *ctx)
{
    const talus_juggle_states *graph = states;
    if (graph->state_count > MOST_STATES || graph->edge_count > MOST_EDGES) {
        return talus_fail(
            ctx, TALUS_ERR_LIMIT,
            "a plot may have 130 states and 1,500 edges; use --dot for more");
    }
    size_t letters = 0;
    for (size_t i = 0; i < graph->state_count; i++) {
        letters = strlen(graph->states[i]) > letters ? strlen(graph->states[i]) : letters;
    }
    const double letter_size = graph->state_count > 24 ? 10 : 13;
    ring r = {.scene = scene,
              .graph = graph,
              .radius = fmax(220, 60 * sqrt((double)graph->state_count)),
              .dot = graph->state_count > 24 ? 4 : 6};
    scene->width = 2 * (r.radius + 0.62 * letter_size * (double)letters + 36);
    scene->height = 2 * r.radius + 150;
    r.centre = (talus_xy){scene->width / 2, r.radius + 92};
    talus_scene_draw_title(scene);
    for (size_t i = 0; i < graph->edge_count; i++) {
        draw_edge(&r, &graph->edges[i]);
    }
    for (size_t i = 0; graph->edge_count <= MOST_LABELS && i < graph->edge_count; i++) {
        label_edge(&r, &graph->edges[i]);
    }
    for (size_t i = 0; i < graph->state_count; i++) {
        draw_state(&r, i, letter_size);
    }
    return TALUS_OK;
}
