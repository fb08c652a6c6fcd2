/*
 * The worth of keeping a set of dice is the mean over one more die, and that of a hand is
 * the best of its subsets: both take one pass over the sets.
 */
#include "engines/dice/box_turn.h"

#include <string.h>

#include "base/bits.h"
#include "base/context.h"

TALUS_ALWAYS_INLINE talus_dice_quad *row_at(double *sets, size_t place)
{
    return (talus_dice_quad *)(void *)(sets + place);
}

/* The worths of the sheets that `after` stands for, plus `points`. */
TALUS_ALWAYS_INLINE void gather(talus_dice_quad *row, const box_turn *turn,
                                talus_dice_sheet after, int32_t points)
{
    const box_plan *plan = turn->solver->box_plan;
    const size_t rise = after.upper;
    after.upper = 0;
    const double *next = turn->solver->values + index_of(plan, after);
    TALUS_DICE_EACH(q, QUADS)
    {
        double lanes[4];
        TALUS_DICE_EACH(k, 4)
        {
            const size_t upper = turn->uppers[4 * q + k] + rise;
            lanes[k] = next[upper < plan->uppers ? upper : plan->uppers - 1];
        }
        row[q] =
            (talus_dice_quad){lanes[0], lanes[1], lanes[2], lanes[3]} + (double)points;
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
        talus_dice_quad best[QUADS] = {0};
        for (uint32_t open = talus_dice_open_boxes(book, turn->sheet.used, hand);
             open != 0; open &= open - 1) {
            talus_dice_sheet after = turn->sheet;
            const int32_t points =
                talus_dice_fill_box(&after, book, hand, talus_lowest_bit(open));
            talus_dice_quad row[QUADS];
            gather(row, turn, after, points);
            TALUS_DICE_EACH(q, QUADS)
            {
                TALUS_DICE_RAISE(best[q], row[q]);
            }
        }
        TALUS_DICE_COPY(row_at(turn->sets, hand * LANES), best, QUADS)
    }
}

/* Points in a box are never worse than none there, so each hand starts from the best 0.
 */
TALUS_ALWAYS_INLINE void score_hands(const box_turn *turn)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    const box_plan *plan = turn->solver->box_plan;
    double *sets = turn->sets;
    const uint32_t open = ~turn->sheet.used & ((1U << book->rules.box_count) - 1);
    talus_dice_quad zeros[TALUS_DICE_MAX_BOXES][QUADS];
    talus_dice_quad best[QUADS] = {0};
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        talus_dice_sheet after = turn->sheet;
        after.used |= 1U << box;
        gather(zeros[box], turn, after, 0);
        TALUS_DICE_EACH(q, QUADS)
        {
            TALUS_DICE_RAISE(best[q], zeros[box][q]);
        }
    }
    for (size_t hand = book->hands.first[book->rules.game.dice], end = book->hands.count;
         hand < end; hand++) {
        TALUS_DICE_COPY(row_at(sets, hand * LANES), best, QUADS)
    }
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        const bool is_upper = book->upper_boxes >> box & 1;
        const bool earns_extra = plan->flags == 2 && (int)box == book->alike_box;
        for (const prize *won = plan->prizes + plan->prize_ends[box];
             won < plan->prizes + plan->prize_ends[box + 1]; won++) {
            talus_dice_quad row[QUADS];
            TALUS_DICE_EACH(q, QUADS)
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
            for (const uint32_t *hand = plan->scorers + won[-1].end,
                                *end = plan->scorers + won->end;
                 hand < end; hand++) {
                talus_dice_quad *own = row_at(sets, *hand);
                TALUS_DICE_EACH(q, QUADS)
                {
                    TALUS_DICE_RAISE(own[q], row[q]);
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
    const uint32_t *plus = turn->solver->box_plan->plus;
    double *sets = turn->sets;
    double chances[TALUS_PIGS_MAX_FACES];
    memcpy(chances, book->chances, faces * sizeof *chances);
    for (size_t set = book->hands.first[book->rules.game.dice]; set-- > 0;) {
        talus_dice_quad sum[QUADS];
        TALUS_DICE_EACH(q, QUADS)
        {
            sum[q] = chances[0] * row_at(sets, plus[set * faces])[q];
        }
        TALUS_DICE_EACH(face, faces - 1)
        {
            const talus_dice_quad *next = row_at(sets, plus[set * faces + face + 1]);
            TALUS_DICE_EACH(q, QUADS)
            {
                sum[q] += chances[face + 1] * next[q];
            }
        }
        TALUS_DICE_COPY(row_at(sets, set * LANES), sum, QUADS)
    }
}

TALUS_ALWAYS_INLINE const uint32_t *pick_in_run(double *sets, const uint32_t *run,
                                                size_t unlike)
{
    const uint32_t *places = run + 2;
    for (size_t left = run[1]; left > 0; left--, places += unlike + 1) {
        talus_dice_quad best[QUADS];
        talus_dice_quad *own = row_at(sets, places[0]);
        TALUS_DICE_COPY(best, own, QUADS)
        TALUS_DICE_EACH(k, unlike)
        {
            const talus_dice_quad *fewer = row_at(sets, places[k + 1]);
            TALUS_DICE_EACH(q, QUADS)
            {
                TALUS_DICE_RAISE(best[q], fewer[q]);
            }
        }
        TALUS_DICE_COPY(own, best, QUADS)
    }
    return places;
}

/* The common lengths are spelled out, so that their loops unroll. */
TALUS_ALWAYS_INLINE void pick_keeps(const box_turn *turn)
{
    for (const uint32_t *run = turn->solver->box_plan->minus; *run != 0;) {
        run = *run == 2   ? pick_in_run(turn->sets, run, 2)
              : *run == 3 ? pick_in_run(turn->sets, run, 3)
              : *run == 4 ? pick_in_run(turn->sets, run, 4)
                          : pick_in_run(turn->sets, run, *run);
    }
}

TALUS_ALWAYS_INLINE void play_turn(const box_turn *turn)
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
    talus_dice_quad sum[QUADS] = {0};
    for (size_t hand = hands->first[book->rules.game.dice];
         !turn->wants_keeps && hand < hands->count; hand++) {
        TALUS_DICE_EACH(q, QUADS)
        {
            sum[q] += hands->chances[hand] * row_at(turn->sets, hand * LANES)[q];
        }
    }
    if (!turn->wants_keeps) {
        TALUS_DICE_COPY(row_at(turn->sets, 0), sum, QUADS)
    }
}

TALUS_TARGET_AVX2 static void play_turn_avx2(const box_turn *turn)
{
    play_turn(turn);
}

talus_status talus_dice_box_turn_run(box_turn *turn, talus_dice_lanes *room,
                                     talus_ctx *ctx)
{
    if (!talus_dice_lanes_reserve(
            room, talus_dice_book(turn->solver->rules)->hands.count * LANES)) {
        return talus_fail_memory(ctx, "a turn");
    }
    turn->sets = room->values;
    if (talus_use_avx2(ctx)) {
        play_turn_avx2(turn);
    } else {
        play_turn(turn);
    }
    return TALUS_OK;
}
