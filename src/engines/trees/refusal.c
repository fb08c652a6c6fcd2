/* Says at once how many games a refused request would have met. */
#include "engines/trees/count.h"

#include <math.h>
#include <stdio.h>

#include "base/big.h"
#include "base/text.h"
#include "math/integers.h"

enum {
    LARGEST_EXACT = 100,
    MOST_DIGITS_SHOWN = 80,
    FITTED_SIZE = 500,
    HIGHEST_FITTED_LEVEL = 10, /* higher ones change the growth by less than 1e-9 */
    LARGEST_WITH_DIGITS = 100000,
    LARGEST_WITH_WHOLE_EXPONENT = 100000000 /* the fitted growth has about 8 digits */
};

/* Counts behave like c g^n n^(-3/2) (1 + d/n). Three sizes fix c, g and d. */
static talus_status estimate_log(double *estimate, talus_trees_family family,
                                 talus_ctx *ctx)
{
    const unsigned level =
        family.level < HIGHEST_FITTED_LEVEL ? family.level : HIGHEST_FITTED_LEVEL;
    talus_trees_counts *counts = NULL;
    talus_status status = talus_trees_counts_new(&counts, FITTED_SIZE, level, ctx);
    mpz_t count;
    mpz_init(count);
    const double size = (double)family.size;
    static const size_t sizes[] = {FITTED_SIZE - 100, FITTED_SIZE - 50, FITTED_SIZE};
    *estimate = -1.5 * log(size);
    /* n (log count + 1.5 log n) is a quadratic in n: interpolate it as Lagrange did. */
    for (size_t i = 0; i < TALUS_COUNT(sizes) && status == TALUS_OK; i++) {
        status = talus_trees_counts_get(count, counts, sizes[i], family.outcome, ctx);
        const double n = (double)sizes[i];
        double part = n * (talus_integer_log(count) + 1.5 * log(n)) / size;
        for (size_t j = 0; j < TALUS_COUNT(sizes); j++) {
            part *= j == i ? 1 : (size - (double)sizes[j]) / (n - (double)sizes[j]);
        }
        *estimate += part;
    }
    mpz_clear(count);
    talus_trees_counts_free(counts);
    return status;
}

static void describe_count(char *text, size_t room, talus_trees_family family,
                           talus_ctx *ctx)
{
    mpz_t count;
    mpz_init(count);
    double estimate = 0;
    if (family.size <= LARGEST_EXACT &&
        talus_trees_count_family(count, family, ctx) == TALUS_OK) {
        if (mpz_sizeinbase(count, 10) < 19) {
            snprintf(text, room, "%s", talus_count_format(talus_big_get_u64(count)).text);
        } else {
            gmp_snprintf(text, room, "%Zd", count);
        }
    } else if (estimate_log(&estimate, family, ctx) != TALUS_OK) {
        snprintf(text, room, "too many");
    } else if (family.size <= LARGEST_WITH_DIGITS) {
        const double digits = estimate / M_LN10;
        snprintf(text, room, "about %.1f*10^%.0f", pow(10, digits - floor(digits)),
                 floor(digits));
    } else if (family.size <= LARGEST_WITH_WHOLE_EXPONENT) {
        snprintf(text, room, "about 10^%.0f", estimate / M_LN10);
    } else {
        snprintf(text, room, "about 10^(%.4f*%zu)",
                 estimate / M_LN10 / (double)family.size, family.size);
    }
    mpz_clear(count);
}

void talus_trees_explain_limit(talus_trees_family family, const char *verb,
                               uint64_t limit, const char *unit, talus_ctx *ctx)
{
    char count[MOST_DIGITS_SHOWN];
    describe_count(count, sizeof count, family, ctx);
    talus_set_message(ctx,
                      "cannot %s %s games of size %s at level %u; the limit is %s %s",
                      verb, count, talus_count_format(family.size).text, family.level,
                      talus_count_format(limit).text, unit);
}
