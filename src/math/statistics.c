#include "math/statistics.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TWO_PI 6.283185307179586
#define MAX_TERMS 10000000
#define NEARLY_ZERO 1e-300

/* Past this in both shapes, a skewed normal matches the beta distribution to 1e-12. */
#define NORMAL_SHAPE 1e11

/*
 * log Gamma(z) less Stirling's approximation of it. Working with this remainder, after
 * Loader (2000), avoids subtracting huge logarithms, and lgamma, which writes a global.
 */
static double stirling_remainder(double z)
{
    double shifts = 0;
    while (z < 16) {
        shifts += (z + 0.5) * (z < 1 ? log1p(z) - log(z) : log1p(1 / z)) - 1;
        z += 1;
    }
    const double w = 1 / (z * z);
    const double series =
        1.0 / 12 - w * (1.0 / 360 - w * (1.0 / 1260 - w * (1.0 / 1680 - w / 1188)));
    return shifts + series / z;
}

/* count log(count / mean) + mean - count, with no cancellation when the two are close. */
static double deviance(double count, double mean)
{
    const double v = (count - mean) / (count + mean);
    if (fabs(v) > 0.1) {
        const double ratio = count / mean;
        return count * (isnormal(ratio) ? log(ratio) : log(count) - log(mean)) + mean -
               count;
    }
    double sum = (count - mean) * v;
    double power = 2 * count * v;
    for (int odd = 3; odd < 20; odd += 2) {
        power *= v * v;
        sum += power / odd;
    }
    return sum;
}

/* b0 + a1 / (b1 + a2 / (b2 + ...)) by Lentz's method. */
typedef struct {
    double value;
    double upper;
    double lower;
} fraction;

static fraction fraction_begin(double b0)
{
    return (fraction){.value = b0, .upper = b0, .lower = 0};
}

static double away_from_zero(double x)
{
    return fabs(x) < NEARLY_ZERO ? NEARLY_ZERO : x;
}

/* False once a term no longer changes the value. */
static bool fraction_extend(fraction *f, double a, double b)
{
    f->lower = 1 / away_from_zero(b + a * f->lower);
    f->upper = away_from_zero(b + a / f->upper);
    const double change = f->upper * f->lower;
    f->value *= change;
    return fabs(change - 1) > 2 * DBL_EPSILON;
}

double talus_chi_square_p_value(double statistic, double degrees_of_freedom)
{
    const double a = degrees_of_freedom / 2;
    const double x = statistic / 2;
    if (a <= 0 || x <= 0) {
        return 1;
    }
    if (isinf(x)) {
        return 0;
    }
    /* x^a e^-x / Gamma(a) */
    const double front = sqrt(a / TWO_PI) * exp(-stirling_remainder(a) - deviance(a, x));
    if (x < a + 1) {
        double term = 1 / a;
        double sum = term;
        for (int n = 1; n < MAX_TERMS && term > sum * DBL_EPSILON / 4; n++) {
            term *= x / (a + n);
            sum += term;
        }
        return fmax(0, 1 - front * sum);
    }
    fraction f = fraction_begin(x - a + 1);
    for (int n = 1; n < MAX_TERMS; n++) {
        if (!fraction_extend(&f, n * (a - n), x - a + 2 * n + 1)) {
            break;
        }
    }
    return front / f.value;
}

/*
 * The lower tail, by DiDonato and Morris's continued fraction. It takes y = 1 - x as
 * well, so that neither end of the interval loses digits.
 */
static double beta_tail(double x, double y, double a, double b)
{
    const double n = a + b;
    /* x^a y^b / (a Beta(a, b)) */
    const double front =
        exp(stirling_remainder(n) - stirling_remainder(a) - stirling_remainder(b) -
            deviance(a, n * x) - deviance(b, n * y) + (log(b / n / TWO_PI) - log(a)) / 2);
    const double gap = a * y - b * x + 1;
    fraction f = fraction_begin(away_from_zero(gap / (a + 1)));
    for (int m = 1; m < MAX_TERMS; m++) {
        const double odd = a + (2 * m - 1);
        const double shared = m * (b - m) * x / odd;
        const double lead = m == 1 ? 1 : a + (m - 1); /* the first a is in `front` */
        const double above = lead / odd * (n + (m - 1)) * x * shared;
        const double below = m + shared + (a + m) * (gap + m * (1 + y)) / (odd + 2);
        if (!fraction_extend(&f, above, below)) {
            break;
        }
    }
    return fmin(1, front / f.value);
}

static double beta_cdf_by_normal(double x, double a, double b)
{
    const double n = a + b;
    const double spread = sqrt(a / n * (b / n) / (n + 1));
    const double skew = 2 * (b - a) / (n * (n + 2) * spread);
    const double z = fmax(-40, fmin(40, (x - a / n) / spread));
    const double density = exp(-z * z / 2) / sqrt(TWO_PI);
    return fmax(0, fmin(1, erfc(-z / sqrt(2)) / 2 - skew * (z * z - 1) * density / 6));
}

double talus_beta_cdf(double x, double a, double b)
{
    if (x <= 0 || x >= 1) {
        return x <= 0 ? 0 : 1;
    }
    if (a > NORMAL_SHAPE && b > NORMAL_SHAPE) {
        return beta_cdf_by_normal(x, a, b);
    }
    return x < (a + 1) / (a + b + 2) ? beta_tail(x, 1 - x, a, b)
                                     : 1 - beta_tail(1 - x, x, b, a);
}

static double from_bits(uint64_t bits)
{
    double real = 0;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* Positive doubles sort as their bits do, so 62 halvings reach any magnitude. */
double talus_beta_quantile(double probability, double a, double b)
{
    if (probability <= 0 || probability >= 1) {
        return probability <= 0 ? 0 : 1;
    }
    uint64_t low = 0;
    uint64_t high = UINT64_C(0x3ff0000000000000); /* 1.0 */
    while (high - low > 1) {
        const uint64_t middle = low + (high - low) / 2;
        if (talus_beta_cdf(from_bits(middle), a, b) < probability) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return from_bits(high) < DBL_MIN ? 0 : from_bits(high);
}

double talus_binomial_p_value(double successes, double trials, double chance)
{
    const double at_least =
        successes > 0 ? talus_beta_cdf(chance, successes, trials - successes + 1) : 1;
    const double at_most =
        successes < trials ? talus_beta_cdf(1 - chance, trials - successes, successes + 1)
                           : 1;
    return fmin(1, 2 * fmin(at_least, at_most));
}

talus_interval talus_proportion_interval(double successes, double trials)
{
    if (trials <= 0) {
        return (talus_interval){0, 1};
    }
    const double z2 = TALUS_Z_95 * TALUS_Z_95;
    const double centre = successes + z2 / 2;
    const double reach =
        TALUS_Z_95 * sqrt(successes * (trials - successes) / trials + z2 / 4);
    return (talus_interval){
        .low = successes <= 0 ? 0 : (centre - reach) / (trials + z2),
        .high = successes >= trials ? 1 : (centre + reach) / (trials + z2),
    };
}

double talus_sum(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum;
}

static int ascending(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

void talus_sort_reals(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
}

void talus_sample_add(talus_sample *sample, double value)
{
    const double deviation = value - sample->mean;
    sample->count += 1;
    sample->mean += deviation / sample->count;
    sample->squared_deviations += deviation * (value - sample->mean);
}

talus_interval talus_sample_interval(const talus_sample *sample)
{
    if (sample->count < 2) {
        return (talus_interval){-INFINITY, INFINITY};
    }
    /* t^2 / (t^2 + freedom) follows Beta(1/2, freedom / 2). */
    const double freedom = sample->count - 1;
    const double share = talus_beta_quantile(0.95, 0.5, freedom / 2);
    const double t = sqrt(freedom * share / (1 - share));
    const double reach = t * sqrt(sample->squared_deviations / freedom / sample->count);
    return (talus_interval){sample->mean - reach, sample->mean + reach};
}

static double log_of_uniform(talus_rng *rng)
{
    return log(1 - talus_rng_unit(rng));
}

static double normal_draw(talus_rng *rng)
{
    const double radius = sqrt(-2 * log_of_uniform(rng));
    return radius * cos(TWO_PI * talus_rng_unit(rng));
}

/* Marsaglia and Tsang (2000). A logarithm, because a tiny shape's draw underflows. */
static double log_of_gamma_draw(double shape, talus_rng *rng)
{
    const double shrink = shape < 1 ? fmax(log_of_uniform(rng) / shape, -DBL_MAX / 2) : 0;
    const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
    for (;;) {
        const double z = normal_draw(rng);
        const double root = 1 + z / sqrt(9 * d);
        if (root > 0) {
            const double draw = d * root * root * root;
            if (log_of_uniform(rng) < z * z / 2 - deviance(d, draw)) {
                return log(draw) + shrink;
            }
        }
    }
}

void talus_dirichlet_draw(double *shares, const double *weights, size_t count,
                          talus_rng *rng)
{
    double largest = -DBL_MAX;
    for (size_t i = 0; i < count; i++) {
        shares[i] = weights[i] > 0 ? log_of_gamma_draw(weights[i], rng) : -INFINITY;
        largest = fmax(largest, shares[i]);
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        shares[i] = exp(shares[i] - largest);
        total += shares[i];
    }
    for (size_t i = 0; i < count && total > 0; i++) {
        shares[i] /= total;
    }
}
