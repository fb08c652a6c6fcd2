/* Telling a chart's counts from its totals and percentages, so that nothing counts twice.
 */
#include <math.h>
#include <string.h>

#include "engines/pigs/tally/chart.h"

#define ROUNDING 0.03 /* how far rounded shares may be from adding up */

typedef struct {
    double sum;
    size_t filled;
    size_t fractions;
    size_t formulas;
    size_t percents;
    size_t own_points; /* cells that repeat what their label scores */
} contents;

static contents survey_series(const talus_tally_chart *chart, size_t series)
{
    const talus_pigs_rules *rules = chart->reader->table->rules;
    contents seen = {0};
    for (size_t label = 0; label < chart->label_count; label++) {
        const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
        const talus_term *term = talus_entry_term(&cell);
        const uint8_t outcome = talus_entry_term(&chart->labels[label])->outcome;
        const double number = talus_tally_number(chart, label, series);
        if (chart->labels[label].role != TALUS_LABEL_TOTAL &&
            term->kind != TALUS_TERM_EMPTY) {
            seen.sum += number;
            seen.filled++;
            seen.fractions += number != floor(number);
            seen.formulas += term->kind == TALUS_TERM_FORMULA;
            seen.percents += term->kind == TALUS_TERM_NUMBER && strchr(term->text, '%');
            seen.own_points += chart->labels[label].role == TALUS_LABEL_OUTCOME &&
                               number > 0 && number == rules->outcomes[outcome].points;
        }
    }
    return seen;
}

static talus_series_role role_of(const talus_tally_chart *chart, size_t series)
{
    const talus_term_kind name = talus_entry_term(&chart->series[series])->kind;
    const contents seen = survey_series(chart, series);
    const bool is_named = name != TALUS_TERM_EMPTY && name != TALUS_TERM_TOTAL;
    if (seen.filled == 0 || name == TALUS_TERM_SCORE || name == TALUS_TERM_ASIDE ||
        (seen.formulas == seen.filled && (!is_named || name == TALUS_TERM_SHARE) &&
         chart->series_count > 1) ||
        (!is_named && seen.own_points > 3 && seen.own_points + 2 >= seen.filled)) {
        return TALUS_SERIES_UNUSED;
    }
    const bool adds_up =
        fabs(seen.sum - 1) <= ROUNDING ||
        (name != TALUS_TERM_COUNT && fabs(seen.sum / 100 - 1) <= ROUNDING);
    if (name == TALUS_TERM_SHARE || 2 * seen.percents > seen.filled ||
        (seen.fractions > 1 && adds_up)) {
        return TALUS_SERIES_SHARES;
    }
    return name == TALUS_TERM_TOTAL ? TALUS_SERIES_TOTAL : TALUS_SERIES_COUNTS;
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
        const double size = survey_series(chart, series).sum;
        if (chart->series[series].role == TALUS_SERIES_COUNTS && size > 0) {
            ends[count++ > 0 ? 0 : 1] = series;
            unnamed += talus_entry_term(&chart->series[series])->kind == TALUS_TERM_EMPTY;
            sum += size;
        }
    }
    for (size_t end = 0; end < 2 && count >= 2; end++) {
        talus_chart_entry *series = &chart->series[ends[end]];
        const double size = survey_series(chart, ends[end]).sum;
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

static talus_status refuse_total(const talus_tally_chart *chart, size_t label,
                                 size_t series, double sum)
{
    const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
    return talus_tally_refuse(chart->reader, cell.line, cell.column,
                              "the total is %.40s, but the counts add up to %.0f",
                              talus_entry_term(&cell)->text, sum);
}

/* Checks each count, and each total since the last or from the top, in pigs or in rolls.
 */
static talus_status check_series(const talus_tally_chart *chart, size_t series)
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
            const talus_status status =
                talus_tally_read_count(&count, chart->reader, cell.line, cell.column);
            if (status != TALUS_OK) {
                return status;
            }
            part += count;
            all += count;
            singles += chart->labels[label].role == TALUS_LABEL_SINGLE ? count : 0;
        }
    }
    return TALUS_OK;
}

/* A total covers the series since the last total, or else all of them. */
static talus_status check_totals(const talus_tally_chart *chart)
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

static size_t count_role(const talus_tally_chart *chart, talus_series_role role)
{
    size_t count = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        count += chart->series[series].role == (int)role;
    }
    return count;
}

talus_status talus_tally_sort_series(talus_tally_chart *chart)
{
    for (size_t series = 0; series < chart->series_count; series++) {
        chart->series[series].role = (int)role_of(chart, series);
    }
    const bool only_totals = count_role(chart, TALUS_SERIES_COUNTS) == 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        int *role = &chart->series[series].role;
        *role = only_totals && *role == TALUS_SERIES_TOTAL ? TALUS_SERIES_COUNTS : *role;
        if (*role == TALUS_SERIES_COUNTS || *role == TALUS_SERIES_TOTAL) {
            const talus_status status = check_series(chart, series);
            if (status != TALUS_OK) {
                return status;
            }
        }
    }
    find_unnamed_total(chart);
    return check_totals(chart);
}
