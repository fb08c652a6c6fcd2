/*
 * The chances move forward through the totals in order; or, for a rule that counts its
 * rolls, one throw at a time.
 */
#include "engines/dice/course.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/context.h"

#define MOST_SPOTS 20000000

static const double negligible = 1e-14;

typedef struct talus_dice_spot {
    uint64_t step;  /* at which the rest was set */
    uint32_t visit; /* its place among the next visits, plus 1; or 0 */
    bool holds;
} spot;

typedef struct {
    talus_dice_course *course;
    const talus_dice_strategy *strategy;
    const talus_dice_graph *graph;
    const talus_dice_rules *rules;
    const talus_dice_standing *standing;
    const talus_dice_adviser *adviser;
    size_t lane;
    bool counts_rolls;
    unsigned rolls;
    uint32_t least_bank;
    uint32_t exact_need; /* at which the turn ends whatever the player wants */
    bool has_memory;
} walk;

static talus_status make_room(talus_dice_course *course, const talus_dice_graph *graph,
                              uint32_t total, talus_ctx *ctx)
{
    if (total < course->totals) {
        return TALUS_OK;
    }
    const size_t totals = (size_t)total + total / 2 + 1;
    if ((double)totals * (double)graph->node_count > MOST_SPOTS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a turn of this strategy all but never ends");
    }
    spot *spots = realloc(course->spots, totals * graph->node_count * sizeof *spots);
    course->spots = spots ? spots : course->spots;
    double *banks = realloc(course->banks, totals * sizeof *banks);
    course->banks = banks ? banks : course->banks;
    if (!spots || !banks) {
        return talus_fail_memory(ctx, "a turn");
    }
    const size_t added = totals - course->totals;
    memset(spots + course->totals * graph->node_count, 0,
           added * graph->node_count * sizeof *spots);
    memset(banks + course->totals, 0, added * sizeof *banks);
    course->totals = (uint32_t)totals;
    return TALUS_OK;
}

static bool would_hold(const walk *turn, uint32_t total, uint32_t node)
{
    const talus_dice_node *at = &turn->graph->nodes[node];
    if (node == TALUS_DICE_HOLD_NODE || total >= turn->exact_need) {
        return true;
    }
    if (!at->may_hold || total < turn->least_bank) {
        return false;
    }
    if (turn->strategy->is_optimal) {
        const double hold =
            talus_dice_node_worth(turn->adviser, turn->lane, total, TALUS_DICE_HOLD_NODE);
        return talus_dice_node_worth(turn->adviser, turn->lane, total, node) <=
               hold + TALUS_DICE_ROUNDING * fabs(hold);
    }
    const talus_dice_moment now = {turn->standing, (int32_t)total * turn->rules->unit,
                                   turn->rolls, at->dice, at->moment};
    return talus_dice_strategy_holds(turn->strategy, &now);
}

static spot *spot_at(const walk *turn, uint32_t total, uint32_t node)
{
    spot *found = &turn->course->spots[total * turn->graph->node_count + node];
    if (found->step != turn->course->steps) {
        *found = (spot){turn->course->steps, 0, would_hold(turn, total, node)};
    }
    return found;
}

static void arrive(walk *turn, uint32_t total, uint32_t node, double chance,
                   bool must_roll)
{
    talus_dice_course *course = turn->course;
    spot *at = spot_at(turn, total, node);
    if (at->holds && (!must_roll || total >= turn->exact_need)) {
        *(total < turn->least_bank ? &course->bust : &course->banks[total]) += chance;
        course->highest = total > course->highest ? total : course->highest;
        return;
    }
    if (at->visit == 0) {
        talus_dice_visit *visits =
            talus_array_reserve(course->visits[1], &course->capacities[1],
                                course->counts[1] + 1, sizeof *visits);
        if (!visits) {
            turn->has_memory = false;
            return;
        }
        course->visits[1] = visits;
        visits[course->counts[1]++] = (talus_dice_visit){total, node, 0};
        at->visit = (uint32_t)course->counts[1];
    }
    course->visits[1][at->visit - 1].chance += chance;
}

static void take_offer(walk *turn, uint32_t total, const talus_dice_offer *offer,
                       double chance)
{
    const talus_dice_option *options = turn->graph->options + offer->first;
    size_t taken = 0;
    bool must_roll = false;
    if (offer->count > 1 && turn->strategy->is_optimal) {
        double best = -INFINITY;
        for (size_t i = 0; i < offer->count; i++) {
            const double worth = talus_dice_node_worth(
                turn->adviser, turn->lane, total + options[i].gain, options[i].node);
            taken = i == 0 || worth > best + TALUS_DICE_ROUNDING * fabs(best) ? i : taken;
            best = taken == i ? worth : best;
        }
    } else if (turn->rules->family == TALUS_DICE_HOW_MANY && options[0].gain == 0) {
        taken = talus_dice_strategy_throws(turn->strategy, turn->standing) -
                (size_t)turn->rules->game.fewest_dice;
        taken = offer->count > 1 ? taken : 0;
    } else if (offer->count > 1) {
        talus_dice_aside ways[1U << TALUS_DICE_MAX_HAND];
        for (size_t i = 0; i < offer->count; i++) {
            ways[i] = (talus_dice_aside){(int32_t)options[i].gain * turn->rules->unit,
                                         options[i].node};
        }
        size_t likeliest = 0;
        talus_dice_strategy_weighs(&taken, &likeliest, turn->strategy, turn->standing,
                                   (int32_t)total * turn->rules->unit, ways,
                                   offer->count);
        must_roll =
            !spot_at(turn, total + options[taken].gain, options[taken].node)->holds;
        taken = must_roll ? likeliest : taken;
    }
    arrive(turn, total + options[taken].gain, options[taken].node, chance, must_roll);
}

static talus_status roll_from(walk *turn, talus_dice_visit visit, talus_ctx *ctx)
{
    talus_dice_course *course = turn->course;
    const talus_dice_node *node = &turn->graph->nodes[visit.node];
    if (visit.chance < negligible) {
        return TALUS_OK;
    }
    TALUS_TRY(make_room(course, turn->graph, visit.total + turn->graph->widest, ctx));
    if (node->same > 0 &&
        (turn->counts_rolls || spot_at(turn, visit.total, node->loop)->holds)) {
        arrive(turn, visit.total, node->loop, visit.chance * node->same, false);
    } else {
        visit.chance /= 1 - node->same;
    }
    course->bust += visit.chance * node->bust;
    course->wipe += visit.chance * node->wipe;
    course->work += node->offer_count;
    for (size_t i = node->first_offer; i < node->first_offer + node->offer_count; i++) {
        const talus_dice_offer *offer = &turn->graph->offers[i];
        take_offer(turn, visit.total, offer, visit.chance * offer->chance);
    }
    return turn->has_memory ? TALUS_OK : talus_fail_memory(ctx, "a turn");
}

static talus_status go_by_rolls(walk *turn, talus_ctx *ctx)
{
    talus_dice_course *course = turn->course;
    while (course->counts[1] > 0) {
        talus_dice_visit *const now = course->visits[1];
        const size_t capacity = course->capacities[1];
        course->visits[1] = course->visits[0];
        course->capacities[1] = course->capacities[0];
        course->visits[0] = now;
        course->capacities[0] = capacity;
        course->counts[0] = course->counts[1];
        course->counts[1] = 0;
        course->steps++;
        turn->rolls += turn->graph->nodes[now->node].throws;
        for (size_t i = 0; i < course->counts[0]; i++) {
            TALUS_TRY(roll_from(turn, now[i], ctx));
        }
    }
    return TALUS_OK;
}

static talus_status go_by_totals(walk *turn, talus_ctx *ctx)
{
    const talus_dice_course *course = turn->course;
    const size_t nodes = turn->graph->node_count;
    for (size_t total = 0, done = 0; done < course->counts[1]; total++) {
        for (size_t node = nodes; node-- > 1;) {
            const spot at = course->spots[total * nodes + node];
            if (at.step == course->steps && at.visit > 0) {
                TALUS_TRY(roll_from(turn, course->visits[1][at.visit - 1], ctx));
                done++;
            }
        }
    }
    return TALUS_OK;
}

talus_status talus_dice_follow(talus_dice_course *course,
                               const talus_dice_strategy *strategy,
                               const talus_dice_standing *standing,
                               const talus_dice_adviser *adviser, size_t lane,
                               talus_ctx *ctx)
{
    const talus_dice_solver *solver = strategy->solver;
    const talus_dice_rules *rules = solver->rules;
    const int32_t need = rules->game.goal - standing->scores[standing->mover];
    walk turn = {.course = course,
                 .strategy = strategy,
                 .graph = &solver->graph,
                 .rules = rules,
                 .standing = standing,
                 .adviser = adviser,
                 .lane = lane,
                 .counts_rolls =
                     talus_dice_strategy_uses(strategy, TALUS_PIGS_HOLD_ROLLS),
                 .least_bank = talus_dice_units(rules, talus_dice_least_bank(rules)),
                 .exact_need = rules->game.ending == TALUS_DICE_EXACT
                                   ? talus_dice_units(rules, need)
                                   : UINT32_MAX,
                 .has_memory = true};
    const int32_t unthrown = strategy->is_optimal && talus_dice_book(rules)->no_dice
                                 ? talus_dice_no_dice_points(rules, standing)
                                 : 0;
    TALUS_TRY(make_room(course, turn.graph, (uint32_t)unthrown, ctx));
    memset(course->banks, 0, (course->highest + 1) * sizeof *course->banks);
    course->bust = course->wipe = 0;
    course->highest = 0;
    course->counts[1] = 0;
    course->steps++;
    const bool throws_none =
        unthrown > 0 &&
        talus_dice_worth_after(solver, standing, TALUS_DICE_BANKS, unthrown) >=
            talus_dice_node_worth(adviser, lane, 0, turn.graph->start) -
                TALUS_DICE_ROUNDING;
    arrive(&turn, throws_none ? (uint32_t)unthrown : 0,
           throws_none ? TALUS_DICE_HOLD_NODE : turn.graph->start, 1, false);
    TALUS_TRY((turn.counts_rolls ? go_by_rolls : go_by_totals)(&turn, ctx));
    return turn.has_memory ? TALUS_OK : talus_fail_memory(ctx, "a turn");
}

void talus_dice_course_clear(talus_dice_course *course)
{
    free(course->banks);
    free(course->spots);
    free(course->visits[0]);
    free(course->visits[1]);
}
