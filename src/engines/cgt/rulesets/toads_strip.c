/* The moves, parts and hints of a short board of Toads and Frogs. */
#include "engines/cgt/rulesets/toads_bits.h"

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
    LENGTH_SHIFT = 2 * TALUS_CGT_STRIP_LONGEST,
    PACKED_FLAG = 0x80
};

static uint64_t pack(talus_cgt_strip strip)
{
    return strip.toads | strip.frogs << TALUS_CGT_STRIP_LONGEST |
           (uint64_t)(strip.length | PACKED_FLAG) << LENGTH_SHIFT;
}

bool talus_cgt_strip_load(talus_cgt_strip *strip, talus_cgt_position position)
{
    uint64_t word = 0;
    if (position.size == sizeof word) {
        memcpy(&word, position.bytes, sizeof word);
    }
    const uint64_t squares = talus_low_bits(TALUS_CGT_STRIP_LONGEST);
    *strip = (talus_cgt_strip){word & squares, word >> TALUS_CGT_STRIP_LONGEST & squares,
                               (unsigned)(word >> LENGTH_SHIFT) % PACKED_FLAG};
    return word >> LENGTH_SHIFT & PACKED_FLAG;
}

talus_cgt_strip talus_cgt_strip_from_text(const char *board, int length)
{
    talus_cgt_strip strip = {.length = (unsigned)length};
    for (int square = 0; square < length; square++) {
        strip.toads |= (uint64_t)(board[square] == 'T') << square;
        strip.frogs |= (uint64_t)(board[square] == 'F') << square;
    }
    return strip;
}

void talus_cgt_strip_add_moves(talus_cgt_list *options, talus_cgt_strip strip,
                               talus_cgt_side side)
{
    const talus_cgt_strip seen =
        side == TALUS_CGT_LEFT ? strip : talus_cgt_strip_mirror(strip);
    const uint64_t steps = talus_cgt_strip_step_targets(seen);
    for (uint64_t targets = steps | talus_cgt_strip_jump_targets(seen); targets;
         targets &= targets - 1) {
        const uint64_t target = targets & -targets;
        talus_cgt_strip next = seen;
        next.toads ^= target | target >> (target & steps ? 1 : 2);
        const uint64_t word =
            pack(side == TALUS_CGT_LEFT ? next : talus_cgt_strip_mirror(next));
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

static void add_part(talus_cgt_list *parts, talus_cgt_strip part)
{
    const talus_cgt_strip mirror = talus_cgt_strip_mirror(part);
    const uint64_t blanks = talus_cgt_strip_blanks(part);
    if (!parts->is_literal &&
        !talus_cgt_strip_opposed(
            part)) { /* each piece then has one step for each blank ahead */
        talus_cgt_list_add_number(
            parts,
            count_room(part.toads, blanks) -
                count_room(mirror.toads, talus_cgt_strip_blanks(mirror)),
            0);
        return;
    }
    if (parts->is_literal || !talus_cgt_strip_is_death_leap(part)) {
        const uint64_t words[] = {pack(part), pack(mirror)};
        talus_cgt_add_part_or_negative(parts, &words[0], &words[1], sizeof *words);
    }
}

void talus_cgt_strip_split(talus_cgt_list *parts, talus_cgt_strip strip)
{
    for (uint64_t live = talus_low_bits(strip.length) & ~talus_cgt_strip_walls(strip);
         live;) {
        add_part(parts, talus_cgt_strip_next_part(&live, strip));
    }
}

static int toads_strength(talus_cgt_strip strip)
{
    const uint64_t opposed = talus_cgt_strip_opposed(strip);
    int strength =
        FREE_ROOM * count_room(strip.toads ^ opposed, talus_cgt_strip_blanks(strip)) +
        OPPOSED_ROOM * count_room(opposed, talus_cgt_strip_blanks(strip)) +
        QUEUED * (int)talus_bit_count(opposed & strip.toads >> 1);
    for (int worth = MOVE_NOW + MOVE_UNOPPOSED;; worth = MOVE_UNOPPOSED) {
        const uint64_t steps = talus_cgt_strip_step_targets(strip);
        const uint64_t jumps = talus_cgt_strip_jump_targets(strip);
        if (!(steps | jumps)) {
            return strength;
        }
        strength += worth * (int)talus_bit_count(steps | jumps);
        strip.toads ^= steps | steps >> 1 | jumps | jumps >> 2;
    }
}

int talus_cgt_strip_advantage(talus_cgt_strip strip)
{
    return toads_strength(strip) - toads_strength(talus_cgt_strip_mirror(strip));
}
