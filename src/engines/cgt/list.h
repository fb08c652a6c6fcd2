/* What a ruleset's callback writes into. */
#ifndef TALUS_CGT_LIST_H
#define TALUS_CGT_LIST_H

#include "engines/cgt/terms.h"

/*
 * A list of parts pushes terms on the stack. Any other list holds items in `answers`, so
 * only one is in use at a time.
 */
struct talus_cgt_list {
    talus_cgt *cgt;
    size_t ruleset;
    bool is_parts;
    bool is_full; /* some items were turned away */
    /*
     * Every move is wanted, and parts whose sum has the very same moves: none may be
     * replaced by an equal value.
     */
    bool is_literal;
    size_t count;
};

talus_cgt_list talus_cgt_list_of_items(talus_cgt *cgt, size_t ruleset);

/* The item at `*place`, which starts as 0 and moves on to the next. */
talus_cgt_position talus_cgt_list_next(const talus_cgt_list *list, size_t *place);

/* The term for a position of a ruleset. The bytes must lie outside `positions`. */
talus_cgt_term talus_cgt_position_enter(talus_cgt *cgt, size_t ruleset,
                                        talus_cgt_position position,
                                        talus_cgt_term_kind kind);

/* Whether a position has been valued or searched, and so came from a split. */
bool talus_cgt_list_knows_part(const talus_cgt_list *parts, talus_cgt_position position);

/* Copies a term's position into `subject`, and returns the index of its ruleset. */
size_t talus_cgt_position_load(talus_cgt_position *position, talus_cgt *cgt,
                               talus_cgt_term term);

/* Misere play and impartial versions rest on these, which are those of terms.c. */

/* Fails unless the term's ruleset lists every move. `purpose` completes "needed for". */
void talus_cgt_need_every_move(talus_cgt *cgt, talus_cgt_term term, const char *purpose);

void talus_cgt_push_literal_parts(talus_cgt *cgt, talus_cgt_term whole);

/* As talus_cgt_part_push_options, but for any term, with its sign heeded. */
void talus_cgt_push_literal_options(talus_cgt *cgt, talus_cgt_term part,
                                    talus_cgt_side side);

/* Lists a side's moves from a term's position, and ignores its sign. */
talus_cgt_list talus_cgt_list_moves(talus_cgt *cgt, talus_cgt_term term,
                                    talus_cgt_side side, bool is_literal);

/* Fails if the list turned any away. */
void talus_cgt_need_whole_list(const talus_cgt_list *moves);

#endif
