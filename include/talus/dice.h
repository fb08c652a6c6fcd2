/* Loaded dice: faces that come up exactly in proportion to weights of any size. */
#ifndef TALUS_DICE_H
#define TALUS_DICE_H

#include <talus/random.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_DICE_MAX_FACES 10000
#define TALUS_DICE_MAX_EXPONENT 10000
#define TALUS_DICE_MAX_DENOMINATOR_BITS 20000
#define TALUS_DICE_MAX_ROLLS UINT64_C(10000000000)

/* Never changes once made, so threads may share one. Faces are numbered from 0. */
typedef struct talus_die talus_die;

/*
 * Reads weights such as "1,2,3", "[1 2 3]", "1, 10^30" or "1/2, 0.3, 20%"; free the
 * result with talus_die_free. Errors: INPUT (with the weight's number), LIMIT, MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_die_parse(talus_die **die, const char *text,
                                                        talus_ctx *ctx);

TALUS_API void talus_die_free(talus_die *die);

TALUS_API size_t talus_die_face_count(const talus_die *die);

/* The exact chance of a face, in lowest terms. The caller initialises `chance`. */
TALUS_API void talus_die_chance(mpq_t chance, const talus_die *die, size_t face);

/*
 * Rolls 1 to TALUS_DICE_MAX_ROLLS times, and sets a count for each face. One seed gives
 * one result on any machine and any number of threads; a failure may leave partial
 * counts. Errors: LIMIT, MEMORY, CANCELLED. Cost: times * log(faces).
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_die_roll(uint64_t *counts,
                                                       const talus_die *die,
                                                       uint64_t times, uint64_t seed,
                                                       talus_ctx *ctx);

typedef struct {
    double statistic;
    size_t degrees_of_freedom; /* 0 if there are too few rolls for a test */
    double p_value;
} talus_die_fit;

/*
 * Pearson's test of a count for each face against the die. Neighbouring faces are pooled
 * until each group expects 5 rolls, below which the chi-square law is a poor guide.
 */
TALUS_API talus_die_fit talus_die_test(const talus_die *die, const uint64_t *counts);

#ifdef __cplusplus
}
#endif
#endif
