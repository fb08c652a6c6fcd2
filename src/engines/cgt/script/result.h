/* What a statement came to, as its listener sees it. */
#ifndef TALUS_CGT_SCRIPT_RESULT_H
#define TALUS_CGT_SCRIPT_RESULT_H

#include "base/arena.h"
#include "engines/cgt/script/datum.h"

/* Start at {0}. The result comes first, so that its details can be found from it. */
typedef struct {
    talus_cgt_result result;
    talus_cgt_details details;
    talus_arena texts;
} talus_cgt_answer;

typedef struct {
    bool is_shown; /* else nothing is worked out */
    bool is_last;
    bool is_count; /* under misere play it is then not played */
    bool wants_value;
    bool wants_moves;
} talus_cgt_wishes;

/* The stack must be empty. It leaves the line, statement and variable as they are. */
void talus_cgt_answer_fill(talus_cgt_answer *answer, talus_cgt *cgt,
                           talus_cgt_datum datum, talus_cgt_wishes wishes);
void talus_cgt_answer_clear(talus_cgt_answer *answer);

#endif
