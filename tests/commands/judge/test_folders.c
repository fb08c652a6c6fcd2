/* Each language, and folders of cases as people keep them. */
#include <sys/stat.h>

#include "commands/judge/judging.h"

static void put_script(const char *name, const char *text)
{
    talus_test_put(name, text);
    assert_int_equal(chmod(talus_test_scratch(name), 0700), 0);
}

static int write_sums(void **state)
{
    (void)state;
    talus_test_put("sums/1.in", "100 200\n");
    talus_test_put("sums/1.out", "300\n");
    talus_test_put("sums/2.IN", "\xEF\xBB\xBF-20 -30\r\n");
    talus_test_put("sums/2.OUT", "\xEF\xBB\xBF-50\r\n\r\n");
    talus_test_put("sums/10.in", "-1 0");
    talus_test_put("sums/10.ans", "-1");
    talus_test_put("sums/._1.in", "a file that macOS adds");
    talus_test_put("sums/notes.txt", "not a case");
    put_script("sum", "#!/bin/sh\nread a b\nprintf '%d\\r\\n' $((a + b))\n");
    return 0;
}

static void each_language_is_accepted(void **state)
{
    (void)state;
    static const char *const programs[][2] = {
        {"my sum.c", "#include <math.h>\n#include <stdio.h>\n"
                     "int main(void) { double a, b; scanf(\"%lf %lf\", &a, &b);\n"
                     "printf(\"%.0f\\n\", cbrt(pow(a + b, 3))); }\n"},
        {"sum.cpp", "#include <cstdio>\nauto add(auto a, auto b) { return a + b; }\n"
                    "int main() { int *n = new int[2]; std::scanf(\"%d %d\", n, n + 1);\n"
                    "std::printf(\"%d\\n\", add(n[0], n[1])); }\n"},
        {"sum.py", "\xEF\xBB\xBFprint(sum(map(int, input().split())))\r\n"},
    };
    for (size_t i = 0; i < TALUS_COUNT(programs); i++) {
        talus_test_put(programs[i][0], programs[i][1]);
        talus_test_judge("AC", NULL, "sums '%s'", programs[i][0]);
    }
    const json_t *marks = talus_test_judge("AC", NULL, "sums/ sum");
    assert_int_equal(talus_test_number(marks, "passed"), 3);
    assert_string_equal(talus_test_text(talus_test_row(marks, "cases", 2), "name"), "10");
}

static void what_does_not_compile_is_quoted(void **state)
{
    (void)state;
    talus_test_put("bad.c", "int main(void)\n{ return missing; }\n");
    talus_test_judge("CE", "bad.c:2", "sums bad.c");
    talus_test_put("bad.py", "x = 1\nprint(x\n");
    talus_test_judge("CE", "line 2", "sums bad.py");
}

static void the_smallest_failure_is_shown_and_saved(void **state)
{
    (void)state;
    put_script("unsigned", "#!/bin/sh\nread a b\necho $((a + b)) | tr -d -\n");
    const json_t *marks = talus_test_judge("WA", "line 1: expected \"-1\", not \"1\"",
                                           "sums unsigned --save small.in --plot t.svg");
    assert_int_equal(talus_test_number(marks, "passed"), 1);
    assert_string_equal(talus_test_text(marks, "failing_case"), "10");
    const talus_test_result *saved =
        talus_test_shell("%s cat small.in t.svg", talus_test_in_scratch());
    assert_contains(saved->out, "-1 0<");
    assert_contains(saved->out, "wrong answer");
}

static void a_crash_shows_what_the_program_said(void **state)
{
    (void)state;
    talus_test_put("crash.py", "import sys\nprint('\\x1b[2J\\udcff', file=sys.stderr)\n"
                               "sys.stdout.buffer.write(b'\\xff\\0\\n')\n1 // 0\n");
    const talus_test_result *result =
        talus_test_shell("%s talus judge sums crash.py", talus_test_in_scratch());
    assert_contains(result->out, "RE (runtime error): 0 of 3 cases passed.");
    assert_contains(result->out, "ZeroDivisionError");
    assert_null(strpbrk(result->out, "\x1b\xff"));
}

static void larger_cases_are_skipped_after_three_time_out(void **state)
{
    (void)state;
    put_script("nap", "#!/bin/sh\nexec sleep 5\n");
    talus_test_shell("%s mkdir naps; for n in 1 2 3 4; do echo $n | tee naps/$n.in "
                     ">naps/$n.out; done",
                     talus_test_in_scratch());
    const json_t *marks = talus_test_judge("TLE", NULL, "naps nap --time-limit 0.02");
    assert_int_equal(talus_test_number(marks, "skipped"), 1);
    marks = talus_test_judge("TLE", NULL, "naps nap --time-limit 0.02 --all");
    assert_int_equal(talus_test_number(marks, "skipped"), 0);
}

static void named_files_work_as_at_usaco(void **state)
{
    (void)state;
    put_script("ride", "#!/bin/sh\nread a b <ride.in\necho $((a + b)) >ride.out\n"
                       "echo debugging\n");
    talus_test_judge("AC", NULL, "sums ride --files ride");
    talus_test_judge("WA", "wrote no file ride.out", "sums sum --files ride");
    talus_test_put("gift.py", "# TASK: gift1\nname = 'gift' + '1.'\n"
                              "a, b = map(int, open(name + 'in').read().split())\n"
                              "print(a + b, file=open(name + 'out', 'w'))\n");
    talus_test_judge("AC", NULL, "sums gift.py");
    talus_test_put(
        "cow.py",
        "# SUBTASK: open('calf.in')\na, b = map(int, open('cow.in').read().split())\n"
        "print(a + b, file=open('cow.out', 'w'))\n");
    talus_test_judge("AC", NULL, "sums cow.py");
    talus_test_put("text.py", "a, b = map(int, open('input.txt').read().split())\n"
                              "print(a + b, file=open('output.txt', 'w'))\n");
    talus_test_judge("AC", NULL, "sums text.py");
    talus_test_judge("WA", "wrote no file output.txt", "sums sum --files input.txt");
    talus_test_refused(1, "the solution second",
                       "talus judge examples/olympiad/squares.c squares");
}

static void old_usaco_cases_and_archives_are_read(void **state)
{
    (void)state;
    talus_test_put("old/I.1", "1 2\n");
    talus_test_put("old/O.1", "3\n");
    talus_test_judge("AC", NULL, "old sum");
    talus_test_shell("%s python3 -m zipfile -c old.zip old; head -c 99 old.zip >cut.zip; "
                     "python3 -c \"import zipfile; zipfile.ZipFile('up.zip', "
                     "'w').writestr('../1.in', '')\"",
                     talus_test_in_scratch());
    talus_test_judge("AC", NULL, "old.zip sum");
    talus_test_judge_refuses(1, "cut.zip is not a ZIP file", "cut.zip sum");
    talus_test_judge_refuses(1, "../1.in lies outside the archive", "up.zip sum");
}

static void java_is_run_or_refused_by_name(void **state)
{
    (void)state;
    talus_test_put("adding.java",
                   "public class Sum { public static void main(String[] words) {\n"
                   "var in = new java.util.Scanner(System.in);\n"
                   "System.out.println(in.nextInt() + in.nextInt()); } }\n");
    if (talus_test_shell("command -v javac")->exit_code == 0) {
        talus_test_judge("AC", NULL, "sums adding.java");
    } else {
        talus_test_judge_refuses(1, "is Java, which needs javac", "sums adding.java");
    }
}

static void a_full_disk_is_no_compile_error(void **state)
{
    (void)state;
    put_script(
        "full/cc",
        "#!/bin/sh\necho 'ld: final link failed: No space left on device' >&2\nexit 1\n");
    talus_test_put("right.c", "int main(void) { return 0; }\n");
    talus_test_refused(1, "is full, so there is no verdict",
                       "%s PATH=$PWD/full:$PATH talus judge sums right.c",
                       talus_test_in_scratch());
}

static void a_tolerance_passes_only_numbers(void **state)
{
    (void)state;
    talus_test_put("third/1.in", "0.33334\n");
    talus_test_put("third/1.ans", "0.33333333\n");
    put_script("echo", "#!/bin/sh\nexec cat\n");
    talus_test_judge("WA", NULL, "third echo");
    talus_test_judge("AC", NULL, "third echo --tolerance 1e-4");
    talus_test_judge("WA", NULL, "third echo --flags 'float_tolerance 1e-6'");
    talus_test_put("third/1.in", "nan\n");
    talus_test_judge("WA", "not \"nan\"", "third echo --tolerance 1000000");
}

static void refusals_name_the_cause(void **state)
{
    (void)state;
    talus_test_put("lonely/1.in", "1 2\n");
    talus_test_put("empty/notes.txt", "");
    put_script("sum.rs", "fn main() {}\n");
    put_script("old.py", "#!/usr/bin/env python2\nprint 1\n");
    put_script("foreign", "#!/no/such/interpreter\n");
    talus_test_judge_refuses(1, "lonely/1.in has no .ans or .out", "lonely sum");
    talus_test_judge_refuses(1, "no .in files in empty", "empty sum");
    talus_test_judge_refuses(1, "did you mean spies?", "spys sum");
    talus_test_judge_refuses(1, "cannot read absent.c", "sums absent.c");
    talus_test_judge_refuses(1, "sum.rs is not C", "sums sum.rs");
    talus_test_judge_refuses(1, "old.py is Python 2", "sums old.py");
    talus_test_judge_refuses(1, "its interpreter, is not installed", "sums foreign");
    talus_test_judge_refuses(1, "\"loosely\" is not a flag", "sums sum --flags loosely");
    talus_test_judge_refuses(2, "--stress needs a built-in", "sums sum --stress");
    talus_test_judge_refuses(2, "--cases needs --stress", "cave sum --cases 5");
    talus_test_judge_refuses(2, "the task's name alone", "sums sum --files ../ride");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_language_is_accepted),
        cmocka_unit_test(what_does_not_compile_is_quoted),
        cmocka_unit_test(the_smallest_failure_is_shown_and_saved),
        cmocka_unit_test(a_crash_shows_what_the_program_said),
        cmocka_unit_test(larger_cases_are_skipped_after_three_time_out),
        cmocka_unit_test(named_files_work_as_at_usaco),
        cmocka_unit_test(old_usaco_cases_and_archives_are_read),
        cmocka_unit_test(java_is_run_or_refused_by_name),
        cmocka_unit_test(a_full_disk_is_no_compile_error),
        cmocka_unit_test(a_tolerance_passes_only_numbers),
        cmocka_unit_test(refusals_name_the_cause),
    };
    return cmocka_run_group_tests(tests, write_sums, NULL);
}
