#include "engines/juggle/physics.h"

#include <talus/juggle.h>

#include "support/testing.h"

enum {
    MOMENTS_A_BEAT = 50
};

#define PALM 3.6             /* centimetres from a hand to the balls of a multiplex */
#define FASTEST_CARRY 2500.0 /* centimetres a second */

typedef struct {
    talus_juggle_ball balls[TALUS_JUGGLE_MAX_BALLS];
    talus_juggle_figure figures[TALUS_JUGGLE_MAX_JUGGLERS];
} moment;

static double distance(talus_juggle_point a, talus_juggle_point b)
{
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

/* On a parabola, the second difference of the position is gravity times the step squared.
 */
static void check_ball(const talus_juggle_show *show, const moment *const three[3],
                       unsigned ball, double step, double fastest)
{
    const talus_juggle_ball *a = &three[0]->balls[ball];
    const talus_juggle_ball *b = &three[1]->balls[ball];
    const talus_juggle_ball *c = &three[2]->balls[ball];
    require(distance(b->place, c->place) < fastest * step, "%s: ball %u jumps %.1f cm",
            show->title, ball, distance(b->place, c->place));
    require(a->orbit == c->orbit, "%s: ball %u changes colour", show->title, ball);
    if (c->in_hand) {
        require(distance(c->place, three[2]->figures[c->juggler].hands[c->hand]) < PALM,
                "%s: ball %u is not in its hand", show->title, ball);
    } else if (!a->in_hand && !b->in_hand && a->hand == c->hand) {
        const talus_juggle_point expected = {
            2 * b->place.x - a->place.x, 2 * b->place.y - a->place.y,
            2 * b->place.z - a->place.z - show->gravity * step * step};
        const bool may_bounce = talus_juggle_show_look(show)->has_bounces &&
                                b->place.z < 4.2 + fastest * step;
        require(may_bounce || distance(c->place, expected) < 1e-6,
                "%s: ball %u leaves its parabola", show->title, ball);
    }
}

static void check_loop(const talus_juggle_show *show, const moment *first,
                       const moment *last)
{
    bool is_matched[TALUS_JUGGLE_MAX_BALLS] = {0};
    for (const talus_juggle_ball *ball = last->balls; ball < last->balls + show->balls;
         ball++) {
        unsigned twin = 0;
        while (twin < show->balls &&
               (is_matched[twin] || first->balls[twin].orbit != ball->orbit ||
                distance(first->balls[twin].place, ball->place) > 1e-6)) {
            twin++;
        }
        require(twin < show->balls, "%s: the loop does not close", show->title);
        is_matched[twin] = true;
    }
    for (unsigned i = 0; i < 2 * show->ladder.jugglers; i++) {
        require(distance(first->figures[i / 2].hands[i % 2],
                         last->figures[i / 2].hands[i % 2]) < 1e-6,
                "%s: a hand does not come back", show->title);
    }
}

static double fastest_speed(const talus_juggle_show *show)
{
    unsigned highest = 0;
    for (size_t i = 0; i < show->ladder.throw_count; i++) {
        const unsigned height = show->ladder.throws[i].height;
        highest = height > highest ? height : highest;
    }
    return FASTEST_CARRY +
           show->gravity * highest * show->seconds / show->ladder.beats / 2;
}

void talus_test_check_physics(const char *text, unsigned balls)
{
    talus_ctx ctx = {0};
    talus_juggle_show *show = NULL;
    require(talus_juggle_show_new(&show, text, (talus_juggle_pace){0}, &ctx) == TALUS_OK,
            "%s: %s", text, ctx.message);
    require(show->balls == balls, "%s has %u balls, not %u", text, show->balls, balls);
    const unsigned count = MOMENTS_A_BEAT * show->ladder.beats;
    const double step = show->seconds / count;
    const double fastest = fastest_speed(show);
    moment first = {0};
    moment recent[3] = {0};
    (void)talus_juggle_show_pose(first.balls, first.figures, show, 0);
    for (unsigned i = 0; i <= count; i++) {
        moment *now = &recent[i % 3];
        (void)talus_juggle_show_pose(now->balls, now->figures, show, i * step);
        const moment *const three[] = {&recent[(i + 1) % 3], &recent[(i + 2) % 3], now};
        for (unsigned ball = 0; i >= 2 && ball < balls; ball++) {
            check_ball(show, three, ball, step, fastest);
        }
    }
    check_loop(show, &first, &recent[count % 3]);
    talus_juggle_show_free(show);
}
