/* From the built-in rules and counts to the values of pigs/values.tsv, as a user would.
 */
#include "support/files.h"
#include "support/shell.h"
#include "support/testing.h"

/* The options that give each of the file's games; NULL for one with no built-in data. */
static const char *options_for(const char *game)
{
    static const char *const games[][2] = {
        {"pig", "--rules pig"},
        {"piglet", "--rules piglet"},
        {"two_dice_pig", "--rules two-dice-pig"},
        {"big_pig", "--rules big-pig"},
        {"ptp_kern_pairs", "--prior 0"},
        {"ptp_kern_independent", "--prior 0 --model singles"},
        {"ptp_kern_oinker", "--prior 0 --rules retail"},
    };
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        if (strcmp(game, games[i][0]) == 0) {
            return games[i][1];
        }
    }
    return NULL;
}

static void every_built_in_game_opens_as_listed(void **state)
{
    (void)state;
    char *text = talus_test_read(talus_test_reference("pigs/values.tsv"), NULL);
    const char *cells[4];
    size_t checked = 0;
    for (char *cursor = text; talus_test_next_row(&cursor, cells, 4) > 0;) {
        const char *options = options_for(cells[0]);
        if (options && strcmp(cells[2], "first_player_wins") == 0) {
            const json_t *advice = talus_test_json(
                "talus pigs advise %s --goal %s --json", options, cells[1]);
            assert_near(talus_test_number(advice, "win_if_roll"), strtod(cells[3], NULL),
                        2e-12);
            checked++;
        }
    }
    assert_true(checked > 15);
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_built_in_game_opens_as_listed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
