/*
 * Games played with thrown dice, by the rules alone. The games of a block take their
 * turns in step and in order of standing, so that best play is worked out for many at
 * once.
 */
#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/dice/strategy.h"

enum {
    MOST_ROUNDS = 20000,
    MOST_MOVES = 10000 /* in one turn */
};

typedef struct {
    talus_dice_state state;
    talus_rng rng;
    talus_dice_record *record;
    uint32_t scored; /* the latest round in which a score changed */
} game;

typedef struct {
    const talus_dice_trial *trial;
    talus_dice_record *records;
    size_t block; /* games */
} trial_run;

static talus_status refuse_endless(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_LIMIT,
                      "with this play a game all but never ends; try other strategies, "
                      "another ending, or a number of rounds");
}

static unsigned side_of(const game *played)
{
    return played->state.standing.mover == played->record->a_starts;
}

static bool wants_advice(const talus_dice_trial *trial, const game *played)
{
    const talus_dice_strategy *mover = trial->sides[side_of(played)];
    return (mover && mover->is_optimal) || (trial->counts_loss && side_of(played) == 0);
}

static talus_status play_turn(game *played, const talus_dice_trial *trial,
                              talus_dice_adviser *adviser, talus_ctx *ctx)
{
    talus_dice_state *state = &played->state;
    const talus_dice_standing before = state->standing;
    talus_dice_advice advice;
    advice.count = 0;
    for (unsigned moves = 0;
         state->standing.round == before.round &&
         (state->standing.mover == before.mover || talus_dice_shares(state->rules));
         moves++) {
        if (moves == MOST_MOVES || state->turn > 100 * TALUS_DICE_MAX_SCORE) {
            return refuse_endless(ctx);
        }
        if (state->throw_due) {
            const talus_dice_throw thrown = talus_dice_draw(state, &played->rng);
            talus_dice_land(state, &thrown);
            continue;
        }
        TALUS_TRY(wants_advice(trial, played)
                      ? talus_dice_advise(&advice, adviser, state, ctx)
                      : TALUS_OK);
        const talus_dice_choice choice = talus_dice_strategy_choose(
            trial->sides[side_of(played)], state, &advice, &played->rng);
        for (size_t i = 0; trial->counts_loss && side_of(played) == 0 && i < advice.count;
             i++) {
            if (advice.choices[i].action == choice.action &&
                advice.choices[i].what == choice.what) {
                played->record->loss += fabs(advice.value - advice.values[i]);
            }
        }
        talus_dice_choose(state, choice);
    }
    if (state->standing.scores[before.mover] != before.scores[before.mover]) {
        played->scored = before.round;
    }
    return TALUS_OK;
}

static bool has_waited(const game *played)
{
    const talus_dice_rules *rules = played->state.rules;
    return rules->game.players == 2 && talus_dice_may_wait(rules) &&
           played->state.standing.round - played->scored > TALUS_DICE_LONGEST_WAIT;
}

/* Completes the record, if the game is over. */
static bool has_ended(const game *played, const talus_dice_solver *solver)
{
    const talus_dice_rules *rules = solver->rules;
    const talus_dice_standing *standing = &played->state.standing;
    talus_dice_record *record = played->record;
    const unsigned seat = !record->a_starts;
    if (talus_dice_has_no_end(rules) && standing->round == TALUS_DICE_LONG_RUN) {
        record->result = (double)standing->scores[0] / TALUS_DICE_LONG_RUN;
        record->loss /= TALUS_DICE_LONG_RUN;
    } else if (has_waited(played) ||
               (rules->game.players == 2 && talus_dice_is_stuck(solver, standing))) {
        record->result = 0.5;
    } else if (!standing->is_over) {
        return false;
    } else if (played->state.seats == 2) {
        record->result =
            standing->winner == TALUS_DICE_TIED ? 0.5 : standing->winner == seat;
    } else {
        record->result =
            rules->family == TALUS_DICE_TILES
                ? talus_dice_tiles_result(rules, played->state.sheets[0].used)
                : talus_dice_result(rules, standing, 0);
    }
    record->scores[0] = standing->scores[seat];
    record->scores[1] = standing->scores[!seat];
    record->rounds =
        standing->round + (talus_dice_pushes_luck(rules) && standing->mover == 1);
    return true;
}

static int compare_games(const void *first, const void *second)
{
    const game *a = *(game *const *)first;
    const game *b = *(game *const *)second;
    const talus_dice_standing *x = &a->state.standing;
    const talus_dice_standing *y = &b->state.standing;
    const int32_t gaps[] = {x->is_last_turn - y->is_last_turn,
                            x->scores[x->mover] - y->scores[y->mover],
                            x->scores[!x->mover] - y->scores[!y->mover],
                            (a->record > b->record) - (a->record < b->record)};
    size_t i = 0;
    while (i + 1 < TALUS_COUNT(gaps) && gaps[i] == 0) {
        i++;
    }
    return gaps[i];
}

/* Loads the turns of as many games as fit the lanes, and sets how many games that is. */
static talus_status load_turns(size_t *covered, game *const *games, size_t count,
                               const talus_dice_trial *trial, talus_dice_adviser *adviser,
                               talus_ctx *ctx)
{
    const talus_dice_solver *solver = trial->sides[0]->solver;
    talus_dice_standing standings[TALUS_DICE_MAX_LANES];
    size_t lanes = 0;
    const bool has_lanes =
        talus_dice_pushes_luck(solver->rules) && !talus_dice_shares(solver->rules);
    for (*covered = has_lanes ? 0 : count; *covered < count; ++*covered) {
        const talus_dice_standing *standing = &games[*covered]->state.standing;
        if (!wants_advice(trial, games[*covered]) ||
            (lanes > 0 &&
             talus_dice_same_turn(solver->rules, standing, &standings[lanes - 1]))) {
            continue;
        }
        if (lanes == solver->graph.lanes) {
            break;
        }
        standings[lanes++] = *standing;
    }
    return lanes > 0 ? talus_dice_adviser_load(adviser, standings, lanes, ctx) : TALUS_OK;
}

static talus_status play_games(game **games, size_t count, const talus_dice_trial *trial,
                               talus_dice_adviser *adviser, talus_ctx *ctx)
{
    const talus_dice_solver *solver = trial->sides[0]->solver;
    while (count > 0) {
        if (games[0]->state.standing.round > MOST_ROUNDS) {
            return refuse_endless(ctx);
        }
        if (adviser) {
            qsort((void *)games, count, sizeof *games, compare_games);
        }
        size_t playing = 0;
        for (size_t i = 0, covered = 0; i < count; i++, covered--) {
            if (covered == 0) {
                TALUS_TRY(talus_poll(ctx));
                TALUS_TRY(
                    load_turns(&covered, games + i, count - i, trial, adviser, ctx));
            }
            TALUS_TRY(play_turn(games[i], trial, adviser, ctx));
            /* Waiting for ever gives up nothing at any one choice. */
            if (trial->counts_loss && has_waited(games[i])) {
                return refuse_endless(ctx);
            }
            if (!has_ended(games[i], solver)) {
                games[playing++] = games[i];
            }
        }
        count = playing;
    }
    return TALUS_OK;
}

static talus_status play_block(size_t block, void *state, talus_ctx *ctx)
{
    const trial_run *run = state;
    const talus_dice_trial *trial = run->trial;
    const talus_dice_solver *solver = trial->sides[0]->solver;
    const size_t first = block * run->block;
    const size_t count =
        trial->games - first < run->block ? trial->games - first : run->block;
    game *games = calloc(count, sizeof *games);
    game **order = (game **)calloc(count, sizeof *order);
    talus_dice_adviser *adviser = NULL;
    talus_status status = games && order ? TALUS_OK : talus_fail_memory(ctx, "the games");
    for (size_t i = 0; i < count && status == TALUS_OK; i++) {
        game *played = order[i] = &games[i];
        played->record = &run->records[first + i];
        *played->record =
            (talus_dice_record){.a_starts = !trial->alternates || (first + i) % 2 == 0};
        played->state = talus_dice_begin(solver->rules, trial->sides[1] ? 2 : 1);
        played->state.standing = trial->start;
        played->state.standing.scores[!played->record->a_starts] = trial->start.scores[0];
        played->state.standing.scores[played->record->a_starts] = trial->start.scores[1];
        played->scored = trial->start.round;
        talus_rng_init(&played->rng, trial->seed, first + i);
    }
    if (trial->counts_loss || trial->sides[0]->is_optimal ||
        (trial->sides[1] && trial->sides[1]->is_optimal)) {
        TALUS_THEN(status, talus_dice_adviser_new(&adviser, solver, ctx));
    }
    TALUS_THEN(status, play_games(order, count, trial, adviser, ctx));
    talus_dice_adviser_free(adviser);
    free((void *)order);
    free(games);
    return status;
}

talus_status talus_dice_simulate(talus_dice_record *records,
                                 const talus_dice_trial *trial, talus_ctx *ctx)
{
    const talus_dice_rules *rules = trial->sides[0]->solver->rules;
    if (talus_dice_pushes_luck(rules) &&
        (rules->game.players == 2) != (trial->sides[1] != NULL)) {
        return talus_fail(ctx, TALUS_ERR_USAGE,
                          "give a strategy for each player of the game");
    }
    /* Where a turn is costly to work out, a large block meets the same standings often.
     */
    const bool is_costly = rules->family == TALUS_DICE_BAG || talus_dice_shares(rules);
    const size_t block = is_costly ? 8192 : 128;
    trial_run run = {.trial = trial, .block = block};
    run.records = records;
    return talus_run_jobs(play_block, &run, (trial->games + block - 1) / block,
                          "Playing games", ctx);
}

/* Each member of a class plays alone, but all see the same throws. */
static talus_status play_class_round(talus_dice_state *states,
                                     const talus_dice_strategy *const *strategies,
                                     size_t count, talus_dice_adviser *adviser,
                                     talus_rng *rng, talus_ctx *ctx)
{
    const uint32_t round = states[0].standing.round;
    talus_dice_advice advice;
    advice.count = 0;
    for (size_t standing = count, throws = 0; standing > 0; throws++) {
        if (throws == MOST_MOVES) {
            return refuse_endless(ctx);
        }
        int32_t highest[2] = {INT32_MIN, INT32_MIN};
        for (size_t i = 0; i < count; i++) {
            const int32_t score = states[i].standing.scores[0];
            highest[1] = talus_dice_most(highest[1], talus_dice_least(highest[0], score));
            highest[0] = talus_dice_most(highest[0], score);
        }
        const talus_dice_throw thrown = talus_dice_draw(&states[0], rng);
        standing = 0;
        for (talus_dice_state *state = states; state < states + count; state++) {
            const talus_dice_strategy *strategy = strategies[state - states];
            if (state->standing.round != round) {
                continue;
            }
            state->standing.scores[1] =
                strategy->is_optimal ? 0
                                     : highest[state->standing.scores[0] == highest[0]];
            talus_dice_land(state, &thrown);
            if (state->standing.round == round && !state->throw_due) {
                TALUS_TRY(strategy->is_optimal
                              ? talus_dice_advise(&advice, adviser, state, ctx)
                              : TALUS_OK);
                talus_dice_choose(
                    state, talus_dice_strategy_choose(strategy, state, &advice, rng));
            }
            standing += state->standing.round == round;
        }
    }
    return TALUS_OK;
}

typedef struct {
    int32_t *scores;
    const talus_dice_class *class;
} class_run;

enum {
    CLASS_BLOCK = 256
};

static talus_status play_class_block(size_t block, void *state, talus_ctx *ctx)
{
    const class_run *run = state;
    const talus_dice_class *class = run->class;
    const talus_dice_solver *solver = class->strategies[0]->solver;
    talus_dice_state *states = calloc(class->count, sizeof *states);
    talus_dice_adviser *adviser = NULL;
    talus_status status = states ? TALUS_OK : talus_fail_memory(ctx, "the games");
    if (solver->values) {
        TALUS_THEN(status, talus_dice_adviser_new(&adviser, solver, ctx));
    }
    for (size_t number = block * CLASS_BLOCK;
         status == TALUS_OK && number < class->games &&
         number < (block + 1) * CLASS_BLOCK;
         number++) {
        talus_rng rng;
        talus_rng_init(&rng, class->seed, number);
        for (size_t i = 0; i < class->count; i++) {
            states[i] = talus_dice_begin(solver->rules, 1);
        }
        while (status == TALUS_OK && !states[0].standing.is_over) {
            status = play_class_round(states, class->strategies, class->count, adviser,
                                      &rng, ctx);
        }
        for (size_t i = 0; i < class->count; i++) {
            run->scores[number * class->count + i] = states[i].standing.scores[0];
        }
    }
    talus_dice_adviser_free(adviser);
    free(states);
    return status;
}

talus_status talus_dice_play_class(int32_t *scores, const talus_dice_class *members,
                                   talus_ctx *ctx)
{
    const talus_dice_settings *game_rules = &members->strategies[0]->solver->rules->game;
    if (!game_rules->shared || game_rules->aim != TALUS_DICE_POINTS ||
        game_rules->rounds == 0) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a class plays with shared dice, for points over a number of rounds");
    }
    class_run run = {.class = members};
    run.scores = scores;
    return talus_run_jobs(play_class_block, &run,
                          (members->games + CLASS_BLOCK - 1) / CLASS_BLOCK,
                          "Playing games", ctx);
}
