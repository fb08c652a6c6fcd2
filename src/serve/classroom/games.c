#include "serve/classroom/games.h"

#include <string.h>

#include "commands/table.h"
#include "serve/classroom/classroom.h"

const char *talus_effect_word(talus_pigs_effect effect)
{
    static const char *const effects[] = {[TALUS_PIGS_SCORE] = "points",
                                          [TALUS_PIGS_BUST] = "bust",
                                          [TALUS_PIGS_LOSE_EVERYTHING] =
                                              "lose_everything",
                                          [TALUS_PIGS_REROLL] = "reroll"};
    return effects[effect];
}

static json_t *describe_outcome(const talus_pigs_rules *rules, size_t first,
                                size_t second)
{
    const size_t faces[TALUS_PIGS_MAX_DICE] = {first, second};
    const talus_pigs_outcome outcome = talus_pigs_rules_outcome(rules, faces);
    return outcome.effect == TALUS_PIGS_SCORE
               ? json_integer(outcome.points)
               : json_string(talus_effect_word(outcome.effect));
}

static json_t *describe_face(const talus_pigs_rules *rules, size_t index)
{
    const talus_pigs_face *face = &rules->faces[index];
    json_t *with = json_object();
    for (size_t other = 0; other < rules->face_count; other++) {
        const bool is_alone =
            rules->dice == 1 || face->together || rules->faces[other].together;
        if (other == index || !is_alone) {
            json_object_set_new(with, rules->faces[other].name,
                                describe_outcome(rules, index, other));
        }
    }
    return json_pack("{s:s, s:s, s:b, s:o}", "name", face->name, "title", face->title,
                     "together", face->together, "with", with);
}

static json_t *describe_game(const char *name, const talus_pigs_rules *rules)
{
    json_t *faces = json_array();
    for (size_t i = 0; i < rules->face_count; i++) {
        json_array_append_new(faces, describe_face(rules, i));
    }
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:i, s:i, s:o}", "name", name, "title",
                     rules->title, "piece", rules->piece, "pieces", rules->pieces, "bust",
                     rules->bust_title, "dice", (int)rules->dice, "goal",
                     (int)rules->goal, "faces", faces);
}

talus_status talus_class_games_load(talus_class_games *games, talus_ctx *ctx)
{
    const talus_group *pigs = NULL;
    TALUS_TRY(talus_find_group(&pigs, "pigs", ctx));
    const char *const *name =
        talus_param_named(talus_group_command(pigs, "solve"), "rules")->choices;
    for (size_t count = 0; *name && count < TALUS_MOST_CLASS_GAMES; name++) {
        talus_pigs_rules *rules = NULL;
        TALUS_TRY(talus_pigs_rules_builtin(&rules, *name, ctx));
        if (rules->dice <= TALUS_MOST_CLASS_DICE) {
            games->all[count++] =
                (talus_class_game){*name, rules, describe_game(*name, rules)};
        } else {
            talus_pigs_rules_free(rules);
        }
    }
    return TALUS_OK;
}

void talus_class_games_clear(talus_class_games *games)
{
    for (talus_class_game *game = games->all; game->name; game++) {
        talus_pigs_rules_free(game->rules);
        json_decref(game->description);
    }
}

const talus_class_game *talus_class_game_named(const talus_class_games *games,
                                               const char *name)
{
    for (const talus_class_game *game = games->all; game->name; game++) {
        if (strcmp(game->name, name) == 0) {
            return game;
        }
    }
    return NULL;
}

const char *talus_dice_headings(const talus_pigs_rules *rules)
{
    return rules->dice == 1                   ? "die1"
           : strcmp(rules->piece, "pig") == 0 ? "pig1,pig2"
                                              : "die1,die2";
}

void talus_list_class_games(talus_exchange *exchange)
{
    json_t *games = json_array();
    for (const talus_class_game *game = exchange->server->games.all; game->name; game++) {
        json_array_append_new(games, json_deep_copy(game->description));
    }
    talus_reply_json(&exchange->reply, TALUS_HTTP_OK, json_pack("{s:o}", "games", games));
}
