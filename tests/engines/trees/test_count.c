#include "engines/trees/brute.h"

#include "support/testing.h"

enum {
    PRIME = 1000000007, /* not one of the engine's */
    LARGEST = 2000,
    HIGHEST_LEVEL = 40
};

static unsigned long count_modulo_prime(talus_trees_counts *counts, size_t size,
                                        talus_trees_outcome outcome)
{
    talus_ctx ctx = {0};
    mpz_t count;
    mpz_init(count);
    assert_ok(talus_trees_counts_get(count, counts, size, outcome, &ctx), &ctx);
    const unsigned long residue = mpz_fdiv_ui(count, PRIME);
    mpz_clear(count);
    return residue;
}

static void counts_match_brute_force(void **state)
{
    (void)state;
    for (unsigned level = 1; level <= 5; level++) {
        size_t game_count = 0;
        talus_brute_game *games =
            talus_brute_games(&game_count, TALUS_BRUTE_LARGEST, level);
        unsigned long expected[TALUS_BRUTE_LARGEST + 1][TALUS_TREES_ANY + 1] = {{0}};
        for (size_t i = 0; i < game_count; i++) {
            expected[games[i].size][talus_brute_outcome(&games[i])]++;
            expected[games[i].size][TALUS_TREES_ANY]++;
        }
        free(games);
        talus_ctx ctx = {0};
        talus_trees_counts *counts = NULL;
        assert_ok(talus_trees_counts_new(&counts, TALUS_BRUTE_LARGEST, level, &ctx),
                  &ctx);
        for (size_t size = TALUS_BRUTE_LARGEST; size > 0; size--) {
            for (talus_trees_outcome outcome = 0; outcome <= TALUS_TREES_ANY; outcome++) {
                assert_int_equal(count_modulo_prime(counts, size, outcome),
                                 expected[size][outcome]);
            }
        }
        talus_trees_counts_free(counts);
    }
}

/* Modulo the prime: sets by their number of members and their nodes. */
typedef struct {
    uint64_t by_members[HIGHEST_LEVEL + 1][LARGEST];
    uint64_t all[LARGEST];
} set_table;

static uint64_t divide(uint64_t value, uint64_t divisor)
{
    while (value % divisor != 0) {
        value += PRIME;
    }
    return value / divisor;
}

/* Multiplies by (1 + t x^size)^available, where the engine uses Newton's identities. */
static void offer_members(set_table *sets, uint64_t available, size_t size,
                          talus_trees_family family)
{
    for (unsigned members = family.level; members > 0; members--) {
        uint64_t choices = 1;
        for (unsigned taken = 1; taken <= members; taken++) {
            choices = divide(choices * (available + PRIME + 1 - taken) % PRIME, taken);
            for (size_t total = taken * size; total < family.size; total++) {
                uint64_t *entry = &sets->by_members[members][total];
                *entry =
                    (*entry +
                     choices * sets->by_members[members - taken][total - taken * size]) %
                    PRIME;
            }
        }
    }
    for (unsigned members = 1; members <= family.level && size < family.size; members++) {
        sets->all[size] = (sets->all[size] + sets->by_members[members][size]) % PRIME;
    }
}

static uint64_t count_pairs(const set_table *left, const set_table *right, size_t size)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum = (sum + left->all[i] * right->all[size - 1 - i]) % PRIME;
    }
    return sum;
}

static void compare_with_products(talus_trees_family family, talus_ctx ctx)
{
    static set_table any;
    static set_table losing;
    any = losing = (set_table){.by_members = {{1}}, .all = {1}};
    talus_trees_counts *counts = NULL;
    assert_ok(talus_trees_counts_new(&counts, family.size, family.level, &ctx), &ctx);
    for (size_t size = 1; size <= family.size; size++) {
        const uint64_t games = count_pairs(&any, &any, size);
        const uint64_t lost = count_pairs(&losing, &any, size);
        const uint64_t zero = count_pairs(&losing, &losing, size);
        assert_int_equal(count_modulo_prime(counts, size, TALUS_TREES_ANY), games);
        assert_int_equal(count_modulo_prime(counts, size, TALUS_TREES_ZERO), zero);
        assert_int_equal(count_modulo_prime(counts, size, TALUS_TREES_NEGATIVE),
                         (lost + PRIME - zero) % PRIME);
        offer_members(&any, games, size, family);
        offer_members(&losing, (games + PRIME - lost) % PRIME, size, family);
    }
    talus_trees_counts_free(counts);
}

static void large_counts_match_a_product_formula(void **state)
{
    (void)state;
    static const talus_trees_family families[] = {{.size = 600, .level = 1},
                                                  {.size = LARGEST, .level = 2},
                                                  {.size = 513, .level = 3},
                                                  {.size = 256, .level = 7},
                                                  {.size = 90, .level = HIGHEST_LEVEL}};
    for (size_t i = 0; i < TALUS_COUNT(families); i++) {
        compare_with_products(families[i], (talus_ctx){0});
    }
}

static void every_length_and_path_gives_the_same_counts(void **state)
{
    (void)state;
    for (unsigned size = 1; size <= 70; size++) {
        compare_with_products((talus_trees_family){.size = size, .level = 2 + size % 3},
                              (talus_ctx){.threads = 1});
    }
    compare_with_products((talus_trees_family){.size = 300, .level = 2},
                          (talus_ctx){.threads = 3, .portable = true});
}

static void thinkless_games_number_catalan(void **state)
{
    (void)state;
    const unsigned long size = 20000;
    mpz_t catalan;
    mpz_init(catalan);
    mpz_bin_uiui(catalan, 2 * size, size);
    mpz_divexact_ui(catalan, catalan, size + 1);
    talus_ctx ctx = {0};
    talus_trees_counts *counts = NULL;
    assert_ok(talus_trees_counts_new(&counts, size, 1, &ctx), &ctx);
    assert_int_equal(count_modulo_prime(counts, size, TALUS_TREES_ANY),
                     mpz_fdiv_ui(catalan, PRIME));
    talus_trees_counts_free(counts);
    mpz_clear(catalan);
}

static void a_refusal_names_the_count(void **state)
{
    (void)state;
    /* Catalan(n) is near 4^n / (n^1.5 sqrt(pi)), and log10(4) is 0.60205999. */
    static const struct {
        size_t size;
        const char *count;
    } cases[] = {
        {2000000, "about 10^1204110 games"},
        {1000000000000, "about 10^(0.6021*1000000000000) games"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_trees_counts *counts = NULL;
        assert_int_equal(talus_trees_counts_new(&counts, cases[i].size, 1, &ctx),
                         TALUS_ERR_LIMIT);
        assert_contains(ctx.message, cases[i].count);
        assert_null(counts);
    }
}

static void counting_keeps_to_its_context(void **state)
{
    (void)state;
    talus_trees_counts *counts = NULL;
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    assert_int_equal(talus_trees_counts_new(&counts, 5000, 2, &ctx), TALUS_ERR_CANCELLED);
    ctx = (talus_ctx){.memory_limit = 1000000};
    assert_int_equal(talus_trees_counts_new(&counts, 5000, 2, &ctx), TALUS_ERR_LIMIT);
    assert_int_equal(talus_trees_counts_new(&counts, 0, 2, &ctx), TALUS_ERR_INPUT);
    assert_int_equal(talus_trees_counts_new(&counts, 5, 0, &ctx), TALUS_ERR_INPUT);
    assert_null(counts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_brute_force),
        cmocka_unit_test(large_counts_match_a_product_formula),
        cmocka_unit_test(every_length_and_path_gives_the_same_counts),
        cmocka_unit_test(thinkless_games_number_catalan),
        cmocka_unit_test(a_refusal_names_the_count),
        cmocka_unit_test(counting_keeps_to_its_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
