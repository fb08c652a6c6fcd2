/* Random game trees, against the definitions played out with nothing simplified. */
#include <talus/random.h>

#include "calculator.h"

enum {
    GAMES = 220,
    MOST_OPTIONS = 3,
    DEEPEST = 5
};

/* Options are earlier games. */
typedef struct {
    size_t count[2];
    size_t option[2][MOST_OPTIONS];
    size_t depth;
    talus_cgt_game value;
} plain_game;

static plain_game games[GAMES];
static talus_rng rng;

static size_t pick(size_t bound)
{
    return (size_t)talus_rng_below(&rng, bound);
}

/* In an all-small game either both sides can move or neither can. */
static void make_games(uint64_t seed, bool all_small)
{
    talus_rng_init(&rng, seed, 0);
    games[0] = (plain_game){0};
    for (size_t i = 1; i < GAMES; i++) {
        plain_game game = {0};
        talus_cgt_game values[2][MOST_OPTIONS];
        for (size_t side = 0; side < 2; side++) {
            game.count[side] =
                all_small ? 1 + pick(MOST_OPTIONS) : pick(MOST_OPTIONS + 1);
            for (size_t j = 0; j < game.count[side]; j++) {
                size_t option = pick(i);
                while (games[option].depth == DEEPEST) {
                    option = pick(option);
                }
                game.option[side][j] = option;
                values[side][j] = games[option].value;
                game.depth = games[option].depth < game.depth ? game.depth
                                                              : games[option].depth + 1;
            }
        }
        assert_ok(talus_cgt_from_options(&game.value, calculator, values[0],
                                         game.count[0], values[1], game.count[1],
                                         &context),
                  &context);
        games[i] = game;
    }
}

/* Whether `side` wins games[g] - games[h] going first, from a table of earlier pairs. */
static bool wins_difference(uint8_t outcomes[GAMES][GAMES], size_t g, size_t h,
                            size_t side)
{
    bool wins = false;
    for (size_t j = 0; j < games[g].count[side]; j++) {
        wins |= !(outcomes[games[g].option[side][j]][h] >> !side & 1);
    }
    for (size_t j = 0; j < games[h].count[!side]; j++) {
        wins |= !(outcomes[g][games[h].option[!side][j]] >> !side & 1);
    }
    return wins;
}

static void order_and_equality_match_play(void **state)
{
    (void)state;
    static uint8_t outcomes[GAMES][GAMES];
    for (uint64_t seed = 0; seed < 4; seed++) {
        make_games(seed, seed % 2);
        for (size_t g = 0; g < GAMES; g++) {
            for (size_t h = 0; h < GAMES; h++) {
                outcomes[g][h] = (uint8_t)(wins_difference(outcomes, g, h, 0) |
                                           wins_difference(outcomes, g, h, 1) << 1);
                assert_int_equal(compared(games[g].value, games[h].value),
                                 outcomes[g][h]);
                assert_int_equal(games[g].value == games[h].value, outcomes[g][h] == 0);
                if ((g + h) % 16 == 0) {
                    const talus_cgt_game difference =
                        combined(games[g].value, TALUS_CGT_MINUS, games[h].value);
                    assert_int_equal(compared(difference, 0), outcomes[g][h]);
                }
            }
        }
    }
}

static talus_cgt_game any_game(void)
{
    return games[pick(GAMES)].value;
}

static talus_cgt_game plus(talus_cgt_game a, talus_cgt_game b)
{
    return combined(a, TALUS_CGT_PLUS, b);
}

/* Random trees are mostly numbers, so their sums with switches supply the hot games. */
static talus_cgt_game hot_game(void)
{
    const talus_cgt_game left =
        plus(any_game(), value_of("{%zu/4|%zu/2}", pick(24), pick(4)));
    const talus_cgt_game right =
        plus(any_game(), value_of("{%zu|-%zu/4}", pick(2), pick(16)));
    talus_cgt_game game = 0;
    assert_ok(talus_cgt_from_options(&game, calculator, &left, 1, &right, 1, &context),
              &context);
    return game;
}

static void games_form_a_group(void **state)
{
    (void)state;
    for (uint64_t seed = 10; seed < 14; seed++) {
        make_games(seed, seed % 2);
        for (int trial = 0; trial < 150; trial++) {
            const talus_cgt_game a = hot_game();
            const talus_cgt_game b = any_game();
            const talus_cgt_game c = any_game();
            assert_int_equal(plus(a, combined(0, TALUS_CGT_MINUS, a)), 0);
            assert_int_equal(plus(plus(a, b), c), plus(plus(c, b), a));
            assert_int_equal(combined(plus(a, b), TALUS_CGT_MINUS, b), a);
        }
    }
}

static void what_is_printed_reads_back(void **state)
{
    (void)state;
    static const char *const named[] = {
        "0",        "^<3>",        "v[3]*", "Tiny(2)",   "-3/4Miny({2|1})", "+-(1*)",
        "-1/2v3*5", "+-{2,{4|0}}", "^<2>*", "+-Tiny(1)", "+-{3|1}"};
    for (uint64_t seed = 20; seed < 24; seed++) {
        make_games(seed, seed % 2);
        for (int trial = 0; trial < 400; trial++) {
            const talus_cgt_game game =
                plus(trial % 3 ? any_game() : hot_game(),
                     value_of("%s", named[pick(TALUS_COUNT(named))]));
            require(value_of("%s", text_of(game)) == game, "%s", text_of(game));
        }
    }
}

static void cooling_is_linear_and_follows_the_thermograph(void **state)
{
    (void)state;
    make_games(30, false);
    for (int trial = 0; trial < 200; trial++) {
        const talus_cgt_game a = hot_game();
        const talus_cgt_game b = hot_game();
        const talus_cgt_game t = value_of("%zu/8", pick(24));
        assert_int_equal(combined(plus(a, b), TALUS_CGT_COOLED_BY, t),
                         plus(combined(a, TALUS_CGT_COOLED_BY, t),
                              combined(b, TALUS_CGT_COOLED_BY, t)));
        assert_int_equal(measured(plus(a, b), TALUS_CGT_MEAN),
                         plus(measured(a, TALUS_CGT_MEAN), measured(b, TALUS_CGT_MEAN)));
        talus_cgt_level *levels = NULL;
        size_t count = 0;
        assert_ok(talus_cgt_thermograph(&levels, &count, calculator, a, &context),
                  &context);
        for (size_t i = 0; i < count; i++) {
            const talus_cgt_game cooled =
                combined(a, TALUS_CGT_COOLED_BY, levels[i].temperature);
            assert_int_equal(measured(cooled, TALUS_CGT_LEFT_STOP), levels[i].wall[0]);
            assert_int_equal(measured(cooled, TALUS_CGT_RIGHT_STOP), levels[i].wall[1]);
        }
        assert_int_equal(levels[count - 1].wall[0], measured(a, TALUS_CGT_MEAN));
        free(levels);
    }
}

static void atomic_weights_add_and_two_ahead_wins(void **state)
{
    (void)state;
    make_games(40, true);
    for (int trial = 0; trial < 400; trial++) {
        const talus_cgt_game a = any_game();
        const talus_cgt_game b = any_game();
        const talus_cgt_game weight = measured(plus(a, b), TALUS_CGT_ATOMIC_WEIGHT);
        assert_int_equal(weight, plus(measured(a, TALUS_CGT_ATOMIC_WEIGHT),
                                      measured(b, TALUS_CGT_ATOMIC_WEIGHT)));
        if (compared(weight, value_of("2")) <= TALUS_CGT_POSITIVE) {
            assert_int_equal(compared(plus(a, b), 0), TALUS_CGT_POSITIVE);
        }
    }
}

static void a_birthday_is_one_more_than_its_latest_option(void **state)
{
    (void)state;
    make_games(50, false);
    for (int trial = 0; trial < 300; trial++) {
        const talus_cgt_game game =
            trial % 2 ? hot_game()
                      : value_of("%zu/8v%zu*%zu", pick(20), pick(4), pick(5));
        talus_cgt_game expected = 0;
        for (talus_cgt_side side = TALUS_CGT_LEFT; side <= TALUS_CGT_RIGHT; side++) {
            talus_cgt_game *options = NULL;
            size_t count = 0;
            assert_ok(
                talus_cgt_options(&options, &count, calculator, game, side, &context),
                &context);
            for (size_t i = 0; i < count; i++) {
                const talus_cgt_game day =
                    plus(measured(options[i], TALUS_CGT_BIRTHDAY), value_of("1"));
                expected = compared(day, expected) == TALUS_CGT_POSITIVE ? day : expected;
            }
            free(options);
        }
        assert_int_equal(measured(game, TALUS_CGT_BIRTHDAY), expected);
    }
}

static void a_fraction_is_a_game_only_if_dyadic(void **state)
{
    (void)state;
    mpq_t number;
    mpq_init(number);
    talus_cgt_game game = 0;
    mpq_set_si(number, -11, 8);
    assert_ok(talus_cgt_from_number(&game, calculator, number, &context), &context);
    assert_int_equal(game, value_of("{-3/2|-5/4}"));
    mpq_set_si(number, 1, 3);
    assert_int_equal(talus_cgt_from_number(&game, calculator, number, &context),
                     TALUS_ERR_INPUT);
    mpq_clear(number);
}

static void a_search_counts_its_steps(void **state)
{
    (void)state;
    const uint64_t before = talus_cgt_steps(calculator);
    value_of("domineering(3x4)");
    assert_true(talus_cgt_steps(calculator) > before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_and_equality_match_play),
        cmocka_unit_test(games_form_a_group),
        cmocka_unit_test(what_is_printed_reads_back),
        cmocka_unit_test(cooling_is_linear_and_follows_the_thermograph),
        cmocka_unit_test(atomic_weights_add_and_two_ahead_wins),
        cmocka_unit_test(a_birthday_is_one_more_than_its_latest_option),
        cmocka_unit_test(a_fraction_is_a_game_only_if_dyadic),
        cmocka_unit_test(a_search_counts_its_steps),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
