/* A report as one printable page that needs nothing else: no script, font or link. */
#include "render/formats.h"

#include "base/context.h"
#include "render/escape.h"
#include "render/values.h"

static const char page_start[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#1c2330;background:#fff;"
    "max-width:46rem;margin:2rem auto;padding:0 1rem}\n"
    "h1{font-size:1.4em;line-height:1.25}\n"
    "h2{font-size:1.15em;margin:1.6em 0 .4em;border-bottom:2px solid #0072b2;"
    "break-after:avoid}\n"
    "table{border-collapse:collapse;margin:.8em 0;font-variant-numeric:tabular-nums}\n"
    "caption{text-align:left;font-weight:600;padding-bottom:.3em}\n"
    "th,td{padding:.15em .6em;border-bottom:1px solid #dde2ea;text-align:left}\n"
    "th[scope=col]{text-align:center;border-color:#5b6575}\n"
    ".caution{border-left:4px solid #d55e00;background:#fdf1e7;padding:.5em .8em}\n"
    /* A run of empty cells is a box to write in. */
    "td:empty+td:empty,td:empty:has(+td:empty){height:1.7em;min-width:4.5em;border:1px "
    "solid #889}\n"
    ".number{text-align:right}\n"
    "pre{background:#f3f5f8;padding:.6em .8em;white-space:pre-wrap}\n"
    "svg{display:block;max-width:100%;height:auto;margin:.8em 0}\n"
    "svg,table,pre{break-inside:avoid}\n"
    "@media print{body{font-size:10pt;margin:0;max-width:none}svg{max-height:7.5cm}}\n"
    "</style>\n";

typedef struct {
    talus_row_sink sink;
    talus_writer *out;
    const talus_column *columns;
} html_sink;

static void add_element(talus_buffer *out, const char *open, const char *text,
                        const char *close)
{
    talus_buffer_add_text(out, open);
    talus_add_markup(out, text);
    talus_buffer_add_text(out, close);
}

static talus_status write_row(talus_row_sink *sink, const talus_value *cells,
                              talus_ctx *ctx)
{
    const html_sink *html = (html_sink *)sink;
    talus_buffer *out = &html->out->buffer;
    talus_buffer_add_text(out, "<tr>");
    for (size_t i = 0; i < sink->column_count; i++) {
        if (html->columns[i].label) {
            talus_buffer_add_text(
                out, talus_value_is_number(&cells[i]) ? "<td class=\"number\">" : "<td>");
            talus_add_shown_escaped(out, &cells[i], talus_add_markup);
            talus_buffer_add_text(out, "</td>");
        }
    }
    talus_buffer_add_text(out, "</tr>\n");
    return talus_writer_pace(html->out, ctx);
}

static talus_status write_table(talus_writer *out, const talus_item *item, talus_ctx *ctx)
{
    const talus_report_table *table = item->table;
    add_element(&out->buffer, "<table>\n<caption>", item->text ? item->text : item->key,
                "</caption>\n<tr>");
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].label) {
            add_element(&out->buffer, "<th scope=\"col\">", table->columns[i].label,
                        "</th>");
        }
    }
    talus_buffer_add_text(&out->buffer, "</tr>\n");
    html_sink html = {.sink.take = write_row, .out = out, .columns = table->columns};
    const talus_status status = talus_send_rows(&html.sink, table, ctx);
    talus_buffer_add_text(&out->buffer, "</table>\n");
    return status;
}

static talus_status write_item(talus_writer *out, const talus_item *item, talus_ctx *ctx)
{
    talus_buffer *buffer = &out->buffer;
    switch (item->kind) {
    case TALUS_ITEM_FACT:
        add_element(buffer, "<tr><th scope=\"row\">", item->text, "</th><td>");
        talus_add_shown_escaped(buffer, &item->value, talus_add_markup);
        talus_buffer_add_text(buffer, "</td></tr>\n");
        break;
    case TALUS_ITEM_HEADING:
        add_element(buffer, "<h2>", item->text, "</h2>\n");
        break;
    case TALUS_ITEM_NOTE:
        add_element(buffer, "<p>", item->text, "</p>\n");
        break;
    case TALUS_ITEM_CAUTION:
    case TALUS_ITEM_HINT:
        break;
    case TALUS_ITEM_LISTING:
        add_element(buffer, "<pre>", item->text, "</pre>\n");
        break;
    case TALUS_ITEM_TABLE:
        return write_table(out, item, ctx);
    case TALUS_ITEM_PLOT: {
        TALUS_TRY(talus_plot_draw(item->plot, ctx));
        return talus_render_svg(out, &item->plot->scene, false, ctx);
    }
    }
    return TALUS_OK;
}

talus_status talus_render_html(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx)
{
    talus_buffer *buffer = &out->buffer;
    const char *answer = report->answer ? report->answer : "talus";
    talus_buffer_add_text(buffer, page_start);
    add_element(buffer, "<title>", answer, "</title>\n");
    add_element(buffer, "<h1>", answer, "</h1>\n");
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind == TALUS_ITEM_CAUTION) {
            add_element(buffer, "<p class=\"caution\"><strong>Caution:</strong> ",
                        item->text, "</p>\n");
        }
    }
    bool among_facts = false;
    talus_status status = TALUS_OK;
    for (const talus_item *item = report->first; item && status == TALUS_OK;
         item = item->next) {
        if (!talus_item_is_shown(item, options)) {
            continue;
        }
        if (among_facts != (item->kind == TALUS_ITEM_FACT)) {
            among_facts = !among_facts;
            talus_buffer_add_text(buffer, among_facts ? "<table>\n" : "</table>\n");
        }
        status = write_item(out, item, ctx);
    }
    talus_buffer_add_text(buffer, among_facts ? "</table>\n</html>\n" : "</html>\n");
    return status;
}
