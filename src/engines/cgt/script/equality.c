/* Comparing what expressions come to, and sets, which hold no two that are equal. */
#include "engines/cgt/script/datum.h"

#include <stdlib.h>

#include "base/context.h"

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
    cgt->has_valued_position |=
        talus_cgt_datum_holds_position(cgt, g) || talus_cgt_datum_holds_position(cgt, h);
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
