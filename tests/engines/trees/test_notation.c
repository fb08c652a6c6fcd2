#include "engines/trees/brute.h"

#include "support/testing.h"

/* Returns the outcome. */
static talus_trees_outcome translate(char *output, const char *text,
                                     talus_trees_notation notation)
{
    talus_ctx ctx = {0};
    talus_trees_node *game = NULL;
    assert_ok(talus_trees_parse(&game, text, strlen(text), &ctx), &ctx);
    assert_ok(talus_trees_format(output, game, notation, &ctx), &ctx);
    const talus_trees_outcome outcome = game->outcome;
    free(game);
    return outcome;
}

static void every_small_game_reads_back_with_its_outcome(void **state)
{
    (void)state;
    size_t count = 0;
    talus_brute_game *games = talus_brute_games(&count, 8, 3);
    for (size_t i = 0; i < count; i++) {
        char braces[sizeof games->text];
        char brackets[sizeof games->text];
        assert_int_equal(translate(braces, games[i].text, TALUS_TREES_BRACES),
                         talus_brute_outcome(&games[i]));
        translate(brackets, braces, TALUS_TREES_BRACKETS);
        assert_string_equal(brackets, games[i].text);
    }
    free(games);
}

static void spaces_line_ends_and_a_mark_are_passed_over(void **state)
{
    (void)state;
    char text[TALUS_TREES_TEXT_SIZE(2)];
    translate(text, "\uFEFF [ {[{}, {}]},\r\n {} ]\r\n", TALUS_TREES_BRACES);
    assert_string_equal(text, "{{|}|}");
}

static void depth_is_no_limit(void **state)
{
    (void)state;
    enum {
        DEPTH = 1000000
    };
    static char chain[3 * DEPTH + 1];
    static char back[TALUS_TREES_TEXT_SIZE(DEPTH)];
    for (size_t i = 0; i < DEPTH; i++) {
        chain[i] = '{';
        chain[DEPTH + 2 * i] = '|';
        chain[DEPTH + 2 * i + 1] = '}';
    }
    assert_int_equal(translate(back, chain, TALUS_TREES_BRACES), TALUS_TREES_POSITIVE);
    assert_true(strcmp(back, chain) == 0);
}

static void a_fault_is_placed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "ends where \"[\" is needed"},
        {"{{|}|", "ends where \"}\" is needed"},
        {"{0|1}", "at character 2"},
        {"[{{|}},{}]", "at character 3"},
        {"{{|},|}", "at character 6"},
        {"{|} {|}", "more after the game, at character 5"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_trees_node *game = NULL;
        assert_int_equal(talus_trees_parse(&game, cases[i][0], strlen(cases[i][0]), &ctx),
                         TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][1]);
        assert_null(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_game_reads_back_with_its_outcome),
        cmocka_unit_test(spaces_line_ends_and_a_mark_are_passed_over),
        cmocka_unit_test(depth_is_no_limit),
        cmocka_unit_test(a_fault_is_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
