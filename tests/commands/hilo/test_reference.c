#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void every_reference_value_matches(void **state)
{
    (void)state;
    char *text = talus_test_read(talus_test_reference("higher-lower.tsv"), NULL);
    char *cursor = text;
    const char *cells[4];
    assert_int_equal(talus_test_next_row(&cursor, cells, 4), 4);
    size_t rows = 0;
    for (; talus_test_next_row(&cursor, cells, 4); rows++) {
        const bool is_reply = strcmp(cells[0], "best_reply_to_likelier") == 0;
        const json_t *solved =
            talus_test_json("talus hilo solve --players %s %s --json", cells[1],
                            is_reply ? "--crowd likelier" : "");
        const double value =
            is_reply ? talus_test_number(solved, "win")
                     : talus_test_number(talus_test_row(solved, "cards",
                                                        strtoul(cells[2], NULL, 10) - 1),
                                         "call_higher");
        assert_near(value, strtod(cells[3], NULL), 1e-8);
    }
    assert_true(rows >= 34);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_reference_value_matches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
