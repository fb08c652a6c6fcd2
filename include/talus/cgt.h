/*
 * Short combinatorial games under normal play: whoever cannot move loses. Every answer
 * is exact; what does not fit the limits below is refused.
 *
 * Any function that takes a context can fail with LIMIT (a limit below, the effort or the
 * context's memory), MEMORY or CANCELLED, and with INPUT for a game that is not from this
 * calculator. A failure leaves the outputs alone and the calculator usable. Costs grow
 * with the canonical forms, which can be exponentially large; every result is cached.
 */
#ifndef TALUS_CGT_H
#define TALUS_CGT_H

#include <gmp.h>
#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_CGT_MAX_NUMBER_BITS 61      /* numbers are smaller than 2^61 */
#define TALUS_CGT_MAX_DENOMINATOR_BITS 62 /* and multiples of 1/2^62 */
#define TALUS_CGT_MAX_COUNT 1073741823    /* the n of *n and of ^n */
#define TALUS_CGT_MAX_HEIGHT 1000         /* braces within braces in a canonical form */
#define TALUS_CGT_MAX_NESTING 4000        /* and in a text */
#define TALUS_CGT_MAX_SPELLED 10000       /* the n of a *n whose options are needed */
#define TALUS_CGT_DEFAULT_EFFORT 500      /* millions of steps */

/* A calculator: its games, caches, rulesets and variables. For one thread at a time. */
typedef struct talus_cgt talus_cgt;

/* A value in one calculator. Equal games have equal handles, and 0 is the zero game. */
typedef uint32_t talus_cgt_game;

typedef enum {
    TALUS_CGT_LEFT,
    TALUS_CGT_RIGHT
} talus_cgt_side;

/* Bit `side` is set if that side wins when it moves first. */
typedef enum {
    TALUS_CGT_ZERO,     /* the second player wins */
    TALUS_CGT_POSITIVE, /* Left wins */
    TALUS_CGT_NEGATIVE, /* Right wins */
    TALUS_CGT_FUZZY     /* the first player wins */
} talus_cgt_outcome;

/* "Zero", "Positive", "Negative" or "Fuzzy". The string is static. */
TALUS_API const char *talus_cgt_outcome_name(talus_cgt_outcome outcome);

TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_new(talus_cgt **cgt, talus_ctx *ctx);
TALUS_API void talus_cgt_free(talus_cgt *cgt);

/* The millions of steps that one call, or one statement, may take. 0 is no limit. */
TALUS_API void talus_cgt_set_effort(talus_cgt *cgt, uint64_t effort);

/*
 * Under misere play whoever cannot move wins. It changes the winners and winning moves of
 * positions and statements, and outcome(), OutcomeClass and census(); a statement then
 * gives no value. Arithmetic, comparison and other methods stay those of normal play.
 */
TALUS_API void talus_cgt_set_misere(talus_cgt *cgt, bool is_misere);

/* The steps taken since the calculator was made. */
TALUS_API uint64_t talus_cgt_steps(const talus_cgt *cgt);

/* Making games. */

/* Errors: INPUT if the denominator is not a power of two. */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_from_number(talus_cgt_game *game,
                                                              talus_cgt *cgt,
                                                              const mpq_t number,
                                                              talus_ctx *ctx);

/* The value of {left | right}. */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_from_options(
    talus_cgt_game *game, talus_cgt *cgt, const talus_cgt_game *left, size_t left_count,
    const talus_cgt_game *right, size_t right_count, talus_ctx *ctx);

typedef enum {
    TALUS_CGT_PLUS,
    TALUS_CGT_MINUS,
    TALUS_CGT_COOLED_BY, /* INPUT unless `b` is a number above -1 */
    TALUS_CGT_HEATED_BY,
    TALUS_CGT_TIMES /* Norton's product: `a` copies of `b`. INPUT unless `a` is an integer
                       or `b` is positive */
} talus_cgt_operator;

TALUS_API TALUS_MUST_CHECK talus_status
talus_cgt_combine(talus_cgt_game *result, talus_cgt *cgt, talus_cgt_game a,
                  talus_cgt_operator operation, talus_cgt_game b, talus_ctx *ctx);

/* Asking about games. */

/* The outcome of a - b: POSITIVE means a > b, and FUZZY that they are confused. */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_compare(talus_cgt_outcome *order,
                                                          talus_cgt *cgt,
                                                          talus_cgt_game a,
                                                          talus_cgt_game b,
                                                          talus_ctx *ctx);

typedef enum {
    TALUS_CGT_LEFT_STOP,
    TALUS_CGT_RIGHT_STOP,
    TALUS_CGT_MEAN,
    TALUS_CGT_TEMPERATURE, /* -1 for an integer, and -1/2^k for m/2^k */
    TALUS_CGT_BIRTHDAY,
    TALUS_CGT_ATOMIC_WEIGHT /* may be any game; INPUT if `game` has none */
} talus_cgt_property;

TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_measure(talus_cgt_game *result,
                                                          talus_cgt *cgt,
                                                          talus_cgt_game game,
                                                          talus_cgt_property property,
                                                          talus_ctx *ctx);

/* Whether `game` is a number; if so, sets `number`, which the caller initialises. */
TALUS_API bool talus_cgt_to_number(mpq_t number, const talus_cgt *cgt,
                                   talus_cgt_game game);

/* One side's options in the canonical form, in written order. The caller frees them. */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_options(talus_cgt_game **options,
                                                          size_t *count, talus_cgt *cgt,
                                                          talus_cgt_game game,
                                                          talus_cgt_side side,
                                                          talus_ctx *ctx);

/* The walls of a thermograph at one temperature. All three are numbers. */
typedef struct {
    talus_cgt_game temperature;
    talus_cgt_game wall[2]; /* by side */
} talus_cgt_level;

/*
 * The levels at which a wall bends, from temperature 0 to the foot of the mast. The walls
 * are straight between them. The caller frees `levels`.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_thermograph(talus_cgt_level **levels,
                                                              size_t *count,
                                                              talus_cgt *cgt,
                                                              talus_cgt_game game,
                                                              talus_ctx *ctx);

/* Text. The caller frees each string. */

/* The value of the last statement of `text`. Errors: INPUT, with line and column. */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_parse(talus_cgt_game *game,
                                                        talus_cgt *cgt, const char *text,
                                                        talus_ctx *ctx);

/*
 * The whole canonical form in CGSuite's notation, which talus_cgt_parse reads back. One
 * that would pass 8 MB is written as definitions that name each subposition once.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_format(char **text, talus_cgt *cgt,
                                                         talus_cgt_game game,
                                                         talus_ctx *ctx);

/*
 * The same if it fits in `length` bytes; else its top levels, with "..." for the rest.
 * Numbers, ups and nimbers are never cut.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_summarise(char **text, talus_cgt *cgt,
                                                            talus_cgt_game game,
                                                            size_t length,
                                                            talus_ctx *ctx);

#ifdef __cplusplus
}
#endif

#include <talus/cgt/heaps.h>
#include <talus/cgt/ruleset.h>
#include <talus/cgt/script.h>

#endif
