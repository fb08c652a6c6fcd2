/* `toads solve` and `toads play`, on boards small enough to work out by hand. */
#include "support/shell.h"
#include "support/testing.h"

static void moves_are_marked_with_or_without_the_value(void **state)
{
    (void)state;
    /* T.F is * and T. is 1, so the only winning move is the one that keeps the 1. */
    static const struct {
        const char *side;
        int from;
        const char *board;
        bool wins;
    } moves[] = {
        {"toads", 1, ".TFTTFFT.", true},
        {"toads", 8, "T.FTTFF.T", false},
        {"frogs", 3, "TF.TTFFT.", false},
    };
    static const char *const flags[] = {"", "--outcome-only"};
    for (size_t i = 0; i < TALUS_COUNT(flags); i++) {
        const json_t *report =
            talus_test_json("talus toads solve T.FTTFFT. --json %s", flags[i]);
        assert_string_equal(talus_test_text(report, "outcome"), "Positive");
        assert_int_equal(json_array_size(json_object_get(report, "moves")),
                         TALUS_COUNT(moves));
        for (size_t j = 0; j < TALUS_COUNT(moves); j++) {
            const json_t *row = talus_test_row(report, "moves", j);
            assert_string_equal(talus_test_text(row, "side"), moves[j].side);
            assert_int_equal(talus_test_number(row, "from"), moves[j].from);
            assert_string_equal(talus_test_text(row, "board"), moves[j].board);
            assert_int_equal(json_is_true(json_object_get(row, "wins")), moves[j].wins);
        }
        assert_string_equal(talus_test_text(talus_test_row(report, "parts", 1), "board"),
                            "T.");
        assert_int_equal(json_is_null(json_object_get(report, "value")), i);
    }
}

static void a_board_may_be_several_words(void **state)
{
    (void)state;
    const json_t *report = talus_test_json("talus toads solve T^5 B^3 F^3 --json");
    assert_string_equal(talus_test_text(report, "value"), "3/2"); /* Erickson, 1996 */
    talus_test_refused(1, "character 3", "talus toads solve TTXFF");
    talus_test_refused(1, "1,000 squares", "talus toads solve T^999 BF");
}

static void a_game_has_hints_and_undo(void **state)
{
    (void)state;
    const talus_test_result *game =
        talus_test_shell("printf '%%s\\n' undo 9 2-3 hint 1 | talus toads play TT..FF");
    assert_contains(game->out, "no move to take back");
    assert_contains(game->out, "Type one of those squares");
    assert_contains(game->out, "You can win: move from 3 to 5.");
    assert_contains(game->out, "You lose");
    const json_t *undone =
        talus_test_json("printf '%%s\\n' 2 undo quit | talus toads play TT..FF --json");
    assert_string_equal(talus_test_text(undone, "board"), "TT..FF");
    const json_t *won = talus_test_json(
        "printf '%%s\\n' 4 3 | talus toads play T..F --side frogs --first toads --json");
    assert_string_equal(talus_test_text(won, "winner"), "frogs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_are_marked_with_or_without_the_value),
        cmocka_unit_test(a_board_may_be_several_words),
        cmocka_unit_test(a_game_has_hints_and_undo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
