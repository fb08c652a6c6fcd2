/* What a short game is made of, and the classes that it belongs to. */
#include "engines/cgt/methods.h"

#include "engines/cgt/names.h"

enum {
    EVEN = 1,
    ODD = 2
};

static uint32_t parity(talus_cgt *cgt, talus_cgt_form g, uint32_t is_tempered);

static uint32_t compute_parity(talus_cgt *cgt, talus_cgt_form g, uint32_t is_tempered)
{
    uint32_t shared = EVEN | ODD;
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
        for (size_t i = 0; i < options.count && shared; i++) {
            shared &= parity(cgt, talus_cgt_form_option(cgt, options, i), is_tempered);
        }
    }
    return shared == EVEN ? ODD : shared == ODD ? EVEN : 0;
}

/* Whether every play has even length, or odd: to the end, or to a number if tempered. */
static uint32_t parity(talus_cgt *cgt, talus_cgt_form g, uint32_t is_tempered)
{
    if (is_tempered && talus_cgt_form_is_number(cgt, g)) {
        return EVEN;
    }
    if (talus_cgt_form_is_integer(cgt, g)) {
        return talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) / TALUS_CGT_DYADIC_ONE % 2
                   ? ODD
                   : EVEN;
    }
    if (talus_cgt_form_is_simple(cgt, g) && cgt->nodes[g].nimber > 1) {
        return 0;
    }
    return talus_cgt_memo(cgt, TALUS_CGT_MEMO_PARITY, compute_parity, g, is_tempered);
}

/* {x | y} for numbers x > y. */
static bool is_switch(talus_cgt *cgt, talus_cgt_form g)
{
    bool holds = !talus_cgt_form_is_simple(cgt, g);
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_option_list options =
            holds ? talus_cgt_form_options(cgt, g, side) : (talus_cgt_option_list){0};
        holds = options.count == 1 &&
                talus_cgt_form_is_number(cgt, talus_cgt_form_option(cgt, options, 0));
    }
    return holds;
}

bool talus_cgt_belongs(talus_cgt *cgt, talus_cgt_form g, talus_cgt_class kind)
{
    const talus_cgt_dyadic left = talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT);
    const talus_cgt_dyadic right = talus_cgt_form_stop(cgt, g, TALUS_CGT_RIGHT);
    switch (kind) {
    case TALUS_CGT_IS_ZERO:
        return g == 0;
    case TALUS_CGT_IS_INTEGER:
        return talus_cgt_form_is_integer(cgt, g);
    case TALUS_CGT_IS_NUMBER:
        return talus_cgt_form_is_number(cgt, g);
    case TALUS_CGT_IS_NIMBER:
        return talus_cgt_form_is_nimber(cgt, g);
    case TALUS_CGT_IS_NUMBERISH:
        return left == right;
    case TALUS_CGT_IS_INFINITESIMAL:
        return left == 0 && right == 0;
    case TALUS_CGT_IS_ALL_SMALL:
        return cgt->nodes[g].all_small;
    case TALUS_CGT_IS_NUMBER_TINY:
        return talus_cgt_form_is_number(cgt, g) ||
               talus_cgt_form_find_name(cgt, g).kind == TALUS_CGT_NAME_TINY;
    case TALUS_CGT_IS_SWITCH:
        return is_switch(cgt, g);
    case TALUS_CGT_IS_ORDINAL:
        return talus_cgt_form_is_integer(cgt, g) && left >= 0;
    case TALUS_CGT_IS_ATOMIC:
        return talus_cgt_form_is_atomic(cgt, g);
    case TALUS_CGT_IS_EVEN:
    case TALUS_CGT_IS_EVEN_TEMPERED:
        return parity(cgt, g, kind == TALUS_CGT_IS_EVEN_TEMPERED) == EVEN;
    case TALUS_CGT_IS_ODD:
    case TALUS_CGT_IS_ODD_TEMPERED:
        return parity(cgt, g, kind == TALUS_CGT_IS_ODD_TEMPERED) == ODD;
    }
    return false;
}

/* Adds g to the forms from `start` on, of which none is at most another. */
static void keep_greatest(talus_cgt *cgt, size_t start, talus_cgt_form g)
{
    talus_cgt_words *stack = &cgt->stack;
    for (size_t i = start; i < stack->count; i++) {
        if (talus_cgt_form_at_most(cgt, g, stack->at[i])) {
            return;
        }
    }
    size_t end = start;
    for (size_t i = start; i < stack->count; i++) {
        if (!talus_cgt_form_at_most(cgt, stack->at[i], g)) {
            stack->at[end++] = stack->at[i];
        }
    }
    stack->count = end;
    talus_cgt_push(cgt, g);
}

void talus_cgt_push_incentives(talus_cgt *cgt, talus_cgt_form g, unsigned sides)
{
    const size_t start = cgt->stack.count;
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_option_list options = sides >> side & 1
                                                  ? talus_cgt_form_options(cgt, g, side)
                                                  : (talus_cgt_option_list){0};
        for (size_t i = 0; i < options.count && talus_cgt_work_step(&cgt->work, i); i++) {
            const talus_cgt_form change = talus_cgt_form_combine(
                cgt, talus_cgt_form_option(cgt, options, i), TALUS_CGT_MINUS, g);
            keep_greatest(cgt, start, talus_cgt_form_for(cgt, side, change));
        }
    }
}

/* The integers among the followers run from the least to the greatest, through 0. */
talus_cgt_form talus_cgt_follower_count(talus_cgt *cgt, talus_cgt_form g)
{
    talus_cgt_dictionary seen;
    talus_cgt_dictionary_init(&cgt->work, &seen);
    talus_cgt_dyadic least = 0;
    talus_cgt_dyadic greatest = 0;
    const size_t start = cgt->stack.count;
    talus_cgt_push(cgt, g);
    while (cgt->stack.count > start && !talus_cgt_failed(cgt)) {
        const talus_cgt_form next = cgt->stack.at[--cgt->stack.count];
        const talus_cgt_dyadic x = talus_cgt_form_stop(cgt, next, TALUS_CGT_LEFT);
        if (talus_cgt_form_is_integer(cgt, next)) {
            least = x < least ? x : least;
            greatest = x > greatest ? x : greatest;
        } else if (!talus_cgt_dictionary_find(&cgt->work, &seen, &next, 1)) {
            talus_cgt_dictionary_enter(&cgt->work, &seen, &next, 1);
            talus_cgt_form_push_in_order(cgt, next, TALUS_CGT_LEFT);
            talus_cgt_form_push_in_order(cgt, next, TALUS_CGT_RIGHT);
        }
    }
    cgt->stack.count = start;
    const talus_cgt_dyadic others =
        (talus_cgt_dyadic)(seen.entry_count + 1) * TALUS_CGT_DYADIC_ONE;
    talus_cgt_dictionary_clear(&cgt->work, &seen);
    return talus_cgt_form_number(cgt, others + greatest - least);
}

static talus_cgt_form compute_stop_count(talus_cgt *cgt, talus_cgt_form g,
                                         uint32_t unused)
{
    (void)unused;
    talus_cgt_form count = 0;
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
        for (size_t i = 0; i < options.count; i++) {
            count = talus_cgt_form_add(
                cgt, count,
                talus_cgt_stop_count(cgt, talus_cgt_form_option(cgt, options, i)));
        }
    }
    return count;
}

talus_cgt_form talus_cgt_stop_count(talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_is_number(cgt, g)
               ? talus_cgt_form_number(cgt, TALUS_CGT_DYADIC_ONE)
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_STOP_COUNT, compute_stop_count, g, 0);
}
