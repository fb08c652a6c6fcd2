#include "commands/juggle/juggle.h"

#include "base/text.h"

static const char *in_words(talus_report *report, const talus_juggle_ways *ways)
{
    return ways->beats == 0 ? "nothing extra"
                            : talus_juggle_brief(&report->arena, ways->ways[0], 60);
}

static void report_ways(talus_report *report, const char *key,
                        const talus_juggle_ways *ways)
{
    static const talus_column columns[] = {{"throws", "Throws"}};
    talus_report_fact(report, talus_report_text(report, "beats_%s", key).text, NULL,
                      talus_int(ways->beats));
    talus_report_fact(report, talus_report_text(report, "more_%s", key).text, NULL,
                      talus_bool(ways->has_more));
    const talus_value title = talus_report_text(
        report, "%s shortest way%s %s, of %u beat%s", ways->has_more ? "Some" : "The",
        talus_plural(ways->way_count + ways->has_more), key, ways->beats,
        talus_plural(ways->beats));
    talus_report_table *table = talus_report_add_table(
        report, key, ways->beats ? title.text : NULL, columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < ways->way_count; i++) {
        talus_add_row(table, talus_text(ways->ways[i]));
    }
}

static talus_status run_transition(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const char *from = talus_arg_text(call, "from");
    const char *to = talus_arg_text(call, "to");
    talus_juggle_transition *found = NULL;
    TALUS_TRY(talus_juggle_transition_new(&found, from, to,
                                          (size_t)talus_arg_int(call, "most"), ctx));
    talus_report_answer(report, "From %s to %s throw %s, and to come back throw %s.",
                        talus_juggle_brief(&report->arena, from, 40),
                        talus_juggle_brief(&report->arena, to, 40),
                        in_words(report, &found->there), in_words(report, &found->back));
    talus_report_fact(report, "joined", "As one pattern", talus_text(found->joined));
    report_ways(report, "there", &found->there);
    report_ways(report, "back", &found->back);
    talus_juggle_plot_ladder(report, found->joined, &found->ladder, NULL, 0);
    talus_juggle_transition_free(found);
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "from",
        .help = "The first siteswap or trick",
        .type = TALUS_PARAM_TEXT,
        .positional = true,
        .required = true,
    },
    {
        .name = "to",
        .help = "The second, with as many objects",
        .type = TALUS_PARAM_TEXT,
        .positional = true,
        .required = true,
    },
    {
        .name = "most",
        .help = "List at most this many ways in each direction",
        .type = TALUS_PARAM_INT,
        .default_text = "10",
        .min = 1,
        .max = TALUS_JUGGLE_MAX_WAYS,
    },
};

const talus_command talus_command_juggle_transition = {
    .name = "juggle transition",
    .summary = "The shortest ways from one pattern to another, and back",
    .details =
        "A way leads from the end of one pattern, as it is written, to the start of "
        "the other.",
    .example = "talus juggle transition 3 51",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_transition,
};
