#include <talus/pigs.h>

#include "support/testing.h"

static talus_pigs_game game_of(const talus_pigs_rules *rules)
{
    talus_ctx ctx = {0};
    talus_pigs_estimate estimate;
    assert_ok(
        talus_pigs_estimate_init(&estimate, rules, NULL, TALUS_PIGS_MODEL_BEST, 0, &ctx),
        &ctx);
    return estimate.game;
}

/* The scoring table of Sara Billey's worksheet. */
static void the_worksheet_scores_as_printed(void **state)
{
    (void)state;
    static const unsigned points[6][6] = {
        {1, 0, 5, 5, 10, 15},   {0, 1, 5, 5, 10, 15},     {5, 5, 20, 10, 15, 20},
        {5, 5, 10, 20, 15, 20}, {10, 10, 15, 15, 40, 25}, {15, 15, 20, 20, 25, 60}};
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_builtin(&rules, "worksheet", &ctx), &ctx);
    for (size_t first = 0; first < 6; first++) {
        for (size_t second = 0; second < 6; second++) {
            const talus_pigs_outcome outcome =
                talus_pigs_rules_outcome(rules, (size_t[]){first, second});
            assert_int_equal(outcome.points, points[first][second]);
            assert_int_equal(outcome.effect,
                             outcome.points ? TALUS_PIGS_SCORE : TALUS_PIGS_BUST);
        }
        assert_int_equal(talus_pigs_rules_outcome(rules, (size_t[]){first, 6}).effect,
                         TALUS_PIGS_REROLL);
    }
    assert_ok(talus_pigs_rules_set_face(rules, "Belly Flop=25", &ctx), &ctx);
    size_t flop = 0;
    assert_ok(talus_pigs_rules_face(&flop, rules, "belly_flops", &ctx), &ctx);
    assert_int_equal(talus_pigs_rules_outcome(rules, (size_t[]){flop, flop}).points, 100);
    talus_pigs_rules_free(rules);
}

static void dice_games_have_the_chances_counted_by_hand(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        double bust;
        double lose_everything;
        double mean;
    } cases[] = {
        {"pig", 1.0 / 6, 0, 20.0 / 6},
        {"piglet", 0.5, 0, 0.5},
        {"two-dice-pig", 10.0 / 36, 1.0 / 36, 200.0 / 36},
        {"big-pig", 10.0 / 36, 0, (200.0 + 40 + 25) / 36},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_pigs_rules *rules = NULL;
        assert_ok(talus_pigs_rules_builtin(&rules, cases[i].name, &ctx), &ctx);
        const talus_pigs_game game = game_of(rules);
        assert_near(game.bust, cases[i].bust, 1e-15);
        assert_near(game.lose_everything, cases[i].lose_everything, 1e-15);
        assert_near(talus_pigs_roll_mean(&game), cases[i].mean, 1e-14);
        talus_pigs_rules_free(rules);
    }
}

static void a_file_may_be_typed_loosely(void **state)
{
    (void)state;
    static const char text[] =
        "\357\273\277[Faces]\r\n  a = Bust, weight 1 # rare\r\n"
        "b: 2, weight=3\r\nc = reroll, weight 9\r\n[GAME]\r\nDice = 3";
    talus_ctx ctx = {0};
    talus_pigs_rules *rules = NULL;
    assert_ok(talus_pigs_rules_parse(&rules, text, strlen(text), &ctx), &ctx);
    const talus_pigs_game game = game_of(rules);
    assert_near(game.bust, 1 - 27.0 / 64, 1e-15);
    assert_int_equal(game.scores[0].points, 6);
    talus_pigs_rules_free(rules);
}

static void a_wrong_file_gets_its_line_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "list the faces"},
        {"[game]\ngaol = 5\n",
         "line 2: [game] has no setting \"gaol\"; the nearest is \"goal\""},
        {"[game]\ngoal = 0\n", "line 2: goal must be a whole number from 1 to 2,000"},
        {"[game]\nformat = 2\n", "line 2: this file is of format 2, which only the dice"},
        {"[game]\nformat = 3\n", "line 2: this file is of a later format"},
        {"[game]\ncounts = mine\n", "line 2: there are no built-in counts"},
        {"[faces]\na = 1\nb\n", "line 3: expected"},
        {"[faces]\na = 1\nA = 2\n", "line 3: the name \"A\" is taken"},
        {"[faces]\na = boom\n", "line 2: \"boom\" is not a number of points"},
        {"[faces]\na = 1, weight -1\n", "line 2: a weight must be"},
        {"[faces]\na = 1\nb = 0\n", "line 3: a roll of b scores 0"},
        {"[faces]\na = 1\n[rolls]\na + a = 3\n", "line 4: a roll needs 1 face"},
        {"[face]\na = 1\n", "line 2: this line must come under"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_pigs_rules *rules = NULL;
        assert_int_equal(
            talus_pigs_rules_parse(&rules, cases[i][0], strlen(cases[i][0]), &ctx),
            TALUS_ERR_INPUT);
        assert_contains(ctx.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worksheet_scores_as_printed),
        cmocka_unit_test(dice_games_have_the_chances_counted_by_hand),
        cmocka_unit_test(a_file_may_be_typed_loosely),
        cmocka_unit_test(a_wrong_file_gets_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
