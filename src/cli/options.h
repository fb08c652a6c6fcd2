/* Words to arguments. Not getopt, which would take the game value -1/2 for options. */
#ifndef TALUS_CLI_OPTIONS_H
#define TALUS_CLI_OPTIONS_H

#include "commands/call.h"

/* What every command takes, unless it has a parameter of the same name. */
extern const talus_param_list talus_output_params;

typedef struct {
    talus_render_options render;
    const char *output_path;
    const char *plot_path;
    talus_format plot_format;
    bool logs_progress;
} talus_cli_options;

/* Fills `options`, and gives `call` the rest of the words and completes it. */
TALUS_MUST_CHECK talus_status talus_cli_read_options(talus_cli_options *options,
                                                     talus_call *call,
                                                     const char *const *words,
                                                     size_t count, talus_ctx *ctx);

#endif
