/* Copies the OEIS files into one, with their comments, which hold the licence. */
#include "engines/seq/lines.h"

#include <string.h>

#include "base/buffer.h"
#include "base/context.h"

enum {
    BYTES_A_WRITE = 1 << 18
};

typedef struct {
    talus_seq_sink sink;
    talus_buffer pending;
    uint64_t entry_count;
} copier;

static talus_status flush(copier *copy, talus_ctx *ctx)
{
    if (copy->pending.failed) {
        return talus_fail_memory(ctx, "the copy");
    }
    const talus_status status = copy->sink.write(
        copy->sink.user, talus_buffer_text(&copy->pending), copy->pending.length, ctx);
    talus_buffer_truncate(&copy->pending, 0);
    return status;
}

static talus_status copy_line(const talus_seq_line *line, void *user, talus_ctx *ctx)
{
    copier *copy = user;
    if (line->id_length > 0 && !line->is_name) {
        const size_t end = line->id_length + 1 +
                           strspn(line->text + line->id_length + 1, ",-0123456789");
        if (end < line->length || line->text[end - 1] != ',') {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the terms of %.*s are damaged or cut short; download the "
                              "file again",
                              (int)line->id_length, line->text);
        }
    }
    copy->entry_count += line->id_length > 0;
    talus_buffer_add(&copy->pending, line->text, line->length);
    talus_buffer_add_char(&copy->pending, '\n');
    return copy->pending.length >= BYTES_A_WRITE ? flush(copy, ctx) : TALUS_OK;
}

talus_status talus_seq_import(uint64_t *entry_count, talus_seq_sink sink,
                              talus_seq_file file, talus_seq_source source,
                              talus_ctx *ctx)
{
    copier copy = {.sink = sink};
    talus_buffer_printf(&copy.pending, "%s\n",
                        file == TALUS_SEQ_NAMES ? TALUS_SEQ_NAMES_HEADING
                                                : TALUS_SEQ_COPY_HEADING);
    talus_status status = talus_seq_read_lines(file, source, copy_line, &copy, ctx);
    status = status == TALUS_OK ? flush(&copy, ctx) : status;
    if (status == TALUS_OK) {
        *entry_count = copy.entry_count;
    }
    talus_buffer_clear(&copy.pending);
    return status;
}
