/*
 * Let f(x) count the walks that leave a root and first come back to it through higher
 * states. Then x f'(x) / (1 - f(x)) counts the closed walks whose lowest state it is,
 * from every starting point. Throws that a pattern must have are met by
 * inclusion-exclusion.
 */
#include "engines/juggle/search/matrix.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/jobs.h"
#include "math/integers.h"

enum {
    ROOTS_IN_ROUND = 32
};

/* The walks of one length from the root, by the state they end in. */
typedef struct {
    mp_limb_t *walks; /* `limbs` for each state */
    uint32_t *states; /* those that have any */
    uint32_t count;
} layer;

typedef struct {
    const talus_juggle_graph *graph;
    const uint8_t *wanted; /* for each move, a bit for each `with` that it has */
    size_t limbs;
    uint64_t effort; /* for one root */
    const talus_ctx *ctx;
} job;

typedef struct {
    const job *job;
    layer layers[2];
    uint8_t *is_listed;
    mpz_ptr returns; /* the coefficients of f */
    mpz_ptr closed;
    uint64_t steps;
} counter;

static bool must_stop(const counter *c)
{
    return c->steps > c->job->effort || talus_cancelled(c->job->ctx);
}

static void take_step(counter *c, uint32_t root, unsigned banned, size_t limbs)
{
    const talus_juggle_graph *graph = c->job->graph;
    const size_t width = c->job->limbs;
    layer from = c->layers[0];
    layer to = c->layers[1];
    to.count = 0;
    uint64_t arcs = 0;
    for (uint32_t k = 0; k < from.count; k++) {
        const uint32_t state = from.states[k];
        mp_limb_t *walks = from.walks + state * width;
        for (uint32_t i = graph->first_arc[state]; i < graph->first_arc[state + 1]; i++) {
            const talus_juggle_arc arc = graph->arcs[i];
            if (arc.to >= root && !(c->job->wanted[arc.move] & banned)) {
                mp_limb_t *sum = to.walks + arc.to * width;
                if (limbs == 1) {
                    *sum += *walks;
                } else {
                    (void)mpn_add_n(sum, sum, walks, (mp_size_t)limbs);
                }
                to.states[to.count] = arc.to;
                to.count += !c->is_listed[arc.to] && arc.to != root;
                c->is_listed[arc.to] = 1;
            }
        }
        memset(walks, 0, limbs * sizeof *walks);
        arcs += graph->first_arc[state + 1] - graph->first_arc[state];
    }
    for (uint32_t k = 0; k < to.count; k++) {
        c->is_listed[to.states[k]] = 0;
    }
    c->steps +=
        1 + arcs * (4 + limbs) / 20; /* so that a step is about as long as a walk's */
    c->layers[0] = to;
    c->layers[1] = from;
}

/* Fills `closed` for the walks that use no move with a bit of `banned`. */
static void count_closed(counter *c, uint32_t root, unsigned banned)
{
    const size_t period = c->job->graph->plan->steps;
    const size_t width = c->job->limbs;
    c->layers[0].states[0] = root;
    c->layers[0].count = 1;
    c->layers[0].walks[root * width] = 1;
    for (size_t n = 1; n <= period && !must_stop(c); n++) {
        const size_t limbs = (width * n + period - 1) / period;
        take_step(c, root, banned, limbs);
        mp_limb_t *back = c->layers[0].walks + root * width;
        mpz_import(c->returns + n, limbs, -1, sizeof *back, 0, 0, back);
        memset(back, 0, limbs * sizeof *back);
        mpz_mul_ui(c->closed + n, c->returns + n, n);
        for (size_t k = 1; k < n; k++) {
            if (mpz_sgn(c->returns + k) != 0) {
                mpz_addmul(c->closed + n, c->returns + k, c->closed + n - k);
                c->steps += limbs;
            }
        }
    }
    for (uint32_t k = 0; k < c->layers[0].count; k++) {
        memset(c->layers[0].walks + c->layers[0].states[k] * width, 0,
               width * sizeof(mp_limb_t));
    }
}

/* Sets the entries of `walks` that divide the period. False if it had to stop. */
static bool count_root(mpz_ptr walks, counter *c, uint32_t root)
{
    const talus_juggle_plan *plan = c->job->graph->plan;
    c->steps = 0;
    for (unsigned banned = 0; banned < 1U << plan->query.with_count; banned++) {
        count_closed(c, root, banned);
        for (size_t n = 1; n <= plan->steps; n++) {
            if (banned == 0) {
                mpz_set_ui(walks + n, 0);
            }
            if (plan->steps % n == 0) {
                (talus_bit_count(banned) % 2 ? mpz_sub : mpz_add)(walks + n, walks + n,
                                                                  c->closed + n);
            }
        }
    }
    return !must_stop(c);
}

static bool counter_init(counter *c, const job *shared)
{
    const talus_juggle_graph *graph = shared->graph;
    talus_arena *arena = graph->plan->arena;
    *c = (counter){
        .job = shared,
        .is_listed = talus_arena_allocate(arena, graph->state_count, 1),
        .returns = talus_integers_new(graph->plan->steps + 1),
        .closed = talus_integers_new(graph->plan->steps + 1),
    };
    for (size_t i = 0; i < 2; i++) {
        c->layers[i].walks = talus_arena_allocate(
            arena, graph->state_count * shared->limbs, sizeof(mp_limb_t));
        c->layers[i].states =
            talus_arena_allocate(arena, graph->state_count + 1, sizeof(uint32_t));
    }
    return c->returns && c->closed && !arena->failed;
}

static job describe_job(const talus_juggle_graph *graph, const talus_ctx *ctx)
{
    const talus_juggle_plan *plan = graph->plan;
    uint8_t *wanted = talus_arena_allocate(plan->arena, graph->move_count, 1);
    for (uint32_t move = 0; wanted && move < graph->move_count; move++) {
        for (size_t i = 0; i < plan->query.with_count; i++) {
            const bool has = talus_juggle_move_has(&graph->moves[move],
                                                   plan->with[i].throw, plan->hands);
            wanted[move] |= (uint8_t)(has << i);
        }
    }
    uint32_t most_arcs = 1;
    for (uint32_t state = 0; state < graph->state_count; state++) {
        const uint32_t arcs = graph->first_arc[state + 1] - graph->first_arc[state];
        most_arcs = arcs > most_arcs ? arcs : most_arcs;
    }
    const size_t limbs =
        1 + (size_t)(plan->steps * log2(most_arcs + 0.01) / GMP_NUMB_BITS);
    return (job){.graph = graph, .wanted = wanted, .limbs = limbs, .ctx = ctx};
}

typedef struct {
    mpz_ptr walks;
    uint64_t steps;
    bool is_done;
} root_result;

typedef struct {
    root_result *results;
    const counter *counters;
    size_t threads;
    uint32_t first;
    uint32_t roots;
} root_round;

/* Thread t takes the roots t, t + threads, ... of the round, in its own counter. */
static void count_share(size_t thread, void *state)
{
    const root_round *round = state;
    counter own = round->counters[thread];
    for (size_t i = thread; i < round->roots; i += round->threads) {
        root_result *result = &round->results[i];
        result->is_done = count_root(result->walks, &own, round->first + (uint32_t)i);
        result->steps = own.steps;
    }
}

static talus_status count_roots(mpz_ptr walks, talus_juggle_count *count, job *shared,
                                counter *counters, size_t threads, talus_ctx *ctx)
{
    const talus_juggle_graph *graph = shared->graph;
    const size_t size = graph->plan->steps + 1;
    const uint64_t effort = graph->plan->query.effort;
    mpz_ptr store = talus_integers_new(ROOTS_IN_ROUND * size);
    talus_status status = store ? TALUS_OK : talus_fail_memory(ctx, "the matrix");
    root_result results[ROOTS_IN_ROUND] = {0};
    count->complete = true;
    for (uint32_t first = graph->first_root;
         status == TALUS_OK && count->complete && first < graph->end_root;
         first += ROOTS_IN_ROUND) {
        const uint32_t left = graph->end_root - first;
        const uint32_t roots = left < ROOTS_IN_ROUND ? left : ROOTS_IN_ROUND;
        shared->effort = (effort - count->steps) / roots;
        for (size_t i = 0; i < roots; i++) {
            results[i].walks = store + i * size;
        }
        talus_run_team(count_share,
                       &(root_round){results, counters, threads, first, roots}, threads);
        for (size_t i = 0; i < roots; i++) {
            count->complete &= results[i].is_done;
            count->steps += results[i].steps;
            for (size_t n = 1; results[i].is_done && n < size; n++) {
                mpz_add(walks + n, walks + n, results[i].walks + n);
            }
        }
        talus_progress(ctx, "Counting", (double)(first + roots) / graph->end_root);
        status = talus_poll(ctx);
    }
    talus_integers_free(store, ROOTS_IN_ROUND * size);
    return status;
}

talus_status talus_juggle_count_walks(mpz_ptr walks, talus_juggle_count *count,
                                      const talus_juggle_graph *graph, talus_ctx *ctx)
{
    job shared = describe_job(graph, ctx);
    const double bytes = graph->state_count * (16.0 * (double)shared.limbs + 9);
    const double room = ctx->memory_limit ? (double)ctx->memory_limit / 2 : 2e9;
    size_t threads = (size_t)fmin(talus_thread_count(ctx), ROOTS_IN_ROUND);
    while (threads > 1 && (double)threads * bytes > room) {
        threads--;
    }
    talus_status status = talus_check_memory(bytes, "the matrix", ctx);
    counter counters[ROOTS_IN_ROUND] = {0};
    for (size_t t = 0; t < threads && status == TALUS_OK; t++) {
        status = counter_init(&counters[t], &shared)
                     ? TALUS_OK
                     : talus_fail_memory(ctx, "the matrix");
    }
    TALUS_THEN(status, count_roots(walks, count, &shared, counters, threads, ctx));
    for (size_t t = 0; t < threads; t++) {
        talus_integers_free(counters[t].returns, graph->plan->steps + 1);
        talus_integers_free(counters[t].closed, graph->plan->steps + 1);
    }
    return status;
}
