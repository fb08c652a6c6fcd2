#include "commands/save.h"

#include <string.h>

#include "system/file.h"

typedef struct {
    talus_replacement replacement;
    talus_format format;
    bool has_begun;
} saving;

static talus_status send_to_file(void *state, const char *bytes, size_t size,
                                 talus_ctx *ctx)
{
    saving *file = state;
    /* Only its headings tell whether a table is the like of the one that it replaces. */
    if (!file->has_begun && file->format == TALUS_FORMAT_CSV) {
        TALUS_TRY(talus_check_contents(
            file->replacement.name,
            (talus_successor){.format = file->format, .opening = bytes}, ctx));
    }
    file->has_begun = true;
    return talus_replacement_write(&file->replacement, bytes, size, ctx);
}

talus_status talus_save_report(const char *path, const talus_report *report,
                               const talus_render_options *options, talus_ctx *ctx)
{
    saving file = {.format = options->format};
    talus_writer writer = {.send = send_to_file, .target = &file};
    talus_status status = talus_replacement_begin(&file.replacement, path, ctx);
    TALUS_THEN(status, talus_render(&writer, report, options, ctx));
    talus_buffer_clear(&writer.buffer);
    return talus_replacement_end(&file.replacement, status, ctx);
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

talus_status talus_saved_game_open(talus_saved_game *file, const char *path, size_t limit,
                                   talus_ctx *ctx)
{
    if (strcmp(path, "-") == 0) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "a game is kept in a file, not in \"-\"");
    }
    talus_saved_game_clear(file);
    file->path = path;
    return talus_file_exists(path) ? talus_file_read(&file->contents, path, limit, ctx)
                                   : TALUS_OK;
}

talus_status talus_saved_game_write(talus_saved_game *file, const char *text,
                                    talus_ctx *ctx)
{
    TALUS_TRY(talus_file_update(file->path, &file->contents, text, strlen(text), ctx));
    talus_buffer_truncate(&file->contents, 0);
    talus_buffer_add_text(&file->contents, text);
    return file->contents.failed ? talus_fail_memory(ctx, "the game") : TALUS_OK;
}

void talus_saved_game_clear(talus_saved_game *file)
{
    talus_buffer_clear(&file->contents);
    file->path = NULL;
}
