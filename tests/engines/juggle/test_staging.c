/* Bounces, spins, bodies, hand siteswaps, links and JML. */
#include <talus/juggle.h>

#include "engines/juggle/physics.h"
#include "support/testing.h"

enum {
    MOMENTS = 20000
};

/* Half of a cascade of three, at 2.5 beats a second with a dwell of one beat. */
#define CASCADE(pperm, catch)                                                            \
    "<jml version='3'><pattern><setup jugglers='1' paths='3'/>"                          \
    "<symmetry type='delay' pperm='(1,3,2)' delay='0.8'/>"                               \
    "<symmetry type='switchdelay' jperm='(1,1*)' pperm='" pperm "'/>"                    \
    "<event x='10' t='0' hand='1:right'><throw path='1'/></event>"                       \
    "<event x='-30' z='5' t='0.8' hand='1:left'><catch path='" catch "'/></event>"       \
                                                                     "</pattern></jml>"

typedef struct {
    talus_juggle_ball balls[TALUS_JUGGLE_MAX_BALLS];
    talus_juggle_figure figures[TALUS_JUGGLE_MAX_JUGGLERS];
} moment;

static talus_juggle_show *show_of(const char *text)
{
    talus_ctx ctx = {0};
    talus_juggle_show *show = NULL;
    assert_ok(talus_juggle_show_new(&show, text, (talus_juggle_pace){0}, &ctx), &ctx);
    return show;
}

static moment at(const talus_juggle_show *show, double seconds)
{
    moment now;
    (void)talus_juggle_show_pose(now.balls, now.figures, show, seconds);
    return now;
}

static void expect_same_balls(const char *one, const char *other)
{
    talus_juggle_show *a = show_of(one);
    talus_juggle_show *b = show_of(other);
    assert_near(a->seconds, b->seconds, 1e-9);
    assert_int_equal(a->balls, b->balls);
    for (unsigned i = 0; i < 97; i++) {
        const moment first = at(a, a->seconds * i / 97);
        const moment second = at(b, a->seconds * i / 97);
        for (unsigned ball = 0; ball < a->balls; ball++) {
            const talus_juggle_point p = first.balls[ball].place;
            const talus_juggle_point q = second.balls[ball].place;
            require(hypot(hypot(p.x - q.x, p.y - q.y), p.z - q.z) < 1e-6,
                    "%s: ball %u differs at moment %u", other, ball, i);
        }
    }
    talus_juggle_show_free(a);
    talus_juggle_show_free(b);
}

/* Follows the first ball's first flight, measuring its speeds from its places alone. */
static void bounces_have_their_style_and_lose_energy(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        unsigned bounces;
        bool is_thrown_up;
        bool is_caught_rising;
        double rebound;
    } cases[] = {
        {"3BL", 1, true, true, 0.9},
        {"3BF;bps=2", 1, false, false, 0.9},
        {"3BHF;bps=5", 1, false, true, 0.9},
        {"3BHL;bps=1;bouncefrac=0.8", 1, true, false, 0.8},
        {"5BBL", 2, true, true, 0.9},
        {"3BBBF;bps=5", 1, false, true, 0.9}, /* there is no time for more */
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_juggle_show *show = show_of(cases[i].text);
        const double step = show->seconds / MOMENTS;
        double speeds[3] = {0}; /* upward, the latest first */
        unsigned bounces = 0;
        talus_juggle_ball ball = at(show, step).balls[0];
        for (unsigned k = 2; k < MOMENTS; k++) {
            const talus_juggle_ball next = at(show, k * step).balls[0];
            if (next.in_hand) {
                break;
            }
            memmove(speeds + 1, speeds, 2 * sizeof *speeds);
            speeds[0] = (next.place.z - ball.place.z) / step;
            require(k > 2 || (speeds[0] > 0) == cases[i].is_thrown_up, "%s: throw",
                    cases[i].text);
            require(next.place.z > 4.19, "%s goes through the floor", cases[i].text);
            if (speeds[2] < 0 &&
                speeds[1] > speeds[2]) { /* the middle step met the floor */
                assert_near(pow(speeds[0] / speeds[2], 2), cases[i].rebound, 0.01);
                assert_true(next.place.z < 5);
                bounces++;
                speeds[1] = 0;
            }
            ball = next;
        }
        require(bounces == cases[i].bounces &&
                    (speeds[0] > 0) == cases[i].is_caught_rising,
                "%s: %u bounces, caught at %g", cases[i].text, bounces, speeds[0]);
        talus_juggle_show_free(show);
    }
}

static void clubs_turn_once_for_a_3_and_twice_for_a_4_or_5(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double turns;
    } cases[] = {{"3", 1}, {"4", 2}, {"5", 2}, {"7", 3}, {"<3p|3p>", 1.2}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_juggle_show *show = show_of(cases[i].text);
        talus_juggle_attitude now[TALUS_JUGGLE_MAX_BALLS];
        talus_juggle_show_attitudes(now, show, 0);
        double turned = 0;
        for (double t = 0.001; !at(show, t).balls[0].in_hand; t += 0.001) {
            const talus_juggle_point a = now[0].along;
            talus_juggle_show_attitudes(now, show, t);
            turned += acos(fmin(
                a.x * now[0].along.x + a.y * now[0].along.y + a.z * now[0].along.z, 1));
        }
        assert_near(turned / (2 * M_PI), cases[i].turns, 0.06);
        talus_juggle_show_free(show);
    }
}

static void bodies_go_where_they_are_told(void **state)
{
    (void)state;
    talus_juggle_show *show = show_of("3;bps=2;body={(0,50).(.)^2(90,0,80,130).}");
    const talus_juggle_figure start = at(show, 0).figures[0];
    const talus_juggle_figure later = at(show, 1.5).figures[0];
    assert_near((start.feet[0].x + start.feet[1].x) / 2, -50,
                1e-6); /* the juggler's right */
    assert_near(start.facing.y, 1, 1e-9);
    assert_near(later.facing.x, 1, 1e-9); /* anticlockwise, to the juggler's left */
    assert_near((later.feet[0].y + later.feet[1].y) / 2, 80, 1e-6);
    assert_near(later.feet[0].z, 30, 1e-6);
    talus_juggle_show_free(show);
}

static void all_kinds_obey_physics(void **state)
{
    (void)state;
    talus_test_check_physics("3;body=(0,75)...(90,0,75)...(180,-75)...(270,0,-75)...", 3);
    talus_test_check_physics("<3p|3p>;body=<(90,90).|(270,-90)..(270,-120,30)..>", 6);
    talus_test_check_physics("78627;hss=4", 6);
    talus_test_check_physics("42;hss=13;hold=true", 3);
    talus_test_check_physics("99[36];hss=6;dwellmax=false", 9);
    talus_test_check_physics("5;hss=1223;handspec=(1,)(,2)", 5);
    talus_test_check_physics(CASCADE("(1,2,3)", "1"), 3);
}

/* Four-handed 7: the first juggler passes straight, and the second across. */
static void a_hand_siteswap_deals_out_the_throws(void **state)
{
    (void)state;
    talus_juggle_show *show = show_of("7;hss=4");
    assert_int_equal(show->ladder.jugglers, 2);
    for (size_t i = 0; i < show->ladder.throw_count; i++) {
        const talus_juggle_throw *throw = &show->ladder.throws[i];
        assert_int_equal(throw->juggler, throw->beat % 2);
        assert_int_equal(throw->hand, throw->beat / 2 % 2);
        assert_int_equal(throw->to_juggler, 1 - throw->juggler);
        assert_int_equal(throw->to_hand != throw->hand, throw->juggler == 0);
    }
    talus_juggle_show_free(show);
}

static void other_spellings_move_alike(void **state)
{
    (void)state;
    static const char plain[] = "pattern=3;hands=(10)(30,5).;bps=2.5;dwell=1";
    expect_same_balls(plain, CASCADE("(1,2,3)", "1"));
    expect_same_balls(plain, "3;hands={((10)(30,5).)^3};tps=2.5;dratio=0.5");
    expect_same_balls(
        plain,
        "https://jugglinglab.org/"
        "anim?pattern=3;hands=%2810%29%2830%2c5%29.;bps=2.5;dwell=1;redirect=true");
    expect_same_balls("(4,4);hands=(5)(40).(20)(32.5).",
                      "(4,4);leftthrowx=5;leftcatchx=40;throwx=20");
    /* The cascade above, through Python's gzip and base64. */
    expect_same_balls(
        plain, "https://jugglinglab.org/anim?jml="
               "H4sIAAAAAAACA22Q2w6CMAxAf2VvFYNyi4kxjH9ZoDLINsgoIH69BQ3xgcetPScnzVtrxI"
               "R%2BaDonIYMi7xURelfkA9LYi3asa8NzCQkInulhXYt4vFiL5BdBS48SKjRq4Y0evZVwSs"
               "IsTAMQ27eE%2BHo%2FYIa5oVL%2FyHYnk3PwL0rDLFhhnNCReHFIDILYCUIrV%2FH74Zta"
               "E7eT9t28Va65zEQb9MdeMsbeEm5fBWftEoPP1VEqbjpyRPtlIj5a8QE9wt7%2FOgEAAA=="
               ";slowdown=3");
}

static void the_look_is_read(void **state)
{
    (void)state;
    talus_juggle_show *show = show_of(
        "<3|3>;prop=ring;colors=({red})^2{0,0,200};camangle=(340,70);hidejugglers=(2);"
        "showground=false;stereo=true;catchsound=false");
    const talus_juggle_look *look = talus_juggle_show_look(show);
    assert_int_equal(look->props[5].kind, TALUS_JUGGLE_RING);
    assert_int_equal(look->props[4].colour, 0xFF0000);
    assert_int_equal(look->props[5].colour, 200);
    assert_near(look->turn, -20, 1e-9);
    assert_near(look->tilt, 20, 1e-9);
    assert_true(look->hides[1] && !look->hides[0] && look->hides_floor);
    assert_string_equal(show->ignored, "stereo");
    talus_juggle_show_free(show);
}

static void a_check_minds_no_speed(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_juggle_check *check = NULL;
    assert_ok(
        talus_juggle_check_new(&check, "pattern=441;bps=1e9;gravity=0;dwell=7", &ctx),
        &ctx);
    assert_true(check->valid);
    talus_juggle_check_free(check);
}

static void refusals_name_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"3;hss=43", "hss must be a valid siteswap"},
        {"3;hss=40", "no hand for the throw"},
        {"7;hss=4;handspec=(1,2)(3,3)", "each of the hands 1 to 4 once"},
        {"3;body=(0,1,2,3,4).", "body, at"},
        {"3;body=(((0).)^9999)^9999", "1,000,000 characters"},
        {"3;colors={mauve}", "colors, at"},
        {"3;prop=torch", "prop must be"},
        {"3;gravty=9", "the nearest is gravity"},
        {"jugglinglab.org/anim?jml=H4sIAAAA", "damaged"},
        {"<jml><pattern>", "line 1: this is not JML"},
        {"<!DOCTYPE jml [<!ENTITY a 'b'>]><jml/>", "declarations of its own"},
        {CASCADE("(1,2,3)", "2"), "its ball"},
        {CASCADE("(1,2,3)", "4"), "path must be a number from 1 to 3"},
        {CASCADE("(1,2)(1,3)", "1"), "must permute"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_juggle_show *show = NULL;
        require(talus_juggle_show_new(&show, cases[i][0], (talus_juggle_pace){0}, &ctx) !=
                    TALUS_OK,
                "%s is performed", cases[i][0]);
        assert_contains(ctx.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounces_have_their_style_and_lose_energy),
        cmocka_unit_test(clubs_turn_once_for_a_3_and_twice_for_a_4_or_5),
        cmocka_unit_test(bodies_go_where_they_are_told),
        cmocka_unit_test(all_kinds_obey_physics),
        cmocka_unit_test(a_hand_siteswap_deals_out_the_throws),
        cmocka_unit_test(other_spellings_move_alike),
        cmocka_unit_test(the_look_is_read),
        cmocka_unit_test(a_check_minds_no_speed),
        cmocka_unit_test(refusals_name_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
