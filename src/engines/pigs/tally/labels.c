/* A chart's labels, and the rows or columns among them that are something else. */
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

#define MOST_FOR_A_POSITION 0.1 /* of the counts, for a new position */
#define NEAR_TOTAL 0.2          /* a sum gone stale is off by less than this share */

static void list_down(talus_pigs_chart *chart, const talus_pigs_columns *columns)
{
    const talus_pigs_reader *reader = chart->reader;
    const talus_pigs_table *table = reader->table;
    const char *team = "";
    for (const talus_pigs_line *line = table->lines;
         line < table->lines + table->line_count; line++) {
        const talus_pigs_event roll =
            columns->are_dice
                ? talus_pigs_event_of_dice(reader->rules, line, columns->keys)
                : (talus_pigs_event){.kind = EVENT_NONE};
        if ((line->is_prose && !talus_pigs_shows_roll(line, roll)) ||
            talus_pigs_is_ignored(reader, line)) {
            continue;
        }
        /* "Total" may stand to the left of the labels, and a slip may be in either die.
         */
        size_t column = columns->keys[0];
        column += columns->are_dice && roll.kind == EVENT_NONE &&
                  talus_pigs_at(line, column)->face != TERM_NONE;
        const char *name = talus_pigs_at(line, columns->team)->text;
        team = *name ? name : team;
        *chart->entries_end++ =
            (talus_pigs_entry){talus_pigs_part_new(reader, PART_ROW, line,
                                                   talus_pigs_name_column(line, column)),
                               roll, columns->team == NO_COLUMN ? NULL : team};
    }
}

/* The series are named by the column headed "team", or else the first that is no label.
 */
static void list_across(talus_pigs_chart *chart, size_t width)
{
    const talus_pigs_table *table = chart->reader->table;
    int best = 0;
    bool among_labels = false;
    chart->names = NO_COLUMN;
    for (size_t column = 0; column < width; column++) {
        const talus_pigs_verdict part =
            talus_pigs_part_new(chart->reader, PART_COLUMN, table->header, column);
        const bool is_label =
            talus_pigs_is_label(part.name) || part.name->kind == TERM_NUMBER;
        unsigned fullest = TERM_EMPTY;
        for (size_t i = 0; !is_label && i < table->line_count && fullest <= TERM_FORMULA;
             i++) {
            fullest |= talus_pigs_at(&table->lines[i], column)->kind > TERM_FORMULA
                           ? TERM_WORD
                           : talus_pigs_at(&table->lines[i], column)->kind != TERM_EMPTY;
        }
        const int rank = part.is_fixed ? 5 * (part.role == TALUS_PIGS_ROLE_TEAM)
                         : part.name->kind == TERM_TEAM  ? 4
                         : part.name->kind == TERM_ASIDE ? 0
                         : fullest == TERM_WORD          ? 3 - among_labels
                                                         : fullest && !among_labels;
        chart->names = rank > best ? column : chart->names;
        best = rank > best ? rank : best;
        among_labels |= is_label;
        *chart->entries_end++ = (talus_pigs_entry){.part = part};
    }
}

/* What sorts of label a chart has, which decides what an ambiguous one means. */
typedef struct {
    size_t faces, codes, scores;
    size_t halves; /* faces that cannot stand for a roll, such as Dot */
    size_t wholes; /* such as Pig Out */
    size_t sides;  /* such as Sider, which may also be one pig on either side */
    bool has_mixed;
    bool is_spelled[2][UINT8_MAX + 1]; /* a face, and an outcome, in full */
} label_mix;

static bool names_side(const talus_pigs_term *name)
{
    return talus_pigs_is_among(name->text, " side sides sider siders ");
}

/* "n", "all" or a dash, which have other meanings than No Dot and Pig Out. */
static bool is_weak(const talus_pigs_term *name)
{
    return talus_pigs_is_label(name) && (!name->text[1] || talus_pigs_names_total(name));
}

static label_mix survey_labels(const talus_pigs_chart *chart)
{
    label_mix mix = {0};
    for (const talus_pigs_entry *entry = chart->entries; entry < chart->entries_end;
         entry++) {
        const talus_pigs_term *name = entry->part.name;
        const bool is_number = name->kind == TERM_NUMBER;
        const bool is_face = !is_number && name->face != TERM_NONE;
        if (!is_weak(name) && !entry->part.is_fixed) {
            mix.halves += is_face && name->outcome == TERM_NONE;
            mix.faces += is_face;
            mix.sides += names_side(name);
            mix.wholes += name->kind == TERM_OUTCOME || name->kind == TERM_MIXED ||
                          names_side(name);
            mix.codes += is_number && name->face != TERM_NONE;
            mix.scores += is_number && name->outcome != TERM_NONE;
            mix.has_mixed |= name->kind == TERM_MIXED;
            mix.is_spelled[!is_face][is_face ? name->face : name->outcome] = true;
        }
    }
    return mix;
}

static talus_pigs_event label_of(const talus_pigs_reader *reader,
                                 const talus_pigs_term *name, const label_mix *mix,
                                 bool in_singles)
{
    talus_pigs_event event = talus_pigs_event_of(name, in_singles);
    /* A weak name is no label if the chart spells it out, or has no others like it. */
    if (is_weak(name) &&
        (name->kind == TERM_FACE
             ? mix->is_spelled[0][name->face] ||
                   (mix->halves == 0 && mix->wholes + mix->scores > mix->codes + 2)
             : mix->is_spelled[1][name->outcome] || mix->wholes + mix->scores == 0)) {
        event.kind = EVENT_NONE;
    } else if (mix->halves == 0 && mix->faces > 1 && mix->wholes <= mix->sides &&
               names_side(name)) {
        talus_pigs_add_doubt(reader, CLOSE_CALL,
                             "\"%.40s\" was taken for one %s on either side, and shared "
                             "between the sides as real %s fall",
                             name->text, reader->rules->piece, reader->rules->pieces);
        event.kind = EVENT_SIDES;
    } else if (!in_singles && !mix->has_mixed &&
               talus_text_equal_folded(name->text, "other")) {
        talus_pigs_remark(reader,
                          "\"%s\" among scores was read as Other Value, a mixed roll; "
                          "write \"reroll\" for a roll that did not count",
                          name->text);
        event.kind = EVENT_MIXED;
    }
    return event;
}

static void find_labels(talus_pigs_chart *chart, const talus_pigs_columns *columns)
{
    talus_pigs_reader *reader = chart->reader;
    const label_mix mix = survey_labels(chart);
    const bool by_code =
        columns ? columns->by_code
                : mix.codes >= mix.scores + mix.wholes + (reader->rules->dice > 1);
    const bool has_wholes =
        mix.wholes > (mix.faces > 1 ? mix.sides : 0) || (!by_code && mix.scores > 0);
    /* Where one list holds both charts, a face belongs to the chart that is under way. */
    bool in_singles = !has_wholes || mix.halves > 0;
    reader->by_code = by_code && mix.codes > 0;
    for (talus_pigs_entry *entry = chart->entries; entry < chart->entries_end; entry++) {
        const talus_pigs_term *name = entry->part.name;
        if (entry->part.is_fixed && entry->part.role != TALUS_PIGS_ROLE_COUNTS) {
            entry->event.kind = EVENT_NONE;
        } else if (!(columns && columns->are_dice)) {
            entry->event = label_of(reader, name, &mix,
                                    name->kind == TERM_NUMBER
                                        ? by_code
                                        : in_singles || (name->face != TERM_NONE &&
                                                         name->outcome == TERM_NONE));
        }
        if (entry->event.kind != EVENT_NONE) {
            /* Among other scores, a few pairs are no sample of single pigs. */
            entry->event.kind =
                name->kind == TERM_ROLL && has_wholes ? EVENT_OUTCOME : entry->event.kind;
            in_singles = talus_pigs_is_single(entry->event);
            chart->labels[chart->label_count++] = entry->event;
        }
    }
    talus_pigs_list_labels(chart);
}

/* Refuses one entry, and lists the other unknown names too, to be explained at once. */
static talus_status refuse_names(const talus_pigs_chart *chart,
                                 const talus_pigs_entry *entry)
{
    talus_status status = TALUS_OK;
    for (const talus_pigs_entry *other = entry;
         other < chart->entries_end && other < entry + TALUS_PIGS_MAX_FACES; other++) {
        if (other == entry ||
            (other->event.kind == EVENT_NONE && other->part.name->kind == TERM_WORD &&
             !other->part.is_fixed)) {
            status = talus_pigs_refuse_name(chart->reader, other->part.line,
                                            other->part.column, status);
        }
    }
    return status != TALUS_OK
               ? status
               : talus_pigs_refuse(chart->reader, chart->reader->table->lines, 0,
                                   "nothing is left to count");
}

talus_status talus_pigs_list_entries(talus_pigs_chart *chart,
                                     const talus_pigs_columns *columns)
{
    const talus_pigs_reader *reader = chart->reader;
    const size_t most =
        columns ? reader->table->line_count : talus_pigs_table_width(reader->table);
    chart->entries_end = chart->entries =
        talus_arena_allocate(reader->scratch, most, sizeof *chart->entries);
    chart->labels = talus_arena_allocate(reader->scratch, most, sizeof *chart->labels);
    if (reader->scratch->failed) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    if (columns) {
        list_down(chart, columns);
    } else {
        list_across(chart, most);
    }
    find_labels(chart, columns);
    return chart->label_count > 0 ? TALUS_OK : refuse_names(chart, chart->entries);
}

/* A series' counts so far, while its entries are gone through in order. */
typedef struct {
    double since_total, list, all, singles;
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

static extra survey_extra(const talus_pigs_chart *chart, const talus_pigs_entry *entry,
                          const progress *sums)
{
    extra seen = {0};
    double last = NAN;
    for (const talus_pigs_series *series = chart->series; series < chart->series_end;
         series++, sums++) {
        const talus_pigs_term *term = talus_pigs_at(CROSSING(entry, series));
        if (!talus_pigs_is_used(chart, series) || term->kind != TERM_NUMBER) {
            continue;
        }
        const double dice = chart->reader->rules->dice;
        const double totals[] = {
            sums->since_total,    sums->list,         sums->all,
            series->size,         sums->singles,      sums->all - sums->singles,
            sums->singles / dice, series->size / dice};
        bool is_sum = false;
        for (size_t which = 0; which < TALUS_COUNT(totals); which++) {
            is_sum |= term->number == totals[which] && (term->number > 0 || which == 0);
        }
        if (!is_sum && !seen.astray) {
            seen.astray = series;
            seen.sum = sums->since_total > 0 ? sums->since_total : series->size;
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
static talus_status judge_extra(talus_pigs_chart *chart, talus_pigs_entry *entry,
                                const talus_pigs_entry **stray, const progress *sums,
                                bool is_early)
{
    const talus_pigs_reader *reader = chart->reader;
    const extra seen = survey_extra(chart, entry, sums);
    talus_pigs_verdict *part = &entry->part;
    const talus_pigs_term *name = part->name;
    const bool is_names = reader->table->across && part->column == chart->names;
    const double share = seen.amount / (seen.amount + seen.size);
    const bool is_near = fabs(seen.amount / seen.size - 1) < NEAR_TOTAL;
    const bool is_total =
        talus_pigs_names_total(name)
            ? !is_early || is_near
            : is_near && (name->kind == TERM_COUNT || !*name->text || is_weak(name));
    const bool is_label = name->kind == TERM_NUMBER || talus_pigs_is_label(name);
    const char *missing = NULL;
    const double unlisted = talus_pigs_unlisted(&missing, reader);
    const bool may_be_position = !is_names || unlisted > MOST_FOR_A_POSITION;
    part->has_numbers = seen.numbers > 0 && !is_names;
    talus_pigs_judge(part, is_names ? TALUS_PIGS_ROLE_TEAM : TALUS_PIGS_ROLE_IGNORE,
                     is_names            ? "it names the rows"
                     : seen.numbers == 0 ? "no numbers"
                                         : "no position");
    if (part->is_fixed || seen.numbers == 0) {
        return part->role == TALUS_PIGS_ROLE_COUNTS ? refuse_names(chart, entry)
                                                    : TALUS_OK;
    }
    if (may_be_position && talus_pigs_is_slip(name, reader->rules)) {
        return refuse_names(chart, entry);
    }
    if ((!seen.astray && share > MOST_FOR_A_POSITION) ||
        (is_total && (reader->counts.only_shares || !seen.astray))) {
        talus_pigs_judge(part, TALUS_PIGS_ROLE_TOTAL, "the sum of the counts");
    } else if (is_total) {
        return *stray
                   ? refuse_names(chart, *stray)
                   : talus_pigs_refuse(reader, CROSSING(entry, seen.astray), WRONG_TOTAL,
                                       talus_pigs_at(CROSSING(entry, seen.astray))->text,
                                       seen.sum);
    } else if (name->kind == TERM_SCORE && is_names && entry == chart->entries &&
               !*talus_pigs_at(CROSSING(chart->entries_end - 1, chart->series))->text) {
        /* The worksheet's "inc.score" heads the names of the rows. */
        return talus_pigs_refuse(reader, CROSSING(entry, chart->series),
                                 "a number is under \"%.40s\", which is no score; "
                                 "begin the row with a name or an empty cell",
                                 name->text);
    } else if ((is_label || name->kind == TERM_WORD || (!*name->text && !is_early)) &&
               seen.amount > 0 && (reader->counts.only_shares || !seen.has_fractions) &&
               !(seen.numbers > 2 && seen.steps + 1 == seen.numbers && is_early)) {
        if (is_label ||
            (may_be_position && unlisted > 0.005 && share < 0.03 + 2 * unlisted)) {
            return refuse_names(chart, entry);
        }
        if (share < (unlisted > 0.02 ? 3 : 1) * MOST_FOR_A_POSITION && !is_early) {
            *stray = entry;
            talus_pigs_add_doubt(reader, CLOSE_CALL,
                                 "%s is no known position, and was left out",
                                 talus_pigs_title(reader, part));
        }
    }
    return TALUS_OK;
}

talus_status talus_pigs_judge_entries(talus_pigs_chart *chart)
{
    const size_t count = (size_t)(chart->series_end - chart->series);
    progress *sums = talus_arena_allocate(chart->reader->scratch, count, sizeof *sums);
    const talus_pigs_entry *stray = NULL;
    size_t label = 0;
    for (talus_pigs_entry *entry = chart->entries; sums && entry < chart->entries_end;
         entry++) {
        const bool is_label = entry->event.kind != EVENT_NONE;
        const bool is_single = talus_pigs_is_single(entry->event);
        talus_pigs_judge(&entry->part, TALUS_PIGS_ROLE_COUNTS,
                         is_single ? "a position" : "a roll");
        const talus_status status =
            is_label ? TALUS_OK : judge_extra(chart, entry, &stray, sums, label == 0);
        talus_pigs_note(chart->reader, &entry->part, is_label);
        TALUS_TRY(status);
        for (size_t i = 0; i < count; i++) {
            const double value = is_label ? chart->series[i].values[label] : 0;
            sums[i] = (progress){
                entry->part.role == TALUS_PIGS_ROLE_TOTAL ? 0
                                                          : sums[i].since_total + value,
                value + (is_label && chart->labels[label].begins_list ? 0 : sums[i].list),
                sums[i].all + value, sums[i].singles + is_single * value};
        }
        label += is_label;
    }
    return TALUS_OK;
}
