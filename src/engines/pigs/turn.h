/* One turn: where a set of choices leads, and the best set for given stakes. */
#ifndef TALUS_PIGS_TURN_H
#define TALUS_PIGS_TURN_H

#include <talus/pigs/game.h>

#include "base/bits.h"
#include "engines/pigs/hold_rule.h"

/* Choices are bits, one for each turn total: set to roll. */
#define TALUS_PIGS_WORDS(totals) (((totals) + 63) / 64)
#define TALUS_PIGS_MAX_WORDS TALUS_PIGS_WORDS(TALUS_PIGS_MAX_GOAL)

static inline bool talus_pigs_choice(const uint64_t *choices, unsigned total)
{
    return choices[total / 64] >> total % 64 & 1;
}

static inline void talus_pigs_choose_roll(uint64_t *choices, unsigned total)
{
    choices[total / 64] |= UINT64_C(1) << total % 64;
}

/* One more than the highest total below `need` that rolls. Total 0 always does. */
static inline unsigned talus_pigs_choice_count(const uint64_t *choices, unsigned need)
{
    unsigned word = TALUS_PIGS_WORDS(need) - 1;
    while (word > 0 && choices[word] == 0) {
        word--;
    }
    return 64 * word + talus_highest_bit(choices[word] | 1) + 1;
}

/* The lowest total that holds; `need` if every one below that rolls. */
static inline unsigned talus_pigs_first_hold(const uint64_t *choices, unsigned need)
{
    unsigned total = 1;
    while (total < need && talus_pigs_choice(choices, total)) {
        total++;
    }
    return total;
}

/*
 * The same game with no impossible score and none above the goal, and with chances that
 * sum to 1 as nearly as they can. The functions below need such a game.
 */
talus_pigs_game talus_pigs_within_goal(const talus_pigs_game *game);

static inline unsigned talus_pigs_widest(const talus_pigs_game *game)
{
    return game->scores[game->score_count - 1].points;
}

/* Errors: INPUT (one of the banked scores has reached the goal). */
TALUS_MUST_CHECK talus_status talus_pigs_check_scores(const talus_pigs_game *game,
                                                      unsigned me, unsigned them,
                                                      talus_ctx *ctx);

/* What a turn is played for. Values are the mover's, and more is better. */
typedef struct {
    unsigned need;      /* points to the goal */
    const double *held; /* [total], up to `need`: the value of holding */
    double ending;      /* chance times value, over the rolls that end the turn */
    unsigned sure_hold; /* holding is known to be right from here on; 1 to `need` */
} talus_pigs_stakes;

/*
 * Sets `rolled[total]`, below `sure_hold`, to the value of a roll and best play after it,
 * and `choices` to that play, in the words that `need` takes. Ties go to rolling.
 */
void talus_pigs_best_turn(double *rolled, uint64_t *choices, const talus_pigs_game *game,
                          const talus_pigs_stakes *stakes);

/* [score]: the most that a turn's endings may be worth if all from there up hold. */
typedef struct {
    double at[TALUS_PIGS_MAX_GOAL];
} talus_pigs_margins;

/*
 * Sets the margin at `score`, given those above it. `held` is the value of holding on
 * each score, as far past the goal as one roll can reach.
 */
void talus_pigs_extend_margins(talus_pigs_margins *margins, const talus_pigs_game *game,
                               const double *held, unsigned score);

/* The `sure_hold` of a turn that starts from `me`, given the margins above that. */
unsigned talus_pigs_sure_hold(const talus_pigs_margins *margins,
                              const talus_pigs_game *game, unsigned me, double ending);

/* The chances of passing through each turn total. */
typedef struct {
    unsigned end; /* totals from here on do not occur; at most need + 1 */
    double rolls; /* the expected number; times a roll's chance, that of ending so */
    double rolled[TALUS_PIGS_MAX_GOAL + 1];
    double held[TALUS_PIGS_MAX_GOAL + 1]; /* [need] is the chance of winning outright */
} talus_pigs_course;

/* `choices` covers the totals below `count`; every higher one is a hold. */
void talus_pigs_follow_choices(talus_pigs_course *course, const talus_pigs_game *game,
                               unsigned need, const uint64_t *choices, unsigned count);

/* The course of a turn that holds after `rolls` rolls. */
void talus_pigs_follow_rolls(talus_pigs_course *course, const talus_pigs_game *game,
                             unsigned need, unsigned rolls);

/* The course of a turn from `start` under a rule that counts its rolls. */
void talus_pigs_follow_rule(talus_pigs_course *course, const talus_pigs_game *game,
                            const talus_pigs_hold_rule *rule, talus_pigs_position start);

#endif
