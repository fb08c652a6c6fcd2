/* What lies behind talus_pigs_rules: names, special rolls, and every kind of roll. */
#ifndef TALUS_PIGS_RULEBOOK_H
#define TALUS_PIGS_RULEBOOK_H

#include <talus/pigs/rules.h>

#include "base/arena.h"

#define TALUS_PIGS_MAX_KINDS 5000
#define TALUS_PIGS_MAX_NAMES 1000
#define TALUS_PIGS_MAX_SPECIALS 1000
#define TALUS_PIGS_MAX_NAME_LENGTH 60

/* A face for each die, ascending, then zeros. */
typedef struct {
    uint8_t faces[TALUS_PIGS_MAX_DICE];
} talus_pigs_roll;

typedef struct {
    talus_pigs_roll roll;
    talus_pigs_outcome outcome;
} talus_pigs_special;

typedef struct {
    talus_pigs_roll roll;
    size_t outcome; /* its index in the rules */
    double ways;    /* orders in which the dice can show it */
} talus_pigs_kind;

/* A name in lower case, without spaces or punctuation; "" if it is too long. */
typedef struct {
    char text[TALUS_PIGS_MAX_NAME_LENGTH + 1];
} talus_pigs_key;

typedef struct {
    talus_pigs_key key;
    const char *text;
    bool is_roll;
    talus_pigs_roll roll; /* or just its first face */
} talus_pigs_name;

typedef struct {
    talus_pigs_rules rules;
    int line; /* of the file, while it is read; else 0 */
    int face_lines[TALUS_PIGS_MAX_FACES];
    unsigned doubles; /* multiplies the points when all dice are alike */
    size_t name_count;
    talus_pigs_name names[TALUS_PIGS_MAX_NAMES]; /* in order of key */
    size_t special_count;
    talus_pigs_special specials[TALUS_PIGS_MAX_SPECIALS];
    size_t kind_count;
    talus_pigs_kind kinds[TALUS_PIGS_MAX_KINDS]; /* without the `together` faces */
    talus_arena arena;
    void *extension; /* for an engine that reads more of the file */
} talus_pigs_rulebook;

static inline const talus_pigs_rulebook *
talus_pigs_rulebook_of(const talus_pigs_rules *rules)
{
    return (const talus_pigs_rulebook *)rules;
}

talus_pigs_roll talus_pigs_roll_of(const talus_pigs_rules *rules, const size_t *faces);
talus_pigs_outcome talus_pigs_roll_outcome(const talus_pigs_rules *rules,
                                           talus_pigs_roll roll);

/* The index of what happens when every die shows `face`. */
size_t talus_pigs_alike_outcome(const talus_pigs_rules *rules, size_t face);

/* Lists the kinds of roll and their outcomes, once the faces and specials are set. */
TALUS_MUST_CHECK talus_status talus_pigs_list_rolls(talus_pigs_rulebook *book,
                                                    talus_ctx *ctx);

/* The chance of each outcome, rerolls included, if the dice land independently. */
void talus_pigs_independent_outcomes(double *outcomes, const talus_pigs_rules *rules,
                                     const double *face_chances);

/* Adds `mixed` rolls to `outcomes`, as likely as `faces` make each. False if none is. */
bool talus_pigs_share_mixed(double *outcomes, const talus_pigs_rules *rules, double mixed,
                            const double *faces);

talus_pigs_key talus_pigs_key_of(const char *text);

/* NULL if nothing has this key, with or without a plural's ending. */
const talus_pigs_name *talus_pigs_find_name(const talus_pigs_rules *rules,
                                            const char *key);

/* Sets the key itself, and copies the text. INPUT if it means something else already. */
TALUS_MUST_CHECK talus_status talus_pigs_add_name(talus_pigs_rulebook *book,
                                                  talus_pigs_name name, talus_ctx *ctx);

/* The title of the face or roll whose name is most like `text`. */
const char *talus_pigs_nearest_name(bool *is_close, const talus_pigs_rules *rules,
                                    const char *text);

#endif
