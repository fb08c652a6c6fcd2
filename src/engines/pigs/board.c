/* Side 0's chances, for fixed plans or for the best that it can find. */
#include "engines/pigs/board.h"

#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/cpu.h"
#include "engines/pigs/fixed_point.h"

typedef double two_lanes TALUS_VECTOR(16) __attribute__((aligned(8), may_alias));

/* A turn is worth `settled` + `busts` * (the chance after a bust) to side 0. */
typedef struct {
    double settled;
    double busts;
    double moves; /* 1 - busts, but precise when that is tiny */
} turn_form;

typedef struct {
    talus_pigs_board *board;
    talus_pigs_strategy *response; /* side 0, if its plans are to be chosen */
    const double *wiped;           /* [side][them]: guesses at the cells of score 0 */
    talus_pigs_margins margins;
} pass;

talus_status talus_pigs_check_same_game(const talus_pigs_strategy *one,
                                        const talus_pigs_strategy *other, talus_ctx *ctx)
{
    const talus_pigs_game *a = &one->game;
    const talus_pigs_game *b = &other->game;
    bool same = a->goal == b->goal && a->score_count == b->score_count &&
                a->bust == b->bust && a->lose_everything == b->lose_everything;
    for (size_t k = 0; same && k < a->score_count; k++) {
        same = a->scores[k].points == b->scores[k].points &&
               a->scores[k].chance == b->scores[k].chance;
    }
    return same ? TALUS_OK
                : talus_fail(ctx, TALUS_ERR_INPUT,
                             "the two strategies were made for different games");
}

talus_status talus_pigs_board_init(talus_pigs_board *board, const talus_pigs_strategy *a,
                                   const talus_pigs_strategy *b, talus_ctx *ctx)
{
    const unsigned goal = a->game.goal;
    *board = (talus_pigs_board){
        .sides = {a, b},
        .goal = goal,
        .row_length = goal + talus_pigs_widest(&a->game) + TALUS_PIGS_LANES,
    };
    const size_t count = 2 * board->row_length * goal;
    TALUS_TRY(talus_pigs_check_same_game(a, b, ctx));
    TALUS_TRY(talus_check_memory((double)count * sizeof(double), "this match", ctx));
    board->cells = calloc(count, sizeof(double));
    return board->cells ? TALUS_OK : talus_fail_memory(ctx, "this match");
}

void talus_pigs_board_clear(talus_pigs_board *board)
{
    free(board->cells);
    board->cells = NULL;
}

TALUS_ALWAYS_INLINE turn_form form_of(const pass *work, unsigned side, unsigned me,
                                      unsigned them)
{
    const talus_pigs_strategy *strategy = work->board->sides[side];
    const talus_pigs_plan *plan = talus_pigs_plan_at(strategy, me, them);
    const double *chances = strategy->chances + plan->held_at;
    const double *held = talus_pigs_row(work->board, side, them) + me + plan->first;
    two_lanes low = {0, 0};
    two_lanes high = {0, 0};
    for (unsigned m = 0; m < plan->count; m += TALUS_PIGS_LANES) {
        low += *(const two_lanes *)(chances + m) * *(const two_lanes *)(held + m);
        high +=
            *(const two_lanes *)(chances + m + 2) * *(const two_lanes *)(held + m + 2);
    }
    low += high;
    const double wiped = work->wiped[side * work->board->goal + them];
    return (turn_form){low[0] + low[1] + plan->wipes * wiped, plan->busts,
                       plan->holds + plan->wipes};
}

/* Side 0's chance when `first` is about to be played, and `second` after a bust. */
TALUS_ALWAYS_INLINE double chance_before(turn_form first, turn_form second)
{
    return (first.settled + first.busts * second.settled) /
           (first.moves + first.busts * second.moves);
}

/* Policy iteration on one turn: after the first round, each raises my chance. */
static talus_status choose_plan(pass *work, unsigned me, unsigned them, turn_form theirs,
                                talus_ctx *ctx)
{
    talus_pigs_strategy *response = work->response;
    const talus_pigs_game *game = &response->game;
    const double *held = talus_pigs_row(work->board, 0, them) + me;
    uint32_t *plan = &response->plan_at[(size_t)them * game->goal + me];
    double after_bust = held[1];
    for (unsigned round = 0;; round++) {
        talus_pigs_stakes stakes = {
            .need = game->goal - me,
            .held = held,
            .ending = game->bust * after_bust + game->lose_everything * work->wiped[them],
        };
        stakes.sure_hold = talus_pigs_sure_hold(&work->margins, game, me, stakes.ending);
        double rolled[TALUS_PIGS_MAX_GOAL];
        uint64_t choices[TALUS_PIGS_MAX_WORDS];
        talus_pigs_best_turn(rolled, choices, game, &stakes);
        const uint32_t before = *plan;
        const talus_status status =
            talus_pigs_plan_find(plan, response, choices, stakes.need, ctx);
        if (status != TALUS_OK || (round > 0 && *plan == before)) {
            return status;
        }
        const double improved = chance_before(theirs, form_of(work, 0, me, them));
        if (round > 0 && !(improved > after_bust)) {
            return TALUS_OK;
        }
        after_bust = improved;
    }
}

static talus_status fill_row(pass *work, unsigned them, talus_ctx *ctx)
{
    const talus_pigs_board *board = work->board;
    double *held = talus_pigs_row(board, 0, them);
    for (unsigned me = board->goal; me-- > 0;) {
        const turn_form theirs = form_of(work, 1, them, me);
        if (work->response) {
            TALUS_TRY(choose_plan(work, me, them, theirs, ctx));
        }
        const turn_form mine = form_of(work, 0, me, them);
        if (!(mine.moves + theirs.moves > 1e-290)) {
            return talus_pigs_fail_endless(ctx);
        }
        held[me] = chance_before(theirs, mine);
        talus_pigs_row(board, 1, me)[them] = mine.settled + mine.busts * held[me];
        if (work->response) {
            talus_pigs_extend_margins(&work->margins, &work->response->game, held, me);
        }
    }
    return talus_poll(ctx);
}

static talus_status make_pass(double *image, const double *wiped, void *state,
                              talus_ctx *ctx)
{
    pass *work = state;
    const unsigned goal = work->board->goal;
    work->wiped = wiped;
    talus_status status = TALUS_OK;
    for (unsigned them = goal; status == TALUS_OK && them-- > 0;) {
        talus_progress(ctx,
                       work->response ? "Finding the best response" : "Valuing the match",
                       1 - (double)them / goal);
        status = fill_row(work, them, ctx);
    }
    work->wiped = NULL;
    for (unsigned row = 0; row < 2 * goal; row++) {
        image[row] = talus_pigs_row(work->board, row / goal, row % goal)[0];
    }
    return status;
}

static void offer_prize(const talus_pigs_board *board)
{
    for (unsigned them = 0; them < board->goal; them++) {
        double *row = talus_pigs_row(board, 0, them);
        for (size_t score = board->goal; score < board->row_length; score++) {
            row[score] = 1;
        }
    }
}

/* `change` is how far the last pass moved the chances after losing everything. */
static talus_status converge(double *change, pass *work, talus_ctx *ctx)
{
    const unsigned goal = work->board->goal;
    double wiped[2 * TALUS_PIGS_MAX_GOAL];
    for (unsigned them = 0; them < goal; them++) {
        wiped[them] = 0.5 * (goal - them) / goal;
        wiped[goal + them] = 1 - wiped[them];
    }
    const bool one_pass = work->board->sides[0]->game.lose_everything == 0;
    const talus_pigs_iteration iteration = {
        .pass = make_pass,
        .state = work,
        .size = 2 * goal,
        .high = 1,
        .tolerance = 2e-14,
        .most_passes = one_pass ? 1 : 300,
    };
    offer_prize(work->board);
    const talus_status status = talus_pigs_fixed_point(change, wiped, &iteration, ctx);
    if (one_pass) {
        *change = 0;
    }
    return status;
}

/* With no prize at the goal and 1 for losing everything, a pass gives the chance of that.
 */
static talus_status least_chance_to_finish(double *least, pass *work, talus_ctx *ctx)
{
    double ones[2 * TALUS_PIGS_MAX_GOAL] = {0};
    double someone_is_wiped[2 * TALUS_PIGS_MAX_GOAL];
    const unsigned count = 2 * work->board->goal;
    for (unsigned i = 0; i < count; i++) {
        ones[i] = 1;
    }
    const talus_status status = make_pass(someone_is_wiped, ones, work, ctx);
    for (unsigned i = 0; i < count; i++) {
        *least = fmin(*least, 1 - someone_is_wiped[i]);
    }
    return status;
}

talus_status talus_pigs_board_evaluate(talus_pigs_board *board, talus_ctx *ctx)
{
    pass work = {.board = board};
    double finishes = 1;
    talus_status status = TALUS_OK;
    if (board->sides[0]->game.lose_everything > 0) {
        status = least_chance_to_finish(&finishes, &work, ctx);
    }
    /* A pass contracts by that chance, so the error is at most its change divided by it.
     */
    double change = 1;
    if (status == TALUS_OK && finishes > 1e-6) {
        status = converge(&change, &work, ctx);
    }
    if (status == TALUS_OK && !(change <= 1e-9 * finishes)) {
        return talus_pigs_fail_endless(ctx);
    }
    return status;
}

talus_status talus_pigs_plan_response(talus_pigs_strategy *response,
                                      const talus_pigs_strategy *opponent, talus_ctx *ctx)
{
    talus_pigs_board board;
    talus_status status = talus_pigs_board_init(&board, response, opponent, ctx);
    double change = 0;
    if (status == TALUS_OK) {
        pass work = {.board = &board, .response = response};
        status = converge(&change, &work, ctx);
    }
    talus_pigs_board_clear(&board);
    return status == TALUS_OK && !(change <= 1e-12) ? talus_pigs_fail_endless(ctx)
                                                    : status;
}
