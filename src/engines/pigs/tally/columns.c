/* Where the rolls or labels run down the page: which columns hold them, and the rest
 * what. */
#include <math.h>
#include <string.h>

#include "base/letters.h"
#include "base/text.h"
#include "engines/pigs/tally/reader.h"

#define SHORT_TABLE 4  /* with fewer lines, columns show no pattern */
#define SHORTEST_KEY 5 /* lines that name each roll once, for them to be no log */
#define MOST_UNKNOWN                                                                     \
    2               /* columns of unexplained numbers beside a short log of numbers      \
                     */
#define LONG_LOG 20 /* lines of valid numbers that are no accident */
#define WIDEST_LOG                                                                       \
    64 /* columns; in a wider one no column is worked out from the others */

typedef struct {
    size_t filled;
    size_t numbers;
    size_t labels;
    size_t names;   /* labels of more than a letter */
    size_t letters; /* alone, whether labels or not */
    size_t halves;  /* faces that cannot stand for a roll */
    size_t wholes;  /* labels that are no faces */
    size_t codes;   /* numbers that could be faces */
    size_t scores;  /* numbers that could be scores */
    size_t serial;  /* numbers that equal their line's place in the table */
    size_t steps;   /* numbers that are 1, the same as the last, or one more */
    size_t rises;
    size_t falls;
    double last;
} profile;

typedef struct {
    talus_pigs_tally_reader *reader;
    talus_pigs_tally_columns *columns;
    profile *profiles;
    const talus_pigs_line **lines; /* those that hold data */
    size_t count;
    size_t unscored; /* numbers that are no scores */
    bool is_ragged;
} survey;

static const char other_numbers[] = "other numbers";

static void add_to_profile(profile *column, const talus_pigs_term *term, size_t place)
{
    const bool is_label =
        talus_pigs_term_is_label(term) ||
        (term->face != TALUS_PIGS_TERM_NONE && term->kind != TALUS_PIGS_TERM_NUMBER);
    column->filled +=
        term->kind != TALUS_PIGS_TERM_EMPTY && term->kind != TALUS_PIGS_TERM_ASIDE;
    column->labels += is_label;
    column->names += talus_pigs_term_is_name(term);
    column->letters += talus_is_letter(term->text[0]) && !term->text[1];
    column->halves += is_label && term->face != TALUS_PIGS_TERM_NONE &&
                      term->outcome == TALUS_PIGS_TERM_NONE;
    column->wholes += is_label && term->face == TALUS_PIGS_TERM_NONE;
    column->numbers += term->kind == TALUS_PIGS_TERM_FORMULA;
    if (term->kind == TALUS_PIGS_TERM_NUMBER) {
        const bool is_first = column->numbers++ == 0;
        const double step = term->number - column->last;
        column->codes += term->face != TALUS_PIGS_TERM_NONE;
        column->scores += term->outcome != TALUS_PIGS_TERM_NONE;
        column->serial += term->number == (double)place;
        column->steps += is_first || step == 0 || step == 1 || term->number == 1;
        column->rises += !is_first && step > 0;
        column->falls += !is_first && step < 0;
        column->last = term->number;
    }
}

/* Under "Turn, Rolls", a die's rolls may run on past the last heading. */
static bool heads_run_of_rolls(const survey *seen, size_t column)
{
    const talus_pigs_tally_part *parts = seen->columns->parts;
    return seen->reader->rules->dice == 1 && seen->is_ragged && column > 0 &&
           column + 2 < seen->columns->width &&
           talus_pigs_text_is_among(parts[column].name->text, " rolls ") &&
           talus_pigs_text_has_word(parts[0].name->text, " turn round player name ") &&
           !*talus_pigs_line_term(seen->reader->table->header, column + 1)->text;
}

static talus_pigs_term_kind heading(const survey *seen, size_t column)
{
    const talus_pigs_term *name = seen->columns->parts[column].name;
    if (heads_run_of_rolls(seen, column)) {
        return TALUS_PIGS_TERM_WORD;
    }
    return talus_text_equal_folded(name->text, "n") ? TALUS_PIGS_TERM_COUNT : name->kind;
}

static bool is_free(const survey *seen, size_t column)
{
    return column < seen->columns->width && !seen->columns->parts[column].reason &&
           seen->profiles[column].filled > 0;
}

static bool is_aside(const survey *seen, size_t column)
{
    return heading(seen, column) == TALUS_PIGS_TERM_ASIDE ||
           heading(seen, column) == TALUS_PIGS_TERM_GUESS ||
           talus_pigs_term_is_question(seen->columns->parts[column].name);
}

static bool is_serial(const survey *seen, size_t column)
{
    return seen->count > 1 && seen->profiles[column].serial == seen->count;
}

/* Whether it counts turns, rolls or players, or never changes. Dice show no such order.
 */
static bool is_counter(const survey *seen, size_t column)
{
    const profile *own = &seen->profiles[column];
    return own->steps == own->filled && own->filled == seen->count &&
           (seen->count >= 2 * SHORT_TABLE ||
            (is_serial(seen, column) && (seen->count > 2 || column == 0)) ||
            heading(seen, column) == TALUS_PIGS_TERM_INDEX);
}

/* A slip or two is allowed, to be refused by its cell. */
static bool is_valid(const profile *column, bool by_code)
{
    const size_t valid = by_code ? column->codes + column->labels - column->wholes
                                 : column->scores + column->labels;
    return column->numbers > 0 && 5 * valid > 4 * column->filled;
}

/* Whether two headings differ only by a number, as in "Roll 1" and "Roll 2". */
static bool are_alike(const survey *seen, size_t a, size_t b)
{
    const char *first = seen->columns->parts[a].name->text;
    const char *second = seen->columns->parts[b].name->text;
    const size_t stem = strcspn(first, TALUS_DIGITS);
    return stem == strcspn(second, TALUS_DIGITS) && strncmp(first, second, stem) == 0;
}

static void add_key(const survey *seen, size_t column)
{
    talus_pigs_tally_columns *columns = seen->columns;
    columns->keys[columns->key_count++] = column;
    talus_pigs_part_judge(&columns->parts[column], TALUS_PIGS_ROLE_ROLLS,
                          "each is a roll");
}

static void drop_keys(const survey *seen)
{
    for (talus_pigs_tally_columns *columns = seen->columns; columns->key_count > 0;) {
        talus_pigs_part_judge(&columns->parts[columns->keys[--columns->key_count]],
                              TALUS_PIGS_ROLE_COUNTS, NULL);
    }
}

static talus_pigs_event event_at(const survey *seen, const talus_pigs_line *line,
                                 size_t key)
{
    const talus_pigs_tally_columns *columns = seen->columns;
    const talus_pigs_term *term = talus_pigs_line_term(line, columns->keys[key]);
    return columns->are_dice
               ? talus_pigs_event_of_dice(seen->reader->rules, line, columns->keys + key)
               : talus_pigs_event_of(term, term->kind != TALUS_PIGS_TERM_NUMBER ||
                                               columns->by_code);
}

/* How a column follows from the rolls in the keys so far; NULL if it does not. */
static const char *explain(const survey *seen, size_t column)
{
    const talus_pigs_tally_columns *columns = seen->columns;
    const talus_pigs_rules *rules = seen->reader->rules;
    const size_t group = columns->are_dice ? rules->dice : 1;
    size_t agree[2] = {0, 0}; /* as points, and as a running total */
    size_t telling[2] = {0, 0};
    size_t cells = 0;
    double last = 0;
    for (size_t i = 0; columns->width <= WIDEST_LOG && i < seen->count; i++) {
        const talus_pigs_term *term = talus_pigs_line_term(seen->lines[i], column);
        const double value =
            term->kind == TALUS_PIGS_TERM_NUMBER
                ? term->number
                : talus_pigs_event_points(rules, talus_pigs_event_of(term, false));
        double points = 0;
        bool is_lost = false;
        bool is_roll = false;
        for (size_t key = 0; key + group <= columns->key_count; key += group) {
            const talus_pigs_event event = event_at(seen, seen->lines[i], key);
            points += fmax(talus_pigs_event_points(rules, event), 0);
            is_lost |= talus_pigs_event_points(rules, event) == 0;
            is_roll |= event.kind != TALUS_PIGS_EVENT_NONE;
        }
        if (is_roll &&
            (term->kind == TALUS_PIGS_TERM_NUMBER || talus_pigs_term_is_label(term))) {
            const bool is_points =
                value == points || ((is_lost || points == 0) && value <= 1);
            cells++;
            agree[0] += is_points;
            telling[0] += value == points && points > 0;
            agree[1] += is_points || value == last + points || (points == 0 && !is_lost);
            telling[1] += value == last + points && last > 0 && points > 0;
            last = value;
        }
    }
    /* In a few lines with no header, more rolls may agree by chance. */
    const bool is_like = (seen->profiles[column].numbers == 0) ==
                             (seen->profiles[columns->keys[0]].numbers == 0) &&
                         !columns->are_dice;
    const size_t least = is_like && !seen->reader->table->header
                             ? SHORT_TABLE
                             : heading(seen, column) != TALUS_PIGS_TERM_SCORE;
    if (telling[1] > 0 && telling[1] >= least && 10 * agree[1] >= 9 * cells) {
        return "a running total";
    }
    const bool may_be_chance = is_like && cells < LONG_LOG && agree[0] < cells &&
                               heading(seen, column) != TALUS_PIGS_TERM_SCORE;
    return telling[0] < least || 3 * agree[0] < 2 * cells || may_be_chance ? NULL
           : agree[0] == cells
               ? "the points of the rolls"
               : talus_arena_printf(
                     seen->reader->scratch,
                     "the points of the rolls, but for %zu that disagree%s",
                     cells - agree[0], cells - agree[0] == 1 ? "s" : "");
}

/* Whether the keys go through what can be rolled, list after list, as a log hardly does.
 */
static bool is_listing(const survey *seen)
{
    enum {
        SLOTS = 2048
    };
    unsigned list_of[SLOTS] = {0};
    unsigned times[SLOTS] = {0};
    unsigned lists = 1;
    size_t kinds = 0;
    size_t rolls = 0;
    unsigned most = 0;
    for (size_t i = 0; i < seen->count; i++) {
        size_t slot = 0;
        for (size_t key = 0; key < seen->columns->key_count; key++) {
            for (const char *at =
                     talus_pigs_line_term(seen->lines[i], seen->columns->keys[key])->text;
                 *at; at++) {
                slot = (slot * 131 + (unsigned char)*at + key) % (SLOTS - 9);
            }
        }
        if (event_at(seen, seen->lines[i], 0).kind != TALUS_PIGS_EVENT_NONE) {
            lists += list_of[slot] == lists;
            list_of[slot] = lists;
            kinds += times[slot]++ == 0;
            most = times[slot] > most ? times[slot] : most;
            rolls++;
        }
    }
    const bool is_even = kinds > 2 && kinds * most == rolls &&
                         seen->profiles[seen->columns->keys[0]].numbers == 0;
    return lists == 1 || is_even || (kinds > 2 && 4 * rolls >= 3 * kinds * lists);
}

static double fit_of(const survey *seen, size_t column, bool by_code)
{
    talus_pigs_tally_amounts amounts = {0};
    for (size_t i = 0; i < seen->count; i++) {
        talus_pigs_amounts_add(
            &amounts, seen->reader->rules,
            talus_pigs_event_of(talus_pigs_line_term(seen->lines[i], column), by_code),
            1);
    }
    return talus_pigs_tally_fit(NULL, seen->reader->store, &amounts, NULL);
}

typedef bool column_test(const survey *seen, size_t column);

static size_t take_keys(const survey *seen, column_test *test)
{
    drop_keys(seen);
    for (size_t column = 0; column < seen->columns->width; column++) {
        if (is_free(seen, column) && !is_aside(seen, column) && test(seen, column)) {
            add_key(seen, column);
        }
    }
    return seen->columns->key_count;
}

static bool is_headed_die(const survey *seen, size_t column)
{
    const profile *own = &seen->profiles[column];
    /* Small numbers beside a column of names are counts, not codes. */
    return heading(seen, column) == TALUS_PIGS_TERM_DIE &&
           (own->numbers == 0 ||
            (2 * (own->labels + own->codes) > own->filled &&
             (seen->profiles->halves == 0 || seen->columns->team == 0)));
}

static bool has_names(const survey *seen, size_t column)
{
    const profile *own = &seen->profiles[column];
    return own->labels > own->numbers && 3 * own->names >= own->filled &&
           2 * own->filled >= seen->count;
}

static bool has_letters(const survey *seen, size_t column)
{
    const profile *own = &seen->profiles[column];
    const bool is_run = !seen->reader->table->header &&
                        seen->columns->width > 2U * seen->reader->rules->dice;
    return (is_run && own->letters == own->filled) ||
           (2 * own->labels > own->filled && own->labels > own->wholes &&
            heading(seen, column) != TALUS_PIGS_TERM_COUNT);
}

static bool has_faces(const survey *seen, size_t column)
{
    const profile *own = &seen->profiles[column];
    return has_names(seen, column) && (own->halves > 0 || own->wholes == 0);
}

static bool has_short_faces(const survey *seen, size_t column)
{
    return has_letters(seen, column) &&
           (seen->profiles[column].halves > 0 || seen->profiles[column].wholes == 0);
}

static bool has_codes(const survey *seen, size_t column)
{
    return is_valid(&seen->profiles[column], true) &&
           heading(seen, column) <= TALUS_PIGS_TERM_POSITION &&
           !(is_serial(seen, column) && seen->count > 2) &&
           !(heading(seen, column) == TALUS_PIGS_TERM_INDEX && is_counter(seen, column));
}

static bool has_listed_codes(const survey *seen, size_t column)
{
    return column < seen->reader->rules->dice && has_codes(seen, column) &&
           seen->profiles->falls == 0;
}

static bool has_loose_codes(const survey *seen, size_t column)
{
    return has_codes(seen, column) && !is_counter(seen, column) &&
           fit_of(seen, column, true) >= TALUS_PIGS_FIT_HARDLY;
}

/* Whether the keys fall into whole rolls, each side by side and apart from the next. */
static bool group_into_rolls(const survey *seen)
{
    const talus_pigs_tally_columns *columns = seen->columns;
    const size_t dice = seen->reader->rules->dice;
    bool do_group = columns->key_count > 0 && columns->key_count % dice == 0 &&
                    (dice > 1 || heading(seen, columns->keys[0]) == TALUS_PIGS_TERM_DIE);
    for (size_t key = dice; do_group && key < columns->key_count; key += dice) {
        do_group = columns->keys[key] > columns->keys[key - 1] + 1 ||
                   heading(seen, columns->keys[key]) == TALUS_PIGS_TERM_DIE;
    }
    /* A key to the names says each twice. */
    bool is_twice = do_group && seen->count > SHORT_TABLE &&
                    heading(seen, columns->keys[0]) != TALUS_PIGS_TERM_DIE;
    for (size_t i = 0; is_twice && i < seen->count; i++) {
        const talus_pigs_event roll =
            talus_pigs_event_of_dice(seen->reader->rules, seen->lines[i], columns->keys);
        is_twice = roll.kind != TALUS_PIGS_EVENT_ROLL ||
                   roll.roll.faces[0] == roll.roll.faces[1];
    }
    return do_group && !is_twice;
}

/* After the first keys, a column joins them if it is headed or filled like them. */
static void extend_keys(const survey *seen, column_test *test)
{
    talus_pigs_tally_columns *columns = seen->columns;
    const size_t first = columns->keys[0];
    const bool has_header = seen->reader->table->header != NULL;
    drop_keys(seen);
    add_key(seen, first);
    for (size_t column = first + 1; column < columns->width; column++) {
        const profile *own = &seen->profiles[column];
        if (!is_free(seen, column) || is_aside(seen, column) ||
            heading(seen, column) == TALUS_PIGS_TERM_COUNT) {
            continue;
        }
        const bool is_twin = has_header && are_alike(seen, first, column) &&
                             *columns->parts[first].name->text;
        const char *reason = is_twin ? NULL : explain(seen, column);
        const bool is_next = !has_header &&
                             (own->labels > 0 || (2 * own->scores > own->filled &&
                                                  seen->profiles[first].numbers > 0)) &&
                             seen->is_ragged && own->filled < seen->count;
        if (reason) {
            talus_pigs_part_judge(&columns->parts[column], TALUS_PIGS_ROLE_IGNORE,
                                  reason);
        } else if (is_twin || is_next ||
                   (test(seen, column) &&
                    heading(seen, column) != TALUS_PIGS_TERM_TOTAL) ||
                   (!has_header &&
                    (own->numbers > 0) == (seen->profiles[first].numbers > 0) &&
                    (seen->count == 1 || (seen->is_ragged && seen->count < SHORT_TABLE &&
                                          own->numbers > 0)))) {
            add_key(seen, column);
        }
    }
}

static bool has_numbered_rolls(const survey *seen, size_t column)
{
    const talus_pigs_term_kind kind = heading(seen, column);
    return is_valid(&seen->profiles[column], seen->columns->by_code) &&
           !is_counter(seen, column) && kind != TALUS_PIGS_TERM_SHARE &&
           kind != TALUS_PIGS_TERM_TOTAL && kind != TALUS_PIGS_TERM_COUNT;
}

static bool has_likely_rolls(const survey *seen, size_t column)
{
    return has_numbered_rolls(seen, column) &&
           fit_of(seen, column, seen->columns->by_code) >= TALUS_PIGS_FIT_HARDLY;
}

/* A slip or two among scores must not turn them all into the codes of faces. */
static bool holds_codes(const survey *seen, size_t column)
{
    const profile *own = &seen->profiles[column];
    const bool is_one_die = seen->reader->rules->dice == 1;
    const size_t margin = is_one_die || heading(seen, column) == TALUS_PIGS_TERM_POSITION
                              ? 0
                              : own->numbers / 4;
    return own->codes + is_one_die > own->scores + own->wholes + margin &&
           (heading(seen, column) != TALUS_PIGS_TERM_SCORE ||
            (is_one_die && own->codes > own->scores));
}

/* The first column of numbers that could be rolls, which tells whether they are codes. */
static bool find_numbered_rolls(const survey *seen, column_test *test)
{
    talus_pigs_tally_columns *columns = seen->columns;
    for (size_t column = 0; column < columns->width; column++) {
        columns->by_code = holds_codes(seen, column);
        if (is_free(seen, column) && !is_aside(seen, column) && test(seen, column)) {
            add_key(seen, column);
            extend_keys(seen, test);
            return true;
        }
    }
    return false;
}

static bool has_some_rolls(const survey *seen, size_t column)
{
    const profile *own = &seen->profiles[column];
    return (2 * (own->scores + own->labels) > own->filled ||
            2 * own->codes > own->filled) &&
           (!is_counter(seen, column) || seen->lines[0]->filled == 1 ||
            (heading(seen, column) == TALUS_PIGS_TERM_POSITION &&
             !is_serial(seen, column))) &&
           heading(seen, column) <= TALUS_PIGS_TERM_SCORE;
}

static void find_keys(const survey *seen)
{
    talus_pigs_tally_columns *columns = seen->columns;
    static column_test *const dice_tests[] = {is_headed_die, has_faces, has_short_faces};
    for (size_t i = 0; i < TALUS_COUNT(dice_tests); i++) {
        columns->are_dice = take_keys(seen, dice_tests[i]) > 0 && group_into_rolls(seen);
        if (columns->are_dice) {
            return;
        }
    }
    static column_test *const name_tests[] = {has_names, has_letters};
    for (size_t i = 0; i < TALUS_COUNT(name_tests); i++) {
        if (take_keys(seen, name_tests[i]) > 0) {
            columns->by_code = holds_codes(seen, columns->keys[0]);
            extend_keys(seen, name_tests[i]);
            return;
        }
    }
    static column_test *const code_tests[] = {has_listed_codes, has_loose_codes,
                                              has_codes};
    for (size_t i = 0; i < TALUS_COUNT(code_tests) && !seen->is_ragged; i++) {
        columns->are_dice = columns->by_code =
            take_keys(seen, code_tests[i]) > 0 && group_into_rolls(seen) &&
            (seen->unscored > 0 || columns->key_count == columns->width) &&
            (i == 1 || (seen->count < 2 * SHORT_TABLE ? i > 1 : is_listing(seen)));
        if (columns->are_dice) {
            return;
        }
    }
    drop_keys(seen);
    if (!find_numbered_rolls(seen, has_likely_rolls) &&
        !find_numbered_rolls(seen, has_numbered_rolls)) {
        find_numbered_rolls(seen, has_some_rolls);
    }
}

/* Gives every other column its role in a log. Returns how many have unexplained numbers.
 */
static size_t judge_rest(const survey *seen, bool *is_announced)
{
    const talus_pigs_tally_columns *columns = seen->columns;
    size_t loose = 0;
    for (size_t column = 0; column < columns->width; column++) {
        talus_pigs_tally_part *part = &columns->parts[column];
        const talus_pigs_term_kind kind = heading(seen, column);
        const bool has_keys = columns->key_count > 0;
        const bool says_counts =
            kind == TALUS_PIGS_TERM_COUNT || kind == TALUS_PIGS_TERM_SHARE;
        *is_announced |= part->is_fixed && part->role <= TALUS_PIGS_ROLE_SHARES;
        if (part->reason || (!says_counts && seen->profiles[column].filled == 0)) {
            continue;
        }
        const bool is_before = !has_keys || column < columns->keys[0];
        const char *reason =
            says_counts && !is_before &&
                    (seen->count < LONG_LOG || talus_pigs_term_names_counts(part->name))
                ? NULL
            : is_counter(seen, column) ? "it numbers the lines"
            : is_aside(seen, column)   ? "its name is not that of counts"
            : has_keys                 ? explain(seen, column)
                                       : NULL;
        *is_announced |=
            says_counts && !reason &&
            (seen->profiles[column].labels <= seen->profiles[column].numbers ||
             seen->profiles[column].names == 0);
        loose += !reason && part->has_numbers;
        talus_pigs_part_judge(part, TALUS_PIGS_ROLE_IGNORE,
                              reason              ? reason
                              : part->has_numbers ? other_numbers
                                                  : "no rolls");
    }
    return loose;
}

/* The numbers among the keys that are no faces. One may be a slip. */
static size_t count_misfits(const survey *seen)
{
    size_t count = 0;
    for (size_t key = 0; key < seen->columns->key_count; key++) {
        const profile *own = &seen->profiles[seen->columns->keys[key]];
        count += own->numbers - own->codes;
    }
    return count;
}

/* Takes a column of numbers for a chart's labels, if it is a list and not a log. */
static bool find_numbered_labels(const survey *seen, size_t loose, bool is_announced)
{
    talus_pigs_tally_columns *columns = seen->columns;
    const talus_pigs_rules *rules = seen->reader->rules;
    bool after_numbers = false;
    for (size_t column = 0; column < columns->width && column < WIDEST_LOG; column++) {
        const profile *own = &seen->profiles[column];
        const talus_pigs_term_kind kind = heading(seen, column);
        talus_pigs_tally_columns as_chart = {.parts = columns->parts,
                                             .keys = &column,
                                             .key_count = 1,
                                             .by_code = holds_codes(seen, column)};
        survey trial = *seen;
        trial.columns = &as_chart;
        const bool is_every_face =
            rules->dice == 1 && (loose > 0 || columns->key_count > 1) &&
            is_serial(seen, column) && seen->count == rules->face_count &&
            !talus_text_equal_folded(columns->parts[column].name->text, "n");
        if (columns->parts[column].is_fixed || column == columns->team ||
            2 * own->filled <= seen->count ||
            3 * ((as_chart.by_code ? own->codes : own->scores) + own->labels) <
                2 * own->filled ||
            !is_listing(&trial) ||
            (kind == TALUS_PIGS_TERM_COUNT &&
             !(column == 0 && (is_announced || is_every_face))) ||
            (after_numbers && kind != TALUS_PIGS_TERM_POSITION &&
             kind != TALUS_PIGS_TERM_SCORE)) {
            after_numbers |=
                own->numbers > 0 && column != columns->team && own->steps < own->filled;
            continue;
        }
        const bool is_key = columns->key_count > 0 && columns->keys[0] == column;
        const size_t others = columns->key_count - is_key;
        const bool is_ordered =
            own->numbers > 2 &&
            (own->falls == 0 || own->rises == 0 ||
             own->rises + seen->count / rules->face_count >= seen->count) &&
            !seen->is_ragged;
        const bool is_whole =
            seen->count >= (rules->dice == 1 ? rules->face_count : SHORT_TABLE);
        const bool is_followed = column + 1 < columns->width &&
                                 columns->parts[column + 1].reason == other_numbers;
        const bool is_named =
            is_announced || (is_every_face && count_misfits(seen) > 1) ||
            (others > 0 &&
             talus_pigs_term_names_counts(columns->parts[columns->keys[0]].name)) ||
            (kind == TALUS_PIGS_TERM_POSITION && loose + others > 0 &&
             seen->count >= SHORT_TABLE);
        const bool is_chart =
            is_serial(seen, column)
                ? own->codes == own->numbers &&
                      (is_named ||
                       (is_whole && (rules->dice == 1 || kind != TALUS_PIGS_TERM_INDEX) &&
                        (is_followed ||
                         (!seen->is_ragged &&
                          (loose > 0 || (rules->dice == 1 &&
                                         kind != TALUS_PIGS_TERM_INDEX && others > 0))))))
                : is_named ||
                      (seen->count > 1 && (is_followed || (loose > 0 && is_ordered))) ||
                      (is_ordered && others > 0 &&
                       (is_key || (own->falls > 0 &&
                                   seen->profiles[columns->keys[0]].codes < seen->count &&
                                   as_chart.by_code)));
        /* In a few lines of a die's rolls, one column is often in order by chance. */
        const bool is_grid = rules->dice == 1 && !seen->reader->table->header &&
                             !is_whole && loose == 0 && columns->key_count > 2 &&
                             count_misfits(seen) == 0;
        if (is_chart && !is_grid) {
            drop_keys(seen);
            add_key(seen, column);
            columns->by_code = as_chart.by_code;
            return true;
        }
    }
    return false;
}

/* With no labels down the page, they may be the unknown headings across it. */
static talus_status refuse_unlabelled(const survey *seen, size_t loose)
{
    talus_pigs_tally_reader quiet = *seen->reader;
    talus_ctx later = {0}; /* takes the messages after the first */
    const bool is_across = loose > MOST_UNKNOWN && quiet.table->header;
    const size_t count = is_across ? seen->columns->width : seen->count;
    for (size_t i = 0; i < count && i < TALUS_PIGS_MAX_FACES; i++) {
        const talus_pigs_line *line = is_across ? quiet.table->header : seen->lines[i];
        const size_t column =
            is_across ? i : (size_t)(talus_pigs_line_first(line) - line->terms);
        if (!is_across ||
            (heading(seen, i) == TALUS_PIGS_TERM_WORD && seen->profiles[i].numbers > 0)) {
            talus_pigs_tally_refuse_name(&quiet, line, column);
            quiet.ctx = &later;
        }
    }
    return quiet.ctx != seen->reader->ctx
               ? TALUS_ERR_INPUT
               : talus_pigs_tally_refuse(&quiet, seen->lines[0], 0,
                                         "no position or score is named here");
}

/* Several columns of numbers that real dice would not give are the scores of turns or
 * games. */
static talus_status check_numbered_log(const survey *seen, size_t loose)
{
    const talus_pigs_tally_columns *columns = seen->columns;
    const talus_pigs_tally_reader *reader = seen->reader;
    talus_pigs_tally_amounts amounts = {0};
    bool are_unlike = false;
    for (size_t key = 0; key < columns->key_count; key++) {
        are_unlike |=
            !heads_run_of_rolls(seen, columns->keys[0]) &&
            !are_alike(seen, columns->keys[0], columns->keys[key]) &&
            !talus_pigs_term_names_team(columns->parts[columns->keys[key]].name);
        for (size_t i = 0; columns->width <= WIDEST_LOG && i < seen->count; i++) {
            talus_pigs_amounts_add(&amounts, reader->rules,
                                   event_at(seen, seen->lines[i], key), 1);
        }
    }
    if (loose > MOST_UNKNOWN && seen->count < LONG_LOG) {
        return refuse_unlabelled(seen, loose);
    }
    if (columns->key_count > 1 && reader->table->header &&
        talus_pigs_tally_fit(NULL, reader->store, &amounts, NULL) <
            TALUS_PIGS_FIT_DOUBTFUL) {
        return talus_pigs_tally_refuse(
            reader, seen->lines[0], columns->keys[0],
            "these numbers look like the scores of whole turns or "
            "games, not of single rolls");
    }
    if (columns->by_code && reader->rules->dice > 1 && !reader->table->header &&
        !seen->is_ragged && seen->count > 1 &&
        columns->key_count == reader->rules->dice + 1U) {
        talus_pigs_tally_doubt(
            reader, false,
            "%zu columns were all taken for single %s, though the last may "
            "count pairs; if so, add the headings Pig 1, Pig 2, Count",
            columns->key_count, reader->rules->pieces);
    }
    if (are_unlike && columns->by_code) {
        talus_pigs_tally_doubt(
            reader, false, "%zu columns with unlike headings were all taken for rolls",
            columns->key_count);
    }
    return TALUS_OK;
}

/* Whether words stand where a list's counts belong; they are then refused as counts. */
static bool has_words_for_counts(const survey *seen)
{
    const size_t next = seen->columns->keys[seen->columns->key_count - 1] + 1;
    return !seen->columns->are_dice && next < seen->columns->width &&
           next != seen->columns->team && heading(seen, next) < TALUS_PIGS_TERM_INDEX &&
           seen->profiles[next].numbers == 0 &&
           seen->profiles[next].filled == seen->count;
}

static talus_status choose_shape(const survey *seen, bool is_told)
{
    talus_pigs_tally_columns *columns = seen->columns;
    bool is_announced = false;
    const size_t loose = judge_rest(seen, &is_announced);
    const size_t group = columns->are_dice ? seen->reader->rules->dice : 1;
    const bool by_number =
        columns->key_count == 0 ||
        (!columns->are_dice && !is_told && !has_names(seen, columns->keys[0]) &&
         !has_letters(seen, columns->keys[0]));
    if (by_number) {
        columns->is_chart = find_numbered_labels(seen, loose, is_announced);
        return columns->is_chart         ? TALUS_OK
               : columns->key_count == 0 ? refuse_unlabelled(seen, loose)
                                         : check_numbered_log(seen, loose);
    }
    const talus_pigs_role told =
        is_told ? columns->parts[columns->keys[0]].role : TALUS_PIGS_ROLE_IGNORE;
    const bool is_list =
        columns->key_count == group && told < TALUS_PIGS_ROLE_ROLLS && is_listing(seen);
    /* A short log seldom repeats a pair, so it takes more to tell a list of pairs. */
    const bool is_telling =
        !columns->are_dice || !seen->reader->table->header || seen->count > SHORTEST_KEY;
    columns->is_chart =
        told == TALUS_PIGS_ROLE_POSITIONS ||
        (is_announced && columns->key_count == group) ||
        (is_list && is_telling && (loose > 0 || has_words_for_counts(seen)));
    if (!columns->is_chart && is_list && seen->count >= SHORTEST_KEY &&
        !columns->are_dice && columns->team == TALUS_PIGS_NO_COLUMN &&
        seen->count <= TALUS_PIGS_MAX_FACES && seen->lines[0]->filled > 1 &&
        !is_serial(seen, 0)) {
        talus_pigs_part_judge(&columns->parts[columns->keys[0]], TALUS_PIGS_ROLE_IGNORE,
                              "a list of what can be rolled");
        columns->key_count = 0;
    } else if (!columns->is_chart && is_list && loose > 0 && seen->count > 2) {
        talus_pigs_tally_doubt(
            seen->reader, false,
            "each line was taken for one roll, and the numbers beside it for no counts");
    } else if (!columns->is_chart && !is_told && group == 1 &&
               columns->key_count == seen->reader->rules->dice + 1U &&
               group < seen->reader->rules->dice && !seen->is_ragged) {
        talus_pigs_tally_doubt(
            seen->reader, false,
            "%zu columns were all taken for single %s, though a roll has %u",
            columns->key_count, seen->reader->rules->pieces, seen->reader->rules->dice);
    }
    return TALUS_OK;
}

/* The column headed "team", unless it holds the labels; or else the first of words. */
static void find_team(const survey *seen, bool by_heading)
{
    talus_pigs_tally_columns *columns = seen->columns;
    size_t named = 0;
    for (size_t column = 0; column < columns->width; column++) {
        named += seen->profiles[column].labels > 0 ||
                 heading(seen, column) == TALUS_PIGS_TERM_SCORE ||
                 heading(seen, column) == TALUS_PIGS_TERM_DIE;
    }
    for (size_t column = 0;
         column < columns->width && columns->team == TALUS_PIGS_NO_COLUMN; column++) {
        const profile *own = &seen->profiles[column];
        const bool is_team =
            by_heading
                ? heading(seen, column) == TALUS_PIGS_TERM_TEAM &&
                      !(named == 1 && has_names(seen, column))
                : heading(seen, column) < TALUS_PIGS_TERM_INDEX && own->numbers == 0 &&
                      columns->key_count > 0 && column < columns->keys[0] &&
                      !strpbrk(talus_pigs_line_term(seen->lines[0], column)->text, "/:");
        if (is_free(seen, column) && is_team) {
            columns->team = column;
            talus_pigs_part_judge(&columns->parts[column], TALUS_PIGS_ROLE_TEAM,
                                  "it names the teams");
        }
    }
}

static void survey_table(survey *seen)
{
    const talus_pigs_tally_grid *table = seen->reader->table;
    talus_pigs_tally_columns *columns = seen->columns;
    talus_pigs_tally_reader quiet = *seen->reader;
    quiet.is_recording = false;
    for (const talus_pigs_line *line = table->lines;
         line < table->lines + table->line_count; line++) {
        if ((line->names < table->rules->dice || line->filled == 1) &&
            talus_pigs_line_is_aside(line, table)) {
            continue;
        }
        if (!talus_pigs_line_is_ignored(&quiet, line)) {
            seen->lines[seen->count++] = line;
            seen->is_ragged |= line->numbers + line->labels !=
                               seen->lines[0]->numbers + seen->lines[0]->labels;
            for (size_t i = 0; i < line->count; i++) {
                add_to_profile(&seen->profiles[i], &line->terms[i], seen->count);
                seen->unscored += line->terms[i].kind == TALUS_PIGS_TERM_NUMBER &&
                                  line->terms[i].outcome == TALUS_PIGS_TERM_NONE;
            }
        }
    }
    for (size_t column = 0; column < columns->width; column++) {
        talus_pigs_tally_part *part = &columns->parts[column];
        *part = talus_pigs_part_new(seen->reader, TALUS_PIGS_PART_COLUMN, table->header,
                                    column);
        part->has_numbers = seen->profiles[column].numbers > 0;
        columns->team = part->role == TALUS_PIGS_ROLE_TEAM ? column : columns->team;
        if (part->role >= TALUS_PIGS_ROLE_POSITIONS) {
            add_key(seen, column);
            columns->by_code =
                part->role == TALUS_PIGS_ROLE_ROLLS ||
                (part->role == TALUS_PIGS_ROLE_POSITIONS && holds_codes(seen, column));
            columns->are_dice = part->role != TALUS_PIGS_ROLE_SCORES &&
                                seen->profiles[column].wholes == 0 &&
                                group_into_rolls(seen);
        }
    }
}

talus_status talus_pigs_tally_find_columns(talus_pigs_tally_columns *columns,
                                           talus_pigs_tally_reader *reader)
{
    const size_t width = talus_pigs_grid_width(reader->table);
    *columns = (talus_pigs_tally_columns){
        .parts = talus_arena_allocate(reader->scratch, width, sizeof *columns->parts),
        .keys = talus_arena_allocate(reader->scratch, width, sizeof *columns->keys),
        .width = width,
        .team = TALUS_PIGS_NO_COLUMN,
    };
    survey seen = {.reader = reader,
                   columns,
                   talus_arena_allocate(reader->scratch, width, sizeof *seen.profiles),
                   talus_arena_allocate(reader->scratch, reader->table->line_count,
                                        sizeof(talus_pigs_line *))};
    if (reader->scratch->failed) {
        return talus_fail_memory(reader->ctx, "the tally");
    }
    survey_table(&seen);
    if (seen.count == 0) {
        return TALUS_OK;
    }
    const bool is_told = columns->key_count > 0;
    find_team(&seen, true);
    if (!is_told) {
        find_keys(&seen);
    }
    find_team(&seen, false);
    TALUS_TRY(choose_shape(&seen, is_told));
    reader->by_code = columns->by_code && columns->key_count > 0 &&
                      seen.profiles[columns->keys[0]].codes > 0;
    /* In a chart, the other columns are series, and are judged as such. */
    for (size_t column = 0; column < width; column++) {
        talus_pigs_tally_part *part = &columns->parts[column];
        if (part->role == TALUS_PIGS_ROLE_ROLLS &&
            (columns->is_chart ||
             (part->has_numbers && !columns->by_code && !columns->are_dice))) {
            talus_pigs_part_judge(part,
                                  columns->is_chart ? TALUS_PIGS_ROLE_POSITIONS
                                                    : TALUS_PIGS_ROLE_SCORES,
                                  columns->is_chart ? "it names what was counted"
                                                    : "each is the points of a roll");
        } else if (columns->is_chart && part->role == TALUS_PIGS_ROLE_IGNORE) {
            talus_pigs_part_judge(part, TALUS_PIGS_ROLE_COUNTS, NULL);
        }
    }
    return TALUS_OK;
}
