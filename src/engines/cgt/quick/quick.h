/*
 * Who wins one large position of a game that fits a few words. Nothing is split off or
 * valued: the search stops at the first winning move, and as soon as the game's bounds
 * decide. The threads share one table, and each passes over a move that another is on.
 */
#ifndef TALUS_CGT_QUICK_H
#define TALUS_CGT_QUICK_H

#include "engines/cgt/terms.h"

/* A position as the player to move sees it. */
typedef struct {
    uint64_t words[4]; /* the first two tell it from any other */
    int32_t spare;     /* an integer that is added to it */
    int32_t score;     /* how much the other player would like to have moved here */
} talus_cgt_quick_state;

/* Scores that are proofs: the player to move loses, or wins. */
enum {
    TALUS_CGT_QUICK_LOST = INT32_MAX,
    TALUS_CGT_QUICK_WON = INT32_MIN
};

/* Lists the states after each move. It may leave out WON ones, and stop at a LOST one. */
typedef size_t (*talus_cgt_quick_expander)(talus_cgt_quick_state *children,
                                           const talus_cgt_quick_state *state,
                                           const talus_cgt_words *knowledge);

/* A bound that is too slow for every child: LOST, WON or else 0. */
typedef int32_t (*talus_cgt_quick_judge)(const talus_cgt_quick_state *state,
                                         const talus_cgt_words *knowledge);

typedef struct talus_cgt_quick_game {
    /* Whether a whole position fits, and is hard enough to be worth it. */
    bool (*suits)(talus_cgt_position position);
    /* Optional. Adds to `knowledge`, which starts empty, what a position will need. */
    void (*prepare)(talus_cgt_words *knowledge, talus_cgt *cgt,
                    talus_cgt_position position);
    /* For a position that suits, or one of its options. */
    talus_cgt_quick_state (*load)(talus_cgt_position position, talus_cgt_side mover,
                                  const talus_cgt_words *knowledge);
    talus_cgt_quick_expander expand[2]; /* portable, and with talus_use_avx2 */
    talus_cgt_quick_judge judge[2];     /* optional */
    size_t most_children;
    unsigned child_steps; /* the effort that one child counts as */
} talus_cgt_quick_game;

/* Defines `kernel`_portable and `kernel`_avx2. */
#define TALUS_CGT_QUICK_EXPANDERS(kernel)                                                \
    static size_t kernel##_portable(talus_cgt_quick_state *children,                     \
                                    const talus_cgt_quick_state *state,                  \
                                    const talus_cgt_words *knowledge)                    \
    {                                                                                    \
        return kernel(children, state, knowledge);                                       \
    }                                                                                    \
    TALUS_TARGET_AVX2 static size_t kernel##_avx2(talus_cgt_quick_state *children,       \
                                                  const talus_cgt_quick_state *state,    \
                                                  const talus_cgt_words *knowledge)      \
    {                                                                                    \
        return kernel(children, state, knowledge);                                       \
    }

#define TALUS_CGT_QUICK_JUDGES(kernel)                                                   \
    static int32_t kernel##_portable(const talus_cgt_quick_state *state,                 \
                                     const talus_cgt_words *knowledge)                   \
    {                                                                                    \
        return kernel(state, knowledge);                                                 \
    }                                                                                    \
    TALUS_TARGET_AVX2 static int32_t kernel##_avx2(const talus_cgt_quick_state *state,   \
                                                   const talus_cgt_words *knowledge)     \
    {                                                                                    \
        return kernel(state, knowledge);                                                 \
    }

extern const talus_cgt_quick_game talus_cgt_quick_domineering;
extern const talus_cgt_quick_game talus_cgt_quick_toads;
extern const talus_cgt_quick_game talus_cgt_quick_amazons;
extern const talus_cgt_quick_game talus_cgt_quick_nogo;

/* root.c */

bool talus_cgt_quick_suits(talus_cgt *cgt, talus_cgt_term whole);

/*
 * Whether `first` wins, and by which option. The options are proved one after another in
 * a fixed order, so the choice does not depend on the threads.
 */
bool talus_cgt_quick_wins(talus_cgt_term *option, talus_cgt *cgt, talus_cgt_term whole,
                          talus_cgt_side first);

void talus_cgt_quick_free(struct talus_cgt_quick_table *table);

#endif
