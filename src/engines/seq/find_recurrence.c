/*
 * A recurrence is a linear relation among the columns n^d a(n - order + j). They are put
 * in order of d, so the first column that depends on earlier ones gives the least degree.
 */
#include "engines/seq/guess.h"

#include "base/context.h"
#include "math/relation.h"

enum {
    HIGHEST_CONSTANT_ORDER = 200,
    HIGHEST_DEGREE = 20
};

typedef struct {
    talus_seq_rule *rule;
    talus_seq_recurrence *best;
    const talus_seq_terms *terms;
    size_t start; /* the terms before it are left out */
    size_t count; /* of the terms fitted */
    size_t order;
    size_t spare;
} search;

static void fill(uint64_t *entries, size_t row_count, size_t column_count, uint64_t prime,
                 void *user)
{
    const search *s = user;
    uint64_t residues[TALUS_SEQ_MOST_FITTED] = {0};
    for (size_t i = 0; i < s->count; i++) {
        residues[i] = mpz_fdiv_ui(s->terms->values + s->start + i, (uint32_t)prime);
    }
    for (size_t row = 0; row < row_count; row++, entries += column_count) {
        const int64_t n = s->terms->first_index + (int64_t)(s->start + row + s->order);
        const uint64_t factor = (uint64_t)(n % (int64_t)prime + (int64_t)prime) % prime;
        for (size_t i = 0; i < column_count; i++) {
            entries[i] = i <= s->order ? residues[row + i]
                                       : entries[i - s->order - 1] * factor % prime;
        }
    }
}

static bool gives_latest_term(const talus_seq_recurrence *recurrence)
{
    for (size_t power = 0; power <= recurrence->degree; power++) {
        if (mpz_sgn(recurrence->weights + (power + 1) * (recurrence->order + 1) - 1) !=
            0) {
            return true;
        }
    }
    return false;
}

/* Leading zeros that were left out of the fit may obey the rule all the same. */
static int64_t first_governed(const search *s, const talus_seq_recurrence *recurrence)
{
    size_t start = s->start;
    talus_seq_terms beginning = *s->terms;
    beginning.count = start + s->order;
    while (start > 0 && start + s->order > s->start &&
           talus_seq_recurrence_holds(recurrence, &beginning, start - 1)) {
        start--;
    }
    return s->terms->first_index + (int64_t)(start + s->order);
}

/* Keeps the relation among the first `length` columns if it is the best so far. */
static talus_status try_relation(search *s, size_t length, talus_ctx *ctx)
{
    talus_seq_recurrence found = {0};
    talus_relation relation = {0};
    const talus_modular_matrix matrix = {s->count - s->order, length, fill, s};
    talus_status status =
        talus_seq_recurrence_init(&found, s->order, (length - 1) / (s->order + 1), ctx);
    TALUS_THEN(status, talus_relation_solve(&relation, found.weights, &matrix, ctx));
    const size_t fitted = s->start + s->order + relation.fitted_rows;
    if (status == TALUS_OK && relation.found && relation.testing_rows >= s->spare &&
        (!s->rule->formula || fitted < s->rule->fitted) && gives_latest_term(&found) &&
        talus_seq_recurrence_holds(&found, s->terms, s->start)) {
        talus_buffer text = {0};
        talus_seq_recurrence_format(&text, &found, first_governed(s, &found));
        s->rule->order = found.order;
        s->rule->degree = found.degree;
        s->rule->fitted = fitted;
        talus_seq_recurrence_clear(s->best);
        *s->best = found;
        return talus_seq_rule_name(s->rule, &text, ctx);
    }
    talus_seq_recurrence_clear(&found);
    return status;
}

/* One matrix of the highest order serves all: its first columns are the lower orders. */
static talus_status search_constant(search *s, talus_ctx *ctx)
{
    if (s->count < s->spare + 2) {
        return TALUS_OK;
    }
    s->order = talus_seq_least((s->count - s->spare) / 2, HIGHEST_CONSTANT_ORDER);
    const talus_modular_matrix matrix = {s->count - s->order, s->order + 1, fill, s};
    size_t length = 0;
    const talus_status status = talus_relation_locate(&length, &matrix, ctx);
    s->rule->ruled_out[0] = length == 0 ? s->order : length - talus_seq_least(length, 2);
    if (status != TALUS_OK || length < 2) {
        return status;
    }
    s->order = length - 1;
    return try_relation(s, length, ctx);
}

static talus_status search_polynomial(search *s, talus_ctx *ctx)
{
    talus_status status = TALUS_OK;
    for (s->order = 1; s->order <= TALUS_SEQ_MAX_ORDER && status == TALUS_OK;
         s->order++) {
        const size_t width = s->order + 1;
        /* A rule that needs more terms than the best so far is of no use. */
        const size_t usable =
            s->rule->formula ? s->rule->fitted - s->start + s->spare : s->count;
        if (usable < s->order + s->spare + width) {
            break;
        }
        const size_t columns = talus_seq_least(usable - s->order - s->spare + 1,
                                               width * (HIGHEST_DEGREE + 1));
        const talus_modular_matrix matrix = {s->count - s->order, columns, fill, s};
        size_t length = 0;
        status = talus_relation_locate(&length, &matrix, ctx);
        s->rule->ruled_out[s->order] = (length == 0 ? columns : length - 1) / width;
        if (status == TALUS_OK && length > 0) {
            status = try_relation(s, length, ctx);
        }
    }
    return status;
}

/*
 * Rows of zeros confirm no relation, so a sequence that dies out is met here. Sparse ones
 * have long gaps too: the zeros must be at least half of the terms.
 */
static talus_status search_vanishing(talus_seq_rule *rule,
                                     talus_seq_recurrence *recurrence,
                                     const talus_seq_terms *terms, talus_ctx *ctx)
{
    size_t end = terms->count;
    while (end > 0 && mpz_sgn(terms->values + end - 1) == 0) {
        end--;
    }
    if (end == 0 || terms->count - end < end || terms->count - end <= TALUS_SEQ_SPARE) {
        return TALUS_OK;
    }
    TALUS_TRY(talus_seq_recurrence_init(recurrence, 0, 0, ctx));
    mpz_set_ui(recurrence->weights, 1);
    rule->fitted = end + 1;
    talus_buffer text = {0};
    talus_seq_recurrence_format(&text, recurrence, terms->first_index + (int64_t)end);
    return talus_seq_rule_name(rule, &text, ctx);
}

talus_status talus_seq_find_recurrence(talus_seq_rule *rule,
                                       talus_seq_recurrence *recurrence,
                                       const talus_seq_terms *terms, talus_seq_kind kind,
                                       talus_ctx *ctx)
{
    const bool is_constant = kind == TALUS_SEQ_CONSTANT_RECURRENCE;
    if (is_constant) {
        const talus_status status = search_vanishing(rule, recurrence, terms, ctx);
        if (status != TALUS_OK || rule->formula) {
            return status;
        }
    }
    /* Leading zeros may be padding, so they are used only if nothing is found without. */
    for (size_t start = talus_seq_leading_zeros(terms);; start--) {
        search s = {
            .rule = rule,
            .best = recurrence,
            .terms = terms,
            .start = start,
            .count = talus_seq_least(terms->count - start, TALUS_SEQ_MOST_FITTED),
            .spare = is_constant ? TALUS_SEQ_SPARE_FOR_SIMPLE : TALUS_SEQ_SPARE,
        };
        const talus_status status =
            is_constant ? search_constant(&s, ctx) : search_polynomial(&s, ctx);
        const bool has_tried_zero = start < talus_seq_leading_zeros(terms);
        if (status != TALUS_OK || rule->formula || start == 0 || has_tried_zero) {
            return status;
        }
    }
}
