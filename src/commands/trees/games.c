/* A run of games in a report: one to a line, and the first few drawn side by side. */
#include "commands/trees/trees.h"

#include <math.h>

#include "base/text.h"

enum {
    MOST_DRAWN = 48,
    MOST_NODES_DRAWN = 2000
};

typedef struct {
    talus_trees_source source;
    char *text;
    talus_row_sink *sink;
    talus_scene *scene;
    size_t wanted; /* in the picture */
    size_t drawn;
    size_t columns;
    talus_xy cell;
    double top;
} game_run;

static talus_status send_game(const talus_trees_node *game, void *user, talus_ctx *ctx)
{
    const game_run *run = user;
    TALUS_TRY(talus_trees_format(run->text, game, run->source.notation, ctx));
    return talus_sink_row(run->sink, ctx, talus_text(run->text),
                          talus_text(talus_trees_outcome_names[game->outcome]));
}

static talus_status send_games(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    game_run *run = state;
    run->sink = sink;
    return run->source.produce(run->source.state, send_game, run, ctx);
}

/* Ends the run, with LIMIT, once the picture is full. */
static talus_status draw_game(const talus_trees_node *game, void *user, talus_ctx *ctx)
{
    game_run *run = user;
    const size_t row = run->drawn / run->columns;
    const talus_xy corner = {12 + (double)(run->drawn % run->columns) * run->cell.x,
                             run->top + (double)row * run->cell.y};
    const talus_xy opposite = {corner.x + run->cell.x - 6, corner.y + run->cell.y - 6};
    talus_scene_box(run->scene, corner, opposite, 6, (talus_pen){.stroke = TALUS_FAINT});
    const talus_status status =
        talus_trees_draw_game(run->scene, game, (talus_xy){corner.x + 12, corner.y + 12},
                              (talus_xy){opposite.x - 12, opposite.y - 12}, ctx);
    return status == TALUS_OK && ++run->drawn == run->wanted ? TALUS_ERR_LIMIT : status;
}

static talus_status draw_games(talus_scene *scene, void *state, talus_ctx *ctx)
{
    game_run *run = state;
    run->scene = scene;
    run->drawn = 0;
    run->top = talus_trees_draw_heading(scene) + 4;
    if (run->wanted == 0) {
        return TALUS_OK;
    }
    run->columns =
        (size_t)fmin((double)run->wanted, ceil(sqrt(1.3 * (double)run->wanted)));
    const double rows = ceil((double)run->wanted / (double)run->columns);
    run->cell.x = (scene->width - 18) / (double)run->columns;
    run->cell.y = fmin(run->cell.x, 400);
    scene->height = run->top + rows * run->cell.y + 6;
    const talus_status status =
        run->source.produce(run->source.state, draw_game, run, ctx);
    return run->drawn == run->wanted ? TALUS_OK : status;
}

talus_status talus_trees_report_games(talus_report *report, talus_trees_source source,
                                      talus_ctx *ctx)
{
    game_run *run = talus_arena_allocate(&report->arena, 1, sizeof *run);
    char *text =
        talus_arena_allocate(&report->arena, TALUS_TREES_TEXT_SIZE(source.size), 1);
    if (!run || !text) {
        return talus_fail_memory(ctx, "the games");
    }
    const double fitting =
        fmax(1, fmin(MOST_DRAWN, MOST_NODES_DRAWN / (double)source.size));
    *run = (game_run){.source = source,
                      .text = text,
                      .wanted = (size_t)fmin(fitting, (double)source.count)};

    const char *title = talus_arena_printf(
        &report->arena, "%s%s game%s of size %s",
        run->wanted < source.count
            ? talus_arena_printf(&report->arena, "The first %zu of ", run->wanted)
            : "",
        talus_count_format(source.count).text, talus_plural(source.count),
        talus_count_format(source.size).text);
    talus_report_plot_later(report, "trees", title, draw_games, run);

    static const talus_column columns[] = {{"game", "Game"}, {"outcome", NULL}};
    talus_report_table *table =
        talus_report_add_table(report, "games", "Games", columns, TALUS_COUNT(columns));
    table->stream = send_games;
    table->state = run;
    table->is_whole_text = true;
    return TALUS_OK;
}
