#include "support/shell.h"
#include "support/testing.h"

#define CLASS "examples/class-tally.csv"
#define SHARES "printf 'Dot 50%%%%\\nNo Dot 25%%%%\\nSnouter 25%%%%\\n' | "

static void files_pool(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("echo dot,6 | talus pigs estimate " CLASS " - --prior 0 --json");
    const json_t *dot = talus_test_row(report, "positions", 0);
    assert_string_equal(talus_test_text(dot, "name"), "dot");
    assert_near(talus_test_number(dot, "probability"), 1300.0 / 3945, 1e-15);
    assert_string_equal(talus_test_text(report, "model"), "singles");
    talus_test_refused(1, "cannot be pooled", SHARES "talus pigs estimate " CLASS " -");
    talus_test_refused(1, "the pairs model needs",
                       "talus pigs estimate " CLASS " --model pairs");
    talus_test_refused(1, "every count is 0", "echo dot,0 | talus pigs estimate -");
}

static void percentages_give_no_interval(void **state)
{
    (void)state;
    const json_t *bust = talus_test_row(
        talus_test_json(SHARES "talus pigs estimate - --json"), "scores", 0);
    assert_near(talus_test_number(bust, "probability"), 0.25, 1e-15);
    assert_true(json_is_null(json_object_get(bust, "low")));
    assert_contains(talus_test_shell(SHARES "talus pigs estimate - --json")->out,
                    "no interval can be given");
}

static void a_column_left_out_is_named(void **state)
{
    (void)state;
    assert_contains(talus_test_shell("printf 'Position,Count,Guess\\nDot,5,3\\nNo "
                                     "Dot,4,3\\n' | talus pigs estimate - --json")
                        ->out,
                    "Left out: column \\\"Guess");
}

static void a_class_may_name_a_position(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("printf 'Dot,1\\nBelly Flop,1\\n' | talus pigs estimate - "
                        "--position 'Belly Flop=7' --prior 0 --json");
    assert_near(talus_test_number(report, "roll_mean"), (1 + 7 + 7 + 28) / 4.0, 1e-14);
}

static void teams_keep_their_names(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(
        "printf \"team,pig1,pig2\\n'=A1,dot,dot\\nB,dot,dot\\n'=A1,dot,other\\n\" "
        "| talus pigs estimate - --json");
    const json_t *team = talus_test_row(report, "teams", 0);
    assert_string_equal(talus_test_text(team, "team"), "=A1");
    assert_near(talus_test_number(team, "rolls"), 2, 0);
    assert_near(talus_test_number(team, "dot"), 3, 0);
}

static void one_more_roll_is_worth_what_arithmetic_says(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus pigs expect --rules pig --turn 10 --json");
    assert_near(talus_test_number(report, "expected"), 70.0 / 6, 1e-13);
    assert_near(talus_test_number(report, "break_even"), 20, 1e-13);
    report = talus_test_json(
        "talus pigs expect --rules two-dice-pig --turn 10 --me 90 --json");
    assert_near(talus_test_number(report, "expected"), (250.0 + 200 - 90) / 36, 1e-13);
    assert_near(talus_test_number(report, "break_even"), 10, 1e-13);
    report = talus_test_json("talus pigs expect --prior 0 --json");
    assert_near(talus_test_number(report, "break_even"), 28284.0 / 1279, 1e-12);
}

static void the_handout_stands_alone_and_answers_five_questions(void **state)
{
    (void)state;
    const char *page =
        talus_test_shell("talus pigs worksheet tests/promises/files/pigs-log-v1.csv "
                         "--title '<b>3C' --goal 30 --strategy 'turn > 7'")
            ->out;
    static const char *const parts[] = {
        "<h1>&#60;b&#62;3C", "<h2>1. ", "<h2>2. ",      "<h2>3. ",           "<h2>4. ",
        "<h2>5. ",           "<svg",    "turn &#62; 7", "Red 35, hold:20 0", "E(x) = "};
    for (size_t i = 0; i < TALUS_COUNT(parts); i++) {
        assert_contains(page, parts[i]);
    }
    assert_true(!strstr(page, "<script") && !strstr(page, "src=") &&
                !strstr(page, "href="));
    talus_test_refused(1, "column", "talus pigs worksheet --strategy 'turn >'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_pool),
        cmocka_unit_test(percentages_give_no_interval),
        cmocka_unit_test(a_column_left_out_is_named),
        cmocka_unit_test(a_class_may_name_a_position),
        cmocka_unit_test(teams_keep_their_names),
        cmocka_unit_test(one_more_roll_is_worth_what_arithmetic_says),
        cmocka_unit_test(the_handout_stands_alone_and_answers_five_questions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
