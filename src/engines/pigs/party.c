/*
 * Passes over all positions, circle by circle, from the highest sum of scores downwards.
 * Circles with one sum are independent, so they fill the threads.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/pigs/fixed_point.h"
#include "engines/pigs/party_plans.h"

enum {
    SEATS = TALUS_PIGS_MAX_PLAYERS
};

typedef enum {
    CHOOSE,   /* find the plans and their chances */
    EVALUATE, /* the chances of the stored plans */
    DEVIATE   /* each player's best chance while the others keep to the stored plans */
} task;

typedef struct {
    talus_pigs_party *party;
    task task;
    unsigned passes;    /* made for this task */
    double *chances;    /* [position][player, from the mover round the table] */
    double *wiped;      /* a guess at `chances` where the last score is 0 */
    size_t wiped_count; /* 0 if no roll loses everything */
    unsigned sum;       /* of the scores that are being worked on */
    double gains[TALUS_PIGS_MAX_PARTY_GOAL]; /* the largest by deviating, for each job */
} sweep;

/* Sets the position of each seat. Returns their period, or 0 if seat 0's is not least. */
static unsigned rotate(size_t *positions, const talus_pigs_party *party,
                       const unsigned *scores)
{
    const unsigned players = party->summary.players;
    positions[0] = 0;
    for (unsigned seat = 0; seat < players; seat++) {
        positions[0] = positions[0] * party->game.goal + scores[seat];
    }
    for (unsigned seat = 0; seat < players; seat++) {
        const size_t others = positions[seat] - scores[seat] * party->layer_size;
        positions[seat + 1] = others * party->game.goal + scores[seat];
        if (positions[seat + 1] <= positions[0]) {
            return positions[seat + 1] == positions[0] ? seat + 1 : 0;
        }
    }
    return 0;
}

/* `next` is the position after a bust; a hold adds the turn total to it. */
static void take_seat(talus_pigs_seat *seat, const sweep *work, unsigned score,
                      size_t next)
{
    const unsigned players = work->party->summary.players;
    const unsigned goal = work->party->game.goal;
    seat->need = goal - score;
    seat->after_hold = work->chances + next * players;
    seat->after_wipe = work->wiped_count > 0 ? work->wiped + next / goal * players : NULL;
    seat->second_chance = 0;
    for (unsigned total = 1; total < seat->need; total++) {
        seat->held[total] = seat->after_hold[total * players + players - 1];
    }
    seat->held[seat->need] = 1;
}

static void give_plans(talus_pigs_circle *circle, unsigned number, const sweep *work,
                       size_t position)
{
    talus_pigs_seat *seat = &circle->seats[number];
    bool mixes = false;
    if (work->task == CHOOSE && work->passes == 0) {
        /* A bust is worth a little less than banking one point. */
        talus_pigs_best_plan(&seat->plans[0], circle, number, seat->held[1]);
    } else {
        mixes = talus_pigs_party_load(&seat->plans[0], work->party, position);
    }
    seat->prospect = talus_pigs_prospect_of(circle, number, &seat->plans[0]);
    if (mixes && work->task != CHOOSE) {
        const talus_pigs_second_plan *second =
            talus_pigs_party_second(work->party, position);
        const talus_pigs_prospect other =
            talus_pigs_prospect_of(circle, number, &second->plan);
        seat->prospect = talus_pigs_blend(&seat->prospect, &other, second->chance);
    }
}

/* Overwrites the equilibrium's chances. Returns the most by which it raises one. */
static double record_deviations(const sweep *work, const talus_pigs_circle *circle,
                                const size_t *positions)
{
    const unsigned players = circle->players;
    double gain = 0;
    for (unsigned seat = 0; seat < circle->period; seat++) {
        double best[SEATS];
        talus_pigs_circle_deviate(best, circle, seat);
        for (unsigned mover = 0; mover < players; mover++) {
            double *chance = &work->chances[positions[mover % circle->period] * players +
                                            (seat + players - mover) % players];
            gain = best[mover] - *chance > gain ? best[mover] - *chance : gain;
            *chance = best[mover];
        }
    }
    return gain;
}

/* False without memory. */
static bool work_on_circle(sweep *work, const unsigned *scores)
{
    talus_pigs_party *party = work->party;
    size_t positions[SEATS + 1] = {0};
    talus_pigs_circle circle;
    circle.game = &party->game;
    circle.players = party->summary.players;
    circle.period = rotate(positions, party, scores);
    for (unsigned seat = 0; seat < circle.period; seat++) {
        take_seat(&circle.seats[seat], work, scores[seat], positions[seat + 1]);
        give_plans(&circle, seat, work, positions[seat]);
    }
    if (work->task == DEVIATE) {
        const double gain = record_deviations(work, &circle, positions);
        if (gain > work->gains[scores[0]]) {
            work->gains[scores[0]] = gain;
        }
        return true;
    }
    if (work->task == CHOOSE) {
        talus_pigs_circle_settle(&circle);
    }
    bool stored = true;
    for (unsigned seat = 0; stored && seat < circle.period; seat++) {
        for (unsigned k = 0; k < circle.players; k++) {
            work->chances[positions[seat] * circle.players + k] =
                talus_pigs_circle_chance(&circle, seat, (seat + k) % circle.players);
        }
        stored = work->task != CHOOSE ||
                 talus_pigs_party_store(party, positions[seat], &circle.seats[seat]);
    }
    return stored;
}

/* The circles of the current sum whose lowest score is `lowest`. */
static talus_status work_on_slice(size_t lowest, void *state, talus_ctx *ctx)
{
    sweep *work = state;
    const unsigned goal = work->party->game.goal;
    const unsigned players = work->party->summary.players;
    unsigned scores[SEATS] = {(unsigned)lowest};
    for (unsigned second = scores[0]; second < goal; second++) {
        /* With three players, the third score is the last, and this loop runs once. */
        const unsigned from = players == 4 ? scores[0] : 0;
        for (unsigned third = from; third < (players == 4 ? goal : 1); third++) {
            const unsigned others = scores[0] + second + third;
            if (work->sum < others + scores[0] || work->sum >= others + goal) {
                continue;
            }
            scores[1] = second;
            scores[2] = third;
            scores[players - 1] = work->sum - others;
            if (!work_on_circle(work, scores)) {
                return talus_fail_memory(ctx, "the plans of this table");
            }
        }
    }
    return TALUS_OK;
}

static void show_progress(const sweep *work, talus_ctx *ctx)
{
    static const char *const stages[] = {"Finding an equilibrium", "Valuing it",
                                         "Searching for a better reply"};
    char stage[64];
    snprintf(stage, sizeof stage, "%s, pass %u", stages[work->task], work->passes + 1);
    const double highest = work->party->summary.players * work->party->game.goal;
    const double along = 1 - work->sum / highest;
    /* Most positions have a middling sum. */
    talus_progress(ctx, work->wiped_count > 0 ? stage : stages[work->task],
                   along * along * along * (10 - 15 * along + 6 * along * along));
}

static talus_status make_pass(double *image, const double *wiped, void *state,
                              talus_ctx *ctx)
{
    (void)wiped; /* it is the sweep's own array */
    sweep *work = state;
    talus_pigs_party *party = work->party;
    const size_t players = party->summary.players;
    const size_t goal = party->game.goal;
    if (work->task == CHOOSE) {
        party->second_count = 0;
    }
    talus_status status = TALUS_OK;
    for (size_t sum = players * (goal - 1) + 1; status == TALUS_OK && sum-- > 0;) {
        work->sum = (unsigned)sum;
        show_progress(work, ctx);
        status = talus_run_jobs(work_on_slice, work, sum / players + 1, NULL, ctx);
    }
    talus_pigs_party_sort(party);
    for (size_t i = 0; image && i < work->wiped_count; i += players) {
        memcpy(image + i, work->chances + i * goal, players * sizeof *image);
    }
    work->passes++;
    return status;
}

/* `change` is how far the last pass moved the chances after losing everything. */
static talus_status carry_out(double *change, sweep *work, task job, talus_ctx *ctx)
{
    work->task = job;
    work->passes = 0;
    *change = 0;
    if (work->wiped_count == 0) {
        return make_pass(NULL, NULL, work, ctx);
    }
    /* Choices may never come to rest. What that costs shows in the gain by deviating. */
    const talus_pigs_iteration iteration = {
        .pass = make_pass,
        .state = work,
        .size = work->wiped_count,
        .high = 1,
        .tolerance = 1e-12,
        .most_passes = job == CHOOSE ? 40 : 100,
    };
    const talus_status status =
        talus_pigs_fixed_point(change, work->wiped, &iteration, ctx);
    if (status == TALUS_OK && job != CHOOSE && !(*change <= 1e-12)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "players lose everything so often that a game to %u all but "
                          "never ends; choose a lower goal",
                          work->party->game.goal);
    }
    return status;
}

static talus_status find_and_check(sweep *work, talus_ctx *ctx)
{
    talus_pigs_party_summary *summary = &work->party->summary;
    for (size_t i = 0; i < work->wiped_count; i++) {
        work->wiped[i] = 1.0 / summary->players;
    }
    double change = 0;
    talus_status status = carry_out(&change, work, CHOOSE, ctx);
    if (status == TALUS_OK && !(change <= 1e-12)) {
        status = carry_out(&change, work, EVALUATE, ctx);
    }
    if (status == TALUS_OK) {
        memcpy(summary->wins, work->chances, summary->players * sizeof(double));
        status = carry_out(&change, work, DEVIATE, ctx);
    }
    for (unsigned seat = 0; seat < summary->players; seat++) {
        summary->gains[seat] = fmax(0, work->chances[seat] - summary->wins[seat]);
    }
    for (unsigned lowest = 0; lowest < work->party->game.goal; lowest++) {
        summary->gain_anywhere = fmax(summary->gain_anywhere, work->gains[lowest]);
    }
    if (work->wiped_count > 0) {
        summary->gain_anywhere = NAN; /* later passes compared guesses with guesses */
    }
    summary->mixed = work->party->second_count;
    return status;
}

unsigned talus_pigs_party_goal_limit(const talus_pigs_game *game, unsigned players)
{
    const unsigned limit = players <= 3 ? TALUS_PIGS_MAX_PARTY_GOAL : 100;
    return game->lose_everything > 0 ? limit / 2 : limit;
}

static talus_status check_party(const talus_pigs_game *game, unsigned players,
                                talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_game_check(game, ctx));
    if (players < 3 || players > SEATS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a party has 3 or 4 players, not %u",
                          players);
    }
    if (game->goal > talus_pigs_party_goal_limit(game, players)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "with %u players%s, choose a goal of at most %u", players,
                          game->lose_everything > 0 ? " who can lose everything" : "",
                          talus_pigs_party_goal_limit(game, players));
    }
    return TALUS_OK;
}

talus_status talus_pigs_party_solve(talus_pigs_party **party, const talus_pigs_game *game,
                                    unsigned players, talus_ctx *ctx)
{
    TALUS_TRY(check_party(game, players, ctx));
    talus_pigs_party *draft = calloc(1, sizeof *draft);
    if (!draft) {
        return talus_fail_memory(ctx, "this table; choose a lower goal");
    }
    draft->game = talus_pigs_within_goal(game);
    draft->summary.players = players;
    const size_t plan_bytes = talus_pigs_party_lay_out(draft);
    draft->summary.positions = draft->layer_size * game->goal;
    const size_t chance_count = draft->layer_size * game->goal * players;
    sweep work = {
        .party = draft,
        .wiped_count = game->lose_everything > 0 ? draft->layer_size * players : 0,
    };
    talus_status status = talus_check_memory(
        (double)(plan_bytes + (chance_count + work.wiped_count) * sizeof(double)) +
            talus_pigs_fixed_point_bytes(work.wiped_count),
        "this table", ctx);
    if (status == TALUS_OK) {
        draft->plans = malloc(plan_bytes);
        work.chances = calloc(chance_count, sizeof(double));
        work.wiped = calloc(work.wiped_count + 1, sizeof(double));
        status = draft->plans && work.chances && work.wiped
                     ? find_and_check(&work, ctx)
                     : talus_fail_memory(ctx, "this table; choose a lower goal");
    }
    free(work.chances);
    free(work.wiped);
    if (status == TALUS_OK) {
        *party = draft;
    } else {
        talus_pigs_party_free(draft);
    }
    return status;
}
