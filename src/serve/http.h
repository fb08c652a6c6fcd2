/* The only user of libmicrohttpd: guards each request, then hands it to its route. */
#ifndef TALUS_SERVE_HTTP_H
#define TALUS_SERVE_HTTP_H

#include "serve/server.h"

/* Takes over the listening socket. NULL on failure. */
struct MHD_Daemon *talus_http_start(talus_server *server);

void talus_http_stop(struct MHD_Daemon *daemon);

#endif
