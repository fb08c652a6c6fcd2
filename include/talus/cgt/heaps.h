/* Grundy values of octal and subtraction games, and proofs that they repeat. */
#ifndef TALUS_CGT_HEAPS_H
#define TALUS_CGT_HEAPS_H

#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_CGT_MAX_TAKE 10000     /* counters that one move removes */
#define TALUS_CGT_MAX_HEAPS 16777216 /* values computed one by one */
#define TALUS_CGT_MAX_GRUNDY 65535

typedef struct talus_cgt_heaps talus_cgt_heaps;

typedef struct {
    uint64_t computed; /* heaps below this were computed one by one */
    uint64_t period;   /* the least; 0 if none is proved */
    uint64_t start;    /* G(n + period) = G(n) for every n from here on */
    uint64_t checked;  /* the proof needs that equation only for n below this */
    bool splits;       /* a move may leave two heaps, so the proof is Guy and Smith's */
} talus_cgt_period;

/*
 * `rules` is an octal code with its point, such as "0.77", or a subtraction set, such as
 * "1,3,4". Errors: INPUT, LIMIT (TALUS_CGT_MAX_TAKE), MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_heaps_new(talus_cgt_heaps **heaps,
                                                            const char *rules,
                                                            talus_ctx *ctx);
TALUS_API void talus_cgt_heaps_free(talus_cgt_heaps *heaps);

/* The rules in their usual form, "0.77" or "[1,3,4]". It lasts as long as `heaps`. */
TALUS_API const char *talus_cgt_heaps_name(const talus_cgt_heaps *heaps);

/*
 * Computes values until a period is proved or `limit` heaps are done. Exact.
 * Errors: LIMIT (TALUS_CGT_MAX_HEAPS, TALUS_CGT_MAX_GRUNDY), MEMORY, CANCELLED.
 * Cost: linear in the heaps, or up to quadratic if moves split them.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_heaps_prove(talus_cgt_period *period,
                                                              talus_cgt_heaps *heaps,
                                                              uint64_t limit,
                                                              talus_ctx *ctx);

/* The Grundy value of a heap, or -1 if it is neither computed nor covered by a period. */
TALUS_API int32_t talus_cgt_heaps_value(const talus_cgt_heaps *heaps, uint64_t heap);

#ifdef __cplusplus
}
#endif
#endif
