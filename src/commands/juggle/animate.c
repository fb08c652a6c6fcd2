#include "commands/juggle/juggle.h"

#include <math.h>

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

static void apply_options(talus_juggle_look *look, talus_report *report,
                          const talus_call *call, unsigned balls)
{
    talus_juggle_prop *props = talus_arena_copy(&report->arena, look->props,
                                                TALUS_JUGGLE_MAX_BALLS * sizeof *props);
    for (unsigned i = 0; props && i < balls && talus_arg_given(call, "prop"); i++) {
        props[i].kind = (talus_juggle_prop_kind)talus_arg_choice(call, "prop");
    }
    look->props = props ? props : look->props;
    look->turn =
        talus_arg_given(call, "turn") ? talus_arg_real(call, "turn") : look->turn;
    look->tilt =
        talus_arg_given(call, "tilt") ? talus_arg_real(call, "tilt") : look->tilt;
    if (talus_arg_given(call, "slowdown")) {
        look->slowdown = talus_arg_real(call, "slowdown");
    }
}

static bool walks(const talus_juggle_show *show)
{
    talus_juggle_ball balls[TALUS_JUGGLE_MAX_BALLS];
    talus_juggle_figure first[TALUS_JUGGLE_MAX_JUGGLERS];
    talus_juggle_figure later[TALUS_JUGGLE_MAX_JUGGLERS];
    (void)talus_juggle_show_pose(balls, first, show, 0);
    (void)talus_juggle_show_pose(balls, later, show, 0.37 * show->seconds);
    return hypot(first->feet->x - later->feet->x, first->feet->y - later->feet->y) > 1;
}

/* From the side, a club shows its spin and no passer hides another. */
static void choose_view(talus_juggle_look *look, const talus_call *call,
                        const talus_juggle_show *show)
{
    const bool has_passers = show->ladder.jugglers > 1;
    const talus_juggle_prop_kind kind = look->props[0].kind;
    const bool spins =
        show->balls > 0 && (kind == TALUS_JUGGLE_CLUB || kind == TALUS_JUGGLE_RING);
    if (!look->has_view && !talus_arg_given(call, "turn")) {
        look->turn = show->ladder.jugglers == 3 ? -22 : has_passers ? 35 : spins ? 50 : 0;
    }
    if (!look->has_view && !talus_arg_given(call, "tilt")) {
        look->tilt = show->ladder.jugglers > 2                         ? 22
                     : has_passers || look->has_bounces || walks(show) ? 12
                                                                       : 0;
    }
}

static void describe(talus_report *report, const talus_juggle_staging *staging,
                     const char *title)
{
    static const char *const kinds[] = {"ball", "club", "ring", "square"};
    const talus_juggle_show *show = staging->show;
    const talus_juggle_look *look = &staging->look;
    const double seconds = show->seconds * look->slowdown;
    const char *kind = kinds[show->balls > 0 ? look->props[0].kind : 0];
    for (unsigned i = 1; i < show->balls; i++) {
        kind = look->props[i].kind == look->props[0].kind ? kind : "object";
    }
    const char *beats =
        show->ladder.throw_count == 0
            ? ""
            : talus_arena_printf(&report->arena, "%u beat%s and ", show->ladder.beats,
                                 talus_plural(show->ladder.beats));
    talus_report_answer(report, "%s: %u %s%s, in a loop of %s%.1f seconds.", title,
                        show->balls, kind, talus_plural(show->balls), beats, seconds);
    talus_report_fact(report, "objects", NULL, talus_int(show->balls));
    talus_report_fact(report, "jugglers", NULL, talus_int(show->ladder.jugglers));
    talus_report_fact(report, "beats", NULL, talus_int(show->ladder.beats));
    talus_report_fact(report, "seconds", NULL, talus_real(seconds));
    talus_report_fact(report, "turn", NULL, talus_real(look->turn));
    talus_report_fact(report, "tilt", NULL, talus_real(look->tilt));
}

static talus_status run_animate(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const talus_juggle_pace pace = {
        .beats_a_second = talus_arg_real(call, "bps"),
        .dwell = talus_arg_real(call, "dwell"),
        .beats_each = (unsigned)talus_arg_int(call, "beats"),
    };
    const char *text = NULL;
    talus_juggle_show *show = NULL;
    TALUS_TRY(talus_juggle_arg_pattern(&text, report, call, ctx));
    TALUS_TRY(
        talus_blame(call, "pattern", talus_juggle_show_new(&show, text, pace, ctx)));
    talus_report_keep(report, show, release_show);
    if (report->arena.failed) {
        return talus_fail_memory(ctx, "the performance");
    }
    const bool wants_ladder = talus_arg_given(call, "ladder");
    talus_juggle_staging staging = {show, wants_ladder && show->ladder.throw_count > 0,
                                    *talus_juggle_show_look(show),
                                    report->plot_width > 0};
    if (staging.with_ladder && show->ladder.beats > TALUS_JUGGLE_LADDER_BEATS) {
        talus_set_message(ctx, "a ladder may have %d beats, and this loop has %u",
                          TALUS_JUGGLE_LADDER_BEATS, show->ladder.beats);
        return talus_blame(call, "ladder", TALUS_ERR_LIMIT);
    }
    apply_options(&staging.look, report, call, show->balls);
    choose_view(&staging.look, call, show);
    const char *title = talus_juggle_brief(&report->arena, show->title, 200);
    describe(report, &staging, title);
    talus_report_plot_later(report, "animation", title, talus_juggle_draw_show,
                            talus_arena_copy(&report->arena, &staging, sizeof staging));
    report_acts(report, show);
    if (wants_ladder && !staging.with_ladder) {
        talus_report_note(report,
                          "A pattern in JML has no beats, and so no ladder diagram.");
    }
    if (*show->ignored) {
        talus_report_note(report, "Not used in this picture: %s.", show->ignored);
        talus_notice(call, "not used in this picture: %s", show->ignored);
    }
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "prop",
        .help = "What is juggled; by default what the pattern says, or balls",
        .type = TALUS_PARAM_CHOICE,
        .choices = (const char *const[]){"ball", "club", "ring", "square", NULL},
    },
    {
        .name = "turn",
        .help = "Watch from this many degrees round from the front",
        .type = TALUS_PARAM_REAL,
        .value_name = "DEGREES",
        .min = -360,
        .max = 360,
    },
    {
        .name = "tilt",
        .help = "Watch from this many degrees above level",
        .type = TALUS_PARAM_REAL,
        .value_name = "DEGREES",
        .min = -90,
        .max = 90,
    },
    {.name = "ladder", .help = "Draw the ladder diagram under the juggler"},
    {
        .name = "bps",
        .help = "Beats a second; by default to suit the pattern",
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
               "ending in .svg or .gif. talus juggle tricks lists the names. "
               "A routine is several patterns between commas.",
    .example = "talus juggle animate 'Cascade, MM, BM, RR' --plot routine.svg",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .shared = &talus_juggle_pattern_params,
    .format = TALUS_FORMAT_SVG,
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_animate,
};
