/* What the two halves of reading a chart share: its labels, and its series. */
#ifndef TALUS_PIGS_TALLY_CHART_H
#define TALUS_PIGS_TALLY_CHART_H

#include "engines/pigs/tally/reader.h"

#define TALUS_PIGS_WRONG_TOTAL "the total is %.40s, but the counts add up to %.0f"

/* A row or column that crosses the series: a label, or something else among the labels.
 */
typedef struct {
    talus_pigs_tally_part part;
    talus_pigs_event event; /* NONE if it is no label */
    const char *team;       /* from a column of teams; else NULL */
} talus_pigs_chart_entry;

typedef struct {
    talus_pigs_tally_reader *reader;
    talus_pigs_chart_entry *entries;
    talus_pigs_chart_entry *end;
    talus_pigs_chart_cells cells;
    size_t names; /* the column that names the series, if the labels run across */
    bool is_cross;
} talus_pigs_tally_chart;

static inline bool talus_pigs_event_is_single(talus_pigs_event event)
{
    return event.kind == TALUS_PIGS_EVENT_SINGLE || event.kind == TALUS_PIGS_EVENT_SIDES;
}

static inline bool talus_pigs_chart_uses(const talus_pigs_tally_chart *chart,
                                         const talus_pigs_series *series)
{
    return series->part.role == (chart->reader->counts.only_shares
                                     ? TALUS_PIGS_ROLE_SHARES
                                     : TALUS_PIGS_ROLE_COUNTS);
}

static inline const talus_pigs_term *
talus_pigs_chart_cell(const talus_pigs_tally_chart *chart,
                      const talus_pigs_chart_entry *entry,
                      const talus_pigs_series *series)
{
    return chart->reader->table->across
               ? talus_pigs_line_term(series->part.line, entry->part.column)
               : talus_pigs_line_term(entry->part.line, series->part.column);
}

/* Refuses the cell where an entry and a series cross; a format and its values follow. */
#define talus_pigs_chart_refuse(chart, entry, series, ...)                               \
    talus_pigs_tally_refuse(                                                             \
        (chart)->reader,                                                                 \
        (chart)->reader->table->across ? (series)->part.line : (entry)->part.line,       \
        (chart)->reader->table->across ? (entry)->part.column : (series)->part.column,   \
        __VA_ARGS__)

/* Lists the entries, and among them the labels, of which there is then at least one. */
TALUS_MUST_CHECK talus_status talus_pigs_chart_list_entries(
    talus_pigs_tally_chart *chart, const talus_pigs_tally_columns *columns);

/* Once the series have their roles: accounts for each entry that is no label. */
TALUS_MUST_CHECK talus_status
talus_pigs_chart_judge_entries(talus_pigs_tally_chart *chart);

#endif
