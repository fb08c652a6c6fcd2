#include "judge/warden.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/context.h"
#include "judge/family.h"
#include "judge/folder.h"
#include "judge/watch.h"

enum {
    MOST_WORDS = 256,
    MILLISECONDS_BETWEEN_POLLS = 50
};

/* A job on its way to the warden. */
typedef struct {
    talus_run_limits limits;
    size_t word_count;
    char texts[32768]; /* the input's path, the folder and the words, each with its NUL */
} request;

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

/* The warden's whole life. The socket closes when the judge finishes or dies. */
static _Noreturn void serve(const talus_warden *warden)
{
    talus_watch_prepare();
    request message;
    while (recv(warden->socket, &message, sizeof message, 0) == (ssize_t)sizeof message) {
        const char *words[MOST_WORDS + 1] = {NULL};
        const talus_warden_job job = {
            .words = words,
            .input_path = message.texts,
            .folder = next_text(message.texts),
            .limits = message.limits,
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
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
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

talus_status talus_warden_run(talus_run *run, const talus_warden *warden,
                              const talus_warden_job *job, talus_ctx *ctx)
{
    request message;
    if (!pack(&message, warden, job)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "%.200s is given too many arguments",
                          job->words[0]);
    }
    const bool was_sent =
        send(warden->socket, &message, sizeof message, MSG_NOSIGNAL) > 0;
    struct pollfd reply = {.fd = warden->socket, .events = POLLIN};
    talus_status status = talus_poll(ctx);
    while (was_sent && status == TALUS_OK &&
           poll(&reply, 1, MILLISECONDS_BETWEEN_POLLS) <= 0) {
        status = talus_poll(ctx);
    }
    if (status != TALUS_OK) {
        return status;
    }
    if (!was_sent || recv(warden->socket, run, sizeof *run, 0) != (ssize_t)sizeof *run) {
        return talus_fail(ctx, TALUS_ERR_IO, "the process that watches %.200s was ended",
                          job->words[0]);
    }
    if (run->ending == TALUS_RUN_NOT_STARTED) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot run %.300s: %s", job->words[0],
                          run->code == ENOENT ? "it, or its interpreter, is not installed"
                                              : strerror(run->code));
    }
    return TALUS_OK;
}
