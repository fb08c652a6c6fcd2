/* The top of a canonical form's tree: Left's options hang to the left, Right's to the
 * right. */
#include "commands/cgt/cgt.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/chart.h"

enum {
    MOST_NODES = 36,
    LONGEST_LABEL = 16,
    LETTER_WIDTH = 8,
    ROW_HEIGHT = 64,
    TOP = 96,
    MARGIN = 28
};

typedef struct {
    talus_cgt_game game;
    const char *label;
    size_t depth;
    size_t first_option; /* the options are neighbours in the list of nodes */
    size_t option_count[2];
    bool is_cut; /* it has options that are not drawn */
    double x;
} tree_node;

typedef struct {
    tree_node nodes[MOST_NODES];
    size_t count;
} game_tree;

/* Adds all of a node's options, if there is room for them. The root shows what fits. */
static talus_status grow(game_tree *tree, tree_node *node, talus_cgt *cgt, talus_ctx *ctx)
{
    talus_cgt_game *options[2] = {NULL};
    size_t counts[2] = {0};
    talus_status status = TALUS_OK;
    for (talus_cgt_side side = 0; side <= TALUS_CGT_RIGHT && status == TALUS_OK; side++) {
        status =
            talus_cgt_options(&options[side], &counts[side], cgt, node->game, side, ctx);
    }
    node->is_cut = status != TALUS_OK || tree->count + counts[0] + counts[1] > MOST_NODES;
    node->first_option = tree->count;
    const size_t most = !node->is_cut      ? MOST_NODES
                        : node->depth == 0 ? MOST_NODES / 2 - 1
                                           : 0;
    for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
        node->option_count[side] = counts[side] < most ? counts[side] : most;
        for (size_t i = 0; i < node->option_count[side]; i++) {
            tree->nodes[tree->count++] =
                (tree_node){.game = options[side][i], .depth = node->depth + 1};
        }
        free(options[side]);
    }
    return status == TALUS_ERR_LIMIT ? TALUS_OK : status;
}

/* Each node has a column as wide as its label, between its two sides. Returns the end. */
static double lay_out(game_tree *tree, tree_node *node, double x)
{
    tree_node *option = &tree->nodes[node->first_option];
    for (size_t i = 0; i < node->option_count[TALUS_CGT_LEFT]; i++) {
        x = lay_out(tree, option++, x);
    }
    const double width = (double)(strlen(node->label) + 2) * LETTER_WIDTH;
    node->x = x + width / 2;
    x += width;
    for (size_t i = 0; i < node->option_count[TALUS_CGT_RIGHT]; i++) {
        x = lay_out(tree, option++, x);
    }
    return x;
}

static talus_xy place_of(const tree_node *node, double left_edge, double drop)
{
    return (talus_xy){left_edge + node->x, TOP + (double)node->depth * ROW_HEIGHT + drop};
}

static void draw_node(talus_scene *scene, const game_tree *tree, const tree_node *node,
                      double left_edge)
{
    const double half_height = 11;
    for (size_t i = 0; i < node->option_count[0] + node->option_count[1]; i++) {
        const bool is_left = i < node->option_count[TALUS_CGT_LEFT];
        talus_scene_line(
            scene, place_of(node, left_edge, half_height),
            place_of(&tree->nodes[node->first_option + i], left_edge, -half_height),
            (talus_pen){.stroke = is_left ? TALUS_BLUE : TALUS_RED, .width = 1.75});
    }
    const talus_xy centre = place_of(node, left_edge, 0);
    const double half_width = (double)strlen(node->label) * LETTER_WIDTH / 2 + 6;
    talus_scene_box(
        scene, (talus_xy){centre.x - half_width, centre.y - half_height},
        (talus_xy){centre.x + half_width, centre.y + half_height}, 6,
        (talus_pen){.fill = TALUS_PAPER, .stroke = TALUS_MUTED, .dashed = node->is_cut});
    talus_scene_label(scene, centre, (talus_font){0}, "%s", node->label);
}

talus_status talus_cgt_draw_tree(talus_scene *scene, void *state, talus_ctx *ctx)
{
    const talus_cgt_subject *subject = state;
    game_tree tree = {.nodes = {{.game = subject->game}}, .count = 1};
    bool is_cut = false;
    for (size_t i = 0; i < tree.count; i++) {
        tree_node *node = &tree.nodes[i];
        talus_status status = talus_cgt_desk_summary(&node->label, &subject->desk,
                                                     node->game, LONGEST_LABEL, ctx);
        if (status != TALUS_OK ||
            (status = grow(&tree, node, subject->desk.cgt, ctx)) != TALUS_OK) {
            return status;
        }
        is_cut |= node->is_cut;
    }
    const double width = lay_out(&tree, tree.nodes, 0);
    scene->width = fmax(scene->width, width + 2 * MARGIN);
    scene->height = place_of(&tree.nodes[tree.count - 1], 0, MARGIN).y;
    talus_scene_draw_title(scene);
    talus_chart legend = {.scene = scene, .legend_x = 16};
    talus_chart_legend(&legend, "Left's options", TALUS_BLUE);
    talus_chart_legend(&legend, "Right's options", TALUS_RED);
    if (is_cut) {
        talus_chart_legend(&legend, "A dashed box has more options", TALUS_MUTED);
    }
    for (size_t i = 0; i < tree.count; i++) {
        draw_node(scene, &tree, &tree.nodes[i], (scene->width - width) / 2);
    }
    return TALUS_OK;
}
