/*
 * What a command returns: an answer in one sentence, then facts, notes, tables and plots
 * in the order they were added. Start at {0}.
 *
 * A report copies all the text it is given. Running out of memory marks it as failed and
 * makes later additions do nothing, so a handler checks nothing while it fills one.
 */
#ifndef TALUS_REPORT_REPORT_H
#define TALUS_REPORT_REPORT_H

#include <gmp.h>

#include "base/arena.h"
#include "report/scene.h"
#include "report/table.h"

/* Draws a plot once it is wanted. */
typedef talus_status (*talus_draw)(talus_scene *scene, void *state, talus_ctx *ctx);

typedef struct {
    talus_scene scene;
    talus_draw draw; /* NULL once drawn */
    void *state;
} talus_plot;

typedef enum {
    TALUS_ITEM_FACT,
    TALUS_ITEM_HEADING,
    TALUS_ITEM_NOTE,
    TALUS_ITEM_LISTING,
    TALUS_ITEM_CAUTION,
    TALUS_ITEM_HINT,
    TALUS_ITEM_TABLE,
    TALUS_ITEM_PLOT
} talus_item_kind;

typedef struct talus_item {
    struct talus_item *next;
    talus_item_kind kind;
    const char *key;  /* of a fact, a table or a plot */
    const char *text; /* a label, a title or the words themselves */
    talus_value value;
    talus_report_table *table;
    talus_plot *plot;
} talus_item;

typedef struct {
    const char *answer;
    bool answers_no;   /* a check that failed: the report is printed, and the exit is 1 */
    double plot_width; /* set before the handler runs; 0 leaves each plot its own */
    talus_item *first;
    talus_item *last;
    struct talus_kept *kept;
    talus_report_table lost_table; /* handed out when there is no memory for a real one */
    talus_scene lost_scene;
    talus_arena arena; /* a handler may allocate here what should last as long */
} talus_report;

void talus_report_clear(talus_report *report);

/* The sentence that opens the text; `answer` in JSON. */
void talus_report_answer(talus_report *report, const char *format, ...)
    TALUS_PRINTF(2, 3);

/* A top-level JSON key. With a NULL label, people are not shown it. */
void talus_report_fact(talus_report *report, const char *key, const char *label,
                       talus_value value);

/* For people only. */
void talus_report_heading(talus_report *report, const char *format, ...)
    TALUS_PRINTF(2, 3);

/* A paragraph, wrapped to fit; an element of `notes` in JSON. */
void talus_report_note(talus_report *report, const char *format, ...) TALUS_PRINTF(2, 3);

/* Lines that keep their spacing, such as a board or a formula; also in `notes`. */
void talus_report_listing(talus_report *report, const char *format, ...)
    TALUS_PRINTF(2, 3);

/* A reason to doubt the answer, shown beside it in every format; `cautions` in JSON. */
void talus_report_caution(talus_report *report, const char *format, ...)
    TALUS_PRINTF(2, 3);

/* Advice that only a terminal shows. Nothing else in a report may spell an --option. */
void talus_report_hint(talus_report *report, const char *format, ...) TALUS_PRINTF(2, 3);

/* A top-level JSON array. With a NULL title, people are not shown it. Never NULL. */
talus_report_table *talus_report_add_table(talus_report *report, const char *key,
                                           const char *title, const talus_column *columns,
                                           size_t column_count);

/* A plot to draw at once. `--plot` writes the first, or `--figure KEY`. Never NULL. */
talus_scene *talus_report_plot(talus_report *report, const char *key, const char *title);

/* A costly plot, drawn only if it is wanted. `state` must last: see talus_report_keep. */
void talus_report_plot_later(talus_report *report, const char *key, const char *title,
                             talus_draw draw, void *state);

/* Calls `release(object)` when the report is cleared, newest first. */
void talus_report_keep(talus_report *report, void *object, void (*release)(void *object));

/* Values whose text the report owns. */
talus_value talus_report_text(talus_report *report, const char *format, ...)
    TALUS_PRINTF(2, 3);
talus_value talus_report_count(talus_report *report, uint64_t count);
talus_value talus_report_big(talus_report *report, const mpz_t integer);
talus_value talus_report_fraction(talus_report *report, const mpq_t fraction);

/* The item of that kind and key, or with a NULL key the first of the kind; else NULL. */
const talus_item *talus_report_find(const talus_report *report, talus_item_kind kind,
                                    const char *key);

/* Makes sure that `plot->scene` is drawn. */
TALUS_MUST_CHECK talus_status talus_plot_draw(talus_plot *plot, talus_ctx *ctx);

#endif
