/* Man pages, made from the command table. */
#ifndef TALUS_CLI_MANUAL_H
#define TALUS_CLI_MANUAL_H

#include "commands/command.h"

/* talus-GROUP(1) in roff, or with a NULL group talus(1). */
void talus_manual_page(talus_buffer *out, const talus_group *group);

#endif
