/* The atomic weight calculus (Winning Ways, chapters 7 and 8). */
#include "engines/cgt/form.h"

/* Larger than every nimber in g: the options of ^*n include *(n xor 1). */
static uint64_t remote_star(const talus_cgt *cgt, talus_cgt_form g)
{
    return (uint64_t)(cgt->nodes[g].nimber | 1) + 1;
}

static talus_cgt_form calculus_weight(talus_cgt *cgt, talus_cgt_form g, uint32_t unused);

/* {w(G^L) - 2 | w(G^R) + 2}, unless that is an integer: then a remote star chooses. */
static talus_cgt_form compute_weight(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    const talus_cgt_sides sides =
        talus_cgt_form_push_mapped(cgt, g, calculus_weight, unused,
                                   talus_cgt_form_number(cgt, -2 * TALUS_CGT_DYADIC_ONE));
    /* For each side, the furthest integer that no option of the other side holds back. */
    const size_t end[2] = {sides.start[TALUS_CGT_RIGHT], cgt->stack.count};
    talus_cgt_dyadic furthest[2];
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_side other = talus_cgt_other_side(side);
        talus_cgt_dyadic least = TALUS_CGT_DYADIC_LIMIT;
        for (size_t i = sides.start[other]; i < end[other]; i++) {
            const talus_cgt_dyadic reach = cgt->nodes[cgt->stack.at[i]].reach[side];
            least = reach < least ? reach : least;
        }
        furthest[side] = talus_cgt_dyadic_floor(least - 1, TALUS_CGT_DYADIC_ONE);
    }
    const talus_cgt_form weight = talus_cgt_form_make(cgt, sides);
    if (!talus_cgt_form_is_integer(cgt, weight)) {
        return weight;
    }
    switch (talus_cgt_form_compare(
        cgt, g, talus_cgt_form_simple(cgt, 0, 0, remote_star(cgt, g)))) {
    case TALUS_CGT_POSITIVE:
        return talus_cgt_form_number(cgt, furthest[TALUS_CGT_LEFT]);
    case TALUS_CGT_NEGATIVE:
        return talus_cgt_form_number(cgt, -furthest[TALUS_CGT_RIGHT]);
    default:
        return 0;
    }
}

static talus_cgt_form calculus_weight(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    return talus_cgt_form_is_simple(cgt, g)
               ? talus_cgt_form_number(cgt, cgt->nodes[g].ups * TALUS_CGT_DYADIC_ONE)
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_ATOMIC_WEIGHT, compute_weight, g,
                                unused);
}

/* The definition: g - weight.^ lies between down and up, each with a remote star. */
static bool has_weight(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form weight)
{
    const talus_cgt_form ups =
        talus_cgt_form_times(cgt, weight, talus_cgt_form_simple(cgt, 0, 1, 0));
    const talus_cgt_form rest = talus_cgt_form_combine(cgt, g, TALUS_CGT_MINUS, ups);
    const talus_cgt_form bound = talus_cgt_form_simple(cgt, 0, 1, remote_star(cgt, rest));
    return talus_cgt_form_at_most(cgt, rest, bound) &&
           talus_cgt_form_at_most(cgt, talus_cgt_form_negative(cgt, bound), rest);
}

/* The calculus is a theorem for all-small games, and for others a guess to check. */
bool talus_cgt_form_is_atomic(talus_cgt *cgt, talus_cgt_form g)
{
    return cgt->nodes[g].all_small ||
           (talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) == 0 &&
            talus_cgt_form_stop(cgt, g, TALUS_CGT_RIGHT) == 0 &&
            has_weight(cgt, g, calculus_weight(cgt, g, 0)));
}

talus_cgt_form talus_cgt_form_atomic_weight(talus_cgt *cgt, talus_cgt_form g)
{
    if (talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) != 0 ||
        talus_cgt_form_stop(cgt, g, TALUS_CGT_RIGHT) != 0) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "only an infinitesimal, whose stops are both 0, has an atomic "
            "weight");
    }
    if (!talus_cgt_form_is_atomic(cgt, g)) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "this game is not all-small, and the calculus finds no atomic "
            "weight for it");
    }
    return calculus_weight(cgt, g, 0);
}
