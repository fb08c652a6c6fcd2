/* Where every ball and limb is at one moment of a performance. */
#include "engines/juggle/show.h"

#include <math.h>

/* Centimetres from the hands' usual place. */
#define BODY_BACK (-30.0)
#define FLOOR_DOWN (-104.0)

typedef struct {
    const talus_juggle_leg *leg;
    const talus_juggle_leg *next;
    double seconds; /* since the leg began */
    double share;   /* of the leg */
} progress;

static progress follow_ball(const talus_juggle_performance *plan, unsigned ball,
                            double seconds)
{
    const double loop = plan->show.seconds;
    const talus_juggle_leg *leg = &plan->legs[plan->origins[ball].leg];
    for (double laps = -(double)plan->origins[ball].laps;; leg = &plan->legs[leg->next]) {
        const double since = seconds - leg->start - laps * loop;
        const double length = talus_juggle_leg_seconds(plan, leg);
        if (since < length) {
            return (progress){leg, &plan->legs[leg->next], since,
                              length > 0 ? fmax(since / length, 0) : 0};
        }
        laps += leg->laps;
    }
}

static talus_juggle_ball ball_at(const talus_juggle_performance *plan, unsigned index,
                                 double seconds)
{
    const progress now = follow_ball(plan, index, seconds);
    const talus_juggle_leg *leg = now.leg;
    talus_juggle_ball ball = {.orbit = leg->orbit,
                              .in_hand = !leg->flies,
                              .juggler = leg->juggler,
                              .hand = leg->hand};
    if (leg->flies) {
        ball.place = talus_juggle_flight_at(leg, now.seconds).place;
        return ball;
    }
    const talus_juggle_key body =
        talus_juggle_track_at(&plan->bodies[leg->juggler], seconds);
    talus_juggle_point at =
        talus_juggle_track_at(&plan->hands[leg->juggler][leg->hand], seconds).place;
    at.x += leg->spread + (now.next->spread - leg->spread) * now.share;
    ball.place = talus_juggle_in_room(at, &body, leg->hand);
    return ball;
}

/* The body leans a little after the hands, and each elbow follows its hand part way. */
static talus_juggle_figure figure_at(const talus_juggle_performance *plan,
                                     unsigned juggler, double seconds)
{
    const talus_juggle_key body = talus_juggle_track_at(&plan->bodies[juggler], seconds);
    const talus_juggle_point hands[] = {
        talus_juggle_track_at(&plan->hands[juggler][TALUS_JUGGLE_RIGHT], seconds).place,
        talus_juggle_track_at(&plan->hands[juggler][TALUS_JUGGLE_LEFT], seconds).place};
    const double lean = 0.06 * (hands[TALUS_JUGGLE_RIGHT].x - hands[TALUS_JUGGLE_LEFT].x);
    talus_juggle_figure figure = {
        .facing = {sin(body.heading), cos(body.heading), 0},
        .head = talus_juggle_in_room((talus_juggle_point){lean, BODY_BACK, 60}, &body,
                                     TALUS_JUGGLE_RIGHT),
    };
    for (talus_juggle_hand hand = 0; hand < 2; hand++) {
        const double out = hand == TALUS_JUGGLE_RIGHT ? lean : -lean;
        const talus_juggle_point elbow = talus_juggle_step_along(
            (talus_juggle_point){19 + out, BODY_BACK + 4, 11}, hands[hand], 0.35);
        figure.hands[hand] = talus_juggle_in_room(hands[hand], &body, hand);
        figure.elbows[hand] = talus_juggle_in_room(elbow, &body, hand);
        figure.shoulders[hand] = talus_juggle_in_room(
            (talus_juggle_point){18 + out, BODY_BACK, 42}, &body, hand);
        figure.hips[hand] =
            talus_juggle_in_room((talus_juggle_point){12, BODY_BACK, -14}, &body, hand);
        figure.feet[hand] = talus_juggle_in_room(
            (talus_juggle_point){16, BODY_BACK, FLOOR_DOWN}, &body, hand);
    }
    return figure;
}

double talus_juggle_show_pose(talus_juggle_ball *balls, talus_juggle_figure *figures,
                              const talus_juggle_show *show, double seconds)
{
    const talus_juggle_performance *plan = (const talus_juggle_performance *)show;
    seconds = fmin(fmax(seconds, 0), show->seconds);
    for (unsigned i = 0; i < show->balls; i++) {
        balls[i] = ball_at(plan, i, seconds);
    }
    for (unsigned i = 0; i < show->ladder.jugglers; i++) {
        figures[i] = figure_at(plan, i, seconds);
    }
    const talus_juggle_beat *now = plan->beats;
    while (now + 1 < plan->beats + show->ladder.beats && now[1].start <= seconds) {
        now++;
    }
    return (double)(now - plan->beats) +
           (seconds - now->start) / (now[1].start - now->start);
}

static talus_juggle_point pointing(double heading, double pitch)
{
    return (talus_juggle_point){sin(heading) * cos(pitch), cos(heading) * cos(pitch),
                                sin(pitch)};
}

/* A grip that changes evenly in flight leaves the centre on a parabola. */
void talus_juggle_show_attitudes(talus_juggle_attitude *attitudes,
                                 const talus_juggle_show *show, double seconds)
{
    const talus_juggle_performance *plan = (const talus_juggle_performance *)show;
    for (unsigned i = 0; i < show->balls; i++) {
        const progress now = follow_ball(plan, i, fmin(fmax(seconds, 0), show->seconds));
        const talus_juggle_leg *leg = now.leg;
        const double turn =
            leg->flies ? 0 : talus_juggle_turn_between(leg->heading, now.next->heading);
        const double heading = leg->heading + turn * now.share;
        const double pitch =
            leg->pitch +
            (now.next->pitch - leg->pitch + 2 * M_PI * leg->spins) * now.share;
        const talus_juggle_point first = pointing(leg->heading, leg->pitch);
        const talus_juggle_point change = talus_juggle_step_along(
            pointing(now.next->heading, now.next->pitch), first, -1);
        attitudes[i] = (talus_juggle_attitude){
            .along = pointing(heading, pitch),
            .level = pointing(heading, 0),
            .grip = leg->flies ? talus_juggle_step_along(first, change, now.share)
                               : pointing(heading, pitch),
        };
    }
}

const talus_juggle_look *talus_juggle_show_look(const talus_juggle_show *show)
{
    return &((const talus_juggle_performance *)show)->look;
}
