/* A JSON object to a command's arguments, through the same checker as the terminal's. */
#ifndef TALUS_COMMANDS_JSON_ARGUMENTS_H
#define TALUS_COMMANDS_JSON_ARGUMENTS_H

#include <jansson.h>

#include "commands/call.h"

/*
 * A value is a string or a number; true or false for a flag; {"name", "text"} or
 * {"name", "base64"} for a file; an array for a repeated parameter; null for none.
 */
TALUS_MUST_CHECK talus_status talus_give_json_arguments(talus_call *call,
                                                        json_t *arguments,
                                                        talus_ctx *ctx);

#endif
