/* The one checker, for arguments from the terminal and from the page alike. */
#ifndef TALUS_COMMANDS_CHECK_H
#define TALUS_COMMANDS_CHECK_H

#include "commands/call.h"

/* Checks the text or file of `argument` against its parameter, and fills in its value. */
TALUS_MUST_CHECK talus_status talus_check_argument(talus_argument *argument,
                                                   talus_arena *arena, bool may_use_paths,
                                                   talus_ctx *ctx);

/* The most bytes that a TEXT or FILE parameter takes. */
size_t talus_param_size_limit(const talus_param *param);

#endif
