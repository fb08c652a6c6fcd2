#include "engines/pigs/circle.h"

enum {
    MOST_ANSWERS = 10 /* for each seat; more means that they are going round */
};

talus_pigs_prospect talus_pigs_prospect_of(const talus_pigs_circle *circle, unsigned seat,
                                           const talus_pigs_choices *choices)
{
    const talus_pigs_seat *mover = &circle->seats[seat];
    const unsigned players = circle->players;
    talus_pigs_course course;
    talus_pigs_follow_choices(&course, circle->game, mover->need, choices->words,
                              talus_pigs_choice_count(choices->words, mover->need));
    const double wipes = course.rolls * circle->game->lose_everything;
    const double wins = course.end > mover->need ? course.held[mover->need] : 0;
    talus_pigs_prospect prospect = {
        .busts = course.rolls * circle->game->bust,
        .moves = wipes + wins,
    };
    prospect.settled[players - 1] = wins;
    for (unsigned k = 0; wipes > 0 && k < players; k++) {
        prospect.settled[k] += wipes * mover->after_wipe[k];
    }
    for (unsigned total = 1; total < course.end && total < mover->need; total++) {
        const double chance = course.held[total];
        if (chance > 0) {
            prospect.moves += chance;
            for (unsigned k = 0; k < players; k++) {
                prospect.settled[k] += chance * mover->after_hold[total * players + k];
            }
        }
    }
    return prospect;
}

talus_pigs_prospect talus_pigs_blend(const talus_pigs_prospect *first,
                                     const talus_pigs_prospect *second,
                                     double second_chance)
{
    talus_pigs_prospect blend = *first;
    for (unsigned k = 0; k < TALUS_PIGS_MAX_PLAYERS; k++) {
        blend.settled[k] += second_chance * (second->settled[k] - first->settled[k]);
    }
    blend.busts += second_chance * (second->busts - first->busts);
    blend.moves += second_chance * (second->moves - first->moves);
    return blend;
}

/* `seat` is below twice `count`, as a rule, so this beats a division. */
static unsigned wrap(unsigned seat, unsigned count)
{
    while (seat >= count) {
        seat -= count;
    }
    return seat;
}

/* As talus_pigs_circle_chance, with `own` in place of the player's prospect. */
static double chance_with(const talus_pigs_circle *circle, unsigned mover,
                          unsigned player, const talus_pigs_prospect *own)
{
    const unsigned players = circle->players;
    double reaches = 1;
    double wins = 0;
    double ends = 0;
    for (unsigned step = 0; step < players; step++) {
        const unsigned seat = wrap(mover + step, players);
        const talus_pigs_prospect *turn =
            seat == player ? own : &circle->seats[wrap(seat, circle->period)].prospect;
        wins += reaches * turn->settled[wrap(player + players - 1 - seat, players)];
        ends += reaches * turn->moves;
        reaches *= turn->busts;
    }
    return ends > 0 ? wins / ends : 0;
}

double talus_pigs_circle_chance(const talus_pigs_circle *circle, unsigned mover,
                                unsigned player)
{
    return chance_with(circle, mover, player,
                       &circle->seats[wrap(player, circle->period)].prospect);
}

double talus_pigs_best_plan(talus_pigs_choices *choices, const talus_pigs_circle *circle,
                            unsigned seat, double after_bust)
{
    const talus_pigs_seat *mover = &circle->seats[seat];
    const talus_pigs_game *game = circle->game;
    talus_pigs_stakes stakes = {
        .need = mover->need,
        .held = mover->held,
        .ending = game->bust * after_bust,
        .sure_hold = mover->need,
    };
    if (game->lose_everything > 0) {
        stakes.ending += game->lose_everything * mover->after_wipe[circle->players - 1];
    }
    double rolled[TALUS_PIGS_MAX_PARTY_GOAL];
    *choices = (talus_pigs_choices){0};
    talus_pigs_best_turn(rolled, choices->words, game, &stakes);
    return rolled[0];
}

/* One step of policy iteration on `own`. Returns whether it found a better plan. */
static bool improve(talus_pigs_prospect *own, talus_pigs_choices *plan,
                    const talus_pigs_circle *circle, unsigned seat)
{
    const double after_bust = chance_with(circle, seat + 1, seat, own);
    talus_pigs_choices best;
    if (!talus_pigs_beats(talus_pigs_best_plan(&best, circle, seat, after_bust),
                          talus_pigs_worth(circle, own, after_bust))) {
        return false;
    }
    *plan = best;
    *own = talus_pigs_prospect_of(circle, seat, plan);
    return true;
}

void talus_pigs_circle_deviate(double *chances, const talus_pigs_circle *circle,
                               unsigned seat)
{
    talus_pigs_prospect own = circle->seats[seat].prospect;
    talus_pigs_choices plan;
    /* Each step drops or adds a roll for good, so only rounding could use them all. */
    unsigned steps = circle->seats[seat].need + 1;
    while (steps > 0 && improve(&own, &plan, circle, seat)) {
        steps--;
    }
    for (unsigned mover = 0; mover < circle->players; mover++) {
        chances[mover] = chance_with(circle, mover, seat, &own);
    }
}

void talus_pigs_circle_settle(talus_pigs_circle *circle)
{
    unsigned content = 0;
    for (unsigned step = 0; content < circle->period; step++) {
        if (step == MOST_ANSWERS * circle->period) {
            talus_pigs_circle_mix(circle);
            return;
        }
        const unsigned seat = wrap(step, circle->period);
        talus_pigs_seat *mover = &circle->seats[seat];
        content =
            improve(&mover->prospect, &mover->plans[0], circle, seat) ? 0 : content + 1;
    }
}
