/* What the quick search has proved. Keys are whole, so a match is never an accident. */
#ifndef TALUS_CGT_QUICK_TABLE_H
#define TALUS_CGT_QUICK_TABLE_H

#include <stdatomic.h>

#include "engines/cgt/quick/quick.h"

enum {
    TALUS_CGT_QUICK_WAYS = 3,
    TALUS_CGT_QUICK_BUSY_SLOTS = 1 << 12
};

typedef enum {
    TALUS_CGT_QUICK_UNKNOWN,
    TALUS_CGT_QUICK_LOSS,
    TALUS_CGT_QUICK_WIN
} talus_cgt_quick_verdict;

/* One cache line. A win with some spare moves is a win with more. */
typedef struct {
    uint64_t keys[TALUS_CGT_QUICK_WAYS][2];
    int16_t wins_from[TALUS_CGT_QUICK_WAYS];
    int16_t loses_to[TALUS_CGT_QUICK_WAYS];
    uint8_t
        costs[TALUS_CGT_QUICK_WAYS]; /* the bits in its count of nodes; 0 if it is free */
    atomic_bool is_taken;
} talus_cgt_quick_bucket;

typedef struct talus_cgt_quick_table {
    const talus_cgt_quick_game *game;
    talus_cgt_quick_knowledge *knowledge;
    void *memory;
    talus_cgt_quick_bucket *buckets; /* aligned, within `memory` */
    size_t bucket_count;             /* a power of two */
    uint64_t stored;                 /* since it was emptied */
    bool is_shared;
    bool is_spoilt; /* a failure may have left a false proof in it */
    talus_cgt_quick_state *arenas[TALUS_MAX_THREADS];
    _Atomic uint32_t
        busy[TALUS_CGT_QUICK_BUSY_SLOTS]; /* hashes of states being searched */
} talus_cgt_quick_table;

static inline talus_cgt_quick_bucket *
talus_cgt_quick_bucket_of(const talus_cgt_quick_table *table, const uint64_t key[2])
{
    return &table->buckets[talus_cgt_quick_hash(key) & (table->bucket_count - 1)];
}

static inline talus_cgt_quick_bucket *
talus_cgt_quick_take(const talus_cgt_quick_table *table, const uint64_t key[2])
{
    talus_cgt_quick_bucket *bucket = talus_cgt_quick_bucket_of(table, key);
    while (table->is_shared &&
           atomic_exchange_explicit(&bucket->is_taken, true, memory_order_acquire)) {
    }
    return bucket;
}

static inline void talus_cgt_quick_release(const talus_cgt_quick_table *table,
                                           talus_cgt_quick_bucket *bucket)
{
    if (table->is_shared) {
        atomic_store_explicit(&bucket->is_taken, false, memory_order_release);
    }
}

/* The way that holds the key, or TALUS_CGT_QUICK_WAYS. */
static inline size_t talus_cgt_quick_find(const talus_cgt_quick_bucket *bucket,
                                          const uint64_t key[2])
{
    size_t way = 0;
    while (way < TALUS_CGT_QUICK_WAYS &&
           ((bucket->keys[way][0] ^ key[0]) | (bucket->keys[way][1] ^ key[1]) |
            !bucket->costs[way])) {
        way++;
    }
    return way;
}

static inline talus_cgt_quick_verdict
talus_cgt_quick_recall(const talus_cgt_quick_table *table,
                       const talus_cgt_quick_state *state)
{
    talus_cgt_quick_bucket *bucket = talus_cgt_quick_take(table, state->words);
    const size_t way = talus_cgt_quick_find(bucket, state->words);
    const talus_cgt_quick_verdict verdict =
        way == TALUS_CGT_QUICK_WAYS              ? TALUS_CGT_QUICK_UNKNOWN
        : state->spare >= bucket->wins_from[way] ? TALUS_CGT_QUICK_WIN
        : state->spare <= bucket->loses_to[way]  ? TALUS_CGT_QUICK_LOSS
                                                 : TALUS_CGT_QUICK_UNKNOWN;
    talus_cgt_quick_release(table, bucket);
    return verdict;
}

/* The key's way; or the cheapest, cleared for it. */
static inline size_t talus_cgt_quick_claim(talus_cgt_quick_bucket *bucket,
                                           const uint64_t key[2])
{
    size_t way = talus_cgt_quick_find(bucket, key);
    if (way == TALUS_CGT_QUICK_WAYS) {
        way = bucket->costs[1] < bucket->costs[0];
        way = bucket->costs[2] < bucket->costs[way] ? 2 : way;
        bucket->keys[way][0] = key[0];
        bucket->keys[way][1] = key[1];
        bucket->wins_from[way] = INT16_MAX;
        bucket->loses_to[way] = INT16_MIN;
        bucket->costs[way] = 1;
    }
    return way;
}

/* search.c */

/* Whether the player to move wins. The table grows as the search needs. */
bool talus_cgt_quick_search(talus_cgt *cgt, const talus_cgt_quick_state *root);

/* Swaps the first state of the highest score to the front. */
void talus_cgt_quick_raise_best(talus_cgt_quick_state *states, size_t count);

#endif
