/*
 * Relaxed multiplication by divide and conquer. Coefficients are found in order. When a
 * block of them is complete, one cyclic convolution adds all that it contributes to the
 * next block of the same length; only within the smallest blocks are products direct.
 */
#include "math/relaxed.h"

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

#include <flint/ulong_extras.h>

enum {
    SMALLEST_BLOCK = 16,
    SPANS_PER_SERIES = 4
};

typedef struct {
    talus_residues *values; /* past the known ones: what finished blocks have added */
    talus_residues *block;  /* the transform of the block just finished */
    talus_residues *starts; /* from index s: the transform of the first s values */
    talus_residues over_divisor;
    bool is_factor;
} series_state;

struct talus_relaxed {
    const talus_series_system *system;
    size_t length;
    size_t span;
    talus_moduli moduli;
    series_state *series;
    talus_residues *weights;       /* one for each term */
    talus_residues *roots;         /* at h + i: the i-th power of a 2h-th root of 1 */
    talus_residues *inverse_roots; /* likewise */
    talus_residues *sum;
    talus_residues one;
    talus_residues half;
    talus_residues storage[];
};

size_t talus_relaxed_span(size_t length)
{
    size_t span = SMALLEST_BLOCK;
    while (span < length) {
        span *= 2;
    }
    return span;
}

static size_t storage_count(const talus_series_system *system, size_t length)
{
    return (SPANS_PER_SERIES * (system->rule_count + 1) + 3) *
               talus_relaxed_span(length) +
           system->term_count;
}

double talus_relaxed_bytes(const talus_series_system *system, size_t length)
{
    return (double)storage_count(system, length) * sizeof(talus_residues);
}

static bool is_product(const talus_series_term *term)
{
    return term->second != TALUS_SERIES_ONE;
}

talus_relaxed *talus_relaxed_new(const talus_series_system *system, size_t length)
{
    talus_relaxed *relaxed =
        malloc(sizeof *relaxed + storage_count(system, length) * sizeof(talus_residues));
    series_state *series = calloc(system->rule_count + 1, sizeof *series);
    if (!relaxed || !series) {
        free(relaxed);
        free(series);
        return NULL;
    }
    const size_t span = talus_relaxed_span(length);
    talus_residues *next = relaxed->storage;
    for (size_t i = 0; i <= system->rule_count; i++) {
        series[i] = (series_state){
            .values = next, .block = next + span, .starts = next + 2 * span};
        next += SPANS_PER_SERIES * span;
    }
    for (size_t i = 0; i < system->term_count; i++) {
        if (is_product(&system->terms[i])) {
            series[system->terms[i].first].is_factor = true;
            series[system->terms[i].second].is_factor = true;
        }
    }
    relaxed->system = system;
    relaxed->length = length;
    relaxed->span = span;
    relaxed->series = series;
    relaxed->roots = next;
    relaxed->inverse_roots = next + span;
    relaxed->sum = next + 2 * span;
    relaxed->weights = next + 3 * span;
    return relaxed;
}

void talus_relaxed_free(talus_relaxed *relaxed)
{
    if (relaxed) {
        free(relaxed->series);
        free(relaxed);
    }
}

static uint32_t montgomery_form(uint64_t value, uint32_t prime)
{
    return (uint32_t)((value % prime << 32) % prime);
}

/* Sets one lane of every constant. The two root tables get only their generators. */
static void set_lane(talus_relaxed *relaxed, int lane, uint32_t prime)
{
    uint32_t inverse = prime; /* right to 3 bits, and each step doubles that */
    for (int step = 0; step < 4; step++) {
        inverse *= 2 - prime * inverse;
    }
    relaxed->moduli.prime.lane[lane] = prime;
    relaxed->moduli.prime_inverse.lane[lane] = inverse;
    relaxed->one.lane[lane] = montgomery_form(1, prime);
    relaxed->half.lane[lane] = montgomery_form((prime + 1) / 2, prime);

    /* The order of a non-square has every factor 2 of prime - 1. */
    slong non_square = 2;
    while (n_jacobi(non_square, prime) != -1) {
        non_square++;
    }
    const ulong root =
        n_powmod((ulong)non_square, (slong)((prime - 1) / relaxed->span), prime);
    relaxed->roots[0].lane[lane] = montgomery_form(root, prime);
    relaxed->inverse_roots[0].lane[lane] = montgomery_form(n_invmod(root, prime), prime);

    const talus_series_system *system = relaxed->system;
    for (size_t i = 0; i < system->term_count; i++) {
        relaxed->weights[i].lane[lane] =
            montgomery_form((uint64_t)((int64_t)prime + system->terms[i].weight), prime);
    }
    for (size_t i = 0; i < system->rule_count; i++) {
        relaxed->series[i + 1].over_divisor.lane[lane] =
            montgomery_form(n_invmod(system->rules[i].divisor, prime), prime);
    }
}

TALUS_ALWAYS_INLINE void fill_roots(talus_residues *roots, const talus_relaxed *relaxed,
                                    const talus_moduli *moduli)
{
    const size_t half = relaxed->span / 2;
    roots[half] = relaxed->one;
    for (size_t i = half + 1; i < relaxed->span; i++) {
        talus_residues_multiply(&roots[i], &roots[i - 1], &roots[0], moduli);
    }
    for (size_t i = half - 1; i > 0; i--) {
        roots[i] = roots[2 * i];
    }
}

/* (a, b) becomes (a + b, a - b). */
TALUS_ALWAYS_INLINE void butterfly(talus_residues *a, talus_residues *b,
                                   const talus_moduli *moduli)
{
    talus_residues difference;
    talus_residues_subtract(&difference, a, b, moduli);
    talus_residues_add(a, a, b, moduli);
    *b = difference;
}

/* The number-theoretic transform of `count` values padded with zeros, bit-reversed. */
TALUS_ALWAYS_INLINE void transform(talus_residues *out, const talus_residues *values,
                                   size_t count, size_t size, const talus_residues *roots,
                                   const talus_moduli *moduli)
{
    size_t half = size / 2;
    memcpy(out, values, count * sizeof *out);
    if (count == half) {
        for (size_t i = 0; i < half; i++) {
            talus_residues_multiply(&out[half + i], &out[i], &roots[half + i], moduli);
        }
        half /= 2;
    }
    for (; half > 0; half /= 2) {
        for (talus_residues *low = out; low < out + size; low += 2 * half) {
            talus_residues *high = low + half;
            butterfly(low, high, moduli);
            for (size_t i = 1; i < half; i++) {
                butterfly(&low[i], &high[i], moduli);
                talus_residues_multiply(&high[i], &high[i], &roots[half + i], moduli);
            }
        }
    }
}

/* Undoes `transform`, but for a factor of `size`. */
TALUS_ALWAYS_INLINE void transform_back(talus_residues *values, size_t size,
                                        const talus_residues *roots,
                                        const talus_moduli *moduli)
{
    for (size_t half = 1; half < size; half *= 2) {
        for (talus_residues *low = values; low < values + size; low += 2 * half) {
            talus_residues *high = low + half;
            butterfly(low, high, moduli);
            for (size_t i = 1; i < half; i++) {
                talus_residues_multiply(&high[i], &high[i], &roots[half + i], moduli);
                butterfly(&low[i], &high[i], moduli);
            }
        }
    }
}

TALUS_ALWAYS_INLINE void add_product(talus_residues *sum, const talus_residues *a,
                                     const talus_residues *b, const talus_moduli *moduli)
{
    talus_residues product;
    talus_residues_multiply(&product, a, b, moduli);
    talus_residues_add(sum, sum, &product, moduli);
}

/* Adds the transform of what the finished block gives to one product. */
TALUS_ALWAYS_INLINE void add_block_product(talus_relaxed *relaxed, size_t term_index,
                                           size_t size, bool is_first_block,
                                           const talus_moduli *moduli)
{
    const talus_series_term *term = &relaxed->system->terms[term_index];
    const series_state *f = &relaxed->series[term->first];
    const series_state *g = &relaxed->series[term->second];
    const talus_residues *partner = is_first_block ? g->block : g->starts + size;
    for (size_t i = 0; i < size; i++) {
        talus_residues product;
        talus_residues_multiply(&product, &f->block[i], &partner[i], moduli);
        if (!is_first_block && f == g) {
            talus_residues_add(&product, &product, &product, moduli);
        } else if (!is_first_block) {
            add_product(&product, &g->block[i], &f->starts[size + i], moduli);
        }
        if (term->weight != 1) {
            talus_residues_multiply(&product, &product, &relaxed->weights[term_index],
                                    moduli);
        }
        talus_residues_add(&relaxed->sum[i], &relaxed->sum[i], &product, moduli);
    }
}

/* Carries the longest aligned block that ends at `known` into the block after it. */
TALUS_ALWAYS_INLINE void carry_block(talus_relaxed *relaxed, size_t known,
                                     const talus_moduli *moduli)
{
    const talus_series_system *system = relaxed->system;
    const size_t half = known & -known;
    const size_t size = 2 * half;
    const size_t start = known - half;
    for (size_t i = 0; i <= system->rule_count; i++) {
        const series_state *series = &relaxed->series[i];
        if (series->is_factor) {
            transform(series->block, series->values + start, half, size, relaxed->roots,
                      moduli);
        }
        if (series->is_factor && start == size) {
            transform(series->starts + size, series->values, size, size, relaxed->roots,
                      moduli);
        }
    }
    talus_residues over_size = relaxed->one;
    for (size_t power = 1; power < size; power *= 2) {
        talus_residues_multiply(&over_size, &over_size, &relaxed->half, moduli);
    }
    for (size_t r = 0; r < system->rule_count; r++) {
        const talus_series_rule *rule = &system->rules[r];
        size_t product_count = 0;
        for (size_t t = rule->first_term; t < rule->first_term + rule->term_count; t++) {
            if (is_product(&system->terms[t])) {
                if (product_count++ == 0) {
                    memset(relaxed->sum, 0, size * sizeof *relaxed->sum);
                }
                add_block_product(relaxed, t, size, start == 0, moduli);
            }
        }
        if (product_count > 0) {
            /* What wraps round lands in the lower half, which is not wanted. */
            transform_back(relaxed->sum, size, relaxed->inverse_roots, moduli);
            talus_residues *values = relaxed->series[r + 1].values + start;
            for (size_t i = half; i < size; i++) {
                add_product(&values[i], &relaxed->sum[i], &over_size, moduli);
            }
        }
    }
}

/* The part of coefficient n of an unweighted term that no finished block has given. */
TALUS_ALWAYS_INLINE talus_residues term_remainder(const talus_relaxed *relaxed,
                                                  const talus_series_term *term, size_t n,
                                                  const talus_moduli *moduli)
{
    const talus_residues *f = relaxed->series[term->first].values;
    const talus_residues *g = relaxed->series[term->second].values;
    talus_residues sum = {{0}};
    if (!is_product(term)) {
        const size_t stretch = term->stretch > 0 ? term->stretch : 1;
        const bool is_present = n >= term->delay && (n - term->delay) % stretch == 0;
        return is_present ? f[(n - term->delay) / stretch] : sum;
    }
    const size_t start = n - n % SMALLEST_BLOCK;
    for (size_t i = start; i <= n; i++) {
        add_product(&sum, &f[i], &g[n - i], moduli);
    }
    if (start > 0 && f == g) {
        talus_residues_add(&sum, &sum, &sum, moduli);
    } else if (start > 0) {
        for (size_t i = start; i <= n; i++) {
            add_product(&sum, &g[i], &f[n - i], moduli);
        }
    }
    return sum;
}

TALUS_ALWAYS_INLINE void finish_coefficient(talus_relaxed *relaxed, size_t n,
                                            const talus_moduli *moduli)
{
    const talus_series_system *system = relaxed->system;
    for (size_t r = 0; r < system->rule_count; r++) {
        const talus_series_rule *rule = &system->rules[r];
        const series_state *series = &relaxed->series[r + 1];
        talus_residues value = series->values[n];
        for (size_t t = rule->first_term; t < rule->first_term + rule->term_count; t++) {
            talus_residues part = term_remainder(relaxed, &system->terms[t], n, moduli);
            if (system->terms[t].weight != 1) {
                talus_residues_multiply(&part, &part, &relaxed->weights[t], moduli);
            }
            talus_residues_add(&value, &value, &part, moduli);
        }
        if (rule->divisor != 1) {
            talus_residues_multiply(&value, &value, &series->over_divisor, moduli);
        }
        series->values[n] = value;
    }
}

TALUS_ALWAYS_INLINE void expand(talus_relaxed *relaxed, bool use_avx2,
                                const talus_ctx *ctx)
{
    const talus_moduli moduli = {relaxed->moduli.prime, relaxed->moduli.prime_inverse,
                                 use_avx2};
    fill_roots(relaxed->roots, relaxed, &moduli);
    fill_roots(relaxed->inverse_roots, relaxed, &moduli);
    for (size_t n = 0; n < relaxed->length; n++) {
        if (n > 0 && n % SMALLEST_BLOCK == 0) {
            if (talus_cancelled(ctx)) {
                return;
            }
            carry_block(relaxed, n, &moduli);
        }
        finish_coefficient(relaxed, n, &moduli);
    }
}

TALUS_TARGET_AVX2 static void expand_with_avx2(talus_relaxed *relaxed,
                                               const talus_ctx *ctx)
{
    expand(relaxed, true, ctx);
}

void talus_relaxed_expand(talus_relaxed *relaxed, const talus_residues *primes,
                          const talus_ctx *ctx)
{
    for (int lane = 0; lane < TALUS_LANES; lane++) {
        set_lane(relaxed, lane, primes->lane[lane]);
    }
    for (size_t i = 0; i <= relaxed->system->rule_count; i++) {
        memset(relaxed->series[i].values, 0, relaxed->span * sizeof(talus_residues));
    }
    relaxed->series[TALUS_SERIES_ONE].values[0] = relaxed->one;
    if (talus_use_avx2(ctx)) {
        expand_with_avx2(relaxed, ctx);
    } else {
        expand(relaxed, false, ctx);
    }
}

void talus_relaxed_read(talus_residues *coefficients, const talus_relaxed *relaxed,
                        size_t series)
{
    const talus_moduli moduli = {relaxed->moduli.prime, relaxed->moduli.prime_inverse,
                                 false};
    const talus_residues plain_one = {{1, 1, 1, 1, 1, 1, 1, 1}};
    for (size_t n = 0; n < relaxed->length; n++) {
        talus_residues_multiply(&coefficients[n], &relaxed->series[series].values[n],
                                &plain_one, &moduli);
    }
}
