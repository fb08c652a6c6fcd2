/*
 * One round, given what each way out of it is worth.
 *
 * Winning chances are kept in rows, with a slot for each number of players, or in turn
 * for each number and seat.
 */
#ifndef TALUS_HILO_ROUND_H
#define TALUS_HILO_ROUND_H

#include "engines/hilo/binomial.h"
#include "engines/hilo/deck.h"

/* The first slot of so many players. Seats count from 0. */
static inline size_t talus_hilo_slot(talus_hilo_play play, unsigned players)
{
    return play == TALUS_HILO_IN_TURN ? (size_t)players * (players - 1) / 2 : players - 1;
}

static inline unsigned talus_hilo_seats(talus_hilo_play play, unsigned players)
{
    return play == TALUS_HILO_IN_TURN ? players : 1;
}

/* What lies beyond a card. */
typedef struct {
    talus_hilo_odds odds;
    bool no_winner;
    /* By outcome: the rows of the next cards, each weighted by its chance, added up. */
    double *rows[TALUS_HILO_OUTCOMES];
    double crowd_chance;         /* that a rival calls higher, in a reply */
    const double *rival_chances; /* if not NULL, in place of that: a row of them */
} talus_hilo_outlook;

/* How the calls fall. `split` is summed, since 1 less the others would lose digits. */
typedef struct {
    double all_higher;
    double all_lower;
    double split;
} talus_hilo_fate;

/* A player's lot. Rounds that nobody leaves are kept apart, to be solved for. */
typedef struct {
    double settled; /* the chance of winning by way of a round that someone leaves */
    talus_hilo_fate fate;
} talus_hilo_stake;

/* The whole chance of winning. `slot` is the player's, if nobody leaves. */
static inline double talus_hilo_worth(talus_hilo_stake stake,
                                      const talus_hilo_outlook *outlook, size_t slot)
{
    const double up = outlook->rows[TALUS_HILO_UP][slot];
    const double down = outlook->rows[TALUS_HILO_DOWN][slot];
    if (outlook->no_winner) {
        return stake.settled + stake.fate.all_higher * up + stake.fate.all_lower * down;
    }
    return stake.settled + (stake.fate.all_higher + stake.fate.all_lower) * (up + down) +
           outlook->rows[TALUS_HILO_TIE][slot];
}

/* A player's choice. */
typedef struct {
    double call_higher;
    double if_higher;
    double if_lower;
    double settled; /* of the stake that follows from `call_higher` */
} talus_hilo_choice;

/* The choice in turn after `calls` calls, of which `higher` were higher. */
static inline size_t talus_hilo_node(unsigned calls, unsigned higher)
{
    return (size_t)calls * (calls + 1) / 2 + higher;
}

/* The chances of each number of higher calls that a round may end with. */
typedef struct {
    talus_hilo_span span;
    const double *chances; /* from span.first */
} talus_hilo_ending;

/* The memory of one thread, and the round that it solved last. */
typedef struct {
    double call_higher; /* the mean over the seats */
    double *settled;    /* by seat */
    talus_hilo_fate fate;
    talus_hilo_choice *choices; /* by node, in turn */

    talus_hilo_outlook outlook;
    double *weights;
    talus_hilo_ending *endings[2];
    double *ending_chances[2];
    unsigned *alive; /* for a simulation: who is in, and how each called */
    bool *called_higher;
} talus_hilo_work;

/* NULL without memory. */
talus_hilo_work *talus_hilo_work_new(talus_hilo_play play, unsigned players);
void talus_hilo_work_free(talus_hilo_work *work);

/* These two set the first group of fields in `work`. */
void talus_hilo_solve_at_once(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                              talus_hilo_play play, unsigned players);
void talus_hilo_solve_in_turn(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                              unsigned players);

static inline void talus_hilo_solve_round(talus_hilo_work *work,
                                          const talus_hilo_outlook *outlook,
                                          talus_hilo_play play, unsigned players)
{
    if (play == TALUS_HILO_IN_TURN) {
        talus_hilo_solve_in_turn(work, outlook, players);
    } else {
        talus_hilo_solve_at_once(work, outlook, play, players);
    }
}

/* For play that is not in turn: the chance that each rival calls higher. */
double talus_hilo_rival_chance(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                               talus_hilo_play play, unsigned players);

/* Your best choice when each rival not yet seen calls higher with `chance`. */
talus_hilo_choice talus_hilo_reply(talus_hilo_work *work,
                                   const talus_hilo_outlook *outlook,
                                   talus_hilo_turn turn, double chance);

#endif
