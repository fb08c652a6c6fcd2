#include "commands/hearts/hearts.h"

static const talus_command *const commands[] = {
    &talus_command_hearts_play,   &talus_command_hearts_score,
    &talus_command_hearts_odds,   &talus_command_hearts_advise,
    &talus_command_hearts_review, &talus_command_hearts_sheet,
    &talus_command_hearts_game,   &talus_command_hearts_match,
    &talus_command_hearts_train,
};

const talus_group talus_group_hearts = {
    .name = "hearts",
    .summary = "Complex Hearts and plain Hearts: play, odds, advice and matches",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
