/* From a position of the calculator to the quick search, and back to one of its options.
 */
#include "engines/cgt/quick/table.h"

#include <stdlib.h>

#include "base/context.h"
#include "engines/cgt/list.h"

bool talus_cgt_quick_suits(talus_cgt *cgt, talus_cgt_term whole)
{
    if (talus_cgt_term_is_form(whole) ||
        talus_cgt_term_ruleset(cgt, whole) & TALUS_CGT_IMPARTIAL_VERSION) {
        return false;
    }
    const talus_cgt_quick_game *game = talus_cgt_term_traits(cgt, whole)->quick;
    talus_cgt_position position;
    if (game) {
        talus_cgt_position_load(&position, cgt, whole);
    }
    return game && !talus_cgt_failed(cgt) && game->suits(position);
}

/* The table holds one game at a time. */
static bool open_table(talus_cgt *cgt, const talus_cgt_quick_game *game)
{
    if (!cgt->quick && !(cgt->quick = calloc(1, sizeof *cgt->quick))) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "the search"));
        return false;
    }
    talus_cgt_quick_table *table = cgt->quick;
    if (table->game != game) {
        cgt->work.bytes -= table->bucket_count * sizeof *table->buckets;
        free(table->memory);
        table->memory = table->buckets = NULL;
        table->stored = table->bucket_count = table->knowledge.count = 0;
        table->game = game;
    }
    return true;
}

bool talus_cgt_quick_wins(talus_cgt_term *option, talus_cgt *cgt, talus_cgt_term whole,
                          talus_cgt_side first)
{
    const talus_cgt_quick_game *game = talus_cgt_term_traits(cgt, whole)->quick;
    if (!open_table(cgt, game)) {
        return false;
    }
    talus_cgt_position position;
    talus_cgt_position_load(&position, cgt, whole);
    if (game->prepare && !talus_cgt_failed(cgt)) {
        game->prepare(&cgt->quick->knowledge, cgt, position);
    }
    const talus_cgt_side replier =
        talus_cgt_term_mover(whole, talus_cgt_other_side(first));
    const size_t start = cgt->stack.count;
    talus_cgt_term_push_every_option(cgt, whole, first);
    const size_t count = cgt->stack.count - start;
    talus_cgt_quick_state *states = calloc(2 * count + 1, sizeof *states);
    if (!states) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "the search"));
    }
    /* The second half holds each state's place, in the order to try them. */
    for (size_t i = 0; states && i < count && !talus_cgt_failed(cgt); i++) {
        talus_cgt_position_load(&position, cgt, cgt->stack.at[start + i]);
        states[i] = game->load(position, replier, &cgt->quick->knowledge);
        states[count + i] =
            (talus_cgt_quick_state){.words = {i}, .score = states[i].score};
    }
    bool wins = false;
    for (size_t i = 0; states && i < count && !wins && !talus_cgt_failed(cgt); i++) {
        talus_cgt_quick_raise_best(states + count + i, count - i);
        const size_t place = (size_t)states[count + i].words[0];
        wins = !talus_cgt_quick_search(cgt, &states[place]);
        *option = cgt->stack.at[start + place];
    }
    free(states);
    cgt->stack.count = start;
    return wins;
}

void talus_cgt_quick_free(talus_cgt_quick_table *table)
{
    if (table) {
        for (size_t i = 0; i < TALUS_COUNT(table->arenas); i++) {
            free(table->arenas[i]);
        }
        free(table->knowledge.at);
        free(table->memory);
        free(table);
    }
}
