#include "engines/dice/hands.h"

#include <string.h>

#include "base/context.h"
#include "base/text.h"

/* Adds the sets of `size` + 1 dice. */
static void grow(talus_dice_hands *hands, unsigned size)
{
    const size_t faces = hands->face_count;
    const size_t end = hands->first[size + 1] = hands->count;
    for (size_t set = hands->first[size]; set < end; set++) {
        const size_t last = size > 0 ? hands->sets[set].faces[size - 1] : 0;
        for (size_t face = last; face < faces; face++) {
            talus_dice_set *made = &hands->sets[hands->count];
            *made = hands->sets[set];
            made->faces[made->size++] = (uint8_t)face;
            hands->plus[set * faces + face] = (uint16_t)hands->count++;
        }
    }
    /* A lower face goes in before the set's last one. */
    for (size_t set = hands->first[size]; size > 0 && set < end; set++) {
        const uint8_t *own = hands->sets[set].faces;
        const size_t rest = talus_dice_set_of(hands, own, (1U << (size - 1)) - 1);
        for (size_t face = 0; face < own[size - 1]; face++) {
            const size_t with_face = hands->plus[rest * faces + face];
            hands->plus[set * faces + face] =
                hands->plus[with_face * faces + own[size - 1]];
        }
    }
}

talus_status talus_dice_hands_init(talus_dice_hands *hands, talus_arena *arena,
                                   size_t faces, unsigned dice, talus_ctx *ctx)
{
    uint64_t count = 1;
    for (unsigned k = 1; k <= dice; k++) {
        count = count * (faces + k) / k;
    }
    if (count > TALUS_DICE_MAX_SETS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "%u dice with %zu faces can be kept in %s ways, and the limit "
                          "is %s; use fewer dice or faces",
                          dice, faces, talus_count_format(count).text,
                          talus_count_format(TALUS_DICE_MAX_SETS).text);
    }
    *hands = (talus_dice_hands){
        .face_count = faces,
        .count = 1,
        .sets = talus_arena_allocate(arena, (size_t)count, sizeof *hands->sets),
        .plus = talus_arena_allocate(arena, (size_t)count * faces, sizeof *hands->plus),
        .chances = talus_arena_allocate(arena, (size_t)count, sizeof *hands->chances),
    };
    if (!hands->sets || !hands->plus || !hands->chances) {
        return talus_fail_memory(ctx, "the sets of dice");
    }
    for (unsigned size = 0; size < dice; size++) {
        grow(hands, size);
    }
    hands->first[dice + 1] = hands->count;
    return TALUS_OK;
}

void talus_dice_hands_weigh(talus_dice_hands *hands, const double *face_chances)
{
    memset(hands->chances, 0, hands->count * sizeof *hands->chances);
    hands->chances[0] = 1;
    const size_t first_full = hands->first[hands->sets[hands->count - 1].size];
    for (size_t set = 0; set < first_full; set++) {
        for (size_t face = 0; face < hands->face_count; face++) {
            hands->chances[hands->plus[set * hands->face_count + face]] +=
                hands->chances[set] * face_chances[face];
        }
    }
}

size_t talus_dice_set_of(const talus_dice_hands *hands, const uint8_t *faces,
                         uint32_t mask)
{
    size_t set = 0;
    for (; mask != 0; mask >>= 1, faces++) {
        set = mask & 1 ? hands->plus[set * hands->face_count + *faces] : set;
    }
    return set;
}

bool talus_dice_is_first_pick(const uint8_t *faces, unsigned count, uint32_t mask)
{
    for (unsigned die = 1; die < count; die++) {
        if (faces[die] == faces[die - 1] && (mask >> (die - 1) & 3) == 2) {
            return false;
        }
    }
    return true;
}
