/* Storing forms, and the options of the simple ones. */
#include "engines/cgt/form.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Starts the key of a simple form; no form has so many Left options. */
static const uint32_t simple_tag = UINT32_MAX;

/* The form of an entry in `forms`, or -1 if it has none yet. */
static int64_t form_of(const talus_cgt *cgt, talus_cgt_entry entry)
{
    return (int64_t)talus_cgt_dictionary_record(&cgt->forms,
                                                entry)[TALUS_CGT_RECORD_VALUE] -
           1;
}

static talus_cgt_form add_node(talus_cgt *cgt, talus_cgt_entry entry,
                               const talus_cgt_node *node)
{
    talus_cgt_node *nodes = talus_cgt_work_reserve(
        &cgt->work, cgt->nodes, &cgt->node_capacity, cgt->node_count + 1, sizeof *nodes);
    if (!nodes) {
        return 0;
    }
    cgt->nodes = nodes;
    const talus_cgt_form form = (talus_cgt_form)cgt->node_count++;
    nodes[form] = *node;
    talus_cgt_dictionary_record(&cgt->forms, entry)[TALUS_CGT_RECORD_VALUE] = form + 1;
    return form;
}

/* Whether Left, moving first, wins that many ups plus a nimber. */
static bool left_wins_first(int64_t ups, uint64_t nimber)
{
    return ups > 0 || (ups == 0 && nimber != 0) || (ups == -1 && nimber == 1);
}

talus_cgt_form talus_cgt_form_simple(talus_cgt *cgt, talus_cgt_dyadic number, int64_t ups,
                                     uint64_t nimber)
{
    if (number >= TALUS_CGT_DYADIC_LIMIT || number <= -TALUS_CGT_DYADIC_LIMIT ||
        number % TALUS_CGT_DYADIC_STEP != 0) {
        talus_cgt_work_try(&cgt->work, talus_cgt_dyadic_refuse(cgt->work.ctx));
    } else if (llabs(ups) > TALUS_CGT_MAX_COUNT || nimber > TALUS_CGT_MAX_COUNT) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT,
                            "a nimber or a count of ups is past the limit of %s",
                            talus_count_format(TALUS_CGT_MAX_COUNT).text);
    }
    uint32_t key[7] = {simple_tag, (uint32_t)ups, (uint32_t)nimber};
    memcpy(key + 3, &number, sizeof number);
    const talus_cgt_entry entry =
        talus_cgt_dictionary_enter(&cgt->work, &cgt->forms, key, TALUS_COUNT(key));
    if (!entry || form_of(cgt, entry) >= 0) {
        return entry ? (talus_cgt_form)form_of(cgt, entry) : 0;
    }
    const uint64_t mixed = talus_mix_bits((uint64_t)number) + (uint64_t)(number >> 64);
    const talus_cgt_node node = {
        .reach = {number + left_wins_first(ups, nimber),
                  -number + left_wins_first(-ups, nimber)},
        .ups = (int32_t)ups,
        .nimber = (uint32_t)nimber,
        .weight = 1,
        .shape = (uint32_t)talus_mix_bits(talus_mix_bits(mixed) + ((uint64_t)ups << 32) +
                                          nimber),
        .all_small = number == 0,
    };
    return add_node(cgt, entry, &node);
}

/* Pops the options into `forms`. */
static talus_cgt_entry enter_options(talus_cgt *cgt, talus_cgt_sides sides)
{
    talus_cgt_words *stack = &cgt->stack;
    const size_t start = sides.start[TALUS_CGT_LEFT];
    talus_cgt_words left = {.at = stack->at, .count = sides.start[TALUS_CGT_RIGHT]};
    talus_cgt_words_sort(&left, start);
    talus_cgt_words_sort(stack, left.count);
    talus_cgt_push(cgt, 0);
    if (!talus_cgt_failed(cgt)) {
        memmove(stack->at + start + 1, stack->at + start,
                (stack->count - 1 - start) * sizeof *stack->at);
        stack->at[start] = (uint32_t)(left.count - start);
    }
    return talus_cgt_enter_stack(cgt, &cgt->forms, start);
}

static void push_simple_options(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side)
{
    const talus_cgt_dyadic x = talus_cgt_form_stop(cgt, g, side);
    const int sign = talus_cgt_side_sign(side);
    const int64_t ups = cgt->nodes[g].ups;
    const uint32_t nimber = cgt->nodes[g].nimber;
    if (ups == 0 && nimber == 0) {
        const talus_cgt_dyadic unit = talus_cgt_dyadic_unit(x);
        if (unit < TALUS_CGT_DYADIC_ONE || x * sign > 0) {
            talus_cgt_push(cgt, talus_cgt_form_number(cgt, x - sign * unit));
        }
    } else if (ups == 0) {
        for (uint32_t smaller = 0; smaller < nimber; smaller++) {
            talus_cgt_push(cgt, talus_cgt_form_simple(cgt, x, 0, smaller));
        }
    } else if (ups * sign > 0) {
        talus_cgt_push(cgt, talus_cgt_form_number(cgt, x));
        if (ups == sign && nimber == 1) { /* ^* = {0,*|0} */
            talus_cgt_push(cgt, talus_cgt_form_simple(cgt, x, 0, 1));
        }
    } else {
        talus_cgt_push(cgt, talus_cgt_form_simple(cgt, x, ups + sign, nimber ^ 1));
    }
}

void talus_cgt_form_spell_out(talus_cgt *cgt, talus_cgt_form simple)
{
    if (cgt->nodes[simple].ups == 0 &&
        cgt->nodes[simple].nimber > TALUS_CGT_MAX_SPELLED) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT,
                            "this needs every option of *%u; the limit for that is *%d",
                            cgt->nodes[simple].nimber, TALUS_CGT_MAX_SPELLED);
    }
    if (talus_cgt_failed(cgt)) {
        return;
    }
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        push_simple_options(cgt, simple, side);
    }
    const talus_cgt_entry entry = enter_options(cgt, sides);
    cgt->nodes[simple].options = entry;
}

/* What a form that is not simple inherits from its options. */
static talus_cgt_node summarise_options(const talus_cgt *cgt, talus_cgt_entry entry)
{
    const uint32_t *record = talus_cgt_dictionary_record(&cgt->forms, entry);
    const uint32_t *key = record + TALUS_CGT_RECORD_KEY;
    talus_cgt_node node = {
        .reach = {-2 * TALUS_CGT_DYADIC_LIMIT, -2 * TALUS_CGT_DYADIC_LIMIT},
        .options = entry,
        .all_small = true,
    };
    uint64_t weight = 1;
    for (uint32_t i = 1; i < record[TALUS_CGT_RECORD_LENGTH]; i++) {
        const talus_cgt_side side = i <= key[0] ? TALUS_CGT_LEFT : TALUS_CGT_RIGHT;
        const talus_cgt_node *option = &cgt->nodes[key[i]];
        const talus_cgt_dyadic reach = 1 - option->reach[talus_cgt_other_side(side)];
        node.reach[side] = reach > node.reach[side] ? reach : node.reach[side];
        node.nimber = option->nimber > node.nimber ? option->nimber : node.nimber;
        if (option->height >= node.height) {
            node.height = (uint16_t)(option->height + 1);
        }
        node.shape += (uint32_t)talus_mix_bits((uint64_t)option->shape * 2 + side + 1);
        node.all_small &= option->all_small;
        weight += option->weight;
    }
    node.weight = weight > UINT32_MAX ? UINT32_MAX : (uint32_t)weight;
    return node;
}

talus_cgt_form talus_cgt_form_intern(talus_cgt *cgt, talus_cgt_sides sides)
{
    const talus_cgt_entry entry = enter_options(cgt, sides);
    if (!entry || form_of(cgt, entry) >= 0) {
        return entry ? (talus_cgt_form)form_of(cgt, entry) : 0;
    }
    const talus_cgt_node node = summarise_options(cgt, entry);
    if (node.height > TALUS_CGT_MAX_HEIGHT) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_LIMIT,
            "the canonical form is nested deeper than the limit of %s levels",
            talus_count_format(TALUS_CGT_MAX_HEIGHT).text);
        return 0;
    }
    return add_node(cgt, entry, &node);
}
