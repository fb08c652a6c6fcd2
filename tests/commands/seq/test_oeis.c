#include <stdio.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

/* Starts a line in a scratch folder that is the user's home. */
static char at_home[1024];

static void make_home(void)
{
    const char *home = talus_test_scratch("home");
    snprintf(at_home, sizeof at_home, "cd %s && export HOME=$PWD XDG_DATA_HOME= &&",
             home);
    const talus_test_result *made = talus_test_shell(
        "rm -rf %s && mkdir %s && cp examples/oeis/* %s && %s gzip -k stripped names",
        home, home, home, at_home);
    assert_int_equal(made->exit_code, 0);
}

static void expect_squares(const char *options, const char *source)
{
    const json_t *report =
        talus_test_json("%s talus seq lookup 4,9,16,25 --json %s", at_home, options);
    assert_string_equal(talus_test_text(report, "source"), source);
    assert_string_equal(talus_test_text(talus_test_row(report, "matches", 0), "id"),
                        "A000290");
    assert_string_equal(talus_test_text(talus_test_row(report, "matches", 0), "name"),
                        "Squares");
}

static void the_answer_says_what_was_searched(void **state)
{
    (void)state;
    make_home();
    const char *before = talus_test_shell("%s talus seq lookup 4,9,16,25", at_home)->out;
    assert_contains(before,
                    "not in the built-in table, but they may still be in the OEIS");
    assert_contains(before, "https://oeis.org/search?q=4,9,16,25");
    expect_squares("--stripped stripped --names names.gz", "file");
    expect_squares("--stripped stripped.gz --names names", "file");
    talus_test_json("%s talus seq import stripped.gz names.gz --json", at_home);
    expect_squares("", "copy");
    assert_contains(talus_test_shell("%s talus seq lookup 4,9,17", at_home)->out,
                    "not in the installed copy");
}

static void a_failed_import_keeps_the_old_copy(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"head -c 150 stripped.gz >cut.gz; talus seq import cut.gz names", "cut short"},
        {"head -c 120 stripped >cut; talus seq import cut names", "cut short"},
        {"(head -c 120 names.gz; echo xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx) "
         ">bad.gz; talus seq import stripped bad.gz",
         "bad.gz"},
        {"talus seq import names stripped",
         "line 2: expected a line of the OEIS file stripped"},
        {"talus seq import stripped stripped", "the OEIS file names"},
        {"echo '<html>' >page; talus seq import page names", "<html>"},
        {": >empty; talus seq import empty names", "holds no sequences"},
        {"talus seq import stripped missing", "cannot read missing"},
        {"talus seq import stripped names --copy names", "is an input"},
    };
    make_home();
    talus_test_json("%s talus seq import stripped names --json", at_home);
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(1, cases[i][1], "%s { %s; }", at_home, cases[i][0]);
    }
    expect_squares("", "copy");
    assert_string_equal(talus_test_shell("%s ls -A .local/share/talus", at_home)->out,
                        "oeis.txt\n");
}

static void the_link_leaves_out_leading_zeros(void **state)
{
    (void)state;
    const json_t *report =
        talus_test_json("talus seq lookup 0,0,1,2,7,22,73,246 --builtin --json");
    assert_string_equal(talus_test_text(report, "link"),
                        "https://oeis.org/search?q=1,2,7,22,73,246");
}

static void the_built_in_table_agrees_with_the_counts(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        const char *column;
        const char *id;
        double matched;
    } cases[] = {
        {"29", "all", "A000108", 29},
        {"30", "zero", "A065601", 30},
        {"30", "fuzzy", "A114495", 29},
        {"26 --level 1000", "all", "A005753", 26},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const json_t *report = talus_test_json(
            "talus trees count %s | talus seq lookup --builtin --column %s --json",
            cases[i].options, cases[i].column);
        const json_t *best = talus_test_row(report, "matches", 0);
        assert_string_equal(talus_test_text(best, "id"), cases[i].id);
        assert_near(talus_test_number(best, "matched"), cases[i].matched, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_answer_says_what_was_searched),
        cmocka_unit_test(a_failed_import_keeps_the_old_copy),
        cmocka_unit_test(the_link_leaves_out_leading_zeros),
        cmocka_unit_test(the_built_in_table_agrees_with_the_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
