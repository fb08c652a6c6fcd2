/* The web front end. */
#ifndef TALUS_SERVE_SERVE_H
#define TALUS_SERVE_SERVE_H

#include "commands/call.h"

/* Runs `talus serve` until Ctrl-C or SIGTERM. */
TALUS_MUST_CHECK talus_status talus_serve(talus_call *call, talus_ctx *ctx);

/* The server starts its own program with this one word, to run a command apart. */
#define TALUS_WORKER_WORD "--worker"
int talus_worker_main(void);

#endif
