/* Making a solution, and reading it. */
#include <stdlib.h>

#include "base/context.h"
#include "engines/pigs/fixed_point.h"
#include "engines/pigs/solution.h"
#include "engines/pigs/turn.h"

typedef struct {
    talus_pigs_solution *solution;
    talus_pigs_solver *solver;
} solving;

static talus_status improve_wiped(double *image, const double *wiped, void *state,
                                  talus_ctx *ctx)
{
    const solving *work = state;
    const unsigned goal = work->solution->game.goal;
    const talus_status status =
        talus_pigs_solver_pass(work->solution, work->solver, wiped, ctx);
    for (unsigned them = 0; status == TALUS_OK && them < goal; them++) {
        image[them] = work->solution->held[talus_pigs_cell(goal, them, 0)][0];
    }
    return status;
}

static talus_status fill_solution(solving *work, talus_ctx *ctx)
{
    const talus_pigs_game *game = &work->solution->game;
    double wiped[TALUS_PIGS_MAX_GOAL];
    for (unsigned them = 0; them < game->goal; them++) {
        wiped[them] = 0.5 * (game->goal - them) / game->goal;
    }
    const talus_pigs_iteration iteration = {
        .pass = improve_wiped,
        .state = work,
        .size = game->goal,
        .high = 1,
        .tolerance = 2e-14,
        .most_passes = 500,
    };
    if (game->lose_everything == 0) {
        return talus_pigs_solver_pass(work->solution, work->solver, wiped, ctx);
    }
    double change = 0;
    const talus_status status = talus_pigs_fixed_point(&change, wiped, &iteration, ctx);
    if (status == TALUS_OK && !(change <= 1e-13)) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "players lose everything so often that a game to %u all but "
                          "never ends; choose a lower goal",
                          game->goal);
    }
    return status;
}

talus_status talus_pigs_solve(talus_pigs_solution **solution, const talus_pigs_game *game,
                              talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_game_check(game, ctx));
    const talus_pigs_game rolls = talus_pigs_within_goal(game);
    const unsigned widest = talus_pigs_widest(&rolls);
    const size_t cells = talus_pigs_cell(game->goal, game->goal, 0);
    TALUS_TRY(talus_check_memory(
        talus_pigs_solver_bytes(game->goal, widest) +
            (double)(cells * (sizeof(talus_pigs_chance) + sizeof(uint16_t))),
        "solving this game", ctx));
    solving work = {malloc(sizeof *work.solution), NULL};
    if (work.solution) {
        *work.solution = (talus_pigs_solution){
            .game = *game,
            .rolls = rolls,
            .held = malloc(cells * sizeof(talus_pigs_chance)),
            .holds_below = malloc(cells * sizeof(uint16_t)),
        };
        work.solver = talus_pigs_solver_new(game->goal, widest);
    }
    talus_status status = TALUS_OK;
    if (work.solver && work.solution->held && work.solution->holds_below) {
        status = fill_solution(&work, ctx);
    } else {
        status = talus_fail_memory(ctx, "solving this game");
    }
    talus_pigs_solver_free(work.solver);
    if (status == TALUS_OK) {
        *solution = work.solution;
    } else {
        talus_pigs_solution_free(work.solution);
    }
    return status;
}

void talus_pigs_solution_free(talus_pigs_solution *solution)
{
    if (solution) {
        free(solution->held);
        free(solution->holds_below);
        free(solution);
    }
}

const talus_pigs_game *talus_pigs_solution_game(const talus_pigs_solution *solution)
{
    return &solution->game;
}

double talus_pigs_solution_win(const talus_pigs_solution *solution, unsigned me,
                               unsigned them)
{
    const unsigned goal = solution->game.goal;
    if (me >= goal || them >= goal) {
        return me >= goal;
    }
    /* I win as often as they lose after holding at their score. */
    return 0 - solution->held[talus_pigs_cell(goal, me, them)][1];
}

bool talus_pigs_solution_rolls(const talus_pigs_solution *solution,
                               talus_pigs_position position)
{
    const unsigned goal = solution->game.goal;
    if (position.me >= goal || position.them >= goal ||
        position.turn >= goal - position.me) {
        return false;
    }
    const size_t cell = talus_pigs_cell(goal, position.them, position.me + position.turn);
    return position.turn == 0 || position.me >= solution->holds_below[cell];
}

unsigned talus_pigs_solution_hold_at(const talus_pigs_solution *solution, unsigned me,
                                     unsigned them)
{
    talus_pigs_position position = {.me = me, .them = them};
    while (talus_pigs_solution_rolls(solution, position)) {
        position.turn++;
    }
    return position.turn;
}

/* Sets `held` and `rolled` for each turn total, in arrays as long as the goal allows. */
static talus_status value_turn(double *held, double *rolled,
                               const talus_pigs_solution *solution, unsigned me,
                               unsigned them, talus_ctx *ctx)
{
    const talus_pigs_game *game = &solution->rolls;
    TALUS_TRY(talus_pigs_check_scores(game, me, them, ctx));
    const talus_pigs_chance *row = solution->held + talus_pigs_cell(game->goal, them, 0);
    const unsigned need = game->goal - me;
    for (unsigned total = 0; total <= need; total++) {
        held[total] = row[me + total][0];
    }
    const talus_pigs_stakes stakes = {
        .need = need,
        .held = held,
        .ending = game->bust * row[me][0] + game->lose_everything * row[0][0],
        .sure_hold = need,
    };
    uint64_t choices[TALUS_PIGS_MAX_WORDS];
    talus_pigs_best_turn(rolled, choices, game, &stakes);
    /* Past the goal, only a roll that ends the turn can throw the win away. */
    rolled[need] = stakes.ending + (1 - game->bust - game->lose_everything);
    return TALUS_OK;
}

talus_status talus_pigs_advise(talus_pigs_advice *advice,
                               const talus_pigs_solution *solution,
                               talus_pigs_position position, talus_ctx *ctx)
{
    double held[TALUS_PIGS_MAX_GOAL + 1];
    double rolled[TALUS_PIGS_MAX_GOAL + 1];
    const talus_status status =
        value_turn(held, rolled, solution, position.me, position.them, ctx);
    if (status == TALUS_OK) {
        const unsigned need = solution->game.goal - position.me;
        const unsigned total = position.turn < need ? position.turn : need;
        *advice = (talus_pigs_advice){talus_pigs_solution_rolls(solution, position),
                                      rolled[total], held[total]};
    }
    return status;
}

talus_status talus_pigs_advise_turn(talus_pigs_advice *advice,
                                    const talus_pigs_solution *solution, unsigned me,
                                    unsigned them, talus_ctx *ctx)
{
    double held[TALUS_PIGS_MAX_GOAL + 1];
    double rolled[TALUS_PIGS_MAX_GOAL + 1];
    const talus_status status = value_turn(held, rolled, solution, me, them, ctx);
    for (unsigned total = 0; status == TALUS_OK && me + total < solution->game.goal;
         total++) {
        const talus_pigs_position position = {.me = me, .them = them, .turn = total};
        advice[total] = (talus_pigs_advice){talus_pigs_solution_rolls(solution, position),
                                            rolled[total], held[total]};
    }
    return status;
}
