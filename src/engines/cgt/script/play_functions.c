/* The functions that ask who wins, and those of impartial games. */
#include "engines/cgt/script/functions.h"

#include <string.h>

#include "base/context.h"
#include "engines/cgt/methods.h"
#include "engines/cgt/misere.h"

typedef talus_cgt_datum datum;

/* Winners. */

enum {
    AS_LETTER,
    AS_WORD,
    UNDER_MISERE
};

static datum outcome(const talus_cgt_call *call)
{
    const bool is_misere = call->variant == UNDER_MISERE || call->cgt->is_misere;
    if (is_misere) {
        talus_cgt_check_literal_input(call->parser, call->arguments[0]);
    }
    datum found = talus_cgt_outcome_datum(call->cgt, call->arguments[0], is_misere);
    found.id += call->variant == AS_WORD ? TALUS_CGT_OUTCOME_AS_WORD : 0;
    return found;
}

static datum compare(const talus_cgt_call *call)
{
    static const char *const signs[] = {"=", ">", "<", "||"};
    const char *sign =
        signs[talus_cgt_datum_compare(call->cgt, call->arguments[0], call->arguments[1])];
    return talus_cgt_datum_of_text(call->cgt, TALUS_CGT_DATUM_WORD, sign, strlen(sign));
}

static datum census(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    int64_t counts[5] = {0};
    datum game;
    for (uint64_t index = 0;
         talus_cgt_next_item(&game, &index, cgt, call->arguments[0]);) {
        const uint32_t id = talus_cgt_outcome_datum(cgt, game, cgt->is_misere).id;
        const bool has_draw = id / 3 == TALUS_CGT_DRAW || id % 3 == TALUS_CGT_DRAW;
        counts[has_draw ? 4 : id / 6 + id % 3]++;
    }
    const size_t start = cgt->stack.count;
    for (size_t i = 0; i < 4U + (counts[4] > 0); i++) {
        talus_cgt_datum_push(cgt, talus_cgt_datum_of_integer(cgt, counts[i]), start);
    }
    return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_LIST, start);
}

/* Impartial games. */

static datum impartial(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const datum game = call->arguments[0];
    const size_t start = cgt->stack.count;
    if (game.kind == TALUS_CGT_DATUM_RULESET) {
        talus_cgt_push(cgt,
                       talus_cgt_datum_words(cgt, game)[0] | TALUS_CGT_IMPARTIAL_VERSION);
        talus_cgt_push(cgt, talus_cgt_datum_words(cgt, game)[1]);
        return talus_cgt_datum_pop(cgt, TALUS_CGT_DATUM_RULESET, start);
    }
    talus_cgt_check_literal_input(call->parser, game);
    talus_cgt_datum_push_terms(cgt, game);
    for (size_t i = start; i < cgt->stack.count; i++) {
        cgt->has_simplified_input |= talus_cgt_term_is_form(cgt->stack.at[i]);
        const talus_cgt_term term = talus_cgt_impartial(cgt, cgt->stack.at[i]);
        cgt->stack.at[i] = term;
    }
    return talus_cgt_datum_pop_terms(cgt, TALUS_CGT_DATUM_SUM, start);
}

static datum nim_value(const talus_cgt_call *call)
{
    const talus_cgt_form g = talus_cgt_datum_form(call->cgt, call->arguments[0]);
    if (!talus_cgt_form_is_nimber(call->cgt, g)) {
        talus_cgt_work_fail(
            &call->cgt->work, TALUS_ERR_INPUT,
            "only a game that equals a nimber has a Nim value; impartial(G) "
            "gives both players the same moves");
    }
    return talus_cgt_datum_of_integer(call->cgt, call->cgt->nodes[g].nimber);
}

static datum genus(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const size_t start = cgt->stack.count;
    talus_cgt_check_literal_input(call->parser, call->arguments[0]);
    talus_cgt_datum_push_terms(cgt, call->arguments[0]);
    if (!call->variant) {
        return talus_cgt_datum_of_integer(cgt, talus_cgt_misere_nim_value(cgt, start));
    }
    talus_buffer text = {0};
    talus_cgt_write_genus(&text, cgt, start);
    if (text.failed) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "a genus"));
    }
    const datum written =
        talus_cgt_datum_of_text(cgt, TALUS_CGT_DATUM_GENUS, text.bytes, text.length);
    talus_buffer_clear(&text);
    return written;
}

const talus_cgt_function talus_cgt_play_functions[] = {
    TALUS_CGT_OF_ONE("outcome", outcome, AS_WORD),
    TALUS_CGT_OF_ONE("OutcomeClass", outcome, AS_LETTER),
    TALUS_CGT_OF_ONE("MisereOutcomeClass", outcome, UNDER_MISERE),
    TALUS_CGT_OF_SOME("compare", compare, 0, 2, 2),
    TALUS_CGT_OF_ONE("impartial", impartial, 0),
    TALUS_CGT_OF_ONE("NimValue", nim_value, 0),
    TALUS_CGT_COUNT_OF("MisereNimValue", genus, false),
    TALUS_CGT_OF_ONE("Genus", genus, true),
    TALUS_CGT_OF_ONE("census", census, 0),
    {0},
};
