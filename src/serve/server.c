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
    talus_news_init(&server->news);
    TALUS_TRY(talus_store_open(&server->store, database, ctx));
    talus_exchange own = {.server = server};
    talus_store_read(server->store, look_for_classes, &own);
    const bool has_key = talus_make_key(server->owner_key, &own);
    talus_buffer_clear(&own.reply.body);
    return has_key ? talus_class_games_load(&server->games, ctx)
                   : talus_fail(ctx, TALUS_ERR_IO, "the system has no random numbers");
}

void talus_server_stop(talus_server *server)
{
    talus_news_end(&server->news);
}

void talus_server_close(talus_server *server)
{
    talus_store_close(server->store);
    talus_class_games_clear(&server->games);
}
