#include "commands/juggle/juggle.h"

#include "base/text.h"

/* Enough to count most lists before they start, and too little to delay one. */
#define QUICK_EFFORT 10000000

typedef struct {
    talus_juggle_request request;
    uint64_t most;
    uint64_t sent;
    talus_row_sink *sink;
    talus_status status;
    talus_ctx *ctx;
} listing;

static bool send_pattern(const char *pattern, void *user)
{
    listing *list = user;
    list->status = talus_sink_row(list->sink, list->ctx, talus_text(pattern));
    return list->status == TALUS_OK && ++list->sent < list->most;
}

static talus_status send_patterns(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    listing list = *(const listing *)state;
    list.sink = sink;
    list.ctx = ctx;
    do {
        const talus_status status =
            talus_juggle_list(&list.request.query, send_pattern, &list, ctx);
        if (status == TALUS_ERR_LIMIT && list.status == TALUS_OK) {
            talus_place_message(ctx, "after %s patterns",
                                talus_count_format(list.sent).text);
        }
        list.status = list.status == TALUS_OK ? status : list.status;
    } while (list.status == TALUS_OK && list.sent < list.most &&
             talus_juggle_next_period(&list.request));
    return list.status;
}

/* A count by formula has not shown that the state graph is within its limits. */
static talus_status check_list(const listing *list, const talus_juggle_count *total,
                               bool is_cut_short, talus_ctx *ctx)
{
    talus_juggle_query longest = list->request.query;
    longest.period = list->request.last_period;
    if (!is_cut_short && mpz_get_d(total->sequences) > (double)longest.effort) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "there are too many patterns to list; count them, take the "
                          "first few or allow a larger effort");
    }
    return talus_juggle_list(&longest, NULL, NULL, ctx);
}

static talus_status report_list(talus_report *report, talus_call *call,
                                const talus_juggle_request *request, talus_ctx *ctx)
{
    const bool is_cut_short = talus_arg_given(call, "first");
    const listing list = {
        .request = *request,
        .most = is_cut_short ? (uint64_t)talus_arg_int(call, "first") : UINT64_MAX,
    };
    talus_juggle_request quick = *request;
    quick.query.effort = QUICK_EFFORT;
    talus_juggle_count total = {0};
    mpz_inits(total.patterns, total.sequences, NULL);
    talus_status status = talus_juggle_count_request(&total, NULL, quick, ctx);
    TALUS_THEN(status, check_list(&list, &total, is_cut_short, ctx));
    if (status == TALUS_OK) {
        talus_juggle_report_total(report, request, &total);
        talus_notice(call, "%s", report->answer ? report->answer : "");
        static const talus_column columns[] = {{"pattern", "Pattern"}};
        talus_report_table *table = talus_report_add_table(report, "patterns", "Patterns",
                                                           columns, TALUS_COUNT(columns));
        table->stream = send_patterns;
        table->state = talus_arena_copy(&report->arena, &list, sizeof list);
        table->is_whole_text = true;
    }
    mpz_clears(total.patterns, total.sequences, NULL);
    return status;
}

static talus_status report_longest(talus_report *report,
                                   const talus_juggle_request *request, talus_ctx *ctx)
{
    talus_juggle_longest *longest = NULL;
    TALUS_TRY(talus_juggle_longest_new(&longest, &request->query, ctx));
    const bool is_complete = longest->period == longest->bound;
    const char *name = talus_juggle_request_name(report, request, false);
    if (!is_complete) {
        talus_report_answer(report, "The longest %s has a period from %u to %u.", name,
                            longest->period, longest->bound);
        talus_report_note(report,
                          "The effort ran out after %s steps. A larger effort goes "
                          "further.",
                          talus_count_format(longest->steps).text);
    } else if (longest->pattern) {
        talus_report_answer(report, "The longest %s has period %u.", name,
                            longest->period);
    } else {
        talus_report_answer(report, "There is no %s.", name);
    }
    talus_report_fact(report, "pattern",
                      !longest->pattern ? NULL
                      : is_complete     ? "One such"
                                        : "Longest found",
                      talus_text(longest->pattern));
    talus_report_fact(report, "period", NULL, talus_int(longest->period));
    talus_report_fact(report, "bound", NULL, talus_int(longest->bound));
    talus_report_fact(report, "complete", NULL, talus_bool(is_complete));
    talus_report_fact(report, "steps", NULL, talus_report_count(report, longest->steps));
    if (is_complete && longest->pattern) {
        talus_report_note(report, "It visits no state twice, and a search of the state "
                                  "graph ruled out any longer one.");
    }
    talus_juggle_longest_free(longest);
    return TALUS_OK;
}

static talus_status run_generate(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const bool counts = talus_arg_given(call, "count");
    const bool is_longest = talus_arg_given(call, "longest");
    if (counts + is_longest + talus_arg_given(call, "first") > 1) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "choose one of %s, %s and %s",
                          talus_arg_title(call, "count").text,
                          talus_arg_title(call, "longest").text,
                          talus_arg_title(call, "first").text);
    }
    talus_juggle_request request;
    TALUS_TRY(talus_juggle_arg_request(&request, report, call, ctx));
    return is_longest ? report_longest(report, &request, ctx)
           : counts   ? talus_juggle_report_count(report, &request, ctx)
                      : report_list(report, call, &request, ctx);
}

static const talus_param params[] = {
    {
        .name = "period",
        .help = "Beats in a pattern: a number, a range such as 1-6, or all",
        .type = TALUS_PARAM_TEXT,
        .value_name = "P",
    },
    {.name = "prime", .help = "Only patterns that visit no state twice"},
    {.name = "ground", .help = "Only patterns that pass through the ground state"},
    {.name = "excited", .help = "Only patterns that do not"},
    {
        .name = "with",
        .help = "Must contain this throw, or this run of throws; several between commas",
        .type = TALUS_PARAM_TEXT,
        .value_name = "THROWS",
        .repeated = true,
    },
    {
        .name = "without",
        .help = "Must not contain it",
        .type = TALUS_PARAM_TEXT,
        .value_name = "THROWS",
        .repeated = true,
    },
    {.name = "repeats", .help = "Include shorter patterns repeated, such as 333"},
    {.name = "count", .help = "Count the patterns without listing them"},
    {.name = "longest", .help = "Find a longest prime pattern"},
    {
        .name = "first",
        .help = "List only this many",
        .type = TALUS_PARAM_INT,
        .min = 1,
        .max = INT64_C(1000000000000000),
    },
    {
        .name = "effort",
        .help = "Stop a search after this many steps, and say how far it got",
        .type = TALUS_PARAM_INT,
        .default_text = "1e9",
        .min = 1,
        .max = INT64_C(1000000000000000),
    },
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_juggle_generate = {
    .name = "juggle generate",
    .summary = "List or count siteswaps, or find the longest prime",
    .details = "Each pattern comes once, on its own line, written from its least excited "
               "state. Without --max-throw a throw may be of any height.",
    .example = "talus juggle generate --balls 3 --max-throw 5 --period 3",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_juggle_graph_params,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_generate,
};
