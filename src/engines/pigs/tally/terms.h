/* What the text of one cell can mean in a tally. */
#ifndef TALUS_PIGS_TALLY_TERMS_H
#define TALUS_PIGS_TALLY_TERMS_H

#include <string.h>
#include <talus/tables.h>

#include "engines/pigs/rulebook.h"

#define TERM_NONE UINT8_MAX

typedef enum {
    TERM_EMPTY,
    TERM_NUMBER,
    TERM_FORMULA, /* with no saved value */
    TERM_WORD,    /* none of the others */
    /* Labels: things that are counted. */
    TERM_FACE,    /* "Razorback" */
    TERM_ROLL,    /* "Dot + Razorback" */
    TERM_OUTCOME, /* "Pig Out", "S.Razor", "5 points" */
    TERM_MIXED,   /* "Other Value" */
    /* Headings. In one of several words, the latest kind in this list decides. */
    TERM_INDEX,
    TERM_DIE,
    TERM_POSITION,
    TERM_COUNT,
    TERM_TEAM,
    TERM_SCORE,
    TERM_TOTAL,
    TERM_ASIDE, /* dates, averages, holds and the like */
    TERM_SHARE,
    TERM_GUESS
} talus_pigs_term_kind;

typedef struct {
    const char *text;
    union {
        double number;
        talus_pigs_roll roll;
    };
    uint16_t column; /* of its first cell in the sheet's row */
    uint8_t kind;
    uint8_t face;    /* that it names, or may mean among labels; else TERM_NONE */
    uint8_t outcome; /* that it means as a whole roll or a score; else TERM_NONE */
} talus_pigs_term;

typedef struct {
    talus_pigs_key key;
    const char *meaning;
} talus_pigs_alias;

/* What gives a sheet's words their meaning. */
typedef struct {
    const talus_pigs_rules *rules;
    const talus_sheet *sheet;
    const talus_pigs_alias *aliases;
    size_t alias_count;
} talus_pigs_lexicon;

talus_pigs_term talus_pigs_term_read(const talus_pigs_lexicon *lexicon, const char *text);

static inline bool talus_pigs_is_label(const talus_pigs_term *term)
{
    return term->kind >= TERM_FACE && term->kind <= TERM_MIXED;
}

/* A label of one letter may as well be a team, or a dash for "none". */
static inline bool talus_pigs_is_name(const talus_pigs_term *term)
{
    return talus_pigs_is_label(term) && term->text[1] != '\0';
}

static inline bool talus_pigs_is_heading(const talus_pigs_term *term)
{
    return term->kind >= TERM_INDEX;
}

static inline size_t talus_pigs_hash(const char *text)
{
    uint32_t hash = 0;
    while (*text) {
        hash = 131 * hash + (unsigned char)*text++;
    }
    return hash;
}

/* The heading that `text` is, or WORD. */
talus_pigs_term_kind talus_pigs_heading(const talus_pigs_rules *rules, const char *text);

/* Whether the text is, or has, a word of a list that begins and ends with a space. */
bool talus_pigs_is_among(const char *text, const char *list);
bool talus_pigs_has_word(const char *text, const char *list);

static inline bool talus_pigs_names_total(const talus_pigs_term *term)
{
    return term->kind == TERM_TOTAL || talus_pigs_is_among(term->text, " all ");
}

static inline bool talus_pigs_names_counts(const talus_pigs_term *term)
{
    return talus_pigs_is_among(term->text, " count counts frequency observed actual ");
}

static inline bool talus_pigs_names_example(const talus_pigs_term *term)
{
    return talus_pigs_has_word(term->text, " example beispiel ejemplo exemple ");
}

/* "Pig out?", over a column that says yes or no. */
static inline bool talus_pigs_is_question(const talus_pigs_term *term)
{
    return term->kind == TERM_OUTCOME && strchr(term->text, '?');
}

/* "Team 3", "Red" or "B", but not "Per team". */
bool talus_pigs_names_team(const talus_pigs_term *term);

/* Whether it is a number written as tally marks or crosses. */
bool talus_pigs_is_marks(const talus_pigs_term *term);

/* Whether it is an unknown word that looks like a label, mistyped. */
bool talus_pigs_is_slip(const talus_pigs_term *term, const talus_pigs_rules *rules);

#endif
