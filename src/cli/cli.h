/* The command line front end. */
#ifndef TALUS_CLI_CLI_H
#define TALUS_CLI_CLI_H

#include "commands/command.h"

/* Runs `talus WORD...`. Returns 0 for an answer, 1 for a refusal or a no, 2 for misuse.
 */
int talus_cli_main(int argc, char **argv);

/* The same for one command that may be outside the table, given the words after its name.
 */
int talus_cli_run(const talus_command *command, const char *const *words, size_t count);

#endif
