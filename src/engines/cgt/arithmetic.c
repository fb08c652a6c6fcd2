/* Negatives, sums, multiples and birthdays. */
#include "engines/cgt/form.h"

#include <stdlib.h>

talus_cgt_form talus_cgt_form_negative(talus_cgt *cgt, talus_cgt_form g)
{
    if (g == 0 || cgt->nodes[g].negative || !talus_cgt_work_enter(&cgt->work)) {
        return cgt->nodes[g].negative;
    }
    talus_cgt_form negative = 0;
    if (talus_cgt_form_is_simple(cgt, g)) {
        negative =
            talus_cgt_form_simple(cgt, -talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT),
                                  -cgt->nodes[g].ups, cgt->nodes[g].nimber);
    } else {
        talus_cgt_sides sides;
        TALUS_CGT_EACH_SIDE(side)
        {
            sides.start[side] = cgt->stack.count;
            const talus_cgt_option_list options =
                talus_cgt_form_options(cgt, g, talus_cgt_other_side(side));
            for (size_t i = 0; i < options.count; i++) {
                talus_cgt_push(cgt, talus_cgt_form_negative(
                                        cgt, talus_cgt_form_option(cgt, options, i)));
            }
        }
        negative = talus_cgt_form_intern(cgt, sides);
    }
    talus_cgt_work_leave(&cgt->work);
    if (!talus_cgt_failed(cgt)) {
        cgt->nodes[g].negative = negative;
        cgt->nodes[negative].negative = g;
    }
    return negative;
}

/* Pushes each of one side's options of g, plus h. */
static void push_sums(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side,
                      talus_cgt_form h)
{
    const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
    for (size_t i = 0; i < options.count; i++) {
        talus_cgt_push(
            cgt, talus_cgt_form_add(cgt, talus_cgt_form_option(cgt, options, i), h));
    }
}

static talus_cgt_form compute_sum(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h)
{
    /* Nobody need move in a number, and adding one keeps a form canonical. */
    const bool g_is_number = talus_cgt_form_is_number(cgt, g);
    const bool h_is_number = talus_cgt_form_is_number(cgt, h);
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        if (!g_is_number) {
            push_sums(cgt, g, side, h);
        }
        if (!h_is_number) {
            push_sums(cgt, h, side, g);
        }
    }
    return g_is_number || h_is_number ? talus_cgt_form_intern(cgt, sides)
                                      : talus_cgt_form_make(cgt, sides);
}

talus_cgt_form talus_cgt_form_add(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h)
{
    if (g == 0 || h == 0) {
        return g | h;
    }
    const talus_cgt_node *a = &cgt->nodes[g];
    const talus_cgt_node *b = &cgt->nodes[h];
    if (a->negative == h) {
        return 0;
    }
    if (a->height == 0 && b->height == 0) {
        return talus_cgt_form_simple(cgt,
                                     talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) +
                                         talus_cgt_form_stop(cgt, h, TALUS_CGT_LEFT),
                                     (int64_t)a->ups + b->ups, a->nimber ^ b->nimber);
    }
    return talus_cgt_memo(cgt, TALUS_CGT_MEMO_SUM, compute_sum, g < h ? g : h,
                          g < h ? h : g);
}

talus_cgt_sides talus_cgt_form_push_mapped(talus_cgt *cgt, talus_cgt_form g,
                                           talus_cgt_memo_function map,
                                           talus_cgt_form argument, talus_cgt_form tax)
{
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
        for (size_t i = 0; i < options.count; i++) {
            const talus_cgt_form mapped =
                map(cgt, talus_cgt_form_option(cgt, options, i), argument);
            talus_cgt_push(
                cgt, talus_cgt_form_add(cgt, mapped, talus_cgt_form_for(cgt, side, tax)));
        }
    }
    return sides;
}

static talus_cgt_form add_copies(talus_cgt *cgt, int64_t count, talus_cgt_form g)
{
    talus_cgt_form sum = 0;
    talus_cgt_form power = count < 0 ? talus_cgt_form_negative(cgt, g) : g;
    for (uint64_t left = (uint64_t)llabs(count); left > 0; left /= 2) {
        sum = left % 2 ? talus_cgt_form_add(cgt, sum, power) : sum;
        power = left > 1 ? talus_cgt_form_add(cgt, power, power) : power;
    }
    return sum;
}

/* Norton's product: {G^L.U + (U + I) | G^R.U - (U + I)} over the incentives I of U. */
static talus_cgt_form compute_product(talus_cgt *cgt, talus_cgt_form g,
                                      talus_cgt_form unit)
{
    const talus_cgt_option_list lefts = talus_cgt_form_options(cgt, unit, TALUS_CGT_LEFT);
    const talus_cgt_option_list rights =
        talus_cgt_form_options(cgt, unit, TALUS_CGT_RIGHT);
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
        for (size_t i = 0; i < lefts.count + rights.count; i++) {
            const talus_cgt_form bonus =
                i < lefts.count
                    ? talus_cgt_form_option(cgt, lefts, i)
                    : talus_cgt_form_combine(
                          cgt, talus_cgt_form_add(cgt, unit, unit), TALUS_CGT_MINUS,
                          talus_cgt_form_option(cgt, rights, i - lefts.count));
            for (size_t j = 0; j < options.count; j++) {
                const talus_cgt_form product = talus_cgt_form_times(
                    cgt, talus_cgt_form_option(cgt, options, j), unit);
                talus_cgt_push(cgt,
                               talus_cgt_form_add(cgt, product,
                                                  talus_cgt_form_for(cgt, side, bonus)));
            }
        }
    }
    return talus_cgt_form_make(cgt, sides);
}

talus_cgt_form talus_cgt_form_times(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form unit)
{
    if (talus_cgt_form_is_integer(cgt, g)) {
        const talus_cgt_dyadic count = talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT);
        return add_copies(cgt, (int64_t)(count / TALUS_CGT_DYADIC_ONE), unit);
    }
    if (talus_cgt_form_compare(cgt, unit, 0) != TALUS_CGT_POSITIVE) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                            "only a positive game has multiples other than whole ones");
    }
    return talus_cgt_memo(cgt, TALUS_CGT_MEMO_TIMES, compute_product, g, unit);
}

static talus_cgt_form simple_birthday(talus_cgt *cgt, talus_cgt_form g)
{
    const talus_cgt_dyadic x = talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT);
    const unsigned exponent = talus_cgt_dyadic_exponent(x);
    const int64_t whole = (int64_t)((x < 0 ? -x : x) / TALUS_CGT_DYADIC_ONE);
    /* Each up taken away toggles a star; a chain that would end in 0 ends in ^* =
     * {0,*|0}. */
    const int64_t ups = llabs(cgt->nodes[g].ups);
    const int64_t last_nimber = cgt->nodes[g].nimber ^ (ups & 1);
    const int64_t days = whole + (exponent ? exponent + 1 : 0) + ups + last_nimber +
                         (ups > 0 && last_nimber == 0);
    return talus_cgt_form_number(cgt, days * TALUS_CGT_DYADIC_ONE);
}

static talus_cgt_form compute_birthday(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    (void)unused;
    talus_cgt_dyadic latest = 0;
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
        for (size_t i = 0; i < options.count; i++) {
            const talus_cgt_form day =
                talus_cgt_form_birthday(cgt, talus_cgt_form_option(cgt, options, i));
            const talus_cgt_dyadic number = talus_cgt_form_stop(cgt, day, TALUS_CGT_LEFT);
            latest = number > latest ? number : latest;
        }
    }
    return talus_cgt_form_number(cgt, latest + TALUS_CGT_DYADIC_ONE);
}

talus_cgt_form talus_cgt_form_birthday(talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_is_simple(cgt, g)
               ? simple_birthday(cgt, g)
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_BIRTHDAY, compute_birthday, g, 0);
}
