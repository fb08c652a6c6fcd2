/* How surprising a table's columns would be as one log, or as one chart. */
#include "base/letters.h"
#include "engines/pigs/tally/survey.h"
#include "math/statistics.h"

/* The surprise of each. */
#define STRAY_NAME 5.0   /* a position's name in a column that is not read */
#define WORKED_OUT 3.0   /* a column of points, or of running totals */
#define WRONG_POINTS 6.0 /* one cell of it that disagrees */
#define UNLIKE_KEY 3.0   /* more rolls, under a heading of another kind */
#define MIXED_KEYS 8.0   /* rolls by name in one column, and by number in another */
#define COUNTS_FIRST 6.0 /* before their labels */
#define ONE_MORE 1.5     /* a column of a chart; thrice that with no header */
#define CODES 2.5        /* numbers that stand for positions */
#define NO_LABEL 4.0     /* a line of a chart with something else for a label */
#define IN_ORDER 0.5     /* a label that follows in order */
#define SHUFFLED 2.0     /* the first that does not */
#define REPEAT 6.0       /* a label that comes again within one list */
#define MISSING 5.0      /* times the chance of what a chart leaves out */
#define ODD_COUNTS 1.0   /* a chart with nothing like real counts */
#define MISHEADED 13.0   /* codes under Score, or scores under Pig */
#define KEY (-10.0)      /* a list of what each roll scores, beside other tables */
#define PAIRED (-5.0)    /* columns that fall into whole rolls */
#define COINCIDENCE 2.0  /* a log's numbering that stops at a die's last face */
#define ANNOUNCED 6.0    /* a log's column headed as counts, or "Roll 2" left unread */

#define MOST_LABELS 256 /* that are told apart in weighing a list */

/* The surprise of each heading over a log's rolls, and over a chart's labels. */
static const double headings[TERM_GUESS + 1][2] = {
    [TERM_INDEX] = {1.0, 3.0},           [TERM_DIE] = {-3.0, -3.0},
    [TERM_POSITION] = {-3.0, -3.0},      [TERM_COUNT] = {9.0, 3.0},
    [TERM_SCORE] = {-3.0, -3.0},         [TERM_TEAM] = {12.0, 12.0},
    [TERM_TOTAL] = {8.0, 8.0},           [TERM_SHARE] = {8.0, 8.0},
    [TERM_ASIDE] = {INFINITY, INFINITY}, [TERM_GUESS] = {INFINITY, INFINITY}};

double talus_pigs_spelling(const talus_pigs_term *term)
{
    return term->kind == TERM_NUMBER
               ? 1 + 1.4 * log(fabs(term->number) + 2)
               : ((talus_pigs_is_label(term) || term->face != TERM_NONE) &&
                  strcmp(term->text, "-") != 0) *
                     STRAY_NAME;
}

/* Whether two headings differ only by a number, as "Roll 1" and "Roll 2" do. */
static bool are_twins(const talus_pigs_survey *seen, size_t a, size_t b)
{
    const char *first = seen->columns->parts[a].name->text;
    const char *second = seen->columns->parts[b].name->text;
    const size_t stem = strcspn(first, TALUS_DIGITS);
    return *first && stem == strcspn(second, TALUS_DIGITS) &&
           strncmp(first, second, stem) == 0;
}

/* The surprise of a further key that is not headed and filled like the first. */
static double unlikeness(const talus_pigs_survey *seen, size_t first, size_t column)
{
    const talus_pigs_profile *a = &seen->profiles[first], *b = &seen->profiles[column];
    const bool is_mixed = is_numeric(a) != is_numeric(b) &&
                          (seen->reader->table->header || a->wholes + b->wholes == 0);
    const talus_pigs_term_kind kind = heading(seen, column);
    return MIXED_KEYS * is_mixed + (kind == heading(seen, first) || kind == TERM_EMPTY
                                        ? 0
                                        : UNLIKE_KEY - fmin(headings[kind][0], 0));
}

/* The surprise of a column's heading, or of what the user said, if it is a key or not. */
static double by_heading(const talus_pigs_survey *seen, const talus_pigs_shape *own,
                         size_t column, bool is_key)
{
    const talus_pigs_verdict *part = &seen->columns->parts[column];
    const talus_pigs_term_kind kind = heading(seen, column);
    if (part->is_fixed) {
        const bool says_log = part->role > TALUS_PIGS_ROLE_POSITIONS;
        const bool says_chart = part->role == TALUS_PIGS_ROLE_POSITIONS ||
                                part->role <= TALUS_PIGS_ROLE_SHARES;
        return is_key != (part->role >= TALUS_PIGS_ROLE_POSITIONS) ||
                       (own->is_chart ? says_log : says_chart) ||
                       ((says_log || (is_key && kind == TERM_DIE)) &&
                        own->by_code == (part->role == TALUS_PIGS_ROLE_SCORES))
                   ? INFINITY
                   : 0;
    }
    if (!is_key) {
        const bool is_counts = !own->is_chart && column > own->first &&
                               (kind == TERM_COUNT || kind == TERM_SHARE);
        return ANNOUNCED * (is_counts || are_twins(seen, own->first, column) ||
                            (kind == TERM_DIE && heading(seen, own->first) == TERM_DIE));
    }
    const bool is_misheaded =
        seen->reader->rules->dice > 1 && is_numeric(&seen->profiles[column]) &&
        (own->by_code ? kind == TERM_SCORE || (kind == TERM_INDEX && own->is_chart)
                      : kind == TERM_DIE);
    return seen->is_told  ? INFINITY
           : is_misheaded ? MISHEADED
                          : headings[kind][own->is_chart];
}

static talus_pigs_event event_at(const talus_pigs_survey *seen,
                                 const talus_pigs_line *line, size_t key)
{
    const talus_pigs_columns *columns = seen->columns;
    return columns->are_dice
               ? talus_pigs_event_of_dice(seen->reader->rules, line, columns->keys + key)
               : event_in(talus_pigs_at(line, columns->keys[key]), columns->by_code);
}

/* Whether the keys fall into whole rolls, each side by side and apart from the next. */
static bool group_into_rolls(const talus_pigs_survey *seen, bool by_code)
{
    const talus_pigs_columns *columns = seen->columns;
    const size_t dice = seen->reader->rules->dice;
    bool do_group = columns->key_count % dice == 0 &&
                    (dice > 1 || heading(seen, columns->keys[0]) == TERM_DIE);
    for (size_t key = 0; do_group && key < columns->key_count; key++) {
        const talus_pigs_profile *own = &seen->profiles[columns->keys[key]];
        const bool is_headed = heading(seen, columns->keys[key]) == TERM_DIE;
        do_group = (by_code || own->numbers == 0) &&
                   is_numeric(own) == is_numeric(&seen->profiles[columns->keys[0]]) &&
                   (is_headed || own->halves > 0 || own->wholes == 0) &&
                   (key == 0 || key % dice != 0 || is_headed ||
                    columns->keys[key] > columns->keys[key - 1] + 1);
    }
    return do_group;
}

/* Whether a column only names the first key again, as in a key to the initials. */
static bool says_again(const talus_pigs_survey *seen, size_t column)
{
    size_t same = 0;
    for (size_t i = 0; seen->profiles[column].numbers == 0 && i < seen->count; i++) {
        const uint8_t face = talus_pigs_at(seen->lines[i], column)->face;
        const uint8_t key = talus_pigs_at(seen->lines[i], seen->columns->keys[0])->face;
        if (face != key && face != TERM_NONE && key != TERM_NONE) {
            return false;
        }
        same += face == key && face != TERM_NONE;
    }
    return same > 3 && seen->count <= TALUS_PIGS_MAX_FACES;
}

/* How a column follows from the rolls in the keys so far. */
static talus_pigs_account explain(const talus_pigs_survey *seen, size_t column)
{
    const talus_pigs_columns *columns = seen->columns;
    const talus_pigs_rules *rules = seen->reader->rules;
    talus_pigs_account best = {"the points of the rolls",
                               WORKED_OUT * (seen->reader->table->header ? 1 : 3)};
    double as_total = best.surprise, as_one = best.surprise, last = 0;
    for (size_t i = 0; columns->width <= WIDEST && i < seen->count; i++) {
        const talus_pigs_term *term = talus_pigs_at(seen->lines[i], column);
        const double value =
            term->kind == TERM_NUMBER ? term->number
            : talus_pigs_is_name(term)
                ? talus_pigs_points(rules, talus_pigs_event_of(term, false))
                : -1;
        double points = 0;
        bool is_lost = false;
        for (size_t key = 0; key < columns->key_count;
             key += columns->are_dice ? rules->dice : 1) {
            const double own =
                talus_pigs_points(rules, event_at(seen, seen->lines[i], key));
            points += fmax(own, 0);
            is_lost |= own == 0;
        }
        if (term->kind != TERM_EMPTY && term->kind != TERM_ASIDE) {
            const bool is_points =
                value >= 0 && (value == points ||
                               ((is_lost || points == 0) && value <= (rules->dice == 1)));
            const double wrong = WRONG_POINTS + talus_pigs_spelling(term);
            const talus_pigs_term *nearest =
                talus_pigs_at(seen->lines[i], columns->keys[columns->key_count - 1]);
            best.surprise += is_points ? 0 : wrong;
            as_one += columns->are_dice &&
                              value == fmax(talus_pigs_points(rules, talus_pigs_event_of(
                                                                         nearest, true)),
                                            0)
                          ? 0
                          : wrong;
            as_total += is_points || (value >= 0 && value == last + points) ? log(2)
                        : is_lost ? talus_pigs_spelling(term)
                                  : wrong;
            last = value;
        }
    }
    talus_pigs_consider(&best, "the points of the one beside it", as_one);
    talus_pigs_consider(&best, "a running total", as_total);
    return columns->width <= WIDEST ? best : (talus_pigs_account){NULL, INFINITY};
}

talus_pigs_account talus_pigs_account_for(const talus_pigs_survey *seen,
                                          const talus_pigs_shape *own, size_t column)
{
    const talus_pigs_profile *its = &seen->profiles[column];
    const talus_pigs_term_kind kind = heading(seen, column);
    const double loose =
        kind >= TERM_TEAM && kind != TERM_SCORE && kind != TERM_TOTAL ? 0
        : column > own->first
            ? its->filled > 0
            : (its->numbers > 0) * (its->moves[3] + 4) / (its->filled + 4);
    talus_pigs_account best = {its->numbers == 0                  ? "no rolls"
                               : 2 * its->moves[3] < its->numbers ? "a numbering"
                                                                  : "other numbers",
                               its->as_other +
                                   loose * LOOSE * (seen->reader->table->header ? 1 : 2)};
    if (seen->columns->key_count > 0 && its->filled > 0 &&
        !seen->columns->parts[column].is_fixed) {
        const talus_pigs_account worked = explain(seen, column);
        /* Under "Average", a copy of some counts is no evidence that they are rolls. */
        best =
            worked.surprise < best.surprise
                ? (talus_pigs_account){worked.reason, kind < TERM_ASIDE ? worked.surprise
                                                                        : best.surprise}
                : best;
    }
    const bool lists_faces = seen->reader->rules->dice == 1 &&
                             its->moves[1] == its->filled &&
                             its->highest == (double)seen->reader->rules->face_count;
    best.surprise += by_heading(seen, own, column, false) + lists_faces * COINCIDENCE;
    return best;
}

/* Sets the keys and the shape's surprise. Returns the shape that is its nearest rival. */
static talus_pigs_shape weigh_log(const talus_pigs_survey *seen, talus_pigs_shape *own)
{
    talus_pigs_columns *columns = seen->columns;
    talus_pigs_shape rival = *own;
    double margin = INFINITY;
    for (size_t column = 0; column < columns->width; column++) {
        const talus_pigs_profile *its = &seen->profiles[column];
        const double as_other = talus_pigs_account_for(seen, own, column).surprise;
        /* No team is called Dot, so however oddly such names fell, they are rolls. */
        const double as_key =
            fmin(its->as_rolls[own->by_code],
                 its->halves > 0 && its->slips[1] == 0 ? its->as_other : INFINITY) +
            by_heading(seen, own, column, true) +
            (column == own->first ? 0 : unlikeness(seen, own->first, column));
        const bool is_open = column > own->first && its->filled > 0;
        const bool is_key = column == own->first ||
                            (is_open && (as_key < as_other) != (column == own->flipped));
        own->surprise += is_key ? as_key : as_other;
        if (is_key) {
            columns->keys[columns->key_count++] = column;
            columns->are_dice =
                columns->width <= WIDEST && group_into_rolls(seen, own->by_code);
        }
        if (is_open && fabs(as_key - as_other) < margin &&
            its->slips[own->by_code] == 0) {
            margin = fabs(as_key - as_other);
            rival.flipped = column;
        }
    }
    columns->are_dice = group_into_rolls(seen, own->by_code);
    own->surprise += (columns->are_dice && seen->reader->rules->dice > 1 ? PAIRED : 0) +
                     SHORT_LOG / ((double)seen->count + 2);
    return rival;
}

/* Labels come once in each list, often in order, and each list is like the last. */
static double weigh_labels(const talus_pigs_survey *seen, talus_pigs_chart *chart)
{
    const talus_pigs_rules *rules = seen->reader->rules;
    const talus_pigs_event *kinds_seen[MOST_LABELS] = {0};
    unsigned list_of[MOST_LABELS] = {0}, follower[MOST_LABELS] = {0};
    unsigned list = 1, last = 0, first = 0;
    double surprise = 0, missing = 1, listed = 0, rank[2] = {-1, 0}, shuffled = SHUFFLED;
    for (size_t i = 0; i < seen->count; i++) {
        const talus_pigs_event label = event_at(seen, seen->lines[i], 0);
        const talus_pigs_term *term =
            talus_pigs_at(seen->lines[i], seen->columns->keys[0]);
        if (label.kind == EVENT_NONE) {
            surprise += NO_LABEL + talus_pigs_spelling(term);
            continue;
        }
        chart->labels[chart->label_count++] = label;
        unsigned slot = 1;
        while (slot + 1 < MOST_LABELS && kinds_seen[slot] &&
               !talus_pigs_is_same_label(kinds_seen[slot], &label)) {
            slot++;
        }
        kinds_seen[slot] = &chart->labels[chart->label_count - 1];
        if (list_of[slot] == list) {
            surprise += MISSING * sqrt(fmax(missing, 0)) + (slot == first ? 0 : REPEAT);
            list++;
            missing = 1;
            rank[0] = (rank[1] = listed = 0) - 1;
        }
        /* In the order of the rules, or of their codes. */
        const bool is_pair = label.kind == EVENT_ROLL && rules->dice > 1;
        const double kinds =
            (double)(label.kind == EVENT_OUTCOME
                         ? rules->outcome_count
                         : rules->face_count * (is_pair ? rules->face_count : 1));
        const double next[] = {
            label.kind == EVENT_OUTCOME ? label.outcome
            : is_pair
                ? (double)(label.roll.faces[0] * rules->face_count + label.roll.faces[1])
                : label.roll.faces[0],
            talus_pigs_at(seen->lines[i],
                          seen->columns->keys[seen->columns->key_count - 1])
                ->number};
        const double gap = term->kind == TERM_NUMBER && next[1] == rank[1] + 1
                               ? 1
                               : fmax(next[0] - rank[0], next[0] == rank[0]);
        const double in_order =
            follower[last] == slot
                ? 0
                : (list > 1) + (gap > 0 ? IN_ORDER + 2 * log(gap) : INFINITY);
        const double in_any = (list > 1) + shuffled + log(fmax(kinds - listed, 1));
        surprise += fmin(in_order, in_any);
        shuffled *= in_order <= in_any;
        first = listed++ == 0 ? slot : first;
        missing -= talus_pigs_usual_chance(seen->reader->store, label);
        list_of[slot] = list;
        last = follower[last] = slot;
        memcpy(rank, next, sizeof rank);
    }
    talus_pigs_list_labels(chart);
    return surprise + MISSING * sqrt(fmax(missing, 0)) *
                          (seen->columns->by_code &&
                                   is_numeric(&seen->profiles[seen->columns->keys[0]])
                               ? 2
                               : 1);
}

/* The surprise of a column as the counts of a chart's labels. */
static double weigh_counts(const talus_pigs_survey *seen, const talus_pigs_chart *chart,
                           size_t column)
{
    double surprise = 0;
    bool is_sum = true;
    for (size_t i = 0, label = 0; i < seen->count; i++) {
        const talus_pigs_term *term = talus_pigs_at(seen->lines[i], column);
        const bool is_label = event_at(seen, seen->lines[i], 0).kind != EVENT_NONE;
        seen->values[label] = term->kind == TERM_NUMBER ? term->number : 0;
        if (seen->values[label] != floor(seen->values[label]) ||
            strchr(term->text, '%')) {
            return seen->profiles[column].as_other;
        }
        surprise +=
            !is_label || term->kind != TERM_NUMBER ? talus_pigs_spelling(term) : 0;
        is_sum &= !is_label || seen->values[label] == seen->sums[label];
        seen->sums[label] += is_label * seen->values[label];
        label += is_label;
    }
    const talus_pigs_account pattern = talus_pigs_find_pattern(chart, seen->values);
    const bool is_empty = talus_sum(seen->values, chart->label_count) == 0;
    const bool is_key = seen->reader->tables->count > 1 && pattern.reason &&
                        strstr(pattern.reason, "points");
    return is_sum && !is_empty
               ? WORKED_OUT
               : surprise + is_empty * NOTHING +
                     fmin(talus_pigs_surprise(chart, seen->values, true),
                          ODD_COUNTS +
                              fmin(talus_pigs_surprise(chart, seen->values, false),
                                   pattern.surprise + is_key * KEY));
}

static void weigh_chart(const talus_pigs_survey *seen, talus_pigs_shape *own)
{
    talus_pigs_columns *columns = seen->columns;
    talus_pigs_chart chart = {.reader = seen->reader, seen->labels};
    const bool by_number = is_numeric(&seen->profiles[own->first]);
    columns->are_dice = own->span == seen->reader->rules->dice &&
                        (own->by_code || !by_number) &&
                        (own->span > 1 || heading(seen, own->first) == TERM_DIE);
    for (; columns->key_count < own->span; columns->key_count++) {
        columns->keys[columns->key_count] = own->first + columns->key_count;
    }
    own->surprise += weigh_labels(seen, &chart) + (own->span > 1) * PAIRED / 2;
    memset(seen->sums, 0, seen->count * sizeof *seen->sums);
    double for_counts =
        INFINITY; /* the least that it takes to see counts in some column */
    for (size_t column = 0; column < columns->width; column++) {
        const talus_pigs_profile *its = &seen->profiles[column];
        const talus_pigs_term_kind kind = heading(seen, column);
        const bool is_key = column >= own->first && column < own->first + own->span;
        own->surprise += by_heading(seen, own, column, is_key) +
                         (is_key && is_numeric(its) != by_number ? INFINITY : 0);
        if (!is_key && its->filled > 0) {
            const double one_more = (its->numbers > 0 || column > own->first) * ONE_MORE *
                                    (seen->reader->table->header ? 1 : 3);
            const double as_counts =
                column == columns->team || column >= WIDEST ? INFINITY
                : its->numbers > 0 ? weigh_counts(seen, &chart, column)
                                   : its->as_other + ODD_COUNTS;
            own->surprise +=
                (says_again(seen, column) ? WORKED_OUT : fmin(as_counts, its->as_other)) +
                one_more +
                (by_number && column < own->first && isfinite(as_counts) &&
                 its->numbers > 0) *
                    COUNTS_FIRST;
            for_counts = fmin(for_counts, fmax(as_counts - its->as_other, 0) - one_more +
                                              (column > own->first ? 0
                                               : its->numbers == 0 ? INFINITY
                                                                   : COUNTS_FIRST) +
                                              (kind == TERM_INDEX || kind == TERM_SCORE ||
                                               kind == TERM_ASIDE) *
                                                  UNLIKE_KEY);
        }
    }
    own->surprise += for_counts;
}

talus_pigs_shape talus_pigs_weigh(const talus_pigs_survey *seen, talus_pigs_shape *own)
{
    const bool has_numbers = seen->profiles[own->first].numbers > 0;
    seen->columns->key_count = 0;
    seen->columns->by_code = own->by_code;
    seen->columns->is_chart = own->is_chart;
    own->surprise =
        has_numbers && own->by_code == (seen->reader->rules->dice > 1) ? CODES : 0;
    if (own->is_chart) {
        weigh_chart(seen, own);
        return *own;
    }
    return weigh_log(seen, own);
}
