/*
 * A live game is a chain of rounds. In each, all who still play make one of two calls at
 * once, and then one card or roll, the draw, settles it for everybody. A game supplies
 * only what a draw is, and what it does.
 */
#ifndef TALUS_SERVE_CLASSROOM_LIVE_H
#define TALUS_SERVE_CLASSROOM_LIVE_H

#include "base/text.h"
#include "report/report.h"
#include "serve/classroom/access.h"

enum {
    TALUS_NO_CALL = -1,
    TALUS_MOST_LIVE_BARS = 24
};

typedef struct {
    json_int_t team;
    bool plays;
    int call; /* 0 or 1, or TALUS_NO_CALL */
    unsigned score;
} talus_seat;

/* A game begins with all zero, and every seat playing. */
typedef struct {
    bool asks; /* there is a call to make */
    bool is_over;
    unsigned leg;   /* of a game in parts, such as SKUNK's five letters; from 0 */
    unsigned stake; /* the level of the card that shows, or the points at risk */
    size_t seat_count;
    talus_seat seats[TALUS_MOST_TEAMS];
} talus_live_round;

typedef struct talus_live_game talus_live_game;

struct talus_live_game {
    const char *name;
    const char *title;
    const char *calls[2];
    unsigned least_players;
    unsigned legs;
    const char *dice; /* the class game whose rolls it uses, or NULL */

    /* Turns random bits into a draw, as it would be typed. */
    talus_short_text (*deal)(const talus_pigs_rules *dice, uint64_t bits);

    /* Makes `round` the next, and tidies the `draw`: "" if none was needed. Errors:
     * INPUT. */
    talus_status (*settle)(talus_live_round *round, talus_short_text *draw,
                           const talus_live_game *game, const talus_pigs_rules *dice,
                           talus_ctx *ctx);

    /* Sets the class's play beside the best. Each of `rounds` is a stored row, with the
     * `groups` of those who played it: JSON text of [score, made the second call, how
     * many]. */
    talus_status (*review)(talus_report *report, const json_t *rounds,
                           const talus_live_game *game, const talus_pigs_rules *dice,
                           talus_ctx *ctx);
};

extern const talus_live_game talus_live_hilo;
extern const talus_live_game talus_live_skunk;
extern const talus_live_game talus_live_greedy_pig;

/* For a review's plot: the share who made the first call, beside the best share, in the
 * first rounds. Start at {0}. */
typedef struct {
    size_t count;
    const char *labels[TALUS_MOST_LIVE_BARS];
    double shares[TALUS_MOST_LIVE_BARS][2];
} talus_live_bars;

void talus_live_bars_add(talus_live_bars *bars, const char *label, double share,
                         double best_share);
void talus_live_bars_plot(talus_report *report, const talus_live_bars *bars,
                          const char *title, const char *axis, const char *best_name);

/* NULL if there is none. */
const talus_live_game *talus_live_game_named(const char *name);
const talus_pigs_rules *talus_dice_of_live_game(const talus_exchange *exchange,
                                                const talus_live_game *game);

/* Stored rows, or NULL. */
const json_t *talus_latest_round(talus_sql *sql, json_int_t class);
const json_t *talus_round_before(talus_sql *sql, const json_t *round);
const json_t *talus_find_seat(talus_sql *sql, const json_t *round, json_int_t team);

const talus_live_game *talus_game_of_round(const json_t *round);
int talus_call_of_seat(const json_t *seat);

/* `firsts` and `seconds`: how many have made each call. */
const json_t *talus_count_calls(talus_sql *sql, const json_t *round);

/* Brings the totals of the class's latest round into line with its seats. */
void talus_count_live_players(talus_sql *sql, json_int_t class);

/* The round that the class is in, or null; with every player, or as one team sees it. */
json_t *talus_describe_live_class(talus_sql *sql, const json_t *class);
json_t *talus_describe_live_team(talus_sql *sql, const json_t *row);

#endif
