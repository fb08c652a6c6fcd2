/* Tallies draws against the listing, which shares no code with either sampler. */
#include <assert.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/context.h"
#include "engines/trees/count.h"
#include "math/statistics.h"

enum {
    MOST_DRAWS = 100000000,
    MOST_GAMES = 10000000,
    DRAWS_BETWEEN_REPORTS = 65536
};

typedef struct {
    uint64_t code; /* 0 where the slot is free */
    uint32_t draws;
} tally_slot;

typedef struct {
    tally_slot *slots;
    size_t capacity;
} tally;

/* Each count of options in unary: 3 bits a node, so it tells games of 21 nodes apart. */
static uint64_t code_of(const talus_trees_node *game)
{
    uint64_t code = 1;
    for (size_t i = 0; i < game->size; i++) {
        code = ((code << game[i].left_count << 1 | 1) << game[i].right_count << 1) | 1;
    }
    return code;
}

static tally_slot *find_slot(const tally *games, uint64_t code)
{
    size_t at = talus_mix_bits(code) % games->capacity;
    while (games->slots[at].code != 0 && games->slots[at].code != code) {
        at = at + 1 == games->capacity ? 0 : at + 1;
    }
    return &games->slots[at];
}

static talus_status enter_game(const talus_trees_node *game, void *user, talus_ctx *ctx)
{
    (void)ctx;
    const uint64_t code = code_of(game);
    find_slot(user, code)->code = code;
    return TALUS_OK;
}

static talus_status draw_games(const tally *games, talus_trees_sampler *sampler,
                               uint64_t draws, uint64_t seed, talus_ctx *ctx)
{
    for (uint64_t i = 0; i < draws; i++) {
        talus_rng rng;
        talus_rng_init(&rng, seed, i);
        const talus_trees_node *game = NULL;
        TALUS_TRY(talus_trees_sample(&game, sampler, &rng, ctx));
        tally_slot *slot = find_slot(games, code_of(game));
        assert(slot->code != 0);
        slot->draws++;
        if (i % DRAWS_BETWEEN_REPORTS == 0) {
            talus_progress(ctx, "drawing", (double)i / (double)draws);
        }
    }
    return TALUS_OK;
}

static talus_status summarise(talus_trees_uniformity *result, const tally *games,
                              unsigned draws_each, talus_ctx *ctx)
{
    talus_trees_uniformity found = {.fewest = UINT32_MAX};
    for (const tally_slot *slot = games->slots; slot < games->slots + games->capacity;
         slot++) {
        if (slot->code != 0) {
            const double excess = (double)slot->draws - draws_each;
            found.game_count++;
            found.chi_square += excess * excess;
            found.fewest = slot->draws < found.fewest ? slot->draws : found.fewest;
            found.most = slot->draws > found.most ? slot->draws : found.most;
        }
    }
    found.games_drawn = calloc((size_t)found.most + 1, sizeof *found.games_drawn);
    if (!found.games_drawn) {
        return talus_fail_memory(ctx, "the tally");
    }
    for (size_t i = 0; i < games->capacity; i++) {
        found.games_drawn[games->slots[i].draws] += games->slots[i].code != 0;
    }
    found.chi_square /= draws_each;
    found.p_value =
        talus_chi_square_p_value(found.chi_square, (double)found.game_count - 1);
    *result = found;
    return TALUS_OK;
}

talus_status talus_trees_check_uniform(talus_trees_uniformity *result,
                                       talus_trees_family family, unsigned draws_each,
                                       uint64_t seed, talus_ctx *ctx)
{
    if (draws_each < 1 || draws_each > MOST_DRAWS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "draw each game 1 to %d times",
                          MOST_DRAWS);
    }
    const uint64_t most_games =
        MOST_DRAWS / draws_each < MOST_GAMES ? MOST_DRAWS / draws_each : MOST_GAMES;
    uint64_t game_count = 0;
    talus_status status = talus_trees_list_length(&game_count, family, ctx);
    if (status == TALUS_ERR_LIMIT || game_count > most_games) {
        return talus_trees_refuse(family, "tally", most_games,
                                  "games, at this many draws for each", ctx);
    }
    talus_trees_sampler *sampler = NULL;
    tally games = {.capacity = (size_t)(game_count + game_count / 2 + 1)};
    TALUS_THEN(status, talus_trees_sampler_new(&sampler, family, ctx));
    if (status == TALUS_OK) {
        games.slots = calloc(games.capacity, sizeof *games.slots);
        status = games.slots ? talus_trees_list(family, enter_game, &games, ctx)
                             : talus_fail_memory(ctx, "the tally");
    }
    TALUS_THEN(status, draw_games(&games, sampler, game_count * draws_each, seed, ctx));
    TALUS_THEN(status, summarise(result, &games, draws_each, ctx));
    free(games.slots);
    talus_trees_sampler_free(sampler);
    return status;
}
