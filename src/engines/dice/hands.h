/* Every set of up to some number of dice, smallest first. Set 0 is empty. */
#ifndef TALUS_DICE_HANDS_H
#define TALUS_DICE_HANDS_H

#include <talus/dice/rules.h>

#include "base/arena.h"

#define TALUS_DICE_MAX_SETS 10000

typedef struct {
    uint8_t size;
    uint8_t faces[TALUS_DICE_MAX_HAND]; /* ascending */
} talus_dice_set;

typedef struct {
    size_t face_count;
    size_t count;
    size_t first[TALUS_DICE_MAX_HAND + 2]; /* of each size, and then `count` */
    talus_dice_set *sets;
    uint16_t *plus;  /* [set * face_count + face]: with one more die, unless it is full */
    double *chances; /* that so many dice show it */
} talus_dice_hands;

TALUS_MUST_CHECK talus_status talus_dice_hands_init(talus_dice_hands *hands,
                                                    talus_arena *arena, size_t faces,
                                                    unsigned dice, talus_ctx *ctx);

void talus_dice_hands_weigh(talus_dice_hands *hands, const double *face_chances);

/* The set of those `faces` whose bit is in `mask`. */
size_t talus_dice_set_of(const talus_dice_hands *hands, const uint8_t *faces,
                         uint32_t mask);

/* Of the masks that pick the same dice from ascending faces, whether this is the first.
 */
bool talus_dice_is_first_pick(const uint8_t *faces, unsigned count, uint32_t mask);

#endif
