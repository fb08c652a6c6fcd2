#include "engines/juggle/search/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/bits.h"

static uint32_t *find_bucket(const talus_juggle_catalogue *catalogue, const uint16_t *key)
{
    const size_t size = catalogue->size;
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = hash * 1000003 + key[i];
    }
    for (size_t at = (size_t)talus_mix_bits(hash);; at++) {
        uint32_t *bucket = &catalogue->buckets[at & (catalogue->bucket_count - 1)];
        if (*bucket == 0 || memcmp(catalogue->keys + (*bucket - 1) * size, key,
                                   size * sizeof *key) == 0) {
            return bucket;
        }
    }
}

static bool grow(talus_juggle_catalogue *catalogue)
{
    const size_t count = catalogue->bucket_count ? 2 * catalogue->bucket_count : 256;
    uint16_t *keys = talus_array_reserve(catalogue->keys, &catalogue->capacity, count / 2,
                                         catalogue->size * sizeof *keys);
    if (!keys) {
        return false;
    }
    catalogue->keys = keys;
    uint32_t *buckets = calloc(count, sizeof *buckets);
    if (!buckets) {
        return false;
    }
    free(catalogue->buckets);
    catalogue->buckets = buckets;
    catalogue->bucket_count = count;
    for (uint32_t i = 0; i < catalogue->count; i++) {
        *find_bucket(catalogue, keys + i * catalogue->size) = i + 1;
    }
    return true;
}

bool talus_juggle_catalogue_number(uint32_t *number, talus_juggle_catalogue *catalogue,
                                   const void *key)
{
    if (catalogue->count == catalogue->bucket_count / 2 && !grow(catalogue)) {
        return false;
    }
    uint32_t *bucket = find_bucket(catalogue, key);
    if (*bucket == 0) {
        memcpy(catalogue->keys + catalogue->count * catalogue->size, key,
               catalogue->size * sizeof *catalogue->keys);
        *bucket = ++catalogue->count;
    }
    *number = *bucket - 1;
    return true;
}

void talus_juggle_catalogue_clear(talus_juggle_catalogue *catalogue)
{
    free(catalogue->keys);
    free(catalogue->buckets);
}
