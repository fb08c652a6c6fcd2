/* Writes the solution of a recurrence with constant coefficients in terms of its roots.
 */
#include "engines/seq/study.h"

#include <inttypes.h>

#include "base/arena.h"
#include "base/context.h"
#include "math/fractions.h"
#include "math/integers.h"
#include "math/root_sum.h"

enum {
    LARGEST_SQUARE_SOUGHT = 1000,
    MOST_STEPS_BACK = 30
};

typedef struct {
    talus_buffer *text;
    bool is_empty;
    talus_arena arena;
} writer;

static const char *digits_of(writer *out, mpz_srcptr value)
{
    char *digits = talus_arena_allocate(&out->arena, mpz_sizeinbase(value, 10) + 2, 1);
    return digits ? mpz_get_str(digits, 10, value) : "";
}

static const char *fraction_of(writer *out, mpq_srcptr value)
{
    const bool is_whole = mpz_cmp_ui(mpq_denref(value), 1) == 0;
    return talus_arena_printf(&out->arena, "%s%s%s", digits_of(out, mpq_numref(value)),
                              is_whole ? "" : "/",
                              is_whole ? "" : digits_of(out, mpq_denref(value)));
}

/* Adds a polynomial with fractions for coefficients, times `times` unless that is "". */
static void add_term(writer *out, mpq_srcptr coefficients, size_t count,
                     const char *variable, const char *times)
{
    mpz_ptr above = talus_integers_new(count + 1);
    if (!above) {
        out->text->failed = true;
        return;
    }
    mpz_ptr below = above + count;
    talus_fractions_clear_denominators(above, below, coefficients, count);
    const bool divides = mpz_cmp_ui(below, 1) != 0;
    talus_buffer alone = {0};
    talus_polynomial_format(&alone, true, above, count, variable, times);
    if (divides && talus_formula_is_sum(talus_buffer_text(&alone))) {
        talus_buffer_printf(out->text, "%s(%s)", out->is_empty ? "" : " + ", alone.bytes);
        out->is_empty = false;
    } else {
        out->is_empty = talus_polynomial_format(out->text, out->is_empty, above, count,
                                                variable, times);
    }
    if (divides) {
        talus_buffer_printf(out->text, "/%s", digits_of(out, below));
    }
    out->text->failed |= alone.failed;
    talus_buffer_clear(&alone);
    talus_integers_free(above, count + 1);
}

static void set_root(mpq_t root, const talus_root_part *part)
{
    mpz_neg(mpq_numref(root), part->polynomial);
    mpz_set(mpq_denref(root), part->polynomial + 1);
}

static void add_rational(writer *out, const talus_root_part *part)
{
    mpq_t root;
    mpq_init(root);
    set_root(root, part);
    const bool is_plain = mpq_sgn(root) > 0 && mpz_cmp_ui(mpq_denref(root), 1) == 0;
    add_term(out, part->coefficients, part->multiplicity, "n",
             mpq_cmp_ui(root, 1, 1) == 0
                 ? ""
                 : talus_arena_printf(&out->arena, is_plain ? "%s^n" : "(%s)^n",
                                      fraction_of(out, root)));
    mpq_clear(root);
}

/* The roots of a quadratic are (whole +- times * sqrt(square)) / below. */
typedef struct {
    mpz_t whole;
    mpz_t times;
    mpz_t square;
    mpz_t below;
} surd;

static void find_surd(surd *root, mpz_srcptr polynomial)
{
    mpz_neg(root->whole, polynomial + 1);
    mpz_set_ui(root->times, 1);
    mpz_mul(root->square, polynomial, polynomial + 2);
    mpz_mul_si(root->square, root->square, -4);
    mpz_addmul(root->square, root->whole, root->whole);
    mpz_mul_2exp(root->below, polynomial + 2, 1);
    for (unsigned factor = 2; factor <= LARGEST_SQUARE_SOUGHT; factor++) {
        const unsigned square = factor * factor;
        while (mpz_divisible_ui_p(root->square, square)) {
            mpz_divexact_ui(root->square, root->square, square);
            mpz_mul_ui(root->times, root->times, factor);
        }
    }
    mpz_t common;
    mpz_init(common);
    mpz_gcd(common, root->whole, root->times);
    mpz_gcd(common, common, root->below);
    mpz_divexact(root->whole, root->whole, common);
    mpz_divexact(root->times, root->times, common);
    mpz_divexact(root->below, root->below, common);
    mpz_clear(common);
}

static const char *power_of_surd(writer *out, const surd *root, const char *radical,
                                 bool adds)
{
    talus_arena *arena = &out->arena;
    const char *sign =
        mpz_sgn(root->whole) != 0
            ? talus_arena_printf(arena, "%s %c ", digits_of(out, root->whole),
                                 adds ? '+' : '-')
        : adds ? ""
               : "-";
    const bool is_once = mpz_cmp_ui(root->times, 1) == 0;
    const char *above = talus_arena_printf(arena, "(%s%s%s%s)", sign,
                                           is_once ? "" : digits_of(out, root->times),
                                           is_once ? "" : "*", radical);
    return mpz_cmp_ui(root->below, 1) == 0
               ? talus_arena_printf(arena, "%s^n", above)
               : talus_arena_printf(arena, "(%s/%s)^n", above,
                                    digits_of(out, root->below));
}

/* c0 + c1 r, at both roots, is a multiple of the powers' sum and one of their difference.
 */
static void add_quadratic(writer *out, const talus_root_part *part)
{
    surd root;
    mpq_t share;
    mpz_inits(root.whole, root.times, root.square, root.below, NULL);
    mpq_init(share);
    find_surd(&root, part->polynomial);
    const size_t count = part->multiplicity;
    mpq_ptr of_sum = part->coefficients;
    mpq_ptr of_difference = of_sum + count;
    for (size_t k = 0; k < count; k++) {
        mpq_set_z(share, root.below);
        mpq_div(of_difference + k, of_difference + k, share);
        mpq_set_z(share, root.whole);
        mpq_mul(share, share, of_difference + k);
        mpq_add(of_sum + k, of_sum + k, share);
        mpq_set_z(share, root.times);
        mpq_mul(of_difference + k, of_difference + k, share);
    }
    const char *radical =
        talus_arena_printf(&out->arena, "sqrt(%s)", digits_of(out, root.square));
    const char *first = power_of_surd(out, &root, radical, true);
    const char *second = power_of_surd(out, &root, radical, false);
    add_term(out, of_sum, count, "n",
             talus_arena_printf(&out->arena, "(%s + %s)", first, second));
    add_term(out, of_difference, count, "n",
             talus_arena_printf(&out->arena, "%s*(%s - %s)", radical, first, second));
    mpz_clears(root.whole, root.times, root.square, root.below, NULL);
    mpq_clear(share);
}

static void write_sum(writer *out, const talus_root_sum *sum)
{
    talus_buffer where = {0};
    char letter = 'S';
    for (const talus_root_part *part = sum->parts; part < sum->parts + sum->count;
         part++) {
        if (part->degree <= 2) {
            (part->degree == 1 ? add_rational : add_quadratic)(out, part);
            continue;
        }
        for (size_t j = 0; j < part->degree; j++) {
            add_term(
                out, part->coefficients + j * part->multiplicity, part->multiplicity, "n",
                talus_arena_printf(&out->arena, j ? "%c(n+%zu)" : "%c(n)", letter, j));
        }
        talus_buffer_printf(&where, "%s %c(n) is the sum of r^n over the roots of ",
                            letter == 'S' ? ", where" : ", and", letter);
        talus_polynomial_format(&where, true, part->polynomial, part->degree + 1, "r",
                                "");
        letter++;
    }
    talus_buffer_add(out->text, where.bytes, where.length);
    out->text->failed |= where.failed;
    talus_buffer_clear(&where);
}

/* Sets `start` to the place from which the sum gives the terms; `sum` may stay empty. */
static talus_status solve(talus_root_sum *sum, size_t *start,
                          const talus_seq_recurrence *whole, const talus_seq_terms *terms,
                          mpz_srcptr scale, talus_ctx *ctx)
{
    /* A root of 0 only delays the start. */
    talus_seq_recurrence recurrence = *whole;
    for (*start = talus_seq_leading_zeros(terms); mpz_sgn(recurrence.weights) == 0;
         ++*start) {
        recurrence.weights++;
        recurrence.order--;
    }
    const size_t order = recurrence.order;
    talus_seq_terms beginning = *terms;
    beginning.count = talus_seq_least(*start + order, terms->count);
    for (int step = 0; step<MOST_STEPS_BACK && * start> 0 &&
                       talus_seq_recurrence_holds(&recurrence, &beginning, *start - 1);
         step++) {
        --*start;
    }
    const int64_t index = terms->first_index + (int64_t)*start;
    const size_t place = *start + (index < 0 ? (size_t)-index : 0);
    if (order == 0 || order > TALUS_ROOT_SUM_MAX_ORDER ||
        index > TALUS_ROOT_SUM_MAX_START || place + order > terms->count) {
        return TALUS_OK;
    }
    mpq_ptr values = talus_fractions_new(order);
    for (size_t i = 0; values && i < order; i++) {
        mpq_set_num(values + i, terms->values + place + i);
        mpq_set_den(values + i, scale);
        mpq_canonicalize(values + i);
    }
    const talus_status status =
        values ? talus_root_sum_solve(sum, recurrence.weights, order, values,
                                      index < 0 ? 0 : (unsigned)index, ctx)
               : talus_fail_memory(ctx, "a closed form");
    talus_fractions_free(values, order);
    return status;
}

static talus_status finish(writer *out, talus_root_sum *sum, talus_status status,
                           talus_ctx *ctx)
{
    TALUS_THEN(status, out->arena.failed || out->text->failed
                           ? talus_fail_memory(ctx, "a closed form")
                           : TALUS_OK);
    talus_arena_clear(&out->arena);
    talus_root_sum_clear(sum);
    return status;
}

talus_status talus_seq_closed_form(talus_buffer *text,
                                   const talus_seq_recurrence *recurrence,
                                   const talus_seq_terms *terms, mpz_srcptr scale,
                                   talus_ctx *ctx)
{
    talus_root_sum sum = {0};
    writer out = {.text = text, .is_empty = true};
    size_t start = 0;
    const talus_status status = solve(&sum, &start, recurrence, terms, scale, ctx);
    if (status == TALUS_OK && sum.count > 0) {
        if (start > 0) {
            talus_buffer_printf(text, "for n >= %" PRId64 ", ",
                                terms->first_index + (int64_t)start);
        }
        talus_buffer_add_text(text, "a(n) = ");
        write_sum(&out, &sum);
    }
    return finish(&out, &sum, status, ctx);
}

/* (c0 + c1 n) r^n has the generating function (c0 + c1 r x) exp(r x). */
static void add_exponential(writer *out, const talus_root_part *part)
{
    mpq_t root;
    mpq_init(root);
    set_root(root, part);
    if (part->multiplicity == 2) {
        mpq_mul(part->coefficients + 1, part->coefficients + 1, root);
    }
    const char *rate =
        mpq_cmp_si(root, 1, 1) == 0 ? ""
        : mpq_cmp_si(root, -1, 1) == 0
            ? "-"
            : talus_arena_printf(&out->arena, "%s*", fraction_of(out, root));
    add_term(out, part->coefficients, part->multiplicity, "x",
             talus_arena_printf(&out->arena, "exp(%sx)", rate));
    mpq_clear(root);
}

talus_status talus_seq_exponential_form(talus_buffer *text,
                                        const talus_seq_recurrence *recurrence,
                                        const talus_seq_terms *terms, mpz_srcptr scale,
                                        int constant, talus_ctx *ctx)
{
    talus_root_sum sum = {0};
    writer out = {.text = text, .is_empty = true};
    size_t start = 0;
    const talus_status status = solve(&sum, &start, recurrence, terms, scale, ctx);
    bool is_simple = status == TALUS_OK && sum.count > 0 && start == 0;
    for (size_t i = 0; i < sum.count; i++) {
        is_simple &= sum.parts[i].degree == 1 && sum.parts[i].multiplicity <= 2;
    }
    mpq_t rest;
    mpq_init(rest);
    mpq_set_si(rest, constant, 1);
    for (size_t i = 0; is_simple && i < sum.count; i++) {
        mpq_sub(rest, rest, sum.parts[i].coefficients);
    }
    const bool leads = mpq_sgn(rest) > 0; /* 2 - exp(x), but exp(x) - 1 */
    for (size_t i = 0; is_simple && i <= sum.count; i++) {
        if (i == (leads ? 0 : sum.count)) {
            add_term(&out, rest, 1, "x", "");
        } else {
            add_exponential(&out, &sum.parts[i - leads]);
        }
    }
    mpq_clear(rest);
    return finish(&out, &sum, status, ctx);
}
