/* From counts to the chances of a roll, and draws from their posterior. */
#include <talus/pigs/estimate.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/pigs/rulebook.h"
#include "math/statistics.h"

#define INTERVAL_SEED 1

/* Chart I in two parts: whether a roll is a `together` face, and else how a die lands. */
typedef struct {
    double rolls[TALUS_PIGS_MAX_FACES + 1]; /* the entry after the faces: none of them */
    double dice[TALUS_PIGS_MAX_FACES];
} face_split;

static face_split split_faces(const talus_pigs_rules *rules, const double *weights)
{
    face_split split = {{0}, {0}};
    for (size_t face = 0; face < rules->face_count; face++) {
        const bool together = rules->faces[face].together;
        split.rolls[together ? face : rules->face_count] += weights[face] / rules->dice;
        split.dice[face] = together ? 0 : weights[face];
    }
    return split;
}

static void share_faces(double *chances, const talus_pigs_rules *rules,
                        const face_split *split)
{
    const double rolls = talus_sum(split->rolls, rules->face_count + 1);
    const double dice = talus_sum(split->dice, rules->face_count);
    for (size_t face = 0; face < rules->face_count; face++) {
        const bool together = rules->faces[face].together;
        const double weight = together ? split->rolls[face] : split->dice[face];
        chances[face] = weight > 0 ? weight / (together ? rolls : dice) : 0;
    }
}

static double kind_chance(const talus_pigs_kind *kind, const double *faces, unsigned dice)
{
    double chance = kind->ways;
    for (unsigned die = 0; die < dice; die++) {
        chance *= faces[kind->roll.faces[die]];
    }
    return chance;
}

void talus_pigs_independent_outcomes(double *outcomes, const talus_pigs_rules *rules,
                                     const double *face_chances)
{
    const talus_pigs_rulebook *book = talus_pigs_rulebook_of(rules);
    memset(outcomes, 0, rules->outcome_count * sizeof *outcomes);
    double apart = 1;
    for (size_t face = 0; face < rules->face_count; face++) {
        if (rules->faces[face].together) {
            outcomes[talus_pigs_alike_outcome(rules, face)] += face_chances[face];
            apart -= face_chances[face];
        }
    }
    for (const talus_pigs_kind *kind = book->kinds; kind < book->kinds + book->kind_count;
         kind++) {
        outcomes[kind->outcome] +=
            fmax(apart, 0) * kind_chance(kind, face_chances, rules->dice);
    }
}

/* The outcomes before the reroll, which is last if there is one. */
static size_t counted_outcomes(const talus_pigs_rules *rules)
{
    const size_t count = rules->outcome_count;
    return count - (rules->outcomes[count - 1].effect == TALUS_PIGS_REROLL);
}

/* Conditions the reroll away. False if nothing else has any weight. */
static bool share_outcomes(double *chances, const talus_pigs_rules *rules,
                           const double *weights)
{
    const size_t count = counted_outcomes(rules);
    const double sum = talus_sum(weights, count);
    for (size_t i = 0; i < rules->outcome_count; i++) {
        chances[i] = i < count && sum > 0 ? weights[i] / sum : 0;
    }
    return sum > 0;
}

static void fill_game(talus_pigs_game *game, const talus_pigs_rules *rules,
                      const double *chances, unsigned goal)
{
    *game = (talus_pigs_game){.goal = goal};
    for (size_t i = 0; i < rules->outcome_count; i++) {
        const talus_pigs_outcome outcome = rules->outcomes[i];
        if (outcome.effect == TALUS_PIGS_BUST) {
            game->bust = chances[i];
        } else if (outcome.effect == TALUS_PIGS_LOSE_EVERYTHING) {
            game->lose_everything = chances[i];
        } else if (chances[i] > 0) {
            game->scores[game->score_count++] =
                (talus_pigs_score){outcome.points, chances[i]};
        }
    }
}

static bool is_mixed(const talus_pigs_rules *rules, const talus_pigs_kind *kind)
{
    bool all_score = true;
    for (unsigned die = 0; die < rules->dice; die++) {
        all_score = all_score && rules->faces[kind->roll.faces[die]].value.points > 0;
    }
    return all_score && kind->roll.faces[0] != kind->roll.faces[rules->dice - 1];
}

bool talus_pigs_share_mixed(double *outcomes, const talus_pigs_rules *rules, double mixed,
                            const double *faces)
{
    const talus_pigs_rulebook *book = talus_pigs_rulebook_of(rules);
    double chances[TALUS_PIGS_MAX_OUTCOMES] = {0};
    for (const talus_pigs_kind *kind = book->kinds; kind < book->kinds + book->kind_count;
         kind++) {
        chances[kind->outcome] +=
            is_mixed(rules, kind) ? kind_chance(kind, faces, rules->dice) : 0;
    }
    const double sum = talus_sum(chances, rules->outcome_count);
    for (size_t i = 0; sum > 0 && i < rules->outcome_count; i++) {
        outcomes[i] += mixed * (chances[i] / sum);
    }
    return sum > 0;
}

/* By Chart I if it can tell, else by the built-in counts, else as if faces were even. */
static talus_status add_mixed(talus_pigs_estimate *estimate,
                              const talus_pigs_counts *counts, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = estimate->rules;
    double *weights = estimate->outcome_weights;
    if (counts->mixed == 0 ||
        talus_pigs_share_mixed(weights, rules, counts->mixed, counts->faces)) {
        return TALUS_OK;
    }
    talus_pigs_tally *builtin = NULL;
    talus_status status = talus_pigs_tally_new(&builtin, rules, ctx);
    if (status == TALUS_OK && rules->counts) {
        status = talus_pigs_tally_read_builtin(builtin, ctx);
    }
    if (status == TALUS_OK) {
        double faces[TALUS_PIGS_MAX_FACES];
        for (size_t face = 0; face < rules->face_count; face++) {
            faces[face] = builtin->counts.faces[face] + 1;
        }
        if (!talus_pigs_share_mixed(weights, rules, counts->mixed, faces)) {
            status = talus_fail(ctx, TALUS_ERR_INPUT, "these rules have no mixed rolls");
        }
    }
    talus_pigs_tally_free(builtin);
    return status;
}

static talus_status choose_model(talus_pigs_estimate *estimate, talus_pigs_model model,
                                 talus_ctx *ctx)
{
    const talus_pigs_rules *rules = estimate->rules;
    if (estimate->pigs == 0 && estimate->rolls == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "every count is 0; roll the %s first",
                          rules->pieces);
    }
    if (model == TALUS_PIGS_MODEL_BEST) {
        const bool use_pairs = rules->dice == 1
                                   ? estimate->rolls > estimate->pigs
                                   : 2 * estimate->rolls * rules->dice >= estimate->pigs;
        model = use_pairs ? TALUS_PIGS_MODEL_PAIRS : TALUS_PIGS_MODEL_SINGLES;
    }
    if (model == TALUS_PIGS_MODEL_PAIRS && estimate->rolls == 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "the pairs model needs whole rolls (Chart II or a log), and only "
            "single %s were counted",
            rules->pieces);
    }
    if (model == TALUS_PIGS_MODEL_SINGLES && estimate->pigs == 0) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the singles model needs single %s (Chart I), and only scores "
                          "were counted",
                          rules->pieces);
    }
    estimate->model = model;
    return TALUS_OK;
}

static talus_status weigh_counts(talus_pigs_estimate *estimate,
                                 const talus_pigs_counts *counts, talus_pigs_model model,
                                 double prior, talus_ctx *ctx)
{
    const talus_pigs_rules *rules = estimate->rules;
    estimate->has_posterior = !counts->only_shares;
    estimate->pigs = talus_sum(counts->faces, rules->face_count);
    estimate->rolls = talus_sum(counts->outcomes, rules->outcome_count) + counts->mixed;
    prior = counts->only_shares ? 0 : prior;
    for (size_t face = 0; estimate->pigs > 0 && face < rules->face_count; face++) {
        estimate->face_weights[face] =
            counts->faces[face] + prior / (double)rules->face_count;
    }
    for (size_t i = 0; estimate->rolls > 0 && i < rules->outcome_count; i++) {
        estimate->outcome_weights[i] =
            counts->outcomes[i] + prior / (double)rules->outcome_count;
    }
    TALUS_TRY(choose_model(estimate, model, ctx));
    return add_mixed(estimate, counts, ctx);
}

talus_status talus_pigs_estimate_init(talus_pigs_estimate *estimate,
                                      const talus_pigs_rules *rules,
                                      const talus_pigs_counts *counts,
                                      talus_pigs_model model, double prior,
                                      talus_ctx *ctx)
{
    if (!(prior >= 0 && prior <= TALUS_PIGS_MAX_COUNT)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the prior must be from 0 to 10^15");
    }
    talus_pigs_estimate made = {.rules = rules, .model = TALUS_PIGS_MODEL_WEIGHTS};
    if (counts && model != TALUS_PIGS_MODEL_WEIGHTS) {
        TALUS_TRY(weigh_counts(&made, counts, model, prior, ctx));
    } else {
        for (size_t face = 0; face < rules->face_count; face++) {
            made.face_weights[face] = rules->faces[face].weight;
        }
    }
    const face_split split = split_faces(rules, made.face_weights);
    share_faces(made.face_chances, rules, &split);
    double outcomes[TALUS_PIGS_MAX_OUTCOMES];
    memcpy(outcomes, made.outcome_weights, sizeof outcomes);
    if (made.model != TALUS_PIGS_MODEL_PAIRS) {
        talus_pigs_independent_outcomes(outcomes, rules, made.face_chances);
    }
    if (!share_outcomes(made.outcome_chances, rules, outcomes)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "no roll but a reroll has any chance, so the game can never end");
    }
    const size_t counted = counted_outcomes(rules);
    made.reroll_chance =
        counted < rules->outcome_count
            ? outcomes[counted] / talus_sum(outcomes, rules->outcome_count)
            : 0;
    fill_game(&made.game, rules, made.outcome_chances, rules->goal);
    *estimate = made;
    return TALUS_OK;
}

static void draw_outcomes(double *chances, const talus_pigs_estimate *estimate,
                          talus_rng *rng)
{
    const talus_pigs_rules *rules = estimate->rules;
    double outcomes[TALUS_PIGS_MAX_OUTCOMES] = {0};
    if (estimate->model == TALUS_PIGS_MODEL_PAIRS) {
        talus_dirichlet_draw(outcomes, estimate->outcome_weights, counted_outcomes(rules),
                             rng);
    } else {
        const face_split weights = split_faces(rules, estimate->face_weights);
        face_split drawn = {{0}, {0}};
        talus_dirichlet_draw(drawn.rolls, weights.rolls, rules->face_count + 1, rng);
        talus_dirichlet_draw(drawn.dice, weights.dice, rules->face_count, rng);
        double faces[TALUS_PIGS_MAX_FACES];
        share_faces(faces, rules, &drawn);
        talus_pigs_independent_outcomes(outcomes, rules, faces);
    }
    /* With next to no data, a draw can underflow to rerolls alone. */
    if (!share_outcomes(chances, rules, outcomes)) {
        memcpy(chances, estimate->outcome_chances, sizeof estimate->outcome_chances);
    }
}

void talus_pigs_estimate_draw(talus_pigs_game *game, const talus_pigs_estimate *estimate,
                              talus_rng *rng)
{
    if (!estimate->has_posterior) {
        *game = estimate->game;
        return;
    }
    double chances[TALUS_PIGS_MAX_OUTCOMES];
    draw_outcomes(chances, estimate, rng);
    fill_game(game, estimate->rules, chances, estimate->game.goal);
}

/* One share of a Dirichlet distribution has a beta distribution. */
static talus_pigs_range beta_range(const double *weights, size_t count, size_t index)
{
    const double rest =
        talus_sum(weights, index) + talus_sum(weights + index + 1, count - index - 1);
    if (weights[index] == 0 || rest == 0) {
        const double certain = weights[index] > 0;
        return (talus_pigs_range){certain, certain};
    }
    return (talus_pigs_range){talus_beta_quantile(0.025, weights[index], rest),
                              talus_beta_quantile(0.975, weights[index], rest)};
}

static talus_pigs_range sampled_range(double *draws)
{
    const size_t tail = TALUS_PIGS_INTERVAL_DRAWS / 40;
    talus_sort_reals(draws, TALUS_PIGS_INTERVAL_DRAWS);
    return (talus_pigs_range){draws[tail], draws[TALUS_PIGS_INTERVAL_DRAWS - 1 - tail]};
}

static talus_status sample_intervals(talus_pigs_intervals *intervals,
                                     const talus_pigs_estimate *estimate, talus_ctx *ctx)
{
    const size_t count = counted_outcomes(estimate->rules);
    /* A row for each outcome, and one for the break-even total. */
    double(*draws)[TALUS_PIGS_INTERVAL_DRAWS] = calloc(count + 1, sizeof *draws);
    if (!draws) {
        return talus_fail_memory(ctx, "draws from the posterior");
    }
    talus_rng rng;
    talus_rng_init(&rng, INTERVAL_SEED, 0);
    talus_status status = TALUS_OK;
    for (size_t draw = 0; draw < TALUS_PIGS_INTERVAL_DRAWS && status == TALUS_OK;
         draw++) {
        double chances[TALUS_PIGS_MAX_OUTCOMES];
        draw_outcomes(chances, estimate, &rng);
        for (size_t i = 0; i < count; i++) {
            draws[i][draw] = chances[i];
        }
        talus_pigs_game game;
        fill_game(&game, estimate->rules, chances, 1);
        draws[count][draw] = talus_pigs_break_even(&game);
        status = talus_poll(ctx);
    }
    for (size_t i = 0; i < count; i++) {
        intervals->outcomes[i] = estimate->model == TALUS_PIGS_MODEL_PAIRS
                                     ? beta_range(estimate->outcome_weights, count, i)
                                     : sampled_range(draws[i]);
    }
    intervals->break_even = sampled_range(draws[count]);
    free(draws);
    return status;
}

talus_status talus_pigs_estimate_intervals(talus_pigs_intervals *intervals,
                                           const talus_pigs_estimate *estimate,
                                           talus_ctx *ctx)
{
    const talus_pigs_rules *rules = estimate->rules;
    const talus_pigs_range unknown = {NAN, NAN};
    talus_pigs_intervals made = {.break_even = unknown};
    for (size_t i = 0; i < TALUS_PIGS_MAX_OUTCOMES; i++) {
        made.outcomes[i] = unknown;
    }
    const face_split split = split_faces(rules, estimate->face_weights);
    for (size_t face = 0; face < TALUS_PIGS_MAX_FACES; face++) {
        if (!estimate->has_posterior || estimate->pigs == 0 ||
            face >= rules->face_count) {
            made.faces[face] = unknown;
        } else if (rules->faces[face].together) {
            made.faces[face] = beta_range(split.rolls, rules->face_count + 1, face);
        } else {
            made.faces[face] = beta_range(split.dice, rules->face_count, face);
        }
    }
    const talus_status status =
        estimate->has_posterior ? sample_intervals(&made, estimate, ctx) : TALUS_OK;
    if (status == TALUS_OK) {
        *intervals = made;
    }
    return status;
}

talus_status talus_pigs_estimate_spread(double *bust, double *break_even,
                                        const talus_pigs_estimate *estimate,
                                        talus_ctx *ctx)
{
    if (!estimate->has_posterior) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "nothing was counted, so there is no sampling error");
    }
    const talus_pigs_rules *rules = estimate->rules;
    const bool pairs = estimate->model == TALUS_PIGS_MODEL_PAIRS;
    const size_t count = pairs ? rules->outcome_count : rules->face_count;
    const double *weights = pairs ? estimate->outcome_weights : estimate->face_weights;
    const double step = 1e-6;
    double variances[2] = {0, 0};
    /* The variance of one observation's influence, found by nudging each count in turn.
     */
    for (size_t i = 0; i < count; i++) {
        talus_pigs_counts counts = {0};
        double *nudged = pairs ? counts.outcomes : counts.faces;
        memcpy(nudged, weights, count * sizeof *nudged);
        nudged[i] += step * talus_sum(weights, count);
        talus_pigs_estimate moved;
        TALUS_TRY(
            talus_pigs_estimate_init(&moved, rules, &counts, estimate->model, 0, ctx));
        const double share =
            weights[i] / talus_sum(weights, count) / (pairs ? 1 : rules->dice);
        variances[0] += share * pow((moved.game.bust - estimate->game.bust) / step, 2);
        variances[1] += share * pow((talus_pigs_break_even(&moved.game) -
                                     talus_pigs_break_even(&estimate->game)) /
                                        step,
                                    2);
    }
    *bust = sqrt(variances[0]);
    *break_even = sqrt(variances[1]);
    return TALUS_OK;
}

double talus_pigs_expected_after_roll(const talus_pigs_game *game, double turn,
                                      double banked)
{
    return (1 - game->bust - game->lose_everything) * turn + talus_pigs_roll_mean(game) -
           game->lose_everything * banked;
}
