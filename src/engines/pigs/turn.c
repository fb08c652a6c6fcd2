#include "engines/pigs/turn.h"

#include <math.h>
#include <string.h>

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

talus_pigs_game talus_pigs_within_goal(const talus_pigs_game *game)
{
    double sum = game->bust + game->lose_everything;
    for (size_t k = 0; k < game->score_count; k++) {
        sum += game->scores[k].chance;
    }
    talus_pigs_game within = {
        .goal = game->goal,
        .bust = game->bust / sum,
        .lose_everything = game->lose_everything / sum,
    };
    for (size_t k = 0; k < game->score_count; k++) {
        const unsigned points = least(game->scores[k].points, game->goal);
        if (game->scores[k].chance > 0) {
            if (within.score_count == 0 || talus_pigs_widest(&within) != points) {
                within.scores[within.score_count++].points = points;
            }
            within.scores[within.score_count - 1].chance += game->scores[k].chance / sum;
        }
    }
    return within;
}

talus_status talus_pigs_check_scores(const talus_pigs_game *game, unsigned me,
                                     unsigned them, talus_ctx *ctx)
{
    if (me >= game->goal || them >= game->goal) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "a score of %u has already won; banked scores run from 0 to %u",
                          me >= game->goal ? me : them, game->goal - 1);
    }
    return TALUS_OK;
}

void talus_pigs_best_turn(double *rolled, uint64_t *choices, const talus_pigs_game *game,
                          const talus_pigs_stakes *stakes)
{
    double best[2 * TALUS_PIGS_MAX_GOAL];
    const unsigned end = stakes->sure_hold + talus_pigs_widest(game);
    for (unsigned total = stakes->sure_hold; total < end; total++) {
        best[total] = stakes->held[least(total, stakes->need)];
    }
    memset(choices, 0, TALUS_PIGS_WORDS(stakes->need) * sizeof *choices);
    for (unsigned total = stakes->sure_hold; total-- > 0;) {
        double roll = stakes->ending;
        for (size_t k = game->score_count; k-- > 0;) {
            roll += game->scores[k].chance * best[total + game->scores[k].points];
        }
        rolled[total] = roll;
        if (total == 0 || roll >= stakes->held[total]) {
            talus_pigs_choose_roll(choices, total);
            best[total] = roll;
        } else {
            best[total] = stakes->held[total];
        }
    }
}

/*
 * If one roll and a hold gains nothing at any score from s up, no longer run gains. The
 * allowance makes a player who is certain to win, but for rounding, simply hold.
 */
void talus_pigs_extend_margins(talus_pigs_margins *margins, const talus_pigs_game *game,
                               const double *held, unsigned score)
{
    double margin = held[score] * (1 + 2e-15);
    for (size_t k = 0; k < game->score_count; k++) {
        margin -= game->scores[k].chance * held[score + game->scores[k].points];
    }
    margins->at[score] =
        score + 1 < game->goal ? fmin(margin, margins->at[score + 1]) : margin;
}

unsigned talus_pigs_sure_hold(const talus_pigs_margins *margins,
                              const talus_pigs_game *game, unsigned me, double ending)
{
    unsigned doubtful = me;
    unsigned sure = game->goal;
    while (doubtful + 1 < sure) {
        const unsigned middle = (doubtful + sure) / 2;
        *(margins->at[middle] >= ending ? &sure : &doubtful) = middle;
    }
    return sure - me;
}

static void start_course(talus_pigs_course *course, unsigned end)
{
    course->end = end;
    course->rolls = 0;
    memset(course->rolled, 0, end * sizeof *course->rolled);
    memset(course->held, 0, end * sizeof *course->held);
    course->held[0] = 1;
}

/* Moves the chance that rests at `total` to where one more roll takes it. */
static void roll_from(talus_pigs_course *course, const talus_pigs_game *game,
                      unsigned need, unsigned total)
{
    const double chance = course->held[total];
    if (chance == 0) {
        return;
    }
    course->held[total] = 0;
    course->rolled[total] += chance;
    course->rolls += chance;
    for (size_t k = 0; k < game->score_count; k++) {
        course->held[least(total + game->scores[k].points, need)] +=
            chance * game->scores[k].chance;
    }
}

void talus_pigs_follow_choices(talus_pigs_course *course, const talus_pigs_game *game,
                               unsigned need, const uint64_t *choices, unsigned count)
{
    count = least(count, need);
    start_course(course, least(count + talus_pigs_widest(game), need + 1));
    for (unsigned total = 0; total < count; total++) {
        if (talus_pigs_choice(choices, total)) {
            roll_from(course, game, need, total);
        }
    }
}

void talus_pigs_follow_rolls(talus_pigs_course *course, const talus_pigs_game *game,
                             unsigned need, unsigned rolls)
{
    const unsigned widest = talus_pigs_widest(game);
    rolls = least(rolls, need);
    start_course(course, least(rolls * widest, need) + 1);
    for (unsigned made = 0; made < rolls; made++) {
        /* Downwards, so that no chance moves twice in one roll. */
        for (unsigned total = least(made * widest + 1, need); total-- > made;) {
            roll_from(course, game, need, total);
        }
    }
}

void talus_pigs_follow_rule(talus_pigs_course *course, const talus_pigs_game *game,
                            const talus_pigs_hold_rule *rule, talus_pigs_position start)
{
    const unsigned need = game->goal - start.me;
    double kept[TALUS_PIGS_MAX_GOAL]; /* what has held, out of the way of what rolls on */
    memset(kept, 0, need * sizeof *kept);
    start_course(course, need + 1);
    unsigned highest = 0;
    for (start.rolls = 0; start.rolls <= highest; start.rolls++) {
        const unsigned end = highest + 1;
        uint64_t rolls = 0;
        start.turn = end;
        for (unsigned total = end; total-- > start.rolls;) {
            if (course->held[total] > 0 && total < start.turn) {
                start.turn = total - total % TALUS_PIGS_HOLD_BLOCK;
                rolls = talus_pigs_hold_rule_rolls(rule, game->goal, start);
            }
            if (course->held[total] > 0 &&
                (total == 0 || rolls >> (total - start.turn) & 1)) {
                roll_from(course, game, need, total);
                const unsigned reach = least(total + talus_pigs_widest(game), need - 1);
                highest = reach > highest ? reach : highest;
            }
            kept[total] += course->held[total];
            course->held[total] = 0;
        }
    }
    memcpy(course->held, kept, need * sizeof *kept);
    course->end = highest + 1 == need ? need + 1 : highest + 1;
}
