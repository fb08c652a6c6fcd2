/* Games made from other games (Siegel, Combinatorial Game Theory, chapters II and III).
 */
#include "engines/cgt/methods.h"

#include "engines/cgt/list.h"

static talus_cgt_form project(talus_cgt *cgt, talus_cgt_form g, uint32_t unused);

static talus_cgt_form compute_projection(talus_cgt *cgt, talus_cgt_form g,
                                         uint32_t unused)
{
    return talus_cgt_form_make(cgt,
                               talus_cgt_form_push_mapped(cgt, g, project, unused, 0));
}

/* Replaces each subposition that is infinitesimally close to a number by that number. */
static talus_cgt_form project(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    const talus_cgt_dyadic stop = talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT);
    return stop == talus_cgt_form_stop(cgt, g, TALUS_CGT_RIGHT)
               ? talus_cgt_form_number(cgt, stop)
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_PROJECTION, compute_projection, g,
                                unused);
}

/* Calistrate's construction: heating by star leaves no infinitesimal but star. */
talus_cgt_form talus_cgt_reduced_form(talus_cgt *cgt, talus_cgt_form g)
{
    const talus_cgt_form star = talus_cgt_form_simple(cgt, 0, 0, 1);
    return project(cgt, talus_cgt_form_heat(cgt, project(cgt, g, 0), star), 0);
}

/* The companions of the options, and 0 for a side that wins when it moves second. */
static talus_cgt_form compute_companion(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    (void)unused;
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, g, side);
        for (size_t i = 0; i < options.count; i++) {
            talus_cgt_push(
                cgt, talus_cgt_companion(cgt, talus_cgt_form_option(cgt, options, i)));
        }
        if (talus_cgt_form_prefers(cgt, side, g, 0)) {
            talus_cgt_push(cgt, 0);
        }
    }
    return talus_cgt_form_make(cgt, sides);
}

talus_cgt_form talus_cgt_companion(talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_is_simple(cgt, g) && !cgt->nodes[g].all_small
               ? g
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_COMPANION, compute_companion, g, 0);
}

talus_cgt_form talus_cgt_freeze(talus_cgt *cgt, talus_cgt_form g)
{
    return talus_cgt_form_is_number(cgt, g)
               ? g
               : talus_cgt_form_cool(cgt, g, talus_cgt_form_temperature(cgt, g));
}

static const uint32_t *key_in_sums(const talus_cgt *cgt, talus_cgt_entry entry)
{
    return talus_cgt_dictionary_record(&cgt->sums, entry) + TALUS_CGT_RECORD_KEY;
}

static talus_cgt_form overheat(talus_cgt *cgt, talus_cgt_form g,
                               talus_cgt_entry from_and_to);

static talus_cgt_form compute_overheated(talus_cgt *cgt, talus_cgt_form g,
                                         talus_cgt_entry from_and_to)
{
    const talus_cgt_form t = key_in_sums(cgt, from_and_to)[1];
    return talus_cgt_form_make(
        cgt, talus_cgt_form_push_mapped(cgt, g, overheat, from_and_to, t));
}

static talus_cgt_form overheat(talus_cgt *cgt, talus_cgt_form g,
                               talus_cgt_entry from_and_to)
{
    return talus_cgt_form_is_integer(cgt, g)
               ? talus_cgt_form_times(cgt, g, key_in_sums(cgt, from_and_to)[0])
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_OVERHEAT, compute_overheated, g,
                                from_and_to);
}

talus_cgt_form talus_cgt_overheat(talus_cgt *cgt, talus_cgt_form g, talus_cgt_form s,
                                  talus_cgt_form t)
{
    const uint32_t key[] = {s, t};
    return overheat(
        cgt, g,
        talus_cgt_dictionary_enter(&cgt->work, &cgt->sums, key, TALUS_COUNT(key)));
}

talus_cgt_entry talus_cgt_enter_base(talus_cgt *cgt, talus_cgt_sides options)
{
    talus_cgt_push(
        cgt, (uint32_t)(options.start[TALUS_CGT_RIGHT] - options.start[TALUS_CGT_LEFT]));
    return talus_cgt_enter_stack(cgt, &cgt->sums, options.start[TALUS_CGT_LEFT]);
}

void talus_cgt_push_base(talus_cgt *cgt, talus_cgt_entry base, talus_cgt_side side)
{
    if (talus_cgt_failed(cgt)) {
        return;
    }
    const uint32_t *options = key_in_sums(cgt, base);
    const size_t count =
        talus_cgt_dictionary_record(&cgt->sums, base)[TALUS_CGT_RECORD_LENGTH] - 1;
    const size_t start = side == TALUS_CGT_LEFT ? 0 : options[count];
    const size_t end = side == TALUS_CGT_LEFT ? options[count] : count;
    talus_cgt_push_bytes(cgt, options + start, (end - start) * sizeof *options);
}

/* G : H = {G^L, G : H^L | G^R, G : H^R} */
static talus_cgt_form compute_ordinal_sum(talus_cgt *cgt, talus_cgt_entry base,
                                          talus_cgt_form branch)
{
    talus_cgt_sides sides;
    TALUS_CGT_EACH_SIDE(side)
    {
        sides.start[side] = cgt->stack.count;
        talus_cgt_push_base(cgt, base, side);
        const talus_cgt_option_list options = talus_cgt_form_options(cgt, branch, side);
        for (size_t i = 0; i < options.count; i++) {
            talus_cgt_push(cgt, talus_cgt_ordinal_sum(
                                    cgt, base, talus_cgt_form_option(cgt, options, i)));
        }
    }
    return talus_cgt_form_make(cgt, sides);
}

talus_cgt_form talus_cgt_ordinal_sum(talus_cgt *cgt, talus_cgt_entry base,
                                     talus_cgt_form branch)
{
    return talus_cgt_memo(cgt, TALUS_CGT_MEMO_ORDINAL_SUM, compute_ordinal_sum, base,
                          branch);
}

static talus_cgt_form impartial_form(talus_cgt *cgt, talus_cgt_form g, uint32_t unused);

static talus_cgt_form compute_impartial(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    const size_t start =
        talus_cgt_form_push_mapped(cgt, g, impartial_form, unused, 0).start[0];
    const talus_cgt_sides sides = {{start, cgt->stack.count}};
    for (size_t i = start; i < sides.start[TALUS_CGT_RIGHT]; i++) {
        talus_cgt_push(cgt, cgt->stack.at[i]);
    }
    return talus_cgt_form_make(cgt, sides);
}

static talus_cgt_form impartial_form(talus_cgt *cgt, talus_cgt_form g, uint32_t unused)
{
    if (talus_cgt_form_is_integer(cgt, g)) {
        return talus_cgt_form_simple(cgt, 0, 0,
                                     talus_cgt_belongs(cgt, g, TALUS_CGT_IS_ODD));
    }
    return talus_cgt_form_is_nimber(cgt, g)
               ? g
               : talus_cgt_memo(cgt, TALUS_CGT_MEMO_IMPARTIAL, compute_impartial, g,
                                unused);
}

talus_cgt_term talus_cgt_impartial(talus_cgt *cgt, talus_cgt_term whole)
{
    if (talus_cgt_term_is_form(whole)) {
        return talus_cgt_term_of_form(
            impartial_form(cgt, talus_cgt_term_subject(whole), 0));
    }
    talus_cgt_position position;
    const size_t ruleset = talus_cgt_position_load(&position, cgt, whole);
    if (talus_cgt_traits_of(cgt, ruleset)->is_impartial) {
        return whole;
    }
    talus_cgt_need_every_move(cgt, whole, "its impartial version");
    return talus_cgt_position_enter(cgt, ruleset | TALUS_CGT_IMPARTIAL_VERSION, position,
                                    TALUS_CGT_TERM_SYMMETRIC);
}
