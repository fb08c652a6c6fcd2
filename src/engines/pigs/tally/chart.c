/* Counting a chart: by teams, roll by roll, as one pig against the other, or as shares.
 */
#include "engines/pigs/tally/chart.h"

#include <math.h>

#include "base/context.h"

#define LEAST_ROLLS                                                                      \
    3 /* series that each hold one roll, before they are taken for a log */

static bool is_counts(const talus_tally_chart *chart, size_t series)
{
    return chart->series[series].role == TALUS_SERIES_COUNTS;
}

static void add(talus_tally_reader *reader, talus_pigs_team *team,
                const talus_chart_entry *label, double amount)
{
    talus_pigs_team nobody = {0};
    team = team ? team : &nobody;
    const talus_term *term = talus_entry_term(label);
    if (label->role == TALUS_LABEL_SINGLE) {
        reader->counts.faces[term->face] += amount;
        team->faces[term->face] += amount;
    } else if (label->role == TALUS_LABEL_ROLL) {
        size_t faces[TALUS_PIGS_MAX_DICE];
        for (size_t die = 0; die < TALUS_PIGS_MAX_DICE; die++) {
            faces[die] = term->roll.faces[die];
        }
        talus_tally_add_roll(reader, team, faces, amount);
    } else if (label->role != TALUS_LABEL_TOTAL) {
        const bool is_mixed = label->role == TALUS_LABEL_MIXED;
        *(is_mixed ? &reader->counts.mixed : &reader->counts.outcomes[term->outcome]) +=
            amount;
        team->rolls += amount;
    }
}

static void count_teams(const talus_tally_chart *chart,
                        const talus_tally_columns *columns)
{
    for (size_t series = 0; series < chart->series_count; series++) {
        const talus_term *name = talus_entry_term(&chart->series[series]);
        const bool is_team = chart->series_count > 1 && (!talus_term_is_heading(name) ||
                                                         name->kind == TALUS_TERM_DIE ||
                                                         talus_term_may_be_team(name));
        for (size_t i = 0; is_counts(chart, series) && i < chart->label_count; i++) {
            const talus_chart_entry *label = &chart->labels[i];
            const char *team = is_team ? name->text : "";
            if (columns && columns->team != TALUS_NO_COLUMN &&
                label->role != TALUS_LABEL_TOTAL) {
                team = talus_line_term(label->line, columns->team)->text;
            }
            add(chart->reader, talus_tally_team(chart->reader, team), label,
                talus_tally_number(chart, i, series));
        }
    }
}

/* Whether the series are the same faces as the labels, and so count the other pig. */
static bool is_cross_table(const talus_tally_chart *chart)
{
    const talus_term *first = talus_entry_term(&chart->labels[0]);
    bool has_plain = false;
    bool all_faces =
        chart->reader->table->rules->dice == 2 && chart->reader->table->across;
    for (size_t i = 0; i < chart->label_count; i++) {
        all_faces = all_faces && (chart->labels[i].role == TALUS_LABEL_SINGLE ||
                                  chart->labels[i].role == TALUS_LABEL_TOTAL);
    }
    size_t faces = 0;
    size_t count = 0;
    for (size_t series = 0; series < chart->series_count; series++) {
        const talus_chart_entry *entry = &chart->series[series];
        const talus_term *name = talus_entry_term(entry);
        const bool is_face =
            name->kind == first->kind && name->face != TALUS_TERM_NONE &&
            talus_term_is_name(name) == talus_term_is_name(first) &&
            talus_line_term(chart->labels[0].line, entry->column)->kind !=
                TALUS_TERM_TEAM;
        has_plain =
            has_plain ||
            (is_face && (name->face == first->face || name->outcome == TALUS_TERM_NONE));
        faces += is_face;
        count += is_counts(chart, series);
    }
    /* Teams may be the Trotters and the Snouters, but hardly Dot, or one for every face.
     */
    const bool is_square =
        faces + 1 >= count && count + 1 >= chart->label_count && faces > 2;
    return all_faces && (has_plain || is_square) && faces > 1 && 2 * faces > count;
}

static talus_status count_cross_table(const talus_tally_chart *chart,
                                      talus_series_role role, double scale)
{
    for (size_t series = 0; series < chart->series_count; series++) {
        const talus_chart_entry *entry = &chart->series[series];
        const talus_term *name = talus_entry_term(entry);
        if (entry->role != (int)role || name->kind == TALUS_TERM_TOTAL) {
            continue;
        }
        if (name->face == TALUS_TERM_NONE) {
            return talus_tally_refuse_name(chart->reader, entry->line, entry->column);
        }
        for (size_t label = 0; label < chart->label_count; label++) {
            const size_t faces[TALUS_PIGS_MAX_DICE] = {
                name->face, talus_entry_term(&chart->labels[label])->face};
            if (chart->labels[label].role == TALUS_LABEL_SINGLE) {
                talus_tally_add_roll(
                    chart->reader, NULL, faces,
                    scale * fmax(0, talus_tally_number(chart, label, series)));
            }
        }
    }
    return TALUS_OK;
}

/* Whether a series marks the faces of exactly one roll, and if so which. */
static bool read_roll(size_t *faces, const talus_tally_chart *chart, size_t series)
{
    const talus_pigs_rules *rules = chart->reader->table->rules;
    size_t dice = 0;
    for (size_t label = 0; label < chart->label_count; label++) {
        const double count = talus_tally_number(chart, label, series);
        if (count == 0 || chart->labels[label].role == TALUS_LABEL_TOTAL) {
            continue;
        }
        if (chart->labels[label].role != TALUS_LABEL_SINGLE ||
            count > (double)(rules->dice - dice)) {
            return false;
        }
        for (size_t i = 0; i < (size_t)count; i++) {
            faces[dice++] = talus_entry_term(&chart->labels[label])->face;
        }
    }
    return dice == rules->dice || (dice > 0 && rules->faces[faces[0]].together);
}

/* Sets `is_log` if nearly every series is one roll; one that is not is then a mistake. */
static talus_status count_rolls(const talus_tally_chart *chart)
{
    size_t faces[TALUS_PIGS_MAX_DICE] = {0};
    size_t rolls = 0;
    size_t others = 0;
    size_t odd = 0;
    for (size_t series = chart->series_count; series-- > 0;) {
        if (is_counts(chart, series) && read_roll(faces, chart, series)) {
            rolls++;
        } else if (is_counts(chart, series)) {
            others++;
            odd = series;
        }
    }
    chart->reader->is_log = rolls >= LEAST_ROLLS && rolls >= 9 * others;
    if (chart->reader->is_log && others > 0) {
        const talus_pigs_rules *rules = chart->reader->table->rules;
        const talus_chart_entry cell = talus_tally_crossing(chart, 0, odd);
        return talus_tally_refuse(
            chart->reader, cell.line, cell.column,
            "the other rolls each mark %u %s, and this one does not", rules->dice,
            rules->dice == 1 ? rules->piece : rules->pieces);
    }
    for (size_t series = 0; chart->reader->is_log && series < chart->series_count;
         series++) {
        if (is_counts(chart, series) && read_roll(faces, chart, series)) {
            talus_tally_add_roll(chart->reader, NULL, faces, 1);
        }
    }
    return TALUS_OK;
}

/* Adds the series' shares of single pigs to sums[0], and of rolls to sums[1]. */
static talus_status sum_shares(double *sums, const talus_tally_chart *chart,
                               size_t series)
{
    for (size_t label = 0; label < chart->label_count; label++) {
        const talus_chart_entry cell = talus_tally_crossing(chart, label, series);
        const talus_term *term = talus_entry_term(&cell);
        const double share = talus_tally_number(chart, label, series);
        const bool is_blank = term->kind == TALUS_TERM_EMPTY || term->text[0] == '-';
        if (share < 0 || share > 100.5 ||
            (term->kind != TALUS_TERM_NUMBER && !is_blank)) {
            return talus_tally_refuse(chart->reader, cell.line, cell.column,
                                      "a percentage must be from 0 to 100, not \"%.40s\"",
                                      term->text);
        }
        if (chart->labels[label].role != TALUS_LABEL_TOTAL) {
            sums[chart->labels[label].role != TALUS_LABEL_SINGLE] += share;
        }
    }
    return TALUS_OK;
}

static talus_status check_sums(const double *sums, const talus_tally_chart *chart,
                               size_t series)
{
    for (size_t i = 0; i < 2; i++) {
        if (sums[i] > 0 && fabs(sums[i] - 1) > 0.05 && fabs(sums[i] - 100) > 5) {
            const talus_chart_entry cell = talus_tally_crossing(chart, 0, series);
            return talus_tally_refuse(
                chart->reader, cell.line, cell.column,
                "the shares that start here add up to %g, not to 100%% or 1", sums[i]);
        }
    }
    return TALUS_OK;
}

/* Each series weighs the same; a cross table's series add up to the whole together. */
static talus_status count_shares(const talus_tally_chart *chart, bool is_cross)
{
    talus_status status = TALUS_OK;
    double sums[2] = {0, 0};
    chart->reader->counts.only_shares = true;
    for (size_t series = 0; series < chart->series_count && status == TALUS_OK;
         series++) {
        const talus_chart_entry *entry = &chart->series[series];
        if (entry->role != TALUS_SERIES_SHARES ||
            (is_cross && talus_entry_term(entry)->kind == TALUS_TERM_TOTAL)) {
            continue;
        }
        status = sum_shares(sums, chart, series);
        if (is_cross || status != TALUS_OK) {
            continue;
        }
        status = check_sums(sums, chart, series);
        for (size_t label = 0; label < chart->label_count; label++) {
            const double sum = sums[chart->labels[label].role != TALUS_LABEL_SINGLE];
            add(chart->reader, NULL, &chart->labels[label],
                sum > 0 ? talus_tally_number(chart, label, series) / sum : 0);
        }
        sums[0] = sums[1] = 0;
    }
    if (status == TALUS_OK && sums[0] > 0) {
        status = check_sums(sums, chart, 0);
    }
    return status == TALUS_OK && sums[0] > 0
               ? count_cross_table(chart, TALUS_SERIES_SHARES, 1 / sums[0])
               : status;
}

talus_status talus_tally_read_chart(talus_tally_reader *reader,
                                    const talus_tally_columns *columns)
{
    talus_tally_chart chart = {.reader = reader};
    talus_status status = talus_tally_list_entries(&chart, columns);
    TALUS_THEN(status, talus_tally_sort_series(&chart));
    if (status != TALUS_OK || chart.label_count == 0) {
        return status;
    }
    bool has_counts = false;
    for (size_t series = 0; series < chart.series_count; series++) {
        has_counts = has_counts || is_counts(&chart, series);
    }
    const bool is_cross = is_cross_table(&chart);
    if (!has_counts) {
        return count_shares(&chart, is_cross);
    }
    if (is_cross) {
        return count_cross_table(&chart, TALUS_SERIES_COUNTS, 1);
    }
    status = count_rolls(&chart);
    if (status == TALUS_OK && !reader->is_log) {
        count_teams(&chart, columns);
    }
    return status;
}
