#include "serve/job.h"

#include <string.h>

#include "commands/call.h"
#include "commands/table.h"
#include "serve/arguments.h"

enum {
    LARGEST_ANSWER = 16000000
};

static const struct {
    const char *name;
    const char *type;
} formats[] = {
    [TALUS_FORMAT_TEXT] = {"text", "text/plain; charset=utf-8"},
    [TALUS_FORMAT_JSON] = {"json", TALUS_TYPE_JSON},
    [TALUS_FORMAT_CSV] = {"csv", TALUS_TYPE_CSV},
    [TALUS_FORMAT_HTML] = {"html", TALUS_TYPE_HTML},
    [TALUS_FORMAT_VIEW] = {"view", TALUS_TYPE_JSON},
    [TALUS_FORMAT_SVG] = {"svg", TALUS_TYPE_SVG},
};

static const char *member(const json_t *job, const char *key)
{
    return json_string_value(json_object_get(job, key));
}

static talus_format format_of(const json_t *job)
{
    return (talus_format)json_integer_value(json_object_get(job, "format"));
}

static talus_status find_command(const talus_command **command, const char *group_name,
                                 const char *verb, talus_ctx *ctx)
{
    const talus_group *group = NULL;
    talus_status status = talus_find_group(&group, group_name, ctx);
    TALUS_THEN(status, talus_find_command(command, group, verb, ctx));
    if (status == TALUS_OK && !((*command)->offered_on & TALUS_ON_WEB)) {
        return talus_fail(ctx, TALUS_ERR_USAGE, "%s runs only on the command line",
                          (*command)->name);
    }
    return status;
}

json_t *talus_job_new(talus_exchange *exchange, const char *group, const char *verb,
                      json_t *arguments)
{
    const char *wanted = exchange->format ? exchange->format : "json";
    size_t format = 0;
    while (format < TALUS_COUNT(formats) && strcmp(wanted, formats[format].name) != 0) {
        format++;
    }
    json_t *job = json_pack("{s:s, s:s, s:o, s:i, s:s?, s:s?}", "group", group, "verb",
                            verb, "arguments", arguments, "format", (int)format, "table",
                            exchange->table, "figure", exchange->figure);
    talus_ctx ctx = {0};
    const talus_command *command = NULL;
    if (find_command(&command, group, verb, &ctx) != TALUS_OK) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, NULL, "%s",
                          ctx.message);
    } else if (format == TALUS_COUNT(formats)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BAD_REQUEST, NULL,
                          "the format must be json, csv, text, svg, html or view");
    } else if (!job) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BAD_REQUEST, NULL,
                          "the query is not UTF-8");
    } else {
        return job;
    }
    json_decref(job);
    return NULL;
}

bool talus_job_is_whole(const json_t *job)
{
    return member(job, "group") && member(job, "verb") &&
           format_of(job) < TALUS_COUNT(formats);
}

const char *talus_job_type(const json_t *job)
{
    return formats[format_of(job)].type;
}

static talus_status gather(void *body, const char *bytes, size_t size, talus_ctx *ctx)
{
    talus_buffer *gathered = body;
    if (gathered->length + size > LARGEST_ANSWER) {
        return talus_fail(ctx, TALUS_ERR_LIMIT,
                          "the answer is larger than the page's limit of %s; the command "
                          "line has no such limit",
                          talus_bytes_format(LARGEST_ANSWER).text);
    }
    talus_buffer_add(gathered, bytes, size);
    return gathered->failed ? talus_fail_memory(ctx, "the answer") : TALUS_OK;
}

static talus_status run_call(talus_reply *reply, talus_call *call, const json_t *job,
                             talus_ctx *ctx)
{
    talus_status status =
        find_command(&call->command, member(job, "group"), member(job, "verb"), ctx);
    TALUS_THEN(status,
               talus_give_json_arguments(call, json_object_get(job, "arguments"), ctx));
    TALUS_THEN(status, talus_call_complete(call, ctx));
    if (status == TALUS_OK) {
        ctx->threads = 1; /* the other cores belong to other people's requests */
        status = talus_call_run(call, ctx);
    }
    if (status == TALUS_OK) {
        const talus_render_options options = {.format = format_of(job),
                                              .table = member(job, "table"),
                                              .figure = member(job, "figure")};
        talus_writer writer = {.send = gather,
                               .target = talus_reply_begin(reply, talus_job_type(job))};
        status = talus_render(&writer, call->report, &options, ctx);
        talus_buffer_clear(&writer.buffer);
    }
    return status;
}

void talus_job_run(talus_reply *reply, const json_t *job, talus_ctx *ctx)
{
    talus_report report = {0};
    talus_call call = {.report = &report};
    const talus_status status = run_call(reply, &call, job, ctx);
    if (status != TALUS_OK) {
        /* To the page a refusal is an answer to show, not a request that went wrong. */
        const unsigned code = format_of(job) == TALUS_FORMAT_VIEW ? TALUS_HTTP_OK
                              : status == TALUS_ERR_USAGE         ? TALUS_HTTP_BAD_REQUEST
                                                                  : TALUS_HTTP_REFUSED;
        const char *field = member(job, "field");
        talus_reply_error(
            reply, code, field ? field : call.blamed, "%s",
            status == TALUS_ERR_CANCELLED
                ? "this takes longer than the page allows; the command line "
                  "has no such limit"
                : ctx->message);
    }
    talus_report_clear(&report);
}
