/* The inside of a heap game, for the rulesets that are built on it. */
#ifndef TALUS_CGT_HEAPS_INSIDE_H
#define TALUS_CGT_HEAPS_INSIDE_H

#include <talus/cgt/heaps.h>

#include "engines/cgt/work.h"

/* Bit k of a digit allows a move that leaves k heaps. */
enum {
    TALUS_CGT_LEAVES_NONE = 1,
    TALUS_CGT_LEAVES_ONE = 2,
    TALUS_CGT_LEAVES_TWO = 4,
    TALUS_CGT_LEAVES_THREE = 8
};

typedef struct {
    uint32_t counters;
    uint32_t digit;
} talus_cgt_take;

struct talus_cgt_heaps {
    char *name;            /* the rules as they are written back: "0.77" or "[1,3,4]" */
    talus_cgt_take *takes; /* by rising number of counters */
    size_t take_count;
    bool splits_unequally; /* Grundy's game */
    bool is_octal;         /* so that its period can be proved, and splits passed over */
    talus_cgt_words values;
    talus_cgt_period period;

    /* See grundy.c. */
    uint32_t mask;
    uint32_t bound; /* a power of two above every value */
    talus_cgt_words rare_heaps;
    uint32_t *seen; /* by value: the last heap, plus 1, with an option of that value */
};

/* As talus_cgt_heaps_new, but also for hexadecimal codes and for Grundy's game, 4!.0. */
TALUS_MUST_CHECK talus_status talus_cgt_heaps_new_any(talus_cgt_heaps **heaps,
                                                      const char *rules, talus_ctx *ctx);

/* Computes values until a period is proved or `limit` heaps are done. */
void talus_cgt_heaps_extend(talus_cgt_work *work, talus_cgt_heaps *heaps, size_t limit);

#endif
