#include <talus/pigs.h>

#include "engines/dice/games.h"
#include "engines/dice/known_values.h"
#include "support/testing.h"

static const talus_dice_standing start = {0};

static void matches_known_values(void **state)
{
    (void)state;
    for (size_t i = 0; i < TALUS_COUNT(talus_known_values); i++) {
        const talus_known_value *known = &talus_known_values[i];
        talus_ctx ctx = {0};
        double value = known->value;
        assert_ok(known->is_slow ? TALUS_OK : talus_known_solve(&value, known, &ctx),
                  &ctx);
        require(fabs(value - known->value) < 1e-8, "case %zu is %.10f, not %.9f", i,
                value, known->value);
    }
}

static void agrees_with_the_pigs_solver_at_every_score(void **state)
{
    (void)state;
    static const char *const names[] = {"pig", "piglet", "two-dice-pig", "big-pig"};
    for (size_t i = 0; i < TALUS_COUNT(names); i++) {
        talus_ctx ctx = {0};
        talus_test_game game = talus_test_solve(names[i], "goal = 40", &ctx);
        talus_pigs_estimate estimate;
        assert_ok(talus_pigs_estimate_init(&estimate, game.rules->die, NULL,
                                           TALUS_PIGS_MODEL_BEST, 0, &ctx),
                  &ctx);
        estimate.game.goal = 40;
        talus_pigs_solution *solution = NULL;
        assert_ok(talus_pigs_solve(&solution, &estimate.game, &ctx), &ctx);
        for (unsigned cell = 0; cell < 40 * 40; cell++) {
            talus_pigs_advice advice;
            const talus_pigs_position at = {.me = cell / 40, .them = cell % 40};
            assert_ok(talus_pigs_advise(&advice, solution, at, &ctx), &ctx);
            const talus_dice_standing same = {
                .scores = {(int32_t)at.me, (int32_t)at.them}};
            assert_near(talus_dice_value(game.solver, &same, 0), advice.win_if_roll,
                        1e-8);
        }
        talus_pigs_solution_free(solution);
        talus_test_game_clear(&game);
    }
}

static void threads_and_vectors_change_no_bit(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"farkle-facebook", "goal = 1200|penalty = 100|lowest score = -100|dice = 3"},
        {"two-dice-pig", "goal = 36"},
        {"pig", "goal = 50|ending = finish round"},
        {"[game]\ndice = 2\nstrikes = 3\ngoal = 9\n[faces]\nA = 1\nB = again\nC = "
         "strike\n"
         "[bag]\nRed = 6, sides 1 2 3\nTan = 6, sides 3 2 1\n",
         ""},
        {"greedy-pig", "players = 2|rounds = 2|weights = 3 1 1 1 0 0"},
        {"[game]\ndice = 3\nbonus = 5\nbonus at = 7\n[boxes]\nOnes = every 1\nSixes = "
         "every 6\n"
         "Pair = a a\nRun = run of 3, 9\n",
         ""}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_game plain = talus_test_solve(
            cases[i][0], cases[i][1], &(talus_ctx){.threads = 1, .portable = true});
        talus_test_game quick =
            talus_test_solve(cases[i][0], cases[i][1], &(talus_ctx){.threads = 3});
        size_t sizes[2];
        const void *first = talus_dice_solver_bytes(&sizes[0], plain.solver);
        const void *second = talus_dice_solver_bytes(&sizes[1], quick.solver);
        assert_int_equal(sizes[0], sizes[1]);
        assert_memory_equal(first, second, sizes[0]);
        talus_test_game_clear(&plain);
        talus_test_game_clear(&quick);
    }
}

static void small_games_match_hand_calculations(void **state)
{
    (void)state;
    static const struct {
        const char *why;
        const char *rules;
        const char *changes;
        double value;
    } cases[] = {
        {"w = 1/2 + (1 - w)/2", "piglet", "goal = 1", 2.0 / 3},
        {"a head comes every second turn", "piglet", "goal = 1|players = 1", 2},
        {"one die and three rolls: 14/3", "[boxes]\nChance = any", "", 14.0 / 3},
        {"two 1s are one throw in 36",
         "[game]\ndice = 2\nrolls = 1\n[boxes]\nEyes = 11, 72", "", 2},
        {"a pair is one throw in 6",
         "[game]\ndice = 2\nrolls = 1\n[boxes]\nPair = aa, 18", "", 3},
        {"one tile needs a 1", "[game]\ntiles = 1", "", 1.0 / 6},
        {"weights may be fractions", "[faces]\nH = 1, weight 1/3\nT = bust, weight 2/3",
         "goal = 1|players = 1", 3},
        {"a 2 is stuck, and two dice only pass: w = 1/3 + 1/4 / 3 + (1 - w)/3",
         "[game]\ndice = 1 to 2\n[faces]\nA = bust\nB = 2\nC = 3",
         "goal = 3|ending = exact", 9.0 / 16},
        {"only three 2s cannot get stuck", "hog", "goal = 6|ending = exact|players = 1",
         216},
        {"by maximin over all pairs of throws, to 90 digits", "hog",
         "goal = 30|ending = exact|dice = 1 to 12", 0.507875535816},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_test_game game =
            talus_test_solve(cases[i].rules, cases[i].changes, &(talus_ctx){0});
        const double value = talus_dice_value(game.solver, &start, 0);
        require(fabs(value - cases[i].value) < 1e-10, "%s: got %.12f", cases[i].why,
                value);
        talus_test_game_clear(&game);
    }
}

static void refuses_large_games_at_once_and_can_be_cancelled(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"pig", "goal = 100000", "10,000,000,000 positions"},
        {"zilch", "goal = 60000", "billion steps"},
        {"farkle", "", "stopped"}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_test_game game = {0};
        assert_ok(talus_test_rules(&game.rules, cases[i][0], cases[i][1], &ctx), &ctx);
        assert_ok(talus_dice_solver_new(&game.solver, game.rules, &ctx), &ctx);
        ctx.should_cancel = talus_test_always_cancel;
        assert_int_equal(talus_dice_solve(game.solver, &ctx),
                         i < 2 ? TALUS_ERR_LIMIT : TALUS_ERR_CANCELLED);
        assert_contains(ctx.message, cases[i][2]);
        talus_test_game_clear(&game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_known_values),
        cmocka_unit_test(agrees_with_the_pigs_solver_at_every_score),
        cmocka_unit_test(threads_and_vectors_change_no_bit),
        cmocka_unit_test(small_games_match_hand_calculations),
        cmocka_unit_test(refuses_large_games_at_once_and_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
