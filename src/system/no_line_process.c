/* For the platforms that have no sh to start another program with. */
#include "system/line_process.h"

static talus_status refuse(talus_ctx *ctx)
{
    return talus_fail(ctx, TALUS_ERR_IO,
                      "could not be started: outside players need talus for Linux");
}

talus_status talus_line_process_start(talus_line_process *process, const char *command,
                                      double patience, talus_ctx *ctx)
{
    (void)process, (void)command, (void)patience;
    return refuse(ctx);
}

talus_status talus_line_process_send(talus_line_process *process, const char *text,
                                     talus_ctx *ctx)
{
    (void)process, (void)text;
    return refuse(ctx);
}

talus_status talus_line_process_receive(char line[TALUS_MAX_LINE],
                                        talus_line_process *process, talus_ctx *ctx)
{
    (void)process;
    line[0] = '\0';
    return refuse(ctx);
}

void talus_line_process_stop(talus_line_process *process, const char *farewell)
{
    (void)process, (void)farewell;
}
