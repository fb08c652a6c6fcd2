/* Games written by their options: {1,*|0||-1}, or [{1},{0}] as a pair of sets. */
#include "engines/cgt/script/parser.h"

#include <string.h>

/* Pushes the forms of a list, which may be empty. */
static void read_options(talus_parser *parser)
{
    const char next = talus_scan_peek(parser);
    if (next == '|' || next == '}' || next == '\0') {
        return;
    }
    do {
        talus_cgt_push(parser->cgt, talus_read_value(parser));
    } while (talus_scan_accept(parser, ","));
}

static size_t bars_next(talus_parser *parser)
{
    talus_scan_peek(parser);
    return talus_cgt_failed(parser->cgt) ? 0 : strspn(parser->at, "|");
}

/*
 * Pushes a list of options, or the one game made by runs of fewer than `limit` bars.
 * More bars bind more loosely. Returns the length of the last run, or 0 for a list.
 */
static size_t read_sides(talus_parser *parser, size_t limit)
{
    talus_cgt *cgt = parser->cgt;
    talus_sides sides = {{cgt->stack.count}};
    read_options(parser);
    size_t last = 0;
    for (size_t bars = 0; (bars = bars_next(parser)) > 0 && bars < limit; last = bars) {
        if (bars == last) {
            talus_scan_fail(parser, "these bars are ambiguous; use more of them for the "
                                    "outer game, as in {3||2|1}");
        }
        parser->at += bars;
        sides.start[TALUS_CGT_RIGHT] = cgt->stack.count;
        if (talus_work_enter(&cgt->work)) {
            read_sides(parser, bars);
            talus_work_leave(&cgt->work);
        }
        talus_cgt_push(cgt, talus_form_make(cgt, sides));
    }
    return last;
}

/* Pops a list of options for Left, and gives Right their negatives. */
static talus_form make_switch(talus_cgt *cgt, size_t start)
{
    const talus_sides sides = {{start, cgt->stack.count}};
    for (size_t i = start; i < sides.start[TALUS_CGT_RIGHT]; i++) {
        talus_cgt_push(cgt, talus_form_negative(cgt, cgt->stack.at[i]));
    }
    return talus_form_make(cgt, sides);
}

talus_form talus_read_braces(talus_parser *parser, bool as_switch)
{
    talus_cgt *cgt = parser->cgt;
    const size_t start = cgt->stack.count;
    if (talus_scan_open(parser, "{")) {
        if (read_sides(parser, SIZE_MAX) == 0 && !as_switch) {
            talus_scan_fail_expecting(parser, "\"|\" between Left's options and Right's");
        }
        talus_scan_close(parser, "}");
    }
    if (as_switch) {
        return make_switch(cgt, start);
    }
    cgt->stack.count = start;
    return talus_cgt_failed(cgt) ? 0 : cgt->stack.at[start];
}

talus_form talus_read_brackets(talus_parser *parser)
{
    if (!talus_scan_open(parser, "[")) {
        return 0;
    }
    talus_sides sides;
    TALUS_EACH_SIDE (side) {
        sides.start[side] = parser->cgt->stack.count;
        if (side == TALUS_CGT_RIGHT) {
            talus_scan_expect(parser, ",");
        }
        talus_scan_expect(parser, "{");
        read_options(parser);
        talus_scan_expect(parser, "}");
    }
    talus_scan_close(parser, "]");
    return talus_form_make(parser->cgt, sides);
}
