/* Each sequence is made here from its own definition, by another route than the guess. */
#include <string.h>
#include <talus/random.h>
#include <talus/seq.h>

#include "math/integers.h"
#include "support/testing.h"

enum {
    LENGTH = 120
};

/* Bell's triangle. */
static void bell(mpz_ptr a)
{
    mpz_ptr row = talus_integers_new(LENGTH + 1);
    mpz_set_ui(row, 1);
    for (unsigned n = 0; n < LENGTH; n++) {
        mpz_set(a + n, row + n);
        mpz_set(row + n + 1, row);
        for (unsigned k = n + 1; k-- > 0;) {
            mpz_add(row + k, row + k, row + k + 1);
        }
    }
    talus_integers_free(row, LENGTH + 1);
}

/* The number of surjections on to k things, summed over k. */
static void fubini(mpz_ptr a)
{
    mpz_ptr onto = talus_integers_new(LENGTH + 1);
    mpz_set_ui(onto, 1);
    for (unsigned n = 0; n < LENGTH; n++) {
        for (unsigned k = 0; k <= n; k++) {
            mpz_add(a + n, a + n, onto + k);
        }
        for (unsigned k = n + 1; k > 0; k--) {
            mpz_add(onto + k, onto + k, onto + k - 1);
            mpz_mul_ui(onto + k, onto + k, k);
        }
        mpz_set_ui(onto, 0);
    }
    talus_integers_free(onto, LENGTH + 1);
}

static void partitions(mpz_ptr a)
{
    mpz_set_ui(a, 1);
    for (unsigned part = 1; part < LENGTH; part++) {
        for (unsigned n = part; n < LENGTH; n++) {
            mpz_add(a + n, a + n, a + n - part);
        }
    }
}

static void distinct_parts(mpz_ptr a)
{
    mpz_set_ui(a, 1);
    for (unsigned part = 1; part < LENGTH; part++) {
        for (unsigned n = LENGTH; n-- > part;) {
            mpz_add(a + n, a + n, a + n - part);
        }
    }
}

/* The product of (3k + 1)! / (n + k)! for k below n. */
static void alternating_sign_matrices(mpz_ptr a)
{
    mpz_t factorial;
    mpz_init(factorial);
    for (unsigned n = 0; n < 40; n++) {
        mpz_set_ui(a + n, 1);
        for (unsigned k = 0; k < 2 * n; k++) {
            mpz_fac_ui(factorial, k < n ? 3 * k + 1 : k);
            (k < n ? mpz_mul : mpz_divexact)(a + n, a + n, factorial);
        }
    }
    mpz_clear(factorial);
}

static void somos_6(mpz_ptr a)
{
    for (int n = 0; n < 40; n++) {
        mpz_set_ui(a + n, n < 6);
        for (int k = 1; n >= 6 && k <= 3; k++) {
            mpz_addmul(a + n, a + n - k, a + n - 6 + k);
        }
        if (n >= 6) {
            mpz_divexact(a + n, a + n, a + n - 6);
        }
    }
}

static const struct {
    void (*make)(mpz_ptr a);
    size_t given;
    talus_seq_further_kind kind;
    const char *formula;
} known[] = {
    {bell, 9, TALUS_SEQ_EXPONENTIAL, "y = exp(exp(x) - 1)"},
    {fubini, 9, TALUS_SEQ_EXPONENTIAL, "y = 1/(2 - exp(x))"},
    {partitions, 12, TALUS_SEQ_PRODUCT, "(1 - x^n)^(-b(n)) for n >= 1, where b(n) = 1"},
    {distinct_parts, 15, TALUS_SEQ_PRODUCT, "b(n) = b(n-2)"},
    {alternating_sign_matrices, 11, TALUS_SEQ_RATIO_OF_RATIOS,
     "3*(3*n - 2)*(3*n - 4)*a(n-1)^2"},
    {somos_6, 16, TALUS_SEQ_QUADRATIC,
     "a(n)*a(n-6) = a(n-1)*a(n-5) + a(n-2)*a(n-4) + a(n-3)^2"},
};

static talus_seq_study study_of(mpz_ptr values, size_t count, size_t extension)
{
    talus_ctx ctx = {0};
    talus_seq_study study;
    mpz_t one;
    mpz_init_set_ui(one, 1);
    assert_ok(talus_seq_study_init(&study,
                                   &(talus_seq_terms){.values = values, .count = count},
                                   one, extension, &ctx),
              &ctx);
    mpz_clear(one);
    return study;
}

static void further_rules_predict_the_true_terms(void **state)
{
    (void)state;
    for (size_t i = 0; i < TALUS_COUNT(known); i++) {
        mpz_ptr a = talus_integers_new(LENGTH);
        known[i].make(a);
        /* With and without the first term. */
        for (size_t from = 0; from < 2; from++) {
            talus_seq_study study = study_of(a + from, known[i].given, 20);
            assert_int_equal(study.kind, known[i].kind);
            assert_contains(study.rule.formula, from == 0 ? known[i].formula : "=");
            assert_int_equal(study.guess.next_count, 20);
            for (size_t k = 0; k < 20; k++) {
                assert_int_equal(mpz_cmp(study.guess.next_numerators + k,
                                         a + from + known[i].given + k),
                                 0);
            }
            talus_seq_study_clear(&study);
        }
        talus_integers_free(a, LENGTH);
    }
}

static void one_wrong_term_spoils_a_further_rule(void **state)
{
    (void)state;
    for (size_t i = 0; i < TALUS_COUNT(known); i++) {
        mpz_ptr a = talus_integers_new(LENGTH);
        known[i].make(a);
        for (size_t place = 2 + i % 3; place < 24; place += 3) {
            mpz_add_ui(a + place, a + place, 1);
            talus_seq_study study = study_of(a, 24, 0);
            require(!study.kind && !study.guess.found, "sequence %zu, wrong at %zu: %s",
                    i, place, study.kind ? study.rule.formula : "linear");
            talus_seq_study_clear(&study);
            mpz_sub_ui(a + place, a + place, 1);
        }
        talus_integers_free(a, LENGTH);
    }
}

/* Somos-5 also obeys longer rules, each of which leaves some terms out. */
static void a_long_rule_does_not_step_over_a_wrong_term(void **state)
{
    (void)state;
    static const unsigned slipped[] = {1,  1,  1,   1,    1,    2,     3,      5,      12,
                                       37, 83, 274, 1217, 6161, 22833, 165713, 1249441};
    mpz_ptr a = talus_integers_new(LENGTH);
    for (size_t n = 0; n < TALUS_COUNT(slipped); n++) {
        mpz_set_ui(a + n, slipped[n]);
    }
    talus_seq_study study = study_of(a, TALUS_COUNT(slipped), 0);
    assert_false(study.kind || study.guess.found);
    talus_seq_study_clear(&study);
    talus_integers_free(a, LENGTH);
}

static void random_terms_have_no_further_rule(void **state)
{
    (void)state;
    static const unsigned bounds[] = {2, 3, 10, 1000};
    talus_rng rng;
    talus_rng_init(&rng, 19, 0);
    mpz_ptr a = talus_integers_new(LENGTH);
    for (unsigned trial = 0; trial < 272; trial++) {
        const size_t count = 5 + trial % 17;
        mpz_set_ui(a, 1);
        for (size_t n = 1; n < count; n++) {
            /* Level, or rising as counts do. */
            mpz_set_ui(a + n, (unsigned)talus_rng_below(&rng, bounds[trial % 4]));
            mpz_addmul_ui(a + n, a + n - 1, trial / 4 % 2);
        }
        talus_seq_study study = study_of(a, count, 0);
        require(!study.kind, "trial %u: %s", trial, study.rule.formula);
        talus_seq_study_clear(&study);
    }
    talus_integers_free(a, LENGTH);
}

static void a_product_that_fits_by_luck_is_weak(void **state)
{
    (void)state;
    static const unsigned slipped[] = {1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 90, 144};
    mpz_ptr a = talus_integers_new(LENGTH);
    for (size_t n = 0; n < TALUS_COUNT(slipped); n++) {
        mpz_set_ui(a + n, slipped[n]);
    }
    talus_seq_study study = study_of(a, TALUS_COUNT(slipped), 0);
    assert_true(!study.kind || study.is_weak);
    talus_seq_study_clear(&study);
    talus_integers_free(a, LENGTH);
}

static void partitions_are_given_no_exponential_growth(void **state)
{
    (void)state;
    for (size_t which = 0; which < 2; which++) {
        mpz_ptr a = talus_integers_new(LENGTH);
        (which ? distinct_parts : partitions)(a);
        for (size_t count = 5; count < LENGTH; count += 1 + count / 12 * count) {
            talus_seq_study study = study_of(a, count, count % 2 * 5);
            const talus_seq_growth growth = study.guess.growth;
            require(!study.kind || !growth.is_known, "%zu terms: %g", count, growth.base);
            talus_seq_study_clear(&study);
        }
        talus_integers_free(a, LENGTH);
    }
}

static void fractions_are_guessed_and_closed_forms_written(void **state)
{
    (void)state;
    static const struct {
        const char *terms;
        const char *rule;
        const char *closed; /* checked by hand at two values of n */
        const char *next;
    } cases[] = {
        {"[3/2,5/2,7/2,9/2]", "a(n) = (2*n + 3)/2", NULL, "11/2"},
        {"1 1/2 1/3 1/4 1/5 1/6 1/7 1/8", "(n + 1)*a(n) = n*a(n-1)", NULL, "1/9"},
        {"1/3,-2/12,1/12,-1/24,1/48", "2*a(n) = -a(n-1)", "a(n) = (-1/2)^n/3", "-1/96"},
        {"0,1,3,7,15,31,63", "3*a(n-1) - 2*a(n-2)", "a(n) = 2^n - 1", "127/1"},
        {"7,1,2,4,8,16,32", "2*a(n-1)", "for n >= 1, a(n) = 2^n/2", "64/1"},
        {"0,2,8,24,64,160,384", "4*a(n-1) - 4*a(n-2)", "a(n) = n*2^n", "896/1"},
        {"1,1,2,2,3,3,4,4,5,5", "a(n-3)", "a(n) = (2*n + 3)/4 + (-1)^n/4", "6/1"},
        {"0,1,1,2,3,5,8,13", "a(n-1) + a(n-2)",
         "a(n) = sqrt(5)*(((1 + sqrt(5))/2)^n - ((1 - sqrt(5))/2)^n)/5", "21/1"},
        {"1,1,3,7,17,41,99", "2*a(n-1) + a(n-2)",
         "a(n) = ((1 + sqrt(2))^n + (1 - sqrt(2))^n)/2", "239/1"},
        {"3,0,2,3,2,5,5,7,10,12", "a(n-2) + a(n-3)",
         "a(n) = S(n), where S(n) is the sum of r^n over the roots of r^3 - r - 1",
         "17/1"},
        {"3 1/2\n2 1/4\n1 1/8\n0 1/16\n-1 1/32\n", "2*a(n-1) for n >= 0", "a(n) = 2^n/16",
         "1/1"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_seq_terms terms;
        talus_seq_study study;
        mpz_t below;
        mpz_init(below);
        assert_ok(talus_seq_fractions_parse(&terms, below, cases[i].terms,
                                            strlen(cases[i].terms), NULL, &ctx),
                  &ctx);
        assert_ok(talus_seq_study_init(&study, &terms, below, 1, &ctx), &ctx);
        assert_true(study.guess.found);
        assert_contains(study.guess.rules[study.guess.best].formula, cases[i].rule);
        assert_string_equal(study.closed_form ? study.closed_form : "",
                            cases[i].closed ? cases[i].closed : "");
        char next[40];
        gmp_snprintf(next, sizeof next, "%Zd/%Zd", study.guess.next_numerators,
                     study.guess.next_denominators);
        assert_string_equal(next, cases[i].next);
        talus_seq_study_clear(&study);
        talus_seq_terms_clear(&terms);
        mpz_clear(below);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(further_rules_predict_the_true_terms),
        cmocka_unit_test(one_wrong_term_spoils_a_further_rule),
        cmocka_unit_test(a_long_rule_does_not_step_over_a_wrong_term),
        cmocka_unit_test(random_terms_have_no_further_rule),
        cmocka_unit_test(a_product_that_fits_by_luck_is_weak),
        cmocka_unit_test(partitions_are_given_no_exponential_growth),
        cmocka_unit_test(fractions_are_guessed_and_closed_forms_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
