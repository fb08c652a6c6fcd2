/* Help at each level, made from the command table. */
#ifndef TALUS_CLI_HELP_H
#define TALUS_CLI_HELP_H

#include "commands/command.h"

void talus_help_overview(talus_buffer *out);
void talus_help_group(talus_buffer *out, const talus_group *group);
void talus_help_command(talus_buffer *out, const talus_command *command);

/* "talus pigs solve [FILE...] [OPTIONS]" */
void talus_help_add_usage(talus_buffer *out, const talus_command *command);

/* "--goal N", or "FILE" for a positional parameter. */
void talus_help_add_param_name(talus_buffer *out, const talus_param *param);

/* The parameter's help, with its choices or range and its default. */
void talus_help_add_param_text(talus_buffer *out, const talus_param *param);

#endif
