/* Outcome classes, and the text of what an expression comes to. */
#include "engines/cgt/script/datum.h"

#include "base/text.h"

enum {
    LONGEST_FORM = 1000000,
    LONGEST_TEXT = 64000000
};

talus_cgt_datum talus_cgt_outcome_datum(talus_cgt *cgt, talus_cgt_datum game,
                                        bool is_misere)
{
    talus_cgt_fate fates[2] = {0};
    const size_t start = cgt->stack.count;
    if (game.kind == TALUS_CGT_DATUM_LOOPY && !is_misere) {
        talus_cgt_sided_solve(fates, cgt, talus_cgt_datum_sided(cgt, game));
    } else if (talus_cgt_datum_may_loop(cgt, game)) {
        talus_cgt_datum_push_terms(cgt, game);
        talus_cgt_sum_solve(fates, cgt, start, is_misere);
    } else {
        talus_cgt_datum_push_terms(cgt, game);
        TALUS_CGT_EACH_SIDE(side)
        {
            fates[side] = talus_cgt_sum_wins(cgt, start, side, is_misere)
                              ? TALUS_CGT_WIN
                              : TALUS_CGT_LOSS;
        }
    }
    cgt->stack.count = start;
    return (talus_cgt_datum){TALUS_CGT_DATUM_OUTCOME, 3 * fates[0] + fates[1]};
}

const char *talus_cgt_outcome_text(uint32_t id)
{
    static const char *const names[] = {
        "P",    "PCheck", "R",        "PHat", "D", "NCheck", "L",        "NHat", "N",
        "Zero", "PCheck", "Negative", "PHat", "D", "NCheck", "Positive", "NHat", "Fuzzy"};
    return id < TALUS_COUNT(names) ? names[id] : NULL;
}

static void write_ruleset(talus_buffer *text, talus_cgt *cgt, uint32_t id)
{
    const uint32_t *words = talus_cgt_datum_words(cgt, (talus_cgt_datum){.id = id});
    const char *rules = talus_cgt_datum_text(cgt, (talus_cgt_datum){.id = words[1]});
    const bool is_impartial = words[0] & TALUS_CGT_IMPARTIAL_VERSION;
    talus_buffer_printf(text, "%s%s%s%s%s%s", is_impartial ? "impartial(" : "",
                        talus_cgt_traits_of(cgt, words[0])->calls.name, *rules ? "(" : "",
                        rules, *rules ? ")" : "", is_impartial ? ")" : "");
}

static void write_boards(talus_buffer *text, talus_cgt *cgt, talus_cgt_datum boards)
{
    const uint32_t *words = talus_cgt_datum_words(cgt, boards);
    talus_buffer_add_text(text, "boards(");
    write_ruleset(text, cgt, words[0]);
    talus_buffer_printf(text, ", %u, %u, \"%s\")", words[2], words[3],
                        talus_cgt_datum_text(cgt, (talus_cgt_datum){.id = words[1]}));
}

static void write_items(talus_buffer *text, talus_cgt *cgt, talus_cgt_datum datum)
{
    const char *brackets = datum.kind == TALUS_CGT_DATUM_LIST ? "[]" : "{}";
    talus_buffer_add_char(text, brackets[0]);
    for (size_t i = 0; i < talus_cgt_datum_item_count(cgt, datum); i++) {
        talus_buffer_add_text(text, i > 0 ? "," : "");
        talus_cgt_datum_write(text, cgt, talus_cgt_datum_item(cgt, datum, i));
    }
    talus_buffer_add_char(text, brackets[1]);
}

void talus_cgt_datum_write(talus_buffer *text, talus_cgt *cgt, talus_cgt_datum datum)
{
    if (text->length > LONGEST_TEXT) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_LIMIT,
                            "an answer is at most %s of text",
                            talus_bytes_format(LONGEST_TEXT).text);
    }
    if (!talus_cgt_work_enter(&cgt->work)) {
        return;
    }
    switch (datum.kind) {
    case TALUS_CGT_DATUM_FORM:
        talus_cgt_form_summarise(text, cgt, datum.id, LONGEST_FORM);
        break;
    case TALUS_CGT_DATUM_SUM:
    case TALUS_CGT_DATUM_LOOPY:
        talus_cgt_sided_write(text, cgt, talus_cgt_datum_sided(cgt, datum));
        break;
    case TALUS_CGT_DATUM_BOARD:
        for (size_t i = 0; i < talus_cgt_datum_word_count(cgt, datum); i++) {
            talus_buffer_add_text(text, i > 0 ? " + " : "");
            talus_cgt_term_write(text, cgt, talus_cgt_datum_words(cgt, datum)[i],
                                 LONGEST_FORM);
        }
        break;
    case TALUS_CGT_DATUM_OPEN:
    case TALUS_CGT_DATUM_PASS:
        talus_cgt_datum_refuse(cgt, datum, "a game");
        break;
    case TALUS_CGT_DATUM_TRUTH:
        talus_buffer_add_text(text, datum.id ? "true" : "false");
        break;
    case TALUS_CGT_DATUM_PLAYER:
        talus_buffer_add_text(text, datum.id == TALUS_CGT_LEFT ? "Left" : "Right");
        break;
    case TALUS_CGT_DATUM_OUTCOME:
        talus_buffer_add_text(text, talus_cgt_outcome_text(datum.id));
        break;
    case TALUS_CGT_DATUM_WORD:
    case TALUS_CGT_DATUM_GENUS:
        talus_buffer_add_text(text, talus_cgt_datum_text(cgt, datum));
        break;
    case TALUS_CGT_DATUM_TEXT:
        talus_buffer_printf(text, "\"%s\"", talus_cgt_datum_text(cgt, datum));
        break;
    case TALUS_CGT_DATUM_LIST:
    case TALUS_CGT_DATUM_SET:
        write_items(text, cgt, datum);
        break;
    case TALUS_CGT_DATUM_RULESET:
        write_ruleset(text, cgt, datum.id);
        break;
    case TALUS_CGT_DATUM_BOARDS:
        write_boards(text, cgt, datum);
        break;
    }
    talus_cgt_work_leave(&cgt->work);
}
