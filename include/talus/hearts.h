/*
 * Complex Hearts (Richard Garfield) and plain Hearts: the rules, a referee, card odds and
 * players. Seats are 0 to 3, clockwise. A player is a function of one seat's view, so it
 * cannot see a hidden card.
 */
#ifndef TALUS_HEARTS_H
#define TALUS_HEARTS_H

#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_HEARTS_SEATS 4
#define TALUS_HEARTS_TRICKS 13
#define TALUS_HEARTS_DECK 52
#define TALUS_HEARTS_MAX_CHOICES 286 /* the ways to pass 3 cards of 13 */
#define TALUS_HEARTS_MAX_GOAL 1000
#define TALUS_HEARTS_MAX_HANDS 1000 /* in one game */
#define TALUS_HEARTS_MAX_TOTAL 100000
#define TALUS_HEARTS_USUAL_LEVEL 3
#define TALUS_HEARTS_MAX_LEVEL 5
#define TALUS_HEARTS_MAX_AGGRESSION 2
#define TALUS_HEARTS_MAX_DEALS 1000000  /* in one match */
#define TALUS_HEARTS_MAX_RECORD 2000000 /* bytes */

/* Cards and scores. */

/* A card is 16 * suit + rank, with suits C, D, H, S and ranks from 2 (0) to ace (12). */
typedef uint8_t talus_hearts_card;

/* A set of cards: bit c stands for card c. */
typedef uint64_t talus_hearts_cards;

typedef struct {
    int re;
    int im;
} talus_hearts_score;

/* Returned by value: printf("%s", talus_hearts_cards_format(hand).text) */
typedef struct {
    char text[160];
} talus_hearts_text;

/*
 * Reads cards such as "QS 10c, J♦" in order, into room for TALUS_HEARTS_DECK of them.
 * Errors: INPUT (a word that is no card, or a card named twice).
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_sequence_parse(
    talus_hearts_card *cards, unsigned *count, const char *text, talus_ctx *ctx);

/* The same, as a set. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_cards_parse(talus_hearts_cards *cards, const char *text, talus_ctx *ctx);

TALUS_API talus_hearts_text talus_hearts_card_format(talus_hearts_card card);
TALUS_API talus_hearts_text talus_hearts_cards_format(talus_hearts_cards cards);

/* Reads four totals, such as "0, -4 + 13i, 26i, 7". Errors: INPUT, LIMIT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_totals_parse(
    talus_hearts_score totals[TALUS_HEARTS_SEATS], const char *text, talus_ctx *ctx);

/* Rules. */

typedef enum {
    TALUS_HEARTS_COMPLEX, /* a heart 1, QS 13i, and TC multiplies a hand's score by 2i */
    TALUS_HEARTS_STANDARD /* a heart 1, QS 13 */
} talus_hearts_scoring;

typedef enum {
    TALUS_HEARTS_MOON_SELF,   /* the shooter takes the amount from his own total */
    TALUS_HEARTS_MOON_OTHERS, /* it is added to each other total */
    TALUS_HEARTS_MOON_CHOICE,
    TALUS_HEARTS_MOON_OFF
} talus_hearts_moon;

typedef enum {
    TALUS_HEARTS_BAR_POINTS, /* no heart or QS on the first trick */
    TALUS_HEARTS_BAR_TEN,    /* nor TC */
    TALUS_HEARTS_BAR_NOTHING
} talus_hearts_first_trick;

typedef enum {
    TALUS_HEARTS_BREAK_EITHER, /* hearts may be led after a heart or QS is played */
    TALUS_HEARTS_BREAK_HEART,
    TALUS_HEARTS_BREAK_FREE
} talus_hearts_breaking;

typedef struct {
    talus_hearts_scoring scoring;
    talus_hearts_moon moon;
    talus_hearts_first_trick first_trick;
    talus_hearts_breaking breaking;
    bool jack;      /* JD scores -10 */
    bool passing;   /* left, right, across, hold; else every hand is held */
    bool end_above; /* a total must pass the goal, not just reach it */
    unsigned goal;
    unsigned max_hands;
} talus_hearts_rules;

/* The usual rules of either game. */
TALUS_API void talus_hearts_rules_init(talus_hearts_rules *rules,
                                       talus_hearts_scoring scoring);

/* Every rule as KEY=VALUE, parted by spaces. */
TALUS_API talus_hearts_text talus_hearts_rules_format(const talus_hearts_rules *rules);

/* Changes one rule; `scoring` resets all the others. Errors: INPUT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_rules_set(talus_hearts_rules *rules,
                                                               const char *key,
                                                               const char *value,
                                                               talus_ctx *ctx);

/* "-4 + 13i", or "13" in plain Hearts. */
TALUS_API talus_hearts_text talus_hearts_score_format(talus_hearts_score score,
                                                      const talus_hearts_rules *rules);

/* What a player keeps small: the magnitude, or in plain Hearts the signed total. */
TALUS_API double talus_hearts_size(talus_hearts_score score,
                                   const talus_hearts_rules *rules);

/*
 * Sets the four scores of a hand from the cards that each seat has taken. `choice` counts
 * only where the rules leave one. Returns the seat that shot the moon, or -1. Exact.
 */
TALUS_API int talus_hearts_score_hand(talus_hearts_score scores[TALUS_HEARTS_SEATS],
                                      const talus_hearts_cards taken[TALUS_HEARTS_SEATS],
                                      talus_hearts_moon choice,
                                      const talus_hearts_rules *rules);

/* The place, from 0, of the card that wins a trick so far. `count` is 1 to 4. */
TALUS_API unsigned talus_hearts_trick_winner(const talus_hearts_card *cards,
                                             unsigned count);

/* What one seat knows. */

/* What is awaited. The phase says what a move means. */
typedef enum {
    TALUS_HEARTS_DEAL,    /* at a real table: the 13 cards of seat 0 */
    TALUS_HEARTS_PASS,    /* a set of 3 cards */
    TALUS_HEARTS_RECEIVE, /* at a real table: the 3 cards passed to seat 0 */
    TALUS_HEARTS_LEAD,    /* at a real table: the seat that holds 2C */
    TALUS_HEARTS_PLAY,    /* a set of 1 card */
    TALUS_HEARTS_MOON,    /* TALUS_HEARTS_MOON_SELF or TALUS_HEARTS_MOON_OTHERS */
    TALUS_HEARTS_OVER
} talus_hearts_phase;

/* "deal", "pass", "receive", "lead", "play", "moon" and "over", by phase. */
TALUS_API extern const char *const talus_hearts_phase_names[];

typedef uint64_t talus_hearts_move;

typedef struct {
    talus_hearts_rules rules;
    talus_hearts_score totals[TALUS_HEARTS_SEATS]; /* before this hand */
    unsigned hands_done;
    talus_hearts_phase phase;
    unsigned seat;               /* whose view it is */
    unsigned turn;               /* who moves */
    unsigned pass_offset;        /* 0 hold, 1 left, 2 across, 3 right */
    talus_hearts_cards hand;     /* held now */
    talus_hearts_cards passed;   /* 0 if not known */
    talus_hearts_cards received; /* 0 if not known */
    unsigned first_leader;
    unsigned played_count;
    talus_hearts_card played[TALUS_HEARTS_DECK];
} talus_hearts_view;

/* What follows from a view. */
typedef struct {
    talus_hearts_cards legal; /* for the viewer; 0 unless he is to pass or play */
    talus_hearts_cards taken[TALUS_HEARTS_SEATS];
    uint8_t played_by[TALUS_HEARTS_DECK]; /* the seat of each card of `played` */
} talus_hearts_summary;

/* Errors: INPUT (a history that no deal allows; the message names the card). */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_summarise(
    talus_hearts_summary *summary, const talus_hearts_view *view, talus_ctx *ctx);

/* Sets `turn` and `first_leader` so that, after `played`, the viewer is to play. */
TALUS_API void talus_hearts_view_take_turn(talus_hearts_view *view);

/* Reads a move as people type it in `phase`. Errors: INPUT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_move_parse(talus_hearts_move *move,
                                                                talus_hearts_phase phase,
                                                                const char *text,
                                                                talus_ctx *ctx);
TALUS_API talus_hearts_text talus_hearts_move_format(talus_hearts_move move,
                                                     talus_hearts_phase phase);

/* Weights learned by self-play. A model is never changed, so threads may share one. */

typedef struct talus_hearts_model talus_hearts_model;

/* The shipped weights that suit `rules`. The caller frees them. Errors: MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_model_new(
    talus_hearts_model **model, const talus_hearts_rules *rules, talus_ctx *ctx);

/*
 * From a file of talus_hearts_train or talus_hearts_train_network.
 * Errors: INPUT (also for other rules), MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_model_parse(talus_hearts_model **model, const void *bytes, size_t size,
                         const talus_hearts_rules *rules, talus_ctx *ctx);

TALUS_API void talus_hearts_model_free(talus_hearts_model *model);

/* Whether TALUS_HEARTS_NETWORK can play by it: all but a file of talus_hearts_train. */
TALUS_API bool talus_hearts_model_has_network(const talus_hearts_model *model);

/*
 * Learns the tables of SEARCH from `hands` hands of self-play, and returns them as the
 * bytes of a file, which the caller frees. The same arguments give the same weights.
 * Errors: MEMORY, CANCELLED. Cost: about 100 playouts a hand, on one thread.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_train(void **bytes, size_t *size,
                                                           talus_hearts_scoring scoring,
                                                           uint64_t hands, uint64_t seed,
                                                           talus_ctx *ctx);

/*
 * The same for NETWORK, from nothing or from the network of `start`, which may be of
 * either rules. The weights do not depend on the number of threads.
 * Errors: INPUT (`start` has no network), MEMORY, CANCELLED. Cost: about 0.6 ms a hand.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_train_network(
    void **bytes, size_t *size, talus_hearts_scoring scoring,
    const talus_hearts_model *start, uint64_t hands, uint64_t seed, talus_ctx *ctx);

/* Card odds. */

typedef struct {
    talus_hearts_cards unseen;
    uint64_t deals; /* that fit the view */
    /* By card, then by opponent: left, across, right. */
    uint64_t deals_with[64][3];
    double chance[64][3];
} talus_hearts_odds;

/*
 * Who holds each unseen card. The counts are exact. With a NULL model each chance is the
 * ratio of counts; else deals are weighted by how the others passed and played.
 * Errors: INPUT (as talus_hearts_summarise).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_card_odds(talus_hearts_odds *odds, const talus_hearts_view *view,
                       const talus_hearts_model *model, talus_ctx *ctx);

typedef enum {
    TALUS_HEARTS_CAREFUL, /* as talus and talus2 play */
    TALUS_HEARTS_SIMPLE,  /* one trick at a time, as cascade does */
    TALUS_HEARTS_ERRATIC  /* so that the choices say nothing about the hand */
} talus_hearts_style;

#define TALUS_HEARTS_STYLES 3

/* How the others seem to play. Estimated. */
typedef struct {
    double chance[3][TALUS_HEARTS_STYLES]; /* left, across and right; then by style */
} talus_hearts_reading;

/*
 * As talus_hearts_card_odds, trusting its model of each seat as far as `before` and this
 * hand bear it out. `before` is from talus_hearts_game_reading, or NULL for strangers. If
 * the model has a network, and `now` is not NULL, it is set to the reading that was used.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_card_odds_knowing(
    talus_hearts_odds *odds, talus_hearts_reading *now, const talus_hearts_view *view,
    const talus_hearts_reading *before, const talus_hearts_model *model, talus_ctx *ctx);

/* Players. */

typedef enum {
    TALUS_HEARTS_SEARCH,  /* talus: playouts by tables, over sampled deals */
    TALUS_HEARTS_CASCADE, /* a formula for the expected score of one trick */
    TALUS_HEARTS_RANDOM,
    TALUS_HEARTS_NETWORK /* talus2: playouts by a network */
} talus_hearts_method;

/* "talus", "cascade" and "random", by method; ended by NULL. */
TALUS_API extern const char *const talus_hearts_method_names[];

/* Those, and "talus2"; NULL past the last method. */
TALUS_API const char *talus_hearts_method_name(talus_hearts_method method);

typedef struct {
    talus_hearts_method method;
    /* The rest is for SEARCH and NETWORK. */
    const talus_hearts_model *model; /* borrowed */
    unsigned level;                  /* 1 to TALUS_HEARTS_MAX_LEVEL */
    double aggression; /* 0 ignores the others' scores; 1 just plays to win */
    bool uniform;      /* draw no conclusions from the others' choices */
} talus_hearts_player;

/*
 * The move of a viewer whose turn it is. It depends on the arguments alone.
 * Errors: INPUT (an impossible view, or nothing to choose), LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_choose(talus_hearts_move *move, const talus_hearts_view *view,
                    const talus_hearts_player *player, uint64_t seed, talus_ctx *ctx);

/* A sampled mean with its 95% interval. What is not estimated is NaN. */
typedef struct {
    double mean;
    double low;
    double high;
} talus_hearts_estimate;

typedef struct {
    talus_hearts_move move;
    unsigned deals; /* sampled for it */
    talus_hearts_estimate trick_re,
        trick_im; /* what this trick adds to the hand's score */
    talus_hearts_estimate hand_re, hand_im;
    talus_hearts_estimate win;  /* the game, among equal players */
    talus_hearts_estimate loss; /* against the best move, on the same deals */
} talus_hearts_option;

typedef struct {
    size_t count;
    talus_hearts_option options[TALUS_HEARTS_MAX_CHOICES]; /* best first */
} talus_hearts_advice;

/*
 * Rates every legal move. CASCADE gives only its formula's trick score.
 * Errors: as talus_hearts_choose, and INPUT for RANDOM.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_advise(talus_hearts_advice *advice, const talus_hearts_view *view,
                    const talus_hearts_player *player, uint64_t seed, talus_ctx *ctx);

/* The same, with a `reading` of the earlier hands, or NULL. Only NETWORK uses it. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_advise_knowing(
    talus_hearts_advice *advice, const talus_hearts_view *view,
    const talus_hearts_reading *reading, const talus_hearts_player *player, uint64_t seed,
    talus_ctx *ctx);

/* A few sentences of English. The viewer is "you", and the others left, across, right. */
typedef struct {
    char text[1000];
} talus_hearts_reason;

/*
 * Why `better` beats `worse`, from what both lead to on sampled deals; if they are one
 * move, what to expect from it. `reading` may be NULL.
 * Errors: as talus_hearts_choose, and INPUT for a player who does not search.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_explain(
    talus_hearts_reason *reason, const talus_hearts_view *view,
    const talus_hearts_reading *reading, const talus_hearts_player *player,
    talus_hearts_move better, talus_hearts_move worse, uint64_t seed, talus_ctx *ctx);

/* The move that the best one is most usefully compared with. */
TALUS_API talus_hearts_move talus_hearts_foil(const talus_hearts_advice *advice,
                                              const talus_hearts_view *view);

/* Games. */

typedef struct {
    talus_hearts_rules rules;
    uint64_t seed;   /* deals the cards */
    bool real_table; /* only the cards of seat 0 are known, and moves give them */
} talus_hearts_setup;

typedef struct talus_hearts_game talus_hearts_game;

/* The caller frees the game. Errors: LIMIT (a rule out of range), MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_game_new(
    talus_hearts_game **game, const talus_hearts_setup *setup, talus_ctx *ctx);
TALUS_API void talus_hearts_game_free(talus_hearts_game *game);

TALUS_API const talus_hearts_setup *
talus_hearts_game_setup(const talus_hearts_game *game);

/* Where a game stood when talus joined it; all 0 if that was at its start. */
typedef struct {
    talus_hearts_score totals[TALUS_HEARTS_SEATS];
    unsigned hands_done;
} talus_hearts_start;

/* At a real table, before any move. Errors: INPUT (also a finished game), LIMIT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_game_join(
    talus_hearts_game *game, const talus_hearts_start *start, talus_ctx *ctx);
TALUS_API talus_hearts_start talus_hearts_game_start(const talus_hearts_game *game);

/* What `seat` knows now. At a real table it must be 0. */
TALUS_API void talus_hearts_game_view(talus_hearts_view *view,
                                      const talus_hearts_game *game, unsigned seat);

/* Errors: INPUT (naming the rule that the move breaks), MEMORY. Then nothing changes. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_game_move(talus_hearts_game *game,
                                                               talus_hearts_move move,
                                                               talus_ctx *ctx);

/*
 * Makes a move as people type it; in play, one card or several in turn. It makes all of
 * them or none. Errors: INPUT, MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_game_type(talus_hearts_game *game,
                                                               const char *text,
                                                               talus_ctx *ctx);

/*
 * At a real table, ends the hand with what each seat took, however much of it has been
 * entered: "3 QS, 5 JD, 5 TC, 0" counts hearts and names the other cards that score. A
 * moon that leaves a choice adds ", self" or ", others". Plain Hearts also takes points.
 * The step has the phase OVER. Errors: INPUT, MEMORY. Then nothing changes.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_game_enter_result(talus_hearts_game *game, const char *text, talus_ctx *ctx);

/*
 * At a real table, puts `right` where `wrong` was entered, and keeps the later moves. If
 * `right` was entered too, they trade places. `*hand` counts from 1; 0 asks for the last
 * hand with a card in it, and is replaced by its number.
 * Errors: INPUT (the game would break a rule), MEMORY. Then nothing changes.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_game_correct(talus_hearts_game *game,
                                                                  unsigned *hand,
                                                                  talus_hearts_card wrong,
                                                                  talus_hearts_card right,
                                                                  talus_ctx *ctx);

/* What `seat` makes of the others from the finished hands. Errors: MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_game_reading(talus_hearts_reading *reading, const talus_hearts_game *game,
                          unsigned seat, const talus_hearts_model *model, talus_ctx *ctx);

/* Keeps the first `step_count` steps, and replays them. */
TALUS_API void talus_hearts_game_rewind(talus_hearts_game *game, size_t step_count);

/* Takes back the last choice of seat 0, or at a real table the last move. False if none.
 */
TALUS_API bool talus_hearts_game_undo(talus_hearts_game *game);

/* A seed for the next move, so that a game repeats however often it is saved and resumed.
 */
TALUS_API uint64_t talus_hearts_game_luck(const talus_hearts_game *game);

/* In a dealt game, moves seats 1 to 3 until seat 0 is to move. Errors: as
 * talus_hearts_choose. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_game_advance(
    talus_hearts_game *game, const talus_hearts_player *opponents, talus_ctx *ctx);

typedef struct {
    talus_hearts_move move;
    talus_hearts_phase phase;
    unsigned seat;
    unsigned hand; /* from 0 */
    bool forced;   /* the only legal card */
} talus_hearts_step;

/* Every move so far. Valid until the game changes. */
TALUS_API const talus_hearts_step *talus_hearts_game_steps(size_t *count,
                                                           const talus_hearts_game *game);

/* The four totals after `hands` hands, which must not pass the view's `hands_done`. */
TALUS_API const talus_hearts_score *
talus_hearts_game_totals(const talus_hearts_game *game, unsigned hands);

/* Bit s is set if seat s won or shared the game; 0 until it is over. */
TALUS_API unsigned talus_hearts_game_winners(const talus_hearts_game *game);

/* Records: a game as text. */

typedef struct {
    talus_hearts_game *game;
    talus_hearts_player opponents; /* its model is NULL */
} talus_hearts_record;

/* The caller frees `record->game`. Errors: INPUT (naming the line), LIMIT, MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_record_parse(
    talus_hearts_record *record, const char *text, size_t size, talus_ctx *ctx);

/* The caller frees `*text`. Errors: MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_record_format(
    char **text, const talus_hearts_record *record, talus_ctx *ctx);

/*
 * The first `step_count` moves of a game, one letter a card, fit for a URL. The
 * caller frees `*text`. Errors: MEMORY.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_moves_format(
    char **text, const talus_hearts_game *game, size_t step_count, talus_ctx *ctx);

/* Makes those moves, or none. Errors: INPUT (naming the letter), MEMORY. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_moves_parse(talus_hearts_game *game,
                                                                 const char *text,
                                                                 talus_ctx *ctx);

/* Reviews. */

typedef struct {
    unsigned hand;  /* from 0 */
    unsigned trick; /* from 0 */
    talus_hearts_phase phase;
    talus_hearts_move chosen;
    talus_hearts_move best;
    talus_hearts_estimate loss; /* in the chance of winning the game */
} talus_hearts_verdict;

/*
 * Judges each choice of `seat` by what it knew then, costliest first. Each loss is
 * estimated on fresh deals, not those that picked the best move. The caller frees
 * `*verdicts`. Errors: INPUT, MEMORY, CANCELLED. Cost: about one advice a choice.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_review(
    talus_hearts_verdict **verdicts, size_t *count, const talus_hearts_game *game,
    unsigned seat, const talus_hearts_player *judge, uint64_t seed, talus_ctx *ctx);

/* Sets a reason for each of `count` verdicts of that review. Errors: as it has. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_review_reasons(
    talus_hearts_reason *reasons, const talus_hearts_verdict *verdicts, size_t count,
    const talus_hearts_game *game, unsigned seat, const talus_hearts_player *judge,
    uint64_t seed, talus_ctx *ctx);

/* Matches. */

typedef struct {
    const char *name; /* entrants of one name are a side */
    /*
     * Sets the move of the view's seat. It is also called, with phase OVER, to show the
     * end of each hand. Calls with different `worker`s may run at once; one worker
     * finishes a hand before it starts another.
     */
    talus_status (*choose)(talus_hearts_move *move, const talus_hearts_view *view,
                           uint64_t seed, unsigned worker, void *user, talus_ctx *ctx);
    void *user;
} talus_hearts_entrant;

/* The `choose` of an entrant whose `user` is a talus_hearts_player. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hearts_enter_player(talus_hearts_move *move, const talus_hearts_view *view,
                          uint64_t seed, unsigned worker, void *player, talus_ctx *ctx);

typedef struct {
    talus_hearts_rules rules;
    talus_hearts_entrant entrants[TALUS_HEARTS_SEATS];
    uint64_t deals;   /* each is played four times, with the seats rotated */
    bool whole_games; /* a deal is then the deals of a whole game */
    uint64_t seed;
} talus_hearts_match;

/* Means are of a hand's size, or of the share of a whole game won, over deals. */
typedef struct {
    talus_hearts_estimate entrants[TALUS_HEARTS_SEATS];
    /* The mean of the first entrant's side, less that of the rest; NaN with one side. */
    talus_hearts_estimate difference;
    uint64_t moons[TALUS_HEARTS_SEATS];
    uint64_t hands;
} talus_hearts_standings;

/* Errors: INPUT (an illegal move), LIMIT, MEMORY, CANCELLED, or an entrant's, by name. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hearts_match_play(
    talus_hearts_standings *standings, const talus_hearts_match *match, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
