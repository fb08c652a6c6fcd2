/* The rules of a push-your-luck game: its faces, and what each roll of them does. */
#ifndef TALUS_PIGS_RULES_H
#define TALUS_PIGS_RULES_H

#include <talus/pigs/game.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_PIGS_MAX_FACES 32
#define TALUS_PIGS_MAX_DICE 8
#define TALUS_PIGS_MAX_OUTCOMES (TALUS_PIGS_MAX_SCORES + 3)

typedef enum {
    TALUS_PIGS_SCORE,           /* adds points to the turn total */
    TALUS_PIGS_BUST,            /* loses the turn total and ends the turn */
    TALUS_PIGS_LOSE_EVERYTHING, /* loses the banked score as well */
    TALUS_PIGS_REROLL           /* does not count */
} talus_pigs_effect;

typedef struct {
    talus_pigs_effect effect;
    unsigned points; /* 0 unless it scores */
} talus_pigs_outcome;

typedef struct {
    const char *name;         /* "leaning_jowler" */
    const char *title;        /* "Leaning Jowler" */
    talus_pigs_outcome value; /* what it adds to a roll, or does to any that shows it */
    double weight;            /* its relative chance; 0 where a tally has to tell */
    bool together;            /* all dice show it or none does, as with touching pigs */
} talus_pigs_face;

/* Made only by the library, and to be read only. Threads may share one. */
typedef struct {
    const char *title;      /* "Pass the Pigs" */
    const char *piece;      /* "pig" */
    const char *pieces;     /* "pigs" */
    const char *bust_title; /* "Pig Out" */
    const char *counts;     /* the built-in tally that stands in for weights, or NULL */
    unsigned dice;
    unsigned goal;
    size_t face_count;
    talus_pigs_face faces[TALUS_PIGS_MAX_FACES];
    /* All that a roll can do: lose everything, bust, points ascending, reroll. */
    size_t outcome_count;
    talus_pigs_outcome outcomes[TALUS_PIGS_MAX_OUTCOMES];
} talus_pigs_rules;

/*
 * Reads a rule file (docs/rule-files.md); free the result with talus_pigs_rules_free.
 * Errors: INPUT (with the line), LIMIT, MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_rules_parse(talus_pigs_rules **rules,
                                                               const char *text,
                                                               size_t size,
                                                               talus_ctx *ctx);

/* The same for worksheet, retail, pig, piglet, two-dice-pig or big-pig. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_rules_builtin(talus_pigs_rules **rules,
                                                                 const char *name,
                                                                 talus_ctx *ctx);

TALUS_API void talus_pigs_rules_free(talus_pigs_rules *rules);

/*
 * Adds a face, or changes what a known one does: "Belly Flop=25" or "other=bust". Do it
 * before a tally uses the rules. After a failure they can only be freed.
 * Errors: INPUT, LIMIT, MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_rules_set_face(talus_pigs_rules *rules,
                                                                  const char *definition,
                                                                  talus_ctx *ctx);

/* The index of the face that any of its names means. Errors: INPUT (with the nearest). */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_rules_face(
    size_t *face, const talus_pigs_rules *rules, const char *name, talus_ctx *ctx);

/* What a roll does. `faces` holds the index of a face for each die, in any order. */
TALUS_API talus_pigs_outcome talus_pigs_rules_outcome(const talus_pigs_rules *rules,
                                                      const size_t *faces);

/* Its place in `outcomes`, or `outcome_count` if no roll does that. */
TALUS_API size_t talus_pigs_outcome_index(const talus_pigs_rules *rules,
                                          talus_pigs_outcome outcome);

/* Within one turn. */
typedef struct {
    unsigned banked;
    unsigned turn;
    bool over; /* the dice pass on, or the game is won if `banked` has reached the goal */
} talus_pigs_standing;

/* The standing after a roll. Points that reach the goal are banked at once. */
TALUS_API talus_pigs_standing talus_pigs_after_roll(talus_pigs_standing standing,
                                                    talus_pigs_outcome outcome,
                                                    unsigned goal);

TALUS_API talus_pigs_standing talus_pigs_after_hold(talus_pigs_standing standing);

#ifdef __cplusplus
}
#endif
#endif
