/* The `cgt` commands. Values are from Winning Ways, or by hand. */
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void a_game_comes_with_its_properties(void **state)
{
    (void)state;
    static const char *const facts[][2] = {
        {"value", "{4|-1}"}, {"outcome", "Fuzzy"},
        {"left_stop", "4"},  {"right_stop", "-1"},
        {"mean", "3/2"},     {"temperature", "5/2"},
        {"birthday", "5"},   {"left_move", "{5|0} -> 5"},
    };
    const json_t *report = talus_test_json("talus cgt eval -1 + '{5|0}' --json");
    for (size_t i = 0; i < TALUS_COUNT(facts); i++) {
        assert_string_equal(talus_test_text(report, facts[i][0]), facts[i][1]);
    }
    assert_true(json_is_null(json_object_get(report, "atomic_weight")));
    assert_contains(talus_test_shell("talus cgt eval '{4|-1}' --csv --table walls")->out,
                    "5/2,3/2,3/2");
}

static void trees_are_read_with_the_outcomes_that_they_were_listed_by(void **state)
{
    (void)state;
    static const char *const sources[] = {"list 5 --level 2", "list 6 --braces",
                                          "sample 20000 --seed 1",
                                          "sample 300 --level 3 --times 20 --seed 1"};
    static const char *const outcomes[] = {"Zero", "Positive", "Negative", "Fuzzy"};
    for (size_t i = 0; i < TALUS_COUNT(sources) * TALUS_COUNT(outcomes); i++) {
        const char *outcome = outcomes[i % TALUS_COUNT(outcomes)];
        const json_t *report =
            talus_test_json("talus trees %s --outcome %s | talus cgt eval --json",
                            sources[i / TALUS_COUNT(outcomes)], outcome);
        assert_string_equal(talus_test_text(report, "outcome"), outcome);
        for (size_t row = 0; row < json_array_size(json_object_get(report, "results"));
             row++) {
            assert_string_equal(
                talus_test_text(talus_test_row(report, "results", row), "outcome"),
                outcome);
        }
    }
}

static void a_summary_says_so_and_the_full_form_reads_back(void **state)
{
    (void)state;
    const json_t *summary = talus_test_json("talus cgt eval 'clobber(1x18)' --json");
    assert_true(json_is_true(json_object_get(summary, "summarised")));
    const json_t *full = talus_test_json("talus cgt eval 'clobber(1x18)' --full --json");
    const char *path = talus_test_scratch("full.cgt");
    talus_test_write(path, talus_test_text(full, "value"));
    const json_t *check = talus_test_json(
        "{ cat %s; echo ' - clobber(1x18)'; } | talus cgt eval --json", path);
    assert_string_equal(talus_test_text(check, "value"), "0");
}

static void a_mistake_in_a_file_names_the_file_and_line(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("bad.cgt");
    talus_test_write(path, "1\r\n\r\n{1|2\r\n");
    talus_test_refused(1, "bad.cgt: line 3, column 5", "talus cgt eval %s", path);
    talus_test_refused(1, "no file absent.cgt", "talus cgt eval absent.cgt");
    talus_test_refused(1, "talus: this needs", "talus cgt eval '{*20000|0}'");
    talus_test_refused(1, "nothing to work out", "talus cgt eval '# a comment'");
    talus_test_refused(1, "effort of 1 million",
                       "talus cgt eval 'domineering(8x8)' --effort 1");
    talus_test_refused(2, "needs EXPR", "talus cgt eval");
}

static void a_script_may_be_saved_as_utf16(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(
        "printf '\\377\\376\\221\\041*\\000\\r\\000\\n\\000' | talus cgt eval --json");
    assert_string_equal(talus_test_text(report, "value"), "^*");
}

static void the_prompt_keeps_variables_past_a_mistake(void **state)
{
    (void)state;
    const talus_test_result *session =
        talus_test_shell("printf '%%s\\n' 'G := {3|1}' 'G +' 'G + G' 'ans - 9' quit 77 | "
                         "talus cgt prompt");
    assert_int_equal(session->exit_code, 0);
    assert_contains(session->out, "expected a game");
    assert_contains(session->out, "\n4\n");
    assert_contains(session->out, "\n-5\n");
    assert_null(strstr(session->out, "77"));
}

static void plots_carry_exact_labels(void **state)
{
    (void)state;
    assert_contains(talus_test_shell("talus cgt eval '{4|-1}' --plot -")->out,
                    "temperature 5/2");
    assert_contains(
        talus_test_shell("talus cgt eval '{4|-1}' --plot - --figure tree")->out, ">-1<");
    assert_contains(
        talus_test_shell("talus cgt eval '*1000000' --plot - --figure tree")->out,
        "more options");
}

static void a_period_is_proved_or_left_open(void **state)
{
    (void)state;
    const json_t *kayles = talus_test_json("talus cgt period 0.77 --json");
    assert_int_equal(talus_test_number(kayles, "period"), 12);
    assert_int_equal(talus_test_number(kayles, "start"), 71);
    assert_int_equal(talus_test_number(talus_test_row(kayles, "values", 27), "grundy"),
                     8);
    assert_int_equal(
        talus_test_number(talus_test_json("talus cgt period 1 3 4 --json"), "period"), 7);
    const json_t *officers = talus_test_json("talus cgt period 0.6 --limit 500 --json");
    assert_true(json_is_false(json_object_get(officers, "proved")));
}

static void a_bad_line_keeps_the_other_results(void **state)
{
    (void)state;
    const talus_test_result *run =
        talus_test_shell("talus cgt eval '1+1; 1/3; 2+2' --json");
    assert_int_equal(run->exit_code, 1);
    assert_contains(run->out, "\"errors\"");
    assert_contains(run->out, "\"4\"");
    assert_contains(run->err, "column 6");
}

static void a_table_of_values_is_piped_to_the_guesser(void **state)
{
    (void)state;
    assert_contains(
        talus_test_shell("talus cgt eval '[toads(T^n B^n) for n from 1 to 12]' | "
                         "talus seq guess")
            ->out,
        "169, 196");
}

static void any_ruleset_is_judged_played_and_counted(void **state)
{
    (void)state;
    const json_t *moves = talus_test_json("talus cgt moves 'nim(2)' --misere --json");
    assert_string_equal(talus_test_text(talus_test_row(moves, "moves", 0), "result"),
                        "loses");
    assert_string_equal(talus_test_text(talus_test_row(moves, "moves", 1), "result"),
                        "wins");
    assert_contains(talus_test_shell("yes 1 | talus cgt play 'domineering(2x2)'")->out,
                    "You win");
    assert_contains(
        talus_test_shell("yes 1 | talus cgt play 'domineering(2x2)' --misere")->out,
        "You lose");
    static const char *const asked[][2] = {
        {"kayles(5).MisereNimValue", "The answer is 1."},
        {"count(g == 0 for g in boards(toads, 3))", "the values of normal play"},
        {"nim(1,1) == 0", "the values of normal play"},
        {"[nim(1,1), nim(2,2)]", "the values of normal play"},
        {"times(2, nim(2))", "that canonical form"},
        {"[g.OutcomeClass for g in {nim(2,2)}]", "that canonical form"}};
    for (size_t i = 0; i < TALUS_COUNT(asked); i++) {
        assert_contains(
            talus_test_shell("talus cgt eval '%s' --misere 2>&1", asked[i][0])->out,
            asked[i][1]);
    }
    assert_string_equal(talus_test_shell("talus cgt eval 'count(g.OutcomeClass == P for "
                                         "g in boards(toads, 5))' --misere 2>&1")
                            ->out,
                        "The answer is 16.\n");
    assert_contains(talus_test_shell("echo 1 | talus toads play T. --misere")->out,
                    "You lose");
    assert_string_equal(
        talus_test_shell("talus cgt census toads 6 --misere --b-file zero")->out,
        talus_test_shell("talus toads census 6 --misere --b-file zero")->out);
    talus_test_refused(1, "give a ruleset", "talus cgt census '1+1' 3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_comes_with_its_properties),
        cmocka_unit_test(trees_are_read_with_the_outcomes_that_they_were_listed_by),
        cmocka_unit_test(a_summary_says_so_and_the_full_form_reads_back),
        cmocka_unit_test(a_mistake_in_a_file_names_the_file_and_line),
        cmocka_unit_test(a_script_may_be_saved_as_utf16),
        cmocka_unit_test(the_prompt_keeps_variables_past_a_mistake),
        cmocka_unit_test(a_bad_line_keeps_the_other_results),
        cmocka_unit_test(a_table_of_values_is_piped_to_the_guesser),
        cmocka_unit_test(any_ruleset_is_judged_played_and_counted),
        cmocka_unit_test(plots_carry_exact_labels),
        cmocka_unit_test(a_period_is_proved_or_left_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
