#include "serve/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "serve/job.h"
#include "serve/serve.h"
#include "system/file.h"
#include "system/machine.h"

extern char **environ;

enum {
    PLACES = 4,
    LONGEST_WAIT_SECONDS = 15,
    STATUS_DIGITS = 3
};

void talus_workers_init(talus_workers *workers)
{
    sem_init(&workers->free_places, 0, PLACES);
    workers->is_stopping = false;
}

void talus_workers_stop(talus_workers *workers)
{
    workers->is_stopping = true;
}

static bool take_place(talus_workers *workers)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += LONGEST_WAIT_SECONDS;
    int result = 0;
    do {
        result = sem_timedwait(&workers->free_places, &deadline);
    } while (result != 0 && errno == EINTR);
    return result == 0;
}

/* Returns the worker's id, with `*channel` joined to its input and output; or -1. */
static pid_t start_worker(int *channel)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return -1;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    char *const words[] = {"talus", TALUS_WORKER_WORD, NULL};
    pid_t worker = -1;
    const int failure =
        posix_spawn(&worker, "/proc/self/exe", &actions, NULL, words, environ);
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
static bool read_output(talus_buffer *output, int channel, const talus_workers *workers)
{
    const double deadline = talus_machine_seconds() + TALUS_WORKER_LAST_SECONDS;
    while (!workers->is_stopping && talus_machine_seconds() < deadline) {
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

static bool converse(talus_buffer *output, const json_t *job,
                     const talus_workers *workers)
{
    int channel = -1;
    const pid_t worker = workers->is_stopping ? -1 : start_worker(&channel);
    if (worker < 0) {
        return false;
    }
    char *text = json_dumps(job, JSON_COMPACT);
    const bool has_ended = text && talus_write_all(channel, text, strlen(text)) &&
                           shutdown(channel, SHUT_WR) == 0 &&
                           read_output(output, channel, workers);
    free(text);
    close(channel);
    if (!has_ended) {
        kill(worker, SIGKILL);
    }
    int ending = 0;
    return waitpid(worker, &ending, 0) == worker && WIFEXITED(ending) &&
           WEXITSTATUS(ending) == 0 && !output->failed && output->length >= STATUS_DIGITS;
}

void talus_workers_run(talus_workers *workers, const json_t *job, talus_reply *reply)
{
    if (!take_place(workers)) {
        talus_reply_error(reply, TALUS_HTTP_BUSY, NULL, "the server is busy; try again");
        return;
    }
    talus_buffer output = {0};
    const bool has_answered = converse(&output, job, workers);
    sem_post(&workers->free_places);
    if (has_answered) {
        char digits[STATUS_DIGITS + 1] = "";
        memcpy(digits, output.bytes, STATUS_DIGITS);
        const unsigned status = (unsigned)strtoul(digits, NULL, 10);
        const char *type =
            status == TALUS_HTTP_OK ? talus_job_type(job) : TALUS_TYPE_JSON;
        talus_buffer_add(talus_reply_begin(reply, type), output.bytes + STATUS_DIGITS,
                         output.length - STATUS_DIGITS);
        reply->status = status;
    } else {
        talus_reply_error(reply, TALUS_HTTP_REFUSED, NULL,
                          "this needs more time or memory than the page allows; the "
                          "command line has no such limit");
    }
    talus_buffer_clear(&output);
}
