/* Rulesets by name, and their positions to and from text. */
#include "engines/cgt/list.h"

#include <string.h>

#include "base/text.h"
#include "engines/cgt/script/parser.h"

enum {
    LONGEST_TERM = 200 /* bytes of a form in a move */
};

int talus_ruleset_find(const talus_cgt *cgt, const char *name)
{
    for (size_t i = 0; i < cgt->ruleset_count; i++) {
        if (talus_text_equal_folded(name, cgt->rulesets[i].name)) {
            return (int)i;
        }
    }
    return -1;
}

talus_status talus_cgt_add_ruleset(talus_cgt *cgt, const talus_cgt_ruleset *ruleset,
                                   talus_ctx *ctx)
{
    const char *name = ruleset->name ? ruleset->name : "";
    if (!*name || talus_name_length(name) != strlen(name) ||
        strlen(name) >= sizeof(talus_name)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a ruleset's name is a letter and up to %zu more letters, digits "
            "or _, not \"%.80s\"",
            sizeof(talus_name) - 2, name);
    }
    if (talus_name_is_reserved(cgt, name)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the name %s is taken", name);
    }
    if (!ruleset->moves) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the ruleset %s needs `moves`", name);
    }
    if (cgt->ruleset_count == TALUS_CGT_MAX_RULESETS) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a calculator holds at most %d rulesets",
                          TALUS_CGT_MAX_RULESETS);
    }
    cgt->rulesets[cgt->ruleset_count++] = *ruleset;
    return TALUS_OK;
}

talus_term talus_position_parse(talus_cgt *cgt, size_t ruleset, const char *text)
{
    const talus_cgt_ruleset *rules = &cgt->rulesets[ruleset];
    talus_cgt_list list = talus_list_of_items(cgt, ruleset);
    if (!rules->parse) {
        talus_cgt_list_add(&list, text, strlen(text));
    } else if (!talus_cgt_failed(cgt)) {
        const talus_status status =
            rules->parse(&list, text, rules->rules, cgt->work.ctx);
        talus_work_try(&cgt->work, status);
    }
    if (list.count != 1) {
        talus_work_fail(&cgt->work, TALUS_ERR_INPUT,
                        "the ruleset %s read %zu positions, not one", rules->name,
                        list.count);
        return 0;
    }
    size_t place = 0;
    return talus_position_enter(cgt, ruleset, talus_list_next(&list, &place),
                                TALUS_TERM_POSITION);
}

void talus_term_push_options(talus_cgt *cgt, talus_term whole, talus_cgt_side side)
{
    if (talus_term_is_form(whole)) {
        const size_t start = cgt->stack.count;
        talus_form_push_in_order(cgt, talus_term_subject(whole), side);
        for (size_t i = start; i < cgt->stack.count; i++) {
            cgt->stack.at[i] = talus_term_of_form(cgt->stack.at[i]);
        }
        return;
    }
    talus_cgt_position position;
    const size_t ruleset = talus_position_load(&position, cgt, whole);
    const talus_cgt_ruleset *rules = &cgt->rulesets[ruleset];
    talus_cgt_list options = talus_list_of_items(cgt, ruleset);
    if (!talus_cgt_failed(cgt)) {
        rules->moves(&options, position, talus_term_mover(whole, side), rules->rules);
    }
    for (size_t i = 0, place = 0; i < options.count; i++) {
        talus_cgt_push(cgt, talus_position_enter(cgt, ruleset,
                                                 talus_list_next(&options, &place),
                                                 talus_term_kind_of(whole)));
    }
}

void talus_term_write(talus_buffer *text, talus_cgt *cgt, talus_term whole)
{
    if (talus_term_is_form(whole)) {
        talus_form_summarise(text, cgt, talus_term_subject(whole), LONGEST_TERM);
        return;
    }
    talus_cgt_position position;
    const size_t ruleset = talus_position_load(&position, cgt, whole);
    const talus_cgt_ruleset *rules = &cgt->rulesets[ruleset];
    if (rules->format && !talus_cgt_failed(cgt)) {
        talus_cgt_list list = talus_list_of_items(cgt, ruleset);
        rules->format(&list, position, rules->rules);
        size_t place = 0;
        position =
            list.count ? talus_list_next(&list, &place) : (talus_cgt_position){"", 0};
    }
    if (talus_cgt_failed(cgt)) {
        return;
    }
    const char *inside = position.bytes;
    const bool is_numbers =
        *inside && *inside != '.' && !inside[strspn(inside, "0123456789,.[] ")];
    const char *quote = is_numbers ? "" : "\"";
    talus_buffer_printf(text, "%s%s(%s%s%s)",
                        talus_term_kind_of(whole) == TALUS_TERM_NEGATED ? "-" : "",
                        rules->name, quote, inside, quote);
}

/* Starts a calculation with one whole position on the stack. */
static void begin_with(talus_cgt *cgt, const char *name, const char *text, talus_ctx *ctx)
{
    const int ruleset = talus_ruleset_find(cgt, name);
    if (talus_cgt_begin(cgt, NULL, 0, ctx) && ruleset >= 0) {
        talus_cgt_push(cgt, talus_position_parse(cgt, (size_t)ruleset, text));
    } else {
        talus_work_fail(&cgt->work, TALUS_ERR_INPUT, "there is no ruleset \"%.80s\"",
                        name);
    }
}

talus_status talus_cgt_position_value(talus_cgt_game *value, talus_cgt *cgt,
                                      const char *ruleset, const char *position,
                                      talus_ctx *ctx)
{
    begin_with(cgt, ruleset, position, ctx);
    return talus_cgt_deliver(value, cgt, talus_sum_value(cgt, 0));
}

talus_status talus_cgt_position_wins(bool *wins, talus_cgt *cgt, const char *ruleset,
                                     const char *position, talus_cgt_side first,
                                     talus_ctx *ctx)
{
    begin_with(cgt, ruleset, position, ctx);
    if (!talus_cgt_failed(cgt)) {
        talus_term_push_parts(cgt, cgt->stack.at[0]);
        const bool found = talus_search_wins(cgt, 1, first);
        *wins = talus_cgt_failed(cgt) ? *wins : found;
    }
    return cgt->work.status;
}
