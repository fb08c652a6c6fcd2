/*
 * The policy network. The rows of a position and of one card add up to a first layer; a
 * second layer and a weighted sum then give that card's appeal. Cards are chosen with
 * chances in proportion to e^appeal. All of it is whole numbers, so the vector and the
 * portable code agree exactly.
 */
#ifndef TALUS_HEARTS_NETWORK_H
#define TALUS_HEARTS_NETWORK_H

#include "engines/hearts/senses.h"

enum {
    FIRST_WIDTH = 64,
    SECOND_WIDTH = 32,
    /* How many of each whole number make 1. */
    ROW_UNIT = 128,
    NEURON_UNIT = 64,
    LINK_UNIT = 64,
    VOTE_UNIT = 16,
    APPEAL_UNIT = NEURON_UNIT * VOTE_UNIT,
    FULL_NEURON = 127,
    LUCK_STARTS = 4096,
};

typedef struct {
    int8_t rows[SENSE_ROWS][FIRST_WIDTH];
    int8_t links[FIRST_WIDTH][SECOND_WIDTH];
    int8_t biases[SECOND_WIDTH]; /* in NEURON_UNITs */
    int8_t votes[SECOND_WIDTH];
} talus_hearts_layers;

typedef struct {
    talus_hearts_layers layers[DECISIONS];
    /* The links from four neurons side by side, as the vector code multiplies them. */
    int8_t packed[DECISIONS][FIRST_WIDTH / 4][SECOND_WIDTH][4];
    /* As the portable code multiplies them, and then a row of zeros. */
    int16_t wide[DECISIONS][FIRST_WIDTH + 1][SECOND_WIDTH];
    /* Gumbel's distribution: the best of appeal + luck is a draw from the policy. */
    int16_t luck[LUCK_STARTS + CARD_SLOTS];
} talus_hearts_network;

/* Sets `luck`, once. */
void talus_hearts_network_init(talus_hearts_network *network);

/* Sets `packed` and `wide`, after any change to the layers. */
void talus_hearts_network_pack(talus_hearts_network *network);

/* The network as the player of all four seats of one hand. */
typedef struct {
    const talus_hearts_network *network;
    talus_hearts_setting setting;
    unsigned greedy_seats; /* a bit for each seat that always plays its likeliest card */
    bool vector;           /* talus_use_avx2; the cards chosen are the same */
} talus_hearts_actor;

typedef struct {
    uint8_t first[FIRST_WIDTH];
    int32_t second[SECOND_WIDTH];
} talus_hearts_neurons;

/* One decision, with the workings that training needs. */
typedef struct {
    talus_hearts_senses senses;
    int appeals[RANKS];
    talus_hearts_neurons neurons[RANKS];
} talus_hearts_thought;

/* Rates the cards of a thought whose senses are set. */
void talus_hearts_rate(talus_hearts_thought *thought, const talus_hearts_network *network,
                       bool vector);

/* Rates the distinct legal cards of the seat to play. */
void talus_hearts_think(talus_hearts_thought *thought, const talus_hearts_state *state,
                        const talus_hearts_actor *actor);

/* Rates the cards of `seat` as the next of its pass, after those `chosen`. */
void talus_hearts_think_of_pass(talus_hearts_thought *thought,
                                const talus_hearts_state *state, unsigned seat,
                                uint64_t chosen, const talus_hearts_actor *actor);

/* The policy's chance of each card of the thought. */
void talus_hearts_thought_chances(double chances[RANKS],
                                  const talus_hearts_thought *thought);

/* The place in the thought of the card that `seat` draws at this step of the hand. */
unsigned talus_hearts_thought_draw(const talus_hearts_thought *thought,
                                   const talus_hearts_actor *actor, unsigned seat,
                                   unsigned step, uint64_t key);

/* The step of a hand at which `seat` adds a card to those `chosen` for its pass. */
static inline unsigned passing_step(unsigned seat, uint64_t chosen)
{
    return DECK + PASSED * seat + talus_bit_count(chosen);
}

/* Adds to `chosen` until it is a whole pass. */
uint64_t talus_hearts_act_pass(const talus_hearts_state *state, unsigned seat,
                               uint64_t chosen, const talus_hearts_actor *actor,
                               uint64_t key);

/*
 * Plays until `played_count` cards are out or the scores are settled. `key` fixes the
 * luck of each step, so that two lines of play with one key meet the same luck.
 */
void talus_hearts_act(talus_hearts_state *state, const talus_hearts_actor *actor,
                      unsigned played_count, uint64_t key);

#endif
