#include "system/line_process.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/context.h"
#include "system/machine.h"
#include "system/posix/posix.h"

extern char **environ;

enum {
    POLL_MILLISECONDS = 50,
    LEAVING_MILLISECONDS = 1000
};

/* Returns 0 or an errno. */
static int spawn_shell(pid_t *id, const char *command, int channel)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = posix_spawnattr_init(&attributes);
    if (!error) {
        char *const words[] = {"sh", "-c", (char *)command, NULL};
        error = posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
        error = error
                    ? error
                    : posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
        error =
            error ? error : posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
        error = error ? error
                      : posix_spawn(id, "/bin/sh", &actions, &attributes, words, environ);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

talus_status talus_line_process_start(talus_line_process *process, const char *command,
                                      double patience, talus_ctx *ctx)
{
    /* A socket, unlike a pipe, can be written to after its reader dies with no signal. */
    int ends[2];
    if (!talus_posix_socket_pair(ends)) {
        return talus_fail(ctx, TALUS_ERR_IO, "could not be started: %s", strerror(errno));
    }
    pid_t id = 0;
    const int error = spawn_shell(&id, command, ends[1]);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return talus_fail(ctx, TALUS_ERR_IO, "could not be started: %s", strerror(error));
    }
    *process = (talus_line_process){.id = id, .channel = ends[0], .patience = patience};
    return TALUS_OK;
}

/* Leaves it unreaped, so that its id still names its group. */
static bool await_end(siginfo_t *ending, const talus_line_process *process)
{
    for (int waited = 0; waited < LEAVING_MILLISECONDS; waited += 2) {
        ending->si_pid = 0;
        if (waitid(P_PID, (id_t)process->id, ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
            ending->si_pid != 0) {
            return true;
        }
        poll(NULL, 0, 2);
    }
    return false;
}

static talus_status fail_ended(const talus_line_process *process, talus_ctx *ctx)
{
    siginfo_t ending;
    if (!await_end(&ending, process)) {
        return talus_fail(ctx, TALUS_ERR_IO, "closed its input and output");
    }
    return talus_fail(ctx, TALUS_ERR_IO, "died with %s %d",
                      ending.si_code == CLD_EXITED ? "exit status" : "signal",
                      ending.si_status);
}

static talus_status await_channel(const talus_line_process *process, short event,
                                  double deadline, talus_ctx *ctx)
{
    struct pollfd watch = {.fd = process->channel, .events = event};
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && poll(&watch, 1, POLL_MILLISECONDS) <= 0) {
        status = talus_machine_seconds() < deadline
                     ? talus_poll(ctx)
                     : talus_fail(ctx, TALUS_ERR_IO, "hung: it %s for %g s",
                                  event == POLLIN ? "gave no answer" : "read nothing",
                                  process->patience);
    }
    return status;
}

talus_status talus_line_process_send(talus_line_process *process, const char *text,
                                     talus_ctx *ctx)
{
    const double deadline = talus_machine_seconds() + process->patience;
    talus_status status = TALUS_OK;
    while (*text && status == TALUS_OK) {
        const ssize_t sent =
            send(process->channel, text, strlen(text), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent >= 0) {
            text += sent;
        } else {
            status = errno == EAGAIN || errno == EINTR
                         ? await_channel(process, POLLOUT, deadline, ctx)
                         : fail_ended(process, ctx);
        }
    }
    return status;
}

talus_status talus_line_process_receive(char line[TALUS_MAX_LINE],
                                        talus_line_process *process, talus_ctx *ctx)
{
    const double deadline = talus_machine_seconds() + process->patience;
    const char *end = NULL;
    while (!(end = memchr(process->pending, '\n', process->pending_length))) {
        const size_t room = sizeof process->pending - process->pending_length;
        if (room == 0) {
            return talus_fail(ctx, TALUS_ERR_IO, "sent a line of over %d bytes",
                              TALUS_MAX_LINE - 1);
        }
        TALUS_TRY(await_channel(process, POLLIN, deadline, ctx));
        const ssize_t got =
            read(process->channel, process->pending + process->pending_length, room);
        if (got > 0) {
            process->pending_length += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            return fail_ended(process, ctx);
        }
    }
    const size_t length = (size_t)(end - process->pending);
    memcpy(line, process->pending, length);
    line[length > 0 && line[length - 1] == '\r' ? length - 1 : length] = '\0';
    process->pending_length -= length + 1;
    memmove(process->pending, end + 1, process->pending_length);
    return TALUS_OK;
}

void talus_line_process_stop(talus_line_process *process, const char *farewell)
{
    if (!process->id) {
        return;
    }
    send(process->channel, farewell, strlen(farewell), MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(process->channel, SHUT_WR);
    siginfo_t ending;
    await_end(&ending, process);
    kill(-process->id, SIGKILL);
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR) {
    }
    close(process->channel);
    process->id = 0;
}
