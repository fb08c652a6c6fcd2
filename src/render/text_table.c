#include "render/text_table.h"

#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "render/values.h"

/* One very long cell pushes its own row out, not every row. */
enum {
    WIDEST_COLUMN = 60
};

typedef struct {
    size_t width;
    bool holds_numbers;
} column_layout;

typedef struct {
    talus_row_sink sink;
    talus_writer *out;
    const talus_column *columns;
    column_layout *layouts;
    talus_buffer cell;
} text_sink;

static size_t show_cell(text_sink *text, const talus_value *value)
{
    talus_buffer_truncate(&text->cell, 0);
    talus_add_shown(&text->cell, value);
    text->out->buffer.failed |= text->cell.failed;
    return talus_text_width(talus_buffer_text(&text->cell));
}

static talus_status measure_row(talus_row_sink *sink, const talus_value *cells,
                                talus_ctx *ctx)
{
    (void)ctx;
    text_sink *text = (text_sink *)sink;
    for (size_t i = 0; i < sink->column_count; i++) {
        column_layout *layout = &text->layouts[i];
        const size_t width = show_cell(text, &cells[i]);
        if (width > layout->width && width <= WIDEST_COLUMN) {
            layout->width = width;
        }
        layout->holds_numbers |= talus_value_is_number(&cells[i]);
    }
    return TALUS_OK;
}

static talus_status write_aligned_row(talus_row_sink *sink, const talus_value *cells,
                                      talus_ctx *ctx)
{
    text_sink *text = (text_sink *)sink;
    talus_buffer *out = &text->out->buffer;
    size_t spaces_owed = 0; /* paid only before a cell, so that no line ends in spaces */
    for (size_t i = 0; i < sink->column_count; i++) {
        if (!text->columns[i].label) {
            continue;
        }
        const column_layout *layout = &text->layouts[i];
        const size_t width = show_cell(text, &cells[i]);
        const size_t padding = layout->width > width ? layout->width - width : 0;
        const bool on_right = layout->holds_numbers || talus_value_is_number(&cells[i]);
        spaces_owed += 2 + (on_right ? padding : 0);
        if (width > 0) {
            talus_buffer_repeat(out, ' ', spaces_owed);
            talus_buffer_add(out, text->cell.bytes, text->cell.length);
            spaces_owed = 0;
        }
        spaces_owed += on_right ? 0 : padding;
    }
    talus_buffer_add_char(out, '\n');
    return talus_writer_pace(text->out, ctx);
}

talus_status talus_render_aligned_rows(talus_writer *out, const talus_report_table *table,
                                       talus_ctx *ctx)
{
    text_sink text = {
        .sink = {measure_row, table->column_count},
        .out = out,
        .columns = table->columns,
        .layouts = calloc(table->column_count, sizeof *text.layouts),
    };
    talus_value *labels = calloc(table->column_count, sizeof *labels);
    talus_status status = TALUS_OK;
    if (!text.layouts || !labels) {
        status = talus_fail_memory(ctx, "a table");
        goto cleanup;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        labels[i] = talus_text(table->columns[i].label);
    }
    status = measure_row(&text.sink, labels, ctx);
    if (status == TALUS_OK && !table->stream) {
        status = talus_send_rows(&text.sink, table, ctx);
    }
    text.sink.take = write_aligned_row;
    TALUS_THEN(status, write_aligned_row(&text.sink, labels, ctx));
    TALUS_THEN(status, talus_send_rows(&text.sink, table, ctx));

cleanup:
    talus_buffer_clear(&text.cell);
    free(text.layouts);
    free(labels);
    return status;
}

static talus_status write_bare_row(talus_row_sink *sink, const talus_value *cells,
                                   talus_ctx *ctx)
{
    text_sink *text = (text_sink *)sink;
    talus_buffer *out = &text->out->buffer;
    bool is_first = true;
    for (size_t i = 0; i < sink->column_count; i++) {
        if (text->columns[i].label) {
            if (!is_first) {
                talus_buffer_add_char(out, ' ');
            }
            talus_add_shown(out, &cells[i]);
            is_first = false;
        }
    }
    talus_buffer_add_char(out, '\n');
    return talus_writer_pace(text->out, ctx);
}

talus_status talus_render_bare_rows(talus_writer *out, const talus_report_table *table,
                                    talus_ctx *ctx)
{
    text_sink text = {.sink.take = write_bare_row, .out = out, .columns = table->columns};
    return talus_send_rows(&text.sink, table, ctx);
}
