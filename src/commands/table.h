/* The one table of commands, from which the terminal, the page and the help all work. */
#ifndef TALUS_COMMANDS_TABLE_H
#define TALUS_COMMANDS_TABLE_H

#include "base/text.h"
#include "commands/command.h"

/* In order of name, ended by NULL. */
extern const talus_group *const talus_groups[];

/* USAGE, with the nearest name, if there is no such group. */
TALUS_MUST_CHECK talus_status talus_find_group(const talus_group **group,
                                               const char *name, talus_ctx *ctx);

/* The command with that verb, or with "" the group's own; else NULL. */
const talus_command *talus_group_command(const talus_group *group, const char *verb);

/* Like talus_group_command, but USAGE with the nearest verb if there is none. */
TALUS_MUST_CHECK talus_status talus_find_command(const talus_command **command,
                                                 const talus_group *group,
                                                 const char *verb, talus_ctx *ctx);

/* The command called `name`, such as "pigs solve", if it is offered to such a caller. */
TALUS_MUST_CHECK talus_status talus_find_offered(const talus_command **command,
                                                 const char *name, bool may_use_files,
                                                 talus_ctx *ctx);

/* "solve" for "pigs solve"; "" for a group's own command. */
const char *talus_command_verb(const talus_command *command);

/* The command's own parameters and then its shared ones; NULL past the last. */
const talus_param *talus_param_at(const talus_command *command, size_t index);
const talus_param *talus_param_named(const talus_command *command, const char *name);

/* What stands for the value in the help: "N", "FILE", "BOARD". */
talus_short_text talus_param_value_name(const talus_param *param);

/* What messages call it: "--goal", or "BOARD" if it is positional. */
talus_short_text talus_param_title(const talus_param *param);

#endif
