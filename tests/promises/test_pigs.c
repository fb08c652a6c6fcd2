#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

#define LOG "tests/promises/files/pigs-log-v1.csv"

/* A fifth of the rolls tangle; of the rest, 9 in 16 score 6, and 1 in 16 scores 10. */
static void a_rule_file_of_format_1_opens(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(
        "talus pigs expect --rules tests/promises/files/pigs-rules-v1.ini --json");
    assert_near(talus_test_number(report, "roll_mean"), 0.8 * 64 / 16, 1e-14);
    assert_near(talus_test_number(report, "slope"), 0.8 * 10 / 16, 1e-14);
    assert_near(talus_test_number(report, "goal"), 30, 0);
}

static void a_roll_log_of_format_1_is_a_tally_and_resumes(void **state)
{
    (void)state;
    assert_near(
        talus_test_number(talus_test_json("talus pigs estimate " LOG " --json"), "rolls"),
        7, 0);
    const char *copy = talus_test_scratch("log.csv");
    const json_t *report =
        talus_test_json("cp " LOG " %s && talus pigs play --log %s --json", copy, copy);
    assert_string_equal(talus_test_text(talus_test_row(report, "players", 1), "name"),
                        "Blue");
    assert_near(talus_test_number(report, "goal"), 50, 0);
    assert_true(talus_test_number(report, "turn") > 0 &&
                json_is_true(json_object_get(report, "simulated")));
    talus_test_refused(
        1, "needs a newer talus",
        "sed s/format,1/format,2/ " LOG " > %s && talus pigs play --log %s", copy, copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_file_of_format_1_opens),
        cmocka_unit_test(a_roll_log_of_format_1_is_a_tally_and_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
