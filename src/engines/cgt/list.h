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
    size_t count;
};

talus_cgt_list talus_list_of_items(talus_cgt *cgt, size_t ruleset);

/* The item at `*place`, which starts as 0 and moves on to the next. */
talus_cgt_position talus_list_next(const talus_cgt_list *list, size_t *place);

/* The term for a position of a ruleset. The bytes must lie outside `positions`. */
talus_term talus_position_enter(talus_cgt *cgt, size_t ruleset,
                                talus_cgt_position position, talus_term_kind kind);

/* Copies a term's position into `subject`, and returns the index of its ruleset. */
size_t talus_position_load(talus_cgt_position *position, talus_cgt *cgt, talus_term term);

#endif
