/*
 * Commands run in processes of their own, a few at a time. GMP ends a process that runs
 * out of memory, and only a process can be stopped safely when its time is up.
 *
 * A worker reads one job on standard input, and writes the HTTP status as three digits
 * and then the body.
 */
#ifndef TALUS_SERVE_WORKERS_H
#define TALUS_SERVE_WORKERS_H

#include <stdatomic.h>

#include "serve/exchange.h"
#include "system/threads.h"

enum {
    TALUS_WORKER_SECONDS = 10,      /* of computing, after which it is asked to stop */
    TALUS_WORKER_LAST_SECONDS = 30, /* on the clock, after which it is killed */
    TALUS_WORKER_BYTES = 1000000000
};

typedef struct {
    talus_mutex lock;
    talus_condition has_place;
    unsigned free_places;
    atomic_bool is_stopping;
} talus_workers;

void talus_workers_init(talus_workers *workers);

/* Blocks until there is a reply. */
void talus_workers_run(talus_workers *workers, const json_t *job, talus_reply *reply);

/* Ends the jobs under way and refuses those that wait. */
void talus_workers_stop(talus_workers *workers);

#endif
