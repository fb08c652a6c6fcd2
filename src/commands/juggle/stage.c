/* A performance as a moving picture. The view is parallel, so parabolas stay parabolas.
 */
#include "commands/juggle/juggle.h"

#include <math.h>

enum {
    POSES_A_BEAT = 14,
    POSES_A_SECOND = 30,
    MOST_POINTS = 1000000,
    CAPTION_HEIGHT = 44,
    STAGE_HEIGHT = 400
};

/* In centimetres. */
#define BALL_RADIUS 4.2
#define HEAD_RADIUS 11.0
#define KNEE_HEIGHT 62.0 /* where the picture of a lone juggler ends */

/* The points of a figure. A limb is a run of them. */
enum {
    HEAD,
    TORSO,
    LEGS = TORSO + 4,
    ARMS = LEGS + 4,
    FIGURE_POINTS = ARMS + 6
};

typedef struct {
    const talus_juggle_show *show;
    size_t pose_count;
    size_t point_count; /* in each pose: the figures, and then the balls */
    talus_xy *points;
    double *beats; /* of each pose */
    talus_juggle_ball balls[TALUS_JUGGLE_MAX_BALLS];
    talus_xy *scratch; /* the poses of one shape */
    double scale;      /* pixels to a centimetre */
} film;

/* Passers are seen from a little above and to one side, so that no arm hides another. */
static talus_xy project(talus_juggle_point point, unsigned jugglers)
{
    const double turn = jugglers > 1 ? 0.62 : 0;
    const double tilt = jugglers > 1 ? 0.2 : 0;
    const double nearness = point.y * cos(turn) + point.x * sin(turn);
    return (talus_xy){point.x * cos(turn) - point.y * sin(turn),
                      nearness * sin(tilt) - point.z * cos(tilt)};
}

static void record_pose(film *reel, size_t pose)
{
    const talus_juggle_show *show = reel->show;
    const unsigned jugglers = show->ladder.jugglers;
    talus_juggle_figure figures[TALUS_JUGGLE_MAX_JUGGLERS];
    reel->beats[pose] = talus_juggle_show_pose(reel->balls, figures, show,
                                               show->seconds * (double)pose /
                                                   (double)(reel->pose_count - 1));
    talus_xy *out = reel->points + pose * reel->point_count;
    for (const talus_juggle_figure *f = figures; f < figures + jugglers; f++) {
        talus_juggle_point points[FIGURE_POINTS] = {
            f->head,      f->shoulders[0], f->shoulders[1], f->hips[1],   f->hips[0],
            f->feet[0],   f->hips[0],      f->hips[1],      f->feet[1],   f->shoulders[0],
            f->elbows[0], f->hands[0],     f->shoulders[1], f->elbows[1], f->hands[1]};
        /* A ball rests on the palm. */
        points[ARMS + 2].z -= BALL_RADIUS;
        points[ARMS + 5].z -= BALL_RADIUS;
        if (jugglers == 1) {
            points[LEGS].z = points[LEGS + 3].z = KNEE_HEIGHT;
        }
        for (size_t i = 0; i < FIGURE_POINTS; i++) {
            *out++ = project(points[i], jugglers);
        }
    }
    for (unsigned i = 0; i < show->balls; i++) {
        *out++ = project(reel->balls[i].place, jugglers);
    }
}

static void fit_to_stage(film *reel, double width)
{
    const size_t count = reel->pose_count * reel->point_count;
    double reach = 0;
    double top = 0;
    double bottom = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        reach = fmax(reach, fabs(reel->points[i].x));
        top = fmin(top, reel->points[i].y - HEAD_RADIUS);
        bottom = fmax(bottom, reel->points[i].y + BALL_RADIUS);
    }
    reel->scale = fmin((width / 2 - 12) / (reach + HEAD_RADIUS),
                       (STAGE_HEIGHT - 12) / fmax(bottom - top, 130));
    for (size_t i = 0; i < count; i++) {
        reel->points[i] = (talus_xy){width / 2 + reel->points[i].x * reel->scale,
                                     CAPTION_HEIGHT + STAGE_HEIGHT - 6 +
                                         (reel->points[i].y - bottom) * reel->scale};
    }
}

/* Moves the newest shape with `count` points of the film. */
static void follow(talus_scene *scene, const film *reel, size_t first, size_t count)
{
    for (size_t i = 0; i < reel->pose_count * count; i++) {
        reel->scratch[i] =
            reel->points[i / count * reel->point_count + first + i % count];
    }
    talus_scene_move_last(scene, reel->scratch, reel->pose_count);
}

static void draw_figure(talus_scene *scene, const film *reel, size_t first)
{
    const talus_xy *points = reel->points + first;
    const double line = fmax(1, reel->scale);
    const talus_pen body = {
        .fill = TALUS_FAINT, .stroke = TALUS_MUTED, .width = line * 0.7};
    talus_scene_path(scene, points + LEGS, 4,
                     (talus_pen){.stroke = TALUS_MUTED, .width = 2 * line});
    talus_scene_polygon(scene, points + TORSO, 4, body);
    follow(scene, reel, first + TORSO, 4);
    talus_scene_circle(scene, points[HEAD], HEAD_RADIUS * reel->scale, body);
    follow(scene, reel, first + HEAD, 1);
    /* Two tones, so that the eye can follow arms that cross. */
    for (size_t arm = 2; arm-- > 0;) {
        talus_scene_path(
            scene, points + ARMS + 3 * arm, 3,
            (talus_pen){.stroke = arm ? TALUS_MUTED : TALUS_INK, .width = 2.2 * line});
        follow(scene, reel, first + ARMS + 3 * arm, 3);
    }
}

static double share_at(const film *reel, double beat)
{
    size_t pose = 0;
    while (pose + 1 < reel->pose_count && reel->beats[pose] < beat - 1e-6) {
        pose++;
    }
    return (double)pose / (double)(reel->pose_count - 1);
}

static void draw_captions(talus_scene *scene, const film *reel)
{
    const talus_juggle_show *show = reel->show;
    for (const talus_juggle_act *act = show->acts; act < show->acts + show->act_count;
         act++) {
        const bool is_named = act->name != act->pattern;
        const char *pattern =
            talus_juggle_brief(scene->arena, act->pattern, is_named ? 18 : 40);
        const char *name =
            talus_juggle_brief(scene->arena, act->name ? act->name : "Transition", 24);
        talus_scene_label(scene, (talus_xy){scene->width / 2, 24},
                          (talus_font){.size = 16, .bold = true}, "%s%s%s",
                          is_named ? name : "", is_named ? ": " : "", pattern);
        talus_scene_time_last(scene, share_at(reel, act->first_beat),
                              share_at(reel, act->first_beat + act->beats));
    }
}

static void draw_ladder(talus_scene *scene, const film *reel)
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

static void draw_film(talus_scene *scene, film *reel, const talus_juggle_staging *staging)
{
    const talus_juggle_show *show = reel->show;
    const size_t jugglers = show->ladder.jugglers;
    const bool is_wide =
        jugglers > 1 || (staging->with_ladder && show->ladder.beats > 12);
    scene->width = is_wide ? 720 : 440;
    scene->height = CAPTION_HEIGHT + STAGE_HEIGHT;
    scene->seconds = show->seconds * staging->slowdown;
    fit_to_stage(reel, scene->width);
    if (staging->with_ladder) {
        draw_ladder(scene, reel);
    }
    draw_captions(scene, reel);
    for (size_t i = 0; i < jugglers; i++) {
        draw_figure(scene, reel, i * FIGURE_POINTS);
    }
    for (size_t i = 0; i < show->balls; i++) {
        const size_t point = jugglers * FIGURE_POINTS + i;
        talus_scene_circle(
            scene, reel->points[point], fmax(3, BALL_RADIUS * reel->scale),
            (talus_pen){.fill = talus_hue(reel->balls[i].orbit), .stroke = TALUS_INK});
        follow(scene, reel, point, 1);
    }
}

talus_status talus_juggle_draw_show(talus_scene *scene, void *staging, talus_ctx *ctx)
{
    const talus_juggle_show *show = ((const talus_juggle_staging *)staging)->show;
    film reel = {
        .show = show,
        .pose_count = 1 + (size_t)fmax(POSES_A_BEAT * show->ladder.beats,
                                       POSES_A_SECOND * show->seconds),
        .point_count = show->ladder.jugglers * FIGURE_POINTS + show->balls,
    };
    if (reel.pose_count * reel.point_count > MOST_POINTS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the loop is too long to draw with so many balls and jugglers");
    }
    talus_arena arena = {0};
    reel.points = talus_arena_allocate(&arena, reel.pose_count * reel.point_count,
                                       sizeof(talus_xy));
    reel.beats = talus_arena_allocate(&arena, reel.pose_count, sizeof(double));
    reel.scratch = talus_arena_allocate(&arena, reel.pose_count * 4, sizeof(talus_xy));
    talus_status status =
        arena.failed ? talus_fail_memory(ctx, "the animation") : TALUS_OK;
    for (size_t pose = 0; pose < reel.pose_count && status == TALUS_OK; pose++) {
        record_pose(&reel, pose);
        status = talus_poll(ctx);
    }
    if (status == TALUS_OK) {
        draw_film(scene, &reel, staging);
    }
    talus_arena_clear(&arena);
    return status;
}
