#include "report/scene.h"

#include <math.h>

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
    *scene = (talus_scene){.width = 720, .height = 440, .title = title, .arena = arena};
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

void talus_scene_draw_title(talus_scene *scene)
{
    talus_scene_label(scene, (talus_xy){16, 22},
                      (talus_font){.size = 16, .align = TALUS_ALIGN_LEFT, .bold = true},
                      "%s", scene->title);
}
