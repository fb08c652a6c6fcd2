/* What commands write to files: a report, a part of one, or a game in progress. */
#ifndef TALUS_COMMANDS_SAVE_H
#define TALUS_COMMANDS_SAVE_H

#include "commands/call.h"

TALUS_MUST_CHECK talus_status talus_save_report(const char *path,
                                                const talus_report *report,
                                                const talus_render_options *options,
                                                talus_ctx *ctx);

/* Writes each table that has an `export_path`, but for "-", which a terminal prints. */
TALUS_MUST_CHECK talus_status talus_save_exports(const talus_call *call, talus_ctx *ctx);

/* A game's file, which is rewritten after each move. Start at {0}. */
typedef struct {
    const char *path;
    talus_buffer contents; /* as last read or written */
} talus_saved_game;

/* A missing file reads as empty. `path` is borrowed. */
TALUS_MUST_CHECK talus_status talus_saved_game_open(talus_saved_game *file,
                                                    const char *path, size_t limit,
                                                    talus_ctx *ctx);

/* IO if another game or program has changed the file, whose moves would be lost. */
TALUS_MUST_CHECK talus_status talus_saved_game_write(talus_saved_game *file,
                                                     const char *text, talus_ctx *ctx);

void talus_saved_game_clear(talus_saved_game *file);

#endif
