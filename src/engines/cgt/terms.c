/* From positions to values: split, follow every move, and remember each part. */
#include "engines/cgt/list.h"

#include "base/text.h"

talus_term talus_term_negative(talus_cgt *cgt, talus_term term)
{
    switch (talus_term_kind_of(term)) {
    case TALUS_TERM_FORM:
        return talus_term_of_form(talus_form_negative(cgt, talus_term_subject(term)));
    case TALUS_TERM_SYMMETRIC:
        return term;
    default:
        return term ^ TALUS_TERM_POSITION ^ TALUS_TERM_NEGATED;
    }
}

void talus_sum_negate(talus_cgt *cgt, size_t start)
{
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_term negative = talus_term_negative(cgt, cgt->stack.at[i]);
        cgt->stack.at[i] = negative;
    }
}

static void push_split(talus_cgt *cgt, size_t ruleset, talus_cgt_position position)
{
    const talus_cgt_ruleset *rules = &cgt->rulesets[ruleset];
    talus_cgt_list parts = {.cgt = cgt, .ruleset = ruleset, .is_parts = true};
    if (rules->split) {
        rules->split(&parts, position, rules->rules);
    } else {
        talus_cgt_list_add(&parts, position.bytes, position.size);
    }
}

void talus_term_push_parts(talus_cgt *cgt, talus_term whole)
{
    if (talus_term_is_form(whole)) {
        talus_cgt_push(cgt, whole);
        return;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_position position;
    const size_t ruleset = talus_position_load(&position, cgt, whole);
    if (!talus_cgt_failed(cgt)) {
        push_split(cgt, ruleset, position);
    }
    if (talus_term_kind_of(whole) == TALUS_TERM_NEGATED) {
        talus_sum_negate(cgt, start);
    }
}

void talus_part_push_options(talus_cgt *cgt, talus_term part, talus_cgt_side side)
{
    talus_cgt_position position;
    const size_t ruleset = talus_position_load(&position, cgt, part);
    const talus_cgt_ruleset *rules = &cgt->rulesets[ruleset];
    talus_cgt_list options = talus_list_of_items(cgt, ruleset);
    if (!talus_cgt_failed(cgt)) {
        rules->moves(&options, position, side, rules->rules);
    }
    if (options.is_full) {
        talus_work_fail(
            &cgt->work, TALUS_ERR_LIMIT,
            "a position of %s is past the limit of %s moves, or 32 MB of them",
            rules->name, talus_count_format(TALUS_CGT_MAX_MOVES).text);
    }
    for (size_t i = 0, place = 0; i < options.count; i++) {
        const size_t header = cgt->stack.count;
        talus_cgt_push(cgt, 0);
        if (talus_cgt_failed(cgt)) {
            return;
        }
        push_split(cgt, ruleset, talus_list_next(&options, &place));
        cgt->stack.at[header] = (uint32_t)(cgt->stack.count - header - 1);
    }
}

static talus_form add_parts(talus_cgt *cgt, size_t start, size_t end)
{
    talus_form sum = 0;
    for (size_t i = start; i < end; i++) {
        sum = talus_form_add(cgt, sum, talus_part_value(cgt, cgt->stack.at[i]));
    }
    return sum;
}

static void push_option_values(talus_cgt *cgt, talus_term part, talus_cgt_side side)
{
    size_t filled = cgt->stack.count;
    talus_part_push_options(cgt, part, side);
    for (size_t i = filled; i < cgt->stack.count && !talus_cgt_failed(cgt);) {
        const size_t end = i + 1 + cgt->stack.at[i];
        const talus_form value = add_parts(cgt, i + 1, end);
        cgt->stack.at[filled++] = value;
        i = end;
    }
    cgt->stack.count = filled;
}

talus_form talus_part_value(talus_cgt *cgt, talus_term part)
{
    if (talus_term_is_form(part)) {
        return talus_term_subject(part);
    }
    if (!talus_term_record(cgt, part)[TALUS_RECORD_VALUE] &&
        talus_work_enter(&cgt->work)) {
        talus_sides sides;
        TALUS_EACH_SIDE (side) {
            sides.start[side] = cgt->stack.count;
            push_option_values(cgt, part, side);
        }
        const talus_form value = talus_form_make(cgt, sides);
        talus_work_leave(&cgt->work);
        talus_term_record(cgt, part)[TALUS_RECORD_VALUE] =
            talus_cgt_failed(cgt) ? 0 : value + 1;
    }
    if (talus_cgt_failed(cgt)) {
        return 0;
    }
    return talus_form_for(cgt, talus_term_mover(part, TALUS_CGT_LEFT),
                          talus_term_record(cgt, part)[TALUS_RECORD_VALUE] - 1);
}

talus_form talus_sum_value(talus_cgt *cgt, size_t start)
{
    const size_t end = cgt->stack.count;
    for (size_t i = start; i < end; i++) {
        talus_term_push_parts(cgt, cgt->stack.at[i]);
    }
    const talus_form value = add_parts(cgt, end, cgt->stack.count);
    cgt->stack.count = start;
    return value;
}
