#include <talus/trees.h>

#include "support/testing.h"

static talus_trees_uniformity check(talus_trees_family family, unsigned draws_each,
                                    uint64_t seed)
{
    talus_ctx ctx = {0};
    talus_trees_uniformity result;
    assert_ok(talus_trees_check_uniform(&result, family, draws_each, seed, &ctx), &ctx);
    uint64_t draws = 0;
    for (uint32_t times = 0; times <= result.most; times++) {
        draws += times * result.games_drawn[times];
    }
    assert_int_equal(draws, result.game_count * draws_each);
    free(result.games_drawn);
    result.games_drawn = NULL;
    return result;
}

static void draws_are_uniform_at_each_level_and_outcome(void **state)
{
    (void)state;
    for (unsigned level = 1; level <= 3; level++) {
        for (talus_trees_outcome outcome = 0; outcome <= TALUS_TREES_ANY; outcome++) {
            const talus_trees_uniformity result =
                check((talus_trees_family){6, level, outcome}, 200, level);
            assert_true(result.p_value > 0.001);
            assert_true(result.fewest > 0);
        }
    }
}

/* A sampler that was too even, or streams that overlapped, would bunch them. */
static void p_values_are_themselves_uniform(void **state)
{
    (void)state;
    unsigned quarters[4] = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        const double p =
            check((talus_trees_family){5, 1, TALUS_TREES_ANY}, 30, seed).p_value;
        quarters[(int)(3.999 * p)]++;
    }
    for (size_t i = 0; i < TALUS_COUNT(quarters); i++) {
        assert_in_range(quarters[i], 30, 70); /* 50, with a deviation of 6 */
    }
}

static void a_million_nodes_have_a_quarter_leaves(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    const talus_trees_family family = {1000000, 1, TALUS_TREES_FUZZY};
    talus_trees_sampler *sampler = NULL;
    assert_ok(talus_trees_sampler_new(&sampler, family, &ctx), &ctx);
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    const talus_trees_node *game = NULL;
    assert_ok(talus_trees_sample(&game, sampler, &rng, &ctx), &ctx);
    assert_int_equal(game->size, family.size);
    assert_int_equal(game->outcome, family.outcome);
    size_t leaves = 0;
    for (size_t i = 0; i < family.size; i++) {
        leaves += game[i].size == 1;
    }
    /* In a uniform binary tree they have mean n/4 and deviation sqrt(n)/4. */
    assert_in_range(leaves, 249000, 251000);
    talus_trees_sampler_free(sampler);
}

static void an_empty_or_huge_family_is_refused(void **state)
{
    (void)state;
    static const struct {
        talus_trees_family family;
        talus_status status;
    } cases[] = {
        {{1, 1, TALUS_TREES_FUZZY}, TALUS_ERR_INPUT},
        {{2, 2, TALUS_TREES_ZERO}, TALUS_ERR_INPUT},
        {{TALUS_TREES_MAX_NODES + 1, 1, TALUS_TREES_ANY}, TALUS_ERR_LIMIT},
        {{10001, 2, TALUS_TREES_ANY}, TALUS_ERR_LIMIT},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_trees_sampler *sampler = NULL;
        assert_int_equal(talus_trees_sampler_new(&sampler, cases[i].family, &ctx),
                         cases[i].status);
        assert_null(sampler);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_are_uniform_at_each_level_and_outcome),
        cmocka_unit_test(p_values_are_themselves_uniform),
        cmocka_unit_test(a_million_nodes_have_a_quarter_leaves),
        cmocka_unit_test(an_empty_or_huge_family_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
