/* Telling a chart's counts from its totals and percentages, so that nothing counts twice.
 */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "engines/pigs/tally/chart.h"

#define ROUNDING 0.03       /* how far rounded shares may be from adding up */
#define MOST_COMPARED 10000 /* cells, since each is compared with its whole row */

typedef struct {
    double sum;
    size_t filled;
    size_t fractions;
    size_t formulas;
    size_t percents;
    size_t marks;
    size_t with_shares;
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
            seen.with_shares += term->has_share;
            seen.marks += talus_term_is_marks(term);
            seen.own_points += chart->labels[label].role == TALUS_LABEL_OUTCOME &&
                               number > 0 && number == rules->outcomes[outcome].points;
        }
    }
    return seen;
}

/* Whether each number of a series is some other's, as in the largest of each position. */
static bool repeats_others(const talus_tally_chart *chart, size_t series)
{
    bool repeats = true;
    for (size_t label = 0; repeats && label < chart->label_count; label++) {
        repeats = false;
        for (size_t other = 0; !repeats && other < chart->series_count; other++) {
            repeats = other != series && talus_tally_number(chart, label, other) ==
                                             talus_tally_number(chart, label, series);
        }
    }
    return repeats;
}

/* What a series' name says of it; "Max" and "Chance" are pupils if their numbers say so.
 */
static talus_term_kind name_of(const talus_tally_chart *chart, size_t series,
                               const contents *seen)
{
    const talus_term *name = talus_entry_term(&chart->series[series]);
    if (name->kind == TALUS_TERM_SHARE && seen->with_shares > 0) {
        return TALUS_TERM_COUNT; /* "n (%)" */
    }
    if (!talus_term_may_be_team(name) || seen->fractions + seen->percents > 0 ||
        seen->formulas > 0) {
        return name->kind;
    }
    const bool is_as_named =
        name->kind == TALUS_TERM_SHARE
            ? fabs(seen->sum / 100 - 1) <= ROUNDING
            : chart->series_count * chart->label_count <= MOST_COMPARED &&
                  repeats_others(chart, series);
    return is_as_named ? name->kind : TALUS_TERM_WORD;
}

static talus_series_role role_of(const talus_tally_chart *chart, size_t series)
{
    const contents seen = survey_series(chart, series);
    const talus_term_kind name = name_of(chart, series, &seen);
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
        ((seen.fractions > 1 || chart->reader->table->in_percent) && adds_up)) {
        return TALUS_SERIES_SHARES;
    }
    return name == TALUS_TERM_TOTAL ? TALUS_SERIES_TOTAL : TALUS_SERIES_COUNTS;
}

static size_t count_role(const talus_tally_chart *chart, talus_series_role role)
{
    size_t count = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        count += chart->series[series].role == (int)role;
    }
    return count;
}

/* Of the series that are no team's, the one in figures stands for those in tally marks.
 */
static void drop_marks(talus_tally_chart *chart)
{
    bool has_figures = false;
    for (int pass = 0; pass < 2 && !chart->reader->table->across; pass++) {
        for (size_t series = 0; series < chart->series_count; series++) {
            talus_chart_entry *entry = &chart->series[series];
            const talus_term_kind name = talus_entry_term(entry)->kind;
            if (entry->role != TALUS_SERIES_COUNTS ||
                (name != TALUS_TERM_COUNT && name != TALUS_TERM_EMPTY)) {
                continue;
            }
            const bool has_marks = survey_series(chart, series).marks > 0;
            has_figures = has_figures || !has_marks;
            entry->role = has_marks && has_figures ? TALUS_SERIES_UNUSED : entry->role;
        }
    }
}

static bool is_the_count(const talus_chart_entry *series)
{
    const char *name = talus_entry_term(series)->text;
    return series->role == TALUS_SERIES_COUNTS &&
           (talus_text_equal_folded(name, "count") ||
            talus_text_equal_folded(name, "frequency"));
}

/* Beside a lone "Count" that is not their sum, "Angle" or "Out of" is no team. */
static void keep_the_count(talus_tally_chart *chart)
{
    size_t found = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        found += is_the_count(&chart->series[series]);
    }
    for (size_t series = 0; found == 1 && series < chart->series_count; series++) {
        talus_chart_entry *entry = &chart->series[series];
        if (entry->role == TALUS_SERIES_COUNTS &&
            talus_entry_term(entry)->kind == TALUS_TERM_WORD) {
            entry->role = TALUS_SERIES_UNUSED;
        }
    }
}

/* Whether a series is named like points, but is not what its labels score. */
static bool belies_points(const talus_tally_chart *chart, size_t series)
{
    if (talus_entry_term(&chart->series[series])->kind != TALUS_TERM_SCORE) {
        return false;
    }
    int agreement = 0;
    for (size_t label = 0; label < chart->label_count; label++) {
        const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
        agreement +=
            talus_tally_agreement(talus_entry_term(&chart->labels[label])->outcome,
                                  talus_entry_term(&cell), chart->reader->table->rules);
    }
    return agreement < 0;
}

/* With nothing else to count, such a series is likely the counts. */
static talus_status check_points(const talus_tally_chart *chart)
{
    const bool is_empty = count_role(chart, TALUS_SERIES_UNUSED) == chart->series_count;
    for (size_t series = 0; is_empty && series < chart->series_count; series++) {
        const talus_chart_entry *entry = &chart->series[series];
        if (belies_points(chart, series)) {
            return talus_tally_refuse(chart->reader, entry->line, entry->column,
                                      "these numbers are not what the rolls score; if "
                                      "they are the counts, call them \"count\"");
        }
    }
    return TALUS_OK;
}

/* Whole numbers that are left out for their name might have been a team's. */
static void remark_on_unused(const talus_tally_chart *chart)
{
    const bool has_counts = count_role(chart, TALUS_SERIES_COUNTS) > 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        const talus_chart_entry *entry = &chart->series[series];
        const talus_term *name = talus_entry_term(entry);
        const bool is_left_out = entry->role == TALUS_SERIES_UNUSED
                                     ? name->kind == TALUS_TERM_WORD ||
                                           name->kind == TALUS_TERM_ASIDE ||
                                           belies_points(chart, series)
                                     : entry->role == TALUS_SERIES_SHARES && has_counts;
        const contents seen = is_left_out ? survey_series(chart, series) : (contents){0};
        if (seen.sum > 0 && seen.fractions + seen.percents == 0) {
            talus_tally_remark(chart->reader,
                               "\"%.60s\" was not counted; if it is a team, rename it",
                               name->text);
        }
    }
}

talus_status talus_tally_sort_series(talus_tally_chart *chart)
{
    for (size_t series = 0; series < chart->series_count; series++) {
        chart->series[series].role = (int)role_of(chart, series);
    }
    drop_marks(chart);
    talus_status status = talus_tally_drop_derived(chart);
    const bool only_totals = count_role(chart, TALUS_SERIES_COUNTS) == 0;
    for (size_t series = 0; series < chart->series_count && status == TALUS_OK;
         series++) {
        int *role = &chart->series[series].role;
        *role = only_totals && *role == TALUS_SERIES_TOTAL ? TALUS_SERIES_COUNTS : *role;
        if (*role == TALUS_SERIES_COUNTS || *role == TALUS_SERIES_TOTAL) {
            status = talus_tally_check_series(chart, series);
        }
    }
    status = status == TALUS_OK ? check_points(chart) : status;
    status = status == TALUS_OK ? talus_tally_find_totals(chart) : status;
    if (status != TALUS_OK) {
        return status;
    }
    keep_the_count(chart);
    remark_on_unused(chart);
    return talus_tally_check_totals(chart);
}
