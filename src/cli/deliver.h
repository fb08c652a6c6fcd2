/* Sends a finished report where the options say. */
#ifndef TALUS_CLI_DELIVER_H
#define TALUS_CLI_DELIVER_H

#include "cli/options.h"
#include "cli/terminal.h"

TALUS_MUST_CHECK talus_status talus_cli_deliver(talus_call *call,
                                                const talus_cli_options *options,
                                                talus_terminal *terminal, talus_ctx *ctx);

#endif
