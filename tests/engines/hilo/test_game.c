/* Laws that hold at full size, the side bet, and the limits. */
#include <talus/hilo.h>

#include "support/testing.h"

static const talus_hilo_sampling none = {0};

static talus_hilo_game *solve(talus_hilo_setup setup, const char *crowd)
{
    talus_ctx ctx = {0};
    talus_hilo_game *game = NULL;
    assert_ok(talus_hilo_crowd_parse(&setup.crowd, crowd, &ctx), &ctx);
    assert_ok(talus_hilo_game_new(&game, &setup, &ctx), &ctx);
    return game;
}

/* By hand: a 5 is level 4, with 9 levels above it and 3 below. */
static void the_simple_model_counts_you_and_follows_the_tie_rule(void **state)
{
    (void)state;
    static const struct {
        talus_hilo_ties ties;
        double higher;
        double lower;
    } cases[] = {{TALUS_HILO_TIES_WRONG, 9, 3},
                 {TALUS_HILO_TIES_LOWER, 9, 4},
                 {TALUS_HILO_TIES_HIGHER, 10, 3}};
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        const talus_hilo_rules rules = {.levels = 13, .ties = cases[i].ties};
        const talus_hilo_turn turn = {.card = 4, .players = 15, .higher = 4};
        talus_hilo_simple simple;
        assert_ok(
            talus_hilo_simple_model(&simple, turn, &rules, &(talus_hilo_seen){0}, &ctx),
            &ctx);
        assert_near(simple.win_if_higher, cases[i].higher / 13 / 5, 1e-15);
        assert_near(simple.win_if_lower, cases[i].lower / 13, 1e-15);
        assert_near(simple.balance, cases[i].higher / (cases[i].higher + cases[i].lower),
                    1e-15);
        assert_near(simple.call_higher, 0, 0);
    }
}

static void a_hundred_seats_share_one_prize(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_hilo_game *game = solve((talus_hilo_setup){.rules.levels = 13,
                                                     .play = TALUS_HILO_IN_TURN,
                                                     .players = 100},
                                  "random");
    talus_hilo_chance seats[100];
    assert_ok(talus_hilo_chances(seats, game, 100, none, &ctx), &ctx);
    double total = 0;
    for (size_t seat = 0; seat < TALUS_COUNT(seats); seat++) {
        total += seats[seat].value;
    }
    assert_near(total, 1, 1e-12);
    talus_hilo_game_free(game);
}

static void a_large_class_calls_at_the_balance_point(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_hilo_game *game =
        solve((talus_hilo_setup){.rules.levels = 13, .players = 1000}, "random");
    for (unsigned card = 1; card <= 13; card++) {
        talus_hilo_round round;
        assert_ok(talus_hilo_play_round(&round, NULL, game, card, 1000, &ctx), &ctx);
        assert_near(round.call_higher, (13 - card) / 12.0, 1e-12);
        assert_near(round.win, 0.001, 1e-15);
    }
    talus_hilo_game_free(game);
}

static void a_large_deck_is_sampled_until_few_cards_are_left(void **state)
{
    (void)state;
    talus_ctx ctx = {.threads = 1};
    talus_hilo_setup setup = {
        .rules = {.levels = 13, .copies = 4}, .play = TALUS_HILO_REPLY, .players = 5};
    talus_hilo_game *game = solve(setup, "likelier");
    assert_false(talus_hilo_is_exact(game));
    const talus_hilo_sampling sampling = {.games = 2000, .seed = 5, .confidence = 0.95};
    talus_hilo_chance one;
    talus_hilo_chance three;
    assert_ok(talus_hilo_chances(&one, game, 5, sampling, &ctx), &ctx);
    ctx.threads = 3;
    assert_ok(talus_hilo_chances(&three, game, 5, sampling, &ctx), &ctx);
    assert_near(one.value, three.value, 0);
    assert_near(one.high - one.low, 2 * 1.96 * sqrt(one.value * (1 - one.value) / 2000),
                0.001);
    talus_hilo_game_free(game);

    /* One card of each level is left, which is the game of a single suit. */
    for (size_t level = 0; level < 13; level++) {
        setup.seen.copies[level] = 3;
    }
    talus_hilo_game *rest = solve(setup, "likelier");
    setup.seen = (talus_hilo_seen){0};
    setup.rules.copies = 1;
    talus_hilo_game *suit = solve(setup, "likelier");
    assert_true(talus_hilo_is_exact(rest));
    assert_ok(talus_hilo_chances(&one, rest, 5, none, &ctx), &ctx);
    assert_ok(talus_hilo_chances(&three, suit, 5, none, &ctx), &ctx);
    assert_near(one.value, three.value, 0);
    talus_hilo_game_free(rest);
    talus_hilo_game_free(suit);
}

static talus_hilo_wager *weigh(const talus_hilo_game *game, talus_hilo_bet bet)
{
    talus_ctx ctx = {0};
    talus_hilo_wager *wager = NULL;
    assert_ok(talus_hilo_wager_new(&wager, game, bet, none, &ctx), &ctx);
    return wager;
}

/* By hand, with q = 12/13 the chance that a guess misses, and 12 players in the game. */
static void the_side_bet_matches_hand_sums_and_play(void **state)
{
    (void)state;
    const double q = 12.0 / 13;
    const struct {
        talus_hilo_bet bet;
        double if_bet;
        double if_play;
        unsigned break_even;
    } cases[] = {
        {{0}, 1.0 / 13, 1.0 / 12, 13},
        {{.others = 3}, (1 - pow(q, 4)) / 4, pow(q, 3) / 12, 14},
        {{.others = 3, .spread_guesses = true}, 1.0 / 13, 10.0 / 13 / 12, 13},
        {{.others = 3, .separate_prizes = true}, (1 - pow(q, 4)) / 4, 1.0 / 12, 17},
        {{.others = 19, .spread_guesses = true}, 1.0 / 20, 0, 0},
    };
    talus_ctx ctx = {0};
    talus_hilo_game *game =
        solve((talus_hilo_setup){.rules.levels = 13, .players = 12}, "random");
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        const talus_hilo_bet bet = cases[i].bet;
        talus_hilo_wager *wager = weigh(game, bet);
        assert_near(wager->if_bet, cases[i].if_bet, 1e-14);
        assert_near(wager->if_play.value, cases[i].if_play, 1e-14);
        assert_int_equal(wager->break_even, cases[i].break_even);
        talus_hilo_wager_free(wager);
        for (int you_bet = 0; you_bet < 2; you_bet++) {
            talus_hilo_chance played;
            assert_ok(
                talus_hilo_simulate_bet(&played, game, 12 + bet.others, bet, you_bet,
                                        (talus_hilo_sampling){20000, 1, 0.9999}, &ctx),
                &ctx);
            const double expected = you_bet ? cases[i].if_bet : cases[i].if_play;
            assert_true(played.low <= expected && expected <= played.high);
        }
    }
    talus_hilo_game_free(game);
}

/* Someone always wins, so at the equilibrium of a class of 15 a bet is worth 1/15. */
static void the_betting_equilibrium_leaves_nothing_to_gain(void **state)
{
    (void)state;
    talus_hilo_game *game =
        solve((talus_hilo_setup){.rules.levels = 13, .players = 15}, "random");
    talus_hilo_wager *wager = weigh(game, (talus_hilo_bet){0});
    const double bets = wager->equilibrium;
    const double bettors_win = 1 - pow(1 - bets / 13, 15);
    assert_near(bettors_win / (15 * bets), 1.0 / 15, 1e-8);
    talus_hilo_wager_free(wager);
    talus_hilo_game_free(game);
}

static void limits_and_cancellation_are_honoured(void **state)
{
    (void)state;
    static const talus_hilo_setup too_large[] = {
        {.rules.levels = 1, .players = 2},
        {.rules.levels = 101, .players = 2},
        {.rules = {.levels = 13, .copies = 101}, .players = 2},
        {.rules.levels = 13, .players = 10001},
        {.rules.levels = 13, .players = 301, .play = TALUS_HILO_IN_TURN},
    };
    talus_hilo_game *game = NULL;
    talus_ctx ctx = {0};
    for (size_t i = 0; i < TALUS_COUNT(too_large); i++) {
        assert_int_equal(talus_hilo_game_new(&game, &too_large[i], &ctx),
                         TALUS_ERR_LIMIT);
    }
    const talus_hilo_setup setup = {.rules.levels = 13, .players = 1000};
    ctx.memory_limit = 1000;
    assert_int_equal(talus_hilo_game_new(&game, &setup, &ctx), TALUS_ERR_LIMIT);
    ctx = (talus_ctx){.should_cancel = talus_test_always_cancel};
    assert_int_equal(talus_hilo_game_new(&game, &setup, &ctx), TALUS_ERR_CANCELLED);
    assert_null(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_simple_model_counts_you_and_follows_the_tie_rule),
        cmocka_unit_test(a_hundred_seats_share_one_prize),
        cmocka_unit_test(a_large_class_calls_at_the_balance_point),
        cmocka_unit_test(a_large_deck_is_sampled_until_few_cards_are_left),
        cmocka_unit_test(the_side_bet_matches_hand_sums_and_play),
        cmocka_unit_test(the_betting_equilibrium_leaves_nothing_to_gain),
        cmocka_unit_test(limits_and_cancellation_are_honoured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
