#include <talus/pigs.h>
#include <zip.h>

#include "support/files.h"
#include "support/testing.h"
#include "tables/cells.h"

#define SHEET(rows) "<worksheet><sheetData>" rows "</sheetData></worksheet>"
#define DOTS(count) SHEET("<row><c t='s'><v>0</v></c><c><v>" count "</v></c></row>")

/* For the caller to free. */
static char *make_zip(size_t *size, const char *const (*parts)[2], size_t count)
{
    const char *path = talus_test_scratch("book.zip");
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    assert_non_null(archive);
    for (size_t i = 0; i < count; i++) {
        zip_source_t *source =
            zip_source_buffer(archive, parts[i][1], strlen(parts[i][1]), 0);
        assert_true(zip_file_add(archive, parts[i][0], source, 0) >= 0);
    }
    assert_int_equal(zip_close(archive), 0);
    return talus_test_read(path, size);
}

/* The sheets Red, Totals and a hidden one. Styles 1 and 2 are dates, and 3 is not. */
static char *make_workbook(size_t *size, const char *red, const char *totals)
{
    const char *const parts[][2] = {
        {"_rels/.rels", "<Relationships><Relationship Type='x/officeDocument' "
                        "Target='xl/book.xml'/></Relationships>"},
        {"xl/book.xml", "<workbook xmlns:r='r'><sheets><sheet name='Red' "
                        "r:id='a'/><sheet name='Totals' r:id='b'/>"
                        "<sheet name='Old' state='hidden' r:id='c'/></sheets><calcPr "
                        "fullCalcOnLoad='1'/></workbook>"},
        {"xl/_rels/book.xml.rels",
         "<Relationships><Relationship Id='b' Target='/xl/b.xml'/><Relationship Id='a' "
         "Target='a.xml'/>"
         "<Relationship Id='c' Target='c.xml'/><Relationship Id='t' Type='x/styles' "
         "Target='t.xml'/>"
         "<Relationship Id='s' Type='x/sharedStrings' Target='s.xml'/></Relationships>"},
        {"xl/s.xml", "<sst><si><r><t>No "
                     "</t></r><r><t>Dot_x000D_</t></r><rPh><t>x</t></rPh></si></sst>"},
        {"xl/t.xml", "<styleSheet><numFmt numFmtId='164' formatCode='d-mmm'/><numFmt "
                     "numFmtId='165' formatCode='[Red]0 \"days\"'/>"
                     "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf "
                     "numFmtId='14'/><xf numFmtId='164'/><xf "
                     "numFmtId='165'/></cellXfs></styleSheet>"},
        {"xl/a.xml", red},
        {"xl/b.xml", totals},
        {"xl/c.xml", DOTS("99")},
    };
    return make_zip(size, parts, TALUS_COUNT(parts));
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
        {"a formula saved as 0", SHEET("<row><c><f>1+1</f><v>0</v></c></row>"),
         "Red:[=1+1]"},
        {"dates",
         SHEET("<row><c s='1'><v>43890</v></c><c s='2'><v>46085</v></c><c "
               "s='3'><v>7</v></c></row>"),
         "Red:[2020-02-29][2026-03-04][7]"},
        {"an escaped escape", SHEET("<row><c t='str'><v>_x005F_x0041_</v></c></row>"),
         "Red:[_x0041_]"},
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

static void hidden_things_are_named_and_a_sheet_can_be_chosen(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, "worksheet", &ctx), &ctx);
    size_t size = 0;
    char *bytes = make_workbook(
        &size, SHEET("<row r='4' hidden='1'><c t='s'><v>0</v></c><c><v>5</v></c></row>"),
        SHEET(""));
    static const char *const choices[] = {NULL, "old", "book:3"};
    for (size_t i = 0; i < TALUS_COUNT(choices); i++) {
        talus_pigs_tally *tally = NULL;
        assert_ok(talus_pigs_tally_new(&tally, rules, &ctx), &ctx);
        assert_ok(
            i > 0 ? talus_pigs_tally_set(tally, TALUS_PIGS_SET_SHEET, choices[i], &ctx)
                  : TALUS_OK,
            &ctx);
        assert_ok(talus_pigs_tally_read(tally, "book", bytes, size, &ctx), &ctx);
        const talus_pigs_reading reading = talus_pigs_tally_reading(tally);
        assert_near(tally->counts.faces[1], i > 0 ? 99 : 5, 0);
        assert_string_equal(reading.parts[1].reason, "hidden");
        assert_true(i > 0 ? reading.doubt_count == 0
                          : strstr(reading.doubts->text, "hides 1 row, from row 4") !=
                                NULL);
        talus_pigs_tally_free(tally);
    }
    free(bytes);
    talus_pigs_rules_free(rules);
}

#define ODS(rows)                                                                        \
    "<d><style name='h'><table-properties display='false'/></style><table name='Old' "   \
    "style-name='h'><table-row><table-cell value='1'/></table-row></table><table "       \
    "name='A'>" rows "</table></d>"

static void ods_is_read_or_refused(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"text in spans, with a comment",
         ODS("<table-row><table-cell><annotation><p>x</p></annotation><p>No<s/><span>D</"
             "span>ot</p><p>up</p></table-cell></table-row>"),
         "A:[No Dot up]"},
        {"repeats",
         ODS("<table-row number-rows-repeated='2'><covered-table-cell/><table-cell "
             "number-columns-repeated='2' value-type='float' "
             "value='1200'><p>1.200</p></table-cell>"
             "<table-cell number-columns-repeated='16000'/></table-row><table-row "
             "number-rows-repeated='1048000'/>"),
         "A:[][1200][1200]/[][1200][1200]"},
        {"a date, a percentage and a formula",
         ODS("<table-row><table-cell value-type='date' "
             "date-value='2019-05-06'><p>6</p></table-cell>"
             "<table-cell value-type='percentage' "
             "value='0.3'><p>30%</p></table-cell><table-cell "
             "formula='of:=1+1'/></table-row>"),
         "A:[2019-05-06][30%][=1+1]"},
        {"too many repeats",
         ODS("<table-row><table-cell number-columns-repeated='99999999999' "
             "value='1'/></table-row>"),
         "!limit of 16,384 columns"},
        {"only a hidden sheet", ODS(""), "!but for hidden sheets"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        size_t size = 0;
        const char *const parts[][2] = {{"content.xml", cases[i][1]}};
        char *bytes = make_zip(&size, parts, 1);
        talus_test_cells(cases[i][0], bytes, size, cases[i][2]);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sheets_are_read_or_refused),
        cmocka_unit_test(hidden_things_are_named_and_a_sheet_can_be_chosen),
        cmocka_unit_test(ods_is_read_or_refused),
        cmocka_unit_test(a_sheet_of_totals_is_checked_and_not_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
