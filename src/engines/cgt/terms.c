/* From positions to values: split, follow every move, and remember each part. */
#include "engines/cgt/list.h"

#include "base/text.h"
#include "engines/cgt/loopy/loopy.h"

talus_cgt_term talus_cgt_term_negative(talus_cgt *cgt, talus_cgt_term term)
{
    switch (talus_cgt_term_kind_of(term)) {
    case TALUS_CGT_TERM_FORM:
        return talus_cgt_term_of_form(
            talus_cgt_form_negative(cgt, talus_cgt_term_subject(term)));
    case TALUS_CGT_TERM_SYMMETRIC:
        return term;
    default:
        return term ^ TALUS_CGT_TERM_POSITION ^ TALUS_CGT_TERM_NEGATED;
    }
}

void talus_cgt_sum_negate(talus_cgt *cgt, size_t start)
{
    for (size_t i = start; i < cgt->stack.count; i++) {
        const talus_cgt_term negative = talus_cgt_term_negative(cgt, cgt->stack.at[i]);
        cgt->stack.at[i] = negative;
    }
}

static void push_split(talus_cgt *cgt, size_t ruleset, talus_cgt_position position,
                       bool is_literal)
{
    const talus_cgt_ruleset_info *info = talus_cgt_traits_of(cgt, ruleset);
    talus_cgt_list parts = {
        .cgt = cgt,
        .ruleset = ruleset,
        .is_parts = true,
        .is_literal = is_literal || ruleset & TALUS_CGT_IMPARTIAL_VERSION,
    };
    if (info->calls.split && (!parts.is_literal || info->splits_literally)) {
        info->calls.split(&parts, position, info->calls.rules);
    } else {
        talus_cgt_list_add(&parts, position.bytes, position.size);
    }
}

static void push_parts(talus_cgt *cgt, talus_cgt_term whole, bool is_literal)
{
    if (talus_cgt_term_is_form(whole)) {
        talus_cgt_push(cgt, whole);
        return;
    }
    const size_t start = cgt->stack.count;
    talus_cgt_position position;
    const size_t ruleset = talus_cgt_position_load(&position, cgt, whole);
    if (!talus_cgt_failed(cgt)) {
        push_split(cgt, ruleset, position, is_literal);
    }
    if (talus_cgt_term_kind_of(whole) == TALUS_CGT_TERM_NEGATED) {
        talus_cgt_sum_negate(cgt, start);
    }
}

void talus_cgt_term_push_parts(talus_cgt *cgt, talus_cgt_term whole)
{
    push_parts(cgt, whole, false);
}

void talus_cgt_push_literal_parts(talus_cgt *cgt, talus_cgt_term whole)
{
    push_parts(cgt, whole, true);
}

talus_cgt_list talus_cgt_list_moves(talus_cgt *cgt, talus_cgt_term term,
                                    talus_cgt_side side, bool is_literal)
{
    talus_cgt_position position;
    const size_t ruleset = talus_cgt_position_load(&position, cgt, term);
    const talus_cgt_ruleset *rules = &talus_cgt_traits_of(cgt, ruleset)->calls;
    const bool is_impartial = ruleset & TALUS_CGT_IMPARTIAL_VERSION;
    talus_cgt_list options = talus_cgt_list_of_items(cgt, ruleset);
    options.is_literal = is_literal || is_impartial;
    TALUS_CGT_EACH_SIDE(mover)
    {
        if ((mover == side || is_impartial) && !talus_cgt_failed(cgt)) {
            rules->moves(&options, position, mover, rules->rules);
        }
    }
    return options;
}

void talus_cgt_need_whole_list(const talus_cgt_list *moves)
{
    if (moves->is_full) {
        talus_cgt_work_fail(
            &moves->cgt->work, TALUS_ERR_LIMIT,
            "a position of %s is past the limit of %s moves, or 32 MB of them",
            talus_cgt_traits_of(moves->cgt, moves->ruleset)->calls.name,
            talus_count_format(TALUS_CGT_MAX_MOVES).text);
    }
}

void talus_cgt_need_every_move(talus_cgt *cgt, talus_cgt_term term, const char *purpose)
{
    if (talus_cgt_term_is_form(term)) {
        return;
    }
    const talus_cgt_ruleset_info *info = talus_cgt_term_traits(cgt, term);
    if (!info->lists_every_move) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "the ruleset %s does not say that it lists every move, which is "
            "needed for %s",
            info->calls.name, purpose);
    }
}

static void push_options(talus_cgt *cgt, talus_cgt_term part, talus_cgt_side side,
                         bool is_literal, bool negates)
{
    const talus_cgt_list options = talus_cgt_list_moves(cgt, part, side, is_literal);
    talus_cgt_need_whole_list(&options);
    for (size_t i = 0, place = 0; i < options.count; i++) {
        const size_t header = cgt->stack.count;
        talus_cgt_push(cgt, 0);
        if (talus_cgt_failed(cgt)) {
            return;
        }
        push_split(cgt, options.ruleset, talus_cgt_list_next(&options, &place),
                   is_literal);
        cgt->stack.at[header] = (uint32_t)(cgt->stack.count - header - 1);
        if (negates) {
            talus_cgt_sum_negate(cgt, header + 1);
        }
    }
}

void talus_cgt_part_push_options(talus_cgt *cgt, talus_cgt_term part, talus_cgt_side side)
{
    if (!talus_cgt_term_is_form(part)) {
        push_options(cgt, part, side, false, false);
        return;
    }
    const talus_cgt_option_list options =
        talus_cgt_form_options(cgt, talus_cgt_term_subject(part), side);
    for (size_t i = 0; i < options.count; i++) {
        talus_cgt_push(cgt, 1);
        talus_cgt_push(cgt,
                       talus_cgt_term_of_form(talus_cgt_form_option(cgt, options, i)));
    }
}

void talus_cgt_push_literal_options(talus_cgt *cgt, talus_cgt_term part,
                                    talus_cgt_side side)
{
    if (talus_cgt_term_is_form(part)) {
        talus_cgt_part_push_options(cgt, part, side);
    } else {
        push_options(cgt, part, talus_cgt_term_mover(part, side), true,
                     talus_cgt_term_kind_of(part) == TALUS_CGT_TERM_NEGATED);
    }
}

bool talus_cgt_sum_may_loop(talus_cgt *cgt, size_t start, size_t end)
{
    for (size_t i = start; i < end && !talus_cgt_failed(cgt); i++) {
        const talus_cgt_term term = cgt->stack.at[i];
        if (talus_cgt_term_is_form(term)) {
            continue;
        }
        const talus_cgt_ruleset_info *info = talus_cgt_term_traits(cgt, term);
        talus_cgt_position position;
        if (info->may_loop) {
            talus_cgt_position_load(&position, cgt, term);
        }
        if (info->always_may_loop || (info->may_loop && !talus_cgt_failed(cgt) &&
                                      info->may_loop(position, info->calls.rules))) {
            return true;
        }
    }
    return false;
}

static talus_cgt_form add_parts(talus_cgt *cgt, size_t start, size_t end)
{
    talus_cgt_form sum = 0;
    for (size_t i = start; i < end; i++) {
        sum = talus_cgt_form_add(cgt, sum, talus_cgt_part_value(cgt, cgt->stack.at[i]));
    }
    return sum;
}

static void push_option_values(talus_cgt *cgt, talus_cgt_term part, talus_cgt_side side)
{
    size_t filled = cgt->stack.count;
    talus_cgt_part_push_options(cgt, part, side);
    for (size_t i = filled; i < cgt->stack.count && !talus_cgt_failed(cgt);) {
        const size_t end = i + 1 + cgt->stack.at[i];
        const talus_cgt_form value = add_parts(cgt, i + 1, end);
        cgt->stack.at[filled++] = value;
        i = end;
    }
    cgt->stack.count = filled;
}

static bool is_impartial(const talus_cgt *cgt, talus_cgt_term position)
{
    return talus_cgt_term_ruleset(cgt, position) & TALUS_CGT_IMPARTIAL_VERSION ||
           talus_cgt_term_traits(cgt, position)->is_impartial;
}

talus_cgt_form talus_cgt_part_value(talus_cgt *cgt, talus_cgt_term part)
{
    if (talus_cgt_term_is_form(part)) {
        return talus_cgt_term_subject(part);
    }
    if (!talus_cgt_term_record(cgt, part)[TALUS_CGT_RECORD_VALUE] &&
        talus_cgt_work_enter(&cgt->work)) {
        talus_cgt_sides sides;
        sides.start[TALUS_CGT_LEFT] = cgt->stack.count;
        push_option_values(cgt, part, TALUS_CGT_LEFT);
        sides.start[TALUS_CGT_RIGHT] = cgt->stack.count;
        if (talus_cgt_term_kind_of(part) != TALUS_CGT_TERM_SYMMETRIC ||
            !is_impartial(cgt, part)) {
            push_option_values(cgt, part, TALUS_CGT_RIGHT);
        } else {
            for (size_t i = sides.start[0]; i < sides.start[1]; i++) {
                talus_cgt_push(cgt, cgt->stack.at[i]);
            }
        }
        const talus_cgt_form value = talus_cgt_form_make(cgt, sides);
        talus_cgt_work_leave(&cgt->work);
        talus_cgt_term_record(cgt, part)[TALUS_CGT_RECORD_VALUE] =
            talus_cgt_failed(cgt) ? 0 : value + 1;
    }
    if (talus_cgt_failed(cgt)) {
        return 0;
    }
    return talus_cgt_form_for(cgt, talus_cgt_term_mover(part, TALUS_CGT_LEFT),
                              talus_cgt_term_record(cgt, part)[TALUS_CGT_RECORD_VALUE] -
                                  1);
}

talus_cgt_form talus_cgt_sum_value(talus_cgt *cgt, size_t start)
{
    const size_t end = cgt->stack.count;
    if (talus_cgt_sum_may_loop(cgt, start, end)) {
        const talus_cgt_sided value = talus_cgt_sum_sided(cgt, start);
        cgt->stack.count = start;
        return talus_cgt_sided_as_form(cgt, value);
    }
    for (size_t i = start; i < end; i++) {
        talus_cgt_term_push_parts(cgt, cgt->stack.at[i]);
    }
    const talus_cgt_form value = add_parts(cgt, end, cgt->stack.count);
    cgt->stack.count = start;
    return value;
}
