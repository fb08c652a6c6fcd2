/*
 * A match followed forwards: how long it lasts, which positions it visits, and what each
 * choice there costs. Here a board's cells hold chances of arriving, not of winning.
 */
#include <talus/pigs/match.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"
#include "engines/pigs/board.h"
#include "engines/pigs/fixed_point.h"

/* Adds to the board where `chance` of playing this turn leads by a hold. */
static void spread_holds(const talus_pigs_board *board, unsigned side, unsigned me,
                         unsigned them, double chance)
{
    const talus_pigs_strategy *strategy = board->sides[side];
    const talus_pigs_plan *plan = talus_pigs_plan_at(strategy, me, them);
    const double *restrict chances = strategy->chances + plan->held_at;
    double *restrict arrivals = talus_pigs_row(board, side, them) + me + plan->first;
    for (size_t m = 0; m < plan->count; m += TALUS_PIGS_LANES) {
        for (size_t lane = 0; lane < TALUS_PIGS_LANES; lane++) {
            arrivals[m + lane] += chance * chances[m + lane];
        }
    }
}

static void empty_side(const talus_pigs_board *board, unsigned side)
{
    memset(talus_pigs_row(board, side, 0), 0,
           board->goal * board->row_length * sizeof(double));
}

/* Plays one turn of `side` from where the other left off. Returns the chance it wins. */
static double play_turn(const talus_pigs_board *board, unsigned side)
{
    empty_side(board, side);
    for (unsigned me = 0; me < board->goal; me++) {
        const double *waiting = talus_pigs_row(board, 1 - side, me);
        for (unsigned them = 0; them < board->goal; them++) {
            /* All that is dropped so, over the longest game, is under 1e-13. */
            if (waiting[them] > 1e-24) {
                const talus_pigs_plan *plan =
                    talus_pigs_plan_at(board->sides[side], me, them);
                spread_holds(board, side, me, them, waiting[them]);
                talus_pigs_row(board, side, them)[me] += waiting[them] * plan->busts;
                talus_pigs_row(board, side, them)[0] += waiting[them] * plan->wipes;
            }
        }
    }
    double wins = 0;
    for (unsigned them = 0; them < board->goal; them++) {
        for (size_t score = board->goal; score < board->row_length; score++) {
            wins += talus_pigs_row(board, side, them)[score];
        }
    }
    return wins;
}

talus_status talus_pigs_game_length(talus_pigs_distribution *turns,
                                    const talus_pigs_strategy *first,
                                    const talus_pigs_strategy *second, talus_ctx *ctx)
{
    /* A few sampled games foretell the refusal that following every game takes minutes to
     * reach. */
    TALUS_TRY(talus_pigs_check_same_game(first, second, ctx));
    if (talus_pigs_may_outlast(first, second, TALUS_PIGS_MAX_TURNS)) {
        return talus_pigs_fail_endless(ctx);
    }
    talus_pigs_board board;
    talus_status status = talus_pigs_board_init(&board, first, second, ctx);
    talus_pigs_distribution found = {
        .chances = calloc(TALUS_PIGS_MAX_TURNS + 1, sizeof(double)),
        .count = 1,
        .beyond = 1,
    };
    if (status == TALUS_OK && !found.chances) {
        status = talus_fail_memory(ctx, "the lengths of a game");
    }
    if (status == TALUS_OK) {
        talus_pigs_row(&board, 1, 0)[0] = 1;
    }
    while (status == TALUS_OK && found.beyond > 1e-12 &&
           found.count <= TALUS_PIGS_MAX_TURNS) {
        const double ends = play_turn(&board, found.count % 2 == 0);
        found.mean += ends * (double)found.count;
        found.chances[found.count++] = ends;
        found.beyond = fmax(0, found.beyond - ends);
        talus_progress(ctx, "Following the game", log10(found.beyond + 1e-12) / -12);
        status = talus_poll(ctx);
    }
    if (status == TALUS_OK && found.beyond > 1e-9) {
        status = talus_pigs_fail_endless(ctx);
    }
    if (status == TALUS_OK) {
        *turns = found;
    } else {
        talus_pigs_distribution_clear(&found);
    }
    talus_pigs_board_clear(&board);
    return status;
}

talus_status talus_pigs_turn_scores(talus_pigs_distribution *points,
                                    const talus_pigs_game *game,
                                    const talus_pigs_strategy *strategy, unsigned me,
                                    unsigned them, talus_ctx *ctx)
{
    TALUS_TRY(talus_pigs_game_check(game, ctx));
    TALUS_TRY(talus_pigs_check_scores(&strategy->game, me, them, ctx));
    /* The strategy's own game has scores cut off at the goal; here they count in full. */
    const unsigned need = strategy->game.goal - me;
    talus_pigs_distribution found = {.count = need + talus_pigs_widest(game)};
    found.chances = calloc(found.count, sizeof(double));
    if (!found.chances) {
        return talus_fail_memory(ctx, "the scores of a turn");
    }
    talus_pigs_course course;
    talus_pigs_follow_strategy(&course, strategy, me, them);
    for (unsigned total = 0; total < course.end && total < need; total++) {
        found.chances[total] = course.held[total];
        for (size_t k = 0; k < game->score_count; k++) {
            const unsigned next = total + game->scores[k].points;
            if (next >= need) {
                found.chances[next] += course.rolled[total] * game->scores[k].chance;
            }
        }
    }
    found.chances[0] = course.rolls * (game->bust + game->lose_everything);
    while (found.count > 1 && found.chances[found.count - 1] == 0) {
        found.count--;
    }
    for (size_t total = 0; total < found.count; total++) {
        found.mean += found.chances[total] * (double)total;
    }
    *points = found;
    return TALUS_OK;
}

void talus_pigs_distribution_clear(talus_pigs_distribution *distribution)
{
    free(distribution->chances);
    *distribution = (talus_pigs_distribution){0};
}

/*
 * One pass upwards. Afterwards cell [side][them][score] is the expected number of turns
 * that `side` ends there, given `wiped`, the number that it ends by losing everything.
 */
static talus_status count_visits(double *image, const double *wiped, void *state,
                                 talus_ctx *ctx)
{
    const talus_pigs_board *board = state;
    const unsigned goal = board->goal;
    for (unsigned side = 0; side < 2; side++) {
        empty_side(board, side);
        for (unsigned them = 0; them < goal; them++) {
            /* A coin decides who starts. */
            talus_pigs_row(board, side, them)[0] =
                wiped[side * goal + them] + 0.5 * (them == 0);
            image[side * goal + them] = 0;
        }
    }
    for (unsigned b = 0; b < goal && !talus_cancelled(ctx); b++) {
        for (unsigned a = 0; a < goal; a++) {
            const talus_pigs_plan *of_a = talus_pigs_plan_at(board->sides[0], a, b);
            const talus_pigs_plan *of_b = talus_pigs_plan_at(board->sides[1], b, a);
            double *a_moves = &talus_pigs_row(board, 1, a)[b];
            double *b_moves = &talus_pigs_row(board, 0, b)[a];
            *a_moves =
                (*a_moves + of_b->busts * *b_moves) /
                (of_a->holds + of_a->wipes + of_a->busts * (of_b->holds + of_b->wipes));
            *b_moves += of_a->busts * *a_moves;
            spread_holds(board, 0, a, b, *a_moves);
            spread_holds(board, 1, b, a, *b_moves);
            image[b] += of_a->wipes * *a_moves;
            image[goal + a] += of_b->wipes * *b_moves;
        }
    }
    return talus_poll(ctx);
}

static talus_status count_all_visits(talus_pigs_board *board, talus_ctx *ctx)
{
    double wiped[2 * TALUS_PIGS_MAX_GOAL] = {0};
    const talus_pigs_iteration iteration = {
        .pass = count_visits,
        .state = board,
        .size = 2 * board->goal,
        .high = INFINITY,
        .tolerance = 1e-13,
        .most_passes = 300,
    };
    double change = 0;
    const talus_status status = talus_pigs_fixed_point(&change, wiped, &iteration, ctx);
    return status == TALUS_OK && !(change <= 1e-9) ? talus_pigs_fail_endless(ctx)
                                                   : status;
}

static void add_mistake(talus_pigs_leak *leak, talus_pigs_position position, double cost)
{
    leak->cost += cost;
    if (cost > leak->worst_cost) {
        leak->worst_cost = cost;
        leak->worst = position;
    }
}

/* `best` holds the chances of the best response, and `visits` those of the strategy. */
static void review_turn(talus_pigs_review *review, const talus_pigs_board *best,
                        const talus_pigs_board *visits, const talus_pigs_margins *margins,
                        unsigned me, unsigned them)
{
    const double turns = talus_pigs_row(visits, 1, me)[them];
    if (turns < 1e-20) {
        return;
    }
    const talus_pigs_game *game = &visits->sides[0]->game;
    const double *row = talus_pigs_row(best, 0, them);
    talus_pigs_stakes stakes = {
        .need = game->goal - me,
        .held = row + me,
        .ending = game->bust * row[me] + game->lose_everything * row[0],
    };
    talus_pigs_course course;
    talus_pigs_follow_strategy(&course, visits->sides[0], me, them);
    const unsigned reached = course.end < stakes.need ? course.end : stakes.need;
    const unsigned sure_hold = talus_pigs_sure_hold(margins, game, me, stakes.ending);
    stakes.sure_hold = sure_hold > reached ? sure_hold : reached;
    double rolled[TALUS_PIGS_MAX_GOAL];
    uint64_t choices[TALUS_PIGS_MAX_WORDS];
    talus_pigs_best_turn(rolled, choices, game, &stakes);
    talus_pigs_leak *leaks = review->leaks[me * TALUS_PIGS_BANDS / game->goal]
                                          [them * TALUS_PIGS_BANDS / game->goal];
    for (unsigned total = 1; total < reached; total++) {
        const double gain = rolled[total] - stakes.held[total];
        const bool should_roll = gain > 0;
        const double wrong = should_roll ? course.held[total] : course.rolled[total];
        const double cost = fabs(gain) > 1e-13 ? turns * wrong * fabs(gain) : 0;
        add_mistake(
            &leaks[should_roll ? TALUS_PIGS_HOLDS_TOO_SOON : TALUS_PIGS_ROLLS_TOO_LONG],
            (talus_pigs_position){.me = me, .them = them, .turn = total}, cost);
        review->cost += cost;
    }
}

/*
 * What a strategy loses beside the best response is the sum, over the choices that it
 * meets, of their cost when the best response takes over afterwards.
 */
talus_status talus_pigs_review_strategy(talus_pigs_review *review,
                                        const talus_pigs_strategy *a,
                                        const talus_pigs_strategy *b, talus_ctx *ctx)
{
    talus_pigs_strategy *response = NULL;
    talus_pigs_board best = {0};
    talus_pigs_board visits;
    talus_status status = talus_pigs_board_init(&visits, a, b, ctx);
    TALUS_THEN(status, count_all_visits(&visits, ctx));
    TALUS_THEN(status, talus_pigs_strategy_answering(&response, b, ctx));
    TALUS_THEN(status, talus_pigs_board_init(&best, response, b, ctx));
    TALUS_THEN(status, talus_pigs_board_evaluate(&best, ctx));
    talus_pigs_review found = {0};
    for (unsigned them = 0; status == TALUS_OK && them < best.goal; them++) {
        talus_pigs_margins margins;
        for (unsigned me = best.goal; me-- > 0;) {
            review_turn(&found, &best, &visits, &margins, me, them);
            talus_pigs_extend_margins(&margins, &a->game, talus_pigs_row(&best, 0, them),
                                      me);
        }
        talus_progress(ctx, "Pricing each choice", (double)them / best.goal);
        status = talus_poll(ctx);
    }
    if (status == TALUS_OK) {
        found.best_wins =
            (talus_pigs_row(&best, 0, 0)[0] + talus_pigs_row(&best, 1, 0)[0]) / 2;
        *review = found;
    }
    talus_pigs_board_clear(&best);
    talus_pigs_board_clear(&visits);
    talus_pigs_strategy_free(response);
    return status;
}
