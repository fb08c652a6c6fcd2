/* The public face of the forms. */
#include "engines/cgt/form.h"

#include <stdlib.h>
#include <string.h>

#include "base/context.h"

const char *talus_cgt_outcome_name(talus_cgt_outcome outcome)
{
    static const char *const names[] = {"Zero", "Positive", "Negative", "Fuzzy"};
    return names[outcome % TALUS_COUNT(names)];
}

talus_cgt_form talus_cgt_form_measure(talus_cgt *cgt, talus_cgt_form g,
                                      talus_cgt_property property)
{
    switch (property) {
    case TALUS_CGT_LEFT_STOP:
        return talus_cgt_form_number(cgt, talus_cgt_form_stop(cgt, g, TALUS_CGT_LEFT));
    case TALUS_CGT_RIGHT_STOP:
        return talus_cgt_form_number(cgt, talus_cgt_form_stop(cgt, g, TALUS_CGT_RIGHT));
    case TALUS_CGT_MEAN:
        return talus_cgt_form_mean(cgt, g);
    case TALUS_CGT_TEMPERATURE:
        return talus_cgt_form_temperature(cgt, g);
    case TALUS_CGT_BIRTHDAY:
        return talus_cgt_form_birthday(cgt, g);
    case TALUS_CGT_ATOMIC_WEIGHT:
        return talus_cgt_form_atomic_weight(cgt, g);
    }
    talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT, "there is no property %d",
                        (int)property);
    return 0;
}

talus_cgt_form talus_cgt_form_combine(talus_cgt *cgt, talus_cgt_form a,
                                      talus_cgt_operator operation, talus_cgt_form b)
{
    switch (operation) {
    case TALUS_CGT_PLUS:
        return talus_cgt_form_add(cgt, a, b);
    case TALUS_CGT_MINUS:
        return talus_cgt_form_add(cgt, a, talus_cgt_form_negative(cgt, b));
    case TALUS_CGT_COOLED_BY:
        return talus_cgt_form_cool(cgt, a, b);
    case TALUS_CGT_HEATED_BY:
        return talus_cgt_form_heat(cgt, a, b);
    case TALUS_CGT_TIMES:
        return talus_cgt_form_times(cgt, a, b);
    }
    talus_cgt_work_fail(&cgt->work, TALUS_ERR_INPUT, "there is no operator %d",
                        (int)operation);
    return 0;
}

talus_status talus_cgt_from_number(talus_cgt_game *game, talus_cgt *cgt,
                                   const mpq_t number, talus_ctx *ctx)
{
    talus_cgt_dyadic x = 0;
    if (talus_cgt_begin(cgt, NULL, 0, ctx)) {
        talus_cgt_work_try(&cgt->work, talus_cgt_dyadic_from_fraction(&x, number, ctx));
    }
    return talus_cgt_deliver(game, cgt, talus_cgt_form_number(cgt, x));
}

talus_status talus_cgt_from_options(talus_cgt_game *game, talus_cgt *cgt,
                                    const talus_cgt_game *left, size_t left_count,
                                    const talus_cgt_game *right, size_t right_count,
                                    talus_ctx *ctx)
{
    if (!talus_cgt_begin(cgt, left, left_count, ctx) ||
        !talus_cgt_begin(cgt, right, right_count, ctx)) {
        return cgt->work.status;
    }
    talus_cgt_push_bytes(cgt, left, left_count * sizeof *left);
    const talus_cgt_sides sides = {{0, cgt->stack.count}};
    talus_cgt_push_bytes(cgt, right, right_count * sizeof *right);
    return talus_cgt_deliver(game, cgt, talus_cgt_form_make(cgt, sides));
}

talus_status talus_cgt_combine(talus_cgt_game *result, talus_cgt *cgt, talus_cgt_game a,
                               talus_cgt_operator operation, talus_cgt_game b,
                               talus_ctx *ctx)
{
    if (!talus_cgt_begin(cgt, (const talus_cgt_form[]){a, b}, 2, ctx)) {
        return cgt->work.status;
    }
    return talus_cgt_deliver(result, cgt, talus_cgt_form_combine(cgt, a, operation, b));
}

talus_status talus_cgt_compare(talus_cgt_outcome *order, talus_cgt *cgt, talus_cgt_game a,
                               talus_cgt_game b, talus_ctx *ctx)
{
    if (talus_cgt_begin(cgt, (const talus_cgt_form[]){a, b}, 2, ctx)) {
        const talus_cgt_outcome found = talus_cgt_form_compare(cgt, a, b);
        if (!talus_cgt_failed(cgt)) {
            *order = found;
        }
    }
    return cgt->work.status;
}

talus_status talus_cgt_measure(talus_cgt_game *result, talus_cgt *cgt,
                               talus_cgt_game game, talus_cgt_property property,
                               talus_ctx *ctx)
{
    if (!talus_cgt_begin(cgt, &game, 1, ctx)) {
        return cgt->work.status;
    }
    return talus_cgt_deliver(result, cgt, talus_cgt_form_measure(cgt, game, property));
}

bool talus_cgt_to_number(mpq_t number, const talus_cgt *cgt, talus_cgt_game game)
{
    if (game >= cgt->node_count || !talus_cgt_form_is_number(cgt, game)) {
        return false;
    }
    talus_cgt_dyadic_to_fraction(number, talus_cgt_form_stop(cgt, game, TALUS_CGT_LEFT));
    return true;
}

talus_status talus_cgt_options(talus_cgt_game **options, size_t *count, talus_cgt *cgt,
                               talus_cgt_game game, talus_cgt_side side, talus_ctx *ctx)
{
    if (talus_cgt_begin(cgt, &game, 1, ctx)) {
        talus_cgt_form_push_in_order(cgt, game, side);
    }
    if (talus_cgt_failed(cgt)) {
        return cgt->work.status;
    }
    talus_cgt_game *copy = calloc(cgt->stack.count + 1, sizeof *copy);
    if (!copy) {
        return talus_fail_memory(ctx, "the options");
    }
    *options = memcpy(copy, cgt->stack.at, cgt->stack.count * sizeof *copy);
    *count = cgt->stack.count;
    return TALUS_OK;
}
