/*
 * ITEM for n from 1 to 9 by 2 for g in LIST if CONDITION. The text of the item, and of
 * each later clause, is read again for every round.
 */
#include "engines/cgt/script/parser.h"

typedef struct {
    talus_cgt_parser *parser;
    talus_cgt_loop_goal goal;
    const char *item;                 /* its text */
    const talus_cgt_binding *outside; /* the bindings that are not this loop's */
    size_t start;                     /* of the items on the stack */
    int64_t count;
    talus_cgt_datum best;
    talus_cgt_datum found;
} loop;

static const char *const loop_words[] = {"for", NULL};

bool talus_cgt_loop_is_next(talus_cgt_parser *parser)
{
    return parser->has_loops && !talus_cgt_failed(parser->cgt) &&
           talus_cgt_word_is_at(talus_cgt_look_ahead(parser, ",", loop_words), "for");
}

bool talus_cgt_next_item(talus_cgt_datum *item, uint64_t *index, talus_cgt *cgt,
                         talus_cgt_datum items)
{
    if (!talus_cgt_work_step(&cgt->work, 1)) {
        return false;
    }
    if (items.kind == TALUS_CGT_DATUM_BOARDS) {
        return talus_cgt_next_board(item, index, cgt, items);
    }
    if (!talus_cgt_datum_has_items(items)) {
        talus_cgt_datum_refuse(cgt, items, "a list, a set or boards(...)");
    } else if (*index < talus_cgt_datum_item_count(cgt, items)) {
        *item = talus_cgt_datum_item(cgt, items, (size_t)(*index)++);
        return true;
    }
    return false;
}

bool talus_cgt_is_better(talus_cgt *cgt, talus_cgt_datum g, talus_cgt_datum best,
                         talus_cgt_side side)
{
    const talus_cgt_outcome order = talus_cgt_datum_compare(cgt, g, best);
    if (order == TALUS_CGT_FUZZY) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "two of these games are confused with each other, so neither is "
            "greater; compare numbers, such as their means");
    }
    return order >> side & 1;
}

/* The loop's variable; or a list of them, outermost first, if it has several. */
static talus_cgt_datum gather_variables(const loop *run)
{
    talus_cgt *cgt = run->parser->cgt;
    const talus_cgt_binding *innermost = run->parser->bindings;
    if (innermost->outer == run->outside) {
        return innermost->datum;
    }
    const size_t start = cgt->stack.count;
    for (const talus_cgt_binding *done = run->outside; done != innermost;) {
        const talus_cgt_binding *next = innermost;
        while (next->outer != done) {
            next = next->outer;
        }
        talus_cgt_datum_push(cgt, next->datum, start);
        done = next;
    }
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_LIST, start);
}

static void take_item(loop *run)
{
    talus_cgt_parser *parser = run->parser;
    parser->at = run->item;
    const talus_cgt_datum item = talus_cgt_read_expression(parser);
    if (!talus_cgt_accept_word(parser, "for")) {
        talus_cgt_scan_fail_expecting(parser, "\"for\"");
    }
    if (run->goal == TALUS_CGT_LOOP_TO_LIST || run->goal == TALUS_CGT_LOOP_TO_SET) {
        talus_cgt_datum_push(parser->cgt, item, run->start);
    } else if (run->goal == TALUS_CGT_LOOP_TO_FIRST) {
        run->found = item;
    } else if (run->goal == TALUS_CGT_LOOP_TO_COUNT) {
        run->count -= item.kind == TALUS_CGT_DATUM_TRUTH && !item.id;
    } else if (run->count == 0 ||
               talus_cgt_is_better(parser->cgt, item, run->best,
                                   run->goal == TALUS_CGT_LOOP_TO_ARGMAX
                                       ? TALUS_CGT_LEFT
                                       : TALUS_CGT_RIGHT)) {
        run->best = item;
        run->found = gather_variables(run);
    }
    run->count++;
    talus_cgt_blame(parser, run->item);
}

static bool goes_on(const loop *run)
{
    return talus_cgt_work_step(&run->parser->cgt->work, 8) &&
           (run->goal != TALUS_CGT_LOOP_TO_FIRST || run->count == 0);
}

static void run_clauses(loop *run);

static void run_round(loop *run, talus_cgt_binding *variable, talus_cgt_datum datum,
                      const char *clauses)
{
    variable->datum = datum;
    run->parser->bindings = variable;
    run->parser->at = clauses;
    run_clauses(run);
    run->parser->bindings = variable->outer;
}

static int64_t read_bound(talus_cgt_parser *parser)
{
    const char *place = parser->at;
    const int64_t bound =
        talus_cgt_datum_integer(parser->cgt, talus_cgt_read_option(parser));
    talus_cgt_blame(parser, place);
    return bound;
}

static void run_range(loop *run, talus_cgt_binding *variable)
{
    talus_cgt_parser *parser = run->parser;
    const int64_t first = read_bound(parser);
    if (!talus_cgt_accept_word(parser, "to")) {
        talus_cgt_scan_fail_expecting(parser, "\"to\", as in for n from 1 to 9");
    }
    const int64_t last = read_bound(parser);
    const int64_t step = talus_cgt_accept_word(parser, "by") ? read_bound(parser) : 1;
    if (step == 0) {
        talus_cgt_scan_fail(parser, "a range cannot go by 0");
    }
    const char *clauses = parser->at;
    for (int64_t n = first; (step > 0 ? n <= last : n >= last) && goes_on(run);
         n += step) {
        run_round(run, variable, talus_cgt_datum_of_integer(parser->cgt, n), clauses);
    }
}

static void run_items(loop *run, talus_cgt_binding *variable)
{
    talus_cgt_parser *parser = run->parser;
    const char *place = parser->at;
    const talus_cgt_datum items = talus_cgt_read_option(parser);
    const char *clauses = parser->at;
    talus_cgt_datum item;
    for (uint64_t index = 0;
         goes_on(run) && talus_cgt_next_item(&item, &index, parser->cgt, items);) {
        run_round(run, variable, item, clauses);
    }
    talus_cgt_blame(parser, place);
}

static void run_for(loop *run)
{
    talus_cgt_parser *parser = run->parser;
    talus_cgt_scan_peek(parser);
    talus_cgt_binding variable = {.name = parser->at, .outer = parser->bindings};
    const talus_cgt_name name = talus_cgt_scan_name(parser);
    variable.length = (size_t)(parser->at - variable.name);
    if (!*name.text) {
        talus_cgt_scan_fail_expecting(parser, "a variable after \"for\" (v is a down)");
    } else if (talus_cgt_name_is_reserved(parser->cgt, name.text)) {
        talus_cgt_scan_fail(parser, "the name %s is taken; choose another", name.text);
    } else if (talus_cgt_accept_word(parser, "from")) {
        run_range(run, &variable);
    } else if (talus_cgt_accept_word(parser, "in")) {
        run_items(run, &variable);
    } else {
        talus_cgt_scan_fail_expecting(parser, "\"from\" or \"in\"");
    }
}

static void run_clauses(loop *run)
{
    talus_cgt_parser *parser = run->parser;
    if (!talus_cgt_work_enter(&parser->cgt->work)) {
        return;
    }
    const char next = talus_cgt_scan_peek(parser);
    const char *place = parser->at;
    if (talus_cgt_accept_word(parser, "for")) {
        run_for(run);
    } else if (talus_cgt_accept_word(parser, "if") ||
               talus_cgt_accept_word(parser, "where")) {
        const bool holds =
            talus_cgt_datum_truth(parser->cgt, talus_cgt_read_expression(parser));
        talus_cgt_blame(parser, place);
        if (holds) {
            run_clauses(run);
        }
    } else if (next == ']' || next == ')' || next == '}') {
        take_item(run);
    } else {
        talus_cgt_scan_fail_expecting(parser, "\"for\", \"if\" or a closing bracket");
    }
    talus_cgt_work_leave(&parser->cgt->work);
}

talus_cgt_datum talus_cgt_read_loop(talus_cgt_parser *parser, talus_cgt_loop_goal goal)
{
    talus_cgt *cgt = parser->cgt;
    loop run = {
        .parser = parser,
        .goal = goal,
        .item = parser->at,
        .outside = parser->bindings,
        .start = cgt->stack.count,
    };
    parser->at = talus_cgt_look_ahead(parser, ",", loop_words);
    const char *end = talus_cgt_look_ahead(parser, "", NULL);
    run_clauses(&run);
    parser->at = talus_cgt_failed(cgt) ? parser->at : end;
    switch (goal) {
    case TALUS_CGT_LOOP_TO_LIST:
        return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_LIST, run.start);
    case TALUS_CGT_LOOP_TO_SET:
        return talus_cgt_datum_pop_set(cgt, run.start);
    case TALUS_CGT_LOOP_TO_COUNT:
        return talus_cgt_datum_of_integer(cgt, run.count);
    default:
        return run.count > 0
                   ? run.found
                   : talus_cgt_datum_of_text(cgt, TALUS_CGT_DATUM_WORD, "none", 4);
    }
}
