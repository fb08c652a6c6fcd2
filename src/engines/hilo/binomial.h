#ifndef TALUS_HILO_BINOMIAL_H
#define TALUS_HILO_BINOMIAL_H

typedef struct {
    unsigned first;
    unsigned last;
} talus_hilo_span;

/*
 * Sets weights[k] to the chance of k successes, over the span outside which a chance is
 * under 1e-19 of the largest. `weights` has room for trials + 1. Cost: sqrt(trials).
 */
talus_hilo_span talus_hilo_binomial(double *weights, unsigned trials, double chance);

#endif
