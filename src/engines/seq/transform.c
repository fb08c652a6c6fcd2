/* Simple changes to a sequence, under which the OEIS may know it. */
#include <talus/seq.h>

#include "base/context.h"
#include "math/integers.h"

enum {
    FEWEST_TERMS = 6,
    MOST_TERMS = 400 /* far more than an entry lists */
};

typedef enum {
    DIFFERENCES,
    PARTIAL_SUMS,
    PLUS_ONE,
    MINUS_ONE,
    DOUBLED,
    REDUCED,
    EVEN_PLACES,
    ODD_PLACES,
    NONZERO
} transform;

static const char *const names[TALUS_SEQ_TRANSFORM_COUNT] = {
    [DIFFERENCES] = "the differences",
    [PARTIAL_SUMS] = "the partial sums",
    [PLUS_ONE] = "the terms plus 1",
    [MINUS_ONE] = "the terms minus 1",
    [DOUBLED] = "twice the terms",
    [REDUCED] = "the terms without their common factor",
    [EVEN_PLACES] = "every other term, from the first",
    [ODD_PLACES] = "every other term, from the second",
    [NONZERO] = "the terms that are not 0",
};

/* What term `i` becomes; false if it is left out. `state` starts as the common factor. */
static bool change(mpz_t value, mpz_t state, mpz_srcptr term, size_t i, transform which)
{
    mpz_set(value, term);
    switch (which) {
    case DIFFERENCES:
        mpz_sub(value, term, term - (i > 0));
        return i > 0;
    case PARTIAL_SUMS:
        if (i > 0) {
            mpz_add(value, term, state);
        }
        mpz_set(state, value);
        return true;
    case PLUS_ONE:
        mpz_add_ui(value, term, 1);
        return true;
    case MINUS_ONE:
        mpz_sub_ui(value, term, 1);
        return true;
    case DOUBLED:
        mpz_mul_2exp(value, term, 1);
        return true;
    case REDUCED:
        if (mpz_sgn(state) != 0) {
            mpz_divexact(value, term, state);
        }
        return true;
    case EVEN_PLACES:
    case ODD_PLACES:
        return i % 2 == (which == ODD_PLACES);
    case NONZERO:
        break;
    }
    return mpz_sgn(term) != 0;
}

static bool is_news(mpz_srcptr values, size_t count, const talus_seq_terms *terms)
{
    bool varies = false;
    bool differs = false;
    for (size_t i = 0; i < count; i++) {
        varies |= mpz_cmpabs(values + i, values + count - 1) != 0 && i > 0;
        differs |= mpz_cmp(values + i, terms->values + i) != 0;
    }
    return count >= FEWEST_TERMS && varies && differs;
}

talus_status talus_seq_transform(talus_seq_terms *changed, const char **name,
                                 const talus_seq_terms *terms, size_t index,
                                 talus_ctx *ctx)
{
    if (index >= TALUS_SEQ_TRANSFORM_COUNT) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "there are %d transforms",
                          TALUS_SEQ_TRANSFORM_COUNT);
    }
    const size_t given = terms->count < MOST_TERMS ? terms->count : MOST_TERMS;
    mpz_ptr values = talus_integers_new(given + 1);
    if (!values) {
        return talus_fail_memory(ctx, "the terms");
    }
    mpz_ptr state = values + given;
    for (size_t i = 0; i < given; i++) {
        mpz_gcd(state, state, terms->values + i);
    }
    size_t count = 0;
    for (size_t i = 0; i < given; i++) {
        count += change(values + count, state, terms->values + i, i, (transform)index);
    }
    count = is_news(values, count, terms) ? count : 0;
    for (size_t i = count; i <= given; i++) {
        mpz_clear(values + i);
    }
    *changed = (talus_seq_terms){.values = values, .count = count};
    *name = names[index];
    return TALUS_OK;
}
