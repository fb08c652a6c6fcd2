/* Taking a short game apart, and games made from it. Names follow CGSuite's. */
#ifndef TALUS_CGT_METHODS_H
#define TALUS_CGT_METHODS_H

#include "engines/cgt/terms.h"

/* anatomy.c */

typedef enum {
    TALUS_CGT_IS_ZERO,
    TALUS_CGT_IS_INTEGER,
    TALUS_CGT_IS_NUMBER,
    TALUS_CGT_IS_NIMBER,
    TALUS_CGT_IS_ORDINAL,
    TALUS_CGT_IS_SWITCH, /* no loopy value is in a class up to here */
    TALUS_CGT_IS_NUMBERISH,
    TALUS_CGT_IS_INFINITESIMAL,
    TALUS_CGT_IS_ALL_SMALL,
    TALUS_CGT_IS_NUMBER_TINY,
    TALUS_CGT_IS_ATOMIC,
    TALUS_CGT_IS_EVEN,
    TALUS_CGT_IS_ODD,
    TALUS_CGT_IS_EVEN_TEMPERED,
    TALUS_CGT_IS_ODD_TEMPERED
} talus_cgt_class;

bool talus_cgt_belongs(talus_cgt *cgt, talus_cgt_form g, talus_cgt_class kind);

/* Pushes the greatest incentives of the sides whose bits are set in `sides`. */
void talus_cgt_push_incentives(talus_cgt *cgt, talus_cgt_form g, unsigned sides);

talus_cgt_form talus_cgt_follower_count(talus_cgt *cgt, talus_cgt_form g);
talus_cgt_form talus_cgt_stop_count(talus_cgt *cgt, talus_cgt_form g);

/* transforms.c */

talus_cgt_form talus_cgt_reduced_form(talus_cgt *cgt, talus_cgt_form g);
talus_cgt_form talus_cgt_companion(talus_cgt *cgt, talus_cgt_form g);
talus_cgt_form talus_cgt_freeze(talus_cgt *cgt, talus_cgt_form g);
talus_cgt_form talus_cgt_overheat(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form s,
                                  talus_cgt_form t);

/*
 * An ordinal sum depends on the options of its base, and not just on its value. This pops
 * them into `sums`: the count of Left's, and then each side's.
 */
talus_cgt_entry talus_cgt_enter_base(talus_cgt *cgt, talus_cgt_sides options);
void talus_cgt_push_base(talus_cgt *cgt, talus_cgt_entry base, talus_cgt_side side);
talus_cgt_form talus_cgt_ordinal_sum(talus_cgt *cgt, talus_cgt_entry base,
                                     talus_cgt_form branch);

/* The term in which each player may make either side's moves. */
talus_cgt_term talus_cgt_impartial(talus_cgt *cgt, talus_cgt_term whole);

#endif
