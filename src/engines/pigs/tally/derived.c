/* Whole numbers that look like a team's, but are percentages or cumulative counts. */
#include <math.h>
#include <string.h>

#include "base/context.h"
#include "engines/pigs/tally/chart.h"
#include "math/statistics.h"

#define LEAST_TELLING 3 /* counts above 0, for an agreement to be no accident */

static double count_at(const talus_tally_chart *chart, size_t label, size_t series)
{
    return chart->labels[label].role == TALUS_LABEL_TOTAL
               ? 0
               : talus_tally_number(chart, label, series);
}

static bool is_derived(const talus_tally_chart *chart, size_t series,
                       const double *counts)
{
    const talus_term *name = talus_entry_term(&chart->series[series]);
    const double size = talus_sum(counts, chart->label_count);
    /* A named team may well throw 100 pigs; and 100 pigs are their own percentages. */
    bool in_percent =
        (name->kind == TALUS_TERM_EMPTY && size != 100) || strstr(name->text, " 100");
    bool cumulates = true;
    double so_far = 0;
    size_t telling = 0;
    for (size_t label = 0; label < chart->label_count && size > 0; label++) {
        if (chart->labels[label].role != TALUS_LABEL_TOTAL) {
            const double number = talus_tally_number(chart, label, series);
            so_far += counts[label];
            telling += counts[label] > 0;
            cumulates = cumulates && number == so_far;
            in_percent = in_percent && fabs(number - 100 * counts[label] / size) < 0.501;
        }
    }
    return telling >= LEAST_TELLING && (cumulates || in_percent);
}

talus_status talus_tally_drop_derived(talus_tally_chart *chart)
{
    double *all =
        talus_arena_allocate(chart->reader->scratch, 2 * chart->label_count, sizeof *all);
    if (!all) {
        return talus_fail_memory(chart->reader->ctx, "the tally");
    }
    double *last = all + chart->label_count;
    for (size_t series = 0; series < chart->series_count; series++) {
        talus_chart_entry *entry = &chart->series[series];
        const bool is_counts = entry->role == TALUS_SERIES_COUNTS;
        if (is_counts &&
            (is_derived(chart, series, last) || is_derived(chart, series, all))) {
            entry->role = TALUS_SERIES_UNUSED;
            talus_tally_remark(chart->reader,
                               "percentages or cumulative counts were recognised by "
                               "their numbers, and not counted");
        } else if (is_counts || entry->role == TALUS_SERIES_TOTAL) {
            for (size_t label = 0; label < chart->label_count; label++) {
                last[label] = count_at(chart, label, series);
                all[label] += is_counts ? last[label] : 0;
            }
        }
    }
    return TALUS_OK;
}
