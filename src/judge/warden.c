/* NOLINTBEGIN(bugprone-reserved-identifier): for CMSG_SPACE */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
/* NOLINTEND(bugprone-reserved-identifier) */
#include "judge/warden.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/context.h"
#include "judge/family.h"
#include "judge/folder.h"
#include "judge/watch.h"
#include "system/machine.h"

#ifndef MSG_NOSIGNAL /* older macOS, where the judge does not start */
#define MSG_NOSIGNAL 0
#endif

enum {
    MOST_WORDS = 256,
    MILLISECONDS_BETWEEN_POLLS = 50,
    LEAST_ROOM = 262144 /* bytes; a disk with less counts as full */
};

/* A job on its way to the warden. */
typedef struct {
    talus_run_limits limits;
    bool is_traced;
    int partner;
    size_t word_count;
    char texts[32768]; /* the input's path, the folder and the words, each with its NUL */
} request;

/* Carries a job's two pipes beside its request. */
typedef union {
    char bytes[64];
    max_align_t alignment;
} envelope;

static bool pack_text(request *message, size_t *used, const char *text)
{
    const size_t size = strlen(text) + 1;
    if (size > sizeof message->texts - *used) {
        return false;
    }
    memcpy(message->texts + *used, text, size);
    *used += size;
    return true;
}

static bool pack(request *message, const talus_warden *warden,
                 const talus_warden_job *job)
{
    memset(message, 0, sizeof *message);
    message->limits = job->limits;
    message->is_traced = job->is_traced;
    message->partner = job->partner;
    size_t used = 0;
    bool fits =
        pack_text(message, &used, job->input_path ? job->input_path : "/dev/null") &&
        pack_text(message, &used, job->folder ? job->folder : warden->work_folder);
    for (const char *const *word = job->words; *word && fits; word++) {
        fits = ++message->word_count <= MOST_WORDS && pack_text(message, &used, *word);
    }
    return fits;
}

static const char *next_text(const char *text)
{
    return text + strlen(text) + 1;
}

static bool receive(request *message, int pipes[2], int socket)
{
    envelope control;
    struct iovec part = {message, sizeof *message};
    struct msghdr header = {.msg_iov = &part,
                            .msg_iovlen = 1,
                            .msg_control = &control,
                            .msg_controllen = sizeof control};
    ssize_t size = 0;
    do { /* a single byte only served to stop the job before */
        header.msg_controllen = sizeof control;
        size = recvmsg(socket, &header, 0);
    } while (size == 1);
    if (size != (ssize_t)sizeof *message) {
        return false;
    }
    struct cmsghdr *rights = CMSG_FIRSTHDR(&header);
    if (rights) {
        memcpy(pipes, CMSG_DATA(rights), 2 * sizeof *pipes);
    }
    return rights || !message->partner;
}

/* The warden's whole life. The socket closes when the judge finishes or dies. */
static _Noreturn void serve(const talus_warden *warden)
{
    talus_watch_prepare();
    request message;
    for (int pipes[2] = {0}; receive(&message, pipes, warden->socket);) {
        const char *words[MOST_WORDS + 1] = {NULL};
        const talus_warden_job job = {
            .words = words,
            .input_path = message.texts,
            .folder = next_text(message.texts),
            .limits = message.limits,
            .is_traced = message.is_traced,
            .partner = message.partner,
            .pipes = {pipes[0], pipes[1]},
        };
        for (size_t i = 0; i < message.word_count; i++) {
            words[i] = next_text(i == 0 ? job.folder : words[i - 1]);
        }
        const talus_run run = talus_watch_job(warden, &job);
        send(warden->socket, &run, sizeof run, MSG_NOSIGNAL);
    }
    talus_folder_remove(warden->scratch);
    _exit(0);
}

static talus_status make_scratch(talus_warden *warden, talus_arena *arena, talus_ctx *ctx)
{
    const char *wanted = getenv("TMPDIR");
    wanted = wanted && *wanted ? wanted : "/tmp";
    const char *parent = talus_path_absolute(arena, wanted);
    const char *pattern =
        parent ? talus_arena_printf(arena, "%s/talus-XXXXXX", parent) : "";
    char *scratch = parent ? talus_arena_copy(arena, pattern, strlen(pattern)) : NULL;
    if (!scratch || !mkdtemp(scratch)) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot make a scratch folder in %.300s: %s",
                          wanted, strerror(errno));
    }
    *warden = (talus_warden){
        .scratch = scratch,
        .run_folder = talus_arena_printf(arena, "%s/run", scratch),
        .work_folder = talus_arena_printf(arena, "%s/run/work", scratch),
        .output_path = talus_arena_printf(arena, "%s/run/stdout", scratch),
        .error_path = talus_arena_printf(arena, "%s/run/stderr", scratch),
    };
    if (arena->failed) {
        rmdir(scratch);
        return talus_fail_memory(ctx, "the judge");
    }
    return TALUS_OK;
}

talus_status talus_warden_init(talus_warden *warden, talus_arena *arena, talus_ctx *ctx)
{
    *warden = (talus_warden){0};
    if (!talus_family_is_visible()) {
        return talus_fail(ctx, TALUS_ERR_IO, "the judge needs Linux, with /proc mounted");
    }
    TALUS_TRY(make_scratch(warden, arena, ctx));
    int ends[2] = {-1, -1};
    const pid_t id =
        socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0 && talus_watch_hide(ends)
            ? fork()
            : -1;
    if (id == 0) {
        close(ends[0]);
        warden->socket = ends[1];
        serve(warden);
    }
    talus_status status = TALUS_OK;
    if (id < 0) {
        status =
            talus_fail(ctx, TALUS_ERR_IO, "cannot start a process: %s", strerror(errno));
        close(ends[0]);
        rmdir(warden->scratch);
    } else {
        warden->id = id;
        warden->socket = ends[0];
    }
    close(ends[1]);
    return status;
}

void talus_warden_clear(talus_warden *warden)
{
    if (warden->id > 0) {
        close(warden->socket);
        while (waitpid(warden->id, NULL, 0) < 0 && errno == EINTR) {
        }
        talus_folder_remove(warden->scratch); /* in case the warden itself was killed */
    }
    *warden = (talus_warden){0};
}

talus_status talus_warden_tidy(const talus_warden *warden, talus_ctx *ctx)
{
    talus_folder_remove(warden->run_folder);
    TALUS_TRY(talus_folder_make(warden->run_folder, ctx));
    return talus_folder_make(warden->work_folder, ctx);
}

static talus_status report_loss(const talus_warden_job *job, talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_IO, "the process that watches %.200s was ended",
                      job->words[0]);
}

static talus_status send_job(const talus_warden *warden, const talus_warden_job *job,
                             talus_ctx *ctx)
{
    request message;
    if (!pack(&message, warden, job)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "%.200s is given too many arguments",
                          job->words[0]);
    }
    envelope control = {{0}};
    struct iovec part = {&message, sizeof message};
    struct msghdr header = {.msg_iov = &part, .msg_iovlen = 1};
    if (job->partner) {
        header.msg_control = &control;
        header.msg_controllen = CMSG_SPACE(sizeof job->pipes);
        struct cmsghdr *rights = (struct cmsghdr *)&control;
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(sizeof job->pipes);
        memcpy(control.bytes + CMSG_LEN(0), job->pipes, sizeof job->pipes);
    }
    return sendmsg(warden->socket, &header, MSG_NOSIGNAL) > 0 ? TALUS_OK
                                                              : report_loss(job, ctx);
}

static talus_status receive_run(talus_run *run, const talus_warden *warden,
                                const talus_warden_job *job, talus_ctx *ctx)
{
    if (recv(warden->socket, run, sizeof *run, 0) != (ssize_t)sizeof *run) {
        return report_loss(job, ctx);
    }
    if (run->ending == TALUS_RUN_NOT_STARTED) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot run %.300s: %s", job->words[0],
                          run->code == ENOENT ? "it, or its interpreter, is not installed"
                                              : strerror(run->code));
    }
    return TALUS_OK;
}

static talus_status wait_for(struct pollfd *events, nfds_t count, talus_ctx *ctx)
{
    do {
        TALUS_TRY(talus_poll(ctx));
    } while (poll(events, count, MILLISECONDS_BETWEEN_POLLS) <= 0);
    return TALUS_OK;
}

talus_status talus_warden_run(talus_run *run, const talus_warden *warden,
                              const talus_warden_job *job, talus_ctx *ctx)
{
    TALUS_TRY(send_job(warden, job, ctx));
    TALUS_TRY(wait_for(&(struct pollfd){.fd = warden->socket, .events = POLLIN}, 1, ctx));
    return receive_run(run, warden, job, ctx);
}

/* What the other still says to one that has ended is dropped, so that no pipe breaks. */
static talus_status hear_out(talus_run runs[2], size_t *first,
                             const talus_warden *const wardens[2],
                             const talus_warden_job jobs[2], int *solution_output,
                             talus_ctx *ctx)
{
    struct pollfd events[] = {{.fd = wardens[0]->socket, .events = POLLIN},
                              {.fd = wardens[1]->socket, .events = POLLIN}};
    /* One that closes its output and then waits must not be kept waiting for long. */
    const double patience = talus_machine_seconds() + fmin(jobs[0].limits.seconds / 2, 1);
    while (poll(events, 2, MILLISECONDS_BETWEEN_POLLS) <= 0) {
        TALUS_TRY(talus_poll(ctx));
        if (*solution_output >= 0 && talus_machine_seconds() > patience) {
            close(*solution_output);
            *solution_output = -1;
        }
    }
    *first = events[1].revents != 0;
    TALUS_TRY(receive_run(&runs[*first], wardens[*first], &jobs[*first], ctx));
    const bool is_order_sure = *solution_output >= 0;
    close(*solution_output);
    *solution_output = -1;
    const size_t last = 1 - *first;
    if (last == 0 && !talus_run_exited_with(&runs[1], TALUS_VALIDATOR_ACCEPTS)) {
        send(wardens[0]->socket, "", 1, MSG_NOSIGNAL);
    }
    events[*first].fd = jobs[*first].pipes[0];
    for (;;) {
        TALUS_TRY(wait_for(events, 2, ctx));
        if (events[last].revents) {
            TALUS_TRY(receive_run(&runs[last], wardens[last], &jobs[last], ctx));
            const bool was_stopped =
                runs[0].ending == TALUS_RUN_SIGNALLED && runs[0].code == SIGKILL;
            *first = is_order_sure || was_stopped ? *first : 0;
            return TALUS_OK;
        }
        char unheard[16384];
        if (read(events[*first].fd, unheard, sizeof unheard) <= 0) {
            events[*first].fd = -1;
        }
    }
}

talus_status talus_warden_converse(talus_run runs[2], size_t *first,
                                   const talus_warden *const wardens[2],
                                   talus_warden_job jobs[2], talus_ctx *ctx)
{
    int inward[2] = {-1, -1};
    int outward[2] = {-1, -1};
    talus_status status =
        pipe(inward) == 0 && pipe(outward) == 0
            ? TALUS_OK
            : talus_fail(ctx, TALUS_ERR_IO, "cannot make a pipe: %s", strerror(errno));
    for (size_t i = 0; i < 2; i++) {
        jobs[i].partner = wardens[1 - i]->id;
        jobs[i].pipes[0] = i == 0 ? inward[0] : outward[0];
        jobs[i].pipes[1] = i == 0 ? outward[1] : inward[1];
        TALUS_THEN(status, send_job(wardens[i], &jobs[i], ctx));
    }
    close(inward[1]);
    /* The first's output stays open until its end is known, so a crash is seen first. */
    TALUS_THEN(status, hear_out(runs, first, wardens, jobs, &outward[1], ctx));
    close(inward[0]);
    close(outward[0]);
    close(outward[1]);
    return status;
}

talus_status talus_warden_check_room(const talus_warden *warden, const char *complaint,
                                     talus_ctx *ctx)
{
    struct statvfs disk;
    const bool is_full =
        statvfs(warden->scratch, &disk) == 0 &&
        ((disk.f_blocks > 0 && (double)(geteuid() == 0 ? disk.f_bfree : disk.f_bavail) *
                                       (double)disk.f_frsize <
                                   LEAST_ROOM) ||
         (disk.f_files > 0 && disk.f_favail == 0));
    if (is_full || strstr(complaint, strerror(ENOSPC)) ||
        strstr(complaint, strerror(EDQUOT))) {
        return talus_fail(
            ctx, TALUS_ERR_IO,
            "the disk that holds %.*s is full, so there is no verdict; make "
            "room, or set TMPDIR to another folder",
            (int)(talus_path_name(warden->scratch) - warden->scratch), warden->scratch);
    }
    return TALUS_OK;
}
