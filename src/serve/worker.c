/* The inside of a worker process: take the budget, run one job, write the reply. */
#include <stdio.h>
#include <stdlib.h>

#include "serve/job.h"
#include "serve/serve.h"
#include "serve/workers.h"
#include "system/file.h"
#include "system/terminal.h"
#include "system/worker.h"

static bool is_out_of_time(void *unused)
{
    (void)unused;
    return talus_worker_is_out_of_time();
}

int talus_worker_main(void)
{
    talus_worker_take_budget((talus_budget){.seconds = TALUS_WORKER_SECONDS,
                                            .last_seconds = TALUS_WORKER_LAST_SECONDS,
                                            .bytes = TALUS_WORKER_BYTES});
    json_t *job = json_loadf(stdin, 0, NULL);
    if (!talus_job_is_whole(job)) {
        json_decref(job);
        return EXIT_FAILURE;
    }
    talus_ctx ctx = {
        .should_cancel = is_out_of_time,
        .memory_limit = (uint64_t)TALUS_WORKER_BYTES / 4 * 3,
    };
    talus_reply reply = {0};
    talus_job_run(&reply, job, &ctx);
    char status[16];
    const int length = snprintf(status, sizeof status, "%u", reply.status);
    const bool has_replied =
        !reply.body.failed &&
        talus_write_all(TALUS_STANDARD_OUTPUT, status, (size_t)length) &&
        talus_write_all(TALUS_STANDARD_OUTPUT, reply.body.bytes, reply.body.length);
    talus_buffer_clear(&reply.body);
    json_decref(job);
    return has_replied ? EXIT_SUCCESS : EXIT_FAILURE;
}
