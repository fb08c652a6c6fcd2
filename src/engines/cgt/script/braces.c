/* Games written by their options, as {1,*|0||-1} or [{1},{0}]; and sets and lists. */
#include "engines/cgt/script/parser.h"

#include <string.h>

/* Pushes the items of a list, which may be empty. */
static void read_options(talus_cgt_parser *parser)
{
    const size_t start = parser->cgt->stack.count;
    const char next = talus_cgt_scan_peek(parser);
    if (next == '|' || next == '}' || next == '\0') {
        return;
    }
    do {
        talus_cgt_datum_push(parser->cgt, talus_cgt_read_option(parser), start);
    } while (talus_cgt_scan_accept(parser, ","));
}

static size_t bars_next(talus_cgt_parser *parser)
{
    talus_cgt_scan_peek(parser);
    return talus_cgt_failed(parser->cgt) ? 0 : strspn(parser->at, "|");
}

/*
 * Pushes a list of options, or the one game made by runs of fewer than `limit` bars.
 * More bars bind more loosely. Returns the length of the last run, or 0 for a list.
 */
static size_t read_sides(talus_cgt_parser *parser, size_t limit)
{
    talus_cgt *cgt = parser->cgt;
    talus_cgt_sides sides = {{cgt->stack.count}};
    read_options(parser);
    size_t last = 0;
    for (size_t bars = 0; (bars = bars_next(parser)) > 0 && bars < limit; last = bars) {
        if (bars == last) {
            talus_cgt_scan_fail(parser,
                                "these bars are ambiguous; use more of them for the "
                                "outer game, as in {3||2|1}");
        }
        const char *place = parser->at;
        parser->at += bars;
        sides.start[TALUS_CGT_RIGHT] = cgt->stack.count;
        if (talus_cgt_work_enter(&cgt->work)) {
            read_sides(parser, bars);
            talus_cgt_work_leave(&cgt->work);
        }
        talus_cgt_datum_push(cgt, talus_cgt_datum_of_options(cgt, sides), sides.start[0]);
        cgt->has_simplified_input = true;
        talus_cgt_blame(parser, place);
    }
    return last;
}

/* Pushes the items in braces, or the game that they make. Returns which. */
static bool push_braces(talus_cgt_parser *parser, bool nests)
{
    talus_cgt *cgt = parser->cgt;
    if (!talus_cgt_scan_open(parser, "{")) {
        return false;
    }
    cgt->work.depth -= !nests;
    bool is_game = true;
    if (talus_cgt_loop_is_next(parser)) {
        const size_t start = cgt->stack.count;
        talus_cgt_datum_push(cgt, talus_cgt_read_loop(parser, TALUS_CGT_LOOP_TO_SET),
                             start);
    } else {
        is_game = read_sides(parser, SIZE_MAX) > 0;
    }
    cgt->work.depth += !nests;
    talus_cgt_scan_close(parser, "}");
    return is_game;
}

static talus_cgt_datum pop_braces(talus_cgt *cgt, size_t start, bool is_one_item)
{
    if (!is_one_item && !talus_cgt_failed(cgt)) {
        return talus_cgt_datum_pop_set(cgt, start);
    }
    cgt->stack.count = start;
    return talus_cgt_failed(cgt) ? talus_cgt_datum_of_form(0)
                                 : talus_cgt_datum_at(cgt->stack.at + start);
}

talus_cgt_datum talus_cgt_read_braces(talus_cgt_parser *parser, bool nests)
{
    const size_t start = parser->cgt->stack.count;
    return pop_braces(parser->cgt, start, push_braces(parser, nests));
}

talus_cgt_datum talus_cgt_read_labelled(talus_cgt_parser *parser, size_t length)
{
    talus_cgt *cgt = parser->cgt;
    const size_t start = cgt->stack.count;
    const uint32_t depth = parser->brackets;
    talus_cgt_sided g;
    TALUS_CGT_EACH_SIDE(winner)
    {
        g.side[winner] = talus_cgt_node_new(cgt);
        talus_cgt_push(cgt, g.side[winner]);
    }
    talus_cgt_push(cgt, depth);
    const talus_cgt_binding label = {
        parser->at, length, talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_OPEN, start),
        parser->bindings};
    parser->at += length;
    parser->bindings = &label;
    const talus_cgt_datum game = talus_cgt_read_braces(parser, true);
    parser->bindings = label.outer;
    if (game.kind != TALUS_CGT_DATUM_OPEN) {
        return game;
    }
    TALUS_CGT_EACH_SIDE(winner)
    {
        talus_cgt_sides options;
        TALUS_CGT_EACH_SIDE(side)
        {
            options.start[side] = cgt->stack.count;
            talus_cgt_node_push_options(cgt, talus_cgt_datum_words(cgt, game)[winner],
                                        side);
        }
        talus_cgt_node_fill(cgt, g.side[winner], options);
    }
    return talus_cgt_datum_words(cgt, game)[2] < depth
               ? game
               : talus_cgt_datum_of_sided(cgt, talus_cgt_sided_settle(cgt, g));
}

talus_cgt_datum talus_cgt_make_switch(talus_cgt *cgt, talus_cgt_datum options)
{
    const bool is_set = options.kind == TALUS_CGT_DATUM_SET;
    talus_cgt_sides items;
    TALUS_CGT_EACH_SIDE(side)
    {
        items.start[side] = cgt->stack.count;
        for (size_t i = 0; i < (is_set ? talus_cgt_datum_item_count(cgt, options) : 1);
             i++) {
            const talus_cgt_datum option =
                is_set ? talus_cgt_datum_item(cgt, options, i) : options;
            talus_cgt_datum_push(
                cgt,
                side == TALUS_CGT_LEFT ? option : talus_cgt_datum_negative(cgt, option),
                items.start[side]);
        }
    }
    cgt->has_simplified_input = true;
    return talus_cgt_datum_of_options(cgt, items);
}

/* Reads {A,B},{C} if that is all that the brackets hold. Else nothing is passed. */
static bool read_pair_of_sets(talus_cgt_datum *game, talus_cgt_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    const char *start = parser->at;
    talus_cgt_sides items = {{cgt->stack.count}};
    bool is_pair = talus_cgt_scan_peek(parser) == '{' && !push_braces(parser, false) &&
                   talus_cgt_scan_accept(parser, ",");
    items.start[TALUS_CGT_RIGHT] = cgt->stack.count;
    is_pair = is_pair && talus_cgt_scan_peek(parser) == '{' &&
              !push_braces(parser, false) && talus_cgt_scan_peek(parser) == ']';
    if (is_pair) {
        *game = talus_cgt_datum_of_options(cgt, items);
        cgt->has_simplified_input = true;
    } else if (!talus_cgt_failed(cgt)) {
        parser->at = start;
    }
    cgt->stack.count = items.start[TALUS_CGT_LEFT];
    return is_pair || talus_cgt_failed(cgt);
}

talus_cgt_datum talus_cgt_read_brackets(talus_cgt_parser *parser)
{
    talus_cgt *cgt = parser->cgt;
    talus_cgt_datum datum = {0};
    if (!talus_cgt_scan_open(parser, "[")) {
        return datum;
    }
    if (talus_cgt_loop_is_next(parser)) {
        datum = talus_cgt_read_loop(parser, TALUS_CGT_LOOP_TO_LIST);
    } else if (!read_pair_of_sets(&datum, parser)) {
        const size_t start = cgt->stack.count;
        for (bool has_more = talus_cgt_scan_peek(parser) != ']'; has_more;
             has_more = talus_cgt_scan_accept(parser, ",")) {
            talus_cgt_datum_push(cgt, talus_cgt_read_expression(parser), start);
        }
        datum = talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_LIST, start);
    }
    talus_cgt_scan_close(parser, "]");
    return datum;
}
