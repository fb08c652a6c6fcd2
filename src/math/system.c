/* Expands a system modulo many primes, and joins the residues by the Chinese theorem. */
#include "math/system.h"

#include <assert.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include <flint/ulong_extras.h>

#include "base/array.h"
#include "base/context.h"
#include "base/jobs.h"
#include "math/integers.h"
#include "math/relaxed.h"

size_t talus_system_define(talus_series_system *system, unsigned divisor)
{
    talus_series_rule *rules = talus_array_reserve(system->rules, &system->rule_capacity,
                                                   system->rule_count + 1, sizeof *rules);
    if (!rules) {
        system->failed = true;
        return TALUS_SERIES_ONE;
    }
    system->rules = rules;
    rules[system->rule_count] = (talus_series_rule){system->term_count, 0, divisor};
    return ++system->rule_count;
}

void talus_system_add(talus_series_system *system, talus_series_term term)
{
    if (system->failed) {
        return;
    }
    talus_series_term *terms = talus_array_reserve(system->terms, &system->term_capacity,
                                                   system->term_count + 1, sizeof *terms);
    if (!terms) {
        system->failed = true;
        return;
    }
    system->terms = terms;
    terms[system->term_count++] = term;
    system->rules[system->rule_count - 1].term_count++;
}

void talus_system_clear(talus_series_system *system)
{
    free(system->terms);
    free(system->rules);
    *system = (talus_series_system){0};
}

/* Eight primes, expanded together. */
typedef struct {
    talus_residues primes;
    size_t determined; /* coefficients that this batch and those before it determine */
} prime_batch;

typedef struct {
    const talus_series_output *outputs;
    size_t output_count;
    size_t length;
    prime_batch *batches;
    size_t batch_count;
    talus_residues *residues; /* by batch, then output, then coefficient */
    const talus_series_system *system;
    atomic_size_t next_batch;
    atomic_bool lacks_memory;
    const talus_ctx *ctx;
} expansion;

static talus_residues *residues_of(const expansion *job, size_t batch, size_t output)
{
    return job->residues + (batch * job->output_count + output) * job->length;
}

/* Takes primes downwards from 2^31 until their product bounds every coefficient. */
static void choose_primes(expansion *job, double bits_per_term)
{
    const uint32_t step = (uint32_t)talus_relaxed_span(job->length);
    uint32_t candidate = (UINT32_C(1) << 31) + 1;
    double bits = -1;
    for (size_t determined = 0; determined < job->length; job->batch_count++) {
        prime_batch *batch = &job->batches[job->batch_count];
        for (int lane = 0; lane < TALUS_LANES; lane++) {
            do {
                candidate -= step;
            } while (!n_is_prime(candidate));
            assert(candidate > UINT32_C(1) << 30);
            batch->primes.lane[lane] = candidate;
            bits += log2(candidate);
        }
        determined = (size_t)fmin(bits / bits_per_term, (double)job->length);
        batch->determined = determined;
    }
}

static void expand_batches(size_t thread, void *state)
{
    expansion *job = state;
    talus_relaxed *relaxed = talus_relaxed_new(job->system, job->length);
    if (!relaxed) {
        job->lacks_memory = true;
        return;
    }
    for (size_t batch = job->next_batch++;
         batch < job->batch_count && !talus_cancelled(job->ctx);
         batch = job->next_batch++) {
        talus_relaxed_expand(relaxed, &job->batches[batch].primes, job->ctx);
        for (size_t i = 0; i < job->output_count; i++) {
            talus_relaxed_read(residues_of(job, batch, i), relaxed,
                               job->outputs[i].series);
        }
        if (thread == 0) {
            talus_progress(job->ctx, "expanding series",
                           (double)batch / (double)job->batch_count);
        }
    }
    talus_relaxed_free(relaxed);
}

/*
 * With M the product of the primes p, x = sum of (x / (M/p) mod p) * (M/p), modulo M.
 * Primes go in groups that fill the word that GMP takes in each long multiplication.
 */
enum {
    GROUP_SIZE = sizeof(unsigned long) / sizeof(uint32_t)
};

typedef struct {
    mpz_t modulus;
    mpz_ptr cofactors; /* M over the product of each group */
    size_t group_count;
    struct {
        ulong prime;
        unsigned long partners; /* the product of the rest of its group */
        ulong inverse;          /* of M/p */
        ulong inverse_quotient;
    } * primes;
} remainder_basis;

static void fill_basis(remainder_basis *basis, const prime_batch *batches)
{
    for (size_t group = 0; group < basis->group_count; group++) {
        unsigned long product = 1;
        for (size_t i = GROUP_SIZE * group; i < GROUP_SIZE * (group + 1); i++) {
            const uint32_t prime = batches[i / TALUS_LANES].primes.lane[i % TALUS_LANES];
            basis->primes[i].prime = prime;
            product *= prime;
        }
        for (size_t i = GROUP_SIZE * group; i < GROUP_SIZE * (group + 1); i++) {
            basis->primes[i].partners = product / (uint32_t)basis->primes[i].prime;
        }
        mpz_mul_ui(basis->modulus, basis->modulus, product);
    }
    for (size_t group = 0; group < basis->group_count; group++) {
        const size_t first = GROUP_SIZE * group;
        const unsigned long product =
            basis->primes[first].partners * (uint32_t)basis->primes[first].prime;
        mpz_divexact_ui(basis->cofactors + group, basis->modulus, product);
        const uint64_t rest = mpz_fdiv_ui(basis->cofactors + group, product);
        for (size_t i = first; i < first + GROUP_SIZE; i++) {
            const ulong prime = basis->primes[i].prime;
            const uint32_t cofactor =
                (uint32_t)(rest % prime * basis->primes[i].partners % prime);
            const ulong inverse = n_invmod(cofactor, prime);
            basis->primes[i].inverse = inverse;
            basis->primes[i].inverse_quotient = n_mulmod_precomp_shoup(inverse, prime);
        }
    }
}

static void join_residues(mpz_ptr value, const remainder_basis *basis,
                          const expansion *job, size_t output, size_t n)
{
    mpz_realloc2(value, (uint32_t)mpz_sizeinbase(basis->modulus, 2) + 2 * GMP_NUMB_BITS);
    mpz_set_ui(value, 0);
    for (size_t group = 0; group < basis->group_count; group++) {
        const size_t first = GROUP_SIZE * group;
        const talus_residues *residues = residues_of(job, first / TALUS_LANES, output);
        unsigned long weight = 0;
        for (size_t i = first; i < first + GROUP_SIZE; i++) {
            weight += basis->primes[i].partners *
                      (uint32_t)n_mulmod_shoup(
                          basis->primes[i].inverse, residues[n].lane[i % TALUS_LANES],
                          basis->primes[i].inverse_quotient, basis->primes[i].prime);
        }
        mpz_addmul_ui(value, basis->cofactors + group, weight);
    }
    mpz_tdiv_r(value, value, basis->modulus);
}

/* Recovers the coefficients that need the primes up to `batch` and no more. */
static bool join_batch(const expansion *job, size_t batch)
{
    remainder_basis basis = {.group_count = (batch + 1) * TALUS_LANES / GROUP_SIZE};
    basis.cofactors = talus_integers_new(basis.group_count);
    basis.primes = calloc(GROUP_SIZE * basis.group_count, sizeof *basis.primes);
    mpz_init_set_ui(basis.modulus, 1);
    const bool has_memory = basis.cofactors && basis.primes;
    if (has_memory) {
        fill_basis(&basis, job->batches);
        const size_t first = batch > 0 ? job->batches[batch - 1].determined : 0;
        for (size_t i = 0; i < job->output_count; i++) {
            for (size_t n = first; n < job->batches[batch].determined; n++) {
                join_residues(job->outputs[i].coefficients + n, &basis, job, i, n);
            }
        }
    }
    mpz_clear(basis.modulus);
    talus_integers_free(basis.cofactors, basis.group_count);
    free(basis.primes);
    return has_memory;
}

/* The last batches take longest, so they go first. */
static talus_status join_from_last(size_t index, void *state, talus_ctx *ctx)
{
    const expansion *job = state;
    return join_batch(job, job->batch_count - 1 - index)
               ? TALUS_OK
               : talus_fail_memory(ctx, "expanding the series");
}

talus_status talus_system_expand(const talus_series_output *outputs, size_t output_count,
                                 const talus_series_system *system, size_t length,
                                 double bits_per_term, talus_ctx *ctx)
{
    assert(length > 0 && length <= TALUS_SYSTEM_MAX_LENGTH && output_count > 0);
    const size_t most_batches =
        (size_t)(bits_per_term * (double)length / (30 * TALUS_LANES)) + 2;
    const double residue_count = (double)most_batches * (double)(output_count * length);
    /* The integers are half the size of their residues, on average. */
    const double shared_bytes = 1.5 * residue_count * sizeof(talus_residues);
    const double thread_bytes = talus_relaxed_bytes(system, length);
    TALUS_TRY(
        talus_check_memory(shared_bytes + thread_bytes, "expanding the series", ctx));
    double threads = fmin(talus_thread_count(ctx), (double)most_batches - 1);
    if (ctx->memory_limit) {
        const double spare = (double)ctx->memory_limit / 2 - shared_bytes;
        threads = fmax(1, fmin(threads, spare / thread_bytes));
    }
    expansion job = {
        .outputs = outputs,
        .output_count = output_count,
        .length = length,
        .batches = calloc(most_batches, sizeof *job.batches),
        .residues = calloc(most_batches, output_count * length * sizeof *job.residues),
        .system = system,
        .ctx = ctx,
    };
    if (system->failed || !job.batches || !job.residues) {
        job.lacks_memory = true;
    } else {
        choose_primes(&job, bits_per_term);
        talus_run_team(expand_batches, &job, (size_t)threads);
    }
    talus_status status = job.lacks_memory
                              ? talus_fail_memory(ctx, "expanding the series")
                              : talus_poll(ctx);
    TALUS_THEN(status, talus_run_jobs(join_from_last, &job, job.batch_count, NULL, ctx));
    free(job.batches);
    free(job.residues);
    return status;
}
