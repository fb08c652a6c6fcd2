/*
 * Lower bounds on the value of a Domineering board of up to 10 by 10, for the vertical
 * player. A bound is a number plus some switches. Equal switches cancel, and the others
 * are played from the hottest down, so the winner of a sum of bounds is plain.
 *
 * A small region is valued by the calculator. For the rest: if she agrees never to play
 * across some horizontal lines, she can only be worse off. So take out her safe moves,
 * and cut what is left into pieces of one or two rows, whose bounds are in a table.
 */
#ifndef TALUS_CGT_QUICK_DOMINOES_H
#define TALUS_CGT_QUICK_DOMINOES_H

#include <stdatomic.h>

#include "base/cpu.h"
#include "engines/cgt/quick/quick.h"

enum {
    TALUS_CGT_DOMINO_SIDE = 10,
    TALUS_CGT_DOMINO_STRIDE = TALUS_CGT_DOMINO_SIDE + 1,
    TALUS_CGT_DOMINO_ROW = (1 << TALUS_CGT_DOMINO_SIDE) - 1,
    TALUS_CGT_DOMINO_MOVE = 16, /* numbers are in these parts of one */
    TALUS_CGT_DOMINO_HEAT =
        4, /* bit i of a set of switches is +-(i/4), so bit 0 is star */
    TALUS_CGT_DOMINO_SWITCH_BITS = 8,
    TALUS_CGT_DOMINO_SWITCHES = (1 << TALUS_CGT_DOMINO_SWITCH_BITS) - 1
};

/* Free cells. Bit 11r + c is row r, column c. */
typedef talus_uint128 talus_cgt_domino_cells;

/* A number above a set of switches. */
typedef int32_t talus_cgt_domino_bound;

TALUS_ALWAYS_INLINE talus_cgt_domino_bound talus_cgt_domino_add(talus_cgt_domino_bound a,
                                                                talus_cgt_domino_bound b)
{
    return (a + (b & ~TALUS_CGT_DOMINO_SWITCHES)) ^ (b & TALUS_CGT_DOMINO_SWITCHES);
}

TALUS_ALWAYS_INLINE talus_cgt_domino_bound
talus_cgt_domino_negative(talus_cgt_domino_bound g)
{
    return -(g & ~TALUS_CGT_DOMINO_SWITCHES) | (g & TALUS_CGT_DOMINO_SWITCHES);
}

/* For the vertical player and for the horizontal one, each as if she were Left. */
typedef struct {
    talus_cgt_domino_bound least[2];
} talus_cgt_domino_bounds;

/* Written once. `low` comes last, and is 0 until then. */
typedef struct {
    _Atomic uint64_t low;
    uint64_t high;
    talus_cgt_domino_bounds bounds;
} talus_cgt_domino_region;

struct talus_cgt_quick_knowledge {
    talus_cgt *cgt;
    atomic_bool is_asking; /* one thread at a time may use the calculator */
    unsigned width;
    int largest_region; /* in cells, of those that are valued */
    int32_t
        swings[TALUS_CGT_DOMINO_SWITCHES + 1]; /* what the first player gains in them */
    /* For each row above each: a bound, above the lower row's cells that it leaves. */
    talus_cgt_words row_pairs;
    talus_cgt_domino_region *regions;
    size_t region_slots; /* a power of two */
    size_t region_count;
};

/* Makes `*knowledge` fit a board, unless it does already. */
void talus_cgt_domino_prepare(talus_cgt_quick_knowledge **knowledge, talus_cgt *cgt,
                              talus_cgt_position position);
void talus_cgt_domino_forget(talus_cgt_quick_knowledge *known);

/* For a region whose lowest bit is bit 0. After a failure they are not to be trusted. */
talus_cgt_domino_bounds talus_cgt_domino_learn(talus_cgt_quick_knowledge *known,
                                               talus_cgt_domino_cells region);

/* The slot that holds a region, or else the free one where it belongs. */
TALUS_ALWAYS_INLINE talus_cgt_domino_region *
talus_cgt_domino_slot(bool *is_found, const talus_cgt_quick_knowledge *known,
                      talus_cgt_domino_cells region)
{
    const uint64_t key[] = {(uint64_t)region, (uint64_t)(region >> 64)};
    for (uint64_t place = talus_cgt_quick_hash(key);; place++) {
        talus_cgt_domino_region *slot =
            &known->regions[place & (known->region_slots - 1)];
        const uint64_t low = atomic_load_explicit(&slot->low, memory_order_acquire);
        *is_found = low == key[0] && slot->high == key[1];
        if (*is_found || !low) {
            return slot;
        }
    }
}

TALUS_ALWAYS_INLINE talus_cgt_domino_bounds talus_cgt_domino_bound_region(
    talus_cgt_quick_knowledge *known, talus_cgt_domino_cells region)
{
    bool is_found = false;
    region >>= talus_wide_lowest_bit(region);
    const talus_cgt_domino_region *slot = talus_cgt_domino_slot(&is_found, known, region);
    return is_found ? slot->bounds : talus_cgt_domino_learn(known, region);
}

TALUS_ALWAYS_INLINE talus_cgt_domino_bound talus_cgt_domino_pair_bound(uint32_t entry)
{
    return (int32_t)entry >> TALUS_CGT_DOMINO_SIDE;
}

#endif
