#include <talus/dice.h>

#include "support/shell.h"
#include "support/testing.h"

static void roll(uint64_t *counts, const char *weights, uint64_t times, unsigned threads)
{
    talus_ctx ctx = {.threads = threads};
    talus_die *die = NULL;
    assert_ok(talus_die_parse(&die, weights, &ctx), &ctx);
    assert_ok(talus_die_roll(counts, die, times, 7, &ctx), &ctx);
    talus_die_free(die);
}

static void rolls_are_the_draws_of_the_seeds_first_stream(void **state)
{
    (void)state;
    static const size_t owners[] = {0, 2, 2, 3, 3, 3};
    uint64_t expected[4] = {0};
    talus_rng rng;
    talus_rng_init(&rng, 7, 0);
    for (int i = 0; i < 6000; i++) {
        expected[owners[talus_rng_below(&rng, 6)]]++;
    }
    static const char *const spellings[] = {
        "1,0,2,3", " [2, 0, 4, 6] ",     "1 0 2^1 3",
        "1:0:2:3", "1/6, 0/5, 1/3, 0.5", "5% 0.0 .1 15.0%"};
    for (size_t i = 0; i < TALUS_COUNT(spellings); i++) {
        uint64_t counts[4];
        roll(counts, spellings[i], 6000, 0);
        assert_memory_equal(counts, expected, sizeof counts);
    }
}

/* A remainder of 64 or 128 random bits would give the first face a half, not a third. */
static void weights_of_any_size_have_no_modulo_bias(void **state)
{
    (void)state;
    static const char *const dice[] = {"2^62, 2^63, 1", "2^126, 2^127, 1"};
    for (size_t i = 0; i < TALUS_COUNT(dice); i++) {
        uint64_t counts[3];
        uint64_t threaded[3];
        roll(counts, dice[i], 200000, 1);
        roll(threaded, dice[i], 200000, 3);
        assert_near((double)counts[0] / 200000, 1.0 / 3, 0.004);
        assert_int_equal(counts[0] + counts[1], 200000);
        assert_memory_equal(counts, threaded, sizeof counts);
    }
}

static void the_fit_is_pearsons(void **state)
{
    (void)state;
    static const struct {
        const char *why;
        const char *weights;
        uint64_t counts[4];
        double statistic;
        size_t freedom;
    } cases[] = {
        {"25/10 + 0 + 25/30", "1,2,3", {15, 20, 25}, 10.0 / 3, 2},
        {"rare faces join a neighbour", "1,49,49,1", {3, 57, 40, 0}, 4, 1},
        {"five are just enough", "1,1,1", {5, 5, 5}, 0, 2},
        {"too few", "1,1", {3, 0}, 0, 0},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_die *die = NULL;
        assert_ok(talus_die_parse(&die, cases[i].weights, &ctx), &ctx);
        const talus_die_fit fit = talus_die_test(die, cases[i].counts);
        talus_die_free(die);
        assert_near(fit.statistic, cases[i].statistic, 1e-12);
        require(fit.degrees_of_freedom == cases[i].freedom, "%s", cases[i].why);
    }
}

static void a_long_run_can_be_cancelled(void **state)
{
    (void)state;
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    talus_die *die = NULL;
    uint64_t counts[2];
    assert_ok(talus_die_parse(&die, "1,2", &ctx), &ctx);
    assert_int_equal(talus_die_roll(counts, die, TALUS_DICE_MAX_ROLLS, 1, &ctx),
                     TALUS_ERR_CANCELLED);
    talus_die_free(die);
}

static void the_command_reports_and_refuses(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus dice roll 1,2,3 --times 6000 --seed 1 --json");
    assert_near(talus_test_number(talus_test_row(report, "faces", 0), "expected"), 1000,
                0);
    /* With two degrees of freedom the tail is exp(-x / 2). */
    assert_near(talus_test_number(report, "p_value"),
                exp(-talus_test_number(report, "chi_square") / 2), 1e-12);
    talus_test_refused(1, "weight 2 must be a number", "talus dice roll 1,-2");
    talus_test_refused(1, "weight 2 must be a number", "talus dice roll 1,,2");
    talus_test_refused(1, "\"1/00\"", "talus dice roll 1,1/00");
    talus_test_refused(1, "\"0.5.1\"", "talus dice roll 0.5.1");
    talus_test_refused(1, "common denominator", "talus dice roll 1,0.%07000d", 1);
    talus_test_refused(1, "above 0", "talus dice roll 0,0");
    talus_test_refused(1, "a power may be at most",
                       "talus dice roll 10^99999999999999999999");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rolls_are_the_draws_of_the_seeds_first_stream),
        cmocka_unit_test(weights_of_any_size_have_no_modulo_bias),
        cmocka_unit_test(the_fit_is_pearsons),
        cmocka_unit_test(a_long_run_can_be_cancelled),
        cmocka_unit_test(the_command_reports_and_refuses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
