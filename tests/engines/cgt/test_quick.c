/* The quick search against values, which come by another route, on any number of threads.
 */
#include <stdio.h>
#include <talus/random.h>

#include "calculator.h"

static void winners_match_values(void **state)
{
    (void)state;
    static const struct {
        const char *ruleset;
        int rows;
        int columns;
        const char *letters;
        int trials;
    } families[] = {
        {"domineering", 6, 6, "..#", 12},  {"domineering", 10, 4, "..#", 6},
        {"domineering", 10, 10, ".#", 40}, {"toads", 1, 15, "TTFF.", 60},
        {"toads", 1, 28, "TTTTFFFF.", 30}, {"amazons", 4, 4, ".....####xo", 4},
        {"nogo", 4, 4, "...xo", 4},        {"nogo", 2, 7, "...xo", 8},
    };
    for (size_t i = 0; i < TALUS_COUNT(families); i++) {
        talus_rng rng;
        talus_rng_init(&rng, 19, i);
        for (int trial = 0; trial < families[i].trials; trial++) {
            char board[128] = {0};
            const int stride = families[i].columns + 1;
            for (int cell = 0; cell + 1 < families[i].rows * stride; cell++) {
                const char *letters =
                    cell % stride == stride - 1 ? "|" : families[i].letters;
                board[cell] = letters[talus_rng_below(&rng, strlen(letters))];
            }
            talus_cgt_game value = 0;
            talus_cgt_set_effort(calculator, 1);
            const talus_status status = talus_cgt_position_value(
                &value, calculator, families[i].ruleset, board, &context);
            talus_cgt_set_effort(calculator, 0);
            trial -= status == TALUS_ERR_INPUT; /* a NoGo block with no liberty */
            context.portable = trial % 2;
            for (talus_cgt_side side = 0; side < 2 && status == TALUS_OK; side++) {
                bool wins = false;
                assert_ok(talus_cgt_position_wins(&wins, calculator, families[i].ruleset,
                                                  board, side, &context),
                          &context);
                require(wins == (compared(value, 0) >> side & 1), "%s %s, side %d",
                        families[i].ruleset, board, (int)side);
            }
        }
    }
}

/* Domineering from Breuker, Uiterwijk and van den Herik (2000), and NoGo by its value. */
static void published_winners_and_their_moves_ignore_the_threads(void **state)
{
    static const struct {
        const char *game;
        talus_cgt_outcome outcome;
    } cases[] = {
        {"domineering(6x6)", TALUS_CGT_FUZZY},
        {"domineering(7x7)", TALUS_CGT_FUZZY},
        {"-domineering(6x7)", TALUS_CGT_NEGATIVE},
        {"domineering(8x5)", TALUS_CGT_POSITIVE},
        {"nogo(3x4)", TALUS_CGT_ZERO},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        last_result results[2];
        for (unsigned run = 0; run < 2; run++) {
            close_calculator(state);
            assert_int_equal(open_calculator(state), 0);
            context.threads = 1 + run;
            results[run] = result_of(cases[i].game, true);
            require(results[run].outcome == cases[i].outcome, "%s", cases[i].game);
        }
        assert_memory_equal(results[0].moves, results[1].moves, sizeof results[0].moves);
    }
}

static void a_search_is_held_to_its_effort_and_memory(void **state)
{
    close_calculator(state);
    assert_int_equal(open_calculator(state), 0);
    bool wins = true;
    talus_cgt_set_effort(calculator, 1);
    assert_int_equal(
        talus_cgt_position_wins(&wins, calculator, "domineering", "8x8", 0, &context),
        TALUS_ERR_LIMIT);
    close_calculator(state);
    assert_int_equal(open_calculator(state), 0);
    context.memory_limit = 1500000;
    assert_ok(talus_cgt_position_wins(&wins, calculator, "nogo", "3x4", 0, &context),
              &context);
    assert_false(wins);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(winners_match_values),
        cmocka_unit_test(published_winners_and_their_moves_ignore_the_threads),
        cmocka_unit_test(a_search_is_held_to_its_effort_and_memory),
    };
    return cmocka_run_group_tests(tests, open_calculator, close_calculator);
}
