/* Sets of cells on a board of 8 by 8. Bit 8r + c is row r, column c. */
#ifndef TALUS_CGT_RULESETS_BITBOARD_H
#define TALUS_CGT_RULESETS_BITBOARD_H

#include "base/bits.h"

typedef uint64_t talus_cgt_bitboard;

#define TALUS_CGT_BITBOARD_SIDE 8
#define TALUS_CGT_FIRST_COLUMN UINT64_C(0x0101010101010101)

/* The cells whose neighbour to the right, or to the left, is in `cells`. */
static inline talus_cgt_bitboard talus_cgt_left_of(talus_cgt_bitboard cells)
{
    return (cells & ~TALUS_CGT_FIRST_COLUMN) >> 1;
}

static inline talus_cgt_bitboard talus_cgt_right_of(talus_cgt_bitboard cells)
{
    return cells << 1 & ~TALUS_CGT_FIRST_COLUMN;
}

static inline talus_cgt_bitboard talus_cgt_beside(talus_cgt_bitboard cells)
{
    return talus_cgt_left_of(cells) | talus_cgt_right_of(cells);
}

static inline talus_cgt_bitboard talus_cgt_above_or_below(talus_cgt_bitboard cells)
{
    return cells << 8 | cells >> 8;
}

/* The cells that are connected to the first. */
static inline talus_cgt_bitboard talus_cgt_first_region(talus_cgt_bitboard cells)
{
    talus_cgt_bitboard region = cells & -cells;
    for (talus_cgt_bitboard before = 0; region != before && region != cells;) {
        before = region;
        region |= (talus_cgt_beside(region) | talus_cgt_above_or_below(region)) & cells;
    }
    return region;
}

/* Exchanges the bits of `mask` with those `distance` above them. */
static inline uint64_t talus_cgt_swap_bits(uint64_t word, uint64_t mask,
                                           unsigned distance)
{
    const uint64_t differences = (word ^ word >> distance) & mask;
    return word ^ differences ^ differences << distance;
}

static inline talus_cgt_bitboard talus_cgt_transposed(talus_cgt_bitboard cells)
{
    cells = talus_cgt_swap_bits(cells, UINT64_C(0x00AA00AA00AA00AA), 7);
    cells = talus_cgt_swap_bits(cells, UINT64_C(0x0000CCCC0000CCCC), 14);
    return talus_cgt_swap_bits(cells, UINT64_C(0x00000000F0F0F0F0), 28);
}

/* The rows in the opposite order, moved up to the first row. `cells` must not be 0. */
static inline talus_cgt_bitboard talus_cgt_upside_down(talus_cgt_bitboard cells)
{
    return talus_reverse_bytes(cells) >> (56 - talus_highest_bit(cells) / 8 * 8);
}

/* Moved up to the first row. `cells` must not be 0. */
static inline talus_cgt_bitboard talus_cgt_raised(talus_cgt_bitboard cells)
{
    return cells >> (talus_lowest_bit(cells) / 8 * 8);
}

#endif
