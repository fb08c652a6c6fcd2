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
        talus_tables_read_zip(builder, bytes, size);
        return;
    }
    talus_buffer text = {0};
    builder->status = refuse_known_formats(bytes, size, builder->ctx);
    talus_builder_plan(builder, size);
    if (builder->status == TALUS_OK) {
        builder->status = talus_tables_decode(&text, bytes, size, builder->ctx);
    }
    if (builder->status == TALUS_OK &&
        !talus_tables_read_json(builder, talus_buffer_text(&text))) {
        talus_tables_read_text(builder, talus_buffer_text(&text));
    }
    talus_buffer_clear(&text);
}

/* The rows have stopped moving, so the sheets may now point into them. */
static talus_status link_sheets(talus_table_builder *builder)
{
    talus_sheet *shown =
        talus_arena_allocate(&builder->arena, builder->entry_count + 1, sizeof *shown);
    if (!shown) {
        return talus_fail_memory(builder->ctx, "the table");
    }
    size_t kept = 0;
    size_t first_row = 0;
    builder->workbook.sheets = shown;
    for (size_t i = 0; i < builder->entry_count; i++) {
        talus_sheet_entry entry = builder->entries[i];
        if (entry.sheet.row_count > 0) {
            entry.sheet.rows = builder->rows + first_row;
            first_row += entry.sheet.row_count;
            builder->entries[kept++] = entry;
            shown[builder->workbook.sheet_count] = entry.sheet;
            builder->workbook.sheet_count += !entry.is_hidden;
        }
    }
    builder->entry_count = kept;
    return builder->workbook.sheet_count > 0
               ? TALUS_OK
               : talus_fail(builder->ctx, TALUS_ERR_INPUT, "the file is empty%s",
                            kept > 0 ? ", but for hidden sheets" : "");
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
    TALUS_THEN(status, link_sheets(builder));
    if (status != TALUS_OK) {
        talus_workbook_free(&builder->workbook);
        return status;
    }
    *workbook = &builder->workbook;
    return TALUS_OK;
}

void talus_workbook_free(talus_workbook *workbook)
{
    talus_table_builder *builder = (talus_table_builder *)workbook;
    if (builder) {
        talus_arena_clear(&builder->arena);
        free(builder->entries);
        free(builder->rows);
        free(builder->open_row);
        free(builder);
    }
}

size_t talus_workbook_list(const talus_sheet_entry **entries,
                           const talus_workbook *workbook)
{
    const talus_table_builder *builder = (const talus_table_builder *)workbook;
    *entries = builder->entries;
    return builder->entry_count;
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
