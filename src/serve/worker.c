/* The inside of a worker process: take the budget, run one job, write the reply. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "serve/job.h"
#include "serve/serve.h"
#include "serve/workers.h"
#include "system/file.h"

static volatile sig_atomic_t time_is_up;

static void note_time_is_up(int signal_number)
{
    (void)signal_number;
    time_is_up = 1;
}

static bool is_out_of_time(void *unused)
{
    (void)unused;
    return time_is_up;
}

static void limit(int resource, rlim_t most)
{
    setrlimit(resource, &(struct rlimit){most, most});
}

static void take_budget(void)
{
    setpriority(PRIO_PROCESS, 0, 10); /* below the threads that store a class's rolls */
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, TALUS_WORKER_SECONDS + 2);
    /* A sanitizer reserves terabytes of addresses for itself. */
#ifndef TALUS_SANITIZED
    limit(RLIMIT_DATA, TALUS_WORKER_BYTES);
#endif
    alarm(TALUS_WORKER_LAST_SECONDS + 1); /* in case the server is no longer there */
    struct sigaction action = {.sa_handler = note_time_is_up, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = TALUS_WORKER_SECONDS},
              NULL);
}

int talus_worker_main(void)
{
    take_budget();
    json_t *job = json_loadf(stdin, 0, NULL);
    if (!talus_job_is_whole(job)) {
        json_decref(job);
        return EXIT_FAILURE;
    }
    talus_ctx ctx = {
        .should_cancel = is_out_of_time,
        .memory_limit = (uint64_t)TALUS_WORKER_BYTES / 4 * 3,
    };
    talus_reply reply = {0};
    talus_job_run(&reply, job, &ctx);
    char status[16];
    const int length = snprintf(status, sizeof status, "%u", reply.status);
    const bool has_replied =
        !reply.body.failed && talus_write_all(STDOUT_FILENO, status, (size_t)length) &&
        talus_write_all(STDOUT_FILENO, reply.body.bytes, reply.body.length);
    talus_buffer_clear(&reply.body);
    json_decref(job);
    return has_replied ? EXIT_SUCCESS : EXIT_FAILURE;
}
