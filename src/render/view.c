/* A report for the page to show: rounded as the text is, with the SVG of `--plot`. */
#include "render/formats.h"

#include "base/context.h"
#include "render/escape.h"
#include "render/values.h"

typedef struct {
    talus_row_sink sink;
    talus_writer *out;
    const talus_column *columns;
    bool has_rows;
} view_sink;

/* A number is wrapped in an array, so that the page can line it up on the right. */
static talus_status write_row(talus_row_sink *sink, const talus_value *cells,
                              talus_ctx *ctx)
{
    view_sink *view = (view_sink *)sink;
    talus_buffer *out = &view->out->buffer;
    talus_buffer_add_text(out, view->has_rows ? ",[" : "[");
    view->has_rows = true;
    const char *separator = "";
    for (size_t i = 0; i < sink->column_count; i++) {
        if (view->columns[i].label) {
            const bool is_number = talus_value_is_number(&cells[i]);
            talus_buffer_printf(out, "%s%s", separator, is_number ? "[" : "");
            talus_add_shown_escaped(out, &cells[i], talus_add_json_string);
            talus_buffer_add_text(out, is_number ? "]" : "");
            separator = ",";
        }
    }
    talus_buffer_add_char(out, ']');
    return talus_writer_pace(view->out, ctx);
}

static talus_status write_table(talus_writer *out, const talus_report_table *table,
                                talus_ctx *ctx)
{
    talus_buffer_add_text(&out->buffer, ",\"labels\":[");
    const char *separator = "";
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].label) {
            talus_buffer_add_text(&out->buffer, separator);
            talus_add_json_string(&out->buffer, table->columns[i].label);
            separator = ",";
        }
    }
    talus_buffer_add_text(&out->buffer, "],\"rows\":[");
    view_sink view = {.sink.take = write_row, .out = out, .columns = table->columns};
    const talus_status status = talus_send_rows(&view.sink, table, ctx);
    talus_buffer_add_char(&out->buffer, ']');
    return status;
}

static talus_status add_plot(talus_buffer *out, talus_plot *plot, talus_ctx *ctx)
{
    talus_writer svg = {0};
    talus_status status = talus_plot_draw(plot, ctx);
    TALUS_THEN(status, talus_render_svg(&svg, &plot->scene, true, ctx));
    out->failed |= svg.buffer.failed;
    talus_buffer_add_text(out, ",\"svg\":");
    talus_add_json_string(out, talus_buffer_text(&svg.buffer));
    talus_buffer_clear(&svg.buffer);
    return status;
}

static talus_status write_item(talus_writer *out, const talus_item *item, talus_ctx *ctx)
{
    static const char *const kinds[] = {
        [TALUS_ITEM_FACT] = "fact",       [TALUS_ITEM_HEADING] = "heading",
        [TALUS_ITEM_NOTE] = "note",       [TALUS_ITEM_LISTING] = "listing",
        [TALUS_ITEM_TABLE] = "table",     [TALUS_ITEM_PLOT] = "plot",
        [TALUS_ITEM_CAUTION] = "caution",
    };
    talus_buffer *buffer = &out->buffer;
    talus_buffer_printf(buffer, "{\"kind\":\"%s\",\"key\":", kinds[item->kind]);
    talus_add_json_string(buffer, item->key ? item->key : "");
    talus_buffer_add_text(buffer, ",\"text\":");
    talus_add_json_string(buffer, item->text ? item->text : "");
    talus_status status = TALUS_OK;
    if (item->kind == TALUS_ITEM_FACT) {
        talus_buffer_add_text(buffer, ",\"value\":");
        talus_add_shown_escaped(buffer, &item->value, talus_add_json_string);
    } else if (item->kind == TALUS_ITEM_TABLE) {
        status = write_table(out, item->table, ctx);
    } else if (item->kind == TALUS_ITEM_PLOT) {
        status = add_plot(buffer, item->plot, ctx);
    }
    talus_buffer_add_char(buffer, '}');
    return status;
}

talus_status talus_render_view(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx)
{
    talus_buffer_add_text(&out->buffer, "{\"items\":[");
    const char *separator = "";
    talus_status status = TALUS_OK;
    for (const talus_item *item = report->first; item && status == TALUS_OK;
         item = item->next) {
        if (item->kind == TALUS_ITEM_CAUTION || talus_item_is_shown(item, options)) {
            talus_buffer_add_text(&out->buffer, separator);
            status = write_item(out, item, ctx);
            separator = ",";
        }
    }
    talus_buffer_add_text(&out->buffer, "],\"data\":");
    TALUS_THEN(status, talus_render_json(out, report, options, ctx));
    talus_buffer_add_text(&out->buffer, "}\n");
    return status;
}
