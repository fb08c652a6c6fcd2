#include "commands/toads/census.h"

#include <stdlib.h>
#include <string.h>
#include <talus/cgt/toads.h>

#include "base/text.h"
#include "commands/cgt/cgt.h"
#include "report/chart.h"
#include "system/file.h"

enum {
    MOST_CHECKPOINT_BYTES = 1000000,
    FIRST_SLOW_LENGTH = 21 /* from here a run takes long enough to announce */
};

static const char *const outcomes[] = {"zero", "positive", "negative", "fuzzy", NULL};

static uint64_t count_of(const talus_toads_tally *tally, size_t outcome)
{
    const uint64_t counts[] = {tally->zero, tally->positive, tally->negative,
                               tally->fuzzy};
    return counts[outcome];
}

static uint64_t boards_in(const talus_toads_tally *tally)
{
    return tally->zero + tally->positive + tally->negative + tally->fuzzy;
}

typedef struct {
    const char *path; /* NULL for none */
    talus_toads_census *census;
} checkpoint;

static talus_status save(void *user, const talus_toads_census_part *part, talus_ctx *ctx)
{
    (void)part;
    const checkpoint *file = user;
    if (!file->path) {
        return TALUS_OK;
    }
    char *text = NULL;
    talus_status status = talus_toads_census_format(&text, file->census, ctx);
    TALUS_THEN(status, talus_file_replace(file->path, text, strlen(text), ctx));
    free(text);
    return status;
}

/* A file that is missing or empty starts the census afresh. */
static talus_status resume(const checkpoint *file, talus_call *call, talus_ctx *ctx)
{
    if (strcmp(file->path, "-") == 0) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "a checkpoint needs a file, not \"-\"");
    }
    if (!talus_file_exists(file->path)) {
        return TALUS_OK;
    }
    const unsigned length = file->census->length;
    talus_buffer text = {0};
    talus_status status = talus_file_read(&text, file->path, MOST_CHECKPOINT_BYTES, ctx);
    if (status == TALUS_OK && text.length > 0) {
        status = talus_toads_census_parse(file->census, text.bytes, text.length, ctx);
        if (status != TALUS_OK) {
            talus_place_message(ctx, "%s", file->path);
        } else if (file->census->length != length) {
            status = talus_fail(ctx, TALUS_ERR_INPUT,
                                "%.300s is the checkpoint of length %u; give length %u a "
                                "file of its own",
                                file->path, file->census->length, length);
        } else {
            talus_notice(call, "resuming from %s with %d%% counted", file->path,
                         (int)(100 * talus_toads_census_progress(file->census)));
        }
    }
    talus_buffer_clear(&text);
    return status;
}

static void draw_shares(talus_scene *scene, const talus_toads_census *census)
{
    static const struct {
        const char *name;
        size_t outcome;
    } series[] = {{"Positive (and so Negative)", 1}, {"Zero", 0}, {"Fuzzy", 3}};
    talus_chart chart = talus_chart_begin(
        scene,
        (talus_axis){.label = "Squares", .min = 0, .max = census->length, .whole = true},
        (talus_axis){.label = "Share of all boards", .max = 1, .percent = true});
    for (size_t i = 0; i < TALUS_COUNT(series); i++) {
        talus_xy points[TALUS_TOADS_CENSUS_MAX_LENGTH];
        for (unsigned n = 1; n <= census->length; n++) {
            const talus_toads_tally *tally = &census->lengths[n];
            points[n - 1] = (talus_xy){n, (double)count_of(tally, series[i].outcome) /
                                              (double)boards_in(tally)};
            talus_chart_dot(&chart, n, points[n - 1].y, talus_hue(i));
        }
        talus_chart_line(&chart, points, census->length,
                         (talus_pen){.stroke = talus_hue(i), .width = 2});
        talus_chart_legend(&chart, series[i].name, talus_hue(i));
    }
}

static void add_b_file(talus_report *report, const talus_toads_census *census,
                       size_t outcome)
{
    static const talus_column columns[] = {{"n", "n"}, {"term", "a(n)"}};
    talus_report_table *table =
        talus_report_add_table(report, "b_file", "B-file", columns, TALUS_COUNT(columns));
    table->is_whole_text = true;
    for (unsigned n = 1; n <= census->length; n++) {
        talus_add_row(table, talus_int(n),
                      talus_int((int64_t)count_of(&census->lengths[n], outcome)));
    }
}

static void add_counts(talus_report *report, const talus_toads_census *census)
{
    const talus_toads_tally *last = &census->lengths[census->length];
    talus_report_answer(
        report,
        "The %s boards of length %u are %s zero, %s positive, %s negative and %s fuzzy.",
        talus_count_format(boards_in(last)).text, census->length,
        talus_count_format(last->zero).text, talus_count_format(last->positive).text,
        talus_count_format(last->negative).text, talus_count_format(last->fuzzy).text);
    static const talus_column columns[] = {
        {"n", "Length"},          {"zero", "Zero"},   {"positive", "Positive"},
        {"negative", "Negative"}, {"fuzzy", "Fuzzy"},
    };
    talus_report_table *table = talus_report_add_table(
        report, "lengths", "Boards by outcome", columns, TALUS_COUNT(columns));
    for (unsigned n = 1; n <= census->length; n++) {
        const talus_toads_tally *tally = &census->lengths[n];
        talus_add_row(table, talus_int(n), talus_int((int64_t)tally->zero),
                      talus_int((int64_t)tally->positive),
                      talus_int((int64_t)tally->negative),
                      talus_int((int64_t)tally->fuzzy));
    }
    talus_report_note(report, "The counts are exact. Toads win a positive board, Frogs a "
                              "negative one, the first player a fuzzy one and the second "
                              "player a zero one.");
    draw_shares(talus_report_plot(report, "shares", "Toads and Frogs boards by outcome"),
                census);
}

static void report_plan(talus_report *report, unsigned length, uint64_t bytes,
                        unsigned threads)
{
    talus_report_answer(report, "Length %u needs %s of memory on %u thread%s.", length,
                        talus_bytes_format((double)bytes).text, threads,
                        talus_plural(threads));
    talus_report_fact(report, "memory_bytes", NULL, talus_int((int64_t)bytes));
    talus_report_fact(report, "threads", NULL, talus_int(threads));
}

static talus_status take_census(checkpoint *file, talus_report *report, talus_call *call,
                                talus_census_counter count, talus_ctx *ctx)
{
    const unsigned length = file->census->length;
    uint64_t bytes = 0;
    unsigned threads = 0;
    talus_status status = talus_toads_census_plan(&bytes, &threads, length, ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "length", status);
    }
    if (talus_arg_given(call, "plan")) {
        report_plan(report, length, bytes, threads);
        return TALUS_OK;
    }
    if (length >= FIRST_SLOW_LENGTH) {
        talus_notice(call, "length %u needs %s of memory on %u thread%s", length,
                     talus_bytes_format((double)bytes).text, threads,
                     talus_plural(threads));
    }
    /* Saved at once, so that a file that cannot be written costs no work. */
    status = save(file, NULL, ctx);
    const talus_toads_census_hooks hooks = {.on_counted = save, .user = file};
    return status == TALUS_OK ? count(file->census, &hooks, ctx) : status;
}

static talus_status take_misere_census(talus_toads_census *census, talus_report *report,
                                       talus_call *call, talus_ctx *ctx)
{
    if (talus_arg_given(call, "checkpoint")) {
        return talus_blame(
            call, "checkpoint",
            talus_fail(ctx, TALUS_ERR_USAGE,
                       "a misere census is one short pass, with no checkpoint"));
    }
    if (talus_arg_given(call, "plan") && census->length <= TALUS_CGT_MAX_MISERE_CENSUS) {
        report_plan(report, census->length, talus_cgt_misere_toads_bytes(census->length),
                    1);
        return TALUS_OK;
    }
    uint64_t counts[TALUS_CGT_MAX_MISERE_CENSUS + 1][4];
    TALUS_TRY(talus_blame(call, "length",
                          talus_cgt_misere_toads_census(counts, census->length, ctx)));
    for (unsigned n = 1; n <= census->length; n++) {
        census->lengths[n] =
            (talus_toads_tally){.zero = counts[n][TALUS_CGT_ZERO],
                                .positive = counts[n][TALUS_CGT_POSITIVE],
                                .negative = counts[n][TALUS_CGT_NEGATIVE],
                                .fuzzy = counts[n][TALUS_CGT_FUZZY]};
    }
    talus_report_note(report, "Play is misere: whoever cannot move wins.");
    return TALUS_OK;
}

talus_status talus_census_answer(talus_report *report, talus_call *call,
                                 talus_census_counter count, talus_ctx *ctx)
{
    talus_toads_census census;
    checkpoint file = {.path = talus_arg_text(call, "checkpoint"), .census = &census};
    const bool only_plans = talus_arg_given(call, "plan");
    talus_status status =
        talus_toads_census_init(&census, (unsigned)talus_arg_int(call, "length"), ctx);
    const bool is_misere = talus_arg_given(call, "misere");
    if (status == TALUS_OK && is_misere) {
        status = take_misere_census(&census, report, call, ctx);
    } else if (status == TALUS_OK && file.path) {
        status = resume(&file, call, ctx);
    }
    if (status == TALUS_OK && !is_misere &&
        (only_plans || talus_toads_census_progress(&census) < 1)) {
        status = take_census(&file, report, call, count, ctx);
    }
    if (status != TALUS_OK || only_plans) {
        return status;
    }
    if (talus_arg_given(call, "b-file")) {
        add_b_file(report, &census, talus_arg_choice(call, "b-file"));
    }
    add_counts(report, &census);
    return TALUS_OK;
}

static talus_status run_census(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    return talus_census_answer(report, call, talus_toads_census_run, ctx);
}

static const talus_param params[] = {
    {
        .name = "length",
        .help = "Count the boards of every length up to this",
        .type = TALUS_PARAM_INT,
        .value_name = "N",
        .min = 1,
        .max = TALUS_TOADS_CENSUS_MAX_LENGTH,
        .positional = true,
        .required = true,
    },
    {
        .name = "b-file",
        .help = "Print only this outcome's counts, as an OEIS b-file",
        .type = TALUS_PARAM_CHOICE,
        .choices = outcomes,
    },
    {
        .name = "checkpoint",
        .help = "Save the work in this file as it goes, and resume from it",
        .type = TALUS_PARAM_PATH,
        .value_name = "FILE",
    },
    {.name = "plan", .help = "Only state the memory needed", .type = TALUS_PARAM_FLAG},
    TALUS_CGT_MISERE_PARAM,
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_toads_census = {
    .name = "toads census",
    .summary = "Count all boards up to a length by who wins",
    .details = "Each further square takes three times as long. To use several machines, "
               "run: mpirun -n 4 talus-mpi toads census N",
    .example = "talus toads census 16",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_census,
};
