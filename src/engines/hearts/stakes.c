#include "engines/hearts/stakes.h"

#include <string.h>

/* A point of lead is worth this much, so that a game already decided is still played. */
#define PRIDE 3e-4
#define LEAST_POINT 1e-3

static void find_chances(double chances[SEATS], const talus_hearts_stakes *stakes,
                         const talus_hearts_score totals[SEATS])
{
    talus_hearts_win_chances(chances, stakes->coefficients, totals,
                             stakes->hands_done + 1, stakes->rules);
}

void talus_hearts_stakes_gains(double gains[SEATS], const talus_hearts_stakes *stakes,
                               const talus_hearts_score totals[SEATS])
{
    double sizes[SEATS];
    double sum = 0;
    find_chances(gains, stakes, totals);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        sizes[seat] = size_of(totals[seat], stakes->rules);
        sum += sizes[seat];
    }
    for (unsigned seat = 0; seat < SEATS; seat++) {
        const double lead = (sum - sizes[seat]) / OPPONENTS - sizes[seat];
        gains[seat] = (gains[seat] + PRIDE * lead) / stakes->point[seat];
    }
}

int talus_hearts_stakes_add(talus_hearts_score totals[SEATS],
                            const talus_hearts_stakes *stakes,
                            const uint64_t taken[SEATS], talus_hearts_moon way)
{
    const int shooter = talus_hearts_score_hand(totals, taken, way, stakes->rules);
    for (unsigned seat = 0; seat < SEATS; seat++) {
        totals[seat] = add_scores(totals[seat], stakes->totals[seat]);
    }
    return shooter;
}

void talus_hearts_stakes_settle(talus_hearts_score totals[SEATS],
                                const talus_hearts_stakes *stakes,
                                const uint64_t taken[SEATS])
{
    const int shooter =
        talus_hearts_stakes_add(totals, stakes, taken, TALUS_HEARTS_MOON_OTHERS);
    if (shooter >= 0 && stakes->rules->moon == TALUS_HEARTS_MOON_CHOICE) {
        talus_hearts_score other[SEATS];
        double chances[2][SEATS];
        talus_hearts_stakes_add(other, stakes, taken, TALUS_HEARTS_MOON_SELF);
        find_chances(chances[0], stakes, totals);
        find_chances(chances[1], stakes, other);
        if (chances[1][shooter] > chances[0][shooter]) {
            memcpy(totals, other, sizeof other);
        }
    }
}

static void gains_of_pile(double gains[SEATS], const talus_hearts_stakes *stakes,
                          unsigned taker, unsigned pile)
{
    talus_hearts_score totals[SEATS];
    memcpy(totals, stakes->totals, sizeof totals);
    totals[taker] =
        add_scores(totals[taker], pile_score(cards_of_pile(pile), stakes->rules));
    talus_hearts_stakes_gains(gains, stakes, totals);
}

/* The root mean square of what some common piles do to a seat, for each point in them. */
static void find_points(talus_hearts_stakes *stakes)
{
    static const unsigned common[] = {
        4 * PILE_HEART,
        PILE_QUEEN,
        PILE_QUEEN + 6 * PILE_HEART,
        PILE_JACK + PILE_HEART,
        PILE_TEN + 4 * PILE_HEART,
        PILE_TEN + PILE_QUEEN + PILE_HEART,
    };
    double before[SEATS];
    double squares[SEATS] = {0};
    double points = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        stakes->point[seat] = 1;
    }
    gains_of_pile(before, stakes, 0, 0);
    for (size_t i = 0; i < TALUS_COUNT(common); i++) {
        const talus_hearts_score score =
            pile_score(cards_of_pile(common[i]), stakes->rules);
        points += score.re * score.re + score.im * score.im;
        for (unsigned taker = 0; taker < SEATS; taker++) {
            double after[SEATS];
            gains_of_pile(after, stakes, taker, common[i]);
            for (unsigned seat = 0; seat < SEATS; seat++) {
                const double change = after[seat] - before[seat];
                squares[seat] += change * change;
            }
        }
    }
    for (unsigned seat = 0; seat < SEATS; seat++) {
        stakes->point[seat] = LEAST_POINT + sqrt(squares[seat] / points);
    }
}

static int16_t in_units(double points)
{
    const double held = points < -1000 ? -1000 : points > 1000 ? 1000 : points;
    return (int16_t)((int)(STAKE_UNIT * held + 4096.5) - 4096);
}

void talus_hearts_stakes_init(talus_hearts_stakes *stakes,
                              const talus_hearts_rules *rules,
                              const talus_hearts_score totals[SEATS], unsigned hands_done,
                              const double coefficients[WIN_TERMS])
{
    *stakes = (talus_hearts_stakes){
        .rules = rules,
        .totals = totals,
        .coefficients = coefficients,
        .hands_done = hands_done,
    };
    find_points(stakes);
    double before[SEATS];
    double after[SEATS];
    gains_of_pile(before, stakes, 0, 0);
    for (unsigned taker = 0; taker < SEATS; taker++) {
        for (unsigned pile = 1; pile < PILES; pile++) {
            const unsigned scoring =
                pile_number(cards_of_pile(pile), special_cards(rules));
            if (scoring == pile) {
                gains_of_pile(after, stakes, taker, pile);
            }
            for (unsigned seat = 0; seat < SEATS; seat++) {
                int16_t *row = stakes->piles[seat][taker];
                row[pile] =
                    (int16_t)(scoring == pile ? in_units(after[seat] - before[seat])
                                              : row[scoring]);
            }
        }
        uint64_t taken[SEATS] = {0};
        talus_hearts_score moon[SEATS];
        taken[taker] = MOON_CARDS;
        talus_hearts_stakes_settle(moon, stakes, taken);
        talus_hearts_stakes_gains(after, stakes, moon);
        for (unsigned seat = 0; seat < SEATS; seat++) {
            stakes->moons[seat][taker] = in_units(after[seat] - before[seat]);
        }
    }
}
