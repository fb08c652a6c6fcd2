/* Real programs that pass each limit. See programs/misbehave.c for their own bounds. */
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "commands/judge/judging.h"
#include "judge/warden.h"

static int compile_once(void **state)
{
    (void)state;
    return talus_test_shell("cc -o %s tests/commands/judge/programs/misbehave.c",
                            talus_test_scratch("misbehave"))
        ->exit_code;
}

static void ask_for(const char *fault)
{
    char input[256];
    snprintf(input, sizeof input, "%s %s\n", fault, talus_test_scratch("witness"));
    talus_test_put("case/1.in", input);
    talus_test_put("case/1.ans", "ok\n");
    talus_test_put("witness", "");
}

/* No process holds the lock, and none was left to reach its own end. */
static void expect_all_stopped(const char *fault)
{
    const char *path = talus_test_scratch("witness");
    const int witness = open(path, O_RDONLY);
    require(witness >= 0 && flock(witness, LOCK_EX | LOCK_NB) == 0,
            "%s: a process is still running", fault);
    close(witness);
    char *testimony = talus_test_read(path, NULL);
    /* One that fails is run again, to see whether it looks for a file. */
    require(strcmp(testimony, "started\n") == 0 ||
                strcmp(testimony, "started\nstarted\n") == 0,
            "%s: %s", fault, testimony);
    free(testimony);
}

static void each_fault_has_its_verdict_and_leaves_nothing(void **state)
{
    (void)state;
    static const struct {
        const char *fault;
        const char *options;
        const char *verdict;
        const char *reason;
    } cases[] = {
        {"none", "", "AC", NULL},
        {"wrong", "", "WA", "expected \"ok\", not \"no\""},
        {"fail", "", "RE", "exited with status 3"},
        {"abort", "", "RE", "failed assertion"},
        {"spin", "--time-limit 0.1", "TLE", "ran for more than 0.1 s"},
        {"sleep", "--time-limit 0.1", "TLE", "slept or waited"},
        {"hoard", "--memory-limit 80", "MLE", "more than 80 MiB"},
        {"hoard,sleep", "--memory-limit 80", "MLE", "more than 80 MiB"},
        {"hoard", "", "AC", NULL},
        {"flood", "--output-limit 1", "RE", "wrote more than 1 MiB"},
        {"flood,errors", "--output-limit 1", "RE", "wrote more than 1 MiB"},
        {"litter", "--output-limit 1", "RE", "wrote more than 1 MiB"},
        {"litter", "", "AC", NULL},
        {"fork", "", "AC", NULL},
        {"fork,abort", "", "RE", "signal 6"},
        {"fork,sleep", "--time-limit 0.1", "TLE", "slept or waited"},
        {"fork,busy,sleep", "--time-limit 0.1", "TLE", "ran for more than"},
        {"fork,greedy,sleep", "--memory-limit 80", "MLE", "more than 80 MiB"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        ask_for(cases[i].fault);
        talus_test_judge(cases[i].verdict, cases[i].reason, "case misbehave %s",
                         cases[i].options);
        expect_all_stopped(cases[i].fault);
    }
}

static void time_and_memory_are_measured(void **state)
{
    (void)state;
    ask_for("hoard");
    const json_t *marks = talus_test_judge("AC", NULL, "case misbehave");
    assert_near(talus_test_number(talus_test_row(marks, "cases", 0), "memory_mib"), 100,
                4);
    ask_for("spin");
    marks = talus_test_judge("TLE", NULL, "case misbehave --time-limit 0.05");
    assert_true(talus_test_number(marks, "seconds") >= 0.05);
}

/* The warden keeps the judge's output open, so `cat` ends only once it has tidied up. */
static void nothing_outlives_a_judge_that_is_ended(void **state)
{
    (void)state;
    static const char *const signals[] = {"TERM", "KILL"};
    for (size_t i = 0; i < TALUS_COUNT(signals); i++) {
        ask_for("fork,sleep");
        talus_test_shell(
            "%s { talus judge case misbehave --time-limit 20 & judge=$!;"
            "for try in $(seq 1000); do [ -s witness ] && break; sleep 0.02; done;"
            "kill -%s $judge; } | cat",
            talus_test_in_scratch(), signals[i]);
        expect_all_stopped(signals[i]);
        talus_test_expect_no_litter();
    }
}

/* After `exec` the bystander is the judge's own child, and shares its process group. */
static void a_process_that_it_did_not_start_is_left_alone(void **state)
{
    (void)state;
    ask_for("fork");
    const talus_test_result *result = talus_test_shell(
        "%s { (for try in $(seq 500); do [ -e over ] && break; sleep 0.02; done;"
        "echo spared >&2) >/dev/null & exec talus judge case misbehave; } "
        "2>&1 | { head -n 1; touch over; cat; }",
        talus_test_in_scratch());
    assert_contains(result->out, "AC (accepted)");
    assert_contains(result->out, "spared");
    expect_all_stopped("fork");
}

static talus_run run_under_warden(talus_status expected, unsigned processes,
                                  talus_ctx *ctx)
{
    talus_arena arena = {0};
    talus_warden warden;
    assert_ok(talus_warden_init(&warden, &arena, ctx), ctx);
    assert_ok(talus_warden_tidy(&warden, ctx), ctx);
    const talus_warden_job job = {
        .words = (const char *[]){talus_test_scratch("misbehave"), NULL},
        .input_path = talus_test_scratch("case/1.in"),
        .limits = {20, 1024 * TALUS_MEGABYTE, TALUS_MEGABYTE, processes},
    };
    talus_run run = {0};
    const talus_status status = talus_warden_run(&run, &warden, &job, ctx);
    talus_warden_clear(&warden);
    talus_arena_clear(&arena);
    assert_int_equal(status, expected);
    return run;
}

static void too_many_processes_are_stopped(void **state)
{
    (void)state;
    ask_for("fork,sleep");
    assert_int_equal(run_under_warden(TALUS_OK, 3, &(talus_ctx){0}).ending,
                     TALUS_RUN_TOO_MANY);
    expect_all_stopped("four processes");
}

static bool has_started(void *user)
{
    char *testimony = talus_test_read(user, NULL);
    const bool is_written = *testimony != '\0';
    free(testimony);
    return is_written;
}

static void cancelling_stops_the_program(void **state)
{
    (void)state;
    ask_for("fork,sleep");
    talus_ctx ctx = {.should_cancel = has_started,
                     .user = (void *)talus_test_scratch("witness")};
    run_under_warden(TALUS_ERR_CANCELLED, 8, &ctx);
    expect_all_stopped("cancelled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_has_its_verdict_and_leaves_nothing),
        cmocka_unit_test(time_and_memory_are_measured),
        cmocka_unit_test(nothing_outlives_a_judge_that_is_ended),
        cmocka_unit_test(a_process_that_it_did_not_start_is_left_alone),
        cmocka_unit_test(too_many_processes_are_stopped),
        cmocka_unit_test(cancelling_stops_the_program),
    };
    return cmocka_run_group_tests(tests, compile_once, NULL);
}
