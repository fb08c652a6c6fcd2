#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

/* Each was worked by hand. */
static void text_is_the_official_output_alone(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"123 2", "squares", "17\n"},
        {"4 9223372036854775808", "squares", "4\n"}, /* whole cycles of 8 */
        {"4 5", "blocks", "112\n"},
        {"11 1", "blocks --largest 10", "1 10\n"},
        {"11", "blocks --count --largest 10", "1023\n"},
        {"2 5  3  1", "river", "3 5\n0 1\n"},
        {"3  1 2  3 2  -1 -1", "spies", "1 2\n2 3\n"},
        {"3 3  0 1 1 2 2 1  0 1 1 0 2 1", "cave", "1 0 1 2\n"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const talus_test_result *result =
            talus_test_shell("echo %s | talus olympiad %s", cases[i][0], cases[i][1]);
        assert_int_equal(result->exit_code, 0);
        assert_string_equal(result->out, cases[i][2]);
        result = talus_test_shell("talus olympiad %s %s", cases[i][1], cases[i][0]);
        assert_string_equal(result->out, cases[i][2]);
    }
}

static void each_explains_and_draws(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"squares", "squares.in", "The terms run"},
        {"blocks", "blocks.in", "fewer blocks"},
        {"river", "river.in", "Round k"},
        {"spies", "spies.in", "trail"},
        {"cave", "cave.in", "sweep"},
        {"triangulate", "courtyard.wkt", "n + 2h - 2"},
    };
    const char *plot = talus_test_scratch("plot.svg");
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const talus_test_result *result =
            talus_test_shell("rm -f %s; talus olympiad %s examples/olympiad/%s --explain "
                             "--plot %s && cat %s",
                             plot, cases[i][0], cases[i][1], plot, plot);
        assert_contains(result->out, cases[i][2]);
        assert_contains(result->out, "</svg>");
    }
}

static void refusals_name_the_file_and_the_place(void **state)
{
    (void)state;
    talus_test_refused(1, "standard input: line 2",
                       "printf '5\\nx' | talus olympiad squares");
    talus_test_refused(1, "there is no file 1.in", "talus olympiad river 1.in");
    talus_test_refused(1, "can only be counted", "echo 1001 1 | talus olympiad blocks");
    talus_test_refused(1, "river.in: ", "talus olympiad cave examples/olympiad/river.in");
    talus_test_refused(
        1, "crosses edge 2-3",
        "echo 'POLYGON((0 0,4 4,4 0,0 4,0 0))' | talus olympiad triangulate");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_the_official_output_alone),
        cmocka_unit_test(each_explains_and_draws),
        cmocka_unit_test(refusals_name_the_file_and_the_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
