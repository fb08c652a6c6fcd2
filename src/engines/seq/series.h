#ifndef TALUS_SEQ_SERIES_H
#define TALUS_SEQ_SERIES_H

#include <talus/seq.h>

#include "math/curve.h"

struct talus_seq_series {
    talus_buffer given;        /* the equations, as they were typed */
    talus_buffer eliminations; /* empty if they are in x and y alone */
    talus_curve curve;
    talus_branch branch;
    talus_seq_terms terms;
};

#endif
