#include "commands/cgt/cgt.h"

#include <inttypes.h>
#include <math.h>

#include "base/text.h"
#include "report/chart.h"

enum {
    MOST_DOTS = 3000,
    MOST_LISTED = 240,
    ROW_LENGTH = 20
};

typedef struct {
    talus_cgt_heaps *heaps;
    talus_cgt_period period;
    uint64_t known; /* the heaps below this tell all that was found */
} heap_game;

static void release_heaps(void *heaps)
{
    talus_cgt_heaps_free(heaps);
}

static talus_status stream_values(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const heap_game *game = state;
    talus_status status = TALUS_OK;
    for (uint64_t heap = 0; heap < game->known && status == TALUS_OK; heap++) {
        status = talus_sink_row(sink, ctx, talus_int((int64_t)heap),
                                talus_int(talus_cgt_heaps_value(game->heaps, heap)));
    }
    return status;
}

static talus_status draw_values(talus_scene *scene, void *state, talus_ctx *ctx)
{
    (void)ctx;
    const heap_game *game = state;
    const uint64_t wanted = game->known + 2 * game->period.period;
    const uint64_t count = wanted < MOST_DOTS ? wanted : MOST_DOTS;
    double highest = 1;
    for (uint64_t heap = 0; heap < count; heap++) {
        highest = fmax(highest, talus_cgt_heaps_value(game->heaps, heap));
    }
    talus_chart chart = talus_chart_begin(
        scene, (talus_axis){.label = "Heap", .max = (double)count, .whole = true},
        (talus_axis){
            .label = "Grundy value", .min = -0.5, .max = highest + 0.5, .whole = true});
    if (game->period.period) {
        talus_chart_legend(&chart, "Before the period", TALUS_ORANGE);
        talus_chart_legend(&chart, "Repeating for ever", TALUS_BLUE);
    }
    for (uint64_t heap = 0; heap < count; heap++) {
        const bool repeats = game->period.period && heap >= game->period.start;
        talus_scene_circle(scene,
                           talus_chart_place(&chart, (double)heap,
                                             talus_cgt_heaps_value(game->heaps, heap)),
                           count > 300 ? 1.5 : 3,
                           (talus_pen){.fill = repeats ? TALUS_BLUE : TALUS_ORANGE});
    }
    return TALUS_OK;
}

/* Rows as long as the period, if it is short, show the repeat as columns. */
static void list_values(talus_report *report, const heap_game *game)
{
    const uint64_t period = game->period.period;
    const uint64_t row = period > 0 && period <= ROW_LENGTH ? period : ROW_LENGTH;
    const uint64_t count = game->known < MOST_LISTED ? game->known : MOST_LISTED;
    talus_buffer text = {0};
    for (uint64_t heap = 0; heap < count; heap++) {
        if (heap % row == 0) {
            talus_buffer_printf(&text, "%s%5" PRIu64 ":", heap ? "\n" : "", heap);
        }
        talus_buffer_printf(&text, " %2d", (int)talus_cgt_heaps_value(game->heaps, heap));
    }
    talus_report_heading(report, "Grundy values of heaps 0 to %" PRIu64, count - 1);
    talus_report_listing(report, "%s", talus_buffer_text(&text));
    report->arena.failed |= text.failed;
    talus_buffer_clear(&text);
}

static void report_proof(talus_report *report, const heap_game *game)
{
    const talus_cgt_period *period = &game->period;
    const char *name = talus_cgt_heaps_name(game->heaps);
    if (!period->period) {
        talus_report_answer(
            report, "No period of %.60s is proved by its first %s heap%s.", name,
            talus_count_format(period->computed).text, talus_plural(period->computed));
        talus_report_note(report, "It may still have one: a higher limit looks further.");
        return;
    }
    talus_report_answer(
        report, "The Grundy values of %.60s have period %s from heap %s on.", name,
        talus_count_format(period->period).text, talus_count_format(period->start).text);
    talus_report_note(
        report,
        "This is proved: G(n + %" PRIu64 ") = G(n) was checked for %" PRIu64
        " <= n < %" PRIu64 ", %s.",
        period->period, period->start, period->checked,
        period->splits ? "which is enough by the periodicity theorem of Guy and Smith"
                       : "and each value depends on no more heaps before it than that");
}

static talus_status run_period(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    talus_cgt_heaps *heaps = NULL;
    talus_status status = talus_cgt_heaps_new(&heaps, talus_arg_text(call, "rules"), ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "rules", status);
    }
    talus_report_keep(report, heaps, release_heaps);
    heap_game *game = talus_arena_allocate(&report->arena, 1, sizeof *game);
    if (!game || report->arena.failed) {
        return talus_fail_memory(ctx, "the report");
    }
    game->heaps = heaps;
    TALUS_TRY(talus_cgt_heaps_prove(&game->period, heaps,
                                    (uint64_t)talus_arg_int(call, "limit"), ctx));
    const talus_cgt_period *period = &game->period;
    const bool is_proved = period->period > 0;
    game->known = is_proved ? period->start + period->period : period->computed;
    talus_report_fact(report, "rules", NULL, talus_text(talus_cgt_heaps_name(heaps)));
    talus_report_fact(report, "proved", NULL, talus_bool(is_proved));
    talus_report_fact(report, "period", NULL,
                      is_proved ? talus_int((int64_t)period->period) : talus_none());
    talus_report_fact(report, "start", NULL,
                      is_proved ? talus_int((int64_t)period->start) : talus_none());
    talus_report_fact(report, "computed", NULL, talus_int((int64_t)period->computed));
    report_proof(report, game);
    list_values(report, game);
    static const talus_column columns[] = {{"heap", "Heap"}, {"grundy", "Grundy value"}};
    talus_report_table *table =
        talus_report_add_table(report, "values", NULL, columns, TALUS_COUNT(columns));
    table->stream = stream_values;
    table->state = game;
    talus_report_plot_later(report, "values",
                            talus_arena_printf(&report->arena, "Grundy values of %.40s",
                                               talus_cgt_heaps_name(heaps)),
                            draw_values, game);
    return TALUS_OK;
}

static const talus_param params[] = {
    {
        .name = "rules",
        .help = "An octal code such as 0.77, or what may be taken, such as 1,3,4",
        .type = TALUS_PARAM_TEXT,
        .value_name = "RULES",
        .positional = true,
        .required = true,
        .joined = true,
    },
    {
        .name = "limit",
        .help = "Work out at most this many heaps",
        .type = TALUS_PARAM_INT,
        .default_text = "32768",
        .value_name = "N",
        .min = 1,
        .max = TALUS_CGT_MAX_HEAPS,
    },
};

const talus_command talus_command_cgt_period = {
    .name = "cgt period",
    .summary = "Grundy values of an octal or subtraction game, with their period proved",
    .example = "talus cgt period 0.77",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_period,
};
