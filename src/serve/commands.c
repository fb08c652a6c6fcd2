#include "serve/commands.h"

#include <talus/run.h>

#include "serve/job.h"
#include "serve/server.h"

void talus_list_commands(talus_exchange *exchange)
{
    char *text = talus_describe_commands(NULL);
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK,
                     text ? json_loads(text, 0, NULL) : NULL);
    talus_free(text);
}

void talus_run_command(talus_exchange *exchange)
{
    json_t *job = talus_job_new(exchange, exchange->parts[0], exchange->parts[1],
                                json_incref(exchange->input));
    if (job) {
        talus_workers_run(&exchange->server->room_workers, job, &exchange->reply);
    }
    json_decref(job);
}
