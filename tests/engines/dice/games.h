/* A solved game for a test. Each function fails the test if it cannot do its job. */
#ifndef TALUS_TESTS_DICE_GAMES_H
#define TALUS_TESTS_DICE_GAMES_H

#include <talus/dice/bout.h>

typedef struct {
    talus_dice_rules *rules;
    talus_dice_solver *solver;
} talus_test_game;

/* `rules` is a built-in name or a file's text; `changes` are split by "|". */
talus_status talus_test_rules(talus_dice_rules **rules, const char *text,
                              const char *changes, talus_ctx *ctx);
talus_test_game talus_test_solve(const char *rules, const char *changes, talus_ctx *ctx);
void talus_test_game_clear(talus_test_game *game);

#endif
