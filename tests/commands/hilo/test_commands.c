#include "support/shell.h"
#include "support/testing.h"

/* By hand: 48 cards are left, of which 3 kings, 4 aces and 38 below a queen. */
static void advice_counts_the_cards(void **state)
{
    (void)state;
    const json_t *advice = talus_test_json("talus hilo advise Q --players 9 --lower 8 "
                                           "--seen 'K 2, 2d' --model simple --json");
    assert_string_equal(talus_test_text(advice, "call"), "higher");
    assert_near(talus_test_number(advice, "win_if_higher"), 7.0 / 48, 1e-15);
    assert_near(talus_test_number(advice, "win_if_lower"), 38.0 / 48 / 9, 1e-15);
}

/* Of 15, you and 2 others call lower on a 5, and a 3 comes. Then only you call higher. */
static void a_replay_applies_the_rules(void **state)
{
    (void)state;
    const json_t *second =
        talus_test_json("talus hilo replay --answers '5; 12 2; lower; 3' --json");
    const json_t *advice = talus_test_json("talus hilo advise 3 --players 3 --json");
    assert_string_equal(talus_test_text(second, "question"), "calls_seen");
    assert_near(talus_test_number(second, "round"), 2, 0);
    assert_near(talus_test_number(second, "players"), 3, 0);
    assert_string_equal(talus_test_text(second, "answer"),
                        talus_test_text(advice, "answer"));
    const json_t *end = talus_test_json(
        "talus hilo replay --answers '5; 12 2; lower; 3; none; higher; 0; K' --json");
    assert_string_equal(talus_test_text(end, "answer"), "You win.");
    const json_t *out =
        talus_test_json("talus hilo replay --answers '5; 12 2; lower; 9' --json");
    assert_string_equal(talus_test_text(out, "answer"), "You are out.");
}

static void the_ace_may_be_low(void **state)
{
    (void)state;
    const json_t *advice =
        talus_test_json("talus hilo advise A --players 2 --ace-low --json");
    assert_near(talus_test_number(advice, "p_higher"), 12.0 / 13, 1e-15);
}

static void waiting_pays_against_a_crowd(void **state)
{
    (void)state;
    const json_t *unseen = talus_test_json("talus hilo solve --crowd likelier --json");
    const json_t *last =
        talus_test_json("talus hilo solve --crowd likelier --in-turn --json");
    assert_near(talus_test_number(unseen, "win"), 0.337258, 5e-7);
    const double worth =
        talus_test_number(last, "win") - talus_test_number(unseen, "win");
    assert_true(worth > 0);
    assert_near(talus_test_number(unseen, "waiting_worth"), worth, 1e-15);
    assert_near(talus_test_number(last, "waiting_worth"), worth, 1e-15);
}

static void a_file_of_rounds_is_a_crowd(void **state)
{
    (void)state;
    const json_t *solved = talus_test_json("printf 'card,higher,lower\\n8,1000000,0\\n' "
                                           "| talus hilo solve --crowd - --json");
    assert_near(talus_test_number(talus_test_row(solved, "cards", 6), "call_higher"), 0,
                0);
}

/* By hand: on a 5 among 15, 9 / (h + 1) is at least 3 / (15 - h) up to h = 11. */
static void the_table_gives_the_last_caller_a_threshold(void **state)
{
    (void)state;
    const json_t *page = talus_test_json("talus hilo table 15 --json");
    assert_string_equal(talus_test_text(talus_test_row(page, "last", 3), "players_15"),
                        "0–11");
    assert_near(talus_test_number(talus_test_row(page, "first", 5), "players_3"), 0.75,
                1e-12);
}

static void the_strategy_lists_every_call(void **state)
{
    (void)state;
    assert_string_equal(
        talus_test_shell("talus hilo solve 4 --in-turn --table strategy --csv | wc -l")
            ->out,
        "131\n");
}

static void simulation_confirms_each_figure(void **state)
{
    (void)state;
    static const char *const options[] = {"--others 2", "--in-turn --no-winner",
                                          "--deck 13 --crowd random",
                                          "--card 5 --higher 3", "--seen 'K K K K'"};
    for (size_t i = 0; i < TALUS_COUNT(options); i++) {
        const json_t *run = talus_test_json(
            "talus hilo simulate 5 %s --games 4000 --seed 1 --json", options[i]);
        assert_true(json_is_true(json_object_get(run, "confirmed")));
        assert_true(
            json_is_true(json_object_get(talus_test_row(run, "figures", 1), "agrees")));
    }
}

static void the_simple_model_says_whom_it_leaves_out(void **state)
{
    (void)state;
    static const char advise[] = "talus hilo advise 5 --players 15 --model simple";
    assert_contains(talus_test_shell("%s --higher 4", advise)->out,
                    "leaves out 10 rivals");
    assert_null(strstr(talus_test_shell("%s --higher 14", advise)->out, "leaves out"));
}

static void a_live_game_follows_the_rules(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"4", "6\\n3 0\\n\\n2\\n", "You win."},
        {"4", "5\\n3 0\\nh\\n2\\n", "Round 2: the 2 shows, and 4 players are in."},
        {"4 --no-winner", "5\\n3 0\\nh\\n5\\n", "nobody wins"},
        {"4", "5\\n\\nh\\n9\\n1\\n2\\n", "give a count from 0 to 3"},
        {"4", "5\\n1 lower, 2 higher\\nh\\nK\\n", "and 3 players are in."},
        {"4", "5\\n2 long 1 short\\nlong\\nK\\n", "and 3 players are in."},
        {"4", "5\\ncalls: 1 down, 2 up\\nUp\\nK\\n", "and 3 players are in."},
        {"4", "5\\n\\nh\\n1 lower\\n", "count those who called higher"},
        {"4", "5\\n3 0\\nl\\nundo\\nh\\nK\\n", "the K shows, and 4 players"},
        {"4", "5\\n3 0\\nl\\nK\\n", "You are out."},
        {"4", "5\\n3 1\\n", "only 3 rivals"},
        {"4 --seen 'K K K'", "K\\n0 3\\nl\\nK\\n", "a fifth king"},
        {"2 --levels 2 --deck 2", "1\\n1 0\\nh\\n2\\n", "draw lots"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_contains(talus_test_shell("printf '%s' | talus hilo live %s 2>&1",
                                         cases[i][1], cases[i][0])
                            ->out,
                        cases[i][2]);
    }
}

static void impossible_input_gets_its_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"advise 5 --players 4 --higher 3 --lower 1", "4 calls were seen"},
        {"advise K --players 4 --seen 'K K K K'", "a fifth king"},
        {"advise 5 --players 4 --seen 'K K 3 K K K'", "card 6 of those seen"},
        {"advise 14 --players 4", "\"14\" is not a card"},
        {"advise 1 --players 4 --levels 2 --deck 2 --seen 2", "nothing to call"},
        {"solve --deck 50", "try --deck 52"},
        {"solve 301 --in-turn", "the most is 300"},
        {"solve --crowd missing.csv", "is not a crowd"},
        {"bet 4 --others 4", "4 others cannot take the bet"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(1, cases[i][1], "talus hilo %s", cases[i][0]);
    }
    talus_test_refused(2, "put quotes round",
                       "talus hilo advise 5 --players 4 --seen K 3");
    talus_test_refused(2, "no crowd", "talus hilo solve --model simple --crowd random");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(advice_counts_the_cards),
        cmocka_unit_test(a_replay_applies_the_rules),
        cmocka_unit_test(the_ace_may_be_low),
        cmocka_unit_test(waiting_pays_against_a_crowd),
        cmocka_unit_test(a_file_of_rounds_is_a_crowd),
        cmocka_unit_test(the_table_gives_the_last_caller_a_threshold),
        cmocka_unit_test(the_strategy_lists_every_call),
        cmocka_unit_test(simulation_confirms_each_figure),
        cmocka_unit_test(the_simple_model_says_whom_it_leaves_out),
        cmocka_unit_test(a_live_game_follows_the_rules),
        cmocka_unit_test(impossible_input_gets_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
