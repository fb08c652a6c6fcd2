/* A child process that is talked to one line at a time. */
#ifndef TALUS_SYSTEM_LINE_PROCESS_H
#define TALUS_SYSTEM_LINE_PROCESS_H

#include <talus/base.h>

#define TALUS_MAX_LINE 1024

/* Start at {0}. */
typedef struct {
    int id; /* 0 unless it was started */
    int channel;
    double patience; /* seconds that it may take over one line */
    size_t pending_length;
    char pending[TALUS_MAX_LINE];
} talus_line_process;

/* Runs `command` in sh, in its own process group. It shares our standard error. */
TALUS_MUST_CHECK talus_status talus_line_process_start(talus_line_process *process,
                                                       const char *command,
                                                       double patience, talus_ctx *ctx);

/* These fail with IO if it has ended or takes too long, in words that follow its name. */
TALUS_MUST_CHECK talus_status talus_line_process_send(talus_line_process *process,
                                                      const char *text, talus_ctx *ctx);
TALUS_MUST_CHECK talus_status talus_line_process_receive(char line[TALUS_MAX_LINE],
                                                         talus_line_process *process,
                                                         talus_ctx *ctx);

/* Sends `farewell`, gives it a moment to leave, and kills what is left of its group. */
void talus_line_process_stop(talus_line_process *process, const char *farewell);

#endif
