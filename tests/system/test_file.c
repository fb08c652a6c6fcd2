#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"
#include "system/file.h"
#include "system/folders.h"

static void two_names_of_one_file_are_known_even_before_it_exists(void **state)
{
    (void)state;
    const char *file = talus_test_scratch("a/b/one.csv");
    const char *roundabout = talus_test_scratch("a/b/../b/one.csv");
    const char *other = talus_test_scratch("a/one.csv");
    talus_make_folders_above(file);
    for (int exists = 0; exists <= 1; exists++) {
        assert_true(talus_file_is_same(file, roundabout));
        assert_false(talus_file_is_same(file, other));
        talus_test_write(file, "1");
        talus_test_write(other, "1");
    }
    assert_false(talus_file_is_same("/dev/null", "/dev/null"));
    assert_true(talus_file_is_inside(talus_test_scratch("a"), roundabout));
    assert_false(talus_file_is_inside(talus_test_scratch("a/b"), other));
    talus_test_write(talus_test_scratch("a/bb"), "");
    assert_false(
        talus_file_is_inside(talus_test_scratch("a/b"), talus_test_scratch("a/bb")));
}

static void an_update_never_overwrites_what_it_has_not_seen(void **state)
{
    (void)state;
    const char *file = talus_test_scratch("game.log");
    talus_ctx ctx = {0};
    talus_buffer known = {0};
    assert_int_equal(talus_file_update(file, &known, "ab", 2, &ctx), TALUS_OK);
    assert_int_equal(talus_file_update(file, &known, "xy", 2, &ctx), TALUS_ERR_IO);
    talus_buffer_add_text(&known, "ab");
    assert_int_equal(talus_file_update(file, &known, "ac", 2, &ctx), TALUS_OK);
    assert_int_equal(talus_file_update(file, &known, "xy", 2, &ctx), TALUS_ERR_IO);
    assert_contains(ctx.message, "changed by another");
    assert_string_equal(talus_test_shell("cat %s*", file)->out, "ac");
    talus_buffer_clear(&known);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_names_of_one_file_are_known_even_before_it_exists),
        cmocka_unit_test(an_update_never_overwrites_what_it_has_not_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
