#include "commands/olympiad/solver.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CELLS = 4,
    MOST_STORED_ROWS = 2000
};

static const talus_param solver_params[] = {
    {
        .name = "file",
        .help = "The input: a file, a pipe, or the numbers themselves",
        .type = TALUS_PARAM_TEXT,
        .value_name = "INPUT",
        .default_text = "-",
        .max = 128000000,
        .positional = true,
        .joined = true,
        .or_file = true,
    },
    {.name = "explain", .help = "Say why the answer is right"},
};

const talus_param_list talus_solver_params = {solver_params, TALUS_COUNT(solver_params)};

/* One word with a letter in it, which no typed input is. */
static bool is_path(const char *text)
{
    return !strpbrk(text, " \t\n[{") && text[strspn(text, "0123456789+-.,")];
}

talus_status talus_solver_blame_file(talus_call *call, talus_status status,
                                     talus_ctx *ctx)
{
    if (status != TALUS_ERR_INPUT && status != TALUS_ERR_LIMIT) {
        return status;
    }
    const talus_input *input = talus_arg_file(call, "file", 0);
    if (input->name) {
        talus_place_message(ctx, "%.120s", input->name);
    } else if (is_path(input->bytes)) {
        talus_set_message(ctx, "there is no file %.200s", input->bytes);
    }
    return talus_blame(call, "file", status);
}

void *talus_solver_keep(talus_report *report, size_t size, void (*clear)(void *state))
{
    void *state = talus_arena_allocate(&report->arena, 1, size);
    if (state) {
        talus_report_keep(report, state, clear);
    }
    return state;
}

static talus_status stream_rows(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const talus_solver_rows *rows = state;
    talus_status status = TALUS_OK;
    for (size_t row = 0; row < rows->row_count && status == TALUS_OK; row++) {
        talus_value cells[MOST_CELLS];
        rows->fill(cells, row, rows->state);
        status = talus_sink_cells(sink, cells, rows->column_count, ctx);
    }
    return status;
}

talus_report_table *talus_solver_add_rows(talus_report *report,
                                          const talus_solver_rows *rows)
{
    talus_report_table *table = talus_report_add_table(report, rows->key, rows->title,
                                                       rows->columns, rows->column_count);
    if (rows->row_count > MOST_STORED_ROWS) {
        table->state = talus_arena_copy(&report->arena, rows, sizeof *rows);
        table->stream = table->state ? stream_rows : NULL;
        return table;
    }
    for (size_t row = 0; row < rows->row_count; row++) {
        talus_value cells[MOST_CELLS];
        rows->fill(cells, row, rows->state);
        talus_add_cells(table, cells, rows->column_count);
    }
    return table;
}

void talus_solver_add_line(talus_report *report, talus_call *call, talus_value line)
{
    static const talus_column columns[] = {{"line", "Line"}};
    talus_report_table *table =
        talus_report_add_table(report, "output", NULL, columns, TALUS_COUNT(columns));
    table->is_whole_text = !talus_arg_given(call, "explain");
    talus_add_row(table, line);
}

void talus_solver_view_include(talus_solver_view *view, double x, double y)
{
    if (!view->has_points) {
        *view = (talus_solver_view){.low = {x, y}, .high = {x, y}, .has_points = true};
    }
    view->low = (talus_xy){fmin(view->low.x, x), fmin(view->low.y, y)};
    view->high = (talus_xy){fmax(view->high.x, x), fmax(view->high.y, y)};
}

void talus_solver_view_fit(talus_solver_view *view, talus_scene *scene)
{
    const talus_xy room = {scene->width * 0.87, fmin(scene->width * 1.2, 520)};
    const double thinnest = 100;
    const talus_xy size = {fmax(view->high.x - view->low.x, 1e-290),
                           fmax(view->high.y - view->low.y, 1e-290)};
    const double scale = fmin(room.x / size.x, room.y / size.y);
    view->scale =
        (talus_xy){fmax(scale, thinnest / size.x), fmax(scale, thinnest / size.y)};
    view->origin = (talus_xy){(scene->width - size.x * view->scale.x) / 2,
                              64 + size.y * view->scale.y};
    scene->height = ceil(view->origin.y + 52);
    talus_scene_draw_title(scene);
    if (view->scale.x != view->scale.y) {
        const talus_font font = {.colour = TALUS_MUTED, .align = TALUS_ALIGN_RIGHT};
        talus_scene_label(scene, (talus_xy){scene->width - 16, 44}, font,
                          "stretched to be seen");
    }
}

talus_xy talus_solver_view_place(const talus_solver_view *view, double x, double y)
{
    return (talus_xy){view->origin.x + (x - view->low.x) * view->scale.x,
                      view->origin.y - (y - view->low.y) * view->scale.y};
}

void talus_solver_caption(talus_scene *scene, const char *text)
{
    const talus_font font = {.colour = TALUS_MUTED, .size = 12};
    const size_t length = strlen(text);
    const char *space = strchr(text + length / 2 - 2, ' ');
    if (space && 6.5 * (double)length > scene->width) {
        talus_scene_label(scene, (talus_xy){scene->width / 2, scene->height - 16}, font,
                          "%.*s", (int)(space - text), text);
        scene->height += 16;
        text = space + 1;
    }
    talus_scene_label(scene, (talus_xy){scene->width / 2, scene->height - 16}, font, "%s",
                      text);
}
