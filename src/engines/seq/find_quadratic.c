/*
 * A recurrence in products of two terms is a linear relation among the columns
 * n^d a(n - i) a(n - j). It counts only if it gives every later term from those before.
 */
#include "engines/seq/study.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/big.h"
#include "base/context.h"
#include "math/integers.h"
#include "math/relation.h"

enum {
    ONE = -1, /* in place of a term */
    HIGHEST_RATIO_DEGREE = 12,
    HIGHEST_SOMOS_ORDER = 16,
    HIGHEST_FULL_ORDER = 4,
    MOST_PRODUCTS = 24,
    MOST_ROWS = 80,
    MOST_NEXT_BITS = 4000000 /* in all; squaring soon passes any limit */
};

/* a(n - near) a(n - far), where near <= far unless far is ONE. */
typedef struct {
    int near;
    int far;
} product;

typedef struct {
    talus_seq_further_kind kind;
    size_t order;
    size_t most_degree;
    product products[MOST_PRODUCTS];
    size_t product_count;
    talus_seq_values *sequence;
    size_t start;    /* leading zeros are left out */
    mpz_ptr weights; /* that of n^d times product p is at d * product_count + p */
    size_t degree;
} family;

static int64_t index_at(const family *self, size_t place)
{
    return self->sequence->terms->first_index + (int64_t)place;
}

/* Over the common denominator, that is what 1 becomes. */
static uint64_t residue(const family *self, size_t place, int back, uint64_t prime)
{
    const talus_seq_values *sequence = self->sequence;
    return mpz_fdiv_ui(back == ONE ? sequence->scale
                                   : sequence->terms->values + place - back,
                       (uint32_t)prime);
}

static void fill(uint64_t *entries, size_t row_count, size_t column_count, uint64_t prime,
                 void *user)
{
    const family *self = user;
    for (size_t row = 0; row < row_count; row++, entries += column_count) {
        const size_t place = self->start + self->order + row;
        const uint64_t n =
            (uint64_t)(index_at(self, place) % (int64_t)prime + (int64_t)prime) % prime;
        for (size_t i = 0; i < column_count; i++) {
            entries[i] = i < self->product_count
                             ? residue(self, place, self->products[i].near, prime) *
                                   residue(self, place, self->products[i].far, prime) %
                                   prime
                             : entries[i - self->product_count] * n % prime;
        }
    }
}

/* The term at `place` from those before it. False if the rule multiplies it by 0. */
static bool predict(mpq_t next, const family *self, size_t place)
{
    mpq_srcptr here = self->sequence->values + place;
    mpq_t factor;
    mpq_t term;
    mpz_t n;
    mpq_inits(factor, term, NULL);
    mpz_init(n);
    talus_big_set_i64(n, index_at(self, place));
    mpq_set_ui(next, 0, 1);
    for (size_t p = 0; p < self->product_count; p++) {
        const product *each = &self->products[p];
        mpq_set_ui(term, 0, 1);
        for (size_t d = self->degree + 1; d-- > 0;) {
            mpz_mul(mpq_numref(term), mpq_numref(term), n);
            mpz_add(mpq_numref(term), mpq_numref(term),
                    self->weights + d * self->product_count + p);
        }
        if (each->far != ONE) {
            mpq_mul(term, term, here - each->far);
        }
        if (each->near == 0) {
            mpq_add(factor, factor, term);
            continue;
        }
        if (each->near != ONE) {
            mpq_mul(term, term, here - each->near);
        }
        mpq_sub(next, next, term);
    }
    const bool is_determined = mpq_sgn(factor) != 0;
    if (is_determined) {
        mpq_div(next, next, factor);
    }
    mpq_clears(factor, term, NULL);
    mpz_clear(n);
    return is_determined;
}

/* Sets `holds`, and if it does, goes on past the given terms. */
static talus_status follow(bool *holds, const family *self, talus_ctx *ctx)
{
    talus_seq_values *sequence = self->sequence;
    mpq_t next;
    mpq_init(next);
    *holds = true;
    for (size_t place = self->start + self->order;
         *holds && place < sequence->count && !talus_cancelled(ctx); place++) {
        *holds = predict(next, self, place) && mpq_equal(next, sequence->values + place);
    }
    size_t bits = 0;
    while (*holds && sequence->count < sequence->room && !talus_cancelled(ctx) &&
           predict(next, self, sequence->count) &&
           (bits += mpz_sizeinbase(mpq_numref(next), 2) +
                    mpz_sizeinbase(mpq_denref(next), 2)) <= MOST_NEXT_BITS) {
        mpq_swap(sequence->values + sequence->count++, next);
    }
    mpq_clear(next);
    return talus_poll(ctx);
}

static void name_product(char *name, size_t room, product each)
{
    char near[24] = "a(n)";
    if (each.near != 0) {
        snprintf(near, sizeof near, "a(n-%d)", each.near);
    }
    if (each.far == ONE || each.far == each.near) {
        snprintf(name, room, "%s%s", each.near == ONE ? "" : near,
                 each.far == ONE ? "" : "^2");
    } else {
        snprintf(name, room, "%s*a(n-%d)", near, each.far);
    }
}

/* The products with a(n) go on the left. */
static void format(talus_buffer *text, const family *self)
{
    const size_t count = self->degree + 1;
    mpz_ptr coefficients = talus_integers_new(count);
    text->failed |= !coefficients;
    int sign = 0;
    for (int side = 0; coefficients && side < 2; side++) {
        bool is_empty = true;
        for (size_t p = 0; p < self->product_count; p++) {
            if ((self->products[p].near == 0) != (side == 0)) {
                continue;
            }
            for (size_t d = count; d-- > 0;) {
                mpz_srcptr weight = self->weights + d * self->product_count + p;
                sign = sign ? sign : mpz_sgn(weight);
                mpz_mul_si(coefficients + d, weight, side == 0 ? sign : -sign);
            }
            char name[64];
            name_product(name, sizeof name, self->products[p]);
            is_empty =
                talus_polynomial_format(text, is_empty, coefficients, count, "n", name);
        }
        talus_buffer_add_text(text, side == 0 ? " = " : is_empty ? "0" : "");
    }
    talus_buffer_printf(text, " for n >= %" PRId64,
                        index_at(self, self->start + self->order));
    talus_integers_free(coefficients, count);
}

static talus_status try_relation(talus_seq_study *study, family *self,
                                 const talus_modular_matrix *matrix, talus_ctx *ctx)
{
    talus_relation relation = {0};
    TALUS_TRY(talus_relation_solve(&relation, self->weights, matrix, ctx));
    const size_t fitted = self->start + self->order + relation.fitted_rows;
    if (!relation.found || relation.testing_rows < TALUS_SEQ_SPARE ||
        !talus_seq_is_confirmed(self->sequence, fitted, self->sequence->count)) {
        return TALUS_OK;
    }
    bool holds = false;
    TALUS_TRY(follow(&holds, self, ctx));
    if (!holds) {
        return TALUS_OK;
    }
    talus_buffer text = {0};
    format(&text, self);
    study->kind = self->kind;
    study->rule =
        (talus_seq_rule){.order = self->order, .degree = self->degree, .fitted = fitted};
    return talus_seq_rule_name(&study->rule, &text, ctx);
}

static talus_status search(talus_seq_study *study, family *self, talus_ctx *ctx)
{
    const size_t first = self->start + self->order;
    /* With fewer, a long rule could step over a wrong term, and then build on it. */
    if (study->kind || self->sequence->count <= first + TALUS_SEQ_SPARE ||
        self->sequence->count < first + self->order) {
        return TALUS_OK;
    }
    const size_t rows = talus_seq_least(self->sequence->count - first, MOST_ROWS);
    const size_t most_columns = self->product_count * (self->most_degree + 1);
    talus_modular_matrix matrix = {
        rows, talus_seq_least(rows - TALUS_SEQ_SPARE + 1, most_columns), fill, self};
    size_t length = 0;
    TALUS_TRY(talus_relation_locate(&length, &matrix, ctx));
    if (length == 0) {
        return TALUS_OK;
    }
    matrix.column_count = length;
    self->degree = (length - 1) / self->product_count;
    self->weights = talus_integers_new(most_columns);
    const talus_status status = self->weights ? try_relation(study, self, &matrix, ctx)
                                              : talus_fail_memory(ctx, "a recurrence");
    talus_integers_free(self->weights, most_columns);
    return status;
}

static void add_product(family *self, int near, int far)
{
    self->products[self->product_count++] = (product){near, far};
}

/* Products whose indices have one sum. At order 2 their ratio is a ratio of ratios. */
static void list_balanced(family *self)
{
    const int order = (int)self->order;
    self->kind = order == 2 ? TALUS_SEQ_RATIO_OF_RATIOS : TALUS_SEQ_QUADRATIC;
    self->most_degree = order == 2 ? HIGHEST_RATIO_DEGREE : 0;
    for (int near = 0; 2 * near <= order; near++) {
        add_product(self, near, order - near);
    }
}

/* Everything of degree up to 2 but a(n)^2, which would leave a choice of roots. */
static void list_all(family *self)
{
    const int order = (int)self->order;
    self->kind = TALUS_SEQ_QUADRATIC;
    add_product(self, 0, ONE);
    for (int near = order; near > 0; near--) {
        for (int far = order; far >= near; far--) {
            add_product(self, near, far);
        }
        add_product(self, near, ONE);
    }
    add_product(self, ONE, ONE);
    for (int far = order; far > 0; far--) {
        add_product(self, 0, far);
    }
}

talus_status talus_seq_find_quadratic(talus_seq_study *study, talus_seq_values *sequence,
                                      talus_ctx *ctx)
{
    const size_t start = talus_seq_leading_zeros(sequence->terms);
    for (size_t order = 2; order <= HIGHEST_SOMOS_ORDER; order++) {
        family balanced = {.order = order, .sequence = sequence, .start = start};
        list_balanced(&balanced);
        TALUS_TRY(search(study, &balanced, ctx));
    }
    for (size_t order = 1; order <= HIGHEST_FULL_ORDER; order++) {
        family all = {.order = order, .sequence = sequence, .start = start};
        list_all(&all);
        TALUS_TRY(search(study, &all, ctx));
    }
    return TALUS_OK;
}
