/* Picks the terms from a grid: every cell of a list, or one column of a table. */
#include <talus/seq.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "engines/seq/grid.h"
#include "math/integers.h"

typedef struct {
    talus_seq_terms terms;
    mpz_ptr denominators; /* 0 for a whole number */
    bool takes_fractions;
} reading;

static talus_status make_room(reading *read, size_t count, talus_ctx *ctx)
{
    talus_seq_terms *terms = &read->terms;
    if (count > TALUS_SEQ_MAX_TERMS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "there are %s terms; the limit is %s",
                          talus_count_format(count).text,
                          talus_count_format(TALUS_SEQ_MAX_TERMS).text);
    }
    terms->values = talus_integers_new(count);
    terms->count = count;
    read->denominators = talus_integers_new(count);
    return terms->values && read->denominators ? TALUS_OK
                                               : talus_fail_memory(ctx, "the terms");
}

static bool is_fraction(const char *cell)
{
    cell += *cell == '-';
    const char *slash = cell + talus_leading_digits(cell);
    return slash > cell && *slash == '/' && talus_is_digit(slash[1]) &&
           talus_seq_is_integer(slash + 1) && strpbrk(slash, "123456789");
}

static talus_status read_term(reading *read, size_t place, const talus_seq_row *row,
                              size_t column, talus_ctx *ctx)
{
    const char *cell = row->cells[column];
    if (!talus_seq_is_integer(cell) && !(read->takes_fractions && is_fraction(cell))) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT, "line %zu: term %zu is \"%.40s\", not a whole number%s",
            row->line, place + 1, cell, read->takes_fractions ? " or a fraction" : "");
    }
    if (cell[0] == '0' && strlen(cell) == 3 && cell[1] != '/') {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "line %zu: \"%s\" looks like part of a longer number; leave out "
            "the marks between thousands",
            row->line, cell);
    }
    if (strlen(cell) > TALUS_SEQ_MAX_DIGITS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "line %zu: a term has more than %s digits", row->line,
                          talus_count_format(TALUS_SEQ_MAX_DIGITS).text);
    }
    mpq_t term;
    mpq_init(term);
    mpq_set_str(term, cell, 10);
    mpq_canonicalize(term);
    mpz_swap(read->terms.values + place, mpq_numref(term));
    if (mpz_cmp_ui(mpq_denref(term), 1) != 0) {
        mpz_swap(read->denominators + place, mpq_denref(term));
    }
    mpq_clear(term);
    return talus_poll(ctx);
}

static talus_status read_list(reading *read, const talus_seq_grid *grid, talus_ctx *ctx)
{
    talus_status status =
        make_room(read, grid->cell_count - grid->heading.cell_count, ctx);
    size_t place = 0;
    for (size_t i = 0; i < grid->row_count; i++) {
        for (size_t j = 0; j < grid->rows[i].cell_count && status == TALUS_OK; j++) {
            status = read_term(read, place++, &grid->rows[i], j, ctx);
        }
    }
    return status;
}

static bool read_index(int64_t *index, const talus_seq_row *row)
{
    *index = strtoll(row->cells[0], NULL, 10);
    return talus_seq_is_integer(row->cells[0]) && *index <= TALUS_SEQ_MAX_INDEX &&
           *index >= -TALUS_SEQ_MAX_INDEX;
}

/* How many rows, from the first, begin with consecutive numbers. */
static size_t count_numbered(const talus_seq_grid *grid)
{
    int64_t first = 0;
    int64_t index = 0;
    size_t count = 0;
    while (count < grid->row_count &&
           read_index(count ? &index : &first, &grid->rows[count]) &&
           (count == 0 || index == first + (int64_t)count)) {
        count++;
    }
    return count;
}

static bool has_headings(const talus_seq_grid *grid)
{
    return grid->heading.cell_count == grid->rows->cell_count;
}

static bool is_index_heading(const char *heading)
{
    static const char *const names[] = {"n",    "k",      "i",     "index",
                                        "size", "length", "period"};
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        if (talus_text_equal_folded(heading, names[i])) {
            return true;
        }
    }
    return false;
}

/* Two numbers on every line make a b-file, even one that misses a line. */
static bool is_table(const talus_seq_grid *grid)
{
    const size_t width = grid->rows->cell_count;
    if (has_headings(grid) &&
        (width == 1 || grid->row_count > 1 || is_index_heading(grid->heading.cells[0]))) {
        return true;
    }
    if (grid->row_count > 2 && !grid->rows->continues &&
        grid->heading.cell_count == grid->rows[1].cell_count &&
        width + 1 == grid->heading.cell_count) {
        return true; /* whose first row has an empty cell */
    }
    return width > 1 && grid->row_count > 1 && grid->rows[1].cell_count == width &&
           (count_numbered(grid) > (width == 2 && !grid->rows->continues ? 1 : 2) ||
            (width == 2 && !grid->rows->continues && grid->row_count > 2));
}

static void list_headings(char *text, size_t room, const talus_seq_grid *grid,
                          size_t from, size_t left_out)
{
    size_t length = 0;
    for (size_t j = from; j < grid->rows->cell_count && length < room; j++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", j + 1);
        if (j != left_out) {
            length +=
                (size_t)snprintf(text + length, room - length, "%s%s", length ? ", " : "",
                                 has_headings(grid) ? grid->heading.cells[j] : number);
        }
    }
    talus_text_make_printable(text);
}

static talus_status find_column(size_t *column, const talus_seq_grid *grid,
                                const char *name, talus_ctx *ctx)
{
    const size_t width = grid->rows->cell_count;
    for (*column = 0; has_headings(grid) && *column < width; ++*column) {
        if (talus_text_equal_folded(name, grid->heading.cells[*column])) {
            return TALUS_OK;
        }
    }
    *column = talus_seq_is_integer(name) ? (size_t)strtoull(name, NULL, 10) - 1 : width;
    if (*column < width) {
        return TALUS_OK;
    }
    char names[200] = "";
    list_headings(names, sizeof names, grid, 0, width);
    return talus_fail(ctx, TALUS_ERR_INPUT,
                      "there is no column \"%.60s\"; choose from %s", name, names);
}

static talus_status read_table(reading *read, const talus_seq_grid *grid,
                               const char *name, talus_ctx *ctx)
{
    talus_seq_terms *terms = &read->terms;
    const size_t width = grid->rows->cell_count;
    if (grid->row_count > 1 && width < grid->rows[1].cell_count &&
        grid->heading.cell_count == grid->rows[1].cell_count) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "line %zu has fewer cells than its heading", grid->rows->line);
    }
    const size_t numbered = count_numbered(grid);
    const bool has_index =
        width > 1 && (numbered == grid->row_count || !has_headings(grid) ||
                      is_index_heading(grid->heading.cells[0]));
    if (has_index && numbered < grid->row_count) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "line %zu: the index is %.40s, but the indices must go up or down by 1 and "
            "stay within %s",
            grid->rows[numbered].line, grid->rows[numbered].cells[0],
            talus_count_format(TALUS_SEQ_MAX_INDEX).text);
    }
    size_t column = has_index;
    talus_status status = name ? find_column(&column, grid, name, ctx) : TALUS_OK;
    status = status == TALUS_OK ? make_room(read, grid->row_count, ctx) : status;
    for (size_t i = 0; i < grid->row_count && status == TALUS_OK; i++) {
        const talus_seq_row *row = &grid->rows[i];
        status = row->cell_count == width
                     ? read_term(read, i, row, column, ctx)
                     : talus_fail(ctx, TALUS_ERR_INPUT,
                                  "line %zu has %zu cell%s, but the lines above have %zu",
                                  row->line, row->cell_count,
                                  talus_plural(row->cell_count), width);
    }
    if (status != TALUS_OK) {
        return status;
    }
    if (has_index) {
        read_index(&terms->first_index, grid->rows);
    }
    list_headings(terms->other_columns, sizeof terms->other_columns, grid, has_index,
                  column);
    if (has_headings(grid)) {
        snprintf(terms->column, sizeof terms->column, "%s", grid->heading.cells[column]);
        talus_text_make_printable(terms->column);
    } else if (*terms->other_columns) {
        snprintf(terms->column, sizeof terms->column, "%zu", column + 1);
    }
    return TALUS_OK;
}

/* A table of two columns whose index falls by 1 is turned over. */
static void put_in_order(talus_seq_grid *grid)
{
    const size_t count = grid->row_count;
    int64_t first = 0;
    int64_t index = 0;
    for (size_t i = 0; i < count; i++) {
        const talus_seq_row *row = &grid->rows[i];
        const bool is_indexed = (row->cell_count == 2 && !row->continues) ||
                                (has_headings(grid) && row->cell_count > 1 &&
                                 is_index_heading(grid->heading.cells[0]));
        if (!is_indexed || !read_index(i ? &index : &first, row) ||
            (i > 0 && index != first - (int64_t)i)) {
            return;
        }
    }
    for (size_t i = 0; count > 2 && i < count / 2; i++) {
        const talus_seq_row row = grid->rows[i];
        grid->rows[i] = grid->rows[count - 1 - i];
        grid->rows[count - 1 - i] = row;
    }
}

static talus_status read_grid(reading *read, talus_seq_grid *grid, const char *column,
                              talus_ctx *ctx)
{
    put_in_order(grid);
    if (is_table(grid) || (column && grid->row_count > 1)) {
        return read_table(read, grid, column, ctx);
    }
    return column
               ? talus_fail(ctx, TALUS_ERR_INPUT,
                            "the terms are a list, which has no column \"%.60s\"", column)
               : read_list(read, grid, ctx);
}

static talus_status put_over_one_denominator(mpz_t common, reading *read, talus_ctx *ctx)
{
    const size_t count = read->terms.count;
    mpz_set_ui(common, 1);
    for (size_t i = 0; i < count; i++) {
        if (mpz_sgn(read->denominators + i) == 0) {
            continue;
        }
        mpz_lcm(common, common, read->denominators + i);
        if (count > TALUS_SEQ_MAX_FRACTIONS ||
            mpz_sizeinbase(common, 10) > TALUS_SEQ_MAX_DIGITS) {
            return talus_fail(ctx, TALUS_ERR_LIMIT,
                              "with fractions, the limit is %s terms and a common "
                              "denominator of %s digits",
                              talus_count_format(TALUS_SEQ_MAX_FRACTIONS).text,
                              talus_count_format(TALUS_SEQ_MAX_DIGITS).text);
        }
    }
    TALUS_TRY(talus_check_memory((double)count * (double)mpz_sizeinbase(common, 2) / 8,
                                 "the terms", ctx));
    for (size_t i = 0; i < count && mpz_cmp_ui(common, 1) != 0; i++) {
        mpz_mul(read->terms.values + i, read->terms.values + i, common);
        if (mpz_sgn(read->denominators + i) != 0) {
            mpz_divexact(read->terms.values + i, read->terms.values + i,
                         read->denominators + i);
        }
    }
    return TALUS_OK;
}

talus_status talus_seq_fractions_parse(talus_seq_terms *terms, mpz_t denominator,
                                       const char *bytes, size_t size, const char *column,
                                       talus_ctx *ctx)
{
    talus_buffer text = {0};
    talus_seq_grid grid = {0};
    reading read = {.takes_fractions = denominator != NULL};
    char nothing[] = "";
    talus_status status = talus_seq_flatten(&text, bytes, size, ctx);
    TALUS_THEN(status,
               talus_seq_grid_read(&grid, text.bytes ? text.bytes : nothing, ctx));
    TALUS_THEN(status, read_grid(&read, &grid, column, ctx));
    TALUS_THEN(status, denominator ? put_over_one_denominator(denominator, &read, ctx)
                                   : TALUS_OK);
    talus_integers_free(read.denominators, read.terms.count);
    if (status == TALUS_OK) {
        *terms = read.terms;
    } else {
        talus_seq_terms_clear(&read.terms);
    }
    talus_seq_grid_clear(&grid);
    talus_buffer_clear(&text);
    return status;
}

talus_status talus_seq_terms_parse(talus_seq_terms *terms, const char *bytes, size_t size,
                                   const char *column, talus_ctx *ctx)
{
    return talus_seq_fractions_parse(terms, NULL, bytes, size, column, ctx);
}

void talus_seq_terms_clear(talus_seq_terms *terms)
{
    talus_integers_free(terms->values, terms->count);
    *terms = (talus_seq_terms){0};
}
