/*
 * A lose-everything roll leads back to a score of 0, which a pass from the goal downwards
 * reaches last. So a pass maps guesses at those values to better ones, and the answer is
 * the fixed point of that map.
 */
#ifndef TALUS_PIGS_FIXED_POINT_H
#define TALUS_PIGS_FIXED_POINT_H

#include <talus/base.h>

typedef struct {
    talus_status (*pass)(double *image, const double *guess, void *state, talus_ctx *ctx);
    void *state;
    size_t size;
    double low; /* guesses stay within these */
    double high;
    double tolerance;     /* on the largest change, relative to the largest value or 1 */
    unsigned most_passes; /* at least 1 */
} talus_pigs_iteration;

/*
 * Improves `guess` until a pass changes it by no more than the tolerance, or the passes
 * run out. The last pass is made on the final guess; `change` is how far it moved it.
 */
TALUS_MUST_CHECK talus_status talus_pigs_fixed_point(
    double *change, double *guess, const talus_pigs_iteration *iteration, talus_ctx *ctx);

/* The memory that it takes for guesses of `size` numbers. */
double talus_pigs_fixed_point_bytes(size_t size);

#endif
