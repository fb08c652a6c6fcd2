/* Names the throws that make a pattern invalid. */
#include "engines/juggle/pattern.h"

#include <stdlib.h>

enum {
    MAX_COLLISIONS = 10
};

typedef struct {
    size_t slot;
    unsigned beat; /* the first on which every throw into the slot has been made */
} crowded_slot;

static int compare_crowded(const void *a, const void *b)
{
    const crowded_slot *first = a;
    const crowded_slot *second = b;
    if (first->beat != second->beat) {
        return first->beat < second->beat ? -1 : 1;
    }
    return first->slot < second->slot ? -1 : 1;
}

static talus_juggle_collision describe(const talus_juggle_pattern *pattern,
                                       crowded_slot crowded)
{
    talus_juggle_collision collision = {.beat = crowded.beat};
    for (size_t i = 0; i < pattern->count; i++) {
        const talus_juggle_throw *throw = &pattern->tosses[i].is;
        if (throw->height > 0) {
            collision.room += talus_juggle_source(pattern, throw) == crowded.slot;
            collision.throw_count += talus_juggle_target(pattern, throw) == crowded.slot;
        }
    }
    talus_juggle_throw *throws =
        talus_arena_allocate(pattern->arena, collision.throw_count, sizeof *throws);
    const char **spellings =
        talus_arena_allocate(pattern->arena, collision.throw_count, sizeof *spellings);
    size_t count = 0;
    for (size_t i = 0; throws && spellings && i < pattern->count; i++) {
        talus_juggle_throw throw = pattern->tosses[i].is;
        if (throw.height > 0 && talus_juggle_target(pattern, &throw) == crowded.slot) {
            throw.beat = crowded.beat - throw.height;
            spellings[count] = talus_juggle_format_throw(pattern, &throw);
            throws[count++] = throw;
        }
    }
    collision.throws = throws;
    collision.spellings = spellings;
    return collision;
}

/* If the hands swap on each repeat, every collision has a later mirror image. */
static bool is_mirror_image(const talus_juggle_pattern *pattern,
                            const crowded_slot *slots, size_t slot)
{
    const size_t count = talus_juggle_slot_count(pattern);
    const size_t image = ((slot + count / 2) % count) ^ 1;
    return pattern->cycle != pattern->period && slots[image].beat < slots[slot].beat;
}

void talus_juggle_find_collisions(talus_juggle_check *check,
                                  const talus_juggle_pattern *pattern)
{
    const size_t slot_count = talus_juggle_slot_count(pattern);
    const int *surplus = talus_juggle_surplus(pattern);
    crowded_slot *slots = talus_arena_allocate(pattern->arena, slot_count, sizeof *slots);
    crowded_slot *crowded =
        talus_arena_allocate(pattern->arena, pattern->count, sizeof *crowded);
    talus_juggle_collision *collisions =
        talus_arena_allocate(pattern->arena, MAX_COLLISIONS, sizeof *collisions);
    if (!surplus || !slots || !crowded || !collisions) {
        return;
    }
    for (size_t i = 0; i < pattern->count; i++) {
        const talus_juggle_throw *throw = &pattern->tosses[i].is;
        const size_t slot = talus_juggle_target(pattern, throw);
        if (throw->height > 0 && throw->beat + throw->height > slots[slot].beat) {
            slots[slot] = (crowded_slot){slot, throw->beat + throw->height};
        }
    }
    size_t count = 0;
    for (size_t slot = 0; slot < slot_count; slot++) {
        if (surplus[slot] > 0 && !is_mirror_image(pattern, slots, slot)) {
            crowded[count++] = slots[slot];
        }
    }
    qsort(crowded, count, sizeof *crowded, compare_crowded);
    check->collisions = collisions;
    check->collision_count = count < MAX_COLLISIONS ? count : MAX_COLLISIONS;
    for (size_t i = 0; i < check->collision_count; i++) {
        collisions[i] = describe(pattern, crowded[i]);
    }
}
