#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <talus/base.h>

struct talus_watch {
    atomic_bool is_cancelled;
    atomic_bool is_busy; /* guards the rest */
    double fraction;
    char stage[TALUS_STAGE_SIZE];
};

static bool is_cancelled(void *user)
{
    talus_watch *watch = user;
    return atomic_load_explicit(&watch->is_cancelled, memory_order_relaxed);
}

/* The work never waits for its watcher: a report that meets a reader is dropped. */
static void note_progress(void *user, const char *stage, double fraction)
{
    talus_watch *watch = user;
    if (!atomic_exchange(&watch->is_busy, true)) {
        watch->fraction = fraction;
        if (strncmp(watch->stage, stage, sizeof watch->stage - 1) != 0) {
            snprintf(watch->stage, sizeof watch->stage, "%s", stage);
        }
        watch->is_busy = false;
    }
}

talus_watch *talus_watch_new(talus_ctx *ctx)
{
    talus_watch *watch = calloc(1, sizeof *watch);
    if (watch) {
        watch->fraction = -1;
        ctx->should_cancel = is_cancelled;
        ctx->on_progress = note_progress;
        ctx->user = watch;
    }
    return watch;
}

void talus_watch_cancel(talus_watch *watch)
{
    watch->is_cancelled = true;
}

double talus_watch_progress(talus_watch *watch, char stage[TALUS_STAGE_SIZE])
{
    while (atomic_exchange(&watch->is_busy, true)) {
        /* The writer holds it for a few instructions. */
    }
    const double fraction = watch->fraction;
    memcpy(stage, watch->stage, sizeof watch->stage);
    watch->is_busy = false;
    return fraction;
}
