/* The checks on a name that is to be written, all made before the work begins. */
#include <string.h>

#include "commands/call.h"
#include "system/file.h"

struct talus_claim {
    struct talus_claim *next;
    const char *path;
};

/* The file that an argument reads, or that its handler opens; else NULL. */
static const char *input_of(const talus_argument *argument)
{
    return argument->param->type == TALUS_PARAM_PATH ? argument->text : argument->path;
}

static talus_status check_inputs(const talus_call *call, const char *path, talus_ctx *ctx)
{
    for (const talus_argument *argument = call->first; argument;
         argument = argument->next) {
        const char *input = input_of(argument);
        if (input && argument->text != path &&
            (talus_file_is_same(input, path) ||
             (talus_file_exists(path) && talus_file_is_inside(input, path)))) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "%.300s is an input; write the output under another name",
                              path);
        }
    }
    return TALUS_OK;
}

/* Begins a new version and drops it, which meets whatever the real one would. */
static talus_status check_writable(const char *path, talus_ctx *ctx)
{
    talus_replacement replacement;
    const talus_status status = talus_replacement_begin(&replacement, path, ctx);
    return talus_replacement_end(&replacement, TALUS_ERR_CANCELLED, ctx) == TALUS_OK
               ? TALUS_OK
               : status;
}

static bool is_folder(const char *path, talus_arena *arena)
{
    return talus_file_exists(talus_arena_printf(arena, "%s/.", path));
}

talus_status talus_claim_output(talus_call *call, const char *path,
                                talus_successor successor, talus_ctx *ctx)
{
    if (!*path) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "the name of a file to write is empty");
    }
    /* The screen, a device and a pipe lose nothing, and opening one may be noticed. */
    if (strcmp(path, "-") == 0 ||
        (talus_file_exists(path) && !talus_file_is_regular(path) &&
         !is_folder(path, &call->report->arena))) {
        return TALUS_OK;
    }
    TALUS_TRY(check_inputs(call, path, ctx));
    for (const struct talus_claim *claim = call->claims; claim; claim = claim->next) {
        if (talus_file_is_same(claim->path, path)) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "%.300s is named for two outputs; give each its own name",
                              path);
        }
    }
    TALUS_TRY(talus_check_contents(path, successor, ctx));
    TALUS_TRY(check_writable(path, ctx));
    call->claims =
        talus_arena_copy(&call->report->arena, &(struct talus_claim){call->claims, path},
                         sizeof *call->claims);
    return call->claims ? TALUS_OK : talus_fail_memory(ctx, "the arguments");
}
