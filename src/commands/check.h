/* The one checker, for arguments from the terminal and from the page alike. */
#ifndef TALUS_COMMANDS_CHECK_H
#define TALUS_COMMANDS_CHECK_H

#include "commands/call.h"

/* Checks the text or file of `argument` against its parameter, and fills in its value. */
TALUS_MUST_CHECK talus_status talus_check_argument(talus_argument *argument,
                                                   talus_call *call, talus_ctx *ctx);

#endif
