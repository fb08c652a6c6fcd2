/* Plain value iteration replays the published plans, and tries to beat them. */
#include "brute_force.h"

#include "support/testing.h"

typedef struct {
    const talus_pigs_game *game;
    const talus_pigs_party *party;
    unsigned players;
    size_t positions;
    bool deviates;
    double *wins; /* one player's chance, as [scores from the mover's on][seats to go] */
} replay;

/* The chance once the mover has banked `score`. `others` numbers the other scores. */
static double after_turn(const replay *work, size_t others, unsigned score,
                         unsigned seats)
{
    if (score >= work->game->goal) {
        return seats == 0;
    }
    return work->wins[(others * work->game->goal + score) * work->players +
                      (seats + work->players - 1) % work->players];
}

static double value_turn(const replay *work, const bool *rolls, size_t others,
                         unsigned me, unsigned seats)
{
    const talus_pigs_game *game = work->game;
    double values[TALUS_PIGS_MAX_PARTY_GOAL] = {0};
    const double ending = game->bust * after_turn(work, others, me, seats) +
                          game->lose_everything * after_turn(work, others, 0, seats);
    for (unsigned total = game->goal - me; total-- > 0;) {
        double roll = ending;
        for (size_t k = 0; k < game->score_count; k++) {
            const unsigned next = total + game->scores[k].points;
            roll += game->scores[k].chance *
                    (me + next < game->goal ? values[next] : seats == 0);
        }
        const double hold = after_turn(work, others, me + total, seats);
        const bool chooses = work->deviates && seats == 0;
        values[total] =
            total == 0 || (chooses ? roll > hold : rolls[total]) ? roll : hold;
    }
    return values[0];
}

static double sweep(const replay *work)
{
    const unsigned goal = work->game->goal;
    double change = 0;
    for (size_t position = work->positions; position-- > 0;) {
        unsigned scores[TALUS_PIGS_MAX_PLAYERS] = {0};
        for (size_t seat = work->players, rest = position; seat-- > 0; rest /= goal) {
            scores[seat] = (unsigned)(rest % goal);
        }
        talus_pigs_party_turn turn;
        talus_pigs_party_plans(&turn, work->party, scores);
        const size_t others = position - scores[0] * work->positions / goal;
        for (unsigned seats = 0; seats < work->players; seats++) {
            double value = value_turn(work, turn.rolls[0], others, scores[0], seats);
            if (turn.second_chance > 0) {
                value +=
                    turn.second_chance *
                    (value_turn(work, turn.rolls[1], others, scores[0], seats) - value);
            }
            change =
                fmax(change, fabs(value - work->wins[position * work->players + seats]));
            work->wins[position * work->players + seats] = value;
        }
    }
    return change;
}

static void settle(const replay *work)
{
    for (unsigned sweeps = 0; sweep(work) > 1e-13; sweeps++) {
        require(sweeps < 10000, "brute force does not settle");
    }
}

/* Returns the number of positions that draw lots. */
static uint64_t check_equilibrium(talus_pigs_game game, unsigned players)
{
    talus_ctx ctx = {.threads = 1};
    talus_pigs_party *party = NULL;
    assert_ok(talus_pigs_party_solve(&party, &game, players, &ctx), &ctx);
    const talus_pigs_party_summary summary = talus_pigs_party_summarise(party);
    const size_t count = summary.positions * players;
    double *wins = calloc(2 * count, sizeof *wins);
    assert_non_null(wins);
    replay work = {&game, party, players, summary.positions, false, wins};
    settle(&work);
    work.wins = memcpy(wins + count, wins, count * sizeof *wins);
    work.deviates = true;
    settle(&work);
    double sum = 0;
    for (unsigned seat = 0; seat < players; seat++) {
        assert_near(summary.wins[seat], wins[seat], 1e-10);
        assert_near(summary.gains[seat], 0, 1e-10);
        sum += summary.wins[seat];
    }
    assert_near(sum, 1, 1e-10);
    for (size_t i = 0; i < count; i++) {
        assert_near(work.wins[i], wins[i], 1e-10);
    }
    free(wins);
    talus_pigs_party_free(party);
    return summary.mixed;
}

static void nobody_gains_by_deviating_anywhere(void **state)
{
    (void)state;
    for (unsigned number = 0; number < 6; number++) {
        check_equilibrium(random_game(number, 9, 3), 3);
        check_equilibrium(random_game(number + 6, 5, 2), 4);
    }
    check_equilibrium(piglet_to(8), 3);
}

static void players_draw_lots_where_no_pure_plan_is_stable(void **state)
{
    (void)state;
    assert_true(check_equilibrium(random_game(5, 8, 3), 3) > 0);
    assert_true(check_equilibrium(random_game(63, 17, 3), 3) > 0);
    assert_true(check_equilibrium(random_game(33, 9, 3), 4) > 0);
}

static void a_race_for_one_head_goes_four_to_two_to_one(void **state)
{
    (void)state;
    const talus_pigs_game game = piglet_to(1);
    talus_ctx ctx = {0};
    talus_pigs_party *party = NULL;
    assert_ok(talus_pigs_party_solve(&party, &game, 3, &ctx), &ctx);
    for (unsigned seat = 0; seat < 3; seat++) {
        assert_near(talus_pigs_party_summarise(party).wins[seat], (4 >> seat) / 7.0,
                    1e-15);
    }
    talus_pigs_party_free(party);
}

static void large_tables_are_refused_at_once(void **state)
{
    (void)state;
    talus_pigs_party *party = NULL;
    talus_pigs_game game = pig_to(101);
    talus_ctx ctx = {.memory_limit = 1000000000};
    assert_int_equal(talus_pigs_party_solve(&party, &game, 5, &ctx), TALUS_ERR_LIMIT);
    assert_int_equal(talus_pigs_party_solve(&party, &game, 4, &ctx), TALUS_ERR_LIMIT);
    assert_contains(ctx.message, "at most 100");
    game.goal = 100;
    assert_int_equal(talus_pigs_party_solve(&party, &game, 4, &ctx), TALUS_ERR_LIMIT);
    assert_contains(ctx.message, "GB");
    ctx.should_cancel = talus_test_always_cancel;
    assert_int_equal(talus_pigs_party_solve(&party, &game, 3, &ctx), TALUS_ERR_CANCELLED);
    assert_null(party);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_gains_by_deviating_anywhere),
        cmocka_unit_test(players_draw_lots_where_no_pure_plan_is_stable),
        cmocka_unit_test(a_race_for_one_head_goes_four_to_two_to_one),
        cmocka_unit_test(large_tables_are_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
