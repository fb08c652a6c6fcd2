/* Who wins a sum under misere play: a search that stops at the first winning move. */
#include "engines/cgt/misere.h"

#include "engines/cgt/list.h"

enum {
    UNKNOWN,
    LOSS,
    WIN
};

/* Drops the empty games and sorts the rest. */
static void tidy(talus_cgt *cgt, size_t start)
{
    size_t end = start;
    for (size_t i = start; i < cgt->stack.count; i++) {
        if (cgt->stack.at[i]) {
            cgt->stack.at[end++] = cgt->stack.at[i];
        }
    }
    cgt->stack.count = end;
    talus_cgt_words_sort(&cgt->stack, start);
}

/* Bouton's rule decides Nim heaps. With only integers, the side with fewer moves wins. */
static uint32_t judge(const talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    bool are_heaps = true;
    bool are_integers = true;
    uint32_t nim_sum = 0;
    uint32_t any = 0;
    talus_cgt_dyadic lead = 0;
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_cgt_form g = talus_cgt_term_subject(cgt->stack.at[i]);
        if (!talus_cgt_term_is_form(cgt->stack.at[i])) {
            return UNKNOWN;
        }
        are_heaps &= talus_cgt_form_is_nimber(cgt, g);
        are_integers &= talus_cgt_form_is_integer(cgt, g) &&
                        lead < TALUS_CGT_DYADIC_LIMIT && lead > -TALUS_CGT_DYADIC_LIMIT;
        nim_sum ^= cgt->nodes[g].nimber;
        any |= cgt->nodes[g].nimber;
        lead += are_integers ? talus_cgt_form_stop(cgt, g, first) : 0;
    }
    if (are_heaps) {
        return nim_sum == (any > 1 ? 0 : 1) ? LOSS : WIN;
    }
    return !are_integers ? UNKNOWN : lead * talus_cgt_side_sign(first) <= 0 ? WIN : LOSS;
}

static bool wins(talus_cgt *cgt, size_t start, talus_cgt_side first);

static bool has_winning_move(talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    talus_cgt_words *stack = &cgt->stack;
    const size_t end = stack->count;
    bool can_move = false;
    bool found = false;
    for (size_t i = start; i < end && !found; i++) {
        if (i > start && stack->at[i] == stack->at[i - 1]) {
            continue;
        }
        talus_cgt_push_literal_options(cgt, stack->at[i], first);
        const size_t reply = stack->count;
        for (size_t option = end; option < reply && !found && !talus_cgt_failed(cgt);
             option += 1 + stack->at[option]) {
            for (size_t j = start; j < end; j++) {
                talus_cgt_push(cgt, j == i ? 0 : stack->at[j]);
            }
            for (size_t j = 1; j <= stack->at[option]; j++) {
                talus_cgt_push(cgt, stack->at[option + j]);
            }
            can_move = true;
            found = !wins(cgt, reply, talus_cgt_other_side(first));
        }
        stack->count = end;
    }
    return found || !can_move;
}

/* Pops a sum of literal parts. */
static bool wins(talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    tidy(cgt, start);
    uint32_t verdict = judge(cgt, start, first);
    if (verdict == UNKNOWN) {
        const talus_cgt_entry entry = talus_cgt_dictionary_enter(
            &cgt->work, &cgt->searched, cgt->stack.at + start, cgt->stack.count - start);
        const unsigned shift = 2 * first;
        verdict =
            talus_cgt_dictionary_record(&cgt->searched, entry)[TALUS_CGT_RECORD_EXTRA] >>
                shift &
            3;
        if (verdict == UNKNOWN && talus_cgt_work_enter(&cgt->work)) {
            verdict = has_winning_move(cgt, start, first) ? WIN : LOSS;
            talus_cgt_work_leave(&cgt->work);
            talus_cgt_dictionary_record(&cgt->searched, entry)[TALUS_CGT_RECORD_EXTRA] |=
                talus_cgt_failed(cgt) ? 0 : verdict << shift;
        }
    }
    cgt->stack.count = start;
    return verdict == WIN;
}

bool talus_cgt_misere_wins(talus_cgt *cgt, size_t start, talus_cgt_side first)
{
    const size_t end = cgt->stack.count;
    for (size_t i = start; i < end; i++) {
        talus_cgt_need_every_move(cgt, cgt->stack.at[i], "misere play");
        talus_cgt_push_literal_parts(cgt, cgt->stack.at[i]);
    }
    return wins(cgt, end, first);
}
