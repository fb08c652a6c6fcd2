#include "report/scene.h"

#include <math.h>
#include <string.h>

talus_colour talus_hue(size_t index)
{
    return (talus_colour)(TALUS_BLUE + index % (TALUS_FIRST_SHADE - TALUS_BLUE));
}

talus_colour talus_shade(double level)
{
    const int last = TALUS_COLOUR_COUNT - TALUS_FIRST_SHADE - 1;
    return (talus_colour)(TALUS_FIRST_SHADE + lround(fmin(fmax(level, 0), 1) * last));
}

void talus_scene_init(talus_scene *scene, talus_arena *arena, const char *title)
{
    *scene = (talus_scene){.width = TALUS_USUAL_WIDTH,
                           .height = TALUS_USUAL_HEIGHT,
                           .title = title,
                           .arena = arena};
}

static void add_shape(talus_scene *scene, talus_shape shape, const talus_xy *points,
                      size_t count)
{
    shape.points = talus_arena_copy(scene->arena, points, count * sizeof *points);
    shape.point_count = count;
    shape.pose_count = 1;
    shape.shown_until = 1;
    if (shape.pen.width <= 0) {
        shape.pen.width = 1;
    }
    talus_shape *copy = talus_arena_copy(scene->arena, &shape, sizeof shape);
    if (copy && shape.points) {
        *(scene->last ? &scene->last->next : &scene->first) = copy;
        scene->last = copy;
    }
}

void talus_scene_path(talus_scene *scene, const talus_xy *points, size_t count,
                      talus_pen pen)
{
    add_shape(scene, (talus_shape){.kind = TALUS_SHAPE_LINE, .pen = pen}, points, count);
}

void talus_scene_line(talus_scene *scene, talus_xy from, talus_xy to, talus_pen pen)
{
    talus_scene_path(scene, (talus_xy[]){from, to}, 2, pen);
}

void talus_scene_polygon(talus_scene *scene, const talus_xy *points, size_t count,
                         talus_pen pen)
{
    add_shape(scene, (talus_shape){.kind = TALUS_SHAPE_POLYGON, .pen = pen}, points,
              count);
}

void talus_scene_arrow(talus_scene *scene, talus_xy from, talus_xy to, talus_pen pen)
{
    const double length = hypot(to.x - from.x, to.y - from.y);
    if (length == 0) {
        return;
    }
    const double head = fmin(length, 7 + 2 * pen.width) / length;
    const talus_xy back = {(from.x - to.x) * head, (from.y - to.y) * head};
    const talus_xy base = {to.x + back.x, to.y + back.y};
    const talus_xy corners[] = {to,
                                {base.x - back.y * 0.4, base.y + back.x * 0.4},
                                {base.x + back.y * 0.4, base.y - back.x * 0.4}};
    talus_scene_line(scene, from, base, pen);
    talus_scene_polygon(
        scene, corners, TALUS_COUNT(corners),
        (talus_pen){.fill = pen.stroke, .transparency = pen.transparency});
}

void talus_scene_box(talus_scene *scene, talus_xy corner, talus_xy opposite,
                     double radius, talus_pen pen)
{
    const talus_xy corners[] = {{fmin(corner.x, opposite.x), fmin(corner.y, opposite.y)},
                                {fmax(corner.x, opposite.x), fmax(corner.y, opposite.y)}};
    add_shape(scene, (talus_shape){.kind = TALUS_SHAPE_BOX, .pen = pen, .radius = radius},
              corners, TALUS_COUNT(corners));
}

void talus_scene_circle(talus_scene *scene, talus_xy centre, double radius, talus_pen pen)
{
    add_shape(scene,
              (talus_shape){.kind = TALUS_SHAPE_CIRCLE, .pen = pen, .radius = radius},
              &centre, 1);
}

void talus_scene_label(talus_scene *scene, talus_xy place, talus_font font,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = talus_arena_vprintf(scene->arena, format, arguments);
    va_end(arguments);
    if (font.size <= 0) {
        font.size = 13;
    }
    const talus_shape label = {
        .kind = TALUS_SHAPE_LABEL,
        .pen = {.fill = font.colour ? font.colour : TALUS_INK},
        .text = text,
        .font = font,
    };
    add_shape(scene, label, &place, 1);
}

void talus_scene_move_last(talus_scene *scene, const talus_xy *poses, size_t count)
{
    talus_shape *shape = scene->last;
    if (!scene->arena->failed) {
        const talus_xy *copy = talus_arena_copy(
            scene->arena, poses, count * shape->point_count * sizeof *poses);
        shape->points = copy ? copy : shape->points;
        shape->pose_count = copy ? count : shape->pose_count;
    }
}

void talus_scene_time_last(talus_scene *scene, double from, double until)
{
    if (!scene->arena->failed) {
        scene->last->shown_from = from;
        scene->last->shown_until = until;
    }
}

talus_xy talus_shape_point(const talus_shape *shape, size_t index, double share)
{
    const double along = share * (double)(shape->pose_count - 1);
    const size_t pose = (size_t)along;
    const talus_xy from = shape->points[pose * shape->point_count + index];
    if (pose + 1 == shape->pose_count) {
        return from;
    }
    const talus_xy to = shape->points[(pose + 1) * shape->point_count + index];
    const double part = along - (double)pose;
    return (talus_xy){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part};
}

/* In ems, a little above those of DejaVu Sans, the widest of the usual system fonts. */
static double letter_width(unsigned char byte)
{
    if (byte >= 0x80) {
        return byte < 0xC0 ? 0 : 0.85;
    }
    if (strchr(" iljftrI.,:;'|!()[]/-", byte)) {
        return 0.37;
    }
    if (strchr("mwMW%+=<>^", byte)) {
        return 0.92;
    }
    return byte >= 'A' && byte <= 'Z' ? 0.72 : 0.63;
}

static double measure_part(talus_font font, const char *text, size_t length)
{
    double ems = 0;
    for (size_t i = 0; i < length; i++) {
        ems += letter_width((unsigned char)text[i]);
    }
    return ems * (font.size > 0 ? font.size : 13) * (font.bold ? 1.13 : 1);
}

double talus_font_measure(talus_font font, const char *text)
{
    return measure_part(font, text, strlen(text));
}

const char *talus_scene_take_line(talus_scene *scene, const char **text, talus_font font,
                                  double room)
{
    const char *line = *text;
    size_t length = strcspn(line, " ");
    while (line[length]) {
        const size_t longer = length + 1 + strcspn(line + length + 1, " ");
        if (measure_part(font, line, longer) > room) {
            break;
        }
        length = longer;
    }
    *text += length + strspn(line + length, " ");
    return talus_arena_printf(scene->arena, "%.*s", (int)length, line);
}

void talus_scene_raise_header(talus_scene *scene, double line_height)
{
    scene->headroom += line_height;
    for (talus_shape *shape = scene->first; shape; shape = shape->next) {
        /* The points are the scene's own copy. */
        talus_xy *points = (talus_xy *)shape->points;
        for (size_t i = 0; shape->in_header && i < shape->point_count; i++) {
            points[i].y -= line_height;
        }
    }
}

void talus_scene_last_is_header(talus_scene *scene)
{
    if (!scene->arena->failed) {
        scene->last->in_header = true;
    }
}

void talus_scene_draw_title(talus_scene *scene)
{
    const bool is_small = talus_scene_is_small(scene);
    const talus_font font = {
        .size = is_small ? 14 : 16, .align = TALUS_ALIGN_LEFT, .bold = true};
    const double left = is_small ? 4 : 16;
    const double room = talus_scene_is_fitted(scene) ? scene->width - left : INFINITY;
    const char *rest = scene->title ? scene->title : "";
    for (int line = 1; *rest; line++) {
        const char *words = talus_scene_take_line(scene, &rest, font, room);
        const bool is_cut = line == 4 && *rest;
        talus_scene_label(scene, (talus_xy){left, 22}, font, "%s%s", words,
                          is_cut ? "…" : "");
        talus_scene_last_is_header(scene);
        if (is_cut || !*rest) {
            break;
        }
        talus_scene_raise_header(scene, font.size + 4);
    }
}
