#include "commands/juggle/juggle.h"

#include "base/text.h"

static void release_show(void *show)
{
    talus_juggle_show_free(show);
}

static void report_acts(talus_report *report, const talus_juggle_show *show)
{
    static const talus_column columns[] = {
        {"beat", "Beat"}, {"name", "Trick"}, {"pattern", "Siteswap"}, {"beats", "Beats"}};
    talus_report_table *table =
        talus_report_add_table(report, "acts", show->act_count > 1 ? "The routine" : NULL,
                               columns, TALUS_COUNT(columns));
    for (size_t i = 0; i < show->act_count; i++) {
        const talus_juggle_act *act = &show->acts[i];
        talus_add_row(table, talus_int(act->first_beat + 1),
                      talus_text(act->name ? act->name : "Transition"),
                      talus_text(act->pattern), talus_int(act->beats));
    }
}

static talus_status run_animate(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_juggle_pace pace = {
        .beats_a_second = talus_arg_real(call, "bps"),
        .dwell = talus_arg_real(call, "dwell"),
        .beats_each = (unsigned)talus_arg_int(call, "beats"),
    };
    talus_juggle_show *show = NULL;
    const talus_status status =
        talus_juggle_show_new(&show, talus_arg_text(call, "pattern"), pace, ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "pattern", status);
    }
    const talus_juggle_staging staging = {show, talus_arg_given(call, "ladder"),
                                          talus_arg_real(call, "slowdown")};
    if (staging.with_ladder && show->ladder.beats > TALUS_JUGGLE_LADDER_BEATS) {
        talus_set_message(ctx, "a ladder may have %d beats, and this loop has %u",
                          TALUS_JUGGLE_LADDER_BEATS, show->ladder.beats);
        talus_juggle_show_free(show);
        return talus_blame(call, "ladder", TALUS_ERR_LIMIT);
    }
    const char *title = talus_juggle_brief(&report->arena, show->title, 200);
    talus_report_answer(report, "%s: %u ball%s, in a loop of %u beat%s and %.1f seconds.",
                        title, show->balls, talus_plural(show->balls), show->ladder.beats,
                        talus_plural(show->ladder.beats),
                        show->seconds * staging.slowdown);
    talus_report_fact(report, "objects", NULL, talus_int(show->balls));
    talus_report_fact(report, "jugglers", NULL, talus_int(show->ladder.jugglers));
    talus_report_fact(report, "beats", NULL, talus_int(show->ladder.beats));
    talus_report_fact(report, "seconds", NULL,
                      talus_real(show->seconds * staging.slowdown));
    talus_report_plot_later(report, "animation", title, talus_juggle_draw_show,
                            talus_arena_copy(&report->arena, &staging, sizeof staging));
    report_acts(report, show);
    if (*show->ignored) {
        talus_report_note(report, "Not used in this picture: %s.", show->ignored);
        talus_notice(call, "not used in this picture: %s", show->ignored);
    }
    talus_report_keep(report, show, release_show);
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "pattern",
        .help = "A siteswap, a trick, a pattern=...;hands=... string, or several between "
                "commas",
        .type = TALUS_PARAM_TEXT,
        .positional = true,
        .required = true,
        .joined = true,
    },
    {.name = "ladder", .help = "Draw the ladder diagram under the juggler"},
    {
        .name = "bps",
        .help = "Beats a second, from 0.5; by default to suit the pattern",
        .type = TALUS_PARAM_REAL,
        .max = 20,
    },
    {
        .name = "dwell",
        .help = "Beats from a catch to the next throw, from 0.05 to 1.95; usually 1.3",
        .type = TALUS_PARAM_REAL,
        .max = 2,
    },
    {
        .name = "slowdown",
        .help = "Play it this many times slower than life",
        .type = TALUS_PARAM_REAL,
        .default_text = "1",
        .min = 1,
        .max = 20,
    },
    {
        .name = "beats",
        .help = "In a routine, play each trick for at least this many beats",
        .type = TALUS_PARAM_INT,
        .default_text = "12",
        .min = 1,
        .max = TALUS_JUGGLE_MAX_SHOW_BEATS,
    },
};

const talus_command talus_command_juggle_animate = {
    .name = "juggle animate",
    .summary = "A looping animation of a pattern, a trick or a routine",
    .details = "The picture goes to standard output as SVG, or with --plot to a file "
               "ending in .svg or .gif. talus juggle tricks lists the names.",
    .example = "talus juggle animate 'Cascade, MM, BM, RR' --plot routine.svg",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .format = TALUS_FORMAT_SVG,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_animate,
};
