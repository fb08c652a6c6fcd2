/* The language, its refusals and its limits. Values are from Winning Ways, or by hand. */
#include "base/buffer.h"
#include "calculator.h"

static void expressions_print_their_canonical_form(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{|}", "0"},
        {"{0|1}", "1/2"},
        {"0.75 - 1", "-1/4"},
        {"{0|*}", "^"},
        {"^ + ^ + *", "^2*"},
        {"3.^", "^3"},
        {"*5 + *6", "*3"},
        {"{1|-1}", "+-1"},
        {"{{2|1}|0}", "{2|1||0}"},
        {"{0|{0|-2}}", "Tiny(2)"},
        {"[{},{}]", "0"},
        {"[{[{},{}]},{[{},{}]}]", "*"},
        {"\u2191\u2217 \u2212 1", "-1^*"},
        {"\uFEFFG := {3|1} # a switch\r\n\r\nG + G\r\n", "4"},
        {"G = {3|\n1}; G.Mean", "2"},
        {"{4|0}; Temperature(ans)", "2"},
        {"heat(cool({4|0}, 2), 2)", "{4|0}"},
        {"toads([T,T,B,F,F]) + toads('tt_ff')", "0"},
        {"game.strip.ToadsAndFrogs(\"tt.ff\").CanonicalForm", "*"},
        {"domineering(2x2)", "+-1"},
        {"kayles(999999999999999999)", "*8"}, /* 3 modulo 12 */
        {"subtraction([1,2,3], 1000001)", "*"},
        {"2305843009213693951", "2305843009213693951"},
        {"{0|1/2305843009213693952}", "1/4611686018427387904"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_string_equal(text_of(value_of("%s", cases[i][0])), cases[i][1]);
    }
}

static void questions_get_verdicts(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"^ > 0", "true"},        {"^ >= *", "false"},
        {"^ || *", "true"},       {"* + * == 0", "true"},
        {"1 != 1", "false"},      {"* <| 0", "true"},
        {"compare(+-1, 2)", "<"}, {"outcome(domineering(5x5))", "Zero"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_string_equal(result_of(cases[i][0], false).verdict, cases[i][1]);
    }
}

static void assert_refused(const char *text, talus_status status, const char *cause)
{
    talus_cgt_game game = 7;
    const talus_status got = talus_cgt_parse(&game, calculator, text, &context);
    require(got == status && strstr(context.message, cause), "%.80s: status %d, %s", text,
            (int)got, context.message);
    assert_int_equal(game, 7);
}

static void mistakes_name_their_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"{1|", "column 4: expected \"}\""},
        {"1\n2 +\n{3|2|1}", "line 3, column 5: these bars are ambiguous"},
        {"1/3", "power of two"},
        {"1/0", "denominator"},
        {"temprature(1)", "did you mean temperature"},
        {"2 * 3", "times(3,G)"},
        {"mean := 1", "is taken"},
        {"{1|...}", "summary"},
        {"toads(\"TTXFF\")", "character 3 is \"X\""},
        {"domineering(\"..|.\")", "row 2 has 1 cell"},
        {"nim(-1)", "whole numbers"},
        {"cool(+-1, *)", "number"},
        {"atomic_weight(1)", "infinitesimal"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_refused(cases[i][0], TALUS_ERR_INPUT, cases[i][1]);
    }
}

static void huge_numbers_are_refused_not_wrapped(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "2305843009213693951 + 1",
        "-2305843009213693951 - 1",
        "{2305843009213693951|}",
        "18446744073709551617",
        "{0|1/4611686018427387904}",
        "*4294967297",
        "^1073741823 + ^",
        "times(2305843009213693951, 4)",
        "times(2305843009213693951, ^)",
        "heat(+-2305843009213693951, 2)",
        "mean({1/4611686018427387904|0})",
        "nim(4294967297)",
        "kayles(18446744073709551617)",
        "toads(T^18446744073709551617)",
        "domineering(4294967297x4294967297)",
        "^[4294967297]",
        "*1000000 + Tiny(1)",
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        assert_refused(cases[i], TALUS_ERR_LIMIT, "");
    }
}

static void deep_nesting_is_refused(void **state)
{
    (void)state;
    static const char *const openings[] = {"(",  "{",     "[{",    "-",
                                           "+-", "mean(", "Tiny(", "1.("};
    for (size_t i = 0; i < TALUS_COUNT(openings); i++) {
        talus_buffer text = {0};
        for (int level = 0; level < 100000; level++) {
            talus_buffer_add_text(&text, openings[i]);
        }
        assert_refused(talus_buffer_text(&text), TALUS_ERR_LIMIT, "deep");
        talus_buffer_clear(&text);
    }
}

static void a_long_form_is_summarised_or_written_whole(void **state)
{
    (void)state;
    const talus_cgt_game game = value_of("clobber(1x16)");
    char *summary = NULL;
    assert_ok(talus_cgt_summarise(&summary, calculator, game, 60, &context), &context);
    assert_contains(summary, "...");
    assert_true(strlen(summary) <= 60);
    free(summary);
    assert_int_equal(value_of("%s", text_of(game)), game);

    /* Each switch doubles the text, so this one can only be written as definitions. */
    talus_cgt_game sum = value_of("1/2");
    for (int level = 1; level <= 30; level++) {
        const talus_cgt_game sides[] = {
            combined(sum, TALUS_CGT_PLUS, value_of("%d", level)),
            combined(sum, TALUS_CGT_MINUS, value_of("%d", level))};
        assert_ok(talus_cgt_from_options(&sum, calculator, &sides[0], 1, &sides[1], 1,
                                         &context),
                  &context);
    }
    assert_contains(text_of(sum), ":=");
    assert_int_equal(value_of("%s", text_of(sum)), sum);
}

static bool cancel_after_some_polls(void *polls)
{
    return ++*(int *)polls > 3;
}

static void a_stopped_calculation_leaves_the_calculator_right(void **state)
{
    close_calculator(state);
    assert_int_equal(open_calculator(state), 0);
    int polls = 0;
    context = (talus_ctx){.should_cancel = cancel_after_some_polls, .user = &polls};
    assert_refused("domineering(5x5)", TALUS_ERR_CANCELLED, "");
    context = (talus_ctx){.memory_limit = 1000000};
    assert_refused("domineering(5x5)", TALUS_ERR_LIMIT, "memory");
    context = (talus_ctx){0};
    talus_cgt_set_effort(calculator, 1);
    assert_refused("domineering(5x5)", TALUS_ERR_LIMIT, "effort");
    talus_cgt_set_effort(calculator, 0);
    assert_int_equal(value_of("domineering(5x5)"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_print_their_canonical_form),
        cmocka_unit_test(questions_get_verdicts),
        cmocka_unit_test(mistakes_name_their_place_and_cause),
        cmocka_unit_test(huge_numbers_are_refused_not_wrapped),
        cmocka_unit_test(deep_nesting_is_refused),
        cmocka_unit_test(a_long_form_is_summarised_or_written_whole),
        cmocka_unit_test(a_stopped_calculation_leaves_the_calculator_right),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
