/* The census command, whose counting talus-mpi replaces. */
#ifndef TALUS_COMMANDS_TOADS_CENSUS_H
#define TALUS_COMMANDS_TOADS_CENSUS_H

#include <talus/toads/census.h>

#include "commands/command.h"

extern const talus_command talus_command_toads_census;

/* Behaves as talus_toads_census_run does. `hooks` has `on_counted` and no other. */
typedef talus_status (*talus_census_counter)(talus_toads_census *census,
                                             const talus_toads_census_hooks *hooks,
                                             talus_ctx *ctx);

/* The whole handler, given a way to count. */
TALUS_MUST_CHECK talus_status talus_census_answer(talus_report *report, talus_call *call,
                                                  talus_census_counter count,
                                                  talus_ctx *ctx);

#endif
