#include "brute_force.h"

#include "support/testing.h"

static talus_pigs_solution *solved(const talus_pigs_game *game, bool portable)
{
    talus_ctx ctx = {.portable = portable};
    talus_pigs_solution *solution = NULL;
    assert_ok(talus_pigs_solve(&solution, game, &ctx), &ctx);
    return solution;
}

static void every_position_matches_brute_force(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 42; number++) {
        const unsigned goal = 1 + number * 5 % BRUTE_GOAL;
        const talus_pigs_game game = random_game(number, goal, number % 4 == 0 ? 20 : 4);
        const brute_table *brute = brute_solve(&game, NULL, NULL);
        talus_pigs_solution *solution = solved(&game, false);
        for (unsigned i = 0; i < goal * goal * goal; i++) {
            const talus_pigs_position at = {i / goal / goal, i / goal % goal, i % goal,
                                            0};
            talus_ctx ctx = {0};
            talus_pigs_advice advice;
            assert_ok(talus_pigs_advise(&advice, solution, at, &ctx), &ctx);
            assert_near(
                advice.roll ? advice.win_if_roll : advice.win_if_hold,
                at.me + at.turn < goal ? brute->wins[0][at.me][at.them][at.turn][0] : 1,
                1e-12);
        }
        talus_pigs_solution_free(solution);
    }
}

/* A plain sweep over each turn must give back the stored chance and the stored choices.
 */
static void check_equations(const talus_pigs_game *game)
{
    talus_pigs_solution *solution = solved(game, false);
    talus_rng rng;
    talus_rng_init(&rng, 1, 0);
    for (unsigned pair = 0; pair < 3000; pair++) {
        const unsigned me = (unsigned)talus_rng_below(&rng, game->goal);
        const unsigned them = (unsigned)talus_rng_below(&rng, game->goal);
        talus_ctx ctx = {0};
        talus_pigs_advice advice[TALUS_PIGS_MAX_GOAL];
        assert_ok(talus_pigs_advise_turn(advice, solution, me, them, &ctx), &ctx);
        assert_near(advice[0].win_if_roll, talus_pigs_solution_win(solution, me, them),
                    1e-13);
        for (unsigned turn = 1; me + turn < game->goal; turn++) {
            const double edge = advice[turn].win_if_roll - advice[turn].win_if_hold;
            require(advice[turn].roll ? edge > -1e-13 : edge < 1e-13,
                    "a wrong choice at %u, %u, %u", me, them, turn);
        }
    }
    talus_pigs_solution_free(solution);
}

static void larger_games_satisfy_their_equations(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 24; number++) {
        const talus_pigs_game game = random_game(number, 150, number % 2 == 0 ? 8 : 90);
        check_equations(&game);
    }
    /* Long turns overflow the solver's queue of sure rolls; rare scores strain rounding.
     */
    static const talus_pigs_game extremes[] = {
        {200, 0.005, 0, 1, {{1, 0.995}}},
        {100, 0.999, 0, 2, {{1, 0.0009}, {30, 0.0001}}},
        {100, 0, 0.02, 2, {{3, 0.49}, {7, 0.49}}},
        {120, 0.5, 0, 2, {{1, 0.5 - 1e-12}, {10000, 1e-12}}},
    };
    for (size_t i = 0; i < TALUS_COUNT(extremes); i++) {
        check_equations(&extremes[i]);
    }
}

static void the_portable_path_gives_the_same_bits(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 6; number++) {
        const talus_pigs_game game = random_game(number, 130, number < 3 ? 6 : 60);
        talus_pigs_solution *vector = solved(&game, false);
        talus_pigs_solution *portable = solved(&game, true);
        for (unsigned i = 0; i < game.goal * game.goal; i++) {
            const unsigned me = i / game.goal;
            const unsigned them = i % game.goal;
            assert_near(talus_pigs_solution_win(vector, me, them),
                        talus_pigs_solution_win(portable, me, them), 0);
            assert_int_equal(talus_pigs_solution_hold_at(vector, me, them),
                             talus_pigs_solution_hold_at(portable, me, them));
        }
        talus_pigs_solution_free(vector);
        talus_pigs_solution_free(portable);
    }
}

/* Neller and Presser, "Optimal Play of the Dice Game Pig", UMAP Journal 25(1), 2004. */
static void published_figures_match(void **state)
{
    (void)state;
    talus_pigs_game game = piglet_to(2);
    talus_pigs_solution *solution = solved(&game, false);
    assert_near(talus_pigs_solution_win(solution, 0, 0), 4.0 / 7, 1e-15);
    assert_near(talus_pigs_solution_win(solution, 0, 1), 2.0 / 5, 1e-15);
    assert_near(talus_pigs_solution_win(solution, 1, 0), 4.0 / 5, 1e-15);
    assert_near(talus_pigs_solution_win(solution, 1, 1), 2.0 / 3, 1e-15);
    talus_pigs_solution_free(solution);

    game = pig_to(100);
    solution = solved(&game, false);
    assert_near(talus_pigs_solution_win(solution, 0, 0), 0.5306, 5e-5);
    /* The totals that roll are not one interval. */
    assert_false(
        talus_pigs_solution_rolls(solution, (talus_pigs_position){41, 49, 22, 0}));
    assert_true(
        talus_pigs_solution_rolls(solution, (talus_pigs_position){41, 49, 27, 0}));
    talus_pigs_solution_free(solution);
}

static void tiny_chances_keep_their_precision(void **state)
{
    (void)state;
    /*
     * They win with their next head, so I never hold. A turn then wins p = 2^-200, and
     * after a bust I get another half the time, which makes 2p in all.
     */
    const talus_pigs_game game = piglet_to(200);
    talus_pigs_solution *solution = solved(&game, false);
    assert_near(talus_pigs_solution_win(solution, 0, 199) / pow(0.5, 199), 1, 1e-12);
    talus_pigs_solution_free(solution);
}

static void a_game_without_busts_goes_to_the_first_player(void **state)
{
    (void)state;
    const talus_pigs_game game = {100, 0, 0, 2, {{1, 0.5}, {2, 0.5}}};
    talus_pigs_solution *solution = solved(&game, false);
    assert_near(talus_pigs_solution_win(solution, 0, 0), 1, 0);
    assert_int_equal(talus_pigs_solution_hold_at(solution, 0, 0), 100);
    assert_int_equal(talus_pigs_best_threshold(&game), 100);
    talus_pigs_solution_free(solution);
}

static void bad_games_are_refused_with_their_cause(void **state)
{
    (void)state;
    static const struct {
        talus_pigs_game game;
        talus_status status;
        const char *cause;
    } cases[] = {
        {{0, 0.5, 0, 1, {{1, 0.5}}}, TALUS_ERR_LIMIT, "goal of 1 to"},
        {{1000000000, 0.5, 0, 1, {{1, 0.5}}}, TALUS_ERR_LIMIT, "goal of 1 to"},
        {{100, 1, 0, 1, {{1, 0}}}, TALUS_ERR_INPUT, "can never end"},
        {{100, NAN, 0, 1, {{1, 0.5}}}, TALUS_ERR_INPUT, "sum to 1"},
        {{100, 0, 0, 2, {{2, 0.5}, {1, 0.5}}}, TALUS_ERR_INPUT, "ascend"},
    };
    talus_pigs_solution *solution = NULL;
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        assert_int_equal(talus_pigs_solve(&solution, &cases[i].game, &ctx),
                         cases[i].status);
        assert_contains(ctx.message, cases[i].cause);
    }
    const talus_pigs_game game = pig_to(1000);
    talus_ctx stopped = {.should_cancel = talus_test_always_cancel};
    assert_int_equal(talus_pigs_solve(&solution, &game, &stopped), TALUS_ERR_CANCELLED);
    talus_ctx cramped = {.memory_limit = 1000000};
    assert_int_equal(talus_pigs_solve(&solution, &game, &cramped), TALUS_ERR_LIMIT);
    assert_null(solution);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_position_matches_brute_force),
        cmocka_unit_test(larger_games_satisfy_their_equations),
        cmocka_unit_test(the_portable_path_gives_the_same_bits),
        cmocka_unit_test(published_figures_match),
        cmocka_unit_test(tiny_chances_keep_their_precision),
        cmocka_unit_test(a_game_without_busts_goes_to_the_first_player),
        cmocka_unit_test(bad_games_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
