#include <talus/random.h>
#include <talus/seq.h>

#include "math/integers.h"
#include "support/testing.h"

static talus_seq_guess guess_from(const char *text)
{
    talus_ctx ctx = {0};
    talus_seq_terms terms = {0};
    talus_seq_guess guess = {0};
    assert_ok(talus_seq_terms_parse(&terms, text, strlen(text), NULL, &ctx), &ctx);
    assert_ok(talus_seq_guess_init(&guess, &terms, 1, &ctx), &ctx);
    talus_seq_terms_clear(&terms);
    return guess;
}

static void classical_sequences_give_their_textbook_rules(void **state)
{
    (void)state;
    static const struct {
        const char *terms;
        talus_seq_kind kind;
        const char *formula;
        long next;
        double base;
    } cases[] = {
        {"0,1,3,6,10", TALUS_SEQ_POLYNOMIAL, "a(n) = n*(n + 1)/2", 15, 1},
        {"5 25\n6 36\n7 49\n8 64\n9 81", TALUS_SEQ_POLYNOMIAL, "a(n) = n^2", 100, 1},
        {"0,1,1,2,3,5,8,13", TALUS_SEQ_CONSTANT_RECURRENCE,
         "a(n) = a(n-1) + a(n-2) for n >= 2", 21, 1.618034},
        {"0,0,0,0,1,-2,4,-8,16", TALUS_SEQ_CONSTANT_RECURRENCE,
         "a(n) = -2*a(n-1) for n >= 5", -32, 2},
        {"1,4,6,4,1,0,0,0,0,0", TALUS_SEQ_CONSTANT_RECURRENCE, "a(n) = 0 for n >= 5", 0,
         0},
        {"1,0,1,2,9,44,265,1854,14833,133496", TALUS_SEQ_POLYNOMIAL_RECURRENCE,
         "a(n) = (n - 1)*a(n-1) + (n - 1)*a(n-2) for n >= 2", 1334961, 1},
        {"1,1,2,5,14,42,132,429", TALUS_SEQ_ALGEBRAIC, "x*y^2 - y + 1 = 0", 1430, 4},
        {"1,1,2,4,9,21,51,127,323", TALUS_SEQ_ALGEBRAIC, "x^2*y^2 + (x - 1)*y + 1 = 0",
         835, 3},
        {"0,0,0,1,2,7,22,73,246,844,2936,10334,36736,131709,475714,1729345",
         TALUS_SEQ_ALGEBRAIC, "x*(x + 2)^2*y^2 + (2*x^3 + 3*x^2 + 2*x - 1)*y + x^3 = 0",
         6322534, 4},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_seq_guess guess = guess_from(cases[i].terms);
        require(guess.found, "nothing fits %s", cases[i].terms);
        assert_string_equal(guess.rules[guess.best].formula, cases[i].formula);
        assert_int_equal(guess.best, cases[i].kind);
        assert_true(guess.rules[guess.best].confirmed >= 2);
        assert_int_equal(guess.next_count, 1);
        assert_int_equal(mpz_get_si(guess.next_numerators), cases[i].next);
        assert_near(guess.growth.base, cases[i].base, 1e-3);
        talus_seq_guess_clear(&guess);
    }
}

static void set_apery(mpz_t sum, unsigned long n)
{
    mpz_t a;
    mpz_t b;
    mpz_inits(a, b, NULL);
    for (unsigned long k = 0; k <= n; k++) {
        mpz_bin_uiui(a, n, k);
        mpz_bin_uiui(b, n + k, k);
        mpz_mul(a, a, b);
        mpz_addmul(sum, a, a);
    }
    mpz_clears(a, b, NULL);
}

/* Guesses from the first `shown` values, and must predict all the others. */
static talus_seq_guess predict(mpz_ptr values, size_t shown, size_t count)
{
    talus_ctx ctx = {0};
    talus_seq_guess guess = {0};
    const talus_seq_terms terms = {.values = values, .count = shown};
    assert_ok(talus_seq_guess_init(&guess, &terms, count - shown, &ctx), &ctx);
    assert_int_equal(guess.next_count, count - shown);
    assert_int_equal(guess.rules[guess.best].fitted + guess.rules[guess.best].confirmed,
                     shown);
    for (size_t i = 0; i < guess.next_count; i++) {
        assert_int_equal(mpz_cmp(guess.next_numerators + i, values + shown + i), 0);
        assert_int_equal(mpz_cmp_ui(guess.next_denominators + i, 1), 0);
    }
    return guess;
}

static void aperys_recurrence_predicts_his_sums(void **state)
{
    (void)state;
    const size_t count = 100;
    mpz_ptr values = talus_integers_new(count);
    for (size_t n = 0; n < count; n++) {
        set_apery(values + n, n);
    }
    talus_seq_guess guess = predict(values, 18, count);
    assert_string_equal(
        guess.rules[guess.best].formula,
        "n^3*a(n) = (2*n - 1)*(17*n^2 - 17*n + 5)*a(n-1) - (n - 1)^3*a(n-2) for n >= 2");
    assert_near(guess.growth.base, pow(1 + sqrt(2), 4), 1e-4);
    assert_near(guess.growth.exponent, -1.5, 0.01);
    talus_seq_guess_clear(&guess);
    talus_integers_free(values, count);
}

static long draw_weight(talus_rng *rng)
{
    return (long)talus_rng_below(rng, 19) - 9;
}

static void planted_recurrences_are_recovered(void **state)
{
    (void)state;
    const size_t count = 70;
    for (uint64_t trial = 0; trial < 60; trial++) {
        talus_rng rng;
        talus_rng_init(&rng, 1, trial);
        const size_t order = 1 + trial % 4;
        const bool is_constant = trial % 3 == 0;
        mpz_ptr values = talus_integers_new(count);
        mpz_t factor;
        mpz_init(factor);
        long weights[4][2];
        for (size_t j = 0; j < order; j++) {
            mpz_set_si(values + j, 2 * draw_weight(&rng) + 1);
            weights[j][0] = 2 * draw_weight(&rng) + 1;
            weights[j][1] = is_constant ? 0 : 2 * draw_weight(&rng);
        }
        for (size_t n = order; n < count; n++) {
            for (size_t j = 0; j < order; j++) {
                mpz_set_si(factor, weights[j][0] + weights[j][1] * (long)n);
                mpz_addmul(values + n, factor, values + n - 1 - j);
            }
        }
        talus_seq_guess guess = predict(values, 30, count);
        talus_seq_guess_clear(&guess);
        mpz_clear(factor);
        talus_integers_free(values, count);
    }
}

static void random_terms_fit_nothing(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 300; trial++) {
        talus_rng rng;
        talus_rng_init(&rng, 2, trial);
        talus_seq_terms terms = {.count = 4 + trial % 30};
        terms.values = talus_integers_new(terms.count);
        for (size_t n = 0; n < terms.count; n++) {
            mpz_set_ui(terms.values + n, talus_rng_below(&rng, 100));
        }
        talus_ctx ctx = {0};
        talus_seq_guess guess = {0};
        assert_ok(talus_seq_guess_init(&guess, &terms, 1, &ctx), &ctx);
        require(!guess.found, "trial %d: %s", (int)trial,
                guess.rules[guess.best].formula);
        talus_seq_guess_clear(&guess);
        talus_seq_terms_clear(&terms);
    }
}

static void a_rule_that_one_term_contradicts_is_dropped(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "1,2,4,8,16,31",
        "1,1,2,5,14,42,132,429,1430,4862,16797",
        "2,3,5,7,11,13,17,19,23,29,31,37,41,43,47",
        "1,1,0,0,1,0,0,0,0,1,0,0,0,0,0,0", /* 1 at the squares */
        "7",
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_seq_guess guess = guess_from(cases[i]);
        require(!guess.found, "%s: %s", cases[i], guess.rules[guess.best].formula);
        assert_int_equal(guess.next_count, 0);
        talus_seq_guess_clear(&guess);
    }
}

static void terms_past_those_fitted_are_still_checked(void **state)
{
    (void)state;
    talus_seq_terms terms = {.values = talus_integers_new(600), .count = 600};
    for (size_t n = 0; n < terms.count; n++) {
        mpz_set_ui(terms.values + n, n * n + (n == 590));
    }
    talus_ctx ctx = {0};
    talus_seq_guess guess = {0};
    assert_ok(talus_seq_guess_init(&guess, &terms, 1, &ctx), &ctx);
    assert_false(guess.found);
    talus_seq_guess_clear(&guess);
    ctx.should_cancel = talus_test_always_cancel;
    assert_int_equal(talus_seq_guess_init(&guess, &terms, 1, &ctx), TALUS_ERR_CANCELLED);
    talus_seq_terms_clear(&terms);
}

static void a_mistyped_term_is_pointed_out(void **state)
{
    (void)state;
    talus_seq_guess guess = guess_from("1,4,9,16,25,36,50,64,81,100,121,144,169,196,225");
    assert_true(guess.has_exception);
    assert_int_equal(guess.exception, 6);
    talus_seq_guess_clear(&guess);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classical_sequences_give_their_textbook_rules),
        cmocka_unit_test(aperys_recurrence_predicts_his_sums),
        cmocka_unit_test(planted_recurrences_are_recovered),
        cmocka_unit_test(random_terms_fit_nothing),
        cmocka_unit_test(a_rule_that_one_term_contradicts_is_dropped),
        cmocka_unit_test(terms_past_those_fitted_are_still_checked),
        cmocka_unit_test(a_mistyped_term_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
