/* A thermograph, drawn the usual way round: values that favour Left are on the left. */
#include "commands/cgt/cgt.h"

#include <stdlib.h>

#include "report/chart.h"

enum {
    LONGEST_NUMBER = 64
};

/* A level's temperature, Left wall and Right wall, as exact text. */
static talus_status name_level(const char *names[3], const talus_cgt_desk *desk,
                               talus_cgt_level level, talus_ctx *ctx)
{
    const talus_cgt_game numbers[] = {level.temperature, level.wall[TALUS_CGT_LEFT],
                                      level.wall[TALUS_CGT_RIGHT]};
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < TALUS_COUNT(numbers) && status == TALUS_OK; i++) {
        status = talus_cgt_desk_summary(&names[i], desk, numbers[i], LONGEST_NUMBER, ctx);
    }
    return status;
}

talus_status talus_cgt_stream_walls(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const talus_cgt_subject *subject = state;
    talus_cgt_level *levels = NULL;
    size_t count = 0;
    talus_status status =
        talus_cgt_thermograph(&levels, &count, subject->desk.cgt, subject->game, ctx);
    for (size_t i = 0; i < count && status == TALUS_OK; i++) {
        const char *names[3];
        status = name_level(names, &subject->desk, levels[i], ctx);
        TALUS_THEN(status,
                   talus_sink_row(sink, ctx, talus_numeral(names[0]),
                                  talus_numeral(names[1]), talus_numeral(names[2])));
    }
    free(levels);
    return status;
}

static double to_double(const talus_cgt *cgt, talus_cgt_game number)
{
    mpq_t fraction;
    mpq_init(fraction);
    const double value =
        talus_cgt_to_number(fraction, cgt, number) ? mpq_get_d(fraction) : 0;
    mpq_clear(fraction);
    return value;
}

static talus_xy point_on(const talus_cgt *cgt, talus_cgt_level level, talus_cgt_side side)
{
    return (talus_xy){to_double(cgt, level.wall[side]),
                      to_double(cgt, level.temperature)};
}

static talus_chart begin_chart(talus_scene *scene, talus_xy left, talus_xy right,
                               talus_xy foot)
{
    const double share = talus_scene_is_small(scene) ? 0.75 : 0.25; /* for the labels */
    const double margin = left.x > right.x ? (left.x - right.x) * share : 1;
    const talus_axis x = {.label = "Value after cooling",
                          .min = right.x - margin,
                          .max = left.x + margin,
                          .descending = true};
    const talus_axis y = {.label = "Temperature", .max = foot.y > 0 ? 1.5 * foot.y : 1};
    talus_chart chart = talus_chart_begin(scene, x, y);
    talus_chart_legend(&chart, "Left moves first", TALUS_BLUE);
    talus_chart_legend(&chart, "Right moves first", TALUS_RED);
    talus_chart_legend(&chart, "Mast", TALUS_INK);
    return chart;
}

static void draw_label(const talus_chart *chart, talus_xy point, talus_align align,
                       const char *text)
{
    const talus_xy place = talus_chart_place(chart, point.x, point.y);
    talus_scene_label(
        chart->scene,
        (talus_xy){place.x + (align == TALUS_ALIGN_LEFT ? 10 : -10), place.y - 12},
        (talus_font){.align = align}, "%s", text);
}

static talus_status draw_levels(talus_scene *scene, const talus_cgt_desk *desk,
                                const talus_cgt_level *levels, size_t count,
                                talus_ctx *ctx)
{
    const char *ground[3];
    const char *top[3];
    talus_status status = name_level(ground, desk, levels[0], ctx);
    if (status != TALUS_OK ||
        (status = name_level(top, desk, levels[count - 1], ctx)) != TALUS_OK) {
        return status;
    }
    const talus_xy left = point_on(desk->cgt, levels[0], TALUS_CGT_LEFT);
    const talus_xy right = point_on(desk->cgt, levels[0], TALUS_CGT_RIGHT);
    const talus_xy foot = point_on(desk->cgt, levels[count - 1], TALUS_CGT_LEFT);
    const talus_chart chart = begin_chart(scene, left, right, foot);
    for (size_t i = 1; i < count; i++) {
        for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
            const talus_xy ends[] = {point_on(desk->cgt, levels[i - 1], side),
                                     point_on(desk->cgt, levels[i], side)};
            talus_chart_line(
                &chart, ends, 2,
                (talus_pen){.stroke = side == TALUS_CGT_LEFT ? TALUS_BLUE : TALUS_RED,
                            .width = 2.5});
        }
    }
    talus_scene_arrow(scene, talus_chart_place(&chart, foot.x, foot.y),
                      talus_chart_place(&chart, foot.x, chart.y.max),
                      (talus_pen){.stroke = TALUS_INK, .width = 2.5});
    talus_chart_dot(&chart, foot.x, foot.y, TALUS_INK);
    if (count == 1) {
        draw_label(&chart, foot, TALUS_ALIGN_LEFT,
                   talus_arena_printf(scene->arena, "mean and both stops %s", top[1]));
        return TALUS_OK;
    }
    /* On a phone there is no room for the two labels side by side. */
    const talus_xy above = {foot.x, foot.y * (talus_scene_is_small(scene) ? 1.2 : 1)};
    draw_label(&chart, above, TALUS_ALIGN_RIGHT,
               talus_arena_printf(scene->arena, "%s %s",
                                  talus_scene_is_small(scene) ? "temp." : "temperature",
                                  top[0]));
    draw_label(&chart, foot, TALUS_ALIGN_LEFT,
               talus_arena_printf(scene->arena, "mean %s", top[1]));
    draw_label(&chart, left, TALUS_ALIGN_RIGHT,
               talus_arena_printf(scene->arena, "stop %s", ground[1]));
    draw_label(&chart, right, TALUS_ALIGN_LEFT,
               talus_arena_printf(scene->arena, "stop %s", ground[2]));
    return TALUS_OK;
}

talus_status talus_cgt_draw_thermograph(talus_scene *scene, void *state, talus_ctx *ctx)
{
    const talus_cgt_subject *subject = state;
    talus_cgt_level *levels = NULL;
    size_t count = 0;
    talus_status status =
        talus_cgt_thermograph(&levels, &count, subject->desk.cgt, subject->game, ctx);
    TALUS_THEN(status, draw_levels(scene, &subject->desk, levels, count, ctx));
    free(levels);
    return status;
}
