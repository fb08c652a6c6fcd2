/* The table of routes. docs/http.md describes each. */
#ifndef TALUS_SERVE_ROUTES_H
#define TALUS_SERVE_ROUTES_H

#include "serve/server.h"

enum {
    TALUS_SMALL_BODY = 4000,
    TALUS_LARGE_BODY = 6000000
};

typedef struct {
    const char *method;
    const char *pattern; /* a star matches one part of the path */
    talus_rate rate;
    bool takes_files;
    talus_audience follows; /* whose news to wait for, while `read` gives no reply */
    /* The steps that it has run in this order, until one replies with an error. */
    talus_store_step read;
    void (*compute)(talus_exchange *exchange);
    talus_store_step write;
} talus_route;

/* Ended by an entry with no method. */
extern const talus_route talus_routes[];

/* Fills the exchange's `parts`. NULL, with the reason as the reply, if there is none. */
const talus_route *talus_route_find(talus_exchange *exchange, const char *method);

size_t talus_route_body_limit(const talus_route *route);

void talus_route_answer(const talus_route *route, talus_exchange *exchange);

#endif
