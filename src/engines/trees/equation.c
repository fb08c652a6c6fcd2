/* The thinkless equations, by elimination from the grammar. */
#include <stdlib.h>

#include "base/context.h"
#include "engines/trees/count.h"
#include "math/curve.h"
#include "math/integers.h"

enum {
    TERM_COUNT = 8
};

/*
 * A counts a side that loses going first: no option, or one that the other player wins
 * going first. B counts a side that wins: its option is zero, or in its own favour.
 */
static const char sides[] = "A = 1 + x*A*B + x*B^2\n"
                            "B = x*A^2 + x*A*B\n";

static const char *const games[] = {
    [TALUS_TREES_ZERO] = "y = x*A^2",      [TALUS_TREES_POSITIVE] = "y = x*B*A",
    [TALUS_TREES_NEGATIVE] = "y = x*A*B",  [TALUS_TREES_FUZZY] = "y = x*B^2",
    [TALUS_TREES_ANY] = "y = x*(A + B)^2",
};

/* The first counts pick, among the factors of the resultant, the one that y solves. */
static talus_status pick_factor(talus_branch *branch, const talus_curve *resultant,
                                talus_trees_outcome outcome, talus_ctx *ctx)
{
    mpz_ptr terms = talus_integers_new(TERM_COUNT);
    talus_status status = terms ? TALUS_OK : talus_fail_memory(ctx, "the counts");
    for (size_t n = 1; n < TERM_COUNT && status == TALUS_OK; n++) {
        status =
            talus_trees_count_family(terms + n, (talus_trees_family){n, 1, outcome}, ctx);
    }
    TALUS_THEN(status, talus_branch_find(branch, resultant, terms, TERM_COUNT, ctx));
    talus_integers_free(terms, TERM_COUNT);
    return status;
}

talus_status talus_trees_derive(talus_trees_derivation *result,
                                talus_trees_outcome outcome, talus_ctx *ctx)
{
    TALUS_TRY(talus_trees_check_family((talus_trees_family){1, 1, outcome}, ctx));
    talus_buffer grammar = {0};
    talus_buffer steps = {0};
    talus_buffer equation = {0};
    talus_curve resultant = {0};
    talus_branch branch = {0};
    talus_buffer_printf(&grammar, "%s%s", sides, games[outcome]);
    talus_status status = talus_curve_parse(
        &resultant, &steps, talus_buffer_text(&grammar), grammar.length, ctx);
    TALUS_THEN(status, pick_factor(&branch, &resultant, outcome, ctx));
    if (status == TALUS_OK) {
        talus_curve_format(&equation, &branch.minimal);
        talus_buffer_add_text(&equation, " = 0");
    }
    talus_trees_derivation found = {talus_buffer_take(&grammar),
                                    talus_buffer_take(&steps),
                                    talus_buffer_take(&equation)};
    if (status == TALUS_OK && !(found.grammar && found.steps && found.equation)) {
        status = talus_fail_memory(ctx, "the equation");
    }
    if (status == TALUS_OK) {
        *result = found;
    } else {
        talus_trees_derivation_clear(&found);
    }
    talus_curve_clear(&resultant);
    talus_branch_clear(&branch);
    return status;
}

void talus_trees_derivation_clear(talus_trees_derivation *derivation)
{
    free(derivation->grammar);
    free(derivation->steps);
    free(derivation->equation);
    *derivation = (talus_trees_derivation){0};
}
