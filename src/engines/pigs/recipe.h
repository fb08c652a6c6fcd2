/* A strategy as its text gives it, before any game is known. */
#ifndef TALUS_PIGS_RECIPE_H
#define TALUS_PIGS_RECIPE_H

#include "engines/pigs/hold_rule.h"

typedef enum {
    TALUS_PIGS_OPTIMAL,
    TALUS_PIGS_BEST_RESPONSE,
    TALUS_PIGS_HOLD_AT,
    TALUS_PIGS_ROLL_COUNT,
    TALUS_PIGS_BY_RULE,
    TALUS_PIGS_BY_TABLE
} talus_pigs_strategy_kind;

typedef struct {
    talus_pigs_strategy_kind kind;
    unsigned number;           /* K or N */
    talus_pigs_hold_rule rule; /* for BY_RULE */
    const char *table;         /* for BY_TABLE: the text after its mark */
} talus_pigs_recipe;

/* Errors: INPUT, LIMIT. */
TALUS_MUST_CHECK talus_status talus_pigs_recipe_parse_any(talus_pigs_recipe *read,
                                                          const char *text,
                                                          talus_ctx *ctx);

/* The same, for a strategy that depends on neither the round nor the dice. */
TALUS_MUST_CHECK talus_status talus_pigs_recipe_parse(talus_pigs_recipe *read,
                                                      const char *text, talus_ctx *ctx);

#endif
