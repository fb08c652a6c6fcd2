/* A sheet as lines of terms, and the tables that lie on it. */
#ifndef TALUS_PIGS_TALLY_GRID_H
#define TALUS_PIGS_TALLY_GRID_H

#include "engines/pigs/tally/terms.h"

typedef struct {
    const talus_table_row *row;
    talus_pigs_term *terms;
    unsigned count;
    unsigned filled, numbers, labels, names; /* how many of the terms are of each sort */
    bool is_prose; /* a comment, a title or a sentence, with nothing to count */
    bool is_aside; /* that, or a line of totals with no label */
} talus_pigs_line;

/* A run of lines. It is one table once `header` and `across` are set. */
typedef struct {
    const talus_pigs_rules *rules;
    const talus_sheet *sheet;
    talus_pigs_line *lines;
    size_t line_count;
    talus_pigs_line *header;       /* NULL if there is none; never among `lines` */
    const talus_pigs_line *banner; /* the line just above the header, or NULL */
    bool across;                   /* the labels are in the header */
    bool in_percent;               /* by its title */
    talus_pigs_term title;         /* the line above it, or else its sheet's name */
    size_t first_column;           /* of the sheet */
} talus_pigs_table;

/* Among spaces, the words of one name are joined into one term. */
TALUS_MUST_CHECK talus_status talus_pigs_grid_read(talus_pigs_table *grid,
                                                   talus_arena *arena,
                                                   const talus_pigs_lexicon *lexicon,
                                                   talus_ctx *ctx);

/* Whether a single space parts the word at `column` from the one before. */
bool talus_pigs_follows_closely(const talus_table_row *row, size_t column);

/* Among spaces, moves each term of a table under its heading. */
void talus_pigs_grid_align(talus_pigs_table *table, talus_arena *arena);

/* The most terms on a line, the header included. */
size_t talus_pigs_table_width(const talus_pigs_table *grid);

/* Sets all that follows from its terms. */
void talus_pigs_line_survey(talus_pigs_line *line, const talus_sheet *sheet);

/* An empty term past the end of the line, or if `line` is NULL. */
const talus_pigs_term *talus_pigs_at(const talus_pigs_line *line, size_t column);

/* The first term that is not empty. */
const talus_pigs_term *talus_pigs_first(const talus_pigs_line *line);

/* `column`, or if that is empty, that of a heading such as "Total" to its left. */
size_t talus_pigs_name_column(const talus_pigs_line *line, size_t column);

#define MOST_TABLES 2000

typedef struct {
    talus_pigs_table tables[MOST_TABLES];
    size_t count;
} talus_pigs_tables;

/* Adds the tables of a sheet, whether they lie side by side or one under another. */
TALUS_MUST_CHECK talus_status talus_pigs_grid_find_tables(talus_pigs_tables *list,
                                                          talus_arena *arena,
                                                          const talus_pigs_table *sheet,
                                                          talus_ctx *ctx);

#endif
