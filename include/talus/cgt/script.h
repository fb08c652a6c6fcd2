/* Scripts in the calculator's language, which docs/cgt.md describes. */
#ifndef TALUS_CGT_SCRIPT_H
#define TALUS_CGT_SCRIPT_H

#include <talus/cgt.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A move in one term of a sum. Both texts are expressions. */
typedef struct {
    const char *from;
    const char *to;
} talus_cgt_move;

/* What one statement came to. Its text lasts until the callback returns. */
typedef struct {
    size_t line;
    const char *statement;
    const char *variable; /* the name assigned to, or NULL */
    /*
     * The answer if it is not a short game, such as "true", "[1,2]" or "over". The rest
     * is then unset, but for a number under misere play, which has an outcome too.
     */
    const char *verdict;
    bool has_value; /* false if only the winner was sought, or the value is not needed yet
                     */
    talus_cgt_game value;
    bool has_outcome; /* false for an assignment that is not the last statement */
    talus_cgt_outcome outcome;
    /*
     * By side, if the sum holds a ruleset's position or is the last statement. `from` is
     * NULL if that side loses going first, or if it has too many moves to list.
     */
    talus_cgt_move winning_move[2];
} talus_cgt_result;

typedef struct {
    /* Gets each result in turn, and may use the calculator but not run another script. */
    talus_status (*take)(const talus_cgt_result *result, void *user, talus_ctx *ctx);
    void *user;
    bool outcome_only; /* search for the winner of positions, and skip their values */
} talus_cgt_listener;

/*
 * Runs `size` bytes of text. Variables stay in the calculator. Stops at the first
 * failure, whose message gives the line and column, or at the first from `take`.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_run(talus_cgt *cgt, const char *script,
                                                      size_t size,
                                                      const talus_cgt_listener *listener,
                                                      talus_ctx *ctx);

/* A statement that failed, or a caution about one. Its text lasts until the callback
 * returns. */
typedef struct {
    talus_status status; /* INPUT or LIMIT; or OK for a caution */
    size_t line;
    size_t column; /* in characters from 1, or 0 for the whole statement */
    const char *statement;
    const char *message; /* a failure's starts with its place, as talus_cgt_run's does */
} talus_cgt_remark;

typedef talus_status (*talus_cgt_remark_taker)(const talus_cgt_remark *remark, void *user,
                                               talus_ctx *ctx);

/*
 * The same, but a statement that is refused goes to `take_remark`, with the listener's
 * `user`, and the script goes on. The variable that it would have set is forgotten.
 * Errors: LIMIT after 100 such statements, and as above for any other failure.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_run_all(
    talus_cgt *cgt, const char *script, size_t size, const talus_cgt_listener *listener,
    talus_cgt_remark_taker take_remark, talus_ctx *ctx);

typedef enum {
    TALUS_CGT_KIND_GAME,  /* a short one; every other kind has a verdict */
    TALUS_CGT_KIND_BOARD, /* a position that a search or a method gave, shown as it is */
    TALUS_CGT_KIND_LOOPY,
    TALUS_CGT_KIND_TRUTH,
    TALUS_CGT_KIND_OUTCOME, /* also a loopy position whose value was not sought */
    TALUS_CGT_KIND_LIST,
    TALUS_CGT_KIND_SET,
    TALUS_CGT_KIND_RULESET,
    TALUS_CGT_KIND_OTHER
} talus_cgt_kind;

/* Fields may be added at the end. */
typedef struct {
    talus_cgt_kind kind;
    /*
     * For a game or an outcome; else NULL. L, R, N or P; D if it is drawn whoever starts;
     * NHat or PHat if Left wins by moving first, or second, and it is otherwise drawn;
     * and NCheck or PCheck for Right.
     */
    const char *outcome_class;
    size_t item_count;
    const char *const *items; /* of a list or a set, each as an expression */
} talus_cgt_details;

/* Only for the very pointer that `take` is given, and until it returns. */
TALUS_API const talus_cgt_details *
talus_cgt_result_details(const talus_cgt_result *result);

/* Sets a variable for later scripts. Errors: INPUT (a name that is malformed or taken).
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_set_variable(talus_cgt *cgt,
                                                               const char *name,
                                                               talus_cgt_game game,
                                                               talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
