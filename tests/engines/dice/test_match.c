/* Three routes to one value: the solver, a strategy followed forward, and thrown dice. */
#include <talus/pigs.h>

#include "engines/dice/games.h"
#include "math/statistics.h"
#include "support/testing.h"

#define SMALL_BAG                                                                        \
    "[game]\ndice = 2\nstrikes = 2\ngoal = 5\nending = finish round\ntie = play on\n"    \
    "[faces]\nGold = 1\nGem = 2\nEmpty = again\nTrap = strike\n"                         \
    "[bag]\nKind = 3, sides 3 1 1 1\nCruel = 2, sides 1 1 2 2\n"
#define SMALL_BOXES                                                                      \
    "[game]\ndice = 3\nsides = 4\nbonus = 9\nbonus at = 10\nextra = 7\njoker = forced\n" \
    "[boxes]\nOnes = every 1\nFours = every 4\nRun = run of 3, 9\nAll = a a a, "         \
    "12\nPair = a a\n"
#define LADDER_HOG                                                                       \
    "[game]\ndice = 1 to 4\ngoal = 20\nno dice = 1 + them % 4\n"                         \
    "[faces]\n1 = bust\n2 = 2\n3 = 3\n[jumps]\n4, 5 = 9\n"

static const char *const games[][2] = {
    {"pig", "goal = 30"},
    {"pig", "goal = 20|ending = exact|min bank = 4"},
    {"pig", "goal = 20|ending = exact|players = 1"},
    {"pig", "goal = 20|ending = last turn|tie = play on"},
    {"pig", "rounds = 2|weights = 3 1 1 0 0 0"},
    {"two-dice-pig", "rounds = 2|weights = 2 1 1 0 0 0"},
    {"pig", "rounds = 3|goal = 30|players = 1"},
    {"pig", "goal = 25|penalty = 6|penalty after = 2|lowest score = -6|players = 1"},
    {"retail", "goal = 30|ending = finish round"},
    {"two-dice-pig", "goal = 30|players = 1"},
    {"skunk", "rounds = 3|first roll = safe"},
    {"skunk", "rounds = 2|players = 2|min bank = 6|weights = 2 1 1 0 0 0"},
    {"hog", "goal = 30|dice = 2 to 6|bust points = 1"},
    {LADDER_HOG, ""},
    {"farkle", "goal = 400|ending = last turn|dice = 3"},
    {"farkle", "goal = 700|ending = exact|dice = 4"},
    {"zilch", "goal = 500|lowest score = -100|dice = 4"},
    {"zilch", "rounds = 3|players = 1|lowest score = -200|dice = 3"},
    {SMALL_BAG, ""},
    {SMALL_BAG, "refill = when short|rounds = 2|players = 1"},
    {SMALL_BOXES, ""},
    {"shut-the-box", "aim = least sum|one die = may|tiles = 7"},
};

enum {
    GAMES = 400
};

static talus_dice_record records[GAMES];

/* Four standard errors, with one fixed seed. */
static void require_sampled(const talus_dice_trial *trial, bool of_loss, double expected,
                            size_t index)
{
    talus_ctx ctx = {0};
    assert_ok(talus_dice_simulate(records, trial, &ctx), &ctx);
    talus_sample sample = {0};
    for (size_t i = 0; i < trial->games; i++) {
        talus_sample_add(&sample, of_loss ? records[i].loss : records[i].result);
    }
    const talus_interval interval = talus_sample_interval(&sample);
    require(fabs(sample.mean - expected) <= interval.high - interval.low + 1e-4,
            "game %zu: sampled %.5f, expected %.5f", index, sample.mean, expected);
}

static void thrown_dice_agree_with_every_solver(void **state)
{
    (void)state;
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        talus_ctx ctx = {0};
        talus_test_game game = talus_test_solve(games[i][0], games[i][1], &ctx);
        const bool is_duel = game.rules->game.players == 2;
        const bool has_rules =
            talus_dice_pushes_luck(game.rules) && !talus_dice_shares(game.rules);
        const char *const texts[] = {
            "optimal", "card",
            !has_rules                                  ? "card"
            : game.rules->family == TALUS_DICE_HOW_MANY ? "dice >= 2 + round % 2"
            : i == 2                                    ? "me + turn < 15"
            : game.rules->game.rounds > 0 || i == 0     ? "rolls >= 2 + round % 2"
                                                        : "rolls >= 3 or dice == 3"};
        talus_dice_strategy *made[3];
        for (size_t k = 0; k < 3; k++) {
            assert_ok(talus_dice_strategy_new(&made[k], game.solver, texts[k], &ctx),
                      &ctx);
        }
        talus_dice_trial trial = {
            .sides = {made[0], is_duel ? made[0] : NULL},
            .start = {.scores = {talus_dice_shares(game.rules) ? 4 : 0}},
            .games = GAMES,
            .seed = 1};
        const double best = talus_dice_value(game.solver, &trial.start, 0);
        require_sampled(&trial, false, best, i);
        /* An exact goal can leave a player alone stuck for good, unless they play their
         * best. */
        for (size_t k = i == 2 ? 2 : 1; has_rules && k < 3; k++) {
            double exact = 0;
            trial.sides[0] = made[k];
            trial.counts_loss = true;
            assert_ok(
                talus_dice_evaluate(&exact, made[k], trial.sides[1], &trial.start, &ctx),
                &ctx);
            require((talus_dice_aims_low(game.rules) ? best - exact : exact - best) <
                        1e-8,
                    "game %zu: %s beats best play", i, texts[k]);
            require_sampled(&trial, k == 1, k == 1 ? fabs(best - exact) : exact, i);
        }
        for (size_t k = 0; k < 3; k++) {
            talus_dice_strategy_free(made[k]);
        }
        talus_test_game_clear(&game);
    }
}

static void matches_agree_with_the_pigs_engine(void **state)
{
    (void)state;
    static const char *const pairs[][3] = {
        {"hold:12", "optimal", "hold:12"},
        {"rolls >= 3", "keep-pace", "rolls:3"},
        {"rolls >= 3 or turn >= 17", "rolls > them / 9", "rolls >= 3 or turn >= 17"},
        {"turn >= 9 + (them - me) / 3", "hold:8", "9 + (them - me) / 3"}};
    talus_ctx ctx = {0};
    talus_test_game game = talus_test_solve("two-dice-pig", "goal = 40", &ctx);
    talus_pigs_estimate estimate;
    assert_ok(talus_pigs_estimate_init(&estimate, game.rules->die, NULL,
                                       TALUS_PIGS_MODEL_BEST, 0, &ctx),
              &ctx);
    estimate.game.goal = 40;
    for (size_t i = 0; i < TALUS_COUNT(pairs); i++) {
        talus_dice_strategy *own[2];
        talus_pigs_strategy *theirs[2];
        for (size_t k = 0; k < 2; k++) {
            assert_ok(talus_dice_strategy_new(&own[k], game.solver, pairs[i][k], &ctx),
                      &ctx);
            assert_ok(talus_pigs_strategy_new(&theirs[k], &estimate.game, pairs[i][2 - k],
                                              NULL, &ctx),
                      &ctx);
        }
        double value = 0;
        talus_pigs_comparison match;
        assert_ok(
            talus_dice_evaluate(&value, own[0], own[1], &(talus_dice_standing){0}, &ctx),
            &ctx);
        assert_ok(talus_pigs_compare(&match, theirs[0], theirs[1], &ctx), &ctx);
        assert_near(value, match.wins_going_first, 1e-8);
        for (size_t k = 0; k < 2; k++) {
            talus_dice_strategy_free(own[k]);
            talus_pigs_strategy_free(theirs[k]);
        }
    }
    talus_test_game_clear(&game);
}

static void a_class_shares_its_dice(void **state)
{
    (void)state;
    static const char *const texts[] = {"optimal", "hold:10", "hold:10", "rolls:1"};
    static int32_t scores[GAMES][4];
    talus_ctx ctx = {0};
    talus_test_game game = talus_test_solve("skunk", "rounds = 3", &ctx);
    talus_dice_strategy *made[4];
    for (size_t k = 0; k < 4; k++) {
        assert_ok(talus_dice_strategy_new(&made[k], game.solver, texts[k], &ctx), &ctx);
    }
    const talus_dice_class members = {(const talus_dice_strategy *const *)made, 4, GAMES,
                                      1};
    assert_ok(talus_dice_play_class((int32_t *)scores, &members, &ctx), &ctx);
    for (size_t k = 0; k < 4; k++) {
        talus_sample sample = {0};
        for (size_t i = 0; i < GAMES; i++) {
            assert_int_equal(scores[i][1], scores[i][2]);
            talus_sample_add(&sample, scores[i][k]);
        }
        double exact = 0;
        assert_ok(
            talus_dice_evaluate(&exact, made[k], NULL, &(talus_dice_standing){0}, &ctx),
            &ctx);
        const talus_interval interval = talus_sample_interval(&sample);
        assert_near(sample.mean, exact, interval.high - interval.low);
        talus_dice_strategy_free(made[k]);
    }
    talus_test_game_clear(&game);
}

/* Along random games: what is written is read back, and advice agrees with its next step.
 */
static void moves_read_back_and_values_follow_on(void **state)
{
    (void)state;
    static talus_dice_advice advice;
    for (size_t i = 0; i < TALUS_COUNT(games); i++) {
        talus_ctx ctx = {0};
        talus_test_game game = talus_test_solve(games[i][0], games[i][1], &ctx);
        talus_dice_adviser *adviser = NULL;
        assert_ok(talus_dice_adviser_new(&adviser, game.solver, &ctx), &ctx);
        talus_rng rng;
        talus_rng_init(&rng, 1, i);
        talus_dice_state now = {.standing = {.is_over = true}};
        for (size_t move = 0; move < 150; move++) {
            now = now.standing.is_over
                      ? talus_dice_begin(game.rules, (unsigned)game.rules->game.players)
                      : now;
            if (now.throw_due) {
                const talus_dice_throw thrown = talus_dice_draw(&now, &rng);
                talus_dice_throw read;
                assert_ok(talus_dice_throw_parse(
                              &read, &now,
                              talus_dice_throw_format(game.rules, &thrown).text, &ctx),
                          &ctx);
                assert_memory_equal(&read, &thrown, sizeof read);
                talus_dice_land(&now, &thrown);
                continue;
            }
            assert_ok(talus_dice_advise(&advice, adviser, &now, &ctx), &ctx);
            const size_t pick = (size_t)talus_rng_below(&rng, advice.count);
            const double promised = advice.values[pick];
            const talus_dice_standing before = now.standing;
            talus_dice_choice read;
            assert_ok(talus_dice_choice_parse(
                          &read, &now,
                          talus_dice_choice_format(&now, advice.choices[pick]).text,
                          &ctx),
                      &ctx);
            assert_memory_equal(&read, &advice.choices[pick], sizeof read);
            talus_dice_choose(&now, read);
            assert_ok(talus_dice_advise(&advice, adviser, &now, &ctx), &ctx);
            const double next = now.standing.mover != before.mover ? 1 - advice.value
                                : game.rules->game.aim == TALUS_DICE_TURNS
                                    ? advice.value + (now.standing.round - before.round)
                                    : advice.value;
            require(talus_dice_shares(game.rules) || promised > 1e9 ||
                        fabs(next - promised) < 1e-7,
                    "game %zu: promised %.9f, then %.9f", i, promised, next);
        }
        talus_dice_adviser_free(adviser);
        talus_test_game_clear(&game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thrown_dice_agree_with_every_solver),
        cmocka_unit_test(matches_agree_with_the_pigs_engine),
        cmocka_unit_test(a_class_shares_its_dice),
        cmocka_unit_test(moves_read_back_and_values_follow_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
