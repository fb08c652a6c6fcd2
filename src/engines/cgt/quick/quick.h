/*
 * Who wins one large position of a game that fits a few words. Nothing is split off or
 * valued: the search stops at the first winning move, and as soon as the game's bounds
 * decide. The threads share one table, and each passes over a move that another is on.
 */
#ifndef TALUS_CGT_QUICK_H
#define TALUS_CGT_QUICK_H

#include "base/bits.h"
#include "engines/cgt/terms.h"

/* A position as the player to move sees it. */
typedef struct {
    uint64_t words[4]; /* the first two tell it from any other */
    int32_t spare;     /* a number that is added to it, in the game's own unit */
    int32_t score;     /* how much the other player would like to have moved here */
} talus_cgt_quick_state;

/* Scores that are proofs: the player to move loses, or wins. */
enum {
    TALUS_CGT_QUICK_LOST = INT32_MAX,
    TALUS_CGT_QUICK_WON = INT32_MIN
};

static inline uint64_t talus_cgt_quick_hash(const uint64_t key[2])
{
    return talus_mix_bits(key[0] + key[1] * UINT64_C(0x9E3779B97F4A7C15) +
                          (key[1] >> 31));
}

typedef struct talus_cgt_quick_knowledge talus_cgt_quick_knowledge;

/* Lists the states after each move. It may leave out WON ones, and stop at a LOST one. */
typedef size_t (*talus_cgt_quick_expander)(talus_cgt_quick_state *children,
                                           const talus_cgt_quick_state *state,
                                           talus_cgt_quick_knowledge *knowledge);

typedef struct talus_cgt_quick_game {
    /* Whether a whole position fits, and is hard enough to be worth it. */
    bool (*suits)(talus_cgt_position position);
    /*
     * Optional. Makes `*knowledge`, which starts as NULL, fit a position. It may keep the
     * calculator, for one thread at a time to use. If that fails, all proofs are
     * forgotten.
     */
    void (*prepare)(talus_cgt_quick_knowledge **knowledge, talus_cgt *cgt,
                    talus_cgt_position position);
    void (*forget)(talus_cgt_quick_knowledge *knowledge);
    /* For a position that suits, or one of its options. */
    talus_cgt_quick_state (*load)(talus_cgt_position position, talus_cgt_side mover,
                                  talus_cgt_quick_knowledge *knowledge);
    talus_cgt_quick_expander expand[2]; /* portable, and with talus_use_avx2 */
    size_t most_children;
    unsigned child_steps; /* the effort that one child counts as */
    unsigned node_steps;  /* and, beyond that, one listing of them */
} talus_cgt_quick_game;

/* Defines `kernel`_portable and `kernel`_avx2. */
#define TALUS_CGT_QUICK_EXPANDERS(kernel)                                                \
    static size_t kernel##_portable(talus_cgt_quick_state *children,                     \
                                    const talus_cgt_quick_state *state,                  \
                                    talus_cgt_quick_knowledge *knowledge)                \
    {                                                                                    \
        return kernel(children, state, knowledge);                                       \
    }                                                                                    \
    TALUS_TARGET_AVX2 static size_t kernel##_avx2(talus_cgt_quick_state *children,       \
                                                  const talus_cgt_quick_state *state,    \
                                                  talus_cgt_quick_knowledge *knowledge)  \
    {                                                                                    \
        return kernel(children, state, knowledge);                                       \
    }

extern const talus_cgt_quick_game talus_cgt_quick_domineering;
extern const talus_cgt_quick_game talus_cgt_quick_toads;
extern const talus_cgt_quick_game talus_cgt_quick_amazons;
extern const talus_cgt_quick_game talus_cgt_quick_nogo;

/* root.c */

bool talus_cgt_quick_suits(talus_cgt *cgt, talus_cgt_term whole);

bool talus_cgt_quick_wins(talus_cgt *cgt, talus_cgt_term whole, talus_cgt_side first);

/* The first option that wins, in a fixed order, so that it does not depend on threads. */
bool talus_cgt_quick_find_move(talus_cgt_term *option, talus_cgt *cgt,
                               talus_cgt_term whole, talus_cgt_side first);

void talus_cgt_quick_free(struct talus_cgt_quick_table *table);

#endif
