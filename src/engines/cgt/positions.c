/* Rulesets by name, and their positions to and from text. */
#include "engines/cgt/list.h"

#include <string.h>

#include "base/letters.h"
#include "base/text.h"
#include "engines/cgt/script/parser.h"

enum {
    MOST_ADDED = 64
};

bool talus_cgt_names_agree(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "_");
        b += strspn(b, "_");
        if (!*a || talus_to_lower(*a) != talus_to_lower(*b)) {
            return *a == *b;
        }
    }
}

int talus_cgt_ruleset_find(const talus_cgt *cgt, const char *name)
{
    for (size_t i = cgt->ruleset_count; i-- > 0;) {
        const talus_cgt_ruleset_info *info = &cgt->rulesets[i];
        if (info->yields_its_name ? talus_cgt_names_agree(name, info->calls.name)
                                  : talus_text_equal_folded(name, info->calls.name)) {
            return (int)i;
        }
    }
    for (size_t i = 0; i < cgt->ruleset_count; i++) {
        const char *other = cgt->rulesets[i].other_name;
        if (other && talus_cgt_names_agree(name, other)) {
            return (int)i;
        }
    }
    return -1;
}

talus_status talus_cgt_add_ruleset(talus_cgt *cgt, const talus_cgt_ruleset *ruleset,
                                   talus_ctx *ctx)
{
    const char *name = ruleset->name ? ruleset->name : "";
    if (!*name || talus_cgt_name_length(name) != strlen(name) ||
        strlen(name) >= sizeof(talus_cgt_name)) {
        return talus_fail(
            ctx, TALUS_ERR_INPUT,
            "a ruleset's name is a letter and up to %zu more letters, digits "
            "or _, not \"%.80s\"",
            sizeof(talus_cgt_name) - 2, name);
    }
    if (talus_cgt_name_is_reserved(cgt, name)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the name %s is taken", name);
    }
    if (!ruleset->moves) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "the ruleset %s needs `moves`", name);
    }
    if (cgt->added_ruleset_count == MOST_ADDED) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a calculator takes at most %d rulesets",
                          MOST_ADDED);
    }
    cgt->added_ruleset_count++;
    cgt->rulesets[cgt->ruleset_count++] = (talus_cgt_ruleset_info){.calls = *ruleset};
    return TALUS_OK;
}

talus_status talus_cgt_describe_ruleset(talus_cgt *cgt, const char *name,
                                        const talus_cgt_traits *traits, talus_ctx *ctx)
{
    const int ruleset = talus_cgt_ruleset_find(cgt, name);
    if (ruleset < (int)(cgt->ruleset_count - cgt->added_ruleset_count)) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "no ruleset \"%.80s\" has been added",
                          name);
    }
    if (traits->size < sizeof *traits) {
        return talus_fail(ctx, TALUS_ERR_INPUT, "set `size` to the size of the traits");
    }
    talus_cgt_ruleset_info *info = &cgt->rulesets[ruleset];
    info->lists_every_move = traits->lists_every_move;
    info->always_may_loop = traits->may_loop;
    info->letters = traits->letters;
    info->bounds = traits->bounds;
    return TALUS_OK;
}

talus_cgt_term talus_cgt_position_parse(talus_cgt *cgt, size_t ruleset, const char *text)
{
    const talus_cgt_ruleset *rules = &cgt->rulesets[ruleset].calls;
    talus_cgt_list list = talus_cgt_list_of_items(cgt, ruleset);
    if (!rules->parse) {
        talus_cgt_list_add(&list, text, strlen(text));
    } else if (!talus_cgt_failed(cgt)) {
        const talus_status status =
            rules->parse(&list, text, rules->rules, cgt->work.ctx);
        talus_cgt_work_try(&cgt->work, status);
    }
    if (list.count != 1) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                            "the ruleset %s read %zu positions, not one", rules->name,
                            list.count);
        return 0;
    }
    size_t place = 0;
    return talus_cgt_position_enter(cgt, ruleset, talus_cgt_list_next(&list, &place),
                                    TALUS_CGT_TERM_POSITION);
}

static void push_options(talus_cgt *cgt, talus_cgt_term whole, talus_cgt_side side,
                         bool is_literal)
{
    if (talus_cgt_term_is_form(whole)) {
        const size_t start = cgt->stack.count;
        talus_cgt_form_push_in_order(cgt, talus_cgt_term_subject(whole), side);
        for (size_t i = start; i < cgt->stack.count; i++) {
            cgt->stack.at[i] = talus_cgt_term_of_form(cgt->stack.at[i]);
        }
        return;
    }
    const talus_cgt_list options =
        talus_cgt_list_moves(cgt, whole, talus_cgt_term_mover(whole, side), is_literal);
    if (is_literal) {
        talus_cgt_need_whole_list(&options);
    }
    for (size_t i = 0, place = 0; i < options.count; i++) {
        talus_cgt_push(cgt,
                       talus_cgt_position_enter(cgt, options.ruleset,
                                                talus_cgt_list_next(&options, &place),
                                                talus_cgt_term_kind_of(whole)));
    }
}

void talus_cgt_term_push_options(talus_cgt *cgt, talus_cgt_term whole,
                                 talus_cgt_side side)
{
    push_options(cgt, whole, side, false);
}

void talus_cgt_term_push_every_option(talus_cgt *cgt, talus_cgt_term whole,
                                      talus_cgt_side side)
{
    push_options(cgt, whole, side, true);
}

void talus_cgt_term_write(talus_buffer *text, talus_cgt *cgt, talus_cgt_term whole,
                          size_t length)
{
    if (talus_cgt_term_is_form(whole)) {
        talus_cgt_form_summarise(text, cgt, talus_cgt_term_subject(whole), length);
        return;
    }
    talus_cgt_position position;
    const size_t ruleset = talus_cgt_position_load(&position, cgt, whole);
    const talus_cgt_ruleset_info *info = talus_cgt_traits_of(cgt, ruleset);
    if (info->calls.format && !talus_cgt_failed(cgt)) {
        talus_cgt_list list = talus_cgt_list_of_items(cgt, ruleset);
        info->calls.format(&list, position, info->calls.rules);
        size_t place = 0;
        position =
            list.count ? talus_cgt_list_next(&list, &place) : (talus_cgt_position){"", 0};
    }
    if (talus_cgt_failed(cgt)) {
        return;
    }
    const char *inside = position.bytes;
    const bool is_bare =
        info->rule_count > 0 ||
        (*inside && *inside != '.' && !inside[strspn(inside, "0123456789,.[] ")]);
    const char *quote = is_bare ? "" : "\"";
    const bool is_impartial = ruleset & TALUS_CGT_IMPARTIAL_VERSION;
    talus_buffer_printf(text, "%s%s(%s%s%s)%s",
                        is_impartial ? "impartial("
                        : talus_cgt_term_kind_of(whole) == TALUS_CGT_TERM_NEGATED ? "-"
                                                                                  : "",
                        info->calls.name, quote, inside, quote, is_impartial ? ")" : "");
}

/* Starts a calculation with one whole position on the stack. */
static void begin_with(talus_cgt *cgt, const char *name, const char *text, talus_ctx *ctx)
{
    const int ruleset = talus_cgt_ruleset_find(cgt, name);
    if (talus_cgt_begin(cgt, NULL, 0, ctx) && ruleset >= 0) {
        talus_cgt_push(cgt, talus_cgt_position_parse(cgt, (size_t)ruleset, text));
    } else {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT, "there is no ruleset \"%.80s\"",
                            name);
    }
}

talus_status talus_cgt_position_value(talus_cgt_game *value, talus_cgt *cgt,
                                      const char *ruleset, const char *position,
                                      talus_ctx *ctx)
{
    begin_with(cgt, ruleset, position, ctx);
    return talus_cgt_deliver(value, cgt, talus_cgt_sum_value(cgt, 0));
}

talus_status talus_cgt_position_wins(bool *wins, talus_cgt *cgt, const char *ruleset,
                                     const char *position, talus_cgt_side first,
                                     talus_ctx *ctx)
{
    begin_with(cgt, ruleset, position, ctx);
    if (!talus_cgt_failed(cgt)) {
        const bool found = talus_cgt_sum_wins(cgt, 0, first, cgt->is_misere);
        *wins = talus_cgt_failed(cgt) ? *wins : found;
    }
    return cgt->work.status;
}
