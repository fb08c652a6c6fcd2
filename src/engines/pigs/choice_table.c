/* A strategy that a program gives as a table of all its choices. */
#include "engines/pigs/plans.h"

#include "base/context.h"
#include "base/letters.h"

/* False unless the line has rising totals from 1, and then ends. */
static bool read_line(uint64_t *choices, const char **text, unsigned need)
{
    const char *at = *text;
    unsigned total = 0;
    for (bool rolls = true;; rolls = !rolls) {
        const bool is_last = !talus_is_digit(*at);
        unsigned change = is_last ? need : 0;
        for (; talus_is_digit(*at) && change < need; at++) {
            change = 10 * change + (unsigned)(*at - '0');
        }
        if (!is_last && (change <= total || change >= need)) {
            return false;
        }
        for (; total < change; total++) {
            if (rolls) {
                talus_pigs_choose_roll(choices, total);
            }
        }
        if (is_last) {
            *text = at + 1;
            return *at == '\n';
        }
        at += *at == ' ';
    }
}

talus_status talus_pigs_plan_from_table(talus_pigs_strategy *strategy, const char *table,
                                        talus_ctx *ctx)
{
    const unsigned goal = strategy->game.goal;
    for (unsigned me = 0; me < goal; me++) {
        for (unsigned them = 0; them < goal; them++) {
            uint64_t choices[TALUS_PIGS_MAX_WORDS] = {0};
            if (!read_line(choices, &table, goal - me)) {
                return talus_fail(ctx, TALUS_ERR_INPUT,
                                  "the table of choices needs a line of rising totals, "
                                  "below %u, for the scores %u and %u",
                                  goal - me, me, them);
            }
            TALUS_TRY(talus_pigs_plan_find(&strategy->plan_at[(size_t)them * goal + me],
                                           strategy, choices, goal - me, ctx));
        }
        TALUS_TRY(talus_poll(ctx));
    }
    return *table ? talus_fail(ctx, TALUS_ERR_INPUT,
                               "the table of choices has too many lines for a goal of %u",
                               goal)
                  : TALUS_OK;
}
