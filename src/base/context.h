/* What an engine asks of its context. */
#ifndef TALUS_BASE_CONTEXT_H
#define TALUS_BASE_CONTEXT_H

#include <talus/base.h>

/* `what` completes "no memory for ...". */
#define talus_fail_memory(ctx, what)                                                     \
    talus_fail((ctx), TALUS_ERR_MEMORY, "no memory for %s", (what))

/* Puts "PLACE: " before the message that a callee left. */
void talus_place_message(talus_ctx *ctx, const char *format, ...) TALUS_PRINTF(2, 3);

/* Cheap enough to call often: the front end decides when to draw. */
void talus_progress(const talus_ctx *ctx, const char *stage, double fraction);

/* The value for OpenMP's num_threads clause; at least 1. */
int talus_thread_count(const talus_ctx *ctx);

/* LIMIT, naming both sizes, if `what` needs more bytes than the context allows. */
TALUS_MUST_CHECK talus_status talus_check_memory(double bytes, const char *what,
                                                 talus_ctx *ctx);

#endif
