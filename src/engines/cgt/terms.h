/*
 * Sums whose terms are forms and positions of rulesets. A sum is the words of the stack
 * from some `start` on. Its positions are "whole", as a user wrote them, or "parts", as
 * a ruleset's `split` left them.
 */
#ifndef TALUS_CGT_TERMS_H
#define TALUS_CGT_TERMS_H

#include "engines/cgt/form.h"

/* A form, or an entry of `positions`, above two bits for the kind. 0 is the zero game. */
typedef uint32_t talus_cgt_term;

typedef enum {
    TALUS_CGT_TERM_FORM,
    TALUS_CGT_TERM_POSITION,
    TALUS_CGT_TERM_NEGATED,
    TALUS_CGT_TERM_SYMMETRIC /* a position that is its own negative */
} talus_cgt_term_kind;

static inline talus_cgt_term talus_cgt_term_make(uint32_t subject,
                                                 talus_cgt_term_kind kind)
{
    return subject << 2 | kind;
}

static inline uint32_t talus_cgt_term_subject(talus_cgt_term term)
{
    return term >> 2;
}

static inline talus_cgt_term_kind talus_cgt_term_kind_of(talus_cgt_term term)
{
    return (talus_cgt_term_kind)(term & 3);
}

static inline bool talus_cgt_term_is_form(talus_cgt_term term)
{
    return talus_cgt_term_kind_of(term) == TALUS_CGT_TERM_FORM;
}

static inline talus_cgt_term talus_cgt_term_of_form(talus_cgt_form g)
{
    return talus_cgt_term_make(g, TALUS_CGT_TERM_FORM);
}

/* A position's record. VALUE is its form plus 1 once known, and EXTRA is the search's. */
static inline uint32_t *talus_cgt_term_record(const talus_cgt *cgt, talus_cgt_term term)
{
    return talus_cgt_dictionary_record(&cgt->positions, talus_cgt_term_subject(term));
}

/* A position's key starts with its size, above the index of its ruleset. */
enum {
    TALUS_CGT_RULESET_BITS = 8
};

static inline size_t talus_cgt_term_ruleset(const talus_cgt *cgt, talus_cgt_term position)
{
    return talus_cgt_term_record(cgt, position)[TALUS_CGT_RECORD_KEY] %
           (1U << TALUS_CGT_RULESET_BITS);
}

static inline const talus_cgt_ruleset_info *talus_cgt_term_traits(const talus_cgt *cgt,
                                                                  talus_cgt_term position)
{
    return talus_cgt_traits_of(cgt, talus_cgt_term_ruleset(cgt, position));
}

/* Who moves in the position itself when `side` moves in the term. */
static inline talus_cgt_side talus_cgt_term_mover(talus_cgt_term term,
                                                  talus_cgt_side side)
{
    return talus_cgt_term_kind_of(term) == TALUS_CGT_TERM_NEGATED
               ? talus_cgt_other_side(side)
               : side;
}

/* terms.c */

talus_cgt_term talus_cgt_term_negative(talus_cgt *cgt, talus_cgt_term term);
void talus_cgt_sum_negate(talus_cgt *cgt, size_t start);

/* Pushes the parts of a whole term. */
void talus_cgt_term_push_parts(talus_cgt *cgt, talus_cgt_term whole);

/*
 * For each option of a part, pushes the number of its parts and then those. The sign of
 * a position is ignored. After a failure they are not to be read.
 */
void talus_cgt_part_push_options(talus_cgt *cgt, talus_cgt_term part,
                                 talus_cgt_side side);

talus_cgt_form talus_cgt_part_value(talus_cgt *cgt, talus_cgt_term part);

bool talus_cgt_sum_may_loop(talus_cgt *cgt, size_t start, size_t end);

/* Pops a sum of whole terms. It fails if the value is loopy. */
talus_cgt_form talus_cgt_sum_value(talus_cgt *cgt, size_t start);

/* positions.c */

/* Whether two names are the same but for letter case and underscores. */
bool talus_cgt_names_agree(const char *a, const char *b);

/* The index of a ruleset, or -1. */
int talus_cgt_ruleset_find(const talus_cgt *cgt, const char *name);

talus_cgt_term talus_cgt_position_parse(talus_cgt *cgt, size_t ruleset, const char *text);

/* Pushes whole options of a whole term, up to the limit on moves. */
void talus_cgt_term_push_options(talus_cgt *cgt, talus_cgt_term whole,
                                 talus_cgt_side side);

/* The same, but it fails if it cannot push them all. */
void talus_cgt_term_push_every_option(talus_cgt *cgt, talus_cgt_term whole,
                                      talus_cgt_side side);

/* Writes a whole term as an expression, summarising a form past `length` bytes. */
void talus_cgt_term_write(talus_buffer *text, talus_cgt *cgt, talus_cgt_term whole,
                          size_t length);

/* search.c. Both pop a sum of parts. */

bool talus_cgt_search_wins(talus_cgt *cgt, size_t start, talus_cgt_side first);

/* Whether it is known, without more search, that `first` loses. */
bool talus_cgt_search_has_refuted(talus_cgt *cgt, size_t start, talus_cgt_side first);

/* winner.c. These leave their sum of whole terms on the stack. */

/* Under normal play, unless `is_misere`. A draw is no win. */
bool talus_cgt_sum_wins(talus_cgt *cgt, size_t start, talus_cgt_side first,
                        bool is_misere);

/* Under normal play, for a sum that cannot loop. */
talus_cgt_outcome talus_cgt_sum_outcome(talus_cgt *cgt, size_t start);

/*
 * A winning move from the term move[0] to move[1], for a side known to have one. False
 * if it is past the limit on moves, or wins by having none. `by_value` is for a sum whose
 * value has been found.
 */
bool talus_cgt_sum_find_move(talus_cgt_term move[2], talus_cgt *cgt, size_t start,
                             talus_cgt_side side, bool by_value);

#endif
