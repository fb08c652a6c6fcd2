#include <talus/random.h>

#include "support/testing.h"

/* The known answer for a zero counter and key, from the Random123 distribution. */
static void the_first_block_is_philox(void **state)
{
    (void)state;
    static const uint64_t known[] = {0x16554d9eca36314c, 0xdb20fe9d672d0fdc,
                                     0xd7e772cee186176b, 0x7e68b68aec7ba23b};
    talus_rng rng;
    talus_rng_init(&rng, 0, 0);
    for (size_t i = 0; i < TALUS_COUNT(known); i++) {
        assert_true(talus_rng_next(&rng) == known[i]);
    }
}

/* Reducing modulo 3 * 2^62 would put half of the draws in the lowest third. */
static void bounded_draws_have_no_modulo_bias(void **state)
{
    (void)state;
    enum {
        DRAWS = 30000
    };
    talus_rng rng;
    talus_rng_init(&rng, 1, 2);
    mpz_t bound;
    mpz_t draw;
    mpz_init_set_ui(bound, 3);
    mpz_mul_2exp(bound, bound, 126);
    mpz_init(draw);
    double low = 0;
    double big_low = 0;
    for (int i = 0; i < DRAWS; i++) {
        low += talus_rng_below(&rng, UINT64_C(3) << 62) >> 62 == 0;
        talus_rng_below_big(draw, &rng, bound);
        assert_true(mpz_cmp(draw, bound) < 0);
        big_low += mpz_sizeinbase(draw, 2) <= 126;
    }
    mpz_clears(bound, draw, NULL);
    assert_near(low / DRAWS, 1.0 / 3, 0.012);
    assert_near(big_low / DRAWS, 1.0 / 3, 0.012);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_block_is_philox),
        cmocka_unit_test(bounded_draws_have_no_modulo_bias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
