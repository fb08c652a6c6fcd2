/* Positions and players for the tests. Each function fails the test if it cannot do its
 * job. */
#ifndef TALUS_TESTS_HEARTS_POSITIONS_H
#define TALUS_TESTS_HEARTS_POSITIONS_H

#include <talus/hearts.h>

talus_hearts_cards cards_of(const char *text);

/* Seat 0 is to play, on a hold hand. */
talus_hearts_view position_of(talus_hearts_scoring scoring, const char *hand,
                              const char *played);

/* talus at that level, with the shipped weights, which last until exit. */
talus_hearts_player talus_player(const talus_hearts_rules *rules, unsigned level);

/* talus2, likewise. */
talus_hearts_player network_player(const talus_hearts_rules *rules, unsigned level);

/* The caller frees it. */
talus_hearts_game *game_of(talus_hearts_scoring scoring, uint64_t seed, bool real_table);

/* Makes the next move of a dealt game, as `player` chooses it, and returns it. */
talus_hearts_move move_as(talus_hearts_game *game, const talus_hearts_player *player);

#endif
