/* How large a game that pushes its luck is, and where its scores may be cut off. */
#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/dice/solver.h"

typedef struct {
    uint32_t rare; /* totals that a turn reaches with a chance below 10^-8 and 10^-13 */
    uint32_t longest;
    double mean; /* with best play for points */
} turn_reach;

talus_status talus_dice_probe(talus_dice_turns *turns, const talus_dice_graph *graph,
                              uint32_t top, talus_ctx *ctx)
{
    TALUS_TRY(talus_dice_turns_prepare(turns, graph, 2, top, ctx));
    turns->least_bank = 1;
    for (uint32_t total = 0; total < top + graph->widest; total++) {
        double *holds = talus_dice_turns_at(turns, total, TALUS_DICE_HOLD_NODE);
        holds[0] = total >= top;
        holds[1] = total;
        holds[2] = holds[3] = 0;
    }
    TALUS_TRY(talus_dice_turns_run(turns, ctx));
    return talus_poll(ctx);
}

static talus_status measure_turn(turn_reach *reach, const talus_dice_solver *solver,
                                 talus_ctx *ctx)
{
    const talus_dice_graph *graph = &solver->graph;
    /* After a safe first roll, the node that goes on is the one that tells. */
    const uint32_t node = solver->rules->game.safe_first_roll ? 1 : graph->start;
    talus_dice_turns turns = {0};
    talus_status status = TALUS_OK;
    uint32_t top = solver->rules->family == TALUS_DICE_HOW_MANY ? graph->widest + 1 : 64;
    for (;; top *= 2) {
        status = talus_dice_probe(&turns, graph, top, ctx);
        if (status != TALUS_OK || talus_dice_turns_at(&turns, 0, node)[0] < 1e-13) {
            break;
        }
        if (top > TALUS_DICE_MAX_TOTAL) {
            status = talus_fail(
                ctx, TALUS_ERR_LIMIT,
                "a turn is lost so seldom that it can pass %s points, which "
                "is too long for this ending or aim",
                talus_count_format((uint64_t)top * (uint64_t)solver->rules->unit).text);
            break;
        }
    }
    *reach = (turn_reach){top, top, 0};
    if (status == TALUS_OK) {
        reach->mean = talus_dice_turns_at(&turns, 0, graph->start)[1];
    }
    for (uint32_t total = 0;
         status == TALUS_OK && total < top && !graph->nodes[node].only_opens; total++) {
        const double chance = talus_dice_turns_at(&turns, total, node)[0];
        const uint32_t gained = top - total + (node == graph->start ? 0 : graph->widest);
        reach->rare = chance < 1e-8 ? gained : reach->rare;
        reach->longest = chance < 1e-13 ? gained : reach->longest;
    }
    free(turns.rows.block);
    return status;
}

/* Which needs can be met exactly, by adding up totals that a turn can bank. */
static talus_status find_finishes(talus_dice_solver *solver, talus_ctx *ctx)
{
    const talus_dice_graph *graph = &solver->graph;
    const size_t goal = talus_dice_units(solver->rules, solver->rules->game.goal);
    const size_t least =
        talus_dice_units(solver->rules, talus_dice_least_bank(solver->rules));
    const size_t nodes = graph->node_count;
    const size_t window = graph->widest + 1;
    bool *reached = calloc(window * nodes + goal + 1, sizeof *reached);
    solver->can_finish = calloc(goal + 1, sizeof *solver->can_finish);
    if (!reached || !solver->can_finish) {
        free(reached);
        return talus_fail_memory(ctx, "the game");
    }
    bool *can_bank = reached + window * nodes;
    reached[graph->start] = solver->can_finish[0] = true;
    for (size_t total = 0; total <= goal; total++) {
        for (size_t n = nodes; n-- > 0;) {
            const talus_dice_node *node = &graph->nodes[n];
            bool *is_here = &reached[total % window * nodes + n];
            can_bank[total] |= *is_here && (n == TALUS_DICE_HOLD_NODE || node->may_hold);
            for (size_t i = 0; *is_here && i < node->offer_count; i++) {
                const talus_dice_offer *offer = &graph->offers[node->first_offer + i];
                for (size_t k = offer->first; k < offer->first + offer->count; k++) {
                    reached[(total + graph->options[k].gain) % window * nodes +
                            graph->options[k].node] = true;
                }
            }
            *is_here = false;
        }
        for (size_t last = least; last <= total && !solver->can_finish[total]; last++) {
            solver->can_finish[total] =
                can_bank[last] && solver->can_finish[total - last];
        }
    }
    free(reached);
    return solver->can_finish[goal]
               ? TALUS_OK
               : talus_fail(ctx, TALUS_ERR_INPUT, "no turns add up to exactly the goal");
}

static void shape_table(talus_dice_solver *solver, const turn_reach *reach)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_settings *game = &rules->game;
    const bool is_duel = game->players == 2;
    const size_t runs = (size_t)game->penalty_after;
    talus_dice_layout layout = {.stages = game->ending == TALUS_DICE_FINISH_ROUND ? 2 : 1,
                                .runs = runs,
                                .their_runs = is_duel ? runs : 1,
                                .low = game->lowest_score / rules->unit};
    int32_t end = (int32_t)talus_dice_units(rules, game->goal);
    if (game->rounds > 0) {
        /* Shared dice have a stage for each round, and one for the final scores. */
        layout.stages = (size_t)(talus_dice_shares(rules) ? game->rounds + 1
                                                          : game->rounds * game->players);
    }
    if (game->goal == 0) {
        /* One rare turn, on top of good ones in every round. */
        const double turn = 1.5 * reach->mean + talus_dice_units(rules, game->min_bank) +
                            talus_dice_units(rules, game->bust_points);
        const double rare =
            reach->rare * (rules->family == TALUS_DICE_HOW_MANY ? sqrt(game->rounds) : 1);
        end = (int32_t)fmin(rare + game->rounds * turn, 1e8) + 1;
        layout.by_lead = is_duel && !rules->scores_matter && !game->shared;
        layout.low = layout.by_lead ? 1 - end : layout.low;
        if (!is_duel && (!rules->scores_matter || game->rounds == 0)) {
            end = 1;
            layout.low = 0;
        }
        solver->size.score_limit = (int32_t)fmin((end - 1.0) * rules->unit, INT32_MAX);
    }
    layout.mine = layout.by_lead ? 1 : (size_t)(end - layout.low);
    layout.theirs = is_duel ? (size_t)(end - layout.low) : 1;
    const bool is_answered =
        game->ending == TALUS_DICE_LAST_TURN || game->ending == TALUS_DICE_FINISH_ROUND;
    layout.replies = is_answered ? reach->longest + 1 : 0;
    solver->layout = layout;
}

talus_status talus_dice_lay_out(talus_dice_solver *solver, talus_ctx *ctx)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_settings *game = &rules->game;
    turn_reach reach = {0};
    if (game->goal == 0 ||
        (game->ending != TALUS_DICE_NOW && game->ending != TALUS_DICE_EXACT)) {
        TALUS_TRY(measure_turn(&reach, solver, ctx));
    }
    solver->long_turn = reach.longest;
    solver->mean_turn = reach.mean;
    shape_table(solver, &reach);
    talus_dice_layout *layout = &solver->layout;
    const double cells = (double)(layout->stages * layout->runs * layout->their_runs) *
                         (double)layout->mine * (double)layout->theirs;
    const double totals = rules->family == TALUS_DICE_HOW_MANY ? 1
                          : game->goal == 0                    ? reach.longest / 2.0
                                                               : (double)layout->mine / 2;
    const double passes = game->rounds > 0 ? 1
                          : rules->wipes   ? 60
                          : game->penalty  ? 5
                                           : 3;
    solver->size.positions = cells;
    /* Where a position has too few neighbours to fill the lanes, they are paid for
     * anyway. */
    solver->size.steps = cells * passes *
                         (game->players == 1 && game->rounds == 0 ? 4 : 1) *
                         (totals * (double)(solver->graph.option_count + 30) +
                          solver->graph.widest * 30.0);
    /* A large graph does not fit the processor's caches, nor fill its lanes. */
    solver->size.steps *= solver->graph.lanes < TALUS_DICE_MAX_LANES ? 16 : 1;
    layout->cells = cells < 1e9 ? (size_t)cells : 0;
    /* The solver of shared dice reads a whole vector past the end of a row. */
    solver->value_count = layout->cells + layout->replies + 1 + TALUS_DICE_MAX_LANES;
    const bool can_stick = game->ending == TALUS_DICE_EXACT && !rules->scores_matter;
    return can_stick && layout->mine <= TALUS_DICE_MAX_TOTAL ? find_finishes(solver, ctx)
                                                             : TALUS_OK;
}
