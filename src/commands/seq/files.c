/* The OEIS files are too large to hold, so they are read as streams. */
#include "commands/seq/seq.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *talus_seq_copy_path(talus_report *report, const talus_call *call)
{
    if (talus_arg_given(call, "copy")) {
        return talus_arg_text(call, "copy");
    }
    const char *data = getenv("XDG_DATA_HOME");
    if (data && *data) {
        return talus_arena_printf(&report->arena, "%s/talus/oeis.txt", data);
    }
    const char *home = getenv("HOME");
    return home && *home ? talus_arena_printf(&report->arena,
                                              "%s/.local/share/talus/oeis.txt", home)
                         : NULL;
}

static talus_status fail_to_read(const char *path, talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_IO, "cannot read %.300s: %s", path, strerror(errno));
}

talus_status talus_seq_stream_open(talus_seq_stream *stream, const char *path,
                                   talus_ctx *ctx)
{
    const bool is_piped = strcmp(path, "-") == 0;
    stream->path = is_piped ? "standard input" : path;
    stream->descriptor = is_piped ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    return stream->descriptor < 0 ? fail_to_read(stream->path, ctx) : TALUS_OK;
}

static talus_status read_stream(void *user, void *bytes, size_t room, size_t *got,
                                talus_ctx *ctx)
{
    const talus_seq_stream *stream = user;
    for (;;) {
        const ssize_t size = read(stream->descriptor, bytes, room);
        if (size < 0 && errno != EINTR) {
            return fail_to_read(stream->path, ctx);
        }
        const talus_status status = talus_poll(ctx);
        if (size >= 0 || status != TALUS_OK) {
            *got = size > 0 ? (size_t)size : 0;
            return status;
        }
    }
}

talus_seq_source talus_seq_stream_source(talus_seq_stream *stream)
{
    return (talus_seq_source){read_stream, stream};
}

talus_status talus_seq_stream_close(talus_seq_stream *stream, talus_status status,
                                    talus_ctx *ctx)
{
    if (stream->descriptor >= 0) {
        close(stream->descriptor);
    }
    if (status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT) {
        talus_place_message(ctx, "%.200s", stream->path);
    }
    return status;
}
