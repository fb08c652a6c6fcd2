#include "commands/save.h"

#include <string.h>

#include "system/file.h"

static talus_status send_to_file(void *replacement, const char *bytes, size_t size,
                                 talus_ctx *ctx)
{
    return talus_replacement_write(replacement, bytes, size, ctx);
}

talus_status talus_save_report(const char *path, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx)
{
    talus_replacement replacement;
    talus_writer writer = {.send = send_to_file, .target = &replacement};
    talus_status status = talus_replacement_begin(&replacement, path, ctx);
    TALUS_THEN(status, talus_render(&writer, report, options, ctx));
    talus_buffer_clear(&writer.buffer);
    return talus_replacement_end(&replacement, status, ctx);
}

talus_status talus_save_exports(const talus_call *call, talus_ctx *ctx)
{
    for (const talus_item *item = call->report->first; item; item = item->next) {
        const char *path = item->table ? item->table->export_path : NULL;
        if (path && strcmp(path, "-") != 0) {
            const talus_render_options csv = {.format = TALUS_FORMAT_CSV,
                                              .table = item->key};
            TALUS_TRY(talus_save_report(path, call->report, &csv, ctx));
        }
    }
    return TALUS_OK;
}
