/* What lies behind talus_dice_rules. */
#ifndef TALUS_DICE_RULEBOOK_H
#define TALUS_DICE_RULEBOOK_H

#include <talus/dice/play.h>

#include "engines/dice/pattern.h"
#include "engines/pigs/hold_rule.h"
#include "engines/pigs/rule_entries.h"

#define TALUS_DICE_MAX_GROUPS 100
#define TALUS_DICE_MAX_JUMP 2000
#define TALUS_DICE_MAX_SETTINGS 40
#define TALUS_DICE_MAX_TILE_TOTAL 24
#define TALUS_DICE_BY_CHANGE (-1)

enum {
    TALUS_DICE_NO_JOKER,
    TALUS_DICE_FREE_JOKER,
    TALUS_DICE_FORCED_JOKER
};

enum {
    TALUS_DICE_NEVER_ONE_DIE,
    TALUS_DICE_MAY_ONE_DIE,
    TALUS_DICE_MUST_ONE_DIE
};

/* What a face does to a die from a bag. */
typedef enum {
    TALUS_DICE_SCORES,
    TALUS_DICE_AGAIN,
    TALUS_DICE_STRIKE
} talus_dice_role;

typedef struct {
    talus_dice_rules rules;
    talus_pigs_rulebook *die; /* its arena holds all that is pointed to here */
    /* For each setting: its line, TALUS_DICE_BY_CHANGE, or 0 if it was left out. */
    int given[TALUS_DICE_MAX_SETTINGS];
    int32_t sides;
    const char *weights;
    talus_pigs_estimate estimate;
    double chances[TALUS_PIGS_MAX_FACES]; /* of one die, without its rerolls */
    talus_dice_hands hands;
    uint64_t text_hash;
    const char *words;

    size_t pattern_count; /* groups, or boxes */
    talus_dice_pattern patterns[TALUS_DICE_MAX_GROUPS];
    int32_t nothing;     /* for a throw of all the dice that has no group */
    int32_t *set_points; /* [set]: as whole groups, or NO_MATCH; or [set * boxes + box] */
    uint32_t upper_boxes;
    int alike_box;                        /* the box for all dice alike, or -1 */
    int face_boxes[TALUS_PIGS_MAX_FACES]; /* the upper box of each face, or -1 */

    talus_dice_role roles[TALUS_PIGS_MAX_FACES];
    uint8_t colour_dice[TALUS_DICE_MAX_COLOURS];
    double colour_chances[TALUS_DICE_MAX_COLOURS][TALUS_PIGS_MAX_FACES];

    const talus_pigs_hold_rule *no_dice; /* the points for throwing none, or NULL */
    const char *no_dice_text;
    size_t jump_count;
    uint16_t jumps[TALUS_DICE_MAX_JUMP + 1]; /* where a score leads, or 0 */
} talus_dice_rulebook;

static inline const talus_dice_rulebook *talus_dice_book(const talus_dice_rules *rules)
{
    return (const talus_dice_rulebook *)rules;
}

static inline int32_t talus_dice_least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t talus_dice_most(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* A line of [game]. `die->line` is TALUS_DICE_BY_CHANGE for one that overrules the file.
 */
talus_pigs_entry_taker talus_dice_take_setting;

/* Fills in the defaults, once the family is known, and refuses what does not go together.
 */
TALUS_MUST_CHECK talus_status talus_dice_settle(talus_dice_rulebook *book,
                                                talus_ctx *ctx);

/* Before a tally takes their place. Errors: INPUT (they were asked for), MEMORY. */
TALUS_MUST_CHECK talus_status talus_dice_drop_weights(talus_dice_rulebook *book,
                                                      talus_ctx *ctx);

/* Like talus_dice_settle, for what depends on the faces and the scores. */
TALUS_MUST_CHECK talus_status talus_dice_check_scores(talus_dice_rulebook *book,
                                                      talus_ctx *ctx);

/* Sets `hands`, `set_points` and the special boxes, in a game of groups or boxes. */
TALUS_MUST_CHECK talus_status talus_dice_score_sets(talus_dice_rulebook *book,
                                                    talus_ctx *ctx);

/* What setting aside the dice in `mask` scores, or TALUS_DICE_NO_MATCH. */
int32_t talus_dice_aside_points(const talus_dice_rulebook *book, const uint8_t *faces,
                                unsigned count, uint32_t mask);

/* The boxes that a hand may go in, and the sheet and points after filling one. */
uint32_t talus_dice_open_boxes(const talus_dice_rulebook *book, uint32_t used,
                               size_t hand);
int32_t talus_dice_fill_box(talus_dice_sheet *sheet, const talus_dice_rulebook *book,
                            size_t hand, size_t box);

/* Whether one die may or must be thrown, with these tiles shut. */
bool talus_dice_allows_one_die(const talus_dice_rules *rules, uint32_t shut);

/* What the aim makes of a game that ends with these tiles shut. */
double talus_dice_tiles_result(const talus_dice_rules *rules, uint32_t shut);

/* Sets up to TALUS_DICE_MAX_CHOICES masks of open tiles that add up to `total`. */
size_t talus_dice_list_shuts(uint32_t *masks, const talus_dice_rules *rules,
                             uint32_t shut, unsigned total);

void talus_dice_write_words(talus_dice_rulebook *book);

#endif
