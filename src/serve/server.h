/* What every request shares. Each connection has a thread of its own. */
#ifndef TALUS_SERVE_SERVER_H
#define TALUS_SERVE_SERVER_H

#include <stdatomic.h>
#include <talus/pigs.h>

#include "serve/address.h"
#include "serve/rates.h"
#include "serve/store.h"
#include "serve/workers.h"

typedef struct talus_server {
    talus_address address;
    talus_store *store;
    talus_pigs_rules *rules; /* the worksheet's, by which teams keep score */
    talus_rates rates;
    /* Apart, so that heavy work in the other rooms never keeps a class waiting. */
    talus_workers class_workers;
    talus_workers room_workers;
    atomic_size_t body_bytes; /* of all the requests under way */
} talus_server;

#endif
