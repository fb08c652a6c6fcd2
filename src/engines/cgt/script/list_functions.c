/* The functions of lists, sets and families of boards. */
#include "engines/cgt/script/functions.h"

typedef talus_cgt_datum datum;

enum {
    COUNT_ALL,
    COUNT_UNLESS_FALSE,
    FIRST,
    TOTAL,
    GREATEST,
    LEAST
};

/* Positions are kept apart, as + keeps them, since misere play needs them whole. */
static datum add_item(talus_cgt *cgt, datum total, datum item)
{
    const size_t start = cgt->stack.count;
    if (talus_cgt_datum_has_terms(total) && talus_cgt_datum_has_terms(item) &&
        (total.kind != TALUS_CGT_DATUM_FORM || item.kind != TALUS_CGT_DATUM_FORM)) {
        if (total.kind != TALUS_CGT_DATUM_FORM || total.id != 0) {
            talus_cgt_datum_push_terms(cgt, total);
        }
        talus_cgt_datum_push_terms(cgt, item);
        if (cgt->stack.count - start <= TALUS_CGT_MOST_TERMS) {
            return talus_cgt_datum_pop_terms(cgt, TALUS_CGT_DATUM_SUM, start);
        }
    }
    cgt->stack.count = start;
    cgt->has_simplified_input = true;
    return talus_cgt_datum_add(cgt, total, item);
}

static datum fold(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    datum items = call->arguments[0];
    if (call->count > 1) {
        const size_t start = cgt->stack.count;
        for (size_t i = 0; i < call->count; i++) {
            talus_cgt_datum_push(cgt, call->arguments[i], start);
        }
        items = talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_LIST, start);
    }
    int64_t count = 0;
    datum result = {0};
    datum item;
    for (uint64_t index = 0; talus_cgt_next_item(&item, &index, cgt, items); count++) {
        if (call->variant == FIRST) {
            return item;
        }
        if (call->variant == COUNT_UNLESS_FALSE) {
            count -= item.kind == TALUS_CGT_DATUM_TRUTH && !item.id;
        } else if (call->variant == TOTAL) {
            result = add_item(cgt, result, item);
        } else if (call->variant >= GREATEST &&
                   (count == 0 ||
                    talus_cgt_is_better(cgt, item, result,
                                        (talus_cgt_side)(call->variant - GREATEST)))) {
            result = item;
        }
    }
    return call->variant < FIRST ? talus_cgt_datum_of_integer(cgt, count)
           : count == 0 && call->variant != TOTAL
               ? talus_cgt_datum_of_text(cgt, TALUS_CGT_DATUM_WORD, "none", 4)
               : result;
}

static datum need_loop(const talus_cgt_call *call)
{
    talus_cgt_datum_refuse(call->cgt, call->arguments[0],
                           "a loop, as in argmax(g.Mean for g in boards(toads, 5))");
    return call->arguments[0];
}

const talus_cgt_function talus_cgt_list_functions[] = {
    TALUS_CGT_OF_SOME("boards", talus_cgt_call_boards, 0, 2, 4),
    TALUS_CGT_COUNT_OF("Size", fold, COUNT_ALL),
    TALUS_CGT_COUNT_OF("Length", fold, COUNT_ALL),
    TALUS_CGT_OF_ONE("sum", fold, TOTAL),
    TALUS_CGT_OF_SOME("max", fold, GREATEST, 1, TALUS_CGT_MOST_ARGUMENTS),
    TALUS_CGT_OF_SOME("min", fold, LEAST, 1, TALUS_CGT_MOST_ARGUMENTS),
    {"count", fold, COUNT_UNLESS_FALSE, 1, 1, TALUS_CGT_LOOP_TO_COUNT, true},
    {"first", fold, FIRST, 1, 1, TALUS_CGT_LOOP_TO_FIRST, false},
    {"argmax", need_loop, 0, 1, 1, TALUS_CGT_LOOP_TO_ARGMAX, false},
    {"argmin", need_loop, 0, 1, 1, TALUS_CGT_LOOP_TO_ARGMIN, false},
    {0},
};
