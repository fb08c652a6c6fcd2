#include "math/statistics.h"

#include "support/testing.h"

static void chi_square_matches_closed_forms(void **state)
{
    (void)state;
    static const double statistics[] = {1e-9, 0.3, 2, 3.9, 17, 400};
    for (size_t i = 0; i < TALUS_COUNT(statistics); i++) {
        const double x = statistics[i];
        assert_near(talus_chi_square_p_value(x, 1) / erfc(sqrt(x / 2)), 1, 1e-12);
        assert_near(talus_chi_square_p_value(x, 2) / exp(-x / 2), 1, 1e-12);
        assert_near(talus_chi_square_p_value(x, 4) / exp(-x / 2), 1 + x / 2, 1e-10);
    }
    /* At its mean, Q(a, a) = 1/2 - 1 / (3 sqrt(2 pi a)) + O(a^-3/2). */
    assert_near(talus_chi_square_p_value(2e8, 2e8), 0.5 - 1 / (3e4 * sqrt(2 * M_PI)),
                1e-11);
    assert_near(talus_chi_square_p_value(5, 0), 1, 0);
    assert_near(talus_chi_square_p_value(INFINITY, 3), 0, 0);
}

static void beta_matches_closed_forms_at_any_shape(void **state)
{
    (void)state;
    static const double shapes[] = {1e-3, 0.02, 0.5, 1, 7, 4000, 1e9, 1e15};
    for (size_t i = 0; i < TALUS_COUNT(shapes); i++) {
        const double s = shapes[i];
        /* Beta(1, s) has the distribution function 1 - (1 - x)^s. */
        assert_near(talus_beta_quantile(0.025, 1, s) / -expm1(log(0.975) / s), 1, 1e-10);
        assert_near(talus_beta_quantile(0.975, 1, s) / -expm1(log(0.025) / s), 1, 1e-10);
        assert_near(talus_beta_quantile(0.975, s, 1) / pow(0.975, 1 / s), 1, 1e-10);
        assert_near(talus_beta_cdf(0.5, s, s), 0.5, 1e-11);
    }
    assert_near(talus_beta_cdf(0.3, 0.5, 0.5), 2 / M_PI * asin(sqrt(0.3)), 1e-13);
    /* At least 2 heads in 4 tosses at 0.3: 1 - 0.7^4 - 4 * 0.3 * 0.7^3. */
    assert_near(talus_beta_cdf(0.3, 2, 3), 0.3483, 1e-13);
    assert_near(talus_beta_quantile(0.975, 1e-12, 6000), 0, 0);
}

static void beta_methods_agree_where_they_meet(void **state)
{
    (void)state;
    assert_near(talus_beta_quantile(0.975, 1e11, 3e11),
                talus_beta_quantile(0.975, 1e11 + 1, 3e11 + 3), 1e-14);
}

static void intervals_match_tables(void **state)
{
    (void)state;
    /* With no successes Wilson's upper end is z^2 / (n + z^2). */
    const talus_interval none = talus_proportion_interval(0, 10);
    assert_near(none.low, 0, 0);
    assert_near(none.high, 3.841458820694124 / 13.841458820694124, 1e-12);

    /* With one degree of freedom t is Cauchy: its 97.5% point is tan(0.475 pi). */
    talus_sample sample = {0};
    talus_sample_add(&sample, 1);
    assert_true(isinf(talus_sample_interval(&sample).high));
    talus_sample_add(&sample, 3);
    assert_near(talus_sample_interval(&sample).high, 2 + tan(0.475 * M_PI), 1e-10);
}

static void dirichlet_draws_follow_their_beta_margins(void **state)
{
    (void)state;
    static const double weights[] = {0.05, 0, 3, 40};
    const double upper_decile = talus_beta_quantile(0.9, 0.05, 43);
    const double median = talus_beta_quantile(0.5, 3, 40.05);
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    double shares[4];
    double below[2] = {0};
    for (int i = 0; i < 20000; i++) {
        talus_dirichlet_draw(shares, weights, 4, &rng);
        assert_near(shares[0] + shares[2] + shares[3], 1, 1e-14);
        below[0] += shares[0] < upper_decile;
        below[1] += shares[2] < median;
    }
    assert_near(below[0] / 20000, 0.9, 0.01);
    assert_near(below[1] / 20000, 0.5, 0.015);

    talus_dirichlet_draw(shares, (const double[]){1e-300, 1e-300}, 2, &rng);
    assert_near(shares[0] + shares[1], 1, 0);
    talus_dirichlet_draw(shares, (const double[]){1e18, 3e18}, 2, &rng);
    assert_near(shares[0], 0.25, 1e-8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chi_square_matches_closed_forms),
        cmocka_unit_test(beta_matches_closed_forms_at_any_shape),
        cmocka_unit_test(beta_methods_agree_where_they_meet),
        cmocka_unit_test(intervals_match_tables),
        cmocka_unit_test(dirichlet_draws_follow_their_beta_margins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
