/* The lesson, the blank sheet, and what a pupil checks by hand. */
#include <talus/pigs.h>

#include "math/statistics.h"
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void the_lesson_agrees_with_sums_done_by_hand(void **state)
{
    (void)state;
    /* Each cell is 10 from its 20, and on 1 degree of freedom p is erfc(sqrt(20 / 2)). */
    const json_t *report =
        talus_test_json("printf 'Team,Heads,Tails\\nRed,30,10\\nBlue,10,30\\n' | talus "
                        "pigs lesson - --rules piglet --json");
    assert_near(talus_test_number(report, "teams_chi_square"), 20, 1e-12);
    assert_near(talus_test_number(report, "teams_p_value"), erfc(sqrt(10)), 1e-12);
    assert_near(talus_test_number(report, "fairness_p_value"), 1, 0);
    /* (25 + 4 + 1 + 4 + 0 + 100) / 10 */
    report = talus_test_json("printf '1,5\\n2,8\\n3,9\\n4,8\\n5,10\\n6,20\\n' | talus "
                             "pigs lesson - --rules pig --json");
    assert_near(talus_test_number(report, "fairness_chi_square"), 13.4, 1e-12);
    assert_near(talus_test_number(report, "fairness_degrees_of_freedom"), 5, 0);
    assert_true(json_is_null(json_object_get(report, "teams_p_value")));
    /* Twice (1 + 10 + 45) / 1024. */
    report = talus_test_json("printf 'Pig Out,2\\nSider,3\\nS.Razor,5\\n' | talus pigs "
                             "lesson - --guess 1/2 --json");
    assert_near(talus_test_number(report, "guess_p_value"), 112.0 / 1024, 1e-12);
    talus_test_refused(1, "needs a tally of counts", "talus pigs lesson --rules pig");
}

static void the_rolls_needed_pin_the_threshold_in_simulation(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, "worksheet", &ctx), &ctx);
    const talus_pigs_counts truth = {.faces = {3000, 3500, 2200, 900, 300, 100}};
    talus_pigs_estimate estimate;
    assert_ok(talus_pigs_estimate_init(&estimate, rules, &truth, TALUS_PIGS_MODEL_BEST, 0,
                                       &ctx),
              &ctx);
    double bust = 0;
    double spread = 0;
    assert_ok(talus_pigs_estimate_spread(&bust, &spread, &estimate, &ctx), &ctx);
    const double even = talus_pigs_break_even(&estimate.game);
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    double within = 0;
    for (int trial = 0; trial < 500; trial++) {
        talus_pigs_counts counts = {0};
        for (int pigs = 2 * (int)pow(TALUS_Z_95 * spread, 2); pigs > 0; pigs--) {
            size_t face = 0;
            for (double rest = (double)talus_rng_below(&rng, 10000);
                 rest >= truth.faces[face];) {
                rest -= truth.faces[face++];
            }
            counts.faces[face]++;
        }
        assert_ok(talus_pigs_estimate_init(&estimate, rules, &counts,
                                           TALUS_PIGS_MODEL_BEST, 0, &ctx),
                  &ctx);
        within += fabs(talus_pigs_break_even(&estimate.game) - even) <= 1;
    }
    assert_near(within / 500, 0.95, 0.03);
    talus_pigs_rules_free(rules);
}

static void a_blank_sheet_reads_back_when_it_is_partly_filled(void **state)
{
    (void)state;
    static const struct {
        const char *rules;
        const char *layout;
        const char *filling;
        double pigs;
        double rolls;
    } cases[] = {
        {"worksheet", "positions", "2s/,.*/,15,18,11,4,2,,/; 4s/,.*/,14,20,9,5,1,1,/",
         100, 0},
        {"retail", "scores", "3s/,.*/,1,11,12,19,4,1,2,,,/", 0, 50},
        {"worksheet", "rolls", "2s/,.*/,Dot,Trotter,Red/; 3s/,.*/,no dot,dot,/", 4, 2},
        {"pig", "positions", "2s/,.*/,9,12,8,11,10,10/", 60, 0},
        {"pig", "rolls", "2s/,.*/,4,/; 3s/,.*/,1,/; 4s/,.*/,6,/", 3, 3},
        {"two-dice-pig", "rolls", "2s/,.*/,4,2,/; 3s/,.*/,1,5,/", 4, 2},
        {"piglet", "positions", "2s/,.*/,9,12/", 21, 0},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const json_t *report = talus_test_json(
            "talus pigs sheet --rules %s --layout %s --csv | sed '%s' | talus pigs "
            "estimate - --rules %s --json",
            cases[i].rules, cases[i].layout, cases[i].filling, cases[i].rules);
        assert_near(talus_test_number(report, "pigs"), cases[i].pigs, 0);
        assert_near(talus_test_number(report, "rolls"), cases[i].rolls, 0);
        assert_int_equal(json_array_size(json_object_get(report, "cautions")), 0);
    }
    talus_test_refused(1, "every count is 0",
                       "talus pigs sheet --csv | talus pigs solve -");
}

static void the_answer_by_hand_is_given_too(void **state)
{
    (void)state;
    /* 40 rolls: 8 + 85 + 30 + 40 = 163 points for 11 Pig Outs break even at 14.8. */
    const char *text = talus_test_shell("printf '0,11\\n1,8\\n5,17\\n10,3\\n40,1\\n' | "
                                        "talus pigs expect - | tr '\\n' ' '")
                           ->out;
    assert_contains(text, "hold at 17.");
    assert_contains(text, "163 points / 11 lost turns = 14.8, so hold at 15.");
    assert_contains(text, "because of the prior");
    assert_contains(text, "= 0.73 x + 4.");
}

static void the_handout_names_the_class_and_its_teams_but_no_file(void **state)
{
    (void)state;
    static const char command[] =
        "talus pigs worksheet examples/team-charts.csv --goal 30 --class 3C --team Blue "
        "--team New "
        "--team-strategy - --team-strategy hold:7 --game 'Blue 31, New 4'";
    const json_t *report = talus_test_json("%s --json", command);
    static const double dots[] = {27, 0, 66};
    for (size_t i = 0; i < TALUS_COUNT(dots); i++) {
        assert_near(talus_test_number(talus_test_row(report, "teams", i), "dot"), dots[i],
                    0);
    }
    assert_string_equal(talus_test_text(talus_test_row(report, "strategies", 0), "team"),
                        "New");
    assert_near(talus_test_number(talus_test_row(report, "thresholds", 0), "them"), 25,
                0);
    const char *page = talus_test_shell("%s", command)->out;
    assert_null(strstr(page, "team-charts"));
    static const char *const parts[] = {"3C", "Blue 31, New 4", "across: my score",
                                        "by more than optimal", "By hand"};
    for (size_t i = 0; i < TALUS_COUNT(parts); i++) {
        assert_contains(page, parts[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lesson_agrees_with_sums_done_by_hand),
        cmocka_unit_test(the_rolls_needed_pin_the_threshold_in_simulation),
        cmocka_unit_test(a_blank_sheet_reads_back_when_it_is_partly_filled),
        cmocka_unit_test(the_answer_by_hand_is_given_too),
        cmocka_unit_test(the_handout_names_the_class_and_its_teams_but_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
