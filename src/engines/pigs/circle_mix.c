/*
 * A mixed equilibrium of a circle, by the double oracle method of McMahan, Gordon and
 * Blum: solve the game among a few plans for each seat, add any better answer, and
 * repeat.
 *
 * Each plan on a list is the best for some chance after a bust, and is worth a linear
 * function of that chance. So only neighbours in the order of their risk can tie for
 * best, and a seat never needs more than two plans.
 */
#include <math.h>

#include "engines/pigs/circle.h"

enum {
    SEATS = TALUS_PIGS_MAX_PLAYERS,
    MOST_PLANS = 8,
    NEWTON_STEPS = 12
};

/* In rising order of the chance of a bust. */
typedef struct {
    unsigned count;
    talus_pigs_choices plans[MOST_PLANS];
    talus_pigs_prospect prospects[MOST_PLANS];
} shortlist;

/* Pick 2k is plan k alone; pick 2k + 1 adds plan k + 1, with the chance `shares`. */
typedef struct {
    unsigned picks[SEATS];
    double shares[SEATS];
} profile;

typedef struct {
    talus_pigs_circle *circle;
    shortlist lists[SEATS];
} small_game;

static bool add_plan(small_game *game, unsigned seat, const talus_pigs_choices *plan)
{
    shortlist *list = &game->lists[seat];
    const talus_pigs_prospect prospect = talus_pigs_prospect_of(game->circle, seat, plan);
    unsigned place = 0;
    while (place < list->count && list->prospects[place].busts < prospect.busts) {
        place++;
    }
    if (list->count == MOST_PLANS ||
        (place < list->count && list->prospects[place].busts == prospect.busts)) {
        return false;
    }
    for (unsigned k = list->count++; k > place; k--) {
        list->plans[k] = list->plans[k - 1];
        list->prospects[k] = list->prospects[k - 1];
    }
    list->plans[place] = *plan;
    list->prospects[place] = prospect;
    return true;
}

static void set_prospects(const small_game *game, const profile *play)
{
    for (unsigned seat = 0; seat < game->circle->period; seat++) {
        const talus_pigs_prospect *first =
            &game->lists[seat].prospects[play->picks[seat] / 2];
        game->circle->seats[seat].prospect =
            talus_pigs_blend(first, first + play->picks[seat] % 2, play->shares[seat]);
    }
}

static double after_bust(const small_game *game, unsigned seat)
{
    return talus_pigs_circle_chance(game->circle, seat + 1, seat);
}

/* What each seat would gain by its second plan; for a seat with one, its share, or 0. */
static void measure_leanings(double *leanings, const small_game *game,
                             const profile *play)
{
    set_prospects(game, play);
    for (unsigned seat = 0; seat < game->circle->period; seat++) {
        const talus_pigs_prospect *first =
            &game->lists[seat].prospects[play->picks[seat] / 2];
        const double chance = after_bust(game, seat);
        leanings[seat] = play->picks[seat] % 2 == 0
                             ? play->shares[seat]
                             : talus_pigs_worth(game->circle, first + 1, chance) -
                                   talus_pigs_worth(game->circle, first, chance);
    }
}

/* Gauss-Jordan elimination. The last column becomes the solution, unless there is none.
 */
static bool solve_linear(double rows[SEATS][SEATS + 1], unsigned size)
{
    for (unsigned column = 0; column < size; column++) {
        unsigned pivot = column;
        for (unsigned i = column; i < size; i++) {
            pivot = fabs(rows[i][column]) > fabs(rows[pivot][column]) ? i : pivot;
        }
        const double lead = rows[pivot][column];
        if (lead == 0) {
            return false;
        }
        for (unsigned j = 0; j <= SEATS; j++) {
            const double scaled = rows[pivot][j] / lead;
            rows[pivot][j] = rows[column][j];
            rows[column][j] = scaled;
        }
        for (unsigned i = 0; i < size; i++) {
            const double factor = i == column ? 0 : rows[i][column];
            for (unsigned j = 0; j <= SEATS; j++) {
                rows[i][j] -= factor * rows[column][j];
            }
        }
    }
    return true;
}

/* Newton's method for the shares that leave every seat with two plans indifferent. */
static void balance(profile *play, const small_game *game)
{
    const unsigned size = game->circle->period;
    const double nudge = 1.0 / 64;
    double moved = 0;
    for (unsigned seat = 0; seat < size; seat++) {
        play->shares[seat] = 0.5 * (play->picks[seat] % 2);
        moved += play->shares[seat];
    }
    for (unsigned step = 0; step < NEWTON_STEPS && moved > 1e-12; step++) {
        double leanings[SEATS] = {0};
        double rows[SEATS][SEATS + 1] = {{0}};
        measure_leanings(leanings, game, play);
        for (unsigned j = 0; j < size; j++) {
            profile nudged = *play;
            nudged.shares[j] += nudge;
            double changed[SEATS] = {0};
            measure_leanings(changed, game, &nudged);
            for (unsigned i = 0; i < size; i++) {
                rows[i][j] = (changed[i] - leanings[i]) / nudge;
            }
            rows[j][SEATS] = leanings[j];
        }
        if (!solve_linear(rows, size)) {
            return;
        }
        moved = 0;
        for (unsigned seat = 0; seat < size; seat++) {
            const double share = fmin(fmax(play->shares[seat] - rows[seat][SEATS], 0), 1);
            moved += fabs(share - play->shares[seat]);
            play->shares[seat] = play->picks[seat] % 2 == 1 ? share : 0;
        }
    }
}

/* The most that a seat gains by another plan on its list, as a share of its chance. */
static double gap_within_lists(const small_game *game, const profile *play)
{
    const talus_pigs_circle *circle = game->circle;
    set_prospects(game, play);
    double gap = 0;
    for (unsigned seat = 0; seat < circle->period; seat++) {
        const double chance = after_bust(game, seat);
        const double now =
            talus_pigs_worth(circle, &circle->seats[seat].prospect, chance);
        for (unsigned k = 0; k < game->lists[seat].count; k++) {
            const double other =
                talus_pigs_worth(circle, &game->lists[seat].prospects[k], chance);
            gap = other > now ? fmax(gap, 1 - now / other) : gap;
        }
    }
    return gap;
}

static bool next_picks(profile *play, const small_game *game)
{
    for (unsigned seat = 0; seat < game->circle->period; seat++) {
        if (++play->picks[seat] < 2 * game->lists[seat].count - 1) {
            return true;
        }
        play->picks[seat] = 0;
    }
    return false;
}

/* An equilibrium within the lists, or the nearest thing to one. */
static profile solve_small_game(const small_game *game)
{
    profile play = {0};
    profile best = play;
    double least_gap = INFINITY;
    do {
        balance(&play, game);
        const double gap = gap_within_lists(game, &play);
        if (gap < least_gap) {
            least_gap = gap;
            best = play;
        }
    } while (least_gap > 1e-14 && next_picks(&play, game));
    return best;
}

/* Seats the profile, with the likelier plan first. */
static void adopt(const small_game *game, const profile *play)
{
    set_prospects(game, play);
    for (unsigned seat = 0; seat < game->circle->period; seat++) {
        talus_pigs_seat *mover = &game->circle->seats[seat];
        const talus_pigs_choices *first = &game->lists[seat].plans[play->picks[seat] / 2];
        const bool swaps = play->shares[seat] > 0.5;
        mover->plans[swaps] = first[0];
        mover->plans[!swaps] = first[play->picks[seat] % 2];
        mover->second_chance = swaps ? 1 - play->shares[seat] : play->shares[seat];
    }
}

void talus_pigs_circle_mix(talus_pigs_circle *circle)
{
    small_game game = {.circle = circle};
    for (bool grew = true; grew;) {
        grew = false;
        for (unsigned seat = 0; seat < circle->period; seat++) {
            const double chance = after_bust(&game, seat);
            talus_pigs_choices plan;
            const double best = talus_pigs_best_plan(&plan, circle, seat, chance);
            const double now =
                talus_pigs_worth(circle, &circle->seats[seat].prospect, chance);
            if (game.lists[seat].count == 0 || talus_pigs_beats(best, now)) {
                grew |= add_plan(&game, seat, &plan);
            }
        }
        if (grew) {
            const profile play = solve_small_game(&game);
            adopt(&game, &play);
        }
    }
}
