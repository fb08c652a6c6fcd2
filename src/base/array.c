#include "base/array.h"

#include <stdlib.h>

void *talus_array_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity) {
        return items;
    }
    if (needed > SIZE_MAX / 4 / item_size) {
        return NULL;
    }
    size_t grown = *capacity < 4 ? 8 : *capacity * 2;
    if (grown < needed) {
        grown = needed;
    }
    void *moved = realloc(items, grown * item_size);
    if (moved) {
        *capacity = grown;
    }
    return moved;
}
