/*
 * The chance of winning the game from four totals, among equal players. Each seat has a
 * merit, linear in some terms of its total, and wins in proportion to e^merit. The terms
 * use both parts of a total, since points drift one way across the plane.
 */
#ifndef TALUS_HEARTS_WINNING_H
#define TALUS_HEARTS_WINNING_H

#include "engines/hearts/rules.h"

enum {
    WIN_SHAPES = 7,
    WIN_HORIZONS = 3,
    WIN_TERMS = WIN_SHAPES * WIN_HORIZONS
};

void talus_hearts_win_terms(double terms[SEATS][WIN_TERMS],
                            const talus_hearts_score totals[SEATS], unsigned hands_done,
                            const talus_hearts_rules *rules);

/* Exact if the totals end the game. */
void talus_hearts_win_chances(double chances[SEATS], const double coefficients[WIN_TERMS],
                              const talus_hearts_score totals[SEATS], unsigned hands_done,
                              const talus_hearts_rules *rules);

#endif
