/* The one door, as a program that embeds talus uses it. */
#include <math.h>
#include <string.h>
#include <talus/run.h>

#include "support/shell.h"
#include "support/testing.h"

static json_t *reply_of(const talus_result *result)
{
    json_t *reply = json_loads(talus_result_reply(result, NULL), 0, NULL);
    assert_non_null(reply);
    return reply;
}

static void it_answers_as_the_command_does_and_renders_again(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_result *result = NULL;
    assert_ok(talus_run(&result,
                        "{\"command\": \"pigs solve\", \"arguments\": {\"goal\": 30, "
                        "\"rules\": \"pig\"}}",
                        NULL, &ctx),
              &ctx);
    assert_string_equal(
        talus_result_reply(result, NULL),
        talus_test_shell("talus pigs solve --goal 30 --rules pig --json")->out);
    assert_ok(talus_result_render(result, "{\"format\": \"svg\"}", &ctx), &ctx);
    assert_contains(talus_result_reply(result, NULL), "<svg");
    assert_int_equal(talus_result_render(result, "{\"table\": \"none\"}", &ctx),
                     TALUS_ERR_USAGE);
    assert_ok(talus_result_render(result, "{\"format\": \"text\"}", &ctx), &ctx);
    assert_contains(talus_result_reply(result, NULL), "the first player wins");
    talus_result_free(result);
}

static void typed_replies_mark_exact_numbers(void **state)
{
    (void)state;
    talus_ctx ctx = {0};
    talus_result *result = NULL;
    assert_ok(talus_run(&result,
                        "{\"command\": \"trees count\", \"arguments\": {\"size\": 3}, "
                        "\"format\": \"typed\"}",
                        NULL, &ctx),
              &ctx);
    json_t *reply = reply_of(result);
    assert_true(
        json_is_array(json_object_get(json_object_get(reply, "tables"), "sizes")));
    json_decref(reply);
    assert_ok(talus_result_render(result, "{\"format\": \"typed\", \"table\": \"sizes\"}",
                                  &ctx),
              &ctx);
    assert_contains(talus_result_reply(result, NULL), "{\"exact\": \"1\"}");
    talus_result_free(result);
}

static void a_refusal_names_its_field_and_no_option(void **state)
{
    (void)state;
    static const struct {
        const char *request;
        talus_status status;
        const char *field;
        const char *cause;
    } cases[] = {
        {"", TALUS_ERR_USAGE, NULL, "must be a JSON object"},
        {"{}", TALUS_ERR_USAGE, NULL, "needs a \"command\""},
        {"{\"command\": 3}", TALUS_ERR_USAGE, NULL, "must be a string"},
        {"{\"command\": \"pigs slove\"}", TALUS_ERR_USAGE, NULL, "did you mean"},
        {"{\"command\": \"zebra\"}", TALUS_ERR_USAGE, NULL, "no command"},
        {"{\"command\": \"serve\"}", TALUS_ERR_USAGE, NULL, "only on the command line"},
        {"{\"command\": \"toads solve\"}", TALUS_ERR_USAGE, "board",
         "\"board\" is missing"},
        {"{\"command\": \"pigs solve\", \"width\": 1}", TALUS_ERR_USAGE, NULL, "width"},
        {"{\"command\": \"pigs solve\", \"format\": \"pdf\"}", TALUS_ERR_USAGE, NULL,
         "format"},
        {"{\"command\": \"pigs solve\", \"arguments\": {\"goal\": 0}}", TALUS_ERR_LIMIT,
         "goal", "\"goal\" cannot be 0"},
        {"{\"command\": \"pigs solve\", \"arguments\": {\"file\": \"README.md\"}}",
         TALUS_ERR_USAGE, "file", "not its path"},
    };
    for (size_t i = 0; i < TALUS_COUNT(cases); i++) {
        talus_ctx ctx = {0};
        talus_result *result = NULL;
        assert_int_equal(talus_run(&result, cases[i].request, NULL, &ctx),
                         cases[i].status);
        json_t *reply = reply_of(result);
        assert_contains(talus_test_text(reply, "error"), cases[i].cause);
        assert_null(strstr(ctx.message, "--"));
        assert_string_equal(
            json_object_get(reply, "field") ? talus_test_text(reply, "field") : "",
            cases[i].field ? cases[i].field : "");
        json_decref(reply);
        talus_result_free(result);
    }
}

static void note_progress(void *fraction, const char *stage, double reached)
{
    (void)stage;
    *(double *)fraction = fmax(*(double *)fraction, reached);
}

static bool has_seen_progress(void *fraction)
{
    return *(double *)fraction > 0;
}

static void it_reports_progress_and_can_be_cancelled(void **state)
{
    (void)state;
    double fraction = 0;
    talus_ctx ctx = {.on_progress = note_progress,
                     .should_cancel = has_seen_progress,
                     .user = &fraction,
                     .threads = 1};
    talus_result *result = NULL;
    assert_int_equal(
        talus_run(&result,
                  "{\"command\": \"toads census\", \"arguments\": {\"length\": 16}}",
                  NULL, &ctx),
        TALUS_ERR_CANCELLED);
    assert_true(fraction > 0 && fraction < 1);
    talus_result_free(result);
}

static void files_and_size_are_as_the_caller_allows(void **state)
{
    (void)state;
    static const char request[] = "{\"command\": \"pigs expect\", \"arguments\": "
                                  "{\"file\": \"examples/class-tally.csv\"}}";
    talus_ctx ctx = {0};
    talus_result *result = NULL;
    talus_run_options options = {.size = sizeof options, .may_use_files = true};
    assert_ok(talus_run(&result, request, &options, &ctx), &ctx);
    talus_result_free(result);
    options.largest_reply = 100;
    assert_int_equal(talus_run(&result, request, &options, &ctx), TALUS_ERR_LIMIT);
    talus_result_free(result);

    char *for_a_page = talus_describe_commands(NULL);
    char *for_a_program = talus_describe_commands(&options);
    assert_null(strstr(for_a_page, "\"pigs play\""));
    assert_contains(for_a_program, "\"pigs play\"");
    talus_free(for_a_page);
    talus_free(for_a_program);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_answers_as_the_command_does_and_renders_again),
        cmocka_unit_test(typed_replies_mark_exact_numbers),
        cmocka_unit_test(a_refusal_names_its_field_and_no_option),
        cmocka_unit_test(it_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(files_and_size_are_as_the_caller_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
