/* The methods that take a value apart, or make another from it. */
#include "engines/cgt/script/functions.h"

#include "base/context.h"
#include "engines/cgt/methods.h"

typedef talus_cgt_datum datum;

enum {
    BOTH_SIDES = 2,
    GIVEN_SIDE /* or both, if none is given */
};

static talus_cgt_form form_at(const talus_cgt_call *call, size_t index)
{
    return talus_cgt_datum_form(call->cgt, call->arguments[index]);
}

static talus_cgt_sided sided_at(const talus_cgt_call *call, size_t index)
{
    return talus_cgt_datum_sided(call->cgt, call->arguments[index]);
}

static datum of_ref(talus_cgt *cgt, talus_cgt_ref ref)
{
    return talus_cgt_datum_of_sided(cgt, talus_cgt_sided_of(ref));
}

static talus_cgt_ref need_stopper(talus_cgt *cgt, talus_cgt_ref side)
{
    if (!talus_cgt_node_is_settled(cgt, side)) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                            "this needs a side that is a stopper, and none was found");
    }
    return talus_cgt_failed(cgt) ? 0 : side;
}

static talus_cgt_ref stopper_at(const talus_cgt_call *call, size_t index)
{
    const talus_cgt_sided g = sided_at(call, index);
    if (g.side[0] != g.side[1]) {
        talus_cgt_work_fail(&call->cgt->work, TALUS_ERR_INPUT,
                            "this needs a stopper; take the game's Onside or Offside");
    }
    return need_stopper(call->cgt, g.side[0]);
}

/* A bit for each side that the call is about. */
static unsigned sides_of(const talus_cgt_call *call)
{
    if (call->variant == GIVEN_SIDE && call->count > 1) {
        if (call->arguments[1].kind != TALUS_CGT_DATUM_PLAYER) {
            talus_cgt_datum_refuse(call->cgt, call->arguments[1], "Left or Right");
        }
        return call->arguments[1].id ? 2 : 1;
    }
    return call->variant >= BOTH_SIDES ? 3 : 1U << call->variant;
}

/* Short games. */

static datum value(const talus_cgt_call *call)
{
    return talus_cgt_datum_value(call->cgt, call->arguments[0]);
}

static datum measure(const talus_cgt_call *call)
{
    return talus_cgt_datum_of_form(talus_cgt_form_measure(
        call->cgt, form_at(call, 0), (talus_cgt_property)call->variant));
}

static datum combine(const talus_cgt_call *call)
{
    const talus_cgt_form g = form_at(call, 0);
    return talus_cgt_datum_of_form(talus_cgt_form_combine(
        call->cgt, g, (talus_cgt_operator)call->variant, form_at(call, 1)));
}

enum {
    REDUCED_FORM,
    COMPANION,
    FREEZE,
    STOP_COUNT
};

static datum transform(const talus_cgt_call *call)
{
    static talus_cgt_form (*const maps[])(talus_cgt *, talus_cgt_form) = {
        talus_cgt_reduced_form, talus_cgt_companion, talus_cgt_freeze,
        talus_cgt_stop_count};
    return talus_cgt_datum_of_form(maps[call->variant](call->cgt, form_at(call, 0)));
}

static datum overheat(const talus_cgt_call *call)
{
    const talus_cgt_form g = form_at(call, 0);
    const talus_cgt_form from = form_at(call, 1);
    return talus_cgt_datum_of_form(
        talus_cgt_overheat(call->cgt, g, from, form_at(call, 2)));
}

static datum ordinal_sum(const talus_cgt_call *call)
{
    return talus_cgt_datum_ordinal_sum(call->cgt, call->arguments[0], call->arguments[1]);
}

static bool is_pseudonumber(talus_cgt *cgt, talus_cgt_sided g)
{
    const talus_cgt_loop_kind kind = talus_cgt_loop_find_name(cgt, g.side[0]).kind;
    return talus_cgt_sided_is_form(g)
               ? talus_cgt_form_is_number(cgt, talus_cgt_ref_form(g.side[0]))
               : g.side[0] == g.side[1] &&
                     (kind == TALUS_CGT_LOOP_ON || kind == TALUS_CGT_LOOP_OVER);
}

/* G.PowTo(x) is G : (x - 1); and for G = {0|H}, G.Pow(x) is {0 | H : (1 - x)}. */
static datum power(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const talus_cgt_form g = form_at(call, 0);
    const datum x = call->arguments[1];
    const datum rest = talus_cgt_datum_add(cgt, x, talus_cgt_datum_of_integer(cgt, -1));
    const bool is_cumulative = call->variant;
    if (is_cumulative && x.kind == TALUS_CGT_DATUM_FORM && x.id == 0) {
        return x;
    }
    if (!is_pseudonumber(cgt, sided_at(call, 1)) ||
        talus_cgt_datum_compare(cgt, rest, talus_cgt_datum_of_form(0)) &
            TALUS_CGT_NEGATIVE) {
        talus_cgt_work_fail(
            &cgt->work, TALUS_ERR_INPUT,
            "only exponents of at least 1 are supported: a number, a number "
            "with over or under, or on");
    }
    if (is_cumulative) {
        return talus_cgt_datum_ordinal_sum(cgt, talus_cgt_datum_of_form(g), rest);
    }
    const talus_cgt_option_list left = talus_cgt_form_options(cgt, g, TALUS_CGT_LEFT);
    const talus_cgt_option_list right = talus_cgt_form_options(cgt, g, TALUS_CGT_RIGHT);
    if (left.count != 1 || right.count != 1 || talus_cgt_form_option(cgt, left, 0) != 0) {
        talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT,
                            "Pow needs a game of the form {0|H}");
        return x;
    }
    const datum reply = talus_cgt_datum_ordinal_sum(
        cgt, talus_cgt_datum_of_form(talus_cgt_form_option(cgt, right, 0)),
        talus_cgt_datum_negative(cgt, rest));
    const size_t start = cgt->stack.count;
    talus_cgt_datum_push(cgt, talus_cgt_datum_of_form(0), start);
    const talus_cgt_sides items = {{start, cgt->stack.count}};
    talus_cgt_datum_push(cgt, reply, start);
    return talus_cgt_datum_of_options(cgt, items);
}

/* Taking a game apart. */

static datum options(const talus_cgt_call *call)
{
    const size_t start = call->cgt->stack.count;
    const unsigned sides = sides_of(call);
    TALUS_CGT_EACH_SIDE(side)
    {
        if (sides >> side & 1) {
            talus_cgt_datum_push_options(call->cgt, call->arguments[0], side);
        }
    }
    return talus_cgt_datum_pop_set(call->cgt, start);
}

static datum incentives(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const size_t start = cgt->stack.count;
    talus_cgt_push_incentives(cgt, form_at(call, 0), sides_of(call));
    const size_t end = cgt->stack.count;
    for (size_t i = start; i < end; i++) {
        talus_cgt_datum_push(cgt, talus_cgt_datum_of_form(cgt->stack.at[i]), end);
    }
    talus_cgt_drop_words(cgt, start, end);
    return talus_cgt_datum_pop_set(cgt, start);
}

static datum followers(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const datum game = call->arguments[0];
    const size_t start = cgt->stack.count;
    talus_cgt_dictionary seen;
    talus_cgt_dictionary_init(&cgt->work, &seen);
    const datum first = talus_cgt_datum_as_played(cgt, game);
    talus_cgt_datum_push(cgt, first, start);
    talus_cgt_dictionary_enter(&cgt->work, &seen, (uint32_t[]){first.kind, first.id}, 2);
    for (size_t next = start; next < cgt->stack.count && !talus_cgt_failed(cgt);
         next += 2) {
        size_t end = cgt->stack.count;
        TALUS_CGT_EACH_SIDE(side)
        {
            talus_cgt_datum_push_options(cgt, talus_cgt_datum_at(cgt->stack.at + next),
                                         side);
        }
        const size_t last = cgt->stack.count;
        cgt->stack.count = end;
        for (; end < last; end += 2) {
            const size_t known = seen.entry_count;
            talus_cgt_dictionary_enter(&cgt->work, &seen, cgt->stack.at + end, 2);
            if (seen.entry_count > known) {
                talus_cgt_datum_push(cgt, talus_cgt_datum_at(cgt->stack.at + end), start);
            }
        }
    }
    talus_cgt_dictionary_clear(&cgt->work, &seen);
    return talus_cgt_datum_pop_set(cgt, start);
}

static datum follower_count(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const datum game = talus_cgt_datum_as_played(cgt, call->arguments[0]);
    return game.kind == TALUS_CGT_DATUM_FORM
               ? talus_cgt_datum_of_form(talus_cgt_follower_count(cgt, game.id))
               : talus_cgt_datum_of_integer(
                     cgt, (int64_t)talus_cgt_datum_item_count(cgt, followers(call)));
}

static datum stop(const talus_cgt_call *call)
{
    const talus_cgt_side side = sides_of(call) == 1 ? TALUS_CGT_LEFT : TALUS_CGT_RIGHT;
    return of_ref(call->cgt,
                  talus_cgt_stopper_stop(call->cgt, stopper_at(call, 0), side));
}

/* Whether all four stops of a loopy value are one number, give or take over. */
static bool is_near_number(talus_cgt_dyadic *number, talus_cgt *cgt, talus_cgt_sided g)
{
    bool holds = true;
    for (unsigned i = 0; i < 4; i++) {
        const talus_cgt_ref found = talus_cgt_stopper_stop(
            cgt, need_stopper(cgt, g.side[i / 2]), (talus_cgt_side)(i % 2));
        const talus_cgt_loop_name name = talus_cgt_loop_find_name(cgt, found);
        const talus_cgt_dyadic x =
            talus_cgt_ref_is_form(found)
                ? talus_cgt_form_stop(cgt, talus_cgt_ref_form(found), TALUS_CGT_LEFT)
                : name.number;
        holds &= name.kind != TALUS_CGT_LOOP_ON && (i == 0 || x == *number);
        *number = x;
    }
    return holds;
}

static datum belongs(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const talus_cgt_class kind = (talus_cgt_class)call->variant;
    const talus_cgt_sided g = sided_at(call, 0);
    talus_cgt_dyadic number = 0;
    if (talus_cgt_sided_is_form(g) || kind > TALUS_CGT_IS_INFINITESIMAL) {
        return talus_cgt_datum_of_truth(
            talus_cgt_belongs(cgt, talus_cgt_sided_as_form(cgt, g), kind));
    }
    return talus_cgt_datum_of_truth(kind >= TALUS_CGT_IS_NUMBERISH &&
                                    is_near_number(&number, cgt, g) &&
                                    (kind == TALUS_CGT_IS_NUMBERISH || number == 0));
}

/* Loopy games. */

enum {
    IS_LOOPFREE,
    IS_STOPPER,
    IS_STOPPER_SIDED,
    IS_PSEUDONUMBER,
    IS_IDEMPOTENT
};

static datum loopy_test(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const talus_cgt_sided g = sided_at(call, 0);
    switch (call->variant) {
    case IS_LOOPFREE:
        return talus_cgt_datum_of_truth(talus_cgt_sided_is_form(g));
    case IS_PSEUDONUMBER:
        return talus_cgt_datum_of_truth(is_pseudonumber(cgt, g));
    case IS_IDEMPOTENT: {
        const datum game = talus_cgt_datum_of_sided(cgt, g);
        return talus_cgt_datum_of_truth(
            game.kind == TALUS_CGT_DATUM_FORM
                ? game.id == 0
                : talus_cgt_datum_equal(cgt, talus_cgt_datum_add(cgt, game, game), game));
    }
    default: /* a search for stoppers that fails does not prove that there are none */
        need_stopper(cgt, g.side[0]);
        need_stopper(cgt, g.side[1]);
        return talus_cgt_datum_of_truth(call->variant == IS_STOPPER_SIDED ||
                                        g.side[0] == g.side[1]);
    }
}

static datum one_side(const talus_cgt_call *call)
{
    return of_ref(call->cgt,
                  need_stopper(call->cgt, sided_at(call, 0).side[call->variant]));
}

/* The upsum or the downsum. With one game it is the degree: the upsum of G and -G. */
static datum side_of_sum(const talus_cgt_call *call)
{
    talus_cgt *cgt = call->cgt;
    const talus_cgt_ref g = stopper_at(call, 0);
    const talus_cgt_ref h =
        call->count > 1 ? stopper_at(call, 1) : talus_cgt_graph_negative(cgt, g);
    const talus_cgt_ref sum = talus_cgt_graph_sum(cgt, g, h, false);
    return of_ref(cgt, need_stopper(cgt, talus_cgt_settle(
                                             cgt, sum, (talus_cgt_side)call->variant)));
}

const talus_cgt_function talus_cgt_value_functions[] = {
    TALUS_CGT_OF_ONE("mean", measure, TALUS_CGT_MEAN),
    TALUS_CGT_OF_ONE("temperature", measure, TALUS_CGT_TEMPERATURE),
    TALUS_CGT_OF_ONE("birthday", measure, TALUS_CGT_BIRTHDAY),
    TALUS_CGT_OF_ONE("AtomicWeight", measure, TALUS_CGT_ATOMIC_WEIGHT),
    TALUS_CGT_OF_ONE("LeftStop", stop, TALUS_CGT_LEFT),
    TALUS_CGT_OF_ONE("RightStop", stop, TALUS_CGT_RIGHT),
    TALUS_CGT_OF_SOME("Stop", stop, GIVEN_SIDE, 2, 2),
    TALUS_CGT_OF_ONE("CanonicalForm", value, 0),
    TALUS_CGT_OF_ONE("GameValue", value, 0),
    TALUS_CGT_OF_SOME("cool", combine, TALUS_CGT_COOLED_BY, 2, 2),
    TALUS_CGT_OF_SOME("heat", combine, TALUS_CGT_HEATED_BY, 2, 2),
    TALUS_CGT_OF_SOME("times", combine, TALUS_CGT_TIMES, 2, 2),
    TALUS_CGT_OF_SOME("NortonProduct", combine, TALUS_CGT_TIMES, 2, 2),
    TALUS_CGT_OF_SOME("Overheat", overheat, 0, 3, 3),
    TALUS_CGT_OF_SOME("OrdinalSum", ordinal_sum, 0, 2, 2),
    TALUS_CGT_OF_SOME("Pow", power, false, 2, 2),
    TALUS_CGT_OF_SOME("PowTo", power, true, 2, 2),
    TALUS_CGT_OF_ONE("ReducedCanonicalForm", transform, REDUCED_FORM),
    TALUS_CGT_OF_ONE("Companion", transform, COMPANION),
    TALUS_CGT_OF_ONE("Freeze", transform, FREEZE),
    TALUS_CGT_OF_ONE("StopCount", transform, STOP_COUNT),
    TALUS_CGT_OF_ONE("LeftOptions", options, TALUS_CGT_LEFT),
    TALUS_CGT_OF_ONE("RightOptions", options, TALUS_CGT_RIGHT),
    TALUS_CGT_OF_SOME("Options", options, GIVEN_SIDE, 1, 2),
    TALUS_CGT_OF_ONE("LeftIncentives", incentives, TALUS_CGT_LEFT),
    TALUS_CGT_OF_ONE("RightIncentives", incentives, TALUS_CGT_RIGHT),
    TALUS_CGT_OF_ONE("Incentives", incentives, BOTH_SIDES),
    TALUS_CGT_OF_ONE("Followers", followers, 0),
    TALUS_CGT_COUNT_OF("FollowerCount", follower_count, 0),
    TALUS_CGT_OF_ONE("IsZero", belongs, TALUS_CGT_IS_ZERO),
    TALUS_CGT_OF_ONE("IsInteger", belongs, TALUS_CGT_IS_INTEGER),
    TALUS_CGT_OF_ONE("IsNumber", belongs, TALUS_CGT_IS_NUMBER),
    TALUS_CGT_OF_ONE("IsNimber", belongs, TALUS_CGT_IS_NIMBER),
    TALUS_CGT_OF_ONE("IsOrdinal", belongs, TALUS_CGT_IS_ORDINAL),
    TALUS_CGT_OF_ONE("IsSwitch", belongs, TALUS_CGT_IS_SWITCH),
    TALUS_CGT_OF_ONE("IsNumberish", belongs, TALUS_CGT_IS_NUMBERISH),
    TALUS_CGT_OF_ONE("IsInfinitesimal", belongs, TALUS_CGT_IS_INFINITESIMAL),
    TALUS_CGT_OF_ONE("IsAllSmall", belongs, TALUS_CGT_IS_ALL_SMALL),
    TALUS_CGT_OF_ONE("IsNumberTiny", belongs, TALUS_CGT_IS_NUMBER_TINY),
    TALUS_CGT_OF_ONE("IsAtomic", belongs, TALUS_CGT_IS_ATOMIC),
    TALUS_CGT_OF_ONE("IsEven", belongs, TALUS_CGT_IS_EVEN),
    TALUS_CGT_OF_ONE("IsOdd", belongs, TALUS_CGT_IS_ODD),
    TALUS_CGT_OF_ONE("IsEvenTempered", belongs, TALUS_CGT_IS_EVEN_TEMPERED),
    TALUS_CGT_OF_ONE("IsOddTempered", belongs, TALUS_CGT_IS_ODD_TEMPERED),
    TALUS_CGT_OF_ONE("IsLoopfree", loopy_test, IS_LOOPFREE),
    TALUS_CGT_OF_ONE("IsStopper", loopy_test, IS_STOPPER),
    TALUS_CGT_OF_ONE("IsStopperSided", loopy_test, IS_STOPPER_SIDED),
    TALUS_CGT_OF_ONE("IsPseudonumber", loopy_test, IS_PSEUDONUMBER),
    TALUS_CGT_OF_ONE("IsIdempotent", loopy_test, IS_IDEMPOTENT),
    TALUS_CGT_OF_ONE("Onside", one_side, TALUS_CGT_LEFT),
    TALUS_CGT_OF_ONE("Offside", one_side, TALUS_CGT_RIGHT),
    TALUS_CGT_OF_SOME("Upsum", side_of_sum, TALUS_CGT_LEFT, 2, 2),
    TALUS_CGT_OF_SOME("Downsum", side_of_sum, TALUS_CGT_RIGHT, 2, 2),
    TALUS_CGT_OF_ONE("Degree", side_of_sum, TALUS_CGT_LEFT),
    {0},
};
