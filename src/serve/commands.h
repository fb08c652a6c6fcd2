/* The command table over HTTP. */
#ifndef TALUS_SERVE_COMMANDS_H
#define TALUS_SERVE_COMMANDS_H

#include "serve/exchange.h"

void talus_list_commands(talus_exchange *exchange);
void talus_run_command(talus_exchange *exchange);

#endif
