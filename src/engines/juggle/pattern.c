#include "engines/juggle/pattern.h"

#include <stdlib.h>
#include <string.h>

talus_juggle_pattern talus_juggle_blank(const talus_juggle_pattern *model)
{
    return (talus_juggle_pattern){
        .jugglers = model->jugglers, .timing = model->timing, .arena = model->arena};
}

void talus_juggle_add(talus_juggle_pattern *pattern, talus_juggle_toss toss)
{
    if (pattern->count == pattern->capacity) {
        const size_t capacity = 2 * pattern->capacity + 2;
        talus_juggle_toss *tosses =
            talus_arena_allocate(pattern->arena, capacity, sizeof *tosses);
        if (!tosses) {
            return;
        }
        if (pattern->count > 0) {
            memcpy(tosses, pattern->tosses, pattern->count * sizeof *tosses);
        }
        pattern->tosses = tosses;
        pattern->capacity = capacity;
    }
    pattern->tosses[pattern->count++] = toss;
}

size_t talus_juggle_first_on(const talus_juggle_pattern *pattern, unsigned beat)
{
    size_t low = 0;
    size_t high = pattern->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (pattern->tosses[middle].is.beat < beat) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int compare_tosses(const void *a, const void *b)
{
    const talus_juggle_toss *pair[] = {a, b};
    size_t slots[2];
    for (size_t i = 0; i < 2; i++) {
        const talus_juggle_throw *throw = &pair[i]->is;
        slots[i] = talus_juggle_slot(TALUS_JUGGLE_MAX_JUGGLERS, throw->beat,
                                     throw->juggler, throw->hand);
    }
    if (slots[0] != slots[1]) {
        return slots[0] < slots[1] ? -1 : 1;
    }
    return (int)pair[0]->place - (int)pair[1]->place;
}

void talus_juggle_sort(talus_juggle_pattern *pattern, size_t first)
{
    if (pattern->count > first) {
        qsort(pattern->tosses + first, pattern->count - first, sizeof *pattern->tosses,
              compare_tosses);
    }
}

void talus_juggle_append(talus_juggle_pattern *pattern,
                         const talus_juggle_pattern *source, unsigned first,
                         unsigned beats, bool mirrored)
{
    const size_t old_count = pattern->count;
    const size_t end = talus_juggle_first_on(source, first + beats);
    for (size_t i = talus_juggle_first_on(source, first); i < end; i++) {
        talus_juggle_toss toss = source->tosses[i];
        toss.is.beat += pattern->cycle - first;
        toss.is.hand = talus_juggle_swap(toss.is.hand, mirrored);
        toss.is.to_hand = talus_juggle_swap(toss.is.to_hand, mirrored);
        talus_juggle_add(pattern, toss);
    }
    if (mirrored) {
        talus_juggle_sort(pattern, old_count);
    }
    pattern->cycle += beats;
    pattern->period = pattern->cycle;
}

void talus_juggle_add_mirror_image(talus_juggle_pattern *pattern)
{
    const unsigned period = pattern->period;
    talus_juggle_append(pattern, pattern, 0, period, true);
    pattern->period = period;
}

unsigned talus_juggle_highest(const talus_juggle_pattern *pattern)
{
    unsigned highest = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        if (pattern->tosses[i].is.height > highest) {
            highest = pattern->tosses[i].is.height;
        }
    }
    return highest;
}

unsigned talus_juggle_throw_sum(const talus_juggle_pattern *pattern)
{
    unsigned sum = 0;
    for (size_t i = talus_juggle_first_on(pattern, pattern->period); i-- > 0;) {
        sum += pattern->tosses[i].is.height;
    }
    return sum;
}

unsigned talus_juggle_objects(const talus_juggle_pattern *pattern)
{
    return pattern->period ? talus_juggle_throw_sum(pattern) / pattern->period : 0;
}

size_t talus_juggle_source(const talus_juggle_pattern *pattern,
                           const talus_juggle_throw *throw)
{
    return talus_juggle_slot(pattern->jugglers, throw->beat, throw->juggler, throw->hand);
}

size_t talus_juggle_target(const talus_juggle_pattern *pattern,
                           const talus_juggle_throw *throw)
{
    return talus_juggle_slot(pattern->jugglers,
                             (throw->beat + throw->height) % pattern->cycle,
                             throw->to_juggler, throw->to_hand);
}

size_t talus_juggle_slot_count(const talus_juggle_pattern *pattern)
{
    return talus_juggle_slot(pattern->jugglers, pattern->cycle, 0, TALUS_JUGGLE_RIGHT);
}

int *talus_juggle_surplus(const talus_juggle_pattern *pattern)
{
    int *surplus = talus_arena_allocate(pattern->arena, talus_juggle_slot_count(pattern),
                                        sizeof(int));
    for (size_t i = 0; surplus && i < pattern->count; i++) {
        surplus[talus_juggle_target(pattern, &pattern->tosses[i].is)]++;
        surplus[talus_juggle_source(pattern, &pattern->tosses[i].is)]--;
    }
    return surplus;
}

bool talus_juggle_is_valid(const talus_juggle_pattern *pattern)
{
    const int *surplus = talus_juggle_surplus(pattern);
    for (size_t slot = 0; surplus && slot < talus_juggle_slot_count(pattern); slot++) {
        if (surplus[slot] != 0) {
            return false;
        }
    }
    return surplus != NULL;
}

typedef struct {
    size_t slot;
    unsigned height;
    size_t toss;
} landing;

static int compare_landings(const void *a, const void *b)
{
    const landing *first = a;
    const landing *second = b;
    if (first->slot != second->slot) {
        return first->slot < second->slot ? -1 : 1;
    }
    if (first->height != second->height) {
        return first->height > second->height ? -1 : 1;
    }
    return first->toss < second->toss ? -1 : 1;
}

/* An alternating pattern that swaps hands on each repeat has the orbits of one period. */
static unsigned number_orbits(talus_juggle_pattern *pattern)
{
    const unsigned unseen = UINT32_MAX;
    const size_t written = talus_juggle_first_on(pattern, pattern->period);
    talus_juggle_toss *tosses = pattern->tosses;
    for (size_t i = 0; i < written; i++) {
        tosses[i].is.orbit = tosses[i].is.height > 0 ? unseen : 0;
    }
    unsigned orbits = 0;
    for (size_t first = 0; first < written; first++) {
        const bool is_new = tosses[first].is.orbit == unseen;
        for (size_t i = first; tosses[i].is.orbit == unseen;
             i = tosses[i].next % written) {
            tosses[i].is.orbit = orbits;
        }
        orbits += is_new;
    }
    for (size_t i = written; i < pattern->count; i++) {
        tosses[i].is.orbit = tosses[i - written].is.orbit;
    }
    return orbits;
}

/* In a valid pattern, landings in order of slot pair off with throws in the same order.
 */
unsigned talus_juggle_link(talus_juggle_pattern *pattern)
{
    landing *landings =
        talus_arena_allocate(pattern->arena, pattern->count, sizeof *landings);
    if (!landings) {
        return 0;
    }
    size_t count = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        const talus_juggle_throw *throw = &pattern->tosses[i].is;
        if (throw->height > 0) {
            landings[count++] =
                (landing){talus_juggle_target(pattern, throw), throw->height, i};
        }
    }
    qsort(landings, count, sizeof *landings, compare_landings);
    count = 0;
    for (size_t i = 0; i < pattern->count; i++) {
        if (pattern->tosses[i].is.height > 0) {
            pattern->tosses[landings[count++].toss].next = i;
        }
    }
    return number_orbits(pattern);
}

talus_juggle_ladder talus_juggle_ladder_of(const talus_juggle_pattern *pattern)
{
    talus_juggle_throw *throws =
        talus_arena_allocate(pattern->arena, pattern->count, sizeof *throws);
    for (size_t i = 0; throws && i < pattern->count; i++) {
        throws[i] = pattern->tosses[i].is;
    }
    return (talus_juggle_ladder){throws, pattern->count, pattern->cycle,
                                 pattern->jugglers};
}
