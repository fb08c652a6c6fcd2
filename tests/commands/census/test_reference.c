#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

static void the_census_matches_the_reference_table(void **state)
{
    (void)state;
    char *text = talus_test_read(talus_test_reference("cgt/census.tsv"), NULL);
    const json_t *census = talus_test_json("talus toads census 18 --json");
    char *cursor = text;
    const char *keys[5];
    const char *cells[5];
    assert_int_equal(talus_test_next_row(&cursor, keys, 5), 5);
    size_t row = 0;
    for (; talus_test_next_row(&cursor, cells, 5); row++) {
        for (size_t i = 0; i < 5; i++) {
            assert_near(
                talus_test_number(talus_test_row(census, "lengths", row), keys[i]),
                strtod(cells[i], NULL), 0);
        }
    }
    assert_int_equal(row, 18);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_census_matches_the_reference_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
