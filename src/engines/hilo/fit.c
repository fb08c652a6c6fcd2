/* The likeliest mix of styles for the calls observed, by expectation-maximisation. */
#include <math.h>

#include "engines/hilo/observed.h"

#define MOST_STEPS 200000
#define SETTLED 1e-13

/* Each style's chance of calling higher, by level. */
typedef struct {
    double higher[TALUS_HILO_MAX_LEVELS][TALUS_HILO_STYLE_COUNT];
} style_chances;

static style_chances tabulate_styles(const talus_hilo_rules *rules)
{
    style_chances chances = {0};
    for (size_t style = 0; style < TALUS_HILO_STYLE_COUNT; style++) {
        talus_hilo_crowd pure = {0};
        pure.shares[style] = 1;
        for (unsigned card = 1; card <= rules->levels; card++) {
            chances.higher[card - 1][style] =
                talus_hilo_mix_calls_higher(&pure, card, rules);
        }
    }
    return chances;
}

/* Divides calls among the styles, each as likely as it is to have made them. */
static void credit_styles(double *credits, const double *shares, const double *higher,
                          bool were_higher, double calls)
{
    double joint[TALUS_HILO_STYLE_COUNT];
    double total = 0;
    for (size_t style = 0; style < TALUS_HILO_STYLE_COUNT; style++) {
        joint[style] = shares[style] * (were_higher ? higher[style] : 1 - higher[style]);
        total += joint[style];
    }
    for (size_t style = 0; style < TALUS_HILO_STYLE_COUNT && calls > 0; style++) {
        credits[style] += calls * joint[style] / total;
    }
}

/* The likelihood is concave in the shares, so the steps cannot stall below its top. */
static void fit_shares(talus_hilo_crowd *crowd, const talus_hilo_rules *rules)
{
    const style_chances chances = tabulate_styles(rules);
    double *shares = crowd->shares;
    for (size_t style = 0; style < TALUS_HILO_STYLE_COUNT; style++) {
        shares[style] = 1.0 / TALUS_HILO_STYLE_COUNT;
    }
    double change = 1;
    for (int step = 0; step < MOST_STEPS && change > SETTLED; step++) {
        double credits[TALUS_HILO_STYLE_COUNT] = {0};
        double calls = 0;
        for (unsigned i = 0; i < rules->levels; i++) {
            credit_styles(credits, shares, chances.higher[i], true, crowd->higher[i]);
            credit_styles(credits, shares, chances.higher[i], false, crowd->lower[i]);
            calls += crowd->higher[i] + crowd->lower[i];
        }
        change = 0;
        for (size_t style = 0; style < TALUS_HILO_STYLE_COUNT; style++) {
            change = fmax(change, fabs(credits[style] / calls - shares[style]));
            shares[style] = credits[style] / calls;
        }
    }
}

talus_status talus_hilo_crowd_fit(talus_hilo_crowd *crowd, const void *bytes, size_t size,
                                  const talus_hilo_rules *rules, talus_ctx *ctx)
{
    talus_hilo_crowd fitted = {0};
    const talus_status status =
        talus_hilo_read_observed(&fitted, bytes, size, rules, ctx);
    if (status == TALUS_OK) {
        fit_shares(&fitted, rules);
        *crowd = fitted;
    }
    return status;
}
