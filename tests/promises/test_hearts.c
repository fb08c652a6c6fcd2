#include "support/files.h"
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

/* The history and the checksums of the records are from the released command. */
static void scripted_games_replay(void **state)
{
    (void)state;
    assert_string_equal(
        talus_test_text(talus_test_json("talus hearts game --seed 1 TC 3D 4D AD --json"),
                        "history"),
        "IOPejyHWzTZxAGZMwtv");
    static const char *const games[][2] = {{"complex", "3768767346 479\n"},
                                           {"standard", "1536192674 481\n"}};
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        const char *path = talus_test_scratch(games[i][0]);
        assert_string_equal(
            talus_test_shell("yes auto | head -14 | talus hearts play %s --seed 7 "
                             "--level 2 --rules %s >/dev/null && cksum <%s",
                             path, games[i][0], path)
                ->out,
            games[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dealt_game_of_version_1_opens),
        cmocka_unit_test(a_real_table_of_version_1_opens),
        cmocka_unit_test(weights_of_version_1_open),
        cmocka_unit_test(scripted_games_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
