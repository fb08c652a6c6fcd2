/*
 * Canonical forms and what is done with them. After a failure (see work.h) a function
 * returns the zero game or false. Making a form moves the nodes, so a pointer to one does
 * not outlive the next call.
 */
#ifndef TALUS_CGT_FORM_H
#define TALUS_CGT_FORM_H

#include "engines/cgt/store.h"

#define TALUS_CGT_EACH_SIDE(side)                                                        \
    for (talus_cgt_side side = TALUS_CGT_LEFT; (side) <= TALUS_CGT_RIGHT; (side)++)

static inline talus_cgt_side talus_cgt_other_side(talus_cgt_side side)
{
    return side == TALUS_CGT_LEFT ? TALUS_CGT_RIGHT : TALUS_CGT_LEFT;
}

/* 1 for Left and -1 for Right. */
static inline int talus_cgt_side_sign(talus_cgt_side side)
{
    return side == TALUS_CGT_LEFT ? 1 : -1;
}

/* form.c */

static inline bool talus_cgt_form_is_simple(const talus_cgt *cgt, talus_cgt_form g)
{
    return cgt->nodes[g].height == 0;
}

static inline bool talus_cgt_form_is_number(const talus_cgt *cgt, talus_cgt_form g)
{
    return cgt->nodes[g].reach[TALUS_CGT_LEFT] == -cgt->nodes[g].reach[TALUS_CGT_RIGHT];
}

/* For a simple form, either stop is its number. */
static inline talus_cgt_dyadic talus_cgt_form_stop(const talus_cgt *cgt, talus_cgt_form g,
                                                   talus_cgt_side side)
{
    return talus_cgt_side_sign(side) *
           talus_cgt_dyadic_floor(cgt->nodes[g].reach[side], TALUS_CGT_DYADIC_STEP);
}

static inline bool talus_cgt_form_is_integer(const talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_is_number(cgt, g) && (uint64_t)cgt->nodes[g].reach[0] == 0;
}

static inline bool talus_cgt_form_is_nimber(const talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_is_simple(cgt, g) && cgt->nodes[g].all_small &&
           !cgt->nodes[g].ups;
}

talus_cgt_form talus_cgt_form_simple(talus_cgt *cgt, talus_cgt_dyadic number, int64_t ups,
                                     uint64_t nimber);

static inline talus_cgt_form talus_cgt_form_number(talus_cgt *cgt,
                                                   talus_cgt_dyadic number)
{
    return talus_cgt_form_simple(cgt, number, 0, 0);
}

/* Some side's options, as places in the records of `forms`. */
typedef struct {
    uint32_t start;
    uint32_t count;
} talus_cgt_option_list;

void talus_cgt_form_spell_out(talus_cgt *cgt, talus_cgt_form simple);

static inline talus_cgt_option_list
talus_cgt_form_options(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side)
{
    if (!cgt->nodes[g].options) {
        talus_cgt_form_spell_out(cgt, g);
        if (!cgt->nodes[g].options) {
            return (talus_cgt_option_list){0};
        }
    }
    const talus_cgt_entry entry = cgt->nodes[g].options;
    const uint32_t *record = talus_cgt_dictionary_record(&cgt->forms, entry);
    const uint32_t left_count = record[TALUS_CGT_RECORD_KEY];
    const uint32_t start = entry + TALUS_CGT_RECORD_KEY + 1;
    return side == TALUS_CGT_LEFT ? (talus_cgt_option_list){start, left_count}
                                  : (talus_cgt_option_list){
                                        start + left_count,
                                        record[TALUS_CGT_RECORD_LENGTH] - 1 - left_count};
}

static inline talus_cgt_form
talus_cgt_form_option(const talus_cgt *cgt, talus_cgt_option_list options, size_t index)
{
    return cgt->forms.records.at[options.start + index];
}

/*
 * A form is built on the stack: push Left's options, then Right's, noting where each side
 * begins. Both ways to finish it pop them.
 */
typedef struct {
    size_t start[2];
} talus_cgt_sides;

/* For options that are already canonical, and not those of a simple form. */
talus_cgt_form talus_cgt_form_intern(talus_cgt *cgt, talus_cgt_sides sides);

/* canonical.c */

talus_cgt_form talus_cgt_form_make(talus_cgt *cgt, talus_cgt_sides sides);
talus_cgt_form talus_cgt_form_pair(talus_cgt *cgt, talus_cgt_form left,
                                   talus_cgt_form right);

/* compare.c */

bool talus_cgt_form_at_most(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h);

/* Whether `side` likes g at least as much as h. */
static inline bool talus_cgt_form_prefers(talus_cgt *cgt, talus_cgt_side side,
                                          talus_cgt_form g, talus_cgt_form h)
{
    return side == TALUS_CGT_LEFT ? talus_cgt_form_at_most(cgt, h, g)
                                  : talus_cgt_form_at_most(cgt, g, h);
}

/* The outcome of g - h. */
talus_cgt_outcome talus_cgt_form_compare(talus_cgt *cgt, talus_cgt_form g,
                                         talus_cgt_form h);

/* arithmetic.c */

talus_cgt_form talus_cgt_form_negative(talus_cgt *cgt, talus_cgt_form g);
talus_cgt_form talus_cgt_form_add(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h);

/* g for Left and -g for Right. */
static inline talus_cgt_form talus_cgt_form_for(talus_cgt *cgt, talus_cgt_side side,
                                                talus_cgt_form g)
{
    return side == TALUS_CGT_LEFT ? g : talus_cgt_form_negative(cgt, g);
}

/* Pushes map(g^L, argument) + tax and map(g^R, argument) - tax. */
talus_cgt_sides talus_cgt_form_push_mapped(talus_cgt *cgt, talus_cgt_form g,
                                           talus_cgt_memo_function map,
                                           talus_cgt_form argument, talus_cgt_form tax);

talus_cgt_form talus_cgt_form_times(talus_cgt *cgt, talus_cgt_form g,
                                    talus_cgt_form unit);
talus_cgt_form talus_cgt_form_birthday(talus_cgt *cgt, talus_cgt_form g);

/* thermograph.c */

talus_cgt_form talus_cgt_form_mean(talus_cgt *cgt, talus_cgt_form g);
talus_cgt_form talus_cgt_form_temperature(talus_cgt *cgt, talus_cgt_form g);
talus_cgt_form talus_cgt_form_cool(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form t);
talus_cgt_form talus_cgt_form_heat(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form t);

/* atomic_weight.c */

talus_cgt_form talus_cgt_form_atomic_weight(talus_cgt *cgt, talus_cgt_form g);
bool talus_cgt_form_is_atomic(talus_cgt *cgt, talus_cgt_form g);

/* operations.c */

talus_cgt_form talus_cgt_form_measure(talus_cgt *cgt, talus_cgt_form g,
                                      talus_cgt_property property);
talus_cgt_form talus_cgt_form_combine(talus_cgt *cgt, talus_cgt_form a,
                                      talus_cgt_operator operation, talus_cgt_form b);

/* format.c */

/* Pushes one side's options in the order they are written. */
void talus_cgt_form_push_in_order(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side);
void talus_cgt_form_summarise(talus_buffer *text, talus_cgt *cgt, talus_cgt_form g,
                              size_t length);

#endif
