#include "engines/juggle/search/plan.h"

#include "base/context.h"

void talus_juggle_move_add(talus_juggle_move *move, unsigned hand, unsigned throw)
{
    uint16_t *throws = move->throws[hand];
    size_t at = TALUS_JUGGLE_MAX_MULTIPLEX - 1;
    for (; at > 0 && throws[at - 1] < throw; at--) {
        throws[at] = throws[at - 1];
    }
    throws[at] = (uint16_t) throw;
}

bool talus_juggle_move_has(const talus_juggle_move *move, uint16_t throw, unsigned hands)
{
    const size_t places = throw == 0 ? 1 : TALUS_JUGGLE_MAX_MULTIPLEX;
    for (unsigned hand = 0; hand < hands; hand++) {
        for (size_t i = 0; i < places; i++) {
            if (move->throws[hand][i] == throw) {
                return true;
            }
        }
    }
    return false;
}

const char *talus_juggle_move_format(const talus_juggle_move *move,
                                     const talus_juggle_plan *plan)
{
    talus_juggle_toss tosses[2 * TALUS_JUGGLE_MAX_MULTIPLEX];
    talus_juggle_pattern step = {
        .tosses = tosses,
        .jugglers = 1,
        .period = plan->hands,
        .cycle = plan->hands,
        .timing = plan->hands == 2 ? TALUS_JUGGLE_SYNCHRONOUS : TALUS_JUGGLE_ALTERNATING,
        .arena = plan->arena,
    };
    for (talus_juggle_hand hand = 0; hand < 2; hand++) {
        for (size_t i = 0; i < TALUS_JUGGLE_MAX_MULTIPLEX && move->throws[hand][i]; i++) {
            const unsigned height = move->throws[hand][i] / 2U;
            const unsigned crosses = move->throws[hand][i] % 2U;
            tosses[step.count++].is = (talus_juggle_throw){
                .height = height,
                .hand = hand,
                .to_hand = talus_juggle_swap(hand, height + crosses),
            };
        }
    }
    return talus_juggle_format(&step);
}

static uint16_t code_of(const talus_juggle_throw *throw)
{
    return (uint16_t)(2 * throw->height + talus_juggle_has_x(throw));
}

static bool suits_rhythm(const talus_juggle_pattern *read, size_t tosses, bool in_pairs)
{
    if (!in_pairs) {
        return read->jugglers == 1 && read->timing == TALUS_JUGGLE_ALTERNATING;
    }
    bool suits =
        read->jugglers == 1 && (tosses == 1 || read->timing == TALUS_JUGGLE_SYNCHRONOUS);
    for (size_t i = 0; i < tosses; i++) {
        suits &= read->tosses[i].is.height % 2 == 0;
    }
    return suits;
}

static talus_status read_term(talus_juggle_term *term, const char *text,
                              talus_juggle_plan *plan, talus_ctx *ctx)
{
    talus_juggle_pattern read;
    TALUS_TRY(talus_juggle_parse(&read, text, plan->arena, ctx));
    const size_t tosses = talus_juggle_first_on(&read, read.period);
    if (!suits_rhythm(&read, tosses, plan->hands == 2)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            plan->hands == 2 ? "give one even throw, such as 4x, or pairs, such as (4,2x)"
                             : "give throws of alternating hands, such as 5 or 441");
    }
    if (tosses == 1) {
        *term = (talus_juggle_term){.throw = code_of(&read.tosses[0].is)};
        return TALUS_OK;
    }
    const size_t length = read.period / plan->hands;
    talus_juggle_move *moves = talus_arena_allocate(plan->arena, length, sizeof *moves);
    if (!moves) {
        return talus_fail_memory(ctx, "the filters");
    }
    for (const talus_juggle_toss *toss = read.tosses; toss < read.tosses + tosses;
         toss++) {
        if (toss->place >= plan->query.multiplex) {
            return talus_fail(ctx, TALUS_ERR_INPUT,
                              "in this search a hand throws at most %u at once",
                              plan->query.multiplex);
        }
        talus_juggle_move_add(&moves[toss->is.beat / plan->hands],
                              plan->hands == 2 ? toss->is.hand : 0, code_of(&toss->is));
    }
    *term = (talus_juggle_term){.moves = moves, .length = length};
    plan->has_runs = true;
    return TALUS_OK;
}

static talus_status read_terms(talus_juggle_term *terms, const char *const *texts,
                               size_t count, talus_juggle_plan *plan, talus_ctx *ctx)
{
    if (count > TALUS_JUGGLE_MAX_FILTERS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "there can be at most %d filters of each kind",
                          TALUS_JUGGLE_MAX_FILTERS);
    }
    for (size_t i = 0; i < count; i++) {
        const talus_status status = read_term(&terms[i], texts[i], plan, ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "the filter \"%.40s\"", texts[i]);
            return status;
        }
    }
    return TALUS_OK;
}

static talus_status check_numbers(const talus_juggle_query *query, talus_ctx *ctx)
{
    if (query->balls < 1 || query->balls > TALUS_JUGGLE_MAX_BALLS ||
        query->max_throw > TALUS_JUGGLE_MAX_THROW ||
        query->period > TALUS_JUGGLE_MAX_SEARCH_PERIOD ||
        query->multiplex > TALUS_JUGGLE_MAX_MULTIPLEX) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a search takes 1 to 100 balls, throws up to 999, a period up "
                          "to 1,000 and a multiplex up to 4");
    }
    if (query->period == 0 && !query->prime) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the patterns of all periods never end; keep to the primes, or "
                          "give a period");
    }
    if (query->period == 0 && query->max_throw == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the states never end unless you give a highest throw");
    }
    if (query->synchronous && query->period % 2 == 1) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a synchronous pair lasts two beats, so the period must be even");
    }
    return TALUS_OK;
}

talus_status talus_juggle_plan_init(talus_juggle_plan *plan,
                                    const talus_juggle_query *query, talus_arena *arena,
                                    talus_ctx *ctx)
{
    TALUS_TRY(check_numbers(query, ctx));
    /* No throw can pass the sum of them all. */
    const unsigned sum = query->balls * query->period;
    const bool is_capped = query->max_throw > 0 && (sum == 0 || query->max_throw < sum);
    const unsigned hands = query->synchronous ? 2 : 1;
    *plan = (talus_juggle_plan){
        .query = *query,
        .hands = hands,
        .steps = query->period / hands,
        .reach = (is_capped ? query->max_throw : sum) / hands,
        .arena = arena,
    };
    plan->query.multiplex = query->multiplex ? query->multiplex : 1;
    plan->query.effort = query->effort ? query->effort : UINT64_MAX;
    plan->query.repeats &= !query->prime;
    TALUS_TRY(read_terms(plan->with, query->with, query->with_count, plan, ctx));
    return read_terms(plan->without, query->without, query->without_count, plan, ctx);
}
