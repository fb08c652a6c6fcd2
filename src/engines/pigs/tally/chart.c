/* A chart: labels against series, whichever of the two runs across the page. */
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

#define LEAST_ROLLS 3 /* series that each mark one roll, for them to be a log */
#define SHARES_ASTRAY 0.05

/* "Predicted" may stand beside a team's name, or in a merged cell over several. */
static bool is_marked_as_guess(const talus_pigs_chart *chart,
                               const talus_pigs_series *series)
{
    const talus_pigs_table *table = chart->reader->table;
    size_t column = table->across ? 0 : series->part.column;
    while (column > 0 && !*talus_pigs_at(table->banner, column)->text) {
        column--;
    }
    bool is = column > 0 && talus_pigs_at(table->banner, column)->kind == TERM_GUESS;
    for (const talus_pigs_entry *entry = chart->entries;
         table->across && entry->event.kind == EVENT_NONE; entry++) {
        const talus_pigs_term *term = talus_pigs_at(CROSSING(entry, series));
        is |= term != series->part.name && term->kind == TERM_GUESS &&
              !strchr(term->text, ' ') && entry->part.name->kind != TERM_ASIDE;
    }
    return is;
}

static void fill_series(const talus_pigs_chart *chart, talus_pigs_series *series)
{
    size_t percents = 0;
    double *value = series->values;
    for (const talus_pigs_entry *entry = chart->entries; entry < chart->entries_end;
         entry++) {
        const talus_pigs_term *term = talus_pigs_at(CROSSING(entry, series));
        if (entry->event.kind != EVENT_NONE && term->kind == TERM_NUMBER) {
            *value = term->number;
            series->size += fabs(term->number);
            series->is_marks |= talus_pigs_is_marks(term);
            series->numbers++;
            percents += strchr(term->text, '%') != NULL;
        }
        value += entry->event.kind != EVENT_NONE;
    }
    series->part.has_numbers = series->numbers > 0;
    series->in_percent =
        2 * percents > series->numbers || (chart->reader->table->in_percent &&
                                           fabs(series->size / 100 - 1) < SHARES_ASTRAY);
    if (is_marked_as_guess(chart, series)) {
        talus_pigs_judge(&series->part, TALUS_PIGS_ROLE_IGNORE, "marked as a guess");
    }
}

static talus_status list_series(talus_pigs_chart *chart,
                                const talus_pigs_columns *columns)
{
    const talus_pigs_reader *reader = chart->reader;
    const talus_pigs_table *table = reader->table;
    const size_t most = columns ? columns->width : table->line_count;
    chart->series_end = chart->series =
        talus_arena_allocate(reader->scratch, most, sizeof *chart->series);
    double *values =
        talus_arena_allocate(reader->scratch, most * chart->label_count, sizeof *values);
    bool has_figures = false;
    for (size_t i = 0; !reader->scratch->failed && i < most; i++) {
        const talus_pigs_line *line = &table->lines[columns ? 0 : i];
        talus_pigs_series series = {
            .part = columns
                        ? columns->parts[i]
                        : talus_pigs_part_new(reader, PART_ROW, line,
                                              talus_pigs_name_column(line, chart->names)),
            values + i * chart->label_count};
        series.is_team = !columns && *series.part.name->text &&
                         talus_pigs_at(table->header, chart->names)->kind == TERM_TEAM;
        if (series.part.role >= TALUS_PIGS_ROLE_TEAM) {
            talus_pigs_note(reader, &series.part, false);
        } else if (columns || !line->is_prose) {
            fill_series(chart, &series);
            has_figures |=
                series.size > 0 && !series.is_marks && !series.in_percent &&
                series.size == floor(series.size) &&
                (series.part.name->kind == TERM_COUNT ||
                 series.part.name->kind == TERM_TOTAL || !*series.part.name->text);
            *chart->series_end++ = series;
        }
    }
    /* A stroke across four may not have been typed, so figures outweigh marks. */
    for (talus_pigs_series *series = chart->series;
         columns && has_figures && series < chart->series_end; series++) {
        if (series->is_marks &&
            (series->part.name->kind == TERM_COUNT || !*series->part.name->text)) {
            talus_pigs_judge(&series->part, TALUS_PIGS_ROLE_IGNORE,
                             "tally marks, beside figures");
        }
    }
    return reader->scratch->failed ? talus_fail_memory(reader->ctx, "the tally")
                                   : TALUS_OK;
}

/* Whether the series are the same faces as the labels, and so count the other pig. */
static bool is_cross_table(const talus_pigs_chart *chart)
{
    const talus_pigs_entry *entry = chart->entries;
    while (entry->event.kind == EVENT_NONE) {
        entry++;
    }
    const talus_pigs_term *first = entry->part.name;
    bool has_plain = false;
    size_t faces = 0;
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        const talus_pigs_term *name = series->part.name;
        const bool is_face = name->kind == first->kind && name->face != TERM_NONE &&
                             talus_pigs_is_name(name) == talus_pigs_is_name(first) &&
                             !series->is_team;
        has_plain |= is_face && (name->face == first->face || name->outcome == TERM_NONE);
        faces += is_face;
    }
    if (first->kind == TERM_NUMBER && has_plain && chart->reader->rules->dice == 2 &&
        chart->reader->table->across && faces > 1 &&
        (faces + 1 < chart->label_count || faces > chart->label_count + 1)) {
        talus_pigs_add_doubt(
            chart->reader, CLOSE_CALL,
            "both rows and columns are numbered; the rows were taken for teams");
        return false;
    }
    /* Teams may be the Trotters and the Snouters, but hardly Dot, or one for every face.
     */
    return chart->reader->table->across && chart->reader->rules->dice == 2 && faces > 1 &&
           2 * faces > (size_t)(chart->series_end - chart->series) &&
           chart->labels[0].kind == EVENT_SINGLE &&
           chart->labels[chart->label_count - 1].kind == EVENT_SINGLE &&
           (has_plain || (faces > 2 && faces + 1 >= chart->label_count));
}

/* The one roll whose faces a series marks; NONE if it holds anything else. */
static talus_pigs_event marked_roll(const talus_pigs_chart *chart,
                                    const talus_pigs_series *series)
{
    const talus_pigs_rules *rules = chart->reader->rules;
    talus_pigs_event roll = {.kind = EVENT_NONE};
    size_t dice = 0;
    for (size_t i = 0; series->size <= rules->dice && i < chart->label_count; i++) {
        for (size_t mark = 1;
             chart->labels[i].kind == EVENT_SINGLE && (double)mark <= series->values[i];
             mark++) {
            roll.roll.faces[dice++] = chart->labels[i].roll.faces[0];
        }
    }
    roll.kind =
        dice == rules->dice || (dice > 0 && rules->faces[roll.roll.faces[0]].together)
            ? EVENT_ROLL
            : EVENT_NONE;
    return roll;
}

/* Each row of a cross table, and each that marks a roll, is data whatever it looks like.
 */
static void fix_rolls(talus_pigs_chart *chart)
{
    ptrdiff_t rolls = 0;
    bool are_shares = false;
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        rolls += marked_roll(chart, series).kind != EVENT_NONE;
        are_shares |= series->in_percent || series->size != floor(series->size);
    }
    chart->is_cross = is_cross_table(chart);
    chart->reader->is_log = !chart->is_cross && !are_shares && rolls >= LEAST_ROLLS &&
                            3 * rolls >= 2 * (chart->series_end - chart->series);
    for (talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        if (chart->is_cross ? series->part.name->face != TERM_NONE
                            : chart->reader->is_log &&
                                  marked_roll(chart, series).kind != EVENT_NONE) {
            talus_pigs_judge(&series->part,
                             are_shares ? TALUS_PIGS_ROLE_SHARES : TALUS_PIGS_ROLE_COUNTS,
                             chart->is_cross ? "the other of the pair" : "one roll");
            series->part.is_fixed = true;
        }
    }
}

static talus_status check_cell(const talus_pigs_chart *chart,
                               const talus_pigs_entry *entry,
                               const talus_pigs_series *series)
{
    const talus_pigs_term *term = talus_pigs_at(CROSSING(entry, series));
    const bool is_number = term->kind == TERM_NUMBER && term->number >= 0;
    const char *fault = NULL;
    if (term->kind == TERM_FORMULA) {
        fault = "is a formula with no saved value; open the file in a spreadsheet and "
                "save it again";
    } else if (chart->reader->counts.only_shares) {
        fault = is_number && term->number < 101 ? NULL : "is no percentage from 0 to 100";
    } else if (!is_number || term->number != floor(term->number) ||
               strchr(term->text, '%')) {
        fault = "is no count; a count must be a whole number from 0 up";
    } else if (term->number > TALUS_PIGS_MAX_COUNT) {
        talus_pigs_refuse(chart->reader, CROSSING(entry, series),
                          "%.40s is past the limit of 10^15 for a count", term->text);
        return TALUS_ERR_LIMIT;
    } else if (entry->event.kind == EVENT_MIXED && term->outcome != TERM_NONE &&
               term->number >= 10 &&
               (term->text[0] == '+' || term->number > series->size / 6)) {
        /* The worksheet says to note a mixed roll's score. Real pigs give one in 25. */
        fault = "looks like a score, not a count of mixed rolls; count each such roll "
                "under its own score";
    }
    /* A hyphen, the en or em dash that a word processor makes of it, or a word for none.
     */
    const bool is_blank =
        !*term->text || strcmp(term->text, "-") == 0 ||
        talus_text_equal_folded(term->text, "n/a") ||
        talus_pigs_is_among(term->text, " \xE2\x80\x93 \xE2\x80\x94 na none ");
    return fault && !is_blank ? talus_pigs_refuse(chart->reader, CROSSING(entry, series),
                                                  "\"%.40s\" %s", term->text, fault)
                              : TALUS_OK;
}

/* Chooses what is used: counts, else shares, else the words that stand in their place. */
static talus_status check_cells(talus_pigs_chart *chart)
{
    bool has_counts = false, has_shares = false;
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        has_counts |= series->part.role == TALUS_PIGS_ROLE_COUNTS && series->size > 0;
        has_shares |= series->part.role == TALUS_PIGS_ROLE_SHARES;
    }
    chart->reader->counts.only_shares = has_shares && !has_counts;
    talus_status status = TALUS_OK;
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        const talus_pigs_verdict *part = &series->part;
        /* "Green, absent" is only a note. */
        const bool is_instead =
            !part->is_fixed && part->name->kind < TERM_TOTAL &&
            (!(has_counts || has_shares) ||
             (series->is_team && !part->has_numbers && part->line->filled > 2));
        for (const talus_pigs_entry *entry = chart->entries;
             (is_instead || talus_pigs_is_used(chart, series)) &&
             entry < chart->entries_end;
             entry++) {
            TALUS_THEN(status, entry->event.kind != EVENT_NONE
                                   ? check_cell(chart, entry, series)
                                   : TALUS_OK);
        }
        talus_pigs_note(chart->reader, part, talus_pigs_is_used(chart, series));
    }
    return status;
}

static talus_status refuse_total(const talus_pigs_chart *chart,
                                 const talus_pigs_series *total, const double *sums)
{
    const talus_pigs_entry *entry = chart->entries;
    for (const double *value = total->values; entry + 1 < chart->entries_end; entry++) {
        if (entry->event.kind != EVENT_NONE && *value++ != *sums++ &&
            *talus_pigs_at(CROSSING(entry, total))->text) {
            sums--;
            break;
        }
    }
    return talus_pigs_refuse(chart->reader, CROSSING(entry, total), WRONG_TOTAL,
                             talus_pigs_at(CROSSING(entry, total))->text,
                             sums[entry->event.kind == EVENT_NONE ? -1 : 0]);
}

/* What the used shares add up to: those of single dice, and those of rolls. */
static talus_status sum_shares(double *sums, const talus_pigs_chart *chart)
{
    const talus_pigs_series *last = NULL;
    double sets = 0;
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        for (size_t i = 0; talus_pigs_is_used(chart, series) && i < chart->label_count;
             i++) {
            sums[!talus_pigs_is_single(chart->labels[i])] += series->values[i];
            sets += i == 0 && (!last || !chart->is_cross);
            last = series;
        }
    }
    for (size_t i = 0; last && i < 2; i++) {
        const double sum = sums[i] / sets;
        if (sum > 0 && fabs(sum - 1) > SHARES_ASTRAY &&
            fabs(sum / 100 - 1) > SHARES_ASTRAY) {
            return talus_pigs_refuse(
                chart->reader, CROSSING(chart->entries, last),
                "the shares that start here add up to %g, not to 100%% or 1", sum);
        }
    }
    return TALUS_OK;
}

static talus_status count_series(const talus_pigs_chart *chart,
                                 const talus_pigs_series *series, const char *team,
                                 const double *wholes)
{
    talus_pigs_reader *reader = chart->reader;
    const talus_pigs_term *name = series->part.name;
    if (reader->is_log && series->size > 0) {
        if (marked_roll(chart, series).kind == EVENT_NONE) {
            return talus_pigs_refuse(
                reader, CROSSING(chart->entries, series),
                "the other rolls each mark %u, and this one does not",
                reader->rules->dice);
        }
        talus_pigs_count_event(reader, series->is_team ? team : "",
                               marked_roll(chart, series), 1);
    }
    if (chart->is_cross && name->face == TERM_NONE) {
        return talus_pigs_refuse_name(reader, series->part.line, series->part.column,
                                      TALUS_OK);
    }
    const double *value = series->values;
    for (const talus_pigs_entry *entry = chart->entries;
         !reader->is_log && entry < chart->entries_end; entry++) {
        const double whole = wholes[!talus_pigs_is_single(entry->event)];
        const talus_pigs_event pair = {
            .kind = EVENT_ROLL, .roll = {{name->face, entry->event.roll.faces[0]}}};
        if (entry->event.kind != EVENT_NONE) {
            talus_pigs_count_event(reader,
                                   chart->is_cross || whole > 0 ? ""
                                   : entry->team                ? entry->team
                                                                : team,
                                   chart->is_cross ? pair : entry->event,
                                   *value++ / (whole > 0 ? whole : 1));
        }
    }
    return TALUS_OK;
}

static talus_status count_chart(const talus_pigs_chart *chart)
{
    const talus_pigs_reader *reader = chart->reader;
    double wholes[2] = {0, 0};
    TALUS_TRY(reader->counts.only_shares ? sum_shares(wholes, chart) : TALUS_OK);
    /* Under the headings 1, 2, 3 and so on may stand a die's first, second and third
     * rolls. */
    bool may_be_rolls = reader->by_code && reader->rules->dice == 1;
    size_t used = 0, sizes = 0;
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        for (size_t i = 0; talus_pigs_is_used(chart, series) && i < chart->label_count;
             i++) {
            may_be_rolls &= series->values[i] >= 1 &&
                            series->values[i] <= (double)reader->rules->face_count;
            sizes += i == 0 && (used++ == 0 || series->size != series[-1].size);
        }
    }
    talus_pigs_add_doubt(
        reader,
        may_be_rolls && used >= LEAST_ROLLS && 2 * sizes > used ? CLOSE_CALL : SURE,
        "the numbers were taken for counts of each face, but all could "
        "be rolls; if they are, write Roll 1, Roll 2 and so on for 1, 2");
    const char *team = "";
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++) {
        const talus_pigs_term *name = series->part.name;
        if (talus_pigs_is_used(chart, series)) {
            const bool is_name =
                (used > 1 || series->is_team || talus_pigs_names_team(name)) &&
                (!talus_pigs_is_heading(name) || name->kind == TERM_DIE ||
                 name->kind == TERM_SHARE || series->is_team);
            /* A blank name is that of the row above, as under a merged cell. */
            team = !*name->text && reader->table->across ? team
                   : is_name                             ? name->text
                                                         : "";
            TALUS_TRY(count_series(chart, series, team, wholes));
        }
    }
    return TALUS_OK;
}

talus_status talus_pigs_read_chart(talus_pigs_reader *reader,
                                   const talus_pigs_columns *columns)
{
    talus_pigs_chart chart = {.reader = reader};
    if ((uint64_t)talus_pigs_table_width(reader->table) * reader->table->line_count >
        TALUS_TABLES_MAX_CELLS) {
        return talus_fail(reader->ctx, TALUS_ERR_LIMIT,
                          "a chart may span at most %s cells",
                          talus_count_format(TALUS_TABLES_MAX_CELLS).text);
    }
    TALUS_TRY(talus_pigs_list_entries(&chart, columns));
    TALUS_TRY(list_series(&chart, columns));
    fix_rolls(&chart);
    const double *sums = NULL;
    const talus_pigs_series *wrong = talus_pigs_sort_series(&sums, &chart);
    TALUS_TRY(check_cells(&chart));
    TALUS_TRY(talus_pigs_judge_entries(&chart));
    return wrong ? refuse_total(&chart, wrong, sums) : count_chart(&chart);
}
