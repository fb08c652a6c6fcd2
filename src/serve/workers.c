#include "serve/workers.h"

#include <stdlib.h>
#include <string.h>

#include "serve/job.h"
#include "serve/serve.h"
#include "system/machine.h"
#include "system/worker.h"

enum {
    PLACES = 4,
    LONGEST_WAIT_SECONDS = 15,
    STATUS_DIGITS = 3
};

void talus_workers_init(talus_workers *workers)
{
    talus_mutex_init(&workers->lock);
    talus_condition_init(&workers->has_place);
    workers->free_places = PLACES;
    workers->is_stopping = false;
}

void talus_workers_stop(talus_workers *workers)
{
    workers->is_stopping = true;
}

static bool take_place(talus_workers *workers)
{
    const double deadline = talus_machine_seconds() + LONGEST_WAIT_SECONDS;
    talus_mutex_lock(&workers->lock);
    while (workers->free_places == 0 &&
           talus_condition_wait_until(&workers->has_place, &workers->lock, deadline)) {
    }
    const bool has_place = workers->free_places > 0;
    workers->free_places -= has_place;
    talus_mutex_unlock(&workers->lock);
    return has_place;
}

static void leave_place(talus_workers *workers)
{
    talus_mutex_lock(&workers->lock);
    workers->free_places++;
    talus_condition_wake_one(&workers->has_place);
    talus_mutex_unlock(&workers->lock);
}

static bool converse(talus_buffer *output, const json_t *job,
                     const talus_workers *workers)
{
    char *text = workers->is_stopping ? NULL : json_dumps(job, JSON_COMPACT);
    const bool has_ended =
        text && talus_worker_converse(output, TALUS_WORKER_WORD, text,
                                      TALUS_WORKER_LAST_SECONDS, &workers->is_stopping);
    free(text);
    return has_ended && output->length >= STATUS_DIGITS;
}

void talus_workers_run(talus_workers *workers, const json_t *job, talus_reply *reply)
{
    if (!take_place(workers)) {
        talus_reply_error(reply, TALUS_HTTP_BUSY, NULL, "the server is busy; try again");
        return;
    }
    talus_buffer output = {0};
    const bool has_answered = converse(&output, job, workers);
    leave_place(workers);
    if (has_answered) {
        char digits[STATUS_DIGITS + 1] = "";
        memcpy(digits, output.bytes, STATUS_DIGITS);
        const unsigned status = (unsigned)strtoul(digits, NULL, 10);
        const char *type =
            status == TALUS_HTTP_OK ? talus_job_type(job) : TALUS_TYPE_JSON;
        talus_buffer_add(talus_reply_begin(reply, type), output.bytes + STATUS_DIGITS,
                         output.length - STATUS_DIGITS);
        reply->status = status;
    } else {
        talus_reply_error(reply, TALUS_HTTP_REFUSED, NULL,
                          "this needs more time or memory than the page allows; the "
                          "command line has no such limit");
    }
    talus_buffer_clear(&output);
}
