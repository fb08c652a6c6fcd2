#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"
#include "tables/builder.h"

static talus_status refuse_known_formats(const void *bytes, size_t size, talus_ctx *ctx)
{
    static const struct {
        const char *signature;
        const char *what;
    } formats[] = {
        {"\xD0\xCF\x11\xE0", "an old .xls workbook, or one with a password"},
        {"%PDF-", "a PDF"},
        {"\x1F\x8B", "compressed"},
        {"{\\rtf", "rich text"},
    };
    for (size_t i = 0; i < TALUS_COUNT(formats); i++) {
        if (talus_starts_with(bytes, size, formats[i].signature)) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "the file is %s; save it as CSV or XLSX", formats[i].what);
        }
    }
    return TALUS_OK;
}

static void read_any_format(talus_table_builder *builder, const void *bytes, size_t size)
{
    if (talus_starts_with(bytes, size, "PK\x03\x04")) {
        talus_tables_read_xlsx(builder, bytes, size);
        return;
    }
    talus_buffer text = {0};
    builder->status = refuse_known_formats(bytes, size, builder->ctx);
    talus_builder_plan(builder, size);
    if (builder->status == TALUS_OK) {
        builder->status = talus_tables_decode(&text, bytes, size, builder->ctx);
    }
    if (builder->status == TALUS_OK) {
        talus_tables_read_text(builder, talus_buffer_text(&text));
    }
    talus_buffer_clear(&text);
}

/* The rows have stopped moving, so the sheets may now point into them. */
static void link_sheets(talus_table_builder *builder)
{
    size_t kept = 0;
    size_t first_row = 0;
    for (size_t i = 0; i < builder->workbook.sheet_count; i++) {
        talus_sheet sheet = builder->sheets[i];
        if (sheet.row_count > 0) {
            sheet.rows = builder->rows + first_row;
            first_row += sheet.row_count;
            builder->sheets[kept++] = sheet;
        }
    }
    builder->workbook = (talus_workbook){.sheets = builder->sheets, .sheet_count = kept};
}

talus_status talus_workbook_read(talus_workbook **workbook, const void *bytes,
                                 size_t size, talus_ctx *ctx)
{
    if (size > TALUS_TABLES_MAX_BYTES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "the file is larger than the limit of %s",
                          talus_bytes_format(TALUS_TABLES_MAX_BYTES).text);
    }
    talus_table_builder *builder = calloc(1, sizeof *builder);
    if (!builder) {
        return talus_fail_memory(ctx, "the table");
    }
    builder->ctx = ctx;
    read_any_format(builder, bytes, size);
    talus_status status = builder->status;
    if (status == TALUS_OK && builder->row_count == 0) {
        status = talus_fail(ctx, TALUS_ERR_INPUT, "the file is empty");
    }
    if (status != TALUS_OK) {
        talus_workbook_free(&builder->workbook);
        return status;
    }
    link_sheets(builder);
    *workbook = &builder->workbook;
    return TALUS_OK;
}

void talus_workbook_free(talus_workbook *workbook)
{
    talus_table_builder *builder = (talus_table_builder *)workbook;
    if (builder) {
        talus_arena_clear(&builder->arena);
        free(builder->sheets);
        free(builder->rows);
        free(builder->open_row);
        free(builder);
    }
}

const char *talus_table_text(const talus_table_row *row, size_t column)
{
    return column < row->cell_count ? row->cells[column].text : "";
}

talus_table_place talus_table_locate(const talus_sheet *sheet, const talus_table_row *row,
                                     size_t column)
{
    talus_table_place place;
    if (sheet->separator) {
        snprintf(place.text, sizeof place.text, "line %zu, column %zu", row->line,
                 column + 1);
        return place;
    }
    char letters[16] = {0};
    char *first = &letters[sizeof letters - 1];
    for (size_t rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
        *--first = (char)('A' + (rest - 1) % 26);
    }
    snprintf(place.text, sizeof place.text, "sheet %.100s, cell %s%zu", sheet->name,
             first, row->line);
    return place;
}
