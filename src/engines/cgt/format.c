/* Writing forms in CGSuite's notation. */
#include <stdlib.h>

#include "base/context.h"
#include "engines/cgt/names.h"

enum {
    MOST_BARS = 3,
    LONGEST_PLAIN_FORM = 8000000
};

typedef struct {
    talus_cgt *cgt;
    talus_buffer *text;
    size_t end; /* the length at which to give up */
} form_writer;

/* Simple forms first. The order must not depend on handles, which reflect history. */
static bool comes_before(const talus_cgt *cgt, talus_cgt_form g, talus_cgt_form h)
{
    talus_cgt_dyadic keys[2][6];
    for (size_t i = 0; i < 2; i++) {
        const talus_cgt_form form = i == 0 ? g : h;
        const talus_cgt_node *node = &cgt->nodes[form];
        keys[i][0] = node->height;
        keys[i][1] = -talus_cgt_form_stop(cgt, form, TALUS_CGT_LEFT);
        keys[i][2] = abs(node->ups);
        keys[i][3] = node->nimber;
        keys[i][4] = node->weight;
        keys[i][5] = node->shape;
    }
    for (size_t k = 0; k < TALUS_COUNT(keys[0]); k++) {
        if (keys[0][k] != keys[1][k]) {
            return keys[0][k] < keys[1][k];
        }
    }
    return false;
}

void talus_cgt_form_push_in_order(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side)
{
    const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
    const size_t start = cgt->stack.count;
    for (size_t i = 0;
         i < options.count && talus_cgt_words_grow(&cgt->work, &cgt->stack, 1); i++) {
        const talus_cgt_form option = talus_cgt_form_option(cgt, options, i);
        size_t place = cgt->stack.count++;
        for (; place > start && comes_before(cgt, option, cgt->stack.at[place - 1]);
             place--) {
            cgt->stack.at[place] = cgt->stack.at[place - 1];
        }
        cgt->stack.at[place] = option;
    }
}

static void write_simple(talus_buffer *text, const talus_cgt *cgt, talus_cgt_form g)
{
    const talus_cgt_node *node = &cgt->nodes[g];
    const talus_cgt_dyadic x = talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT);
    if (x != 0 || g == 0) {
        talus_cgt_dyadic_write(text, x);
    }
    if (node->ups != 0) {
        talus_buffer_add_char(text, node->ups > 0 ? '^' : 'v');
    }
    if (abs(node->ups) > 1) {
        talus_buffer_printf(text, "%d", abs(node->ups));
    }
    if (node->nimber > 0) {
        talus_buffer_add_char(text, '*');
    }
    if (node->nimber > 1) {
        talus_buffer_printf(text, "%u", node->nimber);
    }
}

static uint32_t count_bars(talus_cgt *cgt, talus_cgt_form g, uint32_t unused);

/* The bars of a side's only option, if it can go without its braces; else 0. */
static uint32_t bars_within(talus_cgt *cgt, talus_cgt_form g, talus_cgt_side side)
{
    const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
    if (options.count != 1) {
        return 0;
    }
    const talus_cgt_form option = talus_cgt_form_option(cgt, options, 0);
    const uint32_t bars =
        talus_cgt_form_is_simple(cgt, option)
            ? 0
            : talus_cgt_memo(cgt, TALUS_CGT_MEMO_BARS, count_bars, option, 0);
    return bars < MOST_BARS ? bars : 0;
}

/* The bars between the sides of g; 0 if it has a name. */
static uint32_t count_bars(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    (void)unused;
    if (talus_cgt_form_find_name(cgt, g).kind != TALUS_CGT_NAME_NONE) {
        return 0;
    }
    const uint32_t left = bars_within(cgt, g, TALUS_CGT_LEFT);
    const uint32_t right = bars_within(cgt, g, TALUS_CGT_RIGHT);
    return 1 + (left > right ? left : right);
}

/* Each of these writes `levels` levels of the form, and "..." for what lies below. */
static void write_form(const form_writer *writer, talus_cgt_form g, unsigned levels);

static void write_options(const form_writer *writer, talus_cgt_form g,
                          talus_cgt_side side, unsigned levels)
{
    talus_cgt *cgt = writer->cgt;
    const size_t start = cgt->stack.count;
    talus_cgt_form_push_in_order(cgt, g, side);
    for (size_t i = start; i < cgt->stack.count; i++) {
        talus_buffer_add_text(writer->text, i > start ? "," : "");
        write_form(writer, cgt->stack.at[i], levels - 1);
        if (levels == 1 && !talus_cgt_form_is_simple(cgt, cgt->stack.at[i])) {
            break; /* one "..." stands for all the rest */
        }
    }
    cgt->stack.count = start;
}

static void write_sides(const form_writer *writer, talus_cgt_form g, unsigned levels)
{
    talus_cgt *cgt = writer->cgt;
    TALUS_CGT_EACH_SIDE(side)
    {
        if (side == TALUS_CGT_RIGHT) {
            talus_buffer_repeat(writer->text, '|',
                                levels > 1 ? count_bars(cgt, g, 0) : 1);
        }
        if (levels > 1 && bars_within(cgt, g, side) > 0) {
            write_sides(
                writer,
                talus_cgt_form_option(cgt, talus_cgt_form_options(cgt, g, side), 0),
                levels - 1);
        } else {
            write_options(writer, g, side, levels);
        }
    }
}

static void write_switch(const form_writer *writer, talus_cgt_form g, unsigned levels)
{
    talus_cgt *cgt = writer->cgt;
    const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, TALUS_CGT_LEFT);
    const talus_cgt_form first = talus_cgt_form_option(cgt, options, 0);
    const bool stands_alone =
        talus_cgt_form_is_number(cgt, first) ||
        talus_cgt_form_find_name(cgt, first).kind == TALUS_CGT_NAME_NONE;
    const char *brackets = options.count > 1 ? "{}" : stands_alone ? NULL : "()";
    talus_buffer_printf(writer->text, "+-%.1s", brackets ? brackets : "");
    write_options(writer, g, TALUS_CGT_LEFT, levels);
    talus_buffer_add_text(writer->text, brackets ? brackets + 1 : "");
}

static void write_infinitesimal(const form_writer *writer, talus_cgt_form g,
                                talus_cgt_form_name name, unsigned levels)
{
    const talus_cgt_dyadic x = talus_cgt_form_stop(writer->cgt, g, TALUS_CGT_LEFT);
    const bool is_left = name.side == TALUS_CGT_LEFT;
    if (x != 0) {
        talus_cgt_dyadic_write(writer->text, x);
    }
    if (name.kind == TALUS_CGT_NAME_TINY) {
        talus_buffer_add_text(writer->text, is_left ? "Tiny(" : "Miny(");
        write_form(writer, name.argument, levels - 1);
        talus_buffer_add_char(writer->text, ')');
    } else {
        talus_buffer_printf(writer->text,
                            name.kind == TALUS_CGT_NAME_UP_NTH ? "%c<%u>%s" : "%c[%u]%s",
                            is_left ? '^' : 'v', name.argument, name.has_star ? "*" : "");
    }
}

static void write_form(const form_writer *writer, talus_cgt_form g, unsigned levels)
{
    talus_cgt *cgt = writer->cgt;
    if (writer->text->length > writer->end || writer->text->failed ||
        !talus_cgt_work_enter(&cgt->work)) {
        return;
    }
    const talus_cgt_form_name name = talus_cgt_form_find_name(cgt, g);
    if (name.kind == TALUS_CGT_NAME_SIMPLE) {
        write_simple(writer->text, cgt, g);
    } else if (levels == 0) {
        talus_buffer_add_text(writer->text, "...");
    } else if (name.kind == TALUS_CGT_NAME_SWITCH) {
        write_switch(writer, g, levels);
    } else if (name.kind != TALUS_CGT_NAME_NONE) {
        write_infinitesimal(writer, g, name, levels);
    } else {
        talus_buffer_add_char(writer->text, '{');
        write_sides(writer, g, levels);
        talus_buffer_add_char(writer->text, '}');
    }
    talus_cgt_work_leave(&cgt->work);
}

/* Adds the form if it fits in `length` bytes. */
static bool write_within(talus_buffer *text, talus_cgt *cgt, talus_cgt_form g,
                         unsigned levels, size_t length)
{
    const size_t start = text->length;
    const form_writer writer = {cgt, text,
                                length < SIZE_MAX - start ? start + length : SIZE_MAX};
    write_form(&writer, g, levels);
    if (text->length > writer.end) {
        talus_buffer_truncate(text, start);
        return false;
    }
    return true;
}

void talus_cgt_form_summarise(talus_buffer *text, talus_cgt *cgt, talus_cgt_form g,
                              size_t length)
{
    const size_t start = text->length;
    const unsigned height = cgt->nodes[g].height;
    if (write_within(text, cgt, g, height, length)) {
        return;
    }
    unsigned fitting = 0;
    for (unsigned too_many = height; fitting + 1 < too_many;) {
        const unsigned levels = (fitting + too_many) / 2;
        *(write_within(text, cgt, g, levels, length) ? &fitting : &too_many) = levels;
        talus_buffer_truncate(text, start);
    }
    write_within(text, cgt, g, fitting, SIZE_MAX);
}

/* Defines each subposition that is not simple, once, as g1, g2 and so on. */
static void write_definition(talus_buffer *text, talus_cgt *cgt, talus_cgt_form g,
                             uint32_t *names)
{
    if (talus_cgt_form_is_simple(cgt, g) || names[g] ||
        !talus_cgt_work_enter(&cgt->work)) {
        return;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_form_push_in_order(cgt, g, TALUS_CGT_LEFT);
    const size_t middle = cgt->stack.count;
    talus_cgt_form_push_in_order(cgt, g, TALUS_CGT_RIGHT);
    for (size_t i = start; i < cgt->stack.count; i++) {
        write_definition(text, cgt, cgt->stack.at[i], names);
    }
    names[g] = ++names[0]; /* zero is simple, so its place is free to keep the count */
    talus_buffer_printf(text, "g%u:=", names[g]);
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_cgt_form option = cgt->stack.at[i];
        talus_buffer_add_text(text, i == start ? "{" : i == middle ? "|" : ",");
        if (talus_cgt_form_is_simple(cgt, option)) {
            write_simple(text, cgt, option);
        } else {
            talus_buffer_printf(text, "g%u", names[option]);
        }
    }
    talus_buffer_add_text(text, "};");
    cgt->stack.count = start;
    talus_cgt_work_leave(&cgt->work);
}

static talus_status hand_over(char **text, talus_buffer *written, talus_cgt *cgt)
{
    char *taken = talus_cgt_failed(cgt) ? NULL : talus_buffer_take(written);
    talus_buffer_clear(written);
    if (taken) {
        *text = taken;
    } else {
        talus_cgt_work_try(&cgt->work,
                           talus_fail_memory(cgt->work.ctx, "the written form"));
    }
    return cgt->work.status;
}

talus_status talus_cgt_format(char **text, talus_cgt *cgt, talus_cgt_game game,
                              talus_ctx *ctx)
{
    talus_buffer written = {0};
    if (talus_cgt_begin(cgt, &game, 1, ctx) &&
        !write_within(&written, cgt, game, cgt->nodes[game].height, LONGEST_PLAIN_FORM)) {
        uint32_t *names = calloc(cgt->node_count, sizeof *names);
        if (names) {
            write_definition(&written, cgt, game, names);
            talus_buffer_printf(&written, "g%u", names[game]);
        }
        written.failed |= !names;
        free(names);
    }
    return hand_over(text, &written, cgt);
}

talus_status talus_cgt_summarise(char **text, talus_cgt *cgt, talus_cgt_game game,
                                 size_t length, talus_ctx *ctx)
{
    talus_buffer written = {0};
    if (talus_cgt_begin(cgt, &game, 1, ctx)) {
        talus_cgt_form_summarise(&written, cgt, game, length);
    }
    return hand_over(text, &written, cgt);
}
