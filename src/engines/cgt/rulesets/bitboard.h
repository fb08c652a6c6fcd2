/* Sets of cells on a board of 8 by 8. Bit 8r + c is row r, column c. */
#ifndef TALUS_CGT_RULESETS_BITBOARD_H
#define TALUS_CGT_RULESETS_BITBOARD_H

#include "base/bits.h"

typedef uint64_t talus_bitboard;

#define TALUS_BITBOARD_SIDE 8
#define TALUS_FIRST_COLUMN UINT64_C(0x0101010101010101)

/* The cells whose neighbour to the right, or to the left, is in `cells`. */
static inline talus_bitboard talus_left_of(talus_bitboard cells)
{
    return (cells & ~TALUS_FIRST_COLUMN) >> 1;
}

static inline talus_bitboard talus_right_of(talus_bitboard cells)
{
    return cells << 1 & ~TALUS_FIRST_COLUMN;
}

static inline talus_bitboard talus_beside(talus_bitboard cells)
{
    return talus_left_of(cells) | talus_right_of(cells);
}

static inline talus_bitboard talus_above_or_below(talus_bitboard cells)
{
    return cells << 8 | cells >> 8;
}

/* The cells that are connected to the first. */
static inline talus_bitboard talus_first_region(talus_bitboard cells)
{
    talus_bitboard region = cells & -cells;
    for (talus_bitboard before = 0; region != before && region != cells;) {
        before = region;
        region |= (talus_beside(region) | talus_above_or_below(region)) & cells;
    }
    return region;
}

/* Exchanges the bits of `mask` with those `distance` above them. */
static inline uint64_t talus_swap_bits(uint64_t word, uint64_t mask, unsigned distance)
{
    const uint64_t differences = (word ^ word >> distance) & mask;
    return word ^ differences ^ differences << distance;
}

static inline talus_bitboard talus_transposed(talus_bitboard cells)
{
    cells = talus_swap_bits(cells, UINT64_C(0x00AA00AA00AA00AA), 7);
    cells = talus_swap_bits(cells, UINT64_C(0x0000CCCC0000CCCC), 14);
    return talus_swap_bits(cells, UINT64_C(0x00000000F0F0F0F0), 28);
}

/* The rows in the opposite order, moved up to the first row. `cells` must not be 0. */
static inline talus_bitboard talus_upside_down(talus_bitboard cells)
{
    return talus_reverse_bytes(cells) >> (56 - talus_highest_bit(cells) / 8 * 8);
}

/* Moved up to the first row. `cells` must not be 0. */
static inline talus_bitboard talus_raised(talus_bitboard cells)
{
    return cells >> (talus_lowest_bit(cells) / 8 * 8);
}

#endif
