/*
 * Read a board as a number in base 3, with 0 for a frog, 1 for a blank and 2 for a toad.
 * Every move then lowers it, so one pass upward solves all boards. A frog at the left end
 * changes nothing, so the first 3^n boards are those of n squares.
 */
#include <talus/cgt/toads.h>

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"

enum {
    BOARDS_BETWEEN_POLLS = 1 << 20
};

/* Bit i is the square whose digit is worth 3^i. */
typedef struct {
    uint64_t toads;
    uint64_t blanks;
    uint64_t number;
    uint64_t powers[TALUS_CGT_MAX_MISERE_CENSUS + 1];
    uint8_t *outcomes; /* two bits each */
} counter;

/* Whether a move lowers the number by `scale` times a power, to a loss for the other. */
static bool some_move_wins(const counter *at, uint64_t squares, uint64_t scale,
                           talus_cgt_side other)
{
    for (; squares; squares &= squares - 1) {
        const uint64_t next = at->number - scale * at->powers[talus_lowest_bit(squares)];
        if (!(at->outcomes[next / 4] >> (2 * (next % 4) + other) & 1)) {
            return true;
        }
    }
    return false;
}

static unsigned solve(const counter *at)
{
    const uint64_t frogs = ~(at->toads | at->blanks);
    const uint64_t toad_steps = at->blanks & at->toads >> 1;
    const uint64_t toad_jumps = at->blanks & frogs >> 1 & at->toads >> 2;
    const uint64_t frog_steps = frogs & at->blanks >> 1;
    const uint64_t frog_jumps = frogs & at->toads >> 1 & at->blanks >> 2;
    const unsigned left = !(toad_steps | toad_jumps) ||
                          some_move_wins(at, toad_steps, 2, TALUS_CGT_RIGHT) ||
                          some_move_wins(at, toad_jumps, 8, TALUS_CGT_RIGHT);
    const unsigned right = !(frog_steps | frog_jumps) ||
                           some_move_wins(at, frog_steps, 2, TALUS_CGT_LEFT) ||
                           some_move_wins(at, frog_jumps, 8, TALUS_CGT_LEFT);
    return left | right << 1;
}

static void count_up(counter *at)
{
    const uint64_t carry = ~at->toads & (at->toads + 1);
    at->toads = (at->toads & ~(carry - 1)) | (at->blanks & carry);
    at->blanks ^= carry;
    at->number++;
}

uint64_t talus_cgt_misere_toads_bytes(unsigned length)
{
    uint64_t boards = 1;
    for (unsigned n = 0; n < length && n < 40; n++) {
        boards *= 3;
    }
    return boards / 4 + 1;
}

talus_status talus_cgt_misere_toads_census(uint64_t counts[][4], unsigned length,
                                           talus_ctx *ctx)
{
    if (length > TALUS_CGT_MAX_MISERE_CENSUS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a misere census goes up to length %d",
                          TALUS_CGT_MAX_MISERE_CENSUS);
    }
    const uint64_t bytes = talus_cgt_misere_toads_bytes(length);
    TALUS_TRY(talus_check_memory((double)bytes, "this census", ctx));
    counter at = {.powers = {1}, .outcomes = calloc((size_t)bytes, 1)};
    if (!at.outcomes) {
        return talus_fail_memory(ctx, "this census");
    }
    for (unsigned n = 1; n <= length; n++) {
        at.powers[n] = 3 * at.powers[n - 1];
    }
    uint64_t found[TALUS_CGT_MAX_MISERE_CENSUS + 1][4];
    uint64_t tally[4] = {0};
    talus_status status = TALUS_OK;
    for (unsigned n = 0; n <= length; n++) {
        for (; at.number < at.powers[n] && status == TALUS_OK; count_up(&at)) {
            const unsigned outcome = solve(&at);
            at.outcomes[at.number / 4] |= (uint8_t)(outcome << 2 * (at.number % 4));
            tally[outcome]++;
            if (at.number % BOARDS_BETWEEN_POLLS == 0) {
                talus_progress(ctx, "counting boards",
                               (double)at.number / (double)at.powers[length]);
                status = talus_poll(ctx);
            }
        }
        memcpy(found[n], tally, sizeof tally);
    }
    free(at.outcomes);
    if (status == TALUS_OK) {
        memcpy(counts, found, (length + 1) * sizeof *found);
    }
    return status;
}
