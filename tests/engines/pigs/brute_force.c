#include "brute_force.h"

#include "support/testing.h"

static brute_table table;

static double value_of(const talus_pigs_game *game, brute_policy policy, unsigned side,
                       talus_pigs_position at)
{
    const double(*theirs)[BRUTE_GOAL][BRUTE_ROLLS + 1] =
        ((const brute_table *)&table)->wins[1 - side][at.them];
    const unsigned rolls = at.rolls + (at.rolls < BRUTE_ROLLS);
    double roll = game->bust * (1 - theirs[at.me][0][0]) +
                  game->lose_everything * (1 - theirs[0][0][0]);
    for (size_t k = 0; k < game->score_count; k++) {
        const unsigned turn = at.turn + game->scores[k].points;
        roll +=
            game->scores[k].chance *
            (at.me + turn >= game->goal ? 1
                                        : table.wins[side][at.me][at.them][turn][rolls]);
    }
    const double hold = 1 - theirs[at.me + at.turn][0][0];
    if (at.turn == 0) {
        return roll;
    }
    return !policy ? fmax(roll, hold) : policy(at) ? roll : hold;
}

static double sweep(const talus_pigs_game *game, brute_policy policy, unsigned side)
{
    double change = 0;
    for (unsigned pair = game->goal * game->goal; pair-- > 0;) {
        talus_pigs_position at = {.me = pair / game->goal, .them = pair % game->goal};
        for (at.turn = game->goal - at.me; at.turn-- > 0;) {
            for (at.rolls = 0; at.rolls <= BRUTE_ROLLS; at.rolls++) {
                double *cell = &table.wins[side][at.me][at.them][at.turn][at.rolls];
                const double value = value_of(game, policy, side, at);
                change = fmax(change, fabs(value - *cell));
                *cell = value;
            }
        }
    }
    return change;
}

const brute_table *brute_solve(const talus_pigs_game *game, brute_policy a,
                               brute_policy b)
{
    require(game->goal <= BRUTE_GOAL, "the goal is too high for brute force");
    memset(&table, 0, sizeof table);
    for (unsigned sweeps = 0; sweep(game, a, 0) + sweep(game, b, 1) > 1e-14; sweeps++) {
        require(sweeps < 100000, "brute force does not settle");
    }
    return &table;
}

talus_pigs_game pig_to(unsigned goal)
{
    talus_pigs_game game = {.goal = goal, .bust = 1.0 / 6};
    for (unsigned points = 2; points <= 6; points++) {
        game.scores[game.score_count++] = (talus_pigs_score){points, 1.0 / 6};
    }
    return game;
}

talus_pigs_game piglet_to(unsigned goal)
{
    return (talus_pigs_game){
        .goal = goal, .bust = 0.5, .score_count = 1, .scores = {{1, 0.5}}};
}

talus_pigs_game random_game(unsigned number, unsigned goal, unsigned widest)
{
    talus_rng rng;
    talus_rng_init(&rng, 2004, number);
    talus_pigs_game game = {
        .goal = goal,
        .bust = 0.05 + 0.45 * talus_rng_unit(&rng),
        .lose_everything = number % 3 == 2 ? 0.3 / goal * talus_rng_unit(&rng) : 0,
    };
    double sum = 0;
    for (unsigned points = 1; points <= widest; points++) {
        if (talus_rng_below(&rng, widest) < 3 || (points == widest && sum == 0)) {
            const double weight = (0.01 + talus_rng_unit(&rng)) / points;
            game.scores[game.score_count++] = (talus_pigs_score){points, weight};
            sum += weight;
        }
    }
    for (size_t k = 0; k < game.score_count; k++) {
        game.scores[k].chance *= (1 - game.bust - game.lose_everything) / sum;
    }
    return game;
}

talus_pigs_strategy *strategy_for(const talus_pigs_game *game, const char *text,
                                  const char *opponent)
{
    talus_ctx ctx = {0};
    talus_pigs_strategy *strategy = NULL;
    assert_ok(talus_pigs_strategy_new(&strategy, game, text, opponent, &ctx), &ctx);
    return strategy;
}
