/* Short boards of Toads and Frogs as bits, on which every square is handled at once. */
#include "engines/cgt/rulesets/toads.h"

#include <string.h>

#include "engines/cgt/rulesets/rulesets.h"

/* Guesses, in hundredths of a move, tuned on the work needed for boards T^a B^b F^c. */
enum {
    FREE_ROOM = 100,   /* a blank ahead of a toad that has passed every frog */
    OPPOSED_ROOM = 50, /* a blank ahead of any other */
    MOVE_NOW = 200,
    MOVE_UNOPPOSED = 40, /* a move that the toads would get if the frogs stood still */
    QUEUED = -300        /* a toad right behind another, with frogs still to pass */
};

/* As a position: the toads, the frogs, the length, and a top bit that no text has. */
enum {
    LENGTH_SHIFT = 2 * TALUS_STRIP_LONGEST,
    PACKED_FLAG = 0x80
};

static uint64_t pack(talus_strip strip)
{
    return strip.toads | strip.frogs << TALUS_STRIP_LONGEST |
           (uint64_t)(strip.length | PACKED_FLAG) << LENGTH_SHIFT;
}

bool talus_strip_load(talus_strip *strip, talus_cgt_position position)
{
    uint64_t word = 0;
    if (position.size == sizeof word) {
        memcpy(&word, position.bytes, sizeof word);
    }
    const uint64_t squares = talus_low_bits(TALUS_STRIP_LONGEST);
    *strip = (talus_strip){word & squares, word >> TALUS_STRIP_LONGEST & squares,
                           (unsigned)(word >> LENGTH_SHIFT) % PACKED_FLAG};
    return word >> LENGTH_SHIFT & PACKED_FLAG;
}

talus_strip talus_strip_from_text(const char *board, int length)
{
    talus_strip strip = {.length = (unsigned)length};
    for (int square = 0; square < length; square++) {
        strip.toads |= (uint64_t)(board[square] == 'T') << square;
        strip.frogs |= (uint64_t)(board[square] == 'F') << square;
    }
    return strip;
}

static uint64_t blanks_of(talus_strip strip)
{
    return talus_low_bits(strip.length) & ~(strip.toads | strip.frogs);
}

/* The negative: turned round, with the kinds exchanged. */
static talus_strip mirror_of(talus_strip strip)
{
    const uint64_t reversed =
        talus_reverse_bits(strip.toads | strip.frogs << 32) >> (32 - strip.length);
    return (talus_strip){reversed & talus_low_bits(strip.length), reversed >> 32,
                         strip.length};
}

/* The blanks that a toad can step into, and those it can jump into. */
static uint64_t step_targets(talus_strip strip)
{
    return strip.toads << 1 & blanks_of(strip);
}

static uint64_t jump_targets(talus_strip strip)
{
    return strip.toads << 2 & strip.frogs << 1 & blanks_of(strip);
}

void talus_strip_add_moves(talus_cgt_list *options, talus_strip strip,
                           talus_cgt_side side)
{
    const talus_strip seen = side == TALUS_CGT_LEFT ? strip : mirror_of(strip);
    const uint64_t steps = step_targets(seen);
    for (uint64_t targets = steps | jump_targets(seen); targets; targets &= targets - 1) {
        const uint64_t target = targets & -targets;
        talus_strip next = seen;
        next.toads ^= target | target >> (target & steps ? 1 : 2);
        const uint64_t word = pack(side == TALUS_CGT_LEFT ? next : mirror_of(next));
        talus_cgt_list_add(options, &word, sizeof word);
    }
}

/* The blanks ahead of each of `toads`, added up. */
static int count_room(uint64_t toads, uint64_t blanks)
{
    unsigned room = 0;
    for (; toads; toads &= toads - 1) {
        room += talus_bit_count(blanks >> talus_lowest_bit(toads));
    }
    return (int)room;
}

/* The toads that have a frog somewhere ahead. */
static uint64_t opposed_toads(talus_strip strip)
{
    return strip.frogs ? strip.toads & talus_low_bits(talus_highest_bit(strip.frogs)) : 0;
}

static void add_part(talus_cgt_list *parts, talus_strip part)
{
    const talus_strip mirror = mirror_of(part);
    const uint64_t blanks = blanks_of(part);
    if (!parts->is_literal && !opposed_toads(part)) { /* each piece then has one step for each blank ahead */
        talus_cgt_list_add_number(parts,
                                  count_room(part.toads, blanks) -
                                      count_room(mirror.toads, blanks_of(mirror)),
                                  0);
        return;
    }
    /* Erickson's death leap principle: if nobody can step, whoever jumps first loses. */
    if (parts->is_literal || blanks & (part.toads << 1 | part.frogs >> 1 | blanks << 1)) {
        const uint64_t words[] = {pack(part), pack(mirror)};
        talus_add_part_or_negative(parts, &words[0], &words[1], sizeof *words);
    }
}

/* The squares that talus_toads_next_part passes over. */
static uint64_t find_walls(talus_strip strip)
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

void talus_strip_split(talus_cgt_list *parts, talus_strip strip)
{
    for (uint64_t live = talus_low_bits(strip.length) & ~find_walls(strip); live;) {
        const unsigned start = talus_lowest_bit(live);
        const unsigned length = talus_lowest_bit(~(live >> start));
        const uint64_t squares = talus_low_bits(length);
        add_part(parts, (talus_strip){strip.toads >> start & squares,
                                      strip.frogs >> start & squares, length});
        live ^= squares << start;
    }
}

static int toads_strength(talus_strip strip)
{
    const uint64_t opposed = opposed_toads(strip);
    int strength = FREE_ROOM * count_room(strip.toads ^ opposed, blanks_of(strip)) +
                   OPPOSED_ROOM * count_room(opposed, blanks_of(strip)) +
                   QUEUED * (int)talus_bit_count(opposed & strip.toads >> 1);
    for (int worth = MOVE_NOW + MOVE_UNOPPOSED;; worth = MOVE_UNOPPOSED) {
        const uint64_t steps = step_targets(strip);
        const uint64_t jumps = jump_targets(strip);
        if (!(steps | jumps)) {
            return strength;
        }
        strength += worth * (int)talus_bit_count(steps | jumps);
        strip.toads ^= steps | steps >> 1 | jumps | jumps >> 2;
    }
}

int talus_strip_advantage(talus_strip strip)
{
    return toads_strength(strip) - toads_strength(mirror_of(strip));
}
