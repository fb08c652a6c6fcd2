/*
 * Games in which each turn fills one box. A sheet is the boxes filled, the upper points
 * and whether an extra is earned; sheets that differ only in upper points share the
 * lanes. Within a turn, the worth of keeping a set of dice is the mean over one more die,
 * and that of a hand is the best of its subsets: both take one pass over the sets.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/context.h"
#include "base/jobs.h"
#include "engines/dice/solver.h"
#include "engines/dice/state.h"

enum {
    QUADS = 2,
    LANES = 4 * QUADS,
    MOST_UPPER = 501,
    SHEETS_A_JOB = 16
};

/* The hands that score the same in one box. */
typedef struct {
    int32_t points;
    uint32_t end; /* in `scorers` */
} prize;

/* Places are those of a set's first quad. */
typedef struct talus_dice_box_plan {
    size_t flags;  /* 2 where an extra can be earned */
    size_t uppers; /* the bonus's points, and one more */
    uint32_t prize_ends[TALUS_DICE_MAX_BOXES + 1];
    prize *prizes;
    uint16_t *scorers;
    uint16_t *plus;
    /*
     * Runs of sets with the same number of different faces: that number, the run's
     * length, and for each set its place and those of the sets with one die less. Then a
     * 0.
     */
    uint16_t *minus;
} box_plan;

static size_t index_of(const box_plan *plan, talus_dice_sheet sheet)
{
    return (sheet.used * plan->flags + sheet.has_extra) * plan->uppers + sheet.upper;
}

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
                    plan->scorers[count++] = (uint16_t)(hand * QUADS);
                }
            }
            if (points > 0) {
                plan->prizes[prize_count++] = (prize){points, count};
            }
        }
        plan->prize_ends[box + 1] = prize_count;
    }
}

static void list_subsets(uint16_t *minus, const talus_dice_hands *hands, unsigned dice)
{
    for (unsigned size = 1; size <= dice; size++) {
        for (unsigned unlike = 1; unlike <= size; unlike++) {
            uint16_t *run = minus;
            minus += 2;
            run[0] = (uint16_t)unlike;
            run[1] = 0;
            for (size_t set = hands->first[size]; set < hands->first[size + 1]; set++) {
                const uint8_t *faces = hands->sets[set].faces;
                unsigned count = 0;
                minus[0] = (uint16_t)(set * QUADS);
                for (unsigned die = 0; die < size; die++) {
                    const uint32_t rest = ((1U << size) - 1) ^ 1U << die;
                    count += die == 0 || faces[die] != faces[die - 1];
                    minus[count] =
                        (uint16_t)(talus_dice_set_of(hands, faces, rest) * QUADS);
                }
                run[1] = (uint16_t)(run[1] + (count == unlike));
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
                      (scores + 2 * links + hands->count + 100) * sizeof(uint16_t));
    if (!plan) {
        return talus_fail_memory(ctx, "the game");
    }
    solver->box_plan = plan;
    plan->flags = game->extra > 0 ? 2 : 1;
    plan->uppers = (size_t)game->bonus_at + 1;
    plan->prizes = (prize *)(void *)(plan + 1);
    plan->scorers = (uint16_t *)(void *)(plan->prizes + scores);
    plan->plus = plan->scorers + scores;
    plan->minus = plan->plus + links;
    list_prizes(plan, book);
    for (size_t link = 0; link < links; link++) {
        plan->plus[link] = (uint16_t)(hands->plus[link] * QUADS);
    }
    list_subsets(plan->minus, hands, (unsigned)game->dice);
    solver->value_count =
        ((size_t)1 << book->rules.box_count) * plan->flags * plan->uppers;
    solver->size.positions = (double)solver->value_count;
    solver->size.steps = solver->size.positions * (double)links * game->rolls;
    return TALUS_OK;
}

/* A turn of several sheets. The table holds each worth plus 1, so that 0 marks no sheet.
 */
typedef struct {
    const talus_dice_solver *solver;
    talus_dice_sheet sheet; /* with no upper points */
    uint16_t uppers[LANES];
    unsigned throws;
    bool wants_keeps; /* else only the worth of keeping nothing is set */
    talus_quad *sets;
} box_turn;

/* The worths of the sheets that `after` stands for, plus `points`. */
TALUS_ALWAYS_INLINE void gather(talus_quad *row, const box_turn *turn,
                                talus_dice_sheet after, int32_t points)
{
    const box_plan *plan = turn->solver->box_plan;
    const size_t rise = after.upper;
    after.upper = 0;
    const double *next = turn->solver->values + index_of(plan, after);
    TALUS_EACH(q, QUADS)
    {
        double lanes[4];
        TALUS_EACH(k, 4)
        {
            const size_t upper = turn->uppers[4 * q + k] + rise;
            lanes[k] = next[upper < plan->uppers ? upper : plan->uppers - 1];
        }
        row[q] = (talus_quad){lanes[0], lanes[1], lanes[2], lanes[3]} + (double)points;
    }
}

/* All the dice alike, where that has rules of its own. */
TALUS_ALWAYS_INLINE void score_alike(const box_turn *turn)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    for (size_t face = 0; face < book->hands.face_count; face++) {
        size_t hand = 0;
        for (int32_t die = 0; die < book->rules.game.dice; die++) {
            hand = book->hands.plus[hand * book->hands.face_count + face];
        }
        talus_quad best[QUADS] = {0};
        for (uint32_t open = talus_dice_open_boxes(book, turn->sheet.used, hand);
             open != 0; open &= open - 1) {
            talus_dice_sheet after = turn->sheet;
            const int32_t points =
                talus_dice_fill_box(&after, book, hand, talus_lowest_bit(open));
            talus_quad row[QUADS];
            gather(row, turn, after, points);
            TALUS_EACH(q, QUADS)
            {
                TALUS_RAISE(best[q], row[q]);
            }
        }
        TALUS_COPY(turn->sets + hand * QUADS, best, QUADS)
    }
}

/* Points in a box are never worse than none there, so each hand starts from the best 0.
 */
TALUS_ALWAYS_INLINE void score_hands(const box_turn *turn)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    const box_plan *plan = turn->solver->box_plan;
    talus_quad *sets = turn->sets;
    const uint32_t open = ~turn->sheet.used & ((1U << book->rules.box_count) - 1);
    talus_quad zeros[TALUS_DICE_MAX_BOXES][QUADS];
    talus_quad best[QUADS] = {0};
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        talus_dice_sheet after = turn->sheet;
        after.used |= 1U << box;
        gather(zeros[box], turn, after, 0);
        TALUS_EACH(q, QUADS)
        {
            TALUS_RAISE(best[q], zeros[box][q]);
        }
    }
    for (size_t hand = book->hands.first[book->rules.game.dice], end = book->hands.count;
         hand < end; hand++) {
        TALUS_COPY(sets + hand * QUADS, best, QUADS)
    }
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        const bool is_upper = book->upper_boxes >> box & 1;
        const bool earns_extra = plan->flags == 2 && (int)box == book->alike_box;
        for (const prize *won = plan->prizes + plan->prize_ends[box];
             won < plan->prizes + plan->prize_ends[box + 1]; won++) {
            talus_quad row[QUADS];
            TALUS_EACH(q, QUADS)
            {
                row[q] = zeros[box][q] + (double)won->points;
            }
            if (is_upper || earns_extra) {
                const talus_dice_sheet after = {
                    turn->sheet.used | 1U << box,
                    (uint16_t)(is_upper ? talus_dice_least(won->points, MOST_UPPER) : 0),
                    turn->sheet.has_extra || earns_extra};
                gather(row, turn, after, won->points);
            }
            for (const uint16_t *hand = plan->scorers + won[-1].end,
                                *end = plan->scorers + won->end;
                 hand < end; hand++) {
                TALUS_EACH(q, QUADS)
                {
                    TALUS_RAISE(sets[*hand + q], row[q]);
                }
            }
        }
    }
    if ((book->rules.game.extra || book->rules.game.joker) &&
        !(open >> book->alike_box & 1)) {
        score_alike(turn);
    }
}

TALUS_ALWAYS_INLINE void average_keeps(const box_turn *turn, size_t faces)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    const uint16_t *plus = turn->solver->box_plan->plus;
    talus_quad *sets = turn->sets;
    double chances[TALUS_PIGS_MAX_FACES];
    memcpy(chances, book->chances, faces * sizeof *chances);
    for (size_t set = book->hands.first[book->rules.game.dice]; set-- > 0;) {
        talus_quad sum[QUADS];
        TALUS_EACH(q, QUADS)
        {
            sum[q] = chances[0] * sets[plus[set * faces] + q];
        }
        TALUS_EACH(face, faces - 1)
        {
            const talus_quad *next = sets + plus[set * faces + face + 1];
            TALUS_EACH(q, QUADS)
            {
                sum[q] += chances[face + 1] * next[q];
            }
        }
        TALUS_COPY(sets + set * QUADS, sum, QUADS)
    }
}

TALUS_ALWAYS_INLINE const uint16_t *pick_in_run(talus_quad *sets, const uint16_t *run,
                                                size_t unlike)
{
    const uint16_t *places = run + 2;
    for (size_t left = run[1]; left > 0; left--, places += unlike + 1) {
        talus_quad best[QUADS];
        TALUS_COPY(best, sets + places[0], QUADS)
        TALUS_EACH(k, unlike)
        {
            const talus_quad *fewer = sets + places[k + 1];
            TALUS_EACH(q, QUADS)
            {
                TALUS_RAISE(best[q], fewer[q]);
            }
        }
        TALUS_COPY(sets + places[0], best, QUADS)
    }
    return places;
}

/* The common lengths are spelled out, so that their loops unroll. */
TALUS_ALWAYS_INLINE void pick_keeps(const box_turn *turn)
{
    for (const uint16_t *run = turn->solver->box_plan->minus; *run != 0;) {
        run = *run == 2   ? pick_in_run(turn->sets, run, 2)
              : *run == 3 ? pick_in_run(turn->sets, run, 3)
              : *run == 4 ? pick_in_run(turn->sets, run, 4)
                          : pick_in_run(turn->sets, run, *run);
    }
}

TALUS_ALWAYS_INLINE void play_turn_in_lanes(const box_turn *turn)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    const talus_dice_hands *hands = &book->hands;
    score_hands(turn);
    for (unsigned left = turn->throws; left > (turn->wants_keeps ? 0 : 1); left--) {
        if (hands->face_count == 6) {
            average_keeps(turn, 6);
        } else {
            average_keeps(turn, hands->face_count);
        }
        if (left > 1) {
            pick_keeps(turn);
        }
    }
    talus_quad sum[QUADS] = {0};
    for (size_t hand = hands->first[book->rules.game.dice];
         !turn->wants_keeps && hand < hands->count; hand++) {
        TALUS_EACH(q, QUADS)
        {
            sum[q] += hands->chances[hand] * turn->sets[hand * QUADS + q];
        }
    }
    if (!turn->wants_keeps) {
        TALUS_COPY(turn->sets, sum, QUADS)
    }
}

TALUS_TARGET_AVX2 static void play_turn_avx2(const box_turn *turn)
{
    play_turn_in_lanes(turn);
}

static talus_status play_turn(box_turn *turn, talus_dice_lanes *room, talus_ctx *ctx)
{
    if (!talus_dice_lanes_reserve(
            room, talus_dice_book(turn->solver->rules)->hands.count * LANES)) {
        return talus_fail_memory(ctx, "a turn");
    }
    turn->sets = (talus_quad *)(void *)room->values;
    if (talus_use_avx2(ctx)) {
        play_turn_avx2(turn);
    } else {
        play_turn_in_lanes(turn);
    }
    return TALUS_OK;
}

/* Which upper points the boxes filled can hold. Returns the most that the others can add.
 */
static int32_t list_uppers(bool *occurs, const talus_dice_solver *solver, uint32_t used)
{
    const talus_dice_rulebook *book = talus_dice_book(solver->rules);
    const box_plan *plan = solver->box_plan;
    const int32_t needed = book->rules.game.bonus_at;
    memset(occurs, 0, plan->uppers);
    occurs[0] = true;
    int32_t to_come = 0;
    for (uint32_t rest = book->upper_boxes; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        const prize *first = plan->prizes + plan->prize_ends[box];
        const prize *end = plan->prizes + plan->prize_ends[box + 1];
        to_come += used >> box & 1 || first == end ? 0 : end[-1].points;
        for (int32_t upper = needed; used >> box & 1 && upper-- > 0;) {
            for (const prize *won = first; occurs[upper] && won < end; won++) {
                occurs[talus_dice_least(upper + won->points, needed)] = true;
            }
        }
    }
    return to_come;
}

/* The upper points to solve for. All that can no longer earn the bonus are solved as 0.
 */
typedef struct {
    uint32_t boxes; /* the upper ones filled */
    int32_t hopeless;
    size_t count;
    uint16_t of[MOST_UPPER];
    bool occurs[MOST_UPPER];
} upper_list;

static void choose_uppers(upper_list *list, const talus_dice_solver *solver,
                          uint32_t boxes)
{
    list->boxes = boxes;
    list->hopeless =
        solver->rules->game.bonus_at - list_uppers(list->occurs, solver, boxes);
    list->count = 0;
    for (int32_t upper = 0; upper <= solver->rules->game.bonus_at; upper++) {
        if (list->occurs[upper] && (upper == 0 || upper >= list->hopeless)) {
            list->of[list->count++] = (uint16_t)upper;
        }
    }
}

static talus_status solve_sheets(const talus_dice_solver *solver, talus_dice_sheet sheet,
                                 const upper_list *list, talus_dice_lanes *room,
                                 talus_ctx *ctx)
{
    double *values = solver->values + index_of(solver->box_plan, sheet);
    box_turn turn = {
        .solver = solver, .sheet = sheet, .throws = (unsigned)solver->rules->game.rolls};
    for (size_t first = 0; first < list->count; first += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            turn.uppers[lane] = first + lane < list->count ? list->of[first + lane] : 0;
        }
        TALUS_TRY(play_turn(&turn, room, ctx));
        for (size_t lane = 0; lane < LANES; lane++) {
            values[turn.uppers[lane]] = room->values[lane];
        }
    }
    for (int32_t upper = 1; upper < list->hopeless; upper++) {
        values[upper] = list->occurs[upper] ? values[0] : 0;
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
        TALUS_TRY(play_turn(&turn, &adviser->room, ctx));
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
