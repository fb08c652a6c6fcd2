/* The same lists as the generator of Debian's Juggling Lab, where that is installed. */
#include <talus/juggle.h>

#include "engines/juggle/necklaces.h"
#include "support/shell.h"
#include "support/testing.h"

enum {
    SKIPPED = 77
};

static void lists_match(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        talus_juggle_query query;
    } cases[] = {
        {"5 12 6 -f", {.balls = 5, .max_throw = 12, .period = 6, .repeats = true}},
        {"4 9 7 -prime", {.balls = 4, .max_throw = 9, .period = 7, .prime = true}},
        {"3 9 6 -f -ng",
         {.balls = 3,
          .max_throw = 9,
          .period = 6,
          .repeats = true,
          .level = TALUS_JUGGLE_EXCITED}},
        {"4 8 6 -f -s",
         {.balls = 4, .max_throw = 8, .period = 6, .repeats = true, .synchronous = true}},
        {"4 6 4 -f -m 3 -mf",
         {.balls = 4, .max_throw = 6, .period = 4, .repeats = true, .multiplex = 3}},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const talus_test_result *run =
            talus_test_shell("java -XX:TieredStopAtLevel=1 -Djava.awt.headless=true -cp "
                             "\"$(command -v jugglinglab)\" "
                             "jugglinglab.generator.siteswapGenerator %s -se",
                             cases[i].options);
        require(run->exit_code == 0, "%s: %s", cases[i].options, run->err);
        talus_test_necklaces expected = {0};
        char *lines = strdup(run->out);
        char *rest = NULL;
        for (char *line = strtok_r(lines, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest)) {
            (void)talus_test_add_necklace(line, &expected);
        }
        free(lines);
        talus_test_expect_necklaces(&expected, &cases[i].query, cases[i].options);
    }
}

int main(void)
{
    if (talus_test_shell("command -v java && grep -q generator/siteswapGenerator "
                         "\"$(command -v jugglinglab)\"")
            ->exit_code != 0) {
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(lists_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
