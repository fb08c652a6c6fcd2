/*
 * The stored play of a party. A position is its scores, from the mover's round the table,
 * read as the digits of a number in base `goal`.
 */
#ifndef TALUS_PIGS_PARTY_PLANS_H
#define TALUS_PIGS_PARTY_PLANS_H

#include <stdatomic.h>

#include "engines/pigs/circle.h"

typedef struct {
    size_t position;
    talus_pigs_choices plan;
    double chance;
} talus_pigs_second_plan;

struct talus_pigs_party {
    talus_pigs_game game; /* within the goal */
    talus_pigs_party_summary summary;
    size_t layer_size; /* positions with one score for the mover */
    /* Each first plan, in as few bytes as its layer needs. */
    uint8_t *plans;
    size_t layer_starts[TALUS_PIGS_MAX_PARTY_GOAL + 1];
    talus_pigs_second_plan *seconds;
    size_t second_count;
    size_t second_capacity;
    atomic_bool is_storing; /* a thread is adding to `seconds` */
};

/* Lays out the plans of a party that has its game and players. Returns their bytes. */
size_t talus_pigs_party_lay_out(talus_pigs_party *party);

/* Threads may store different positions at once. False without memory. */
TALUS_MUST_CHECK bool talus_pigs_party_store(talus_pigs_party *party, size_t position,
                                             const talus_pigs_seat *seat);

/* Call it after storing, before second plans are loaded. */
void talus_pigs_party_sort(talus_pigs_party *party);

/* Sets the first plan, and returns whether a second was stored with it. */
bool talus_pigs_party_load(talus_pigs_choices *plan, const talus_pigs_party *party,
                           size_t position);

/* For a position that has one. */
const talus_pigs_second_plan *talus_pigs_party_second(const talus_pigs_party *party,
                                                      size_t position);

#endif
