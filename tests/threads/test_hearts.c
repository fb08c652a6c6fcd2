/* One seed gives one answer, on any number of threads. */
#include "support/shell.h"
#include "support/testing.h"

static void threads_change_nothing(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "match --games 8 --goal 20 --level 1 --seed 3",
        "review examples/game.hearts --level 1 --seed 3",
    };
    for (size_t i = 0; i < TALUS_COUNT(lines); i++) {
        require(
            json_equal(talus_test_json("talus hearts %s --json --threads 1", lines[i]),
                       talus_test_json("talus hearts %s --json --threads 3", lines[i])),
            "threads change the result of hearts %s", lines[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
