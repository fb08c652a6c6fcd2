#include <string.h>

#include "commands/dice/sitting.h"
#include "commands/dice/verbs.h"

static talus_status take_events(talus_dice_sitting *sitting, const char *events,
                                talus_ctx *ctx)
{
    TALUS_TRY(talus_dice_bout_advance(&sitting->bout, ctx));
    for (size_t count = 1; events[strspn(events, "; \r\n")]; count++) {
        events += strspn(events, "; \r\n");
        const size_t length = strcspn(events, ";\r\n");
        const char *event =
            talus_arena_printf(&sitting->report->arena, "%.*s", (int)length, events);
        const talus_status status = talus_dice_bout_type(&sitting->bout, event, ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "event %zu", count);
            return status;
        }
        events += length;
    }
    return TALUS_OK;
}

static talus_status run_replay(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_dice_sitting *sitting = NULL;
    TALUS_TRY(talus_dice_sit_down(&sitting, report, call, ctx));
    const char *events = talus_arg_text(call, "events");
    TALUS_TRY(
        talus_blame(call, "events", take_events(sitting, events ? events : "", ctx)));
    return talus_dice_report_sitting(sitting, ctx);
}

static const talus_param params[] = {
    {
        .name = "events",
        .help = "All that would have been typed in a game, with semicolons between",
        .type = TALUS_PARAM_TEXT,
        .value_name = "LIST",
        .max = 1000000,
    },
    TALUS_DICE_SITTING_PARAMS,
};

const talus_command talus_command_dice_replay = {
    .name = "dice replay",
    .summary = "Where a game stands after a list of events, with advice and a review",
    .details =
        "Strategies make their own choices, so the list leaves those out; with real "
        "dice it has their throws. --table events shows every move.",
    .example = "talus dice replay --rules shut-the-box --player Ann --events \"4 5; shut "
               "4 5; 6 2\"",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_dice_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_replay,
};
