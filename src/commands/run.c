#include <talus/run.h>

#include <stdlib.h>
#include <string.h>

#include "commands/json_arguments.h"
#include "commands/save.h"
#include "commands/table.h"
#include "render/escape.h"
#include "system/machine.h"

enum {
    NARROWEST_PLOT = 200,
    WIDEST_PLOT = 4000
};

struct talus_result {
    talus_run_options options;
    talus_console console;
    talus_report report;
    talus_call call;
    bool has_report;
    talus_buffer reply;
};

static const char no_memory[] = "{\"error\": \"no memory for the answer\"}\n";

static void say(void *state, talus_tone tone, const char *text)
{
    (void)tone;
    const talus_run_options *options = state;
    if (options->say) {
        options->say(options->user, text);
    }
}

/* What a notice tells a terminal, such as the seed, is in the report too. */
static void drop_notice(void *state, const char *text)
{
    (void)state;
    (void)text;
}

static const char *ask(void *state, const char *prompt)
{
    const talus_run_options *options = state;
    return options->ask ? options->ask(options->user, prompt) : NULL;
}

static talus_status read_request(json_t **request, const char *text, talus_ctx *ctx)
{
    if (strlen(text) > TALUS_RUN_MAX_REQUEST) {
        return talus_fail(ctx, TALUS_ERR_LIMIT, "a request may have at most %s",
                          talus_bytes_format(TALUS_RUN_MAX_REQUEST).text);
    }
    json_error_t error;
    *request = json_loads(text, 0, &error);
    if (!json_is_object(*request)) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "the request must be a JSON object%s%s",
                          *request ? "" : ": ", *request ? "" : error.text);
    }
    static const char *const texts[] = {"command", "format", "table", "figure"};
    for (size_t i = 0; i < TALUS_COUNT(texts); i++) {
        const json_t *value = json_object_get(*request, texts[i]);
        if (value && !json_is_null(value) && !json_is_string(value)) {
            return talus_fail(ctx, TALUS_ERR_USAGE,
                              "the request's \"%s\" must be a string", texts[i]);
        }
    }
    return TALUS_OK;
}

static const char *member(const json_t *request, const char *key)
{
    return json_string_value(json_object_get(request, key));
}

static talus_status read_output(talus_render_options *output, const json_t *request,
                                talus_ctx *ctx)
{
    *output = (talus_render_options){.table = member(request, "table"),
                                     .figure = member(request, "figure")};
    return talus_format_parse(&output->format, member(request, "format"), ctx);
}

static talus_status read_width(talus_report *report, const json_t *width, talus_ctx *ctx)
{
    report->plot_width = json_number_value(width);
    if (width && !json_is_null(width) &&
        !(report->plot_width >= NARROWEST_PLOT && report->plot_width <= WIDEST_PLOT)) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "the width must be from %d to %d pixels",
                          NARROWEST_PLOT, WIDEST_PLOT);
    }
    return TALUS_OK;
}

static talus_status gather(void *state, const char *bytes, size_t size, talus_ctx *ctx)
{
    talus_result *result = state;
    const size_t largest = result->options.largest_reply;
    if (largest > 0 && result->reply.length + size > largest) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the answer is larger than %s limit of %s; the command line "
                          "has no such limit",
                          result->options.may_use_files ? "this program's" : "the page's",
                          talus_bytes_format((double)largest).text);
    }
    /* The buffer doubles, and the caller will copy it. */
    TALUS_TRY(talus_check_memory(4.0 * (double)(result->reply.length + size),
                                 "the answer", ctx));
    talus_buffer_add(&result->reply, bytes, size);
    return result->reply.failed ? talus_fail_memory(ctx, "the answer") : TALUS_OK;
}

static talus_status render(talus_result *result, const talus_render_options *output,
                           talus_ctx *ctx)
{
    talus_buffer_clear(&result->reply);
    talus_writer writer = {.send = gather, .target = result};
    const talus_status status = talus_render(&writer, &result->report, output, ctx);
    talus_buffer_clear(&writer.buffer);
    return status;
}

static talus_status run_request(talus_result *result, json_t *request, talus_ctx *ctx)
{
    talus_call *call = &result->call;
    const char *name = member(request, "command");
    json_t *arguments = json_object_get(request, "arguments");
    if (!name || (arguments && !json_is_object(arguments))) {
        return talus_fail(
            ctx, TALUS_ERR_USAGE,
            "a request needs a \"command\", and its \"arguments\" as an object");
    }
    talus_render_options output;
    TALUS_TRY(talus_find_offered(&call->command, name, call->may_use_paths, ctx));
    TALUS_TRY(read_output(&output, request, ctx));
    TALUS_TRY(read_width(&result->report, json_object_get(request, "width"), ctx));
    TALUS_TRY(talus_give_json_arguments(call, arguments, ctx));
    TALUS_TRY(talus_call_complete(call, ctx));
    TALUS_TRY(talus_call_run(call, ctx));
    TALUS_TRY(talus_save_exports(call, ctx));
    result->has_report = true;
    return render(result, &output, ctx);
}

/* Returns `status`, and if it is a failure makes that the reply. */
static talus_status conclude(talus_result *result, talus_status status,
                             const talus_ctx *ctx)
{
    if (status != TALUS_OK) {
        talus_buffer *reply = &result->reply;
        talus_buffer_clear(reply);
        talus_buffer_add_text(reply, "{\"error\": ");
        talus_add_json_string(reply, ctx->message);
        if (result->call.blamed && !result->has_report) {
            talus_buffer_add_text(reply, ", \"field\": ");
            talus_add_json_string(reply, result->call.blamed);
        }
        talus_buffer_add_text(reply, "}\n");
    }
    return status;
}

talus_status talus_run(talus_result **result, const char *request,
                       const talus_run_options *options, talus_ctx *ctx)
{
    talus_result *made = *result = calloc(1, sizeof *made);
    if (!made) {
        return talus_fail_memory(ctx, "the answer");
    }
    if (options) {
        /* Fields that an older caller does not know stay zero. */
        memcpy(&made->options, options,
               options->size < sizeof *options ? options->size : sizeof *options);
    }
    made->console = (talus_console){
        .notice = drop_notice, .say = say, .ask = ask, .state = &made->options};
    made->call = (talus_call){.report = &made->report,
                              .console = &made->console,
                              .may_use_paths = made->options.may_use_files};
    const unsigned threads = ctx->threads;
    void *locale = talus_plain_locale_enter();
    json_t *parsed = NULL;
    talus_status status = read_request(&parsed, request, ctx);
    TALUS_THEN(status, run_request(made, parsed, ctx));
    json_decref(parsed);
    talus_plain_locale_leave(locale);
    ctx->threads = threads;
    return conclude(made, status, ctx);
}

const char *talus_result_reply(const talus_result *result, size_t *size)
{
    const bool is_lost = !result || result->reply.failed;
    if (size) {
        *size = is_lost ? strlen(no_memory) : result->reply.length;
    }
    return is_lost ? no_memory : talus_buffer_text(&result->reply);
}

talus_status talus_result_render(talus_result *result, const char *request,
                                 talus_ctx *ctx)
{
    if (!result || !result->has_report) {
        return talus_fail(ctx, TALUS_ERR_USAGE,
                          "a run that failed has no report to render");
    }
    void *locale = talus_plain_locale_enter();
    json_t *parsed = NULL;
    talus_render_options output;
    talus_status status = read_request(&parsed, request, ctx);
    TALUS_THEN(status, read_output(&output, parsed, ctx));
    TALUS_THEN(status, render(result, &output, ctx));
    json_decref(parsed);
    talus_plain_locale_leave(locale);
    return conclude(result, status, ctx);
}

void talus_result_free(talus_result *result)
{
    if (result) {
        talus_report_clear(&result->report);
        talus_buffer_clear(&result->reply);
        free(result);
    }
}

uint64_t talus_available_memory(void)
{
    return talus_machine_memory();
}
