#include <stdio.h>

#include <string.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static double value_of(const char *line)
{
    return talus_test_number(talus_test_json("talus dice %s --json", line), "value");
}

/* The values are those of engines/dice/known_values.h. */
static void options_change_the_rules(void **state)
{
    (void)state;
    assert_near(value_of("solve --rules farkle --goal 1000"), 0.602389682, 1e-8);
    assert_near(value_of("advise --rules pig --ending last-turn --goal 50"), 0.535538745,
                1e-8);
    assert_near(value_of("advise --rules hog --weights 1/7,1/7,1/7,1/7,1/7,2/7"),
                0.534073077, 1e-8);
    assert_near(value_of("solve --players 1 --rounds 10 --goal 100"), 0.465442736, 1e-8);
    assert_near(
        value_of("solve --rules shut-the-box --aim least-sum --set 'one die=must'"),
        11.021120546, 1e-8);
}

static void a_tally_replaces_the_weights(void **state)
{
    (void)state;
    const char *tally = talus_test_scratch("die.csv");
    talus_test_write(tally, "Face,Count\n1,100\n2,100\n3,100\n4,100\n5,100\n6,200\n");
    const json_t *report = talus_test_json(
        "talus dice advise --rules farkle --goal 500 --prior 0 --json %s", tally);
    assert_near(talus_test_number(report, "value"),
                value_of("advise --rules farkle --goal 500 --weights 1,1,1,1,1,2"),
                1e-12);
    talus_test_refused(1, "its own chances", "talus dice solve --rules zombie-dice %s",
                       tally);
    const json_t *pigs =
        talus_test_json("talus pigs solve examples/class-tally.csv --goal 30 --json");
    assert_near(value_of("advise --rules worksheet --goal 30 examples/class-tally.csv"),
                talus_test_number(pigs, "first_player_wins"), 1e-8);
}

static void advice_lists_every_choice(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(
        "talus dice advise --rules farkle --goal 1000 --me 850 --dice 155234 --json");
    /* Five ways to set aside, each with a roll or a hold; 150 or more wins. */
    assert_int_equal(json_array_size(json_object_get(report, "choices")), 10);
    assert_near(talus_test_number(report, "value"), 1, 0);
    /* In the last round, with nothing banked, rolling 1s loses 11/36 and the rest add 8.
     */
    report =
        talus_test_json("talus dice advise --rules skunk --round 5 --turn 30 --json");
    assert_string_equal(talus_test_text(report, "action"), "hold");
    assert_near(talus_test_number(report, "value_if_roll"), 25.0 / 36 * 38, 1e-12);
    talus_test_refused(1, "a game of boxes", "talus dice advise --turn 5 --roll 2");
    talus_test_refused(1, "multiple of 50", "talus dice advise --rules farkle --me 120");
    talus_test_refused(1, "ends the turn",
                       "talus dice advise --rules farkle --dice 223346");
    talus_test_refused(1, "cannot give",
                       "talus dice advise --rules zombie-dice --dice 'green feet green "
                       "feet gb; rb rb gb'");
}

static void what_has_no_effect_is_refused_or_remarked_on(void **state)
{
    (void)state;
    static const char *const remarked[][2] = {
        {"dice advise --goal 9 --prior 5", "--prior makes no difference"},
        {"pigs turn 5 --rules pig --model pairs", "--model makes no difference"},
        {"dice advise --goal 9 --round 2", "--round makes no difference"},
        {"dice advise --goal 9 --second", "--second makes no difference"},
        {"dice advise --aim points --me 5", "--me makes no difference"},
        {"dice compare hold:3 --goal 9 --games 5", "--games makes no difference"},
        {"dice compare hold:3 --goal 9 --seed 5", "--seed makes no difference"},
        {"pigs solve --goal 9 --players 1 --them 5", "--them makes no difference"},
        {"pigs advise --goal 9 --draws 5", "--draws makes no difference"},
    };
    for (size_t i = 0; i < TALUS_COUNT(remarked); i++) {
        assert_contains(talus_test_shell("talus %s 2>&1", remarked[i][0])->out,
                        remarked[i][1]);
    }
    talus_test_refused(1, "no score", "talus dice solve --rules shut-the-box --me 5");
    talus_test_refused(
        1, "must include the upper points",
        "talus dice advise --rules yahtzee --used Fives --upper 10 --me 3");
    talus_test_refused(1, "both give the chances",
                       "printf 'Face,Count\\n1,5\\n2,5\\n6,9\\n' | talus dice solve - "
                       "--set weights=1,1,1,1,1,2");
}

static void an_exact_goal_counts_what_passes_it(void **state)
{
    (void)state;
    /* With 3 to go, a 1, 4, 5 or 6 loses the turn. */
    const json_t *report = talus_test_json(
        "talus dice advise --ending exact --goal 10 --me 2 --turn 5 --json");
    const size_t roll = strcmp(talus_test_text(report, "action"), "roll") != 0;
    assert_near(talus_test_number(talus_test_row(report, "choices", roll), "risk"),
                4.0 / 6, 1e-12);
    /* Three dice never score under 6, so neither player ever scores. */
    report =
        talus_test_json("talus dice simulate dice:3 dice:3 --rules hog --ending exact "
                        "--goal 5 --games 4 --seed 1 --json");
    assert_near(talus_test_number(report, "wins"), 0.5, 0);
    talus_test_refused(1, "within a number of rounds",
                       "talus dice solve --rules hog --ending exact --players 1");
}

static void a_kept_solve_is_checked_before_it_is_trusted(void **state)
{
    (void)state;
    const char *cache = talus_test_scratch("cache");
    const char *line = "talus dice advise --rules retail --goal 80 --json";
    const double fresh =
        talus_test_number(talus_test_json("XDG_CACHE_HOME=%s %s", cache, line), "value");
    assert_near(talus_test_number(
                    talus_test_json("ls %s/talus/dice-* >&2 && XDG_CACHE_HOME=%s %s",
                                    cache, cache, line),
                    "value"),
                fresh, 0);
    const json_t *again = talus_test_json("for f in %s/talus/*; do dd if=/dev/zero of=$f "
                                          "bs=1000 seek=1 count=30 conv=notrunc; done; "
                                          "XDG_CACHE_HOME=%s %s",
                                          cache, cache, line);
    assert_near(talus_test_number(again, "value"), fresh, 0);
}

static void a_game_is_played_and_reviewed(void **state)
{
    (void)state;
    const talus_test_result *run = talus_test_shell(
        "printf '1 5 2 2 3 4\\nkeep 2 and roll\\nkeep 5 and "
        "roll\\nundo\\nhold\\n111555\\nhold\\n\\n' | "
        "talus dice play --rules farkle --goal 1000 --player Ann --player Ben");
    assert_int_equal(run->exit_code, 0);
    assert_contains(run->out, "Not taken: keep at least one group");
    assert_contains(run->out, "Ben won: Ann 150, Ben 1500.");
    assert_contains(run->out, "keep 1 5 and hold");
    /* The second player must not learn the first one's choice before making their own. */
    const json_t *report =
        talus_test_json("talus dice replay --rules greedy-pig --rounds 1 --player hold:2 "
                        "--player Ann --events 6 --json");
    assert_int_equal(json_array_size(json_object_get(report, "events")), 1);
}

static void matches_and_classes_are_compared(void **state)
{
    (void)state;
    const json_t *own = talus_test_json(
        "talus dice compare 'rolls >= 3 or turn >= 14' optimal --goal 30 --json");
    const json_t *pigs = talus_test_json("talus pigs compare 'rolls >= 3 or turn >= 14' "
                                         "optimal --rules pig --goal 30 --json");
    assert_near(talus_test_number(own, "wins"), talus_test_number(pigs, "wins"), 1e-8);
    const json_t *class = talus_test_json("talus dice compare --rules skunk hold:20 "
                                          "hold:20 rolls:1 --games 300 --seed 1 --json");
    const double twin =
        talus_test_number(talus_test_row(class, "strategies", 0), "first");
    assert_near(talus_test_number(talus_test_row(class, "strategies", 1), "first"), twin,
                0);
    assert_near(talus_test_number(talus_test_row(class, "strategies", 2), "first"),
                1 - 2 * twin, 1e-12);
    const char *line = "talus dice simulate card --rules farkle --goal 500 --games 300 "
                       "--seed 1 --each-game --csv";
    const char *rows = talus_test_shell("%s --threads 1", line)->out;
    assert_contains(rows, "\n300,card,false,");
    assert_string_equal(talus_test_shell("%s --threads 3", line)->out, rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_change_the_rules),
        cmocka_unit_test(a_tally_replaces_the_weights),
        cmocka_unit_test(advice_lists_every_choice),
        cmocka_unit_test(what_has_no_effect_is_refused_or_remarked_on),
        cmocka_unit_test(an_exact_goal_counts_what_passes_it),
        cmocka_unit_test(a_kept_solve_is_checked_before_it_is_trusted),
        cmocka_unit_test(a_game_is_played_and_reviewed),
        cmocka_unit_test(matches_and_classes_are_compared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
