#include <stdio.h>

#include "engines/olympiad/marking.h"
#include "support/testing.h"

static uint32_t one_round(uint32_t number)
{
    char digits[16];
    snprintf(digits, sizeof digits, "%u", number);
    int sum = 0;
    for (const char *digit = digits; *digit; digit++) {
        sum += (*digit - '0') * (*digit - '0');
    }
    return (uint32_t)sum;
}

static uint32_t solve(uint32_t start, uint64_t rounds)
{
    talus_olympiad_orbit orbit;
    talus_olympiad_squares_solve(&orbit, &(talus_olympiad_squares){start, rounds});
    return orbit.result;
}

/* Every start leads to one of 1 to 810 in a round, so these cover every orbit. */
static void agrees_with_doing_every_round(void **state)
{
    (void)state;
    for (uint32_t i = 1; i <= 2000; i++) {
        const uint32_t start = i <= 1000 ? i : INT32_MAX - (i - 1001) * 1999993;
        uint32_t term = start;
        for (uint64_t rounds = 1; rounds <= 40; rounds++) {
            term = one_round(term);
            assert_int_equal(solve(start, rounds), term);
        }
        /* The cycles have lengths 1 and 8, and 2^63 - 8 is a multiple of 8, as is 40. */
        assert_int_equal(solve(start, INT64_MAX - 7), term);
    }
}

static void wrong_answers_and_inputs_are_named(void **state)
{
    (void)state;
    const talus_olympiad_problem squares = TALUS_OLYMPIAD_SQUARES;
    assert_true(talus_test_accepts(squares,
                                   "\xEF\xBB\xBF"
                                   "111 6\r\n",
                                   " 37\r\n\r\n"));
    talus_test_rejects(squares, "111 6", "61", "expected 37, not \"61\"");
    talus_test_rejects(squares, "111 6", "37.0", "expected 37");
    talus_test_rejects(squares, "111 6", "37 58", "nothing after");
    talus_test_rejects(squares, "111 6", "", "the text ends");
    talus_test_refuses(squares, "0 6", "a starting number from 1");
    talus_test_refuses(squares, "5\n9223372036854775809", "line 2");
    talus_test_refuses(squares, "5 9223372036854775808", "official");
    talus_test_refuses(squares, "5 99999999999999999999999", "a number of rounds");
    talus_test_refuses(squares, "5 2^63", "from 1 to 9223372036854775808");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_doing_every_round),
        cmocka_unit_test(wrong_answers_and_inputs_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
