/* A game as a picture: Left's options hang to the left, and Right's to the right. */
#include "commands/trees/trees.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "report/chart.h"

static const double widest_step = 56;
static const double finest_cell = 2.5; /* pixels; finer detail is left out */

typedef struct {
    uint32_t column;
    uint32_t depth;
    uint32_t parent;
    bool is_right_option;
} place;

typedef struct {
    const place *places;
    talus_xy origin;
    talus_xy step;
} layout;

talus_colour talus_trees_outcome_colour(talus_trees_outcome outcome)
{
    static const talus_colour colours[] = {TALUS_MUTED, TALUS_BLUE, TALUS_RED,
                                           TALUS_GREEN, TALUS_INK};
    return colours[outcome];
}

double talus_trees_draw_heading(talus_scene *scene)
{
    talus_scene_draw_title(scene);
    talus_chart legend = {.scene = scene, .legend_x = 16};
    static const char *const names[] = {"zero: second player wins", "positive: Left",
                                        "negative: Right", "fuzzy: first player"};
    for (talus_trees_outcome outcome = 0; outcome < TALUS_TREES_ANY; outcome++) {
        talus_chart_legend(&legend, names[outcome], talus_trees_outcome_colour(outcome));
    }
    return 64;
}

/* Each node has its own column, between its two sides. Returns the greatest depth. */
static uint32_t find_places(place *places, const talus_trees_node *game)
{
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < game->size; i++) {
        uint32_t column = places[i].column; /* so far, the subgame's first column */
        uint32_t option = i + 1;
        const unsigned left_count = game[i].left_count;
        for (unsigned j = 0; j < left_count + game[i].right_count; j++) {
            const bool is_right = j >= left_count;
            places[option] = (place){column + is_right, places[i].depth + 1, i, is_right};
            column += game[option].size;
            places[i].column += is_right ? 0 : game[option].size;
            option += game[option].size;
        }
        deepest = places[i].depth > deepest ? places[i].depth : deepest;
    }
    return deepest;
}

static talus_xy pixel_of(const layout *tree, size_t node)
{
    return (talus_xy){tree->origin.x + tree->places[node].column * tree->step.x,
                      tree->origin.y + tree->places[node].depth * tree->step.y};
}

static void draw_edge(talus_scene *scene, const layout *tree, size_t from, size_t to,
                      double width)
{
    const talus_pen pen = {.stroke =
                               tree->places[to].is_right_option ? TALUS_RED : TALUS_BLUE,
                           .width = width};
    talus_scene_line(scene, pixel_of(tree, from), pixel_of(tree, to), pen);
}

/* Draws an edge only into a small cell that none has reached, so the file stays small. */
static talus_status draw_outline(talus_scene *scene, const layout *tree, size_t size,
                                 talus_ctx *ctx)
{
    const size_t width = (size_t)(scene->width / finest_cell) + 1;
    uint32_t *first_in_cell = calloc(width * ((size_t)(scene->height / finest_cell) + 1),
                                     sizeof *first_in_cell);
    uint32_t *shown_as = calloc(size, sizeof *shown_as);
    const bool has_memory = first_in_cell && shown_as;
    for (uint32_t i = 1; has_memory && i < size; i++) {
        const talus_xy pixel = pixel_of(tree, i);
        uint32_t *first = &first_in_cell[(size_t)(pixel.y / finest_cell) * width +
                                         (size_t)(pixel.x / finest_cell)];
        if (*first == 0) {
            *first = i;
            draw_edge(scene, tree, shown_as[tree->places[i].parent], i, 0.7);
        }
        shown_as[i] = *first;
    }
    free(first_in_cell);
    free(shown_as);
    return has_memory ? TALUS_OK : talus_fail_memory(ctx, "the picture");
}

talus_status talus_trees_draw_game(talus_scene *scene, const talus_trees_node *game,
                                   talus_xy corner, talus_xy opposite, talus_ctx *ctx)
{
    place *places = calloc(game->size, sizeof *places);
    if (!places) {
        return talus_fail_memory(ctx, "the picture");
    }
    const double deepest = find_places(places, game);
    const double last_column = game->size - 1;
    layout tree = {.places = places};
    tree.step.x = fmin(widest_step, (opposite.x - corner.x) / fmax(1, last_column));
    tree.step.y = fmin(widest_step, (opposite.y - corner.y) / fmax(1, deepest));
    tree.origin =
        (talus_xy){(corner.x + opposite.x - last_column * tree.step.x) / 2, corner.y};
    const double radius = fmin(7, 0.3 * fmin(tree.step.y, 2 * tree.step.x));
    talus_status status = TALUS_OK;
    if (radius < 1) {
        status = draw_outline(scene, &tree, game->size, ctx);
    } else {
        for (size_t i = 1; i < game->size; i++) {
            draw_edge(scene, &tree, places[i].parent, i, fmax(1, radius / 4));
        }
    }
    for (size_t i = 0; i < (radius < 1 ? 1 : game->size); i++) {
        talus_scene_circle(
            scene, pixel_of(&tree, i), i == 0 ? fmax(3, radius) : radius,
            (talus_pen){.fill = talus_trees_outcome_colour(game[i].outcome)});
    }
    free(places);
    return status;
}

static talus_status draw_one_game(talus_scene *scene, void *game, talus_ctx *ctx)
{
    const double top = talus_trees_draw_heading(scene);
    return talus_trees_draw_game(scene, game, (talus_xy){28, top + 20},
                                 (talus_xy){scene->width - 28, scene->height - 24}, ctx);
}

void talus_trees_plot_game(talus_report *report, const talus_trees_node *game)
{
    const char *title = talus_arena_printf(&report->arena, "A %s game of size %s",
                                           talus_trees_outcome_names[game->outcome],
                                           talus_count_format(game->size).text);
    talus_report_plot_later(report, "tree", title, draw_one_game, (void *)game);
}
