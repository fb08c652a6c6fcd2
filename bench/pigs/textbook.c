#include "textbook.h"

#include <math.h>
#include <stdlib.h>

/* One Gauss-Seidel sweep over the turn totals. Returns the largest change. */
static double sweep(double *turn, double *start, const talus_pigs_game *game, unsigned me,
                    unsigned them)
{
    const unsigned goal = game->goal;
    const double *theirs = start + (size_t)them * goal + me;
    const double bust = game->bust * (1 - theirs[0]);
    double change = 0;
    for (unsigned total = goal - me; total-- > 0;) {
        double value = bust;
        for (size_t k = game->score_count; k-- > 0;) {
            value += game->scores[k].chance * turn[total + game->scores[k].points];
        }
        if (total > 0 && 1 - theirs[total] > value) {
            value = 1 - theirs[total];
        }
        const double moved = fabs(value - turn[total]);
        change = moved > change ? moved : change;
        turn[total] = value;
    }
    start[(size_t)me * goal + them] = turn[0];
    return change;
}

static void start_turn(double *turn, unsigned need, unsigned widest)
{
    for (unsigned total = 0; total < need + widest; total++) {
        turn[total] = total >= need;
    }
}

double talus_bench_textbook(const talus_pigs_game *game, uint64_t *updates)
{
    const unsigned goal = game->goal;
    const unsigned widest = game->scores[game->score_count - 1].points;
    double *start = calloc((size_t)goal * goal + 2 * (goal + widest), sizeof *start);
    if (!start) {
        return NAN;
    }
    double *mine = start + (size_t)goal * goal;
    double *theirs = mine + goal + widest;
    *updates = 0;
    for (unsigned me = goal; me-- > 0;) {
        for (unsigned them = goal; them-- > me;) {
            start_turn(mine, goal - me, widest);
            start_turn(theirs, goal - them, widest);
            double change = 0;
            do {
                change = sweep(mine, start, game, me, them);
                *updates += goal - me;
                if (them != me) {
                    change = fmax(change, sweep(theirs, start, game, them, me));
                    *updates += goal - them;
                }
            } while (change > 1e-9);
        }
    }
    const double first_player_wins = start[0];
    free(start);
    return first_player_wins;
}
