/* Games played out roll by roll. Batch i draws from stream i, and all sums are whole. */
#include <talus/pigs/match.h>

#include <stdatomic.h>

#include "base/context.h"
#include "base/jobs.h"
#include "base/text.h"
#include "engines/pigs/board.h"
#include "math/statistics.h"

enum {
    BATCH = 2048, /* even, so that every batch starts with the same seat */
    MOST_TURNS = 1000000,
    TRIAL_GAMES = 300,
    GUIDE_BITS = 8
};

/* Outcomes are the scores, then a bust, then losing everything. */
typedef struct {
    const talus_pigs_strategy *sides[2];
    uint64_t games;
    uint64_t seed;
    uint64_t ends[TALUS_PIGS_MAX_SCORES + 2]; /* of each outcome's 63-bit draws */
    uint8_t guide[1 << GUIDE_BITS]; /* the first outcome that such top bits allow */
    _Atomic uint64_t wins[2];       /* of side 0, by who started */
    _Atomic uint64_t turns;
} simulation;

static void tabulate_outcomes(simulation *work)
{
    const talus_pigs_game *game = &work->sides[0]->game;
    const uint64_t all = UINT64_C(1) << 63;
    double below = 0;
    for (size_t k = 0; k <= game->score_count; k++) {
        below += k < game->score_count ? game->scores[k].chance : game->bust;
        work->ends[k] = below < 1 ? (uint64_t)(below * 0x1p63) : all;
    }
    work->ends[game->score_count + (game->lose_everything > 0)] = all;
    uint8_t outcome = 0;
    for (uint64_t top = 0; top < TALUS_COUNT(work->guide); top++) {
        while (work->ends[outcome] <= top << (63 - GUIDE_BITS)) {
            outcome++;
        }
        work->guide[top] = outcome;
    }
}

static size_t roll(const simulation *work, talus_rng *rng)
{
    const uint64_t draw = talus_rng_next(rng) >> 1;
    size_t outcome = work->guide[draw >> (63 - GUIDE_BITS)];
    while (work->ends[outcome] <= draw) {
        outcome++;
    }
    return outcome;
}

/* Returns the mover's score after the turn. */
static unsigned take_turn(const simulation *work, unsigned side, unsigned me,
                          unsigned them, talus_rng *rng)
{
    const talus_pigs_strategy *strategy = work->sides[side];
    const talus_pigs_game *game = &strategy->game;
    const talus_pigs_plan *plan = talus_pigs_plan_at(strategy, me, them);
    const bool counts_rolls = talus_pigs_counts_rolls(strategy);
    unsigned total = 0;
    for (unsigned rolls = 1;; rolls++) {
        const size_t outcome = roll(work, rng);
        if (outcome >= game->score_count) {
            return outcome == game->score_count ? me : 0;
        }
        total += game->scores[outcome].points;
        const talus_pigs_position now = {
            .me = me, .them = them, .turn = total, .rolls = rolls};
        if (!(counts_rolls ? talus_pigs_strategy_rolls(strategy, now)
                           : talus_pigs_plan_rolls(strategy, plan, total))) {
            return me + total;
        }
    }
}

static talus_status play_batch(size_t index, void *state, talus_ctx *ctx)
{
    simulation *work = state;
    const unsigned goal = work->sides[0]->game.goal;
    talus_rng rng;
    talus_rng_init(&rng, work->seed, index);
    uint64_t wins[2] = {0, 0};
    uint64_t turns = 0;
    for (uint64_t game = index * BATCH; game < (index + 1) * BATCH && game < work->games;
         game++) {
        unsigned scores[2] = {0, 0};
        unsigned side = game % 2 == 0;
        for (const uint64_t start = turns; scores[side] < goal; turns++) {
            if (turns - start == MOST_TURNS) {
                return talus_pigs_fail_endless(ctx);
            }
            if (turns % 65536 == 65535 && talus_cancelled(ctx)) {
                return talus_poll(ctx);
            }
            side = 1 - side;
            scores[side] = take_turn(work, side, scores[side], scores[1 - side], &rng);
        }
        wins[game % 2] += side == 0;
    }
    work->wins[0] += wins[0];
    work->wins[1] += wins[1];
    work->turns += turns;
    return TALUS_OK;
}

static talus_pigs_record record_of(uint64_t wins, uint64_t games)
{
    const talus_interval interval =
        talus_proportion_interval((double)wins, (double)games);
    return (talus_pigs_record){games, wins, interval.low, interval.high};
}

talus_status talus_pigs_simulate(talus_pigs_simulation *result,
                                 const talus_pigs_strategy *a,
                                 const talus_pigs_strategy *b, uint64_t games,
                                 uint64_t seed, talus_ctx *ctx)
{
    if (games < 1 || games > TALUS_PIGS_MAX_GAMES) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "choose 1 to %s games",
                          talus_count_format(TALUS_PIGS_MAX_GAMES).text);
    }
    TALUS_TRY(talus_pigs_check_same_game(a, b, ctx));
    simulation work = {.sides = {a, b}, .games = games, .seed = seed};
    tabulate_outcomes(&work);
    talus_status status = talus_run_jobs(
        play_batch, &work, (size_t)((games + BATCH - 1) / BATCH), "Playing", ctx);
    if (status == TALUS_OK) {
        *result = (talus_pigs_simulation){
            .going_first = record_of(work.wins[0], (games + 1) / 2),
            .going_second = record_of(work.wins[1], games / 2),
            .overall = record_of(work.wins[0] + work.wins[1], games),
            .turns = work.turns,
        };
    }
    return status;
}

bool talus_pigs_may_outlast(const talus_pigs_strategy *first,
                            const talus_pigs_strategy *second, unsigned turns)
{
    simulation work = {.sides = {first, second}};
    tabulate_outcomes(&work);
    talus_rng rng;
    talus_rng_init(&rng, 0, 0);
    for (unsigned game = 0; game < TRIAL_GAMES; game++) {
        unsigned scores[2] = {0, 0};
        for (unsigned turn = 0;
             scores[0] < first->game.goal && scores[1] < first->game.goal; turn++) {
            if (turn == turns) {
                return true;
            }
            const unsigned side = turn % 2;
            scores[side] = take_turn(&work, side, scores[side], scores[1 - side], &rng);
        }
    }
    return false;
}
