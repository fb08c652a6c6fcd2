/*
 * Reading a tally. A sheet is cut into tables, and each is a log or a chart. Every table,
 * row and column gets a role and a reason, from evidence in this order: what the user
 * said, arithmetic, how real dice land, and last its heading. Only roles decide what is
 * counted. Where evidence runs out, a doubt lists the rival settings, and the file is
 * read again under each to see whether the advice changes.
 */
#ifndef TALUS_PIGS_TALLY_READER_H
#define TALUS_PIGS_TALLY_READER_H

#include <talus/pigs/tally.h>

#include "base/context.h"
#include "engines/pigs/tally/grid.h"

#define TALUS_PIGS_NO_COLUMN SIZE_MAX
#define TALUS_PIGS_TALLY_MAX_CHOICES 6
#define TALUS_PIGS_TELLING_SIZE 30 /* dice or rolls; fewer often agree by chance */

/* A Chart I and a Chart II whose sizes differ by no more than this are of the same rolls.
 */
#define TALUS_PIGS_SAME_ROLLS 0.1

/* Chances that real dice give counts as odd as these. */
#define TALUS_PIGS_FIT_DOUBTFUL 0.005
#define TALUS_PIGS_FIT_HARDLY 0.0001

/* What a label, or a cell of a log, stands for. */
typedef struct {
    enum {
        TALUS_PIGS_EVENT_NONE,
        TALUS_PIGS_EVENT_SINGLE,
        TALUS_PIGS_EVENT_ROLL, /* every face is known */
        TALUS_PIGS_EVENT_OUTCOME,
        TALUS_PIGS_EVENT_MIXED,
        TALUS_PIGS_EVENT_SIDES /* a single die, on one or other of the faces with no
                                  points */
    } kind;
    bool begins_block;    /* as a label: a team's list, or Chart II, begins with it */
    uint8_t outcome;      /* that it is, or would be as a whole roll */
    talus_pigs_roll roll; /* a single die is the first */
} talus_pigs_event;

typedef struct {
    double faces[TALUS_PIGS_MAX_FACES];
    double outcomes[TALUS_PIGS_MAX_OUTCOMES];
} talus_pigs_tally_amounts;

typedef enum {
    TALUS_PIGS_PART_TABLE,
    TALUS_PIGS_PART_ROW,
    TALUS_PIGS_PART_COLUMN
} talus_pigs_part_kind;

/* The verdict on a table, a row or a column. */
typedef struct {
    const talus_pigs_line *line; /* a row's own; a column's header, or NULL */
    size_t column;               /* a column's own; that of a row's name */
    const talus_pigs_term *name;
    const char *reason; /* NULL while nothing speaks against counting it */
    talus_pigs_role role;
    talus_pigs_part_kind kind;
    unsigned table; /* from 1 */
    bool is_fixed;  /* by the user, or by evidence that nothing later outweighs */
    bool has_numbers;
} talus_pigs_tally_part;

/* Numbers that may be counts: one for each label of a chart. */
typedef struct {
    talus_pigs_tally_part part;
    double *values; /* NaN where a cell holds no number */
    double size;
    double fit;
    bool in_percent; /* by its signs or its table's title */
    bool is_marks;
    bool is_team; /* it stands under the heading Team */
} talus_pigs_series;

typedef struct {
    talus_pigs_event *labels;
    size_t label_count;
    talus_pigs_series *series;
    size_t series_count;
} talus_pigs_chart_cells;

typedef struct {
    talus_pigs_setting setting;
    const char *text;
    const char *what; /* before the "=" */
    talus_pigs_role role;
    const char *meaning; /* of an alias */
    bool is_used;
} talus_pigs_tally_setting;

/* A file that was counted, in a list. */
typedef struct talus_pigs_tally_source {
    const struct talus_pigs_tally_source *next;
    const char *name;
    uint64_t hash;
    bool is_telling; /* it holds too many rolls for another file to match it by chance */
} talus_pigs_tally_source;

typedef struct talus_pigs_tally_store talus_pigs_tally_store;

/* Reads one file. */
typedef struct {
    talus_pigs_tally_store *store;
    const talus_pigs_rules *rules;
    const char *file;
    const talus_pigs_grid_list *tables;
    const talus_pigs_tally_grid *table;
    talus_pigs_counts counts; /* of the table */
    talus_pigs_tally_amounts
        charted; /* those of its dice and scores that were not logged */
    talus_pigs_tally_amounts listed; /* above 0 for what a chart has a label for */
    bool is_log;
    bool by_code;      /* numbers stood for faces */
    bool is_recording; /* else it is a first look, which leaves no trace */
    talus_arena *scratch;
    talus_ctx *ctx;
} talus_pigs_tally_reader;

struct talus_pigs_tally_store {
    talus_pigs_tally tally;         /* first, so that the two share an address */
    talus_pigs_tally_amounts usual; /* the chances of real dice; all 0 if unknown */
    bool has_usual;
    talus_pigs_tally_amounts charted;
    double spare_pigs;  /* charted, beyond those of the same file's scores */
    double spare_rolls; /* scored, beyond those of the same file's Chart I */
    talus_pigs_tally_setting *settings;
    size_t setting_count;
    talus_pigs_part *parts;
    size_t part_count;
    size_t part_capacity;
    size_t table_parts; /* listed for the current table */
    talus_pigs_doubt doubts[20];
    size_t doubt_count;
    talus_pigs_unknown unknowns[TALUS_PIGS_MAX_FACES];
    size_t unknown_count;
    const talus_pigs_tally_source *sources;
    const char *oddity;
    const char *remarks[20];
    talus_pigs_team teams[TALUS_PIGS_MAX_TEAMS];
    talus_pigs_team *slots[2 * TALUS_PIGS_MAX_TEAMS]; /* a hash table by name */
    talus_arena arena;
};

/* settings.c */

/* The rest of a setting that holds for this file, after any "FILE:". */
const char *talus_pigs_setting_within(const char *text, const char *file);

/* A part of the current table, with its role fixed if the user gave it one. */
talus_pigs_tally_part talus_pigs_part_new(const talus_pigs_tally_reader *reader,
                                          talus_pigs_part_kind kind,
                                          const talus_pigs_line *line, size_t column);

/* Whether the user said to ignore the line, by its number or by a name on it. */
bool talus_pigs_line_is_ignored(const talus_pigs_tally_reader *reader,
                                const talus_pigs_line *line);

/* "column 3", or with `is_whole` what a setting calls it: "table 2 column 3". */
const char *talus_pigs_part_place(const talus_pigs_tally_reader *reader,
                                  const talus_pigs_tally_part *part, bool is_whole);

/* Its name in quotation marks, or else its place. */
const char *talus_pigs_part_title(const talus_pigs_tally_reader *reader,
                                  const talus_pigs_tally_part *part);

/* The setting that would give the part a role. */
const char *talus_pigs_part_setting(const talus_pigs_tally_reader *reader,
                                    const talus_pigs_tally_part *part,
                                    talus_pigs_role role);

/* record.c */

/* Gives a role and a reason, unless the part's role is fixed. */
void talus_pigs_part_judge(talus_pigs_tally_part *part, talus_pigs_role role,
                           const char *reason);

/* Adds the part to the reading. */
void talus_pigs_tally_note(const talus_pigs_tally_reader *reader,
                           const talus_pigs_tally_part *part, bool is_counted);
void talus_pigs_tally_list(talus_pigs_tally_store *store, talus_pigs_part part);

void talus_pigs_tally_remark(const talus_pigs_tally_reader *reader, const char *format,
                             ...) TALUS_PRINTF(2, 3);

/* If `is_open`, the file is refused unless all its choices give the same advice. */
talus_pigs_doubt *talus_pigs_tally_doubt(const talus_pigs_tally_reader *reader,
                                         bool is_open, const char *format, ...)
    TALUS_PRINTF(3, 4);

/* `values` are parted by line breaks. `doubt` may be NULL. */
void talus_pigs_doubt_offer(const talus_pigs_tally_reader *reader,
                            talus_pigs_doubt *doubt, talus_pigs_setting setting,
                            const char *label, const char *values);

/* A doubt whether to count one part, whose present role is the first choice. */
void talus_pigs_tally_doubt_part(const talus_pigs_tally_reader *reader,
                                 const talus_pigs_tally_part *part, bool is_open,
                                 const char *why);

/* Each leaves a message that begins with the cell's place, and returns INPUT. */
talus_status talus_pigs_tally_refuse(const talus_pigs_tally_reader *reader,
                                     const talus_pigs_line *line, size_t column,
                                     const char *format, ...) TALUS_PRINTF(4, 5);
talus_status talus_pigs_tally_refuse_name(const talus_pigs_tally_reader *reader,
                                          const talus_pigs_line *line, size_t column);

/* events.c */

/* What the term is among single dice, or among whole rolls. */
talus_pigs_event talus_pigs_event_of(const talus_pigs_term *term, bool is_single);

/* The roll in those columns of a line; NONE unless each holds a face. */
talus_pigs_event talus_pigs_event_of_dice(const talus_pigs_rules *rules,
                                          const talus_pigs_line *line,
                                          const size_t *columns);

/* A team may have any name, so a line with a roll on it is never a title or a total. */
static inline bool talus_pigs_line_shows_roll(const talus_pigs_line *line,
                                              talus_pigs_event roll)
{
    return roll.kind == TALUS_PIGS_EVENT_ROLL &&
           !(line->row->is_comment && line->terms[0].face != TALUS_PIGS_TERM_NONE);
}

/* The points that it scores; -1 for a die that scores nothing alone. */
double talus_pigs_event_points(const talus_pigs_rules *rules, talus_pigs_event event);

void talus_pigs_amounts_add(talus_pigs_tally_amounts *amounts,
                            const talus_pigs_rules *rules, talus_pigs_event event,
                            double times);

/* Counts it for the table, and for the team unless that is "". */
void talus_pigs_tally_count(talus_pigs_tally_reader *reader, const char *team,
                            talus_pigs_event event, double times);

/*
 * The chance that real dice stray as far as `amounts`, among the events in `listed` (all
 * if NULL). Sets `*worst` to the face that strays most, or to -1 less the outcome.
 */
double talus_pigs_tally_fit(int *worst, const talus_pigs_tally_store *store,
                            const talus_pigs_tally_amounts *amounts,
                            const talus_pigs_tally_amounts *listed);

/* The usual chance of what the chart has no label for, and its title if that is one face.
 */
double talus_pigs_tally_unlisted(const char **missing,
                                 const talus_pigs_tally_reader *reader);

/* Which columns of a table hold what, where its rolls or labels run down the page. */
typedef struct {
    talus_pigs_tally_part *parts;
    size_t width;
    size_t *keys; /* the columns of labels or of rolls */
    size_t key_count;
    size_t team;
    bool are_dice; /* so many keys in a row make one roll */
    bool by_code;  /* a number among the keys is a face, not a score */
    bool is_chart;
} talus_pigs_tally_columns;

TALUS_MUST_CHECK talus_status talus_pigs_tally_find_columns(
    talus_pigs_tally_columns *columns, talus_pigs_tally_reader *reader);

TALUS_MUST_CHECK talus_status talus_pigs_tally_read_log(
    talus_pigs_tally_reader *reader, const talus_pigs_tally_columns *columns);

/* `columns` is NULL if the labels run across. */
TALUS_MUST_CHECK talus_status talus_pigs_tally_read_chart(
    talus_pigs_tally_reader *reader, talus_pigs_tally_columns *columns);

/* How the numbers follow from `source`, or from the labels alone if that is NULL. */
const char *talus_pigs_tally_derive(const talus_pigs_rules *rules,
                                    const talus_pigs_chart_cells *chart,
                                    const double *values, const double *source,
                                    double scale);

/* Gives each series its role. The tables of a file are sorted out in the same way. */
void talus_pigs_tally_sort_series(const talus_pigs_tally_reader *reader,
                                  talus_pigs_chart_cells *chart);

/* Of a total that is not the sum of the counts: the first label that differs. */
bool talus_pigs_tally_find_wrong_total(size_t *series, size_t *label, double *sum,
                                       const talus_pigs_tally_reader *reader,
                                       const talus_pigs_chart_cells *chart);

/* Reads the sheets into the store, taking the first choice in every doubt. */
TALUS_MUST_CHECK talus_status
talus_pigs_tally_read_workbook(talus_pigs_tally_store *store, const char *file,
                               const talus_workbook *workbook, talus_ctx *ctx);

#endif
