/*
 * Impartial games under misere play (Winning Ways, chapter 13). A tree is an entry of
 * `trees` whose key is its sorted options, simplified by the rule of Grundy and Smith. An
 * option is always entered before its game, and so has the smaller entry.
 */
#include "engines/cgt/misere.h"

#include "engines/cgt/list.h"

typedef talus_cgt_entry tree;

enum {
    LONGEST_GENUS = 1000
};

static size_t option_count(const talus_cgt *cgt, tree g)
{
    return talus_cgt_dictionary_record(&cgt->trees, g)[TALUS_CGT_RECORD_LENGTH];
}

static tree option_of(const talus_cgt *cgt, tree g, size_t index)
{
    return talus_cgt_dictionary_record(&cgt->trees, g)[TALUS_CGT_RECORD_KEY + index];
}

static bool has_option(const talus_cgt *cgt, tree g, tree option)
{
    size_t low = 0;
    for (size_t high = option_count(cgt, g); low < high;) {
        const size_t middle = (low + high) / 2;
        if (option_of(cgt, g, middle) < option) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < option_count(cgt, g) && option_of(cgt, g, low) == option;
}

/* Pops some numbers, and returns the least that is not among them. */
static uint32_t least_missing(talus_cgt *cgt, size_t start)
{
    talus_cgt_words_sort(&cgt->stack, start);
    uint32_t missing = 0;
    for (size_t i = start; i < cgt->stack.count; i++) {
        missing += cgt->stack.at[i] == missing;
    }
    cgt->stack.count = start;
    return missing;
}

static uint32_t symbol(talus_cgt *cgt, tree g, uint32_t place);

static uint32_t compute_symbol(talus_cgt *cgt, tree g, uint32_t place)
{
    if (place == 1 && option_count(cgt, g) == 0) {
        return 1;
    }
    const size_t start = cgt->stack.count;
    for (size_t i = 0; i < option_count(cgt, g); i++) {
        talus_cgt_push(cgt, symbol(cgt, option_of(cgt, g, i), place));
    }
    if (place > 1) {
        const uint32_t before = symbol(cgt, g, place - 1);
        talus_cgt_push(cgt, before);
        talus_cgt_push(cgt, before ^ 1);
    }
    return least_missing(cgt, start);
}

/* The Nim value at place 0; then the misere Nim values of g, g + *2, g + *2 + *2... */
static uint32_t symbol(talus_cgt *cgt, tree g, uint32_t place)
{
    return talus_cgt_memo(cgt, TALUS_CGT_MEMO_GENUS, compute_symbol, g, place);
}

/* Whether the options are those of `simpler`, and others that can move back to it. */
static bool reverts_to(talus_cgt *cgt, size_t start, tree simpler)
{
    size_t shared = 0;
    bool has_winning_move = option_count(cgt, simpler) > 0; /* asked only of the end */
    for (size_t i = start; i < cgt->stack.count; i++) {
        const tree option = cgt->stack.at[i];
        if (has_option(cgt, simpler, option)) {
            shared++;
        } else if (!has_option(cgt, option, simpler)) {
            return false;
        }
        has_winning_move = has_winning_move || symbol(cgt, option, 1) == 0;
    }
    return has_winning_move && shared == option_count(cgt, simpler);
}

static void sort_without_repeats(talus_cgt_words *stack, size_t start)
{
    talus_cgt_words_sort(stack, start);
    size_t end = start;
    for (size_t i = start; i < stack->count; i++) {
        if (i == start || stack->at[i] != stack->at[end - 1]) {
            stack->at[end++] = stack->at[i];
        }
    }
    stack->count = end;
}

/* Pops the options. If any can be dropped, the latest can, so it shows the way back. */
static tree make_tree(talus_cgt *cgt, size_t start)
{
    sort_without_repeats(&cgt->stack, start);
    const tree latest =
        cgt->stack.count > start ? cgt->stack.at[cgt->stack.count - 1] : 0;
    for (size_t i = 0;
         i < option_count(cgt, latest) && talus_cgt_work_step(&cgt->work, 2); i++) {
        const tree simpler = option_of(cgt, latest, i);
        if (reverts_to(cgt, start, simpler)) {
            cgt->stack.count = start;
            return simpler;
        }
    }
    return talus_cgt_enter_stack(cgt, &cgt->trees, start);
}

static tree add(talus_cgt *cgt, tree g, tree h);

static tree compute_sum(talus_cgt *cgt, tree g, tree h)
{
    const size_t start = cgt->stack.count;
    for (size_t i = 0; i < option_count(cgt, g); i++) {
        talus_cgt_push(cgt, add(cgt, option_of(cgt, g, i), h));
    }
    for (size_t i = 0; i < option_count(cgt, h); i++) {
        talus_cgt_push(cgt, add(cgt, g, option_of(cgt, h, i)));
    }
    return make_tree(cgt, start);
}

static tree add(talus_cgt *cgt, tree g, tree h)
{
    if (option_count(cgt, g) == 0 || option_count(cgt, h) == 0) {
        return option_count(cgt, g) == 0 ? h : g;
    }
    return talus_cgt_memo(cgt, TALUS_CGT_MEMO_TREE_SUM, compute_sum, g < h ? g : h,
                          g < h ? h : g);
}

static tree compute_part(talus_cgt *cgt, talus_cgt_term part, uint32_t unused);

static tree add_parts(talus_cgt *cgt, size_t start, size_t end)
{
    tree sum = make_tree(cgt, cgt->stack.count);
    for (size_t i = start; i < end; i++) {
        sum = add(
            cgt, sum,
            talus_cgt_memo(cgt, TALUS_CGT_MEMO_TREE, compute_part, cgt->stack.at[i], 0));
    }
    return sum;
}

static void push_trees(talus_cgt *cgt, talus_cgt_term part, talus_cgt_side side)
{
    const size_t start = cgt->stack.count;
    size_t filled = start;
    talus_cgt_push_literal_options(cgt, part, side);
    for (size_t i = start; i < cgt->stack.count && !talus_cgt_failed(cgt);) {
        const size_t end = i + 1 + cgt->stack.at[i];
        const tree option = add_parts(cgt, i + 1, end);
        cgt->stack.at[filled++] = option;
        i = end;
    }
    cgt->stack.count = filled;
    sort_without_repeats(&cgt->stack, start);
}

static tree compute_part(talus_cgt *cgt, talus_cgt_term part, uint32_t unused)
{
    (void)unused;
    const size_t left = cgt->stack.count;
    push_trees(cgt, part, TALUS_CGT_LEFT);
    const size_t right = cgt->stack.count;
    push_trees(cgt, part, TALUS_CGT_RIGHT);
    bool is_impartial = cgt->stack.count - right == right - left;
    for (size_t i = 0; is_impartial && i < right - left; i++) {
        is_impartial = cgt->stack.at[left + i] == cgt->stack.at[right + i];
    }
    if (!is_impartial) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                            "only an impartial game, in which both players have the same "
                            "moves, has a genus or a misere Nim value");
    }
    cgt->stack.count = right;
    return make_tree(cgt, left);
}

static tree pop_tree(talus_cgt *cgt, size_t start)
{
    const size_t end = cgt->stack.count;
    for (size_t i = start; i < end; i++) {
        talus_cgt_need_every_move(cgt, cgt->stack.at[i], "misere play");
        if (talus_cgt_sum_may_loop(cgt, i, i + 1)) {
            talus_cgt_work_fail(
                &cgt->work, TALUS_ERR_INPUT,
                "a game that may go on for ever has no genus or misere Nim "
                "value");
        }
        talus_cgt_push_literal_parts(cgt, cgt->stack.at[i]);
    }
    const tree sum = add_parts(cgt, end, cgt->stack.count);
    cgt->stack.count = start;
    return sum;
}

uint32_t talus_cgt_misere_nim_value(talus_cgt *cgt, size_t start)
{
    return symbol(cgt, pop_tree(cgt, start), 1);
}

/* The place from which the symbols of g, and of every follower, alternate. */
static uint32_t compute_settling(talus_cgt *cgt, tree g, uint32_t unused)
{
    uint32_t place = 1;
    for (size_t i = 0; i < option_count(cgt, g); i++) {
        const uint32_t theirs = talus_cgt_memo(
            cgt, TALUS_CGT_MEMO_SETTLING, compute_settling, option_of(cgt, g, i), unused);
        place = theirs > place ? theirs : place;
    }
    while (place < LONGEST_GENUS && symbol(cgt, g, place) != symbol(cgt, g, place + 2)) {
        place++;
    }
    return place;
}

static uint32_t compute_is_heap(talus_cgt *cgt, tree g, uint32_t unused)
{
    bool holds = symbol(cgt, g, 0) == option_count(cgt, g);
    for (size_t i = 0; holds && i < option_count(cgt, g); i++) {
        holds = talus_cgt_memo(cgt, TALUS_CGT_MEMO_IS_HEAP, compute_is_heap,
                               option_of(cgt, g, i), unused);
    }
    return holds;
}

static uint32_t compute_is_tame(talus_cgt *cgt, tree g, uint32_t unused);

static bool is_tame(talus_cgt *cgt, tree g)
{
    return talus_cgt_memo(cgt, TALUS_CGT_MEMO_IS_TAME, compute_is_tame, g, 0);
}

static bool has_tame_option(talus_cgt *cgt, tree g, uint32_t place, uint32_t wanted)
{
    for (size_t i = 0; i < option_count(cgt, g); i++) {
        const tree option = option_of(cgt, g, i);
        if (symbol(cgt, option, place) == wanted && is_tame(cgt, option)) {
            return true;
        }
    }
    return false;
}

/*
 * It has the first two symbols of some sum of Nim heaps, its tame options account for
 * them, and from each other option there is a tame way back to each.
 */
static uint32_t compute_is_tame(talus_cgt *cgt, tree g, uint32_t unused)
{
    (void)unused;
    const uint32_t pair[] = {symbol(cgt, g, 0), symbol(cgt, g, 1)};
    bool holds = pair[0] == pair[1] || pair[0] + pair[1] == 1;
    for (uint32_t place = 0; place < 2 && option_count(cgt, g) > 0; place++) {
        for (uint32_t value = 0; holds && value < pair[place]; value++) {
            holds = has_tame_option(cgt, g, place, value);
        }
        for (size_t i = 0; holds && i < option_count(cgt, g); i++) {
            const tree option = option_of(cgt, g, i);
            holds =
                is_tame(cgt, option) || has_tame_option(cgt, option, place, pair[place]);
        }
    }
    return holds;
}

void talus_cgt_write_genus(talus_buffer *text, talus_cgt *cgt, size_t start)
{
    const tree g = pop_tree(cgt, start);
    talus_buffer_printf(text, "%u", symbol(cgt, g, 0));
    if (talus_cgt_memo(cgt, TALUS_CGT_MEMO_IS_HEAP, compute_is_heap, g, 0)) {
        return;
    }
    uint32_t last =
        1 + talus_cgt_memo(cgt, TALUS_CGT_MEMO_SETTLING, compute_settling, g, 0);
    while (last > 2 && symbol(cgt, g, last) == symbol(cgt, g, last - 2)) {
        last--;
    }
    if (is_tame(cgt, g) && symbol(cgt, g, 0) == symbol(cgt, g, 1)) {
        last = 1;
    }
    bool are_digits = true;
    for (uint32_t place = 1; place <= last; place++) {
        are_digits &= symbol(cgt, g, place) < 10;
    }
    talus_buffer_add_text(text, are_digits ? "^" : "^(");
    for (uint32_t place = 1; place <= last; place++) {
        talus_buffer_printf(text, "%s%u", are_digits || place == 1 ? "" : ",",
                            symbol(cgt, g, place));
    }
    talus_buffer_add_text(text, are_digits ? "" : ")");
}
