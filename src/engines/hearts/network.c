#include "engines/hearts/network.h"

#include <limits.h>
#include <string.h>

#include "engines/hearts/exponential.h"

#if TALUS_HAS_AVX2_PATH
#include <immintrin.h>
#endif

enum {
    ROW_SHIFT = 1,  /* from ROW_UNIT to NEURON_UNIT */
    LINK_SHIFT = 6, /* divides by LINK_UNIT */
};

void talus_hearts_network_init(talus_hearts_network *network)
{
    talus_rng rng;
    talus_rng_init(&rng, 0, 0);
    for (size_t i = 0; i < TALUS_COUNT(network->luck); i++) {
        network->luck[i] = (int16_t)lround(APPEAL_UNIT * draw_gumbel(&rng));
    }
}

void talus_hearts_network_pack(talus_hearts_network *network)
{
    for (unsigned decision = 0; decision < DECISIONS; decision++) {
        for (unsigned i = 0; i < FIRST_WIDTH; i++) {
            for (unsigned k = 0; k < SECOND_WIDTH; k++) {
                const int8_t link = network->layers[decision].links[i][k];
                network->packed[decision][i / 4][k][i % 4] = link;
                network->wide[decision][i][k] = (int16_t)link;
            }
        }
    }
}

/*
 * The portable code suits vectors of 128 bits, which WebAssembly and ARM have too. Its
 * loops are unrolled, so that the sums stay in registers.
 */
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "lanes are read low end first");
typedef int16_t shorts TALUS_VECTOR(16);
typedef int32_t ints TALUS_VECTOR(16);
typedef uint32_t words TALUS_VECTOR(16);

enum {
    SHORTS = sizeof(shorts) / sizeof(int16_t),
    FIRST_VECTORS = FIRST_WIDTH / SHORTS,
    SECOND_VECTORS = SECOND_WIDTH / SHORTS,
};

TALUS_ALWAYS_INLINE shorts widen(const int8_t *row)
{
    typedef int8_t bytes TALUS_VECTOR(SHORTS);
    bytes part;
    memcpy(&part, row, sizeof part);
    return __builtin_convertvector(part, shorts);
}

TALUS_ALWAYS_INLINE void add_rows(shorts sums[FIRST_VECTORS],
                                  const talus_hearts_layers *layers, const uint16_t *rows,
                                  unsigned count)
{
    for (unsigned r = 0; r < count; r++) {
        const int8_t *row = layers->rows[rows[r]];
#pragma GCC unroll 8
        for (size_t i = 0; i < FIRST_VECTORS; i++) {
            sums[i] += widen(row + SHORTS * i);
        }
    }
}

/* A bit for each of eight levels that is not 0. The product gathers their carries. */
TALUS_ALWAYS_INLINE uint64_t firing_of_eight(const uint8_t *levels)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word = 0;
    memcpy(&word, levels, sizeof word);
    return ((word + FULL_NEURON * ones) >> 7 & ones) * UINT64_C(0x0102040810204080) >> 56;
}

/* Returns a bit for each neuron that fires. */
TALUS_ALWAYS_INLINE uint64_t fire_portably(uint8_t neurons[FIRST_WIDTH],
                                           const shorts sums[FIRST_VECTORS])
{
    int16_t levels[FIRST_WIDTH];
    memcpy(levels, sums, sizeof levels);
    TALUS_SIMD
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        const int16_t level = (int16_t)(levels[i] >> ROW_SHIFT);
        neurons[i] = (uint8_t)(level < 0 ? 0 : level > FULL_NEURON ? FULL_NEURON : level);
    }
    uint64_t firing = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < FIRST_WIDTH; i += 8) {
        firing |= firing_of_eight(neurons + i) << i;
    }
    return firing;
}

/* Most neurons are silent. The others go in pairs, as two products fit 16 bits. */
TALUS_ALWAYS_INLINE void follow_links(int32_t second[SECOND_WIDTH],
                                      const uint8_t first[FIRST_WIDTH], uint64_t firing,
                                      const int16_t (*links)[SECOND_WIDTH])
{
    ints evens[SECOND_VECTORS] = {{0}};
    ints odds[SECOND_VECTORS] = {{0}};
    while (firing) {
        const unsigned one = talus_lowest_bit(firing);
        firing &= firing - 1;
        const unsigned other = firing ? talus_lowest_bit(firing) : FIRST_WIDTH;
        firing &= firing - 1;
        const int16_t levels[] = {first[one], first[other % FIRST_WIDTH]};
#pragma GCC unroll 8
        for (size_t i = 0; i < SECOND_VECTORS; i++) {
            shorts a;
            shorts b;
            memcpy(&a, links[one] + SHORTS * i, sizeof a);
            memcpy(&b, links[other] + SHORTS * i, sizeof b);
            const words sums = (words)(a * levels[0] + b * levels[1]);
            evens[i] += (ints)(sums << 16) >> 16;
            odds[i] += (ints)sums >> 16;
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < SECOND_VECTORS; i++) {
        const ints low = {evens[i][0], odds[i][0], evens[i][1], odds[i][1]};
        const ints high = {evens[i][2], odds[i][2], evens[i][3], odds[i][3]};
        memcpy(second + SHORTS * i, &low, sizeof low);
        memcpy(second + SHORTS * i + SHORTS / 2, &high, sizeof high);
    }
}

TALUS_ALWAYS_INLINE int count_votes(int32_t second[restrict SECOND_WIDTH],
                                    const talus_hearts_layers *restrict layers)
{
    int appeal = 0;
    for (unsigned k = 0; k < SECOND_WIDTH; k++) {
        const int32_t level = (second[k] >> LINK_SHIFT) + layers->biases[k];
        second[k] = level > 0 ? level : 0;
        appeal += second[k] * layers->votes[k];
    }
    return appeal;
}

static void rate_portably(talus_hearts_thought *thought,
                          const talus_hearts_network *network)
{
    const talus_hearts_senses *senses = &thought->senses;
    const talus_hearts_layers *layers = &network->layers[senses->decision];
    shorts position[FIRST_VECTORS] = {{0}};
    add_rows(position, layers, senses->position, senses->count);
    for (unsigned c = 0; c < senses->card_count; c++) {
        talus_hearts_neurons *neurons = &thought->neurons[c];
        shorts sums[FIRST_VECTORS];
        memcpy(sums, position, sizeof sums);
        add_rows(sums, layers, senses->of_card[c], CARD_SENSES);
        follow_links(neurons->second, neurons->first, fire_portably(neurons->first, sums),
                     network->wide[senses->decision]);
        thought->appeals[c] = count_votes(neurons->second, layers);
    }
}

#if TALUS_HAS_AVX2_PATH
/* A whole layer: 64 sums of 16 bits, or 32 of 32 bits. */
typedef struct {
    __m256i a, b, c, d;
} layer;

TALUS_TARGET_AVX2 static inline __m256i widen_to_16(const int8_t *bytes)
{
    return _mm256_cvtepi8_epi16(_mm_loadu_si128((const void *)bytes));
}

TALUS_TARGET_AVX2 static inline __m256i widen_to_32(const int8_t *bytes)
{
    return _mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)bytes));
}

TALUS_TARGET_AVX2 static inline layer add_row(layer sums, const int8_t *row)
{
    return (layer){_mm256_add_epi16(sums.a, widen_to_16(row)),
                   _mm256_add_epi16(sums.b, widen_to_16(row + 16)),
                   _mm256_add_epi16(sums.c, widen_to_16(row + 32)),
                   _mm256_add_epi16(sums.d, widen_to_16(row + 48))};
}

TALUS_TARGET_AVX2 static inline void fire_first(uint8_t *neurons, __m256i a, __m256i b)
{
    const __m256i bytes = _mm256_packs_epi16(_mm256_srai_epi16(a, ROW_SHIFT),
                                             _mm256_srai_epi16(b, ROW_SHIFT));
    const __m256i levels = _mm256_max_epi8(bytes, _mm256_setzero_si256());
    _mm256_storeu_si256((void *)neurons, _mm256_permute4x64_epi64(levels, 0xD8));
}

/* Two products of at most 127 * 128 fit the 16 bits of the first step. */
TALUS_TARGET_AVX2 static inline __m256i add_links(__m256i sums, __m256i levels,
                                                  const void *links)
{
    const __m256i pairs = _mm256_maddubs_epi16(levels, _mm256_loadu_si256(links));
    return _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
}

/* Fires eight neurons from `start`, and returns their votes. */
TALUS_TARGET_AVX2 static inline __m256i fire_second(talus_hearts_neurons *neurons,
                                                    __m256i sums,
                                                    const talus_hearts_layers *layers,
                                                    unsigned start)
{
    const __m256i biased = _mm256_add_epi32(_mm256_srai_epi32(sums, LINK_SHIFT),
                                            widen_to_32(layers->biases + start));
    const __m256i levels = _mm256_max_epi32(biased, _mm256_setzero_si256());
    _mm256_storeu_si256((void *)(neurons->second + start), levels);
    /* A level is below 2^15, so the high half of each product is 0. */
    return _mm256_madd_epi16(levels, widen_to_32(layers->votes + start));
}

TALUS_TARGET_AVX2 static inline void rate_by_vectors(talus_hearts_thought *thought,
                                                     const talus_hearts_network *network)
{
    const talus_hearts_senses *senses = &thought->senses;
    const talus_hearts_layers *layers = &network->layers[senses->decision];
    const __m256i zero = _mm256_setzero_si256();
    layer position = {zero, zero, zero, zero};
    for (unsigned r = 0; r < senses->count; r++) {
        position = add_row(position, layers->rows[senses->position[r]]);
    }
    for (unsigned c = 0; c < senses->card_count; c++) {
        layer sums = position;
        for (unsigned r = 0; r < CARD_SENSES; r++) {
            sums = add_row(sums, layers->rows[senses->of_card[c][r]]);
        }
        fire_first(thought->neurons[c].first, sums.a, sums.b);
        fire_first(thought->neurons[c].first + 32, sums.c, sums.d);
    }
    for (unsigned c = 0; c < senses->card_count; c++) {
        talus_hearts_neurons *neurons = &thought->neurons[c];
        layer sums = {zero, zero, zero, zero};
        for (size_t group = 0; group < FIRST_WIDTH / 4; group++) {
            const int8_t(*links)[4] = network->packed[senses->decision][group];
            int32_t four = 0;
            memcpy(&four, neurons->first + 4 * group, sizeof four);
            const __m256i levels = _mm256_set1_epi32(four);
            sums = (layer){add_links(sums.a, levels, links),
                           add_links(sums.b, levels, links + 8),
                           add_links(sums.c, levels, links + 16),
                           add_links(sums.d, levels, links + 24)};
        }
        const __m256i votes =
            _mm256_add_epi32(_mm256_add_epi32(fire_second(neurons, sums.a, layers, 0),
                                              fire_second(neurons, sums.b, layers, 8)),
                             _mm256_add_epi32(fire_second(neurons, sums.c, layers, 16),
                                              fire_second(neurons, sums.d, layers, 24)));
        __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(votes),
                                    _mm256_extracti128_si256(votes, 1));
        sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
        sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1));
        thought->appeals[c] = _mm_cvtsi128_si32(sum);
    }
}
#else
#define rate_by_vectors rate_portably
#endif

void talus_hearts_rate(talus_hearts_thought *thought, const talus_hearts_network *network,
                       bool vector)
{
    (vector ? rate_by_vectors : rate_portably)(thought, network);
}

TALUS_TARGET_AVX2 static void consider_avx2(talus_hearts_thought *thought,
                                            const talus_hearts_state *state,
                                            const talus_hearts_actor *actor,
                                            uint64_t choices, bool passing)
{
    sense_all(&thought->senses, state, &actor->setting, choices, passing);
    rate_by_vectors(thought, actor->network);
}

static void consider_portably(talus_hearts_thought *thought,
                              const talus_hearts_state *state,
                              const talus_hearts_actor *actor, uint64_t choices,
                              bool passing)
{
    sense_all(&thought->senses, state, &actor->setting, choices, passing);
    rate_portably(thought, actor->network);
}

static inline void consider(talus_hearts_thought *thought,
                            const talus_hearts_state *state,
                            const talus_hearts_actor *actor, uint64_t choices,
                            bool passing)
{
    (actor->vector ? consider_avx2 : consider_portably)(thought, state, actor, choices,
                                                        passing);
}

void talus_hearts_think(talus_hearts_thought *thought, const talus_hearts_state *state,
                        const talus_hearts_actor *actor)
{
    consider(thought, state, actor, distinct_cards(state, legal_cards(state)), false);
}

void talus_hearts_think_of_pass(talus_hearts_thought *thought,
                                const talus_hearts_state *state, unsigned seat,
                                uint64_t chosen, const talus_hearts_actor *actor)
{
    talus_hearts_state lighter = *state;
    talus_hearts_actor passer = *actor;
    lighter.turn = seat;
    lighter.hands[seat] &= ~chosen;
    passer.setting.passes[seat] = chosen;
    consider(thought, &lighter, &passer, lighter.hands[seat], true);
}

void talus_hearts_thought_chances(double chances[RANKS],
                                  const talus_hearts_thought *thought)
{
    const unsigned count = thought->senses.card_count;
    int best = INT_MIN;
    for (unsigned i = 0; i < count; i++) {
        best = thought->appeals[i] > best ? thought->appeals[i] : best;
    }
    double sum = 0;
    for (unsigned i = 0; i < count; i++) {
        chances[i] = exponential((double)(thought->appeals[i] - best) / APPEAL_UNIT);
        sum += chances[i];
    }
    for (unsigned i = 0; i < count; i++) {
        chances[i] /= sum;
    }
}

unsigned talus_hearts_thought_draw(const talus_hearts_thought *thought,
                                   const talus_hearts_actor *actor, unsigned seat,
                                   unsigned step, uint64_t key)
{
    /* A card keeps its luck through a trick, whoever leads, so that lines stay alike. */
    const uint64_t start =
        talus_mix_bits(key + (step < DECK ? step / SEATS : step)) % LUCK_STARTS;
    const int16_t *luck = actor->network->luck + start;
    const int noisy = !(actor->greedy_seats >> seat & 1);
    int64_t best = INT64_MIN; /* the appeal in the high bits, the place in the low four */
    for (unsigned i = 0; i < thought->senses.card_count; i++) {
        const int appeal = thought->appeals[i] + noisy * luck[thought->senses.cards[i]];
        const int64_t entry = (int64_t)appeal * 16 + i;
        best = entry > best ? entry : best;
    }
    return (unsigned)((uint64_t)best % 16);
}

uint64_t talus_hearts_act_pass(const talus_hearts_state *state, unsigned seat,
                               uint64_t chosen, const talus_hearts_actor *actor,
                               uint64_t key)
{
    while (talus_bit_count(chosen) < PASSED) {
        talus_hearts_thought thought;
        talus_hearts_think_of_pass(&thought, state, seat, chosen, actor);
        chosen |= only(thought.senses.cards[talus_hearts_thought_draw(
            &thought, actor, seat, passing_step(seat, chosen), key)]);
    }
    return chosen;
}

void talus_hearts_act(talus_hearts_state *state, const talus_hearts_actor *actor,
                      unsigned played_count, uint64_t key)
{
    while (state->played_count < played_count && !is_settled(state)) {
        const uint64_t choices = distinct_cards(state, legal_cards(state));
        unsigned card = talus_lowest_bit(choices);
        if (choices & (choices - 1)) {
            talus_hearts_thought thought;
            consider(&thought, state, actor, choices, false);
            card = thought.senses.cards[talus_hearts_thought_draw(
                &thought, actor, state->turn, state->played_count, key)];
        }
        play_card(state, card);
    }
}
