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
    /* The answer if it is not a game, such as "true" or "||". The rest is then unset. */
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

#ifdef __cplusplus
}
#endif
#endif
