/*
 * A command to run for a request, as JSON that can be sent to a worker process: a request
 * of talus_run, and optionally a "field" that is to blame for any failure.
 */
#ifndef TALUS_SERVE_JOB_H
#define TALUS_SERVE_JOB_H

#include "serve/exchange.h"

/* Takes over `arguments`, and the output options from the query. NULL with a reply. */
json_t *talus_job_new(talus_exchange *exchange, const char *group, const char *verb,
                      json_t *arguments);

/* Whether JSON from elsewhere, or NULL, has the shape that talus_job_new gives. */
bool talus_job_is_whole(const json_t *job);

/* The media type of a job's answer. */
const char *talus_job_type(const json_t *job);

/* Runs it in this process. */
void talus_job_run(talus_reply *reply, const json_t *job, talus_ctx *ctx);

#endif
