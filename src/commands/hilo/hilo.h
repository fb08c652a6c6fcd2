/* What the hilo commands share: their arguments, and the words for a game. */
#ifndef TALUS_COMMANDS_HILO_H
#define TALUS_COMMANDS_HILO_H

#include <talus/hilo.h>

#include "commands/command.h"

extern const talus_command talus_command_hilo_advise;
extern const talus_command talus_command_hilo_live;
extern const talus_command talus_command_hilo_replay;
extern const talus_command talus_command_hilo_solve;
extern const talus_command talus_command_hilo_table;
extern const talus_command talus_command_hilo_fit;
extern const talus_command talus_command_hilo_bet;
extern const talus_command talus_command_hilo_simulate;

/* The rules that name and compare cards; and those with all else that makes a game. */
extern const talus_param_list talus_hilo_card_params;
extern const talus_param_list talus_hilo_game_params;

extern const char *const talus_hilo_model_names[];

#define TALUS_HILO_PLAYERS_PARAM(...)                                                    \
    {                                                                                    \
        .name = "players", .type = TALUS_PARAM_INT, .value_name = "M", .min = 2,         \
        __VA_ARGS__                                                                      \
    }

#define TALUS_HILO_CLASS_PARAM                                                           \
    TALUS_HILO_PLAYERS_PARAM(.help = "The players at the start, counting you",           \
                             .default_text = "15", .max = TALUS_HILO_MAX_PLAYERS,        \
                             .positional = true)

#define TALUS_HILO_CALLS_PARAM(side)                                                     \
    {                                                                                    \
        .name = #side, .help = "The rivals you have seen call " #side,                   \
        .type = TALUS_PARAM_INT, .default_text = "0", .max = TALUS_HILO_MAX_PLAYERS      \
    }

#define TALUS_HILO_MODEL_PARAM                                                           \
    {                                                                                    \
        .name = "model",                                                                 \
        .help = "Solve the whole game, or give each of m survivors a chance of 1/m",     \
        .type = TALUS_PARAM_CHOICE, .default_text = "full",                              \
        .choices = talus_hilo_model_names                                                \
    }

#define TALUS_HILO_BET_PARAMS                                                            \
    {.name = "others",                                                                   \
     .help = "The other players who take the side bet",                                  \
     .type = TALUS_PARAM_INT,                                                            \
     .default_text = "0",                                                                \
     .max = TALUS_HILO_MAX_PLAYERS},                                                     \
        {.name = "spread", .help = "The bettors guess different cards, not at random"},  \
    {                                                                                    \
        .name = "separate-prizes", .help = "The game is played for a prize of its own"   \
    }

/* Read these with talus_hilo_arg_sampling. */
#define TALUS_HILO_SAMPLING_PARAMS                                                       \
    {.name = "games",                                                                    \
     .help = "The games to play for a chance that is sampled",                           \
     .type = TALUS_PARAM_INT,                                                            \
     .default_text = "40,000",                                                           \
     .min = 100,                                                                         \
     .max = TALUS_HILO_MAX_GAMES},                                                       \
        TALUS_SEED_PARAM, TALUS_THREADS_PARAM

talus_hilo_rules talus_hilo_arg_card_rules(const talus_call *call);

/* Reads talus_hilo_game_params and `players`. */
TALUS_MUST_CHECK talus_status talus_hilo_arg_setup(talus_hilo_setup *setup,
                                                   talus_call *call, talus_ctx *ctx);

/* Reads `card`, `higher` and `lower`, and checks that the turn can happen. */
TALUS_MUST_CHECK talus_status talus_hilo_arg_turn(talus_hilo_turn *turn,
                                                  const talus_hilo_setup *setup,
                                                  talus_call *call, talus_ctx *ctx);

/* Reads TALUS_HILO_BET_PARAMS. */
TALUS_MUST_CHECK talus_status talus_hilo_arg_bet(talus_hilo_bet *bet,
                                                 const talus_hilo_setup *setup,
                                                 talus_call *call, talus_ctx *ctx);

/* USAGE if --model simple comes with an option that it would ignore. */
TALUS_MUST_CHECK talus_status talus_hilo_arg_model(bool *is_simple, talus_call *call,
                                                   talus_ctx *ctx);

/* With 95% intervals. This announces a seed, so ask only if games will be played. */
talus_hilo_sampling talus_hilo_arg_sampling(talus_call *call);

/* The sampling that a game's chances need: none if it is exact. */
talus_hilo_sampling talus_hilo_sampling_for(const talus_hilo_game *game,
                                            talus_call *call);

/* Solves a game that lasts as long as the report. */
TALUS_MUST_CHECK talus_status talus_hilo_solve_for(const talus_hilo_game **game,
                                                   talus_report *report,
                                                   const talus_hilo_setup *setup,
                                                   talus_ctx *ctx);

/* Whether a card can show with another still to come. */
bool talus_hilo_can_show(unsigned card, const talus_hilo_setup *setup);

/* Words. Text lasts as long as the report. */

const char *talus_hilo_card_name(talus_report *report, unsigned card,
                                 const talus_hilo_rules *rules);

/* "33.7%", or "about 33.7%" if it was sampled. */
const char *talus_hilo_chance_text(talus_report *report, talus_hilo_chance chance);

/* The facts KEY, KEY_low and KEY_high. People see the interval of a sampled chance. */
void talus_hilo_add_chance(talus_report *report, const char *key, const char *label,
                           talus_hilo_chance chance);

/* Notes on the rules and the crowd. */
void talus_hilo_add_rules(talus_report *report, const talus_hilo_setup *setup);

/* How the chances are known, as a note and as the facts `exact` and `residual`. */
void talus_hilo_add_method(talus_report *report, const talus_hilo_game *game,
                           talus_hilo_sampling sampling);

/* The whole report of `hilo advise`. Sets the advised chance of calling higher. */
TALUS_MUST_CHECK talus_status talus_hilo_add_advice(double *call_higher,
                                                    talus_report *report,
                                                    const talus_hilo_setup *setup,
                                                    talus_hilo_turn turn,
                                                    talus_call *call, talus_ctx *ctx);

#endif
