#include "serve/serve.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "serve/http.h"

/* A browser holds up to six connections, so a class needs more than the usual 1,024. */
static void allow_many_connections(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < files.rlim_max) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static void announce(talus_call *call, const talus_address *address)
{
    talus_say(call, TALUS_PLAIN, "http://%s/", address->for_teacher);
    if (address->for_phones[0]) {
        talus_notice(call, "phones on your network can open http://%s/",
                     address->for_phones);
    } else {
        talus_notice(call,
                     "only this computer can connect; for phones, add --host 0.0.0.0");
    }
    talus_notice(call, "classes are kept in %s; stop with Ctrl-C",
                 talus_arg_text(call, "database"));
}

static talus_status serve_until_stopped(talus_server *server, talus_call *call,
                                        talus_ctx *ctx)
{
    /* Blocked before any thread starts, so that only sigwait sees them. */
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);

    struct MHD_Daemon *daemon = talus_http_start(server);
    if (!daemon) {
        return talus_fail(ctx, TALUS_ERR_IO, "cannot start the server");
    }
    announce(call, &server->address);
    int received = 0;
    sigwait(&stops, &received);
    talus_workers_stop(&server->class_workers);
    talus_workers_stop(&server->room_workers);
    talus_http_stop(daemon);
    return TALUS_OK;
}

talus_status talus_serve(talus_call *call, talus_ctx *ctx)
{
    talus_server *server = calloc(1, sizeof *server);
    if (!server) {
        return talus_fail_memory(ctx, "the server");
    }
    allow_many_connections();
    talus_rates_init(&server->rates);
    talus_workers_init(&server->class_workers);
    talus_workers_init(&server->room_workers);
    talus_status status =
        talus_address_listen(&server->address, talus_arg_text(call, "host"),
                             (unsigned)talus_arg_int(call, "port"), ctx);
    TALUS_THEN(status,
               talus_store_open(&server->store, talus_arg_text(call, "database"), ctx));
    TALUS_THEN(status, talus_pigs_rules_builtin(&server->rules, "worksheet", ctx));
    TALUS_THEN(status, serve_until_stopped(server, call, ctx));
    talus_store_close(server->store);
    talus_pigs_rules_free(server->rules);
    free(server);
    return status;
}
