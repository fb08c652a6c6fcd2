/* From a system of equations to one in x and y, by resultants. */
#include "math/flint_curve.h"

#include "base/context.h"

static slong degree_in(const talus_equations *system, size_t equation, slong variable)
{
    return fmpz_mpoly_degree_si(&system->equations[equation], variable, system->ring);
}

typedef struct {
    size_t equation;
    slong variable;
} pivot;

/*
 * The spare letter and equation of least degree, then fewest terms; but `last` only when
 * no other letter is left. False if there is none.
 */
static bool choose_pivot(pivot *best, const talus_equations *system, slong last)
{
    slong best_degree = 0;
    for (slong variable = TALUS_VARIABLE_X + 1; system->letters[variable]; variable++) {
        for (size_t i = 0; variable != last && i < system->count; i++) {
            const slong degree = degree_in(system, i, variable);
            if (degree > 0 && (best_degree == 0 || degree < best_degree ||
                               (degree == best_degree &&
                                system->equations[i].length <
                                    system->equations[best->equation].length))) {
                best_degree = degree;
                *best = (pivot){i, variable};
            }
        }
    }
    return best_degree > 0 ||
           (last != TALUS_VARIABLE_X && choose_pivot(best, system, TALUS_VARIABLE_X));
}

/* Replaces one equation by its resultant with the pivot's. */
static talus_status eliminate_from(talus_equations *system, size_t target, pivot by,
                                   talus_ctx *ctx)
{
    slong degrees[TALUS_MOST_VARIABLES] = {0};
    for (slong i = 0; i < TALUS_MOST_VARIABLES; i++) {
        if (i != by.variable) {
            degrees[i] = degree_in(system, target, i) *
                             degree_in(system, by.equation, by.variable) +
                         degree_in(system, by.equation, i) *
                             degree_in(system, target, by.variable);
        }
    }
    TALUS_TRY(talus_check_degrees(degrees, ctx));
    fmpz_mpoly_t resultant;
    fmpz_mpoly_init(resultant, system->ring);
    talus_status status = TALUS_OK;
    if (!fmpz_mpoly_resultant(resultant, &system->equations[target],
                              &system->equations[by.equation], by.variable,
                              system->ring)) {
        status = talus_fail(ctx, TALUS_ERR_LIMIT, "the equations are too large to solve");
    }
    fmpz_mpoly_swap(&system->equations[target], resultant, system->ring);
    fmpz_mpoly_clear(resultant, system->ring);
    return status;
}

static talus_status eliminate(talus_equations *system, talus_buffer *steps, slong last,
                              talus_ctx *ctx)
{
    size_t numbers[TALUS_MOST_VARIABLES]; /* of the equations left, as the user counts */
    for (size_t i = 0; i < TALUS_MOST_VARIABLES; i++) {
        numbers[i] = i + 1;
    }
    pivot by = {0};
    while (choose_pivot(&by, system, last)) {
        talus_buffer_printf(steps, "%s%c is eliminated by resultants with equation %zu.",
                            steps->length ? " " : "", system->letters[by.variable],
                            numbers[by.equation]);
        for (size_t i = 0; i < system->count; i++) {
            if (i != by.equation && degree_in(system, i, by.variable) > 0) {
                TALUS_TRY(eliminate_from(system, i, by, ctx));
            }
        }
        system->count--;
        fmpz_mpoly_swap(&system->equations[by.equation],
                        &system->equations[system->count], system->ring);
        numbers[by.equation] = numbers[system->count];
    }
    return TALUS_OK;
}

/* What is left must all vanish, so y is a root of its greatest common divisor. */
static talus_status combine(talus_curve *curve, const talus_equations *system,
                            talus_ctx *ctx)
{
    fmpz_mpoly_t common;
    fmpz_mpoly_init(common, system->ring);
    talus_status status = TALUS_OK;
    for (size_t i = 0; i < system->count && status == TALUS_OK; i++) {
        if (!fmpz_mpoly_gcd(common, common, &system->equations[i], system->ring)) {
            status =
                talus_fail(ctx, TALUS_ERR_LIMIT, "the equations are too large to solve");
        }
    }
    if (status == TALUS_OK &&
        fmpz_mpoly_degree_si(common, TALUS_VARIABLE_Y, system->ring) < 1) {
        status = talus_fail(ctx, TALUS_ERR_INPUT,
                            "the equations do not determine y as a series in x; give one "
                            "in x and y, and one more for each other letter");
    }
    TALUS_THEN(status, talus_curve_from_flint(curve, common, system->ring, ctx));
    fmpz_mpoly_clear(common, system->ring);
    return status;
}

talus_status talus_curve_parse(talus_curve *curve, talus_buffer *steps, const char *text,
                               size_t length, talus_ctx *ctx)
{
    /* In one order the resultants can swell, or vanish, where in another they do not. */
    const size_t steps_length = steps->length;
    talus_status status = TALUS_OK;
    bool tries_again = true;
    for (slong last = TALUS_VARIABLE_X; tries_again; last++) {
        talus_equations system;
        talus_equations_init(&system);
        talus_buffer_truncate(steps, steps_length);
        status = talus_equations_read(&system, text, length, ctx);
        tries_again = status == TALUS_OK && system.letters[last + 1];
        status = status == TALUS_OK ? eliminate(&system, steps, last, ctx) : status;
        status = status == TALUS_OK ? combine(curve, &system, ctx) : status;
        tries_again &= status == TALUS_ERR_INPUT || status == TALUS_ERR_LIMIT;
        talus_equations_clear(&system);
    }
    return status;
}
