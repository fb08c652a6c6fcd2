/* Distributions and intervals. Each function converges to about 1e-12. */
#ifndef TALUS_MATH_STATISTICS_H
#define TALUS_MATH_STATISTICS_H

#include <talus/random.h>

/* The 97.5% point of the standard normal: a 95% interval is this many errors wide. */
#define TALUS_Z_95 1.959963984540054

typedef struct {
    double low;
    double high;
} talus_interval;

/* Added from first to last. */
double talus_sum(const double *values, size_t count);

/* Into ascending order. */
void talus_sort_reals(double *values, size_t count);

/* The chance of a chi-square statistic at least this large; 1 with no freedom. */
double talus_chi_square_p_value(double statistic, double degrees_of_freedom);

/* The distribution function of Beta(a, b), and its inverse, for a, b > 0. */
double talus_beta_cdf(double x, double a, double b);
double talus_beta_quantile(double probability, double a, double b);

/* The exact p-value of so many successes: twice the smaller tail, or 1. */
double talus_binomial_p_value(double successes, double trials, double chance);

/* Wilson's 95% interval for a proportion; [0, 1] with no trials. */
talus_interval talus_proportion_interval(double successes, double trials);

/* A running mean and spread (Welford). Start at {0}. */
typedef struct {
    double count;
    double mean;
    double squared_deviations;
} talus_sample;

void talus_sample_add(talus_sample *sample, double value);

/* Student's 95% interval for the mean; unbounded with fewer than two values. */
talus_interval talus_sample_interval(const talus_sample *sample);

/* One draw from Dirichlet(weights). A weight of 0 gives a share of 0. */
void talus_dirichlet_draw(double *shares, const double *weights, size_t count,
                          talus_rng *rng);

#endif
