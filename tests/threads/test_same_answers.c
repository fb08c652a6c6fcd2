/* Every threaded path gives one answer on any number of threads. `./run races` uses it.
 */
#include "support/shell.h"
#include "support/testing.h"

static void one_thread_and_three_agree(void **state)
{
    (void)state;
    static const char *const command_lines[] = {
        "pigs solve --goal 30 --uncertainty --draws 40 --seed 1",
        "pigs solve --goal 20 --players 3",
        "pigs simulate optimal hold:20 --goal 40 --games 30000 --seed 1",
        "pigs tournament --strategy 20 --strategy rolls:3 --strategy optimal",
        "pigs solve --goal 30 --uncertainty --draws 40 --seed 3",
        "pigs solve --players 3 --goal 12 --rules two-dice-pig --table policy",
        "pigs solve --players 4 --goal 8 --rules piglet",
        "pigs simulate optimal rolls:3 --games 9001 --seed 3",
        ("pigs tournament --goal 30 --strategy 9 --strategy best-response"
         " --strategy rolls:2"),
        "dice roll 1,2,3 --times 1000000 --seed 1",
        "toads census 15",
        "trees count 600 --level 2",
        "trees sample 6 --check --seed 1",
        "hearts match --level 1 --hands 12 --seed 1",
        "hearts review examples/game.hearts --level 1 --seed 1",
        "hearts match --games 8 --goal 20 --level 1 --seed 3",
        "hearts review examples/game.hearts --level 1 --seed 3",
        "hilo simulate --players 6 --games 30000 --seed 1",
        "juggle generate --balls 3 --max-throw 7 --period all --prime --count",
        "juggle generate --balls 3 --max-throw 6 --longest",
        "juggle generate --balls 3 --max-throw 7 --period 9 --ground --count",
    };
    for (size_t i = 0; i < TALUS_COUNT(command_lines); i++) {
        const json_t *alone =
            talus_test_json("talus %s --json --threads 1", command_lines[i]);
        const json_t *shared =
            talus_test_json("talus %s --json --threads 3", command_lines[i]);
        require(json_equal(alone, shared), "%s", command_lines[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_thread_and_three_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
