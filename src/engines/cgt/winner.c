/* The outcome of a sum as the user wrote it, and the move that wins it. */
#include "engines/cgt/loopy/loopy.h"
#include "engines/cgt/misere.h"
#include "engines/cgt/quick/quick.h"

typedef bool (*loss_test)(talus_cgt *cgt, size_t start, talus_cgt_side first);

/* Pushes the parts of the terms from `start` to `end`, but for the one at `left_out`. */
static void push_parts_of(talus_cgt *cgt, size_t start, size_t end, size_t left_out)
{
    for (size_t i = start; i < end; i++) {
        if (i != left_out) {
            talus_cgt_term_push_parts(cgt, cgt->stack.at[i]);
        }
    }
}

/* One position alone, to which nothing but zeros is added; or else 0. */
static talus_cgt_term find_quick_position(talus_cgt *cgt, size_t start)
{
    talus_cgt_term found = 0;
    for (size_t i = start; i < cgt->stack.count; i++) {
        if (found && cgt->stack.at[i]) {
            return 0;
        }
        found |= cgt->stack.at[i];
    }
    return talus_cgt_quick_suits(cgt, found) ? found : 0;
}

bool talus_cgt_sum_wins(talus_cgt *cgt, size_t start, talus_cgt_side first,
                        bool is_misere)
{
    const size_t end = cgt->stack.count;
    if (talus_cgt_sum_may_loop(cgt, start, end)) {
        talus_cgt_fate fates[2];
        talus_cgt_sum_solve(fates, cgt, start, is_misere);
        return fates[first] == TALUS_CGT_WIN;
    }
    if (is_misere) {
        return talus_cgt_misere_wins(cgt, start, first);
    }
    const talus_cgt_term position = find_quick_position(cgt, start);
    if (position) {
        return talus_cgt_quick_wins(cgt, position, first);
    }
    push_parts_of(cgt, start, end, end);
    return talus_cgt_search_wins(cgt, end, first);
}

talus_cgt_outcome talus_cgt_sum_outcome(talus_cgt *cgt, size_t start)
{
    unsigned outcome = 0;
    TALUS_CGT_EACH_SIDE(side)
    {
        outcome |= (unsigned)talus_cgt_sum_wins(cgt, start, side, false) << side;
    }
    return (talus_cgt_outcome)outcome;
}

static bool loses_by_search(talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    return !talus_cgt_search_wins(cgt, start, first);
}

/* Replaces the parts from `start` on by their sum. */
static void add_up(talus_cgt *cgt, size_t start)
{
    talus_cgt_form sum = 0;
    for (size_t i = start; i < cgt->stack.count; i++) {
        sum = talus_cgt_form_add(cgt, sum, talus_cgt_part_value(cgt, cgt->stack.at[i]));
    }
    cgt->stack.count = start;
    talus_cgt_push(cgt, talus_cgt_term_of_form(sum));
}

static bool try_moves(talus_cgt_term move[2], talus_cgt *cgt, size_t start,
                      talus_cgt_side side, bool by_value, loss_test loses)
{
    const size_t end = cgt->stack.count;
    bool found = false;
    for (size_t i = start; i < end && !found; i++) {
        push_parts_of(cgt, start, end, i);
        if (by_value) {
            add_up(cgt, end);
        }
        const size_t options = cgt->stack.count;
        talus_cgt_term_push_options(cgt, cgt->stack.at[i], side);
        const size_t reply = cgt->stack.count;
        for (size_t j = options; j < reply && !found && !talus_cgt_failed(cgt); j++) {
            move[0] = cgt->stack.at[i];
            move[1] = cgt->stack.at[j];
            talus_cgt_term_push_parts(cgt, move[1]);
            if (by_value) {
                add_up(cgt, reply);
            }
            for (size_t k = end; k < options; k++) {
                talus_cgt_push(cgt, cgt->stack.at[k]);
            }
            found = loses(cgt, reply, talus_cgt_other_side(side));
        }
        cgt->stack.count = end;
    }
    return found;
}

static bool try_misere_moves(talus_cgt_term move[2], talus_cgt *cgt, size_t start,
                             talus_cgt_side side)
{
    const size_t end = cgt->stack.count;
    bool found = false;
    for (size_t i = start; i < end && !found; i++) {
        move[0] = cgt->stack.at[i];
        talus_cgt_term_push_options(cgt, move[0], side);
        const size_t reply = cgt->stack.count;
        for (size_t j = end; j < reply && !found && !talus_cgt_failed(cgt); j++) {
            move[1] = cgt->stack.at[j];
            for (size_t k = start; k < end; k++) {
                talus_cgt_push(cgt, k == i ? move[1] : cgt->stack.at[k]);
            }
            found = !talus_cgt_misere_wins(cgt, reply, talus_cgt_other_side(side));
            cgt->stack.count = reply;
        }
        cgt->stack.count = end;
    }
    return found;
}

bool talus_cgt_sum_find_move(talus_cgt_term move[2], talus_cgt *cgt, size_t start,
                             talus_cgt_side side, bool by_value)
{
    if (cgt->is_misere) {
        return try_misere_moves(move, cgt, start, side);
    }
    if (!by_value && (move[0] = find_quick_position(cgt, start))) {
        return talus_cgt_quick_find_move(&move[1], cgt, move[0], side);
    }
    /* The search for the outcome has usually proved one move already. */
    return try_moves(move, cgt, start, side, by_value, talus_cgt_search_has_refuted) ||
           (!by_value && try_moves(move, cgt, start, side, false, loses_by_search));
}
