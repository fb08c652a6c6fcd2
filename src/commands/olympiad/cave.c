#include <stdlib.h>

#include "base/text.h"
#include "commands/olympiad/solver.h"

enum {
    MOST_NUMBERED = 40
};

typedef struct {
    talus_olympiad_cave cave;
    talus_olympiad_pair *beams;
    size_t beam_count;
} bracing;

static void clear_bracing(void *state)
{
    talus_olympiad_cave_clear(&((bracing *)state)->cave);
}

static void fill_beam(talus_value *cells, size_t row, const void *state)
{
    const bracing *plan = state;
    const talus_olympiad_corner from = plan->cave.points[plan->beams[row].from];
    const talus_olympiad_corner to = plan->cave.points[plan->beams[row].to];
    cells[0] = talus_int(from.x);
    cells[1] = talus_int(from.y);
    cells[2] = talus_int(to.x);
    cells[3] = talus_int(to.y);
}

static void draw_beams(talus_scene *scene, const bracing *plan,
                       const talus_solver_view *view)
{
    const bool is_small = plan->beam_count <= MOST_NUMBERED;
    for (size_t i = 0; i < plan->beam_count; i++) {
        const talus_olympiad_corner a = plan->cave.points[plan->beams[i].from];
        const talus_olympiad_corner b = plan->cave.points[plan->beams[i].to];
        const talus_xy from = talus_solver_view_place(view, a.x, a.y);
        const talus_xy to = talus_solver_view_place(view, b.x, b.y);
        talus_scene_line(
            scene, from, to,
            (talus_pen){.stroke = TALUS_ORANGE, .width = is_small ? 2 : 0.5});
        if (is_small) {
            const talus_xy middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
            talus_scene_circle(scene, middle, 8, (talus_pen){.fill = TALUS_PAPER});
            talus_scene_label(scene, middle, (talus_font){.size = 11}, "%zu", i + 1);
        }
    }
    if (is_small) {
        talus_solver_caption(scene, "Beams are numbered in the order they were placed.");
    }
}

static talus_status draw_cave(talus_scene *scene, void *state, talus_ctx *ctx)
{
    const bracing *plan = state;
    const talus_olympiad_cave *cave = &plan->cave;
    const size_t count = cave->ceiling_count + cave->floor_count;
    talus_xy *wall = calloc(count, sizeof *wall);
    if (!wall) {
        return talus_fail_memory(ctx, "the plot");
    }
    talus_solver_view view = {0};
    for (size_t i = 0; i < count; i++) {
        talus_solver_view_include(&view, cave->points[i].x, cave->points[i].y);
    }
    talus_solver_view_fit(&view, scene);
    for (size_t i = 0; i < count; i++) { /* along the ceiling, and back along the floor */
        const talus_olympiad_corner point =
            cave->points[i < cave->ceiling_count ? i
                                                 : count - 1 - (i - cave->ceiling_count)];
        wall[i] = talus_solver_view_place(&view, point.x, point.y);
    }
    const talus_pen pen = {.fill = TALUS_FAINT,
                           .stroke = TALUS_INK,
                           .width = plan->beam_count <= MOST_NUMBERED ? 2 : 0.7};
    talus_scene_polygon(scene, wall, count, pen);
    free(wall);
    if (count <= TALUS_SOLVER_MOST_DRAWN) {
        draw_beams(scene, plan, &view);
    } else {
        talus_solver_caption(scene, "The beams are too many to draw.");
    }
    return talus_poll(ctx);
}

static const char *const explanations[] = {
    [TALUS_OLYMPIAD_SWEEP] =
        "The sweep takes the points from left to right, and keeps the chain of earlier "
        "points that still await a beam. A new point is joined to each that it can see, "
        "and those it cuts off leave the chain for good, so the work is linear.",
    [TALUS_OLYMPIAD_EARS] =
        "Each beam cuts off an ear: a corner that sticks out, and whose triangle holds "
        "no other point. What is left is a smaller polygon, which again has an ear. "
        "Searching the triangles makes the work quadratic at worst.",
};

static talus_status run_cave(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const talus_column columns[] = {
        {"x1", "x1"}, {"y1", "y1"}, {"x2", "x2"}, {"y2", "y2"}};
    const talus_input *file = talus_arg_file(call, "file", 0);
    const talus_olympiad_method method =
        (talus_olympiad_method)talus_arg_choice(call, "method");
    bracing *plan = talus_solver_keep(report, sizeof *plan, clear_bracing);
    if (!plan) {
        return talus_fail_memory(ctx, "the beams");
    }
    talus_status status =
        talus_olympiad_cave_parse(&plan->cave, file->bytes, file->size, ctx);
    if (status == TALUS_OK) {
        plan->beam_count = plan->cave.ceiling_count + plan->cave.floor_count - 5;
        plan->beams =
            talus_arena_allocate(&report->arena, plan->beam_count, sizeof *plan->beams);
        status = plan->beams
                     ? talus_olympiad_cave_solve(plan->beams, &plan->cave, method, ctx)
                     : talus_fail_memory(ctx, "the beams");
    }
    if (status != TALUS_OK) {
        return talus_solver_blame_file(call, status, ctx);
    }
    talus_report_answer(report, "The cave is cut into %s triangles by %s beam%s.",
                        talus_count_format(plan->beam_count + 1).text,
                        talus_count_format(plan->beam_count).text,
                        talus_plural(plan->beam_count));
    if (talus_arg_given(call, "explain")) {
        talus_report_note(
            report,
            "%s Every turn is decided exactly, in integers, and a point in line "
            "blocks a beam.",
            explanations[method]);
    }
    const talus_solver_rows rows = {
        .key = "beams",
        .title = "Beams",
        .columns = columns,
        .column_count = TALUS_COUNT(columns),
        .row_count = plan->beam_count,
        .fill = fill_beam,
        .state = plan,
    };
    talus_solver_add_rows(report, &rows)->is_whole_text =
        !talus_arg_given(call, "explain");
    talus_report_plot_later(report, "cave", "The cave and its beams", draw_cave, plan);
    return TALUS_OK;
}

static const char *const methods[] = {
    [TALUS_OLYMPIAD_SWEEP] = "sweep", [TALUS_OLYMPIAD_EARS] = "ears", NULL};

static const talus_param cave_params[] = {
    {
        .name = "method",
        .help = "Sweep from left to right, or cut off ears",
        .type = TALUS_PARAM_CHOICE,
        .default_text = "sweep",
        .choices = methods,
    },
};

const talus_command talus_command_olympiad_cave = {
    .name = "olympiad cave",
    .summary = "Desperate Measures: cut a cave into triangles with beams",
    .details =
        "The input is \"c f\", then c ceiling points and f floor points \"x y\", each "
        "from left to right. It prints each beam as \"x1 y1 x2 y2\".",
    .example = "talus olympiad cave examples/olympiad/cave.in --plot cave.svg",
    .params = cave_params,
    .param_count = TALUS_COUNT(cave_params),
    .shared = &talus_solver_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_cave,
};
