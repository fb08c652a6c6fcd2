/*
 * Fair Exchange. A trail gives and receives once at each spy it passes. One that starts
 * at a spy with an odd number of unused pairs ends at another such spy, and leaves both
 * even. Once all are even, every trail ends where it began.
 */
#include <stdlib.h>

#include "base/array.h"
#include "engines/olympiad/problem.h"

enum {
    SPY_SLOTS = TALUS_OLYMPIAD_MAX_PEOPLE + 1 /* spy 0 is unused */
};

/* A pair's cell, either way round, in a square table of (spy_count + 1)^2. */
static size_t cell_of(talus_olympiad_pair pair, uint32_t spy_count)
{
    return pair.from < pair.to ? (size_t)pair.from * (spy_count + 1) + pair.to
                               : (size_t)pair.to * (spy_count + 1) + pair.from;
}

static unsigned char *new_pair_table(uint32_t spy_count)
{
    return calloc((size_t)spy_count + 1, (size_t)spy_count + 1);
}

/* False at the closing "-1 -1", and on failure. */
static bool read_pair(talus_olympiad_pair *pair, talus_olympiad_reader *reader,
                      uint32_t spy_count)
{
    if (talus_olympiad_reader_is_done(reader) || *reader->at == '-') {
        for (int i = 0; i < 2; i++) {
            if (talus_olympiad_reader_is_done(reader) ||
                talus_olympiad_reader_int(reader, "a spy", -1, spy_count) != -1) {
                talus_olympiad_reader_fail(reader, TALUS_ERR_INPUT,
                                           "the pairs must end with \"-1 -1\"");
            }
        }
        return false;
    }
    pair->from = (uint32_t)talus_olympiad_reader_int(reader, "a spy", 1, spy_count);
    pair->to = (uint32_t)talus_olympiad_reader_int(reader, "a spy", 1, spy_count);
    if (pair->from == pair->to) {
        talus_olympiad_reader_fail(reader, TALUS_ERR_INPUT,
                                   "a pair needs two spies, not %u twice", pair->to);
    }
    return reader->status == TALUS_OK;
}

talus_status talus_olympiad_spies_parse(talus_olympiad_spies *spies, const char *text,
                                        size_t size, talus_ctx *ctx)
{
    talus_olympiad_reader reader = talus_olympiad_reader_begin(text, size, ctx);
    talus_olympiad_spies found = {
        .spy_count = (uint32_t)talus_olympiad_reader_int(&reader, "a number of spies", 2,
                                                         TALUS_OLYMPIAD_MAX_PEOPLE)};
    unsigned char *is_listed = new_pair_table(found.spy_count);
    if (!is_listed) {
        return talus_fail_memory(ctx, "the pairs");
    }
    size_t capacity = 0;
    talus_olympiad_pair pair;
    while (read_pair(&pair, &reader, found.spy_count)) {
        if (is_listed[cell_of(pair, found.spy_count)]++) {
            talus_olympiad_reader_fail(&reader, TALUS_ERR_INPUT,
                                       "the pair %u %u is listed twice", pair.from,
                                       pair.to);
            break;
        }
        talus_olympiad_pair *pairs = talus_array_reserve(
            found.pairs, &capacity, found.pair_count + 1, sizeof pair);
        if (!pairs) {
            reader.status = talus_fail_memory(ctx, "the pairs");
            break;
        }
        found.pairs = pairs;
        pairs[found.pair_count++] = pair;
    }
    free(is_listed);
    const talus_status status = talus_olympiad_reader_end(&reader, "\"-1 -1\"");
    if (status != TALUS_OK) {
        free(found.pairs);
        return status;
    }
    *spies = found;
    return TALUS_OK;
}

void talus_olympiad_spies_clear(talus_olympiad_spies *spies)
{
    free(spies->pairs);
    *spies = (talus_olympiad_spies){0};
}

/* Pair p has the ends 2p and 2p + 1, stored plus one so that 0 ends a spy's list. */
typedef struct {
    const talus_olympiad_pair *pairs;
    size_t first_end[SPY_SLOTS];
    bool is_odd[SPY_SLOTS];
    size_t *next_end;
    bool *is_used;
} network;

/* Follows unused pairs from `spy` until none is left, and returns the next free gift. */
static talus_olympiad_pair *walk(talus_olympiad_pair *gift, network *net, uint32_t spy)
{
    net->is_odd[spy] ^= true;
    while (net->first_end[spy] > 0) {
        const size_t end = net->first_end[spy] - 1;
        net->first_end[spy] = net->next_end[end];
        if (!net->is_used[end / 2]) {
            net->is_used[end / 2] = true;
            const talus_olympiad_pair pair = net->pairs[end / 2];
            *gift = (talus_olympiad_pair){spy, end % 2 == 0 ? pair.to : pair.from};
            spy = gift++->to;
        }
    }
    net->is_odd[spy] ^= true;
    return gift;
}

static talus_status link_pairs(network *net, const talus_olympiad_spies *spies,
                               talus_ctx *ctx)
{
    for (size_t end = 2 * spies->pair_count; end-- > 0;) {
        const talus_olympiad_pair pair = spies->pairs[end / 2];
        const uint32_t spy = end % 2 == 0 ? pair.from : pair.to;
        if (spy < 1 || spy > spies->spy_count) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "pair %zu: there is no spy %u",
                              end / 2 + 1, spy);
        }
        net->next_end[end] = net->first_end[spy];
        net->first_end[spy] = end + 1;
        net->is_odd[spy] ^= true;
    }
    return talus_poll(ctx);
}

talus_status talus_olympiad_spies_solve(talus_olympiad_pair *gifts,
                                        const talus_olympiad_spies *spies, talus_ctx *ctx)
{
    if (spies->spy_count > TALUS_OLYMPIAD_MAX_PEOPLE) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "there may be at most %d spies",
                          TALUS_OLYMPIAD_MAX_PEOPLE);
    }
    network net = {
        .pairs = spies->pairs,
        .next_end = calloc(spies->pair_count + 1, 2 * sizeof *net.next_end),
        .is_used = calloc(spies->pair_count + 1, sizeof *net.is_used),
    };
    const talus_status status = net.next_end && net.is_used
                                    ? link_pairs(&net, spies, ctx)
                                    : talus_fail_memory(ctx, "the pairs");
    for (uint32_t spy = 1; spy <= spies->spy_count && status == TALUS_OK; spy++) {
        if (net.is_odd[spy]) {
            gifts = walk(gifts, &net, spy);
        }
    }
    for (uint32_t spy = 1; spy <= spies->spy_count && status == TALUS_OK; spy++) {
        gifts = walk(gifts, &net, spy);
    }
    free(net.next_end);
    free(net.is_used);
    return status;
}

static talus_status validate(const char *input, size_t size, talus_ctx *ctx)
{
    talus_olympiad_spies spies = {0};
    const talus_status status = talus_olympiad_spies_parse(&spies, input, size, ctx);
    talus_olympiad_spies_clear(&spies);
    return status;
}

static talus_status answer(talus_buffer *output, const char *input, size_t size,
                           talus_ctx *ctx)
{
    talus_olympiad_spies spies = {0};
    talus_status status = talus_olympiad_spies_parse(&spies, input, size, ctx);
    talus_olympiad_pair *gifts = calloc(spies.pair_count + 1, sizeof *gifts);
    TALUS_THEN(status, gifts ? talus_olympiad_spies_solve(gifts, &spies, ctx)
                             : talus_fail_memory(ctx, "the pairs"));
    for (size_t i = 0; i < spies.pair_count && status == TALUS_OK; i++) {
        talus_buffer_printf(output, "%u %u\n", gifts[i].from, gifts[i].to);
    }
    free(gifts);
    talus_olympiad_spies_clear(&spies);
    return status;
}

enum {
    NOT_A_PAIR,
    UNDIRECTED,
    DIRECTED
};

static talus_status check_gifts(talus_olympiad_reader *output,
                                const talus_olympiad_spies *spies, unsigned char *states,
                                talus_ctx *ctx)
{
    const uint32_t spy_count = spies->spy_count;
    for (size_t i = 0; i < spies->pair_count; i++) {
        states[cell_of(spies->pairs[i], spy_count)] = UNDIRECTED;
    }
    int given[SPY_SLOTS] = {0};
    int received[SPY_SLOTS] = {0};
    while (output->status == TALUS_OK && !talus_olympiad_reader_is_done(output)) {
        talus_olympiad_pair gift;
        gift.from = (uint32_t)talus_olympiad_reader_int(output, "a giver", 1, spy_count);
        gift.to = (uint32_t)talus_olympiad_reader_int(output, "a receiver", 1, spy_count);
        unsigned char *state = &states[cell_of(gift, spy_count)];
        if (*state != UNDIRECTED) {
            talus_olympiad_reader_fail(
                output, TALUS_ERR_INPUT, "spies %u and %u %s", gift.from, gift.to,
                *state == DIRECTED ? "appear twice" : "are not a pair");
        }
        *state = DIRECTED;
        given[gift.from]++;
        received[gift.to]++;
    }
    if (output->status != TALUS_OK) {
        return output->status;
    }
    for (size_t i = 0; i < spies->pair_count; i++) {
        if (states[cell_of(spies->pairs[i], spy_count)] == UNDIRECTED) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "the pair %u %u is missing",
                              spies->pairs[i].from, spies->pairs[i].to);
        }
    }
    for (uint32_t spy = 1; spy <= spy_count; spy++) {
        if (abs(given[spy] - received[spy]) > 1) {
            return talus_fail(ctx, TALUS_ERR_INPUT, "spy %u gives %d and receives %d",
                              spy, given[spy], received[spy]);
        }
    }
    return TALUS_OK;
}

static talus_status check(talus_olympiad_reader *output, const char *input, size_t size,
                          talus_ctx *ctx)
{
    talus_olympiad_spies spies = {0};
    talus_status status = talus_olympiad_spies_parse(&spies, input, size, ctx);
    unsigned char *states = new_pair_table(spies.spy_count);
    TALUS_THEN(status, states ? check_gifts(output, &spies, states, ctx)
                              : talus_fail_memory(ctx, "the pairs"));
    free(states);
    talus_olympiad_spies_clear(&spies);
    return status;
}

const talus_olympiad_problem_rules talus_olympiad_spies_rules = {validate, answer, check};
