/* The value of each choice in a solved game: only the values between turns are kept. */
#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/dice/solver.h"
#include "engines/dice/state.h"

talus_status talus_dice_adviser_new(talus_dice_adviser **adviser,
                                    const talus_dice_solver *solver, talus_ctx *ctx)
{
    if (!solver->values) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "the game has not been solved");
    }
    *adviser = calloc(1, sizeof **adviser);
    if (!*adviser) {
        return talus_fail_memory(ctx, "the advice");
    }
    (*adviser)->solver = solver;
    return TALUS_OK;
}

void talus_dice_adviser_free(talus_dice_adviser *adviser)
{
    if (adviser) {
        free(adviser->turns.rows.block);
        free(adviser->room.block);
        free(adviser);
    }
}

static talus_status load(talus_dice_adviser *adviser,
                         const talus_dice_standing *standings, size_t count,
                         uint32_t least_top, talus_ctx *ctx)
{
    adviser->count = 0;
    TALUS_TRY(talus_dice_work_out(&adviser->turns, adviser->solver, standings, count,
                                  least_top, ctx));
    for (; adviser->count < count; adviser->count++) {
        adviser->standings[adviser->count] = standings[adviser->count];
    }
    return TALUS_OK;
}

talus_status talus_dice_adviser_load(talus_dice_adviser *adviser,
                                     const talus_dice_standing *standings, size_t count,
                                     talus_ctx *ctx)
{
    adviser->turns.is_everywhere = false;
    return load(adviser, standings, count, 1, ctx);
}

double talus_dice_node_worth(const talus_dice_adviser *adviser, size_t lane,
                             uint32_t total, uint32_t node)
{
    const talus_dice_solver *solver = adviser->solver;
    const bool must_roll =
        node != TALUS_DICE_HOLD_NODE && !solver->graph.nodes[node].may_hold;
    if (total < adviser->turns.top + (must_roll ? 0 : solver->graph.widest)) {
        return talus_dice_turns_at(&adviser->turns, total, node)[lane];
    }
    return must_roll ? talus_dice_roll_worth(adviser, lane, total, node)
                     : talus_dice_worth_after(solver, &adviser->standings[lane],
                                              TALUS_DICE_BANKS,
                                              (int32_t)total * solver->rules->unit);
}

double talus_dice_roll_worth(const talus_dice_adviser *adviser, size_t lane,
                             uint32_t total, uint32_t node)
{
    const talus_dice_graph *graph = &adviser->solver->graph;
    const talus_dice_node *from = &graph->nodes[node];
    double worth =
        from->bust * adviser->turns.bust[lane] + from->wipe * adviser->turns.wipe[lane];
    for (size_t i = from->first_offer; i < from->first_offer + from->offer_count; i++) {
        const talus_dice_offer *offer = &graph->offers[i];
        double best = -INFINITY;
        for (size_t k = offer->first; k < offer->first + offer->count; k++) {
            const double own = talus_dice_node_worth(
                adviser, lane, total + graph->options[k].gain, graph->options[k].node);
            best = own > best ? own : best;
        }
        worth += offer->chance * best;
    }
    return from->same > 0 ? worth + from->same * talus_dice_node_worth(adviser, lane,
                                                                       total, from->loop)
                          : worth;
}

static talus_status find_lane(size_t *lane, talus_dice_adviser *adviser,
                              const talus_dice_standing *standing, int32_t turn,
                              talus_ctx *ctx)
{
    const talus_dice_solver *solver = adviser->solver;
    for (*lane = 0; *lane < adviser->count; ++*lane) {
        if (talus_dice_same_turn(solver->rules, standing, &adviser->standings[*lane])) {
            return TALUS_OK;
        }
    }
    *lane = 0;
    adviser->turns.is_everywhere = true;
    /* Only for points is rolling cut off where it might still be best. */
    const uint32_t ahead =
        solver->rules->game.aim == TALUS_DICE_POINTS ? solver->long_turn : 1;
    return load(adviser, standing, 1, talus_dice_units(solver->rules, turn) + ahead, ctx);
}

static talus_status advise_turn(talus_dice_advice *advice, talus_dice_adviser *adviser,
                                const talus_dice_state *state, talus_ctx *ctx)
{
    const talus_dice_solver *solver = adviser->solver;
    const talus_dice_rules *rules = solver->rules;
    size_t lane = 0;
    TALUS_TRY(find_lane(&lane, adviser, &state->standing, state->turn, ctx));
    /* A value counts this turn among those needed, or is just this turn's points. */
    const double offset = rules->game.aim == TALUS_DICE_TURNS ? 1
                          : talus_dice_has_no_end(rules)      ? state->standing.scores[0]
                                                              : 0;
    for (size_t i = 0; i < advice->count || i == 0; i++) {
        talus_dice_state after = *state;
        if (advice->count > 0) {
            talus_dice_choose(&after, advice->choices[i]);
        }
        const bool has_ended = after.standing.round != state->standing.round ||
                               after.standing.mover != state->standing.mover;
        const uint32_t node = has_ended ? 0 : talus_dice_node_of(&solver->graph, &after);
        if (!has_ended && node == TALUS_DICE_HOLD_NODE) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "no turn can leave the dice like that");
        }
        advice->value = advice->values[i] =
            (has_ended ? talus_dice_worth(solver, &after.standing, state->standing.mover)
                       : talus_dice_roll_worth(
                             adviser, lane, talus_dice_units(rules, after.turn), node)) -
            offset;
        /* One who can wait for ever may be sure to win. */
        if (talus_dice_may_wait(rules) && advice->value > 1 - TALUS_DICE_ROUNDING) {
            advice->value = advice->values[i] = 1;
        }
    }
    return TALUS_OK;
}

talus_status talus_dice_advise(talus_dice_advice *advice, talus_dice_adviser *adviser,
                               const talus_dice_state *state, talus_ctx *ctx)
{
    const talus_dice_rules *rules = state->rules;
    const unsigned mover = state->standing.mover;
    advice->count = talus_dice_list_choices(advice->choices, state);
    advice->best = 0;
    advice->hold_share = 0;
    if (state->standing.is_over) {
        advice->value = rules->family == TALUS_DICE_TILES
                            ? talus_dice_tiles_result(rules, state->sheets[mover].used)
                        : rules->game.aim == TALUS_DICE_TURNS
                            ? 0
                            : talus_dice_result(rules, &state->standing, mover);
        return TALUS_OK;
    }
    if (rules->family == TALUS_DICE_TILES) {
        talus_dice_advise_tiles(advice, adviser->solver, state);
    } else {
        TALUS_TRY((rules->family == TALUS_DICE_BOXES ? talus_dice_advise_boxes
                   : talus_dice_shares(rules)
                       ? talus_dice_advise_shared
                       : advise_turn)(advice, adviser, state, ctx));
    }
    for (size_t i = 1; i < advice->count && !talus_dice_shares(rules); i++) {
        const double best = advice->values[advice->best];
        advice->best = advice->values[i] > best + TALUS_DICE_ROUNDING * fabs(best)
                           ? i
                           : advice->best;
    }
    advice->value = advice->count > 0 ? advice->values[advice->best] : advice->value;
    if (talus_dice_aims_low(rules)) {
        advice->value = 0 - advice->value;
        for (size_t i = 0; i < advice->count; i++) {
            advice->values[i] = 0 - advice->values[i];
        }
    }
    return TALUS_OK;
}

/* Of a node that throws. With an exact goal, a throw that must pass it is lost too. */
static double risk_at(const talus_dice_solver *solver, const talus_dice_node *node,
                      const talus_dice_state *state)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_graph *graph = &solver->graph;
    const int32_t need = rules->game.goal - state->standing.scores[state->standing.mover];
    const int32_t room = need - state->turn - (need < talus_dice_least_bank(rules));
    double risk = node->bust + node->wipe;
    for (size_t i = 0; rules->game.ending == TALUS_DICE_EXACT && i < node->offer_count;
         i++) {
        const talus_dice_offer *offer = &graph->offers[node->first_offer + i];
        bool passes = true;
        for (size_t k = offer->first; k < offer->first + offer->count; k++) {
            passes &= (int32_t)graph->options[k].gain * rules->unit > room;
        }
        risk += passes ? offer->chance : 0;
    }
    return risk;
}

double talus_dice_risk(const talus_dice_solver *solver, const talus_dice_state *state)
{
    if (!talus_dice_pushes_luck(solver->rules) || !state->throw_due) {
        return NAN;
    }
    const talus_dice_graph *graph = &solver->graph;
    const talus_dice_node *node = &graph->nodes[talus_dice_node_of(graph, state)];
    double risk = node->throws ? risk_at(solver, node, state) : 0;
    for (size_t i = node->first_offer;
         !node->throws && i < node->first_offer + node->offer_count; i++) {
        const talus_dice_offer *drawn = &graph->offers[i];
        risk += drawn->chance *
                risk_at(solver, &graph->nodes[graph->options[drawn->first].node], state);
    }
    return risk > 1 - TALUS_DICE_ROUNDING ? 1 : risk;
}

/* With the other player standing, and then with them having held a little earlier. */
static talus_status shared_thresholds(int32_t *thresholds, talus_dice_adviser *adviser,
                                      const talus_dice_standing *standing, talus_ctx *ctx)
{
    const talus_dice_solver *solver = adviser->solver;
    talus_dice_advice advice;
    for (unsigned is_alone = 0; is_alone < 2; is_alone++) {
        talus_dice_state state = talus_dice_begin(solver->rules, 2);
        state.standing = *standing;
        state.throw_due = false;
        state.seated = (uint8_t)(is_alone << !standing->mover);
        thresholds[is_alone] = TALUS_DICE_NEVER;
        const int32_t unit = solver->rules->unit;
        for (state.turn = unit; state.turn < solver->size.score_limit / 2;
             state.turn += unit) {
            TALUS_TRY(talus_dice_advise(&advice, adviser, &state, ctx));
            if (advice.choices[advice.best].action == TALUS_DICE_HOLD) {
                thresholds[is_alone] = state.turn;
                break;
            }
        }
    }
    return TALUS_OK;
}

talus_status talus_dice_thresholds(int32_t *thresholds, talus_dice_adviser *adviser,
                                   const talus_dice_standing *standing, talus_ctx *ctx)
{
    const talus_dice_solver *solver = adviser->solver;
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_graph *graph = &solver->graph;
    if (talus_dice_shares(rules)) {
        return shared_thresholds(thresholds, adviser, standing, ctx);
    }
    size_t lane = 0;
    TALUS_TRY(find_lane(&lane, adviser, standing, 0, ctx));
    size_t open = graph->moment_count;
    for (size_t moment = 0; moment < open; moment++) {
        thresholds[moment] = TALUS_DICE_NEVER;
    }
    const bool stops_at_goal =
        rules->game.goal > 0 && !talus_dice_is_answered(rules, standing);
    const uint32_t end =
        stops_at_goal ? talus_dice_units(rules, rules->game.goal -
                                                    standing->scores[standing->mover])
        : rules->game.aim == TALUS_DICE_POINTS ? solver->long_turn / 2
                                               : adviser->turns.top + 1;
    for (uint32_t total = adviser->turns.least_bank; open > 0 && total < end; total++) {
        /* Where a moment has several nodes, as with a bag, they count alike. */
        double edges[TALUS_DICE_MAX_HAND] = {0};
        bool occurs[TALUS_DICE_MAX_HAND] = {0};
        const double hold =
            talus_dice_node_worth(adviser, lane, total, TALUS_DICE_HOLD_NODE);
        for (uint32_t n = 1; n < graph->node_count; n++) {
            const talus_dice_node *node = &graph->nodes[n];
            if (node->may_hold && node->first_total <= total &&
                thresholds[node->moment] == TALUS_DICE_NEVER) {
                edges[node->moment] +=
                    talus_dice_roll_worth(adviser, lane, total, n) - hold;
                occurs[node->moment] = true;
            }
        }
        for (size_t moment = 0; moment < graph->moment_count; moment++) {
            if (occurs[moment] && hold != 0 &&
                edges[moment] <= TALUS_DICE_ROUNDING * fabs(hold)) {
                thresholds[moment] = (int32_t)total * rules->unit;
                open--;
            }
        }
    }
    return TALUS_OK;
}
