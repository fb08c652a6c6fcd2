/* Answers the shells' completion scripts (completions/) from the command table. */
#ifndef TALUS_CLI_COMPLETION_H
#define TALUS_CLI_COMPLETION_H

#include "commands/command.h"

/*
 * `words` follow "talus", and the last is the one being typed. Adds a line for each way
 * to finish it: the word, a tab, and what it means. With none, the shell offers files.
 */
void talus_complete(talus_buffer *out, const char *const *words, size_t count);

#endif
