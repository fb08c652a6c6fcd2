#include "render/formats.h"

#include <math.h>
#include <string.h>

#include "base/context.h"

bool talus_table_is_wanted(const talus_item *item, const talus_render_options *options)
{
    return options->table ? strcmp(item->key, options->table) == 0
                          : !item->table->on_request;
}

bool talus_item_is_shown(const talus_item *item, const talus_render_options *options)
{
    if (item->kind == TALUS_ITEM_TABLE) {
        return talus_table_is_wanted(item, options) && (item->text || options->table);
    }
    if (item->kind == TALUS_ITEM_CAUTION) {
        return false;
    }
    return item->text && !options->table &&
           (item->kind != TALUS_ITEM_HINT || options->at_terminal);
}

static talus_status refuse_missing(const talus_report *report, talus_item_kind kind,
                                   const char *key, talus_ctx *ctx)
{
    const char *noun = kind == TALUS_ITEM_TABLE ? "table" : "plot";
    talus_buffer keys = {0};
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind == kind) {
            talus_buffer_printf(&keys, "%s%s", keys.length ? ", " : "", item->key);
        }
    }
    if (keys.length) {
        talus_set_message(ctx, "this answer has no %s \"%s\"; it has: %s", noun, key,
                          keys.bytes);
    } else {
        talus_set_message(ctx, "this answer has no %s", noun);
    }
    talus_buffer_clear(&keys);
    return TALUS_ERR_USAGE;
}

/* Lines of `text` below the picture, which grows to hold them. */
static void write_under(talus_scene *scene, const char *text)
{
    const talus_font font = {
        .size = 13, .align = TALUS_ALIGN_LEFT, .colour = TALUS_INK, .bold = true};
    const size_t most = (size_t)fmax(20, (scene->width - 24) / (0.62 * font.size));
    while (*text) {
        size_t length = strlen(text);
        if (length > most) {
            length = most;
            while (length > 0 && text[length] != ' ') {
                length--;
            }
            length = length > 0 ? length : strcspn(text, " ");
        }
        talus_scene_label(scene, (talus_xy){12, scene->height + 4}, font, "%.*s",
                          (int)length, text);
        scene->height += 18;
        text += length + (text[length] == ' ');
    }
}

/* A picture that travels alone takes the cautions with it. The original is unchanged. */
static talus_scene with_cautions(const talus_scene *original, const talus_report *report)
{
    talus_scene scene = *original;
    scene.first = scene.last = NULL;
    for (const talus_item *item = report->first; item; item = item->next) {
        if (item->kind == TALUS_ITEM_CAUTION) {
            write_under(&scene,
                        talus_arena_printf(scene.arena, "Caution: %s", item->text));
        }
    }
    *(scene.last ? &scene.last->next : &scene.first) = original->first;
    return scene;
}

static talus_status render_plot(talus_writer *out, const talus_report *report,
                                const talus_render_options *options, talus_ctx *ctx)
{
    const talus_item *item = talus_report_find(report, TALUS_ITEM_PLOT, options->figure);
    if (!item) {
        return refuse_missing(report, TALUS_ITEM_PLOT, options->figure, ctx);
    }
    TALUS_TRY(talus_plot_draw(item->plot, ctx));
    const talus_scene scene = with_cautions(&item->plot->scene, report);
    return options->format == TALUS_FORMAT_GIF ? talus_render_gif(out, &scene, ctx)
                                               : talus_render_svg(out, &scene, true, ctx);
}

static const struct {
    const char *name;
    const char *media_type;
    talus_status (*render)(talus_writer *out, const talus_report *report,
                           const talus_render_options *options, talus_ctx *ctx);
} formats[] = {
    [TALUS_FORMAT_TEXT] = {"text", "text/plain; charset=utf-8", talus_render_text},
    [TALUS_FORMAT_JSON] = {"json", "application/json", talus_render_json},
    [TALUS_FORMAT_CSV] = {"csv", "text/csv; charset=utf-8", talus_render_csv},
    [TALUS_FORMAT_HTML] = {"html", "text/html; charset=utf-8", talus_render_html},
    [TALUS_FORMAT_VIEW] = {"view", "application/json", talus_render_view},
    [TALUS_FORMAT_SVG] = {"svg", "image/svg+xml", render_plot},
    [TALUS_FORMAT_GIF] = {"gif", "image/gif", render_plot},
    [TALUS_FORMAT_TYPED] = {"typed", "application/json", talus_render_typed},
};

talus_status talus_format_parse(talus_format *format, const char *name, talus_ctx *ctx)
{
    for (size_t i = 0; i < TALUS_COUNT(formats); i++) {
        if (strcmp(name ? name : "json", formats[i].name) == 0) {
            *format = (talus_format)i;
            return TALUS_OK;
        }
    }
    return talus_fail(
        ctx, TALUS_ERR_USAGE,
        "the format must be json, csv, text, svg, gif, html, typed or view");
}

const char *talus_format_media_type(talus_format format)
{
    return formats[format].media_type;
}

talus_status talus_render(talus_writer *out, const talus_report *report,
                          const talus_render_options *options, talus_ctx *ctx)
{
    if (report->arena.failed) {
        return talus_fail_memory(ctx, "the answer");
    }
    const bool wants_facts = options->format == TALUS_FORMAT_CSV && options->table &&
                             strcmp(options->table, "facts") == 0;
    if (options->table && !wants_facts &&
        !talus_report_find(report, TALUS_ITEM_TABLE, options->table)) {
        return refuse_missing(report, TALUS_ITEM_TABLE, options->table, ctx);
    }
    TALUS_TRY(formats[options->format].render(out, report, options, ctx));
    return talus_writer_flush(out, ctx);
}
