#include "support/shell.h"
#include "support/testing.h"

static const char *first_next(const json_t *report)
{
    const char *next =
        json_string_value(json_array_get(json_object_get(report, "next"), 0));
    assert_non_null(next);
    return next;
}

static void a_guess_says_what_confirmed_it(void **state)
{
    (void)state;
    const char *text =
        talus_test_shell("talus seq guess -1 2 -4 8 -16 32 --extend 2")->out;
    assert_contains(text, "fitted on 2 terms and confirmed by 4 more");
    assert_contains(text, "-64, 128\n");
    assert_contains(text, "a guess, not a proof");
    assert_string_equal(first_next(talus_test_json("talus seq guess 16,8,4,2,1 --json")),
                        "1/2");
}

static void counting_commands_pipe_in_every_format(void **state)
{
    (void)state;
    static const char *const formats[] = {"", "--csv", "--json"};
    for (size_t i = 0; i < TALUS_COUNT(formats); i++) {
        const json_t *games = talus_test_json(
            "talus trees count 20 %s | talus seq guess --column zero --json", formats[i]);
        assert_string_equal(first_next(games), "7305767602");
        const json_t *boards = talus_test_json(
            "talus toads census 8 %s | talus seq lookup --builtin --column zero --json",
            formats[i]);
        assert_contains(talus_test_text(boards, "link"), "3,7,16,37,85,199,470,1122");
        const json_t *patterns = talus_test_json(
            "for p in 1 2 3 4 5 6; do talus juggle generate --balls 2 --max-throw 12 "
            "--period $p --count %s; done | talus seq lookup --builtin --json",
            formats[i]);
        assert_string_equal(talus_test_text(talus_test_row(patterns, "matches", 0), "id"),
                            "A065178");
    }
}

static void level_2_counts_fit_nothing(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus trees count 300 --level 2 | talus seq guess --json");
    assert_true(json_is_false(json_object_get(report, "found")));
    assert_contains(talus_test_text(report, "answer"), "Found none");
    assert_int_equal(json_array_size(json_object_get(report, "next")), 0);
    assert_contains(talus_test_text(talus_test_row(report, "searched", 2), "up_to"),
                    "order 12 with degree 20");
    assert_near(talus_test_number(report, "growth"), 5.135, 0.001);
    assert_near(talus_test_number(report, "exponent"), -1.5, 0.01);
}

static void growth_from_few_terms_is_called_rough(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus seq guess 3,7,16,37,85,199,470,1122 --json");
    assert_contains(talus_test_text(report, "growth_formula"), "roughly");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guess_says_what_confirmed_it),
        cmocka_unit_test(counting_commands_pipe_in_every_format),
        cmocka_unit_test(level_2_counts_fit_nothing),
        cmocka_unit_test(growth_from_few_terms_is_called_rough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
