#include "system/worker.h"

#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "system/file.h"
#include "system/machine.h"
#include "system/posix/posix.h"

extern char **environ;

static volatile sig_atomic_t time_is_up;

/* Returns the worker's id, with `*channel` joined to its input and output; or -1. */
static pid_t start_worker(int *channel, const char *word)
{
    char program[TALUS_POSIX_PATH_SIZE];
    int ends[2];
    if (!talus_posix_own_program(program) || !talus_posix_socket_pair(ends)) {
        return -1;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    char *const words[] = {"talus", (char *)word, NULL};
    pid_t worker = -1;
    const int failure = posix_spawn(&worker, program, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        return -1;
    }
    *channel = ends[0];
    return worker;
}

/* Reads to the end of the worker's output; false if time ran out first. */
static bool read_output(talus_buffer *output, int channel, double deadline,
                        const atomic_bool *is_stopping)
{
    while (!*is_stopping && talus_machine_seconds() < deadline) {
        struct pollfd watch = {.fd = channel, .events = POLLIN};
        if (poll(&watch, 1, 200) <= 0) {
            continue;
        }
        char chunk[1 << 16];
        const ssize_t got = read(channel, chunk, sizeof chunk);
        if (got <= 0) {
            return got == 0;
        }
        talus_buffer_add(output, chunk, (size_t)got);
    }
    return false;
}

bool talus_worker_converse(talus_buffer *output, const char *word, const char *input,
                           unsigned last_seconds, const atomic_bool *is_stopping)
{
    int channel = -1;
    const pid_t worker = start_worker(&channel, word);
    if (worker < 0) {
        return false;
    }
    const bool has_ended =
        talus_write_all(channel, input, strlen(input)) &&
        shutdown(channel, SHUT_WR) == 0 &&
        read_output(output, channel, talus_machine_seconds() + last_seconds, is_stopping);
    close(channel);
    if (!has_ended) {
        kill(worker, SIGKILL);
    }
    int ending = 0;
    return waitpid(worker, &ending, 0) == worker && WIFEXITED(ending) &&
           WEXITSTATUS(ending) == 0 && !output->failed;
}

static void note_time_is_up(int signal_number)
{
    (void)signal_number;
    time_is_up = 1;
}

static void limit(int resource, rlim_t most)
{
    setrlimit(resource, &(struct rlimit){most, most});
}

void talus_worker_take_budget(talus_budget budget)
{
    setpriority(PRIO_PROCESS, 0, 10);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, budget.seconds + 2);
    /* A sanitizer reserves terabytes of addresses for itself. */
#ifndef TALUS_SANITIZED
    limit(RLIMIT_DATA, budget.bytes);
#endif
    alarm(budget.last_seconds + 1); /* in case the server is no longer there */
    struct sigaction action = {.sa_handler = note_time_is_up, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGPROF, &action, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = budget.seconds}, NULL);
}

bool talus_worker_is_out_of_time(void)
{
    return time_is_up;
}
