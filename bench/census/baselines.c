#include "census/baselines.h"

#include <stdlib.h>

#include "base/bits.h"

enum {
    LENGTH = TALUS_BENCH_LENGTH,
    FROG = 0,
    BLANK = 1,
    TOAD = 2,
    TOADS_WIN = 1,
    FROGS_WIN = 2,
    SLIDE = 2, /* times the power of a move's rightmost square: its drop in index */
    JUMP = 8
};

typedef struct {
    size_t power[LENGTH + 1]; /* square 0 is the rightmost */
    uint8_t *wins;
    uint64_t counts[4];
} table;

static table begin(void)
{
    table boards = {.power = {1}};
    for (size_t i = 0; i < LENGTH; i++) {
        boards.power[i + 1] = 3 * boards.power[i];
    }
    boards.wins = calloc(boards.power[LENGTH] / 4 + 1, 1);
    if (!boards.wins) {
        abort();
    }
    return boards;
}

static talus_toads_tally end(table *boards)
{
    free(boards->wins);
    const uint64_t *counts = boards->counts;
    return (talus_toads_tally){counts[0], counts[TOADS_WIN], counts[FROGS_WIN],
                               counts[TOADS_WIN | FROGS_WIN]};
}

/* `mover` if the other side loses board `index` moving first; else 0. */
static inline unsigned gain(const table *boards, size_t index, unsigned mover)
{
    const unsigned wins = (unsigned)boards->wins[index / 4] >> 2 * (index % 4);
    return wins & (TOADS_WIN + FROGS_WIN - mover) ? 0 : mover;
}

static inline void record(table *boards, size_t index, unsigned wins)
{
    boards->wins[index / 4] |= (uint8_t)(wins << 2 * (index % 4));
    boards->counts[wins]++;
}

talus_toads_tally talus_bench_plain_sweep(void)
{
    table boards = begin();
    const size_t *power = boards.power;
    uint8_t square[LENGTH + 2] = {[LENGTH] = BLANK, BLANK};
    for (size_t index = 0; index < power[LENGTH]; index++) {
        unsigned wins = 0;
        for (int i = 0; i < LENGTH; i++) {
            if (square[i] != BLANK) {
                continue;
            }
            if (square[i + 1] == TOAD) {
                wins |= gain(&boards, index - SLIDE * power[i], TOADS_WIN);
            } else if (square[i + 1] == FROG && square[i + 2] == TOAD) {
                wins |= gain(&boards, index - JUMP * power[i], TOADS_WIN);
            }
            if (i >= 1 && square[i - 1] == FROG) {
                wins |= gain(&boards, index - SLIDE * power[i - 1], FROGS_WIN);
            } else if (i >= 2 && square[i - 1] == TOAD && square[i - 2] == FROG) {
                wins |= gain(&boards, index - JUMP * power[i - 2], FROGS_WIN);
            }
        }
        record(&boards, index, wins);
        for (int i = 0; i < LENGTH && ++square[i] > TOAD; i++) {
            square[i] = FROG;
        }
    }
    return end(&boards);
}

static inline unsigned gain_of_any(const table *boards, size_t index, uint32_t moves,
                                   size_t drop, unsigned mover)
{
    unsigned wins = 0;
    for (; moves; moves &= moves - 1) {
        wins |=
            gain(boards, index - drop * boards->power[talus_lowest_bit(moves)], mover);
    }
    return wins;
}

talus_toads_tally talus_bench_masked_sweep(void)
{
    table boards = begin();
    uint32_t toads = 0;
    uint32_t blanks = 0;
    for (size_t index = 0; index < boards.power[LENGTH]; index++) {
        const uint32_t frogs = ((1U << LENGTH) - 1) & ~(toads | blanks);
        const uint32_t toad_jumps = toads >> 2 & frogs >> 1 & blanks;
        const uint32_t frog_jumps = blanks >> 2 & toads >> 1 & frogs;
        record(&boards, index,
               gain_of_any(&boards, index, toads >> 1 & blanks, SLIDE, TOADS_WIN) |
                   gain_of_any(&boards, index, toad_jumps, JUMP, TOADS_WIN) |
                   gain_of_any(&boards, index, blanks >> 1 & frogs, SLIDE, FROGS_WIN) |
                   gain_of_any(&boards, index, frog_jumps, JUMP, FROGS_WIN));
        /* Add 1: the last toads become frogs, and the square before them goes up. */
        const uint32_t raised = ~toads & (toads + 1);
        toads = (toads & (toads + 1)) | (blanks & raised);
        blanks ^= raised;
    }
    return end(&boards);
}
