/* Making, converting and comparing what expressions come to. */
#include "engines/cgt/script/datum.h"

#include <stdlib.h>

#include "base/context.h"
#include "base/text.h"
#include "engines/cgt/methods.h"

void talus_cgt_datum_refuse(talus_cgt *cgt, talus_cgt_datum datum, const char *wanted)
{
    static const char *const names[] = {
        [TALUS_CGT_DATUM_FORM] = "this game",
        [TALUS_CGT_DATUM_SUM] = "this game",
        [TALUS_CGT_DATUM_BOARD] = "this game",
        [TALUS_CGT_DATUM_LOOPY] = "a loopy value, for which this is not supported",
        [TALUS_CGT_DATUM_OPEN] =
            "the name of a game inside itself, which can only be an option",
        [TALUS_CGT_DATUM_PASS] = "pass, which can only be an option",
        [TALUS_CGT_DATUM_TRUTH] = "true or false",
        [TALUS_CGT_DATUM_PLAYER] = "a player",
        [TALUS_CGT_DATUM_OUTCOME] = "an outcome class",
        [TALUS_CGT_DATUM_WORD] = "the answer to a question",
        [TALUS_CGT_DATUM_GENUS] = "a genus",
        [TALUS_CGT_DATUM_TEXT] = "a text",
        [TALUS_CGT_DATUM_LIST] = "a list",
        [TALUS_CGT_DATUM_SET] = "a set; a game has | between Left's options and Right's",
        [TALUS_CGT_DATUM_RULESET] = "a ruleset; give it a position in brackets",
        [TALUS_CGT_DATUM_BOARDS] = "a family of boards",
    };
    talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT, "expected %s, not %s", wanted,
                        names[datum.kind]);
}

void talus_cgt_datum_push(talus_cgt *cgt, talus_cgt_datum datum, size_t start)
{
    if (cgt->stack.count - start >= 2 * (size_t)TALUS_CGT_MOST_ITEMS) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT, "a list has at most %s items",
                            talus_count_format(TALUS_CGT_MOST_ITEMS).text);
    }
    if (talus_cgt_words_grow(&cgt->work, &cgt->stack, 2)) {
        talus_cgt_push(cgt, datum.kind);
        talus_cgt_push(cgt, datum.id);
    }
}

talus_cgt_datum talus_cgt_datum_pop(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                    size_t start)
{
    const talus_cgt_entry entry = talus_cgt_enter_stack(cgt, &cgt->sums, start);
    return entry ? (talus_cgt_datum){kind, entry} : talus_cgt_datum_of_form(0);
}

talus_cgt_datum talus_cgt_datum_pop_terms(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                          size_t start)
{
    if (cgt->stack.count == start + 1 && talus_cgt_term_is_form(cgt->stack.at[start])) {
        return talus_cgt_datum_of_form(
            talus_cgt_term_subject(cgt->stack.at[--cgt->stack.count]));
    }
    return talus_cgt_datum_pop(cgt, kind, start);
}

talus_cgt_datum talus_cgt_datum_of_text(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                        const char *text, size_t length)
{
    const size_t start = cgt->stack.count;
    talus_cgt_push_bytes(cgt, text, length);
    talus_cgt_push(cgt, 0);
    return talus_cgt_datum_pop(cgt, kind, start);
}

talus_cgt_datum talus_cgt_datum_of_integer(talus_cgt *cgt, int64_t integer)
{
    return talus_cgt_datum_of_form(
        talus_cgt_form_number(cgt, integer * TALUS_CGT_DYADIC_ONE));
}

talus_cgt_datum talus_cgt_datum_of_sided(talus_cgt *cgt, talus_cgt_sided g)
{
    if (talus_cgt_sided_is_form(g)) {
        return talus_cgt_datum_of_form(talus_cgt_ref_form(g.side[0]));
    }
    const size_t start = cgt->stack.count;
    talus_cgt_push_bytes(cgt, g.side, sizeof g.side);
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_LOOPY, start);
}

void talus_cgt_datum_push_terms(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_FORM) {
        talus_cgt_push(cgt, talus_cgt_term_of_form(game.id));
    } else if (talus_cgt_datum_has_terms(game)) {
        talus_cgt_push_bytes(cgt, talus_cgt_datum_words(cgt, game),
                             talus_cgt_datum_word_count(cgt, game) *
                                 sizeof(talus_cgt_term));
    } else {
        talus_cgt_datum_refuse(
            cgt, game, game.kind == TALUS_CGT_DATUM_LOOPY ? "a short game" : "a game");
    }
}

talus_cgt_form talus_cgt_datum_form(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_FORM) {
        return game.id;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    return talus_cgt_sum_value(cgt, start);
}

bool talus_cgt_datum_may_loop(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind != TALUS_CGT_DATUM_SUM && game.kind != TALUS_CGT_DATUM_BOARD) {
        return game.kind == TALUS_CGT_DATUM_LOOPY;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    const bool may_loop = talus_cgt_sum_may_loop(cgt, start, cgt->stack.count);
    cgt->stack.count = start;
    return may_loop;
}

talus_cgt_sided talus_cgt_datum_sided(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_LOOPY) {
        const uint32_t *words = talus_cgt_datum_words(cgt, game);
        return (talus_cgt_sided){{words[0], words[1]}};
    }
    if (!talus_cgt_datum_may_loop(cgt, game)) {
        return talus_cgt_sided_of(talus_cgt_ref_of_form(talus_cgt_datum_form(cgt, game)));
    }
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    const talus_cgt_sided value = talus_cgt_sum_sided(cgt, start);
    cgt->stack.count = start;
    return value;
}

talus_cgt_datum talus_cgt_datum_value(talus_cgt *cgt, talus_cgt_datum game)
{
    return talus_cgt_datum_of_sided(cgt, talus_cgt_datum_sided(cgt, game));
}

int64_t talus_cgt_datum_integer(talus_cgt *cgt, talus_cgt_datum integer)
{
    const talus_cgt_form g =
        talus_cgt_datum_has_terms(integer) ? talus_cgt_datum_form(cgt, integer) : 0;
    if (!talus_cgt_datum_has_terms(integer) || !talus_cgt_form_is_integer(cgt, g)) {
        talus_cgt_datum_refuse(cgt, integer, "a whole number");
    }
    return (int64_t)(talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) / TALUS_CGT_DYADIC_ONE);
}

bool talus_cgt_datum_truth(talus_cgt *cgt, talus_cgt_datum truth)
{
    if (truth.kind != TALUS_CGT_DATUM_TRUTH) {
        talus_cgt_datum_refuse(cgt, truth, "true or false");
    }
    return truth.id && !talus_cgt_failed(cgt);
}

talus_cgt_datum talus_cgt_datum_negative(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_LOOPY) {
        return talus_cgt_datum_of_sided(
            cgt, talus_cgt_sided_negative(cgt, talus_cgt_datum_sided(cgt, game)));
    }
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    talus_cgt_sum_negate(cgt, start);
    return talus_cgt_datum_pop_terms(cgt, TALUS_CGT_DATUM_SUM, start);
}

talus_cgt_datum talus_cgt_datum_add(talus_cgt *cgt, talus_cgt_datum g, talus_cgt_datum h)
{
    const talus_cgt_sided first = talus_cgt_datum_sided(cgt, g);
    const talus_cgt_sided second = talus_cgt_datum_sided(cgt, h);
    return talus_cgt_sided_is_form(first) && talus_cgt_sided_is_form(second)
               ? talus_cgt_datum_of_form(
                     talus_cgt_form_add(cgt, talus_cgt_ref_form(first.side[0]),
                                        talus_cgt_ref_form(second.side[0])))
               : talus_cgt_datum_of_sided(cgt, talus_cgt_sided_add(cgt, first, second));
}

static bool holds_position(const talus_cgt *cgt, talus_cgt_datum game)
{
    for (size_t i = 0; i < talus_cgt_datum_word_count(cgt, game); i++) {
        if (!talus_cgt_term_is_form(talus_cgt_datum_words(cgt, game)[i])) {
            return true;
        }
    }
    return false;
}

talus_cgt_datum talus_cgt_datum_as_played(talus_cgt *cgt, talus_cgt_datum game)
{
    const bool is_sum =
        game.kind == TALUS_CGT_DATUM_SUM || game.kind == TALUS_CGT_DATUM_BOARD;
    return is_sum && (cgt->is_misere || holds_position(cgt, game))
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

talus_cgt_outcome talus_cgt_datum_compare(talus_cgt *cgt, talus_cgt_datum g,
                                          talus_cgt_datum h)
{
    if (g.kind == TALUS_CGT_DATUM_FORM && h.kind == TALUS_CGT_DATUM_FORM) {
        return talus_cgt_form_compare(cgt, g.id, h.id);
    }
    if (talus_cgt_datum_may_loop(cgt, g) || talus_cgt_datum_may_loop(cgt, h)) {
        const talus_cgt_sided first = talus_cgt_datum_sided(cgt, g);
        const talus_cgt_sided second = talus_cgt_datum_sided(cgt, h);
        const unsigned is_above = !talus_cgt_sided_at_most(cgt, first, second);
        const unsigned is_below = !talus_cgt_sided_at_most(cgt, second, first);
        return (talus_cgt_outcome)(is_above | is_below << 1);
    }
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, h);
    talus_cgt_sum_negate(cgt, start);
    talus_cgt_datum_push_terms(cgt, g);
    const talus_cgt_outcome order = talus_cgt_sum_outcome(cgt, start);
    cgt->stack.count = start;
    return order;
}

static bool is_subset(talus_cgt *cgt, talus_cgt_datum part, talus_cgt_datum whole)
{
    const size_t count = talus_cgt_datum_item_count(cgt, whole);
    for (size_t i = 0; i < talus_cgt_datum_item_count(cgt, part); i++) {
        size_t tried = 0; /* from the same place on, since sets are mostly in one order */
        while (tried < count &&
               !talus_cgt_datum_equal(
                   cgt, talus_cgt_datum_item(cgt, part, i),
                   talus_cgt_datum_item(cgt, whole, (i + tried) % count))) {
            tried++;
        }
        if (tried == count) {
            return false;
        }
    }
    return true;
}

static bool have_equal_items(talus_cgt *cgt, talus_cgt_datum a, talus_cgt_datum b)
{
    if (a.kind == TALUS_CGT_DATUM_SET) {
        return is_subset(cgt, a, b) && is_subset(cgt, b, a);
    }
    bool holds = talus_cgt_datum_item_count(cgt, a) == talus_cgt_datum_item_count(cgt, b);
    for (size_t i = 0; holds && i < talus_cgt_datum_item_count(cgt, a); i++) {
        holds = talus_cgt_datum_equal(cgt, talus_cgt_datum_item(cgt, a, i),
                                      talus_cgt_datum_item(cgt, b, i));
    }
    return holds;
}

bool talus_cgt_datum_equal(talus_cgt *cgt, talus_cgt_datum a, talus_cgt_datum b)
{
    if ((a.kind == b.kind && a.id == b.id) || !talus_cgt_work_enter(&cgt->work)) {
        return true;
    }
    bool holds = false;
    if (talus_cgt_datum_is_game(a) && talus_cgt_datum_is_game(b)) {
        holds = talus_cgt_datum_compare(cgt, a, b) == TALUS_CGT_ZERO;
    } else if (a.kind != b.kind) {
        talus_cgt_datum_refuse(cgt, talus_cgt_datum_is_game(b) ? a : b,
                               "the same kind of thing as on the other side");
    } else if (talus_cgt_datum_has_items(a)) {
        holds = have_equal_items(cgt, a, b);
    } else if (a.kind == TALUS_CGT_DATUM_OUTCOME) {
        holds = a.id % TALUS_CGT_OUTCOME_AS_WORD == b.id % TALUS_CGT_OUTCOME_AS_WORD;
    }
    talus_cgt_work_leave(&cgt->work);
    return holds;
}

/* An item of a set, with what orders it: forms by size, and then the rest as they came.
 */
typedef struct {
    talus_cgt_dyadic keys[6];
    talus_cgt_datum item;
} ranked;

static int compare_ranked(const void *a, const void *b)
{
    const talus_cgt_dyadic *first = ((const ranked *)a)->keys;
    const talus_cgt_dyadic *second = ((const ranked *)b)->keys;
    size_t i = 0;
    while (i < 5 && first[i] == second[i]) {
        i++;
    }
    return (first[i] > second[i]) - (first[i] < second[i]);
}

static void sort_items(talus_cgt *cgt, size_t start)
{
    const size_t count = (cgt->stack.count - start) / 2;
    ranked *all = count > 1 ? calloc(count, sizeof *all) : NULL;
    if (count > 1 && !all) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "a set"));
    }
    for (size_t i = 0; all && i < count; i++) {
        const talus_cgt_datum item = talus_cgt_datum_at(cgt->stack.at + start + 2 * i);
        all[i] = (ranked){{TALUS_CGT_DYADIC_LIMIT, (talus_cgt_dyadic)i}, item};
        if (item.kind == TALUS_CGT_DATUM_FORM) {
            const talus_cgt_node *node = &cgt->nodes[item.id];
            all[i] = (ranked){{2 * node->height + !talus_cgt_form_is_number(cgt, item.id),
                               talus_cgt_form_stop(cgt, item.id, TALUS_CGT_LEFT),
                               node->ups, node->nimber, node->weight, node->shape},
                              item};
        }
    }
    if (all) {
        qsort(all, count, sizeof *all, compare_ranked);
        cgt->stack.count = start;
        for (size_t i = 0; i < count; i++) {
            talus_cgt_datum_push(cgt, all[i].item, start);
        }
    }
    free(all);
}

static bool repeats_loopy_value(talus_cgt *cgt, size_t start, size_t end,
                                talus_cgt_datum item)
{
    for (size_t i = start; item.kind == TALUS_CGT_DATUM_LOOPY && i < end; i += 2) {
        const talus_cgt_datum other = talus_cgt_datum_at(cgt->stack.at + i);
        if (other.kind == TALUS_CGT_DATUM_LOOPY &&
            talus_cgt_datum_equal(cgt, item, other)) {
            return true;
        }
    }
    return false;
}

talus_cgt_datum talus_cgt_datum_pop_set(talus_cgt *cgt, size_t start)
{
    talus_cgt_dictionary seen;
    talus_cgt_dictionary_init(&cgt->work, &seen);
    size_t end = start;
    for (size_t i = start; i < cgt->stack.count; i += 2) {
        talus_cgt_datum item = talus_cgt_datum_at(cgt->stack.at + i);
        if (item.kind == TALUS_CGT_DATUM_SUM) {
            cgt->has_simplified_input = true;
            item = talus_cgt_datum_value(cgt, item);
        } else if (item.kind == TALUS_CGT_DATUM_OPEN ||
                   item.kind == TALUS_CGT_DATUM_PASS) {
            talus_cgt_datum_refuse(cgt, item, "an item of a set");
        }
        const size_t known = seen.entry_count;
        talus_cgt_dictionary_enter(&cgt->work, &seen, (uint32_t[]){item.kind, item.id},
                                   2);
        if (seen.entry_count > known && !repeats_loopy_value(cgt, start, end, item)) {
            cgt->stack.at[end++] = item.kind;
            cgt->stack.at[end++] = item.id;
        }
    }
    talus_cgt_dictionary_clear(&cgt->work, &seen);
    cgt->stack.count = end;
    sort_items(cgt, start);
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_SET, start);
}
