/*
 * A side wins by moving to a board that the other loses. In rows, a move of the left half
 * is one OR for all columns at once. Transposed, a move of the right half is one OR for
 * all 64 rows at once. So a batch gathers its rows, is transposed, sweeps its columns in
 * order of level, and is transposed back. The scratch holds a 1 for a win.
 */
#include "engines/toads/census/batch.h"

#include <string.h>

enum {
    VECTOR = TALUS_TOADS_CENSUS_VECTOR_BYTES
};

typedef uint64_t vector TALUS_VECTOR(VECTOR);

TALUS_ALWAYS_INLINE void or_bytes(unsigned char *into, const unsigned char *from,
                                  size_t bytes)
{
    for (size_t i = 0; i < bytes; i += VECTOR) {
        vector sum;
        vector more;
        memcpy(&sum, into + i, VECTOR);
        memcpy(&more, from + i, VECTOR);
        sum |= more;
        memcpy(into + i, &sum, VECTOR);
    }
}

/* The same for a run that need not be a whole number of vectors. */
TALUS_ALWAYS_INLINE void or_run(unsigned char *into, const unsigned char *from,
                                size_t bytes)
{
    static const uint64_t ones_then_zeros[2 * VECTOR / sizeof(uint64_t)] = {
        UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const size_t whole = bytes - bytes % VECTOR;
    or_bytes(into, from, whole);
    vector sum;
    vector more;
    vector wanted;
    memcpy(&sum, into + whole, VECTOR);
    memcpy(&more, from + whole, VECTOR);
    memcpy(&wanted, (const unsigned char *)ones_then_zeros + VECTOR - bytes % VECTOR,
           VECTOR);
    sum |= more & wanted;
    memcpy(into + whole, &sum, VECTOR);
}

TALUS_ALWAYS_INLINE void move_in_left_half(const talus_toads_census_batch *batch)
{
    const talus_toads_census_halves *left = batch->left;
    const size_t plane = batch->columns->plane_bytes;
    memset(batch->scratch, 0, batch->row_count * 2 * plane);
    for (size_t row = 0; row < batch->row_count; row++) {
        const talus_toads_census_half half = batch->halves[row];
        for (uint64_t moves = talus_toads_census_half_moves(half, left->squares); moves;
             moves &= moves - 1) {
            const unsigned move = talus_lowest_bit(moves);
            const unsigned mover = talus_toads_census_mover(half, move);
            const size_t place = left->places[half.index - left->drops[move]];
            or_bytes(batch->scratch + (2 * row + mover) * plane,
                     batch->lower[move / TALUS_TOADS_CENSUS_JUMP] +
                         (2 * place + 1 - mover) * plane,
                     plane);
        }
    }
}

TALUS_ALWAYS_INLINE void move_across_middle(const talus_toads_census_batch *batch)
{
    const size_t row_bytes = 2 * batch->columns->plane_bytes;
    uint64_t rows_by_ending[9] = {0};
    for (size_t row = 0; row < batch->row_count; row++) {
        rows_by_ending[batch->halves[row].index % 9] |= UINT64_C(1) << row;
    }
    for (size_t i = 0; i < batch->crossing_count; i++) {
        const talus_toads_census_crossing crossing = batch->crossings[i];
        uint64_t rows = 0;
        for (uint32_t endings = crossing.endings; endings; endings &= endings - 1) {
            rows |= rows_by_ending[talus_lowest_bit(endings)];
        }
        for (; rows; rows &= rows - 1) {
            const size_t row = talus_lowest_bit(rows);
            const size_t place =
                batch->left->places[batch->halves[row].index - crossing.drop];
            or_run(batch->scratch + row * row_bytes + crossing.run_start,
                   crossing.runs + place * crossing.row_bytes, crossing.run_bytes);
        }
    }
}

/* In each word, swaps the high `width` bits of a's fields with the low ones of b's. */
TALUS_ALWAYS_INLINE void swap_fields(vector *a, vector *b, unsigned width)
{
    const uint64_t low_halves = UINT64_MAX / ((UINT64_C(1) << width) + 1);
    const vector change = (*a >> width ^ *b) & low_halves;
    *a ^= change << width;
    *b ^= change;
}

/* Transposes 8 by 8 matrices whose entries are `width` bits, and whose rows are spaced.
 */
TALUS_ALWAYS_INLINE void transpose_eight(vector *rows, size_t spacing, unsigned width)
{
    vector held[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        held[i] = rows[i * spacing];
    }
#pragma GCC unroll 3
    for (unsigned gap = 4; gap > 0; gap /= 2) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            if (!(i & gap)) {
                swap_fields(&held[i], &held[i + gap], gap * width);
            }
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        rows[i * spacing] = held[i];
    }
}

/*
 * A 64 by 64 transposition is one of bytes and one of bits, in either order. The bits of
 * eight rows stay among those rows, so rows that are not in use can be skipped.
 */
TALUS_ALWAYS_INLINE void transpose_bits(vector *rows, size_t row_vectors,
                                        size_t row_count)
{
    for (size_t row = 0; row < row_count; row += 8) {
        for (size_t i = 0; i < row_vectors; i++) {
            transpose_eight(rows + row * row_vectors + i, row_vectors, 1);
        }
    }
}

TALUS_ALWAYS_INLINE void transpose_bytes(vector *rows, size_t row_vectors)
{
    for (size_t i = 0; i < 8 * row_vectors; i++) {
        transpose_eight(rows + i, 8 * row_vectors, 8);
    }
}

TALUS_ALWAYS_INLINE void move_in_right_half(const talus_toads_census_batch *batch)
{
    const size_t row_vectors = 2 * batch->columns->plane_bytes / VECTOR;
    vector *rows = (vector *)batch->scratch;
    transpose_bits(rows, row_vectors, batch->row_count);
    transpose_bytes(rows, row_vectors);

    uint64_t *wins = (uint64_t *)batch->scratch;
    const talus_toads_census_step *steps = batch->columns->steps;
    const size_t step_count = (size_t)batch->columns->step_count;
#pragma GCC unroll 4
    for (size_t i = 0; i < step_count; i++) {
        wins[steps[i].from] |= ~wins[steps[i].to];
    }

    transpose_bytes(rows, row_vectors);
    transpose_bits(rows, row_vectors, batch->row_count);
}

TALUS_ALWAYS_INLINE void store_losses(const talus_toads_census_batch *batch)
{
    const size_t plane = batch->columns->plane_bytes;
    const unsigned char *used = batch->columns->used;
    const unsigned char *wins = batch->scratch;
    unsigned char *losses = batch->rows;
    for (size_t planes = 2 * batch->row_count; planes > 0; planes--) {
        for (size_t i = 0; i < plane; i += VECTOR) {
            vector wanted;
            memcpy(&wanted, used + i, VECTOR);
            *(vector *)(losses + i) = wanted & ~*(const vector *)(wins + i);
        }
        wins += plane;
        losses += plane;
    }
}

TALUS_ALWAYS_INLINE void count_outcomes(const talus_toads_census_batch *batch)
{
    const size_t plane_words = batch->columns->plane_bytes / sizeof(uint64_t);
    const size_t used_words =
        (batch->columns->segment_starts[TALUS_TOADS_CENSUS_SEGMENTS] + 7) / 8;
    const unsigned squares = (unsigned)batch->left->squares;
    for (size_t row = 0; row < batch->row_count; row++) {
        const uint64_t *toads_lose =
            (const uint64_t *)batch->rows + 2 * row * plane_words;
        const uint64_t *frogs_lose = toads_lose + plane_words;
        uint64_t toads = 0;
        uint64_t frogs = 0;
        uint64_t both = 0;
        for (size_t i = 0; i < used_words; i++) {
            toads += talus_bit_count(toads_lose[i]);
            frogs += talus_bit_count(frogs_lose[i]);
            both += talus_bit_count(toads_lose[i] & frogs_lose[i]);
        }
        const uint64_t others =
            talus_low_bits(squares) & ~(uint64_t)batch->halves[row].frogs;
        talus_toads_census_tally_add(
            &batch->by_leading_frogs[squares - talus_highest_bit(others << 1 | 1)],
            (talus_toads_tally){.zero = both,
                                .positive = frogs - both,
                                .negative = toads - both,
                                .fuzzy = batch->columns->count + both - toads - frogs});
    }
}

TALUS_ALWAYS_INLINE void decide(const talus_toads_census_batch *batch)
{
    move_in_left_half(batch);
    move_across_middle(batch);
    move_in_right_half(batch);
    store_losses(batch);
    count_outcomes(batch);
}

/* Each works on a copy, which the compiler can see that no store to a row changes. */
void talus_toads_census_decide_portably(const talus_toads_census_batch *batch)
{
    const talus_toads_census_batch copy = *batch;
    decide(&copy);
}

TALUS_TARGET_AVX2 void
talus_toads_census_decide_with_avx2(const talus_toads_census_batch *batch)
{
    const talus_toads_census_batch copy = *batch;
    decide(&copy);
}
