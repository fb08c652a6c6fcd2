/* The commands of the pigs group. */
#ifndef TALUS_COMMANDS_PIGS_VERBS_H
#define TALUS_COMMANDS_PIGS_VERBS_H

#include "commands/command.h"

extern const talus_command talus_command_pigs_read;
extern const talus_command talus_command_pigs_estimate;
extern const talus_command talus_command_pigs_expect;
extern const talus_command talus_command_pigs_solve;
extern const talus_command talus_command_pigs_advise;
extern const talus_command talus_command_pigs_compare;
extern const talus_command talus_command_pigs_simulate;
extern const talus_command talus_command_pigs_tournament;
extern const talus_command talus_command_pigs_turn;
extern const talus_command talus_command_pigs_length;
extern const talus_command talus_command_pigs_play;
extern const talus_command talus_command_pigs_replay;
extern const talus_command talus_command_pigs_worksheet;
extern const talus_command talus_command_pigs_lesson;
extern const talus_command talus_command_pigs_sheet;

#endif
