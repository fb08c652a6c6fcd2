/* The five built-in problems: marking, stress runs, statements and export. */
#include "commands/judge/judging.h"
#include "judge/problem.h"

/* It stops after 1,000 rounds, which is enough for the sample. */
static const char narrow_squares[] =
    "#include <stdio.h>\n"
    "int main(void) {\n"
    "    long long n, r;\n"
    "    scanf(\"%lld %lld\", &n, &r);\n"
    "    for (r = r > 1000 ? 1000 : r; r > 0; r--) {\n"
    "        long long sum = 0;\n"
    "        for (; n; n /= 10) sum += n % 10 * (n % 10);\n"
    "        n = sum;\n"
    "    }\n"
    "    printf(\"%lld\\n\", n);\n"
    "}\n";

static int compile_once(void **state)
{
    (void)state;
    talus_test_put("narrow.c", narrow_squares);
    return talus_test_shell("%s cc -w -o narrow narrow.c && "
                            "cc -o right \"$root/examples/olympiad/squares.c\"",
                            talus_test_in_scratch())
        ->exit_code;
}

static void a_right_solution_passes_every_case(void **state)
{
    (void)state;
    const json_t *marks = talus_test_judge("AC", NULL, "Squares right");
    assert_int_equal(talus_test_number(marks, "passed"), 41);
    marks = talus_test_judge("AC", NULL, "squares right --stress --cases 30 --seed 5");
    assert_int_equal(json_array_size(json_object_get(marks, "cases")), 30);
}

static void passing_the_sample_is_not_enough(void **state)
{
    (void)state;
    const json_t *marks = talus_test_judge("WA", "expected", "squares narrow");
    assert_string_equal(talus_test_text(talus_test_row(marks, "cases", 0), "verdict"),
                        "AC");
    assert_contains(talus_test_text(marks, "failing_case"), "secret/");
}

/* 1 stays 1, so 2 is the least number that goes wrong, and it does so in round 1001. */
static void stress_shrinks_to_the_edge_of_the_fault(void **state)
{
    (void)state;
    const json_t *marks =
        talus_test_judge("WA", NULL, "squares narrow --stress --seed 1");
    assert_string_equal(talus_test_text(marks, "failing_input"), "2 1001\n");
}

/* Echoing the pairs is right until someone is first, or second, in two of them. */
static void stress_uses_the_checker(void **state)
{
    (void)state;
    talus_test_put("echo/run", "#!/bin/sh\nexec sed '1d;$d'\n");
    const json_t *marks = talus_test_judge("WA", "spy ", "spies echo --stress --seed 1");
    assert_int_equal(strlen(talus_test_text(marks, "failing_input")),
                     strlen("3\n1 2\n1 3\n-1 -1\n"));
}

static void each_has_a_statement_and_a_sample(void **state)
{
    (void)state;
    const json_t *list = talus_test_json("talus judge show --json");
    for (size_t i = 0; i < TALUS_COUNT(talus_built_ins); i++) {
        const json_t *problem = talus_test_row(list, "problems", i);
        const char *text =
            talus_test_shell("talus judge show %s", talus_test_text(problem, "name"))
                ->out;
        assert_contains(text, talus_test_text(problem, "title"));
        assert_contains(text, "Sample output");
    }
}

/* The package's Python is a second implementation of the solver and of the checker. */
static void an_export_accepts_its_own_solution(void **state)
{
    (void)state;
    for (size_t i = 0; i < TALUS_COUNT(talus_built_ins); i++) {
        const char *name = talus_built_ins[i].name;
        const talus_test_result *input_check = talus_test_shell(
            "%s talus judge export %s && cd %s && ls data/secret | wc -l && "
            "find data/secret -type f ! -name '19.*' -delete && "
            "python3 input_validators/validate.py <data/secret/19.in",
            talus_test_in_scratch(), name, name);
        assert_contains(input_check->out, "\n80\n");
        assert_int_equal(input_check->exit_code, 42);
        talus_test_judge("AC", NULL, "./%s %s/submissions/accepted/solution.py", name,
                         name);
    }
    talus_test_judge_refuses(1, "cave is already there", "export cave");
}

/* Each output is for the sample, and breaks one rule. */
static void exported_validators_reject_plausible_answers(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"river", "0 2  3 5  4 7", "overlap"},
        {"river", "0 2  3 5  6 9", "person 3 has no such section"},
        {"spies", "1 2  1 3  1 4  2 3  4 5", "spy 1 is out of balance by 3"},
        {"spies", "1 2  2 1  1 4  2 3  4 5", "not those of the input"},
        {"cave", "1 5 3 5  2 0 2 2  2 0 3 5", "cuts off no triangle"},
        {"cave", "0 2 4 2  0 2 2 2  2 2 4 2", "cuts off no triangle"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const talus_test_result *result = talus_test_shell(
            "%s cd %s; echo %s | python3 output_validator/validate.py data/sample/1.in "
            "data/sample/1.ans .; echo $?; cat judgemessage.txt",
            talus_test_in_scratch(), cases[i][0], cases[i][1]);
        assert_contains(result->out, "43\n");
        assert_contains(result->out, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_right_solution_passes_every_case),
        cmocka_unit_test(passing_the_sample_is_not_enough),
        cmocka_unit_test(stress_shrinks_to_the_edge_of_the_fault),
        cmocka_unit_test(stress_uses_the_checker),
        cmocka_unit_test(each_has_a_statement_and_a_sample),
        cmocka_unit_test(an_export_accepts_its_own_solution),
        cmocka_unit_test(exported_validators_reject_plausible_answers),
    };
    return cmocka_run_group_tests(tests, compile_once, NULL);
}
