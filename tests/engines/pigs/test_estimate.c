#include <talus/pigs.h>

#include "support/testing.h"

enum {
    DOT,
    NO_DOT,
    RAZORBACK,
    TROTTER,
    SNOUTER,
    JOWLER,
    OTHER
};
enum {
    PIG_OUT,
    SIDER,
    FIVE,
    TEN,
    FIFTEEN,
    SIXTY = 8
};

static int load_rules(void **state)
{
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    const talus_status status = talus_pigs_rules_builtin(&rules, "worksheet", &ctx);
    *state = rules;
    return (int)status;
}

static int free_rules(void **state)
{
    talus_pigs_rules_free(*state);
    return 0;
}

static talus_pigs_estimate estimate_of(const talus_pigs_rules *rules,
                                       const talus_pigs_counts *counts, double prior)
{
    talus_ctx ctx = {0};
    talus_pigs_estimate estimate;
    assert_ok(talus_pigs_estimate_init(&estimate, rules, counts, TALUS_PIGS_MODEL_BEST,
                                       prior, &ctx),
              &ctx);
    return estimate;
}

static void other_is_conditioned_away(void **state)
{
    const talus_pigs_counts counts = {.faces = {2, 1, 1, [OTHER] = 4}};
    const talus_pigs_estimate estimate = estimate_of(*state, &counts, 0);
    assert_int_equal(estimate.model, TALUS_PIGS_MODEL_SINGLES);
    assert_near(estimate.reroll_chance, 0.75, 1e-15);
    assert_near(estimate.game.bust, 2 * 0.5 * 0.25, 1e-15);
    assert_near(talus_pigs_expected_after_roll(&estimate.game, 8, 0),
                (5 * 9 + 6 * 13 + 28) / 16.0, 1e-14);
}

static void mixed_rolls_are_shared_as_chart_one_suggests(void **state)
{
    /* Razorback with Trotter, and either with Snouter, are as 2 * 2 to 2 * 1 + 2 * 1. */
    const talus_pigs_counts counts = {
        .faces = {0, 0, 2, 2, 1}, .outcomes = {2}, .mixed = 6};
    const talus_pigs_estimate estimate = estimate_of(*state, &counts, 0);
    assert_near(estimate.outcome_chances[TEN], 3.0 / 8, 1e-15);
    assert_near(estimate.outcome_chances[FIFTEEN], 3.0 / 8, 1e-15);
}

/* With a weight of 1 on each of nine scores, an unseen one is Beta(1, n): 1 - (1 - p)^n.
 */
static void an_unseen_score_is_rare_but_possible(void **state)
{
    const talus_pigs_counts counts = {.outcomes = {20, 22, 50}};
    const talus_pigs_estimate estimate = estimate_of(*state, &counts, 10);
    talus_ctx ctx = {0};
    talus_pigs_intervals intervals;
    assert_ok(talus_pigs_estimate_intervals(&intervals, &estimate, &ctx), &ctx);
    assert_near(estimate.outcome_chances[SIXTY], 1.0 / 101, 1e-15);
    assert_near(intervals.outcomes[SIXTY].low, 1 - pow(0.975, 0.01), 1e-10);
    assert_near(intervals.outcomes[SIXTY].high, 1 - pow(0.025, 0.01), 1e-10);
}

/* Pig Out is 2p(1 - p) here, whose standard error is |2 - 4p| * sqrt(p(1 - p) / n). */
static void sampled_intervals_agree_with_the_delta_method(void **state)
{
    const talus_pigs_counts counts = {.faces = {20000, 80000}};
    const talus_pigs_estimate estimate = estimate_of(*state, &counts, 0);
    talus_ctx ctx = {0};
    talus_pigs_intervals intervals;
    assert_ok(talus_pigs_estimate_intervals(&intervals, &estimate, &ctx), &ctx);
    const double margin = 1.96 * 1.2 * sqrt(0.16 / 100000);
    assert_near(intervals.outcomes[PIG_OUT].low, 0.32 - margin, margin / 20);
    assert_near(intervals.outcomes[PIG_OUT].high, 0.32 + margin, margin / 20);
}

static void dependence_is_measured_as_by_hand(void **state)
{
    /* 25, 50 and 25 are expected, so the statistic is 1 + 2 + 1: a z of 2. */
    talus_pigs_counts counts = {0};
    talus_pigs_count_roll(&counts, *state, (size_t[]){DOT, DOT}, 30);
    talus_pigs_count_roll(&counts, *state, (size_t[]){DOT, NO_DOT}, 40);
    talus_pigs_count_roll(&counts, *state, (size_t[]){NO_DOT, NO_DOT}, 30);
    talus_pigs_independence test = talus_pigs_test_independence(*state, &counts);
    assert_near(test.statistic, 4, 1e-12);
    assert_near(test.p_value, erfc(sqrt(2)), 1e-10);
    memset(counts.pairs, 0, sizeof counts.pairs);
    test = talus_pigs_test_independence(*state, &counts);
    assert_true(test.from_scores);
    assert_near(test.statistic, 4, 1e-12);
}

/* Checks the simulated rolls and the test at once: each would fail if the other were
 * wrong. */
static void independent_pigs_fail_the_test_once_in_twenty(void **state)
{
    const talus_pigs_counts truth = {.faces = {30, 35, 22, 9, 3, 1}};
    const talus_pigs_estimate estimate = estimate_of(*state, &truth, 0);
    double rejections = 0;
    double razorbacks = 0;
    for (uint64_t sample = 0; sample < 600; sample++) {
        talus_rng rng;
        talus_rng_init(&rng, 1, sample);
        talus_pigs_counts counts = {0};
        for (int roll = 0; roll < 400; roll++) {
            talus_pigs_count_roll(&counts, *state,
                                  talus_pigs_draw_roll(&estimate, &rng).faces, 1);
        }
        rejections += talus_pigs_test_independence(*state, &counts).p_value < 0.05;
        razorbacks += counts.faces[RAZORBACK];
    }
    assert_near(rejections / 600, 0.05, 0.025);
    assert_near(razorbacks / (600 * 800), 0.22, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_is_conditioned_away),
        cmocka_unit_test(mixed_rolls_are_shared_as_chart_one_suggests),
        cmocka_unit_test(an_unseen_score_is_rare_but_possible),
        cmocka_unit_test(sampled_intervals_agree_with_the_delta_method),
        cmocka_unit_test(dependence_is_measured_as_by_hand),
        cmocka_unit_test(independent_pigs_fail_the_test_once_in_twenty),
    };
    return cmocka_run_group_tests(tests, load_rules, free_rules);
}
