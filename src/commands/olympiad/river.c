#include <math.h>

#include "base/text.h"
#include "commands/olympiad/solver.h"

enum {
    MOST_WITH_CUTS_DRAWN = 40
};

typedef struct {
    talus_olympiad_river river;
    talus_olympiad_section sections[TALUS_OLYMPIAD_MAX_PEOPLE];
} sharing;

static void clear_sharing(void *state)
{
    talus_olympiad_river_clear(&((sharing *)state)->river);
}

static void fill_section(talus_value *cells, size_t person, const void *state)
{
    const talus_olympiad_section section = ((const sharing *)state)->sections[person];
    cells[0] = talus_int((int64_t)person + 1);
    cells[1] = talus_int(section.start);
    cells[2] = talus_int(section.end);
    cells[3] = talus_int(section.index + 1);
}

static talus_status draw_river(talus_scene *scene, void *state, talus_ctx *ctx)
{
    const sharing *shared = state;
    const talus_olympiad_river *river = &shared->river;
    const bool is_small = river->people <= MOST_WITH_CUTS_DRAWN;
    const double step = fmin(30, 640.0 / (double)river->people);
    const double thickness = fmax(step * 0.7, 1.5);
    const double left = 90;
    const double scale = (scene->width - left - 40) / river->length;
    const double bank = 64 + step * (double)river->people;
    scene->height = ceil(bank + 76);
    talus_scene_draw_title(scene);
    const talus_font side = {.align = TALUS_ALIGN_RIGHT};
    for (size_t person = 0; person < river->people; person++) {
        const double y = 52 + step * (double)person;
        const talus_pen pen = {.fill = talus_hue(person)};
        const double start = left + scale * shared->sections[person].start;
        const double end = fmax(left + scale * shared->sections[person].end, start + 1.5);
        if (is_small) {
            talus_scene_label(scene, (talus_xy){left - 10, y + thickness / 2}, side,
                              "Person %zu", person + 1);
            talus_scene_box(scene, (talus_xy){left, y},
                            (talus_xy){left + scale * river->length, y + thickness}, 0,
                            (talus_pen){.fill = TALUS_FAINT});
        }
        talus_scene_box(scene, (talus_xy){start, y}, (talus_xy){end, y + thickness}, 0,
                        pen);
        talus_scene_box(scene, (talus_xy){start, bank}, (talus_xy){end, bank + 20}, 0,
                        pen);
        for (size_t i = 0; is_small && i + 1 < river->people; i++) {
            const double x = left + scale * river->cuts[person * (river->people - 1) + i];
            talus_scene_line(scene, (talus_xy){x, y}, (talus_xy){x, y + thickness},
                             (talus_pen){.stroke = TALUS_INK});
        }
    }
    const double right = left + scale * river->length;
    talus_scene_box(scene, (talus_xy){left, bank}, (talus_xy){right, bank + 20}, 0,
                    (talus_pen){.stroke = TALUS_INK});
    talus_scene_label(scene, (talus_xy){left - 10, bank + 10}, side, "The river");
    talus_scene_label(scene, (talus_xy){left, bank + 34}, (talus_font){0}, "0");
    talus_scene_label(scene, (talus_xy){right, bank + 34}, side, "%u", river->length);
    talus_solver_caption(scene,
                         "Each row is one person's; the coloured section is theirs.");
    return talus_poll(ctx);
}

static talus_status run_river(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    static const talus_column official[] = {
        {"person", NULL}, {"start", "Start"}, {"end", "End"}, {"round", NULL}};
    static const talus_column explained[] = {
        {"person", "Person"}, {"start", "Start"}, {"end", "End"}, {"round", "Round"}};
    const talus_input *file = talus_arg_file(call, "file", 0);
    sharing *shared = talus_solver_keep(report, sizeof *shared, clear_sharing);
    if (!shared) {
        return talus_fail_memory(ctx, "the sections");
    }
    const talus_status status =
        talus_olympiad_river_parse(&shared->river, file->bytes, file->size, ctx);
    if (status != TALUS_OK) {
        return talus_solver_blame_file(call, status, ctx);
    }
    talus_olympiad_river_solve(shared->sections, &shared->river);
    talus_report_answer(
        report, "Each of the %s people gets one of their own sections, and none overlap.",
        talus_count_format(shared->river.people).text);
    const bool explains = talus_arg_given(call, "explain");
    if (explains) {
        talus_report_note(
            report, "Round k serves whoever is still waiting and has the k-th section "
                    "that ends first. Everyone else's next section starts at that point "
                    "or later, so no later round can overlap it.");
    }
    const talus_solver_rows rows = {
        .key = "sections",
        .title = "Sections",
        .columns = explains ? explained : official,
        .column_count = TALUS_COUNT(official),
        .row_count = shared->river.people,
        .fill = fill_section,
        .state = shared,
    };
    talus_solver_add_rows(report, &rows)->is_whole_text = !explains;
    talus_report_plot_later(report, "river", "Who gets which section", draw_river,
                            shared);
    return TALUS_OK;
}

const talus_command talus_command_olympiad_river = {
    .name = "olympiad river",
    .summary = "A Friend in Deed: one section of a river each, none overlapping",
    .details = "The input is \"e l\", then each of the e people's e - 1 rising cuts of a "
               "river from 0 to l. It prints \"start end\" for each person.",
    .example = "talus olympiad river examples/olympiad/river.in --explain",
    .shared = &talus_solver_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_river,
};
