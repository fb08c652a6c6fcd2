/*
 * The reader's weights and thresholds. Each line of weights.tsv is a sheet whose reading
 * changes if those that it names are doubled or halved; the other tests pin the rest.
 */
#include <stdio.h>
#include <stdlib.h>

#include "engines/pigs/tally_cases.h"
#include "support/testing.h"

/* Ends the field, turns "\n" and "\t" into those letters, and returns the next field. */
static char *end_field(char *field)
{
    char *next = field + strcspn(field, "\t\n");
    char *to = field;
    for (const char *from = field; from < next; from++) {
        *to++ = (char)(*from != '\\' ? *from : *++from == 'n' ? '\n' : '\t');
    }
    *to = '\0';
    return next + 1;
}

static void each_weight_lies_where_it_was_set(void **state)
{
    (void)state;
    FILE *file = fopen(TALUS_SOURCE_DIR "/tests/engines/pigs/weights.tsv", "r");
    assert_non_null(file);
    char line[2000];
    size_t count = 0;
    while (fgets(line, sizeof line, file)) {
        if (*line != '#') {
            char *rules = end_field(line);
            char *expected = end_field(rules);
            char *sheet = end_field(expected);
            end_field(sheet);
            talus_test_tallies(rules, &(talus_test_tally){line, sheet, expected}, 1);
            count++;
        }
    }
    fclose(file);
    assert_true(count > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_weight_lies_where_it_was_set)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
