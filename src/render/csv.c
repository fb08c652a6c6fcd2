#include "render/formats.h"

#include <math.h>
#include <string.h>

#include "render/escape.h"
#include "render/values.h"

typedef struct {
    talus_row_sink sink;
    talus_writer *out;
} csv_sink;

static void add_field(talus_buffer *out, const talus_value *value)
{
    if (value->kind == TALUS_VALUE_BOOL) {
        talus_buffer_add_text(out, value->integer ? "true" : "false");
    } else if (value->kind == TALUS_VALUE_INT ||
               (value->kind == TALUS_VALUE_REAL && isfinite(value->real))) {
        talus_add_exact_number(out, value);
    } else if (value->kind == TALUS_VALUE_NUMERAL &&
               value->text[strspn(value->text, "-/.0123456789")] == '\0') {
        talus_buffer_add_text(out, value->text);
    } else if (value->kind == TALUS_VALUE_TEXT) {
        talus_add_csv_text(out, value->text);
    } else {
        talus_add_shown_escaped(out, value, talus_add_csv_text);
    }
}

static talus_status write_row(talus_row_sink *sink, const talus_value *cells,
                              talus_ctx *ctx)
{
    talus_writer *out = ((csv_sink *)sink)->out;
    for (size_t i = 0; i < sink->column_count; i++) {
        add_field(&out->buffer, &cells[i]);
        talus_buffer_add_char(&out->buffer, i + 1 < sink->column_count ? ',' : '\n');
    }
    return talus_writer_pace(out, ctx);
}

static void add_facts(talus_buffer *out, const talus_report *report)
{
    talus_buffer_add_text(out, "key,value\n");
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind == TALUS_ITEM_FACT) {
            talus_add_csv_text(out, item->key);
            talus_buffer_add_char(out, ',');
            add_field(out, &item->value);
            talus_buffer_add_char(out, '\n');
        }
    }
}

talus_status talus_render_csv(talus_writer *out, const talus_report *report,
                              const talus_render_options *options, talus_ctx *ctx)
{
    const talus_item *item = report->first;
    while (item &&
           !(item->kind == TALUS_ITEM_TABLE && talus_table_is_wanted(item, options))) {
        item = item->next;
    }
    if (!item) {
        add_facts(&out->buffer, report);
        return TALUS_OK;
    }
    const talus_report_table *table = item->table;
    for (size_t i = 0; i < table->column_count; i++) {
        talus_add_csv_text(&out->buffer, table->columns[i].key);
        talus_buffer_add_char(&out->buffer, i + 1 < table->column_count ? ',' : '\n');
    }
    csv_sink csv = {.sink.take = write_row, .out = out};
    return talus_send_rows(&csv.sink, table, ctx);
}
