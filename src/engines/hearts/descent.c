/*
 * RMSProp, with one scale for each row. Every sum has a fixed order, so the weights are
 * the same with vector instructions and without.
 */
#include "engines/hearts/descent.h"

#include <stdlib.h>
#include <string.h>

#define MEMORY 0.99F
#define CAUTION 0.3F /* a row whose slopes are smaller than this moves less */
#define LINK_RATE 0.5F

enum {
    WEIGHTS = sizeof(talus_hearts_layers),
    ROWS = WEIGHTS / FIRST_WIDTH, /* the later layers count as rows too */
    LANE_COUNT = 8,
};

typedef union {
    struct {
        float rows[SENSE_ROWS][FIRST_WIDTH];
        float links[FIRST_WIDTH][SECOND_WIDTH];
        float biases[SECOND_WIDTH];
        float votes[SECOND_WIDTH];
    };
    float all[ROWS][FIRST_WIDTH];
} fine_layers;

typedef struct {
    fine_layers values; /* in the units of the bytes */
    fine_layers slopes;
    float scales[ROWS];
    bool is_touched[ROWS];
    float back_links[SECOND_WIDTH][FIRST_WIDTH];
    float link_slopes[SECOND_WIDTH][FIRST_WIDTH];
} pupil;

struct talus_hearts_descent {
    talus_hearts_network *network;
    bool vector;
    pupil pupils[DECISIONS];
};

static void turn_links(pupil *self, const talus_hearts_layers *layers)
{
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        for (unsigned k = 0; k < SECOND_WIDTH; k++) {
            self->back_links[k][i] = (float)layers->links[i][k] / LINK_UNIT;
        }
    }
}

talus_hearts_descent *talus_hearts_descent_new(talus_hearts_network *network, bool vector)
{
    talus_hearts_descent *descent = calloc(1, sizeof *descent);
    if (!descent) {
        return NULL;
    }
    descent->network = network;
    descent->vector = vector;
    for (unsigned decision = 0; decision < DECISIONS; decision++) {
        pupil *self = &descent->pupils[decision];
        const int8_t *bytes = (const int8_t *)&network->layers[decision];
        for (unsigned i = 0; i < WEIGHTS; i++) {
            self->values.all[i / FIRST_WIDTH][i % FIRST_WIDTH] = bytes[i];
        }
        turn_links(self, &network->layers[decision]);
    }
    return descent;
}

TALUS_ALWAYS_INLINE void add_scaled(float *restrict sums, const float *restrict terms,
                                    float scale)
{
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        sums[i] += scale * terms[i];
    }
}

TALUS_ALWAYS_INLINE void add_to_rows(pupil *self, const uint16_t *rows, unsigned count,
                                     const float slopes[FIRST_WIDTH])
{
    for (unsigned r = 0; r < count; r++) {
        add_scaled(self->slopes.rows[rows[r]], slopes, 1);
        self->is_touched[rows[r]] = true;
    }
}

/* Carries one card's slope back to the first layer. */
TALUS_ALWAYS_INLINE void carry_back(float first_slopes[FIRST_WIDTH], pupil *self,
                                    const talus_hearts_neurons *neurons, float slope)
{
    float levels[FIRST_WIDTH];
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        levels[i] = (float)neurons->first[i] / NEURON_UNIT;
        first_slopes[i] = 0;
    }
    uint64_t firing = 0;
    for (unsigned k = 0; k < SECOND_WIDTH; k++) {
        firing |= (uint64_t)(neurons->second[k] > 0) << k;
    }
    for (; firing; firing &= firing - 1) {
        const unsigned k = talus_lowest_bit(firing);
        const float second_slope = slope * self->values.votes[k] / VOTE_UNIT;
        self->slopes.votes[k] += slope * (float)neurons->second[k] / NEURON_UNIT;
        self->slopes.biases[k] += second_slope;
        add_scaled(self->link_slopes[k], levels, second_slope);
        add_scaled(first_slopes, self->back_links[k], second_slope);
    }
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        const int is_free = (neurons->first[i] > 0) & (neurons->first[i] < FULL_NEURON);
        first_slopes[i] *= (float)is_free;
    }
}

TALUS_ALWAYS_INLINE void add(pupil *self, const talus_hearts_thought *thought,
                             const float slopes[RANKS])
{
    const talus_hearts_senses *senses = &thought->senses;
    float position[FIRST_WIDTH] = {0};
    for (unsigned c = 0; c < senses->card_count; c++) {
        if (slopes[c] != 0) {
            float card[FIRST_WIDTH];
            carry_back(card, self, &thought->neurons[c], slopes[c]);
            add_to_rows(self, senses->of_card[c], CARD_SENSES, card);
            add_scaled(position, card, 1);
        }
    }
    add_to_rows(self, senses->position, senses->count, position);
}

TALUS_TARGET_AVX2 static void add_avx2(pupil *self, const talus_hearts_thought *thought,
                                       const float slopes[RANKS])
{
    add(self, thought, slopes);
}

void talus_hearts_descent_add(talus_hearts_descent *descent,
                              const talus_hearts_thought *thought,
                              const float slopes[RANKS])
{
    pupil *self = &descent->pupils[thought->senses.decision];
    if (descent->vector) {
        add_avx2(self, thought, slopes);
    } else {
        add(self, thought, slopes);
    }
}

TALUS_ALWAYS_INLINE void step_row(int8_t *restrict bytes, float *restrict values,
                                  float *restrict slopes, float *scale, float rate)
{
    float lanes[LANE_COUNT] = {0};
    for (unsigned i = 0; i < FIRST_WIDTH; i += LANE_COUNT) {
        for (unsigned lane = 0; lane < LANE_COUNT; lane++) {
            lanes[lane] += slopes[i + lane] * slopes[i + lane];
        }
    }
    float square = 0;
    for (unsigned lane = 0; lane < LANE_COUNT; lane++) {
        square += lanes[lane] / FIRST_WIDTH;
    }
    *scale = *scale > 0 ? MEMORY * *scale + (1 - MEMORY) * square : square;
    const float stride = rate / sqrtf(*scale + CAUTION * CAUTION);
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        const float moved = values[i] + stride * slopes[i];
        const float capped = moved < INT8_MAX ? moved : INT8_MAX;
        values[i] = capped > -INT8_MAX ? capped : -INT8_MAX;
        slopes[i] = 0;
    }
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        bytes[i] = (int8_t)((int)(values[i] + 128.5F) - 128);
    }
}

TALUS_ALWAYS_INLINE void step(pupil *self, talus_hearts_layers *layers, float rate)
{
    for (unsigned i = 0; i < FIRST_WIDTH; i++) {
        for (unsigned k = 0; k < SECOND_WIDTH; k++) {
            self->slopes.links[i][k] = self->link_slopes[k][i];
        }
    }
    memset(self->link_slopes, 0, sizeof self->link_slopes);
    for (size_t row = 0; row < ROWS; row++) {
        if (row >= SENSE_ROWS || self->is_touched[row]) {
            step_row((int8_t *)layers + row * FIRST_WIDTH, self->values.all[row],
                     self->slopes.all[row], &self->scales[row],
                     rate * (row < SENSE_ROWS ? ROW_UNIT : LINK_RATE * LINK_UNIT));
            self->is_touched[row] = false;
        }
    }
    turn_links(self, layers);
}

TALUS_TARGET_AVX2 static void step_avx2(pupil *self, talus_hearts_layers *layers,
                                        float rate)
{
    step(self, layers, rate);
}

void talus_hearts_descent_step(talus_hearts_descent *descent, float rate)
{
    for (unsigned decision = 0; decision < DECISIONS; decision++) {
        talus_hearts_layers *layers = &descent->network->layers[decision];
        if (descent->vector) {
            step_avx2(&descent->pupils[decision], layers, rate);
        } else {
            step(&descent->pupils[decision], layers, rate);
        }
    }
    talus_hearts_network_pack(descent->network);
}
