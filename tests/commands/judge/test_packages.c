/* Kattis/ICPC packages. The solution is `cat`, so each input is also the output. */
#include <stdio.h>
#include <sys/stat.h>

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

static void put_program(const char *name, const char *lines)
{
    char text[1000];
    snprintf(text, sizeof text, "#!/bin/sh\n%s\n", lines);
    talus_test_put(name, text);
    assert_int_equal(chmod(talus_test_scratch(name), 0700), 0);
}

static void includes_constants_arguments_and_files_reach_the_solution(void **state)
{
    (void)state;
    start_package("constants: {step: 3}\nlimits: {time_limit: 5}\n", "1\n",
                  "13 {{step}} 3 a file\n");
    talus_test_put("pack/data/secret/group/1.yaml", "args: ['{{step}}']\n");
    talus_test_put("pack/data/secret/group/1.files/extra.in", "a file\n");
    talus_test_put("pack/include/python3/steps.py", "size = {{step}}\n");
    talus_test_put("pack/include/default/steps.py", "size = 0\n");
    const char *program = "import steps, sys\n"
                          "print(input() + str(steps.size), '{{step}}', sys.argv[1], "
                          "open('extra.in').read())\n";
    talus_test_put("own.py", program);
    talus_test_judge("AC", NULL, "pack own.py");
    talus_test_put("pack/submissions/accepted/own.py", program);
    talus_test_judge("WA", "not \"3\"", "pack pack/submissions/accepted/own.py");
}

static void a_map_picks_one_validator_and_its_flags(void **state)
{
    (void)state;
    start_package("validation: custom\n", "1\n", "1\n");
    put_program("pack/output_validators/near/run", "[ \"$4\" = 7 ] && exit 42");
    put_program("pack/output_validators/never/run", "exit 43");
    talus_test_judge("WA", NULL, "pack " SOLUTION " --flags 7");
    talus_test_put("pack/data/testdata.yaml",
                   "output_validator_flags: {name: near, flags: '7'}\n");
    talus_test_judge("AC", NULL, "pack " SOLUTION);
}

static void the_time_limit_follows_from_the_examples(void **state)
{
    (void)state;
    start_package(
        "problem_format_version: 2025-09\nshuffle: yes\n"
        "limits: {time_resolution: 4, time_multipliers: {ac_to_time_limit: 10}}\n",
        "1\n", "1\n");
    talus_test_put("pack/static_validator/run", "");
    talus_test_put("pack/submissions/accepted/a.rs", "");
    talus_test_put("pack/submissions/accepted/slow.py",
                   "import time\nwhile time.process_time() < 0.41: pass\nprint(1)\n");
    const json_t *marks = talus_test_judge("AC", NULL, "pack " SOLUTION);
    assert_near(talus_test_number(marks, "time_limit"), 8, 0);
    assert_contains(talus_test_text(marks, "time_limit_source"),
                    "submissions/accepted/slow.py");
    static const char *const named[] = {"shuffle", "static_validator/", "accepted/a.rs"};
    for (size_t i = 0; i < TALUS_COUNT(named); i++) {
        assert_contains(
            json_string_value(json_array_get(json_object_get(marks, "cautions"), i)),
            named[i]);
    }
}

/* Each case's input is the validator's score for it, or "no". */
static double score_of(const char *settings, const char *const files[][2], size_t count)
{
    talus_test_shell("%s rm -rf pack", talus_test_in_scratch());
    talus_test_put("pack/problem.yaml", settings);
    put_program("pack/output_validator/run",
                "read file score; [ $file = no ] && exit 43\n"
                "[ $file = yes ] || echo $score >$3/$file.txt; exit 42");
    for (size_t i = 0; i < count; i++) {
        char name[100];
        const bool is_case = !strchr(files[i][0], '.');
        snprintf(name, sizeof name, "pack/data/%s%s", files[i][0], is_case ? ".in" : "");
        talus_test_put(name, files[i][1]);
        snprintf(name, sizeof name, "pack/data/%s.ans", is_case ? files[i][0] : "unused");
        talus_test_put(name, "");
    }
    return talus_test_number(talus_test_judge("WA", NULL, "pack " SOLUTION), "score");
}

/* The expected scores are worked by hand from the two specifications. */
static void groups_are_scored_by_either_format(void **state)
{
    (void)state;
    static const char *const recent[][2] = {
        {"sample/1", "yes"},
        {"secret/a/test_group.yaml", "max_score: 10"},
        {"secret/a/1", "yes"},
        {"secret/a/2", "no"},
        {"secret/b/test_group.yaml",
         "{max_score: 30, score_aggregation: sum, require_pass: sample}"},
        {"secret/b/1", "yes"},
        {"secret/b/2", "score_multiplier 0.5"},
        {"secret/b/deep/3", "no"},
        {"secret/c/test_group.yaml", "{max_score: 40, score_aggregation: min}"},
        {"secret/c/1", "score 7"},
        {"secret/c/2", "yes"},
        {"secret/d/test_group.yaml", "{max_score: 20, require_pass: secret/a}"},
        {"secret/d/1", "yes"},
    };
    assert_near(score_of("problem_format_version: 2025-09\ntype: scoring\n", recent,
                         TALUS_COUNT(recent)),
                0 + (10 + 5 + 0) + 7 + 0, 1e-9);
    talus_test_put("pack/data/secret/c/1.in", "score 41");
    talus_test_judge_refuses(1, "secret/c/1: the validator gave a score outside",
                             "pack " SOLUTION);

    static const char *const legacy[][2] = {
        {"testdata.yaml", "{on_reject: continue, grader_flags: ignore_sample}"},
        {"sample/1", "no"},
        {"secret/testdata.yaml", "grader_flags: always_accept"},
        {"secret/a/testdata.yaml", "{accept_score: 25, grader_flags: min}"},
        {"secret/a/1", "yes"},
        {"secret/a/2", "score 30"},
        {"secret/b/testdata.yaml", "grader_flags: sum"},
        {"secret/b/1", "yes"},
        {"secret/b/2", "no"},
        {"secret/c/testdata.yaml",
         "{on_reject: break, grader_flags: avg accept_if_any_accepted}"},
        {"secret/c/10", "score 8"},
        {"secret/c/2", "no"},
        {"secret/c/3", "score 100"},
    };
    assert_near(score_of("type: scoring\nvalidation: custom score\n", legacy,
                         TALUS_COUNT(legacy)),
                25 + 0 + (8 + 0) / 2.0, 1e-9);
}

static void an_interactive_validator_talks_to_the_solution(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"read n; echo $((n + 1))", "AC", NULL},
        {"read n; echo 0; while :; do :; done", "WA", "heard 0"},
        {"read n; exit 3", "RE", "status 3"},
        {"read n; echo $((n + 1)); exit 3", "RE", "status 3"},
        {"read n; read more", "TLE", "flushed"},
    };
    start_package("type: interactive\nlimits: {time_limit: 0.5}\n", "41\n", "");
    put_program("pack/output_validator/run",
                "cat $1; read n; [ \"$n\" = 42 ] && exit 42\necho heard $n "
                ">$3/judgemessage.txt; exit 43");
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        put_program("talker", cases[i][0]);
        talus_test_judge(cases[i][1], cases[i][2], "pack talker");
    }
    put_program("pack/output_validator/run", "cat >/dev/null; echo over; exit 42");
    put_program("talker", "exec >&-; read word");
    talus_test_judge("AC", NULL, "pack talker --time-limit 5");
    /* The validator's own thinking is not held against the solution. */
    put_program("pack/output_validator/run",
                "python3 -c 'import time\nwhile time.process_time() < 0.7: pass'; echo "
                "1; read n; exit 42");
    put_program("talker", cases[0][0]);
    talus_test_judge("AC", NULL, "pack talker");
}

static void each_pass_reads_what_the_validator_left(void **state)
{
    (void)state;
    start_package("type: multi-pass\nlimits: {validation_passes: 3}\n", "1\n", "");
    put_program("pack/output_validator/run",
                "read n; echo $n >>$3/judgemessage.txt; [ $n = 3 ] && exit 43\n"
                "echo $((n + 1)) >$3/nextpass.in; exit 42");
    talus_test_judge("WA", "1 2 3", "pack " SOLUTION);
    talus_test_put("pack/problem.yaml", "type: multi-pass\n");
    talus_test_judge_refuses(1, "more than 2 passes", "pack " SOLUTION);
}

static void faults_in_a_package_are_not_verdicts(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"validation: custom\n", "there is no pack/output_validator"},
        {"type: submit-answer\n", "such problems are not judged"},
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
        cmocka_unit_test(includes_constants_arguments_and_files_reach_the_solution),
        cmocka_unit_test(a_map_picks_one_validator_and_its_flags),
        cmocka_unit_test(the_time_limit_follows_from_the_examples),
        cmocka_unit_test(groups_are_scored_by_either_format),
        cmocka_unit_test(an_interactive_validator_talks_to_the_solution),
        cmocka_unit_test(each_pass_reads_what_the_validator_left),
        cmocka_unit_test(faults_in_a_package_are_not_verdicts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
