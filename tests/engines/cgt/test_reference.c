/* Values from the tests of CGSuite, cgt-tools and MCGS, from papers and from the OEIS. */
#include <stdio.h>

#include "calculator.h"
#include "support/files.h"

static void describe_heaps(char *got, size_t size, const char *rules, const char *query)
{
    talus_cgt_heaps *heaps = NULL;
    talus_cgt_period found = {0};
    assert_ok(talus_cgt_heaps_new(&heaps, rules, &context), &context);
    assert_ok(talus_cgt_heaps_prove(&found, heaps, 10000, &context), &context);
    if (strcmp(query, "period") == 0) {
        snprintf(got, size, "%d,%d", (int)found.period, (int)found.start);
    } else {
        for (uint64_t heap = 1; heap <= 20; heap++) {
            snprintf(got + strlen(got), size - strlen(got), "%s%d", heap > 1 ? "," : "",
                     (int)talus_cgt_heaps_value(heaps, heap));
        }
    }
    talus_cgt_heaps_free(heaps);
}

static bool row_matches(const char *kind, const char *position, const char *expected)
{
    const int name_length = (int)strcspn(kind, ":");
    const char *query = kind + name_length + (kind[name_length] == ':');
    char game[256];
    char got[300] = "";
    if (strncmp(kind, "octal", 5) == 0) {
        describe_heaps(got, sizeof got, position, query);
        return strcmp(got, expected) == 0;
    }
    if (strncmp(kind, "expr", 4) == 0) {
        snprintf(game, sizeof game, "%s", position);
        for (char *mark = game; (mark = strchr(mark, ';'));) {
            *mark = ',';
        }
    } else {
        snprintf(game, sizeof game, "%.*s(\"%s\")", name_length, kind, position);
    }
    if (strcmp(query, "compare") == 0) {
        snprintf(got, sizeof got, "compare(%s)", game);
        return strcmp(result_of(got, false).verdict, expected) == 0;
    }
    if (strcmp(query, "outcome") == 0) {
        const talus_cgt_outcome searched = result_of(game, true).outcome;
        return "PLRN"[searched] == *expected &&
               result_of(game, false).outcome == searched;
    }
    return value_of("%s(%s)", query, game) == value_of("%s", expected);
}

static void every_row_matches(void **state)
{
    (void)state;
    char *table = talus_test_read(talus_test_reference("cgt/values.tsv"), NULL);
    char *cursor = table;
    const char *cells[4];
    talus_test_next_row(&cursor, cells, TALUS_COUNT(cells));
    size_t rows = 0;
    for (; talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)) > 0; rows++) {
        require(row_matches(cells[0], cells[1], cells[2]), "%s %s is not %s", cells[0],
                cells[1], cells[2]);
    }
    assert_true(rows >= 299);
    free(table);
}

static void every_research_value_matches(void **state)
{
    (void)state;
    char *table = talus_test_read(talus_test_reference("cgt/research.tsv"), NULL);
    char *cursor = table;
    const char *cells[4];
    talus_test_next_row(&cursor, cells, TALUS_COUNT(cells));
    size_t rows = 0;
    for (; talus_test_next_row(&cursor, cells, TALUS_COUNT(cells)) > 0; rows++) {
        require(is_true("%s == %s", cells[1], cells[2]), "%s is not %s", cells[1],
                cells[2]);
    }
    assert_true(rows >= 200);
    free(table);
}

int main(void)
{
    talus_test_reference("cgt/values.tsv");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_matches),
        cmocka_unit_test(every_research_value_matches),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
