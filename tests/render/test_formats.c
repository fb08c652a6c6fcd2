/* One report in every format. The expected text is written out from the conventions. */
#include "render/render.h"

#include <jansson.h>

#include "report/chart.h"
#include "support/shell.h"
#include "support/testing.h"

static const char awkward[] = "=<b>\"a,b\"\033\xff";

static talus_status count_to_three(talus_row_sink *sink, void *state, talus_ctx *ctx)
{
    (void)state;
    talus_status status = TALUS_OK;
    for (int n = 1; n <= 3 && status == TALUS_OK; n++) {
        status = talus_sink_row(sink, ctx, talus_int(n), talus_numeral("-1/2"));
    }
    return status;
}

static int fill_report(void **state)
{
    static talus_report report;
    static const talus_column teams[] = {
        {"name", "Team"}, {"id", NULL}, {"share", "Share"}};
    static const talus_column steps[] = {{"n", "n"}, {"value", "Value"}};
    talus_report_answer(&report, "Stop at %d.", 21);
    talus_report_fact(&report, "third", "A third", talus_real(1.0 / 3));
    talus_report_fact(&report, "unknown", NULL, talus_real(NAN));
    talus_report_fact(&report, "big", "Big", talus_report_count(&report, UINT64_MAX));
    talus_report_table *table =
        talus_report_add_table(&report, "teams", "Teams", teams, 3);
    talus_add_row(table, talus_text(awkward), talus_int(-7), talus_percent(1e-9, 1));
    talus_add_row(table, talus_text("é"), talus_int(8), talus_percent(0.25, 1));
    table = talus_report_add_table(&report, "steps", "Steps", steps, 2);
    table->stream = count_to_three;
    table->on_request = true;
    talus_report_note(&report, "A note.");
    talus_chart chart =
        talus_chart_begin(talus_report_plot(&report, "plot", awkward),
                          (talus_axis){.max = 0}, (talus_axis){.max = NAN});
    talus_chart_dot(&chart, INFINITY, 0, TALUS_BLUE);
    *state = &report;
    return 0;
}

static int clear_report(void **state)
{
    talus_report_clear(*state);
    return 0;
}

static const char *rendered(talus_report *report, talus_format format, const char *table)
{
    talus_ctx ctx = {0};
    talus_writer out = {0};
    const talus_render_options options = {.format = format, .table = table};
    assert_ok(talus_render(&out, report, &options, &ctx), &ctx);
    const char *text = talus_arena_text(&report->arena, talus_buffer_text(&out.buffer));
    talus_buffer_clear(&out.buffer);
    return text;
}

static void text_is_rounded_aligned_and_printable(void **state)
{
    assert_string_equal(rendered(*state, TALUS_FORMAT_TEXT, NULL),
                        "Stop at 21.\n\n"
                        "  A third  0.333333\n"
                        "  Big      18446744073709551615\n\n"
                        "Teams\n"
                        "  Team         Share\n"
                        "  =<b>\"a,b\" ?  <0.1%\n"
                        "  é            25.0%\n\n"
                        "A note.\n");
}

static void json_keeps_full_precision(void **state)
{
    json_t *json = json_loads(rendered(*state, TALUS_FORMAT_JSON, NULL), 0, NULL);
    assert_near(talus_test_number(json, "third"), 1.0 / 3, 0);
    assert_true(json_is_null(json_object_get(json, "unknown")));
    assert_string_equal(talus_test_text(json, "big"), "18446744073709551615");
    assert_near(talus_test_number(talus_test_row(json, "teams", 0), "id"), -7, 0);
    assert_null(json_object_get(json, "steps"));
    json_decref(json);

    json = json_loads(rendered(*state, TALUS_FORMAT_VIEW, "steps"), 0, NULL);
    assert_string_equal(talus_test_text(talus_test_row(json, "items", 0), "kind"),
                        "table");
    const json_t *last = talus_test_row(json_object_get(json, "data"), "steps", 2);
    assert_string_equal(talus_test_text(last, "value"), "-1/2");
    json_decref(json);
}

static void csv_disarms_formulas_and_leaves_numbers(void **state)
{
    assert_string_equal(rendered(*state, TALUS_FORMAT_CSV, NULL),
                        "name,id,share\n\"'=<b>\"\"a,b\"\" ?\",-7,1e-09\né,8,0.25\n");
    assert_string_equal(rendered(*state, TALUS_FORMAT_CSV, "steps"),
                        "n,value\n1,-1/2\n2,-1/2\n3,-1/2\n");
    assert_contains(rendered(*state, TALUS_FORMAT_CSV, "facts"), "\nunknown,\n");
}

static void markup_holds_users_text_as_text(void **state)
{
    static const talus_format formats[] = {TALUS_FORMAT_HTML, TALUS_FORMAT_SVG};
    for (size_t i = 0; i < TALUS_COUNT(formats); i++) {
        const char *markup = rendered(*state, formats[i], NULL);
        assert_contains(markup, "=&#60;b&#62;&#34;a,b&#34; ?");
        assert_null(strstr(markup, "<b>"));
        assert_null(strstr(markup, "nan"));
        assert_null(strstr(markup, "inf"));
    }
}

static void a_missing_table_and_a_cancelled_stream_are_failures(void **state)
{
    talus_writer out = {0};
    talus_ctx ctx = {.should_cancel = talus_test_always_cancel};
    assert_int_equal(
        talus_render(&out, *state, &(talus_render_options){.table = "x"}, &ctx),
        TALUS_ERR_USAGE);
    assert_contains(ctx.message, "teams, steps");
    assert_int_equal(
        talus_render(&out, *state, &(talus_render_options){.table = "steps"}, &ctx),
        TALUS_ERR_CANCELLED);
    talus_buffer_clear(&out.buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_rounded_aligned_and_printable),
        cmocka_unit_test(json_keeps_full_precision),
        cmocka_unit_test(csv_disarms_formulas_and_leaves_numbers),
        cmocka_unit_test(markup_holds_users_text_as_text),
        cmocka_unit_test(a_missing_table_and_a_cancelled_stream_are_failures),
    };
    return cmocka_run_group_tests(tests, fill_report, clear_report);
}
