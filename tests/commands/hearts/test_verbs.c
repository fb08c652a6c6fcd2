#include "base/buffer.h"
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

#define HAND "--hand '5C 9C 3D JD KD 4H 8H QH 2S 6S 7S TS AS'"
#define GAME "talus hearts game --seed 1 --level 1 --max-hands 2 --json"

static void score_gives_both_parts(void **state)
{
    (void)state;
    const json_t *score =
        talus_test_json("talus hearts score qs 10c 2h 3h 4h 5h 6h --json");
    assert_near(talus_test_number(score, "re"), -26, 0);
    assert_near(talus_test_number(score, "im"), 10, 0);
    assert_near(
        talus_test_number(
            talus_test_json("talus hearts score QS JD --rules standard --jack on --json"),
            "re"),
        3, 0);
    talus_test_refused(1, "\"ZZ\" is not a card", "talus hearts score QS ZZ");
}

/* Three known cards leave left 10 places of 36. */
static void odds_follow_the_pass(void **state)
{
    (void)state;
    const json_t *odds = talus_test_json("talus hearts odds " HAND
                                         " --passed 'QS AH TC' --uniform --json");
    assert_string_equal(talus_test_text(odds, "deals"), "2643695814513600");
    assert_near(talus_test_number(talus_test_row(odds, "odds", 0), "left"), 5.0 / 18,
                1e-15);
    assert_string_equal(talus_test_text(talus_test_row(odds, "odds", 0), "across_exact"),
                        "13/36");
}

static void advice_has_intervals(void **state)
{
    (void)state;
    const json_t *advice = talus_test_json(
        "talus hearts advise --hand '6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS' "
        "--played '2C 5C AC 3C 8D QS 5D' --rules standard --level 1 --seed 1 --json");
    assert_string_equal(talus_test_text(advice, "best"), "3D");
    const json_t *king = talus_test_row(advice, "cards", 1);
    assert_near(talus_test_number(king, "trick_re"), 13, 0);
    assert_true(talus_test_number(king, "win_low") < talus_test_number(king, "win"));
    assert_true(talus_test_number(king, "hand_re_high") >
                talus_test_number(king, "hand_re"));
    const json_t *pass =
        talus_test_json("talus hearts advise " HAND " --player cascade --json");
    assert_int_equal(json_array_size(json_object_get(pass, "cards")), 286);
}

static void bad_positions_are_refused(void **state)
{
    (void)state;
    talus_test_refused(2, "give a RECORD, or --hand", "talus hearts odds");
    talus_test_refused(2, "not both", "talus hearts odds examples/game.hearts " HAND);
    talus_test_refused(1, "you do not hold it",
                       "talus hearts advise " HAND " --pass hold");
    talus_test_refused(1, "--passing off",
                       "talus hearts odds " HAND " --pass left --passing off");
    talus_test_refused(1, "the game is over", "talus hearts advise examples/game.hearts");
    talus_test_refused(1, "other rules",
                       "talus hearts review examples/game.hearts --rules standard");
    talus_test_refused(1, "--played: \"1C\"",
                       "talus hearts odds " HAND " --played '2C 1C'");
    talus_test_refused(1, "--totals: ", "talus hearts advise " HAND " --totals '1 2 3'");
    talus_test_refused(1, "you passed 5C",
                       "talus hearts odds " HAND " --passed '5C QS KS'");
}

static const char *card_at(const json_t *reply, const char *key, size_t index)
{
    return json_string_value(json_array_get(json_object_get(reply, key), index));
}

static void game_replies_alike_from_moves_or_history(void **state)
{
    (void)state;
    talus_buffer moves = {0};
    const json_t *reply = talus_test_json(GAME);
    while (strcmp(talus_test_text(reply, "phase"), "over") != 0) {
        const char *phase = talus_test_text(reply, "phase");
        const size_t start = moves.length;
        for (size_t i = 0; i < (strcmp(phase, "pass") == 0 ? 3U : 1U); i++) {
            talus_buffer_printf(&moves, " %s",
                                strcmp(phase, "moon") == 0 ? "self"
                                                           : card_at(reply, "legal", i));
        }
        const json_t *next =
            talus_test_json(GAME " --history '%s' %s", talus_test_text(reply, "history"),
                            moves.bytes + start);
        if (json_array_size(json_object_get(reply, "legal")) > 1) {
            assert_string_equal(talus_test_text(next, "undo"),
                                talus_test_text(reply, "history"));
        }
        reply = next;
    }
    assert_int_equal(json_array_size(json_object_get(reply, "totals")), 2);
    assert_int_equal(json_array_size(json_object_get(reply, "last_trick")), 4);
    assert_true(
        json_equal(reply, talus_test_json(GAME " %s", talus_buffer_text(&moves))));
    talus_test_refused(1, "the game is over", GAME " %s 2C", talus_buffer_text(&moves));
    talus_test_refused(1, "AS is not in the hand", GAME " TC 3D AS");
    talus_test_refused(1, "--history is not of this seed", GAME " --history zzz");
    talus_buffer_clear(&moves);
}

static void game_helps_on_request(void **state)
{
    (void)state;
    const json_t *reply = talus_test_json(GAME " TC 3D 4D --hint --odds --record");
    assert_contains(talus_test_text(reply, "hint"), talus_test_text(reply, "best"));
    assert_contains(talus_test_text(reply, "record"), "\npass TC 3D 4D\n");
    assert_int_equal(json_array_size(json_object_get(reply, "odds")) +
                         json_array_size(json_object_get(reply, "trick")),
                     39);
}

static void a_killed_game_resumes_where_it_was(void **state)
{
    (void)state;
    const char *whole = talus_test_scratch("whole.hearts");
    const char *parted = talus_test_scratch("parted.hearts");
    const char *options = "--seed 4 --level 1 --max-hands 1";
    assert_contains(
        talus_test_shell("yes auto | talus hearts play %s %s", whole, options)->out,
        "After 1 hand");
    /* The input stays open, so the game is waiting at a question when it is killed. */
    talus_test_shell("mkfifo %s.in; talus hearts play %s %s <%s.in >%s.out & exec "
                     "3>%s.in; printf 'auto\\nauto\\nhelp\\n' >&3;"
                     "until [ \"$(grep -c 'Type cards' %s.out)\" = 2 ] || ! kill -0 $!; "
                     "do sleep 0.05; done; kill -9 $!; wait",
                     parted, parted, options, parted, parted, parted, parted);
    assert_contains(talus_test_shell("talus hearts advise %s --level 1", parted)->out,
                    "Play ");
    assert_contains(talus_test_shell("yes auto | talus hearts play %s", parted)->out,
                    "Resuming");
    assert_int_equal(talus_test_shell("cmp %s %s", whole, parted)->exit_code, 0);
    talus_test_refused(1, "a game of seed 4", "talus hearts play %s --seed 5", whole);
}

static void play_never_overwrites_another_file(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("notes.txt");
    talus_test_write(path, "my notes\n");
    talus_test_refused(1, "not a record", "talus hearts play %s", path);
    assert_contains(
        talus_test_shell("echo save %s | talus hearts play --seed 1", path)->out,
        "exists already");
    assert_string_equal(talus_test_shell("cat %s", path)->out, "my notes\n");
}

static void a_real_table_advises_and_names_mistakes(void **state)
{
    (void)state;
    const talus_test_result *result = talus_test_shell(
        "printf '%%s\\n' hint '5C 6C 7C 9C 3D KD 4H 8H JH 2S 6S 9S TS' right 2C 3D '5C "
        "AC 3C' '8D QS 5H' undo 5C 5D odds |"
        "talus hearts play --table --rules standard --passing off --level 1 --seed 1");
    assert_int_equal(result->exit_code, 0);
    assert_contains(result->out, "type your 13 cards first");
    assert_contains(result->out, "3D breaks a rule: follow suit");
    assert_contains(result->out, "Trick to left: right 2C, you 5C, left AC, across 3C");
    assert_contains(result->out, "5C has already been played");
    assert_contains(result->out, "On the table: left 8D, across QS, right 5D");
    assert_contains(result->out, "Play 3D");
    assert_contains(result->out, "Who holds each card");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(score_gives_both_parts),
        cmocka_unit_test(odds_follow_the_pass),
        cmocka_unit_test(advice_has_intervals),
        cmocka_unit_test(bad_positions_are_refused),
        cmocka_unit_test(game_replies_alike_from_moves_or_history),
        cmocka_unit_test(game_helps_on_request),
        cmocka_unit_test(a_killed_game_resumes_where_it_was),
        cmocka_unit_test(play_never_overwrites_another_file),
        cmocka_unit_test(a_real_table_advises_and_names_mistakes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
