/* The user's terminal: colour, prompts, progress and Ctrl-C. */
#ifndef TALUS_CLI_TERMINAL_H
#define TALUS_CLI_TERMINAL_H

#include "cli/prompt.h"
#include "commands/call.h"

typedef struct {
    talus_console console;
    bool keeps_output_clean; /* standard output is for data, so dialogue goes to error */
    bool logs_progress;      /* a line now and then, where there is no terminal */
    bool error_is_terminal;
    bool bar_is_showing;
    double next_progress_time;
    talus_prompt prompt;
} talus_terminal;

/* Also points the context's callbacks at the terminal. */
void talus_terminal_init(talus_terminal *terminal, talus_ctx *ctx);
void talus_terminal_clear(talus_terminal *terminal);

bool talus_terminal_has_colour(FILE *stream);

/* A writer's `send` for standard output. `terminal` may be NULL. */
TALUS_MUST_CHECK talus_status talus_terminal_send(void *terminal, const char *bytes,
                                                  size_t size, talus_ctx *ctx);

/* One line on standard error. */
void talus_terminal_complain(const char *message);

#endif
