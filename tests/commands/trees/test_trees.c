#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void counts_have_the_same_keys_stored_or_streamed(void **state)
{
    (void)state;
    static const char *const expected[][2] = {{"all", "87916"},
                                              {"zero", "22356"},
                                              {"positive", "25127"},
                                              {"negative", "25127"},
                                              {"fuzzy", "15306"}};
    for (int size = 10; size <= 110; size += 100) {
        const json_t *report =
            talus_test_json("talus trees count %d --level 2 --json", size);
        const json_t *row = talus_test_row(report, "sizes", 9);
        assert_int_equal(json_array_size(json_object_get(report, "sizes")), size);
        assert_near(talus_test_number(row, "n"), 10, 0);
        for (size_t i = 0; i < TALUS_COUNT(expected); i++) {
            assert_string_equal(talus_test_text(row, expected[i][0]), expected[i][1]);
            const json_t *alone = talus_test_row(
                talus_test_json("talus trees count %d --level 2 --outcome %s --json",
                                size, expected[i][0]),
                "sizes", 9);
            assert_string_equal(talus_test_text(alone, expected[i][0]), expected[i][1]);
            assert_int_equal(json_object_size(alone), i == 0 ? 6 : 2);
        }
    }
}

static void a_list_is_one_game_a_line_and_nothing_else(void **state)
{
    (void)state;
    assert_string_equal(talus_test_shell("talus trees list 2")->out,
                        "[{},{[{},{}]}]\n[{[{},{}]},{}]\n");
    assert_string_equal(
        talus_test_shell("talus trees list 3 --braces --outcome Fuzzy")->out,
        "{{|}|{|}}\n");
    assert_string_equal(talus_test_shell("talus trees list 2 --outcome zero")->out, "");
    assert_string_equal(
        talus_test_shell("talus trees list 8 --level 2 | sort -u | grep -c .")->out,
        "4606\n");
}

static void a_long_list_streams(void **state)
{
    (void)state;
    const char *first = talus_test_shell("talus trees list 20 | head -n 1")->out;
    assert_string_equal(first, talus_test_shell("talus trees unrank 20 0")->out);
}

static void a_rank_is_read_with_or_without_commas(void **state)
{
    (void)state;
    static const char *const ranks[] = {"1000000000000000000000",
                                        "1,000,000,000,000,000,000,000"};
    for (size_t i = 0; i < TALUS_COUNT(ranks); i++) {
        const json_t *report = talus_test_json(
            "talus trees unrank 50 %s --level 2 | talus trees rank --level 2 --json",
            ranks[i]);
        assert_string_equal(talus_test_text(report, "rank"), ranks[0]);
    }
}

static void a_seed_repeats_on_any_number_of_threads(void **state)
{
    (void)state;
    const char *line = "talus trees sample 300 --level 2 --times 3";
    const char *games = talus_test_shell("%s --seed 5 --threads 1", line)->out;
    assert_contains(games, "[{},{}]");
    assert_string_equal(games, talus_test_shell("%s --seed 5 --threads 3", line)->out);
    assert_string_not_equal(games, talus_test_shell("%s --seed 6", line)->out);
}

static void the_check_draws_each_game_of_size_10_a_hundred_times(void **state)
{
    (void)state;
    const char *plot = talus_test_scratch("check.svg");
    const json_t *report =
        talus_test_json("talus trees sample 10 --check --seed 1 --json --plot %s", plot);
    assert_string_equal(talus_test_text(report, "count"), "16796");
    assert_near(talus_test_number(report, "draws"), 1679600, 0);
    /* With so many degrees of freedom, chi-square is nearly normal. */
    const double score =
        (talus_test_number(report, "chi_square") - 16795) / sqrt(2 * 16795);
    assert_near(score, 0, 3);
    assert_near(talus_test_number(report, "p_value"), erfc(score / sqrt(2)) / 2, 0.005);
    assert_int_equal(talus_test_shell("grep -q 'Times drawn' %s", plot)->exit_code, 0);
}

static void a_game_of_any_size_is_drawn(void **state)
{
    (void)state;
    const char *small = talus_test_shell("talus trees draw '{{|}|{|}}'")->out;
    assert_contains(small, "A fuzzy game of size 3");
    const char *large =
        talus_test_shell("talus trees sample 300000 --seed 1 | talus trees draw")->out;
    assert_contains(large, "</svg>");
    assert_true(strlen(large) < 3000000);
}

static void the_calculator_reads_both_notations_and_agrees_on_the_outcome(void **state)
{
    (void)state;
    static const char *const outcomes[] = {"Zero", "Positive", "Negative", "Fuzzy"};
    for (size_t i = 0; i < 2 * TALUS_COUNT(outcomes); i++) {
        const json_t *report =
            talus_test_json("talus trees sample 200 --level 2 --outcome %s --seed 1 %s | "
                            "talus cgt eval --json",
                            outcomes[i / 2], i % 2 ? "--braces" : "");
        assert_string_equal(talus_test_text(report, "outcome"), outcomes[i / 2]);
    }
}

static void refusals_name_their_cause(void **state)
{
    (void)state;
    talus_test_refused(1, "3,814,986,502,092,304 games", "talus trees list 30");
    talus_test_refused(1, "games of size 10,001", "talus trees count 10001 --level 2");
    talus_test_refused(1, "limit is 100,000 nodes", "talus trees unrank 100001 0");
    talus_test_refused(1, "2,674,440 games", "talus trees sample 14 --check --seed 1");
    talus_test_refused(1, "past the size", "talus trees count 5 --from 6");
    talus_test_refused(1, "from 0 to 4", "talus trees unrank 3 5");
    talus_test_refused(1, "whole number", "talus trees unrank 3 1,2");
    talus_test_refused(1, "2 options", "talus trees rank '{{|},{{|}|}|}' --level 1");
    talus_test_refused(1, "only level 1", "talus trees equation --level 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_have_the_same_keys_stored_or_streamed),
        cmocka_unit_test(a_list_is_one_game_a_line_and_nothing_else),
        cmocka_unit_test(a_long_list_streams),
        cmocka_unit_test(a_rank_is_read_with_or_without_commas),
        cmocka_unit_test(a_seed_repeats_on_any_number_of_threads),
        cmocka_unit_test(the_check_draws_each_game_of_size_10_a_hundred_times),
        cmocka_unit_test(a_game_of_any_size_is_drawn),
        cmocka_unit_test(the_calculator_reads_both_notations_and_agrees_on_the_outcome),
        cmocka_unit_test(refusals_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
