/* The stoppers that have names, and loopy values in CGSuite's notation. */
#include "engines/cgt/loopy/loopy.h"

#include "base/text.h"

enum {
    LONGEST_TEXT = 1000000
};

/* A side's options if there are at most two; the count is 3 if there are more. */
typedef struct {
    size_t count;
    talus_cgt_ref at[2];
} few_options;

static few_options options_of(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_side side)
{
    const size_t start = cgt->stack.count;
    talus_cgt_node_push_options(cgt, g, side);
    const size_t count = cgt->stack.count - start;
    few_options few = {.count = count < 3 ? count : 3};
    for (size_t i = 0; i < count && i < 2; i++) {
        few.at[i] = cgt->stack.at[start + i];
    }
    cgt->stack.count = start;
    return few;
}

static bool are(few_options options, talus_cgt_ref first, talus_cgt_ref second)
{
    return first == second ? options.count == 1 && options.at[0] == first
                           : options.count == 2 &&
                                 ((options.at[0] == first && options.at[1] == second) ||
                                  (options.at[0] == second && options.at[1] == first));
}

static talus_cgt_ref simple(talus_cgt *cgt, talus_cgt_dyadic x, bool has_star)
{
    return talus_cgt_ref_of_form(talus_cgt_form_simple(cgt, x, 0, has_star));
}

static talus_cgt_dyadic number_in(const talus_cgt *cgt, talus_cgt_ref g)
{
    return talus_cgt_ref_is_form(g)
               ? talus_cgt_form_stop(cgt, talus_cgt_ref_form(g), TALUS_CGT_LEFT)
               : 0;
}

/* x^[on] = {pass | x*}, and x^[on]* = {x, pass | x}. */
static talus_cgt_loop_name find_up_sum(talus_cgt *cgt, talus_cgt_ref g,
                                       talus_cgt_side side)
{
    const few_options mine = options_of(cgt, g, side);
    const few_options theirs = options_of(cgt, g, talus_cgt_other_side(side));
    const talus_cgt_dyadic x = number_in(cgt, theirs.at[0]);
    for (unsigned star = 0; star <= 1; star++) {
        const talus_cgt_ref reply = simple(cgt, x, !star);
        if (are(theirs, reply, reply) && are(mine, g, star ? reply : g)) {
            return (talus_cgt_loop_name){TALUS_CGT_LOOP_UP_SUM, side, star, x};
        }
    }
    return (talus_cgt_loop_name){0};
}

static talus_cgt_loop_name find_for_side(talus_cgt *cgt, talus_cgt_ref g,
                                         talus_cgt_side side)
{
    const talus_cgt_side other = talus_cgt_other_side(side);
    const few_options mine = options_of(cgt, g, side);
    const few_options theirs = options_of(cgt, g, other);
    const talus_cgt_dyadic x = number_in(cgt, mine.at[0]);
    const talus_cgt_ref number = simple(cgt, x, false);
    if (are(mine, g, g) && theirs.count == 0) {
        return (talus_cgt_loop_name){TALUS_CGT_LOOP_ON, side, false, 0};
    }
    if (are(mine, number, number) && are(theirs, g, g)) {
        return (talus_cgt_loop_name){TALUS_CGT_LOOP_OVER, side, false, x};
    }
    const talus_cgt_loop_name reply = find_up_sum(cgt, theirs.at[0], other);
    if (theirs.count == 1 && reply.kind == TALUS_CGT_LOOP_UP_SUM && reply.number == x &&
        are(mine, number, simple(cgt, x, !reply.has_star))) {
        return (talus_cgt_loop_name){TALUS_CGT_LOOP_UP_NTH, side, !reply.has_star, x};
    }
    return find_up_sum(cgt, g, side);
}

talus_cgt_loop_name talus_cgt_loop_find_name(talus_cgt *cgt, talus_cgt_ref stopper)
{
    if (talus_cgt_ref_is_form(stopper)) {
        return (talus_cgt_loop_name){0};
    }
    const talus_cgt_loop_name name = find_for_side(cgt, stopper, TALUS_CGT_LEFT);
    return name.kind != TALUS_CGT_LOOP_UNNAMED
               ? name
               : find_for_side(cgt, stopper, TALUS_CGT_RIGHT);
}

/* Fills a stopper with `mine` and perhaps 0 for `side`, and `theirs` for the other. */
static talus_cgt_ref fill(talus_cgt *cgt, talus_cgt_ref node, talus_cgt_side side,
                          talus_cgt_ref mine, bool has_zero, talus_cgt_ref theirs)
{
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(each)
    {
        sides.start[each] = cgt->stack.count;
        if (each == side && has_zero) {
            talus_cgt_push(cgt, 0);
        }
        talus_cgt_push(cgt, each == side ? mine : theirs);
    }
    talus_cgt_node_fill(cgt, node, sides);
    talus_cgt_node_mark_settled(cgt, node);
    return node;
}

talus_cgt_ref talus_cgt_loop_from_name(talus_cgt *cgt, talus_cgt_loop_kind kind,
                                       talus_cgt_side side)
{
    if (kind == TALUS_CGT_LOOP_ON) {
        return talus_cgt_node_endless(cgt, side);
    }
    const talus_cgt_ref node = talus_cgt_node_new(cgt);
    if (kind == TALUS_CGT_LOOP_OVER) {
        return fill(cgt, node, side, 0, false, node);
    }
    if (kind == TALUS_CGT_LOOP_UP_SUM) {
        return fill(cgt, node, side, node, false, simple(cgt, 0, true));
    }
    const talus_cgt_ref reply = talus_cgt_node_new(cgt);
    return fill(cgt, node, side, 0, false,
                fill(cgt, reply, talus_cgt_other_side(side), reply, true, 0));
}

/* This ends, since it follows only alternating play. */
talus_cgt_ref talus_cgt_stopper_stop(talus_cgt *cgt, talus_cgt_ref stopper,
                                     talus_cgt_side side)
{
    if (talus_cgt_ref_is_form(stopper)) {
        return simple(cgt, talus_cgt_form_stop(cgt, talus_cgt_ref_form(stopper), side),
                      false);
    }
    const talus_cgt_loop_kind kind = talus_cgt_loop_find_name(cgt, stopper).kind;
    if (kind == TALUS_CGT_LOOP_ON || kind == TALUS_CGT_LOOP_OVER ||
        !talus_cgt_work_enter(&cgt->work)) {
        return stopper;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_node_push_options(cgt, stopper, side);
    talus_cgt_ref best = talus_cgt_node_endless(cgt, talus_cgt_other_side(side));
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_cgt_ref stop =
            talus_cgt_stopper_stop(cgt, cgt->stack.at[i], talus_cgt_other_side(side));
        const bool is_left = side == TALUS_CGT_LEFT;
        if (talus_cgt_side_at_most(cgt, is_left ? best : stop, is_left ? stop : best,
                                   side)) {
            best = stop;
        }
    }
    cgt->stack.count = start;
    talus_cgt_work_leave(&cgt->work);
    return best;
}

static void write_name(talus_buffer *text, talus_cgt_loop_name name)
{
    static const char *const names[][2] = {
        [TALUS_CGT_LOOP_ON] = {"on", "off"},
        [TALUS_CGT_LOOP_OVER] = {"over", "under"},
        [TALUS_CGT_LOOP_UP_SUM] = {"^[on]", "v[on]"},
        [TALUS_CGT_LOOP_UP_NTH] = {"^<on>", "v<on>"},
    };
    if (name.number != 0) {
        talus_cgt_dyadic_write(text, name.number);
    }
    talus_buffer_printf(text, "%s%s", names[name.kind][name.side],
                        name.has_star ? "*" : "");
}

/* A game whose braces are open. It is given a label if a deeper one leads back to it. */
typedef struct open_game {
    talus_cgt_ref node;
    unsigned label;
    struct open_game *outer;
} open_game;

static void write_label(talus_buffer *text, unsigned label)
{
    const unsigned letters = 'u' - 'a' + 1; /* v is a down */
    talus_buffer_add_char(text, (char)('a' + (label - 1) % letters));
    if (label > letters) {
        talus_buffer_printf(text, "%u", (label - 1) / letters);
    }
}

typedef struct {
    talus_cgt *cgt;
    unsigned labels;
} loop_writer;

static void write_ref(talus_buffer *text, loop_writer *writer, talus_cgt_ref g,
                      open_game *outer);

/* Tiny(G) = {0 || 0 | -G}, for a G that is `on` or has over or under in its name. */
static bool write_tiny(talus_buffer *text, talus_cgt *cgt, talus_cgt_ref g)
{
    TALUS_CGT_EACH_SIDE(side)
    {
        const talus_cgt_side other = talus_cgt_other_side(side);
        const few_options replies = options_of(cgt, g, other);
        const few_options threats = options_of(cgt, replies.at[0], other);
        talus_cgt_loop_name name = talus_cgt_loop_find_name(cgt, threats.at[0]);
        if (are(options_of(cgt, g, side), 0, 0) && replies.count == 1 &&
            are(options_of(cgt, replies.at[0], side), 0, 0) && threats.count == 1 &&
            (name.kind == TALUS_CGT_LOOP_ON || name.kind == TALUS_CGT_LOOP_OVER)) {
            if (side == TALUS_CGT_LEFT) {
                name.side = talus_cgt_other_side(name.side);
                name.number = -name.number;
            }
            talus_buffer_add_text(text, side == TALUS_CGT_LEFT ? "Tiny(" : "Miny(");
            write_name(text, name);
            talus_buffer_add_char(text, ')');
            return true;
        }
    }
    return false;
}

static void write_braces(talus_buffer *text, loop_writer *writer, talus_cgt_ref g,
                         open_game *outer)
{
    talus_cgt *cgt = writer->cgt;
    open_game game = {.node = g, .outer = outer};
    talus_buffer inside = {0};
    TALUS_CGT_EACH_SIDE(side)
    {
        const size_t start = cgt->stack.count;
        talus_cgt_node_push_options(cgt, g, side);
        for (size_t i = start; i < cgt->stack.count; i++) {
            talus_buffer_add_text(&inside, i > start ? "," : "");
            write_ref(&inside, writer, cgt->stack.at[i], &game);
        }
        cgt->stack.count = start;
        talus_buffer_add_char(&inside, side == TALUS_CGT_LEFT ? '|' : '}');
    }
    if (game.label) {
        write_label(text, game.label);
    }
    talus_buffer_printf(text, "{%s", talus_buffer_text(&inside));
    text->failed |= inside.failed;
    talus_buffer_clear(&inside);
}

static void write_ref(talus_buffer *text, loop_writer *writer, talus_cgt_ref g,
                      open_game *outer)
{
    talus_cgt *cgt = writer->cgt;
    if (text->length > LONGEST_TEXT) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT,
                            "this loopy value is past the limit of %s characters; its "
                            "outcome may still be in reach",
                            talus_count_format(LONGEST_TEXT).text);
    }
    if (!talus_cgt_work_enter(&cgt->work)) {
        return;
    }
    open_game *same = outer;
    while (same && same->node != g) {
        same = same->outer;
    }
    const talus_cgt_loop_name name = talus_cgt_loop_find_name(cgt, g);
    if (talus_cgt_ref_is_form(g)) {
        talus_cgt_form_summarise(text, cgt, talus_cgt_ref_form(g), LONGEST_TEXT);
    } else if (same && same == outer) {
        talus_buffer_add_text(text, "pass");
    } else if (same) {
        same->label = same->label ? same->label : ++writer->labels;
        write_label(text, same->label);
    } else if (name.kind != TALUS_CGT_LOOP_UNNAMED) {
        write_name(text, name);
    } else if (!write_tiny(text, cgt, g)) {
        write_braces(text, writer, g, outer);
    }
    talus_cgt_work_leave(&cgt->work);
}

static bool is_endless(talus_cgt *cgt, talus_cgt_ref g, talus_cgt_side side)
{
    const talus_cgt_loop_name name = talus_cgt_loop_find_name(cgt, g);
    return name.kind == TALUS_CGT_LOOP_ON && name.side == side;
}

void talus_cgt_sided_write(talus_buffer *text, talus_cgt *cgt, talus_cgt_sided g)
{
    if (is_endless(cgt, g.side[0], TALUS_CGT_LEFT) &&
        is_endless(cgt, g.side[1], TALUS_CGT_RIGHT)) {
        talus_buffer_add_text(text, "dud");
        return;
    }
    write_ref(text, &(loop_writer){.cgt = cgt}, g.side[0], NULL);
    if (g.side[0] != g.side[1]) {
        talus_buffer_add_text(text, " & ");
        write_ref(text, &(loop_writer){.cgt = cgt}, g.side[1], NULL);
    }
}
