/* From a game of any kind to its options, and from options to a game. */
#include "engines/cgt/script/datum.h"

#include "base/context.h"
#include "engines/cgt/methods.h"

talus_cgt_datum talus_cgt_datum_as_played(talus_cgt *cgt, talus_cgt_datum game)
{
    const bool is_sum =
        game.kind == TALUS_CGT_DATUM_SUM || game.kind == TALUS_CGT_DATUM_BOARD;
    return is_sum && (cgt->is_misere || talus_cgt_datum_holds_position(cgt, game))
               ? (talus_cgt_datum){TALUS_CGT_DATUM_BOARD, game.id}
               : talus_cgt_datum_value(cgt, game);
}

static void push_stopper_options(talus_cgt *cgt, talus_cgt_datum game,
                                 talus_cgt_side side)
{
    const talus_cgt_sided g = talus_cgt_datum_sided(cgt, game);
    if (g.side[0] != g.side[1] || !talus_cgt_node_is_settled(cgt, g.side[0])) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "a loopy value that is no stopper has no options of its own; ask "
            "for those of its Onside or Offside");
    }
    const size_t start = cgt->stack.count;
    talus_cgt_node_push_options(cgt, g.side[0], side);
    const size_t end = cgt->stack.count;
    for (size_t i = start; i < end; i++) {
        talus_cgt_datum_push(
            cgt, talus_cgt_datum_of_sided(cgt, talus_cgt_sided_of(cgt->stack.at[i])),
            end);
    }
    talus_cgt_drop_words(cgt, start, end);
}

void talus_cgt_datum_push_options(talus_cgt *cgt, talus_cgt_datum game,
                                  talus_cgt_side side)
{
    game = talus_cgt_datum_as_played(cgt, game);
    if (game.kind != TALUS_CGT_DATUM_BOARD) {
        push_stopper_options(cgt, game, side);
        return;
    }
    talus_cgt_words *stack = &cgt->stack;
    const size_t start = stack->count;
    talus_cgt_datum_push_terms(cgt, game);
    const size_t end = stack->count;
    for (size_t i = start; i < end; i++) {
        const size_t options = stack->count;
        talus_cgt_term_push_every_option(cgt, stack->at[i], side);
        const size_t items = stack->count;
        for (size_t j = options; j < items; j++) {
            const size_t sum = stack->count;
            for (size_t k = start; k < end; k++) {
                talus_cgt_push(cgt, stack->at[k == i ? j : k]);
            }
            talus_cgt_datum_push(
                cgt, talus_cgt_datum_pop_terms(cgt, TALUS_CGT_DATUM_BOARD, sum), end);
        }
        talus_cgt_drop_words(cgt, options, items);
    }
    talus_cgt_drop_words(cgt, start, end);
}

/* Replaces items by their forms, one word each. */
static talus_cgt_sides items_to_forms(talus_cgt *cgt, talus_cgt_sides items)
{
    const size_t start = items.start[TALUS_CGT_LEFT];
    const size_t count = (cgt->stack.count - start) / 2;
    for (size_t i = 0; i < count; i++) {
        const talus_cgt_form g =
            talus_cgt_datum_form(cgt, talus_cgt_datum_at(cgt->stack.at + start + 2 * i));
        cgt->stack.at[start + i] = g;
    }
    cgt->stack.count = start + count;
    return (talus_cgt_sides){{start, start + (items.start[TALUS_CGT_RIGHT] - start) / 2}};
}

talus_cgt_datum talus_cgt_datum_ordinal_sum(talus_cgt *cgt, talus_cgt_datum base,
                                            talus_cgt_datum branch)
{
    talus_cgt_sides items;
    TALUS_CGT_EACH_SIDE(side)
    {
        items.start[side] = cgt->stack.count;
        talus_cgt_datum_push_options(cgt, base, side);
    }
    const talus_cgt_entry options = talus_cgt_enter_base(cgt, items_to_forms(cgt, items));
    talus_cgt_sided sum = talus_cgt_datum_sided(cgt, branch);
    TALUS_CGT_EACH_SIDE(side)
    {
        sum.side[side] = talus_cgt_graph_ordinal_sum(cgt, options, sum.side[side]);
    }
    return talus_cgt_datum_of_sided(cgt, talus_cgt_sided_settle(cgt, sum));
}

static talus_cgt_ref make_node(talus_cgt *cgt, talus_cgt_sides items,
                               talus_cgt_side winner)
{
    const size_t end[] = {items.start[TALUS_CGT_RIGHT], cgt->stack.count};
    const talus_cgt_ref node = talus_cgt_node_new(cgt);
    talus_cgt_sides options;
    TALUS_CGT_EACH_SIDE(side)
    {
        options.start[side] = cgt->stack.count;
        for (size_t i = items.start[side]; i < end[side]; i += 2) {
            const talus_cgt_datum item = talus_cgt_datum_at(cgt->stack.at + i);
            talus_cgt_push(cgt, item.kind == TALUS_CGT_DATUM_PASS ? node
                                : item.kind == TALUS_CGT_DATUM_OPEN
                                    ? talus_cgt_datum_words(cgt, item)[winner]
                                    : talus_cgt_datum_sided(cgt, item).side[winner]);
        }
    }
    talus_cgt_node_fill(cgt, node, options);
    return node;
}

talus_cgt_datum talus_cgt_datum_of_options(talus_cgt *cgt, talus_cgt_sides items)
{
    const size_t start = items.start[TALUS_CGT_LEFT];
    uint32_t outermost = UINT32_MAX;
    bool is_short = true;
    for (size_t i = start; i < cgt->stack.count; i += 2) {
        const talus_cgt_datum item = talus_cgt_datum_at(cgt->stack.at + i);
        is_short &=
            talus_cgt_datum_has_terms(item) && !talus_cgt_datum_may_loop(cgt, item);
        if (item.kind == TALUS_CGT_DATUM_OPEN &&
            talus_cgt_datum_words(cgt, item)[2] < outermost) {
            outermost = talus_cgt_datum_words(cgt, item)[2];
        }
    }
    if (is_short) {
        return talus_cgt_datum_of_form(
            talus_cgt_form_make(cgt, items_to_forms(cgt, items)));
    }
    talus_cgt_sided g;
    TALUS_CGT_EACH_SIDE(winner)
    {
        g.side[winner] = make_node(cgt, items, winner);
    }
    cgt->stack.count = start;
    if (outermost == UINT32_MAX) {
        return talus_cgt_datum_of_sided(cgt, talus_cgt_sided_settle(cgt, g));
    }
    talus_cgt_push_bytes(cgt, g.side, sizeof g.side);
    talus_cgt_push(cgt, outermost);
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_OPEN, start);
}
