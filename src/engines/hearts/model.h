/* The learned weights. Whole numbers make every choice the same on every machine. */
#ifndef TALUS_HEARTS_MODEL_H
#define TALUS_HEARTS_MODEL_H

#include "engines/hearts/network.h"
#include "engines/hearts/reading.h"

enum {
    POLICY_UNIT = 16, /* weights to a factor of e */
    NOISE_STARTS = 4096,
};

/* What talus2 knows. */
typedef struct {
    talus_hearts_network network;
    talus_hearts_lore lore;
} talus_hearts_wits;

/* The tables are the whole of talus; talus2 shares only `winning`. */
struct talus_hearts_model {
    talus_hearts_wits *wits; /* NULL if the weights came from a file of tables */
    bool points_can_help;    /* the kind of rules that it was trained on */
    int8_t play[PLAY_WEIGHTS];
    int8_t pass[PASS_WEIGHTS];
    int8_t belief[BELIEF_WEIGHTS];
    double winning[2][WIN_TERMS]; /* by scoring */
    /* Gumbel's distribution: the best of appeal + noise is a draw from the policy. */
    int16_t noise[NOISE_STARTS + CARD_SLOTS];
};

/* Tables with every weight 0; NULL without memory. */
talus_hearts_model *talus_hearts_model_blank(bool points_can_help);

/* The shipped tables, with wits whose every weight is 0. */
TALUS_MUST_CHECK talus_status talus_hearts_model_unwitting(
    talus_hearts_model **model, const talus_hearts_rules *rules, talus_ctx *ctx);

/* The file of its wits, or without them of its tables, for the caller to free. */
TALUS_MUST_CHECK talus_status talus_hearts_model_format(void **bytes, size_t *size,
                                                        const talus_hearts_model *model,
                                                        talus_ctx *ctx);

#endif
