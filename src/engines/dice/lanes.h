/* Four doubles side by side. Macros, since a vector argument would depend on the target.
 */
#ifndef TALUS_DICE_LANES_H
#define TALUS_DICE_LANES_H

#include <stdlib.h>

#include "base/cpu.h"

typedef double talus_dice_quad TALUS_VECTOR(32);
typedef int64_t talus_dice_quad_truth TALUS_VECTOR(32);
/* One that may lie anywhere in an array of doubles. */
typedef double talus_dice_loose_quad __attribute__((vector_size(32), aligned(8)));

#define TALUS_DICE_EACH(index, count)                                                    \
    _Pragma("GCC unroll 8") for (size_t index = 0; (index) < (count); (index)++)

/* Whole vectors: memcpy would store halves, which a later load of the whole waits for. */
#define TALUS_DICE_COPY(to, from, count)                                                 \
    TALUS_DICE_EACH(q_, count)                                                           \
    {                                                                                    \
        (to)[q_] = (from)[q_];                                                           \
    }

/* Raises each lane of `best` to that of `other`, in one instruction where there is one.
 */
#ifdef TALUS_SANITIZED /* where a union would be guarded afresh at every use */
#define TALUS_DICE_RAISE(best, other)                                                    \
    do {                                                                                 \
        const talus_dice_quad low_ = (best), high_ = (other);                            \
        const talus_dice_quad_truth stays_ = low_ > high_;                               \
        (best) = (talus_dice_quad)(((talus_dice_quad_truth)low_ & stays_) |              \
                                   ((talus_dice_quad_truth)high_ & ~stays_));            \
    } while (0)
#else
#define TALUS_DICE_RAISE(best, other)                                                    \
    do {                                                                                 \
        union {                                                                          \
            talus_dice_quad all;                                                         \
            double of[4];                                                                \
        } low_ = {(best)}, high_ = {(other)};                                            \
        TALUS_SIMD for (int k_ = 0; k_ < 4; k_++)                                        \
        {                                                                                \
            low_.of[k_] = low_.of[k_] > high_.of[k_] ? low_.of[k_] : high_.of[k_];       \
        }                                                                                \
        (best) = low_.all;                                                               \
    } while (0)
#endif

/* Storage that starts on a cache line, and only grows. Start at {0}. */
typedef struct {
    void *block;
    double *values;
    size_t capacity;
} talus_dice_lanes;

/* What it held is lost if it grows. False without memory. */
static inline bool talus_dice_lanes_reserve(talus_dice_lanes *lanes, size_t count)
{
    if (count > lanes->capacity) {
        free(lanes->block);
        count += count / 4;
        lanes->block = calloc(count + 8, sizeof(double));
        lanes->capacity = lanes->block ? count : 0;
        const size_t past = (size_t)((uintptr_t)lanes->block % 64) / sizeof(double);
        lanes->values = lanes->block ? (double *)lanes->block + (8 - past) % 8 : NULL;
    }
    return lanes->values != NULL;
}

#endif
