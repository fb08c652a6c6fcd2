/* Exact matches: one, and a round robin. */
#include <talus/pigs/match.h>

#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/jobs.h"
#include "engines/pigs/board.h"
#include "math/statistics.h"

/* The usual normal approximation, which is a little cautious: seats alternate. */
static double games_to_tell(double wins)
{
    const double z_80 = 0.8416212335729143;
    if (fabs(wins - 0.5) < 1e-9) {
        return INFINITY;
    }
    const double spread = sqrt(fmax(0, wins * (1 - wins)));
    const double root = (TALUS_Z_95 * 0.5 + z_80 * spread) / (wins - 0.5);
    return ceil(root * root);
}

talus_pigs_comparison talus_pigs_comparison_of(double going_first, double going_second)
{
    const double first = fmin(1, going_first);
    const double second = fmin(1, going_second);
    const double wins = (first + second) / 2;
    return (talus_pigs_comparison){first, second, wins, games_to_tell(wins)};
}

talus_status talus_pigs_compare(talus_pigs_comparison *comparison,
                                const talus_pigs_strategy *a,
                                const talus_pigs_strategy *b, talus_ctx *ctx)
{
    talus_pigs_board board;
    talus_status status = talus_pigs_board_init(&board, a, b, ctx);
    TALUS_THEN(status, talus_pigs_board_evaluate(&board, ctx));
    if (status == TALUS_OK) {
        *comparison = talus_pigs_comparison_of(talus_pigs_row(&board, 1, 0)[0],
                                               talus_pigs_row(&board, 0, 0)[0]);
    }
    talus_pigs_board_clear(&board);
    return status;
}

typedef struct {
    const talus_pigs_game *game;
    const char *const *texts;
    size_t count;
    bool responds[TALUS_PIGS_MAX_ENTRANTS];
    talus_pigs_strategy *strategies[TALUS_PIGS_MAX_ENTRANTS];
    double *wins_going_first;
} round_robin;

static talus_status prepare_entrant(size_t index, void *state, talus_ctx *ctx)
{
    round_robin *work = state;
    return talus_pigs_strategy_new(&work->strategies[index], work->game,
                                   work->texts[index], NULL, ctx);
}

static talus_status play_pairing(size_t index, void *state, talus_ctx *ctx)
{
    const round_robin *work = state;
    size_t a = index / work->count;
    size_t b = index % work->count;
    if (a > b) {
        return TALUS_OK;
    }
    if (work->responds[b]) {
        a = b;
        b = index / work->count;
    }
    talus_pigs_strategy *response = NULL;
    talus_status status = TALUS_OK;
    if (work->responds[a] && work->strategies[b]->kind != TALUS_PIGS_OPTIMAL) {
        status = talus_pigs_strategy_answering(&response, work->strategies[b], ctx);
    }
    talus_pigs_comparison match = {NAN, NAN, NAN, NAN};
    if (status == TALUS_OK && a != b) {
        status = talus_pigs_compare(&match, response ? response : work->strategies[a],
                                    work->strategies[b], ctx);
    }
    if (status == TALUS_ERR_LIMIT) {
        talus_place_message(ctx, "entrants %zu and %zu", a + 1, b + 1);
    }
    work->wins_going_first[a * work->count + b] = match.wins_going_first;
    work->wins_going_first[b * work->count + a] = 1 - match.wins_going_second;
    talus_pigs_strategy_free(response);
    return status;
}

talus_status talus_pigs_tournament(double *wins_going_first, const talus_pigs_game *game,
                                   const char *const *strategies, size_t count,
                                   talus_ctx *ctx)
{
    if (count < 2 || count > TALUS_PIGS_MAX_ENTRANTS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "a tournament takes 2 to %d strategies, not %zu",
                          TALUS_PIGS_MAX_ENTRANTS, count);
    }
    round_robin work = {
        .game = game,
        .texts = strategies,
        .count = count,
        .wins_going_first = wins_going_first,
    };
    talus_status status = talus_pigs_game_check(game, ctx);
    for (size_t i = 0; status == TALUS_OK && i < count; i++) {
        talus_pigs_recipe read;
        status = talus_pigs_recipe_parse(&read, strategies[i], ctx);
        work.responds[i] = status == TALUS_OK && read.kind == TALUS_PIGS_BEST_RESPONSE;
    }
    TALUS_THEN(status, talus_check_memory(8.0 * (double)count * game->goal * game->goal,
                                          "this tournament", ctx));
    TALUS_THEN(status, talus_run_jobs(prepare_entrant, &work, count,
                                      "Working out strategies", ctx));
    TALUS_THEN(status,
               talus_run_jobs(play_pairing, &work, count * count, "Playing", ctx));
    for (size_t i = 0; i < count; i++) {
        talus_pigs_strategy_free(work.strategies[i]);
    }
    return status;
}
