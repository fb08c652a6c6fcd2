#include <math.h>

#include "base/buffer.h"
#include "base/text.h"
#include "commands/olympiad/solver.h"

static void explain(talus_report *report, const talus_olympiad_squares *squares,
                    const talus_olympiad_orbit *orbit)
{
    talus_buffer terms = {0};
    for (unsigned i = 0; i <= orbit->lead + orbit->period; i++) {
        talus_buffer_printf(&terms, "%s%u", i > 0 ? ", " : "", orbit->terms[i]);
    }
    talus_report_note(
        report, "The terms run %s. So after %u round%s %s. The answer is exact.",
        talus_buffer_text(&terms), orbit->lead, talus_plural(orbit->lead),
        orbit->period == 1
            ? "they stay the same for ever"
            : "they enter a cycle of length 8, and only the remainder of the other "
              "rounds on dividing by 8 matters");
    talus_buffer_clear(&terms);
    if (squares->rounds < orbit->lead) {
        talus_report_note(report, "Here the rounds run out before the cycle begins.");
    }
}

typedef struct {
    const talus_olympiad_orbit *orbit;
    unsigned columns;
    double left;
    talus_xy centre; /* of the cycle */
    double radius;
} layout;

enum {
    STEP = 62,
    FIRST_EXTRA = 50 /* the first term may have ten digits */
};

/* The terms before the cycle wind to and fro along the top, and the cycle is below. */
static layout lay_out(const talus_olympiad_orbit *orbit, double width)
{
    const double margin = orbit->terms[0] > 9999 ? FIRST_EXTRA : 0;
    const unsigned room = (unsigned)fmax((width - margin) / STEP, 1);
    const unsigned columns = orbit->lead < room ? orbit->lead + (orbit->lead == 0) : room;
    const unsigned rows = (orbit->lead + columns - 1) / columns;
    const double radius = orbit->period > 1 ? fmin(110, width / 2 - 30) : 0;
    return (layout){orbit,
                    columns,
                    (width + margin - STEP * (columns - 1.0)) / 2,
                    {width / 2, 80 + STEP * rows + radius},
                    radius};
}

static talus_xy place_term(const layout *page, unsigned i)
{
    const talus_olympiad_orbit *orbit = page->orbit;
    if (i < orbit->lead) {
        const unsigned row = i / page->columns;
        const unsigned along = i % page->columns;
        return (talus_xy){page->left +
                              STEP * (row % 2 ? page->columns - 1 - along : along),
                          80 + STEP * row};
    }
    const double angle = 2 * M_PI * (i - orbit->lead) / orbit->period;
    return (talus_xy){page->centre.x + page->radius * sin(angle),
                      page->centre.y - page->radius * cos(angle)};
}

static void draw_orbit(talus_scene *scene, const talus_olympiad_orbit *orbit)
{
    const double radius = 20;
    const unsigned count = orbit->lead + orbit->period;
    const layout page = lay_out(orbit, scene->width);
    scene->height = ceil(page.centre.y + page.radius + 60);
    talus_scene_draw_title(scene);
    for (unsigned i = 0; i < count; i++) {
        const talus_xy at = place_term(&page, i);
        const talus_xy to = place_term(&page, i + 1 < count ? i + 1 : orbit->lead);
        const double length = hypot(to.x - at.x, to.y - at.y);
        if (length > 0) {
            const talus_xy gap = {(to.x - at.x) * (radius + 2) / length,
                                  (to.y - at.y) * (radius + 2) / length};
            talus_scene_arrow(scene, (talus_xy){at.x + gap.x, at.y + gap.y},
                              (talus_xy){to.x - gap.x, to.y - gap.y},
                              (talus_pen){.stroke = TALUS_MUTED, .width = 1.5});
        }
        const bool is_answer = orbit->terms[i] == orbit->result;
        const talus_pen pen = {.fill = TALUS_FAINT,
                               .stroke = is_answer ? TALUS_ORANGE : TALUS_NO_COLOUR,
                               .width = 3};
        const double more = orbit->terms[i] > 9999 ? FIRST_EXTRA : 0;
        talus_scene_box(scene, (talus_xy){at.x - radius - more, at.y - radius},
                        (talus_xy){at.x + radius, at.y + radius}, radius, pen);
        talus_scene_label(scene, (talus_xy){at.x - more / 2, at.y},
                          (talus_font){.bold = is_answer}, "%u", orbit->terms[i]);
    }
    talus_solver_caption(
        scene, orbit->period > 1 ? "The ringed term is the answer."
                                 : "The ringed term is the answer; 1 leads to itself.");
}

static talus_status run_squares(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_input *file = talus_arg_file(call, "file", 0);
    talus_olympiad_squares squares;
    const talus_status status =
        talus_olympiad_squares_parse(&squares, file->bytes, file->size, ctx);
    if (status != TALUS_OK) {
        return talus_solver_blame_file(call, status, ctx);
    }
    talus_olympiad_orbit orbit;
    talus_olympiad_squares_solve(&orbit, &squares);
    talus_report_answer(report, "After %s round%s, %u becomes %u.",
                        talus_count_format(squares.rounds).text,
                        talus_plural(squares.rounds), squares.start, orbit.result);
    talus_report_fact(report, "result", NULL, talus_int(orbit.result));
    talus_report_fact(report, "lead", NULL, talus_int(orbit.lead));
    talus_report_fact(report, "period", NULL, talus_int(orbit.period));
    talus_solver_add_line(report, call, talus_int(orbit.result));
    if (talus_arg_given(call, "explain")) {
        explain(report, &squares, &orbit);
    }
    draw_orbit(talus_report_plot(report, "orbit", "The way into the cycle"), &orbit);
    return TALUS_OK;
}

const talus_command talus_command_olympiad_squares = {
    .name = "olympiad squares",
    .summary = "Summing Squares: sum the squares of the digits, again and again",
    .details = "The input is \"n r\". It replaces n by the sum of the squares of its "
               "digits, r times, and prints the result.",
    .example = "talus olympiad squares 111 6 --explain",
    .shared = &talus_solver_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_squares,
};
