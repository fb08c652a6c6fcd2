/* What holds for every command, shown on a few. */
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void mistakes_get_their_cause_and_exit_code(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        int exit_code;
        const char *cause;
    } cases[] = {
        {"pgis solve", 2, "did you mean \"pigs\""},
        {"pigs slove", 2, "did you mean \"pigs solve\""},
        {"pigs solve --gaol 5", 2, "did you mean --goal"},
        {"pigs solve --goal", 2, "needs a value"},
        {"pigs solve --goal ten", 2, "needs a whole number"},
        {"pigs solve --goal 5 --goal 6", 2, "given twice"},
        {"pigs solve --json --csv", 2, "choose one of"},
        {"pigs solve --table none", 2, "no table \"none\""},
        {"pigs solve --plot plot.png", 2, ".svg"},
        {"pigs solve --goal 10^9", 1, "cannot be 10^9"},
        {"pigs solve --rules pgi", 1, "did you mean pig"},
        {"pigs solve missing.csv", 1, "cannot read missing.csv"},
        {"pigs solve examples", 1, "Is a directory"},
        {"pigs solve /dev/zero", 1, "larger than the limit"},
        {"pigs solve >/dev/full", 1, "No space left"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(cases[i].exit_code, cases[i].cause, "talus %s",
                           cases[i].words);
    }
}

static void every_level_has_help(void **state)
{
    (void)state;
    assert_contains(talus_test_shell("talus")->out, "Groups:");
    assert_contains(talus_test_shell("talus pigs")->out, "Verbs:");
    assert_contains(talus_test_shell("talus help pigs solve")->out, "--goal N");
    assert_contains(talus_test_shell("talus --version")->out, talus_version());
}

static void a_dash_is_input_and_a_negative_is_a_value(void **state)
{
    (void)state;
    assert_near(talus_test_number(
                    talus_test_json(
                        "talus pigs solve - --prior=0 --json <examples/class-tally.csv"),
                    "hold_at"),
                21, 0);
    assert_string_equal(
        talus_test_text(talus_test_json("talus cgt eval -1/2 --json"), "value"), "-1/2");
}

static void the_printed_seed_repeats_the_run(void **state)
{
    (void)state;
    const talus_test_result *first =
        talus_test_shell("talus dice roll 1,2 --times 99 --json");
    assert_contains(first->err, "--seed");
    assert_null(strchr(first->out, '\033'));
    const talus_test_result *again =
        talus_test_shell("talus dice roll 1,2 --times 99 --json --seed %.0f",
                         talus_test_number(first->json, "seed"));
    assert_string_equal(again->out, first->out);
    assert_string_equal(again->err, "");
}

static void a_failed_write_leaves_the_good_file(void **state)
{
    (void)state;
    static const char *const failures[] = {
        "ulimit -f 1; talus pigs solve --plot kept",
        "ulimit -f 1; talus pigs solve --policy kept",
        /* Interrupted once its draft has appeared. */
        ("talus trees list 19 --output kept &"
         " until [ -s kept.part-* ]; do sleep 0.01; done; kill -TERM $!; wait $!"),
    };
    const char *folder = talus_test_scratch("writes");
    for (size_t i = 0; i < TALUS_COUNT(failures); i++) {
        const talus_test_result *result =
            talus_test_shell("mkdir -p %s && cd %s && echo earlier >kept "
                             "&& ! (%s) && ls && cat kept",
                             folder, folder, failures[i]);
        require(strcmp(result->out, "kept\nearlier\n") == 0, "%s\n%s%s", failures[i],
                result->out, result->err);
    }
}

static void a_closed_pipe_ends_a_listing_quietly(void **state)
{
    (void)state;
    const talus_test_result *result =
        talus_test_shell("talus trees list 19 | head -n 2 | wc -l");
    assert_string_equal(result->out, "2\n");
    assert_string_equal(result->err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_get_their_cause_and_exit_code),
        cmocka_unit_test(every_level_has_help),
        cmocka_unit_test(a_dash_is_input_and_a_negative_is_a_value),
        cmocka_unit_test(the_printed_seed_repeats_the_run),
        cmocka_unit_test(a_failed_write_leaves_the_good_file),
        cmocka_unit_test(a_closed_pipe_ends_a_listing_quietly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
