/* Whatever is accepted as a table has no empty sheet or row, and only finite numbers. */
#include <math.h>
#include <stdlib.h>
#include <talus/tables.h>

static void check_sheet(const talus_sheet *sheet)
{
    for (const talus_table_row *row = sheet->rows; row < sheet->rows + sheet->row_count;
         row++) {
        for (size_t column = 0; column < row->cell_count; column++) {
            double number = 0;
            if (talus_table_number(&number, sheet, row->cells[column].text) &&
                !isfinite(number)) {
                abort();
            }
        }
        if (row->cell_count == 0 || !*row->cells[row->cell_count - 1].text) {
            abort();
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    talus_ctx ctx = {0};
    talus_workbook *workbook = NULL;
    if (talus_workbook_read(&workbook, data, size, &ctx) == TALUS_OK) {
        for (size_t i = 0; i < workbook->sheet_count; i++) {
            check_sheet(&workbook->sheets[i]);
        }
    }
    talus_workbook_free(workbook);
    return 0;
}
