/*
 * Sequences that count sets, lists or multisets of simpler things. Each such a(n), with
 * a(0) = 1, has just one sequence of parts b(n), whose rule is then guessed.
 */
#include "engines/seq/study.h"

#include "base/context.h"
#include "math/fractions.h"
#include "math/integers.h"

enum {
    GLANCE = 40, /* parts that must show a rule before more are worked out */
    MOST_GLANCED_BITS = 40000,
    MOST_FOLLOWED = 600 /* the cost grows as the square of the number of terms */
};

typedef enum {
    MULTISETS, /* y = the product of (1 - x^n)^-b(n) */
    SETS,      /* y = exp(B), of exponential generating functions */
    LISTS,     /* y = 1/(1 + B), likewise */
    WAY_COUNT
} way;

typedef struct {
    way how;
    talus_seq_values *sequence;
    size_t shift; /* 1 if a(0) = 1 was put before the terms */
    mpq_ptr wholes;
    mpq_ptr parts;
    mpq_ptr weighted; /* for multisets: [n] is the sum of d b(d) over the divisors of n */
} composition;

static void scale_by(mpq_t value, unsigned above, unsigned below)
{
    mpz_mul_ui(mpq_numref(value), mpq_numref(value), above);
    mpz_mul_ui(mpq_denref(value), mpq_denref(value), below);
    mpq_canonicalize(value);
}

/* What a(n) would be if b(n) were 0. */
static void sum_earlier(mpq_t sum, const composition *self, unsigned n)
{
    mpq_t term;
    mpq_t ways;
    mpq_inits(term, ways, NULL);
    mpq_set(sum, self->weighted + n);
    mpq_set_ui(ways, self->how == LISTS ? n : 1, 1);
    for (unsigned k = 1; k < n; k++) {
        mpq_mul(term, self->how == MULTISETS ? self->weighted + k : self->parts + k,
                self->wholes + n - k);
        if (self->how != MULTISETS) {
            mpq_mul(term, term, ways);
            scale_by(ways, n - k, k + (self->how == LISTS));
        }
        (self->how == LISTS ? mpq_sub : mpq_add)(sum, sum, term);
    }
    if (self->how == MULTISETS) {
        scale_by(sum, 1, n);
    }
    mpq_clears(term, ways, NULL);
}

/* Works out b(n) from a(n), or the other way round. */
static void step(const composition *self, unsigned n, bool finds_part)
{
    mpq_t rest;
    mpq_init(rest);
    sum_earlier(rest, self, n);
    if (finds_part) {
        mpq_sub(self->parts + n, self->wholes + n, rest);
        if (self->how == LISTS) {
            mpq_neg(self->parts + n, self->parts + n);
        }
    } else {
        (self->how == LISTS ? mpq_sub : mpq_add)(self->wholes + n, rest, self->parts + n);
    }
    mpq_set(rest, self->parts + n);
    scale_by(rest, n, 1);
    for (unsigned multiple = n; self->how == MULTISETS && multiple <= MOST_FOLLOWED;
         multiple += n) {
        mpq_add(self->weighted + multiple, self->weighted + multiple, rest);
    }
    mpq_clear(rest);
}

/* The parts b(1), b(2), ... as a sequence of their own. */
typedef struct {
    talus_seq_terms terms;
    mpz_t scale;
    talus_seq_guess guess;
    talus_seq_recurrence recurrence;
} inner_guess;

static void describe_parts(talus_buffer *text, const composition *self,
                           const inner_guess *inner)
{
    const talus_seq_rule *rule = &inner->guess.rules[inner->guess.best];
    talus_buffer_add_text(text, " for n >= 1, where ");
    for (const char *letter = rule->formula; *letter; letter++) {
        talus_buffer_add_char(text, (char)(*letter == 'a' ? 'b' : *letter));
    }
    for (size_t n = 1; inner->guess.best != TALUS_SEQ_POLYNOMIAL && n <= rule->fitted;
         n++) {
        talus_buffer_add_text(text, n == 1 ? ", from b(1), b(2), ... = " : ", ");
        talus_integer_format(text, mpq_numref(self->parts + n));
        if (mpz_cmp_ui(mpq_denref(self->parts + n), 1) != 0) {
            talus_buffer_add_char(text, '/');
            talus_integer_format(text, mpq_denref(self->parts + n));
        }
    }
}

static talus_status name_rule(talus_seq_rule *rule, const composition *self,
                              const inner_guess *inner, talus_ctx *ctx)
{
    static const char *const general[] = {
        [MULTISETS] = "y = the product of (1 - x^n)^(-b(n))",
        [SETS] = "y = exp(B), with B the sum of b(n)*x^n/n!",
        [LISTS] = "y = 1/(1 + B), with B the sum of b(n)*x^n/n!",
    };
    talus_buffer closed = {0};
    talus_status status = TALUS_OK;
    if (self->how != MULTISETS && inner->recurrence.degree == 0) {
        status = talus_seq_exponential_form(&closed, &inner->recurrence, &inner->terms,
                                            inner->scale, self->how == LISTS, ctx);
    }
    talus_buffer text = {.failed = closed.failed};
    if (closed.length > 0) {
        talus_buffer_printf(&text, "y = %s(%s)", self->how == SETS ? "exp" : "1/",
                            closed.bytes);
    } else {
        talus_buffer_add_text(&text, general[self->how]);
        describe_parts(&text, self, inner);
    }
    talus_buffer_clear(&closed);
    TALUS_THEN(status, talus_seq_rule_name(rule, &text, ctx));
    talus_buffer_clear(&text);
    return status;
}

/* Sets `holds` if the guessed parts give every term, and then adds the next ones. */
static talus_status follow(bool *holds, const composition *self, const inner_guess *inner,
                           talus_ctx *ctx)
{
    talus_seq_values *sequence = self->sequence;
    *holds = true;
    for (size_t i = 0; i < inner->guess.next_count && *holds; i++) {
        const size_t n = inner->terms.count + 1 + i;
        mpq_set_num(self->parts + n, inner->guess.next_numerators + i);
        mpq_set_den(self->parts + n, inner->guess.next_denominators + i);
        step(self, (unsigned)n, false);
        if (n - self->shift < sequence->terms->count) {
            *holds = mpq_equal(self->wholes + n, sequence->values + n - self->shift);
        } else {
            mpq_set(sequence->values + sequence->count++, self->wholes + n);
        }
        TALUS_TRY(talus_poll(ctx));
    }
    return TALUS_OK;
}

static talus_status judge(talus_seq_study *study, const composition *self,
                          const inner_guess *inner, talus_ctx *ctx)
{
    const talus_seq_guess *guess = &inner->guess;
    const talus_seq_values *sequence = self->sequence;
    if (!guess->found || guess->best == TALUS_SEQ_ALGEBRAIC || guess->has_exception) {
        return TALUS_OK;
    }
    const talus_seq_rule *parts = &guess->rules[guess->best];
    const size_t fitted = parts->fitted + 1 - self->shift;
    const size_t reached = talus_seq_least(
        inner->terms.count + guess->next_count + 1 - self->shift, sequence->terms->count);
    bool holds = false;
    if (talus_seq_is_confirmed(sequence, fitted, reached)) {
        TALUS_TRY(follow(&holds, self, inner, ctx));
    }
    if (!holds) {
        return TALUS_OK;
    }
    study->kind = self->how == MULTISETS ? TALUS_SEQ_PRODUCT : TALUS_SEQ_EXPONENTIAL;
    study->rule = (talus_seq_rule){
        .order = parts->order, .degree = parts->degree, .fitted = fitted};
    /* Large terms may have small parts, and it is the parts that were guessed. */
    study->is_weak = talus_seq_is_weak(guess, &inner->terms, inner->scale);
    study->unchecked = sequence->terms->count - reached;
    self->sequence->first_power = self->shift;
    return name_rule(&study->rule, self, inner, ctx);
}

static talus_status search(talus_seq_study *study, const composition *self,
                           talus_ctx *ctx)
{
    const talus_seq_values *sequence = self->sequence;
    const size_t count =
        talus_seq_least(sequence->terms->count + self->shift - 1, GLANCE);
    const size_t last = talus_seq_least(sequence->room + self->shift - 1, MOST_FOLLOWED);
    mpq_set_ui(self->wholes, 1, 1);
    for (unsigned n = 1; n <= count; n++) {
        mpq_set(self->wholes + n, sequence->values + n - self->shift);
        step(self, n, true);
        TALUS_TRY(talus_poll(ctx));
    }
    inner_guess inner = {
        .terms = {.values = talus_integers_new(count), .count = count, .first_index = 1}};
    if (!inner.terms.values) {
        return talus_fail_memory(ctx, "the terms");
    }
    mpz_init(inner.scale);
    talus_fractions_clear_denominators(inner.terms.values, inner.scale, self->parts + 1,
                                       count);
    talus_status status = talus_seq_guess_scaled(
        &inner.guess, &inner.recurrence, &inner.terms, inner.scale, last - count, ctx);
    TALUS_THEN(status, judge(study, self, &inner, ctx));
    talus_seq_guess_clear(&inner.guess);
    talus_seq_recurrence_clear(&inner.recurrence);
    talus_seq_terms_clear(&inner.terms);
    mpz_clear(inner.scale);
    return status;
}

/* Parts are sums of products of many terms, so very long terms would take too long. */
static bool is_within_reach(const talus_seq_values *sequence)
{
    size_t bits = 0;
    for (size_t i = 0; i < talus_seq_least(sequence->count, GLANCE + 1); i++) {
        bits += mpz_sizeinbase(mpq_numref(sequence->values + i), 2) +
                mpz_sizeinbase(mpq_denref(sequence->values + i), 2);
    }
    return sequence->count > TALUS_SEQ_SPARE && bits <= MOST_GLANCED_BITS;
}

talus_status talus_seq_find_composition(talus_seq_study *study,
                                        talus_seq_values *sequence, talus_ctx *ctx)
{
    const size_t length = MOST_FOLLOWED + 1;
    talus_status status = TALUS_OK;
    for (size_t attempt = 0; attempt < 2 * (size_t)WAY_COUNT && status == TALUS_OK &&
                             !study->kind && is_within_reach(sequence);
         attempt++) {
        /* People often leave a(0) out, and say so if they number the terms from 1. */
        const size_t shift =
            (attempt / WAY_COUNT + (sequence->terms->first_index == 1)) % 2;
        if (shift == 0 && mpq_cmp_ui(sequence->values, 1, 1) != 0) {
            continue;
        }
        mpq_ptr store = talus_fractions_new(3 * length);
        if (!store) {
            return talus_fail_memory(ctx, "the terms");
        }
        const composition self = {
            (way)(attempt % WAY_COUNT), sequence, shift, store, store + length,
            store + 2 * length};
        status = search(study, &self, ctx);
        talus_fractions_free(store, 3 * length);
    }
    return status;
}
