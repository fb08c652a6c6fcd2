/* Other people's tallies, as they published them, against the counts that they state. */
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void every_file_reads_as_it_is(void **state)
{
    (void)state;
    static const struct {
        const char *file;
        double faces[6];
        double pig_outs;
        double rerolls;
        double hold_at;
    } cases[] = {
        {"kern-rolls.txt", {3607, 4180, 2674, 1057, 363, 73}, 1279, 23, 23},
        {"position-summary.tsv", {3607, 4180, 2674, 1057, 363, 73}, 0, 0, 23},
        {"score-histogram.tsv", {0}, 1279, 23, 23},
        {"rolls-by-position.xlsx", {144, 219, 192, 35, 10, 0}, 0, 0, 0},
        /* 1,391 points for 44 Pig Outs break even at 31.6. */
        {"score-log.txt", {0}, 44, 2, 32},
        {"sixth-graders.csv", {1294, 1344, 767, 365, 137, 32}, 0, 0, 21},
        {"percentages.txt", {0}, 0, 0, 23},
    };
    const char *folder = talus_test_reference("pigs/files");
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const json_t *report =
            talus_test_json("talus pigs estimate '%s/%s' --json", folder, cases[i].file);
        for (size_t face = 0; cases[i].faces[0] > 0 && face < 6; face++) {
            assert_near(
                talus_test_number(talus_test_row(report, "positions", face), "count"),
                cases[i].faces[face], 0);
        }
        if (cases[i].pig_outs > 0) {
            assert_near(talus_test_number(talus_test_row(report, "scores", 0), "count"),
                        cases[i].pig_outs, 0);
        }
        assert_near(talus_test_number(report, "rerolls"), cases[i].rerolls, 0);
        if (cases[i].hold_at > 0) {
            report = talus_test_json("talus pigs expect '%s/%s' --prior 0 --json", folder,
                                     cases[i].file);
            assert_near(ceil(talus_test_number(report, "break_even")), cases[i].hold_at,
                        0);
        }
    }
}

static void the_built_in_counts_are_those_of_kerns_file(void **state)
{
    (void)state;
    const json_t *read =
        talus_test_json("talus pigs estimate '%s' --json",
                        talus_test_reference("pigs/files/kern-rolls.txt"));
    const json_t *built_in = talus_test_json("talus pigs estimate --json");
    static const char *const keys[] = {"positions", "scores", "independence_chi_square"};
    for (size_t i = 0; i < TALUS_COUNT(keys); i++) {
        assert_true(json_equal(json_object_get(read, keys[i]),
                               json_object_get(built_in, keys[i])));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_reads_as_it_is),
        cmocka_unit_test(the_built_in_counts_are_those_of_kerns_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
