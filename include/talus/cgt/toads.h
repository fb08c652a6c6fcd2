/* Toads and Frogs under misere play, in which whoever cannot move wins. */
#ifndef TALUS_CGT_TOADS_H
#define TALUS_CGT_TOADS_H

#include <talus/cgt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_CGT_MAX_MISERE_CENSUS 21

/* The memory that the census below needs: a quarter of a byte for each board. */
TALUS_API uint64_t talus_cgt_misere_toads_bytes(unsigned length);

/*
 * Sets counts[n][outcome] to the number of boards of n squares with that outcome, for
 * each n from 0 to `length`. Exact. Errors: LIMIT (TALUS_CGT_MAX_MISERE_CENSUS, or the
 * context's memory), MEMORY, CANCELLED. Cost: 3^length boards, on one thread.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_cgt_misere_toads_census(uint64_t counts[][4], unsigned length, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
