#include "brute_force.h"

#include <stdio.h>

#include "support/testing.h"

static bool holds_at_4(talus_pigs_position at)
{
    return at.turn < 4;
}

static bool rolls_twice(talus_pigs_position at)
{
    return at.rolls < 2;
}

static bool chases(talus_pigs_position at)
{
    return 4.0 * at.turn < 12.0 + at.them - at.me;
}

static bool holds_on_threes(talus_pigs_position at)
{
    return (at.me + at.turn) % 3 != 0;
}

static const struct {
    const char *text;
    brute_policy policy;
} players[] = {
    {"hold:4", holds_at_4},
    {"rolls:2", rolls_twice},
    {"turn >= 3 + (them - me) / 4", chases},
    {"(me + turn) % 3 = 0", holds_on_threes},
    {"best-response", NULL},
};

enum {
    PLAYERS = TALUS_COUNT(players)
};

static talus_pigs_comparison match_of(const talus_pigs_game *game, const char *a,
                                      const char *b)
{
    talus_pigs_strategy *sides[] = {strategy_for(game, a, b), strategy_for(game, b, a)};
    talus_ctx ctx = {0};
    talus_pigs_comparison match;
    assert_ok(talus_pigs_compare(&match, sides[0], sides[1], &ctx), &ctx);
    talus_pigs_strategy_free(sides[0]);
    talus_pigs_strategy_free(sides[1]);
    return match;
}

static void matches_agree_with_brute_force(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 3 * PLAYERS * PLAYERS; number++) {
        const talus_pigs_game game = random_game(number, 6 + number % 7, 5);
        const unsigned a = number % PLAYERS;
        const unsigned b = number / PLAYERS % PLAYERS;
        const brute_table *brute =
            brute_solve(&game, players[a].policy, players[b].policy);
        const talus_pigs_comparison match =
            match_of(&game, players[a].text, players[b].text);
        assert_near(match.wins_going_first, brute->wins[0][0][0][0][0], 1e-11);
        assert_near(match.wins_going_second, 1 - brute->wins[1][0][0][0][0], 1e-11);
    }
}

static void check_routes_agree(const talus_pigs_game *game, const char *a, const char *b)
{
    talus_pigs_strategy *sides[] = {strategy_for(game, a, b), strategy_for(game, b, a)};
    const talus_pigs_comparison match = match_of(game, a, b);
    talus_ctx ctx = {0};

    /* The mistakes add up to the gap to the best response. */
    talus_pigs_review review;
    assert_ok(talus_pigs_review_strategy(&review, sides[0], sides[1], &ctx), &ctx);
    assert_near(review.cost, review.best_wins - match.wins, 1e-9);

    /* The first player wins just the games of odd length. */
    talus_pigs_distribution turns;
    assert_ok(talus_pigs_game_length(&turns, sides[0], sides[1], &ctx), &ctx);
    double odd = 0;
    for (size_t length = 1; length < turns.count; length += 2) {
        odd += turns.chances[length];
    }
    assert_near(odd, match.wins_going_first, 1e-9);

    /* Four standard errors, with a fixed seed. */
    talus_pigs_simulation run;
    assert_ok(talus_pigs_simulate(&run, sides[0], sides[1], 20000, 1, &ctx), &ctx);
    assert_near((double)run.going_first.wins / 10000, match.wins_going_first, 0.02);
    assert_near((double)run.going_second.wins / 10000, match.wins_going_second, 0.02);
    assert_near((double)run.turns / 20000 / turns.mean, 1, 0.1);

    talus_pigs_distribution_clear(&turns);
    talus_pigs_strategy_free(sides[0]);
    talus_pigs_strategy_free(sides[1]);
}

static void review_length_and_simulation_agree_with_the_match(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 2 * PLAYERS; number++) {
        const talus_pigs_game game = random_game(number, 40, 9);
        check_routes_agree(&game, players[number % PLAYERS].text,
                           number < PLAYERS ? "optimal" : "hold:7");
    }
}

static void a_turn_matches_a_hand_calculation(void **state)
{
    (void)state;
    /* Only a 2 rolls again: it ends on 4 to 8, or busts. */
    static const double in_36ths[] = {7, 0, 0, 6, 7, 7, 7, 1, 1};
    const talus_pigs_game game = pig_to(100);
    talus_pigs_strategy *strategy = strategy_for(&game, "hold:20", NULL);
    talus_ctx ctx = {0};
    talus_pigs_distribution points;
    /* From 97, three points win, and all that is rolled counts. */
    assert_ok(talus_pigs_turn_scores(&points, &game, strategy, 97, 0, &ctx), &ctx);
    assert_int_equal(points.count, TALUS_COUNT(in_36ths));
    for (size_t total = 0; total < points.count; total++) {
        assert_near(points.chances[total], in_36ths[total] / 36, 1e-15);
    }
    assert_near(points.mean, 23.0 / 6, 1e-14);
    talus_pigs_distribution_clear(&points);
    assert_int_equal(talus_pigs_turn_scores(&points, &game, strategy, 100, 0, &ctx),
                     TALUS_ERR_INPUT);
    talus_pigs_strategy_free(strategy);
}

static void a_race_for_one_head_has_a_geometric_length(void **state)
{
    (void)state;
    const talus_pigs_game game = piglet_to(1);
    talus_pigs_strategy *strategy = strategy_for(&game, "optimal", NULL);
    talus_ctx ctx = {0};
    talus_pigs_distribution turns;
    assert_ok(talus_pigs_game_length(&turns, strategy, strategy, &ctx), &ctx);
    for (size_t length = 1; length < turns.count; length++) {
        assert_near(turns.chances[length], pow(0.5, (double)length), 1e-16);
    }
    assert_near(turns.mean, 2, 1e-9);
    talus_pigs_distribution_clear(&turns);
    talus_pigs_strategy_free(strategy);
}

static void a_tournament_is_its_matches(void **state)
{
    (void)state;
    const talus_pigs_game game = random_game(2, 30, 6);
    const char *texts[PLAYERS + 1] = {"optimal"};
    for (size_t i = 0; i < PLAYERS; i++) {
        texts[i + 1] = players[PLAYERS - 1 - i].text;
    }
    double wins[PLAYERS + 1][PLAYERS + 1];
    talus_ctx ctx = {0};
    assert_ok(talus_pigs_tournament(&wins[0][0], &game, texts, PLAYERS + 1, &ctx), &ctx);
    for (size_t a = 0; a <= PLAYERS; a++) {
        for (size_t b = 0; b < a; b++) {
            const talus_pigs_comparison match = match_of(&game, texts[a], texts[b]);
            assert_near(wins[a][b], match.wins_going_first, 1e-11);
            assert_near(wins[b][a], 1 - match.wins_going_second, 1e-11);
        }
    }
}

static void no_threshold_beats_optimal_play(void **state)
{
    (void)state;
    const talus_pigs_game game = pig_to(100);
    talus_ctx ctx = {0};
    talus_pigs_solution *solution = NULL;
    talus_pigs_rivals rivals;
    assert_ok(talus_pigs_solve(&solution, &game, &ctx), &ctx);
    assert_ok(talus_pigs_try_thresholds(&rivals, solution, &ctx), &ctx);
    assert_int_equal(rivals.lowest, 1);
    assert_int_equal(rivals.count, 100);
    const double least = rivals.matches[rivals.strongest - 1].wins;
    assert_true(least > 0.5);
    for (unsigned i = 0; i < rivals.count; i++) {
        assert_true(rivals.matches[i].wins >= least);
    }
    assert_near(rivals.matches[24].wins, match_of(&game, "optimal", "hold:25").wins,
                1e-14);
    talus_pigs_solution_free(solution);
}

static void thresholds_tried_together_agree_with_single_matches(void **state)
{
    (void)state;
    const talus_pigs_game games[] = {
        pig_to(37),
        {45, 0.2, 0, 4, {{1, 0.25}, {5, 0.35}, {20, 0.15}, {60, 0.05}}},
        {1, 0.5, 0, 1, {{1, 0.5}}},
        {20, 0.3, 0.05, 2, {{2, 0.4}, {7, 0.25}}},
    };
    static const unsigned thresholds[] = {30, 1, 2, 19, 20, 21, 500, 36, 37};
    for (size_t g = 0; g < TALUS_COUNT(games); g++) {
        talus_ctx ctx = {0};
        talus_pigs_solution *solution = NULL;
        talus_pigs_comparison found[2][TALUS_COUNT(thresholds)];
        assert_ok(talus_pigs_solve(&solution, &games[g], &ctx), &ctx);
        for (int way = 0; way < 2; way++) {
            ctx.portable = way;
            assert_ok(talus_pigs_compare_thresholds(found[way], solution, thresholds,
                                                    TALUS_COUNT(thresholds), &ctx),
                      &ctx);
        }
        for (size_t i = 0; i < TALUS_COUNT(thresholds); i++) {
            char rival[20];
            snprintf(rival, sizeof rival, "hold:%u", thresholds[i]);
            const talus_pigs_comparison alone = match_of(&games[g], "optimal", rival);
            assert_near(found[0][i].wins_going_first, alone.wins_going_first, 1e-13);
            assert_near(found[0][i].wins_going_second, alone.wins_going_second, 1e-13);
            assert_near(found[0][i].wins, found[1][i].wins, 0);
        }
        talus_pigs_solution_free(solution);
    }
}

static void note_progress(void *reports, const char *stage, double fraction)
{
    (void)stage;
    (void)fraction;
    ++*(int *)reports;
}

static void a_game_too_long_to_follow_is_refused_before_it_is_followed(void **state)
{
    (void)state;
    const talus_pigs_game game = pig_to(200);
    talus_pigs_strategy *reckless = strategy_for(&game, "hold:200", NULL);
    int reports = 0;
    talus_ctx ctx = {.on_progress = note_progress, .user = &reports};
    talus_pigs_distribution turns;
    assert_int_equal(talus_pigs_game_length(&turns, reckless, reckless, &ctx),
                     TALUS_ERR_LIMIT);
    assert_int_equal(reports, 0);
    talus_pigs_strategy_free(reckless);
}

static void games_to_tell_follows_the_textbook_formula(void **state)
{
    (void)state;
    const talus_pigs_game game = pig_to(100);
    /* ((1.96 * 0.5 + 0.8416 * 0.4984) / 0.03992)^2, for a chance of 0.53992. */
    assert_near(match_of(&game, "optimal", "hold:20").games_to_tell, 1229, 0);
    assert_true(isinf(match_of(&game, "hold:20", "turn >= 20").games_to_tell));
}

static void endless_and_mismatched_games_are_refused(void **state)
{
    (void)state;
    const talus_pigs_game wiping = {100, 0, 0.5, 1, {{1, 0.5}}};
    const talus_pigs_game pig = pig_to(100);
    talus_pigs_strategy *doomed = strategy_for(&wiping, "hold:1", NULL);
    talus_pigs_strategy *other = strategy_for(&pig, "hold:1", NULL);
    talus_ctx ctx = {0};
    talus_pigs_comparison match;
    assert_int_equal(talus_pigs_compare(&match, doomed, doomed, &ctx), TALUS_ERR_LIMIT);
    assert_contains(ctx.message, "never ends");
    assert_int_equal(talus_pigs_compare(&match, doomed, other, &ctx), TALUS_ERR_INPUT);
    talus_pigs_simulation run;
    assert_int_equal(talus_pigs_simulate(&run, doomed, doomed, 1, 1, &ctx),
                     TALUS_ERR_LIMIT);
    ctx.should_cancel = talus_test_always_cancel;
    assert_int_equal(talus_pigs_simulate(&run, other, other, 100, 1, &ctx),
                     TALUS_ERR_CANCELLED);
    talus_pigs_strategy_free(doomed);
    talus_pigs_strategy_free(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_agree_with_brute_force),
        cmocka_unit_test(review_length_and_simulation_agree_with_the_match),
        cmocka_unit_test(a_turn_matches_a_hand_calculation),
        cmocka_unit_test(a_race_for_one_head_has_a_geometric_length),
        cmocka_unit_test(a_tournament_is_its_matches),
        cmocka_unit_test(no_threshold_beats_optimal_play),
        cmocka_unit_test(thresholds_tried_together_agree_with_single_matches),
        cmocka_unit_test(a_game_too_long_to_follow_is_refused_before_it_is_followed),
        cmocka_unit_test(games_to_tell_follows_the_textbook_formula),
        cmocka_unit_test(endless_and_mismatched_games_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
