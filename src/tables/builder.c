#include "tables/builder.h"

#include <string.h>

#include "base/array.h"
#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

static void run_out_of_memory(talus_table_builder *builder)
{
    builder->status = talus_fail_memory(builder->ctx, "the table");
}

static void pass_limit(talus_table_builder *builder, uint64_t limit, const char *what)
{
    builder->status = talus_fail(builder->ctx, TALUS_ERR_LIMIT,
                                 "the table has more than the limit of %s %s",
                                 talus_count_format(limit).text, what);
}

void talus_builder_plan(talus_table_builder *builder, size_t bytes)
{
    builder->bytes += bytes;
    const uint64_t limit = builder->ctx->memory_limit;
    if (builder->status == TALUS_OK && limit > 0 && builder->bytes > limit) {
        builder->status =
            talus_fail(builder->ctx, TALUS_ERR_LIMIT,
                       "the table needs more than the %s of memory available",
                       talus_bytes_format((double)limit).text);
    }
}

/* Trimmed and printable, with no-break spaces made plain and U+2212 made a hyphen. */
static const char *tidy_copy(talus_arena *arena, const char *text, size_t length)
{
    char *copy = talus_arena_copy(arena, text, length);
    if (!copy) {
        return NULL;
    }
    static const struct {
        const char *bytes;
        const char *plain;
    } swaps[] = {
        {"\xC2\xA0", " "},     {"\xE2\x80\xAF", " "}, {"\xE2\x80\x89", " "},
        {"\xE2\x88\x92", "-"}, {"\xE2\x80\x8B", ""},  {"\xEF\xBB\xBF", ""},
    };
    talus_text_make_printable(copy);
    size_t kept = 0;
    for (const char *from = copy; *from;) {
        char letter = *from;
        size_t used = 1;
        for (size_t i = 0; i < TALUS_COUNT(swaps) && (unsigned char)*from > 127; i++) {
            if (strncmp(from, swaps[i].bytes, strlen(swaps[i].bytes)) == 0) {
                letter = swaps[i].plain[0];
                used = strlen(swaps[i].bytes);
            }
        }
        if (letter && (letter != ' ' || kept > 0)) {
            copy[kept++] = letter;
        }
        from += used;
    }
    while (kept > 0 && copy[kept - 1] == ' ') {
        kept--;
    }
    copy[kept] = '\0';
    return copy;
}

void talus_builder_begin_sheet(talus_table_builder *builder, const char *name,
                               char separator, bool is_hidden)
{
    if (builder->status != TALUS_OK) {
        return;
    }
    const size_t count = builder->entry_count;
    talus_sheet_entry *sheets = talus_array_reserve(
        builder->entries, &builder->entry_capacity, count + 1, sizeof *sheets);
    builder->entries = sheets ? sheets : builder->entries;
    const char *copy = tidy_copy(&builder->arena, name, strlen(name));
    if (!sheets || !copy) {
        run_out_of_memory(builder);
        return;
    }
    sheets[builder->entry_count++] = (talus_sheet_entry){
        .sheet = {.name = copy, .separator = separator}, count + 1, is_hidden};
    builder->open_count = 0;
    builder->after_gap = false;
}

void talus_builder_add_cell(talus_table_builder *builder, size_t column, const char *text,
                            size_t length, size_t start)
{
    talus_builder_plan(builder, length > 0 ? length + sizeof(max_align_t) : 0);
    if (builder->status != TALUS_OK || length == 0) {
        return;
    }
    if (column >= TALUS_TABLES_MAX_COLUMNS) {
        pass_limit(builder, TALUS_TABLES_MAX_COLUMNS, "columns");
        return;
    }
    talus_cell *cells = talus_array_reserve(builder->open_row, &builder->open_capacity,
                                            column + 1, sizeof *cells);
    builder->open_row = cells ? cells : builder->open_row;
    const char *copy = tidy_copy(&builder->arena, text, length);
    if (!cells || !copy) {
        run_out_of_memory(builder);
        return;
    }
    if (*copy) {
        while (builder->open_count <= column) {
            cells[builder->open_count++] = (talus_cell){.text = ""};
        }
        cells[column] = (talus_cell){.text = copy, .start = (unsigned)start};
    }
}

/* A line drawn across a text table. Up to four dashes alone may mean something. */
static bool is_ruled_line(const talus_cell *cells, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t length = strspn(cells[i].text, "-=+:_");
        if (cells[i].text[length] || length == 1 || length == 2) {
            return false;
        }
        total += length;
    }
    return total > 4;
}

static bool is_spreadsheet_error(const char *text)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};
    for (size_t i = 0; i < TALUS_COUNT(errors); i++) {
        if (strcmp(text, errors[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool begins_comment(const talus_cell *cells, char separator)
{
    const char *text = cells[0].text;
    return text[0] == '#' && !is_spreadsheet_error(text) &&
           (text[1] ? !talus_is_digit(text[1]) : separator == ' ');
}

void talus_builder_end_row(talus_table_builder *builder, size_t line)
{
    const size_t count = builder->open_count;
    builder->open_count = 0;
    talus_builder_plan(
        builder, count > 0 ? sizeof(talus_table_row) + count * sizeof(talus_cell) : 0);
    if (builder->status != TALUS_OK) {
        return;
    }
    builder->status = talus_poll(builder->ctx);
    if (count == 0 || is_ruled_line(builder->open_row, count)) {
        builder->after_gap |= count == 0;
        return;
    }
    builder->cell_total += count;
    if (builder->cell_total > TALUS_TABLES_MAX_CELLS) {
        pass_limit(builder, TALUS_TABLES_MAX_CELLS, "cells");
        return;
    }
    if (builder->row_count == TALUS_TABLES_MAX_ROWS) {
        pass_limit(builder, TALUS_TABLES_MAX_ROWS, "rows");
        return;
    }
    talus_table_row *rows = talus_array_reserve(builder->rows, &builder->row_capacity,
                                                builder->row_count + 1, sizeof *rows);
    builder->rows = rows ? rows : builder->rows;
    talus_cell *cells = talus_arena_allocate(&builder->arena, count, sizeof *cells);
    if (!rows || !cells) {
        run_out_of_memory(builder);
        return;
    }
    memcpy(cells, builder->open_row, count * sizeof *cells);
    talus_sheet_entry *entry = &builder->entries[builder->entry_count - 1];
    talus_sheet *sheet = &entry->sheet;
    if (builder->is_row_hidden && entry->hidden_rows++ == 0) {
        entry->first_hidden_line = line;
    }
    rows[builder->row_count++] = (talus_table_row){
        .cells = cells,
        .cell_count = count,
        .line = line,
        .after_gap = builder->after_gap,
        .is_comment = begins_comment(cells, sheet->separator),
    };
    sheet->row_count++;
    builder->after_gap = false;
}
