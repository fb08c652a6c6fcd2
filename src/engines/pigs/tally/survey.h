/* What a table's columns hold, and the shapes that they might have. */
#ifndef TALUS_PIGS_TALLY_SURVEY_H
#define TALUS_PIGS_TALLY_SURVEY_H

#include "base/text.h"
#include "engines/pigs/tally/reader.h"

#define LOOSE 3.0   /* a log's column that nothing explains; twice that with no header */
#define NOTHING 6.0 /* a table with no rolls or labels at all */
#define SHORT_LOG 16.0 /* divided by its lines and two more */
#define WIDEST 32      /* columns that are tried as a chart's, or as worked out */

typedef struct {
    double as_rolls[2]; /* with numbers as scores, and as codes */
    double as_other;
    double filled, numbers, halves, wholes;
    double slips[2];
    double moves[5]; /* cells that repeat, count up, are 1, are another number, a word */
    const talus_pigs_term *last;
    double highest;
} talus_pigs_profile;

typedef struct {
    bool is_chart, by_code;
    size_t first;   /* of the keys */
    size_t span;    /* of a chart's keys */
    size_t flipped; /* a log's column that gets the less likely role, or 0 */
    double surprise;
} talus_pigs_shape;

typedef struct {
    talus_pigs_reader *reader;
    talus_pigs_columns *columns;
    talus_pigs_profile *profiles;
    const talus_pigs_line **lines;
    size_t count;
    bool is_told;
    talus_pigs_event *labels; /* room for one on each line */
    double *values, *sums;
} talus_pigs_survey;

/* The surprise of a cell's very text, where nothing foretells it. */
double talus_pigs_spelling(const talus_pigs_term *term);
/* Sets the columns to the shape, and its surprise. Returns a log's nearest rival. */
talus_pigs_shape talus_pigs_weigh(const talus_pigs_survey *seen, talus_pigs_shape *own);
/* The best account of a log's column that holds no rolls. */
talus_pigs_account talus_pigs_account_for(const talus_pigs_survey *seen,
                                          const talus_pigs_shape *own, size_t column);

static inline bool is_numeric(const talus_pigs_profile *own)
{
    return 2 * own->numbers > own->filled;
}

static inline talus_pigs_event event_in(const talus_pigs_term *term, bool by_code)
{
    return talus_pigs_event_of(term, term->kind != TERM_NUMBER || by_code);
}

static inline talus_pigs_term_kind heading(const talus_pigs_survey *seen, size_t column)
{
    const talus_pigs_term *name = seen->columns->parts[column].name;
    return talus_text_equal_folded(name->text, "n") ? TERM_COUNT
           : talus_pigs_is_question(name)           ? TERM_ASIDE
                                                    : name->kind;
}

#endif
