/* The commands of the dice group. */
#ifndef TALUS_COMMANDS_DICE_VERBS_H
#define TALUS_COMMANDS_DICE_VERBS_H

#include "commands/command.h"

extern const talus_command talus_command_dice_advise;
extern const talus_command talus_command_dice_compare;
extern const talus_command talus_command_dice_games;
extern const talus_command talus_command_dice_play;
extern const talus_command talus_command_dice_replay;
extern const talus_command talus_command_dice_roll;
extern const talus_command talus_command_dice_simulate;
extern const talus_command talus_command_dice_solve;

#endif
