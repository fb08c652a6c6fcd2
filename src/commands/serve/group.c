#include "commands/call.h"

static talus_status run_serve(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    (void)report;
    if (!call->console || !call->console->serve) {
        return talus_fail(ctx, TALUS_ERR_USAGE,
                          "only the talus program can serve the page");
    }
    return call->console->serve(call, ctx);
}

static const talus_param serve_params[] = {
    {
        .name = "host",
        .help = "Listen on this address; 0.0.0.0 lets phones on your network join",
        .type = TALUS_PARAM_TEXT,
        .value_name = "ADDRESS",
        .default_text = "127.0.0.1",
        .max = 253,
    },
    {
        .name = "port",
        .help = "Listen on this port; 0 picks a free one",
        .type = TALUS_PARAM_INT,
        .default_text = "8314",
        .max = 65535,
    },
    {
        .name = "database",
        .help = "Keep the classes in this SQLite file",
        .type = TALUS_PARAM_PATH,
        .default_text = "talus-classes.db",
    },
};

static const talus_command serve = {
    .name = "serve",
    .summary =
        "Open the page, where a class pools its rolls and every game can be played",
    .details =
        "Prints its address, then runs until Ctrl-C. It needs no network but the one "
        "between your computer and the class's phones.",
    .example = "talus serve --host 0.0.0.0",
    .params = serve_params,
    .param_count = TALUS_COUNT(serve_params),
    .offered_on = TALUS_ON_CLI,
    .runs_until_stopped = true,
    .run = run_serve,
};

static const talus_command *const commands[] = {&serve};

const talus_group talus_group_serve = {
    .name = "serve",
    .summary = "The page: a live classroom, and a room for every game",
    .commands = commands,
    .command_count = TALUS_COUNT(commands),
};
