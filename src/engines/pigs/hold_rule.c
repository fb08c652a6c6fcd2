/* Runs a rule on a block of turn totals at once, which shares the cost of decoding it. */
#include "engines/pigs/hold_rule.h"

#include <math.h>

typedef double block[TALUS_PIGS_HOLD_BLOCK];

#define EACH_LANE(target, expression)                                                    \
    do {                                                                                 \
        for (unsigned k = 0; k < TALUS_PIGS_HOLD_BLOCK; k++) {                           \
            (target)[k] = (expression);                                                  \
        }                                                                                \
    } while (0)

/* So that 0.1 * 30 counts as 3, as it does on paper. */
static const double slack = 1e-9;

static void change_one(double *a, talus_pigs_operation operation)
{
    switch (operation) {
    case TALUS_PIGS_HOLD_NEGATE:
        EACH_LANE(a, -a[k]);
        break;
    case TALUS_PIGS_HOLD_NOT:
        EACH_LANE(a, 1 - a[k]);
        break;
    case TALUS_PIGS_HOLD_ABS:
        EACH_LANE(a, fabs(a[k]));
        break;
    case TALUS_PIGS_HOLD_ROUND:
        EACH_LANE(a, floor(a[k] + 0.5 + slack));
        break;
    case TALUS_PIGS_HOLD_FLOOR:
        EACH_LANE(a, floor(a[k] + slack));
        break;
    case TALUS_PIGS_HOLD_CEIL:
        EACH_LANE(a, ceil(a[k] - slack));
        break;
    default:
        EACH_LANE(a, a[k] > 0 ? sqrt(a[k]) : 0);
        break;
    }
}

static void calculate(double *restrict a, const double *restrict b,
                      talus_pigs_operation operation)
{
    switch (operation) {
    case TALUS_PIGS_HOLD_ADD:
        EACH_LANE(a, a[k] + b[k]);
        break;
    case TALUS_PIGS_HOLD_SUBTRACT:
        EACH_LANE(a, a[k] - b[k]);
        break;
    case TALUS_PIGS_HOLD_MULTIPLY:
        EACH_LANE(a, a[k] * b[k]);
        break;
    case TALUS_PIGS_HOLD_DIVIDE:
        EACH_LANE(a, a[k] == 0 ? 0 : a[k] / b[k]);
        break;
    case TALUS_PIGS_HOLD_REMAINDER:
        EACH_LANE(a, b[k] == 0 ? a[k] : a[k] - b[k] * floor(a[k] / b[k]));
        break;
    case TALUS_PIGS_HOLD_POWER:
        EACH_LANE(a, pow(a[k], b[k]));
        break;
    case TALUS_PIGS_HOLD_MIN:
    case TALUS_PIGS_HOLD_AND:
        EACH_LANE(a, a[k] < b[k] ? a[k] : b[k]);
        break;
    default:
        EACH_LANE(a, a[k] > b[k] ? a[k] : b[k]);
        break;
    }
}

static void compare(double *restrict a, const double *restrict b,
                    talus_pigs_operation operation)
{
    switch (operation) {
    case TALUS_PIGS_HOLD_LESS:
        EACH_LANE(a, a[k] < b[k] - slack ? 1.0 : 0.0);
        break;
    case TALUS_PIGS_HOLD_AT_MOST:
        EACH_LANE(a, a[k] <= b[k] + slack ? 1.0 : 0.0);
        break;
    case TALUS_PIGS_HOLD_MORE:
        EACH_LANE(a, a[k] > b[k] + slack ? 1.0 : 0.0);
        break;
    case TALUS_PIGS_HOLD_AT_LEAST:
        EACH_LANE(a, a[k] >= b[k] - slack ? 1.0 : 0.0);
        break;
    case TALUS_PIGS_HOLD_EQUAL:
        EACH_LANE(a, fabs(a[k] - b[k]) <= slack ? 1.0 : 0.0);
        break;
    default:
        EACH_LANE(a, fabs(a[k] - b[k]) <= slack ? 0.0 : 1.0);
        break;
    }
}

/* Lane k has a turn total k higher than the facts give. */
static void run(block result, const talus_pigs_hold_rule *rule,
                const talus_pigs_hold_facts *facts)
{
    /* Each pending operator or function has at most two values waiting. */
    block stack[2 * TALUS_PIGS_HOLD_MOST_PENDING + 2];
    size_t height = 0;
    EACH_LANE(stack[0], 0);
    for (size_t i = 0; i < rule->step_count; i++) {
        const talus_pigs_operation operation = rule->steps[i].operation;
        if (operation <= TALUS_PIGS_HOLD_DICE) {
            const double value = operation == TALUS_PIGS_HOLD_NUMBER
                                     ? rule->steps[i].number
                                     : facts->of[operation];
            const double rise = operation == TALUS_PIGS_HOLD_TURN;
            EACH_LANE(stack[height], value + rise * (int)k);
            height++;
        } else if (operation <= TALUS_PIGS_HOLD_SQRT && height >= 1) {
            change_one(stack[height - 1], operation);
        } else if (operation == TALUS_PIGS_HOLD_IF && height >= 3) {
            height -= 2;
            EACH_LANE(stack[height - 1], stack[height + (stack[height - 1][k] == 0)][k]);
        } else if (height >= 2) {
            height--;
            const bool compares =
                operation >= TALUS_PIGS_HOLD_LESS && operation <= TALUS_PIGS_HOLD_UNEQUAL;
            (compares ? compare : calculate)(stack[height - 1], stack[height], operation);
        }
    }
    EACH_LANE(result, stack[0][k]);
}

double talus_pigs_hold_rule_value(const talus_pigs_hold_rule *rule,
                                  const talus_pigs_hold_facts *facts)
{
    block values;
    run(values, rule, facts);
    return values[0];
}

uint64_t talus_pigs_hold_rule_rolls(const talus_pigs_hold_rule *rule, unsigned goal,
                                    talus_pigs_position position)
{
    const talus_pigs_hold_facts facts = {{[TALUS_PIGS_HOLD_ME] = position.me,
                                          [TALUS_PIGS_HOLD_THEM] = position.them,
                                          [TALUS_PIGS_HOLD_TURN] = position.turn,
                                          [TALUS_PIGS_HOLD_GOAL] = goal,
                                          [TALUS_PIGS_HOLD_ROLLS] = position.rolls}};
    block holds;
    run(holds, rule, &facts);
    uint64_t rolls = 0;
    for (unsigned k = 0; k < TALUS_PIGS_HOLD_BLOCK; k++) {
        rolls |= (uint64_t)(holds[k] == 0) << k;
    }
    return rolls;
}
