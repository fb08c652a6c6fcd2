/* The view is parallel, so parabolas stay parabolas. */
#include "commands/juggle/film.h"

#include <math.h>

enum {
    POSES_A_BEAT = 14,
    POSES_A_SECOND = 30,
    FEWEST_POSES_A_BEAT = 4,
    USUAL_POINTS =
        120000, /* beyond which the poses are thinned, to keep the file small */
    MOST_POINTS = 1000000
};

/* In centimetres. */
#define KNEE_HEIGHT 62.0 /* where the picture ends if it has no floor */
#define PALM_DEPTH 4.2   /* a ball rests on the palm */

/* As multiples of a prop's size. */
#define CLUB_HALF 3.0
#define CLUB_GRIP 2.1
#define RING_RADIUS 1.7

typedef struct {
    talus_juggle_point right; /* the picture's axes, in the room */
    talus_juggle_point down;
    talus_juggle_point near;
} camera;

static double dot(talus_juggle_point a, talus_juggle_point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static talus_juggle_point moved(talus_juggle_point from, talus_juggle_point way,
                                double by)
{
    return (talus_juggle_point){from.x + way.x * by, from.y + way.y * by,
                                from.z + way.z * by};
}

static camera aim(const talus_juggle_look *look)
{
    const double turn = look->turn * M_PI / 180;
    const double tilt = look->tilt * M_PI / 180;
    return (camera){{cos(turn), -sin(turn), 0},
                    {sin(turn) * sin(tilt), cos(turn) * sin(tilt), -cos(tilt)},
                    {sin(turn), cos(turn), 0}};
}

static talus_xy project(const camera *view, talus_juggle_point point)
{
    return (talus_xy){dot(point, view->right), dot(point, view->down)};
}

static void record_figure(talus_xy *out, const talus_juggle_figure *f, const camera *view,
                          bool has_feet)
{
    talus_juggle_point points[TALUS_FILM_FIGURE_POINTS] = {
        f->head,         moved(f->head, f->facing, TALUS_FILM_HEAD_RADIUS + 1),
        f->shoulders[0], f->shoulders[1],
        f->hips[1],      f->hips[0],
        f->feet[0],      f->hips[0],
        f->hips[1],      f->feet[1],
        f->shoulders[0], f->elbows[0],
        f->hands[0],     f->shoulders[1],
        f->elbows[1],    f->hands[1]};
    points[TALUS_FILM_ARMS + 2].z -= PALM_DEPTH;
    points[TALUS_FILM_ARMS + 5].z -= PALM_DEPTH;
    points[TALUS_FILM_LEGS].z += has_feet ? 0 : KNEE_HEIGHT;
    points[TALUS_FILM_LEGS + 3].z += has_feet ? 0 : KNEE_HEIGHT;
    for (size_t i = 0; i < TALUS_COUNT(points); i++) {
        out[i] = project(view, points[i]);
    }
}

static void record_prop(talus_xy *out, const talus_juggle_prop *prop,
                        talus_juggle_point place, const talus_juggle_attitude *attitude,
                        const camera *view)
{
    static const double along_club[] = {-1, -0.05, 0.42, 0.92};
    const double size = prop->size;
    *out = project(view, place);
    if (prop->kind == TALUS_JUGGLE_SQUARE) {
        const talus_xy centre = *out;
        for (size_t i = 0; i < 4; i++) {
            out[i] = (talus_xy){centre.x + (i == 1 || i == 2 ? size : -size) / 2,
                                centre.y + (i < 2 ? -size : size) / 2};
        }
    } else if (prop->kind == TALUS_JUGGLE_CLUB) {
        const talus_juggle_point centre = moved(place, attitude->grip, CLUB_GRIP * size);
        for (size_t i = 0; i < TALUS_COUNT(along_club); i++) {
            out[i] = project(
                view, moved(centre, attitude->along, along_club[i] * CLUB_HALF * size));
        }
    } else if (prop->kind == TALUS_JUGGLE_RING) {
        const double radius = RING_RADIUS * size;
        const talus_juggle_point centre = moved(place, attitude->grip, radius);
        /* A passed ring turns to face its catcher, which must not turn its rim inside
         * out. */
        const double side = dot(attitude->level, view->right) < 0 ? -radius : radius;
        for (size_t i = 0; i < TALUS_FILM_RIM_POINTS; i++) {
            const double angle = 2 * M_PI * (double)i / TALUS_FILM_RIM_POINTS;
            talus_juggle_point at = moved(centre, attitude->level, side * cos(angle));
            at.z += radius * sin(angle);
            out[i] = project(view, at);
        }
        out[TALUS_FILM_RIM_POINTS] =
            project(view, moved(centre, attitude->along, radius));
    }
}

static double seconds_of(const talus_juggle_film *reel, size_t pose)
{
    return reel->show->seconds * (double)pose / (double)(reel->pose_count - 1);
}

static void record_pose(talus_juggle_film *reel, size_t pose, const camera *view)
{
    const talus_juggle_show *show = reel->show;
    talus_juggle_ball balls[TALUS_JUGGLE_MAX_BALLS];
    talus_juggle_attitude attitudes[TALUS_JUGGLE_MAX_BALLS];
    talus_juggle_figure figures[TALUS_JUGGLE_MAX_JUGGLERS];
    reel->beats[pose] =
        talus_juggle_show_pose(balls, figures, show, seconds_of(reel, pose));
    talus_juggle_show_attitudes(attitudes, show, seconds_of(reel, pose));
    talus_xy *out = reel->points + pose * reel->point_count;
    for (size_t i = 0; i < show->ladder.jugglers; i++) {
        record_figure(out + i * TALUS_FILM_FIGURE_POINTS, &figures[i], view,
                      reel->has_floor || reel->look->hides_floor);
        reel->nearness[i] += dot(figures[i].head, view->near) / (double)reel->pose_count;
    }
    for (unsigned i = 0; i < show->balls; i++) {
        record_prop(out + reel->first_point[i], &reel->look->props[i], balls[i].place,
                    &attitudes[i], view);
        reel->orbits[i] = balls[i].orbit;
    }
}

/* An oval round all the feet and bounces. A lone juggler who stands still needs none. */
static void lay_floor(talus_juggle_film *reel, const camera *view)
{
    enum {
        GLANCES = 97
    };
    const talus_juggle_show *show = reel->show;
    talus_juggle_point low = {INFINITY, INFINITY, INFINITY};
    talus_juggle_point high = {-INFINITY, -INFINITY, -INFINITY};
    for (unsigned glance = 0; glance < GLANCES; glance++) {
        talus_juggle_ball balls[TALUS_JUGGLE_MAX_BALLS];
        talus_juggle_figure figures[TALUS_JUGGLE_MAX_JUGGLERS];
        (void)talus_juggle_show_pose(balls, figures, show,
                                     show->seconds * glance / GLANCES);
        const unsigned feet = 2 * show->ladder.jugglers;
        for (unsigned i = 0; i < feet + (reel->look->has_bounces ? show->balls : 0);
             i++) {
            const talus_juggle_point at =
                i < feet ? figures[i / 2].feet[i % 2] : balls[i - feet].place;
            low = (talus_juggle_point){fmin(low.x, at.x), fmin(low.y, at.y),
                                       fmin(low.z, at.z)};
            high = (talus_juggle_point){fmax(high.x, at.x), fmax(high.y, at.y),
                                        fmax(high.z, at.z)};
        }
    }
    const bool stands_still =
        high.y - low.y < 1 && high.z - low.z < 1 && high.x - low.x < 33;
    reel->has_floor =
        reel->look->shows_floor || (!reel->look->hides_floor && !stands_still);
    for (size_t i = 0; i < TALUS_FILM_FLOOR_POINTS; i++) {
        const double angle = 2 * M_PI * (double)i / TALUS_FILM_FLOOR_POINTS;
        reel->floor[i] = project(
            view, (talus_juggle_point){
                      (low.x + high.x) / 2 + (0.6 * (high.x - low.x) + 22) * cos(angle),
                      (low.y + high.y) / 2 + (0.6 * (high.y - low.y) + 22) * sin(angle),
                      reel->look->has_bounces ? 0 : fmin(low.z, 0)});
    }
}

talus_status talus_juggle_film_record(talus_juggle_film *reel, talus_arena *arena,
                                      talus_ctx *ctx)
{
    static const size_t points_of[] = {[TALUS_JUGGLE_BALL] = 1,
                                       [TALUS_JUGGLE_CLUB] = 4,
                                       [TALUS_JUGGLE_RING] = TALUS_FILM_RIM_POINTS + 1,
                                       [TALUS_JUGGLE_SQUARE] = 4};
    const talus_juggle_show *show = reel->show;
    reel->first_point[0] = (size_t)show->ladder.jugglers * TALUS_FILM_FIGURE_POINTS;
    for (unsigned i = 0; i < show->balls; i++) {
        reel->first_point[i + 1] =
            reel->first_point[i] + points_of[reel->look->props[i].kind];
    }
    reel->point_count = reel->first_point[show->balls];
    /* A bounce is a corner, which needs more poses than a curve. */
    const double wanted =
        fmax(POSES_A_BEAT * show->ladder.beats, POSES_A_SECOND * show->seconds) *
        (reel->look->has_bounces ? 2 : 1);
    const double fewest = fmax(FEWEST_POSES_A_BEAT * show->ladder.beats,
                               POSES_A_SECOND * show->seconds / 2);
    reel->pose_count =
        1 + (size_t)fmax(fmin(wanted, USUAL_POINTS / (double)reel->point_count), fewest);
    if (reel->pose_count * reel->point_count > MOST_POINTS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the loop is too long to draw with so many balls and jugglers");
    }
    reel->points = talus_arena_allocate(arena, reel->pose_count * reel->point_count,
                                        sizeof(talus_xy));
    reel->beats = talus_arena_allocate(arena, reel->pose_count, sizeof(double));
    if (!reel->points || !reel->beats) {
        return talus_fail_memory(ctx, "the animation");
    }
    const camera view = aim(reel->look);
    lay_floor(reel, &view);
    for (size_t pose = 0; pose < reel->pose_count; pose++) {
        record_pose(reel, pose, &view);
        TALUS_TRY(talus_poll(ctx));
    }
    return TALUS_OK;
}
