/* Numbers keys of one size in the order they are first seen. Start at {.size = ...}. */
#ifndef TALUS_JUGGLE_CATALOGUE_H
#define TALUS_JUGGLE_CATALOGUE_H

#include <talus/base.h>

typedef struct {
    size_t size; /* of a key, in 16-bit words */
    uint16_t *keys;
    uint32_t count;
    size_t capacity;
    uint32_t *buckets; /* a key's number plus 1, or 0 */
    size_t bucket_count;
} talus_juggle_catalogue;

/* False without memory. `keys` may move. */
TALUS_MUST_CHECK bool talus_juggle_catalogue_number(uint32_t *number,
                                                    talus_juggle_catalogue *catalogue,
                                                    const void *key);

void talus_juggle_catalogue_clear(talus_juggle_catalogue *catalogue);

#endif
