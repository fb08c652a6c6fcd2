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

static void forget(talus_cgt_quick_table *table)
{
    if (table->knowledge) {
        table->game->forget(table->knowledge);
        table->knowledge = NULL;
    }
}

/* The table holds one game at a time. */
static bool open_table(talus_cgt *cgt, const talus_cgt_quick_game *game)
{
    if (!cgt->quick && !(cgt->quick = calloc(1, sizeof *cgt->quick))) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "the search"));
        return false;
    }
    talus_cgt_quick_table *table = cgt->quick;
    if (table->game != game || table->is_spoilt) {
        forget(table);
        cgt->work.bytes -= table->bucket_count * sizeof *table->buckets;
        free(table->memory);
        table->memory = table->buckets = NULL;
        table->stored = table->bucket_count = 0;
        table->is_spoilt = false;
        table->game = game;
    }
    return true;
}

/* The position's game, with the table made ready for it; or NULL after a failure. */
static const talus_cgt_quick_game *open_game(talus_cgt_position *position, talus_cgt *cgt,
                                             talus_cgt_term whole)
{
    const talus_cgt_quick_game *game = talus_cgt_term_traits(cgt, whole)->quick;
    talus_cgt_position_load(position, cgt, whole);
    if (!talus_cgt_failed(cgt) && open_table(cgt, game) && game->prepare) {
        game->prepare(&cgt->quick->knowledge, cgt, *position);
        cgt->quick->is_spoilt = talus_cgt_failed(cgt);
        talus_cgt_position_load(position, cgt, whole);
    }
    return talus_cgt_failed(cgt) ? NULL : game;
}

bool talus_cgt_quick_wins(talus_cgt *cgt, talus_cgt_term whole, talus_cgt_side first)
{
    talus_cgt_position position;
    const talus_cgt_quick_game *game = open_game(&position, cgt, whole);
    if (!game) {
        return false;
    }
    const talus_cgt_quick_state root =
        game->load(position, talus_cgt_term_mover(whole, first), cgt->quick->knowledge);
    return talus_cgt_quick_search(cgt, &root);
}

/* The search for the winner began with its own best move, so that one is likely proved.
 */
static int32_t score_in_search(const talus_cgt_quick_state *option,
                               const talus_cgt_quick_state *children, size_t count)
{
    for (size_t i = 0; option->score != TALUS_CGT_QUICK_LOST && i < count; i++) {
        if (children[i].words[0] == option->words[0] &&
            children[i].words[1] == option->words[1] &&
            children[i].spare == option->spare) {
            return children[i].score;
        }
    }
    return option->score == TALUS_CGT_QUICK_LOST ? option->score : TALUS_CGT_QUICK_WON;
}

bool talus_cgt_quick_find_move(talus_cgt_term *option, talus_cgt *cgt,
                               talus_cgt_term whole, talus_cgt_side first)
{
    talus_cgt_position position;
    const talus_cgt_quick_game *game = open_game(&position, cgt, whole);
    if (!game) {
        return false;
    }
    const talus_cgt_quick_state root =
        game->load(position, talus_cgt_term_mover(whole, first), cgt->quick->knowledge);
    const talus_cgt_side replier =
        talus_cgt_term_mover(whole, talus_cgt_other_side(first));
    const size_t start = cgt->stack.count;
    talus_cgt_term_push_every_option(cgt, whole, first);
    const size_t count = cgt->stack.count - start;
    talus_cgt_quick_state *states =
        calloc(2 * count + game->most_children, sizeof *states);
    if (!states) {
        talus_cgt_work_try(&cgt->work, talus_fail_memory(cgt->work.ctx, "the search"));
    }
    /* The states; then their places, in the order to try them; then the root's children.
     */
    const size_t child_count =
        states ? game->expand[0](states + 2 * count, &root, cgt->quick->knowledge) : 0;
    for (size_t i = 0; states && i < count && !talus_cgt_failed(cgt); i++) {
        talus_cgt_position_load(&position, cgt, cgt->stack.at[start + i]);
        states[i] = game->load(position, replier, cgt->quick->knowledge);
        states[count + i] = (talus_cgt_quick_state){
            .words = {i},
            .score = score_in_search(&states[i], states + 2 * count, child_count)};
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
        forget(table);
        free(table->memory);
        free(table);
    }
}
