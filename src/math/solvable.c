/*
 * Resultants and cleared denominators can bring in factors that no solution has. Such a
 * factor contradicts the equations: together they generate 1. Buchberger's algorithm
 * looks for that, modulo a large prime and at one arbitrary value of x.
 */
#include "math/flint_curve.h"

#include <flint/nmod_mpoly.h>
#include <stdlib.h>

#include "base/context.h"

enum {
    /* Each denominator d gets a variable t of its own, and the equation t d = 1. */
    VARIABLES = 2 * TALUS_MOST_VARIABLES,
    MOST_MEMBERS = 400,
    MOST_WORK = 5000000 /* terms handled */
};

typedef struct {
    ulong prime;
    ulong value_of_x;
} trial;

/* Where a word holds only half as much, two trials make a false proof as unlikely. */
static const trial trials[] = {
#if FLINT_BITS == 64
    {(UWORD(1) << 61) - 1, UWORD(1618033988749894848)},
#else
    {UWORD(4294967291), UWORD(1618033988)},
    {UWORD(4294967279), UWORD(2718281828)},
#endif
};

/* Monic polynomials that all vanish at every solution. */
typedef struct {
    trial at;
    nmod_mpoly_ctx_t ring;
    nmod_mpoly_struct members[MOST_MEMBERS];
    ulong leads[MOST_MEMBERS][VARIABLES]; /* the powers in each one's leading term */
    size_t count;
    slong work;
    bool has_one;
} ideal;

static bool is_undecided(const ideal *basis)
{
    return !basis->has_one && basis->work < MOST_WORK && basis->count < MOST_MEMBERS;
}

/* Sets `product` to the multiple of `poly` whose leading term is lcm(own, other). */
static void raise_lead(nmod_mpoly_t product, const nmod_mpoly_t poly, const ulong *own,
                       const ulong *other, ideal *basis)
{
    ulong powers[VARIABLES];
    for (size_t i = 0; i < VARIABLES; i++) {
        powers[i] = other[i] > own[i] ? other[i] - own[i] : 0;
    }
    nmod_mpoly_t monomial;
    nmod_mpoly_init(monomial, basis->ring);
    nmod_mpoly_set_coeff_ui_ui(monomial, 1, powers, basis->ring);
    nmod_mpoly_mul(product, poly, monomial, basis->ring);
    nmod_mpoly_clear(monomial, basis->ring);
    basis->work += poly->length + VARIABLES;
}

/* Combines the monic `poly` with one member so that their leading terms cancel. */
static void cancel_lead(nmod_mpoly_t poly, const ulong *lead, size_t member, ideal *basis)
{
    nmod_mpoly_t multiple;
    nmod_mpoly_init(multiple, basis->ring);
    raise_lead(multiple, &basis->members[member], basis->leads[member], lead, basis);
    raise_lead(poly, poly, lead, basis->leads[member], basis);
    nmod_mpoly_sub(poly, poly, multiple, basis->ring);
    nmod_mpoly_clear(multiple, basis->ring);
}

/* The latest member whose leading term divides `lead`, or the count if none does. */
static size_t find_divisor(const ideal *basis, const ulong *lead)
{
    for (size_t member = basis->count; member-- > 0;) {
        size_t i = 0;
        while (i < VARIABLES && basis->leads[member][i] <= lead[i]) {
            i++;
        }
        if (i == VARIABLES) {
            return member;
        }
    }
    return basis->count;
}

/* Adds what is left of `poly` once no member can lower it. Spoils it. */
static void add_member(ideal *basis, nmod_mpoly_t poly)
{
    while (poly->length > 0 && is_undecided(basis)) {
        ulong *lead = basis->leads[basis->count];
        nmod_mpoly_make_monic(poly, poly, basis->ring);
        nmod_mpoly_get_term_exp_ui(lead, poly, 0, basis->ring);
        const size_t divisor = find_divisor(basis, lead);
        if (divisor < basis->count) {
            cancel_lead(poly, lead, divisor, basis);
        } else {
            basis->has_one = nmod_mpoly_is_one(poly, basis->ring);
            nmod_mpoly_init(&basis->members[basis->count], basis->ring);
            nmod_mpoly_swap(&basis->members[basis->count++], poly, basis->ring);
        }
    }
}

/* Adds given = 0, or with `inverse` the index of a spare variable t, t * given = 1. */
static void add_given(ideal *basis, const fmpz_mpoly_t given, const fmpz_mpoly_ctx_t ring,
                      size_t inverse)
{
    nmod_mpoly_t poly;
    nmod_mpoly_init(poly, basis->ring);
    for (slong i = 0; i < given->length; i++) {
        ulong powers[VARIABLES] = {0};
        fmpz_mpoly_get_term_exp_ui(powers, given, i, ring);
        powers[inverse] += inverse > 0;
        nmod_mpoly_push_term_ui_ui(poly, fmpz_fdiv_ui(given->coeffs + i, basis->at.prime),
                                   powers, basis->ring);
    }
    nmod_mpoly_sort_terms(poly, basis->ring);
    nmod_mpoly_combine_like_terms(poly, basis->ring);
    nmod_mpoly_evaluate_one_ui(poly, poly, TALUS_VARIABLE_X, basis->at.value_of_x,
                               basis->ring);
    nmod_mpoly_sub_ui(poly, poly, inverse > 0, basis->ring);
    add_member(basis, poly);
    nmod_mpoly_clear(poly, basis->ring);
}

static bool share_variable(const ulong *a, const ulong *b)
{
    for (size_t i = 0; i < VARIABLES; i++) {
        if (a[i] > 0 && b[i] > 0) {
            return true;
        }
    }
    return false;
}

static talus_status complete(ideal *basis, talus_ctx *ctx)
{
    nmod_mpoly_t poly;
    nmod_mpoly_init(poly, basis->ring);
    talus_status status = TALUS_OK;
    for (size_t later = 1; later < basis->count && status == TALUS_OK; later++) {
        for (size_t earlier = 0; earlier < later && is_undecided(basis); earlier++) {
            if (share_variable(basis->leads[earlier], basis->leads[later])) {
                nmod_mpoly_set(poly, &basis->members[later], basis->ring);
                cancel_lead(poly, basis->leads[later], earlier, basis);
                add_member(basis, poly);
            }
        }
        status = talus_poll(ctx);
    }
    nmod_mpoly_clear(poly, basis->ring);
    return status;
}

static talus_status search(ideal *basis, const talus_curve *factor,
                           const talus_equations *system, talus_ctx *ctx)
{
    fmpz_mpoly_t poly;
    fmpz_mpoly_init(poly, system->ring);
    talus_curve_to_flint(poly, factor, system->ring);
    add_given(basis, poly, system->ring, 0);
    fmpz_mpoly_clear(poly, system->ring);
    for (size_t i = 0; i < system->count; i++) {
        add_given(basis, &system->equations[i], system->ring, 0);
        add_given(basis, &system->denominators[i], system->ring,
                  TALUS_MOST_VARIABLES + i);
    }
    return complete(basis, ctx);
}

static talus_status try_once(bool *contradicts, trial at, const talus_curve *factor,
                             const char *text, size_t length, talus_ctx *ctx)
{
    ideal *basis = calloc(1, sizeof *basis);
    if (!basis) {
        return talus_fail_memory(ctx, "the equations");
    }
    basis->at = at;
    nmod_mpoly_ctx_init(basis->ring, VARIABLES, ORD_DEGREVLEX, at.prime);
    talus_equations system;
    talus_equations_init(&system);
    talus_status status = talus_equations_read(&system, text, length, ctx);
    status = status == TALUS_OK ? search(basis, factor, &system, ctx) : status;
    *contradicts = basis->has_one;
    talus_equations_clear(&system);
    for (size_t i = 0; i < basis->count; i++) {
        nmod_mpoly_clear(&basis->members[i], basis->ring);
    }
    nmod_mpoly_ctx_clear(basis->ring);
    free(basis);
    return status;
}

talus_status talus_curve_contradicts(bool *contradicts, const talus_curve *factor,
                                     const char *text, size_t length, talus_ctx *ctx)
{
    *contradicts = true;
    for (size_t i = 0; i < TALUS_COUNT(trials) && *contradicts; i++) {
        TALUS_TRY(try_once(contradicts, trials[i], factor, text, length, ctx));
    }
    return TALUS_OK;
}
