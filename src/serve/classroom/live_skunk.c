/* SKUNK and Greedy Pig with a whole class: one roll for everybody who still stands. */
#include <math.h>
#include <stdio.h>
#include <talus/dice/solve.h>

#include "base/context.h"
#include "serve/classroom/live.h"

enum {
    STAND, /* which is also what one does who makes no call */
    SIT
};

static talus_short_text spell_roll(const talus_pigs_rules *dice, const size_t *faces)
{
    talus_short_text roll;
    snprintf(roll.text, sizeof roll.text, "%s%s%s", dice->faces[faces[0]].name,
             dice->dice > 1 ? "+" : "", dice->dice > 1 ? dice->faces[faces[1]].name : "");
    return roll;
}

static talus_short_text deal(const talus_pigs_rules *dice, uint64_t bits)
{
    const size_t faces[] = {(size_t)(bits % dice->face_count),
                            (size_t)(bits / dice->face_count % dice->face_count)};
    return spell_roll(dice, faces);
}

static talus_status settle(talus_live_round *round, talus_short_text *draw,
                           const talus_live_game *game, const talus_pigs_rules *dice,
                           talus_ctx *ctx)
{
    talus_pigs_move roll;
    TALUS_TRY(talus_pigs_move_parse(&roll, dice, draw->text, ctx));
    if (roll.holds) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "give the numbers that were rolled");
    }
    const talus_pigs_outcome outcome = talus_pigs_rules_outcome(dice, roll.faces);
    bool anyone_stands = false;
    for (talus_seat *seat = round->seats; seat < round->seats + round->seat_count;
         seat++) {
        if (seat->plays && seat->call == SIT) {
            seat->score += round->stake;
            seat->plays = false;
        } else if (seat->plays && outcome.effect == TALUS_PIGS_LOSE_EVERYTHING) {
            seat->score = 0;
        }
        anyone_stands |= seat->plays;
    }
    *draw = anyone_stands ? spell_roll(dice, roll.faces) : (talus_short_text){""};
    round->asks = anyone_stands && outcome.effect == TALUS_PIGS_SCORE;
    round->stake = round->asks ? round->stake + outcome.points : 0;
    round->leg += !round->asks;
    round->is_over = round->leg == game->legs;
    for (size_t i = 0; i < round->seat_count && !round->asks; i++) {
        round->seats[i].plays = true;
    }
    return TALUS_OK;
}

typedef struct {
    const talus_live_game *game;
    talus_dice_rules *rules;
    talus_dice_solver *solver;
    talus_dice_adviser *adviser;
    talus_dice_advice advice;
    talus_ctx *ctx;
} best_play;

/* How many more final points sitting is worth than standing, on average. */
static talus_status weigh_sitting(double *gain, best_play *best, unsigned leg,
                                  unsigned kept, unsigned stake)
{
    const talus_dice_position position = {
        .me = (int32_t)kept, .round = leg, .turn = (int32_t)stake};
    talus_dice_state state;
    TALUS_TRY(talus_dice_state_at(&state, best->rules, &position, best->ctx));
    TALUS_TRY(talus_dice_advise(&best->advice, best->adviser, &state, best->ctx));
    *gain = 0;
    for (size_t i = 0; i < best->advice.count; i++) {
        *gain += (best->advice.choices[i].action == TALUS_DICE_HOLD ? 1 : -1) *
                 best->advice.values[i];
    }
    *gain = fabs(*gain) < 1e-6 ? 0 : *gain;
    return TALUS_OK;
}

static talus_status add_crib(talus_report *report, best_play *best)
{
    static const int32_t kept[] = {0, 25, 50, 100};
    static const talus_column columns[] = {{"round", "Round"},
                                           {"kept_0", "0 kept"},
                                           {"kept_25", "25 kept"},
                                           {"kept_50", "50 kept"},
                                           {"kept_100", "100 kept"}};
    talus_report_table *table = talus_report_add_table(
        report, "crib", "Best play sits at", columns, TALUS_COUNT(columns));
    for (unsigned leg = 0; leg < best->game->legs; leg++) {
        talus_value cells[TALUS_COUNT(columns)] = {talus_int(leg + 1)};
        for (size_t i = 0; i < TALUS_COUNT(kept); i++) {
            const talus_dice_standing standing = {.scores = {kept[i]}, .round = leg};
            int32_t thresholds[TALUS_DICE_MAX_HAND];
            TALUS_TRY(
                talus_dice_thresholds(thresholds, best->adviser, &standing, best->ctx));
            cells[i + 1] =
                leg == 0 && kept[i] > 0 ? talus_none() : talus_int(thresholds[0]);
        }
        talus_add_cells(table, cells, TALUS_COUNT(cells));
    }
    return TALUS_OK;
}

typedef struct {
    unsigned players;
    unsigned stood;
    unsigned should_stand;
    unsigned wrong;
    double points; /* kept by all of them */
    double lost;
} verdict;

static talus_status judge_round(verdict *found, best_play *best, const json_t *round)
{
    json_t *groups = json_loads(talus_row_text(round, "groups"), 0, NULL);
    const unsigned stake = (unsigned)talus_row_int(round, "stake");
    talus_status status = TALUS_OK;
    *found = (verdict){0};
    for (size_t i = 0; i < json_array_size(groups) && status == TALUS_OK; i++) {
        int kept = 0;
        int sat = 0;
        int size = 0;
        json_unpack(json_array_get(groups, i), "[iii]", &kept, &sat, &size);
        double gain = 0;
        if (stake > 0 && !talus_row_int(round, "over")) {
            status = weigh_sitting(&gain, best, (unsigned)talus_row_int(round, "leg"),
                                   (unsigned)kept, stake);
        }
        const double loss = fmax(0, sat ? -gain : gain);
        found->players += (unsigned)size;
        found->stood += sat ? 0 : (unsigned)size;
        found->should_stand += gain < 0 || (gain == 0 && !sat) ? (unsigned)size : 0;
        found->wrong += loss > 0 ? (unsigned)size : 0;
        found->points += (double)kept * size;
        found->lost += loss * size;
    }
    json_decref(groups);
    return status;
}

/* What best play would have scored on the class's own rolls; -1 if it needed more of
 * them. */
static talus_status follow_rolls(int *score, best_play *best,
                                 const talus_pigs_rules *dice, const json_t *rounds)
{
    talus_live_round alone = {.seat_count = 1, .seats = {{.plays = true}}};
    for (size_t i = 0; i + 1 < json_array_size(rounds); i++) {
        const json_t *round = json_array_get(rounds, i);
        if (talus_row_int(round, "leg") != alone.leg) {
            continue; /* it has sat down */
        }
        double gain = 0;
        if (alone.asks) {
            TALUS_TRY(
                weigh_sitting(&gain, best, alone.leg, alone.seats[0].score, alone.stake));
        }
        alone.seats[0].call = alone.asks && gain >= 0 ? SIT : STAND;
        talus_short_text draw;
        snprintf(draw.text, sizeof draw.text, "%s", talus_row_text(round, "draw"));
        if (alone.seats[0].call == SIT) {
            draw = deal(dice, 0); /* any will do */
        } else if (!*draw.text) {
            break;
        }
        TALUS_TRY(settle(&alone, &draw, best->game, dice, best->ctx));
    }
    *score = alone.is_over ? (int)alone.seats[0].score : -1;
    return TALUS_OK;
}

static talus_status add_rounds(verdict *all, talus_report *report, best_play *best,
                               const json_t *rounds)
{
    static const talus_column columns[] = {{"round", "Round"},
                                           {"stake", "At stake"},
                                           {"stood", "Stood"},
                                           {"sat", "Sat"},
                                           {"should_stand", "Should have stood"},
                                           {"next", "Next roll"}};
    talus_report_table *table = talus_report_add_table(
        report, "choices", "Choice by choice", columns, TALUS_COUNT(columns));
    talus_live_bars bars = {0};
    for (size_t i = 0; i + 1 < json_array_size(rounds); i++) {
        const json_t *round = json_array_get(rounds, i);
        verdict found;
        TALUS_TRY(judge_round(&found, best, round));
        if (talus_row_int(round, "asks") && found.players > 0) {
            talus_add_row(table, talus_int(talus_row_int(round, "leg") + 1),
                          talus_int(talus_row_int(round, "stake")),
                          talus_int(found.stood), talus_int(found.players - found.stood),
                          talus_int(found.should_stand),
                          talus_text(talus_row_text(round, "draw")));
            talus_live_bars_add(&bars,
                                talus_arena_printf(&report->arena, "%d",
                                                   (int)talus_row_int(round, "stake")),
                                (double)found.stood / found.players,
                                (double)found.should_stand / found.players);
            all->players += found.players;
            all->wrong += found.wrong;
            all->lost += found.lost;
        }
    }
    talus_live_bars_plot(report, &bars, "How many stayed standing",
                         "Points at stake, choice by choice", "Best play");
    return TALUS_OK;
}

static talus_status write_review(talus_report *report, best_play *best,
                                 const talus_pigs_rules *dice, const json_t *rounds)
{
    verdict choices = {0};
    verdict end;
    int score = 0;
    TALUS_TRY(add_crib(report, best));
    TALUS_TRY(add_rounds(&choices, report, best, rounds));
    const json_t *last = json_array_get(rounds, json_array_size(rounds) - 1);
    TALUS_TRY(judge_round(&end, best, last));
    TALUS_TRY(follow_rolls(&score, best, dice, rounds));
    const talus_dice_state start = talus_dice_begin(best->rules, 1);
    const double value = talus_dice_value(best->solver, &start.standing, 0);
    const double players = fmax(1, end.players);
    talus_report_answer(
        report,
        "The class averaged %.1f points%s. Best play averages %.1f over many games%s.",
        end.points / players,
        talus_row_int(last, "leg") < best->game->legs ? " in a game cut short" : "",
        value,
        score < 0 ? ""
                  : talus_arena_printf(&report->arena,
                                       ", and on these rolls it scores %d", score));
    talus_report_fact(report, "class_mean", NULL, talus_real(end.points / players));
    talus_report_fact(report, "best_mean", NULL, talus_real(value));
    talus_report_fact(report, "best_on_these_rolls", NULL,
                      score < 0 ? talus_none() : talus_int(score));
    talus_report_fact(report, "best_choices", "Choices that were the best",
                      talus_report_text(report, "%u of %u",
                                        choices.players - choices.wrong,
                                        choices.players));
    talus_report_fact(report, "points_lost",
                      "Points that worse choices cost the average player",
                      talus_fixed(choices.lost / players, 1));
    talus_report_note(report,
                      "Best play here aims at the most points on average. To come first "
                      "in a class it can pay to risk more.%s",
                      score < 0 ? " It would have needed rolls that this game never made."
                                : "");
    return TALUS_OK;
}

static talus_status review_game(talus_report *report, const json_t *rounds,
                                const talus_live_game *game, const talus_pigs_rules *dice,
                                talus_ctx *ctx)
{
    best_play best = {.game = game, .ctx = ctx};
    talus_status status = talus_dice_rules_builtin(&best.rules, game->name, NULL, 0, ctx);
    TALUS_THEN(status, talus_dice_solver_new(&best.solver, best.rules, ctx));
    TALUS_THEN(status, talus_dice_solve(best.solver, ctx));
    TALUS_THEN(status, talus_dice_adviser_new(&best.adviser, best.solver, ctx));
    TALUS_THEN(status, write_review(report, &best, dice, rounds));
    talus_dice_adviser_free(best.adviser);
    talus_dice_solver_free(best.solver);
    talus_dice_rules_free(best.rules);
    return status;
}

const talus_live_game talus_live_skunk = {
    .name = "skunk",
    .title = "SKUNK",
    .calls = {[STAND] = "stand", [SIT] = "sit"},
    .least_players = 1,
    .legs = 5,
    .dice = "two-dice-pig",
    .deal = deal,
    .settle = settle,
    .review = review_game,
};

const talus_live_game talus_live_greedy_pig = {
    .name = "greedy-pig",
    .title = "Greedy Pig",
    .calls = {[STAND] = "stand", [SIT] = "sit"},
    .least_players = 1,
    .legs = 10,
    .dice = "pig",
    .deal = deal,
    .settle = settle,
    .review = review_game,
};
