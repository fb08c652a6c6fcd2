/* What the readers of logs and of charts share. */
#ifndef TALUS_PIGS_TALLY_READER_H
#define TALUS_PIGS_TALLY_READER_H

#include <talus/pigs/tally.h>

#include "engines/pigs/tally/grid.h"

#define TALUS_NO_COLUMN SIZE_MAX

/* Reads one table. */
typedef struct {
    const talus_grid *table;
    const char *file_name;
    talus_pigs_counts counts;
    bool is_log;
    talus_pigs_tally *tally; /* takes the teams and remarks; NULL in a trial reading */
    talus_arena *scratch;
    talus_ctx *ctx;
} talus_tally_reader;

/* Which columns of a table hold what, where its rolls or labels run down the page. */
typedef struct {
    size_t dice[TALUS_PIGS_MAX_DICE]; /* or else `label` */
    size_t label;
    size_t score; /* beside the dice */
    size_t times;
    size_t team;
    bool has_dice;
    bool by_code;    /* a number in `label` is a face, not a score */
    bool *is_series; /* for each column: whether it holds a chart's numbers */
    size_t series_count;
} talus_tally_columns;

TALUS_MUST_CHECK talus_status talus_tally_find_columns(talus_tally_columns *columns,
                                                       talus_tally_reader *reader);

TALUS_MUST_CHECK talus_status talus_tally_read_log(talus_tally_reader *reader,
                                                   const talus_tally_columns *columns);

/* 1 if `cell` is what `outcome` scores, -1 if it is another number; 0 if it cannot tell.
 */
int talus_tally_agreement(size_t outcome, const talus_term *cell,
                          const talus_pigs_rules *rules);

/* Whether the numbers of `column` are, on the whole, what the rolls beside them score. */
bool talus_tally_holds_points(const talus_grid *table, const talus_tally_columns *columns,
                              size_t column);

/* INPUT if reading the table as a log would pass over counts, or a second log. */
TALUS_MUST_CHECK talus_status talus_tally_check_log(const talus_tally_reader *reader,
                                                    const talus_tally_columns *columns);

/* `columns` is NULL if the labels run across. */
TALUS_MUST_CHECK talus_status talus_tally_read_chart(talus_tally_reader *reader,
                                                     const talus_tally_columns *columns);

/* Each leaves a message that begins with the cell's place, and returns INPUT. */
talus_status talus_tally_refuse(const talus_tally_reader *reader, const talus_line *line,
                                size_t column, const char *format, ...)
    TALUS_PRINTF(4, 5);
talus_status talus_tally_refuse_name(const talus_tally_reader *reader,
                                     const talus_line *line, size_t column);

/* A whole number from 0 up; a blank or a dash is 0. */
TALUS_MUST_CHECK talus_status talus_tally_read_count(double *count,
                                                     const talus_tally_reader *reader,
                                                     const talus_line *line,
                                                     size_t column);

void talus_tally_remark(const talus_tally_reader *reader, const char *format, ...)
    TALUS_PRINTF(2, 3);

/* The team of that name, added if it is new; NULL if it is not to be listed. */
talus_pigs_team *talus_tally_team(const talus_tally_reader *reader, const char *name);

/* Counts a roll for the table, and for `team` unless that is NULL. */
void talus_tally_add_roll(talus_tally_reader *reader, talus_pigs_team *team,
                          const size_t *faces, double times);

/* Pools the reader's counts into its tally. INPUT if only one of them is percentages. */
TALUS_MUST_CHECK talus_status talus_tally_pool(const talus_tally_reader *reader);

double talus_tally_pigs(const talus_pigs_counts *counts);
double talus_tally_rolls(const talus_pigs_counts *counts);

#endif
