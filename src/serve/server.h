/* What every request shares. Each connection has a thread of its own. */
#ifndef TALUS_SERVE_SERVER_H
#define TALUS_SERVE_SERVER_H

#include <stdatomic.h>

#include "serve/address.h"
#include "serve/classroom/games.h"
#include "serve/rates.h"
#include "serve/store.h"
#include "serve/workers.h"

enum {
    TALUS_KEY_LENGTH = 32
};

typedef struct talus_server {
    talus_address address;
    talus_store *store;
    talus_class_games games;
    talus_news news;
    talus_rates rates;
    /* Apart, so that heavy work in the other rooms never keeps a class waiting. */
    talus_workers class_workers;
    talus_workers room_workers;

    atomic_size_t body_bytes; /* of all the requests under way */
    /* Made afresh for each run, and told only to whoever started it: it lists every
     * class with its key. */
    char owner_key[TALUS_KEY_LENGTH + 1];
    bool has_classes; /* when it started */
} talus_server;

/* Readies the classroom of a zeroed server. Close it whatever the status. */
TALUS_MUST_CHECK talus_status talus_server_open(talus_server *server,
                                                const char *database, talus_ctx *ctx);

/* Answers the requests that wait for news, so that their threads can end. */
void talus_server_stop(talus_server *server);

void talus_server_close(talus_server *server);

#endif
