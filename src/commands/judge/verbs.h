/* What the judge's commands share. None is offered on the web: they run programs. */
#ifndef TALUS_COMMANDS_JUDGE_VERBS_H
#define TALUS_COMMANDS_JUDGE_VERBS_H

#include "commands/command.h"
#include "judge/judge.h"

extern const talus_command talus_command_judge;
extern const talus_command talus_command_judge_show;
extern const talus_command talus_command_judge_export;

/* The seed given, or the usual one, so that marks repeat. Either way it is a fact. */
uint64_t talus_judge_fixed_seed(talus_report *report, talus_call *call);

/* Reports a finished run. */
void talus_judge_report(talus_report *report, const talus_judge *judge, bool is_stress);

#endif
