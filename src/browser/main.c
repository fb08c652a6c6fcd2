/* What the Worker in talus.html calls: see web/js/local/worker.js. */
#include <math.h>
#include <talus/run.h>

#include "system/machine.h"

enum {
    LARGEST_ANSWER = 16000000
};

static const double seconds_between_reports = 0.05;

/* The Worker supplies these two. */
void talus_browser_progress(const char *stage, double fraction);
void talus_browser_reply(bool has_failed, const char *bytes, size_t size);

TALUS_API void talus_browser_run(const char *request, double most_bytes);

static void report_progress(void *next_time, const char *stage, double fraction)
{
    const double now = talus_machine_seconds();
    if (now >= *(double *)next_time) {
        *(double *)next_time = now + seconds_between_reports;
        talus_browser_progress(stage, fraction);
    }
}

/* Nothing here can cancel it: the page ends the whole Worker. */
void talus_browser_run(const char *request, double most_bytes)
{
    const talus_run_options options = {.size = sizeof options,
                                       .largest_reply = LARGEST_ANSWER};
    double next_time = 0;
    talus_ctx ctx = {.on_progress = report_progress,
                     .user = &next_time,
                     .memory_limit =
                         (uint64_t)fmin(most_bytes, (double)talus_machine_memory())};
    talus_result *result = NULL;
    const talus_status status = talus_run(&result, request, &options, &ctx);
    size_t size = 0;
    const char *bytes = talus_result_reply(result, &size);
    talus_browser_reply(status != TALUS_OK, bytes, size);
    talus_result_free(result);
}
