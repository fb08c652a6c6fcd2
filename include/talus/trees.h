/*
 * Game trees: counting, listing, ranking and sampling them. All of it is exact.
 *
 * A game is a pair of sets of games, the options of Left and of Right. Its size is its
 * number of nodes. At level k no set has more than k members; level 1 is "thinkless".
 */
#ifndef TALUS_TREES_H
#define TALUS_TREES_H

#include <gmp.h>
#include <talus/base.h>
#include <talus/random.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_TREES_MAX_LEVEL 1000
#define TALUS_TREES_MAX_NODES 10000000
#define TALUS_TREES_MAX_LISTED 10000000000

/* Who wins under normal play. */
typedef enum {
    TALUS_TREES_ZERO,     /* whoever moves second */
    TALUS_TREES_POSITIVE, /* Left */
    TALUS_TREES_NEGATIVE, /* Right */
    TALUS_TREES_FUZZY,    /* whoever moves first */
    TALUS_TREES_ANY       /* all four together */
} talus_trees_outcome;

/* The games of one size and level, perhaps of one outcome. */
typedef struct {
    size_t size;
    unsigned level;
    talus_trees_outcome outcome;
} talus_trees_family;

/* Games. */

/* A node is followed by each of Left's options, whole, and then by each of Right's. */
typedef struct {
    uint32_t size; /* nodes in this subgame */
    uint16_t left_count;
    uint16_t right_count;
    talus_trees_outcome outcome;
} talus_trees_node;

typedef enum {
    TALUS_TREES_BRACKETS, /* [{[{},{}]},{}] */
    TALUS_TREES_BRACES    /* {{|}|} */
} talus_trees_notation;

/*
 * Reads a game in either notation, in linear time at any depth. `*game` is its first
 * node, for the caller to free(). Errors: INPUT, LIMIT (TALUS_TREES_MAX_NODES, or more
 * than TALUS_TREES_MAX_LEVEL options), MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_parse(talus_trees_node **game,
                                                          const char *text, size_t length,
                                                          talus_ctx *ctx);

/* The most bytes that the text of a game of `size` nodes takes, with its NUL. */
#define TALUS_TREES_TEXT_SIZE(size) (8 * (size_t)(size) + 1)

/* Writes into `text`, which has TALUS_TREES_TEXT_SIZE bytes. Errors: MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_format(char *text,
                                                           const talus_trees_node *game,
                                                           talus_trees_notation notation,
                                                           talus_ctx *ctx);

/* The lowest level that has the game; at least 1. */
TALUS_API unsigned talus_trees_level(const talus_trees_node *game);

/* Counting. */

typedef struct talus_trees_counts talus_trees_counts;

/*
 * Prepares the counts of every size up to `size`. Level 1 runs a recurrence and keeps one
 * row; higher levels expand their series at once, in time near size^2 level^2.
 * Errors: LIMIT (naming the count it would have given), MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_counts_new(
    talus_trees_counts **counts, size_t size, unsigned level, talus_ctx *ctx);
TALUS_API void talus_trees_counts_free(talus_trees_counts *counts);

/*
 * Sets `count` to the number of games of one size and outcome. At level 1, asking for a
 * smaller size than last time starts the recurrence again. Errors: LIMIT, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_trees_counts_get(mpz_t count, talus_trees_counts *counts, size_t size,
                       talus_trees_outcome outcome, talus_ctx *ctx);

/* Listing. */

/* The game is borrowed. Any status but OK ends the listing, and is returned from it. */
typedef talus_status (*talus_trees_visit)(const talus_trees_node *game, void *user,
                                          talus_ctx *ctx);

/* Sets `count` to the list's length; LIMIT, naming it, past TALUS_TREES_MAX_LISTED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_list_length(uint64_t *count,
                                                                talus_trees_family family,
                                                                talus_ctx *ctx);

/*
 * Visits each game once, in order of rank and in constant memory.
 * Errors: LIMIT (a size above 64), CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_list(talus_trees_family family,
                                                         talus_trees_visit visit,
                                                         void *user, talus_ctx *ctx);

/* Ranking. Ranks run from 0, over all outcomes. */

/* Tables for one size and level. One thread at a time may use it. */
typedef struct talus_trees_ranker talus_trees_ranker;

/* Errors: LIMIT, MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_ranker_new(
    talus_trees_ranker **ranker, size_t size, unsigned level, talus_ctx *ctx);
TALUS_API void talus_trees_ranker_free(talus_trees_ranker *ranker);

/* The number of ranks; valid as long as the ranker. */
TALUS_API mpz_srcptr talus_trees_ranker_total(const talus_trees_ranker *ranker);

/*
 * The order of options within a set does not matter. Errors: INPUT (another size, too
 * high a level, or one option twice in a set), CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_rank(mpz_t rank,
                                                         talus_trees_ranker *ranker,
                                                         const talus_trees_node *game,
                                                         talus_ctx *ctx);

/* `game` has room for the ranker's size. Errors: INPUT (no such rank), CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_unrank(talus_trees_node *game,
                                                           talus_trees_ranker *ranker,
                                                           const mpz_t rank,
                                                           talus_ctx *ctx);

/* Sampling. */

/* One thread at a time may use it. */
typedef struct talus_trees_sampler talus_trees_sampler;

/* Errors: INPUT (the family is empty), LIMIT, MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_sampler_new(
    talus_trees_sampler **sampler, talus_trees_family family, talus_ctx *ctx);
TALUS_API void talus_trees_sampler_free(talus_trees_sampler *sampler);

/*
 * Points `game` at an exactly uniform draw, valid until the next. Level 1 takes linear
 * expected time; higher levels unrank. Errors: CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_sample(const talus_trees_node **game,
                                                           talus_trees_sampler *sampler,
                                                           talus_rng *rng,
                                                           talus_ctx *ctx);

typedef struct {
    uint64_t game_count;
    uint32_t fewest; /* draws of any one game */
    uint32_t most;
    /* At t, up to `most`: the games drawn exactly t times. The caller frees it. */
    uint64_t *games_drawn;
    double chi_square; /* with game_count - 1 degrees of freedom */
    double p_value;
} talus_trees_uniformity;

/*
 * Makes `draws_each` times as many draws as the family has games, and tests their tally.
 * Errors: those of a sampler, and LIMIT past 10^8 draws.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_trees_check_uniform(talus_trees_uniformity *result, talus_trees_family family,
                          unsigned draws_each, uint64_t seed, talus_ctx *ctx);

/* Equations. */

typedef struct {
    char *grammar;  /* equations that define y, a line each */
    char *steps;    /* how the other letters were eliminated */
    char *equation; /* irreducible, in x and y */
} talus_trees_derivation;

/*
 * Derives the algebraic equation of the series y that counts thinkless games of one
 * outcome by size. Errors: MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_trees_derive(talus_trees_derivation *result,
                                                           talus_trees_outcome outcome,
                                                           talus_ctx *ctx);
TALUS_API void talus_trees_derivation_clear(talus_trees_derivation *derivation);

#ifdef __cplusplus
}
#endif
#endif
