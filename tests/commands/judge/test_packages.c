/* Kattis/ICPC packages. The solution is `cat`, so each input is also the output. */
#include "commands/judge/judging.h"

#define SOLUTION "$(command -v cat)"

static void start_package(const char *settings, const char *input, const char *answer)
{
    talus_test_shell("%s rm -rf pack", talus_test_in_scratch());
    talus_test_put("pack/problem.yaml", settings);
    talus_test_put("pack/data/secret/group/1.in", input);
    talus_test_put("pack/data/secret/group/1.ans", answer);
}

static void limits_and_flags_come_from_the_package(void **state)
{
    (void)state;
    start_package("name: Echo\r\nlimits:\r\n  memory: 512\r\n", "Yes 1.001\n", "YES 1\n");
    talus_test_put("pack/.timelimit", "3.5\r\n");
    talus_test_put("pack/data/invalid_input/1.in", "this is no case\n");
    const json_t *marks = talus_test_judge("WA", "not \"1.001\"", "pack " SOLUTION);
    assert_near(talus_test_number(marks, "time_limit"), 3.5, 0);
    assert_near(talus_test_number(marks, "memory_limit"), 512, 0);
    assert_string_equal(talus_test_text(marks, "failing_case"), "secret/group/1");

    talus_test_put("pack/data/testdata.yaml",
                   "output_validator_flags: float_tolerance 0.01\n");
    talus_test_judge("AC", NULL, "pack " SOLUTION);
    talus_test_put("pack/data/secret/group/test_group.yaml",
                   "output_validator_args: [case_sensitive]\n");
    talus_test_judge("WA", "expected \"YES\", not \"Yes\"", "pack " SOLUTION);
}

static void a_validator_rules_with_42_or_43(void **state)
{
    (void)state;
    start_package("validation: custom\nvalidator_flags: two words\n", "in\n", "ans\n");
    const char *script = "pack/output_validators/check/run";
    talus_test_put(script, "#!/bin/sh\necho $(cat \"$1\" \"$2\" -) \"$4+$5\" "
                           ">\"$3/judgemessage.txt\"\nexit 43\n");
    talus_test_judge("WA", "in ans in two+words", "pack " SOLUTION);
    talus_test_put(script, "#!/bin/sh\nexit 42\n");
    talus_test_judge("AC", NULL, "pack " SOLUTION);
    talus_test_put(script, "#!/bin/sh\nexit 0\n");
    talus_test_judge_refuses(1, "the validator exited with status 0, but must exit with",
                             "pack " SOLUTION);
}

static void a_validator_is_compiled_from_its_folder(void **state)
{
    (void)state;
    start_package("problem_format_version: 2023-07-draft\n", "1\n", "2\n");
    talus_test_put("pack/output_validator/codes.h", "#define ACCEPT 42\n");
    talus_test_put("pack/output_validator/check.c",
                   "#include \"codes.h\"\nint main(void) { return ACCEPT; }\n");
    talus_test_judge("AC", NULL, "pack " SOLUTION);
    talus_test_put("pack/output_validator/codes.h", "");
    talus_test_judge_refuses(1, "output_validator does not compile", "pack " SOLUTION);
    talus_test_put("never.py", "raise SystemExit(43)\n");
    talus_test_judge("WA", "gave no reason", "pack " SOLUTION " --validator never.py");
}

static void faults_in_a_package_are_not_verdicts(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"validation: custom\n", "there is no pack/output_validator"},
        {"type: interactive\n", "such problems are not judged"},
        {"name: A\nlimits: [\n", "pack/problem.yaml: line 3: this is not YAML"},
        {"validator_flags: float_tolerance nan\n", "needs a number"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        start_package(cases[i][0], "1\n", "1\n");
        talus_test_judge_refuses(1, cases[i][1], "pack " SOLUTION);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limits_and_flags_come_from_the_package),
        cmocka_unit_test(a_validator_rules_with_42_or_43),
        cmocka_unit_test(a_validator_is_compiled_from_its_folder),
        cmocka_unit_test(faults_in_a_package_are_not_verdicts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
