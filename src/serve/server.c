#include "serve/server.h"

#include "base/context.h"
#include "serve/classroom/access.h"

static void look_for_classes(talus_exchange *exchange, talus_sql *sql)
{
    exchange->server->has_classes =
        talus_sql_row(sql, "SELECT id FROM classes LIMIT 1", "[]");
}

talus_status talus_server_open(talus_server *server, const char *database, talus_ctx *ctx)
{
    talus_rates_init(&server->rates);
    talus_status status = talus_store_open(&server->store, database, ctx);
    if (status != TALUS_OK) {
        return status;
    }
    talus_exchange own = {.server = server};
    talus_store_read(server->store, look_for_classes, &own);
    const bool has_key = talus_make_key(server->owner_key, &own);
    talus_buffer_clear(&own.reply.body);
    return has_key ? talus_pigs_rules_builtin(&server->rules, "worksheet", ctx)
                   : talus_fail(ctx, TALUS_ERR_IO, "the system has no random numbers");
}

void talus_server_stop(talus_server *server)
{
    server->is_stopping = true;
}

void talus_server_close(talus_server *server)
{
    talus_store_close(server->store);
    talus_pigs_rules_free(server->rules);
}
