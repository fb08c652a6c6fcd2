#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/random.h>

#include "base/decimal.h"
#include "support/testing.h"

static void it_stops_where_the_decimal_does(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        size_t length;
        double value;
    } cases[] = {
        {"-2.5kg", 4, -2.5}, {".5", 2, 0.5},      {"5.", 2, 5},
        {"1,5", 3, 1.5},     {"1.2.3", 3, 1.2},   {"1e", 1, 1},
        {"1e+", 1, 1},       {"1E-3x", 4, 0.001}, {"0x10", 1, 0},
        {"0e999", 5, 0},     {"nan", 0, 7},       {"-.", 0, 7},
        {"", 0, 7},          {"1e-999", 6, 0},    {"1e999", 5, INFINITY},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        double value = 7;
        assert_int_equal(talus_decimal_read(&value, cases[i].text, SIZE_MAX, ','),
                         cases[i].length);
        assert_true(value == cases[i].value);
    }
    double value = 0;
    assert_int_equal(talus_decimal_read(&value, "12345", 2, '.'), 2);
    assert_true(talus_decimal_parse(&value, " 1.5\n"));
    assert_false(talus_decimal_parse(&value, "1.5 s"));
    assert_false(talus_decimal_parse(&value, "1e999"));
}

static void it_rounds_as_the_c_library_does(void **state)
{
    (void)state;
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    for (int trial = 0; trial < 5000; trial++) {
        char text[1100];
        const size_t count = 2 + (size_t)talus_rng_below(&rng, trial % 10 ? 20 : 1000);
        for (size_t i = 0; i < count; i++) {
            text[i] = (char)('0' + talus_rng_below(&rng, 10));
        }
        text[talus_rng_below(&rng, count)] = '.';
        snprintf(text + count, 20, "e%d", (int)talus_rng_below(&rng, 40) - 20);
        double value = 0;
        assert_int_equal(talus_decimal_read(&value, text, SIZE_MAX, '.'), strlen(text));
        assert_true(value == strtod(text, NULL));
    }
    /* Halfway between two doubles, until a digit far down breaks the tie. */
    char tie[1000];
    snprintf(tie, sizeof tie, "9007199254740993.%0900d", 1);
    double value = 0;
    assert_true(talus_decimal_parse(&value, tie) && value == 9007199254740994.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_stops_where_the_decimal_does),
        cmocka_unit_test(it_rounds_as_the_c_library_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
