/* Every rule flag and way of playing, against brute force and against simulation. */
#include <talus/hilo.h>

#include "engines/hilo/brute.h"
#include "support/testing.h"

typedef void (*game_check)(const talus_hilo_game *game, const talus_hilo_setup *setup);

static void expect_near(double got, double expected, double tolerance,
                        const talus_hilo_setup *setup)
{
    const talus_hilo_rules *rules = &setup->rules;
    require(fabs(got - expected) <= tolerance,
            "%.12f is not %.12f: levels %u, copies %u, ties %d, no winner %d, play %d, "
            "likelier %g",
            got, expected, rules->levels, rules->copies, (int)rules->ties,
            rules->no_winner, (int)setup->play, setup->crowd.shares[0]);
}

static void check_plays(talus_hilo_rules rules, unsigned players, game_check check)
{
    static const struct {
        talus_hilo_play play;
        const char *crowd;
        bool forgets;
    } plays[] = {
        {TALUS_HILO_AT_ONCE, "random", false},
        {TALUS_HILO_IN_TURN, "random", false},
        {TALUS_HILO_REPLY, "likelier", false},
        {TALUS_HILO_REPLY, "matching", true},
        {TALUS_HILO_REPLY_LAST, "likelier=2,matching=1,random=1", false},
    };
    for (size_t i = 0; i < TALUS_COUNT(plays); i++) {
        talus_ctx ctx = {0};
        talus_hilo_setup setup = {
            .rules = rules, .play = plays[i].play, .players = players};
        assert_ok(talus_hilo_crowd_parse(&setup.crowd, plays[i].crowd, &ctx), &ctx);
        setup.crowd.forgets = plays[i].forgets;
        talus_hilo_game *game = NULL;
        assert_ok(talus_hilo_game_new(&game, &setup, &ctx), &ctx);
        assert_true(talus_hilo_is_exact(game) && talus_hilo_residual(game) < 1e-12);
        check(game, &setup);
        talus_hilo_game_free(game);
    }
}

static void check_flags(unsigned levels, unsigned copies, unsigned players,
                        game_check check)
{
    for (unsigned flags = 0; flags < 6; flags++) {
        const talus_hilo_rules rules = {.levels = levels,
                                        .copies = copies,
                                        .ties = (talus_hilo_ties)(flags / 2),
                                        .no_winner = flags % 2,
                                        .ace_low = flags % 3 == 0};
        check_plays(rules, players, check);
    }
}

static void compare_advice(const talus_hilo_game *game, const brute_game *brute,
                           talus_hilo_turn turn)
{
    talus_ctx ctx = {0};
    talus_hilo_advice advice;
    assert_ok(talus_hilo_advise(&advice, game, turn, (talus_hilo_sampling){0}, &ctx),
              &ctx);
    expect_near(advice.win_if_higher.value, talus_test_hilo_call(brute, turn, true), 1e-9,
                &brute->setup);
    expect_near(advice.win_if_lower.value, talus_test_hilo_call(brute, turn, false), 1e-9,
                &brute->setup);
}

static void compare_with_brute_force(const talus_hilo_game *game,
                                     const talus_hilo_setup *setup)
{
    static brute_game brute;
    talus_test_hilo_solve(&brute, setup);
    talus_ctx ctx = {0};
    for (unsigned players = 2; players <= setup->players; players++) {
        talus_hilo_chance chances[BRUTE_PLAYERS];
        assert_ok(
            talus_hilo_chances(chances, game, players, (talus_hilo_sampling){0}, &ctx),
            &ctx);
        for (unsigned seat = 0; seat < (setup->play == TALUS_HILO_IN_TURN ? players : 1);
             seat++) {
            expect_near(chances[seat].value,
                        talus_test_hilo_chance(&brute, players, seat), 1e-9, setup);
        }
    }
    talus_hilo_turn turn = {.players = setup->players};
    for (turn.card = 1; turn.card <= setup->rules.levels; turn.card++) {
        for (turn.higher = 0; turn.higher < turn.players; turn.higher++) {
            for (turn.lower = 0; turn.higher + turn.lower < turn.players; turn.lower++) {
                compare_advice(game, &brute, turn);
            }
        }
    }
    if (setup->play == TALUS_HILO_AT_ONCE) {
        double gain = 1;
        assert_ok(talus_hilo_deviation_gain(&gain, game, &ctx), &ctx);
        expect_near(gain, 0, 1e-12, setup);
    }
}

static void games_with_replacement_match_brute_force(void **state)
{
    (void)state;
    for (unsigned levels = 2; levels <= BRUTE_LEVELS; levels++) {
        check_flags(levels, 0, 4, compare_with_brute_force);
    }
    check_plays((talus_hilo_rules){.levels = 5}, BRUTE_PLAYERS, compare_with_brute_force);
}

static void finite_decks_match_brute_force(void **state)
{
    (void)state;
    check_flags(2, 1, 3, compare_with_brute_force);
    check_flags(2, 4, 3, compare_with_brute_force);
    check_flags(3, 2, 4, compare_with_brute_force);
    check_flags(5, 1, 4, compare_with_brute_force);
}

static void expect_within(double solved, talus_hilo_chance sampled,
                          const talus_hilo_setup *setup)
{
    expect_near(solved, (sampled.low + sampled.high) / 2,
                (sampled.high - sampled.low) / 2 + 1e-12, setup);
}

static void compare_with_simulation(const talus_hilo_game *game,
                                    const talus_hilo_setup *setup)
{
    const talus_hilo_sampling sampling = {
        .games = 4000, .seed = 1, .confidence = 0.99999};
    talus_ctx ctx = {.threads = 1};
    talus_hilo_chance solved[BRUTE_PLAYERS];
    talus_hilo_chance sampled[BRUTE_PLAYERS];
    assert_ok(talus_hilo_chances(solved, game, setup->players, sampling, &ctx), &ctx);
    assert_ok(talus_hilo_simulate(sampled, game, setup->players, sampling, &ctx), &ctx);
    for (unsigned seat = 0;
         seat < (setup->play == TALUS_HILO_IN_TURN ? setup->players : 1); seat++) {
        expect_within(solved[seat].value, sampled[seat], setup);
    }
    const talus_hilo_turn turn = {.card = 2, .players = setup->players, .higher = 1};
    talus_hilo_advice advice;
    assert_ok(talus_hilo_advise(&advice, game, turn, sampling, &ctx), &ctx);
    assert_ok(talus_hilo_simulate_call(sampled, game, turn, false, sampling, &ctx), &ctx);
    expect_within(advice.win_if_lower.value, sampled[0], setup);
}

static void simulation_agrees(void **state)
{
    (void)state;
    check_flags(2, 0, 3, compare_with_simulation);
    check_flags(5, 0, 4, compare_with_simulation);
    check_flags(3, 2, 4, compare_with_simulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(games_with_replacement_match_brute_force),
        cmocka_unit_test(finite_decks_match_brute_force),
        cmocka_unit_test(simulation_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
