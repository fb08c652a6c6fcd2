/*
 * Two players who share the dice and choose at the same time. While both stand, each turn
 * total is a two-by-two game, whose value may need both to toss for it. Once one has
 * held, the other plays on alone. Scores are in units here, and those past `last` count
 * as it.
 */
#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/dice/solver.h"

enum {
    QUADS = 4,
    LANES = 4 * QUADS,
    BLOCK = 48 /* scores on each side that one job takes */
};

typedef struct {
    const talus_dice_solver *solver;
    const talus_dice_node *node;
    size_t side;
    size_t last;
    size_t least_bank;
    const double *next; /* [my score][theirs], to me, when the next round begins */
    double *values;     /* the same for this round */
    bool uses_avx2;
} duel;

/* My chance if I roll or hold, as [mine][theirs], with 1 for a hold. */
typedef struct {
    double of[2][2];
} matrix;

static size_t gain_of(const duel *round, size_t offer)
{
    return round->solver->graph.options[offer].gain;
}

/* Sets rolls[total][lane]: I have `me` and roll on alone, against `them` + lane. */
TALUS_ALWAYS_INLINE void roll_alone_in_lanes(double *room, const duel *round, size_t me,
                                             size_t them, size_t lowest)
{
    const talus_dice_graph *graph = &round->solver->graph;
    const size_t top = round->last - me;
    talus_dice_quad *rolls = (talus_dice_quad *)(void *)room;
    talus_dice_quad *best = rolls + round->side * QUADS;
    const talus_dice_loose_quad *kept =
        (const talus_dice_loose_quad *)(round->next + me * round->side + them);
    const talus_dice_loose_quad *wiped =
        (const talus_dice_loose_quad *)(round->next + them);
    for (size_t total = top + graph->widest; total-- > lowest;) {
        const size_t banked = total < top ? me + total : round->last;
        const talus_dice_loose_quad *holds =
            (const talus_dice_loose_quad *)(round->next + banked * round->side + them);
        talus_dice_quad sum[QUADS];
        TALUS_DICE_EACH(q, QUADS)
        {
            sum[q] = total < top
                         ? round->node->bust * kept[q] + round->node->wipe * wiped[q]
                         : holds[q];
        }
        for (size_t i = 0; total < top && i < round->node->offer_count; i++) {
            const talus_dice_quad *next = best + (total + gain_of(round, i)) * QUADS;
            TALUS_DICE_EACH(q, QUADS)
            {
                sum[q] += graph->offers[i].chance * next[q];
            }
        }
        TALUS_DICE_EACH(q, QUADS)
        {
            if (total < top) {
                rolls[total * QUADS + q] = sum[q];
            }
            TALUS_DICE_RAISE(sum[q], holds[q]);
            best[total * QUADS + q] = sum[q];
        }
    }
}

TALUS_TARGET_AVX2 static void roll_alone_avx2(double *room, const duel *round, size_t me,
                                              size_t them, size_t lowest)
{
    roll_alone_in_lanes(room, round, me, them, lowest);
}

static void roll_alone(double *room, const duel *round, size_t me, size_t them,
                       size_t lowest)
{
    if (round->uses_avx2) {
        roll_alone_avx2(room, round, me, them, lowest);
    } else {
        roll_alone_in_lanes(room, round, me, them, lowest);
    }
}

static size_t room_size(const duel *round)
{
    return (2 * round->side + round->solver->graph.widest) * LANES;
}

/* Sets stays[them - first][total]: my chance if the other holds there, and I roll. */
static void list_stays(double *stays, double *room, const duel *round, size_t me,
                       size_t first, size_t end)
{
    for (size_t held = first; held < round->last; held += LANES) {
        const size_t lowest = held >= end ? held - end + 1 : 1;
        if (me + lowest >= round->last) {
            return;
        }
        roll_alone(room, round, me, held, lowest);
        for (size_t them = first; them < end; them++) {
            for (size_t lane = them >= held ? them + 1 - held : 0; lane < LANES; lane++) {
                const size_t total = held + lane - them;
                if (me + total < round->last) {
                    stays[(them - first) * round->side + total] =
                        room[total * LANES + lane];
                }
            }
        }
    }
}

static bool has_saddle(const matrix *game, double *value)
{
    const double(*of)[2] = game->of;
    const double rolling = of[0][0] < of[0][1] ? of[0][0] : of[0][1];
    const double holding = of[1][0] < of[1][1] ? of[1][0] : of[1][1];
    const double if_roll = of[0][0] > of[1][0] ? of[0][0] : of[1][0];
    const double if_hold = of[0][1] > of[1][1] ? of[0][1] : of[1][1];
    *value = rolling > holding ? rolling : holding;
    return (if_roll < if_hold ? if_roll : if_hold) - *value < 1e-14;
}

static double twist_of(const matrix *game)
{
    return game->of[0][0] + game->of[1][1] - game->of[0][1] - game->of[1][0];
}

typedef struct {
    size_t me;
    size_t them;
    const double *stays;
    const double *their_stays;
    double *worths; /* by total, with both standing */
} pair;

static double roll_together(const duel *round, const pair *both, size_t total,
                            bool is_safe)
{
    const talus_dice_node *node = round->node;
    double sum = 0;
    for (size_t i = 0; i < node->offer_count; i++) {
        sum += round->solver->graph.offers[i].chance *
               both->worths[total + gain_of(round, i)];
    }
    return is_safe ? sum / (1 - node->bust - node->wipe)
                   : sum + node->bust * round->next[both->me * round->side + both->them] +
                         node->wipe * round->next[0];
}

static double hold_together(const duel *round, const pair *both, size_t total)
{
    const size_t highest = both->me > both->them ? both->me : both->them;
    total = highest + total < round->last ? total : round->last - highest;
    return round->next[(both->me + total) * round->side + both->them + total];
}

static matrix matrix_at(const duel *round, const pair *both, size_t total)
{
    return (matrix){{{roll_together(round, both, total, false), both->stays[total]},
                     {1 - both->their_stays[total], hold_together(round, both, total)}}};
}

static double solve_pair(const duel *round, const pair *both)
{
    const size_t top = round->last - (both->me > both->them ? both->me : both->them);
    for (size_t total = top + round->solver->graph.widest; total > 0; total--) {
        double *worth = &both->worths[total];
        if (total >= top) {
            *worth = hold_together(round, both, total);
            continue;
        }
        const matrix game = matrix_at(round, both, total);
        const double(*of)[2] = game.of;
        if (total < round->least_bank) {
            *worth = of[0][0];
        } else if (!has_saddle(&game, worth)) {
            *worth = of[0][0] -
                     (of[0][0] - of[0][1]) * (of[0][0] - of[1][0]) / twist_of(&game);
        }
    }
    return roll_together(round, both, 0, round->solver->rules->game.safe_first_roll);
}

typedef struct {
    duel round;
    size_t blocks;
    size_t rows; /* of my scores to solve: all, or just 0 where only the lead matters */
    talus_dice_lanes rooms[TALUS_MAX_THREADS];
} sweep;

/* One block of my scores against one of theirs. The game is the same for both players. */
static talus_status solve_block(size_t index, void *state, talus_ctx *ctx)
{
    sweep *work = state;
    const duel *round = &work->round;
    const size_t side = round->side;
    const size_t first = index / work->blocks * BLOCK;
    const size_t their_first = index % work->blocks * BLOCK;
    const size_t end = first + BLOCK < work->rows ? first + BLOCK : work->rows;
    const size_t their_end = their_first + BLOCK < side ? their_first + BLOCK : side;
    if (their_first < first || first >= end) {
        return TALUS_OK;
    }
    talus_dice_lanes *room = &work->rooms[talus_job_thread()];
    if (!talus_dice_lanes_reserve(room,
                                  2 * room_size(round) + side * BLOCK * (BLOCK + 1))) {
        return talus_fail_memory(ctx, "a round");
    }
    double *stays = room->values + 2 * room_size(round);
    double *their_stays = stays + BLOCK * side;
    for (size_t them = their_first; them < their_end; them++) {
        list_stays(their_stays + (them - their_first) * BLOCK * side, room->values, round,
                   them, first, end);
    }
    for (size_t me = first; me < end; me++) {
        list_stays(stays, room->values, round, me, their_first, their_end);
        for (size_t them = me > their_first ? me : their_first; them < their_end;
             them++) {
            const pair both = {me, them, stays + (them - their_first) * side,
                               their_stays +
                                   ((them - their_first) * BLOCK + me - first) * side,
                               room->values + room_size(round)};
            const double worth = me == them ? 0.5 : solve_pair(round, &both);
            round->values[me * side + them] = worth;
            round->values[them * side + me] = 1 - worth;
        }
    }
    return TALUS_OK;
}

static duel duel_of(const talus_dice_solver *solver, size_t round, const talus_ctx *ctx)
{
    const size_t side = solver->layout.mine;
    double *values = solver->values + round * side * side;
    return (duel){.solver = solver,
                  .node = &solver->graph.nodes[1],
                  .side = side,
                  .last = side - 1,
                  .least_bank = talus_dice_units(solver->rules,
                                                 talus_dice_least_bank(solver->rules)),
                  .next = values + side * side,
                  .values = values,
                  .uses_avx2 = talus_use_avx2(ctx)};
}

talus_status talus_dice_solve_shared(talus_dice_solver *solver, talus_ctx *ctx)
{
    const size_t side = solver->layout.mine;
    const size_t rounds = (size_t)solver->rules->game.rounds;
    sweep *work = calloc(1, sizeof *work);
    if (!work) {
        return talus_fail_memory(ctx, "a round");
    }
    work->blocks = (side + BLOCK - 1) / BLOCK;
    work->rows = solver->rules->wipes ? side : 1;
    double *results = solver->values + rounds * side * side;
    for (size_t cell = 0; cell < side * side; cell++) {
        results[cell] = cell / side == cell % side ? 0.5 : cell / side > cell % side;
    }
    talus_status status = TALUS_OK;
    for (size_t round = rounds; status == TALUS_OK && round-- > 0;) {
        work->round = duel_of(solver, round, ctx);
        status =
            talus_run_jobs(solve_block, work, work->blocks * work->blocks, NULL, ctx);
        double *values = work->round.values;
        for (size_t cell = work->rows * side; cell < side * side; cell++) {
            values[cell] = cell % side == 0 ? values[cell] : values[cell - side - 1];
        }
        talus_progress(ctx, TALUS_DICE_STAGE, 1 - (double)round / (double)rounds);
    }
    for (size_t thread = 0; thread < TALUS_MAX_THREADS; thread++) {
        free(work->rooms[thread].block);
    }
    free(work);
    return status;
}

/* Against the other player's best mix, each of my choices that is ever right is as good.
 */
static void advise_by(talus_dice_advice *advice, const matrix *game)
{
    const double(*of)[2] = game->of;
    double value = 0;
    double their_share = fmax(of[0][1], of[1][1]) <= fmax(of[0][0], of[1][0]);
    bool holds = fmin(of[1][0], of[1][1]) >= fmin(of[0][0], of[0][1]);
    if (!has_saddle(game, &value)) {
        their_share = (of[0][0] - of[1][0]) / twist_of(game);
        advice->hold_share = (of[0][0] - of[0][1]) / twist_of(game);
        holds = advice->hold_share >= 0.5;
    }
    for (size_t i = 0; i < advice->count; i++) {
        const bool is_hold = advice->choices[i].action == TALUS_DICE_HOLD;
        advice->values[i] =
            of[is_hold][0] + their_share * (of[is_hold][1] - of[is_hold][0]);
        advice->best = is_hold == holds ? i : advice->best;
    }
}

talus_status talus_dice_advise_shared(talus_dice_advice *advice,
                                      talus_dice_adviser *adviser,
                                      const talus_dice_state *state, talus_ctx *ctx)
{
    const talus_dice_solver *solver = adviser->solver;
    const talus_dice_standing *standing = &state->standing;
    const duel round = duel_of(solver, standing->round, ctx);
    const size_t size = room_size(&round);
    if (!talus_dice_lanes_reserve(&adviser->room, 4 * size)) {
        return talus_fail_memory(ctx, "a round");
    }
    /* Near the end of the table, both scores move down: there the lead matters most. */
    const int32_t unit = solver->rules->unit;
    const int32_t own = standing->scores[standing->mover] / unit;
    const int32_t other = standing->scores[!standing->mover] / unit;
    const int32_t excess =
        solver->rules->wipes
            ? talus_dice_most(talus_dice_most(own, other) - (int32_t)round.last * 2 / 3,
                              0)
            : talus_dice_least(own, other);
    const size_t me = (size_t)talus_dice_least(talus_dice_most(own - excess, 0),
                                               (int32_t)round.last - 2);
    const size_t them = (size_t)talus_dice_least(talus_dice_most(other - excess, 0),
                                                 (int32_t)round.last - 2);
    const size_t most = round.last - 1 - (me > them || state->seated ? me : them);
    const size_t total =
        (size_t)(state->turn / unit) < most ? (size_t)(state->turn / unit) : most;
    double *room = adviser->room.values;
    matrix game;
    if (state->seated) {
        roll_alone(room, &round, me, them, total);
        const double hold = round.next[(me + total) * round.side + them];
        game = (matrix){{{room[total * LANES], room[total * LANES]}, {hold, hold}}};
    } else {
        const pair both = {me, them, room + size, room + 2 * size, room + 3 * size};
        if (adviser->count == 0 ||
            !talus_dice_same_turn(solver->rules, standing, adviser->standings)) {
            list_stays(room + size, room, &round, me, them, them + 1);
            list_stays(room + 2 * size, room, &round, them, me, me + 1);
            both.worths[0] = solve_pair(&round, &both);
            adviser->standings[0] = *standing;
            adviser->count = 1;
        }
        game = matrix_at(&round, &both, total);
        game.of[0][0] = total == 0 ? both.worths[0] : game.of[0][0];
    }
    if (advice->count < 2) {
        advice->value = advice->values[0] = game.of[0][0];
    } else {
        advise_by(advice, &game);
    }
    return TALUS_OK;
}
