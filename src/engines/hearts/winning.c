#include "engines/hearts/winning.h"

#include "engines/hearts/exponential.h"

void talus_hearts_win_terms(double terms[SEATS][WIN_TERMS],
                            const talus_hearts_score totals[SEATS], unsigned hands_done,
                            const talus_hearts_rules *rules)
{
    const bool is_complex = rules->scoring == TALUS_HEARTS_COMPLEX;
    double sizes[SEATS];
    double largest = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        sizes[seat] = size_of(totals[seat], rules);
        largest = sizes[seat] > largest ? sizes[seat] : largest;
    }
    /* A lead counts for more as the end nears. A total grows by some 8 points a hand. */
    const double by_points = 1 + (rules->goal - largest) / 8;
    const double by_cap = rules->max_hands - hands_done;
    const double nearness = 1 / (by_points < by_cap ? by_points : by_cap);
    const double horizons[WIN_HORIZONS] = {1, sqrt(nearness), nearness};
    const double per_goal = 20.0 / (rules->goal > 100 ? rules->goal : 100);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        /* In twenties, so that the coefficients are near 1. */
        const double x = totals[seat].re * 0.05;
        const double y = totals[seat].im * 0.05;
        const double shapes[WIN_SHAPES] = {
            x,
            y,
            x * fabs(x) * per_goal,
            y * fabs(y) * per_goal,
            x * y * per_goal,
            is_complex ? sizes[seat] * 0.05 : 0,
            is_complex ? sqrt(x * x + y * y + 1) : 0,
        };
        for (unsigned i = 0; i < WIN_SHAPES; i++) {
            for (unsigned k = 0; k < WIN_HORIZONS; k++) {
                terms[seat][i * WIN_HORIZONS + k] = shapes[i] * horizons[k];
            }
        }
    }
}

void talus_hearts_win_chances(double chances[SEATS], const double coefficients[WIN_TERMS],
                              const talus_hearts_score totals[SEATS], unsigned hands_done,
                              const talus_hearts_rules *rules)
{
    const unsigned winners = talus_hearts_winners(totals, hands_done, rules);
    if (winners) {
        for (unsigned seat = 0; seat < SEATS; seat++) {
            chances[seat] = (double)(winners >> seat & 1) / talus_bit_count(winners);
        }
        return;
    }
    double terms[SEATS][WIN_TERMS];
    talus_hearts_win_terms(terms, totals, hands_done, rules);
    double merits[SEATS] = {0};
    double best = -INFINITY;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        for (unsigned i = 0; i < WIN_TERMS; i++) {
            merits[seat] += coefficients[i] * terms[seat][i];
        }
        best = merits[seat] > best ? merits[seat] : best;
    }
    double sum = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        chances[seat] = exponential(merits[seat] - best);
        sum += chances[seat];
    }
    for (unsigned seat = 0; seat < SEATS; seat++) {
        chances[seat] /= sum;
    }
}
