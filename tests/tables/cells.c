#include "tables/cells.h"

#include <talus/tables.h>

#include "base/buffer.h"
#include "support/testing.h"

static void add_sheet(talus_buffer *text, const talus_sheet *sheet)
{
    talus_buffer_printf(text, "%s%s", sheet->name, *sheet->name ? ":" : "");
    for (size_t i = 0; i < sheet->row_count; i++) {
        talus_buffer_add_text(text, i > 0 ? "/" : "");
        for (size_t column = 0; column < sheet->rows[i].cell_count; column++) {
            talus_buffer_printf(text, "[%s]", sheet->rows[i].cells[column].text);
        }
    }
}

void talus_test_cells(const char *why, const void *bytes, size_t size,
                      const char *expected)
{
    talus_ctx ctx = {0};
    talus_workbook *workbook = NULL;
    if (talus_workbook_read(&workbook, bytes, size, &ctx) != TALUS_OK) {
        require(*expected == '!' && strstr(ctx.message, expected + 1), "%s: %s", why,
                ctx.message);
        return;
    }
    talus_buffer text = {0};
    for (size_t i = 0; i < workbook->sheet_count; i++) {
        add_sheet(&text, &workbook->sheets[i]);
    }
    talus_workbook_free(workbook);
    require(strcmp(talus_buffer_text(&text), expected) == 0, "%s: got %s", why,
            talus_buffer_text(&text));
    talus_buffer_clear(&text);
}
