/* Short boards of Toads and Frogs as bits, on which every square is handled at once. */
#ifndef TALUS_CGT_RULESETS_TOADS_BITS_H
#define TALUS_CGT_RULESETS_TOADS_BITS_H

#include "base/bits.h"
#include "engines/cgt/rulesets/toads.h"

static inline uint64_t talus_cgt_strip_blanks(talus_cgt_strip strip)
{
    return talus_low_bits(strip.length) & ~(strip.toads | strip.frogs);
}

/* The negative: turned round, with the kinds exchanged. */
static inline talus_cgt_strip talus_cgt_strip_mirror(talus_cgt_strip strip)
{
    const uint64_t reversed =
        talus_reverse_bits(strip.toads | strip.frogs << 32) >> (32 - strip.length);
    return (talus_cgt_strip){reversed & talus_low_bits(strip.length), reversed >> 32,
                             strip.length};
}

/* The blanks that a toad can step into, and those it can jump into. */
static inline uint64_t talus_cgt_strip_step_targets(talus_cgt_strip strip)
{
    return strip.toads << 1 & talus_cgt_strip_blanks(strip);
}

static inline uint64_t talus_cgt_strip_jump_targets(talus_cgt_strip strip)
{
    return strip.toads << 2 & strip.frogs << 1 & talus_cgt_strip_blanks(strip);
}

/* The toads that have a frog somewhere ahead. */
static inline uint64_t talus_cgt_strip_opposed(talus_cgt_strip strip)
{
    return strip.frogs ? strip.toads & talus_low_bits(talus_highest_bit(strip.frogs)) : 0;
}

/* Erickson's death leap principle: if nobody can step, whoever jumps first loses. */
static inline bool talus_cgt_strip_is_death_leap(talus_cgt_strip strip)
{
    const uint64_t blanks = talus_cgt_strip_blanks(strip);
    return !(blanks & (strip.toads << 1 | strip.frogs >> 1 | blanks << 1));
}

/* The squares that talus_cgt_toads_next_part passes over. */
static inline uint64_t talus_cgt_strip_walls(talus_cgt_strip strip)
{
    const unsigned end = strip.length + 4; /* with TTFF at each end */
    const uint64_t toads = strip.toads << 4 | 0x3 | UINT64_C(0x3) << end;
    const uint64_t frogs = strip.frogs << 4 | 0xC | UINT64_C(0xC) << end;
    const uint64_t pieces = toads | frogs;
    const uint64_t toad_pairs = toads & toads >> 1;
    const uint64_t behind_toads =
        (((pieces + toad_pairs) ^ pieces) | toad_pairs) & pieces;
    uint64_t walls = frogs & frogs << 1 & behind_toads;
    for (uint64_t before = 0; walls != before;) {
        before = walls;
        walls |= walls >> 1 & behind_toads;
    }
    return walls >> 4;
}

/* Takes the first run of squares out of `live`, which must not be empty. */
static inline talus_cgt_strip talus_cgt_strip_next_part(uint64_t *live,
                                                        talus_cgt_strip strip)
{
    const unsigned start = talus_lowest_bit(*live);
    const unsigned length = talus_lowest_bit(~(*live >> start));
    const uint64_t squares = talus_low_bits(length);
    *live ^= squares << start;
    return (talus_cgt_strip){strip.toads >> start & squares,
                             strip.frogs >> start & squares, length};
}

#endif
