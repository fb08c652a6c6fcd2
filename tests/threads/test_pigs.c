/* One seed gives one answer, on any number of threads. */
#include "support/shell.h"
#include "support/testing.h"

static void threads_change_nothing(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "solve --goal 30 --uncertainty --draws 40 --seed 3",
        "solve --players 3 --goal 12 --rules two-dice-pig --table policy",
        "solve --players 4 --goal 8 --rules piglet",
        "simulate optimal rolls:3 --games 9001 --seed 3",
        "tournament --goal 30 --strategy 9 --strategy best-response --strategy rolls:2",
    };
    for (size_t i = 0; i < TALUS_COUNT(lines); i++) {
        require(json_equal(talus_test_json("talus pigs %s --json --threads 1", lines[i]),
                           talus_test_json("talus pigs %s --json --threads 3", lines[i])),
                "threads change the result of pigs %s", lines[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
