#include "serve/job.h"

#include <stdlib.h>
#include <talus/run.h>

#include "base/decimal.h"
#include "commands/table.h"

enum {
    LARGEST_ANSWER = 16000000
};

static const char *member(const json_t *job, const char *key)
{
    return json_string_value(json_object_get(job, key));
}

static talus_format format_of(const json_t *job)
{
    talus_format format = TALUS_FORMAT_JSON;
    talus_ctx ctx = {0};
    return talus_format_parse(&format, member(job, "format"), &ctx) == TALUS_OK
               ? format
               : TALUS_FORMAT_JSON;
}

json_t *talus_job_new(talus_exchange *exchange, const char *group, const char *verb,
                      json_t *arguments)
{
    double width = 0;
    json_t *job = json_pack(
        "{s:s++, s:o, s:s?, s:s?, s:s?, s:o?}", "command", group, *verb ? " " : "", verb,
        "arguments", arguments, "format", exchange->format, "table", exchange->table,
        "figure", exchange->figure, "width",
        !exchange->width
            ? NULL
            : json_real(talus_decimal_parse(&width, exchange->width) ? width : 0));
    talus_ctx ctx = {0};
    const talus_command *command = NULL;
    talus_format format = TALUS_FORMAT_JSON;
    if (!job) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BAD_REQUEST, NULL,
                          "the query is not UTF-8");
    } else if (talus_find_offered(&command, member(job, "command"), false, &ctx) !=
               TALUS_OK) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_NOT_FOUND, NULL, "%s",
                          ctx.message);
    } else if (talus_format_parse(&format, exchange->format, &ctx) != TALUS_OK) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BAD_REQUEST, NULL, "%s",
                          ctx.message);
    } else {
        return job;
    }
    json_decref(job);
    return NULL;
}

bool talus_job_is_whole(const json_t *job)
{
    return member(job, "command") != NULL;
}

const char *talus_job_type(const json_t *job)
{
    return talus_format_media_type(format_of(job));
}

static void refuse(talus_reply *reply, const json_t *job, talus_status status,
                   const char *reason)
{
    /* To the page a refusal is an answer to show, not a request that went wrong. */
    const unsigned code = format_of(job) == TALUS_FORMAT_VIEW ? TALUS_HTTP_OK
                          : status == TALUS_ERR_USAGE         ? TALUS_HTTP_BAD_REQUEST
                                                              : TALUS_HTTP_REFUSED;
    json_t *error = json_loads(reason, 0, NULL);
    if (member(job, "field")) {
        json_object_set(error, "field", json_object_get(job, "field"));
    }
    if (status == TALUS_ERR_CANCELLED) {
        json_object_set_new(error, "error",
                            json_string("this takes longer than the page allows; the "
                                        "command line has no such limit"));
    }
    talus_reply_json(reply, code, error);
}

void talus_job_run(talus_reply *reply, const json_t *job, talus_ctx *ctx)
{
    const talus_run_options options = {.size = sizeof options,
                                       .largest_reply = LARGEST_ANSWER};
    ctx->threads = 1; /* the other cores belong to other people's requests */
    char *request = json_dumps(job, JSON_COMPACT);
    talus_result *result = NULL;
    const talus_status status =
        request ? talus_run(&result, request, &options, ctx) : TALUS_ERR_MEMORY;
    size_t size = 0;
    const char *bytes = talus_result_reply(result, &size);
    if (status == TALUS_OK) {
        talus_buffer_add(talus_reply_begin(reply, talus_job_type(job)), bytes, size);
    } else {
        refuse(reply, job, status, bytes);
    }
    talus_result_free(result);
    free(request);
}
