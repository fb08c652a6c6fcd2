#include "engines/cgt/names.h"

/* Whether a side's options are exactly `first`, and `second` if it differs. */
static bool has_options(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side,
                        talus_cgt_form first, talus_cgt_form second)
{
    const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
    return options.count == (first == second ? 1U : 2U) &&
           talus_cgt_form_option(cgt, options, 0) == (first < second ? first : second) &&
           talus_cgt_form_option(cgt, options, options.count - 1) ==
               (first < second ? second : first);
}

static bool find_only_option(talus_cgt_form *option, talus_cgt *cgt, talus_cgt_form g,
                             talus_cgt_side side)
{
    const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
    if (options.count == 1) {
        *option = talus_cgt_form_option(cgt, options, 0);
    }
    return options.count == 1;
}

/*
 * The n for which g is x^[n], or x^[n]* = {x, x^[n-1]* | x} if `has_star`, or else 0.
 * For Right, read downs.
 */
static uint32_t count_up_sum(talus_cgt *cgt, talus_cgt_form g, talus_cgt_dyadic x,
                             talus_cgt_side side, bool has_star)
{
    const talus_cgt_form number = talus_cgt_form_number(cgt, x);
    const talus_cgt_form reply = talus_cgt_form_simple(cgt, x, 0, !has_star);
    uint32_t n = 1;
    for (; !talus_cgt_form_is_simple(cgt, g); n++) {
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
        talus_cgt_form next = talus_cgt_form_option(cgt, options, 0);
        next = next == number ? talus_cgt_form_option(cgt, options, options.count - 1)
                              : next;
        if (!has_options(cgt, g, side, next, has_star ? number : next) ||
            !has_options(cgt, g, talus_cgt_other_side(side), reply, reply)) {
            return 0;
        }
        g = next;
    }
    return g == talus_cgt_form_simple(cgt, x, talus_cgt_side_sign(side), has_star) ? n
                                                                                   : 0;
}

static talus_cgt_form_name find_for_side(talus_cgt *cgt, talus_cgt_form g,
                                         talus_cgt_side side)
{
    const talus_cgt_side other = talus_cgt_other_side(side);
    const talus_cgt_dyadic x = talus_cgt_form_stop(cgt, g, side);
    const talus_cgt_form number = talus_cgt_form_number(cgt, x);
    talus_cgt_form reply = 0;
    if (!find_only_option(&reply, cgt, g, other)) {
        return (talus_cgt_form_name){0};
    }
    for (unsigned star = 0; star <= 1; star++) {
        uint32_t n = count_up_sum(cgt, g, x, side, star);
        if (n) {
            return (talus_cgt_form_name){TALUS_CGT_NAME_UP_SUM, side, star, n};
        }
        if (has_options(cgt, g, side, number, talus_cgt_form_simple(cgt, x, 0, star)) &&
            (n = count_up_sum(cgt, reply, x, other, !star))) {
            return (talus_cgt_form_name){TALUS_CGT_NAME_UP_NTH, side, star, n + 1};
        }
    }
    talus_cgt_form threat = 0;
    if (!talus_cgt_form_is_simple(cgt, reply) &&
        has_options(cgt, g, side, number, number) &&
        has_options(cgt, reply, side, number, number) &&
        find_only_option(&threat, cgt, reply, other) &&
        (x - talus_cgt_form_stop(cgt, threat, side)) * talus_cgt_side_sign(side) > 0) {
        const talus_cgt_form size =
            talus_cgt_form_combine(cgt, number, TALUS_CGT_MINUS, threat);
        return (talus_cgt_form_name){TALUS_CGT_NAME_TINY, side, false,
                                     talus_cgt_form_for(cgt, side, size)};
    }
    return (talus_cgt_form_name){0};
}

talus_cgt_form_name talus_cgt_form_find_name(talus_cgt *cgt, talus_cgt_form g)
{
    if (talus_cgt_form_is_simple(cgt, g)) {
        return (talus_cgt_form_name){.kind = TALUS_CGT_NAME_SIMPLE};
    }
    if (cgt->nodes[g].reach[0] == cgt->nodes[g].reach[1] &&
        talus_cgt_form_negative(cgt, g) == g) {
        return (talus_cgt_form_name){.kind = TALUS_CGT_NAME_SWITCH};
    }
    if (talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) !=
        talus_cgt_form_stop(cgt, g, TALUS_CGT_RIGHT)) {
        return (talus_cgt_form_name){0};
    }
    const talus_cgt_form_name name = find_for_side(cgt, g, TALUS_CGT_LEFT);
    return name.kind != TALUS_CGT_NAME_NONE ? name
                                            : find_for_side(cgt, g, TALUS_CGT_RIGHT);
}

/* ^[n], which is 0 for n = 0. */
static talus_cgt_form up_sum(talus_cgt *cgt, uint32_t n)
{
    const talus_cgt_form star = talus_cgt_form_simple(cgt, 0, 0, 1);
    talus_cgt_form sum = 0;
    for (uint32_t i = 0; i < n && !talus_cgt_failed(cgt); i++) {
        sum = talus_cgt_form_pair(cgt, sum, star);
    }
    return sum;
}

talus_cgt_form talus_cgt_form_from_name(talus_cgt *cgt, talus_cgt_form_name name)
{
    talus_cgt_form g = 0;
    if (name.kind == TALUS_CGT_NAME_UP_SUM) {
        g = up_sum(cgt, name.argument);
    } else {
        const talus_cgt_form star = talus_cgt_form_simple(cgt, 0, 0, 1);
        const talus_cgt_form sum = up_sum(cgt, name.argument - 1);
        g = talus_cgt_form_pair(cgt, 0,
                                talus_cgt_form_combine(cgt, star, TALUS_CGT_MINUS, sum));
    }
    return talus_cgt_form_for(cgt, name.side, g);
}
