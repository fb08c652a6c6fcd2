/* Making, converting and adding what expressions come to. */
#include "engines/cgt/script/datum.h"

#include "base/context.h"
#include "base/text.h"

void talus_cgt_datum_refuse(talus_cgt *cgt, talus_cgt_datum datum, const char *wanted)
{
    static const char *const names[] = {
        [TALUS_CGT_DATUM_FORM] = "this game",
        [TALUS_CGT_DATUM_SUM] = "this game",
        [TALUS_CGT_DATUM_BOARD] = "this game",
        [TALUS_CGT_DATUM_LOOPY] = "a loopy value, for which this is not supported",
        [TALUS_CGT_DATUM_OPEN] =
            "the name of a game inside itself, which can only be an option",
        [TALUS_CGT_DATUM_PASS] = "pass, which can only be an option",
        [TALUS_CGT_DATUM_TRUTH] = "true or false",
        [TALUS_CGT_DATUM_PLAYER] = "a player",
        [TALUS_CGT_DATUM_OUTCOME] = "an outcome class",
        [TALUS_CGT_DATUM_WORD] = "the answer to a question",
        [TALUS_CGT_DATUM_GENUS] = "a genus",
        [TALUS_CGT_DATUM_TEXT] = "a text",
        [TALUS_CGT_DATUM_LIST] = "a list",
        [TALUS_CGT_DATUM_SET] = "a set; a game has | between Left's options and Right's",
        [TALUS_CGT_DATUM_RULESET] = "a ruleset; give it a position in brackets",
        [TALUS_CGT_DATUM_BOARDS] = "a family of boards",
    };
    talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT, "expected %s, not %s", wanted,
                        names[datum.kind]);
}

void talus_cgt_datum_push(talus_cgt *cgt, talus_cgt_datum datum, size_t start)
{
    if (cgt->stack.count - start >= 2 * (size_t)TALUS_CGT_MOST_ITEMS) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT, "a list has at most %s items",
                            talus_count_format(TALUS_CGT_MOST_ITEMS).text);
    }
    if (talus_cgt_words_grow(&cgt->work, &cgt->stack, 2)) {
        talus_cgt_push(cgt, datum.kind);
        talus_cgt_push(cgt, datum.id);
    }
}

talus_cgt_datum talus_cgt_datum_pop(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                    size_t start)
{
    const talus_cgt_entry entry = talus_cgt_enter_stack(cgt, &cgt->sums, start);
    return entry ? (talus_cgt_datum){kind, entry} : talus_cgt_datum_of_form(0);
}

talus_cgt_datum talus_cgt_datum_pop_terms(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                          size_t start)
{
    if (cgt->stack.count == start + 1 && talus_cgt_term_is_form(cgt->stack.at[start])) {
        return talus_cgt_datum_of_form(
            talus_cgt_term_subject(cgt->stack.at[--cgt->stack.count]));
    }
    return talus_cgt_datum_pop(cgt, kind, start);
}

talus_cgt_datum talus_cgt_datum_of_text(talus_cgt *cgt, talus_cgt_datum_kind kind,
                                        const char *text, size_t length)
{
    const size_t start = cgt->stack.count;
    talus_cgt_push_bytes(cgt, text, length);
    talus_cgt_push(cgt, 0);
    return talus_cgt_datum_pop(cgt, kind, start);
}

talus_cgt_datum talus_cgt_datum_of_integer(talus_cgt *cgt, int64_t integer)
{
    return talus_cgt_datum_of_form(
        talus_cgt_form_number(cgt, integer * TALUS_CGT_DYADIC_ONE));
}

talus_cgt_datum talus_cgt_datum_of_sided(talus_cgt *cgt, talus_cgt_sided g)
{
    if (talus_cgt_sided_is_form(g)) {
        return talus_cgt_datum_of_form(talus_cgt_ref_form(g.side[0]));
    }
    const size_t start = cgt->stack.count;
    talus_cgt_push_bytes(cgt, g.side, sizeof g.side);
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_LOOPY, start);
}

void talus_cgt_datum_push_terms(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_FORM) {
        talus_cgt_push(cgt, talus_cgt_term_of_form(game.id));
    } else if (talus_cgt_datum_has_terms(game)) {
        talus_cgt_push_bytes(cgt, talus_cgt_datum_words(cgt, game),
                             talus_cgt_datum_word_count(cgt, game) *
                                 sizeof(talus_cgt_term));
    } else {
        talus_cgt_datum_refuse(
            cgt, game, game.kind == TALUS_CGT_DATUM_LOOPY ? "a short game" : "a game");
    }
}

bool talus_cgt_datum_holds_position(const talus_cgt *cgt, talus_cgt_datum game)
{
    const bool is_sum =
        game.kind == TALUS_CGT_DATUM_SUM || game.kind == TALUS_CGT_DATUM_BOARD;
    for (size_t i = 0; is_sum && i < talus_cgt_datum_word_count(cgt, game); i++) {
        if (!talus_cgt_term_is_form(talus_cgt_datum_words(cgt, game)[i])) {
            return true;
        }
    }
    return false;
}

talus_cgt_form talus_cgt_datum_form(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_FORM) {
        return game.id;
    }
    cgt->has_valued_position |= talus_cgt_datum_holds_position(cgt, game);
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    return talus_cgt_sum_value(cgt, start);
}

bool talus_cgt_datum_may_loop(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind != TALUS_CGT_DATUM_SUM && game.kind != TALUS_CGT_DATUM_BOARD) {
        return game.kind == TALUS_CGT_DATUM_LOOPY;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    const bool may_loop = talus_cgt_sum_may_loop(cgt, start, cgt->stack.count);
    cgt->stack.count = start;
    return may_loop;
}

talus_cgt_sided talus_cgt_datum_sided(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_LOOPY) {
        const uint32_t *words = talus_cgt_datum_words(cgt, game);
        return (talus_cgt_sided){{words[0], words[1]}};
    }
    if (!talus_cgt_datum_may_loop(cgt, game)) {
        return talus_cgt_sided_of(talus_cgt_ref_of_form(talus_cgt_datum_form(cgt, game)));
    }
    cgt->has_valued_position = true;
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    const talus_cgt_sided value = talus_cgt_sum_sided(cgt, start);
    cgt->stack.count = start;
    return value;
}

talus_cgt_datum talus_cgt_datum_value(talus_cgt *cgt, talus_cgt_datum game)
{
    return talus_cgt_datum_of_sided(cgt, talus_cgt_datum_sided(cgt, game));
}

int64_t talus_cgt_datum_integer(talus_cgt *cgt, talus_cgt_datum integer)
{
    const talus_cgt_form g =
        talus_cgt_datum_has_terms(integer) ? talus_cgt_datum_form(cgt, integer) : 0;
    if (!talus_cgt_datum_has_terms(integer) || !talus_cgt_form_is_integer(cgt, g)) {
        talus_cgt_datum_refuse(cgt, integer, "a whole number");
    }
    return (int64_t)(talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT) / TALUS_CGT_DYADIC_ONE);
}

bool talus_cgt_datum_truth(talus_cgt *cgt, talus_cgt_datum truth)
{
    if (truth.kind != TALUS_CGT_DATUM_TRUTH) {
        talus_cgt_datum_refuse(cgt, truth, "true or false");
    }
    return truth.id && !talus_cgt_failed(cgt);
}

talus_cgt_datum talus_cgt_datum_negative(talus_cgt *cgt, talus_cgt_datum game)
{
    if (game.kind == TALUS_CGT_DATUM_LOOPY) {
        return talus_cgt_datum_of_sided(
            cgt, talus_cgt_sided_negative(cgt, talus_cgt_datum_sided(cgt, game)));
    }
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push_terms(cgt, game);
    talus_cgt_sum_negate(cgt, start);
    return talus_cgt_datum_pop_terms(cgt, TALUS_CGT_DATUM_SUM, start);
}

talus_cgt_datum talus_cgt_datum_add(talus_cgt *cgt, talus_cgt_datum g, talus_cgt_datum h)
{
    const talus_cgt_sided first = talus_cgt_datum_sided(cgt, g);
    const talus_cgt_sided second = talus_cgt_datum_sided(cgt, h);
    return talus_cgt_sided_is_form(first) && talus_cgt_sided_is_form(second)
               ? talus_cgt_datum_of_form(
                     talus_cgt_form_add(cgt, talus_cgt_ref_form(first.side[0]),
                                        talus_cgt_ref_form(second.side[0])))
               : talus_cgt_datum_of_sided(cgt, talus_cgt_sided_add(cgt, first, second));
}
