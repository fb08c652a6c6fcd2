/* From counts to chances, under a Dirichlet prior, and how sure those chances are. */
#ifndef TALUS_PIGS_ESTIMATE_H
#define TALUS_PIGS_ESTIMATE_H

#include <talus/pigs/tally.h>
#include <talus/random.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The posterior draws behind an interval that has no closed form. */
#define TALUS_PIGS_INTERVAL_DRAWS 10000

typedef enum {
    TALUS_PIGS_MODEL_BEST, /* pairs if they cover half the pigs counted, else singles */
    TALUS_PIGS_MODEL_SINGLES, /* each die lands independently, as in Chart I */
    TALUS_PIGS_MODEL_PAIRS,   /* whole rolls come as in Chart II */
    TALUS_PIGS_MODEL_WEIGHTS  /* nothing was counted: the rules' own weights */
} talus_pigs_model;

/* Plain data that borrows its rules. Indices are those of the rules. */
typedef struct {
    const talus_pigs_rules *rules;
    talus_pigs_model model; /* never BEST */
    bool has_posterior;     /* false for percentages and weights: no interval, no draw */
    double pigs;            /* counted in Chart I */
    double rolls;           /* counted in Chart II, rerolls included */
    /* Counts plus the prior. Mixed rolls are shared out among their likely scores. */
    double face_weights[TALUS_PIGS_MAX_FACES];
    double outcome_weights[TALUS_PIGS_MAX_OUTCOMES];
    /* Of a roll for a `together` face; the rest sum to 1. All 0 with no Chart I. */
    double face_chances[TALUS_PIGS_MAX_FACES];
    double outcome_chances[TALUS_PIGS_MAX_OUTCOMES]; /* given that it is no reroll */
    double reroll_chance;
    talus_pigs_game
        game; /* the same chances, with the rules' goal; you may change that */
} talus_pigs_estimate;

/*
 * Chances are posterior means. `prior` is a number of imaginary observations, shared
 * evenly among the faces, or the outcomes; 0 gives raw frequencies. With NULL `counts`
 * the rules' weights are used. Errors: INPUT (the model has nothing to go on).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_estimate_init(talus_pigs_estimate *estimate, const talus_pigs_rules *rules,
                         const talus_pigs_counts *counts, talus_pigs_model model,
                         double prior, talus_ctx *ctx);

/*
 * The same from all of a tally, with nothing counted twice: by pairs if every die belongs
 * to a whole roll, and by singles if every roll's dice were counted. If neither, the
 * spare dice add to the pairs model the rolls that they would make.
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_estimate_tally(talus_pigs_estimate *estimate, const talus_pigs_tally *tally,
                          double prior, talus_ctx *ctx);

/*
 * One game drawn from the posterior, with the goal of `estimate->game`; with no posterior
 * that game itself. Safe from several threads, each with its own stream.
 */
TALUS_API void talus_pigs_estimate_draw(talus_pigs_game *game,
                                        const talus_pigs_estimate *estimate,
                                        talus_rng *rng);

typedef struct {
    double low;
    double high;
} talus_pigs_range;

/* Equal-tailed 95% credible intervals; NaN with no posterior. */
typedef struct {
    talus_pigs_range faces[TALUS_PIGS_MAX_FACES];       /* exact */
    talus_pigs_range outcomes[TALUS_PIGS_MAX_OUTCOMES]; /* pairs: exact; else sampled */
    talus_pigs_range break_even;                        /* sampled */
} talus_pigs_intervals;

/* Samples from a fixed seed, so the answer repeats. Errors: MEMORY, CANCELLED. */
TALUS_API TALUS_MUST_CHECK talus_status talus_pigs_estimate_intervals(
    talus_pigs_intervals *intervals, const talus_pigs_estimate *estimate, talus_ctx *ctx);

typedef struct {
    double rolls; /* that the test used */
    double statistic;
    unsigned degrees_of_freedom; /* 0 if there is too little data for a test */
    double p_value;
    bool from_scores; /* Chart II was compared with Chart I, which gives a cautious p */
} talus_pigs_independence;

/*
 * Pearson's test of whether the dice land independently and alike. Rare faces or scores
 * are merged until every expected count is at least 5.
 */
TALUS_API talus_pigs_independence talus_pigs_test_independence(
    const talus_pigs_rules *rules, const talus_pigs_counts *counts);

/* Pearson's test of a table of counts. Rerolls are left out. */
typedef struct {
    double statistic;
    unsigned degrees_of_freedom; /* 0 if there is too little data for a test */
    double p_value;
    double least_expected; /* the p-value is rough if this is under 5 */
    size_t oddest;         /* the team, or the face, that adds most to the statistic */
} talus_pigs_chi_square;

/* Whether the teams' dice land alike. Rare faces are merged until a team expects 5 of
 * each. */
TALUS_API talus_pigs_chi_square talus_pigs_test_teams(const talus_pigs_tally *tally);

/* Whether all faces are equally likely. Sets what each face then expects; 0 for rerolls.
 */
TALUS_API talus_pigs_chi_square talus_pigs_test_fairness(double *expected,
                                                         const talus_pigs_rules *rules,
                                                         const talus_pigs_counts *counts);

/*
 * The standard deviations that one roll would give the estimates of the chance of a bust
 * and of the break-even total; n rolls divide them by the root of n. They are by the
 * delta method, and so approximate. Errors: INPUT (there is no posterior).
 */
TALUS_API TALUS_MUST_CHECK talus_status
talus_pigs_estimate_spread(double *bust, double *break_even,
                           const talus_pigs_estimate *estimate, talus_ctx *ctx);

/*
 * The expected turn total after one more roll with `turn` points in hand, less what a
 * lose-everything roll would take from `banked`. Exact but for rounding.
 */
TALUS_API double talus_pigs_expected_after_roll(const talus_pigs_game *game, double turn,
                                                double banked);

#ifdef __cplusplus
}
#endif
#endif
