/* Recognises the forms that CGSuite's notation writes without braces. */
#ifndef TALUS_CGT_NAMES_H
#define TALUS_CGT_NAMES_H

#include "engines/cgt/form.h"

typedef enum {
    TALUS_CGT_NAME_NONE,
    TALUS_CGT_NAME_SIMPLE,
    TALUS_CGT_NAME_SWITCH, /* +-G: the form is its own negative */
    TALUS_CGT_NAME_TINY, /* x Tiny(G) = {x || x | x - G}, for G above some positive number
                          */
    TALUS_CGT_NAME_UP_NTH, /* x ^<n> = x + {0 | v[n-1]*} */
    TALUS_CGT_NAME_UP_SUM  /* x ^[n] = x + {^[n-1] | *} */
} talus_cgt_name_kind;

typedef struct {
    talus_cgt_name_kind kind;
    talus_cgt_side side; /* Right for Miny and for downs */
    bool has_star;
    uint32_t argument; /* G or n */
} talus_cgt_form_name;

talus_cgt_form_name talus_cgt_form_find_name(talus_cgt *cgt, talus_cgt_form g);

/* The form of an UP_NTH or UP_SUM name, with x = 0. */
talus_cgt_form talus_cgt_form_from_name(talus_cgt *cgt, talus_cgt_form_name name);

#endif
