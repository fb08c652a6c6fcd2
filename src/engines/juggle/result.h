/* A public result lives in the arena that holds all it points to. */
#ifndef TALUS_JUGGLE_RESULT_H
#define TALUS_JUGGLE_RESULT_H

#include "base/arena.h"

/* Zeroed; NULL without memory. */
void *talus_juggle_result_new(size_t size);

talus_arena *talus_juggle_result_arena(void *result);

/* Frees the result unless `status` is OK and memory lasted. Returns the final status. */
TALUS_MUST_CHECK talus_status talus_juggle_result_finish(void *result,
                                                         talus_status status,
                                                         talus_ctx *ctx);

void talus_juggle_result_free(void *result);

#endif
