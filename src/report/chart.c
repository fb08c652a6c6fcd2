#include "report/chart.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"

enum {
    MOST_TICKS = 64,
    LEGEND_Y = 48
};

/* A generous mean width of a 13-pixel letter. */
static const double letter_width = 7.4;

typedef struct {
    double at[MOST_TICKS];
    size_t count;
} tick_marks;

static talus_axis with_usable_range(talus_axis axis)
{
    if (axis.categories) {
        axis.min = -0.5;
        axis.max = (double)axis.category_count - 0.5;
    }
    if (!isfinite(axis.min) || !isfinite(axis.max)) {
        axis.min = 0;
        axis.max = 1;
    }
    axis.logarithmic = axis.logarithmic && axis.min > 0;
    if (axis.max <= axis.min) {
        axis.max = axis.min + fmax(1, fabs(axis.min));
    }
    return axis;
}

static double share_along(const talus_axis *axis, double value)
{
    if (axis->logarithmic) {
        return (log(fmax(value, axis->min)) - log(axis->min)) /
               (log(axis->max) - log(axis->min));
    }
    return (axis->descending ? axis->max - value : value - axis->min) /
           (axis->max - axis->min);
}

/* The smallest of 1, 2 or 5 times a power of ten that is at least `step`. */
static double round_step(double step)
{
    const double power = pow(10, floor(log10(step)));
    const double leading = step / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static tick_marks choose_ticks(const talus_axis *axis, double pixels)
{
    const double low = axis->logarithmic ? log10(axis->min) : axis->min;
    const double high = axis->logarithmic ? log10(axis->max) : axis->max;
    double step =
        round_step((high - low) / fmax(2, pixels / (axis->categories ? 18 : 55)));
    if (axis->categories || axis->whole || axis->logarithmic) {
        step = fmax(step, 1);
    }
    tick_marks ticks = {0};
    const double first = ceil(low / step - 1e-9);
    while (ticks.count < MOST_TICKS) {
        const double at = (first + (double)ticks.count) * step;
        if (!(at <= high + step * 1e-9)) {
            break;
        }
        ticks.at[ticks.count++] = axis->logarithmic ? pow(10, at) : at;
    }
    return ticks;
}

static const char *tick_name(talus_scene *scene, const talus_axis *axis, double at)
{
    if (axis->categories) {
        return axis->categories[lround(at)];
    }
    return talus_arena_printf(scene->arena, axis->percent ? "%.7g%%" : "%.7g",
                              axis->percent ? at * 100 : at);
}

talus_xy talus_chart_place(const talus_chart *chart, double x, double y)
{
    const talus_xy from = chart->top_left;
    const talus_xy to = chart->bottom_right;
    return (talus_xy){from.x + share_along(&chart->x, x) * (to.x - from.x),
                      to.y - share_along(&chart->y, y) * (to.y - from.y)};
}

/* Also sets the left margin, to fit the names of the ticks. */
static void draw_y_axis(talus_chart *chart)
{
    talus_scene *scene = chart->scene;
    const tick_marks ticks =
        choose_ticks(&chart->y, chart->bottom_right.y - chart->top_left.y);
    for (size_t i = 0; i < ticks.count; i++) {
        const size_t letters = talus_text_width(tick_name(scene, &chart->y, ticks.at[i]));
        chart->top_left.x = fmax(chart->top_left.x, 49 + (double)letters * letter_width);
    }
    for (size_t i = 0; i < ticks.count; i++) {
        const talus_xy place = {chart->top_left.x,
                                talus_chart_place(chart, chart->x.min, ticks.at[i]).y};
        talus_scene_line(scene, place, (talus_xy){chart->bottom_right.x, place.y},
                         (talus_pen){.stroke = TALUS_FAINT});
        talus_scene_label(scene, (talus_xy){place.x - 8, place.y},
                          (talus_font){.colour = TALUS_MUTED, .align = TALUS_ALIGN_RIGHT},
                          "%s", tick_name(scene, &chart->y, ticks.at[i]));
    }
    if (chart->y.label) {
        talus_scene_label(scene,
                          (talus_xy){20, (chart->top_left.y + chart->bottom_right.y) / 2},
                          (talus_font){.upward = true}, "%s", chart->y.label);
    }
}

static void draw_x_axis(const talus_chart *chart)
{
    talus_scene *scene = chart->scene;
    const talus_pen pen = {.stroke = TALUS_MUTED};
    const talus_xy end = chart->bottom_right;
    const tick_marks ticks = choose_ticks(&chart->x, end.x - chart->top_left.x);
    talus_scene_line(scene, (talus_xy){chart->top_left.x, end.y}, end, pen);
    for (size_t i = 0; i < ticks.count; i++) {
        const talus_xy place = talus_chart_place(chart, ticks.at[i], chart->y.min);
        talus_scene_line(scene, place, (talus_xy){place.x, place.y + 4}, pen);
        talus_scene_label(scene, (talus_xy){place.x, place.y + 16},
                          (talus_font){.colour = TALUS_MUTED}, "%s",
                          tick_name(scene, &chart->x, ticks.at[i]));
    }
    if (chart->x.label) {
        talus_scene_label(scene, (talus_xy){(chart->top_left.x + end.x) / 2, end.y + 38},
                          (talus_font){0}, "%s", chart->x.label);
    }
}

talus_chart talus_chart_begin(talus_scene *scene, talus_axis x, talus_axis y)
{
    talus_chart chart = {
        .scene = scene,
        .x = with_usable_range(x),
        .y = with_usable_range(y),
        .top_left = {56, 70},
        .bottom_right = {scene->width - 28, scene->height - 56},
        .legend_x = 16,
    };
    talus_scene_draw_title(scene);
    draw_y_axis(&chart);
    draw_x_axis(&chart);
    return chart;
}

void talus_chart_line(const talus_chart *chart, const talus_xy *data, size_t count,
                      talus_pen pen)
{
    talus_xy *pixels = talus_arena_allocate(chart->scene->arena, count, sizeof *pixels);
    if (!pixels) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        pixels[i] = talus_chart_place(chart, data[i].x, data[i].y);
    }
    if (pen.width <= 0) {
        pen.width = 2;
    }
    talus_scene_path(chart->scene, pixels, count, pen);
}

void talus_chart_dot(const talus_chart *chart, double x, double y, talus_colour colour)
{
    talus_scene_circle(chart->scene, talus_chart_place(chart, x, y), 3.5,
                       (talus_pen){.fill = colour});
}

void talus_chart_bar(const talus_chart *chart, double x, double width, double y,
                     talus_colour colour)
{
    const double base = fmin(fmax(0, chart->y.min), chart->y.max);
    talus_chart_cell(chart, (talus_xy){x - width / 2, base}, (talus_xy){x + width / 2, y},
                     colour);
}

void talus_chart_interval(const talus_chart *chart, double x, double low, double high)
{
    const talus_pen pen = {.stroke = TALUS_INK, .width = 1.5};
    const talus_xy ends[] = {talus_chart_place(chart, x, low),
                             talus_chart_place(chart, x, high)};
    talus_scene_line(chart->scene, ends[0], ends[1], pen);
    for (size_t i = 0; i < TALUS_COUNT(ends); i++) {
        talus_scene_line(chart->scene, (talus_xy){ends[i].x - 4, ends[i].y},
                         (talus_xy){ends[i].x + 4, ends[i].y}, pen);
    }
}

void talus_chart_cell(const talus_chart *chart, talus_xy corner, talus_xy opposite,
                      talus_colour colour)
{
    talus_scene_box(chart->scene, talus_chart_place(chart, corner.x, corner.y),
                    talus_chart_place(chart, opposite.x, opposite.y), 0,
                    (talus_pen){.fill = colour});
}

static void add_legend_swatch(talus_chart *chart, double width, talus_colour colour)
{
    talus_scene_box(chart->scene, (talus_xy){chart->legend_x, LEGEND_Y - 6},
                    (talus_xy){chart->legend_x + width, LEGEND_Y + 6}, 0,
                    (talus_pen){.fill = colour});
    chart->legend_x += width;
}

static void add_legend_words(talus_chart *chart, const char *words, double gap_after)
{
    talus_scene_label(chart->scene, (talus_xy){chart->legend_x, LEGEND_Y},
                      (talus_font){.align = TALUS_ALIGN_LEFT}, "%s", words);
    chart->legend_x += (double)talus_text_width(words) * letter_width + gap_after;
}

void talus_chart_legend(talus_chart *chart, const char *name, talus_colour colour)
{
    add_legend_swatch(chart, 12, colour);
    chart->legend_x += 6;
    add_legend_words(chart, name, 14);
}

void talus_chart_shade_legend(talus_chart *chart, const char *low, const char *high)
{
    add_legend_words(chart, low, 6);
    for (int shade = TALUS_FIRST_SHADE; shade < TALUS_COLOUR_COUNT; shade++) {
        add_legend_swatch(chart, 6, (talus_colour)shade);
    }
    chart->legend_x += 6;
    add_legend_words(chart, high, 14);
}
