/*
 * While every turn ends in a bust the scores stand still, and the dice go round the
 * table. A circle is that small game: one turn for each seat, with all else already
 * valued.
 */
#ifndef TALUS_PIGS_CIRCLE_H
#define TALUS_PIGS_CIRCLE_H

#include <talus/pigs/party.h>

#include "engines/pigs/turn.h"

typedef struct {
    uint64_t words[TALUS_PIGS_WORDS(TALUS_PIGS_MAX_PARTY_GOAL)];
} talus_pigs_choices;

/* A turn gives a player `settled` + `busts` * (that player's chance after a bust). */
typedef struct {
    double settled[TALUS_PIGS_MAX_PLAYERS]; /* from the next player round to the mover */
    double busts;
    double moves; /* 1 - busts, but precise when that is tiny */
} talus_pigs_prospect;

typedef struct {
    unsigned need;
    /* Everyone's chances, in the order of `settled`, after holding and after a wipe. */
    const double *after_hold; /* [total][player], for totals below `need` */
    const double *after_wipe;
    double held[TALUS_PIGS_MAX_PARTY_GOAL + 1]; /* the mover's part of `after_hold` */
    talus_pigs_choices plans[2];
    double second_chance;
    talus_pigs_prospect prospect; /* of the two plans together */
} talus_pigs_seat;

typedef struct {
    const talus_pigs_game *game; /* within the goal */
    unsigned players;
    /* Seats this far apart see the same scores, so they play alike and are stored once.
     */
    unsigned period;
    talus_pigs_seat seats[TALUS_PIGS_MAX_PLAYERS];
} talus_pigs_circle;

talus_pigs_prospect talus_pigs_prospect_of(const talus_pigs_circle *circle, unsigned seat,
                                           const talus_pigs_choices *choices);

talus_pigs_prospect talus_pigs_blend(const talus_pigs_prospect *first,
                                     const talus_pigs_prospect *second,
                                     double second_chance);

/* The chance of `player` when `mover` is to roll, given the seats' prospects. */
double talus_pigs_circle_chance(const talus_pigs_circle *circle, unsigned mover,
                                unsigned player);

/* The seat's best plan if a bust leaves it that chance. Returns what the plan is worth.
 */
double talus_pigs_best_plan(talus_pigs_choices *choices, const talus_pigs_circle *circle,
                            unsigned seat, double after_bust);

/* What a prospect is worth to the seat that plays it. */
static inline double talus_pigs_worth(const talus_pigs_circle *circle,
                                      const talus_pigs_prospect *prospect,
                                      double after_bust)
{
    return prospect->settled[circle->players - 1] + prospect->busts * after_bust;
}

/* Whether one chance beats another by more than rounding could explain. */
static inline bool talus_pigs_beats(double chance, double other)
{
    return chance > other * (1 + 1e-14);
}

/* The most that one seat can make of the circle alone. Sets its chance for each mover. */
void talus_pigs_circle_deviate(double *chances, const talus_pigs_circle *circle,
                               unsigned seat);

/* From the seats' first plans and their prospects, finds plans that answer each other. */
void talus_pigs_circle_settle(talus_pigs_circle *circle);

/* The same by drawing lots, for when answering in turn goes round for ever. */
void talus_pigs_circle_mix(talus_pigs_circle *circle);

#endif
