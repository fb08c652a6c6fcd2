#include "commands/trees/trees.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/big.h"
#include "base/text.h"
#include "report/chart.h"

enum {
    LARGEST_ALIGNED = 100, /* rows are stored up to this size, and streamed beyond */
    MOST_POINTS = 200,
    MOST_DIGITS_IN_ANSWER = 40
};

/* In the order of the columns after n. */
static const talus_trees_outcome column_outcomes[] = {
    TALUS_TREES_ANY, TALUS_TREES_ZERO, TALUS_TREES_POSITIVE, TALUS_TREES_NEGATIVE,
    TALUS_TREES_FUZZY};

typedef struct {
    talus_trees_counts *counts;
    size_t first;
    size_t last;
    talus_trees_outcome outcome; /* the only column after n, unless it is ANY */
} count_rows;

static size_t outcome_count(const count_rows *rows)
{
    return rows->outcome == TALUS_TREES_ANY ? TALUS_COUNT(column_outcomes) : 1;
}

static void release_counts(void *counts)
{
    talus_trees_counts_free(counts);
}

static talus_status send_rows(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    const count_rows *rows = state;
    const size_t room = rows->last + 3; /* a node adds less than one digit */
    char *digits = malloc(TALUS_COUNT(column_outcomes) * room);
    talus_status status = digits ? TALUS_OK : talus_fail_memory(ctx, "the counts");
    mpz_t count;
    mpz_init(count);
    for (size_t n = rows->first; n <= rows->last && status == TALUS_OK; n++) {
        talus_value cells[1 + TALUS_COUNT(column_outcomes)] = {talus_int((int64_t)n)};
        for (size_t i = 0; i < outcome_count(rows) && status == TALUS_OK; i++) {
            status = talus_trees_counts_get(
                count, rows->counts, n, i == 0 ? rows->outcome : column_outcomes[i], ctx);
            cells[i + 1] = column_outcomes[i] == TALUS_TREES_NEGATIVE
                               ? cells[i] /* the mirror images of the positive games */
                               : talus_numeral(mpz_get_str(digits + i * room, 10, count));
        }
        TALUS_THEN(status, talus_sink_cells(sink, cells, 1 + outcome_count(rows), ctx));
    }
    mpz_clear(count);
    free(digits);
    return status;
}

typedef struct {
    talus_row_sink sink;
    talus_report_table *table;
} storing_sink;

static talus_status store_row(talus_row_sink *sink, const talus_value *cells,
                              talus_ctx *ctx)
{
    (void)ctx;
    talus_add_cells(((storing_sink *)sink)->table, cells, sink->column_count);
    return TALUS_OK;
}

static talus_status find_share(double *share, const count_rows *rows, size_t n,
                               talus_trees_outcome outcome, talus_ctx *ctx)
{
    mpq_t fraction;
    mpq_init(fraction);
    talus_status status =
        talus_trees_counts_get(mpq_numref(fraction), rows->counts, n, outcome, ctx);
    TALUS_THEN(status, talus_trees_counts_get(mpq_denref(fraction), rows->counts, n,
                                              TALUS_TREES_ANY, ctx));
    *share = mpq_get_d(fraction);
    mpq_clear(fraction);
    return status;
}

static talus_status draw_shares(talus_scene *scene, void *state, talus_ctx *ctx)
{
    const count_rows *rows = state;
    static const talus_trees_outcome outcomes[] = {TALUS_TREES_ZERO, TALUS_TREES_POSITIVE,
                                                   TALUS_TREES_FUZZY};
    static const char *const names[] = {"zero", "positive, and likewise negative",
                                        "fuzzy"};
    talus_xy points[TALUS_COUNT(outcomes)][MOST_POINTS];
    const size_t span = rows->last - rows->first;
    const size_t count = span < MOST_POINTS ? span + 1 : MOST_POINTS;
    double highest = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t n = rows->first + (count > 1 ? i * span / (count - 1) : 0);
        for (size_t j = 0; j < TALUS_COUNT(outcomes); j++) {
            points[j][i].x = (double)n;
            TALUS_TRY(find_share(&points[j][i].y, rows, n, outcomes[j], ctx));
            highest = fmax(highest, points[j][i].y);
        }
    }
    talus_chart chart = talus_chart_begin(
        scene,
        (talus_axis){"Size", (double)rows->first, (double)rows->last, .whole = true},
        (talus_axis){"Share of games", 0, fmin(1, highest * 1.2), .percent = true});
    for (size_t j = 0; j < TALUS_COUNT(outcomes); j++) {
        const talus_colour colour = talus_trees_outcome_colour(outcomes[j]);
        talus_chart_line(&chart, points[j], count, (talus_pen){.stroke = colour});
        for (size_t i = 0; count <= 40 && i < count; i++) {
            talus_chart_dot(&chart, points[j][i].x, points[j][i].y, colour);
        }
        talus_chart_legend(&chart, names[j], colour);
    }
    return TALUS_OK;
}

static talus_status report_total(talus_report *report, const count_rows *rows,
                                 unsigned level, talus_ctx *ctx)
{
    mpz_t total;
    mpz_init(total);
    const talus_status status =
        talus_trees_counts_get(total, rows->counts, rows->last, rows->outcome, ctx);
    const bool is_one = mpz_cmp_ui(total, 1) == 0;
    const char *games = talus_trees_family_name(
        report, (talus_trees_family){rows->last, level, rows->outcome}, !is_one);
    const char *digits = talus_report_big(report, total).text;
    if (strlen(digits) > MOST_DIGITS_IN_ANSWER) {
        talus_report_answer(report, "The number of %s has %s digits, and starts %.12s.",
                            games, talus_count_format(strlen(digits)).text, digits);
    } else {
        talus_report_answer(report, "There %s %s %s.", is_one ? "is" : "are",
                            talus_big_fits_u64(total)
                                ? talus_count_format(talus_big_get_u64(total)).text
                                : digits,
                            games);
    }
    mpz_clear(total);
    return status;
}

static talus_report_table *add_table(talus_report *report, const count_rows *rows)
{
    talus_column columns[] = {{"n", "n"},
                              {"all", "All"},
                              {"zero", "Zero"},
                              {"positive", "Positive"},
                              {"negative", "Negative"},
                              {"fuzzy", "Fuzzy"}};
    for (size_t i = 1; i < TALUS_COUNT(column_outcomes); i++) {
        if (column_outcomes[i] == rows->outcome) {
            columns[1] = columns[1 + i];
        }
    }
    return talus_report_add_table(report, "sizes", "Exact counts by size", columns,
                                  1 + outcome_count(rows));
}

static talus_status run_count(talus_report *report, talus_call *call, talus_ctx *ctx)
{
    const unsigned level = (unsigned)talus_arg_int(call, "level");
    count_rows *rows = talus_arena_allocate(&report->arena, 1, sizeof *rows);
    if (!rows) {
        return talus_fail_memory(ctx, "the counts");
    }
    rows->first = (size_t)talus_arg_int(call, "from");
    rows->last = (size_t)talus_arg_int(call, "size");
    rows->outcome = (talus_trees_outcome)talus_arg_choice(call, "outcome");
    if (rows->first > rows->last) {
        return talus_blame(call, "from",
                           talus_fail(ctx, TALUS_ERR_INPUT, "%s %zu is past the size %zu",
                                      talus_arg_title(call, "from").text, rows->first,
                                      rows->last));
    }
    talus_status status = talus_trees_counts_new(&rows->counts, rows->last, level, ctx);
    if (status != TALUS_OK) {
        return talus_blame(call, "size", status);
    }
    talus_report_keep(report, rows->counts, release_counts);
    status = report_total(report, rows, level, ctx);
    talus_report_fact(report, "level", NULL, talus_int(level));
    talus_report_table *table = add_table(report, rows);
    if (rows->last > LARGEST_ALIGNED) {
        table->stream = send_rows;
        table->state = rows;
    } else if (status == TALUS_OK) {
        storing_sink store = {{store_row, 1 + outcome_count(rows)}, table};
        status = send_rows(&store.sink, rows, ctx);
    }
    talus_report_plot_later(report, "shares", "Outcomes by size", draw_shares, rows);
    return status;
}

static const talus_param params[] = {
    TALUS_TREES_SIZE_PARAM("Count every size up to this many nodes"),
    TALUS_TREES_LEVEL_PARAM,
    TALUS_TREES_OUTCOME_PARAM,
    {
        .name = "from",
        .help = "Leave out smaller sizes",
        .type = TALUS_PARAM_INT,
        .default_text = "1",
        .min = 1,
        .max = 1000000,
    },
    TALUS_THREADS_PARAM,
};

const talus_command talus_command_trees_count = {
    .name = "trees count",
    .summary = "Exact numbers of games by size and outcome",
    .example = "talus trees count 10 --level 2",
    .params = params,
    .param_count = TALUS_COUNT(params),
    .offered_on = TALUS_ON_CLI | TALUS_ON_WEB,
    .run = run_count,
};
