/* What the two halves of sorting a chart's series share: the accounts, and the verdicts.
 */
#ifndef TALUS_PIGS_TALLY_SERIES_H
#define TALUS_PIGS_TALLY_SERIES_H

#include "engines/pigs/tally/reader.h"

#define MOST_COMPARED 100 /* series, for each to be compared with every other */

/* Several series, label by label. */
typedef struct {
    double *sum, *most, *least;
    size_t count;
    talus_pigs_series *first, *last;
} talus_pigs_group;

typedef struct {
    const talus_pigs_chart *chart;
    talus_pigs_group all, before, recent, rest; /* recent: since the last total */
    double *room;
    bool has_real; /* some series is like real counts */
    bool is_few;   /* so each series can be compared with every other */
    size_t named_otherwise;
    bool has_counts; /* some column is headed as the counts */
} talus_pigs_sorter;

/* The best account of a series but counts, and the logarithm of its odds against them. */
typedef struct {
    talus_pigs_series *series;
    const char *reason;
    double odds;
    bool is_exact, is_total;
    bool is_unreal; /* only their unlikeness to real counts speaks against them */
    talus_pigs_series *from, *to; /* what it is the exact sum of */
} talus_pigs_rival;

static inline bool talus_pigs_is_counted(const talus_pigs_series *series)
{
    return series->part.role == TALUS_PIGS_ROLE_COUNTS && series->size > 0;
}

/* The surprise of the slips that would part a series from `sum`; 0 if there are none. */
double talus_pigs_slips(const talus_pigs_sorter *work, const talus_pigs_series *series,
                        const double *sum);
double talus_pigs_surprise_of_size(const talus_pigs_sorter *work,
                                   const talus_pigs_series *series);
bool talus_pigs_is_named_otherwise(const talus_pigs_series *series);
talus_pigs_rival talus_pigs_find_rival(talus_pigs_sorter *work,
                                       talus_pigs_series *series);
/* Leaves out the series that one includes, or doubts them, from these odds up. */
void talus_pigs_find_nested(talus_pigs_sorter *work, double least_odds);

#endif
