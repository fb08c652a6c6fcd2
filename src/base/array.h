/* Growth of heap arrays, with the size arithmetic checked. */
#ifndef TALUS_BASE_ARRAY_H
#define TALUS_BASE_ARRAY_H

#include <talus/base.h>

/*
 * Returns `items` with room for `needed` of them, at least doubling `*capacity` if it
 * has to grow. Returns NULL without memory; `items` and `*capacity` then stay valid.
 */
TALUS_MUST_CHECK void *talus_array_reserve(void *items, size_t *capacity, size_t needed,
                                           size_t item_size);

#endif
