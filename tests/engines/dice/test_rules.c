#include <talus/pigs.h>

#include "engines/dice/games.h"
#include "support/files.h"
#include "support/testing.h"

static void a_wrong_file_gets_its_line_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"[game]\nminbnak = 3", "",
         "line 2: [game] has no setting \"minbnak\"; the nearest is \"min bank\""},
        {"[game]\nformat = 3", "", "line 2: this file is of a later format"},
        {"[game]\nending = soon", "", "line 2: ending must be \"now\", \"last turn\""},
        {"[game]\ndice = 6\n[groups]\n7 = 100", "",
         "line 4: \"7\" is no way for a die to land"},
        {"[game]\ndice = 6\n[groups]\na a = 10 x b", "",
         "line 4: \"b\" is none of the letters"},
        {"[groups]\n1 = lots", "", "line 2: \"lots\" is not a score"},
        {"[game]\ndice = 2\n[boxes]\nTriple = a a a", "",
         "line 4: this needs more than the game's 2 dice"},
        {"[boxes]\nA = any\na = any", "", "line 3: the name \"a\" is taken already"},
        {"[groups]\n1 = 5\n[boxes]\nA = any", "", "line 4: a game may have only one of"},
        {"[game]\njoker = free\n[groups]\n1 = 5", "",
         "line 2: \"joker\" has no place in a game of [groups]"},
        {"[game]\nbonus = 5\n[boxes]\nA = any", "",
         "line 2: \"bonus\" needs \"bonus at\""},
        {"[faces]\nA = strike", "", "line 2: \"strike\" is for dice from a [bag]"},
        {"[faces]\nA = 1\nB = strike\n[bag]\nRed = 3, sides 1", "",
         "line 5: give one weight for each of the 2 faces"},
        {"[game]\ndice = 3\n[faces]\nA = 1\n[bag]\nRed = 2, sides 1", "",
         "the bag needs at least 3 dice"},
        {"[faces]\nA = 1\n[jumps]\n9 = 4", "", "line 4: a score that jumps up must be"},
        {"[game]\ndice = 8\nsides = 20\n[groups]\n1 = 5", "",
         "can be kept in 3,108,105 ways"},
        {"[game]\nrounds = 3\ngoal = 9\n[faces]\nA = 1", "",
         "line 3: \"goal\" does not count"},
        {"farkle", "goal = 1010|ending = exact", "\"goal\" can never be hit exactly"},
        {"pig", "rounds = 3|ending = last turn", "only in a race of two players"},
        {"pig", "weights = 1, 2", "one weight for each of the 6 faces, and not 2"},
        {"skunk", "players = 25", "for a whole class, compare"},
        {"skunk", "rounds = 0|aim = points",
         "can be points only over a number of rounds"},
        {"pig", "sides = 8", "list them all under [faces]"},
        {"[faces]\nA = 0\n[bag]\nRed = 3, sides 1", "",
         "line 2: a face of a die from a [bag] is 1 point or more"},
        {"pig", "tie = leader", "\"tie\" makes no difference unless"},
        {"pig", "rounds = 3|ending = now", "in a game with no goal"},
        {"pig", "doubles = 2", "with one die"},
        {"pig", "goal = 5|goal = 6", "\"goal\" is set twice"},
        {"pig", "lowest score = -5", "without \"penalty\""},
        {"[game]\npenalty after = 2\n[faces]\nA = 1", "",
         "line 2: \"penalty after\" makes no difference"},
        {"shut-the-box", "one die when = total is low", "without \"one die\""},
        {"yahtzee", "bonus = 0|bonus at = 50", "without \"bonus\""},
        {"yahtzee", "bonus at = 106", "boxes can hold"},
        {"yahtzee", "aim = win", "must be points in a game of boxes"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_dice_rules *rules = NULL;
        assert_int_not_equal(talus_test_rules(&rules, cases[i][0], cases[i][1], &ctx),
                             TALUS_OK);
        assert_contains(ctx.message, cases[i][2]);
    }
}

static void format_1_means_the_same_to_both_engines(void **state)
{
    (void)state;
    char *stored = talus_test_read("tests/promises/files/pigs-rules-v1.ini", NULL);
    const char *const texts[] = {
        stored, talus_dice_rules_text("retail"),
        "[game]\ngoal = 7\t# after a tab\n[faces]\nA = 2\t# too\nB = bust"};
    for (size_t i = 0; i < TALUS_COUNT(texts); i++) {
        talus_ctx ctx = {0};
        talus_pigs_rules *old = NULL;
        talus_dice_rules *rules = NULL;
        assert_ok(talus_pigs_rules_parse(&old, texts[i], strlen(texts[i]), &ctx), &ctx);
        assert_ok(talus_test_rules(&rules, texts[i], "", &ctx), &ctx);
        assert_int_equal(rules->game.goal, old->goal);
        assert_int_equal(rules->die->outcome_count, old->outcome_count);
        assert_memory_equal(rules->die->outcomes, old->outcomes,
                            old->outcome_count * sizeof *old->outcomes);
        talus_pigs_rules_free(old);
        talus_dice_rules_free(rules);
    }
    free(stored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_file_gets_its_line_and_cause),
        cmocka_unit_test(format_1_means_the_same_to_both_engines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
