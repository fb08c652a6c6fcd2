#include "cli/deliver.h"

#include <string.h>

#include "base/text.h"
#include "commands/save.h"

static bool is_screen(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

static talus_status write_report(const char *path, const talus_report *report,
                                 talus_render_options options, talus_terminal *terminal,
                                 talus_ctx *ctx)
{
    if (!is_screen(path)) {
        return talus_save_report(path, report, &options, ctx);
    }
    talus_writer writer = {.send = talus_terminal_send, .target = terminal};
    options.colour = talus_terminal_has_colour(stdout);
    const talus_status status = talus_render(&writer, report, &options, ctx);
    talus_buffer_clear(&writer.buffer);
    return status;
}

static void mention_other_tables(talus_call *call)
{
    talus_buffer keys = {0};
    size_t count = 0;
    for (const talus_item *item = call->report->first; item; item = item->next) {
        if (item->kind == TALUS_ITEM_TABLE) {
            talus_buffer_printf(&keys, "%s, ", item->key);
            count++;
        }
    }
    if (count > 1) {
        talus_notice(call, "--table picks one of: %sfacts", talus_buffer_text(&keys));
    }
    talus_buffer_clear(&keys);
}

static void pass_on_cautions(talus_call *call)
{
    for (const talus_item *item = call->report->first; item; item = item->next) {
        if (item->kind == TALUS_ITEM_CAUTION) {
            talus_notice(call, "caution: %s", item->text);
        }
    }
}

talus_status talus_cli_deliver(talus_call *call, const talus_cli_options *options,
                               talus_terminal *terminal, talus_ctx *ctx)
{
    const talus_report *report = call->report;
    talus_status status = TALUS_OK;
    bool screen_is_taken = false;
    /* Files first, so that a reader who closes the pipe early still gets them. */
    if (options->plot_path) {
        const talus_render_options plot = {.format = options->plot_format,
                                           .figure = options->render.figure};
        status = write_report(options->plot_path, report, plot, terminal, ctx);
        screen_is_taken = is_screen(options->plot_path);
    }
    TALUS_THEN(status, talus_save_exports(call, ctx));
    for (const talus_item *item = report->first; item && status == TALUS_OK;
         item = item->next) {
        if (item->table && item->table->export_path &&
            is_screen(item->table->export_path)) {
            const talus_render_options csv = {.format = TALUS_FORMAT_CSV,
                                              .table = item->key};
            status = write_report(NULL, report, csv, terminal, ctx);
            screen_is_taken = true;
        }
    }
    talus_render_options render = options->render;
    if (screen_is_taken || !is_screen(options->output_path) ||
        !talus_render_has_cautions(report, &render)) {
        pass_on_cautions(call);
    }
    if (status != TALUS_OK || (screen_is_taken && is_screen(options->output_path))) {
        return status;
    }
    if (render.format == TALUS_FORMAT_CSV && !render.table) {
        mention_other_tables(call);
    }
    render.at_terminal = render.format == TALUS_FORMAT_TEXT;
    return write_report(options->output_path, report, render, terminal, ctx);
}
