/*
 * Toads and Frogs on up to 28 squares, turned so that the toads are to move. Walls and
 * death leaps are dropped. By Erickson's terminal toads theorem, a toad with only blanks
 * ahead is worth one spare move for each, and can be taken off; and so for a frog.
 */
#include "engines/cgt/quick/quick.h"

#include "base/cpu.h"
#include "engines/cgt/rulesets/toads_bits.h"

enum {
    SHORTEST = 15
};

/* Guesses that order the moves. */
enum {
    SPARE = 100,
    ROOM = 50, /* a blank ahead of a toad */
    MOVE_NOW = 50,
    MOVE_UNOPPOSED = 40, /* a move that the toads would get if the frogs stood still */
    QUEUED = -300        /* a toad right behind another, with frogs still to pass */
};

TALUS_ALWAYS_INLINE talus_cgt_strip take_off_finished(talus_cgt_strip part,
                                                      int32_t *spare)
{
    while (part.toads > part.frogs) {
        const unsigned square = talus_highest_bit(part.toads);
        part.toads ^= UINT64_C(1) << square;
        *spare += (int32_t)(--part.length - square);
    }
    while (part.frogs & -(part.frogs | part.toads)) { /* the first piece is a frog */
        *spare -= (int32_t)talus_lowest_bit(part.frogs);
        part = (talus_cgt_strip){part.toads >> 1, (part.frogs & (part.frogs - 1)) >> 1,
                                 part.length - 1};
    }
    return part;
}

/* The parts that are left are joined by TTFF, which is no longer than any wall was. */
TALUS_ALWAYS_INLINE talus_cgt_strip simplify(talus_cgt_strip strip, int32_t *spare)
{
    talus_cgt_strip joined = {0};
    for (uint64_t live = talus_low_bits(strip.length) & ~talus_cgt_strip_walls(strip);
         live;) {
        const talus_cgt_strip part =
            take_off_finished(talus_cgt_strip_next_part(&live, strip), spare);
        if (part.toads && !talus_cgt_strip_is_death_leap(part)) {
            if (joined.length > 0) {
                joined.toads |= UINT64_C(0x3) << joined.length;
                joined.frogs |= UINT64_C(0xC) << joined.length;
                joined.length += 4;
            }
            joined.toads |= part.toads << joined.length;
            joined.frogs |= part.frogs << joined.length;
            joined.length += part.length;
        }
    }
    return joined;
}

typedef struct {
    int32_t possible; /* moves: each passes a square that holds no toad */
    int32_t strength;
} rating;

TALUS_ALWAYS_INLINE rating rate(talus_cgt_strip strip)
{
    const uint64_t blanks = talus_cgt_strip_blanks(strip);
    rating toads = {.strength =
                        QUEUED * (int32_t)talus_bit_count(talus_cgt_strip_opposed(strip) &
                                                          strip.toads >> 1)};
    for (uint64_t left = strip.toads; left; left &= left - 1) {
        const unsigned square = talus_lowest_bit(left);
        toads.possible += (int32_t)talus_bit_count((blanks | strip.frogs) >> square);
        toads.strength += ROOM * (int32_t)talus_bit_count(blanks >> square);
    }
    for (int32_t worth = MOVE_NOW + MOVE_UNOPPOSED;; worth = MOVE_UNOPPOSED) {
        const uint64_t steps = talus_cgt_strip_step_targets(strip);
        const uint64_t jumps = talus_cgt_strip_jump_targets(strip);
        if (!(steps | jumps)) {
            return toads;
        }
        toads.strength += worth * (int32_t)talus_bit_count(steps | jumps);
        strip.toads ^= steps | steps >> 1 | jumps | jumps >> 2;
    }
}

/* From the board as the player who has just moved sees it. */
TALUS_ALWAYS_INLINE talus_cgt_quick_state judge(talus_cgt_strip strip, int32_t spare)
{
    strip = simplify(strip, &spare);
    const talus_cgt_strip mirror = talus_cgt_strip_mirror(strip);
    const rating mine = rate(strip);
    const rating theirs = rate(mirror);
    return (talus_cgt_quick_state){
        .words = {mirror.toads | mirror.frogs << 32, mirror.length},
        .spare = -spare,
        .score = spare >= theirs.possible ? TALUS_CGT_QUICK_LOST
                 : -spare > mine.possible
                     ? TALUS_CGT_QUICK_WON
                     : SPARE * spare + mine.strength - theirs.strength,
    };
}

TALUS_ALWAYS_INLINE size_t expand(talus_cgt_quick_state *children,
                                  const talus_cgt_quick_state *state,
                                  talus_cgt_quick_knowledge *knowledge)
{
    (void)knowledge;
    const talus_cgt_strip strip = {(uint32_t)state->words[0], state->words[0] >> 32,
                                   (unsigned)state->words[1]};
    const uint64_t steps = talus_cgt_strip_step_targets(strip);
    size_t count = 0;
    /* The last round, with no target, is for a spare move. */
    for (uint64_t targets = steps | talus_cgt_strip_jump_targets(strip);;
         targets &= targets - 1) {
        const uint64_t target = targets & -targets;
        if (!target && state->spare <= 0) {
            return count;
        }
        talus_cgt_strip next = strip;
        next.toads ^= target | target >> (target & steps ? 1 : 2);
        children[count] = judge(next, state->spare - !target);
        const int32_t score = children[count].score;
        count += score != TALUS_CGT_QUICK_WON;
        if (score == TALUS_CGT_QUICK_LOST || !target) {
            return count;
        }
    }
}

TALUS_CGT_QUICK_EXPANDERS(expand)

static talus_cgt_quick_state load(talus_cgt_position position, talus_cgt_side mover,
                                  talus_cgt_quick_knowledge *knowledge)
{
    (void)knowledge;
    const talus_cgt_strip strip =
        talus_cgt_strip_from_text(position.bytes, (int)position.size);
    return judge(mover == TALUS_CGT_RIGHT ? strip : talus_cgt_strip_mirror(strip), 0);
}

static bool suits(talus_cgt_position position)
{
    return position.size >= SHORTEST && position.size <= TALUS_CGT_STRIP_LONGEST;
}

const talus_cgt_quick_game talus_cgt_quick_toads = {
    .suits = suits,
    .load = load,
    .expand = {expand_portable, expand_avx2},
    .most_children = TALUS_CGT_STRIP_LONGEST,
    .child_steps = 2,
};
