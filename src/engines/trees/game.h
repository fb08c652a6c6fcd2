/* What the makers of games share. */
#ifndef TALUS_TREES_GAME_H
#define TALUS_TREES_GAME_H

#include <talus/trees.h>

/* Sets the size and outcome of all `count` nodes from their numbers of options. */
void talus_trees_solve(talus_trees_node *game, size_t count);

static inline bool talus_trees_has_outcome(const talus_trees_node *game,
                                           talus_trees_outcome outcome)
{
    return outcome == TALUS_TREES_ANY || game->outcome == outcome;
}

#endif
