/* Finding a chart's totals by their numbers, and checking the counts against them. */
#include <string.h>

#include "base/context.h"
#include "engines/pigs/tally/chart.h"

#define LEAST_MIXED_SCORE 10
#define MOST_MIXED 0.16 /* of the rolls; real pigs give about 0.04 */
#define TELLING_COUNT 5 /* smaller counts often agree by chance */

static double size_of(const talus_tally_chart *chart, size_t series)
{
    double size = 0;
    for (size_t label = 0; label < chart->label_count; label++) {
        if (chart->labels[label].role != TALUS_LABEL_TOTAL) {
            size += talus_tally_number(chart, label, series);
        }
    }
    return size;
}

/* The series of counts from `from` up to `to`, summed at one label. */
static double sum_series(const talus_tally_chart *chart, size_t label, size_t from,
                         size_t to)
{
    double sum = 0;
    for (size_t series = from; series < to; series++) {
        if (chart->series[series].role == TALUS_SERIES_COUNTS) {
            sum += talus_tally_number(chart, label, series);
        }
    }
    return sum;
}

/* The first label at which `total` is not the sum of those series; label_count if none.
 */
static size_t first_mismatch(const talus_tally_chart *chart, size_t total, size_t from,
                             size_t to)
{
    size_t label = 0;
    for (; label < chart->label_count; label++) {
        const talus_chart_entry cell = talus_tally_crossing(chart, label, total);
        if (chart->labels[label].role != TALUS_LABEL_TOTAL &&
            talus_entry_term(&cell)->kind == TALUS_TERM_NUMBER &&
            talus_tally_number(chart, label, total) !=
                sum_series(chart, label, from, to)) {
            break;
        }
    }
    return label;
}

/*
 * The first or last series is a total, whatever its name, if it is the sum of the others.
 * So is a last one that alone has no name and is too large for a team, but has gone
 * stale.
 */
static void find_unnamed_total(talus_tally_chart *chart)
{
    size_t ends[2] = {0, 0};
    size_t count = 0;
    size_t unnamed = 0;
    double sum = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        const double size = size_of(chart, series);
        if (chart->series[series].role == TALUS_SERIES_COUNTS && size > 0) {
            ends[count++ > 0 ? 0 : 1] = series;
            unnamed += talus_entry_term(&chart->series[series])->kind == TALUS_TERM_EMPTY;
            sum += size;
        }
    }
    for (size_t end = 0; end < 2 && count >= 2; end++) {
        talus_chart_entry *series = &chart->series[ends[end]];
        const double size = size_of(chart, ends[end]);
        const bool stands_out = end == 0 && unnamed == 1 &&
                                talus_entry_term(series)->kind == TALUS_TERM_EMPTY;
        series->role = TALUS_SERIES_TOTAL;
        const bool is_sum =
            2 * size == sum && first_mismatch(chart, ends[end], 0, chart->series_count) ==
                                   chart->label_count;
        if ((is_sum && (count > 2 || stands_out)) ||
            (stands_out && count > 3 && size > 0.45 * sum)) {
            return;
        }
        series->role = TALUS_SERIES_COUNTS;
    }
}

/* Whether a series agrees with `sums` too well for chance, if not in every cell. */
static bool is_nearly(const talus_tally_chart *chart, size_t series, const double *sums)
{
    size_t same = 0;
    size_t different = 0;
    for (size_t label = 0; label < chart->label_count; label++) {
        const double count = talus_tally_number(chart, label, series);
        if (chart->labels[label].role != TALUS_LABEL_TOTAL) {
            same += count == sums[label] && count >= TELLING_COUNT;
            different += count != sums[label];
        }
    }
    return same >= 3 && different <= 2;
}

/* Finds "Morning" or "Whole class" by summing the teams since the last total, and all. */
static talus_status find_subtotals(talus_tally_chart *chart)
{
    double *all =
        talus_arena_allocate(chart->reader->scratch, 2 * chart->label_count, sizeof *all);
    if (!all) {
        return talus_fail_memory(chart->reader->ctx, "the tally");
    }
    double *recent = all + chart->label_count;
    size_t teams = 0;
    size_t recent_teams = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        int *role = &chart->series[series].role;
        if (*role == TALUS_SERIES_COUNTS &&
            ((teams > 1 && is_nearly(chart, series, all)) ||
             (recent_teams > 1 && is_nearly(chart, series, recent)))) {
            *role = TALUS_SERIES_TOTAL;
        }
        const bool is_team = *role == TALUS_SERIES_COUNTS;
        for (size_t label = 0; is_team && label < chart->label_count; label++) {
            all[label] += talus_tally_number(chart, label, series);
            recent[label] += talus_tally_number(chart, label, series);
        }
        teams += is_team;
        recent_teams += is_team;
        if (*role == TALUS_SERIES_TOTAL) {
            memset(recent, 0, chart->label_count * sizeof *recent);
            recent_teams = 0;
        }
    }
    return TALUS_OK;
}

talus_status talus_tally_find_totals(talus_tally_chart *chart)
{
    const talus_status status = find_subtotals(chart);
    if (status == TALUS_OK) {
        find_unnamed_total(chart);
    }
    return status;
}

static talus_status refuse_total(const talus_tally_chart *chart, size_t label,
                                 size_t series, double sum)
{
    const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
    return talus_tally_refuse(chart->reader, cell.line, cell.column,
                              "the total is %.40s, but the counts add up to %.0f",
                              talus_entry_term(&cell)->text, sum);
}

/* The worksheet says to note a mixed roll's score, and that must not pass for a count. */
static talus_status check_mixed(const talus_tally_chart *chart, size_t series,
                                double rolls)
{
    for (size_t label = 0; label < chart->label_count; label++) {
        const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
        const talus_term *term = talus_entry_term(&cell);
        if (chart->labels[label].role == TALUS_LABEL_MIXED &&
            term->kind == TALUS_TERM_NUMBER && term->outcome != TALUS_TERM_NONE &&
            term->number >= LEAST_MIXED_SCORE &&
            (term->text[0] == '+' || term->number > MOST_MIXED * rolls)) {
            return talus_tally_refuse(
                chart->reader, cell.line, cell.column,
                "%.40s looks like a score, not a count of mixed rolls; "
                "count each such roll under its own score",
                term->text);
        }
    }
    return TALUS_OK;
}

/* Checks each count, and each total since the last or from the top, in pigs or in rolls.
 */
talus_status talus_tally_check_series(const talus_tally_chart *chart, size_t series)
{
    double part = 0;
    double singles = 0;
    double all = 0;
    for (size_t label = 0; label < chart->label_count; label++) {
        const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
        const talus_term *term = talus_entry_term(&cell);
        double count = talus_tally_number(chart, label, series);
        if (chart->labels[label].role == TALUS_LABEL_TOTAL) {
            const double pigs = count * chart->reader->table->rules->dice;
            if (term->kind == TALUS_TERM_NUMBER && count != part && count != all &&
                count != singles && count != all - singles && pigs != singles) {
                return refuse_total(chart, label, series, part > 0 ? part : all);
            }
            part = 0;
        } else if (term->kind != TALUS_TERM_FORMULA ||
                   chart->series[series].role != TALUS_SERIES_TOTAL) {
            TALUS_TRY(
                talus_tally_read_count(&count, chart->reader, cell.line, cell.column));
            part += count;
            all += count;
            singles += chart->labels[label].role == TALUS_LABEL_SINGLE ? count : 0;
        }
    }
    return check_mixed(chart, series, all - singles);
}

/* A total covers the series since the last total, or else all of them. */
talus_status talus_tally_check_totals(const talus_tally_chart *chart)
{
    size_t start = 0;
    size_t checked = 0;
    size_t grand = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        if (chart->series[series].role != TALUS_SERIES_TOTAL) {
            continue;
        }
        const size_t partial = first_mismatch(chart, series, start, series);
        if (partial < chart->label_count) {
            /* Two are allowed, at head and foot; each costs a pass over the chart. */
            const size_t label =
                grand++ < 2 ? first_mismatch(chart, series, 0, chart->series_count)
                            : partial;
            if (label < chart->label_count) {
                return refuse_total(chart, label, series,
                                    sum_series(chart, label, 0, chart->series_count));
            }
        }
        start = series + 1;
        checked++;
    }
    if (checked > 0) {
        talus_tally_remark(
            chart->reader,
            "the totals agree with the counts, and were not counted again");
    }
    return TALUS_OK;
}
