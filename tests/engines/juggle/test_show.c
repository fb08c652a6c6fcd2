#include <talus/juggle.h>

#include "engines/juggle/physics.h"
#include "support/testing.h"

static talus_juggle_show *show_of(const char *text)
{
    talus_ctx ctx = {0};
    talus_juggle_show *show = NULL;
    assert_ok(talus_juggle_show_new(&show, text, (talus_juggle_pace){0}, &ctx), &ctx);
    return show;
}

static void every_trick_obeys_physics(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_juggle_tricks *known = NULL;
    assert_ok(talus_juggle_tricks_new(&known, &ctx), &ctx);
    assert_true(known->trick_count >= 10);
    for (size_t i = 0; i < known->trick_count; i++) {
        const char *name = known->tricks[i].name;
        talus_test_check_physics(name, strcmp(name, "Fountain") == 0 ? 4 : 3);
    }
    talus_juggle_tricks_free(known);
}

static void patterns_and_routines_obey_physics(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        unsigned balls;
    } cases[] = {
        {"1. Cascade, MM, BM, RR", 3},
        {"Cascade, BB, MM, BM, MM, RR, (near drop), RR, Cascade, BB, MM, BM", 3},
        {"cascade, box, shower, columns, 60,", 3},
        {"Fountain, (6x,2x)*, [43]23, 71", 4},
        {"<3p 3|3p 3>, <4p 3 3|2 2 4p>", 6},
        {"<3p|3p|3p>", 9},
        {"db97531", 7},
        {"1", 1},
        {"2T", 2},
        {"4H0", 2},
        {"(4,4)!", 8},
        {"pattern=3;hands=(-30)(2.5).(30)(-2.5).(-30)(0).;bps=3.5;dwell=1.1", 3},
        {"pattern=423;hands=(10)-t(20,5)(0,30)c(30)(5,-9,8).;gravity=162", 3},
        {"pattern=441;dwell=1.9", 3},
        {"pattern=531;dwell=0.2", 3},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_check_physics(cases[i].text, cases[i].balls);
    }
}

static bool perform(const char *pattern, void *query)
{
    talus_test_check_physics(pattern, ((const talus_juggle_query *)query)->balls);
    return true;
}

static void generated_patterns_obey_physics(void **state)
{
    (void)state;
    talus_juggle_query queries[] = {
        {.balls = 3, .max_throw = 9, .period = 5},
        {.balls = 3, .max_throw = 6, .period = 4, .synchronous = true},
        {.balls = 4, .max_throw = 5, .period = 3, .multiplex = 3},
    };
    for (size_t i = 0; i < TALUS_COUNT(queries); i++) {
        talus_ctx ctx = {0};
        assert_ok(talus_juggle_list(&queries[i], perform, &queries[i], &ctx), &ctx);
    }
}

typedef struct {
    double crossed;      /* the share of the time that the arms are */
    double widest_sweep; /* of any one ball, from side to side */
    double highest_hand;
    double flying; /* balls, on average */
} style;

static style style_of(const char *text)
{
    enum {
        MOMENTS = 6000
    };
    talus_juggle_show *show = show_of(text);
    style seen = {0};
    double least[3] = {INFINITY, INFINITY, INFINITY};
    double most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (unsigned i = 0; i < MOMENTS; i++) {
        talus_juggle_ball balls[3];
        talus_juggle_figure figure;
        (void)talus_juggle_show_pose(balls, &figure, show, show->seconds * i / MOMENTS);
        const talus_juggle_point *hands = figure.hands;
        seen.crossed +=
            hands[TALUS_JUGGLE_RIGHT].x > hands[TALUS_JUGGLE_LEFT].x ? 1.0 / MOMENTS : 0;
        seen.highest_hand = fmax(seen.highest_hand, hands[0].z - figure.shoulders[0].z);
        for (size_t ball = 0; ball < 3; ball++) {
            least[ball] = fmin(least[ball], balls[ball].place.x);
            most[ball] = fmax(most[ball], balls[ball].place.x);
            seen.widest_sweep = fmax(seen.widest_sweep, most[ball] - least[ball]);
            seen.flying += balls[ball].in_hand ? 0 : 1.0 / MOMENTS;
        }
    }
    talus_juggle_show_free(show);
    return seen;
}

static void the_hands_tell_the_tricks_apart(void **state)
{
    (void)state;
    const style cascade = style_of("Cascade");
    const style mills = style_of("Mills Mess");
    const style boston = style_of("Boston Mess");
    assert_true(cascade.crossed == 0 && cascade.widest_sweep > 50);
    assert_true(mills.crossed > 0.3 && mills.crossed < 0.9 && mills.widest_sweep > 50);
    assert_true(boston.crossed > 0.3 && boston.crossed < 0.9 && boston.widest_sweep < 10);
    assert_true(cascade.highest_hand == 0 && style_of("BB").highest_hand > 0);
}

/* A 3 flies for 3 - dwell beats, and one is thrown on each beat. */
static void settings_set_the_timing(void **state)
{
    (void)state;
    assert_near(style_of("3").flying, 3 - 1.3, 0.01);
    assert_near(style_of("pattern=3;dwell=0.5").flying, 3 - 0.5, 0.01);
    assert_near(style_of("pattern=3;hands=(40)(40).").widest_sweep, 80, 12);
    talus_juggle_show *show = show_of("pattern=3;bps=4;fps=50");
    assert_near(show->seconds, show->ladder.beats / 4.0, 1e-9);
    assert_string_equal(show->ignored, "fps");
    talus_juggle_show_free(show);
}

static void transitions_come_only_where_states_differ(void **state)
{
    (void)state;
    talus_juggle_show *show = show_of("Cascade, MM, BM, RR");
    assert_int_equal(show->act_count, 4);
    talus_juggle_show_free(show);
    show = show_of("Cascade, Shower");
    assert_int_equal(show->act_count, 4);
    assert_null(show->acts[1].name);
    assert_string_equal(show->acts[2].name, "Shower");
    assert_null(show->acts[3].name);
    talus_juggle_show_free(show);
}

static void bad_performances_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"432", "not a valid siteswap"},
        {"Cascade, Fountain", "no throws can join"},
        {" , ", "give a pattern"},
        {"pattern=3;hands=(10).", "a throw point and then a catch"},
        {"pattern=3;hands=(10)(a).", "hands, at character 6"},
        {"pattern=3;hands=((10)(30).^999999999)", "at most 200"},
        {"pattern=3;bps=0", "bps must be"},
        {"(3^2002)", "too long"},
        {"{101}", "100 balls"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_juggle_show *show = NULL;
        assert_int_not_equal(
            talus_juggle_show_new(&show, cases[i][0], (talus_juggle_pace){0}, &ctx),
            TALUS_OK);
        assert_contains(ctx.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_trick_obeys_physics),
        cmocka_unit_test(patterns_and_routines_obey_physics),
        cmocka_unit_test(generated_patterns_obey_physics),
        cmocka_unit_test(the_hands_tell_the_tricks_apart),
        cmocka_unit_test(settings_set_the_timing),
        cmocka_unit_test(transitions_come_only_where_states_differ),
        cmocka_unit_test(bad_performances_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
