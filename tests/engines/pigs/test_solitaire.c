#include "brute_force.h"

#include "support/testing.h"

enum {
    GOAL = 25
};

/* One sweep of plain value iteration on the turns to go. Returns the largest change. */
static double sweep(double *turns, const talus_pigs_game *game, unsigned hold_at)
{
    double change = 0;
    for (unsigned me = GOAL; me-- > 0;) {
        double after_this_turn[GOAL] = {0};
        for (unsigned total = GOAL - me; total-- > 0;) {
            double roll = game->bust * turns[me] + game->lose_everything * turns[0];
            for (size_t k = 0; k < game->score_count; k++) {
                const unsigned next = total + game->scores[k].points;
                roll +=
                    me + next < GOAL ? game->scores[k].chance * after_this_turn[next] : 0;
            }
            const bool holds = hold_at > 0 ? total >= hold_at : turns[me + total] < roll;
            after_this_turn[total] = total > 0 && holds ? turns[me + total] : roll;
        }
        change = fmax(change, fabs(1 + after_this_turn[0] - turns[me]));
        turns[me] = 1 + after_this_turn[0];
    }
    return change;
}

static void turns_match_brute_force(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 60; number++) {
        const talus_pigs_game game = random_game(number, GOAL, 8);
        const unsigned hold_at = number % 2 * (1 + number % 7);
        double turns[GOAL] = {0};
        for (unsigned sweeps = 0; sweep(turns, &game, hold_at) > 1e-13; sweeps++) {
            require(sweeps < 100000, "brute force does not settle");
        }
        talus_ctx ctx = {0};
        talus_pigs_solitaire found;
        assert_ok(talus_pigs_solitaire_solve(&found, &game, hold_at, &ctx), &ctx);
        for (unsigned me = 0; me < GOAL; me++) {
            assert_near(found.turns[me], turns[me], 1e-10);
        }
    }
}

static void the_listed_choices_begin_with_the_threshold(void **state)
{
    (void)state;
    const talus_pigs_game game = pig_to(100);
    talus_ctx ctx = {0};
    talus_pigs_solitaire best;
    assert_ok(talus_pigs_solitaire_solve(&best, &game, 0, &ctx), &ctx);
    for (unsigned me = 0; me < game.goal; me++) {
        bool rolls[100];
        talus_pigs_solitaire_rolls(rolls, &best, &game, me);
        for (unsigned total = 0; total <= best.hold_at[me] && me + total < game.goal;
             total++) {
            assert_int_equal(rolls[total], total < best.hold_at[me]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(turns_match_brute_force),
        cmocka_unit_test(the_listed_choices_begin_with_the_threshold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
