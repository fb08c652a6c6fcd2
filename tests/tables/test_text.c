#include <talus/tables.h>

#include "base/buffer.h"
#include "support/testing.h"
#include "tables/cells.h"

#define BYTES(text) text, sizeof(text) - 1
#define PLAIN "[dot][12]/[no dot][7]"

static void text_is_read_however_it_was_saved(void **state)
{
    (void)state;
    static const struct {
        const char *why;
        const char *bytes;
        size_t size;
        const char *cells;
    } cases[] = {
        {"commas", BYTES("dot,12\nno dot,7\n"), PLAIN},
        {"tabs, with no last line end", BYTES("dot\t12\nno dot\t7"), PLAIN},
        {"a BOM and CRLF", BYTES("\357\273\277dot;12\r\nno dot;7\r\n"), PLAIN},
        {"an old Mac's line ends", BYTES("dot,12\rno dot,7\r"), PLAIN},
        {"padding and empty rows", BYTES(" dot , 12,,\n\n,,\nno dot,7\n"), PLAIN},
        {"Excel's first line", BYTES("sep=;\ndot;12\nno dot;7\n"), PLAIN},
        {"line breaks in quoted cells", BYTES("\"a\nb\nc\",1\n\"d\ne\nf\",2\n"),
         "[a b c][1]/[d e f][2]"},
        {"a JSON object", BYTES("{\"dot\": 12, \"no dot\": 7}"), PLAIN},
        {"as Python prints it", BYTES("Counter({'dot': 12, 'no dot': 7})"), PLAIN},
        {"JSON rows, wrapped",
         BYTES("{\"class\": 3, \"rows\": [[\"dot\", 12], [\"no dot\", 7]]}"), PLAIN},
        {"JSON records", BYTES("[{\"a\": 0.5}, {\"b\": \"x\", \"a\": null}]"),
         "[a][b]/[0.5]/[][x]"},
        {"JSON columns", BYTES("{\"a\": [1, 2], \"b\": [3]}"), "[a][b]/[1][3]/[2]"},
        {"a JSON key twice", BYTES("{\"dot\": 1, \"dot\": 2}"), "!duplicate"},
        {"deep JSON", BYTES("[[[1]]]"), "!nested too deeply"},
        {"brackets that are no JSON", BYTES("[a],1\n[b],2\n"), "[[a]][1]/[[b]][2]"},
        {"a ruled line", BYTES("dot|12\n---|---\nno dot|7\n"), PLAIN},
        {"decimal commas", BYTES("a;0,5\nb;1,5\n"), "[a][0,5]/[b][1,5]"},
        {"quotes", BYTES("\"a,\"\"b\",1\n\"c\nd\",2\ne,3\n"),
         "[a,\"b][1]/[c d][2]/[e][3]"},
        {"a comment's stray quote", BYTES("# 5\" high\na,1\nb,2\n"),
         "[# 5\" high]/[a][1]/[b][2]"},
        {"spaces, with thousands", BYTES("dot  1,344\nlean    32\n"),
         "[dot][1,344]/[lean][32]"},
        {"no-break spaces", BYTES("dot\302\2401\302\240344\n"), "[dot][1 344]"},
        {"UTF-16", BYTES("\377\376a\0\t\0\351\0\n\0"), "[a][\303\251]"},
        {"UTF-16, big end first", BYTES("\376\377\0a\0,\0b\0\n"), "[a][b]"},
        {"Windows-1252", BYTES("Zo\353,\200\n"), "[Zo\303\253][\342\202\254]"},
        {"nothing", BYTES(""), "!empty"},
        {"only blanks", BYTES(" \n\n"), "!empty"},
        {"a picture", BYTES("\211PNG\r\n\032\n\0\0\0\rIHDR"), "!binary"},
        {"a PDF", BYTES("%PDF-1.7"), "!PDF"},
        {"an open quote", BYTES("a,1\nb,2\n\"c,3\n"), "!line 3: a quotation mark"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_cells(cases[i].why, cases[i].bytes, cases[i].size, cases[i].cells);
    }
}

static void rows_know_their_place(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_workbook *workbook = NULL;
    assert_ok(
        talus_workbook_read(&workbook, BYTES("# note\n\"a\nb\",1\n\n#1,2\nc,3\n"), &ctx),
        &ctx);
    const talus_table_row *rows = workbook->sheets->rows;
    assert_true(rows[0].is_comment && !rows[2].is_comment);
    assert_true(!rows[1].after_gap && rows[2].after_gap);
    assert_string_equal(talus_table_locate(workbook->sheets, &rows[2], 1).text,
                        "line 5, column 2");
    assert_string_equal(talus_table_text(&rows[2], 9), "");
    talus_workbook_free(workbook);
}

static void numbers_are_read_as_countries_write_them(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        char separator;
        double number;
    } cases[] = {
        {"1344", ',', 1344},   {"1,344", ',', 1344},     {"1 344", ';', 1344},
        {"1.344", ';', 1344},  {"1.344", ',', 1.344},    {"1.344,5", '\t', 1344.5},
        {"0,35", ';', 0.35},   {"34,917%", ';', 34.917}, {"5.8E-2", 0, 0.058},
        {"'+5", ',', 5},       {"-1", ',', -1},          {"", ',', NAN},
        {"-", ',', NAN},       {"NaN", ',', NAN},        {"1e999", ',', NAN},
        {"12 pigs", ',', NAN}, {"0x10", ',', NAN},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        double number = 0;
        const bool is_read = talus_table_number(
            &number, &(talus_sheet){.separator = cases[i].separator}, cases[i].text);
        require(is_read ? number == cases[i].number : isnan(cases[i].number),
                "%s gave %g", cases[i].text, number);
    }
}

static void limits_and_cancellation_are_honoured(void **state)
{
    (void)state;
    talus_buffer text = {0};
    talus_buffer_repeat(&text, ',', TALUS_TABLES_MAX_COLUMNS);
    talus_buffer_add_text(&text, "x\n");
    talus_test_cells("too wide", text.bytes, text.length, "!16,384 columns");
    talus_buffer_clear(&text);
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    talus_workbook *workbook = NULL;
    assert_int_equal(talus_workbook_read(&workbook, BYTES("a,1\n"), &ctx),
                     TALUS_ERR_CANCELLED);
    assert_null(workbook);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_read_however_it_was_saved),
        cmocka_unit_test(rows_know_their_place),
        cmocka_unit_test(numbers_are_read_as_countries_write_them),
        cmocka_unit_test(limits_and_cancellation_are_honoured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
