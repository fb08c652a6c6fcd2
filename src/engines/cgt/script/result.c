#include "engines/cgt/script/result.h"

#include "base/context.h"

enum {
    LONGEST_IN_MOVE = 200 /* bytes of a form */
};

static bool holds_position(const talus_cgt *cgt)
{
    for (size_t i = 0; i < cgt->stack.count; i++) {
        if (!talus_cgt_term_is_form(cgt->stack.at[i])) {
            return true;
        }
    }
    return false;
}

/* The options of so large a nimber are not listed, so no move in it can be named. */
static bool holds_large_nimber(const talus_cgt *cgt)
{
    for (size_t i = 0; i < cgt->stack.count; i++) {
        const talus_cgt_term term = cgt->stack.at[i];
        if (talus_cgt_term_is_form(term) &&
            cgt->nodes[talus_cgt_term_subject(term)].nimber > TALUS_CGT_MAX_SPELLED) {
            return true;
        }
    }
    return false;
}

/* Moves a text into the answer. */
static const char *keep(talus_cgt_answer *answer, talus_buffer *text)
{
    const char *copy = talus_arena_text(&answer->texts, talus_buffer_text(text));
    answer->texts.failed |= text->failed;
    talus_buffer_clear(text);
    return copy;
}

static void name_winning_moves(talus_cgt_answer *answer, talus_cgt *cgt)
{
    talus_cgt_result *result = &answer->result;
    TALUS_CGT_EACH_SIDE(side)
    {
        talus_cgt_term move[2];
        if (!(result->outcome >> side & 1) ||
            !talus_cgt_sum_find_move(move, cgt, 0, side, result->has_value)) {
            continue;
        }
        talus_buffer text = {0};
        talus_cgt_term_write(&text, cgt, move[0], LONGEST_IN_MOVE);
        result->winning_move[side].from = keep(answer, &text);
        talus_cgt_term_write(&text, cgt, move[1], LONGEST_IN_MOVE);
        result->winning_move[side].to = keep(answer, &text);
    }
}

static void fill_short_game(talus_cgt_answer *answer, talus_cgt *cgt,
                            talus_cgt_datum game, talus_cgt_wishes wishes)
{
    talus_cgt_result *result = &answer->result;
    result->has_outcome = true;
    result->has_value = wishes.wants_value && !cgt->is_misere;
    talus_cgt_datum_push_terms(cgt, game);
    if (result->has_value) {
        result->value = talus_cgt_datum_form(cgt, game);
        result->outcome = talus_cgt_form_compare(cgt, result->value, 0);
    } else {
        TALUS_CGT_EACH_SIDE(side)
        {
            result->outcome |= (unsigned)talus_cgt_sum_wins(cgt, 0, side, cgt->is_misere)
                               << side;
        }
    }
    answer->details.outcome_class =
        talus_cgt_outcome_text(6 * (result->outcome & 1) + (result->outcome & 2));
    if (wishes.wants_moves && (wishes.is_last || holds_position(cgt)) &&
        !holds_large_nimber(cgt)) {
        name_winning_moves(answer, cgt);
    }
}

static void fill_items(talus_cgt_answer *answer, talus_cgt *cgt, talus_cgt_datum datum)
{
    const size_t count = talus_cgt_datum_item_count(cgt, datum);
    const char **items = talus_arena_allocate(&answer->texts, count + 1, sizeof *items);
    talus_buffer all = {0};
    talus_buffer_add_char(&all, datum.kind == TALUS_CGT_DATUM_LIST ? '[' : '{');
    for (size_t i = 0; items && i < count && !talus_cgt_failed(cgt); i++) {
        talus_buffer_add_text(&all, i > 0 ? "," : "");
        const size_t start = all.length;
        talus_cgt_datum_write(&all, cgt, talus_cgt_datum_item(cgt, datum, i));
        items[i] = talus_arena_text(&answer->texts, talus_buffer_text(&all) + start);
    }
    talus_buffer_add_char(&all, datum.kind == TALUS_CGT_DATUM_LIST ? ']' : '}');
    answer->details.items = items;
    answer->details.item_count = count;
    answer->result.verdict = keep(answer, &all);
}

static talus_cgt_kind kind_of(talus_cgt_datum datum)
{
    switch (datum.kind) {
    case TALUS_CGT_DATUM_FORM:
    case TALUS_CGT_DATUM_SUM:
        return TALUS_CGT_KIND_GAME;
    case TALUS_CGT_DATUM_BOARD:
        return TALUS_CGT_KIND_BOARD;
    case TALUS_CGT_DATUM_LOOPY:
        return TALUS_CGT_KIND_LOOPY;
    case TALUS_CGT_DATUM_TRUTH:
        return TALUS_CGT_KIND_TRUTH;
    case TALUS_CGT_DATUM_OUTCOME:
        return TALUS_CGT_KIND_OUTCOME;
    case TALUS_CGT_DATUM_LIST:
        return TALUS_CGT_KIND_LIST;
    case TALUS_CGT_DATUM_SET:
        return TALUS_CGT_KIND_SET;
    case TALUS_CGT_DATUM_RULESET:
        return TALUS_CGT_KIND_RULESET;
    default:
        return TALUS_CGT_KIND_OTHER;
    }
}

static void fill(talus_cgt_answer *answer, talus_cgt *cgt, talus_cgt_datum datum,
                 talus_cgt_wishes wishes)
{
    if (datum.kind == TALUS_CGT_DATUM_SUM && talus_cgt_datum_may_loop(cgt, datum)) {
        datum = wishes.wants_value && !cgt->is_misere
                    ? talus_cgt_datum_value(cgt, datum)
                    : talus_cgt_outcome_datum(cgt, datum, cgt->is_misere);
    }
    answer->details.kind = kind_of(datum);
    if (cgt->is_misere && wishes.is_count) {
        answer->details.kind = TALUS_CGT_KIND_OTHER;
    }
    if (answer->details.kind == TALUS_CGT_KIND_GAME) {
        fill_short_game(answer, cgt, datum, wishes);
        /* Under misere play a game has no value, but a number must still be shown. */
        if (cgt->is_misere && datum.kind == TALUS_CGT_DATUM_FORM &&
            talus_cgt_form_is_number(cgt, datum.id)) {
            talus_buffer text = {0};
            talus_cgt_datum_write(&text, cgt, datum);
            answer->result.verdict = keep(answer, &text);
        }
    } else if (talus_cgt_datum_has_items(datum)) {
        fill_items(answer, cgt, datum);
    } else {
        talus_buffer text = {0};
        talus_cgt_datum_write(&text, cgt, datum);
        answer->result.verdict = keep(answer, &text);
    }
    if (datum.kind == TALUS_CGT_DATUM_LOOPY) {
        datum = talus_cgt_outcome_datum(cgt, datum, cgt->is_misere);
    }
    if (datum.kind == TALUS_CGT_DATUM_OUTCOME) {
        answer->details.outcome_class =
            talus_cgt_outcome_text(datum.id % TALUS_CGT_OUTCOME_AS_WORD);
    }
}

void talus_cgt_answer_fill(talus_cgt_answer *answer, talus_cgt *cgt,
                           talus_cgt_datum datum, talus_cgt_wishes wishes)
{
    talus_cgt_answer_clear(answer);
    answer->details = (talus_cgt_details){.kind = kind_of(datum)};
    if (wishes.is_shown && !talus_cgt_failed(cgt)) {
        fill(answer, cgt, datum, wishes);
    }
    if (answer->texts.failed) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "the answer"));
    }
}

void talus_cgt_answer_clear(talus_cgt_answer *answer)
{
    talus_arena_clear(&answer->texts);
    answer->texts = (talus_arena){0};
}

const talus_cgt_details *talus_cgt_result_details(const talus_cgt_result *result)
{
    return &((const talus_cgt_answer *)result)->details;
}
