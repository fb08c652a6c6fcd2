/* Counts patterns by the cheapest method that applies. */
#include "base/context.h"
#include "engines/juggle/result.h"
#include "engines/juggle/search/matrix.h"
#include "engines/juggle/search/walk.h"
#include "math/integers.h"

static bool suits_formula(const talus_juggle_plan *plan)
{
    const talus_juggle_query *query = &plan->query;
    return !query->prime && !query->synchronous && query->multiplex == 1 &&
           query->level == TALUS_JUGGLE_ANY_LEVEL &&
           query->with_count + query->without_count == 0 &&
           plan->reach == query->balls * query->period;
}

/* (b + 1)^n - b^n: Buhler, Eisenbud, Graham and Wright, "Juggling drops and descents". */
static void apply_formula(mpz_ptr walks, const talus_juggle_plan *plan)
{
    for (unsigned n = 1; n <= plan->steps; n++) {
        mpz_ui_pow_ui(walks + n, plan->query.balls + 1, n);
        mpz_ui_pow_ui(walks, plan->query.balls, n);
        mpz_sub(walks + n, walks + n, walks);
    }
}

/* Takes the repeats out of each length, after which every pattern has n rotations. */
static void count_up_to_rotation(talus_juggle_count *count, mpz_ptr walks,
                                 const talus_juggle_plan *plan)
{
    for (unsigned n = 1; n <= plan->steps; n++) {
        if (plan->steps % n != 0) {
            continue;
        }
        for (unsigned multiple = 2 * n; multiple <= plan->steps; multiple += n) {
            mpz_sub(walks + multiple, walks + multiple, walks + n);
        }
        if (n == plan->steps || plan->query.repeats) {
            mpz_add(count->sequences, count->sequences, walks + n);
            mpz_divexact_ui(walks + n, walks + n, n);
            mpz_add(count->patterns, count->patterns, walks + n);
        }
    }
}

/* By the matrix of `graph`, or by formula if that is NULL. */
static talus_status calculate(talus_juggle_count *count, const talus_juggle_plan *plan,
                              const talus_juggle_graph *graph, talus_ctx *ctx)
{
    mpz_ptr walks = talus_integers_new(plan->steps + 1);
    if (!walks) {
        return talus_fail_memory(ctx, "the count");
    }
    talus_status status = TALUS_OK;
    if (graph) {
        count->method = TALUS_JUGGLE_BY_MATRIX;
        status = talus_juggle_count_walks(walks, count, graph, ctx);
    } else {
        count->method = TALUS_JUGGLE_BY_FORMULA;
        count->complete = true;
        apply_formula(walks, plan);
    }
    count_up_to_rotation(count, walks, plan);
    talus_integers_free(walks, plan->steps + 1);
    return status;
}

static talus_status search(talus_juggle_count *count, const talus_juggle_graph *graph,
                           talus_ctx *ctx)
{
    const talus_juggle_plan *plan = graph->plan;
    talus_juggle_tour tour = {.effort = plan->query.effort};
    TALUS_TRY(talus_juggle_walk(&tour, graph, ctx));
    count->method = TALUS_JUGGLE_BY_SEARCH;
    count->complete = !tour.team.ran_out;
    count->steps = tour.team.steps;
    uint64_t *by_period =
        talus_arena_allocate(talus_juggle_result_arena(count),
                             tour.team.deepest * plan->hands + 1, sizeof *by_period);
    mpz_t found;
    mpz_init(found);
    for (unsigned n = 1; by_period && n <= tour.team.deepest; n++) {
        mpz_import(found, 1, 1, sizeof *tour.tally, 0, 0, &tour.tally[n]);
        mpz_add(count->patterns, count->patterns, found);
        mpz_addmul_ui(count->sequences, found, n);
        if (plan->steps == 0 && tour.tally[n] > 0) {
            count->longest = n * plan->hands;
            by_period[count->longest] = tour.tally[n];
        }
    }
    mpz_clear(found);
    count->by_period = plan->steps == 0 ? by_period : NULL;
    return TALUS_OK;
}

static talus_status fill(talus_juggle_count *count, const talus_juggle_query *query,
                         talus_arena *scratch, talus_ctx *ctx)
{
    talus_juggle_plan plan;
    TALUS_TRY(talus_juggle_plan_init(&plan, query, scratch, ctx));
    if (suits_formula(&plan)) {
        return calculate(count, &plan, NULL, ctx);
    }
    talus_juggle_graph graph;
    TALUS_TRY(talus_juggle_graph_build(&graph, &plan, ctx));
    return talus_juggle_suits_matrix(&plan) ? calculate(count, &plan, &graph, ctx)
                                            : search(count, &graph, ctx);
}

talus_status talus_juggle_count_new(talus_juggle_count **count,
                                    const talus_juggle_query *query, talus_ctx *ctx)
{
    talus_juggle_count *result = talus_juggle_result_new(sizeof *result);
    if (!result) {
        return talus_fail_memory(ctx, "the count");
    }
    mpz_inits(result->patterns, result->sequences, NULL);
    talus_arena scratch = {0};
    talus_status status = fill(result, query, &scratch, ctx);
    talus_arena_clear(&scratch);
    if (talus_juggle_result_arena(result)->failed) {
        status = talus_fail_memory(ctx, "the count");
    }
    if (status != TALUS_OK) {
        talus_juggle_count_free(result);
        return status;
    }
    *count = result;
    return TALUS_OK;
}

void talus_juggle_count_free(talus_juggle_count *count)
{
    if (count) {
        mpz_clears(count->patterns, count->sequences, NULL);
        talus_juggle_result_free(count);
    }
}
