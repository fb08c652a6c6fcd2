#include "support/shell.h"
#include "support/testing.h"

#define FILES "tests/promises/files/"

static void a_dealt_game_of_version_1_opens(void **state)
{
    (void)state;
    const json_t *review =
        talus_test_json("talus hearts review " FILES "hearts-v1.hearts --level 1 --json");
    assert_string_equal(talus_test_text(review, "standing"),
                        "After 9 hands, left wins with 4 + 12i.");
}

static void a_real_table_of_version_1_opens(void **state)
{
    (void)state;
    const json_t *advice = talus_test_json(
        "talus hearts advise " FILES "hearts-table-v1.hearts --player cascade --json");
    assert_string_equal(talus_test_text(advice, "best"), "3D");
    assert_near(talus_test_number(talus_test_row(advice, "cards", 1), "trick_im"), 13, 0);
}

static void weights_of_version_1_open(void **state)
{
    (void)state;
    const json_t *advice = talus_test_json(
        "talus hearts advise --hand '6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS' "
        "--played '2C 5C AC 3C 8D QS 5D' --rules standard --level 1 --seed 1 --json "
        "--weights " FILES "hearts-v1.weights");
    assert_string_equal(talus_test_text(advice, "best"), "3D");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dealt_game_of_version_1_opens),
        cmocka_unit_test(a_real_table_of_version_1_opens),
        cmocka_unit_test(weights_of_version_1_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
