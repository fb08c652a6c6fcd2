/* A second run of this program that does one job within a budget. Not in the library. */
#ifndef TALUS_SYSTEM_WORKER_H
#define TALUS_SYSTEM_WORKER_H

#include <stdatomic.h>

#include "base/buffer.h"

typedef struct {
    unsigned seconds;      /* of computing, after which it is asked to stop */
    unsigned last_seconds; /* on the clock, after which it is killed */
    uint64_t bytes;
} talus_budget;

/*
 * Starts this program with the one `word`, gives it `input`, and gathers what it writes.
 * False unless it ends well within `last_seconds`, and before `*is_stopping`.
 */
bool talus_worker_converse(talus_buffer *output, const char *word, const char *input,
                           unsigned last_seconds, const atomic_bool *is_stopping);

/* For the worker itself, which also steps back behind the server's threads. */
void talus_worker_take_budget(talus_budget budget);
bool talus_worker_is_out_of_time(void);

#endif
