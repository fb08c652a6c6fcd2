/*
 * An exact goal, in a game where a player picks how many dice to throw. Too many dice
 * pass the turn, so a player can avoid a risk by waiting for a long shot. Its chance may
 * be far below the rounding of a worth, and no iteration would settle. So the chance of
 * leaving a position is kept apart from that of staying, and the two are solved outright.
 */
#include <math.h>

#include "engines/dice/solver.h"

/* For each number of dice: the chance that it scores, and that times the worth after. */
typedef struct {
    size_t count;
    double chances[TALUS_DICE_MAX_THROWN];
    double worths[TALUS_DICE_MAX_THROWN];
} shots;

bool talus_dice_may_wait(const talus_dice_rules *rules)
{
    return rules->family == TALUS_DICE_HOW_MANY && rules->game.rounds == 0 &&
           rules->game.ending == TALUS_DICE_EXACT && !rules->scores_matter;
}

static void list_shots(shots *list, const talus_dice_solver *solver, size_t cell)
{
    const talus_dice_graph *graph = &solver->graph;
    const talus_dice_standing standing = talus_dice_standing_of(solver, cell);
    const bool is_duel = solver->rules->game.players == 2;
    const uint32_t need =
        talus_dice_units(solver->rules, solver->rules->game.goal - standing.scores[0]);
    /* The cells that a score leads to are neighbours. */
    const talus_dice_standing passed = {
        .scores = {standing.scores[0], standing.scores[1]}, .mover = is_duel};
    const double *after = solver->values + talus_dice_cell_of(solver, &passed);
    list->count = graph->start - 1;
    for (size_t i = 0; i < list->count; i++) {
        const talus_dice_node *node = &graph->nodes[i + 1];
        list->chances[i] = list->worths[i] = 0;
        for (size_t k = node->first_offer; k < node->first_offer + node->offer_count;
             k++) {
            const talus_dice_offer *offer = &graph->offers[k];
            const uint32_t gain = graph->options[offer->first].gain;
            if (gain <= need) {
                const double next = gain < need ? after[gain] : 0;
                list->chances[i] += offer->chance;
                list->worths[i] += next <= TALUS_DICE_ENDLESS
                                       ? -INFINITY
                                       : offer->chance * (is_duel ? 1 - next : next);
            }
        }
    }
}

/* What the best throw adds to the worth of passing. */
static double best_gain(const shots *list, double passing)
{
    double best = -INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        const double gain = list->worths[i] - list->chances[i] * passing;
        best = gain > best ? gain : best;
    }
    return best;
}

/* Zero where `passing` is right: what one player's turn adds, the other's takes back. */
static double imbalance(const shots *mine, const shots *theirs, double passing)
{
    const double gain = best_gain(mine, passing);
    return gain - best_gain(theirs, 1 - passing - gain);
}

void talus_dice_solve_waiting(const talus_dice_solver *solver, size_t cell,
                              size_t partner)
{
    shots mine;
    list_shots(&mine, solver, cell);
    if (solver->rules->game.players == 1) {
        double best = TALUS_DICE_ENDLESS;
        for (size_t i = 0; i < mine.count; i++) {
            if (mine.chances[i] > 0) {
                best = fmax(best, (mine.worths[i] - 1) / mine.chances[i]);
            }
        }
        solver->values[cell] = best;
        return;
    }
    shots theirs;
    list_shots(&theirs, solver, partner);
    /* The imbalance only falls. Its zero nearest a half counts endless play as a tie. */
    double near = 0.5;
    const double side = imbalance(&mine, &theirs, near);
    double far = side > 0 ? 1 : 0;
    for (int halving = 0; side != 0 && halving < 53; halving++) {
        const double middle = (near + far) / 2;
        const double own = imbalance(&mine, &theirs, middle);
        *((side > 0 ? own > 0 : own < 0) ? &near : &far) = middle;
    }
    const double passing = side != 0 ? far : near;
    solver->values[partner] = 1 - passing;
    solver->values[cell] = passing + best_gain(&mine, passing);
}
