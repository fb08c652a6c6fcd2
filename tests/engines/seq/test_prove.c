#include <talus/seq.h>

#include "support/testing.h"

static talus_seq_proof compare(const char *a, const char *b)
{
    talus_ctx ctx = {0};
    talus_seq_series *series[2] = {NULL};
    talus_seq_proof proof = {0};
    assert_ok(talus_seq_series_parse(&series[0], a, strlen(a), &ctx), &ctx);
    assert_ok(talus_seq_series_parse(&series[1], b, strlen(b), &ctx), &ctx);
    assert_ok(talus_seq_proof_init(&proof, series[0], series[1], &ctx), &ctx);
    talus_seq_series_free(series[0]);
    talus_seq_series_free(series[1]);
    return proof;
}

static void catalans_series_is_recognised_in_every_dress(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "y = 1/(1 - xy)",
        "y = (1 - s)/(2x), s^2 = 1 - 4x; 1",
        "xy\u00B2 \u2212 y + 1 = 0; 1, 1, 2, 5, 14",
        "A(x) = 1 + x*A(x)^2",
        "y(x) == 1 + x*y(x)**2",
        "C = 1 + x C^{2}",
        "y = 1 + x y^(2)",
        "\uFEFF# Games, and the empty one\r\ny = 1 + G\r\nG = x(1 + G)^2\r\n",
        "(x y^2 - y + 1)^2 (y - 1 - x - 2x^2) = 0; 1, 1, 2, 5",
    };
    for (size_t i = 0; i < TALUS_COUNT(forms); i++) {
        talus_seq_proof proof = compare("y = 1 + x y^2", forms[i]);
        require(proof.equal, "%s", forms[i]);
        assert_string_equal(proof.equations[1], "x*y^2 - y + 1 = 0");
        assert_contains(proof.steps[proof.step_count - 1].claim, "A = B");
        talus_seq_proof_clear(&proof);
    }
}

static void the_first_difference_is_found_however_late(void **state)
{
    (void)state;
    static const struct {
        const char *a;
        const char *b;
        size_t place;
        const char *coefficients[2];
    } cases[] = {
        {"y^2 = 1 + x; 1", "y^2 = 1 + x; -1", 0, {"1", "-1"}},
        {"y^2 = 1 + x; 1", "y = 1 + x/2", 2, {"-1/8", "0"}},
        {"y = 1 + x y^2", "y = (1 - 2x)/(1 - 3x + x^2)", 4, {"14", "13"}},
        {"y = 1/(1 - x)", "y = (1 - x^150)/(1 - x)", 150, {"1", "0"}},
        /* Two roots of one equation, 1 + x^3 sqrt(1 + x) and its conjugate. */
        {"(y - 1)^2 = x^6 (1 + x); 1,0,0,1",
         "(y - 1)^2 = x^6 (1 + x); 1,0,0,-1",
         3,
         {"1", "-1"}},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_seq_proof proof = compare(cases[i].a, cases[i].b);
        assert_false(proof.equal);
        assert_int_equal(proof.first_difference, cases[i].place);
        assert_string_equal(proof.coefficients[0], cases[i].coefficients[0]);
        assert_string_equal(proof.coefficients[1], cases[i].coefficients[1]);
        talus_seq_proof_clear(&proof);
    }
}

static void another_order_is_tried_when_the_resultants_vanish(void **state)
{
    (void)state;
    /* The terms come from iterating the equations. */
    static const char system[] =
        "A = 1 + x(3B + 1), B = 1 - x(DC + BD + A), C = 1 + x(1 - B - A), D = 1 + x,"
        "y = AC - CB; 0, 7, -14, -22, 172, -198, -741, 2689";
    talus_seq_proof proof = compare(system, "y = 7x - 14x^2");
    assert_int_equal(proof.first_difference, 3);
    talus_seq_proof_clear(&proof);
}

static void the_certificate_shows_the_lowest_term(void **state)
{
    (void)state;
    /* By hand: (1 + xz)^2 - 1 - 4x = (2z - 4)x + z^2 x^2. */
    talus_seq_proof proof = compare("y^2 = 1 + 4x; 1", "(y - 1)(y + 1) = 4x; 1, 2, -2");
    assert_contains(proof.steps[proof.step_count - 2].claim, "y = 1 + x*z");
    assert_string_equal(proof.steps[proof.step_count - 2].formula, "2*(z - 2)*x");
    talus_seq_proof_clear(&proof);
}

static void an_unclear_series_is_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        talus_status status;
        const char *cause;
    } cases[] = {
        {"y^2 = 1 + x", TALUS_ERR_INPUT, "has 2 solutions; choose one"},
        {"y^2 = x^2 (1 + x); 0", TALUS_ERR_INPUT, "give more terms"},
        {"y^2 = x; 0, 1", TALUS_ERR_INPUT, "no solution"},
        {"y = 1 + x y^2; 1, 1, 2, 6", TALUS_ERR_INPUT, "up to x^3"},
        {"C = 1 + x C^2, F = 1 + x(C-1)F, y = x(C-1)F^2; 0,0,0", TALUS_ERR_INPUT,
         "eliminating letters"},
        {"y(y - 1)/(y - 1) = 0; 1", TALUS_ERR_INPUT, "clearing fractions"},
        {"x y = 1", TALUS_ERR_INPUT, "no power series"},
        {"y = y", TALUS_ERR_INPUT, "do not determine y"},
        {"y = 1 + z y^2", TALUS_ERR_INPUT, "do not determine y"},
        {"y(x) = x + y(x^2)", TALUS_ERR_INPUT, "not algebraic"},
        {"y = sqrt(1 - 4x)", TALUS_ERR_INPUT, "s^2 = 1 - 4x"},
        {"y = 1/2x", TALUS_ERR_INPUT, "two readings"},
        {"y = 1/(x - x)", TALUS_ERR_INPUT, "divides by 0"},
        {"y = (1 + x)^(1/2)", TALUS_ERR_INPUT, "a whole exponent"},
        {"y = (1 + x", TALUS_ERR_INPUT, "ends where"},
        {"y^25 = 1 + x", TALUS_ERR_LIMIT, "the limit is"},
        {"y = ((9^200)^200)^200", TALUS_ERR_LIMIT, "bits"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_seq_series *series = NULL;
        const char *text = cases[i].text;
        require(talus_seq_series_parse(&series, text, strlen(text), &ctx) ==
                    cases[i].status,
                "%s: %s", text, ctx.message);
        assert_contains(ctx.message, cases[i].cause);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(catalans_series_is_recognised_in_every_dress),
        cmocka_unit_test(the_first_difference_is_found_however_late),
        cmocka_unit_test(another_order_is_tried_when_the_resultants_vanish),
        cmocka_unit_test(the_certificate_shows_the_lowest_term),
        cmocka_unit_test(an_unclear_series_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
