#include "brute_force.h"

#include "support/testing.h"

enum {
    GOAL = 40,
    DRAWS = 41 /* so that the middle 95% leaves out one draw at each end */
};

/* A die of Pig that showed each face `times` times. */
static talus_pigs_estimate estimate_from(const talus_pigs_rules *rules, double times)
{
    talus_pigs_counts counts = {0};
    for (size_t face = 0; face < 6; face++) {
        talus_pigs_count_roll(&counts, rules, &face, times);
    }
    talus_ctx ctx = {0};
    talus_pigs_estimate estimate;
    assert_ok(talus_pigs_estimate_init(&estimate, rules, &counts, TALUS_PIGS_MODEL_BEST,
                                       1, &ctx),
              &ctx);
    estimate.game.goal = GOAL;
    return estimate;
}

static talus_pigs_solution *solved(const talus_pigs_game *game)
{
    talus_ctx ctx = {0};
    talus_pigs_solution *solution = NULL;
    assert_ok(talus_pigs_solve(&solution, game, &ctx), &ctx);
    return solution;
}

static void flips_and_intervals_match_a_direct_count(void **state)
{
    const talus_pigs_estimate estimate = estimate_from(*state, 20);
    talus_pigs_solution *advice = solved(&estimate.game);
    talus_ctx ctx = {0};
    talus_pigs_uncertainty found;
    assert_ok(talus_pigs_uncertainty_init(&found, advice,
                                          (talus_pigs_draws){&estimate, DRAWS, 7}, &ctx),
              &ctx);
    talus_pigs_solution *draws[DRAWS];
    unsigned below = 0;
    unsigned above = 0;
    for (unsigned i = 0; i < DRAWS; i++) {
        talus_rng rng;
        talus_rng_init(&rng, 7, i);
        talus_pigs_game game;
        talus_pigs_estimate_draw(&game, &estimate, &rng);
        draws[i] = solved(&game);
        below += talus_pigs_solution_win(draws[i], 0, 0) < found.first_player_wins.low;
        above += talus_pigs_solution_win(draws[i], 0, 0) > found.first_player_wins.high;
    }
    assert_int_equal(below, 1);
    assert_int_equal(above, 1);
    uint64_t flips = 0;
    for (unsigned i = 0; i < GOAL * GOAL * GOAL; i++) {
        const talus_pigs_position at = {i / GOAL / GOAL, i / GOAL % GOAL, i % GOAL, 0};
        unsigned against = 0;
        for (unsigned k = 0; k < DRAWS; k++) {
            against += talus_pigs_solution_rolls(draws[k], at) !=
                       talus_pigs_solution_rolls(advice, at);
        }
        assert_near(talus_pigs_flip_chance(&found, at), (double)against / DRAWS, 1e-15);
        flips += against >= 2;
    }
    assert_true(flips > 0);
    assert_int_equal(found.flips, flips);
    for (unsigned i = 0; i < DRAWS; i++) {
        talus_pigs_solution_free(draws[i]);
    }
    talus_pigs_uncertainty_clear(&found);
    talus_pigs_solution_free(advice);
}

static double regret_with(const talus_pigs_rules *rules, double times)
{
    const talus_pigs_estimate estimate = estimate_from(rules, times);
    talus_pigs_solution *advice = solved(&estimate.game);
    talus_ctx ctx = {0};
    talus_pigs_regret regret;
    assert_ok(talus_pigs_measure_regret(&regret, advice,
                                        (talus_pigs_draws){&estimate, 100, 7}, &ctx),
              &ctx);
    talus_pigs_solution_free(advice);
    return regret.mean;
}

static void more_data_loses_less(void **state)
{
    assert_true(regret_with(*state, 5) > 3 * regret_with(*state, 100));
    assert_true(regret_with(*state, 100) > 0);
    assert_near(regret_with(*state, 1e12), 0, 1e-9);
}

static void weights_alone_have_no_uncertainty(void **state)
{
    talus_ctx ctx = {0};
    talus_pigs_estimate estimate;
    assert_ok(
        talus_pigs_estimate_init(&estimate, *state, NULL, TALUS_PIGS_MODEL_BEST, 1, &ctx),
        &ctx);
    talus_pigs_solution *advice = solved(&estimate.game);
    assert_int_equal(
        talus_pigs_draws_check(advice, (talus_pigs_draws){&estimate, 100, 7}, &ctx),
        TALUS_ERR_INPUT);
    assert_contains(ctx.message, "needs a tally");
    talus_pigs_solution_free(advice);
}

static int read_rules(void **state)
{
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    const talus_status status = talus_pigs_rules_builtin(&rules, "pig", &ctx);
    *state = rules;
    return status != TALUS_OK;
}

static int free_rules(void **state)
{
    talus_pigs_rules_free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_and_intervals_match_a_direct_count),
        cmocka_unit_test(more_data_loses_less),
        cmocka_unit_test(weights_alone_have_no_uncertainty),
    };
    return cmocka_run_group_tests(tests, read_rules, free_rules);
}
