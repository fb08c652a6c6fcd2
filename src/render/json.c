/* Written piece by piece, so that a streamed table is never held in memory. */
#include "render/formats.h"

#include <math.h>

#include "render/escape.h"
#include "render/values.h"

typedef struct {
    talus_row_sink sink;
    talus_writer *out;
    const talus_column *columns;
    bool has_rows;
} json_sink;

static void add_value(talus_buffer *out, const talus_value *value)
{
    if (value->kind == TALUS_VALUE_NONE ||
        (value->kind == TALUS_VALUE_REAL && !isfinite(value->real))) {
        talus_buffer_add_text(out, "null");
    } else if (value->kind == TALUS_VALUE_BOOL) {
        talus_buffer_add_text(out, value->integer ? "true" : "false");
    } else if (value->kind == TALUS_VALUE_INT || value->kind == TALUS_VALUE_REAL) {
        talus_add_exact_number(out, value);
    } else if (value->kind == TALUS_VALUE_LIST) {
        talus_buffer_add_char(out, '[');
        for (unsigned i = 0; i < value->item_count; i++) {
            talus_buffer_add_text(out, i > 0 ? ", " : "");
            add_value(out, &value->items[i]);
        }
        talus_buffer_add_char(out, ']');
    } else {
        talus_add_json_string(out, value->text);
    }
}

static void add_key(talus_buffer *out, const char *before, const char *key)
{
    talus_buffer_add_text(out, before);
    talus_add_json_string(out, key);
    talus_buffer_add_text(out, ": ");
}

static talus_status write_row(talus_row_sink *sink, const talus_value *cells,
                              talus_ctx *ctx)
{
    json_sink *json = (json_sink *)sink;
    talus_buffer *out = &json->out->buffer;
    talus_buffer_add_text(out, json->has_rows ? ",\n    {" : "\n    {");
    json->has_rows = true;
    for (size_t i = 0; i < sink->column_count; i++) {
        add_key(out, i > 0 ? ", " : "", json->columns[i].key);
        add_value(out, &cells[i]);
    }
    talus_buffer_add_char(out, '}');
    return talus_writer_pace(json->out, ctx);
}

static talus_status write_table(talus_writer *out, const talus_report_table *table,
                                talus_ctx *ctx)
{
    json_sink json = {.sink.take = write_row, .out = out, .columns = table->columns};
    talus_buffer_add_char(&out->buffer, '[');
    const talus_status status = talus_send_rows(&json.sink, table, ctx);
    talus_buffer_add_text(&out->buffer, json.has_rows ? "\n  ]" : "]");
    return status;
}

/* The words of the items of two kinds, as an array. */
static void add_sentences(talus_buffer *out, const char *key, const talus_report *report,
                          talus_item_kind kind, talus_item_kind other_kind)
{
    add_key(out, ",\n  ", key);
    talus_buffer_add_char(out, '[');
    bool has_any = false;
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind == kind || item->kind == other_kind) {
            talus_buffer_add_text(out, has_any ? ",\n    " : "\n    ");
            talus_add_json_string(out, item->text);
            has_any = true;
        }
    }
    talus_buffer_add_text(out, has_any ? "\n  ]" : "]");
}

talus_status talus_render_json(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx)
{
    talus_buffer *buffer = &out->buffer;
    add_key(buffer, "{\n  ", "answer");
    talus_add_json_string(buffer, report->answer ? report->answer : "");
    add_sentences(buffer, "cautions", report, TALUS_ITEM_CAUTION, TALUS_ITEM_CAUTION);
    talus_status status = TALUS_OK;
    for (const talus_item *item = report->first; item && status == TALUS_OK;
         item = item->next) {
        if (item->kind == TALUS_ITEM_FACT) {
            add_key(buffer, ",\n  ", item->key);
            add_value(buffer, &item->value);
        } else if (item->kind == TALUS_ITEM_TABLE &&
                   talus_table_is_wanted(item, options)) {
            add_key(buffer, ",\n  ", item->key);
            status = write_table(out, item->table, ctx);
        }
    }
    add_sentences(buffer, "notes", report, TALUS_ITEM_NOTE, TALUS_ITEM_LISTING);
    talus_buffer_add_text(buffer, "\n}\n");
    return status;
}
