/* What an expression comes to. Anything larger than a word is an entry of `sums`. */
#ifndef TALUS_CGT_SCRIPT_DATUM_H
#define TALUS_CGT_SCRIPT_DATUM_H

#include "engines/cgt/loopy/loopy.h"

enum {
    TALUS_CGT_MOST_ITEMS = 1000000, /* in a list or a set */
    TALUS_CGT_MOST_TERMS = 100      /* a longer sum is added up as it goes */
};

/* Each comment says what the `id` is. */
typedef enum {
    TALUS_CGT_DATUM_FORM,
    TALUS_CGT_DATUM_SUM,   /* whole terms; it is shown as its value */
    TALUS_CGT_DATUM_BOARD, /* whole terms; it is shown as they are */
    TALUS_CGT_DATUM_LOOPY, /* the onside and the offside */
    TALUS_CGT_DATUM_OPEN, /* the same, then the depth of the outermost label that it needs
                           */
    TALUS_CGT_DATUM_PASS, /* nothing */
    TALUS_CGT_DATUM_TRUTH,   /* 0 or 1 */
    TALUS_CGT_DATUM_PLAYER,  /* a side */
    TALUS_CGT_DATUM_OUTCOME, /* see talus_cgt_outcome_datum */
    TALUS_CGT_DATUM_WORD,    /* text that is shown as it is */
    TALUS_CGT_DATUM_GENUS,   /* the same */
    TALUS_CGT_DATUM_TEXT,    /* text that is shown in quotes */
    TALUS_CGT_DATUM_LIST,    /* a kind and an id for each item */
    TALUS_CGT_DATUM_SET,     /* the same, with no repeats */
    TALUS_CGT_DATUM_RULESET, /* its index, and the text of its rules */
    TALUS_CGT_DATUM_BOARDS   /* the ids of a ruleset and of its letters, the rows, the
                              * columns
                              */
} talus_cgt_datum_kind;

/* All zeros is the zero game, which is what a function gives after a failure. */
typedef struct {
    talus_cgt_datum_kind kind;
    uint32_t id;
} talus_cgt_datum;

static inline talus_cgt_datum talus_cgt_datum_of_form(talus_cgt_form g)
{
    return (talus_cgt_datum){TALUS_CGT_DATUM_FORM, g};
}

static inline talus_cgt_datum talus_cgt_datum_of_truth(bool holds)
{
    return (talus_cgt_datum){TALUS_CGT_DATUM_TRUTH, holds};
}

static inline bool talus_cgt_datum_has_terms(talus_cgt_datum datum)
{
    return datum.kind <= TALUS_CGT_DATUM_BOARD;
}

static inline bool talus_cgt_datum_is_game(talus_cgt_datum datum)
{
    return datum.kind <= TALUS_CGT_DATUM_LOOPY;
}

static inline bool talus_cgt_datum_has_items(talus_cgt_datum datum)
{
    return datum.kind == TALUS_CGT_DATUM_LIST || datum.kind == TALUS_CGT_DATUM_SET;
}

/* Valid until the next entry is added. */
static inline const uint32_t *talus_cgt_datum_words(const talus_cgt *cgt,
                                                    talus_cgt_datum datum)
{
    return talus_cgt_dictionary_record(&cgt->sums, datum.id) + TALUS_CGT_RECORD_KEY;
}

static inline size_t talus_cgt_datum_word_count(const talus_cgt *cgt,
                                                talus_cgt_datum datum)
{
    return talus_cgt_dictionary_record(&cgt->sums, datum.id)[TALUS_CGT_RECORD_LENGTH];
}

static inline const char *talus_cgt_datum_text(const talus_cgt *cgt,
                                               talus_cgt_datum datum)
{
    return (const char *)talus_cgt_datum_words(cgt, datum);
}

static inline size_t talus_cgt_datum_item_count(const talus_cgt *cgt,
                                                talus_cgt_datum datum)
{
    return talus_cgt_datum_word_count(cgt, datum) / 2;
}

static inline talus_cgt_datum talus_cgt_datum_at(const uint32_t *words)
{
    return (talus_cgt_datum){(talus_cgt_datum_kind)words[0], words[1]};
}

static inline talus_cgt_datum talus_cgt_datum_item(const talus_cgt *cgt,
                                                   talus_cgt_datum datum, size_t index)
{
    return talus_cgt_datum_at(talus_cgt_datum_words(cgt, datum) + 2 * index);
}

/* datum.c */

/* Pushes its kind and its id, as an item of a list that begins at `start`. */
void talus_cgt_datum_push(talus_cgt *cgt, talus_cgt_datum datum, size_t start);

/* Each of these pops the words from `start` on. */
talus_cgt_datum talus_cgt_datum_pop(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                    size_t start);
talus_cgt_datum talus_cgt_datum_pop_terms(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                          size_t start);

talus_cgt_datum talus_cgt_datum_of_text(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                        const char *text, size_t length);
talus_cgt_datum talus_cgt_datum_of_integer(talus_cgt *cgt, int64_t integer);
talus_cgt_datum talus_cgt_datum_of_sided(talus_cgt *cgt, talus_cgt_sided g);

/* Each of these fails if the datum is of another kind. */
void talus_cgt_datum_push_terms(talus_cgt *cgt, talus_cgt_datum game);
talus_cgt_form talus_cgt_datum_form(talus_cgt *cgt, talus_cgt_datum game);
talus_cgt_sided talus_cgt_datum_sided(talus_cgt *cgt, talus_cgt_datum game);
int64_t talus_cgt_datum_integer(talus_cgt *cgt, talus_cgt_datum integer);
bool talus_cgt_datum_truth(talus_cgt *cgt, talus_cgt_datum truth);
void talus_cgt_datum_refuse(talus_cgt *cgt, talus_cgt_datum datum, const char *wanted);

/* A game as a form or a loopy value. */
talus_cgt_datum talus_cgt_datum_value(talus_cgt *cgt, talus_cgt_datum game);
bool talus_cgt_datum_holds_position(const talus_cgt *cgt, talus_cgt_datum game);
bool talus_cgt_datum_may_loop(talus_cgt *cgt, talus_cgt_datum game);

talus_cgt_datum talus_cgt_datum_negative(talus_cgt *cgt, talus_cgt_datum game);
talus_cgt_datum talus_cgt_datum_add(talus_cgt *cgt, talus_cgt_datum g, talus_cgt_datum h);

/* options.c */

talus_cgt_datum talus_cgt_datum_ordinal_sum(talus_cgt *cgt, talus_cgt_datum base,
                                            talus_cgt_datum branch);

/* The game with these items as its options, which it pops. */
talus_cgt_datum talus_cgt_datum_of_options(talus_cgt *cgt, talus_cgt_sides items);

/* A sum that holds a position, as a BOARD; any other game as its value. */
talus_cgt_datum talus_cgt_datum_as_played(talus_cgt *cgt, talus_cgt_datum game);

/* Pushes one side's options as items. */
void talus_cgt_datum_push_options(talus_cgt *cgt, talus_cgt_datum game,
                                  talus_cgt_side side);

/* equality.c */

/* The outcome of g - h, for short games; and the same order for loopy ones. */
talus_cgt_outcome talus_cgt_datum_compare(talus_cgt *cgt, talus_cgt_datum g,
                                          talus_cgt_datum h);
bool talus_cgt_datum_equal(talus_cgt *cgt, talus_cgt_datum a, talus_cgt_datum b);

/* Pops the items from `start` on. */
talus_cgt_datum talus_cgt_datum_pop_set(talus_cgt *cgt, size_t start);

/* written.c */

/* 3 times Left's fate when she moves first, plus Right's; plus this to write it as a
 * word. */
enum {
    TALUS_CGT_OUTCOME_AS_WORD = 9
};

talus_cgt_datum talus_cgt_outcome_datum(talus_cgt *cgt, talus_cgt_datum game,
                                        bool is_misere);
const char *talus_cgt_outcome_text(uint32_t id);

void talus_cgt_datum_write(talus_buffer *text, talus_cgt *cgt, talus_cgt_datum datum);

#endif
