/* Dice that score, such as "1 1 1", "a a b b" or "run of 4", and what they score. */
#ifndef TALUS_DICE_PATTERN_H
#define TALUS_DICE_PATTERN_H

#include "engines/dice/hands.h"

#define TALUS_DICE_NO_MATCH (-1)

typedef enum {
    TALUS_DICE_LISTED, /* faces, and letters for faces unlike those and each other */
    TALUS_DICE_EVERY,  /* die that shows one face */
    TALUS_DICE_RUN,
    TALUS_DICE_ANY
} talus_dice_pattern_kind;

typedef enum {
    TALUS_DICE_FIXED,
    TALUS_DICE_TIMES_LETTER,
    TALUS_DICE_THOSE_DICE,
    TALUS_DICE_ALL_DICE
} talus_dice_scoring;

typedef struct {
    talus_dice_pattern_kind kind;
    unsigned size; /* dice listed, or in the run */
    unsigned face; /* of EVERY */
    uint8_t face_counts[TALUS_PIGS_MAX_FACES];
    unsigned letter_count;
    char letters[TALUS_DICE_MAX_HAND];
    uint8_t letter_counts[TALUS_DICE_MAX_HAND];
    talus_dice_scoring scoring;
    unsigned scoring_letter;
    int32_t points;
} talus_dice_pattern;

/* Both texts are cut up in place. With a NULL `score`, those dice are added up. */
TALUS_MUST_CHECK talus_status talus_dice_pattern_parse(talus_dice_pattern *pattern,
                                                       const talus_pigs_rules *die,
                                                       unsigned dice, char *text,
                                                       char *score, talus_ctx *ctx);

/* The most that some of the dice score by it, or TALUS_DICE_NO_MATCH. */
int32_t talus_dice_pattern_points(const talus_dice_pattern *pattern,
                                  const talus_pigs_rules *die, const talus_dice_set *set);

/* A whole number in a rule file. `what` names it in the message. */
TALUS_MUST_CHECK talus_status talus_dice_read_whole(int32_t *whole, const char *what,
                                                    const char *text, int32_t low,
                                                    int32_t high, talus_ctx *ctx);

#endif
