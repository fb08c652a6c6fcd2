#include "math/root_sum.h"

#include <flint/fmpz_poly_factor.h>

#include "base/context.h"
#include "math/flint_curve.h"
#include "math/fractions.h"
#include "math/integers.h"

/* By degree and then by coefficients, so that every version of FLINT gives one order. */
static bool comes_before(const talus_root_part *a, const talus_root_part *b)
{
    if (a->degree != b->degree) {
        return a->degree < b->degree;
    }
    size_t i = a->degree;
    while (i > 0 && mpz_cmp(a->polynomial + i, b->polynomial + i) == 0) {
        i--;
    }
    return mpz_cmp(a->polynomial + i, b->polynomial + i) < 0;
}

static bool add_part(talus_root_sum *sum, const fmpz_poly_t factor, size_t multiplicity)
{
    const size_t degree = (size_t)fmpz_poly_degree(factor);
    const talus_root_part part = {talus_integers_new(degree + 1), degree, multiplicity,
                                  talus_fractions_new(degree * multiplicity)};
    const bool has_memory = part.polynomial && part.coefficients;
    for (size_t i = 0; has_memory && i <= degree; i++) {
        fmpz_get_mpz(part.polynomial + i, factor->coeffs + i);
        mpz_mul_si(part.polynomial + i, part.polynomial + i,
                   fmpz_sgn(factor->coeffs + degree));
    }
    size_t place = sum->count++;
    for (; has_memory && place > 0 && comes_before(&part, &sum->parts[place - 1]);
         place--) {
        sum->parts[place] = sum->parts[place - 1];
    }
    sum->parts[place] = part;
    return has_memory;
}

static bool find_parts(talus_root_sum *sum, mpz_srcptr polynomial, size_t order)
{
    fmpz_poly_t whole;
    fmpz_poly_factor_t factors;
    fmpz_poly_init(whole);
    fmpz_poly_factor_init(factors);
    talus_poly_set_integers(whole, polynomial, order + 1);
    fmpz_poly_factor(factors, whole);
    bool has_memory = true;
    for (slong i = 0; i < factors->num && has_memory; i++) {
        has_memory = add_part(sum, factors->p + i, (size_t)factors->exp[i]);
    }
    fmpz_poly_factor_clear(factors);
    fmpz_poly_clear(whole);
    return has_memory;
}

/* Newton's identities: sums[m] is the sum of the roots to the power m. */
static void sum_powers(mpq_ptr sums, size_t count, const talus_root_part *part)
{
    const size_t degree = part->degree;
    mpq_t term;
    mpq_init(term);
    mpq_set_ui(sums, (unsigned)degree, 1);
    for (size_t m = 1; m < count; m++) {
        mpq_set_ui(sums + m, 0, 1);
        for (size_t i = 1; i <= m && i <= degree; i++) {
            mpq_set_z(term, part->polynomial + degree - i);
            if (i < m) {
                mpq_mul(term, term, sums + m - i);
            } else {
                mpz_mul_ui(mpq_numref(term), mpq_numref(term), (unsigned)m);
            }
            mpq_sub(sums + m, sums + m, term);
        }
        mpq_set_z(term, part->polynomial + degree);
        mpq_div(sums + m, sums + m, term);
    }
    mpq_clear(term);
}

/* Gauss and Jordan's elimination, which leaves the solution in the last column. */
static void solve(mpq_ptr rows, size_t order)
{
    const size_t width = order + 1;
    mpq_t term;
    mpq_init(term);
    for (size_t i = 0; i < order; i++) {
        size_t pivot = i; /* one exists, since the columns are independent solutions */
        while (mpq_sgn(rows + pivot * width + i) == 0) {
            pivot++;
        }
        mpq_ptr row = rows + i * width;
        for (size_t j = i; j < width; j++) {
            mpq_swap(row + j, rows + pivot * width + j);
        }
        for (size_t j = width; j-- > i;) {
            mpq_div(row + j, row + j, row + i);
        }
        for (mpq_ptr other = rows; other < rows + order * width; other += width) {
            for (size_t j = width; other != row && j-- > i;) {
                mpq_mul(term, other + i, row + j);
                mpq_sub(other + j, other + j, term);
            }
        }
    }
    mpq_clear(term);
}

static void fill_columns(mpq_ptr columns, size_t order, const talus_root_part *part,
                         mpq_srcptr sums, unsigned start)
{
    for (size_t row = 0; row < order; row++, columns += order + 1) {
        for (size_t c = 0; c < part->degree * part->multiplicity; c++) {
            mpz_ui_pow_ui(mpq_numref(columns + c), start + (unsigned)row,
                          (unsigned)(c % part->multiplicity));
            mpq_mul(columns + c, columns + c,
                    sums + start + row + c / part->multiplicity);
        }
    }
}

talus_status talus_root_sum_solve(talus_root_sum *sum, mpz_srcptr polynomial,
                                  size_t order, mpq_srcptr terms, unsigned start,
                                  talus_ctx *ctx)
{
    const size_t sum_count = start + 2 * order + 1;
    mpq_ptr rows = talus_fractions_new(order * (order + 1));
    mpq_ptr sums = talus_fractions_new(sum_count);
    const bool has_memory = rows && sums && find_parts(sum, polynomial, order);
    size_t column = 0;
    for (const talus_root_part *part = sum->parts;
         has_memory && part < sum->parts + sum->count; part++) {
        sum_powers(sums, sum_count, part);
        fill_columns(rows + column, order, part, sums, start);
        column += part->degree * part->multiplicity;
    }
    if (has_memory) {
        for (size_t row = 0; row < order; row++) {
            mpq_set(rows + row * (order + 1) + order, terms + row);
        }
        solve(rows, order);
        mpq_ptr solution = rows + order;
        for (const talus_root_part *part = sum->parts; part < sum->parts + sum->count;
             part++) {
            for (size_t c = 0; c < part->degree * part->multiplicity;
                 c++, solution += order + 1) {
                mpq_swap(part->coefficients + c, solution);
            }
        }
    }
    talus_fractions_free(rows, order * (order + 1));
    talus_fractions_free(sums, sum_count);
    return has_memory ? TALUS_OK : talus_fail_memory(ctx, "a closed form");
}

void talus_root_sum_clear(talus_root_sum *sum)
{
    for (const talus_root_part *part = sum->parts; part < sum->parts + sum->count;
         part++) {
        talus_integers_free(part->polynomial, part->degree + 1);
        talus_fractions_free(part->coefficients, part->degree * part->multiplicity);
    }
    sum->count = 0;
}
