#include "serve/http.h"

#include <microhttpd.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "render/escape.h"
#include "serve/routes.h"
#include "system/machine.h"
#include "system/network.h"

enum {
    MOST_CONNECTIONS = 4000,
    IDLE_SECONDS = 40,
    THREAD_STACK_BYTES = 1 << 20,
    MOST_BODY_BYTES_AT_ONCE = 200000000,
    ORDINARY_BODY_BYTES = 50000, /* always taken: MOST_CONNECTIONS of them are no more */
    LONGEST_UPLOAD_SECONDS = 120
};

/* A handout that the page opens inherits this, and carries its own styles. */
static const char page_policy[] =
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "style-src 'self' 'unsafe-inline'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/* Handouts and plots carry their own styles, and may do nothing else. */
static const char document_policy[] =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

typedef struct {
    talus_exchange exchange;
    const talus_route *route;
    talus_buffer body;
    size_t discarded;
    double began;
} request;

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static const char *query(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

static bool is_within_rate(talus_server *server, struct MHD_Connection *connection,
                           talus_rate rate)
{
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    char client[TALUS_NETWORK_NAME_SIZE] = "";
    if (info) {
        talus_network_name(client, info->client_addr);
    }
    return talus_rates_allow(&server->rates, client, rate, talus_machine_seconds());
}

static bool is_own_origin(const char *origin, const char *host)
{
    return strncmp(origin, "http://", 7) == 0 &&
           talus_text_equal_folded(origin + 7, host);
}

static void refuse_size(request *asked)
{
    talus_reply_error(
        &asked->exchange.reply, TALUS_HTTP_TOO_LARGE, NULL,
        "the request is larger than the limit of %s",
        talus_bytes_format((double)talus_route_body_limit(asked->route)).text);
}

/* Everything that can be refused from the headers alone. */
static void admit(request *asked, struct MHD_Connection *connection, const char *method)
{
    talus_exchange *exchange = &asked->exchange;
    const char *origin = header(connection, "Origin");
    const char *length = header(connection, "Content-Length");
    if (!exchange->host ||
        !talus_address_answers_to(&exchange->server->address, exchange->host)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_FORBIDDEN, NULL,
                          "the Host header does not name this server");
        return;
    }
    if (origin && !is_own_origin(origin, exchange->host)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_FORBIDDEN, NULL,
                          "the Origin header names another site");
        return;
    }
    asked->route = talus_route_find(exchange, method);
    if (!asked->route) {
        return;
    }
    if (!is_within_rate(exchange->server, connection, asked->route->rate)) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_TOO_MANY, NULL,
                          "too many requests; wait a moment and try again");
    } else if (length &&
               strtoull(length, NULL, 10) > talus_route_body_limit(asked->route)) {
        refuse_size(asked);
    }
}

static request *begin(talus_server *server, struct MHD_Connection *connection,
                      const char *path)
{
    request *asked = calloc(1, sizeof *asked);
    if (!asked) {
        return NULL;
    }
    const char *credentials = header(connection, "Authorization");
    const bool has_key = credentials && strncmp(credentials, "Bearer ", 7) == 0;
    asked->began = talus_machine_seconds();
    asked->exchange = (talus_exchange){
        .server = server,
        .path = path,
        .host = header(connection, "Host"),
        .key = has_key ? credentials + 7 : "",
        .format = query(connection, "format"),
        .table = query(connection, "table"),
        .figure = query(connection, "figure"),
        .width = query(connection, "width"),
        .pass = query(connection, "pass"),
        .after = query(connection, "after"),
    };
    return asked;
}

/* The library cannot reply in mid-body, so a refused body is read on, up to a point. */
static bool receive(request *asked, const char *bytes, size_t size)
{
    talus_exchange *exchange = &asked->exchange;
    if (talus_machine_seconds() > asked->began + LONGEST_UPLOAD_SECONDS) {
        return false;
    }
    if (!exchange->reply.status &&
        asked->body.length + size > talus_route_body_limit(asked->route)) {
        refuse_size(asked);
    }
    if (!exchange->reply.status && asked->body.length + size > ORDINARY_BODY_BYTES &&
        exchange->server->body_bytes > MOST_BODY_BYTES_AT_ONCE) {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BUSY, NULL,
                          "the server is busy with other uploads; try again");
    }
    if (exchange->reply.status) {
        asked->discarded += size;
        return asked->discarded <= TALUS_LARGE_BODY;
    }
    const size_t before = asked->body.length;
    talus_buffer_add(&asked->body, bytes, size);
    exchange->server->body_bytes += asked->body.length - before;
    return !asked->body.failed;
}

static void answer(request *asked)
{
    talus_exchange *exchange = &asked->exchange;
    json_error_t error = {0};
    exchange->input = asked->body.length
                          ? json_loadb(asked->body.bytes, asked->body.length,
                                       JSON_REJECT_DUPLICATES, &error)
                          : json_object();
    if (json_is_object(exchange->input)) {
        talus_route_answer(asked->route, exchange);
    } else {
        talus_reply_error(&exchange->reply, TALUS_HTTP_BAD_REQUEST, NULL,
                          "the body must be one JSON object%s%s",
                          error.text[0] ? ": " : "", error.text);
    }
}

/* Someone who followed a link gets a sentence, where a program gets JSON. */
static void word_error_for_people(talus_reply *reply)
{
    const unsigned status = reply->status;
    json_t *error = json_loads(talus_buffer_text(&reply->body), 0, NULL);
    const char *cause = talus_row_text(error, "error");
    talus_buffer *page = talus_reply_begin(reply, TALUS_TYPE_HTML);
    talus_buffer_add_text(
        page,
        "<!DOCTYPE html><html lang=\"en\"><title>talus</title>"
        "<meta name=\"viewport\" content=\"width=device-width\">"
        "<p style=\"font:1.3rem system-ui;margin:2rem\">There is nothing to show: ");
    talus_add_markup(page, cause);
    talus_buffer_add_text(page, ".</p></html>\n");
    reply->status = status;
    json_decref(error);
}

static enum MHD_Result send_reply(struct MHD_Connection *connection, talus_reply *reply)
{
    const char *accepted = header(connection, "Accept");
    if (talus_reply_is_error(reply) && accepted &&
        strncmp(accepted, "text/html,", 10) == 0) {
        word_error_for_people(reply);
    }
    struct MHD_Response *response =
        reply->body.failed
            ? NULL
            : MHD_create_response_from_buffer(reply->body.length, reply->body.bytes,
                                              MHD_RESPMEM_MUST_COPY);
    if (!response) {
        return MHD_NO;
    }
    MHD_add_response_header(response, "Content-Type", reply->type);
    MHD_add_response_header(response, "Content-Security-Policy",
                            reply->is_the_page ? page_policy : document_policy);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    MHD_add_response_header(response, "Cache-Control",
                            reply->is_the_page ? "no-cache" : "no-store");
    if (reply->status == TALUS_HTTP_TOO_MANY || reply->status == TALUS_HTTP_BUSY) {
        MHD_add_response_header(response, "Retry-After", "2");
    }
    if (reply->download_name) {
        char disposition[96];
        snprintf(disposition, sizeof disposition, "attachment; filename=\"%s\"",
                 reply->download_name);
        MHD_add_response_header(response, "Content-Disposition", disposition);
    }
    const enum MHD_Result result =
        MHD_queue_response(connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

/* Called once for the headers, then for each piece of the body, then once with no piece.
 */
static enum MHD_Result handle(void *server, struct MHD_Connection *connection,
                              const char *path, const char *method, const char *version,
                              const char *bytes, size_t *size, void **state)
{
    (void)version;
    request *asked = *state;
    if (!asked) {
        *state = asked = begin(server, connection, path);
        if (!asked) {
            return MHD_NO;
        }
        admit(asked, connection, method);
        talus_reply *reply = &asked->exchange.reply;
        return reply->status == TALUS_HTTP_TOO_LARGE ? send_reply(connection, reply)
                                                     : MHD_YES;
    }
    if (*size > 0) {
        const bool goes_on = receive(asked, bytes, *size);
        *size = 0;
        return goes_on ? MHD_YES : MHD_NO;
    }
    if (!asked->exchange.reply.status) {
        answer(asked);
    }
    return send_reply(connection, &asked->exchange.reply);
}

static void finish(void *unused, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason)
{
    (void)unused;
    (void)connection;
    (void)reason;
    request *asked = *state;
    if (asked) {
        asked->exchange.server->body_bytes -= asked->body.length;
        json_decref(asked->exchange.input);
        json_decref(asked->exchange.pending);
        json_decref(asked->exchange.findings);
        talus_buffer_clear(&asked->exchange.reply.body);
        talus_buffer_clear(&asked->body);
        free(asked);
        *state = NULL;
    }
}

struct MHD_Daemon *talus_http_start(talus_server *server)
{
    json_object_seed(0); /* before there are threads to race for it */
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, server->address.socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, MOST_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {MHD_OPTION_THREAD_STACK_SIZE, THREAD_STACK_BYTES, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    return MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_AUTO_INTERNAL_THREAD |
                                MHD_USE_ITC,
                            0, NULL, NULL, handle, server, MHD_OPTION_ARRAY, options,
                            MHD_OPTION_NOTIFY_COMPLETED, finish, NULL, MHD_OPTION_END);
}

void talus_http_stop(struct MHD_Daemon *daemon)
{
    MHD_stop_daemon(daemon);
}
