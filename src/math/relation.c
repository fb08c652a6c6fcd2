#include "math/relation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <flint/fmpq.h>
#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>
#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>

#include "base/context.h"

static const ulong below_first_prime = 3037000000;
static const double most_lifting_steps = 2e10;

enum {
    MOST_PRIMES = 2000
};

static void refill(uint64_t *entries, const talus_modular_matrix *matrix, ulong prime)
{
    memset(entries, 0, matrix->row_count * matrix->column_count * sizeof *entries);
    matrix->fill(entries, matrix->row_count, matrix->column_count, prime, matrix->user);
}

/* Initialises `echelon` as the reduced row echelon form, and returns the rank. */
static slong reduce(nmod_mat_t echelon, const uint64_t *entries, size_t row_count,
                    size_t column_count, bool transposed, ulong prime)
{
    const slong rows = (slong)(transposed ? column_count : row_count);
    const slong columns = (slong)(transposed ? row_count : column_count);
    nmod_mat_init(echelon, rows, columns, prime);
    for (slong i = 0; i < rows; i++) {
        for (slong j = 0; j < columns; j++) {
            nmod_mat_entry(echelon, i, j) =
                (uint32_t)entries[transposed ? j * rows + i : i * columns + j];
        }
    }
    return nmod_mat_rref(echelon);
}

static size_t leading_independent_columns(const nmod_mat_t echelon, slong rank)
{
    slong count = 0;
    while (count < rank && nmod_mat_entry(echelon, count, count) != 0) {
        count++;
    }
    return (size_t)count;
}

talus_status talus_relation_locate(size_t *length, const talus_modular_matrix *matrix,
                                   talus_ctx *ctx)
{
    uint64_t *entries =
        malloc(matrix->row_count * matrix->column_count * sizeof *entries);
    if (!entries) {
        return talus_fail_memory(ctx, "a matrix");
    }
    const ulong prime = n_nextprime(below_first_prime, 1);
    refill(entries, matrix, prime);
    nmod_mat_t echelon;
    const slong rank =
        reduce(echelon, entries, matrix->row_count, matrix->column_count, false, prime);
    const size_t independent = leading_independent_columns(echelon, rank);
    *length = independent < matrix->column_count ? independent + 1 : 0;
    nmod_mat_clear(echelon);
    free(entries);
    return talus_poll(ctx);
}

/* The weights divided by the last, modulo the product of the primes so far. */
typedef struct {
    fmpz *residues;
    fmpz_t modulus;
    slong count;
} lifting;

/* False if the columns are independent. A prime that gives too low a rank is skipped. */
static bool add_prime(lifting *lift, const uint64_t *entries, size_t row_count,
                      ulong prime)
{
    nmod_mat_t echelon;
    const slong last = lift->count - 1;
    const slong rank =
        reduce(echelon, entries, row_count, (size_t)lift->count, false, prime);
    if (leading_independent_columns(echelon, rank) == (size_t)last) {
        for (slong i = 0; i <= last; i++) {
            const ulong weight =
                i == last ? 1 : (prime - nmod_mat_entry(echelon, i, last)) % prime;
            if (fmpz_is_one(lift->modulus)) {
                fmpz_set_ui(lift->residues + i, weight);
            } else {
                fmpz_CRT_ui(lift->residues + i, lift->residues + i, lift->modulus, weight,
                            prime, 0);
            }
        }
        fmpz_mul_ui(lift->modulus, lift->modulus, prime);
    }
    nmod_mat_clear(echelon);
    return rank <= last;
}

/* Succeeds once every residue is a fraction far shorter than chance would make it. */
static bool reconstruct(mpz_ptr weights, const lifting *lift)
{
    fmpq_t fraction;
    fmpz_t denominator;
    fmpz_t scaled;
    fmpq_init(fraction);
    fmpz_init_set_ui(denominator, 1);
    fmpz_init(scaled);
    bool is_short = !fmpz_is_one(lift->modulus);
    for (slong i = 0; i < lift->count && is_short; i++) {
        is_short = fmpq_reconstruct_fmpz(fraction, lift->residues + i, lift->modulus) &&
                   2 * fmpq_height_bits(fraction) + 28 <= fmpz_bits(lift->modulus);
        if (is_short) {
            fmpz_lcm(denominator, denominator, fmpq_denref(fraction));
        }
    }
    for (slong i = 0; i < lift->count && is_short; i++) {
        fmpq_reconstruct_fmpz(fraction, lift->residues + i, lift->modulus);
        fmpz_divexact(scaled, denominator, fmpq_denref(fraction));
        fmpz_mul(scaled, scaled, fmpq_numref(fraction));
        fmpz_get_mpz(weights + i, scaled);
    }
    fmpq_clear(fraction);
    fmpz_clear(denominator);
    fmpz_clear(scaled);
    return is_short;
}

static void count_rows(talus_relation *relation, mpz_srcptr weights,
                       const uint64_t *entries, const talus_modular_matrix *matrix,
                       ulong prime)
{
    const size_t width = matrix->column_count;
    nmod_mat_t echelon;
    const slong rank = reduce(echelon, entries, matrix->row_count, width, true, prime);
    /* The last pivot of the transpose is the last row that adds to the rank. */
    if (rank > 0) {
        slong pivot = 0;
        while (nmod_mat_entry(echelon, rank - 1, pivot) == 0) {
            pivot++;
        }
        relation->fitted_rows = (size_t)pivot + 1;
    }
    nmod_mat_clear(echelon);
    for (size_t row = relation->fitted_rows; row < matrix->row_count; row++) {
        bool tests = false;
        for (size_t i = 0; i < width && !tests; i++) {
            tests = entries[row * width + i] != 0 && mpz_sgn(weights + i) != 0;
        }
        relation->testing_rows += tests;
    }
}

talus_status talus_relation_solve(talus_relation *relation, mpz_ptr weights,
                                  const talus_modular_matrix *matrix, talus_ctx *ctx)
{
    const size_t size = matrix->row_count * matrix->column_count;
    uint64_t *entries = malloc(size * sizeof *entries);
    if (!entries) {
        return talus_fail_memory(ctx, "a matrix");
    }
    *relation = (talus_relation){0};
    lifting lift = {.count = (slong)matrix->column_count};
    lift.residues = _fmpz_vec_init(lift.count);
    fmpz_init_set_ui(lift.modulus, 1);
    const size_t most_primes = (size_t)fmin(
        MOST_PRIMES, most_lifting_steps / ((double)size * (double)matrix->column_count));
    talus_status status = TALUS_OK;
    ulong prime = below_first_prime;
    for (size_t i = 0; i < most_primes && !relation->found && status == TALUS_OK; i++) {
        prime = n_nextprime(prime, 1);
        refill(entries, matrix, prime);
        if (!add_prime(&lift, entries, matrix->row_count, prime)) {
            break;
        }
        relation->found = reconstruct(weights, &lift);
        status = talus_poll(ctx);
    }
    if (relation->found) {
        count_rows(relation, weights, entries, matrix, prime);
    }
    _fmpz_vec_clear(lift.residues, lift.count);
    fmpz_clear(lift.modulus);
    free(entries);
    return status;
}
