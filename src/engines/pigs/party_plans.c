/* Every plan rolls at a total of 0, so that bit is free to mark a second plan. */
#include "engines/pigs/party_plans.h"

#include <stdlib.h>

#include "base/array.h"

static size_t plan_bytes(const talus_pigs_party *party, size_t me)
{
    return (party->game.goal - me + 7) / 8;
}

size_t talus_pigs_party_lay_out(talus_pigs_party *party)
{
    party->layer_size = 1;
    for (unsigned seat = 1; seat < party->summary.players; seat++) {
        party->layer_size *= party->game.goal;
    }
    for (unsigned me = 0; me < party->game.goal; me++) {
        party->layer_starts[me + 1] =
            party->layer_starts[me] + party->layer_size * plan_bytes(party, me);
    }
    return party->layer_starts[party->game.goal];
}

static uint8_t *find_plan(size_t *size, const talus_pigs_party *party, size_t position)
{
    const size_t me = position / party->layer_size;
    *size = plan_bytes(party, me);
    return party->plans + party->layer_starts[me] + position % party->layer_size * *size;
}

bool talus_pigs_party_store(talus_pigs_party *party, size_t position,
                            const talus_pigs_seat *seat)
{
    size_t size = 0;
    uint8_t *bytes = find_plan(&size, party, position);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(seat->plans[0].words[i / 8] >> i % 8 * 8);
    }
    if (!(seat->second_chance > 0)) {
        return true;
    }
    while (atomic_exchange(&party->is_storing, true)) {
        /* Second plans are rare, and storing one is brief. */
    }
    talus_pigs_second_plan *seconds =
        talus_array_reserve(party->seconds, &party->second_capacity,
                            party->second_count + 1, sizeof *seconds);
    if (seconds) {
        party->seconds = seconds;
        seconds[party->second_count++] =
            (talus_pigs_second_plan){position, seat->plans[1], seat->second_chance};
        bytes[0] &= 0xFE;
    }
    party->is_storing = false;
    return seconds != NULL;
}

static int by_position(const void *a, const void *b)
{
    const size_t first = ((const talus_pigs_second_plan *)a)->position;
    const size_t second = ((const talus_pigs_second_plan *)b)->position;
    return (first > second) - (first < second);
}

void talus_pigs_party_sort(talus_pigs_party *party)
{
    if (party->second_count > 0) {
        qsort(party->seconds, party->second_count, sizeof *party->seconds, by_position);
    }
}

bool talus_pigs_party_load(talus_pigs_choices *plan, const talus_pigs_party *party,
                           size_t position)
{
    size_t size = 0;
    const uint8_t *bytes = find_plan(&size, party, position);
    *plan = (talus_pigs_choices){{1}};
    for (size_t i = 0; i < size; i++) {
        plan->words[i / 8] |= (uint64_t)bytes[i] << i % 8 * 8;
    }
    return bytes[0] % 2 == 0;
}

const talus_pigs_second_plan *talus_pigs_party_second(const talus_pigs_party *party,
                                                      size_t position)
{
    const talus_pigs_second_plan wanted = {.position = position};
    return bsearch(&wanted, party->seconds, party->second_count, sizeof wanted,
                   by_position);
}

void talus_pigs_party_plans(talus_pigs_party_turn *turn, const talus_pigs_party *party,
                            const unsigned *scores)
{
    size_t position = 0;
    for (unsigned seat = 0; seat < party->summary.players; seat++) {
        position = position * party->game.goal + scores[seat];
    }
    talus_pigs_choices first;
    const talus_pigs_second_plan *second = talus_pigs_party_load(&first, party, position)
                                               ? talus_pigs_party_second(party, position)
                                               : NULL;
    turn->second_chance = second ? second->chance : 0;
    for (unsigned total = 0; scores[0] + total < party->game.goal; total++) {
        turn->rolls[0][total] = talus_pigs_choice(first.words, total);
        turn->rolls[1][total] =
            talus_pigs_choice(second ? second->plan.words : first.words, total);
    }
}

talus_pigs_party_summary talus_pigs_party_summarise(const talus_pigs_party *party)
{
    return party->summary;
}

void talus_pigs_party_free(talus_pigs_party *party)
{
    if (party) {
        free(party->plans);
        free(party->seconds);
        free(party);
    }
}
