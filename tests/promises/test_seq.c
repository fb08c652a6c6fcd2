#include "support/shell.h"
#include "support/testing.h"

static void a_copy_of_format_1_opens(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(
        "talus seq lookup 2,3,5,8,13 --copy tests/promises/files/oeis-v1.txt --json");
    const json_t *match = talus_test_row(report, "matches", 0);
    assert_string_equal(talus_test_text(match, "id"), "A000045");
    assert_string_equal(talus_test_text(match, "name"), "Fibonacci numbers");
    assert_near(talus_test_number(report, "sequences"), 3, 0);
}

static void a_later_format_is_refused(void **state)
{
    (void)state;
    talus_test_refused(1, "run talus seq import again",
                       "sed 's/format 1/format 2/' tests/promises/files/oeis-v1.txt | "
                       "talus seq lookup 2,3,5 --copy -");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_of_format_1_opens),
        cmocka_unit_test(a_later_format_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
