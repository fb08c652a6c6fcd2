#include "engines/trees/brute.h"

#include <stdio.h>

#include "base/array.h"
#include "support/testing.h"

typedef struct {
    talus_brute_game *games;
    size_t count;
    size_t capacity;
    size_t smaller_count; /* the games that may be options */
    unsigned level;
} collection;

static void append(talus_brute_game *game, const char *text)
{
    const size_t length = strlen(game->text);
    snprintf(game->text + length, sizeof game->text - length, "%s", text);
}

static void keep(collection *all, talus_brute_game game)
{
    append(&game, "}]");
    all->games =
        talus_array_reserve(all->games, &all->capacity, all->count + 1, sizeof game);
    assert_non_null(all->games);
    all->games[all->count++] = game;
}

/* Options are taken in the order of the collection, so each set comes up once. */
static void choose(collection *all, talus_brute_game game, size_t nodes_left,
                   bool is_right, unsigned chosen, size_t first)
{
    if (!is_right) {
        talus_brute_game turned = game;
        append(&turned, "},{");
        choose(all, turned, nodes_left, true, 0, 0);
    } else if (nodes_left == 0) {
        keep(all, game);
    }
    for (size_t i = first; chosen < all->level && i < all->smaller_count &&
                           all->games[i].size <= nodes_left;
         i++) {
        const talus_brute_game option = all->games[i];
        talus_brute_game grown = game;
        append(&grown, chosen > 0 ? "," : "");
        append(&grown, option.text);
        grown.left_wins_first |= !is_right && !option.right_wins_first;
        grown.right_wins_first |= is_right && !option.left_wins_first;
        choose(all, grown, nodes_left - option.size, is_right, chosen + 1, i + 1);
    }
}

talus_brute_game *talus_brute_games(size_t *count, size_t largest, unsigned level)
{
    collection all = {.level = level};
    for (size_t size = 1; size <= largest; size++) {
        all.smaller_count = all.count;
        choose(&all, (talus_brute_game){.text = "[{", .size = size}, size - 1, false, 0,
               0);
    }
    *count = all.count;
    return all.games;
}

talus_trees_outcome talus_brute_outcome(const talus_brute_game *game)
{
    if (game->left_wins_first) {
        return game->right_wins_first ? TALUS_TREES_FUZZY : TALUS_TREES_POSITIVE;
    }
    return game->right_wins_first ? TALUS_TREES_NEGATIVE : TALUS_TREES_ZERO;
}
