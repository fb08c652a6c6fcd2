/*
 * Rulesets: say what the moves are, and the calculator finds values, winners and winning
 * moves. Each calculator starts with those of docs/cgt.md, all written to this interface.
 */
#ifndef TALUS_CGT_RULESET_H
#define TALUS_CGT_RULESET_H

#include <talus/cgt.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_CGT_MAX_POSITION_SIZE 65535 /* bytes */
#define TALUS_CGT_MAX_MOVES 100000        /* for one side in one position */
#define TALUS_CGT_EASY 12                 /* see talus_cgt_hint */

/*
 * Any bytes that the ruleset likes; equal bytes are the same position. They are aligned
 * to 8 and followed by a NUL, so that a position may simply be its own text.
 */
typedef struct {
    const void *bytes;
    size_t size;
} talus_cgt_position;

/* Collects what a ruleset answers. It copies the bytes, and reports its own failures. */
typedef struct talus_cgt_list talus_cgt_list;

/* False once the list takes no more, so that a long loop can stop. */
TALUS_API bool talus_cgt_list_add(talus_cgt_list *list, const void *bytes, size_t size);

/* For `split` only: a part that is worth minus this position, or both it and minus it. */
TALUS_API void talus_cgt_list_add_negative(talus_cgt_list *list, const void *bytes,
                                           size_t size);
TALUS_API void talus_cgt_list_add_symmetric(talus_cgt_list *list, const void *bytes,
                                            size_t size);

/* For `split` only: a part known to be worth numerator / 2^exponent, or *nimber. */
TALUS_API void talus_cgt_list_add_number(talus_cgt_list *list, int64_t numerator,
                                         unsigned exponent);
TALUS_API void talus_cgt_list_add_nimber(talus_cgt_list *list, uint32_t nimber);

/* Guesses that steer the search for a winner. They never change an answer. */
typedef struct {
    int16_t advantage;   /* Left's lead, in hundredths of a move */
    uint16_t difficulty; /* up to TALUS_CGT_EASY, a part is replaced by its value */
} talus_cgt_hint;

/* Only `name` and `moves` are needed. No callback may call the calculator. */
typedef struct {
    const char *name; /* letters, digits and _: scripts then accept name("position") */
    void *rules;      /* passed to every callback */

    /*
     * Adds each position that `side` can move to; one that is no better than another may
     * be left out. Every game must come to an end.
     */
    void (*moves)(talus_cgt_list *options, talus_cgt_position position,
                  talus_cgt_side side, void *rules);

    /* Adds the position that `text` names, or fails with a message. Default: the text. */
    talus_status (*parse)(talus_cgt_list *position, const char *text, void *rules,
                          talus_ctx *ctx);

    /*
     * Adds text that `parse` reads back, for a parsed position or one of its options.
     * Default: the position's bytes.
     */
    void (*format)(talus_cgt_list *text, talus_cgt_position position, void *rules);

    /* Adds parts whose values sum to the position's. Default: the position itself. */
    void (*split)(talus_cgt_list *parts, talus_cgt_position position, void *rules);

    /* Default: a part is easy, unless it is all there is and there is no `split`. */
    talus_cgt_hint (*hint)(talus_cgt_position part, void *rules);
} talus_cgt_ruleset;

/*
 * Copies `ruleset`; its name and rules must last as long as the calculator. It hides a
 * built-in ruleset of the same name, but these are taken: toads, domineering, clobber,
 * hackenbush, nim, kayles, octal and subtraction.
 * Errors: INPUT (no `moves`, or a name that is malformed or taken), LIMIT (over 64).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_cgt_add_ruleset(talus_cgt *cgt, const talus_cgt_ruleset *ruleset, talus_ctx *ctx);

/* Counts of moves, by side. The search ends as soon as they decide the game. */
typedef struct {
    uint32_t safe[2];     /* that the side can make in a row, whatever the other does */
    uint32_t possible[2]; /* that no play can exceed */
} talus_cgt_bounds;

/* More about a ruleset. What is left as zero is not claimed. */
typedef struct {
    size_t size; /* sizeof(talus_cgt_traits), so that fields can be added */

    /* `moves` leaves none out. Misere play and impartial() need this. */
    bool lists_every_move;

    /* Play may return to a position. Each game is then one graph, and is not split. */
    bool may_loop;

    /* A position is any row of these characters, so that a script can list all boards. */
    const char *letters;

    /* Unlike a hint, these must be true, or the answers will be wrong. */
    talus_cgt_bounds (*bounds)(talus_cgt_position part, void *rules);
} talus_cgt_traits;

/*
 * Call it before the ruleset is used. `letters` must last as long as the calculator.
 * Errors: INPUT (a ruleset that the caller did not add, or too small a `size`).
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_describe_ruleset(
    talus_cgt *cgt, const char *name, const talus_cgt_traits *traits, talus_ctx *ctx);

/* The value of a position of the named ruleset. Visits every part that play can reach.
 * Errors: INPUT if the value is loopy. */
TALUS_API TALUS_MUST_CHECK talus_status talus_cgt_position_value(talus_cgt_game *value,
                                                                 talus_cgt *cgt,
                                                                 const char *ruleset,
                                                                 const char *position,
                                                                 talus_ctx *ctx);

/* Whether `first` wins by moving first. A search, far cheaper than the value. A draw is
 * no win. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_cgt_position_wins(bool *wins, talus_cgt *cgt, const char *ruleset,
                        const char *position, talus_cgt_side first, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
