/*
 * Reads equations as people write them: "x(x+2)^2 y^2 - y + x = 0", "F = 1/(1 - xC)".
 * Each expression is held as a quotient of polynomials.
 */
#include "math/flint_curve.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/letters.h"
#include "base/text.h"

enum {
    DEEPEST_BRACKETS = 50,
    MOST_MONOMIALS = 200000,
    MOST_COEFFICIENT_BITS = 4000
};

typedef struct {
    const char *text;
    size_t length;
    size_t at;
    unsigned depth;
    talus_equations *equations;
    const fmpz_mpoly_ctx_struct *ring;
    talus_ctx *ctx;
} reader;

typedef struct {
    fmpz_mpoly_t above;
    fmpz_mpoly_t below;
} quotient;

static void quotient_init(quotient *value, const reader *in)
{
    fmpz_mpoly_init(value->above, in->ring);
    fmpz_mpoly_init(value->below, in->ring);
    fmpz_mpoly_one(value->below, in->ring);
}

static void quotient_clear(quotient *value, const reader *in)
{
    fmpz_mpoly_clear(value->above, in->ring);
    fmpz_mpoly_clear(value->below, in->ring);
}

talus_status talus_check_degrees(const slong *degrees, talus_ctx *ctx)
{
    double monomials = 1;
    for (int i = 0; i < TALUS_MOST_VARIABLES; i++) {
        const bool is_x = i == TALUS_VARIABLE_X;
        if (degrees[i] > (is_x ? TALUS_CURVE_MAX_X_DEGREE : TALUS_CURVE_MAX_Y_DEGREE)) {
            return talus_fail(
                ctx, TALUS_ERR_LIMIT,
                "the equations reach degree %ld; the limit is %d in x and %d "
                "in any other letter",
                (long)degrees[i], TALUS_CURVE_MAX_X_DEGREE, TALUS_CURVE_MAX_Y_DEGREE);
        }
        monomials *= fmax(1, (double)degrees[i] + 1);
    }
    if (monomials > MOST_MONOMIALS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the equations could expand to %.0f terms; the limit is %s",
                          monomials, talus_count_format(MOST_MONOMIALS).text);
    }
    return talus_poll(ctx);
}

static talus_status multiply(fmpz_mpoly_t product, const fmpz_mpoly_t factor,
                             const reader *in)
{
    slong degrees[TALUS_MOST_VARIABLES];
    for (slong i = 0; i < TALUS_MOST_VARIABLES; i++) {
        degrees[i] = fmpz_mpoly_degree_si(product, i, in->ring) +
                     fmpz_mpoly_degree_si(factor, i, in->ring);
    }
    if (llabs(fmpz_mpoly_max_bits(product)) + llabs(fmpz_mpoly_max_bits(factor)) >
        MOST_COEFFICIENT_BITS) {
        return talus_fail(in->ctx, TALUS_ERR_LIMIT,
                          "a coefficient passes the limit of %d bits",
                          MOST_COEFFICIENT_BITS);
    }
    const talus_status status = talus_check_degrees(degrees, in->ctx);
    if (status == TALUS_OK) {
        fmpz_mpoly_mul(product, product, factor, in->ring);
    }
    return status;
}

static talus_status multiply_quotient(quotient *value, const quotient *factor,
                                      const reader *in)
{
    TALUS_TRY(multiply(value->above, factor->above, in));
    return multiply(value->below, factor->below, in);
}

/* Spoils `term`. */
static talus_status add_quotient(quotient *sum, quotient *term, bool subtracts,
                                 const reader *in)
{
    talus_status status = TALUS_OK;
    if (!fmpz_mpoly_equal(sum->below, term->below, in->ring)) {
        status = multiply(term->above, sum->below, in);
        status = status == TALUS_OK ? multiply(sum->above, term->below, in) : status;
        status = status == TALUS_OK ? multiply(sum->below, term->below, in) : status;
    }
    (subtracts ? fmpz_mpoly_sub : fmpz_mpoly_add)(sum->above, sum->above, term->above,
                                                  in->ring);
    return status;
}

/* The next character that is not a space; NUL at the end. */
static unsigned char peek(reader *in)
{
    while (in->at < in->length && in->text[in->at] && strchr(" \t\r", in->text[in->at])) {
        in->at++;
    }
    return in->at < in->length ? (unsigned char)in->text[in->at] : '\0';
}

static bool take(reader *in, const char *word)
{
    const size_t length = strlen(word);
    if (!peek(in) || in->length - in->at < length ||
        memcmp(in->text + in->at, word, length) != 0) {
        return false;
    }
    in->at += length;
    return true;
}

static bool take_minus(reader *in)
{
    return take(in, "-") || take(in, "\u2212");
}

static talus_status expected(reader *in, const char *what)
{
    peek(in);
    if (in->at == in->length) {
        return talus_fail(in->ctx, TALUS_ERR_INPUT,
                          "the equation ends where %s is needed", what);
    }
    const size_t rest = in->length - in->at;
    return talus_fail(in->ctx, TALUS_ERR_INPUT,
                      "expected %s at character %zu, before \"%.*s\"", what, in->at + 1,
                      (int)(rest < 16 ? rest : 16), in->text + in->at);
}

static talus_status read_number(fmpz_t number, reader *in)
{
    for (; in->at < in->length && talus_is_digit(in->text[in->at]); in->at++) {
        fmpz_mul_ui(number, number, 10);
        fmpz_add_ui(number, number, (ulong)(in->text[in->at] - '0'));
        if (fmpz_bits(number) > MOST_COEFFICIENT_BITS) {
            return talus_fail(in->ctx, TALUS_ERR_LIMIT,
                              "a number passes the limit of %d bits",
                              MOST_COEFFICIENT_BITS);
        }
    }
    return TALUS_OK;
}

/* Whether "(x^2)", or the like, comes next. Takes nothing. */
static bool starts_substitution(reader *in)
{
    const size_t start = in->at;
    bool found = take(in, "(x^") && talus_is_digit(peek(in));
    while (found && talus_is_digit(peek(in))) {
        in->at++;
    }
    found = found && take(in, ")");
    in->at = start;
    return found;
}

static talus_status read_letter(quotient *value, reader *in)
{
    static const char *const functions[] = {"sqrt", "Sqrt", "exp", "log", "sin", "cos"};
    for (size_t i = 0; i < TALUS_COUNT(functions); i++) {
        if (take(in, functions[i])) {
            return talus_fail(in->ctx, TALUS_ERR_INPUT,
                              "an equation cannot use %s; give a root a letter and an "
                              "equation of its own, as in s^2 = 1 - 4x",
                              functions[i]);
        }
    }
    char *letters = in->equations->letters;
    const char letter[] = {in->text[in->at++], '\0'};
    const size_t variable = strcspn(letters, letter);
    if (variable == TALUS_MOST_VARIABLES) {
        return talus_fail(in->ctx, TALUS_ERR_LIMIT, "use at most %d letters",
                          TALUS_MOST_VARIABLES);
    }
    letters[variable] = letter[0];
    fmpz_mpoly_gen(value->above, (slong)variable, in->ring);
    if (variable == TALUS_VARIABLE_X) {
        return TALUS_OK;
    }
    /* A(x) is the series A, and A(x^2) would be misread as a product. */
    if (!take(in, "(x)") && starts_substitution(in)) {
        return talus_fail(in->ctx, TALUS_ERR_INPUT,
                          "%s(x^k) makes an equation that is not algebraic; for a "
                          "product write %s*x^k",
                          letter, letter);
    }
    return TALUS_OK;
}

static talus_status read_sum(quotient *sum, reader *in);

static talus_status read_atom(quotient *value, reader *in)
{
    if (talus_is_letter(peek(in))) {
        return read_letter(value, in);
    }
    if (talus_is_digit(peek(in))) {
        fmpz_t number;
        fmpz_init(number);
        const talus_status status = read_number(number, in);
        fmpz_mpoly_set_fmpz(value->above, number, in->ring);
        fmpz_clear(number);
        return status;
    }
    if (!take(in, "(")) {
        return expected(in, "a number, a letter or a bracket");
    }
    if (++in->depth > DEEPEST_BRACKETS) {
        return talus_fail(in->ctx, TALUS_ERR_LIMIT, "brackets nest more than %d deep",
                          DEEPEST_BRACKETS);
    }
    const talus_status status = read_sum(value, in);
    in->depth--;
    return status != TALUS_OK || take(in, ")") ? status : expected(in, "\")\"");
}

static int take_superscript(reader *in)
{
    static const char *const digits[] = {"\u2070", "\u00B9", "\u00B2", "\u00B3",
                                         "\u2074", "\u2075", "\u2076", "\u2077",
                                         "\u2078", "\u2079"};
    for (int digit = 0; digit < 10; digit++) {
        if (take(in, digits[digit])) {
            return digit;
        }
    }
    return -1;
}

/* Leaves `exponent` alone if none is written. */
static talus_status read_exponent(fmpz_t exponent, reader *in)
{
    if (take(in, "^") || take(in, "**")) {
        fmpz_zero(exponent);
        const char *closing = take(in, "(") ? ")" : take(in, "{") ? "}" : NULL;
        const char *needed = "a whole exponent";
        const talus_status status =
            talus_is_digit(peek(in)) ? read_number(exponent, in) : expected(in, needed);
        return status != TALUS_OK || !closing || take(in, closing) ? status
                                                                   : expected(in, needed);
    }
    bool is_first = true;
    for (int digit = take_superscript(in); digit >= 0; digit = take_superscript(in)) {
        fmpz_mul_ui(exponent, exponent, is_first ? 0 : 10);
        fmpz_add_ui(exponent, exponent, (ulong)digit);
        is_first = false;
    }
    return TALUS_OK;
}

/* Multiplies `product` by the next power, or divides by it. */
static talus_status read_factor(quotient *product, bool divides, reader *in)
{
    quotient base;
    fmpz_t exponent;
    quotient_init(&base, in);
    fmpz_init_set_ui(exponent, 1);
    if (take_minus(in)) {
        fmpz_mpoly_neg(product->above, product->above, in->ring);
    }
    talus_status status = read_atom(&base, in);
    status = status == TALUS_OK ? read_exponent(exponent, in) : status;
    if (status == TALUS_OK && fmpz_cmp_ui(exponent, TALUS_CURVE_MAX_X_DEGREE) > 0) {
        status =
            talus_fail(in->ctx, TALUS_ERR_LIMIT, "an exponent passes the limit of %d",
                       TALUS_CURVE_MAX_X_DEGREE);
    }
    if (status == TALUS_OK && divides) {
        fmpz_mpoly_swap(base.above, base.below, in->ring);
        if (fmpz_mpoly_is_zero(base.below, in->ring)) {
            status = talus_fail(in->ctx, TALUS_ERR_INPUT,
                                "the equation divides by 0 at character %zu", in->at);
        }
    }
    for (ulong i = 0; status == TALUS_OK && i < fmpz_get_ui(exponent); i++) {
        status = multiply_quotient(product, &base, in);
    }
    quotient_clear(&base, in);
    fmpz_clear(exponent);
    return status;
}

static talus_status read_product(quotient *product, reader *in)
{
    fmpz_mpoly_one(product->above, in->ring);
    talus_status status = read_factor(product, false, in);
    bool has_divided = false;
    while (status == TALUS_OK) {
        if (take(in, "/")) {
            has_divided = true;
        } else if (take(in, "*") || take(in, "\u00B7") || take(in, "\u00D7")) {
            has_divided = false;
        } else if (!talus_is_letter(peek(in)) && peek(in) != '(') {
            break;
        } else if (has_divided) {
            return expected(in, "\"*\" or brackets, since a/bc has two readings,");
        }
        status = read_factor(product, has_divided, in);
    }
    return status;
}

/* Adds to `sum`. */
static talus_status read_sum(quotient *sum, reader *in)
{
    talus_status status = TALUS_OK;
    for (bool is_first = true; status == TALUS_OK; is_first = false) {
        const bool subtracts = take_minus(in);
        if (!subtracts && !take(in, "+") && !is_first) {
            break;
        }
        quotient term;
        quotient_init(&term, in);
        status = read_product(&term, in);
        status = status == TALUS_OK ? add_quotient(sum, &term, subtracts, in) : status;
        quotient_clear(&term, in);
    }
    return status;
}

static talus_status read_equation(reader *in)
{
    talus_equations *equations = in->equations;
    if (equations->count == TALUS_MOST_VARIABLES) {
        return talus_fail(in->ctx, TALUS_ERR_LIMIT, "give at most %d equations",
                          TALUS_MOST_VARIABLES);
    }
    quotient sides;
    quotient_init(&sides, in);
    talus_status status = read_sum(&sides, in);
    if (status == TALUS_OK && (take(in, "==") || take(in, "="))) {
        fmpz_mpoly_neg(sides.above, sides.above, in->ring);
        status = read_sum(&sides, in);
    }
    if (status == TALUS_OK && !take(in, ",") && !take(in, "\n") && in->at < in->length) {
        status = expected(in, "an operator or the end of the equation");
    }
    fmpz_mpoly_swap(&equations->denominators[equations->count], sides.below, in->ring);
    fmpz_mpoly_swap(&equations->equations[equations->count++], sides.above, in->ring);
    quotient_clear(&sides, in);
    return status;
}

void talus_equations_init(talus_equations *equations)
{
    *equations = (talus_equations){.letters = "yx"};
    fmpz_mpoly_ctx_init(equations->ring, TALUS_MOST_VARIABLES, ORD_LEX);
    for (size_t i = 0; i < TALUS_MOST_VARIABLES; i++) {
        fmpz_mpoly_init(&equations->equations[i], equations->ring);
        fmpz_mpoly_init(&equations->denominators[i], equations->ring);
    }
}

void talus_equations_clear(talus_equations *equations)
{
    for (size_t i = 0; i < TALUS_MOST_VARIABLES; i++) {
        fmpz_mpoly_clear(&equations->equations[i], equations->ring);
        fmpz_mpoly_clear(&equations->denominators[i], equations->ring);
    }
    fmpz_mpoly_ctx_clear(equations->ring);
}

talus_status talus_equations_read(talus_equations *equations, const char *text,
                                  size_t length, talus_ctx *ctx)
{
    reader in = {
        .text = text,
        .length = length,
        .equations = equations,
        .ring = equations->ring,
        .ctx = ctx,
    };
    talus_status status = TALUS_OK;
    while (status == TALUS_OK && (peek(&in) || in.at < in.length)) {
        if (!take(&in, "\n") && !take(&in, "\uFEFF")) {
            status = read_equation(&in);
        }
    }
    return status;
}
