/* Finding a run of terms in one entry's text, whatever their signs. */
#ifndef TALUS_SEQ_MATCH_H
#define TALUS_SEQ_MATCH_H

#include "base/arena.h"
#include "engines/seq/lines.h"

typedef struct {
    const char *digits;
    size_t length;
    int sign;
} talus_seq_query_term;

/* Start at {0}. */
typedef struct {
    talus_seq_query_term *terms;
    size_t count;
    size_t most_dropped;
    size_t leading_zeros;
    size_t anchor; /* the longest of the terms that every match holds */
    talus_arena arena;
} talus_seq_query;

TALUS_MUST_CHECK talus_status talus_seq_query_init(talus_seq_query *query,
                                                   const talus_seq_terms *terms,
                                                   talus_ctx *ctx);

/* Fills all of `match` but its id and name, with the best place in the entry. */
bool talus_seq_query_match(talus_seq_match *match, const talus_seq_query *query,
                           const talus_seq_line *line);

/* Negative if `a` is the better match, and 0 if neither is. */
int talus_seq_compare_matches(const talus_seq_match *a, const talus_seq_match *b,
                              const talus_seq_query *query);

#endif
