/* How the readers of each format fill a workbook: a cell at a time, in reading order. */
#ifndef TALUS_TABLES_BUILDER_H
#define TALUS_TABLES_BUILDER_H

#include <talus/tables.h>

#include "base/arena.h"
#include "base/buffer.h"

/* After a failure additions do nothing, so a reader's callbacks need check nothing. */
typedef struct {
    talus_workbook workbook; /* first, so that the two share an address */
    talus_arena arena;
    talus_sheet_entry *entries;
    size_t entry_count;
    size_t entry_capacity;
    talus_table_row *rows; /* of all sheets, one after another */
    size_t row_count;
    size_t row_capacity;
    size_t cell_total;
    size_t bytes; /* held so far, to keep within the context's limit */
    talus_cell *open_row;
    size_t open_count;
    size_t open_capacity;
    bool after_gap;
    bool is_row_hidden; /* set before the row ends */
    talus_status status;
    talus_ctx *ctx;
} talus_table_builder;

void talus_builder_begin_sheet(talus_table_builder *builder, const char *name,
                               char separator, bool is_hidden);

/* Call before holding more; the status becomes LIMIT if the context has no room for it.
 */
void talus_builder_plan(talus_table_builder *builder, size_t bytes);

/* Columns left out since the last cell are empty. */
void talus_builder_add_cell(talus_table_builder *builder, size_t column, const char *text,
                            size_t length, size_t start);

/* A row with nothing in it is dropped, and noted as a gap. */
void talus_builder_end_row(talus_table_builder *builder, size_t line);

/* Sets `text` to UTF-8 with "\n" ending every line. INPUT if the bytes are not text. */
TALUS_MUST_CHECK talus_status talus_tables_decode(talus_buffer *text,
                                                  const unsigned char *bytes, size_t size,
                                                  talus_ctx *ctx);

/* These leave their result in the builder's status. */
void talus_tables_read_text(talus_table_builder *builder, const char *text);
/* False, with nothing added, if the text is not a JSON object or array. */
bool talus_tables_read_json(talus_table_builder *builder, const char *text);
void talus_tables_read_zip(talus_table_builder *builder, const void *bytes, size_t size);

#endif
