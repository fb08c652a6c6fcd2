#include <talus/pigs.h>
#include <zip.h>

#include "support/files.h"
#include "support/testing.h"
#include "tables/cells.h"

#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define DOTS(count) SHEET("<row><c t='s'><v>0</v></c><c><v>" count "</v></c></row>")

/* The sheets Red, Totals and a hidden one, for the caller to free. */
static char *make_workbook(size_t *size, const char *red, const char *totals)
{
    const char *const parts[][2] = {
        {"xl/workbook.xml",
         "<workbook xmlns:r='r'><sheets><sheet name='Red' r:id='a'/><sheet name='Totals' "
         "r:id='b'/>"
         "<sheet name='Old' state='hidden' r:id='c'/></sheets></workbook>"},
        {"xl/_rels/workbook.xml.rels",
         "<Relationships><Relationship Id='b' Target='/xl/b.xml'/><Relationship Id='a' "
         "Target='a.xml'/>"
         "<Relationship Id='c' Target='c.xml'/>"
         "<Relationship Id='s' Type='x/sharedStrings' Target='s.xml'/></Relationships>"},
        {"xl/s.xml",
         "<sst><si><r><t>No </t></r><r><t>Dot</t></r><rPh><t>x</t></rPh></si></sst>"},
        {"xl/a.xml", red},
        {"xl/b.xml", totals},
        {"xl/c.xml", DOTS("99")},
    };
    const char *path = talus_test_scratch("book.xlsx");
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_non_null(archive);
    for (size_t i = 0; i < TALUS_COUNT(parts); i++) {
        zip_source_t *source =
            zip_source_buffer(archive, parts[i][1], strlen(parts[i][1]), 0);
        assert_true(zip_file_add(archive, parts[i][0], source, 0) >= 0);
    }
    assert_int_equal(zip_close(archive), 0);
    return talus_test_read(path, size);
}

static void sheets_are_read_or_refused(void **state)
{
    (void)state;
    static const struct {
        const char *why;
        const char *sheet;
        const char *cells;
    } cases[] = {
        {"shared text in runs", DOTS("5"), "Red:[No Dot][5]"},
        {"cells left out",
         SHEET("<row r='3'><c r='C3' t='inlineStr'><is><t>a &amp; b</t></is></c></row>"),
         "Red:[][][a & b]"},
        {"formulas", SHEET("<row><c><f>1+1</f><v>2</v></c><c><f>SUM(A1)</f></c></row>"),
         "Red:[2][=SUM(A1)]"},
        {"text that is lost", SHEET("<row><c t='s'><v>7</v></c></row>"),
         "!lost the text"},
        {"broken XML", "<worksheet><row>", "!damaged"},
        {"a document type", "<!DOCTYPE a [<!ENTITY b 'c'>]>" DOTS("5"), "!damaged"},
        {"no cells", SHEET(""), "!empty"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        size_t size = 0;
        char *bytes = make_workbook(&size, cases[i].sheet, SHEET(""));
        talus_test_cells(cases[i].why, bytes, size, cases[i].cells);
        talus_test_cells("cut short", bytes, size / 2, "!cut short");
        free(bytes);
    }
}

static void a_sheet_of_totals_is_checked_and_not_counted(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, "worksheet", &ctx), &ctx);
    for (int agrees = 0; agrees < 2; agrees++) {
        size_t size = 0;
        char *bytes = make_workbook(&size, DOTS("50"), agrees ? DOTS("50") : DOTS("60"));
        talus_pigs_tally *tally = NULL;
        assert_ok(talus_pigs_tally_new(&tally, rules, &ctx), &ctx);
        assert_int_equal(
            talus_pigs_tally_read(tally, "book", bytes, size, &ctx) == TALUS_OK, agrees);
        assert_near(tally->counts.faces[1], agrees ? 50 : 0, 0);
        talus_pigs_tally_free(tally);
        free(bytes);
    }
    assert_contains(ctx.message, "book: sheet Totals, cell A1: this table of totals");
    talus_pigs_rules_free(rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sheets_are_read_or_refused),
        cmocka_unit_test(a_sheet_of_totals_is_checked_and_not_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
