#include "report/chart.h"

#include <math.h>
#include <string.h>

enum {
    MOST_TICKS = 64,
    LEGEND_Y = 48,
    LINE_HEIGHT = 17
};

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

/* `spacing` is the fewest pixels between two ticks. */
static tick_marks choose_ticks(const talus_axis *axis, double pixels, double spacing)
{
    const double low = axis->logarithmic ? log10(axis->min) : axis->min;
    const double high = axis->logarithmic ? log10(axis->max) : axis->max;
    double step = round_step((high - low) / fmax(1, pixels / spacing));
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

static talus_font plain_font(const talus_scene *scene)
{
    return (talus_font){.size = talus_scene_is_small(scene) ? 12 : 13};
}

static talus_font tick_font(const talus_scene *scene, talus_align align)
{
    return (talus_font){
        .size = plain_font(scene).size, .colour = TALUS_MUTED, .align = align};
}

/* Cuts a name short if it is longer than `room` pixels. */
static const char *shortened(talus_scene *scene, const char *name, double room)
{
    const char *text = name;
    size_t length = strlen(name);
    while (length > 0 && talus_font_measure(plain_font(scene), text) > room) {
        /* No name that fits has this many bytes, and each try is kept in the arena. */
        length = length > 120 ? 120 : length - 1;
        while (length > 0 && ((unsigned char)name[length] & 0xC0) == 0x80) {
            length--;
        }
        text = talus_arena_printf(scene->arena, "%.*s…", (int)length, name);
    }
    return text;
}

static double widest_name(talus_scene *scene, const talus_axis *axis,
                          const tick_marks *ticks)
{
    double widest = 0;
    for (size_t i = 0; i < ticks->count; i++) {
        widest = fmax(widest, talus_font_measure(plain_font(scene),
                                                 tick_name(scene, axis, ticks->at[i])));
    }
    return widest;
}

/* Returns the x at which the names of the ticks may begin. */
static double draw_y_label(const talus_chart *chart)
{
    talus_scene *scene = chart->scene;
    const talus_font font = {.size = plain_font(scene).size, .upward = true};
    const double middle = (chart->top_left.y + chart->bottom_right.y) / 2;
    const double room =
        talus_scene_is_fitted(scene) ? 2 * (middle - LEGEND_Y - 8) : INFINITY;
    double x = talus_scene_is_small(scene) ? 8 : 20;
    for (const char *rest = chart->y.label; rest && *rest; x += font.size + 2) {
        talus_scene_label(scene, (talus_xy){x, middle}, font, "%s",
                          talus_scene_take_line(scene, &rest, font, room));
    }
    return talus_scene_is_small(scene) ? x - 4 : fmax(x + 6, 41);
}

/* Also sets the left margin, to fit the names of the ticks. */
static void draw_y_axis(talus_chart *chart)
{
    talus_scene *scene = chart->scene;
    const double spacing = chart->y.categories           ? 14
                           : talus_scene_is_small(scene) ? 34
                                                         : 55;
    const tick_marks ticks =
        choose_ticks(&chart->y, chart->bottom_right.y - chart->top_left.y, spacing);
    const double room = fmin(widest_name(scene, &chart->y, &ticks),
                             chart->y.categories ? 0.42 * scene->width : INFINITY);
    chart->top_left.x = draw_y_label(chart) + room + 8;
    for (size_t i = 0; i < ticks.count; i++) {
        const talus_xy place = {chart->top_left.x,
                                talus_chart_place(chart, chart->x.min, ticks.at[i]).y};
        talus_scene_line(scene, place, (talus_xy){chart->bottom_right.x, place.y},
                         (talus_pen){.stroke = TALUS_FAINT});
        talus_scene_label(
            scene, (talus_xy){place.x - 8, place.y}, tick_font(scene, TALUS_ALIGN_RIGHT),
            "%s", shortened(scene, tick_name(scene, &chart->y, ticks.at[i]), room));
    }
}

/* Whether the names of any two neighbouring ticks would touch. */
static bool are_crowded(const talus_chart *chart, const tick_marks *ticks)
{
    talus_scene *scene = chart->scene;
    double end = -INFINITY;
    for (size_t i = 0; i < ticks->count; i++) {
        const double at = ticks->at[chart->x.descending ? ticks->count - 1 - i : i];
        const char *name = tick_name(scene, &chart->x, at);
        const double half = talus_font_measure(plain_font(scene), name) / 2;
        /* The last name may have to slide in from the edge. */
        const double x =
            fmin(talus_chart_place(chart, at, chart->y.min).x, scene->width - half);
        if (x - half < end + 3) {
            return true;
        }
        end = x + half;
    }
    return false;
}

/* Numbers thin out until they fit. Categories must each be named, so they may not fit. */
static tick_marks choose_x_ticks(const talus_chart *chart, double pixels)
{
    if (chart->x.categories) {
        return choose_ticks(&chart->x, pixels, 12);
    }
    double spacing = talus_scene_is_small(chart->scene) ? 36 : 55;
    tick_marks ticks = choose_ticks(&chart->x, pixels, spacing);
    while (spacing < pixels && are_crowded(chart, &ticks)) {
        spacing *= 1.3;
        ticks = choose_ticks(&chart->x, pixels, spacing);
    }
    return ticks;
}

/* Names that are turned on end, and a label that wraps, make the scene taller. */
static void draw_x_axis(const talus_chart *chart)
{
    talus_scene *scene = chart->scene;
    const talus_pen pen = {.stroke = TALUS_MUTED};
    const talus_xy end = chart->bottom_right;
    const tick_marks ticks = choose_x_ticks(chart, end.x - chart->top_left.x);
    const bool on_end = chart->x.categories && are_crowded(chart, &ticks);
    const double room =
        on_end ? fmin(widest_name(scene, &chart->x, &ticks), 130) : INFINITY;
    talus_font font = tick_font(scene, on_end ? TALUS_ALIGN_RIGHT : TALUS_ALIGN_CENTRE);
    font.upward = on_end;
    talus_scene_line(scene, (talus_xy){chart->top_left.x, end.y}, end, pen);
    for (size_t i = 0; i < ticks.count; i++) {
        const talus_xy place = talus_chart_place(chart, ticks.at[i], chart->y.min);
        talus_scene_line(scene, place, (talus_xy){place.x, place.y + 4}, pen);
        talus_scene_label(
            scene, (talus_xy){place.x, place.y + (on_end ? 8 : 16)}, font, "%s",
            shortened(scene, tick_name(scene, &chart->x, ticks.at[i]), room));
    }
    talus_xy at = {(chart->top_left.x + end.x) / 2, end.y + (on_end ? room + 20 : 38)};
    for (const char *rest = chart->x.label; rest && *rest; at.y += LINE_HEIGHT) {
        talus_scene_label(
            scene, at, plain_font(scene), "%s",
            talus_scene_take_line(scene, &rest, plain_font(scene), scene->width - 8));
    }
    scene->height = ceil(fmax(scene->height, at.y - 6));
}

/* A narrower chart is also shorter, unless each of its rows needs the room. */
static double fitting_height(const talus_scene *scene, const talus_axis *y)
{
    if (y->categories || !talus_scene_is_fitted(scene)) {
        return scene->height;
    }
    const bool is_usual = scene->height == TALUS_USUAL_HEIGHT;
    return fmin(scene->height,
                round(is_usual ? scene->width / 2 + 170 : scene->width + 80));
}

talus_chart talus_chart_begin(talus_scene *scene, talus_axis x, talus_axis y)
{
    scene->height = fitting_height(scene, &y);
    talus_chart chart = {
        .scene = scene,
        .x = with_usable_range(x),
        .y = with_usable_range(y),
        .top_left = {0, 70},
        .bottom_right = {scene->width - (talus_scene_is_small(scene) ? 12 : 28),
                         scene->height - 56},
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

/* Begins a new line of the legend, if the next `width` pixels do not fit on this one. */
static void make_legend_room(talus_chart *chart, double width)
{
    talus_scene *scene = chart->scene;
    const double left = talus_scene_is_small(scene) ? 4 : 16;
    if (chart->legend_x <= 16) {
        chart->legend_x = left;
    } else if (talus_scene_is_fitted(scene) && chart->legend_x + width > scene->width) {
        talus_scene_raise_header(scene, LINE_HEIGHT);
        chart->legend_x = left;
    }
}

static void add_legend_swatch(talus_chart *chart, double width, talus_colour colour)
{
    talus_scene_box(chart->scene, (talus_xy){chart->legend_x, LEGEND_Y - 6},
                    (talus_xy){chart->legend_x + width, LEGEND_Y + 6}, 0,
                    (talus_pen){.fill = colour});
    talus_scene_last_is_header(chart->scene);
    chart->legend_x += width;
}

static void add_legend_words(talus_chart *chart, const char *words, double gap_after)
{
    talus_scene *scene = chart->scene;
    const talus_font font = {.size = plain_font(scene).size, .align = TALUS_ALIGN_LEFT};
    const double room =
        talus_scene_is_fitted(scene) ? scene->width - chart->legend_x : INFINITY;
    const char *line = "";
    while (*words) {
        line = talus_scene_take_line(scene, &words, font, room);
        talus_scene_label(scene, (talus_xy){chart->legend_x, LEGEND_Y}, font, "%s", line);
        talus_scene_last_is_header(scene);
        if (*words) {
            talus_scene_raise_header(scene, LINE_HEIGHT);
        }
    }
    chart->legend_x += talus_font_measure(font, line) + gap_after;
}

void talus_chart_legend(talus_chart *chart, const char *name, talus_colour colour)
{
    make_legend_room(chart, 18 + talus_font_measure(plain_font(chart->scene), name));
    add_legend_swatch(chart, 12, colour);
    chart->legend_x += 6;
    add_legend_words(chart, name, 14);
}

void talus_chart_shade_legend(talus_chart *chart, const char *low, const char *high)
{
    const talus_font font = plain_font(chart->scene);
    const int shades = TALUS_COLOUR_COUNT - TALUS_FIRST_SHADE;
    const double step = talus_scene_is_small(chart->scene) ? 3 : 6;
    const double scale = shades * step + 6 + talus_font_measure(font, high);
    make_legend_room(chart, talus_font_measure(font, low) + 6 + scale);
    add_legend_words(chart, low, 6);
    make_legend_room(chart, scale);
    for (int shade = 0; shade < shades; shade++) {
        add_legend_swatch(chart, step, (talus_colour)(TALUS_FIRST_SHADE + shade));
    }
    chart->legend_x += 6;
    add_legend_words(chart, high, 14);
}
