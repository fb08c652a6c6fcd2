/* Reading a tally through the commands: options, doubts, cautions, and pooling. */
#include <stdio.h>
#include <stdlib.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

/* "Class" may include "Mine", whose pigs score better. */
#define NESTED                                                                           \
    "printf 'Position,Mine,Class\\nDot,14,76\\nNo "                                      \
    "Dot,18,85\\nRazorback,16,45\\nTrotter,7,15\\nSnouter,3,5\\n' | "
#define GERMAN "printf 'Haxe;9\\nSuhle;22\\nmit;30\\nohne;35\\n' | "

static double count_of(const json_t *report, size_t face)
{
    return talus_test_number(talus_test_row(report, "positions", face), "count");
}

static size_t rows_of(const json_t *report, const char *key)
{
    return json_array_size(json_object_get(report, key));
}

static void write_file(const char *name, const char *text)
{
    assert_int_equal(
        talus_test_shell("printf '%s' > %s", text, talus_test_scratch(name))->exit_code,
        0);
}

static void a_doubt_is_refused_and_each_choice_settles_it(void **state)
{
    (void)state;
    talus_test_refused(1, "to add them all up, add --role \"column 3=counts\"",
                       NESTED "talus pigs solve -");
    const json_t *report = talus_test_json(NESTED "talus pigs read - --json");
    assert_string_equal(talus_test_text(report, "status"), "doubtful");
    assert_int_equal(rows_of(report, "choices"), 2);
    static const double dots[] = {76, 90};
    for (size_t i = 0; i < 2; i++) {
        const json_t *choice = talus_test_row(report, "choices", i);
        const json_t *settled = talus_test_json(
            NESTED "talus pigs estimate - --json --%s '%s'",
            talus_test_text(choice, "option"), talus_test_text(choice, "values"));
        assert_near(count_of(settled, 0), dots[i], 0);
        assert_int_equal(rows_of(settled, "cautions"), 0);
    }
}

static void unknown_names_are_listed_and_can_be_explained(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(GERMAN "talus pigs read - --json");
    assert_string_equal(talus_test_text(report, "status"), "refused");
    assert_int_equal(rows_of(report, "unknown"), 4);
    assert_null(strstr(talus_test_shell(GERMAN "talus pigs solve -")->err, "--position"));
    report = talus_test_json(GERMAN
                             "talus pigs estimate - --json --alias Haxe=Trotter --alias "
                             "suhle=back --alias mit=Dot --alias 'ohne = No Dot'");
    assert_near(count_of(report, 1), 35, 0);
    assert_near(count_of(report, 3), 9, 0);
    talus_test_refused(1, "no way for a pig to land",
                       GERMAN "talus pigs read - --alias a=b");
    talus_test_refused(1, "is no role", GERMAN "talus pigs read - --role a=b");
    talus_test_refused(
        1, "is called \"Nobody\"",
        "talus pigs estimate examples/team-charts.csv --role Nobody=ignore");
    talus_test_refused(1, "no sheet",
                       "talus pigs estimate examples/team-charts.csv --sheet 1");
}

static void a_setting_may_hold_for_one_file(void **state)
{
    (void)state;
    write_file("a.csv", "Team,Dot,No Dot,Razorback\\nRed,5,6,4\\nBlue,7,8,4\\n");
    const json_t *report = talus_test_json(
        "talus pigs estimate %s examples/team-charts.csv --role a.csv:Red=ignore --json",
        talus_test_scratch("a.csv"));
    assert_near(count_of(report, 0), 7 + 93, 0);
}

static void a_caution_reaches_every_verb_and_format(void **state)
{
    (void)state;
    write_file("blank.csv", "Dot,\\nNo Dot,35\\nRazorback,22\\nTrotter,9\\n");
    static const char *const verbs[] = {
        "estimate", "expect --json",   "estimate --csv",     "lesson",
        "read",     "solve --goal 10", "worksheet --goal 10"};
    for (size_t i = 0; i < TALUS_COUNT(verbs); i++) {
        assert_contains(
            talus_test_shell("talus pigs %s %s 2>&1 | tr '\\n' ' ' | tr -s ' '", verbs[i],
                             talus_test_scratch("blank.csv"))
                ->out,
            "can hardly be lost");
    }
    /* Dot 3 in 100 leaves a Pig Out 2.3% likely, and Dot 2 in 100 leaves it 1.6%. */
    for (int dots = 2; dots <= 3; dots++) {
        assert_int_equal(
            rows_of(talus_test_json("printf 'Dot,%d\\nNo Dot,38\\nRazorback,59\\n' | "
                                    "talus pigs expect - --json",
                                    dots),
                    "cautions"),
            dots == 2 ? 2 : 1);
    }
}

static void all_the_data_counts_and_none_twice(void **state)
{
    (void)state;
    write_file("log.csv", "pig1,pig2,count\\ndot,no dot,9\\ndot,back,16\\nno dot,no "
                          "dot,5\\nno dot,feet,10\\n");
    write_file("sum.csv", "Dot,25\\nNo Dot,29\\nRazorback,16\\nTrotter,10\\n");
    write_file("more.csv", "Dot,30\\nNo Dot,30\\nRazorback,60\\n");
    write_file("scores.csv", "Pig Out,9\\nSider,5\\n5,26\\n");
    write_file("near.csv", "Dot,27\\nNo Dot,30\\nRazorback,31\\n");
    write_file("far.csv", "Dot,27\\nNo Dot,30\\nRazorback,32\\n");
    static const struct {
        const char *arguments;
        const char *model;
        double bust;
    } cases[] = {
        {"log.csv more.csv", "singles", 2 * 55.0 * 59 / (200 * 200)},
        {"log.csv more.csv --model pairs", "pairs", 9.0 / 40},
        {"log.csv sum.csv", "pairs", 9.0 / 40},
        {"sum.csv log.csv --model singles", "singles", 2 * 25.0 * 29 / (80 * 80)},
        {"scores.csv near.csv", "pairs", 9.0 / 40},
        {"scores.csv far.csv", "both", (9 + 27.0 * 30 / 89) / (40 + 44.5)},
        {"scores.csv more.csv", "both", (9 + 60.0 / 8) / 100},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const json_t *report =
            talus_test_json("cd %s && talus pigs estimate %s --prior 0 --json",
                            talus_test_scratch(""), cases[i].arguments);
        assert_string_equal(talus_test_text(report, "model"), cases[i].model);
        assert_near(talus_test_number(talus_test_row(report, "scores", 0), "probability"),
                    cases[i].bust, 1e-12);
    }
}

static void a_long_log_of_initials_among_words_is_read(void **state)
{
    (void)state;
    const json_t *report = talus_test_json(
        "yes aa,bb,cc,ee,ff,gg,d,n | head -2500 | talus pigs read - --json");
    assert_near(talus_test_number(report, "rolls"), 2500, 0);
    talus_test_refused(1, "before line 2000",
                       "yes aa,bb | head -2000 | talus pigs solve -");
    talus_test_refused(1, "no rolls or counts were",
                       "yes aa,bb | head -1999 | talus pigs solve -");
}

static bool holds(const json_t *report, const char *expected)
{
    char *rest = strchr(expected, ' ');
    if (strncmp(expected, "rolls", 5) == 0) {
        return talus_test_number(report, "rolls") == strtod(rest, NULL);
    }
    if (strncmp(expected, "bust", 4) == 0) {
        const double bust =
            talus_test_number(talus_test_row(report, "scores", 0), "probability");
        const double low = strtod(rest, &rest);
        return bust >= low && bust <= strtod(rest, NULL);
    }
    const bool of_teams = strncmp(expected, "teams", 5) == 0;
    bool does = rest != NULL;
    for (size_t i = 0; does && i < (of_teams ? 2U : 6U); i++) {
        double count = of_teams ? 0 : count_of(report, i);
        for (size_t face = 0; of_teams && face < 6; face++) {
            count += talus_test_number(
                talus_test_row(report, "teams", i),
                talus_test_text(talus_test_row(report, "positions", face), "name"));
        }
        does = count == strtod(rest, &rest);
    }
    return does;
}

static void the_reference_sheets_read_as_their_table_says(void **state)
{
    (void)state;
    size_t size = 0;
    char *table = talus_test_read(talus_test_reference("sheets/expected.tsv"), &size);
    size_t rows = 0;
    char file[100];
    char rules[20];
    char expected[100];
    for (const char *line = strchr(table, '\n');
         sscanf(line, " %99[^\t] %19[^\t] %99[^\t]", file, rules, expected) == 3;
         line = strchr(line + 1, '\n'), rows++) {
        const talus_test_result *run =
            talus_test_shell("talus pigs estimate '%s/%s' --rules %s --json",
                             talus_test_reference("sheets"), file, rules);
        const json_t *report = run->json;
        const bool asks =
            report ? rows_of(report, "cautions") > 0 : strstr(run->err, "--") != NULL;
        require((asks && strstr(expected, "ask")) || (report && holds(report, expected)),
                "%s: %s", file, run->err);
    }
    assert_true(rows > 40);
    free(table);
    const json_t *letters = talus_test_json(
        "talus pigs estimate '%s' --alias b=Dot --alias 'c=No Dot' --json",
        talus_test_reference("sheets/real/willdwyer-data.txt"));
    assert_true(holds(letters, "pigs 358 517 479 111 31 4"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_doubt_is_refused_and_each_choice_settles_it),
        cmocka_unit_test(unknown_names_are_listed_and_can_be_explained),
        cmocka_unit_test(a_setting_may_hold_for_one_file),
        cmocka_unit_test(a_caution_reaches_every_verb_and_format),
        cmocka_unit_test(all_the_data_counts_and_none_twice),
        cmocka_unit_test(a_long_log_of_initials_among_words_is_read),
        cmocka_unit_test(the_reference_sheets_read_as_their_table_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
