#include "judge/compare.h"

#include "judge/settings.h"
#include "support/testing.h"

/* The reason for a rejection, or the fault in the flags; "" if it is accepted. */
static const char *complaint(const char *flag_text, const char *output_text,
                             const char *answer_text)
{
    static talus_ctx ctx;
    ctx = (talus_ctx){0};
    talus_arena arena = {0};
    talus_flags flags = {0};
    talus_buffer output = {0};
    talus_buffer answer = {0};
    assert_true(talus_flags_add(&flags, &arena, flag_text));
    talus_buffer_add_text(&output, output_text);
    talus_buffer_add_text(&answer, answer_text);
    talus_comparison rules;
    const bool accepts = talus_comparison_parse(&rules, flags.words, &ctx) == TALUS_OK &&
                         talus_comparison_accepts(&rules, &output, &answer, &ctx);
    talus_buffer_clear(&output);
    talus_buffer_clear(&answer);
    talus_arena_clear(&arena);
    assert_true(accepts == (*ctx.message == '\0'));
    return ctx.message;
}

/* The rulings follow the problem package format's default validator. */
static void words_are_compared_as_the_flags_say(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        {"", " yes\r\n\r\n2\t3", "YES 2 3\n", ""},
        {"", "", "\n", ""},
        {"", "1\n2\n4\n", "1 2 3", "line 3: expected \"3\", not \"4\""},
        {"", "1", "1 2", "line 1: expected \"2\", but the output ends"},
        {"", "1\n2", "1", "line 2: expected nothing more, not \"2\""},
        {"", "1.0", "1", "line 1: expected \"1\", not \"1.0\""},
        {"case_sensitive", "yes", "YES", "line 1: expected \"YES\", not \"yes\""},
        {"space_change_sensitive", "a b\n", "A B\n", ""},
        {"space_change_sensitive", "a  b\n", "a b\n", "line 1: the white space differs"},
        {"space_change_sensitive", "a", "a\n", "line 1: the white space differs"},
        {"float_tolerance", "1", "1", "float_tolerance needs a number, 0 or more"},
        {"float_tolerance -1", "1", "1", "float_tolerance needs a number, 0 or more"},
        {"float_tolerance inf", "1", "1", "float_tolerance needs a number, 0 or more"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_string_equal(complaint(cases[i][0], cases[i][1], cases[i][2]),
                            cases[i][3]);
    }
}

static void only_finite_decimals_come_within_a_tolerance(void **state)
{
    (void)state;
    static const struct {
        const char *flags;
        const char *output;
        const char *answer;
        bool is_accepted;
    } cases[] = {
        {"float_absolute_tolerance 0.5", "1.5", "1", true},
        {"float_absolute_tolerance 0.5", "1001", "1000", false},
        {"float_relative_tolerance 0.01", "1.001E3", "1000", true},
        {"float_relative_tolerance 0.01", "0.001", "0", false},
        {"float_tolerance 0.01", "1001 -0.001", "1000 0", true},
        {"float_tolerance 1e300", "nan", "1", false},
        {"float_tolerance 1e300", "-nan", "1", false},
        {"float_tolerance 1e300", "1", "nan", false},
        {"float_tolerance 1e300", "inf", "1e300", false},
        {"float_tolerance 1e300", "1", "inf", false},
        {"float_tolerance 1e300", "1e999", "1e300", false},
        {"float_tolerance 1e300", "-1.7e308", "1.7e308", false},
        {"float_tolerance 1", "0x1", "1", false},
        {"float_tolerance 1", "1x", "1", false},
        {"float_tolerance 1", "-", "0", false},
        {"float_tolerance 1", "", "0", false},
        {"float_tolerance 1", "INF", "inf", true}, /* the same word */
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const char *reason = complaint(cases[i].flags, cases[i].output, cases[i].answer);
        require((*reason == '\0') == cases[i].is_accepted, "%s for %s: \"%s\"",
                cases[i].output, cases[i].answer, reason);
    }
}

static void a_long_word_is_quoted_where_it_differs(void **state)
{
    (void)state;
    char output[201] = {0};
    char answer[201] = {0};
    memset(output, '0', 200);
    memset(answer, '0', 200);
    output[150] = '7';
    assert_contains(complaint("", output, answer), "not \"...000000000000000000007000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_are_compared_as_the_flags_say),
        cmocka_unit_test(only_finite_decimals_come_within_a_tolerance),
        cmocka_unit_test(a_long_word_is_quoted_where_it_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
