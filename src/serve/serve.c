#include "serve/serve.h"

#include <stdlib.h>

#include "base/context.h"
#include "serve/http.h"
#include "system/terminal.h"

static void announce(talus_call *call, const talus_server *server)
{
    const talus_address *address = &server->address;
    talus_say(call, TALUS_PLAIN, "http://%s/", address->for_teacher);
    if (address->for_phones[0]) {
        talus_notice(call, "phones on your network can open http://%s/",
                     address->for_phones);
    } else if (address->is_everywhere) {
        talus_notice(call, "this computer is on no network yet, so phones cannot join");
    } else {
        talus_notice(call,
                     "only this computer can connect; for phones, add --host 0.0.0.0");
    }
    talus_notice(call,
                 "to get your classes back in any browser, open "
                 "http://%s/#/class/mine/%s",
                 address->for_teacher, server->owner_key);
    talus_notice(call, "classes are kept in %s; stop with Ctrl-C",
                 talus_arg_text(call, "database"));
}

/* For a teacher who started talus by a double click, and may never have seen a terminal.
 */
static void welcome(talus_call *call, const talus_server *server)
{
    const talus_address *address = &server->address;
    talus_buffer page = {0};
    talus_buffer_printf(&page, "http://%s/#/class", address->for_teacher);
    if (server->has_classes) {
        talus_buffer_printf(&page, "/mine/%s", server->owner_key);
    }
    talus_say(
        call, TALUS_PLAIN,
        "talus is running. Keep this window open, and close it after the lesson.\n\n"
        "On this computer:  %s",
        talus_buffer_text(&page));
    if (address->for_phones[0]) {
        talus_say(call, TALUS_PLAIN, "On phones:         http://%s/",
                  address->for_phones);
    } else {
        talus_say(call, TALUS_PLAIN, "On phones:         join a network first");
    }
    talus_say(call, TALUS_PLAIN,
              "\nPhones must be on the same network. If the firewall asks, allow talus.\n"
              "Your classes are kept in %s",
              talus_arg_text(call, "database"));
    if (!talus_browser_open(talus_buffer_text(&page))) {
        talus_say(call, TALUS_NOTICE, "Copy the first address into your browser.");
    }
    talus_buffer_clear(&page);
}

static talus_status serve_until_stopped(talus_server *server, talus_call *call,
                                        talus_ctx *ctx)
{
    struct MHD_Daemon *daemon = talus_http_start(server);
    if (!daemon) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot start the server");
    }
    if (talus_program_has_own_window()) {
        welcome(call, server);
    } else {
        announce(call, server);
    }
    talus_serving_await_stop();
    talus_workers_stop(&server->class_workers);
    talus_workers_stop(&server->room_workers);
    talus_server_stop(server);
    talus_http_stop(daemon);
    return TALUS_OK;
}

static talus_status start_listening(talus_address *address, talus_call *call,
                                    talus_ctx *ctx)
{
    const char *host = talus_arg_text(call, "host");
    const talus_status status =
        talus_address_listen(address, host, (unsigned)talus_arg_int(call, "port"), ctx);
    if (status != TALUS_OK && address->listener.port_is_taken) {
        if (talus_program_has_own_window() && !talus_arg_given(call, "port")) {
            return talus_address_listen(address, host, 0, ctx);
        }
        talus_hint(call, "--port 0 picks a free one");
    }
    return status;
}

talus_status talus_serve(talus_call *call, talus_ctx *ctx)
{
    talus_server *server = calloc(1, sizeof *server);
    if (!server) {
        return talus_fail_memory(ctx, "the server");
    }
    talus_serving_begin();
    talus_workers_init(&server->class_workers);
    talus_workers_init(&server->room_workers);
    talus_status status = start_listening(&server->address, call, ctx);
    TALUS_THEN(status, talus_server_open(server, talus_arg_text(call, "database"), ctx));
    TALUS_THEN(status, serve_until_stopped(server, call, ctx));
    talus_server_close(server);
    free(server);
    return status;
}
