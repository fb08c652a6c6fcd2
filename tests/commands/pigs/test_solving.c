/* Figures for Pig and Piglet are Neller and Presser's (2004), or worked by hand. */
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static double cell(const json_t *report, const char *table, size_t row, const char *key)
{
    return talus_test_number(talus_test_row(report, table, row), key);
}

static void solve_gives_the_chance_the_table_and_the_gain(void **state)
{
    (void)state;
    const json_t *report = talus_test_json("talus pigs solve --rules pig --json");
    assert_near(talus_test_number(report, "first_player_wins"), 0.5306, 5e-5);
    assert_near(talus_test_number(report, "hold_at"), 20, 0);
    assert_near(cell(report, "crib", 0, "them_0"), 21, 0);
    assert_string_equal(talus_test_text(talus_test_row(report, "crib", 9), "them_0"),
                        "win");
    const json_t *match =
        talus_test_json("talus pigs compare optimal hold:%.0f --rules pig --json",
                        talus_test_number(report, "best_fixed_threshold"));
    assert_near(talus_test_number(report, "gain"), talus_test_number(match, "wins") - 0.5,
                1e-15);
}

static void the_policy_file_has_every_position(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("policy.csv");
    talus_test_json("talus pigs solve --rules piglet --goal 2 --policy %s --json", path);
    const talus_test_result *rows = talus_test_shell("cut -d, -f1-4 %s", path);
    assert_string_equal(rows->out, "me,them,turn,action\n0,0,0,roll\n0,0,1,roll\n"
                                   "0,1,0,roll\n0,1,1,roll\n1,0,0,roll\n1,1,0,roll\n");
    const json_t *report =
        talus_test_json("talus pigs solve --rules piglet --goal 2 --table policy --json");
    assert_near(cell(report, "policy", 1, "win_if_roll"), 5.0 / 7, 1e-15);
    assert_near(cell(report, "policy", 1, "win_if_hold"), 3.0 / 5, 1e-15);
    assert_contains(talus_test_shell(
                        "talus pigs solve --rules pig --table turns --csv | grep ^41,49,")
                        ->out,
                    ",22,0..21 27 57..58");
}

static void advise_covers_the_first_roll_a_choice_and_a_win(void **state)
{
    (void)state;
    static const struct {
        unsigned turn;
        const char *action;
        const char *key;
        double chance;
    } cases[] = {
        {0, "roll", "win_if_roll", 4.0 / 7},
        {1, "roll", "win_if_hold", 3.0 / 5},
        {9, "hold", "win_if_hold", 1},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const json_t *report = talus_test_json(
            "talus pigs advise --rules piglet --goal 2 --turn %u --json", cases[i].turn);
        assert_string_equal(talus_test_text(report, "action"), cases[i].action);
        assert_near(talus_test_number(report, cases[i].key), cases[i].chance, 1e-15);
    }
}

static void compare_and_simulate_agree(void **state)
{
    (void)state;
    const json_t *exact =
        talus_test_json("talus pigs compare best-response hold:20 --rules pig --json");
    assert_near(talus_test_number(exact, "wins_going_first"), 0.5874, 5e-5);
    assert_near(talus_test_number(exact, "chance_lost"), 0, 1e-12);
    const json_t *run = talus_test_json(
        "talus pigs simulate best-response hold:20 --rules pig --seed 1 --json");
    const double wins = talus_test_number(exact, "wins");
    assert_near(talus_test_number(run, "exact"), wins, 1e-15);
    assert_true(talus_test_number(run, "low") < wins &&
                wins < talus_test_number(run, "high"));
}

static void one_player_and_three_match_hand_calculations(void **state)
{
    (void)state;
    /* A head takes two turns on average. */
    const json_t *alone =
        talus_test_json("talus pigs solve --rules piglet --players 1 --json");
    assert_near(talus_test_number(alone, "expected_turns"), 20, 1e-12);
    const json_t *party =
        talus_test_json("talus pigs solve --rules piglet --goal 1 --players 3 --json");
    assert_near(cell(party, "seats", 2, "wins"), 1.0 / 7, 1e-15);
    assert_near(talus_test_number(party, "deviation_gain"), 0, 1e-15);
}

static void uncertainty_lists_as_many_flips_as_it_counts(void **state)
{
    (void)state;
    const char *line = "talus pigs solve --goal 50 --uncertainty --draws 50 --seed 1";
    const json_t *report = talus_test_json("%s --json", line);
    const double wins = talus_test_number(report, "first_player_wins");
    assert_true(cell(report, "intervals", 0, "low") < wins);
    assert_true(cell(report, "intervals", 0, "high") > wins);
    const json_t *listed = talus_test_json("%s --table flips --json", line);
    assert_near((double)json_array_size(json_object_get(listed, "flips")),
                talus_test_number(report, "decisions_in_doubt"), 0);
    const json_t *advice =
        talus_test_json("talus pigs advise --goal 50 --uncertainty --draws 50 --seed 1 "
                        "--me %.0f --them %.0f "
                        "--turn %.0f --json",
                        cell(listed, "flips", 0, "me"), cell(listed, "flips", 0, "them"),
                        cell(listed, "flips", 0, "turn"));
    assert_near(talus_test_number(advice, "flip_chance"),
                cell(listed, "flips", 0, "flip_chance"), 0);
}

static void a_tournament_ranks_ties_alike_and_keeps_names(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(
        "talus pigs tournament --rules pig --json --strategy hold:2 --name '<b>' "
        "--strategy hold:20 --name Zoë --strategy 'turn >= 20' --name ''");
    static const char *const names[] = {"Zoë", "turn >= 20", "<b>"};
    static const double ranks[] = {1, 1, 3};
    for (size_t row = 0; row < TALUS_COUNT(names); row++) {
        assert_string_equal(
            talus_test_text(talus_test_row(report, "standings", row), "name"),
            names[row]);
        assert_near(cell(report, "standings", row, "rank"), ranks[row], 0);
    }
    const json_t *match =
        talus_test_json("talus pigs compare hold:20 optimal --rules pig --json");
    assert_near(cell(report, "standings", 0, "against_optimal"),
                talus_test_number(match, "wins"), 1e-14);
    const json_t *full = talus_test_json(
        "talus pigs tournament --goal 40 --json $(seq -f '--strategy hold:%%g' 40)");
    assert_int_equal(json_array_size(json_object_get(full, "matches")), 40 * 39);
}

static void distributions_match_hand_calculations(void **state)
{
    (void)state;
    const json_t *turn = talus_test_json("talus pigs turn rolls:3 --rules piglet --json");
    assert_near(cell(turn, "scores", 1, "points"), 3, 0);
    assert_near(cell(turn, "scores", 1, "probability"), 0.125, 0);
    assert_near(talus_test_number(turn, "standard_deviation"), 3 * sqrt(7) / 8, 1e-15);
    const json_t *length = talus_test_json(
        "talus pigs length optimal optimal --rules piglet --goal 1 --json");
    assert_near(talus_test_number(length, "mean"), 2, 1e-9);
    assert_near(cell(length, "lengths", 2, "at_most"), 0.875, 0);
}

static void every_figure_draws_at_any_goal(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "solve",
        "solve --figure section",
        "solve --figure thresholds",
        "solve --uncertainty --draws 2 --figure doubt",
        "solve --players 1",
        "advise --turn 3",
        "compare rolls:2 hold:9",
        "simulate rolls:2 hold:9 --games 1",
        "tournament --strategy 1 --strategy 'turn >= 20 + (them - me) / 8 + 0 * goal'",
        "turn optimal",
        "length 20 20",
    };
    for (size_t i = 0; i < 2 * TALUS_COUNT(lines); i++) {
        const talus_test_result *plot = talus_test_shell(
            "talus pigs %s --goal %d --plot -", lines[i / 2], i % 2 ? 1 : 57);
        assert_contains(plot->out, "</svg>");
        require(!strstr(plot->out, "nan") && !strstr(plot->out, "\"inf"),
                "pigs %s draws at no place", lines[i / 2]);
    }
}

static void bad_requests_name_their_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"solve --goal 0", "--goal cannot be 0"},
        {"solve --goal 10^9", "choose from 1 to"},
        {"solve --players 5", "choose from 1 to 4"},
        {"solve --players 4 --goal 101", "at most 100"},
        {"solve --players 3 --uncertainty", "for two players"},
        {"solve --rules pig --uncertainty", "needs a tally"},
        {"solve --goal 301 --policy -", "--table turns"},
        {"solve --players 4 --policy -", "at most 63"},
        {"solve --them 100", "already won"},
        {"advise --me 100", "--me 100 has already won"},
        {"turn hold:20 --them 100", "--them 100 has already won"},
        {"compare optimal 'turn >= 2 +'", "column 12"},
        {"tournament --strategy 20", "2 to 40 times"},
        {"tournament $(seq -f '--strategy %g' 41)", "not 41"},
        {"tournament --strategy 1 --strategy 2 --name A", "need 2 names"},
        {"tournament --strategy 1 --strategy x --name A --name B", "entrant 2, B"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(1, cases[i][1], "talus pigs %s", cases[i][0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solve_gives_the_chance_the_table_and_the_gain),
        cmocka_unit_test(the_policy_file_has_every_position),
        cmocka_unit_test(advise_covers_the_first_roll_a_choice_and_a_win),
        cmocka_unit_test(compare_and_simulate_agree),
        cmocka_unit_test(one_player_and_three_match_hand_calculations),
        cmocka_unit_test(uncertainty_lists_as_many_flips_as_it_counts),
        cmocka_unit_test(a_tournament_ranks_ties_alike_and_keeps_names),
        cmocka_unit_test(distributions_match_hand_calculations),
        cmocka_unit_test(every_figure_draws_at_any_goal),
        cmocka_unit_test(bad_requests_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
