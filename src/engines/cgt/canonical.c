/*
 * From any options to the canonical form: drop the dominated ones and bypass the
 * reversible ones (Conway, On Numbers and Games, chapter 10). Neither changes the value,
 * so the first draft serves for every comparison with the game itself.
 */
#include "engines/cgt/form.h"

#include <string.h>

/* A node's mark holds the draft's number above, for each side, "known" and the answer. */
enum {
    MARK_BITS = 4
};

/* Whether `side` likes one of `options` at least as much as g. */
static bool is_dominated(talus_cgt *cgt, const talus_cgt_words *options,
                         talus_cgt_side side, talus_cgt_form g)
{
    cgt->work.steps += options->count / 2;
    for (size_t i = 0; i < options->count; i++) {
        if (talus_cgt_form_prefers(cgt, side, options->at[i], g)) {
            return true;
        }
    }
    return false;
}

/* Adds g, which must not be dominated, and drops what it dominates. */
static void add_option(talus_cgt *cgt, talus_cgt_words *options, talus_cgt_side side,
                       talus_cgt_form g)
{
    size_t count = 0;
    for (size_t i = 0; i < options->count; i++) {
        if (!talus_cgt_form_prefers(cgt, side, g, options->at[i])) {
            options->at[count++] = options->at[i];
        }
    }
    options->count = count;
    talus_cgt_words_push(&cgt->work, options, g);
}

/* Whether `side` likes the draft at least as much as h. The draft is not a number. */
static bool prefers_draft(talus_cgt *cgt, talus_cgt_side side, talus_cgt_form h)
{
    const talus_cgt_side other = talus_cgt_other_side(side);
    const talus_cgt_dyadic *reach = cgt->draft_reach;
    talus_cgt_node *node = &cgt->nodes[h];
    if (node->reach[side] > reach[side] || node->reach[other] < reach[other]) {
        return false;
    }
    if (node->reach[side] + reach[other] <= 0) {
        return true;
    }
    if (node->mark >> MARK_BITS != cgt->draft_mark) {
        node->mark = cgt->draft_mark << MARK_BITS;
    }
    const unsigned shift = 2 * side;
    if (node->mark >> shift & 2) {
        return node->mark >> shift & 1;
    }
    if (!talus_cgt_work_enter(&cgt->work)) {
        return false;
    }
    bool answer = !is_dominated(cgt, &cgt->draft[other], other, h);
    const talus_cgt_option_list options =
        answer ? talus_cgt_form_options(cgt, h, side) : (talus_cgt_option_list){0};
    for (size_t i = 0; answer && i < options.count; i++) {
        answer = !prefers_draft(cgt, other, talus_cgt_form_option(cgt, options, i));
    }
    talus_cgt_work_leave(&cgt->work);
    cgt->nodes[h].mark |= (2U | answer) << shift;
    return answer;
}

/* If a reply reverses `option`, queues the moves from that reply in its place. */
static bool bypass(talus_cgt *cgt, talus_cgt_side side, talus_cgt_form option)
{
    const talus_cgt_option_list replies =
        talus_cgt_form_options(cgt, option, talus_cgt_other_side(side));
    for (size_t i = 0; i < replies.count; i++) {
        const talus_cgt_form reply = talus_cgt_form_option(cgt, replies, i);
        if (prefers_draft(cgt, side, reply)) {
            const talus_cgt_option_list next = talus_cgt_form_options(cgt, reply, side);
            for (size_t j = 0; j < next.count; j++) {
                talus_cgt_words_push(&cgt->work, &cgt->pending,
                                     talus_cgt_form_option(cgt, next, j));
            }
            return true;
        }
    }
    return false;
}

/* Fills kept[side] with the canonical options. */
static void simplify_side(talus_cgt *cgt, talus_cgt_side side)
{
    talus_cgt_words *kept = &cgt->kept[side];
    kept->count = 0;
    cgt->pending.count = 0;
    for (size_t i = 0; i < cgt->draft[side].count; i++) {
        if (!bypass(cgt, side, cgt->draft[side].at[i])) {
            talus_cgt_words_push(&cgt->work, kept, cgt->draft[side].at[i]);
        }
    }
    while (cgt->pending.count > 0 && talus_cgt_work_step(&cgt->work, 1)) {
        const talus_cgt_form option = cgt->pending.at[--cgt->pending.count];
        if (!is_dominated(cgt, kept, side, option) && !bypass(cgt, side, option)) {
            add_option(cgt, kept, side, option);
        }
    }
}

/* Whether the options are x, x*, x*2 and so on, with none missing. */
static bool are_first_nimbers(const talus_cgt *cgt, const talus_cgt_words *options,
                              talus_cgt_dyadic x)
{
    for (size_t i = 0; i < options->count; i++) {
        const talus_cgt_form g = options->at[i];
        if (!talus_cgt_form_is_simple(cgt, g) ||
            talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) != x || cgt->nodes[g].ups != 0 ||
            cgt->nodes[g].nimber >= options->count) {
            return false;
        }
    }
    return true;
}

/* The simple form whose options are the kept ones, or 0: see talus_cgt_form_spell_out. */
static talus_cgt_form recognise_simple(talus_cgt *cgt)
{
    const talus_cgt_dyadic x =
        talus_cgt_dyadic_floor(cgt->draft_reach[0], TALUS_CGT_DYADIC_STEP);
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_words *mine = &cgt->kept[side];
        const talus_cgt_words *theirs = &cgt->kept[talus_cgt_other_side(side)];
        const int sign = talus_cgt_side_sign(side);
        if (!are_first_nimbers(cgt, mine, x)) {
            continue;
        }
        if (mine->count == theirs->count && are_first_nimbers(cgt, theirs, x)) {
            return talus_cgt_form_simple(cgt, x, 0, mine->count);
        }
        if (theirs->count != 1) {
            continue;
        }
        const talus_cgt_form reply = theirs->at[0];
        const talus_cgt_node node = cgt->nodes[reply];
        if (node.height > 0 || talus_cgt_form_stop(cgt, reply, side) != x) {
            continue;
        }
        if (mine->count == 2 && talus_cgt_form_is_number(cgt, reply)) {
            return talus_cgt_form_simple(cgt, x, sign, 1);
        }
        if (mine->count == 1 && node.ups * sign >= 0) {
            return talus_cgt_form_simple(cgt, x, (int64_t)node.ups + sign,
                                         node.nimber ^ 1);
        }
    }
    return 0;
}

/* The least nimber missing from part of the stack, or -1 if it holds any other form. */
static int64_t least_missing_nimber(talus_cgt *cgt, size_t start, size_t end)
{
    talus_cgt_words *seen = &cgt->pending;
    for (size_t i = start; i < end; i++) {
        const talus_cgt_node *node = &cgt->nodes[cgt->stack.at[i]];
        if (node->height > 0 || node->ups != 0 || !node->all_small) {
            return -1;
        }
    }
    seen->count = 0;
    if (!talus_cgt_words_grow(&cgt->work, seen, end - start + 1)) {
        return -1;
    }
    memset(seen->at, 0, (end - start + 1) * sizeof *seen->at);
    for (size_t i = start; i < end; i++) {
        const uint32_t nimber = cgt->nodes[cgt->stack.at[i]].nimber;
        if (nimber < end - start) {
            seen->at[nimber] = true;
        }
    }
    int64_t missing = 0;
    while (seen->at[missing]) {
        missing++;
    }
    return missing;
}

static void start_new_draft(talus_cgt *cgt)
{
    if (++cgt->draft_mark >> (32 - MARK_BITS)) {
        for (size_t i = 0; i < cgt->node_count; i++) {
            cgt->nodes[i].mark = 0;
        }
        cgt->draft_mark = 1;
    }
}

talus_cgt_form talus_cgt_form_make(talus_cgt *cgt, talus_cgt_sides sides)
{
    const size_t end[2] = {sides.start[TALUS_CGT_RIGHT], cgt->stack.count};
    talus_cgt_dyadic *reach = cgt->draft_reach;
    TALUS_CGT_EACH_SIDE(side)
    {
        reach[side] = -TALUS_CGT_DYADIC_LIMIT;
        for (size_t i = sides.start[side]; i < end[side]; i++) {
            const talus_cgt_dyadic through =
                1 - cgt->nodes[cgt->stack.at[i]].reach[talus_cgt_other_side(side)];
            reach[side] = through > reach[side] ? through : reach[side];
        }
    }
    /* The simplicity rule: some number is above every G^L's reach and below every G^R's.
     */
    if (reach[TALUS_CGT_LEFT] + reach[TALUS_CGT_RIGHT] <= 0) {
        cgt->stack.count = sides.start[TALUS_CGT_LEFT];
        return talus_cgt_form_number(
            cgt,
            talus_cgt_dyadic_simplest(reach[TALUS_CGT_LEFT], -reach[TALUS_CGT_RIGHT]));
    }
    /* The mex rule spares impartial games a comparison of every pair of options. */
    const int64_t mex = least_missing_nimber(cgt, sides.start[0], end[0]);
    if (mex >= 0 && mex == least_missing_nimber(cgt, sides.start[1], end[1])) {
        cgt->stack.count = sides.start[TALUS_CGT_LEFT];
        return talus_cgt_form_simple(cgt, 0, 0, (uint64_t)mex);
    }
    TALUS_CGT_EACH_SIDE(side)
    {
        cgt->draft[side].count = 0;
        for (size_t i = sides.start[side];
             i < end[side] && talus_cgt_work_step(&cgt->work, 1); i++) {
            if (!is_dominated(cgt, &cgt->draft[side], side, cgt->stack.at[i])) {
                add_option(cgt, &cgt->draft[side], side, cgt->stack.at[i]);
            }
        }
    }
    cgt->stack.count = sides.start[TALUS_CGT_LEFT];
    start_new_draft(cgt);
    simplify_side(cgt, TALUS_CGT_LEFT);
    simplify_side(cgt, TALUS_CGT_RIGHT);
    const talus_cgt_form simple = recognise_simple(cgt);
    if (simple) {
        return simple;
    }
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        talus_cgt_push_bytes(cgt, cgt->kept[side].at,
                             cgt->kept[side].count * sizeof(talus_cgt_form));
    }
    return talus_cgt_form_intern(cgt, sides);
}

talus_cgt_form talus_cgt_form_pair(talus_cgt *cgt, talus_cgt_form left,
                                   talus_cgt_form right)
{
    talus_cgt_sides sides = {{cgt->stack.count}};
    talus_cgt_push(cgt, left);
    sides.start[TALUS_CGT_RIGHT] = cgt->stack.count;
    talus_cgt_push(cgt, right);
    return talus_cgt_form_make(cgt, sides);
}
