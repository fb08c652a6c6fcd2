/* What an engine asks of its context. */
#ifndef TALUS_BASE_CONTEXT_H
#define TALUS_BASE_CONTEXT_H

#include <talus/base.h>

/* Returns a call's failure. For a function that has nothing to release. */
#define TALUS_TRY(...)                                                                   \
    do {                                                                                 \
        const talus_status tried_ = (__VA_ARGS__);                                       \
        if (tried_ != TALUS_OK) {                                                        \
            return tried_;                                                               \
        }                                                                                \
    } while (0)

/* Keeps a call's result in `status`, and jumps to `label` if it failed. */
#define TALUS_TRY_OR(label, status, ...)                                                 \
    do {                                                                                 \
        (status) = (__VA_ARGS__);                                                        \
        if ((status) != TALUS_OK) {                                                      \
            goto label;                                                                  \
        }                                                                                \
    } while (0)

/* Makes the call, and keeps its result in `status`, unless something has failed. */
#define TALUS_THEN(status, ...)                                                          \
    do {                                                                                 \
        if ((status) == TALUS_OK) {                                                      \
            (status) = (__VA_ARGS__);                                                    \
        }                                                                                \
    } while (0)

/* `what` completes "no memory for ...". */
#define talus_fail_memory(ctx, what)                                                     \
    talus_fail((ctx), TALUS_ERR_MEMORY, "no memory for %s", (what))

/* Puts "PLACE: " before the message that a callee left. */
void talus_place_message(talus_ctx *ctx, const char *format, ...) TALUS_PRINTF(2, 3);

/* Cheap enough to call often: the front end decides when to draw. */
void talus_progress(const talus_ctx *ctx, const char *stage, double fraction);

/* How many threads base/jobs.h may use; at least 1. */
int talus_thread_count(const talus_ctx *ctx);

/* LIMIT, naming both sizes, if `what` needs more bytes than the context allows. */
TALUS_MUST_CHECK talus_status talus_check_memory(double bytes, const char *what,
                                                 talus_ctx *ctx);

#endif
