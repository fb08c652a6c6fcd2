/*
 * The nodes of loopy games, and graphs built from others. A node is two words of `loops`.
 * Its options are there too: the count of Left's, the count of all, and then each.
 */
#include "engines/cgt/loopy/loopy.h"

#include "engines/cgt/methods.h"

enum {
    NODE_OPTIONS, /* their place, or 0 while there are none */
    NODE_IS_SETTLED,
    MOST_WORDS = 1 << 30
};

static uint32_t *words_of(const talus_cgt *cgt, talus_cgt_ref node)
{
    return cgt->loops.at + (node >> 1);
}

talus_cgt_ref talus_cgt_node_new(talus_cgt *cgt)
{
    const size_t place = cgt->loops.count;
    if (place >= MOST_WORDS) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_LIMIT,
            "the game is too large: its graph has reached 4 GB of memory");
    }
    talus_cgt_words_push(&cgt->work, &cgt->loops, 0);
    talus_cgt_words_push(&cgt->work, &cgt->loops, false);
    return talus_cgt_work_step(&cgt->work, 2) ? (talus_cgt_ref)(place << 1 | 1) : 0;
}

void talus_cgt_node_fill(talus_cgt *cgt, talus_cgt_ref node, talus_cgt_sides options)
{
    const size_t start = options.start[TALUS_CGT_LEFT];
    const size_t place = cgt->loops.count;
    talus_cgt_words_push(&cgt->work, &cgt->loops,
                         (uint32_t)(options.start[TALUS_CGT_RIGHT] - start));
    talus_cgt_words_push(&cgt->work, &cgt->loops, (uint32_t)(cgt->stack.count - start));
    for (size_t i = start; i < cgt->stack.count; i++) {
        talus_cgt_words_push(&cgt->work, &cgt->loops, cgt->stack.at[i]);
    }
    if (talus_cgt_work_step(&cgt->work, cgt->stack.count - start)) {
        words_of(cgt, node)[NODE_OPTIONS] = (uint32_t)place;
    }
    cgt->stack.count = start;
}

void talus_cgt_node_push_options(talus_cgt *cgt, talus_cgt_ref ref, talus_cgt_side side)
{
    if (talus_cgt_ref_is_form(ref)) {
        const talus_cgt_option_list options =
            talus_cgt_form_options(cgt, talus_cgt_ref_form(ref), side);
        for (size_t i = 0; i < options.count; i++) {
            talus_cgt_push(cgt,
                           talus_cgt_ref_of_form(talus_cgt_form_option(cgt, options, i)));
        }
    } else if (words_of(cgt, ref)[NODE_OPTIONS]) {
        const uint32_t *record = cgt->loops.at + words_of(cgt, ref)[NODE_OPTIONS];
        const size_t start = side == TALUS_CGT_LEFT ? 0 : record[0];
        talus_cgt_push_bytes(cgt, record + 2 + start,
                             (record[side] - start) * sizeof *record);
    }
}

bool talus_cgt_node_is_settled(const talus_cgt *cgt, talus_cgt_ref ref)
{
    return talus_cgt_ref_is_form(ref) || words_of(cgt, ref)[NODE_IS_SETTLED];
}

void talus_cgt_node_mark_settled(talus_cgt *cgt, talus_cgt_ref node)
{
    if (!talus_cgt_failed(cgt)) {
        words_of(cgt, node)[NODE_IS_SETTLED] = true;
    }
}

talus_cgt_ref talus_cgt_node_endless(talus_cgt *cgt, talus_cgt_side side)
{
    const talus_cgt_ref node = talus_cgt_node_new(cgt);
    const size_t start = cgt->stack.count;
    talus_cgt_push(cgt, node);
    talus_cgt_node_fill(
        cgt, node,
        (talus_cgt_sides){{start, side == TALUS_CGT_LEFT ? cgt->stack.count : start}});
    talus_cgt_node_mark_settled(cgt, node);
    return node;
}

void talus_cgt_builder_start(talus_cgt_builder *builder)
{
    talus_cgt_dictionary_init(&builder->cgt->work, &builder->nodes);
}

talus_cgt_ref talus_cgt_builder_node(talus_cgt_builder *builder, uint32_t a, uint32_t b)
{
    talus_cgt_work *work = &builder->cgt->work;
    const uint32_t key[] = {a, b};
    const talus_cgt_entry entry =
        talus_cgt_dictionary_enter(work, &builder->nodes, key, TALUS_COUNT(key));
    if (!entry) {
        return 0;
    }
    uint32_t *node =
        talus_cgt_dictionary_record(&builder->nodes, entry) + TALUS_CGT_RECORD_VALUE;
    if (!*node) {
        *node = talus_cgt_node_new(builder->cgt);
        talus_cgt_words_push(work, &builder->queue, entry);
    }
    return *node;
}

void talus_cgt_builder_finish(talus_cgt_builder *builder)
{
    talus_cgt *cgt = builder->cgt;
    while (builder->queue.count > 0 && !talus_cgt_failed(cgt)) {
        const uint32_t *record = talus_cgt_dictionary_record(
            &builder->nodes, builder->queue.at[--builder->queue.count]);
        const talus_cgt_ref node = record[TALUS_CGT_RECORD_VALUE];
        const uint32_t key[] = {record[TALUS_CGT_RECORD_KEY],
                                record[TALUS_CGT_RECORD_KEY + 1]};
        talus_cgt_sides options;
        TALUS_CGT_EACH_SIDE(side)
        {
            options.start[side] = cgt->stack.count;
            builder->expand(builder, key, side);
        }
        talus_cgt_node_fill(cgt, node, options);
        if (builder->makes_stoppers) {
            talus_cgt_node_mark_settled(cgt, node);
        }
    }
    talus_cgt_dictionary_clear(&cgt->work, &builder->nodes);
    talus_cgt_words_release(&cgt->work, &builder->queue);
}

/* Makes the node for a key, unless the key stands for a form. */
typedef talus_cgt_ref (*node_maker)(talus_cgt_builder *builder, uint32_t a, uint32_t b);

static talus_cgt_ref build(talus_cgt_builder builder, node_maker make, uint32_t a,
                           uint32_t b)
{
    talus_cgt_builder_start(&builder);
    const talus_cgt_ref root = make(&builder, a, b);
    talus_cgt_builder_finish(&builder);
    return talus_cgt_failed(builder.cgt) ? 0 : root;
}

/* Pushes make(option, other) for each of a side's options of g. */
static void push_made(talus_cgt_builder *builder, node_maker make, talus_cgt_ref g,
                      talus_cgt_side side, uint32_t other)
{
    talus_cgt_words *stack = &builder->cgt->stack;
    const size_t start = stack->count;
    talus_cgt_node_push_options(builder->cgt, g, side);
    for (size_t i = start; i < stack->count; i++) {
        const talus_cgt_ref made = make(builder, stack->at[i], other);
        stack->at[i] = made;
    }
}

static talus_cgt_ref make_negative(talus_cgt_builder *builder, talus_cgt_ref g,
                                   uint32_t unused)
{
    return talus_cgt_ref_is_form(g) ? talus_cgt_ref_of_form(talus_cgt_form_negative(
                                          builder->cgt, talus_cgt_ref_form(g)))
                                    : talus_cgt_builder_node(builder, g, unused);
}

static void expand_negative(talus_cgt_builder *builder, const uint32_t key[2],
                            talus_cgt_side side)
{
    push_made(builder, make_negative, key[0], talus_cgt_other_side(side), 0);
}

talus_cgt_ref talus_cgt_graph_negative(talus_cgt *cgt, talus_cgt_ref g)
{
    const talus_cgt_builder builder = {
        .cgt = cgt,
        .expand = expand_negative,
        .makes_stoppers = talus_cgt_node_is_settled(cgt, g),
    };
    return build(builder, make_negative, g, 0);
}

static talus_cgt_ref make_sum(talus_cgt_builder *builder, talus_cgt_ref g,
                              talus_cgt_ref h)
{
    if (g == 0 || h == 0) {
        return g | h;
    }
    const bool *is_literal = builder->state;
    if (talus_cgt_ref_is_form(g | h) && !*is_literal) {
        return talus_cgt_ref_of_form(talus_cgt_form_add(
            builder->cgt, talus_cgt_ref_form(g), talus_cgt_ref_form(h)));
    }
    return talus_cgt_builder_node(builder, g < h ? g : h, g < h ? h : g);
}

static void expand_sum(talus_cgt_builder *builder, const uint32_t key[2],
                       talus_cgt_side side)
{
    push_made(builder, make_sum, key[0], side, key[1]);
    push_made(builder, make_sum, key[1], side, key[0]);
}

talus_cgt_ref talus_cgt_graph_sum(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_ref h,
                                  bool is_literal)
{
    const talus_cgt_builder builder = {
        .cgt = cgt, .expand = expand_sum, .state = &is_literal};
    return build(builder, make_sum, g, h);
}

static talus_cgt_ref make_ordinal_sum(talus_cgt_builder *builder, talus_cgt_ref branch,
                                      talus_cgt_entry base)
{
    return talus_cgt_ref_is_form(branch)
               ? talus_cgt_ref_of_form(talus_cgt_ordinal_sum(builder->cgt, base,
                                                             talus_cgt_ref_form(branch)))
               : talus_cgt_builder_node(builder, branch, base);
}

static void expand_ordinal_sum(talus_cgt_builder *builder, const uint32_t key[2],
                               talus_cgt_side side)
{
    talus_cgt_words *stack = &builder->cgt->stack;
    const size_t start = stack->count;
    talus_cgt_push_base(builder->cgt, key[1], side);
    for (size_t i = start; i < stack->count; i++) {
        stack->at[i] = talus_cgt_ref_of_form(stack->at[i]);
    }
    push_made(builder, make_ordinal_sum, key[0], side, key[1]);
}

talus_cgt_ref talus_cgt_graph_ordinal_sum(talus_cgt *cgt, talus_cgt_entry base,
                                          talus_cgt_ref branch)
{
    const talus_cgt_builder builder = {.cgt = cgt, .expand = expand_ordinal_sum};
    return build(builder, make_ordinal_sum, branch, base);
}

static void expand_position(talus_cgt_builder *builder, const uint32_t key[2],
                            talus_cgt_side side)
{
    talus_cgt_words *stack = &builder->cgt->stack;
    const size_t start = stack->count;
    talus_cgt_term_push_every_option(builder->cgt, key[0], side);
    for (size_t i = start; i < stack->count; i++) {
        stack->at[i] = talus_cgt_builder_node(builder, stack->at[i], 0);
    }
}

talus_cgt_ref talus_cgt_graph_of_term(talus_cgt *cgt, talus_cgt_term whole)
{
    const talus_cgt_builder builder = {.cgt = cgt, .expand = expand_position};
    return talus_cgt_term_is_form(whole)
               ? talus_cgt_ref_of_form(talus_cgt_term_subject(whole))
               : build(builder, talus_cgt_builder_node, whole, 0);
}
