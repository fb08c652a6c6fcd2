/* A chart as labels against series, whichever of the two runs across the page. */
#ifndef TALUS_PIGS_TALLY_CHART_H
#define TALUS_PIGS_TALLY_CHART_H

#include "engines/pigs/tally/reader.h"

typedef enum {
    TALUS_LABEL_SINGLE, /* Chart I */
    TALUS_LABEL_ROLL,   /* both charts: every face is known */
    TALUS_LABEL_OUTCOME,
    TALUS_LABEL_MIXED,
    TALUS_LABEL_TOTAL
} talus_label_role;

typedef enum {
    TALUS_SERIES_COUNTS,
    TALUS_SERIES_SHARES,
    TALUS_SERIES_TOTAL,
    TALUS_SERIES_UNUSED
} talus_series_role;

/* A label or a series, by the cell that names it. */
typedef struct {
    const talus_line *line; /* NULL for a column with no header */
    size_t column;
    int role;
} talus_chart_entry;

typedef struct {
    talus_tally_reader *reader;
    talus_chart_entry *labels;
    size_t label_count;
    talus_chart_entry *series;
    size_t series_count;
} talus_tally_chart;

static inline const talus_term *talus_entry_term(const talus_chart_entry *entry)
{
    return talus_line_term(entry->line, entry->column);
}

/* The cell where a label and a series cross. */
static inline talus_chart_entry talus_tally_crossing(const talus_tally_chart *chart,
                                                     size_t label, size_t series)
{
    const bool across = chart->reader->table->across;
    return (talus_chart_entry){
        .line = across ? chart->series[series].line : chart->labels[label].line,
        .column = across ? chart->labels[label].column : chart->series[series].column,
    };
}

/* The number there; 0 if there is none. */
static inline double talus_tally_number(const talus_tally_chart *chart, size_t label,
                                        size_t series)
{
    const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
    const talus_term *term = talus_entry_term(&cell);
    return term->kind == TALUS_TERM_NUMBER ? term->number : 0;
}

/* Lists the labels with their roles, and the series. */
TALUS_MUST_CHECK talus_status
talus_tally_list_entries(talus_tally_chart *chart, const talus_tally_columns *columns);

/* Sets the role of each series, and checks every count and every total. */
TALUS_MUST_CHECK talus_status talus_tally_sort_series(talus_tally_chart *chart);

/* The step of that which leaves out a series that is worked out from the earlier ones. */
TALUS_MUST_CHECK talus_status talus_tally_drop_derived(talus_tally_chart *chart);

/* The steps of that which concern totals: within a series, and across the series. */
TALUS_MUST_CHECK talus_status talus_tally_check_series(const talus_tally_chart *chart,
                                                       size_t series);
TALUS_MUST_CHECK talus_status talus_tally_find_totals(talus_tally_chart *chart);
TALUS_MUST_CHECK talus_status talus_tally_check_totals(const talus_tally_chart *chart);

#endif
