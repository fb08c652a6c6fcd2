#include "judge/settings.h"

#include "judge/submissions.h"
#include "support/testing.h"

static talus_arena arena;

static talus_buffer unheeded;

static const talus_yaml *tree(const char *text)
{
    talus_ctx ctx = {0};
    const talus_yaml *root = NULL;
    assert_ok(talus_yaml_parse(&root, &arena, text, strlen(text), &ctx), &ctx);
    return root;
}

static talus_settings parsed(const char *text)
{
    talus_ctx ctx = {0};
    talus_settings settings;
    talus_buffer_truncate(&unheeded, 0);
    assert_ok(talus_settings_read(&settings, &unheeded, tree(text), &arena, &ctx), &ctx);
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

    assert_near(parsed("").time_multiplier, 5, 0);
    assert_near(parsed("problem_format_version: 2025-09").time_multiplier, 2, 0);
    assert_false(parsed("---\n# nothing\n").is_scoring);
    parsed("name: A\nshuffle: true\nlimits: {threads: 2}\nallow_file_writing: false");
    assert_string_equal(unheeded.bytes, "threads, allow_file_writing, shuffle");
}

static void only_known_constants_are_filled_in(void **state)
{
    (void)state;
    talus_buffer text = {0};
    talus_buffer_add_text(&text,
                          "{{{k}}} {{k.value}} {{m}} {{m.tex}} {{m.x}} {{n}} {{k}");
    talus_constants_apply(
        &text, parsed("constants: {k: 05, m: {value: 1000, tex: 10^3}}").constants);
    assert_string_equal(text.bytes, "{05} 05 1000 10^3 {{m.x}} {{n}} {{k}");
    talus_buffer_clear(&text);
}

/* The rules are those of the format's section on inferring the time limit. */
static void examples_bound_the_time_as_their_rules_say(void **state)
{
    (void)state;
    const talus_yaml *rules =
        tree("wrong_answer: {use_for_time_limit: false}\n"
             "'partial/{a,b{1,2}}.*': {secret/*-easy: {permitted: [AC]}}\n"
             "brute_force/quick.c: {use_for_time_limit: lower}\n");
    static const struct {
        const char *example;
        const char *test;
        bool bounds;
    } cases[] = {
        {"accepted/a.py", "secret/1", true},
        {"run_time_error/a.py", "secret/1", true},
        {"wrong_answer/a.py", "secret/1", false},
        {"time_limit_exceeded/a.py", "secret/1", false},
        {"partial/b2.c", "secret/1-easy/7", true},
        {"partial/b2.c", "secret/2-hard/7", false},
        {"partial/b.c", "secret/1-easy/7", false},
        {"partial/a.c", "secret/x/1-easy", false},
        {"brute_force/quick.c", "sample/1", true},
        {"brute_force/slow.c", "sample/1", false},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        require(talus_submission_bounds_time(rules, cases[i].example, cases[i].test) ==
                    cases[i].bounds,
                "%s on %s", cases[i].example, cases[i].test);
    }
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
        {"type: [scoring, submit-answer]", "is submit-answer"},
        {"a: &loop [*loop]", "nested too deeply"},
        {"a: 1\n\tb: 2", "line 2: this is not YAML"},
        {"just words", "key: value"},
        {brackets, "at most 1000 brackets"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_settings settings;
        const talus_yaml *root = NULL;
        talus_status status =
            talus_yaml_parse(&root, &arena, cases[i][0], strlen(cases[i][0]), &ctx);
        assert_int_equal(status == TALUS_OK ? talus_settings_read(&settings, &unheeded,
                                                                  root, &arena, &ctx)
                                            : status,
                         TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_versions_of_the_format_are_read),
        cmocka_unit_test(only_known_constants_are_filled_in),
        cmocka_unit_test(examples_bound_the_time_as_their_rules_say),
        cmocka_unit_test(refusals_name_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
