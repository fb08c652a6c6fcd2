#include "engines/dice/games.h"

#include <stdio.h>

#include "support/testing.h"

talus_status talus_test_rules(talus_dice_rules **rules, const char *text,
                              const char *changes, talus_ctx *ctx)
{
    char copy[300];
    snprintf(copy, sizeof copy, "%s", changes);
    const char *list[10];
    size_t count = 0;
    char *rest = NULL;
    for (char *change = strtok_r(copy, "|", &rest); change;
         change = strtok_r(NULL, "|", &rest)) {
        list[count++] = change;
    }
    text = talus_dice_rules_text(text) ? talus_dice_rules_text(text) : text;
    return talus_dice_rules_parse(rules, text, strlen(text), list, count, ctx);
}

talus_test_game talus_test_solve(const char *rules, const char *changes, talus_ctx *ctx)
{
    talus_test_game game = {0};
    assert_ok(talus_test_rules(&game.rules, rules, changes, ctx), ctx);
    assert_ok(talus_dice_solver_new(&game.solver, game.rules, ctx), ctx);
    assert_ok(talus_dice_solve(game.solver, ctx), ctx);
    return game;
}

void talus_test_game_clear(talus_test_game *game)
{
    talus_dice_solver_free(game->solver);
    talus_dice_rules_free(game->rules);
}
