/* A report, or a part of it, into a file. */
#ifndef TALUS_COMMANDS_SAVE_H
#define TALUS_COMMANDS_SAVE_H

#include "commands/call.h"

TALUS_MUST_CHECK talus_status talus_save_report(const char *path,
                                                const talus_report *report,
                                                const talus_render_options *options,
                                                talus_ctx *ctx);

/* Writes each table that has an `export_path`, but for "-", which a terminal prints. */
TALUS_MUST_CHECK talus_status talus_save_exports(const talus_call *call, talus_ctx *ctx);

#endif
