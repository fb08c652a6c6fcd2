#include "commands/call.h"

#include <string.h>

#include "commands/check.h"
#include "commands/table.h"
#include "system/file.h"
#include "system/machine.h"

enum {
    MOST_ARGUMENTS = 10000
};

static talus_status add_argument(talus_call *call, talus_argument argument,
                                 talus_ctx *ctx)
{
    talus_arena *arena = &call->report->arena;
    const talus_param *param = argument.param;
    if (++call->argument_count > MOST_ARGUMENTS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a command takes at most %d arguments",
                          MOST_ARGUMENTS);
    }
    talus_status status = TALUS_OK;
    if (!param->repeated && param->type != TALUS_PARAM_FLAG &&
        talus_arg_given(call, param->name)) {
        status = talus_fail(ctx, TALUS_ERR_USAGE, "%s is given twice",
                            talus_arg_title(call, param->name).text);
    } else {
        status = talus_check_argument(&argument, call, ctx);
    }
    if (status != TALUS_OK) {
        return talus_blame(call, param->name, status);
    }
    talus_argument *copy = talus_arena_copy(arena, &argument, sizeof argument);
    if (arena->failed) {
        return talus_fail_memory(ctx, "the arguments");
    }
    *(call->last ? &call->last->next : &call->first) = copy;
    call->last = copy;
    return TALUS_OK;
}

talus_status talus_call_give(talus_call *call, const talus_param *param, const char *text,
                             talus_ctx *ctx)
{
    const char *copy = talus_arena_text(&call->report->arena, text ? text : "");
    return add_argument(call, (talus_argument){.param = param, .text = copy}, ctx);
}

talus_status talus_call_give_file(talus_call *call, const talus_param *param,
                                  const talus_input *file, talus_ctx *ctx)
{
    talus_arena *arena = &call->report->arena;
    const char *name = talus_arena_text(arena, file->name);
    const talus_argument argument = {
        .param = param,
        .text = name,
        .file = {name, talus_arena_copy(arena, file->bytes, file->size), file->size},
    };
    return arena->failed ? talus_fail_memory(ctx, "the arguments")
                         : add_argument(call, argument, ctx);
}

static talus_status give_joined(talus_call *call, const talus_param *param,
                                const char *const *words, size_t count, talus_ctx *ctx)
{
    talus_buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        talus_buffer_printf(&text, "%s%s", i > 0 ? " " : "", words[i]);
    }
    const talus_status status = text.failed
                                    ? talus_fail_memory(ctx, "the arguments")
                                    : talus_call_give(call, param, text.bytes, ctx);
    talus_buffer_clear(&text);
    return status;
}

static bool has_text(const talus_call *call)
{
    const talus_argument *argument = call->first;
    while (argument && argument->param->type != TALUS_PARAM_TEXT) {
        argument = argument->next;
    }
    return argument != NULL;
}

talus_status talus_call_give_words(talus_call *call, const char *const *words,
                                   size_t count, talus_ctx *ctx)
{
    size_t used = 0;
    talus_status status = TALUS_OK;
    const talus_param *param = NULL;
    for (size_t i = 0; used < count && (param = talus_param_at(call->command, i)); i++) {
        if (!param->positional ||
            (talus_arg_given(call, param->name) && !param->repeated)) {
            continue;
        }
        if (param->joined) {
            return give_joined(call, param, words + used, count - used, ctx);
        }
        do {
            status = talus_call_give(call, param, words[used++], ctx);
        } while (status == TALUS_OK && param->repeated && used < count);
        if (status != TALUS_OK) {
            return status;
        }
    }
    if (used < count) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "%s has no use for \"%.80s\"%s",
                          call->command->name, words[used],
                          has_text(call) ? "; put quotes round a value with spaces" : "");
    }
    return TALUS_OK;
}

talus_status talus_call_complete(talus_call *call, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    const talus_param *param = NULL;
    for (size_t i = 0; status == TALUS_OK && (param = talus_param_at(call->command, i));
         i++) {
        if (talus_arg_given(call, param->name)) {
            continue;
        }
        if (param->or_prompt && call->at_terminal && talus_input_is_terminal()) {
            continue;
        }
        if (param->required && param->or_file && call->at_terminal &&
            !talus_input_is_terminal()) {
            status = talus_call_give(call, param, "-", ctx);
            if (status != TALUS_OK || call->last->file.size > 0) {
                continue;
            }
        }
        if (param->required) {
            const talus_short_text title = talus_arg_title(call, param->name);
            if (call->at_terminal) {
                talus_set_message(ctx, "%s needs %s", call->command->name, title.text);
            } else {
                talus_set_message(ctx, "%s is missing", title.text);
            }
            talus_hint(call, "for example: %s", call->command->example);
            status = talus_blame(call, param->name, TALUS_ERR_USAGE);
        } else if (param->default_text) {
            const talus_argument argument = {
                .param = param, .is_default = true, .text = param->default_text};
            status = add_argument(call, argument, ctx);
        }
    }
    for (const talus_argument *argument = call->first; argument && status == TALUS_OK;
         argument = argument->next) {
        if (argument->param->type == TALUS_PARAM_OUTPUT) {
            status = talus_blame(
                call, argument->param->name,
                talus_claim_output(call, argument->text, argument->param->writes, ctx));
        } else if (argument->param->type == TALUS_PARAM_THREADS) {
            const unsigned asked = (unsigned)argument->integer;
            ctx->threads = ctx->threads && ctx->threads < asked ? ctx->threads : asked;
        }
    }
    return status;
}

talus_status talus_call_run(talus_call *call, talus_ctx *ctx)
{
    const talus_status status = call->command->run(call->report, call, ctx);
    if (call->has_seed && !talus_report_find(call->report, TALUS_ITEM_FACT, "seed")) {
        talus_report_fact(call->report, "seed", NULL, talus_int((int64_t)call->seed));
    }
    return status;
}
