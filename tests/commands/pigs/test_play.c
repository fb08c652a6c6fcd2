#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

#define TWO_TEAMS " --player Red --player Blue "

static double score_of(const json_t *report, size_t seat)
{
    return talus_test_number(talus_test_row(report, "players", seat), "score");
}

/* `lines` are parted by slashes. */
static json_t *play(const char *log, const char *lines, const char *options)
{
    return talus_test_json(
        "printf '%%s' '%s' | tr / '\\n' | talus pigs play --log %s %s --json", lines,
        talus_test_scratch(log), options);
}

static void real_rolls_are_scored_by_the_rules(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus pigs replay --rules retail --goal 50 --json" TWO_TEAMS
                        "--events 'double snouter, hold, "
                        "s n, other+dot, hold, no dot/leaning jowler'");
    assert_near(talus_test_number(report, "winner"), 0, 0);
    assert_near(score_of(report, 0), 55, 0);
    assert_near(score_of(report, 1), 10, 0);
    report = talus_test_json("talus pigs replay --rules retail --json" TWO_TEAMS
                             "--events 'dot+trotter, hold, pig out, dot+dot, touching'");
    assert_near(score_of(report, 0), 0, 0);
    assert_near(talus_test_number(report, "mover"), 1, 0);
}

/* Piglet to 2 (Neller and Presser, 2004): holding 1 wins 1 - 2/5, and rolling (1 + 3/7)
 * / 2. */
static void a_decision_costs_the_difference_in_winning_chance(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus pigs replay --rules piglet --goal 2 --json" TWO_TEAMS
                        "--events 'heads hold'");
    const json_t *decision = talus_test_row(report, "decisions", 0);
    assert_string_equal(talus_test_text(decision, "best"), "roll");
    assert_near(talus_test_number(decision, "cost"), 5.0 / 7 - 3.0 / 5, 1e-12);
    assert_near(talus_test_number(report, "win_if_roll"), 2.0 / 5, 1e-12);
}

static void a_strategy_holds_by_itself_and_has_its_rolls_typed(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus pigs replay --rules pig --player hold:7 --player Red "
                        "--events '3 4 2' --json");
    assert_near(score_of(report, 0), 7, 0);
    assert_near(talus_test_number(report, "turn"), 2, 0);
}

static void wrong_events_and_players_are_refused(void **state)
{
    (void)state;
    talus_test_refused(1, "event 1: there is nothing to hold",
                       "talus pigs replay --events hold");
    talus_test_refused(1, "event 2: \"dto\"",
                       "talus pigs replay --events 'dot+dot dot+dto'");
    talus_test_refused(1, "event 2: the game is over",
                       "talus pigs replay --goal 1 --events 'd+d d+d'");
    talus_test_refused(1, "simulated", "talus pigs replay --seed 1 --events dot+dot");
    talus_test_refused(1, "hold:", "talus pigs replay --player hold:many");
}

static void an_interrupted_game_resumes_as_if_it_had_not_been(void **state)
{
    (void)state;
    const json_t *whole = play("whole.csv", "roll/hold/roll/roll/hold/", "--seed 4");
    play("parts.csv", "roll/hold/roll/undo/", "--seed 4");
    const json_t *parts = play("parts.csv", "roll/roll/hold/", "");
    assert_true(json_array_size(json_object_get(whole, "events")) > 4);
    assert_true(
        json_equal(json_object_get(whole, "events"), json_object_get(parts, "events")));
}

static void other_chances_do_not_change_the_rolls_already_made(void **state)
{
    (void)state;
    const char *tally = talus_test_scratch("trotters.csv");
    talus_test_write(tally, "dot,1\ntrotter,500\n");
    const json_t *before = play("resumed.csv", "roll/hold/roll/", "--seed 4");
    const json_t *after = play("resumed.csv", "roll/", tally);
    const size_t count = json_array_size(json_object_get(before, "events"));
    assert_true(count > 3 && json_array_size(json_object_get(after, "events")) > count);
    for (size_t i = 0; i < count; i++) {
        assert_true(json_equal(talus_test_row(before, "events", i),
                               talus_test_row(after, "events", i)));
    }
}

static void the_log_pools_games_and_forgets_what_was_undone(void **state)
{
    (void)state;
    const char *options = "--player =Red --player 'Pink, Total' --goal 20";
    play("log.csv", "dot dto/dot snouter/hold/t t/undo/r r/", options);
    const json_t *second = play("log.csv", "d n/", options);
    assert_near(score_of(second, 0), 0, 0);
    const json_t *report =
        talus_test_json("talus pigs estimate %s --json", talus_test_scratch("log.csv"));
    assert_near(talus_test_number(report, "rolls"), 3, 0);
    assert_near(talus_test_number(talus_test_row(report, "positions", 3), "count"), 0, 0);
    assert_string_equal(talus_test_text(talus_test_row(report, "teams", 0), "team"),
                        "=Red");
    assert_near(talus_test_number(play("log.csv", "", ""), "mover"), 1, 0);
}

static void a_die_has_a_log_too(void **state)
{
    (void)state;
    play("die.csv", "5/6/hold/1/", "--rules pig" TWO_TEAMS);
    const char *path = talus_test_scratch("die.csv");
    assert_near(
        talus_test_number(
            talus_test_json("talus pigs estimate --rules pig %s --json", path), "rolls"),
        3, 0);
    talus_test_refused(1, "of the rules \"pig\"", "talus pigs play --log %s", path);
}

static void a_file_that_is_no_log_is_left_alone(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("tally.csv");
    talus_test_write(path, "dot,5\n");
    talus_test_refused(1, "not a log", "echo d d | talus pigs play --log %s", path);
    assert_string_equal(talus_test_shell("cat %s", path)->out, "dot,5\n");
}

static void a_name_with_stray_spaces_resumes_its_game(void **state)
{
    (void)state;
    static const char players[] = "--player ' Ann ' --player 'Bo\xC2\xA0 Li\t'";
    play("spaces.csv", "d r/hold/", players);
    assert_near(score_of(play("spaces.csv", "", players), 0), 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_rolls_are_scored_by_the_rules),
        cmocka_unit_test(a_decision_costs_the_difference_in_winning_chance),
        cmocka_unit_test(a_strategy_holds_by_itself_and_has_its_rolls_typed),
        cmocka_unit_test(wrong_events_and_players_are_refused),
        cmocka_unit_test(an_interrupted_game_resumes_as_if_it_had_not_been),
        cmocka_unit_test(other_chances_do_not_change_the_rolls_already_made),
        cmocka_unit_test(the_log_pools_games_and_forgets_what_was_undone),
        cmocka_unit_test(a_name_with_stray_spaces_resumes_its_game),
        cmocka_unit_test(a_die_has_a_log_too),
        cmocka_unit_test(a_file_that_is_no_log_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
