/*
 * Games in which each turn fills one box. A sheet is the boxes filled, the upper points
 * and whether an extra is earned. Sheets are solved from the fullest to the empty one.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/jobs.h"
#include "engines/dice/box_turn.h"
#include "engines/dice/state.h"

enum {
    SHEETS_A_JOB = 16
};

double talus_dice_sheet_worth(const talus_dice_solver *solver, talus_dice_sheet sheet)
{
    const double worth = solver->values[index_of(solver->box_plan, sheet)];
    return worth > 0 ? worth - 1 : NAN;
}

static void list_prizes(box_plan *plan, const talus_dice_rulebook *book)
{
    const talus_dice_hands *hands = &book->hands;
    const size_t boxes = book->rules.box_count;
    uint32_t prize_count = 1; /* the first only marks where the scorers begin */
    uint32_t count = 0;
    plan->prize_ends[0] = prize_count;
    for (size_t box = 0; box < boxes; box++) {
        for (int32_t points = 0, next = 0; next != INT32_MAX; points = next) {
            next = INT32_MAX;
            for (size_t hand = hands->first[book->rules.game.dice]; hand < hands->count;
                 hand++) {
                const int32_t own = book->set_points[hand * boxes + box];
                next = own > points ? talus_dice_least(next, own) : next;
                if (own == points && points > 0) {
                    plan->scorers[count++] = (uint32_t)hand * LANES;
                }
            }
            if (points > 0) {
                plan->prizes[prize_count++] = (prize){points, count};
            }
        }
        plan->prize_ends[box + 1] = prize_count;
    }
}

static void list_subsets(uint32_t *minus, const talus_dice_hands *hands, unsigned dice)
{
    for (unsigned size = 1; size <= dice; size++) {
        for (unsigned unlike = 1; unlike <= size; unlike++) {
            uint32_t *run = minus;
            minus += 2;
            run[0] = unlike;
            run[1] = 0;
            for (size_t set = hands->first[size]; set < hands->first[size + 1]; set++) {
                const uint8_t *faces = hands->sets[set].faces;
                unsigned count = 0;
                minus[0] = (uint32_t)set * LANES;
                for (unsigned die = 0; die < size; die++) {
                    const uint32_t rest = ((1U << size) - 1) ^ 1U << die;
                    count += die == 0 || faces[die] != faces[die - 1];
                    minus[count] =
                        (uint32_t)talus_dice_set_of(hands, faces, rest) * LANES;
                }
                run[1] += count == unlike;
                minus += count == unlike ? count + 1 : 0;
            }
        }
    }
    *minus = 0;
}

talus_status talus_dice_plan_boxes(talus_dice_solver *solver, talus_ctx *ctx)
{
    const talus_dice_rulebook *book = talus_dice_book(solver->rules);
    const talus_dice_settings *game = &book->rules.game;
    const talus_dice_hands *hands = &book->hands;
    const size_t scores = hands->count * book->rules.box_count + 1;
    const size_t links = hands->count * hands->face_count;
    box_plan *plan =
        calloc(1, sizeof *plan + scores * sizeof(prize) +
                      (scores + 2 * links + hands->count + 100) * sizeof(uint32_t));
    if (!plan) {
        return talus_fail_memory(ctx, "the game");
    }
    solver->box_plan = plan;
    plan->flags = game->extra > 0 ? 2 : 1;
    plan->uppers = (size_t)game->bonus_at + 1;
    plan->prizes = (prize *)(void *)(plan + 1);
    plan->scorers = (uint32_t *)(void *)(plan->prizes + scores);
    plan->plus = plan->scorers + scores;
    plan->minus = plan->plus + links;
    for (size_t i = 0; i < hands->first[game->dice] * hands->face_count; i++) {
        plan->plus[i] = (uint32_t)hands->plus[i] * LANES;
    }
    list_prizes(plan, book);
    list_subsets(plan->minus, hands, (unsigned)game->dice);
    solver->value_count =
        ((size_t)1 << book->rules.box_count) * plan->flags * plan->uppers;
    solver->size.positions = (double)solver->value_count;
    solver->size.steps = solver->size.positions * (double)links * game->rolls;
    return TALUS_OK;
}

/* Marks the sums that these upper boxes can hold. A sum stops at the bonus's. */
static void list_sums(bool *occurs, const talus_dice_solver *solver, uint32_t boxes)
{
    const box_plan *plan = solver->box_plan;
    const int32_t needed = solver->rules->game.bonus_at;
    memset(occurs, 0, plan->uppers);
    occurs[0] = true;
    for (; boxes != 0; boxes &= boxes - 1) {
        const unsigned box = talus_lowest_bit(boxes);
        const prize *first = plan->prizes + plan->prize_ends[box];
        const prize *end = plan->prizes + plan->prize_ends[box + 1];
        for (int32_t upper = needed; upper-- > 0;) {
            for (const prize *won = first; occurs[upper] && won < end; won++) {
                occurs[talus_dice_least(upper + won->points, needed)] = true;
            }
        }
    }
}

/*
 * The upper points to solve for. Two totals are worth the same if the open boxes can add
 * no sum that earns the bonus for only one of them.
 */
typedef struct {
    uint32_t boxes; /* the upper ones filled */
    size_t count;
    uint16_t of[MOST_UPPER];
    bool occurs[MOST_UPPER];
    uint16_t twins[MOST_UPPER]; /* for each that occurs, the one that is solved */
} upper_list;

static void choose_uppers(upper_list *list, const talus_dice_solver *solver,
                          uint32_t boxes)
{
    const int32_t needed = solver->rules->game.bonus_at;
    bool can_add[MOST_UPPER];
    list_sums(list->occurs, solver, boxes);
    list_sums(can_add, solver, talus_dice_book(solver->rules)->upper_boxes & ~boxes);
    list->boxes = boxes;
    list->count = 0;
    bool is_new = true;
    for (int32_t upper = 0; upper <= needed; upper++) {
        is_new |= can_add[needed - upper];
        /* With the bonus earned, play is as it is with the bonus out of reach. */
        const bool is_as_none = upper > 0 && upper == needed && !can_add[needed];
        if (list->occurs[upper] && is_new && !is_as_none) {
            list->of[list->count++] = (uint16_t)upper;
            is_new = false;
        }
        list->twins[upper] = is_as_none ? 0 : list->of[list->count - 1];
    }
}

static talus_status solve_sheets(const talus_dice_solver *solver, talus_dice_sheet sheet,
                                 const upper_list *list, talus_dice_lanes *room,
                                 talus_ctx *ctx)
{
    const talus_dice_settings *game = &solver->rules->game;
    double *values = solver->values + index_of(solver->box_plan, sheet);
    box_turn turn = {.solver = solver, .sheet = sheet, .throws = (unsigned)game->rolls};
    for (size_t first = 0; first < list->count; first += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            turn.uppers[lane] = first + lane < list->count ? list->of[first + lane] : 0;
        }
        TALUS_TRY(talus_dice_box_turn_run(&turn, room, ctx));
        for (size_t lane = 0; lane < LANES; lane++) {
            values[turn.uppers[lane]] = room->values[lane];
        }
    }
    for (int32_t upper = 1; upper <= game->bonus_at; upper++) {
        const bool gains = upper == game->bonus_at && list->twins[upper] != upper;
        values[upper] = list->occurs[upper]
                            ? values[list->twins[upper]] + (gains ? game->bonus : 0)
                            : 0;
    }
    return TALUS_OK;
}

/* The sheets with one number of boxes filled, which depend only on fuller ones. */
typedef struct {
    const talus_dice_solver *solver;
    uint32_t *sheets; /* those with the same upper boxes are together */
    size_t count;
    talus_dice_lanes rooms[TALUS_MAX_THREADS];
} layer;

static talus_status solve_part(size_t part, void *state, talus_ctx *ctx)
{
    layer *work = state;
    const talus_dice_rulebook *book = talus_dice_book(work->solver->rules);
    upper_list list = {.boxes = UINT32_MAX};
    for (size_t i = part * SHEETS_A_JOB; i < work->count && i < (part + 1) * SHEETS_A_JOB;
         i++) {
        const uint32_t used = work->sheets[i];
        if ((used & book->upper_boxes) != list.boxes) {
            choose_uppers(&list, work->solver, used & book->upper_boxes);
        }
        const bool may_have_extra =
            book->rules.game.extra > 0 && used >> book->alike_box & 1;
        for (int extra = 0; extra <= may_have_extra; extra++) {
            TALUS_TRY(solve_sheets(work->solver, (talus_dice_sheet){used, 0, extra},
                                   &list, &work->rooms[talus_job_thread()], ctx));
        }
    }
    return TALUS_OK;
}

static void list_layer(layer *work, unsigned filled)
{
    const talus_dice_rulebook *book = talus_dice_book(work->solver->rules);
    const uint32_t lower_boxes = ((1U << book->rules.box_count) - 1) & ~book->upper_boxes;
    work->count = 0;
    uint32_t upper = 0;
    do {
        uint32_t lower = 0;
        do {
            work->sheets[work->count] = upper | lower;
            work->count += talus_bit_count(upper | lower) == filled;
            lower = (lower - lower_boxes) & lower_boxes; /* the next subset */
        } while (lower != 0);
        upper = (upper - book->upper_boxes) & book->upper_boxes;
    } while (upper != 0);
}

talus_status talus_dice_solve_boxes(talus_dice_solver *solver, talus_ctx *ctx)
{
    const box_plan *plan = solver->box_plan;
    const unsigned boxes = (unsigned)solver->rules->box_count;
    const size_t sheets = (size_t)1 << boxes;
    layer *work = calloc(1, sizeof *work + sheets * sizeof *work->sheets);
    if (!work) {
        return talus_fail_memory(ctx, "the game");
    }
    work->solver = solver;
    work->sheets = (uint32_t *)(void *)(work + 1);
    double *full = solver->values + (sheets - 1) * plan->flags * plan->uppers;
    for (size_t i = 0; i < plan->flags * plan->uppers; i++) {
        full[i] = 1 + ((i + 1) % plan->uppers == 0 ? solver->rules->game.bonus : 0);
    }
    talus_status status = TALUS_OK;
    size_t done = 0;
    for (unsigned filled = boxes; status == TALUS_OK && filled-- > 0;) {
        list_layer(work, filled);
        status = talus_run_jobs(
            solve_part, work, (work->count + SHEETS_A_JOB - 1) / SHEETS_A_JOB, NULL, ctx);
        done += work->count;
        talus_progress(ctx, TALUS_DICE_STAGE, (double)done / (double)sheets);
    }
    for (size_t thread = 0; thread < TALUS_MAX_THREADS; thread++) {
        free(work->rooms[thread].block);
    }
    free(work);
    return status;
}

talus_status talus_dice_advise_boxes(talus_dice_advice *advice,
                                     talus_dice_adviser *adviser,
                                     const talus_dice_state *state, talus_ctx *ctx)
{
    const talus_dice_solver *solver = adviser->solver;
    const talus_dice_rulebook *book = talus_dice_book(solver->rules);
    const talus_dice_settings *game = &book->rules.game;
    const talus_dice_sheet sheet = state->sheets[state->standing.mover];
    if (isnan(talus_dice_sheet_worth(solver, sheet))) {
        return talus_fail(ctx, TALUS_ERR_INPUT,
                          "the upper boxes filled cannot add up to %u",
                          (unsigned)sheet.upper);
    }
    const double so_far = state->standing.scores[state->standing.mover] -
                          (sheet.upper >= game->bonus_at ? game->bonus : 0);
    box_turn turn = {.solver = solver,
                     .sheet = {sheet.used, 0, sheet.has_extra},
                     .uppers = {sheet.upper},
                     .throws = (unsigned)game->rolls - state->rolls,
                     .wants_keeps = true};
    if (turn.throws > 0) {
        TALUS_TRY(talus_dice_box_turn_run(&turn, &adviser->room, ctx));
        advice->value =
            so_far + adviser->room.values[talus_dice_shown_set(state) * LANES] - 1;
    }
    for (size_t i = 0; i < advice->count; i++) {
        const talus_dice_choice choice = advice->choices[i];
        if (choice.action == TALUS_DICE_FILL) {
            talus_dice_sheet after = sheet;
            const int32_t points = talus_dice_fill_box(
                &after, book, talus_dice_shown_set(state), choice.what);
            advice->values[i] = so_far + points + talus_dice_sheet_worth(solver, after);
        } else {
            const size_t kept =
                talus_dice_set_of(&book->hands, state->shown, choice.what);
            advice->values[i] = so_far + adviser->room.values[kept * LANES] - 1;
        }
    }
    return TALUS_OK;
}
