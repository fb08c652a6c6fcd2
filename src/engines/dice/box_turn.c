/*
 * The worth of keeping a set of dice is the mean over one more die, and that of a hand is
 * the best of its subsets: both take one pass over the sets.
 */
#include "engines/dice/box_turn.h"

#include <string.h>

#include "base/bits.h"
#include "base/context.h"

/* The worths of the sheets that `after` stands for, plus `points`. */
TALUS_ALWAYS_INLINE void gather(talus_dice_quad *row, const box_turn *turn,
                                talus_dice_sheet after, int32_t points, size_t quads)
{
    const box_plan *plan = turn->solver->box_plan;
    const size_t rise = after.upper;
    after.upper = 0;
    const double *next = turn->solver->values + index_of(plan, after);
    TALUS_DICE_EACH(q, quads)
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
TALUS_ALWAYS_INLINE void score_alike(const box_turn *turn, size_t quads)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    for (size_t face = 0; face < book->hands.face_count; face++) {
        size_t hand = 0;
        for (int32_t die = 0; die < book->rules.game.dice; die++) {
            hand = book->hands.plus[hand * book->hands.face_count + face];
        }
        talus_dice_quad best[MOST_QUADS] = {0};
        for (uint32_t open = talus_dice_open_boxes(book, turn->sheet.used, hand);
             open != 0; open &= open - 1) {
            talus_dice_sheet after = turn->sheet;
            const int32_t points =
                talus_dice_fill_box(&after, book, hand, talus_lowest_bit(open));
            talus_dice_quad row[MOST_QUADS];
            gather(row, turn, after, points, quads);
            TALUS_DICE_EACH(q, quads)
            {
                TALUS_DICE_RAISE(best[q], row[q]);
            }
        }
        TALUS_DICE_COPY(turn->sets + hand * quads, best, quads)
    }
}

/* Points in a box are never worse than none there, so each hand starts from the best 0.
 */
TALUS_ALWAYS_INLINE void score_hands(const box_turn *turn, size_t quads)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    const box_plan *plan = turn->solver->box_plan;
    talus_dice_quad *sets = turn->sets;
    const uint32_t open = ~turn->sheet.used & ((1U << book->rules.box_count) - 1);
    talus_dice_quad zeros[TALUS_DICE_MAX_BOXES][MOST_QUADS];
    talus_dice_quad best[MOST_QUADS] = {0};
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        talus_dice_sheet after = turn->sheet;
        after.used |= 1U << box;
        gather(zeros[box], turn, after, 0, quads);
        TALUS_DICE_EACH(q, quads)
        {
            TALUS_DICE_RAISE(best[q], zeros[box][q]);
        }
    }
    for (size_t hand = book->hands.first[book->rules.game.dice], end = book->hands.count;
         hand < end; hand++) {
        TALUS_DICE_COPY(sets + hand * quads, best, quads)
    }
    for (uint32_t rest = open; rest != 0; rest &= rest - 1) {
        const unsigned box = talus_lowest_bit(rest);
        const bool is_upper = book->upper_boxes >> box & 1;
        const bool earns_extra = plan->flags == 2 && (int)box == book->alike_box;
        for (const prize *won = plan->prizes + plan->prize_ends[box];
             won < plan->prizes + plan->prize_ends[box + 1]; won++) {
            talus_dice_quad row[MOST_QUADS];
            TALUS_DICE_EACH(q, quads)
            {
                row[q] = zeros[box][q] + (double)won->points;
            }
            if (is_upper || earns_extra) {
                const talus_dice_sheet after = {
                    turn->sheet.used | 1U << box,
                    (uint16_t)(is_upper ? talus_dice_least(won->points, MOST_UPPER) : 0),
                    turn->sheet.has_extra || earns_extra};
                gather(row, turn, after, won->points, quads);
            }
            for (const uint16_t *hand = plan->scorers + won[-1].end,
                                *end = plan->scorers + won->end;
                 hand < end; hand++) {
                TALUS_DICE_EACH(q, quads)
                {
                    TALUS_DICE_RAISE(sets[*hand * quads + q], row[q]);
                }
            }
        }
    }
    if ((book->rules.game.extra || book->rules.game.joker) &&
        !(open >> book->alike_box & 1)) {
        score_alike(turn, quads);
    }
}

TALUS_ALWAYS_INLINE void average_keeps(const box_turn *turn, size_t faces, size_t quads)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    const uint16_t *plus = book->hands.plus;
    talus_dice_quad *sets = turn->sets;
    double chances[TALUS_PIGS_MAX_FACES];
    memcpy(chances, book->chances, faces * sizeof *chances);
    for (size_t set = book->hands.first[book->rules.game.dice]; set-- > 0;) {
        talus_dice_quad sum[MOST_QUADS];
        TALUS_DICE_EACH(q, quads)
        {
            sum[q] = chances[0] * sets[plus[set * faces] * quads + q];
        }
        TALUS_DICE_EACH(face, faces - 1)
        {
            const talus_dice_quad *next = sets + plus[set * faces + face + 1] * quads;
            TALUS_DICE_EACH(q, quads)
            {
                sum[q] += chances[face + 1] * next[q];
            }
        }
        TALUS_DICE_COPY(sets + set * quads, sum, quads)
    }
}

TALUS_ALWAYS_INLINE const uint16_t *
pick_in_run(talus_dice_quad *sets, const uint16_t *run, size_t unlike, size_t quads)
{
    const uint16_t *places = run + 2;
    for (size_t left = run[1]; left > 0; left--, places += unlike + 1) {
        talus_dice_quad best[MOST_QUADS];
        TALUS_DICE_COPY(best, sets + places[0] * quads, quads)
        TALUS_DICE_EACH(k, unlike)
        {
            const talus_dice_quad *fewer = sets + places[k + 1] * quads;
            TALUS_DICE_EACH(q, quads)
            {
                TALUS_DICE_RAISE(best[q], fewer[q]);
            }
        }
        TALUS_DICE_COPY(sets + places[0] * quads, best, quads)
    }
    return places;
}

/* The common lengths are spelled out, so that their loops unroll. */
TALUS_ALWAYS_INLINE void pick_keeps(const box_turn *turn, size_t quads)
{
    for (const uint16_t *run = turn->solver->box_plan->minus; *run != 0;) {
        run = *run == 2   ? pick_in_run(turn->sets, run, 2, quads)
              : *run == 3 ? pick_in_run(turn->sets, run, 3, quads)
              : *run == 4 ? pick_in_run(turn->sets, run, 4, quads)
                          : pick_in_run(turn->sets, run, *run, quads);
    }
}

TALUS_ALWAYS_INLINE void play_turn_in_quads(const box_turn *turn, size_t quads)
{
    const talus_dice_rulebook *book = talus_dice_book(turn->solver->rules);
    const talus_dice_hands *hands = &book->hands;
    score_hands(turn, quads);
    for (unsigned left = turn->throws; left > (turn->wants_keeps ? 0 : 1); left--) {
        if (hands->face_count == 6) {
            average_keeps(turn, 6, quads);
        } else {
            average_keeps(turn, hands->face_count, quads);
        }
        if (left > 1) {
            pick_keeps(turn, quads);
        }
    }
    talus_dice_quad sum[MOST_QUADS] = {0};
    for (size_t hand = hands->first[book->rules.game.dice];
         !turn->wants_keeps && hand < hands->count; hand++) {
        TALUS_DICE_EACH(q, quads)
        {
            sum[q] += hands->chances[hand] * turn->sets[hand * quads + q];
        }
    }
    if (!turn->wants_keeps) {
        TALUS_DICE_COPY(turn->sets, sum, quads)
    }
}

TALUS_ALWAYS_INLINE void play_turn_in_lanes(const box_turn *turn)
{
    if (turn->quads == 1) {
        play_turn_in_quads(turn, 1);
    } else if (turn->quads == 2) {
        play_turn_in_quads(turn, 2);
    } else {
        play_turn_in_quads(turn, MOST_QUADS);
    }
}

TALUS_TARGET_AVX2 static void play_turn_avx2(const box_turn *turn)
{
    play_turn_in_lanes(turn);
}

talus_status talus_dice_box_turn_run(box_turn *turn, talus_dice_lanes *room,
                                     talus_ctx *ctx)
{
    if (!talus_dice_lanes_reserve(
            room, talus_dice_book(turn->solver->rules)->hands.count * LANES)) {
        return talus_fail_memory(ctx, "a turn");
    }
    turn->sets = (talus_dice_quad *)(void *)room->values;
    if (talus_use_avx2(ctx)) {
        play_turn_avx2(turn);
    } else {
        play_turn_in_lanes(turn);
    }
    return TALUS_OK;
}
