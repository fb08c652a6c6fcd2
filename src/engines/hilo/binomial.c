#include "engines/hilo/binomial.h"

#define NEGLIGIBLE 1e-19

/* Outwards from the mode by ratios, which neither overflows nor depends on libm. */
talus_hilo_span talus_hilo_binomial(double *weights, unsigned trials, double chance)
{
    const unsigned peak = (unsigned)((trials + 1) * chance);
    const unsigned mode = peak < trials ? peak : trials;
    talus_hilo_span span = {mode, mode};
    double total = weights[mode] = 1;
    for (double weight = 1; span.last < trials && weight > NEGLIGIBLE; span.last++) {
        weight *= (trials - span.last) * chance / ((span.last + 1) * (1 - chance));
        total += weights[span.last + 1] = weight;
    }
    for (double weight = 1; span.first > 0 && weight > NEGLIGIBLE; span.first--) {
        weight *= span.first * (1 - chance) / ((trials - span.first + 1) * chance);
        total += weights[span.first - 1] = weight;
    }
    const double scale = 1 / total;
    for (unsigned k = span.first; k <= span.last; k++) {
        weights[k] *= scale;
    }
    return span;
}
