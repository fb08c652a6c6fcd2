/* The commands of the dice group. */
#ifndef TALUS_COMMANDS_DICE_VERBS_H
#define TALUS_COMMANDS_DICE_VERBS_H

#include "commands/command.h"

extern const talus_command talus_command_dice_roll;

#endif
