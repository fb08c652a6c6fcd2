#include "engines/seq/lines.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

enum {
    LONGEST_LINE = 1000000,
    CHUNK = 1 << 17, /* small enough to stay in the cache */
    LONGEST_ID = 10,
    GZIP_WINDOW = 15 + 16
};

static const double most_bytes = 2e9;

typedef struct {
    talus_seq_source source;
    z_stream stream; /* its input is the part of `raw` not yet used, gzipped or not */
    bool is_gzipped;
    bool between_members;
    unsigned char raw[CHUNK];
    char text[LONGEST_LINE + CHUNK + TALUS_SEQ_LINE_PADDING];
    talus_seq_file file;
    bool in_names;
    size_t line_number;
    size_t entry_count;
    talus_seq_visit visit;
    void *user;
} reader;

static talus_status read_raw(reader *in, size_t kept, talus_ctx *ctx)
{
    size_t got = 0;
    const talus_status status =
        in->source.read(in->source.user, in->raw + kept, CHUNK - kept, &got, ctx);
    in->stream.next_in = in->raw;
    in->stream.avail_in = (uInt)(kept + got);
    return status;
}

static talus_status open_source(reader *in, talus_ctx *ctx)
{
    talus_status status = read_raw(in, 0, ctx);
    if (status == TALUS_OK && in->stream.avail_in == 1) {
        status = read_raw(in, 1, ctx);
    }
    if (status == TALUS_OK && in->raw[0] == 0x1F && in->raw[1] == 0x8B) {
        in->is_gzipped = inflateInit2(&in->stream, GZIP_WINDOW) == Z_OK;
        return in->is_gzipped ? TALUS_OK : talus_fail_memory(ctx, "unpacking");
    }
    return status;
}

static talus_status inflate_chunk(reader *in, char *text, size_t *got, talus_ctx *ctx)
{
    in->stream.next_out = (Bytef *)text;
    in->stream.avail_out = CHUNK;
    while (in->stream.avail_out == CHUNK) {
        const talus_status status =
            in->stream.avail_in == 0 ? read_raw(in, 0, ctx) : talus_poll(ctx);
        if (status != TALUS_OK || (in->between_members && in->stream.avail_in == 0)) {
            return status;
        }
        const int result = inflate(&in->stream, Z_NO_FLUSH);
        in->between_members = result == Z_STREAM_END && inflateReset(&in->stream) == Z_OK;
        if (result != Z_OK && !in->between_members) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the gzip file is %s; download it again",
                              result == Z_BUF_ERROR ? "cut short" : "damaged");
        }
    }
    *got = CHUNK - in->stream.avail_out;
    return TALUS_OK;
}

static talus_status read_chunk(reader *in, char *text, size_t *got, talus_ctx *ctx)
{
    *got = 0;
    if (in->is_gzipped) {
        return inflate_chunk(in, text, got, ctx);
    }
    if (in->stream.avail_in == 0) {
        return in->source.read(in->source.user, text, CHUNK, got, ctx);
    }
    *got = in->stream.avail_in;
    memcpy(text, in->raw, *got);
    in->stream.avail_in = 0;
    return TALUS_OK;
}

static talus_status check_heading(const char *text, talus_ctx *ctx)
{
    if (strcmp(text, TALUS_SEQ_COPY_HEADING) == 0) {
        return TALUS_OK;
    }
    return talus_fail(
        ctx, TALUS_ERR_INPUT,
        "this is not a copy that this version of talus installed; run talus "
        "seq import again");
}

static talus_status visit_entry(reader *in, talus_seq_line *line, talus_ctx *ctx)
{
    const char *text = line->text;
    size_t end = 1;
    while (text[0] == 'A' && talus_is_digit(text[end])) {
        end++;
    }
    const bool has_id = end > 1 && end <= LONGEST_ID && (text[end] == ' ' || !text[end]);
    const bool has_terms = has_id && text[end] && text[end + 1] == ',';
    /* A name may start with a comma, so only the first tells the two files apart. */
    if (!has_id || (in->in_names ? has_terms && in->entry_count == 0 : !has_terms)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "expected %s, not \"%.40s\"",
            in->in_names ? "a line of the OEIS file names, like \"A000045 Fibonacci\""
                         : "a line of the OEIS file stripped, like \"A000045 ,0,1,1,\"",
            text);
    }
    line->id_length = end;
    in->entry_count++;
    return in->visit(line, in->user, ctx);
}

static talus_status take_line(reader *in, char *text, size_t length, talus_ctx *ctx)
{
    while (length > 0 && (text[length - 1] == '\r' || text[length - 1] == ' ')) {
        length--;
    }
    text[length] = '\0';
    const size_t mark = in->line_number++ == 0 && strncmp(text, "\uFEFF", 3) == 0 ? 3 : 0;
    talus_seq_line line = {text + mark, length - mark, 0, in->in_names};
    talus_status status = TALUS_OK;
    if (in->file == TALUS_SEQ_COPY && in->line_number == 1) {
        return check_heading(line.text, ctx);
    }
    if (in->file == TALUS_SEQ_COPY && *text == '[' &&
        strcmp(text, TALUS_SEQ_NAMES_HEADING) == 0) {
        in->in_names = true;
    } else if (line.length > 0) {
        status = *line.text == '#' ? in->visit(&line, in->user, ctx)
                                   : visit_entry(in, &line, ctx);
    }
    if (status == TALUS_ERR_INPUT) {
        talus_place_message(ctx, "line %zu", in->line_number);
    }
    return status;
}

static talus_status read_all(reader *in, talus_ctx *ctx)
{
    size_t held = 0; /* the start of a line that the last chunk did not finish */
    double total = 0;
    for (;;) {
        size_t got = 0;
        talus_status status = read_chunk(in, in->text + held, &got, ctx);
        if (status != TALUS_OK || got == 0) {
            return status == TALUS_OK && held > 0 ? take_line(in, in->text, held, ctx)
                                                  : status;
        }
        char *line = in->text;
        const char *end = in->text + held + got;
        for (char *stop = NULL;
             status == TALUS_OK && (stop = memchr(line, '\n', (size_t)(end - line)));
             line = stop + 1) {
            status = take_line(in, line, (size_t)(stop - line), ctx);
        }
        status = status == TALUS_OK ? talus_poll(ctx) : status;
        if (status != TALUS_OK) {
            return status;
        }
        held = (size_t)(end - line);
        total += (double)got;
        if (held >= LONGEST_LINE || total > most_bytes) {
            return talus_fail(
                ctx, TALUS_ERR_LIMIT,
                "line %zu passes the limit of %s for a line or %s for a file",
                in->line_number + 1, talus_bytes_format(LONGEST_LINE).text,
                talus_bytes_format(most_bytes).text);
        }
        memmove(in->text, line, held);
    }
}

talus_status talus_seq_read_lines(talus_seq_file file, talus_seq_source source,
                                  talus_seq_visit visit, void *user, talus_ctx *ctx)
{
    reader *in = calloc(1, sizeof *in);
    if (!in) {
        return talus_fail_memory(ctx, "reading the sequences");
    }
    in->source = source;
    in->file = file;
    in->in_names = file == TALUS_SEQ_NAMES;
    in->visit = visit;
    in->user = user;
    talus_status status = open_source(in, ctx);
    status = status == TALUS_OK ? read_all(in, ctx) : status;
    if (status == TALUS_OK && in->entry_count == 0) {
        status = talus_fail(ctx, TALUS_ERR_INPUT, "the file holds no sequences");
    }
    if (in->is_gzipped) {
        inflateEnd(&in->stream);
    }
    free(in);
    return status;
}
