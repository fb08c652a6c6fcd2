/* Arithmetic on loopy values, which is done on each side alone. */
#include "engines/cgt/loopy/loopy.h"

#include "engines/cgt/list.h"

talus_cgt_form talus_cgt_sided_as_form(talus_cgt *cgt, talus_cgt_sided g)
{
    if (!talus_cgt_sided_is_form(g)) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "this is not supported for a loopy game, in which play may go on "
            "for ever");
    }
    return talus_cgt_failed(cgt) ? 0 : talus_cgt_ref_form(g.side[0]);
}

talus_cgt_sided talus_cgt_sided_settle(talus_cgt *cgt, talus_cgt_sided g)
{
    TALUS_CGT_EACH_SIDE(side)
    {
        g.side[side] = talus_cgt_settle(cgt, g.side[side], side);
    }
    /* The offside is never the greater, and a stopper keeps one graph for both. */
    if (talus_cgt_node_is_settled(cgt, g.side[0]) &&
        talus_cgt_node_is_settled(cgt, g.side[1]) &&
        talus_cgt_side_at_most(cgt, g.side[0], g.side[1], TALUS_CGT_LEFT)) {
        return talus_cgt_sided_of(g.side[0]);
    }
    return g;
}

talus_cgt_sided talus_cgt_sided_negative(talus_cgt *cgt, talus_cgt_sided g)
{
    const talus_cgt_ref onside = talus_cgt_graph_negative(cgt, g.side[1]);
    return (talus_cgt_sided){{onside, g.side[0] == g.side[1]
                                          ? onside
                                          : talus_cgt_graph_negative(cgt, g.side[0])}};
}

talus_cgt_sided talus_cgt_sided_add(talus_cgt *cgt, talus_cgt_sided g, talus_cgt_sided h)
{
    TALUS_CGT_EACH_SIDE(side)
    {
        g.side[side] = talus_cgt_graph_sum(cgt, g.side[side], h.side[side], false);
    }
    return talus_cgt_sided_settle(cgt, g);
}

bool talus_cgt_sided_at_most(talus_cgt *cgt, talus_cgt_sided g, talus_cgt_sided h)
{
    return talus_cgt_side_at_most(cgt, g.side[0], h.side[0], TALUS_CGT_LEFT) &&
           talus_cgt_side_at_most(cgt, g.side[1], h.side[1], TALUS_CGT_RIGHT);
}

/* A player wins if he does when endless play goes against him, and loses likewise. */
void talus_cgt_sided_solve(talus_cgt_fate fates[2], talus_cgt *cgt, talus_cgt_sided g)
{
    talus_cgt_fate by_winner[2][2];
    TALUS_CGT_EACH_SIDE(winner)
    {
        talus_cgt_graph_solve(by_winner[winner], cgt, g.side[winner], false);
    }
    TALUS_CGT_EACH_SIDE(side)
    {
        fates[side] = by_winner[talus_cgt_other_side(side)][side] == TALUS_CGT_WIN
                          ? TALUS_CGT_WIN
                      : by_winner[side][side] == TALUS_CGT_LOSS ? TALUS_CGT_LOSS
                                                                : TALUS_CGT_DRAW;
    }
}

/* A term's graph; or just its value, if it is short. */
static talus_cgt_ref term_by_value(talus_cgt *cgt, size_t place)
{
    const talus_cgt_term term = cgt->stack.at[place];
    if (talus_cgt_sum_may_loop(cgt, place, place + 1)) {
        return talus_cgt_graph_of_term(cgt, term);
    }
    const size_t start = cgt->stack.count;
    talus_cgt_push(cgt, term);
    return talus_cgt_ref_of_form(talus_cgt_sum_value(cgt, start));
}

talus_cgt_sided talus_cgt_sum_sided(talus_cgt *cgt, size_t start)
{
    talus_cgt_sided sum = {{0}};
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_cgt_sided term = talus_cgt_sided_of(term_by_value(cgt, i));
        sum = talus_cgt_sided_add(cgt, sum, talus_cgt_sided_settle(cgt, term));
    }
    return sum;
}

void talus_cgt_sum_solve(talus_cgt_fate fates[2], talus_cgt *cgt, size_t start,
                         bool is_misere)
{
    talus_cgt_ref sum = 0;
    for (size_t i = start; i < cgt->stack.count; i++) {
        if (is_misere) {
            talus_cgt_need_every_move(cgt, cgt->stack.at[i], "misere play");
        }
        const talus_cgt_ref term = is_misere
                                       ? talus_cgt_graph_of_term(cgt, cgt->stack.at[i])
                                       : term_by_value(cgt, i);
        sum = talus_cgt_graph_sum(cgt, sum, term, is_misere);
    }
    talus_cgt_graph_solve(fates, cgt, sum, is_misere);
}
