/*
 * Higher or Lower against a crowd. A card shows, everyone calls the next one higher or
 * lower, those who are wrong leave, and the last player left wins. If the deck runs out,
 * or play would go on for ever, the players left draw lots.
 *
 * Cards are levels from 1. Counts of players include you.
 */
#ifndef TALUS_HILO_H
#define TALUS_HILO_H

#include <talus/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TALUS_HILO_MAX_LEVELS 100
#define TALUS_HILO_MAX_COPIES 100
#define TALUS_HILO_MAX_PLAYERS 10000
#define TALUS_HILO_MAX_SEATS 300 /* players who all call in turn */
#define TALUS_HILO_MAX_GAMES 1000000000

/* Rules and cards. */

typedef enum {
    TALUS_HILO_TIES_WRONG,
    TALUS_HILO_TIES_LOWER,
    TALUS_HILO_TIES_HIGHER
} talus_hilo_ties;

/* {.levels = 13} is the usual game. */
typedef struct {
    unsigned levels; /* from 2 */
    unsigned copies; /* of each level in a finite deck; 0 draws with replacement */
    talus_hilo_ties ties;
    bool ace_low;   /* changes only the names of the levels */
    bool no_winner; /* when everyone left is wrong, all lose; otherwise all stay */
} talus_hilo_rules;

/* Cards that have left a finite deck. Start at {0}. */
typedef struct {
    unsigned copies[TALUS_HILO_MAX_LEVELS]; /* of level 1, 2, ... */
} talus_hilo_seen;

typedef struct {
    char text[12];
} talus_hilo_name;

/* Errors: LIMIT. Every other function expects rules that have passed. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hilo_rules_check(const talus_hilo_rules *rules, talus_ctx *ctx);

/* With 13 levels, "2" to "10", "J", "Q", "K" or "A". Otherwise the level itself. */
TALUS_API talus_hilo_name talus_hilo_card_format(unsigned card,
                                                 const talus_hilo_rules *rules);

/* Also reads "queen", "T", "10h" and "4 of spades", in any letter case. Errors: INPUT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_card_parse(
    unsigned *card, const char *text, const talus_hilo_rules *rules, talus_ctx *ctx);

/*
 * Finds the first call that `text` names: higher, high, hi, h, up or long, or their
 * opposites, in any letter case. False if there is none.
 */
TALUS_API bool talus_hilo_call_find(bool *is_higher, const char *text);

/* Takes a card from the deck. Errors: INPUT (no such level, or none of it is left). */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_seen_add(talus_hilo_seen *seen,
                                                            unsigned card,
                                                            const talus_hilo_rules *rules,
                                                            talus_ctx *ctx);

/* Reads cards parted by spaces or punctuation. Errors: INPUT. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hilo_seen_parse(talus_hilo_seen *seen, const char *text,
                      const talus_hilo_rules *rules, talus_ctx *ctx);

/* The chance that each call is right, and that neither is. */
typedef struct {
    double higher;
    double lower;
    double tie;
} talus_hilo_odds;

/* Your turn to call. */
typedef struct {
    unsigned card;
    unsigned players;
    unsigned higher; /* the calls that you have seen */
    unsigned lower;
} talus_hilo_turn;

/* What the next card does to a round. */
typedef struct {
    unsigned players; /* who are left */
    bool you_stay;
} talus_hilo_result;

/* Applies the rules. `turn` holds the calls of all your rivals. */
TALUS_API talus_hilo_result talus_hilo_settle(talus_hilo_turn turn, bool you_call_higher,
                                              unsigned next,
                                              const talus_hilo_rules *rules);

/* The model that gives each of m survivors a chance of 1/m. */

typedef struct {
    talus_hilo_odds odds;
    double win_if_higher; /* p / (higher + 1) */
    double win_if_lower;  /* p' / (lower + 1) */
    double call_higher;   /* 1, 0, or 1/2 if the calls are as good */
    double balance;       /* the share calling higher that makes them so: p / (p + p') */
} talus_hilo_simple;

/* `seen` holds the cards before this one. Errors: INPUT (a turn that cannot happen). */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_simple_model(
    talus_hilo_simple *simple, talus_hilo_turn turn, const talus_hilo_rules *rules,
    const talus_hilo_seen *seen, talus_ctx *ctx);

/* Crowds. */

typedef enum {
    TALUS_HILO_LIKELIER, /* calls the likelier side, and tosses a coin if there is none */
    TALUS_HILO_MATCHING, /* calls higher with chance p / (p + p') */
    TALUS_HILO_RANDOM,
    TALUS_HILO_STYLE_COUNT
} talus_hilo_style;

/* The calls that a card's observed share must outweigh to pull away from the mix. */
#define TALUS_HILO_PRIOR_CALLS 10

/* Rivals who call independently. Each call picks its style afresh. */
typedef struct {
    double shares[TALUS_HILO_STYLE_COUNT]; /* they add up to 1 */
    double higher[TALUS_HILO_MAX_LEVELS];  /* calls observed on level 1, 2, ... */
    double lower[TALUS_HILO_MAX_LEVELS];
    bool forgets; /* it takes no notice of the cards that have gone */
} talus_hilo_crowd;

/* Reads "likelier", or a mix such as "likelier=3, random=1". Errors: INPUT. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_crowd_parse(talus_hilo_crowd *crowd,
                                                               const char *text,
                                                               talus_ctx *ctx);

/*
 * Reads observed rounds from CSV or XLSX, and finds the likeliest mix to 1e-4 or better.
 * The columns are `card` or `level`, then the counts `higher` and `lower` or a single
 * `call`. Errors: INPUT, LIMIT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hilo_crowd_fit(talus_hilo_crowd *crowd, const void *bytes, size_t size,
                     const talus_hilo_rules *rules, talus_ctx *ctx);

TALUS_API uint64_t talus_hilo_observed_calls(const talus_hilo_crowd *crowd);

/* A rival's chance of calling higher, with no card gone: by the mix alone, and in all. */
TALUS_API double talus_hilo_mix_calls_higher(const talus_hilo_crowd *crowd, unsigned card,
                                             const talus_hilo_rules *rules);
TALUS_API double talus_hilo_crowd_calls_higher(const talus_hilo_crowd *crowd,
                                               unsigned card,
                                               const talus_hilo_rules *rules);

/* The whole game. */

typedef enum {
    TALUS_HILO_AT_ONCE,   /* the symmetric equilibrium */
    TALUS_HILO_IN_TURN,   /* subgame-perfect play; survivors keep their order */
    TALUS_HILO_REPLY,     /* your best reply to the crowd, without seeing its calls */
    TALUS_HILO_REPLY_LAST /* the same when you call last */
} talus_hilo_play;

typedef struct {
    talus_hilo_rules rules;
    talus_hilo_play play;
    talus_hilo_crowd crowd; /* for the two replies */
    talus_hilo_seen seen;   /* the cards gone before any that is asked about */
    unsigned players;       /* the most that will be asked about */
} talus_hilo_setup;

static inline bool talus_hilo_has_crowd(const talus_hilo_setup *setup)
{
    return setup->play == TALUS_HILO_REPLY || setup->play == TALUS_HILO_REPLY_LAST;
}

/* Whether talus_hilo_game_new would accept it. Errors: INPUT, LIMIT. */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hilo_setup_check(const talus_hilo_setup *setup, talus_ctx *ctx);

typedef struct talus_hilo_game talus_hilo_game;

/*
 * Solves the game for every card and number of players. Whoever gains nothing by either
 * call tosses a coin. A game is never changed afterwards, so threads may share it.
 *
 * Errors: INPUT, LIMIT, MEMORY, CANCELLED.
 * Cost: levels * players^1.5, or levels * players^3 in turn; for a small finite deck,
 * that for each of its subsets.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_game_new(talus_hilo_game **game,
                                                            const talus_hilo_setup *setup,
                                                            talus_ctx *ctx);
TALUS_API void talus_hilo_game_free(talus_hilo_game *game);

/*
 * False if the deck has too many subsets to solve. Players then use the exact odds of the
 * next card, and value what follows as if cards were replaced; chances are sampled.
 */
TALUS_API bool talus_hilo_is_exact(const talus_hilo_game *game);

/* A bound on what one more round of play would change in any solved chance. */
TALUS_API double talus_hilo_residual(const talus_hilo_game *game);

/*
 * For exact play at once: the most that one player gains, from any card and number of
 * players, by a best reply in every round. Where every chance is 1/m whatever is left of
 * a finite deck, by a best reply on the first card. Errors: INPUT, MEMORY, CANCELLED.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hilo_deviation_gain(double *gain, const talus_hilo_game *game, talus_ctx *ctx);

typedef struct {
    uint64_t games;
    uint64_t seed;
    double confidence; /* of each interval, such as 0.95 */
} talus_hilo_sampling;

/* If it is exact, the three are equal. */
typedef struct {
    double value;
    double low;
    double high;
} talus_hilo_chance;

/*
 * The functions below sample only if the game is not exact.
 * Errors: INPUT (a turn that cannot happen), LIMIT, MEMORY, CANCELLED.
 */

/* Chances before the first card: one for each seat in turn, and otherwise just yours. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_chances(talus_hilo_chance *chances,
                                                           const talus_hilo_game *game,
                                                           unsigned players,
                                                           talus_hilo_sampling sampling,
                                                           talus_ctx *ctx);

typedef struct {
    talus_hilo_odds odds;
    double call_higher; /* the chance with which to call higher */
    talus_hilo_chance win_if_higher;
    talus_hilo_chance win_if_lower;
} talus_hilo_advice;

/* With 0 games to sample, a game that is not exact gives the call, and NaN for chances.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_advise(talus_hilo_advice *advice,
                                                          const talus_hilo_game *game,
                                                          talus_hilo_turn turn,
                                                          talus_hilo_sampling sampling,
                                                          talus_ctx *ctx);

/* The play of a whole round. In turn, these are means over the seats. */
typedef struct {
    talus_hilo_odds odds;
    double call_higher;
    double win; /* NaN unless the game is exact */
} talus_hilo_round;

/*
 * For play in turn, `calls` may have room for players * (players + 1) / 2 chances of
 * calling higher: element i * (i + 1) / 2 + h follows i calls, of which h were higher.
 * Otherwise it is NULL.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_hilo_play_round(talus_hilo_round *round, double *calls, const talus_hilo_game *game,
                      unsigned card, unsigned players, talus_ctx *ctx);

/* Simulation. These always sample: every call and card is drawn, and the rules applied.
 */

/* As talus_hilo_chances. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_simulate(talus_hilo_chance *chances,
                                                            const talus_hilo_game *game,
                                                            unsigned players,
                                                            talus_hilo_sampling sampling,
                                                            talus_ctx *ctx);

/* Your chance after one call. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_simulate_call(
    talus_hilo_chance *chance, const talus_hilo_game *game, talus_hilo_turn turn,
    bool calls_higher, talus_hilo_sampling sampling, talus_ctx *ctx);

/*
 * The side bet: leave the game and guess the first card's level. Those who are right
 * share the prize, and if there are none the rest of the class plays for it.
 */

typedef struct {
    unsigned others; /* who take the bet */
    bool
        spread_guesses; /* bettors avoid each other's levels; otherwise guess at random */
    bool separate_prizes; /* the game has a prize of its own, and is always played */
} talus_hilo_bet;

/* Your expected share of a prize if you bet, exactly. */
TALUS_API double talus_hilo_bet_value(talus_hilo_bet bet, unsigned levels);

/* Your chance if you play, from a seat drawn by lot. `players` counts the bettors. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_bet_declined(
    talus_hilo_chance *chance, const talus_hilo_game *game, unsigned players,
    talus_hilo_bet bet, talus_hilo_sampling sampling, talus_ctx *ctx);

typedef struct {
    double if_bet;
    talus_hilo_chance if_play;
    double take_bet; /* 1, 0, or 1/2 if the two are as good */

    /* by_size[k - 1] is `if_play` with k in the game beside the bettors, k up to `count`.
     */
    double *by_size;
    unsigned count;
    bool sizes_use_replacement; /* since the deck is too large to solve for them all */
    unsigned break_even; /* the largest class that should play; 0 if all do, or none */
    bool never_plays;

    bool has_equilibrium; /* not against a crowd */
    double equilibrium;   /* the chance of betting when all choose at once, to 1e-12 */
} talus_hilo_wager;

/*
 * Weighs the bet for a class of the game's players and `bet.others`, with no card gone.
 * Errors: INPUT, LIMIT, MEMORY, CANCELLED. Cost: solving the game for `count` players.
 */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_wager_new(talus_hilo_wager **wager,
                                                             const talus_hilo_game *game,
                                                             talus_hilo_bet bet,
                                                             talus_hilo_sampling sampling,
                                                             talus_ctx *ctx);
TALUS_API void talus_hilo_wager_free(talus_hilo_wager *wager);

/* Your chance if you bet, or play from a random seat. Lots decide a shared prize. */
TALUS_API TALUS_MUST_CHECK talus_status talus_hilo_simulate_bet(
    talus_hilo_chance *chance, const talus_hilo_game *game, unsigned players,
    talus_hilo_bet bet, bool you_bet, talus_hilo_sampling sampling, talus_ctx *ctx);

#ifdef __cplusplus
}
#endif
#endif
