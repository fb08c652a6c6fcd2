/* A chart's labels, and the rows or columns among them that are something else. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "engines/pigs/tally/chart.h"

#define MOST_FOR_A_POSITION                                                              \
    0.1                /* of the counts: the most that a new position may take           \
                        */
#define NEAR_TOTAL 0.2 /* a sum gone stale is off by less than this share */

static void list_down(talus_pigs_tally_chart *chart,
                      const talus_pigs_tally_columns *columns)
{
    const talus_pigs_tally_reader *reader = chart->reader;
    const talus_pigs_tally_grid *table = reader->table;
    const char *team = "";
    for (const talus_pigs_line *line = table->lines;
         line < table->lines + table->line_count; line++) {
        const talus_pigs_event roll =
            columns->are_dice
                ? talus_pigs_event_of_dice(reader->rules, line, columns->keys)
                : (talus_pigs_event){.kind = TALUS_PIGS_EVENT_NONE};
        if (!talus_pigs_line_shows_roll(line, roll) &&
            talus_pigs_line_is_prose(line, table)) {
            continue;
        }
        /* "Total" may stand to the left of the labels, and a slip may be in either die.
         */
        size_t column = columns->keys[0];
        for (size_t die = 1;
             die < columns->key_count && roll.kind == TALUS_PIGS_EVENT_NONE &&
             talus_pigs_line_term(line, column)->face != TALUS_PIGS_TERM_NONE;
             die++) {
            column = columns->keys[die];
        }
        const talus_pigs_term *first = talus_pigs_line_first(line);
        if (!*talus_pigs_line_term(line, column)->text &&
            talus_pigs_term_is_heading(first)) {
            column = (size_t)(first - line->terms);
        }
        if (!talus_pigs_line_is_ignored(reader, line)) {
            const char *name = talus_pigs_line_term(line, columns->team)->text;
            team = *name ? name : team;
            *chart->end++ = (talus_pigs_chart_entry){
                talus_pigs_part_new(reader, TALUS_PIGS_PART_ROW, line, column), roll,
                columns->team == TALUS_PIGS_NO_COLUMN ? NULL : team};
        }
    }
}

/* The series are named by the column headed "team", or else the first that is no label.
 */
static void list_across(talus_pigs_tally_chart *chart, size_t width)
{
    const talus_pigs_tally_grid *table = chart->reader->table;
    int best = 0;
    bool among_labels = false;
    chart->names = TALUS_PIGS_NO_COLUMN;
    for (size_t column = 0; column < width; column++) {
        const talus_pigs_tally_part part = talus_pigs_part_new(
            chart->reader, TALUS_PIGS_PART_COLUMN, table->header, column);
        const bool is_label = talus_pigs_term_is_label(part.name) ||
                              part.name->kind == TALUS_PIGS_TERM_NUMBER;
        bool has_words = false;
        bool is_used = false;
        for (size_t i = 0; !is_label && i < table->line_count; i++) {
            const talus_pigs_term_kind kind =
                talus_pigs_line_term(&table->lines[i], column)->kind;
            has_words |= kind > TALUS_PIGS_TERM_FORMULA;
            is_used |= kind != TALUS_PIGS_TERM_EMPTY;
        }
        const int rank = part.is_fixed ? 5 * (part.role == TALUS_PIGS_ROLE_TEAM)
                         : part.name->kind == TALUS_PIGS_TERM_TEAM  ? 4
                         : part.name->kind == TALUS_PIGS_TERM_ASIDE ? 0
                         : has_words                                ? 3 - among_labels
                                     : is_used && !among_labels;
        chart->names = rank > best ? column : chart->names;
        best = rank > best ? rank : best;
        among_labels |= is_label;
        *chart->end++ = (talus_pigs_chart_entry){.part = part};
    }
}

/* What sorts of label a chart has, which decides what an ambiguous one means. */
typedef struct {
    size_t halves; /* faces that cannot stand for a roll, such as Dot */
    size_t faces;
    size_t wholes; /* such as Pig Out */
    size_t sides;  /* such as Sider, which may also be one pig on either side */
    size_t codes;
    size_t scores;
    bool has_mixed;
    bool is_spelled[2][UINT8_MAX + 1]; /* a face, and an outcome, in full */
} label_mix;

static bool names_side(const talus_pigs_term *name)
{
    return talus_pigs_text_is_among(name->text, " side sides sider siders ");
}

/* "n", "all" or a dash, which have other meanings than No Dot and Pig Out. */
static bool is_weak(const talus_pigs_term *name)
{
    return talus_pigs_term_is_label(name) &&
           (!name->text[1] || talus_pigs_term_names_total(name));
}

static label_mix survey_labels(const talus_pigs_tally_chart *chart)
{
    label_mix mix = {0};
    for (const talus_pigs_chart_entry *entry = chart->entries; entry < chart->end;
         entry++) {
        const talus_pigs_term *name = entry->part.name;
        if (is_weak(name) || entry->part.is_fixed) {
            continue;
        }
        const bool is_number = name->kind == TALUS_PIGS_TERM_NUMBER;
        const bool is_face = !is_number && name->face != TALUS_PIGS_TERM_NONE;
        mix.halves += is_face && name->outcome == TALUS_PIGS_TERM_NONE;
        mix.faces += is_face;
        mix.sides += names_side(name);
        mix.wholes += name->kind == TALUS_PIGS_TERM_OUTCOME ||
                      name->kind == TALUS_PIGS_TERM_MIXED || names_side(name);
        mix.codes += is_number && name->face != TALUS_PIGS_TERM_NONE;
        mix.scores += is_number && name->outcome != TALUS_PIGS_TERM_NONE;
        mix.has_mixed |= name->kind == TALUS_PIGS_TERM_MIXED;
        mix.is_spelled[!is_face][is_face ? name->face : name->outcome] = true;
    }
    return mix;
}

/* A weak name is no label if the chart spells it out elsewhere, or has no others like it.
 */
static bool is_misfit(const talus_pigs_term *name, const label_mix *mix)
{
    if (!is_weak(name)) {
        return false;
    }
    return name->kind == TALUS_PIGS_TERM_FACE
               ? mix->is_spelled[0][name->face] ||
                     (mix->halves == 0 && mix->wholes + mix->scores > mix->codes + 2)
               : mix->is_spelled[1][name->outcome] || mix->wholes + mix->scores == 0;
}

static talus_pigs_event label_of(const talus_pigs_tally_chart *chart,
                                 const talus_pigs_term *name, const label_mix *mix,
                                 bool in_singles)
{
    const talus_pigs_tally_reader *reader = chart->reader;
    talus_pigs_event event = talus_pigs_event_of(name, in_singles);
    if (mix->halves == 0 && mix->faces > 1 && mix->wholes <= mix->sides &&
        names_side(name)) {
        talus_pigs_tally_doubt(
            reader, false,
            "\"%.40s\" was taken for one %s on either side, and shared "
            "between the sides as real %s fall",
            name->text, reader->rules->piece, reader->rules->pieces);
        event = (talus_pigs_event){.kind = TALUS_PIGS_EVENT_SIDES};
    } else if (!in_singles && !mix->has_mixed &&
               talus_text_equal_folded(name->text, "other")) {
        talus_pigs_tally_remark(
            reader,
            "\"%s\" among scores was read as Other Value, a mixed roll; "
            "write \"reroll\" for a roll that did not count",
            name->text);
        event.kind = TALUS_PIGS_EVENT_MIXED;
    }
    return event;
}

static void find_labels(talus_pigs_tally_chart *chart,
                        const talus_pigs_tally_columns *columns)
{
    talus_pigs_tally_reader *reader = chart->reader;
    const label_mix mix = survey_labels(chart);
    const bool by_code =
        columns ? columns->by_code
                : mix.codes >= mix.scores + mix.wholes + (reader->rules->dice > 1);
    const bool has_wholes =
        mix.wholes > (mix.faces > 1 ? mix.sides : 0) || (!by_code && mix.scores > 0);
    /* Where one list holds both charts, a face belongs to the chart that is under way. */
    bool in_singles = !has_wholes || mix.halves > 0;
    const talus_pigs_chart_entry *block = NULL;
    reader->by_code = by_code && mix.codes > 0;
    for (talus_pigs_chart_entry *entry = chart->entries; entry < chart->end; entry++) {
        const talus_pigs_term *name = entry->part.name;
        const bool was_single = in_singles;
        if (entry->part.is_fixed && entry->part.role != TALUS_PIGS_ROLE_COUNTS) {
            entry->event.kind = TALUS_PIGS_EVENT_NONE;
        } else if (!(columns && columns->are_dice) && !is_misfit(name, &mix)) {
            const bool is_half = name->face != TALUS_PIGS_TERM_NONE &&
                                 name->outcome == TALUS_PIGS_TERM_NONE;
            entry->event = label_of(
                chart, name, &mix,
                name->kind == TALUS_PIGS_TERM_NUMBER ? by_code : in_singles || is_half);
        }
        if (entry->event.kind == TALUS_PIGS_EVENT_NONE) {
            continue;
        }
        /* Among other scores, a few pairs are no sample of single pigs. */
        if (name->kind == TALUS_PIGS_TERM_ROLL && has_wholes) {
            entry->event.kind = TALUS_PIGS_EVENT_OUTCOME;
        }
        in_singles = talus_pigs_event_is_single(entry->event);
        entry->event.begins_block = !block || in_singles != was_single ||
                                    (!(columns && columns->are_dice) &&
                                     strcmp(name->text, block->part.name->text) == 0);
        block = entry->event.begins_block ? entry : block;
        talus_pigs_amounts_add(&reader->listed, reader->rules, entry->event, 1);
        chart->cells.labels[chart->cells.label_count++] = entry->event;
    }
}

/* Refuses one entry, and lists every other unknown name too, to be explained at once. */
static talus_status refuse_names(const talus_pigs_tally_chart *chart,
                                 const talus_pigs_chart_entry *entry)
{
    const talus_status status =
        talus_pigs_tally_refuse_name(chart->reader, entry->part.line, entry->part.column);
    talus_pigs_tally_reader quiet = *chart->reader;
    quiet.ctx = &(talus_ctx){0};
    for (const talus_pigs_chart_entry *other = entry;
         other < chart->end && other < entry + TALUS_PIGS_MAX_FACES; other++) {
        if (other->event.kind == TALUS_PIGS_EVENT_NONE &&
            other->part.name->kind == TALUS_PIGS_TERM_WORD && !other->part.is_fixed) {
            talus_pigs_tally_refuse_name(&quiet, other->part.line, other->part.column);
        }
    }
    return status;
}

talus_status talus_pigs_chart_list_entries(talus_pigs_tally_chart *chart,
                                           const talus_pigs_tally_columns *columns)
{
    const talus_pigs_tally_reader *reader = chart->reader;
    const size_t most =
        columns ? reader->table->line_count : talus_pigs_grid_width(reader->table);
    chart->end = chart->entries =
        talus_arena_allocate(reader->scratch, most, sizeof *chart->entries);
    chart->cells.labels =
        talus_arena_allocate(reader->scratch, most, sizeof *chart->cells.labels);
    if (!chart->entries || !chart->cells.labels) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    if (columns) {
        list_down(chart, columns);
    } else {
        list_across(chart, most);
    }
    find_labels(chart, columns);
    return chart->cells.label_count > 0 ? TALUS_OK
           : chart->end > chart->entries
               ? refuse_names(chart, chart->entries)
               : talus_pigs_tally_refuse(reader, reader->table->lines, 0,
                                         "nothing is left to count");
}

/* A series' counts so far, while its entries are gone through in order. */
typedef struct {
    double part; /* since the last total */
    double block;
    double all;
    double singles;
} progress;

/* What an entry that is no label holds, in the series that are used. */
typedef struct {
    double amount;
    double size; /* of those series */
    size_t numbers;
    size_t steps; /* from one series to the next, by 0 or 1 */
    bool has_fractions;
    const talus_pigs_series *astray; /* the first whose sum it is not */
    double sum;                      /* of that series */
} extra;

static extra survey_extra(const talus_pigs_tally_chart *chart,
                          const talus_pigs_chart_entry *entry, const progress *sums)
{
    extra seen = {0};
    double last = NAN;
    for (size_t i = 0; i < chart->cells.series_count; i++) {
        const talus_pigs_series *series = &chart->cells.series[i];
        const talus_pigs_term *term = talus_pigs_chart_cell(chart, entry, series);
        if (!talus_pigs_chart_uses(chart, series) ||
            term->kind != TALUS_PIGS_TERM_NUMBER) {
            continue;
        }
        const progress *so_far = &sums[i];
        const double dice = chart->reader->rules->dice;
        const double totals[] = {
            so_far->part,           so_far->block,      so_far->all,
            series->size,           so_far->singles,    so_far->all - so_far->singles,
            so_far->singles / dice, series->size / dice};
        bool is_sum = false;
        for (size_t which = 0; which < TALUS_COUNT(totals); which++) {
            is_sum |= term->number == totals[which] && (term->number > 0 || which == 0);
        }
        if (!is_sum && !seen.astray) {
            seen.astray = series;
            seen.sum = so_far->part > 0 ? so_far->part : series->size;
        }
        seen.amount += fabs(term->number);
        seen.size += series->size;
        seen.numbers++;
        seen.steps += term->number == last || term->number == last + 1;
        seen.has_fractions |=
            term->number != floor(term->number) || strchr(term->text, '%');
        last = term->number;
    }
    return seen;
}

/* `stray` is an unknown name that was left out, and might be what a total misses. */
static talus_status judge_extra(talus_pigs_tally_chart *chart,
                                talus_pigs_chart_entry *entry,
                                const talus_pigs_chart_entry **stray,
                                const progress *sums, bool is_early)
{
    const talus_pigs_tally_reader *reader = chart->reader;
    const extra seen = survey_extra(chart, entry, sums);
    talus_pigs_tally_part *part = &entry->part;
    const talus_pigs_term *name = part->name;
    const bool of_shares = reader->counts.only_shares;
    const bool is_names = reader->table->across && part->column == chart->names;
    const double share = seen.amount / (seen.amount + seen.size);
    const bool is_near = fabs(seen.amount / seen.size - 1) < NEAR_TOTAL;
    const bool is_total = talus_pigs_term_names_total(name)
                              ? !is_early || is_near
                              : is_near && (name->kind == TALUS_PIGS_TERM_COUNT ||
                                            !*name->text || is_weak(name));
    const bool is_unknown = name->kind == TALUS_PIGS_TERM_WORD ||
                            name->kind == TALUS_PIGS_TERM_NUMBER ||
                            talus_pigs_term_is_label(name) || (!*name->text && !is_early);
    const char *missing = NULL;
    const double unlisted = talus_pigs_tally_unlisted(&missing, reader);
    part->has_numbers = seen.numbers > 0 && !is_names;
    talus_pigs_part_judge(part, is_names ? TALUS_PIGS_ROLE_TEAM : TALUS_PIGS_ROLE_IGNORE,
                          is_names            ? "it names the rows"
                          : seen.numbers == 0 ? "no numbers"
                          : !is_unknown       ? "its name is not that of a position"
                                              : "no position");
    if (part->is_fixed && part->role == TALUS_PIGS_ROLE_COUNTS) {
        return refuse_names(chart, entry);
    }
    if (part->is_fixed || seen.numbers == 0) {
        return TALUS_OK;
    }
    if (talus_pigs_term_is_slip(name, reader->rules) &&
        !(is_names && unlisted < MOST_FOR_A_POSITION)) {
        return refuse_names(chart, entry);
    }
    if ((!seen.astray && share > MOST_FOR_A_POSITION) ||
        (is_total && (of_shares || !seen.astray))) {
        talus_pigs_part_judge(part, TALUS_PIGS_ROLE_TOTAL, "the sum of the counts");
    } else if (is_total) {
        return *stray ? refuse_names(chart, *stray)
                      : talus_pigs_chart_refuse(
                            chart, entry, seen.astray, TALUS_PIGS_WRONG_TOTAL,
                            talus_pigs_chart_cell(chart, entry, seen.astray)->text,
                            seen.sum);
    } else if (name->kind == TALUS_PIGS_TERM_SCORE && is_early &&
               chart->end[-1].event.kind != TALUS_PIGS_EVENT_NONE &&
               !*talus_pigs_chart_cell(chart, chart->end - 1,
                                       seen.astray ? seen.astray : chart->cells.series)
                     ->text &&
               part->column == 0 && reader->table->across) {
        /* The worksheet's "inc.score" heads the names of the rows. */
        return talus_pigs_chart_refuse(chart, entry, chart->cells.series,
                                       "a number is under \"%.40s\", which is no score; "
                                       "begin the row with a name or an empty cell",
                                       name->text);
    } else if (is_unknown && seen.amount > 0 && (of_shares || !seen.has_fractions) &&
               !(seen.numbers > 2 && seen.steps + 1 == seen.numbers && is_early)) {
        const bool may_be_listed = unlisted > 0.005 && share < 0.03 + 2 * unlisted &&
                                   !(is_names && unlisted < MOST_FOR_A_POSITION);
        if (may_be_listed || name->kind == TALUS_PIGS_TERM_NUMBER ||
            talus_pigs_term_is_label(name)) {
            return refuse_names(chart, entry);
        }
        if (share < (unlisted > 0.02 ? 3 : 1) * MOST_FOR_A_POSITION && !is_early) {
            *stray = entry;
            talus_pigs_tally_doubt(reader, false,
                                   "%s is no known position, and was left out",
                                   talus_pigs_part_title(reader, part));
        }
    }
    return TALUS_OK;
}

talus_status talus_pigs_chart_judge_entries(talus_pigs_tally_chart *chart)
{
    const talus_pigs_chart_cells *cells = &chart->cells;
    progress *sums =
        talus_arena_allocate(chart->reader->scratch, cells->series_count, sizeof *sums);
    const talus_pigs_chart_entry *stray = NULL;
    size_t label = 0;
    for (talus_pigs_chart_entry *entry = chart->entries; sums && entry < chart->end;
         entry++) {
        const bool is_label = entry->event.kind != TALUS_PIGS_EVENT_NONE;
        const talus_status status =
            is_label ? TALUS_OK : judge_extra(chart, entry, &stray, sums, label == 0);
        if (is_label) {
            talus_pigs_part_judge(&entry->part, TALUS_PIGS_ROLE_COUNTS,
                                  talus_pigs_event_is_single(entry->event) ? "a position"
                                                                           : "a roll");
        }
        if (*entry->part.name->text || entry->part.has_numbers) {
            talus_pigs_tally_note(chart->reader, &entry->part, is_label);
        }
        TALUS_TRY(status);
        for (size_t i = 0; i < cells->series_count; i++) {
            const double count = is_label ? fmax(0, cells->series[i].values[label]) : 0;
            sums[i].part =
                entry->part.role == TALUS_PIGS_ROLE_TOTAL ? 0 : sums[i].part + count;
            sums[i].block =
                count + (is_label && entry->event.begins_block ? 0 : sums[i].block);
            sums[i].all += count;
            sums[i].singles += talus_pigs_event_is_single(entry->event) ? count : 0;
        }
        label += is_label;
    }
    return TALUS_OK;
}
