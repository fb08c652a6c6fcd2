#include "render/formats.h"

#include <string.h>

#include "base/text.h"
#include "render/escape.h"
#include "render/text_table.h"
#include "render/values.h"
#include "render/wrap.h"

static void add_strong_line(talus_buffer *out, const char *text, bool colour)
{
    talus_buffer_add_text(out, colour ? "\033[1m" : "");
    talus_add_printable(out, text, false);
    talus_buffer_add_text(out, colour ? "\033[0m\n" : "\n");
}

/* The longest label in the run of facts that starts at `item`. */
static size_t widest_label(const talus_item *item)
{
    size_t widest = 0;
    for (; item && (item->kind == TALUS_ITEM_FACT || item->kind == TALUS_ITEM_PLOT ||
                    !item->text);
         item = item->next) {
        if (item->kind == TALUS_ITEM_FACT && item->text) {
            const size_t width = talus_text_width(item->text);
            widest = width > widest ? width : widest;
        }
    }
    return widest;
}

static void add_fact(talus_buffer *out, const talus_item *item, size_t label_width)
{
    const size_t width = talus_text_width(item->text);
    talus_buffer_add_text(out, "  ");
    talus_add_printable(out, item->text, false);
    talus_buffer_repeat(out, ' ', 2 + (label_width > width ? label_width - width : 0));
    talus_add_shown(out, &item->value);
    talus_buffer_add_char(out, '\n');
}

/* A hint that follows a note ends the same paragraph. */
static bool ends_with_hint(const talus_item *item)
{
    return item->kind == TALUS_ITEM_NOTE && item->next &&
           item->next->kind == TALUS_ITEM_HINT;
}

static void add_paragraph(talus_buffer *out, const talus_item *item,
                          const talus_render_options *options)
{
    talus_buffer text = {0};
    talus_buffer_add_text(&text, item->text);
    if (ends_with_hint(item) && options->at_terminal) {
        talus_buffer_printf(&text, " %s", item->next->text);
    }
    talus_add_wrapped(out, talus_buffer_text(&text), 0);
    out->failed |= text.failed;
    talus_buffer_clear(&text);
}

static talus_status write_item(talus_writer *out, const talus_item *item,
                               size_t label_width, const talus_render_options *options,
                               talus_ctx *ctx)
{
    const bool colour = options->colour;
    talus_buffer *buffer = &out->buffer;
    switch (item->kind) {
    case TALUS_ITEM_FACT:
        add_fact(buffer, item, label_width);
        break;
    case TALUS_ITEM_HEADING:
        add_strong_line(buffer, item->text, colour);
        break;
    case TALUS_ITEM_NOTE:
    case TALUS_ITEM_HINT:
        add_paragraph(buffer, item, options);
        break;
    case TALUS_ITEM_LISTING:
        talus_add_printable(buffer, item->text, true);
        if (!*item->text || item->text[strlen(item->text) - 1] != '\n') {
            talus_buffer_add_char(buffer, '\n');
        }
        break;
    case TALUS_ITEM_TABLE:
        add_strong_line(buffer, item->text ? item->text : item->key, colour);
        return talus_render_aligned_rows(out, item->table, ctx);
    case TALUS_ITEM_CAUTION:
    case TALUS_ITEM_PLOT:
        break;
    }
    return TALUS_OK;
}

static void add_cautions(talus_buffer *out, const talus_report *report, bool colour)
{
    static const char label[] = "Caution: ";
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind == TALUS_ITEM_CAUTION) {
            talus_buffer_printf(out, colour ? "\033[1;33m%s\033[0m" : "%s", label);
            talus_add_wrapped(out, item->text, strlen(label));
        }
    }
}

static const talus_item *whole_text(const talus_report *report,
                                    const talus_render_options *options)
{
    const talus_item *item = report->first;
    while (item && !(item->kind == TALUS_ITEM_TABLE && item->table->is_whole_text &&
                     talus_table_is_wanted(item, options))) {
        item = item->next;
    }
    return item;
}

bool talus_render_has_cautions(const talus_report *report,
                               const talus_render_options *options)
{
    if (options->format == TALUS_FORMAT_TEXT) {
        return !options->table && !whole_text(report, options);
    }
    return options->format != TALUS_FORMAT_CSV;
}

talus_status talus_render_text(talus_writer *out, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx)
{
    const talus_item *bare = whole_text(report, options);
    if (bare) {
        return talus_render_bare_rows(out, bare->table, ctx);
    }
    bool has_begun = report->answer && !options->table;
    if (has_begun) {
        add_strong_line(&out->buffer, report->answer, options->colour);
    }
    if (!options->table) {
        add_cautions(&out->buffer, report, options->colour);
    }
    bool after_fact = false;
    size_t label_width = 0;
    talus_status status = TALUS_OK;
    for (const talus_item *item = report->first; item && status == TALUS_OK;
         item = item->next) {
        if (item->kind == TALUS_ITEM_PLOT || !talus_item_is_shown(item, options)) {
            continue;
        }
        if (!after_fact || item->kind != TALUS_ITEM_FACT) {
            talus_buffer_add_text(&out->buffer, has_begun ? "\n" : "");
            label_width = widest_label(item);
        }
        status = write_item(out, item, label_width, options, ctx);
        item = ends_with_hint(item) ? item->next : item;
        has_begun = true;
        after_fact = item->kind == TALUS_ITEM_FACT;
    }
    return status;
}
