#include "brute_force.h"

#include <stdio.h>

#include "support/testing.h"

static unsigned first_hold(const char *text, unsigned me, unsigned them)
{
    const talus_pigs_game game = pig_to(100);
    talus_pigs_strategy *strategy = strategy_for(&game, text, NULL);
    talus_pigs_position position = {.me = me, .them = them};
    while (talus_pigs_strategy_rolls(strategy, position)) {
        position.rolls = ++position.turn;
    }
    talus_pigs_strategy_free(strategy);
    return position.turn;
}

static void strategies_hold_where_they_say(void **state)
{
    (void)state;
    /* Worked by hand for my 10 against their 50, where 90 more would win. */
    static const struct {
        const char *text;
        unsigned hold_at;
    } cases[] = {
        {"hold:20", 20},
        {" Hold at 20 ", 20},
        {"stop-at-20", 20},
        {"20", 20},
        {"hold:500", 90},
        {"rolls:3", 3},
        {"Roll 4 times", 4},
        {"Keep pace and end race", 26},
        {"turn >= 20 + (them - me) / 8", 25},
        {"20 + (them - me) / 8", 25},
        {"TURN ≥ 2 × 3 + 4", 10},
        {"turn > 30 - 10 - 5", 16},
        {"turn >= 2 ^ 2 ^ 2 + -2 ^ 2", 12},
        {"turn >= 0.1 * 30", 3},
        {"roll until turn >= 7", 7},
        {"roll while turn < 7 or turn = 7", 8},
        {"turn >= min(30, (goal - me) / 4, 40)", 23},
        {"turn >= if(them > me and not them >= 60, 33, 11)", 33},
        {"turn >= floor(sqrt(them)) + ceil(1.2) + round(2.5) + abs(me - 12)", 14},
        {"(me + turn) % 25 == 0", 15},
        {"turn >= 1 / (me - 10)", 90},
        {"turn >= 0", 1},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const unsigned got = first_hold(cases[i].text, 10, 50);
        require(got == cases[i].hold_at, "%s holds at %u", cases[i].text, got);
    }
}

static void keep_pace_races_once_anyone_has_71(void **state)
{
    (void)state;
    assert_int_equal(first_hold("keep-pace", 0, 70), 30);
    assert_int_equal(first_hold("keep-pace", 0, 71), 100);
    assert_int_equal(first_hold("keep-pace", 71, 0), 29);
}

static void mistakes_get_their_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "choose optimal"},
        {"optimla", "did you mean \"optimal\""},
        {"hold:0", "whole number from 1"},
        {"hold:-3", "whole number from 1"},
        {"hold:99999999999999999999", "whole number from 1"},
        {"rolls:2.5", "whole number from 1"},
        {"trun >= 20", "column 1: unknown name \"trun\"; did you mean \"turn\""},
        {"turn >= (20", "column 9: this bracket is never closed"},
        {"turn >= 20)", "column 11: this bracket was never opened"},
        {"turn ≥ 2 me", "column 10: an operator"},
        {"turn >= 2,5", "write decimals as 2.5"},
        {"10 < turn < 20", "join two comparisons"},
        {"turn > 20 and 5", "needs a whole condition"},
        {"turn > min(3)", "takes 2 values"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        require(talus_pigs_strategy_check(cases[i][0], &ctx) == TALUS_ERR_INPUT,
                "\"%s\" was accepted", cases[i][0]);
        assert_contains(ctx.message, cases[i][1]);
    }
}

static void length_and_depth_have_limits(void **state)
{
    (void)state;
    char text[TALUS_PIGS_MAX_STRATEGY_LENGTH + 2] = "";
    talus_ctx ctx = {0};
    memset(text, '(', 200);
    assert_int_equal(talus_pigs_strategy_check(text, &ctx), TALUS_ERR_LIMIT);
    memset(text, ' ', sizeof text - 1);
    text[0] = '5';
    assert_int_equal(talus_pigs_strategy_check(text, &ctx), TALUS_ERR_LIMIT);
    text[TALUS_PIGS_MAX_STRATEGY_LENGTH] = '\0';
    assert_ok(talus_pigs_strategy_check(text, &ctx), &ctx);
}

static void a_table_gives_any_choices_and_must_fit_the_goal(void **state)
{
    (void)state;
    const talus_pigs_game game = {3, 0.5, 0, 1, {{1, 0.5}}};
    static const struct {
        const char *lines;
        talus_status status;
    } cases[] = {
        {"1 2\n2\n\n1\n\n\n\n\n\n", TALUS_OK},
        {"\n\n\n\n\n\n\n\n", TALUS_ERR_INPUT},
        {"\n\n\n\n\n\n\n\n\n\n", TALUS_ERR_INPUT},
        {"2 1\n\n\n\n\n\n\n\n\n", TALUS_ERR_INPUT},
        {"3\n\n\n\n\n\n\n\n\n", TALUS_ERR_INPUT},
        {"x\n\n\n\n\n\n\n\n\n", TALUS_ERR_INPUT},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        char text[80];
        snprintf(text, sizeof text, TALUS_PIGS_TABLE_MARK "%s", cases[i].lines);
        talus_ctx ctx = {0};
        talus_pigs_strategy *strategy = NULL;
        assert_int_equal(talus_pigs_strategy_new(&strategy, &game, text, NULL, &ctx),
                         cases[i].status);
        if (strategy) {
            assert_false(
                talus_pigs_strategy_rolls(strategy, (talus_pigs_position){.turn = 1}));
            assert_true(
                talus_pigs_strategy_rolls(strategy, (talus_pigs_position){.turn = 2}));
            assert_true(talus_pigs_strategy_rolls(
                strategy, (talus_pigs_position){.them = 1, .turn = 1}));
            assert_false(talus_pigs_strategy_rolls(
                strategy, (talus_pigs_position){.me = 1, .turn = 1}));
        }
        talus_pigs_strategy_free(strategy);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_gives_any_choices_and_must_fit_the_goal),
        cmocka_unit_test(strategies_hold_where_they_say),
        cmocka_unit_test(keep_pace_races_once_anyone_has_71),
        cmocka_unit_test(mistakes_get_their_place_and_cause),
        cmocka_unit_test(length_and_depth_have_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
