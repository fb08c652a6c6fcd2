/* One line from standard input: edited with libedit on a terminal, else read plainly. */
#ifndef TALUS_CLI_PROMPT_H
#define TALUS_CLI_PROMPT_H

#include <stdio.h>

#include "base/buffer.h"

/* Start at {0}. */
typedef struct {
    struct editline *editor;
    struct history *history;
    talus_buffer question;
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
