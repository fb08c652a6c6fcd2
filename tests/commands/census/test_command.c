#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

/* By hand: of the nine boards of length 2, only "T." and ".F" have a move. */
static void short_boards_are_counted_in_each_format(void **state)
{
    (void)state;
    assert_string_equal(talus_test_shell("talus toads census 2 --b-file Zero")->out,
                        "1 3\n2 7\n");
    const json_t *row =
        talus_test_row(talus_test_json("talus toads census 2 --json"), "lengths", 1);
    static const char *const keys[] = {"fuzzy", "positive", "negative", "n", "zero"};
    static const double counts[] = {0, 1, 1, 2, 7};
    for (size_t i = 0; i < TALUS_COUNT(keys); i++) {
        assert_near(talus_test_number(row, keys[i]), counts[i], 0);
    }
}

static void a_killed_run_resumes(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("killed");
    const talus_test_result *resumed = talus_test_shell(
        "f=%s; talus toads census 19 --threads 1 --checkpoint $f >/dev/null & "
        "until grep -qs 'classes\": \\[\\[' $f; do sleep 0.01; done; kill -KILL $!; "
        "wait; "
        "talus toads census 19 --checkpoint $f",
        path);
    assert_contains(resumed->err, "resuming");
    assert_string_equal(resumed->out, talus_test_shell("talus toads census 19")->out);
}

static void refusals_leave_the_file_alone(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("notes");
    talus_test_write(path, "my notes\n");
    talus_test_refused(1, "not the checkpoint", "talus toads census 5 --checkpoint %s",
                       path);
    assert_string_equal(talus_test_shell("cat %s", path)->out, "my notes\n");
    talus_test_refused(
        1, "checkpoint of length 12",
        "talus toads census 5 --checkpoint tests/promises/files/census-v1.json");
    talus_test_refused(1, "cannot write", "talus toads census 5 --checkpoint %s/x", path);
    talus_test_refused(1, "of memory", "talus toads census 32");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_boards_are_counted_in_each_format),

        cmocka_unit_test(a_killed_run_resumes),
        cmocka_unit_test(refusals_leave_the_file_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
