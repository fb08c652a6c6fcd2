/*
 * The class database, shared by all threads. Writes that arrive together share one
 * transaction, so 300 teams wait for the disk once and not 300 times.
 */
#ifndef TALUS_SERVE_STORE_H
#define TALUS_SERVE_STORE_H

#include "serve/exchange.h"
#include "serve/sql.h"

typedef struct talus_store talus_store;

/* Runs alone, on the store's thread. If SQL fails, it may run again; or else its reply is
 * replaced. */
typedef void (*talus_store_step)(talus_exchange *exchange, talus_sql *sql);

TALUS_MUST_CHECK talus_status talus_store_open(talus_store **store, const char *path,
                                               talus_ctx *ctx);
void talus_store_close(talus_store *store);

void talus_store_read(talus_store *store, talus_store_step step,
                      talus_exchange *exchange);

/* Returns once the changes are on disk. A step that replies with an error changes
 * nothing. */
void talus_store_write(talus_store *store, talus_store_step step,
                       talus_exchange *exchange);

#endif
