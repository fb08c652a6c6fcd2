/* The worths between turns: where each is kept, and how they end a turn. */
#include <math.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/dice/solver.h"

static size_t clamp(int32_t index, size_t count)
{
    return index <= 0 ? 0 : (size_t)index < count ? (size_t)index : count - 1;
}

size_t talus_dice_cell_of(const talus_dice_solver *solver,
                          const talus_dice_standing *standing)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_layout *layout = &solver->layout;
    const unsigned mover = standing->mover;
    const size_t stage = rules->game.rounds == 0 ? (layout->stages > 1 && mover == 1)
                         : talus_dice_shares(rules)
                             ? standing->round
                             : standing->round * (size_t)rules->game.players + mover;
    int32_t me = standing->scores[mover] / rules->unit - layout->low;
    int32_t them = standing->scores[!mover] / rules->unit - layout->low;
    /* Past the table, the lead matters most. */
    const int32_t excess =
        layout->by_lead ? me + layout->low
        : layout->theirs > 1
            ? talus_dice_most(talus_dice_most(me, them) + 1 - (int32_t)layout->mine, 0)
            : 0;
    me -= excess;
    them -= excess;
    const size_t busts =
        (stage * layout->runs + standing->busts[mover]) * layout->their_runs +
        standing->busts[!mover];
    return (busts * layout->mine + clamp(me, layout->mine)) * layout->theirs +
           clamp(them, layout->theirs);
}

/* Takes off the lowest digit. */
static uint32_t take_digit(uint32_t *number, size_t base)
{
    const uint32_t digit = *number % (uint32_t)base;
    *number /= (uint32_t)base;
    return digit;
}

talus_dice_standing talus_dice_standing_of(const talus_dice_solver *solver, size_t cell)
{
    const talus_dice_layout *layout = &solver->layout;
    const talus_dice_rules *rules = solver->rules;
    uint32_t rest = (uint32_t)cell;
    const int32_t them = (int32_t)take_digit(&rest, layout->theirs) + layout->low;
    const int32_t me = (int32_t)take_digit(&rest, layout->mine) + layout->low;
    const uint32_t their_busts = take_digit(&rest, layout->their_runs);
    const uint32_t busts = take_digit(&rest, layout->runs);
    const size_t players = (size_t)rules->game.players;
    talus_dice_standing standing = {.mover = (uint8_t)take_digit(&rest, players)};
    standing.round = rest;
    standing.scores[standing.mover] = layout->by_lead ? 0 : me * rules->unit;
    standing.scores[!standing.mover] = players == 2 ? them * rules->unit : 0;
    standing.busts[standing.mover] = (uint8_t)busts;
    standing.busts[!standing.mover] = (uint8_t)their_busts;
    return standing;
}

bool talus_dice_same_turn(const talus_dice_rules *rules, const talus_dice_standing *a,
                          const talus_dice_standing *b)
{
    return a->scores[0] == b->scores[0] && a->scores[1] == b->scores[1] &&
           a->busts[0] == b->busts[0] && a->busts[1] == b->busts[1] &&
           a->mover == b->mover && a->is_last_turn == b->is_last_turn &&
           (rules->game.rounds == 0 || a->round == b->round);
}

static bool is_tie_break(const talus_dice_rules *rules,
                         const talus_dice_standing *standing)
{
    return rules->game.goal > 0 && standing->scores[standing->mover] >= rules->game.goal;
}

double talus_dice_worth(const talus_dice_solver *solver,
                        const talus_dice_standing *standing, unsigned seat)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_layout *layout = &solver->layout;
    if (standing->is_over) {
        return rules->game.aim == TALUS_DICE_TURNS
                   ? 0
                   : talus_dice_result(rules, standing, seat);
    }
    const int32_t me = standing->scores[standing->mover];
    const size_t index =
        standing->is_last_turn
            ? layout->cells +
                  clamp((standing->scores[!standing->mover] - me) / rules->unit,
                        layout->replies)
        : is_tie_break(rules, standing) ? layout->cells + layout->replies
                                        : talus_dice_cell_of(solver, standing);
    const double worth =
        solver->values[index] + (rules->game.aim == TALUS_DICE_POINTS ? me : 0);
    return seat == standing->mover ? worth : 1 - worth;
}

double talus_dice_worth_after(const talus_dice_solver *solver,
                              const talus_dice_standing *standing,
                              talus_dice_turn_end how, int32_t points)
{
    const talus_dice_standing after =
        talus_dice_end_turn(solver->rules, *standing, how, points);
    return talus_dice_worth(solver, &after, standing->mover);
}

bool talus_dice_is_stuck(const talus_dice_solver *solver,
                         const talus_dice_standing *standing)
{
    const talus_dice_rules *rules = solver->rules;
    bool is_stuck = solver->can_finish && !standing->is_over;
    for (int32_t seat = 0; is_stuck && seat < rules->game.players; seat++) {
        is_stuck = !solver->can_finish[talus_dice_units(
            rules, rules->game.goal - standing->scores[seat])];
    }
    return is_stuck;
}

/* In a plain race a player with more can copy one with less, and is home no later. */
static bool is_rising(const talus_dice_rules *rules)
{
    return rules->game.ending == TALUS_DICE_NOW && rules->game.rounds == 0 &&
           talus_dice_book(rules)->jump_count == 0;
}

/* A total from which holding is best, or which is as good as never reached. */
static uint32_t top_of(const talus_dice_solver *solver,
                       const talus_dice_standing *standing, double lost)
{
    const talus_dice_rules *rules = solver->rules;
    const int32_t me = standing->scores[standing->mover];
    const int32_t need = standing->is_last_turn
                             ? standing->scores[!standing->mover] + 1 - me
                         : rules->game.goal > 0 ? rules->game.goal - me
                                                : 0;
    uint32_t top =
        talus_dice_units(rules, talus_dice_most(need, talus_dice_least_bank(rules)));
    if (rules->family == TALUS_DICE_HOW_MANY) {
        return 1;
    }
    /* Where scores jump, a higher total may be worse to hold. */
    if (rules->game.aim == TALUS_DICE_POINTS ||
        (rules->game.goal == 0 && talus_dice_book(rules)->jump_count > 0)) {
        return top > solver->long_turn ? top : solver->long_turn;
    }
    uint32_t high = solver->long_turn;
    if (rules->game.goal > 0 && !talus_dice_is_answered(rules, standing)) {
        if (rules->game.players == 1 || !is_rising(rules)) {
            return top;
        }
        high = top;
        top = talus_dice_units(rules, talus_dice_least_bank(rules));
    }
    /* A roll can win no more than everything, and loses the turn at least this often. */
    const double enough = 1 - fmax(solver->graph.least_risk * (1 - lost), 1e-12);
    while (top < high) {
        const uint32_t middle = top + (high - top) / 2;
        if (talus_dice_worth_after(solver, standing, TALUS_DICE_BANKS,
                                   (int32_t)middle * rules->unit) < enough) {
            top = middle + 1;
        } else {
            high = middle;
        }
    }
    return top;
}

/* The very last turn of a match of rounds. */
static void judge_holds(double *holds, size_t stride, uint32_t end, int32_t behind)
{
    for (uint32_t total = 1; total < end; total++) {
        holds[total * stride] = (int32_t)total == behind ? 0.5 : (int32_t)total > behind;
    }
}

/* Most holds lead to neighbouring cells, which are copied. Returns the next total. */
static uint32_t copy_holds(double *holds, size_t stride, uint32_t end,
                           const talus_dice_solver *solver,
                           const talus_dice_standing *standing)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_layout *layout = &solver->layout;
    const talus_dice_standing next =
        talus_dice_end_turn(rules, *standing, TALUS_DICE_BANKS, rules->unit);
    const int32_t me = standing->scores[standing->mover] / rules->unit;
    const int32_t them = standing->scores[!standing->mover] / rules->unit;
    const int32_t count = (int32_t)layout->mine + layout->low;
    const bool has_rounds = rules->game.players == 2 && rules->game.rounds > 0;
    if (standing->is_last_turn || rules->game.aim == TALUS_DICE_POINTS ||
        talus_dice_book(rules)->jump_count > 0) {
        return 1;
    }
    if (has_rounds && next.is_over) {
        judge_holds(holds, stride, end, them - me);
        return end;
    }
    if (next.is_over || next.is_last_turn || layout->by_lead ||
        talus_dice_most(me + 1, them) >= count) {
        return 1;
    }
    const uint32_t room = (uint32_t)(count - me) < end ? (uint32_t)(count - me) : end;
    const double *cells = solver->values + talus_dice_cell_of(solver, &next);
    const double base = rules->game.players == 2;
    const double sign = 1 - 2 * base;
    for (uint32_t total = 1; total < room; total++) {
        holds[total * stride] = base + sign * cells[total - 1];
    }
    if (!has_rounds || room == end) {
        return room;
    }
    /* Past the table the lead is kept, by going along its edge. */
    const double *edge = cells + room - 2;
    for (uint32_t total = room; total < end; total++) {
        edge -= (int32_t)(total - room) < them - layout->low ? layout->theirs : 0;
        holds[total * stride] = 1 - *edge;
    }
    return end;
}

static void set_holds(talus_dice_turns *turns, size_t lane,
                      const talus_dice_solver *solver,
                      const talus_dice_standing *standing)
{
    const talus_dice_rules *rules = solver->rules;
    const size_t stride = solver->graph.node_count * turns->lanes;
    const uint32_t end = turns->top + solver->graph.widest;
    double *holds = turns->rows.values + lane;
    holds[0] = turns->bust[lane];
    /* Once a hold has won the game, so does any higher one. */
    const bool may_settle = rules->game.ending != TALUS_DICE_EXACT &&
                            rules->game.rounds == 0 &&
                            talus_dice_book(rules)->jump_count == 0;
    bool is_settled = false;
    double worth = 0;
    for (uint32_t total = copy_holds(holds, stride, end, solver, standing); total < end;
         total++) {
        if (!is_settled) {
            const talus_dice_standing after = talus_dice_end_turn(
                rules, *standing, TALUS_DICE_BANKS, (int32_t)total * rules->unit);
            worth = talus_dice_worth(solver, &after, standing->mover);
            is_settled = may_settle && after.is_over && after.winner == standing->mover;
        }
        holds[total * stride] = worth;
    }
}

talus_status talus_dice_work_out(talus_dice_turns *turns, const talus_dice_solver *solver,
                                 const talus_dice_standing *standings, size_t count,
                                 uint32_t least_top, talus_ctx *ctx)
{
    const talus_dice_rules *rules = solver->rules;
    uint32_t top = least_top;
    for (size_t lane = 0; lane < TALUS_DICE_MAX_LANES; lane++) {
        turns->bust[lane] = turns->wipe[lane] = 0;
    }
    for (size_t lane = 0; lane < count; lane++) {
        const talus_dice_standing *standing = &standings[lane];
        turns->bust[lane] = talus_dice_worth_after(solver, standing, TALUS_DICE_BUSTS, 0);
        turns->wipe[lane] =
            rules->wipes ? talus_dice_worth_after(solver, standing, TALUS_DICE_WIPES, 0)
                         : turns->bust[lane];
        const uint32_t own =
            top_of(solver, standing, fmax(turns->bust[lane], turns->wipe[lane]));
        top = own > top ? own : top;
    }
    TALUS_TRY(talus_dice_turns_prepare(turns, &solver->graph, count, top, ctx));
    turns->least_bank = talus_dice_units(rules, talus_dice_least_bank(rules));
    turns->is_rising = is_rising(rules);
    for (size_t lane = 0; lane < count; lane++) {
        set_holds(turns, lane, solver, &standings[lane]);
    }
    /* Spare lanes hold a worth that no roll improves on, so that they decide nothing. */
    for (uint32_t total = 0; count < turns->lanes && total < top + solver->graph.widest;
         total++) {
        for (size_t lane = count; lane < turns->lanes; lane++) {
            talus_dice_turns_at(turns, total, TALUS_DICE_HOLD_NODE)[lane] = 0;
        }
    }
    return talus_dice_turns_run(turns, ctx);
}

typedef struct {
    double *worths;
    talus_dice_workshop *shop;
    const talus_dice_standing *standings;
    size_t count;
} look;

static talus_status look_at_batch(size_t batch, void *state, talus_ctx *ctx)
{
    const look *work = state;
    const talus_dice_solver *solver = work->shop->solver;
    const talus_dice_rules *rules = solver->rules;
    talus_dice_turns *turns = &work->shop->turns[talus_job_thread() % TALUS_MAX_THREADS];
    const size_t lanes = solver->graph.lanes;
    const size_t first = batch * lanes;
    const size_t count = work->count - first < lanes ? work->count - first : lanes;
    TALUS_TRY(talus_dice_work_out(turns, solver, work->standings + first, count, 1, ctx));
    for (size_t lane = 0; lane < count; lane++) {
        const talus_dice_standing *standing = &work->standings[first + lane];
        double worth = talus_dice_turns_at(turns, 0, solver->graph.start)[lane];
        if (talus_dice_book(rules)->no_dice) {
            worth =
                fmax(worth,
                     talus_dice_worth_after(solver, standing, TALUS_DICE_BANKS,
                                            talus_dice_no_dice_points(rules, standing)));
        }
        /* The table keeps the points still to come, and counts the turn being taken. */
        work->worths[first + lane] = worth - (rules->game.aim == TALUS_DICE_POINTS
                                                  ? standing->scores[0]
                                                  : rules->game.aim == TALUS_DICE_TURNS);
    }
    return TALUS_OK;
}

talus_status talus_dice_look_ahead(double *worths, talus_dice_workshop *shop,
                                   const talus_dice_standing *standings, size_t count,
                                   talus_ctx *ctx)
{
    const talus_dice_graph *graph = &shop->solver->graph;
    const size_t batches = (count + graph->lanes - 1) / graph->lanes;
    const size_t threads = (size_t)talus_thread_count(ctx);
    look work = {.shop = shop, .standings = standings, .count = count};
    work.worths = worths;
    /* Threads that split one turn share its rows, which is slow, but beats idling. */
    if (threads > 1 && (graph->part_count < 4 || batches > threads)) {
        return talus_run_jobs(look_at_batch, &work, batches, NULL, ctx);
    }
    for (size_t batch = 0; batch < batches; batch++) {
        TALUS_TRY(talus_poll(ctx));
        TALUS_TRY(look_at_batch(batch, &work, ctx));
    }
    return TALUS_OK;
}
