/*
 * Reading a tally. A sheet is cut into tables, and each is a log or a chart. Every table,
 * row and column gets a role and a reason, and only roles decide what is counted.
 *
 * What the user said is final. Else each rival account of some numbers is weighed by its
 * surprise, -ln of its chance, and the least surprising wins. Exact arithmetic leaves no
 * surprise in the numbers, real dice leave some, and a heading adds or takes a little.
 * A close call is a doubt: the file is read again each way, to see if the advice changes.
 */
#ifndef TALUS_PIGS_TALLY_READER_H
#define TALUS_PIGS_TALLY_READER_H

#include <math.h>
#include <talus/pigs/tally.h>

#include "base/context.h"
#include "engines/pigs/tally/grid.h"

#define NO_COLUMN SIZE_MAX
#define TELLING_SIZE 30 /* dice or rolls; fewer often agree by chance */
#define SAME_ROLLS                                                                       \
    0.1 /* the most that Charts I and II of the same rolls differ in size */
#define CLOSE_CALL 2.3 /* odds of 10 to 1: below them, ask if the advice differs */
#define SURE 4.6       /* odds of 100 to 1: below them, give a caution */

/* What a label, or a cell of a log, stands for. */
typedef struct {
    enum {
        EVENT_NONE,
        EVENT_SINGLE,
        EVENT_SIDES, /* a single die, on one or other of the faces with no points */
        EVENT_ROLL,  /* every face is known */
        EVENT_OUTCOME,
        EVENT_MIXED
    } kind;
    uint8_t outcome;      /* that it is, or would be as a whole roll */
    talus_pigs_roll roll; /* a single die is the first */
    const char *text;
    bool begins_list; /* as a label: a team's list, or Chart II, begins with it */
    double chance;    /* as a label: within its list, with real dice */
} talus_pigs_event;

typedef struct {
    double faces[TALUS_PIGS_MAX_FACES];
    double outcomes[TALUS_PIGS_MAX_OUTCOMES];
} talus_pigs_amounts;

typedef enum {
    PART_TABLE,
    PART_ROW,
    PART_COLUMN
} talus_pigs_part_kind;
extern const char *const talus_pigs_part_kinds[];

typedef struct {
    const talus_pigs_line *line; /* a row's own; a column's header, or NULL */
    size_t column;               /* a column's own; that of a row's name */
    const talus_pigs_term *name;
    const char *reason; /* NULL while nothing speaks against counting it */
    talus_pigs_role role;
    talus_pigs_part_kind kind;
    const talus_pigs_table *table;
    bool is_fixed; /* by the user, or by evidence that nothing later outweighs */
    bool has_numbers;
} talus_pigs_verdict;

typedef struct {
    const char *reason;
    double surprise;
} talus_pigs_account;

/* Numbers that may be counts: one for each label of a chart. */
typedef struct {
    talus_pigs_verdict part;
    double *values; /* 0 where a cell holds no number */
    double size;
    size_t numbers;
    bool in_percent; /* by its signs or its table's title */
    bool is_marks;
    bool is_summed; /* a total includes it */
    bool is_team;   /* it stands under the heading Team */
} talus_pigs_series;

/* A row or column that crosses the series: a label, or something else among them. */
typedef struct {
    talus_pigs_verdict part;
    talus_pigs_event event; /* NONE if it is no label */
    const char *team;       /* from a column of teams; else NULL */
} talus_pigs_entry;

typedef struct {
    struct talus_pigs_reader *reader;
    talus_pigs_event *labels;
    size_t label_count;
    talus_pigs_series *series, *series_end;
    talus_pigs_entry *entries, *entries_end;
    size_t names; /* the column that names the series, if the labels run across */
    bool is_cross;
} talus_pigs_chart;

/* Which columns of a table hold what, where its rolls or labels run down the page. */
typedef struct {
    talus_pigs_verdict *parts;
    size_t width;
    size_t *keys; /* the columns of labels or of rolls */
    size_t key_count;
    size_t team;
    bool are_dice; /* so many keys in a row make one roll */
    bool by_code;  /* a number among the keys is a face, not a score */
    bool is_chart;
    bool is_hopeless; /* the numbers are likelier to be no rolls or counts at all */
} talus_pigs_columns;

typedef struct {
    talus_pigs_setting setting;
    const char *text;
    const char *what; /* before the "=" */
    talus_pigs_role role;
    const char *meaning; /* of an alias */
    bool is_used;
} talus_pigs_wish;

typedef struct {
    talus_pigs_tally tally;   /* first, so that the two share an address */
    talus_pigs_amounts usual; /* the chances of real dice; all 0 if unknown */
    bool has_usual, knows_faces;
    talus_pigs_amounts charted; /* the dice and scores that were not logged as rolls */
    double spare_pigs;          /* charted, beyond those of the same file's scores */
    double spare_rolls;         /* scored, beyond those of the same file's Chart I */
    talus_pigs_wish settings[TALUS_PIGS_MAX_SETTINGS];
    size_t setting_count;
    talus_pigs_part *parts;
    size_t part_count, part_capacity;
    size_t table_parts; /* listed for the current table */
    talus_pigs_doubt doubts[20];
    size_t doubt_count;
    talus_pigs_unknown unknowns[TALUS_PIGS_MAX_FACES];
    size_t unknown_count;
    const struct talus_pigs_source *sources;
    const char *oddity;
    const char *remarks[20];
    talus_pigs_team teams[TALUS_PIGS_MAX_TEAMS];
    talus_pigs_team *slots[2 * TALUS_PIGS_MAX_TEAMS]; /* a hash table by name */
    talus_arena arena;
} talus_pigs_store;

/* Reads one file. */
typedef struct talus_pigs_reader {
    talus_pigs_store *store;
    const talus_pigs_rules *rules;
    const char *file;
    const talus_pigs_tables *tables;
    const talus_pigs_table *table;
    talus_pigs_counts counts; /* of the table */
    talus_pigs_amounts charted;
    talus_pigs_amounts listed; /* above 0 for what a chart has a label for */
    bool is_log;
    bool by_code;      /* numbers stood for faces */
    bool is_recording; /* else it is a first look, which leaves no trace */
    talus_arena *scratch;
    talus_ctx *ctx;
} talus_pigs_reader;

/* settings.c: the rest of a setting that holds for this file, after any "FILE:". */
const char *talus_pigs_setting_within(const char *text, const char *file);
/* A part of the current table, with its role fixed if the user gave it one. */
talus_pigs_verdict talus_pigs_part_new(const talus_pigs_reader *reader,
                                       talus_pigs_part_kind kind,
                                       const talus_pigs_line *line, size_t column);
/* Whether the user said to ignore the line, by its number or by a name on it. */
bool talus_pigs_is_ignored(const talus_pigs_reader *reader, const talus_pigs_line *line);
/* "column 3", or with `is_whole` what a setting calls it: "table 2 column 3". */
const char *talus_pigs_place(const talus_pigs_reader *reader,
                             const talus_pigs_verdict *part, bool is_whole);
/* Its name in quotation marks, or else its place. */
const char *talus_pigs_title(const talus_pigs_reader *reader,
                             const talus_pigs_verdict *part);
/* `lines`, and a line with the setting that would give the part a role. */
const char *talus_pigs_add_role(const talus_pigs_reader *reader, const char *lines,
                                const talus_pigs_verdict *part, talus_pigs_role role);

/* record.c: gives a role and a reason, unless the part's role is fixed. */
void talus_pigs_judge(talus_pigs_verdict *part, talus_pigs_role role, const char *reason);
void talus_pigs_list_part(talus_pigs_store *store, talus_pigs_part part);
void talus_pigs_note(const talus_pigs_reader *reader, const talus_pigs_verdict *part,
                     bool is_counted);
void talus_pigs_remark(const talus_pigs_reader *reader, const char *format, ...)
    TALUS_PRINTF(2, 3);
/* `margin` is how much less surprising the reading is than its rival. NULL if it is sure.
 */
talus_pigs_doubt *talus_pigs_add_doubt(const talus_pigs_reader *reader, double margin,
                                       const char *format, ...) TALUS_PRINTF(3, 4);
/* The first choice is the one taken. `values` has a setting on each line. */
void talus_pigs_offer(const talus_pigs_reader *reader, talus_pigs_doubt *doubt,
                      talus_pigs_setting setting, const char *label, const char *values);
/* A doubt whether to count one part. */
void talus_pigs_doubt_part(const talus_pigs_reader *reader,
                           const talus_pigs_verdict *part, double margin,
                           const char *why);
/* Each returns INPUT. The first leaves a message that begins with the cell's place. */
talus_status talus_pigs_refuse(const talus_pigs_reader *reader,
                               const talus_pigs_line *line, size_t column,
                               const char *format, ...) TALUS_PRINTF(4, 5);
/* The second lists an unknown name, and leaves a message only if `so_far` is OK. */
talus_status talus_pigs_refuse_name(const talus_pigs_reader *reader,
                                    const talus_pigs_line *line, size_t column,
                                    talus_status so_far);

/* events.c: what the term is among single dice, or among whole rolls. */
talus_pigs_event talus_pigs_event_of(const talus_pigs_term *term, bool is_single);
/* The roll in those columns of a line; NONE unless each holds a face. */
talus_pigs_event talus_pigs_event_of_dice(const talus_pigs_rules *rules,
                                          const talus_pigs_line *line,
                                          const size_t *columns);
/* The points that it scores; -1 for a die that scores nothing alone. */
double talus_pigs_points(const talus_pigs_rules *rules, talus_pigs_event event);
/* Counts it for the table, and for the team unless that is "". */
void talus_pigs_count_event(talus_pigs_reader *reader, const char *team,
                            talus_pigs_event event, double times);

static inline bool talus_pigs_is_single(talus_pigs_event event)
{
    return event.kind == EVENT_SINGLE || event.kind == EVENT_SIDES;
}

static inline bool talus_pigs_is_same_label(const talus_pigs_event *a,
                                            const talus_pigs_event *b)
{
    return strcmp(a->text, b->text) == 0 &&
           memcmp(&a->roll, &b->roll, sizeof a->roll) == 0;
}

/* A team may have any name, so a line with a roll on it is never a title or a total. */
static inline bool talus_pigs_shows_roll(const talus_pigs_line *line,
                                         talus_pigs_event roll)
{
    return roll.kind == EVENT_ROLL &&
           !(line->row->is_comment && line->terms[0].face != TERM_NONE);
}

/* chances.c */
TALUS_MUST_CHECK talus_status talus_pigs_learn_usual(talus_pigs_store *store,
                                                     talus_ctx *ctx);
double talus_pigs_usual_chance(const talus_pigs_store *store, talus_pigs_event event);
/* Parts the labels into lists, and sets their chances and the reader's `listed`. */
void talus_pigs_list_labels(const talus_pigs_chart *chart);
/* The surprise of the values as counts of real dice, or else of dice with any chances. */
double talus_pigs_surprise(const talus_pigs_chart *chart, const double *values,
                           bool are_real);
/* The usual chance of what has no label, and its title if that is one face. */
double talus_pigs_unlisted(const char **missing, const talus_pigs_reader *reader);
/* A sentence if real dice give counts as odd as these less often than `rarity`. */
const char *talus_pigs_find_oddity(talus_pigs_store *store,
                                   const talus_pigs_counts *counts, double rarity);

static inline void talus_pigs_consider(talus_pigs_account *best, const char *reason,
                                       double surprise)
{
    *best = surprise < best->surprise ? (talus_pigs_account){reason, surprise} : *best;
}

/* arithmetic.c: how the values follow from the labels, or from the sum of `parts` series.
 */
talus_pigs_account talus_pigs_find_pattern(const talus_pigs_chart *chart,
                                           const double *values);
talus_pigs_account talus_pigs_find_relation(const talus_pigs_chart *chart,
                                            const double *values, const double *sum,
                                            size_t parts);

/* series.c: gives each its role. Returns a total that is not `*sums`, or NULL. */
const talus_pigs_series *talus_pigs_sort_series(const double **sums,
                                                const talus_pigs_chart *chart);

/* labels.c: lists the entries, with at least one label. No `columns` if they run across.
 */
TALUS_MUST_CHECK talus_status talus_pigs_list_entries(talus_pigs_chart *chart,
                                                      const talus_pigs_columns *columns);
/* Once the series have their roles: accounts for each entry that is no label. */
TALUS_MUST_CHECK talus_status talus_pigs_judge_entries(talus_pigs_chart *chart);

static inline bool talus_pigs_is_used(const talus_pigs_chart *chart,
                                      const talus_pigs_series *series)
{
    return series->part.role == (chart->reader->counts.only_shares
                                     ? TALUS_PIGS_ROLE_SHARES
                                     : TALUS_PIGS_ROLE_COUNTS);
}

/* The line and column at which an entry crosses a series. */
#define CROSSING(entry, series)                                                          \
    ((entry)->part.kind == PART_ROW ? (entry)->part : (series)->part).line,              \
        ((entry)->part.kind == PART_ROW ? (series)->part : (entry)->part).column
#define WRONG_TOTAL "the total is %.40s, but the counts add up to %.0f"

TALUS_MUST_CHECK talus_status talus_pigs_find_columns(talus_pigs_columns *columns,
                                                      talus_pigs_reader *reader);
TALUS_MUST_CHECK talus_status talus_pigs_read_log(talus_pigs_reader *reader,
                                                  const talus_pigs_columns *columns);
TALUS_MUST_CHECK talus_status talus_pigs_read_chart(talus_pigs_reader *reader,
                                                    const talus_pigs_columns *columns);
/* Reads the sheets into the store, taking the first choice in every doubt. */
TALUS_MUST_CHECK talus_status talus_pigs_read_workbook(talus_pigs_store *store,
                                                       const char *file,
                                                       const talus_workbook *workbook,
                                                       talus_ctx *ctx);

#endif
