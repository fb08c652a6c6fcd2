/* The report of `juggle generate --count`. */
#include "commands/juggle/juggle.h"

#include <math.h>

#include "base/text.h"
#include "math/integers.h"
#include "report/chart.h"

/* The counts of each period, as a table and as the data of a plot. */
typedef struct {
    talus_report_table *table;
    talus_xy *bars;
    size_t count;
} breakdown;

static void add_period(breakdown *parts, unsigned period, talus_value count,
                       double height)
{
    talus_add_row(parts->table, talus_int(period), count);
    if (parts->bars) {
        parts->bars[parts->count++] = (talus_xy){period, fmin(height, 1e300)};
    }
}

static void add_periods(breakdown *parts, talus_report *report,
                        const talus_juggle_count *count, unsigned period)
{
    if (period > 0) {
        add_period(parts, period, talus_report_big(report, count->patterns),
                   exp(talus_integer_log(count->patterns)));
        return;
    }
    parts->bars = talus_arena_allocate(&report->arena, count->longest, sizeof(talus_xy));
    for (unsigned beats = 1; beats <= count->longest; beats++) {
        if (count->by_period[beats] > 0) {
            add_period(parts, beats, talus_report_count(report, count->by_period[beats]),
                       (double)count->by_period[beats]);
        }
    }
}

static void plot_periods(talus_report *report, const breakdown *parts, bool is_complete)
{
    talus_axis x = {.label = "Period", .max = 2, .whole = true};
    talus_axis y = {.label = "Patterns", .min = 0.5, .max = 10, .logarithmic = true};
    for (size_t i = 0; i < parts->count; i++) {
        x.max = fmax(x.max, parts->bars[i].x + 1);
        y.max = fmax(y.max, parts->bars[i].y * 2);
    }
    const talus_chart chart = talus_chart_begin(
        talus_report_plot(report, "periods",
                          is_complete ? "Patterns of each period"
                                      : "Patterns of each period, found so far"),
        x, y);
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->bars[i].y > 0) {
            talus_chart_bar(&chart, parts->bars[i].x, 0.8, parts->bars[i].y, TALUS_BLUE);
        }
    }
}

static breakdown begin_breakdown(talus_report *report,
                                 const talus_juggle_request *request)
{
    static const talus_column columns[] = {{"period", "Period"}, {"count", "Patterns"}};
    const bool has_several =
        request->query.period == 0 || request->last_period > request->query.period;
    return (breakdown){
        .table =
            talus_report_add_table(report, "periods", has_several ? "By period" : NULL,
                                   columns, TALUS_COUNT(columns)),
        .bars =
            talus_arena_allocate(&report->arena, request->last_period, sizeof(talus_xy)),
    };
}

talus_status talus_juggle_count_request(talus_juggle_count *total, talus_report *details,
                                        talus_juggle_request request, talus_ctx *ctx)
{
    breakdown parts = details ? begin_breakdown(details, &request) : (breakdown){0};
    const uint64_t effort = request.query.effort;
    do {
        request.query.effort = total->steps < effort ? effort - total->steps : 1;
        talus_juggle_count *count = NULL;
        TALUS_TRY(talus_juggle_count_new(&count, &request.query, ctx));
        mpz_add(total->patterns, total->patterns, count->patterns);
        mpz_add(total->sequences, total->sequences, count->sequences);
        total->complete = count->complete;
        total->method = count->method;
        total->steps += count->steps;
        if (details) {
            add_periods(&parts, details, count, request.query.period);
        }
        talus_juggle_count_free(count);
    } while (total->complete && talus_juggle_next_period(&request));
    if (details) {
        plot_periods(details, &parts, total->complete);
    }
    return TALUS_OK;
}

static const char *with_commas(talus_report *report, const mpz_t number)
{
    const char *digits = talus_report_big(report, number).text;
    uint64_t word = 0;
    if (mpz_sizeinbase(number, 2) > 64) {
        return digits;
    }
    mpz_export(&word, NULL, 1, sizeof word, 0, 0, number);
    return talus_arena_text(&report->arena, talus_count_format(word).text);
}

void talus_juggle_report_total(talus_report *report, const talus_juggle_request *request,
                               const talus_juggle_count *total)
{
    const bool is_one = mpz_cmp_ui(total->patterns, 1) == 0;
    const char *amount =
        talus_arena_printf(&report->arena, "%s%s", total->complete ? "" : "at least ",
                           with_commas(report, total->patterns));
    const bool is_unknown = !total->complete && mpz_sgn(total->patterns) == 0;
    talus_report_answer(
        report,
        "There %s %s %s. Rotations count once, and shorter repeats such as "
        "333 are %s.",
        is_one ? "is" : "are", is_unknown ? "an unknown number of" : amount,
        talus_juggle_request_name(report, request, !is_one),
        request->query.repeats ? "included" : "left out");
    const talus_value found = talus_report_big(report, total->patterns);
    talus_report_fact(report, "count", NULL, total->complete ? found : talus_none());
    talus_report_fact(report, "at_least", NULL, found);
    talus_report_fact(report, "complete", NULL, talus_bool(total->complete));
    talus_report_fact(report, "repeats", NULL, talus_bool(request->query.repeats));
}

talus_status talus_juggle_report_count(talus_report *report,
                                       const talus_juggle_request *request,
                                       talus_ctx *ctx)
{
    static const char *const methods[] = {"formula", "transfer matrix", "search"};
    talus_juggle_count total = {0};
    mpz_inits(total.patterns, total.sequences, NULL);
    const talus_status status = talus_juggle_count_request(&total, report, *request, ctx);
    if (status == TALUS_OK) {
        talus_juggle_report_total(report, request, &total);
        talus_report_fact(
            report, "sequences", total.complete ? "With rotations apart" : NULL,
            total.complete ? talus_report_big(report, total.sequences) : talus_none());
        talus_report_fact(report, "method",
                          total.complete ? "Exact, by" : "Unfinished, by",
                          talus_text(methods[total.method]));
        talus_report_fact(report, "steps", NULL, talus_report_count(report, total.steps));
    }
    if (status == TALUS_OK && !total.complete) {
        talus_report_note(report,
                          "The effort ran out after %s steps, so every count is a lower "
                          "bound. A larger effort goes further.",
                          talus_count_format(total.steps).text);
    }
    mpz_clears(total.patterns, total.sequences, NULL);
    return status;
}
