#include "engines/trees/game.h"

/* An outcome is two bits. */
enum {
    LEFT_WINS_FIRST = TALUS_TREES_POSITIVE,
    RIGHT_WINS_FIRST = TALUS_TREES_NEGATIVE
};

void talus_trees_solve(talus_trees_node *game, size_t count)
{
    /* Options come after their node, so one backward pass meets them first. */
    for (size_t i = count; i-- > 0;) {
        talus_trees_node *node = &game[i];
        const talus_trees_node *option = node + 1;
        unsigned outcome = TALUS_TREES_ZERO;
        for (unsigned j = 0; j < node->left_count; j++, option += option->size) {
            outcome |= option->outcome & RIGHT_WINS_FIRST ? 0 : LEFT_WINS_FIRST;
        }
        for (unsigned j = 0; j < node->right_count; j++, option += option->size) {
            outcome |= option->outcome & LEFT_WINS_FIRST ? 0 : RIGHT_WINS_FIRST;
        }
        node->size = (uint32_t)(option - node);
        node->outcome = (talus_trees_outcome)outcome;
    }
}

unsigned talus_trees_level(const talus_trees_node *game)
{
    unsigned level = 1;
    for (size_t i = 0; i < game->size; i++) {
        level = game[i].left_count > level ? game[i].left_count : level;
        level = game[i].right_count > level ? game[i].right_count : level;
    }
    return level;
}
