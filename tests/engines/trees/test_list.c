#include "engines/trees/brute.h"

#include "support/testing.h"

static talus_status tally_outcome(const talus_trees_node *game, void *tally,
                                  talus_ctx *ctx)
{
    (void)ctx;
    ((uint64_t *)tally)[game->outcome]++;
    ((uint64_t *)tally)[TALUS_TREES_ANY]++;
    return TALUS_OK;
}

static void listing_agrees_with_counting(void **state)
{
    (void)state;
    /* Size 12 is the first with a side of five options. */
    static const talus_trees_family largest[] = {
        {.size = 13, .level = 1},
        {.size = 11, .level = 2},
        {.size = 11, .level = 3},
        {.size = 10, .level = 4},
        {.size = 12, .level = TALUS_TREES_MAX_LEVEL}};
    talus_ctx ctx = {0};
    for (size_t i = 0; i < TALUS_COUNT(largest); i++) {
        for (talus_trees_family family = largest[i]; family.size > 0; family.size--) {
            uint64_t tally[TALUS_TREES_ANY + 1] = {0};
            family.outcome = TALUS_TREES_ANY;
            assert_ok(talus_trees_list(family, tally_outcome, tally, &ctx), &ctx);
            for (family.outcome = 0; family.outcome <= TALUS_TREES_ANY;
                 family.outcome++) {
                uint64_t count = 0;
                assert_ok(talus_trees_list_length(&count, family, &ctx), &ctx);
                assert_int_equal(tally[family.outcome], count);
            }
        }
    }
}

static void an_outcome_filters_the_list(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    uint64_t tally[TALUS_TREES_ANY + 1] = {0};
    const talus_trees_family family = {7, 2, TALUS_TREES_FUZZY};
    assert_ok(talus_trees_list(family, tally_outcome, tally, &ctx), &ctx);
    assert_int_equal(tally[TALUS_TREES_FUZZY], 181);
    assert_int_equal(tally[TALUS_TREES_ANY], 181);
}

typedef struct {
    talus_trees_ranker *ranker;
    unsigned long place;
} walk;

static talus_status check_place(const talus_trees_node *game, void *user, talus_ctx *ctx)
{
    walk *list = user;
    talus_trees_node unranked[TALUS_BRUTE_LARGEST];
    mpz_t rank;
    mpz_init(rank);
    assert_ok(talus_trees_rank(rank, list->ranker, game, ctx), ctx);
    assert_int_equal(mpz_get_ui(rank), list->place++);
    assert_ok(talus_trees_unrank(unranked, list->ranker, rank, ctx), ctx);
    assert_memory_equal(unranked, game, game->size * sizeof *game);
    mpz_clear(rank);
    return TALUS_OK;
}

static void the_list_is_in_order_of_rank(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    for (unsigned level = 1; level <= 4; level++) {
        for (size_t size = 1; size <= TALUS_BRUTE_LARGEST; size++) {
            walk list = {0};
            assert_ok(talus_trees_ranker_new(&list.ranker, size, level, &ctx), &ctx);
            const talus_trees_family family = {size, level, TALUS_TREES_ANY};
            assert_ok(talus_trees_list(family, check_place, &list, &ctx), &ctx);
            assert_int_equal(list.place,
                             mpz_get_ui(talus_trees_ranker_total(list.ranker)));
            talus_trees_ranker_free(list.ranker);
        }
    }
}

static void a_long_list_is_refused_with_its_length(void **state)
{
    (void)state;
    /* Catalan(21), and Catalan(1000), which is 2.046 * 10^597. */
    static const struct {
        size_t size;
        const char *count;
    } cases[] = {{21, "24,466,267,020 games"}, {1000, "about 2.0*10^597 games"}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        uint64_t count = 0;
        const talus_trees_family family = {cases[i].size, 1, TALUS_TREES_ANY};
        assert_int_equal(talus_trees_list_length(&count, family, &ctx), TALUS_ERR_LIMIT);
        assert_contains(ctx.message, cases[i].count);
    }
}

static void a_list_can_be_cancelled(void **state)
{
    (void)state;
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    uint64_t tally[TALUS_TREES_ANY + 1] = {0};
    const talus_trees_family family = {40, 3, TALUS_TREES_ANY};
    assert_int_equal(talus_trees_list(family, tally_outcome, tally, &ctx),
                     TALUS_ERR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listing_agrees_with_counting),
        cmocka_unit_test(an_outcome_filters_the_list),
        cmocka_unit_test(the_list_is_in_order_of_rank),
        cmocka_unit_test(a_long_list_is_refused_with_its_length),
        cmocka_unit_test(a_list_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
