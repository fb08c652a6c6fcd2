/* Recognises the forms that CGSuite's notation writes without braces. */
#ifndef TALUS_CGT_NAMES_H
#define TALUS_CGT_NAMES_H

#include "engines/cgt/form.h"

typedef enum {
    TALUS_NAME_NONE,
    TALUS_NAME_SIMPLE,
    TALUS_NAME_SWITCH, /* +-G: the form is its own negative */
    TALUS_NAME_TINY, /* x Tiny(G) = {x || x | x - G}, for G above some positive number */
    TALUS_NAME_UP_NTH, /* x ^<n> = x + {0 | v[n-1]*} */
    TALUS_NAME_UP_SUM  /* x ^[n] = x + {^[n-1] | *} */
} talus_name_kind;

typedef struct {
    talus_name_kind kind;
    talus_cgt_side side; /* Right for Miny and for downs */
    bool has_star;
    uint32_t argument; /* G or n */
} talus_form_name;

talus_form_name talus_form_find_name(talus_cgt *cgt, talus_form g);

/* The form of an UP_NTH or UP_SUM name, with x = 0. */
talus_form talus_form_from_name(talus_cgt *cgt, talus_form_name name);

#endif
