#include "render/writer.h"

#include "base/context.h"

enum {
    LARGE_PIECE = 1 << 16
};

talus_status talus_writer_pace(talus_writer *writer, talus_ctx *ctx)
{
    const bool can_wait = writer->buffer.length < LARGE_PIECE && !writer->buffer.failed;
    return can_wait ? TALUS_OK : talus_writer_flush(writer, ctx);
}

talus_status talus_writer_flush(talus_writer *writer, talus_ctx *ctx)
{
    talus_buffer *buffer = &writer->buffer;
    if (buffer->failed) {
        return talus_fail_memory(ctx, "the output");
    }
    if (!writer->send || buffer->length == 0) {
        return TALUS_OK;
    }
    const talus_status status =
        writer->send(writer->target, buffer->bytes, buffer->length, ctx);
    talus_buffer_truncate(buffer, 0);
    return status;
}
