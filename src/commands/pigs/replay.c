#include <string.h>

#include "commands/pigs/bout.h"
#include "commands/pigs/verbs.h"

#define MOST_EVENT_BYTES 1000000

/* Makes one typed move, and the strategies' replies. */
static talus_status take_event(talus_pigs_bout *bout, size_t *count, const char *text,
                               talus_ctx *ctx)
{
    talus_pigs_move move;
    talus_status status = talus_pigs_bout_parse(&move, bout, text, ctx);
    TALUS_THEN(status, talus_pigs_bout_move(bout, &move, ctx));
    ++*count;
    if (status != TALUS_OK) {
        talus_place_message(ctx, "event %zu", *count);
        return status;
    }
    return talus_pigs_bout_advance(bout, ctx);
}

static talus_status take_events(talus_pigs_bout *bout, talus_report *report,
                                const char *events, talus_ctx *ctx)
{
    char *copy = talus_arena_copy(&report->arena, events, strlen(events));
    if (!copy) {
        return talus_fail_memory(ctx, "the events");
    }
    /* Spaces part the events only where nothing else does, so that "no dot" can be
     * written. */
    const char *breaks =
        strpbrk(copy, ",;\n") && !bout->setup.is_simulated ? ",;\r\n" : " ,;\t\r\n";
    talus_status status = talus_pigs_bout_advance(bout, ctx);
    size_t count = 0;
    char *rest = NULL;
    for (char *event = strtok_r(copy, breaks, &rest); event && status == TALUS_OK;
         event = strtok_r(NULL, breaks, &rest)) {
        status =
            event[strspn(event, " ")] ? take_event(bout, &count, event, ctx) : TALUS_OK;
    }
    return status;
}

static talus_status run_replay(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_pigs_sitting sitting = {0};
    talus_pigs_setup setup;
    TALUS_TRY(talus_pigs_input_read(&sitting.input, report, call, ctx));
    TALUS_TRY(talus_pigs_setup_read(&setup, report, call, sitting.input.game.goal, ctx));
    setup.seed = setup.is_simulated ? talus_arg_seed(call) : 0;
    TALUS_TRY(talus_pigs_sit_down(&sitting, &setup, report, ctx));
    const char *events = talus_arg_text(call, "events");
    TALUS_TRY(talus_blame(call, "events",
                          take_events(sitting.bout, report, events ? events : "", ctx)));
    return talus_pigs_report_bout(report, &sitting, ctx);
}

static const talus_param params[] = {
    {
        .name = "events",
        .help = "All that was typed so far: hold, and roll or what landed, such as "
                "dot+snouter",
        .type = TALUS_PARAM_TEXT,
        .value_name = "LIST",
        .max = MOST_EVENT_BYTES,
    },
    TALUS_PIGS_BOUT_PARAMS,
};

const talus_command talus_command_pigs_replay = {
    .name = "pigs replay",
    .summary = "Where a game stands after a list of events, with advice and a review",
    .details =
        "Events are parted by commas, or else by spaces. Strategies make their own "
        "choices, so the list leaves those out; with real pigs it has their rolls. "
        "--table events shows every move.",
    .example = "talus pigs replay --seed 3 --events \"roll roll hold\"",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_pigs_input_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_replay,
};
