/* Every form of input as lines of cells, from which the terms are then picked. */
#ifndef TALUS_SEQ_GRID_H
#define TALUS_SEQ_GRID_H

#include "base/buffer.h"

/* Adds the input as UTF-8 lines. JSON and XLSX become cells parted by tabs. */
TALUS_MUST_CHECK talus_status talus_seq_flatten(talus_buffer *text, const char *bytes,
                                                size_t size, talus_ctx *ctx);

typedef struct {
    const char *const *cells;
    size_t cell_count;
    size_t line;
    bool continues; /* it ends in a separator, as a wrapped list does */
} talus_seq_row;

/* The lines that start with a number, and the heading above them. Start at {0}. */
typedef struct {
    talus_seq_row *rows;
    size_t row_count;
    size_t row_capacity;
    talus_seq_row heading; /* no cells if there is none */
    const char **cells;
    size_t cell_count;
    size_t cell_capacity;
} talus_seq_grid;

/* Cuts `text`, whose every line ends in "\n", in place. */
TALUS_MUST_CHECK talus_status talus_seq_grid_read(talus_seq_grid *grid, char *text,
                                                  talus_ctx *ctx);
void talus_seq_grid_clear(talus_seq_grid *grid);

/* An optional minus, then digits. */
bool talus_seq_is_integer(const char *cell);

#endif
