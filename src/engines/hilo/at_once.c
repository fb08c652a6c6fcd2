/* Rounds in which the rivals call independently, so that their count is binomial. */
#include <math.h>

#include "engines/hilo/round.h"

#define BALANCED 1e-14
#define MOST_STEPS 200

typedef struct {
    talus_hilo_stake higher;
    talus_hilo_stake lower;
} stakes;

/* Adds the case in which `higher` of the rivals call higher. */
static inline void add_case(stakes *sum, const talus_hilo_outlook *outlook,
                            unsigned players, unsigned higher, double weight)
{
    const unsigned lower = players - 1 - higher;
    if (lower == 0) {
        sum->higher.fate.all_higher += weight;
    } else {
        sum->higher.fate.split += weight;
        sum->higher.settled += weight * outlook->rows[TALUS_HILO_UP][higher];
    }
    if (higher == 0) {
        sum->lower.fate.all_lower += weight;
    } else {
        sum->lower.fate.split += weight;
        sum->lower.settled += weight * outlook->rows[TALUS_HILO_DOWN][lower];
    }
}

static stakes weigh_calls(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                          talus_hilo_turn turn, double chance)
{
    const unsigned unseen = turn.players - 1 - turn.higher - turn.lower;
    const talus_hilo_span span = talus_hilo_binomial(work->weights, unseen, chance);
    stakes sum = {0};
    for (unsigned k = span.first; k <= span.last; k++) {
        add_case(&sum, outlook, turn.players, turn.higher + k, work->weights[k]);
    }
    return sum;
}

static talus_hilo_choice choose(stakes calls, const talus_hilo_outlook *outlook,
                                unsigned players)
{
    const double if_higher = talus_hilo_worth(calls.higher, outlook, players - 1);
    const double if_lower = talus_hilo_worth(calls.lower, outlook, players - 1);
    return (talus_hilo_choice){.call_higher = talus_hilo_better_call(if_higher, if_lower),
                               .if_higher = if_higher,
                               .if_lower = if_lower};
}

talus_hilo_choice talus_hilo_reply(talus_hilo_work *work,
                                   const talus_hilo_outlook *outlook,
                                   talus_hilo_turn turn, double chance)
{
    return choose(weigh_calls(work, outlook, turn, chance), outlook, turn.players);
}

/* How much better higher is than lower, as a share of both; 0 within rounding. */
static double lean(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                   unsigned players, double chance)
{
    const talus_hilo_choice choice =
        talus_hilo_reply(work, outlook, (talus_hilo_turn){.players = players}, chance);
    const double gap = choice.if_higher - choice.if_lower;
    const double both = choice.if_higher + choice.if_lower;
    return fabs(gap) <= BALANCED * both ? 0 : gap / both;
}

/*
 * The chance that leaves a player with nothing to gain. In a large class that is the
 * balance point, so the search starts there, and goes on by the Illinois method.
 */
static double find_equilibrium(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                               unsigned players)
{
    double latest = talus_hilo_balance(outlook->odds);
    double latest_lean = lean(work, outlook, players, latest);
    if (latest_lean == 0) {
        return latest;
    }
    double other = latest_lean > 0 ? 1 : 0;
    double other_lean = lean(work, outlook, players, other);
    if (other_lean * latest_lean >= 0) {
        return other;
    }
    for (int step = 0; step < MOST_STEPS && latest_lean != 0; step++) {
        const double next =
            latest + (other - latest) * (latest_lean / (latest_lean - other_lean));
        if (next == latest) {
            break;
        }
        const double next_lean = lean(work, outlook, players, next);
        if (next_lean * latest_lean < 0) {
            other = latest;
            other_lean = latest_lean;
        } else {
            other_lean /= 2;
        }
        latest = next;
        latest_lean = next_lean;
    }
    return latest;
}

double talus_hilo_rival_chance(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                               talus_hilo_play play, unsigned players)
{
    if (play == TALUS_HILO_AT_ONCE) {
        return find_equilibrium(work, outlook, players);
    }
    return outlook->rival_chances ? outlook->rival_chances[players - 1]
                                  : outlook->crowd_chance;
}

static void add_play(talus_hilo_work *work, stakes calls, double call_higher,
                     double weight)
{
    const double higher = weight * call_higher;
    const double lower = weight * (1 - call_higher);
    work->call_higher += higher;
    work->settled[0] += higher * calls.higher.settled + lower * calls.lower.settled;
    work->fate.all_higher += higher * calls.higher.fate.all_higher;
    work->fate.all_lower += lower * calls.lower.fate.all_lower;
    work->fate.split += higher * calls.higher.fate.split + lower * calls.lower.fate.split;
}

void talus_hilo_solve_at_once(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                              talus_hilo_play play, unsigned players)
{
    const double chance = talus_hilo_rival_chance(work, outlook, play, players);
    work->call_higher = 0;
    work->settled[0] = 0;
    work->fate = (talus_hilo_fate){0};
    if (play != TALUS_HILO_REPLY_LAST) {
        const stakes calls =
            weigh_calls(work, outlook, (talus_hilo_turn){.players = players}, chance);
        const double call_higher = play == TALUS_HILO_AT_ONCE
                                       ? chance
                                       : choose(calls, outlook, players).call_higher;
        add_play(work, calls, call_higher, 1);
        return;
    }
    const talus_hilo_span span = talus_hilo_binomial(work->weights, players - 1, chance);
    for (unsigned higher = span.first; higher <= span.last; higher++) {
        stakes calls = {0};
        add_case(&calls, outlook, players, higher, 1);
        add_play(work, calls, choose(calls, outlook, players).call_higher,
                 work->weights[higher]);
    }
}
