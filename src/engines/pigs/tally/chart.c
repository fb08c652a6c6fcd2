/* A chart: labels against series, whichever of the two runs across the page. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "engines/pigs/tally/chart.h"

#define LEAST_ROLLS 3  /* series that each mark one roll, for them to be a log */
#define LEAST_COUNTS 3 /* on a row, for it to be surely a team's */
#define SHARES_ASTRAY 0.05

/* Under rows of counts: "Green, absent", "Pupils, 24" or "Us:, 104, Them:, 87". */
static bool is_note(const talus_pigs_tally_chart *chart, const talus_pigs_series *series)
{
    const talus_pigs_line *line = series->part.line;
    const talus_pigs_line *first = chart->reader->table->lines;
    return line > first && first->numbers >= LEAST_COUNTS &&
           line->numbers < LEAST_COUNTS &&
           (line->numbers == 0
                ? line->filled <= 2
                : series->size > chart->reader->rules->dice * line->numbers &&
                      (line->filled == 2 * line->numbers || line->row->after_gap ||
                       line[-1].numbers == 0));
}

/* "Predicted" may stand beside a team's name, or in a merged cell over several. */
static bool is_marked_as_guess(const talus_pigs_tally_chart *chart,
                               const talus_pigs_series *series)
{
    const talus_pigs_tally_grid *table = chart->reader->table;
    if (!table->across) {
        size_t column = series->part.column;
        while (column > 0 && !*talus_pigs_line_term(table->banner, column)->text) {
            column--;
        }
        return column > 0 &&
               talus_pigs_line_term(table->banner, column)->kind == TALUS_PIGS_TERM_GUESS;
    }
    bool is = false;
    for (const talus_pigs_chart_entry *entry = chart->entries;
         entry < chart->end && entry->event.kind == TALUS_PIGS_EVENT_NONE; entry++) {
        const talus_pigs_term *term = talus_pigs_chart_cell(chart, entry, series);
        is |= term != series->part.name && term->kind == TALUS_PIGS_TERM_GUESS &&
              !strchr(term->text, ' ') && entry->part.name->kind != TALUS_PIGS_TERM_ASIDE;
    }
    return is;
}

static void fill_series(talus_pigs_tally_chart *chart, talus_pigs_series *series,
                        double *values)
{
    const talus_pigs_tally_reader *reader = chart->reader;
    talus_pigs_tally_amounts amounts = {0};
    size_t numbers = 0;
    size_t percents = 0;
    size_t label = 0;
    series->values = values;
    for (const talus_pigs_chart_entry *entry = chart->entries; entry < chart->end;
         entry++) {
        const talus_pigs_term *term = talus_pigs_chart_cell(chart, entry, series);
        const bool is_number = term->kind == TALUS_PIGS_TERM_NUMBER;
        if (entry->event.kind != TALUS_PIGS_EVENT_NONE) {
            values[label++] = is_number ? term->number : NAN;
            series->size += is_number ? fabs(term->number) : 0;
            series->is_marks |= talus_pigs_term_is_marks(term);
            numbers += is_number;
            percents += is_number && strchr(term->text, '%');
            talus_pigs_amounts_add(&amounts, reader->rules, entry->event,
                                   is_number ? fabs(term->number) : 0);
        }
    }
    series->part.has_numbers = numbers > 0;
    series->in_percent =
        2 * percents > numbers ||
        (reader->table->in_percent && fabs(series->size / 100 - 1) < SHARES_ASTRAY);
    series->fit = talus_pigs_tally_fit(NULL, reader->store, &amounts, &reader->listed);
    if (reader->table->across && is_note(chart, series)) {
        talus_pigs_part_judge(&series->part, TALUS_PIGS_ROLE_IGNORE, "a note");
    } else if (is_marked_as_guess(chart, series)) {
        talus_pigs_part_judge(&series->part, TALUS_PIGS_ROLE_IGNORE, "marked as a guess");
    }
}

static talus_status list_series(talus_pigs_tally_chart *chart,
                                const talus_pigs_tally_columns *columns)
{
    const talus_pigs_tally_reader *reader = chart->reader;
    const talus_pigs_tally_grid *table = reader->table;
    talus_pigs_chart_cells *cells = &chart->cells;
    const size_t most = columns ? columns->width : table->line_count;
    cells->series = talus_arena_allocate(reader->scratch, most, sizeof *cells->series);
    double *values = talus_arena_allocate(reader->scratch, most * cells->label_count + 1,
                                          sizeof *values);
    if (!cells->series || !values) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    for (size_t i = 0; i < most; i++) {
        talus_pigs_series *series = &cells->series[cells->series_count];
        if (columns) {
            series->part = columns->parts[i];
        } else {
            /* "Total" or "Average" may stand to the left of the teams' names. */
            const talus_pigs_line *line = &table->lines[i];
            const talus_pigs_term *first = talus_pigs_line_first(line);
            const bool is_outdented =
                talus_pigs_term_is_heading(first) &&
                talus_pigs_line_term(line, chart->names)->kind == TALUS_PIGS_TERM_EMPTY;
            series->part = talus_pigs_part_new(
                reader, TALUS_PIGS_PART_ROW, line,
                is_outdented ? (size_t)(first - line->terms) : chart->names);
            series->is_team = *series->part.name->text &&
                              talus_pigs_line_term(table->header, chart->names)->kind ==
                                  TALUS_PIGS_TERM_TEAM;
        }
        if (series->part.role >= TALUS_PIGS_ROLE_TEAM) {
            talus_pigs_tally_note(reader, &series->part, false);
        } else if (columns || !talus_pigs_line_is_prose(series->part.line, table)) {
            fill_series(chart, series,
                        values + cells->series_count++ * cells->label_count);
        }
    }
    return TALUS_OK;
}

/* Whether the series are the same faces as the labels, and so count the other pig. */
static bool is_cross_table(const talus_pigs_tally_chart *chart)
{
    const talus_pigs_chart_cells *cells = &chart->cells;
    const talus_pigs_tally_grid *table = chart->reader->table;
    const talus_pigs_chart_entry *entry = chart->entries;
    while (entry->event.kind == TALUS_PIGS_EVENT_NONE) {
        entry++;
    }
    const talus_pigs_term *first = entry->part.name;
    bool has_plain = false;
    size_t faces = 0;
    for (size_t i = 0; i < cells->series_count; i++) {
        const talus_pigs_term *name = cells->series[i].part.name;
        const bool is_face =
            name->kind == first->kind && name->face != TALUS_PIGS_TERM_NONE &&
            talus_pigs_term_is_name(name) == talus_pigs_term_is_name(first) &&
            !cells->series[i].is_team;
        has_plain |= is_face &&
                     (name->face == first->face || name->outcome == TALUS_PIGS_TERM_NONE);
        faces += is_face;
    }
    /* Teams may be the Trotters and the Snouters, but hardly Dot, or one for every face.
     */
    return table->across && table->rules->dice == 2 && faces > 1 &&
           2 * faces > cells->series_count &&
           cells->labels[0].kind == TALUS_PIGS_EVENT_SINGLE &&
           cells->labels[cells->label_count - 1].kind == TALUS_PIGS_EVENT_SINGLE &&
           (has_plain || (faces > 2 && faces + 1 >= cells->label_count));
}

/* The one roll whose faces a series marks; NONE if it holds anything else. */
static talus_pigs_event marked_roll(const talus_pigs_tally_chart *chart,
                                    const talus_pigs_series *series)
{
    const talus_pigs_rules *rules = chart->reader->rules;
    talus_pigs_event roll = {.kind = TALUS_PIGS_EVENT_ROLL};
    size_t dice = 0;
    for (size_t i = 0; series->size <= rules->dice && i < chart->cells.label_count; i++) {
        const talus_pigs_event label = chart->cells.labels[i];
        for (size_t mark = 1;
             label.kind == TALUS_PIGS_EVENT_SINGLE && (double)mark <= series->values[i];
             mark++) {
            roll.roll.faces[dice++] = label.roll.faces[0];
        }
    }
    const bool is_roll =
        dice == rules->dice || (dice > 0 && rules->faces[roll.roll.faces[0]].together);
    return is_roll ? roll : (talus_pigs_event){.kind = TALUS_PIGS_EVENT_NONE};
}

/* Each row of a cross table, and each that marks a roll, is data whatever it looks like.
 */
static void fix_rolls(talus_pigs_tally_chart *chart)
{
    talus_pigs_series *begin = chart->cells.series;
    talus_pigs_series *end = begin + chart->cells.series_count;
    size_t rolls = 0;
    bool are_shares = false;
    for (const talus_pigs_series *series = begin; series < end; series++) {
        rolls += marked_roll(chart, series).kind != TALUS_PIGS_EVENT_NONE;
        are_shares |= series->in_percent || series->size != floor(series->size);
    }
    chart->is_cross = is_cross_table(chart);
    chart->reader->is_log = !chart->is_cross && !are_shares && rolls >= LEAST_ROLLS &&
                            3 * rolls >= 2 * chart->cells.series_count;
    for (talus_pigs_series *series = begin; series < end; series++) {
        if (chart->is_cross ? series->part.name->face != TALUS_PIGS_TERM_NONE
                            : chart->reader->is_log && marked_roll(chart, series).kind !=
                                                           TALUS_PIGS_EVENT_NONE) {
            talus_pigs_part_judge(&series->part,
                                  are_shares ? TALUS_PIGS_ROLE_SHARES
                                             : TALUS_PIGS_ROLE_COUNTS,
                                  chart->is_cross ? "the other of the pair" : "one roll");
            series->part.is_fixed = true;
        }
    }
}

/* A hyphen, the en or em dash that a word processor makes of it, or a word for a blank.
 */
static bool says_none(const char *text)
{
    static const char *const blanks[] = {"",    "-",  "\xE2\x80\x93", "\xE2\x80\x94",
                                         "n/a", "na", "none"};
    bool does = false;
    for (size_t i = 0; i < TALUS_COUNT(blanks); i++) {
        does = does || talus_text_equal_folded(text, blanks[i]);
    }
    return does;
}

static talus_status check_cell(const talus_pigs_tally_chart *chart,
                               const talus_pigs_chart_entry *entry,
                               const talus_pigs_series *series)
{
    const talus_pigs_term *term = talus_pigs_chart_cell(chart, entry, series);
    const bool is_number = term->kind == TALUS_PIGS_TERM_NUMBER && term->number >= 0;
    const char *fault = NULL;
    if (term->kind == TALUS_PIGS_TERM_FORMULA) {
        fault = "is a formula with no saved value; open the file in a spreadsheet and "
                "save it again";
    } else if (chart->reader->counts.only_shares) {
        fault = is_number && term->number < 101 ? NULL : "is no percentage from 0 to 100";
    } else if (!is_number || term->number != floor(term->number) ||
               strchr(term->text, '%')) {
        fault = "is no count; a count must be a whole number from 0 up";
    } else if (term->number > TALUS_PIGS_MAX_COUNT) {
        talus_pigs_chart_refuse(chart, entry, series,
                                "%.40s is past the limit of 10^15 for a count",
                                term->text);
        return TALUS_ERR_LIMIT;
    } else if (entry->event.kind == TALUS_PIGS_EVENT_MIXED &&
               term->outcome != TALUS_PIGS_TERM_NONE && term->number >= 10 &&
               (term->text[0] == '+' || term->number > series->size / 6)) {
        /* The worksheet says to note a mixed roll's score. Real pigs give one in 25. */
        fault = "looks like a score, not a count of mixed rolls; count each such roll "
                "under its own score";
    }
    return fault && !says_none(term->text)
               ? talus_pigs_chart_refuse(chart, entry, series, "\"%.40s\" %s", term->text,
                                         fault)
               : TALUS_OK;
}

/* Chooses what is used: counts, else shares, else the words that stand in their place. */
static talus_status check_cells(talus_pigs_tally_chart *chart)
{
    talus_pigs_series *begin = chart->cells.series;
    talus_pigs_series *end = begin + chart->cells.series_count;
    bool has_counts = false;
    bool has_shares = false;
    for (const talus_pigs_series *series = begin; series < end; series++) {
        has_counts |= series->part.role == TALUS_PIGS_ROLE_COUNTS && series->size > 0;
        has_shares |= series->part.role == TALUS_PIGS_ROLE_SHARES;
    }
    chart->reader->counts.only_shares = has_shares && !has_counts;
    for (const talus_pigs_series *series = begin; series < end; series++) {
        const talus_pigs_tally_part *part = &series->part;
        const bool is_instead =
            !part->has_numbers && !part->is_fixed &&
            (has_counts || has_shares ? series->is_team && !is_note(chart, series) &&
                                            !talus_pigs_term_is_heading(part->name)
                                      : part->name->kind != TALUS_PIGS_TERM_ASIDE);
        for (const talus_pigs_chart_entry *entry = chart->entries;
             (is_instead || talus_pigs_chart_uses(chart, series)) && entry < chart->end;
             entry++) {
            TALUS_TRY(entry->event.kind != TALUS_PIGS_EVENT_NONE
                          ? check_cell(chart, entry, series)
                          : TALUS_OK);
        }
    }
    return TALUS_OK;
}

static talus_status check_totals(const talus_pigs_tally_chart *chart)
{
    size_t series = 0;
    size_t label = 0;
    double sum = 0;
    if (chart->reader->counts.only_shares ||
        !talus_pigs_tally_find_wrong_total(&series, &label, &sum, chart->reader,
                                           &chart->cells)) {
        return TALUS_OK;
    }
    const talus_pigs_chart_entry *entry = chart->entries;
    while (entry->event.kind == TALUS_PIGS_EVENT_NONE || label-- > 0) {
        entry++;
    }
    const talus_pigs_series *total = &chart->cells.series[series];
    return talus_pigs_chart_refuse(chart, entry, total, TALUS_PIGS_WRONG_TOTAL,
                                   talus_pigs_chart_cell(chart, entry, total)->text, sum);
}

/* What the used shares add up to: those of single dice, and those of rolls. */
static talus_status sum_shares(double *sums, const talus_pigs_tally_chart *chart)
{
    const talus_pigs_chart_cells *cells = &chart->cells;
    const talus_pigs_series *last = NULL;
    double sets = 0;
    for (const talus_pigs_series *series = cells->series;
         series < cells->series + cells->series_count; series++) {
        for (size_t i = 0; talus_pigs_chart_uses(chart, series) && i < cells->label_count;
             i++) {
            sums[!talus_pigs_event_is_single(cells->labels[i])] +=
                fmax(0, series->values[i]);
            sets += i == 0 && (!last || !chart->is_cross);
            last = series;
        }
    }
    for (size_t i = 0; last && i < 2; i++) {
        const double sum = sums[i] / sets;
        if (sum > 0 && fabs(sum - 1) > SHARES_ASTRAY &&
            fabs(sum / 100 - 1) > SHARES_ASTRAY) {
            return talus_pigs_chart_refuse(
                chart, chart->entries, last,
                "the shares that start here add up to %g, not to 100%% or 1", sum);
        }
    }
    return TALUS_OK;
}

static talus_status count_series(const talus_pigs_tally_chart *chart,
                                 const talus_pigs_series *series, const char *team,
                                 const double *wholes)
{
    talus_pigs_tally_reader *reader = chart->reader;
    const talus_pigs_term *name = series->part.name;
    if (reader->is_log) {
        const talus_pigs_event roll = marked_roll(chart, series);
        if (roll.kind == TALUS_PIGS_EVENT_NONE) {
            return series->size == 0
                       ? TALUS_OK
                       : talus_pigs_chart_refuse(
                             chart, chart->entries, series,
                             "the other rolls each mark %u, and this one does not",
                             reader->rules->dice);
        }
        talus_pigs_tally_count(reader, series->is_team ? team : "", roll, 1);
        return TALUS_OK;
    }
    if (chart->is_cross && name->face == TALUS_PIGS_TERM_NONE) {
        return talus_pigs_tally_refuse_name(reader, series->part.line,
                                            series->part.column);
    }
    const double *value = series->values;
    for (const talus_pigs_chart_entry *entry = chart->entries; entry < chart->end;
         entry++) {
        talus_pigs_event event = entry->event;
        if (event.kind == TALUS_PIGS_EVENT_NONE) {
            continue;
        }
        const double whole = wholes[!talus_pigs_event_is_single(event)];
        if (chart->is_cross) {
            event = (talus_pigs_event){.kind = TALUS_PIGS_EVENT_ROLL,
                                       .roll = {{name->face, event.roll.faces[0]}}};
        }
        talus_pigs_tally_count(reader,
                               chart->is_cross || whole > 0 ? ""
                               : entry->team                ? entry->team
                                                            : team,
                               event, fmax(0, *value++) / (whole > 0 ? whole : 1));
    }
    return TALUS_OK;
}

static talus_status count_chart(const talus_pigs_tally_chart *chart)
{
    const talus_pigs_chart_cells *cells = &chart->cells;
    const talus_pigs_series *end = cells->series + cells->series_count;
    double wholes[2] = {0, 0};
    TALUS_TRY(chart->reader->counts.only_shares ? sum_shares(wholes, chart) : TALUS_OK);
    size_t used = 0;
    for (const talus_pigs_series *series = cells->series; series < end; series++) {
        used += talus_pigs_chart_uses(chart, series);
    }
    const char *team = "";
    for (const talus_pigs_series *series = cells->series; series < end; series++) {
        const talus_pigs_term *name = series->part.name;
        if (talus_pigs_chart_uses(chart, series)) {
            /* A blank name is that of the row above, as under a merged cell. */
            const bool is_name =
                (used > 1 || series->is_team || talus_pigs_term_names_team(name)) &&
                (!talus_pigs_term_is_heading(name) || name->kind == TALUS_PIGS_TERM_DIE ||
                 name->kind == TALUS_PIGS_TERM_SHARE);
            team = !*name->text && chart->reader->table->across ? team
                   : is_name                                    ? name->text
                                                                : "";
            TALUS_TRY(count_series(chart, series, team, wholes));
        }
    }
    return TALUS_OK;
}

/* Under the headings 1, 2, 3 and so on may stand the first, second and third rolls. */
static void doubt_numbered_rolls(const talus_pigs_tally_chart *chart)
{
    const talus_pigs_chart_cells *cells = &chart->cells;
    const talus_pigs_tally_reader *reader = chart->reader;
    bool may_be = reader->by_code && reader->rules->dice == 1;
    size_t used = 0;
    size_t sizes = 0;
    double last = 0;
    for (const talus_pigs_series *series = cells->series;
         may_be && series < cells->series + cells->series_count; series++) {
        if (talus_pigs_chart_uses(chart, series)) {
            for (size_t i = 0; i < cells->label_count; i++) {
                may_be = may_be && series->values[i] >= 1 &&
                         series->values[i] <= (double)reader->rules->face_count;
            }
            used++;
            sizes += series->size != last;
            last = series->size;
        }
    }
    if (may_be && used >= LEAST_ROLLS && 2 * sizes > used &&
        !reader->counts.only_shares) {
        talus_pigs_tally_doubt(
            reader, false,
            "the numbers were taken for counts of each face, but all could "
            "be rolls; if they are, write Roll 1, Roll 2 and so on for 1, 2");
    }
}

talus_status talus_pigs_tally_read_chart(talus_pigs_tally_reader *reader,
                                         talus_pigs_tally_columns *columns)
{
    talus_pigs_tally_chart chart = {.reader = reader};
    if (talus_pigs_grid_width(reader->table) * reader->table->line_count >
        TALUS_TABLES_MAX_CELLS) {
        return talus_fail(reader->ctx, TALUS_ERR_LIMIT,
                          "a chart may span at most %s cells",
                          talus_count_format(TALUS_TABLES_MAX_CELLS).text);
    }
    TALUS_TRY(talus_pigs_chart_list_entries(&chart, columns));
    TALUS_TRY(list_series(&chart, columns));
    if (chart.cells.series_count == 0) {
        return TALUS_OK;
    }
    fix_rolls(&chart);
    talus_pigs_tally_sort_series(reader, &chart.cells);
    talus_status status = check_cells(&chart);
    for (size_t i = 0; i < chart.cells.series_count; i++) {
        const talus_pigs_series *series = &chart.cells.series[i];
        if (series->part.has_numbers || *series->part.name->text) {
            talus_pigs_tally_note(reader, &series->part,
                                  talus_pigs_chart_uses(&chart, series));
        }
    }
    TALUS_THEN(status, talus_pigs_chart_judge_entries(&chart));
    TALUS_THEN(status, check_totals(&chart));
    TALUS_THEN(status, count_chart(&chart));
    doubt_numbered_rolls(&chart);
    return status;
}
