/*
 * Bytes to sheets of cells, as spreadsheets and people save them: XLSX, ODS, JSON, or
 * text in UTF-8, UTF-16 or Windows-1252 whose cells are parted by commas, tabs,
 * semicolons, bars or spaces. The format is recognised from the contents.
 */
#ifndef TALUS_TABLES_H
#define TALUS_TABLES_H

#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_TABLES_MAX_BYTES 64000000 /* of a file, and of what it inflates to */
#define TALUS_TABLES_MAX_ROWS 1100000
#define TALUS_TABLES_MAX_CELLS 8000000
#define TALUS_TABLES_MAX_COLUMNS 16384

typedef struct {
    const char *text; /* printable UTF-8 with no spaces at its ends; never NULL */
    unsigned start;   /* among spaces: the characters before it on its line; else 0 */
} talus_cell;

/* Empty rows are left out, and so are the empty cells that end a row. */
typedef struct {
    const talus_cell *cells;
    size_t cell_count; /* at least 1 */
    size_t line;       /* where it begins, from 1 */
    bool after_gap;    /* an empty row came before it */
    bool is_comment;   /* it begins with "# " or the like, but not "#1", "#," or "#N/A" */
} talus_table_row;

typedef struct {
    const char *name; /* "" for text */
    char separator;   /* ' ' if each word is a cell; 0 for XLSX and ODS */
    const talus_table_row *rows;
    size_t row_count;
} talus_sheet;

typedef struct {
    const talus_sheet *sheets; /* none is empty; hidden ones are left out */
    size_t sheet_count;        /* at least 1, and exactly 1 for text */
} talus_workbook;

/*
 * Reads a file's bytes; free the result with talus_workbook_free. A formula is read as
 * its saved value, or as "=" and its text if none was saved, and a date as
 * 2019-05-06. Errors: INPUT (empty, not a
 * table, damaged), LIMIT, MEMORY, CANCELLED. Cost: linear.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_workbook_read(talus_workbook **workbook,
                                                            const void *bytes,
                                                            size_t size, talus_ctx *ctx);

TALUS_API void talus_workbook_free(talus_workbook *workbook);

/* A sheet, with what its spreadsheet would not show. */
typedef struct {
    talus_sheet sheet;
    size_t number; /* among all of the file's sheets, from 1 */
    bool is_hidden;
    size_t hidden_rows; /* that are not empty; they are among the sheet's rows */
    size_t first_hidden_line;
} talus_sheet_entry;

/* Every sheet that is not empty, hidden ones too. Returns how many. */
TALUS_API size_t talus_workbook_list(const talus_sheet_entry **entries,
                                     const talus_workbook *workbook);

/* The text of a cell, counting columns from 0; "" past the end of the row. */
TALUS_API const char *talus_table_text(const talus_table_row *row, size_t column);

typedef struct {
    char text[160];
} talus_table_place;

/* For a message: "line 4, column 2", or "sheet Totals, cell B4". */
TALUS_API talus_table_place talus_table_locate(const talus_sheet *sheet,
                                               const talus_table_row *row, size_t column);

/*
 * Reads 1344, 1,344, 1 344, 0.35, 0,35 or 1e3, with a sign; 35% gives 35. Between
 * semicolons 1.344 is 1344. False if `text` is no finite number.
 */
TALUS_API bool talus_table_number(double *number, const talus_sheet *sheet,
                                  const char *text);

#ifdef __cplusplus
}
#endif
#endif
