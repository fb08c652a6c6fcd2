#include "base/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *talus_version(void)
{
    return TALUS_VERSION_STRING;
}

void talus_free(void *memory)
{
    free(memory);
}

void talus_set_message(talus_ctx *ctx, const char *format, ...)
{
    /* Formatted aside, since an argument may be the old message. */
    char message[TALUS_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    talus_text_make_printable(message);
    memcpy(ctx->message, message, strlen(message) + 1);
}

void talus_place_message(talus_ctx *ctx, const char *format, ...)
{
    /* Half the room at most, so that a long place cannot push out the cause. */
    char place[TALUS_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    talus_set_message(ctx, "%s: %s", place, ctx->message);
}

bool talus_cancelled(const talus_ctx *ctx)
{
    return ctx->should_cancel && ctx->should_cancel(ctx->user);
}

talus_status talus_poll(talus_ctx *ctx)
{
    if (talus_cancelled(ctx)) {
        return talus_fail(ctx, TALUS_ERR_CANCELLED, "stopped before the end");
    }
    return TALUS_OK;
}

void talus_progress(const talus_ctx *ctx, const char *stage, double fraction)
{
    if (ctx->on_progress) {
        ctx->on_progress(ctx->user, stage, fraction);
    }
}

talus_status talus_check_memory(double bytes, const char *what, talus_ctx *ctx)
{
    const uint64_t addressable = SIZE_MAX / 2;
    const double allowed =
        (double)(ctx->memory_limit && ctx->memory_limit < addressable ? ctx->memory_limit
                                                                      : addressable);
    if (bytes <= allowed) {
        return TALUS_OK;
    }
    return talus_fail(ctx, TALUS_ERR_LIMIT, "%s needs %s of memory, and %s is available",
                      what, talus_bytes_format(bytes).text,
                      talus_bytes_format(allowed).text);
}
