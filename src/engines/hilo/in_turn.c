/*
 * A round of calls made in turn, by backward induction. A player cares only for how many
 * end up on the same side, and how many of those sit earlier. So the order of the calls
 * so far does not matter, and a round has about m^2 / 2 positions in place of 2^m.
 */
#include "engines/hilo/round.h"

/* The stake of a player who joins `earlier` others on one side. */
static inline talus_hilo_stake weigh_call(const talus_hilo_outlook *outlook,
                                          unsigned players, talus_hilo_outcome side,
                                          unsigned earlier, talus_hilo_ending ending)
{
    talus_hilo_stake stake = {0};
    for (unsigned higher = ending.span.first; higher <= ending.span.last; higher++) {
        const double chance = ending.chances[higher - ending.span.first];
        if (higher == players) {
            stake.fate.all_higher = chance;
        } else if (higher == 0) {
            stake.fate.all_lower = chance;
        } else {
            const unsigned together = side == TALUS_HILO_UP ? higher : players - higher;
            stake.settled +=
                chance *
                outlook
                    ->rows[side][talus_hilo_slot(TALUS_HILO_IN_TURN, together) + earlier];
        }
    }
    return stake;
}

/* Writes the endings that follow a choice at `*room`, and moves that past them. */
static talus_hilo_ending blend(double **room, const talus_hilo_ending after[2],
                               double call_higher)
{
    const double weights[2] = {1 - call_higher, call_higher};
    talus_hilo_span span = after[call_higher > 0].span;
    if (weights[0] > 0) {
        span.first = after[0].span.first < span.first ? after[0].span.first : span.first;
        span.last = after[0].span.last > span.last ? after[0].span.last : span.last;
    }
    double *chances = *room;
    for (unsigned higher = span.first; higher <= span.last; higher++) {
        double chance = 0;
        for (size_t call = 0; call < 2; call++) {
            const talus_hilo_ending ending = after[call];
            if (higher >= ending.span.first && higher <= ending.span.last) {
                chance += weights[call] * ending.chances[higher - ending.span.first];
            }
        }
        *(*room)++ = chance;
    }
    return (talus_hilo_ending){span, chances};
}

static void decide_seat(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                        unsigned players, unsigned seat)
{
    const size_t slot = talus_hilo_slot(TALUS_HILO_IN_TURN, players) + seat;
    const talus_hilo_ending *later = work->endings[(seat + 1) % 2];
    double *room = work->ending_chances[seat % 2];
    for (unsigned higher = 0; higher <= seat; higher++) {
        const talus_hilo_stake up =
            weigh_call(outlook, players, TALUS_HILO_UP, higher, later[higher + 1]);
        const talus_hilo_stake down =
            weigh_call(outlook, players, TALUS_HILO_DOWN, seat - higher, later[higher]);
        talus_hilo_choice *choice = &work->choices[talus_hilo_node(seat, higher)];
        choice->if_higher = talus_hilo_worth(up, outlook, slot);
        choice->if_lower = talus_hilo_worth(down, outlook, slot);
        choice->call_higher = talus_hilo_better_call(choice->if_higher, choice->if_lower);
        choice->settled =
            choice->call_higher * up.settled + (1 - choice->call_higher) * down.settled;
        work->endings[seat % 2][higher] =
            blend(&room, later + higher, choice->call_higher);
    }
}

/* Follows the choices from the first seat, with the chance of reaching each node. */
static void play_forwards(talus_hilo_work *work, unsigned players)
{
    double *reach = work->weights;
    reach[0] = 1;
    work->call_higher = 0;
    for (unsigned seat = 0; seat < players; seat++) {
        work->settled[seat] = 0;
        reach[seat + 1] = 0;
        for (unsigned higher = seat + 1; higher-- > 0;) {
            if (reach[higher] > 0) {
                const talus_hilo_choice *choice =
                    &work->choices[talus_hilo_node(seat, higher)];
                work->settled[seat] += reach[higher] * choice->settled;
                work->call_higher += reach[higher] * choice->call_higher;
                reach[higher + 1] += reach[higher] * choice->call_higher;
                reach[higher] *= 1 - choice->call_higher;
            }
        }
    }
    work->call_higher /= players;
    work->fate = (talus_hilo_fate){.all_higher = reach[players], .all_lower = reach[0]};
    for (unsigned higher = 1; higher < players; higher++) {
        work->fate.split += reach[higher];
    }
}

void talus_hilo_solve_in_turn(talus_hilo_work *work, const talus_hilo_outlook *outlook,
                              unsigned players)
{
    static const double certain = 1;
    for (unsigned higher = 0; higher <= players; higher++) {
        work->endings[players % 2][higher] =
            (talus_hilo_ending){{higher, higher}, &certain};
    }
    for (unsigned seat = players; seat-- > 0;) {
        decide_seat(work, outlook, players, seat);
    }
    play_forwards(work, players);
}
