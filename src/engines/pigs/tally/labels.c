/* Finding a chart's labels and series, and what each label counts. */
#include "base/context.h"
#include "base/text.h"
#include "engines/pigs/tally/chart.h"

#define LEAST_COUNTS 3 /* on a row, for it to be surely a team's */

static bool is_candidate(const talus_term *term)
{
    return talus_term_is_label(term) || term->kind == TALUS_TERM_NUMBER;
}

static talus_status list_down(talus_tally_chart *chart,
                              const talus_tally_columns *columns, size_t width)
{
    const talus_grid *table = chart->reader->table;
    for (size_t column = 0; column < width; column++) {
        /* An aside is never counted, but is listed so that the report can name it. */
        if (columns->is_series[column] ||
            (column > columns->label &&
             talus_line_term(table->header, column)->kind == TALUS_TERM_ASIDE)) {
            chart->series[chart->series_count++] =
                (talus_chart_entry){table->header, column, 0};
        }
    }
    for (const talus_line *line = table->lines; line < table->lines + table->line_count;
         line++) {
        const talus_term *term = talus_line_term(line, columns->label);
        const talus_term_kind first = talus_line_first(line)->kind;
        const bool is_aside = !is_candidate(term) &&
                              (first == TALUS_TERM_ASIDE || first == TALUS_TERM_SHARE);
        if (is_aside || talus_line_is_prose(line, table) ||
            (line->filled == 1 && line->numbers + line->labels == 0)) {
            continue;
        }
        const bool is_last = line + 1 == table->lines + table->line_count;
        const bool is_total =
            term->kind == TALUS_TERM_TOTAL ||
            (term->kind == TALUS_TERM_EMPTY && (is_last || first == TALUS_TERM_TOTAL));
        if (!is_total && !is_candidate(term)) {
            return talus_tally_refuse_name(chart->reader, line, columns->label);
        }
        chart->labels[chart->label_count++] =
            (talus_chart_entry){line, columns->label, is_total ? TALUS_LABEL_TOTAL : 0};
    }
    return TALUS_OK;
}

/* The column that names the rows: one headed "team", or else the first that is used. */
static size_t name_column(const talus_line *header, const bool *is_used,
                          const bool *has_numbers, size_t width)
{
    size_t name = TALUS_NO_COLUMN;
    bool among_labels = false;
    for (size_t column = 0; column < width; column++) {
        const talus_term *term = talus_line_term(header, column);
        if (term->kind == TALUS_TERM_TEAM) {
            return column;
        }
        among_labels = among_labels || is_candidate(term);
        const bool may_name = among_labels
                                  ? term->kind == TALUS_TERM_EMPTY && !has_numbers[column]
                                  : term->kind != TALUS_TERM_TOTAL;
        name = name == TALUS_NO_COLUMN && is_used[column] && may_name ? column : name;
    }
    return name;
}

/* Under rows of counts: "Green, absent", "Pupils, 24" or "Us:, 104, Them:, 87". */
static bool is_note(const talus_line *line, const talus_tally_chart *chart)
{
    const talus_term *first = talus_line_first(line);
    const size_t column = (size_t)(first - line->terms);
    const talus_grid *table = chart->reader->table;
    if (chart->series_count == 0 || chart->series[0].line->numbers < LEAST_COUNTS) {
        return false;
    }
    if (first->kind == TALUS_TERM_NUMBER) {
        /* A lone total, or "104, 87" under "Final scores". */
        return line->filled < LEAST_COUNTS && first->number > table->rules->dice &&
               talus_term_is_name(talus_line_term(table->header, column)) &&
               (line->row->after_gap || line[-1].numbers == 0);
    }
    if (first->kind != TALUS_TERM_WORD && !talus_term_is_heading(first)) {
        return false;
    }
    if (line->numbers == 0) {
        return line->filled <= 2;
    }
    const talus_term *next = talus_line_term(line, column + 1);
    return line->numbers < LEAST_COUNTS && line->filled == 2 * line->numbers &&
           next->kind == TALUS_TERM_NUMBER && next->number > table->rules->dice;
}

/* The worksheet's "inc.score" heads the names of the rows, so a count under it is astray.
 */
static talus_status check_corner(const talus_tally_chart *chart, const talus_line *line)
{
    const talus_line *header = chart->reader->table->header;
    if (header->terms[0].kind == TALUS_TERM_SCORE && line->count < header->count &&
        line->terms[0].kind == TALUS_TERM_NUMBER) {
        return talus_tally_refuse(
            chart->reader, line, 0,
            "%.40s is under \"%.40s\", which is no score; begin the "
            "row with a name or an empty cell",
            line->terms[0].text, header->terms[0].text);
    }
    return TALUS_OK;
}

static talus_status list_rows(talus_tally_chart *chart)
{
    const talus_grid *table = chart->reader->table;
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < table->line_count && status == TALUS_OK; i++) {
        const talus_line *line = &table->lines[i];
        if (talus_line_is_prose(line, table)) {
            continue;
        }
        if (!is_note(line, chart)) {
            chart->series[chart->series_count++].line = line;
            status = check_corner(chart, line);
        } else if (line->filled > 1 || line->numbers > 0) {
            talus_tally_remark(chart->reader,
                               "the row \"%.60s\" was taken for a note, and not counted",
                               talus_line_first(line)->text);
        }
    }
    return status;
}

static talus_status list_across(talus_tally_chart *chart, size_t width)
{
    const talus_grid *table = chart->reader->table;
    bool *is_used =
        talus_arena_allocate(chart->reader->scratch, 2 * width, sizeof *is_used);
    if (!is_used) {
        return talus_fail_memory(chart->reader->ctx, "the tally");
    }
    bool *has_numbers = is_used + width;
    for (size_t i = 0; i < chart->series_count; i++) {
        const talus_line *line = chart->series[i].line;
        for (size_t column = 0; column < line->count; column++) {
            is_used[column] |= line->terms[column].kind != TALUS_TERM_EMPTY;
            has_numbers[column] |= line->terms[column].kind == TALUS_TERM_NUMBER;
        }
    }
    const size_t name = name_column(table->header, is_used, has_numbers, width);
    for (size_t i = 0; i < chart->series_count; i++) {
        /* "Total" or "Average" may stand to the left of the teams' names. */
        const talus_line *line = chart->series[i].line;
        const talus_term *first = talus_line_first(line);
        const bool is_outdented = talus_line_term(line, name)->kind == TALUS_TERM_EMPTY &&
                                  talus_term_is_heading(first);
        chart->series[i].column = is_outdented ? (size_t)(first - line->terms) : name;
    }
    for (size_t column = 0; column < width; column++) {
        const talus_term *term = talus_line_term(table->header, column);
        const bool is_among = chart->label_count > 0 && has_numbers[column];
        const bool is_total = term->kind == TALUS_TERM_TOTAL ||
                              term->kind == TALUS_TERM_COUNT ||
                              term->kind == TALUS_TERM_EMPTY;
        if (is_candidate(term) || (is_among && is_total)) {
            chart->labels[chart->label_count++] = (talus_chart_entry){
                table->header, column, is_total ? TALUS_LABEL_TOTAL : 0};
        } else if (term->kind == TALUS_TERM_WORD && has_numbers[column] &&
                   (is_among || column != name ||
                    talus_term_is_slip(term, table->rules))) {
            return talus_tally_refuse_name(chart->reader, table->header, column);
        }
    }
    return TALUS_OK;
}

/* What sorts of label a chart has, which decides what an ambiguous one means. */
typedef struct {
    size_t halves; /* faces that cannot stand for a roll, such as Dot */
    size_t wholes; /* such as Pig Out */
    size_t codes;
    size_t scores;
    bool has_mixed;
} label_mix;

static label_mix survey_labels(const talus_tally_chart *chart)
{
    label_mix mix = {0};
    for (size_t i = 0; i < chart->label_count; i++) {
        const talus_term *term = talus_entry_term(&chart->labels[i]);
        const bool is_number = term->kind == TALUS_TERM_NUMBER;
        mix.halves += term->kind == TALUS_TERM_FACE && term->outcome == TALUS_TERM_NONE;
        mix.wholes += term->kind == TALUS_TERM_OUTCOME || term->kind == TALUS_TERM_MIXED;
        mix.codes += is_number && term->face != TALUS_TERM_NONE;
        mix.scores += is_number && term->outcome != TALUS_TERM_NONE;
        mix.has_mixed = mix.has_mixed || term->kind == TALUS_TERM_MIXED;
    }
    return mix;
}

/* In Chart II "Razorback" is a Single Razorback, and "Other" the worksheet's Other Value.
 */
static talus_label_role whole_face_role(const talus_tally_chart *chart,
                                        const talus_term *term, const label_mix *mix)
{
    if (mix->has_mixed || !talus_text_equal_folded(term->text, "other")) {
        return TALUS_LABEL_OUTCOME;
    }
    talus_tally_remark(chart->reader,
                       "\"%s\" among scores was read as Other Value, a mixed "
                       "roll; write \"reroll\" for a roll that did not count",
                       term->text);
    return TALUS_LABEL_MIXED;
}

static talus_status assign_roles(talus_tally_chart *chart,
                                 const talus_tally_columns *columns)
{
    const label_mix mix = survey_labels(chart);
    const bool by_code = columns ? columns->by_code : mix.codes > mix.scores + mix.wholes;
    const bool has_wholes = mix.wholes > 0 || (!by_code && mix.scores > 0);
    /* Where one list holds both charts, a face belongs to the chart that is under way. */
    bool in_singles = !has_wholes || mix.halves > 0;
    for (talus_chart_entry *label = chart->labels;
         label < chart->labels + chart->label_count; label++) {
        const talus_term *term = talus_entry_term(label);
        if (label->role == TALUS_LABEL_TOTAL) {
            continue;
        }
        if (term->kind == TALUS_TERM_NUMBER) {
            label->role = by_code ? TALUS_LABEL_SINGLE : TALUS_LABEL_OUTCOME;
            if ((by_code ? term->face : term->outcome) == TALUS_TERM_NONE) {
                return talus_tally_refuse_name(chart->reader, label->line, label->column);
            }
        } else if (term->kind == TALUS_TERM_FACE) {
            in_singles = in_singles || term->outcome == TALUS_TERM_NONE;
            label->role = (int)(in_singles ? TALUS_LABEL_SINGLE
                                           : whole_face_role(chart, term, &mix));
        } else if (term->kind == TALUS_TERM_ROLL) {
            label->role = has_wholes ? TALUS_LABEL_OUTCOME : TALUS_LABEL_ROLL;
        } else {
            label->role =
                term->kind == TALUS_TERM_MIXED ? TALUS_LABEL_MIXED : TALUS_LABEL_OUTCOME;
        }
        in_singles = label->role == TALUS_LABEL_SINGLE;
    }
    return TALUS_OK;
}

talus_status talus_tally_list_entries(talus_tally_chart *chart,
                                      const talus_tally_columns *columns)
{
    const talus_tally_reader *reader = chart->reader;
    const size_t width = talus_grid_width(reader->table);
    const size_t height = reader->table->line_count;
    if (width * height > TALUS_TABLES_MAX_CELLS) {
        return talus_fail(reader->ctx, TALUS_ERR_LIMIT,
                          "a chart may span at most %s cells",
                          talus_count_format(TALUS_TABLES_MAX_CELLS).text);
    }
    chart->labels = talus_arena_allocate(reader->scratch, columns ? height : width,
                                         sizeof *chart->labels);
    chart->series = talus_arena_allocate(reader->scratch, columns ? width : height,
                                         sizeof *chart->series);
    if (!chart->labels || !chart->series) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    talus_status status = columns ? list_down(chart, columns, width) : list_rows(chart);
    if (status == TALUS_OK && !columns) {
        status = list_across(chart, width);
    }
    return status == TALUS_OK ? assign_roles(chart, columns) : status;
}
