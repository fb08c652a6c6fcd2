/* Games built straight from their definition, as text, sharing nothing with the engine.
 */
#ifndef TALUS_TESTS_TREES_BRUTE_H
#define TALUS_TESTS_TREES_BRUTE_H

#include <talus/trees.h>

enum {
    TALUS_BRUTE_LARGEST = 9
};

typedef struct {
    char text[TALUS_TREES_TEXT_SIZE(TALUS_BRUTE_LARGEST)]; /* in brackets */
    size_t size;
    bool left_wins_first;
    bool right_wins_first;
} talus_brute_game;

/* Every game of a level up to a size, smallest first, for the caller to free. */
talus_brute_game *talus_brute_games(size_t *count, size_t largest, unsigned level);

talus_trees_outcome talus_brute_outcome(const talus_brute_game *game);

#endif
