#include "judge/settings.h"

#include "support/testing.h"

static talus_arena arena;

static talus_settings parsed(const char *text)
{
    talus_ctx ctx = {0};
    talus_settings settings;
    assert_ok(talus_settings_parse(&settings, &arena, text, strlen(text), &ctx), &ctx);
    return settings;
}

static void both_versions_of_the_format_are_read(void **state)
{
    (void)state;
    talus_settings settings = parsed("name: A # legacy\nvalidation: custom score\n"
                                     "validator_flags: 'float_tolerance  1e-6'\n"
                                     "limits:\n  memory: 1024\n  output: 8\n");
    assert_true(settings.wants_validator);
    assert_near(settings.seconds, 0, 0);
    assert_near(settings.memory, 1024, 0);
    assert_near(settings.output, 8, 0);
    assert_int_equal(settings.flags.count, 2);
    assert_string_equal(settings.flags.words[1], "1e-6");

    settings = parsed("---\nname: {en: A}\ntype: [pass-fail]\nlimits: {time_limit: 1.5}\n"
                      "output_validator_args:\n  - one flag\n");
    assert_false(settings.wants_validator);
    assert_near(settings.seconds, 1.5, 0);
    assert_string_equal(settings.flags.words[0], "one flag");
    assert_null(settings.flags.words[1]);

    assert_false(parsed("").has_flags);
    assert_false(parsed("---\n# nothing\n").has_flags);
    assert_true(parsed("output_validator_args: []").has_flags);
}

static void refusals_name_the_line(void **state)
{
    (void)state;
    char brackets[1002] = {0};
    memset(brackets, '[', 1001);
    const char *const cases[][2] = {
        {"limits:\n  time_limit: nan", "line 2: time_limit must be a number"},
        {"limits:\n\n  memory: 256MB", "line 3: memory must be a number"},
        {"limits: {output: 1025}", "up to 1,024"},
        {"limits: {memory: 0}", "above 0"},
        {"validator_flags: {a: b}", "line 1: expected up to 64 words"},
        {"validation: custom interactive", "is interactive"},
        {"type: [scoring, multi-pass]", "is multi-pass"},
        {"a: 1\n\tb: 2", "line 2: this is not YAML"},
        {"just words", "key: value"},
        {brackets, "at most 1000 brackets"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_settings settings;
        assert_int_equal(talus_settings_parse(&settings, &arena, cases[i][0],
                                              strlen(cases[i][0]), &ctx),
                         TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_versions_of_the_format_are_read),
        cmocka_unit_test(refusals_name_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
