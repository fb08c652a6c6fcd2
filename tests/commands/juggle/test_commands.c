/* The juggle commands as a user types them. */
#include <gif_lib.h>

#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void check_gives_its_keys_and_exit_code(void **state)
{
    (void)state;
    const json_t *valid = talus_test_json("talus juggle check '(4,2x)*' --json");
    assert_true(json_is_true(json_object_get(valid, "valid")));
    assert_near(talus_test_number(valid, "objects"), 3, 0);
    assert_near(talus_test_number(valid, "period"), 4, 0);
    const talus_test_result *invalid = talus_test_shell("talus juggle check 5432");
    assert_int_equal(invalid->exit_code, 1);
    assert_contains(invalid->out, "land on beat 6");
    assert_contains(invalid->out, "3 to 4 on beat 3\n");
}

static void a_list_is_bare_lines_and_says_what_it_holds(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"--period 3", "531\n522\n441\n423\n450\n", "333 are left out"},
        {"--period 3 --repeats --ground", "531\n522\n441\n423\n333\n",
         "333 are included"},
        {"--period 1-3 --prime --first 4", "3\n42\n51\n531\n", "7 prime patterns"},
        {"--period 1..3 --with 4 --without '0, 41'", "42\n423\n", "without 0 or 41"},
        {"--period 1-3 --synchronous --with '(4x,2x)'", "(4x,2x)\n", "is 1 synchronous"},
        {"--period 1 --multiplex 2", "3\n[21]\n", "up to 2 at once"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const talus_test_result *run = talus_test_shell(
            "talus juggle generate --balls 3 --max-throw 5 %s", cases[i][0]);
        assert_string_equal(run->out, cases[i][1]);
        assert_contains(run->err, cases[i][2]);
    }
}

static void counts_are_exact_strings_or_marked_as_partial(void **state)
{
    (void)state;
    /* (4^37 - 3^37 - 1) / 37 */
    const json_t *big =
        talus_test_json("talus juggle generate --period 37 --count --json");
    assert_string_equal(talus_test_text(big, "count"), "510513936420883509660");
    assert_string_equal(talus_test_text(big, "method"), "formula");
    const json_t *partial = talus_test_json("talus juggle generate --max-throw 9 --prime "
                                            "--period all --count --effort 1e5 --json");
    assert_true(json_is_null(json_object_get(partial, "count")));
    assert_true(json_is_false(json_object_get(partial, "complete")));
    assert_contains(talus_test_text(partial, "answer"), "at least");
    const json_t *longest =
        talus_test_json("talus juggle generate --max-throw 5 --longest --json");
    assert_near(talus_test_number(longest, "period"), 8, 0);
    assert_int_equal(strlen(talus_test_text(longest, "pattern")), 8);
}

static void searches_that_make_no_sense_are_refused(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        int exit_code;
        const char *cause;
    } cases[] = {
        {"generate", 2, "give --period"},
        {"generate --period 5-3", 2, "a range such as"},
        {"generate --period 3.", 2, "a range such as"},
        {"generate --period 3 --ground --excited", 2, "no pattern is both"},
        {"generate --period 3 --longest", 2, "leave out --period"},
        {"generate --period 3 --count --first 2", 2, "choose one"},
        {"generate --period 40", 1, "too many patterns to list"},
        {"generate --period 9 --prime --with 999 --effort 1e4", 1, "not complete"},
        {"states --max-throw 12 --plot /dev/null", 1, "the DOT format takes more"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_refused(cases[i].exit_code, cases[i].cause, "talus juggle %s",
                           cases[i].words);
    }
}

static void states_come_as_a_table_a_plot_and_graphviz(void **state)
{
    (void)state;
    const char *command = "talus juggle states --balls 1 --max-throw 2";
    assert_string_equal(talus_test_shell("%s --dot", command)->out,
                        "digraph siteswap {\n"
                        "  \"1\" [peripheries=2];\n"
                        "  \"1\" -> \"1\" [label=\"1\"];\n"
                        "  \"1\" -> \"01\" [label=\"2\"];\n"
                        "  \"01\" -> \"1\" [label=\"0\"];\n"
                        "}\n");
    const json_t *graph = talus_test_json("%s --json", command);
    assert_string_equal(talus_test_text(talus_test_row(graph, "edges", 1), "to"), "01");
    assert_contains(talus_test_shell("%s --plot -", command)->out, ">01</text>");
}

/* Returns the number of lists of values. */
static size_t check_that_values_loop(const char *svg)
{
    size_t lists = 0;
    for (const char *at = strstr(svg, " values=\""); at; at = strstr(at, " values=\"")) {
        at += strlen(" values=\"");
        const char *end = strchr(at, '"');
        const size_t length = strcspn(at, ";\"");
        if (strchr("0123456789", *at) && end - at > 40) {
            require(memcmp(at, end - length, length) == 0, "a shape ends at %.20s",
                    end - length);
            lists++;
        }
    }
    return lists;
}

static void an_svg_animation_ends_as_it_began(void **state)
{
    (void)state;
    static const struct {
        const char *pattern;
        size_t circles; /* balls, heads and noses */
    } cases[] = {{"Cascade, MM, BM, RR", 5}, {"Box", 5}, {"<3p 3|3p 3>", 10}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const char *svg =
            talus_test_shell("talus juggle animate '%s'", cases[i].pattern)->out;
        size_t circles = 0;
        for (const char *at = strstr(svg, "<circle"); at;
             at = strstr(at + 1, "<circle")) {
            circles++;
        }
        assert_int_equal(circles, cases[i].circles);
        assert_true(check_that_values_loop(svg) > circles);
    }
    const char *svg =
        talus_test_shell("talus juggle animate 'pattern=3;title=<b>&' --ladder")->out;
    assert_contains(svg, "&#60;b&#62;&#38;");
    assert_contains(svg, ">Left</text>");
}

static void a_gif_has_moving_frames(void **state)
{
    (void)state;
    const char *path = talus_test_scratch("box.gif");
    assert_int_equal(
        talus_test_shell("talus juggle animate Box --plot %s", path)->exit_code, 0);
    GifFileType *gif = DGifOpenFileName(path, NULL);
    assert_non_null(gif);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    int hundredths = 0;
    for (int frame = 0; frame < gif->ImageCount; frame++) {
        GraphicsControlBlock control;
        assert_int_equal(DGifSavedExtensionToGCB(gif, frame, &control), GIF_OK);
        hundredths += control.DelayTime;
    }
    assert_true(gif->ImageCount > 20);
    assert_near(hundredths / 100.0, 4 / 3.7, 0.04); /* four beats at the trick's tempo */
    assert_int_equal(DGifCloseFile(gif, NULL), GIF_OK);
}

static void tricks_take_short_names_and_other_numbers_of_balls(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"Rubenstein", "52233"},
        {"3 ball box", "(4,2x)*"},
        {"5-ball Cascade", "5"},
        {"4 ball MM", "4"},
        {"4 ball shower", "71"},
        {"6 ball shower", "{11}1"},
        {"https://jugglinglab.org/anim?pattern=531;bps=4", "531"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const json_t *report =
            talus_test_json("talus juggle check '%s' --json", cases[i][0]);
        assert_string_equal(talus_test_text(report, "pattern"), cases[i][1]);
    }
    talus_test_refused(1, "3, 5, 7, ... balls", "talus juggle check 4 ball cascade");
    talus_test_refused(1, "not with 5 balls", "talus juggle check 5 ball box");
    talus_test_refused(1, "the nearest is Shower", "talus juggle check 5 ball showr");
}

static void likely_slips_are_named(void **state)
{
    (void)state;
    talus_test_refused(1, "the nearest is Mills Mess", "talus juggle animate mils mess");
    talus_test_refused(1, "no trick is called", "talus juggle check windmill");
    assert_contains(talus_test_shell("talus juggle check edcb")->out, "is not valid");
    assert_contains(talus_test_shell("talus juggle check 10 8 6")->out, "as a or {10}");
    assert_contains(talus_test_shell("talus juggle check 3p")->out, "a throw of 25");
    assert_null(strstr(talus_test_shell("talus juggle check 51")->out, "Each digit"));
}

static void a_list_gives_its_entries_by_number_or_name(void **state)
{
    (void)state;
    static const char file[] = "examples/juggle/practice.jml";
    const json_t *show =
        talus_test_json("talus juggle animate %s --entry 'why NOT' --json", file);
    assert_int_equal(talus_test_number(show, "jugglers"), 2);
    assert_near(talus_test_number(show, "turn"), 20, 0);
    show = talus_test_json("talus juggle animate %s --entry 4 --turn -90 --json", file);
    assert_near(talus_test_number(show, "turn"), -90, 0);
    assert_near(talus_test_number(show, "tilt"), 15, 0);
    assert_contains(talus_test_shell("talus juggle check %s --entry 2", file)->out,
                    "5BL is valid");
    talus_test_refused(2, "a list of 4 patterns", "talus juggle animate %s", file);
    talus_test_refused(1, "the nearest is Why not",
                       "talus juggle animate %s --entry whynot", file);
    talus_test_refused(1, "can only be animated", "talus juggle check %s --entry 3",
                       file);
    talus_test_refused(1, "there is no file absent.jml",
                       "talus juggle animate absent.jml");
    assert_contains(talus_test_shell("cd %s && echo notes >441 && talus juggle check 441",
                                     talus_test_scratch(""))
                        ->out,
                    "441 is valid");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_gives_its_keys_and_exit_code),
        cmocka_unit_test(a_list_is_bare_lines_and_says_what_it_holds),
        cmocka_unit_test(counts_are_exact_strings_or_marked_as_partial),
        cmocka_unit_test(searches_that_make_no_sense_are_refused),
        cmocka_unit_test(tricks_take_short_names_and_other_numbers_of_balls),
        cmocka_unit_test(likely_slips_are_named),
        cmocka_unit_test(states_come_as_a_table_a_plot_and_graphviz),
        cmocka_unit_test(a_list_gives_its_entries_by_number_or_name),
        cmocka_unit_test(an_svg_animation_ends_as_it_began),
        cmocka_unit_test(a_gif_has_moving_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
