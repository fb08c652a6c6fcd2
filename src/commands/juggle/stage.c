/* A film as a moving picture, with its captions. */
#include <math.h>
#include <string.h>

#include "commands/juggle/film.h"

enum {
    CAPTION_HEIGHT = 44,
    STAGE_HEIGHT = 400,
    MARGIN = 8
};

typedef struct {
    talus_scene *scene;
    talus_juggle_film *reel;
    talus_xy *scratch; /* the poses of one shape */
    double scale;      /* pixels to a centimetre */
} stage;

typedef struct {
    talus_xy low;
    talus_xy high;
} bounds;

static void include(bounds *box, talus_xy point, double radius)
{
    box->low = (talus_xy){fmin(box->low.x, point.x - radius),
                          fmin(box->low.y, point.y - radius)};
    box->high = (talus_xy){fmax(box->high.x, point.x + radius),
                           fmax(box->high.y, point.y + radius)};
}

static bounds measure(const talus_juggle_film *reel)
{
    bounds box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t pose = 0; pose < reel->pose_count; pose++) {
        const talus_xy *points = reel->points + pose * reel->point_count;
        for (size_t i = 0, prop = 0; i < reel->point_count; i++) {
            prop += i >= reel->first_point[0] && i == reel->first_point[prop + 1];
            const bool is_head = i % TALUS_FILM_FIGURE_POINTS == TALUS_FILM_HEAD;
            include(&box, points[i],
                    i >= reel->first_point[0] ? reel->look->props[prop].size / 2
                    : is_head                 ? TALUS_FILM_HEAD_RADIUS
                                              : 0);
        }
    }
    for (size_t i = 0; reel->has_floor && i < TALUS_FILM_FLOOR_POINTS; i++) {
        include(&box, reel->floor[i], 0);
    }
    return box;
}

/* Turns the film's centimetres into pixels, and sets the scene's height. */
static void fit(stage *on, double tallest)
{
    talus_juggle_film *reel = on->reel;
    const bounds box = measure(reel);
    const double width = on->scene->width;
    on->scale = fmin((width - 2 * MARGIN) / (box.high.x - box.low.x),
                     (tallest - 2 * MARGIN) / fmax(box.high.y - box.low.y, 130));
    on->scene->height = CAPTION_HEIGHT + tallest;
    const size_t count = reel->pose_count * reel->point_count;
    for (size_t i = 0; i < count + TALUS_FILM_FLOOR_POINTS; i++) {
        talus_xy *point = i < count ? &reel->points[i] : &reel->floor[i - count];
        *point =
            (talus_xy){width / 2 + (point->x - (box.low.x + box.high.x) / 2) * on->scale,
                       on->scene->height - MARGIN + (point->y - box.high.y) * on->scale};
    }
}

/* Moves the newest shape with `count` points of the film, unless they stand still. */
static void follow(const stage *on, size_t first, size_t count)
{
    const talus_juggle_film *reel = on->reel;
    bool moves = false;
    for (size_t i = 0; i < reel->pose_count * count; i++) {
        const talus_xy at =
            reel->points[i / count * reel->point_count + first + i % count];
        const talus_xy start = reel->points[first + i % count];
        moves |= fabs(at.x - start.x) + fabs(at.y - start.y) > 0.05;
        on->scratch[i] = at;
    }
    if (moves) {
        talus_scene_move_last(on->scene, on->scratch, reel->pose_count);
    }
}

static void draw_limb(const stage *on, size_t first, size_t count, talus_colour colour,
                      double width)
{
    talus_scene_path(on->scene, on->reel->points + first, count,
                     (talus_pen){.stroke = colour, .width = width});
    follow(on, first, count);
}

static void draw_outline(const stage *on, size_t first, size_t count, talus_pen pen)
{
    talus_scene_polygon(on->scene, on->reel->points + first, count, pen);
    follow(on, first, count);
}

static void draw_disc(const stage *on, size_t point, double radius, talus_pen pen)
{
    talus_scene_circle(on->scene, on->reel->points[point], radius, pen);
    follow(on, point, 1);
}

static void draw_figure(const stage *on, size_t first)
{
    const double line = fmax(0.8, on->scale);
    const talus_pen body = {
        .fill = TALUS_FAINT, .stroke = TALUS_MUTED, .width = line * 0.7};
    draw_limb(on, first + TALUS_FILM_LEGS, 4, TALUS_MUTED, 2 * line);
    draw_outline(on, first + TALUS_FILM_TORSO, 4, body);
    /* Behind the head, so that it shows only from the side. */
    draw_disc(on, first + TALUS_FILM_NOSE, 2.6 * on->scale,
              (talus_pen){.fill = TALUS_MUTED});
    draw_disc(on, first + TALUS_FILM_HEAD, TALUS_FILM_HEAD_RADIUS * on->scale, body);
    /* Two tones, so that the eye can follow arms that cross. */
    draw_limb(on, first + TALUS_FILM_ARMS + 3, 3, TALUS_MUTED, 2.2 * line);
    draw_limb(on, first + TALUS_FILM_ARMS, 3, TALUS_INK, 2.2 * line);
}

static void draw_figures(const stage *on)
{
    const talus_juggle_film *reel = on->reel;
    const size_t jugglers = reel->show->ladder.jugglers;
    bool is_drawn[TALUS_JUGGLE_MAX_JUGGLERS] = {false};
    for (size_t round = 0; round < jugglers; round++) {
        size_t furthest = SIZE_MAX;
        for (size_t i = 0; i < jugglers; i++) {
            if (!is_drawn[i] &&
                (furthest == SIZE_MAX || reel->nearness[i] < reel->nearness[furthest])) {
                furthest = i;
            }
        }
        is_drawn[furthest] = true;
        if (!reel->look->hides[furthest]) {
            draw_figure(on, furthest * TALUS_FILM_FIGURE_POINTS);
        }
    }
}

/* The nearest in hue of the colours that suit both a light page and a dark one. */
static talus_colour nearest_colour(int32_t value)
{
    static const struct {
        double below; /* degrees round the colour wheel */
        talus_colour colour;
    } hues[] = {{20, TALUS_RED},    {45, TALUS_ORANGE}, {75, TALUS_YELLOW},
                {165, TALUS_GREEN}, {205, TALUS_SKY},   {262, TALUS_BLUE},
                {345, TALUS_PURPLE}};
    const double red = value >> 16;
    const double green = value >> 8 & 0xFF;
    const double blue = value & 0xFF;
    const double most = fmax(red, fmax(green, blue));
    if (most - fmin(red, fmin(green, blue)) < 40) {
        return most < 70 ? TALUS_INK : most < 190 ? TALUS_MUTED : TALUS_PAPER;
    }
    const double hue = fmod(
        atan2(sqrt(3) * (green - blue), 2 * red - green - blue) * 180 / M_PI + 360, 360);
    for (size_t i = 0; i < TALUS_COUNT(hues); i++) {
        if (hue < hues[i].below) {
            return hues[i].colour;
        }
    }
    return TALUS_RED;
}

static void draw_prop(const stage *on, size_t index)
{
    const talus_juggle_prop *prop = &on->reel->look->props[index];
    const size_t first = on->reel->first_point[index];
    const talus_colour colour = prop->colour >= 0 ? nearest_colour(prop->colour)
                                                  : talus_hue(on->reel->orbits[index]);
    const talus_pen solid = {.fill = colour, .stroke = TALUS_INK};
    const double size = fmax(prop->size * on->scale, fmin(6, prop->size));
    switch (prop->kind) {
    case TALUS_JUGGLE_BALL:
        draw_disc(on, first, size / 2, solid);
        break;
    case TALUS_JUGGLE_SQUARE:
        draw_outline(on, first, 4, solid);
        break;
    case TALUS_JUGGLE_CLUB:
        draw_limb(on, first, 2, TALUS_INK, 0.28 * size);
        draw_limb(on, first + 1, 3, colour, 0.55 * size);
        draw_disc(on, first + 2, 0.45 * size, (talus_pen){.fill = colour});
        break;
    case TALUS_JUGGLE_RING:
        draw_outline(on, first, TALUS_FILM_RIM_POINTS,
                     (talus_pen){.stroke = colour, .width = 0.36 * size});
        draw_disc(on, first + TALUS_FILM_RIM_POINTS, 0.18 * size,
                  (talus_pen){.fill = TALUS_INK});
        break;
    }
}

static double share_at(const talus_juggle_film *reel, double beat)
{
    size_t pose = 0;
    while (pose + 1 < reel->pose_count && reel->beats[pose] < beat - 1e-6) {
        pose++;
    }
    return (double)pose / (double)(reel->pose_count - 1);
}

static void draw_captions(talus_scene *scene, const talus_juggle_film *reel)
{
    const talus_juggle_show *show = reel->show;
    const double size = scene->width < 400 ? 13 : 16;
    const size_t room = (size_t)fmin(scene->width / (0.62 * size), 60) - 3;
    for (const talus_juggle_act *act = show->acts; act < show->acts + show->act_count;
         act++) {
        const char *name = act->name ? act->name : "Transition";
        const char *caption =
            strstr(name, act->pattern)
                ? name
                : talus_arena_printf(scene->arena, "%s: %s", name, act->pattern);
        talus_scene_label(scene, (talus_xy){scene->width / 2, 24},
                          (talus_font){.size = size, .bold = true}, "%s",
                          talus_juggle_brief(scene->arena, caption, room));
        talus_scene_time_last(scene, share_at(reel, act->first_beat),
                              share_at(reel, act->first_beat + act->beats));
    }
}

static void draw_ladder(talus_scene *scene, const talus_juggle_film *reel)
{
    const talus_juggle_ladder *ladder = &reel->show->ladder;
    const talus_juggle_diagram diagram = {ladder, ladder->beats, scene->height,
                                          scene->width};
    scene->height = talus_juggle_diagram_bottom(&diagram) + 8;
    talus_juggle_draw_ladder(scene, &diagram);
    for (unsigned beat = 0; beat < ladder->beats; beat++) {
        talus_juggle_mark_beat(scene, &diagram, beat);
        talus_scene_time_last(scene, share_at(reel, beat), share_at(reel, beat + 1));
    }
}

static void draw_film(stage *on, const talus_juggle_staging *staging)
{
    talus_scene *scene = on->scene;
    const talus_juggle_show *show = staging->show;
    const talus_juggle_look *look = &staging->look;
    const bool is_wide =
        show->ladder.jugglers > 1 || (staging->with_ladder && show->ladder.beats > 12);
    const double width = look->width > 0 ? look->width : is_wide ? 720 : 440;
    scene->width = staging->fits_width ? fmin(scene->width, width) : width;
    scene->seconds = show->seconds * look->slowdown;
    const double height = look->height > 0 ? look->height - CAPTION_HEIGHT : STAGE_HEIGHT;
    fit(on, scene->width < width ? fmin(height, round(scene->width * 1.05)) : height);
    if (staging->with_ladder) {
        draw_ladder(scene, on->reel);
    }
    if (on->reel->has_floor) {
        talus_scene_polygon(
            scene, on->reel->floor, TALUS_FILM_FLOOR_POINTS,
            (talus_pen){.fill = TALUS_FAINT, .stroke = TALUS_FAINT, .width = 3});
    }
    draw_captions(scene, on->reel);
    draw_figures(on);
    for (size_t i = 0; i < show->balls; i++) {
        draw_prop(on, i);
    }
}

talus_status talus_juggle_draw_show(talus_scene *scene, void *staging, talus_ctx *ctx)
{
    const talus_juggle_staging *asked = staging;
    talus_juggle_film reel = {.show = asked->show, .look = &asked->look};
    talus_arena arena = {0};
    talus_status status = talus_juggle_film_record(&reel, &arena, ctx);
    stage on = {.scene = scene, .reel = &reel};
    if (status == TALUS_OK) {
        on.scratch = talus_arena_allocate(&arena, reel.pose_count * TALUS_FILM_RIM_POINTS,
                                          sizeof(talus_xy));
        status = on.scratch ? TALUS_OK : talus_fail_memory(ctx, "the animation");
    }
    if (status == TALUS_OK) {
        draw_film(&on, asked);
    }
    talus_arena_clear(&arena);
    return status;
}
