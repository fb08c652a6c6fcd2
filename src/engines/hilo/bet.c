/* The side bet on the first card. */
#include "engines/hilo/bet.h"

#include <stdlib.h>

#include "base/context.h"
#include "engines/hilo/binomial.h"
#include "engines/hilo/deck.h"

static double all_miss(talus_hilo_bet bet, unsigned bettors, unsigned levels)
{
    if (bet.spread_guesses) {
        return bettors < levels ? (double)(levels - bettors) / levels : 0;
    }
    double chance = 1;
    for (double miss = (levels - 1.0) / levels; bettors > 0; bettors /= 2) {
        chance *= bettors % 2 ? miss : 1;
        miss *= miss;
    }
    return chance;
}

/* The bettors are alike, so each expects an equal part of what they win together. */
double talus_hilo_bet_value(talus_hilo_bet bet, unsigned levels)
{
    return (1 - all_miss(bet, bet.others + 1, levels)) / (bet.others + 1);
}

double talus_hilo_bet_leaves_game(talus_hilo_bet bet, unsigned levels)
{
    return bet.separate_prizes ? 1 : all_miss(bet, bet.others, levels);
}

/* `gains` are those of betting over playing, by the number of others who bet. */
static double mean_gain(double *weights, const double *gains, unsigned count,
                        double chance)
{
    const talus_hilo_span span = talus_hilo_binomial(weights, count - 1, chance);
    double gain = 0;
    for (unsigned others = span.first; others <= span.last; others++) {
        gain += weights[others] * gains[others];
    }
    return gain;
}

talus_status talus_hilo_bet_equilibrium(double *chance, talus_hilo_bet bet,
                                        unsigned levels, const double *wins,
                                        unsigned count, talus_ctx *ctx)
{
    double *gains = calloc(2 * (size_t)count, sizeof *gains);
    if (!gains) {
        return talus_fail_memory(ctx, "the side bet");
    }
    for (bet.others = 0; bet.others < count; bet.others++) {
        const double betting = talus_hilo_bet_value(bet, levels);
        const double playing =
            talus_hilo_bet_leaves_game(bet, levels) * wins[count - bet.others - 1];
        const bool are_equal = talus_hilo_better_call(betting, playing) == 0.5;
        gains[bet.others] = are_equal ? 0 : betting - playing;
    }
    double low = 0;
    double high = gains[0] > 0 ? 1 : 0;
    if (high > 0 && gains[count - 1] >= 0) {
        low = 1;
    }
    while (high - low > 1e-13) {
        const double middle = (low + high) / 2;
        *(mean_gain(gains + count, gains, count, middle) > 0 ? &low : &high) = middle;
    }
    free(gains);
    *chance = low;
    return TALUS_OK;
}
