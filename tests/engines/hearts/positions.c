#include "positions.h"

#include "support/testing.h"

talus_hearts_cards cards_of(const char *text)
{
    talus_ctx ctx = {0};
    talus_hearts_cards cards = 0;
    assert_ok(talus_hearts_cards_parse(&cards, text, &ctx), &ctx);
    return cards;
}

talus_hearts_view position_of(talus_hearts_scoring scoring, const char *hand,
                              const char *played)
{
    talus_ctx ctx = {0};
    talus_hearts_view view = {.phase = TALUS_HEARTS_PLAY, .hand = cards_of(hand)};
    talus_hearts_rules_init(&view.rules, scoring);
    assert_ok(talus_hearts_sequence_parse(view.played, &view.played_count, played, &ctx),
              &ctx);
    talus_hearts_view_take_turn(&view);
    return view;
}

talus_hearts_player talus_player(const talus_hearts_rules *rules, unsigned level)
{
    static talus_hearts_model *models[2];
    talus_hearts_model **model =
        &models[rules->jack || rules->scoring == TALUS_HEARTS_COMPLEX];
    talus_ctx ctx = {0};
    if (!*model) {
        assert_ok(talus_hearts_model_new(model, rules, &ctx), &ctx);
    }
    return (talus_hearts_player){.model = *model, .level = level, .aggression = 1};
}

talus_hearts_player network_player(const talus_hearts_rules *rules, unsigned level)
{
    talus_hearts_player player = talus_player(rules, level);
    player.method = TALUS_HEARTS_NETWORK;
    return player;
}

talus_hearts_game *game_of(talus_hearts_scoring scoring, uint64_t seed, bool real_table)
{
    talus_ctx ctx = {0};
    talus_hearts_setup setup = {.seed = seed, .real_table = real_table};
    talus_hearts_game *game = NULL;
    talus_hearts_rules_init(&setup.rules, scoring);
    assert_ok(talus_hearts_game_new(&game, &setup, &ctx), &ctx);
    return game;
}

talus_hearts_move move_as(talus_hearts_game *game, const talus_hearts_player *player)
{
    talus_ctx ctx = {0};
    talus_hearts_view view;
    talus_hearts_move move = 0;
    talus_hearts_game_view(&view, game, 0);
    talus_hearts_game_view(&view, game, view.turn);
    assert_ok(
        talus_hearts_choose(&move, &view, player, talus_hearts_game_luck(game), &ctx),
        &ctx);
    assert_ok(talus_hearts_game_move(game, move, &ctx), &ctx);
    return move;
}
