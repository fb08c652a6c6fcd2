/* One line from standard input: edited on a terminal, else read plainly. */
#ifndef TALUS_CLI_PROMPT_H
#define TALUS_CLI_PROMPT_H

#include "system/terminal.h"

/* Start at {0}. */
typedef struct {
    talus_editor *editor;
    talus_buffer reply;
} talus_prompt;

/*
 * Asks on `stream`. Returns the trimmed line, valid until the next call, or NULL at the
 * end of input and for a line of over a megabyte. Piped input is echoed after its
 * question, so that the output reads as a dialogue.
 */
const char *talus_prompt_read(talus_prompt *prompt, FILE *stream, const char *question,
                              bool colour);

void talus_prompt_clear(talus_prompt *prompt);

#endif
