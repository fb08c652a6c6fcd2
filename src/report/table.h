/* A report's table: rows that are stored, or streamed while the report is rendered. */
#ifndef TALUS_REPORT_TABLE_H
#define TALUS_REPORT_TABLE_H

#include "base/arena.h"
#include "report/value.h"

typedef struct {
    const char *key;   /* in JSON and CSV */
    const char *label; /* for people; NULL to keep the column from them */
} talus_column;

typedef struct talus_row_sink {
    talus_status (*take)(struct talus_row_sink *sink, const talus_value *cells,
                         talus_ctx *ctx);
    size_t column_count;
} talus_row_sink;

/*
 * Sends each row with talus_sink_row, from one thread at a time, and stops at the first
 * status that is not OK. Refuse bad input in the handler: here the output has begun.
 * It may be called more than once, and must send the same rows each time.
 */
typedef talus_status (*talus_row_stream)(talus_row_sink *sink, void *state,
                                         talus_ctx *ctx);

typedef struct {
    /* A handler may set these. */
    talus_row_stream stream; /* makes the rows, in place of stored ones */
    void *state;             /* for `stream`; must last as long as the report */
    bool is_whole_text;      /* text output is just these rows, cells joined by a space */
    bool on_request;         /* left out unless `--table` names it or it is exported */
    const char *export_path; /* it is also written there, as CSV */

    talus_arena *arena;
    const talus_column *columns;
    size_t column_count;
    struct talus_row *first_row;
    struct talus_row *last_row;
} talus_report_table;

/* Stores a copy of one row: talus_add_row(table, talus_int(1), talus_text("dot")). */
#define talus_add_row(table, ...) talus_add_cells((table), TALUS_VALUES(__VA_ARGS__))
void talus_add_cells(talus_report_table *table, const talus_value *cells, size_t count);

/* Renders one row at once, and polls for cancellation. The cells are not kept. */
#define talus_sink_row(sink, ctx, ...)                                                   \
    talus_sink_cells((sink), TALUS_VALUES(__VA_ARGS__), (ctx))
TALUS_MUST_CHECK talus_status talus_sink_cells(talus_row_sink *sink,
                                               const talus_value *cells, size_t count,
                                               talus_ctx *ctx);

/* For renderers: sends every row, stored or streamed, to `sink`. */
TALUS_MUST_CHECK talus_status talus_send_rows(talus_row_sink *sink,
                                              const talus_report_table *table,
                                              talus_ctx *ctx);

/* `value` with its text or items copied into `arena`. */
talus_value talus_value_copy(talus_arena *arena, talus_value value);

#endif
