/* Fits log |a(n)| to c + g n + e log n + d/n through a few late terms. */
#include "engines/seq/guess.h"

#include <math.h>

enum {
    CONSTANT,
    LINEAR,
    LOGARITHM,
    RECIPROCAL,
    FACTORIAL, /* fitted only to learn whether it is there */
    PART_COUNT
};

static const double steady_drift = 0.05;

/*
 * Growth like exp(sqrt(n)), as of the partitions, looks exponential over a short run, but
 * its rate keeps falling: by a tenth or more in the last quarter of the terms.
 */
static const double steady_share = 0.04;

typedef struct {
    const double *logs;
    double first_index;
    unsigned factorial_power;
} sample;

/* Gauss and Jordan's elimination, which leaves the solution in the last column. */
static void solve(double rows[PART_COUNT][PART_COUNT + 1], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++) {
            const double factor = k == i ? 0 : rows[k][i] / rows[i][i];
            for (size_t j = 0; j <= PART_COUNT; j++) {
                rows[k][j] -= factor * rows[i][j];
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        rows[i][PART_COUNT] /= rows[i][i];
    }
}

/* Uses the terms before `end`. False if there are too few, or it meets a zero. */
static bool fit(double *parts, size_t count, const sample *terms, size_t end)
{
    while (end > 0 && isinf(terms->logs[end - 1])) {
        end--;
    }
    /* A step of 12, or of 2, keeps to one class of a sequence that has a short period. */
    const size_t step = end >= 96 ? end / 96 * 12 : end >= 12 ? (end + 4) / 16 * 2 : 1;
    if (end <= (count - 1) * step) {
        return false;
    }
    double rows[PART_COUNT][PART_COUNT + 1] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const size_t place = end - 1 - i * step;
        const double n = terms->first_index + (double)place;
        if (n < 1 || isinf(terms->logs[place])) {
            return false;
        }
        rows[i][CONSTANT] = 1;
        rows[i][LINEAR] = n;
        rows[i][LOGARITHM] = log(n);
        rows[i][RECIPROCAL] = 1 / n;
        rows[i][FACTORIAL] = lgamma(n + 1);
        rows[i][PART_COUNT] = terms->logs[place] - terms->factorial_power * lgamma(n + 1);
    }
    solve(rows, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = rows[i][PART_COUNT];
    }
    return true;
}

talus_seq_growth talus_seq_estimate_growth(const double *logs, size_t count,
                                           int64_t first_index)
{
    sample terms = {logs, (double)first_index, 0};
    const size_t with_zeros = count;
    while (count > 0 && isinf(logs[count - 1])) {
        count--;
    }
    if (2 * count <= with_zeros) {
        return (talus_seq_growth){0}; /* it has died out */
    }
    const size_t fewer = count - (count + 3) / 4;
    double late[PART_COUNT] = {0};
    double early[PART_COUNT] = {0};
    if (fit(late, PART_COUNT, &terms, count) && fit(early, PART_COUNT, &terms, fewer)) {
        const double power = round(late[FACTORIAL]);
        if (power >= 1 && power <= 100 && fabs(late[FACTORIAL] - power) < 0.1 &&
            fabs(early[FACTORIAL] - power) < 0.2) {
            terms.factorial_power = (unsigned)power;
        }
    }
    if (!fit(late, FACTORIAL, &terms, count) || !fit(early, FACTORIAL, &terms, fewer) ||
        !(fabs(late[LINEAR] - early[LINEAR]) < steady_drift) ||
        !(fabs(late[LOGARITHM] - early[LOGARITHM]) < 1) || !isnormal(exp(late[LINEAR]))) {
        return (talus_seq_growth){0};
    }
    const bool is_slow = late[LINEAR] * (double)count > 0.25 && exp(late[LINEAR]) < 2;
    if (is_slow &&
        fabs(late[LINEAR] - early[LINEAR]) > steady_share * fabs(late[LINEAR]) &&
        terms.factorial_power == 0) {
        return (talus_seq_growth){0};
    }
    return (talus_seq_growth){
        .is_known = true,
        .factorial_power = terms.factorial_power,
        .base = exp(late[LINEAR]),
        .exponent = late[LOGARITHM],
        .base_drift = fabs(exp(late[LINEAR]) - exp(early[LINEAR])),
        .exponent_drift = fabs(late[LOGARITHM] - early[LOGARITHM]),
    };
}
