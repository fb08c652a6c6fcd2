#include <talus/trees.h>

#include "support/files.h"
#include "support/testing.h"

static void counts_match_the_reference_table(void **state)
{
    (void)state;
    /* The columns after n. */
    static const talus_trees_family columns[] = {
        {30, 1, TALUS_TREES_ZERO},  {30, 1, TALUS_TREES_POSITIVE},
        {30, 1, TALUS_TREES_FUZZY}, {30, 2, TALUS_TREES_ANY},
        {30, 2, TALUS_TREES_ZERO},  {30, 2, TALUS_TREES_POSITIVE},
        {30, 2, TALUS_TREES_FUZZY}};
    char *table = talus_test_read(talus_test_reference("trees.tsv"), NULL);
    talus_ctx ctx = {0};
    talus_trees_counts *by_level[3] = {NULL};
    for (unsigned level = 1; level <= 2; level++) {
        assert_ok(talus_trees_counts_new(&by_level[level], columns->size, level, &ctx),
                  &ctx);
    }
    mpz_t count;
    mpz_init(count);
    char *cursor = strchr(table, '\n') + 1;
    const char *cells[1 + TALUS_COUNT(columns)];
    size_t size = 0;
    while (talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)) > 0) {
        size++;
        for (size_t i = 0; i < TALUS_COUNT(columns); i++) {
            char digits[32];
            assert_ok(talus_trees_counts_get(count, by_level[columns[i].level], size,
                                             columns[i].outcome, &ctx),
                      &ctx);
            assert_string_equal(mpz_get_str(digits, 10, count), cells[i + 1]);
        }
    }
    assert_int_equal(size, columns->size);
    mpz_clear(count);
    talus_trees_counts_free(by_level[1]);
    talus_trees_counts_free(by_level[2]);
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_the_reference_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
