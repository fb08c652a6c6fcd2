/* A student's rule for when to hold, such as "turn >= 20 + (them - me) / 8". */
#ifndef TALUS_PIGS_HOLD_RULE_H
#define TALUS_PIGS_HOLD_RULE_H

#include <talus/pigs/strategy.h>

typedef enum {
    /* These push a value. */
    TALUS_PIGS_HOLD_NUMBER,
    TALUS_PIGS_HOLD_ME,
    TALUS_PIGS_HOLD_THEM,
    TALUS_PIGS_HOLD_TURN,
    TALUS_PIGS_HOLD_GOAL,
    TALUS_PIGS_HOLD_ROLLS,
    TALUS_PIGS_HOLD_ROUND_NUMBER,
    TALUS_PIGS_HOLD_DICE,
    /* These change the top one. */
    TALUS_PIGS_HOLD_NEGATE,
    TALUS_PIGS_HOLD_NOT,
    TALUS_PIGS_HOLD_ABS,
    TALUS_PIGS_HOLD_ROUND,
    TALUS_PIGS_HOLD_FLOOR,
    TALUS_PIGS_HOLD_CEIL,
    TALUS_PIGS_HOLD_SQRT,
    /* These combine the top two. */
    TALUS_PIGS_HOLD_ADD,
    TALUS_PIGS_HOLD_SUBTRACT,
    TALUS_PIGS_HOLD_MULTIPLY,
    TALUS_PIGS_HOLD_DIVIDE,
    TALUS_PIGS_HOLD_REMAINDER,
    TALUS_PIGS_HOLD_POWER,
    TALUS_PIGS_HOLD_MIN,
    TALUS_PIGS_HOLD_MAX,
    TALUS_PIGS_HOLD_LESS,
    TALUS_PIGS_HOLD_AT_MOST,
    TALUS_PIGS_HOLD_MORE,
    TALUS_PIGS_HOLD_AT_LEAST,
    TALUS_PIGS_HOLD_EQUAL,
    TALUS_PIGS_HOLD_UNEQUAL,
    TALUS_PIGS_HOLD_AND,
    TALUS_PIGS_HOLD_OR,
    /* This picks one of the top two by the third. */
    TALUS_PIGS_HOLD_IF
} talus_pigs_operation;

enum {
    TALUS_PIGS_HOLD_MOST_PENDING =
        64, /* open brackets and operators that await an operand */
    TALUS_PIGS_HOLD_BLOCK = 16
};

/* A program for a stack machine. No step comes from less than a character of text. */
typedef struct {
    unsigned uses; /* a bit for each operation that pushes a value */
    bool
        is_threshold; /* the text was a number, and two more steps compare it with turn */
    size_t step_count;
    struct {
        talus_pigs_operation operation;
        double number;
    } steps[TALUS_PIGS_MAX_STRATEGY_LENGTH + 4];
} talus_pigs_hold_rule;

/* `text` must be within the length limit. Errors: INPUT, LIMIT (nested too deeply). */
TALUS_MUST_CHECK talus_status talus_pigs_hold_rule_parse(talus_pigs_hold_rule *rule,
                                                         const char *text,
                                                         talus_ctx *ctx);

static inline bool talus_pigs_hold_rule_uses(const talus_pigs_hold_rule *rule,
                                             talus_pigs_operation name)
{
    return rule->uses >> name & 1;
}

/* What each name stands for, by its operation. */
typedef struct {
    double of[TALUS_PIGS_HOLD_DICE + 1];
} talus_pigs_hold_facts;

/* The rule's value: for a condition, 1 if it is true and else 0. */
double talus_pigs_hold_rule_value(const talus_pigs_hold_rule *rule,
                                  const talus_pigs_hold_facts *facts);

/* Bit k is set if the rule rolls at a turn total of position.turn + k, for one block. */
uint64_t talus_pigs_hold_rule_rolls(const talus_pigs_hold_rule *rule, unsigned goal,
                                    talus_pigs_position position);

#endif
