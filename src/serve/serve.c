#include "serve/serve.h"

#include <stdlib.h>

#include "base/context.h"
#include "serve/http.h"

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

static talus_status serve_until_stopped(talus_server *server, talus_call *call,
                                        talus_ctx *ctx)
{
    struct MHD_Daemon *daemon = talus_http_start(server);
    if (!daemon) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot start the server");
    }
    announce(call, server);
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
    const talus_status status =
        talus_address_listen(address, talus_arg_text(call, "host"),
                             (unsigned)talus_arg_int(call, "port"), ctx);
    if (status != TALUS_OK && address->listener.port_is_taken) {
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
