#include "engines/hearts/deals.h"

#include <string.h>

enum {
    MAX_UNSEEN = OPPONENTS * RANKS,
    SHARED_BY_ALL = 3
};

/* How many cards of each group go to each opponent. */
typedef struct {
    int of[DEAL_GROUPS][OPPONENTS];
} share_table;

/* False if the split leaves someone with too many cards. */
static bool find_shares(share_table *shares, const talus_hearts_deals *deals,
                        const uint8_t split[OPPONENTS])
{
    *shares = (share_table){{{0}}};
    for (unsigned g = 0; g < OPPONENTS; g++) {
        shares->of[g][g] = split[g];
        shares->of[g][(g + 1) % OPPONENTS] =
            (int)talus_bit_count(deals->groups[g]) - split[g];
    }
    bool fits = true;
    for (unsigned who = 0; who < OPPONENTS; who++) {
        shares->of[SHARED_BY_ALL][who] = (int)deals->room[who] - shares->of[0][who] -
                                         shares->of[1][who] - shares->of[2][who];
        fits &= shares->of[SHARED_BY_ALL][who] >= 0;
    }
    return fits;
}

static void list_splits(talus_hearts_deals *deals)
{
    uint64_t choose[MAX_UNSEEN + 1][RANKS + 1] = {{1}};
    for (unsigned n = 1; n <= MAX_UNSEEN; n++) {
        choose[n][0] = 1;
        for (unsigned k = 1; k <= RANKS; k++) {
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        }
    }
    unsigned options[OPPONENTS];
    for (unsigned g = 0; g < OPPONENTS; g++) {
        options[g] = count_to(deals->groups[g], deals->room[g]) + 1;
    }
    for (unsigned i = 0; i < options[0] * options[1] * options[2]; i++) {
        const uint8_t split[OPPONENTS] = {(uint8_t)(i % options[0]),
                                          (uint8_t)(i / options[0] % options[1]),
                                          (uint8_t)(i / options[0] / options[1])};
        share_table shares;
        if (!find_shares(&shares, deals, split)) {
            continue;
        }
        uint64_t ways = 1;
        for (unsigned g = 0; g < DEAL_GROUPS; g++) {
            const int *share = shares.of[g];
            ways *= choose[share[0] + share[1] + share[2]][share[0]] *
                    choose[share[1] + share[2]][share[1]];
        }
        deals->count += ways;
        deals->running_count[deals->split_count] = deals->count;
        memcpy(deals->splits[deals->split_count++], split, sizeof split);
    }
}

void talus_hearts_deals_init(talus_hearts_deals *deals, const talus_hearts_limits *limits)
{
    const uint64_t *possible = limits->possible;
    const uint64_t unseen = limits->unseen;
    bool fits =
        !(unseen & ~(possible[0] | possible[1] | possible[2])) &&
        talus_bit_count(unseen) == limits->sizes[0] + limits->sizes[1] + limits->sizes[2];
    for (unsigned who = 0; who < OPPONENTS; who++) {
        const uint64_t next = possible[(who + 1) % OPPONENTS];
        const uint64_t his = unseen & possible[who] & ~possible[(who + 2) % OPPONENTS];
        deals->certain[who] = his & ~next;
        deals->groups[who] = his & next;
        deals->room[who] = limits->sizes[who] - talus_bit_count(deals->certain[who]);
        fits &= talus_bit_count(deals->certain[who]) <= limits->sizes[who];
    }
    deals->groups[SHARED_BY_ALL] = unseen & possible[0] & possible[1] & possible[2];
    deals->count = 0;
    deals->split_count = 0;
    if (fits) {
        list_splits(deals);
    }
}

void talus_hearts_deals_with(uint64_t counts[CARD_SLOTS][OPPONENTS],
                             const talus_hearts_deals *deals)
{
    /* Summed over deals, the cards of each group that each opponent holds. */
    uint64_t held[DEAL_GROUPS][OPPONENTS] = {{0}};
    for (unsigned i = 0; i < deals->split_count; i++) {
        const uint64_t ways =
            deals->running_count[i] - (i ? deals->running_count[i - 1] : 0);
        share_table shares;
        find_shares(&shares, deals, deals->splits[i]);
        for (unsigned g = 0; g < DEAL_GROUPS; g++) {
            for (unsigned who = 0; who < OPPONENTS; who++) {
                held[g][who] += ways * (uint64_t)shares.of[g][who];
            }
        }
    }
    for (unsigned card = 0; card < CARD_SLOTS; card++) {
        for (unsigned who = 0; who < OPPONENTS; who++) {
            counts[card][who] = deals->certain[who] & only(card) ? deals->count : 0;
            for (unsigned g = 0; g < DEAL_GROUPS; g++) {
                if (deals->groups[g] & only(card)) {
                    counts[card][who] = held[g][who] / talus_bit_count(deals->groups[g]);
                }
            }
        }
    }
}

/*
 * A word whose successive products with n, n - 1, ... have exactly uniform high halves,
 * for `draws` of them (Brackett-Rozinsky and Lemire's batched draws, 2024).
 */
static uint64_t word_for_draws(talus_rng *rng, unsigned n, unsigned draws)
{
    uint64_t outcomes = 1;
    for (unsigned i = 0; i < draws; i++) {
        outcomes *= n - i;
    }
    for (;;) {
        const uint64_t word = talus_rng_next(rng);
        const uint64_t left_over = word * outcomes;
        if (left_over >= outcomes || left_over >= (0 - outcomes) % outcomes) {
            return word;
        }
    }
}

/* Each card in turn takes one of the places that are still empty. */
static void deal_group(uint64_t hands[OPPONENTS], uint64_t cards,
                       const int share[OPPONENTS], talus_rng *rng)
{
    enum {
        DRAWS_A_WORD = 10
    }; /* 39^10 is far below 2^64 */
    const uint64_t group = cards;
    uint64_t first = 0;
    uint64_t first_two = 0;
    uint64_t first_places = (uint64_t)share[0];
    uint64_t first_two_places = first_places + (uint64_t)share[1];
    for (unsigned places = (unsigned)(share[0] + share[1] + share[2]); places > 0;) {
        const unsigned draws = at_most(places, DRAWS_A_WORD);
        uint64_t word = word_for_draws(rng, places, draws);
        for (unsigned i = 0; i < draws; i++) {
            const talus_uint128 product = (talus_uint128)word * places--;
            const uint64_t place = (uint64_t)(product >> 64);
            const uint64_t card = cards & (0 - cards);
            const uint64_t in_first = place < first_places;
            const uint64_t in_first_two = place < first_two_places;
            first |= card & (0 - in_first);
            first_two |= card & (0 - in_first_two);
            first_places -= in_first;
            first_two_places -= in_first_two;
            cards ^= card;
            word = (uint64_t)product;
        }
    }
    hands[0] |= first;
    hands[1] |= first_two ^ first;
    hands[2] |= group ^ first_two;
}

void talus_hearts_deals_draw(uint64_t hands[OPPONENTS], const talus_hearts_deals *deals,
                             talus_rng *rng)
{
    const uint64_t pick = deals->split_count > 1 ? talus_rng_below(rng, deals->count) : 0;
    unsigned split = 0;
    for (unsigned span = deals->split_count; span > 1; span -= span / 2) {
        split += deals->running_count[split + span / 2 - 1] <= pick ? span / 2 : 0;
    }
    share_table shares;
    find_shares(&shares, deals, deals->splits[split]);
    memcpy(hands, deals->certain, sizeof deals->certain);
    for (unsigned g = 0; g < DEAL_GROUPS; g++) {
        deal_group(hands, deals->groups[g], shares.of[g], rng);
    }
}
