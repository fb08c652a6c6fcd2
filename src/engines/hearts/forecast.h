/* What two moves lead to on the same sampled deals: the figures behind a reason. */
#ifndef TALUS_HEARTS_FORECAST_H
#define TALUS_HEARTS_FORECAST_H

#include "engines/hearts/search.h"

/* What a seat can end a hand with. */
enum {
    THE_QUEEN,
    THE_JACK,
    THE_TEN,
    A_HEART,
    THE_MOON,
    PRIZES
};

/* Seats are counted from the viewer. All are means over the deals. */
typedef struct {
    double takes[2][SEATS][PRIZES]; /* after each move; hearts are counted */
    double doubt[SEATS][PRIZES];    /* the standard error of the gap between those two */
    double takes_trick[2];
    double gain[SEATS][PRIZES]; /* to the viewer, in points, if that seat gets one more */
    double growth[PRIZES];      /* of the viewer's size, if he does */
    double pile_re, pile_im;    /* of the viewer's hand, apart from TC */
    double holds_queen[OPPONENTS];
} talus_hearts_forecast;

TALUS_MUST_CHECK talus_status talus_hearts_foresee(talus_hearts_forecast *forecast,
                                                   const talus_hearts_inquiry *inquiry,
                                                   const talus_hearts_move moves[2],
                                                   talus_ctx *ctx);

#endif
