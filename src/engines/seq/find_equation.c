/*
 * An algebraic equation is a linear relation among the series x^i y^j, put in order of i.
 * How many coefficients it needs depends on the power of x at which y starts, so with few
 * terms several starts are tried, and the equation is moved back to the user's.
 */
#include "engines/seq/guess.h"

#include "base/context.h"
#include "math/integers.h"
#include "math/relation.h"

enum {
    HIGHEST_Y_DEGREE = 10,
    HIGHEST_X_DEGREE = 40,
    MOST_ZEROS = 3,
    FEW_TERMS = 100
};

typedef struct {
    talus_seq_rule *rule;
    mpz_srcptr scale;
    talus_seq_root *best;
    talus_seq_root root;
    size_t leading_zeros;
    size_t first_power; /* of x in the user's series */
    size_t y_degree;
} search;

static void fill(uint64_t *entries, size_t row_count, size_t column_count, uint64_t prime,
                 void *user)
{
    const search *s = user;
    const size_t width = s->y_degree + 1;
    uint64_t residues[TALUS_SEQ_MOST_FITTED];
    entries[0] = 1;
    for (size_t n = 0; n < row_count; n++) {
        uint64_t *row = entries + n * column_count;
        residues[n] = mpz_fdiv_ui(s->root.terms + n, (uint32_t)prime);
        for (size_t j = 1; j < width && j < column_count; j++) {
            for (size_t k = 0; k <= n; k++) {
                row[j] += entries[k * column_count + j - 1] * residues[n - k] % prime;
            }
            row[j] %= prime;
        }
        for (size_t i = width; n > 0 && i < column_count; i++) {
            row[i] = (row - column_count)[i - width];
        }
    }
}

void talus_seq_root_clear(talus_seq_root *root)
{
    talus_branch_clear(&root->branch);
    talus_integers_free(root->terms, root->count);
    *root = (talus_seq_root){0};
}

static talus_status root_init(talus_seq_root *root, mpz_srcptr terms, size_t count,
                              size_t zeros, talus_ctx *ctx)
{
    *root = (talus_seq_root){.terms = talus_integers_new(zeros + count),
                             .count = zeros + count,
                             .zeros = zeros};
    for (size_t i = 0; root->terms && i < count; i++) {
        mpz_set(root->terms + zeros + i, terms + i);
    }
    return root->terms ? TALUS_OK : talus_fail_memory(ctx, "the series");
}

talus_status talus_seq_root_extend(talus_seq_guess *guess, const talus_seq_root *root,
                                   talus_ctx *ctx)
{
    const size_t count = root->count + guess->next_room;
    mpz_ptr values = talus_integers_new(2 * count);
    if (!values) {
        return talus_fail_memory(ctx, "the next terms");
    }
    const talus_status status = talus_branch_expand(values, values + count, count,
                                                    &root->branch, root->terms, ctx);
    for (size_t i = root->count; i < count && status == TALUS_OK; i++) {
        mpz_swap(guess->next_numerators + guess->next_count, values + i);
        mpz_swap(guess->next_denominators + guess->next_count++, values + count + i);
    }
    talus_integers_free(values, 2 * count);
    return status;
}

/* From the equation of y to that of y / scale, in lowest terms. */
static void divide_root(talus_curve *curve, mpz_srcptr scale)
{
    const size_t count = curve->width * curve->height;
    mpz_t factor;
    mpz_t common;
    mpz_inits(factor, common, NULL);
    for (size_t at = 0; at < count; at++) {
        mpz_pow_ui(factor, scale, (unsigned)(at / curve->width));
        mpz_mul(curve->coefficients + at, curve->coefficients + at, factor);
        mpz_gcd(common, common, curve->coefficients + at);
    }
    for (size_t at = 0; at < count; at++) {
        mpz_divexact(curve->coefficients + at, curve->coefficients + at, common);
    }
    mpz_clears(factor, common, NULL);
}

/* Writes the equation of x^shift y / scale, given that of y. */
static talus_status name_shifted(talus_seq_rule *rule, const talus_curve *curve,
                                 int64_t shift, mpz_srcptr scale, talus_ctx *ctx)
{
    int64_t lowest = INT64_MAX;
    int64_t highest = INT64_MIN;
    for (size_t at = 0; at < curve->width * curve->height; at++) {
        const int64_t power =
            (int64_t)(at % curve->width) - shift * (int64_t)(at / curve->width);
        if (mpz_sgn(curve->coefficients + at) != 0) {
            lowest = power < lowest ? power : lowest;
            highest = power > highest ? power : highest;
        }
    }
    talus_curve shifted = {0};
    TALUS_TRY(
        talus_curve_init(&shifted, (size_t)(highest - lowest + 1), curve->height, ctx));
    for (size_t at = 0; at < curve->width * curve->height; at++) {
        const size_t j = at / curve->width;
        const int64_t power = (int64_t)(at % curve->width) - shift * (int64_t)j - lowest;
        if (mpz_sgn(curve->coefficients + at) != 0) {
            mpz_set(talus_curve_at(&shifted, (size_t)power, j), curve->coefficients + at);
        }
    }
    divide_root(&shifted, scale);
    talus_buffer text = {0};
    talus_curve_format(&text, &shifted);
    talus_buffer_add_text(&text, " = 0");
    rule->order = shifted.height - 1;
    rule->degree = shifted.width - 1;
    talus_curve_clear(&shifted);
    return talus_seq_rule_name(rule, &text, ctx);
}

/* A curve can nearly vanish on terms that are no root of it, so the root is expanded. */
static talus_status try_curve(search *s, const talus_curve *curve, size_t fitted_rows,
                              talus_ctx *ctx)
{
    const talus_seq_root *root = &s->root;
    talus_branch branch = {0};
    size_t agreeing = 0;
    talus_status status =
        talus_branch_find(&branch, curve, root->terms, root->count, ctx);
    if (status != TALUS_OK) {
        return status == TALUS_ERR_INPUT ? TALUS_OK : status;
    }
    const size_t needed =
        fitted_rows > branch.start_length ? fitted_rows : branch.start_length;
    const size_t fitted =
        s->leading_zeros + needed - talus_seq_least(needed, root->zeros);
    if (needed + TALUS_SEQ_SPARE <= root->count &&
        (!s->rule->formula || fitted < s->rule->fitted)) {
        status = talus_branch_count_agreeing(&agreeing, &branch, root->terms, root->count,
                                             ctx);
    }
    if (status != TALUS_OK || agreeing < root->count) {
        talus_branch_clear(&branch);
        return status;
    }
    talus_seq_root_clear(s->best);
    status = root_init(s->best, root->terms + root->zeros, root->count - root->zeros,
                       root->zeros, ctx);
    s->best->branch = branch;
    s->rule->fitted = fitted;
    return status == TALUS_OK
               ? name_shifted(s->rule, &branch.minimal,
                              (int64_t)s->first_power - (int64_t)root->zeros, s->scale,
                              ctx)
               : status;
}

static talus_status try_relation(search *s, const talus_modular_matrix *matrix,
                                 talus_ctx *ctx)
{
    const size_t height = s->y_degree + 1;
    const size_t length = matrix->column_count;
    mpz_ptr weights = talus_integers_new(length);
    talus_curve curve = {0};
    talus_relation relation = {0};
    talus_status status = weights ? talus_relation_solve(&relation, weights, matrix, ctx)
                                  : talus_fail_memory(ctx, "an equation");
    if (status == TALUS_OK && relation.found &&
        relation.testing_rows >= TALUS_SEQ_SPARE) {
        status = talus_curve_init(&curve, (length - 1) / height + 1, height, ctx);
        for (size_t i = 0; i < length && status == TALUS_OK; i++) {
            mpz_swap(talus_curve_at(&curve, i / height, i % height), weights + i);
        }
        status =
            status == TALUS_OK ? try_curve(s, &curve, relation.fitted_rows, ctx) : status;
    }
    talus_curve_clear(&curve);
    talus_integers_free(weights, length);
    return status;
}

static talus_status search_degrees(search *s, talus_ctx *ctx)
{
    const size_t rows = talus_seq_least(s->root.count, TALUS_SEQ_MOST_FITTED);
    talus_status status = TALUS_OK;
    for (s->y_degree = 1; s->y_degree <= HIGHEST_Y_DEGREE && status == TALUS_OK;
         s->y_degree++) {
        const size_t height = s->y_degree + 1;
        /* The least equation divides every other, so no higher degree can do better. */
        if (rows < height + TALUS_SEQ_SPARE ||
            (s->rule->formula && s->y_degree > s->rule->order)) {
            break;
        }
        const size_t columns =
            talus_seq_least(rows - TALUS_SEQ_SPARE + 1, height * (HIGHEST_X_DEGREE + 1));
        talus_modular_matrix matrix = {rows, columns, fill, s};
        size_t length = 0;
        status = talus_relation_locate(&length, &matrix, ctx);
        if (s->root.zeros == 0) {
            s->rule->ruled_out[s->y_degree] =
                (length == 0 ? columns : length - 1) / height;
        }
        if (status == TALUS_OK && length > 0) {
            matrix.column_count = length;
            status = try_relation(s, &matrix, ctx);
        }
    }
    return status;
}

talus_status talus_seq_find_equation(talus_seq_rule *rule, talus_seq_root *root,
                                     const talus_seq_terms *terms, mpz_srcptr scale,
                                     size_t series_zeros, talus_ctx *ctx)
{
    search s = {.rule = rule,
                .scale = scale,
                .best = root,
                .leading_zeros = talus_seq_leading_zeros(terms)};
    s.first_power = series_zeros + s.leading_zeros;
    const size_t count = terms->count - s.leading_zeros;
    const size_t most_zeros = count < FEW_TERMS ? MOST_ZEROS : 0;
    talus_status status = TALUS_OK;
    for (size_t zeros = 0; count > 0 && zeros <= most_zeros && status == TALUS_OK;
         zeros++) {
        status = root_init(&s.root, terms->values + s.leading_zeros, count, zeros, ctx);
        status = status == TALUS_OK ? search_degrees(&s, ctx) : status;
        talus_seq_root_clear(&s.root);
    }
    return status;
}
