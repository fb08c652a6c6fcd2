/* A saved script keeps its meaning. */
#include "support/shell.h"
#include "support/testing.h"

static void a_first_version_script_still_runs(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus cgt eval tests/promises/files/script-v1.cgt --json");
    assert_int_equal(json_array_size(json_object_get(report, "results")), 12);
    for (size_t i = 0; i < 12; i++) {
        assert_string_equal(
            talus_test_text(talus_test_row(report, "results", i), "value"), "true");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_version_script_still_runs)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
