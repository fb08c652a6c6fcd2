/* Written piece by piece, so that a streamed table is never held in memory. */
#include "render/formats.h"

#include <math.h>
#include <string.h>

#include "render/escape.h"
#include "render/values.h"

typedef struct {
    talus_row_sink sink;
    talus_writer *out;
    const talus_column *columns;
    bool has_rows;
} json_sink;

/* If `is_typed`, a real always has a point or an exponent, and a numeral is marked. */
static void add_value(talus_buffer *out, const talus_value *value, bool is_typed)
{
    if (value->kind == TALUS_VALUE_NONE ||
        (value->kind == TALUS_VALUE_REAL && !isfinite(value->real))) {
        talus_buffer_add_text(out, "null");
    } else if (value->kind == TALUS_VALUE_BOOL) {
        talus_buffer_add_text(out, value->integer ? "true" : "false");
    } else if (value->kind == TALUS_VALUE_INT || value->kind == TALUS_VALUE_REAL) {
        const size_t start = out->length;
        talus_add_exact_number(out, value);
        if (is_typed && value->kind == TALUS_VALUE_REAL &&
            !strpbrk(talus_buffer_text(out) + start, ".e")) {
            talus_buffer_add_text(out, ".0");
        }
    } else if (value->kind == TALUS_VALUE_NUMERAL && is_typed) {
        talus_buffer_add_text(out, "{\"exact\": ");
        talus_add_json_string(out, value->text);
        talus_buffer_add_char(out, '}');
    } else if (value->kind == TALUS_VALUE_LIST) {
        talus_buffer_add_char(out, '[');
        for (unsigned i = 0; i < value->item_count; i++) {
            talus_buffer_add_text(out, i > 0 ? ", " : "");
            add_value(out, &value->items[i], is_typed);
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
        add_value(out, &cells[i], false);
    }
    talus_buffer_add_char(out, '}');
    return talus_writer_pace(json->out, ctx);
}

static talus_status write_typed_row(talus_row_sink *sink, const talus_value *cells,
                                    talus_ctx *ctx)
{
    json_sink *json = (json_sink *)sink;
    talus_buffer_add_text(&json->out->buffer, json->has_rows ? ",\n    " : "\n    ");
    json->has_rows = true;
    const talus_value row = talus_list(cells, sink->column_count);
    add_value(&json->out->buffer, &row, true);
    return talus_writer_pace(json->out, ctx);
}

static talus_status write_table(talus_writer *out, const talus_report_table *table,
                                bool is_typed, talus_ctx *ctx)
{
    json_sink json = {.sink.take = is_typed ? write_typed_row : write_row,
                      .out = out,
                      .columns = table->columns};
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
            add_value(buffer, &item->value, false);
        } else if (item->kind == TALUS_ITEM_TABLE &&
                   talus_table_is_wanted(item, options)) {
            add_key(buffer, ",\n  ", item->key);
            status = write_table(out, item->table, false, ctx);
        }
    }
    add_sentences(buffer, "notes", report, TALUS_ITEM_NOTE, TALUS_ITEM_LISTING);
    talus_buffer_add_text(buffer, "\n}\n");
    return status;
}

/* An object with a member for each fact, each table (its columns) or each plot (its
 * title). */
static void add_outline(talus_buffer *out, const char *key, const talus_report *report,
                        talus_item_kind kind)
{
    add_key(out, ",\n  ", key);
    talus_buffer_add_char(out, '{');
    const char *separator = "";
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind != kind) {
            continue;
        }
        add_key(out, separator, item->key);
        separator = ", ";
        if (kind == TALUS_ITEM_TABLE) {
            talus_buffer_add_char(out, '[');
            for (size_t i = 0; i < item->table->column_count; i++) {
                talus_buffer_add_text(out, i > 0 ? ", " : "");
                talus_add_json_string(out, item->table->columns[i].key);
            }
            talus_buffer_add_char(out, ']');
        } else {
            const talus_value value =
                kind == TALUS_ITEM_FACT ? item->value : talus_text(item->text);
            add_value(out, &value, true);
        }
    }
    talus_buffer_add_char(out, '}');
}

talus_status talus_render_typed(talus_writer *out, const talus_report *report,
                                const talus_render_options *options, talus_ctx *ctx)
{
    if (options->table) {
        return write_table(
            out, talus_report_find(report, TALUS_ITEM_TABLE, options->table)->table, true,
            ctx);
    }
    talus_buffer *buffer = &out->buffer;
    add_key(buffer, "{\n  ", "answer");
    talus_add_json_string(buffer, report->answer ? report->answer : "");
    add_key(buffer, ",\n  ", "answers_no");
    talus_buffer_add_text(buffer, report->answers_no ? "true" : "false");
    add_sentences(buffer, "cautions", report, TALUS_ITEM_CAUTION, TALUS_ITEM_CAUTION);
    add_sentences(buffer, "notes", report, TALUS_ITEM_NOTE, TALUS_ITEM_LISTING);
    add_outline(buffer, "facts", report, TALUS_ITEM_FACT);
    add_outline(buffer, "tables", report, TALUS_ITEM_TABLE);
    add_outline(buffer, "plots", report, TALUS_ITEM_PLOT);
    talus_buffer_add_text(buffer, "\n}\n");
    return TALUS_OK;
}
