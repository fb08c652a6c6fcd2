/* Starts `talus serve` on loopback and talks HTTP to it. The benchmark uses this too. */
#ifndef TALUS_TESTS_SERVER_H
#define TALUS_TESTS_SERVER_H

#include <jansson.h>
#include <sys/types.h>

#include "base/buffer.h"

typedef struct {
    pid_t process;
    unsigned port; /* 0 if it did not start */
} talus_test_server;

/* `setup` is sh to run first, such as a ulimit, or "". */
talus_test_server talus_test_server_start(const char *setup, const char *database);

/* Returns the exit code, or -1 if the signal ended it. */
int talus_test_server_stop(talus_test_server *server, int signal_number);

/* One connection, kept alive between requests. Start at {.port = server.port}. */
typedef struct {
    unsigned port;
    int socket;
    talus_buffer reply; /* the last one, with its headers */
    const char *body;
    json_t *json; /* the body, if it is JSON */
} talus_test_client;

/* Each returns the HTTP status, or 0 if the connection failed. */

int talus_test_send_raw(talus_test_client *client, const char *request);

/* `key` may be NULL. The format gives the method and path: "GET /api/v1/commands". */
int talus_test_send(talus_test_client *client, const char *key, const char *body,
                    const char *format, ...) TALUS_PRINTF(4, 5);

void talus_test_client_clear(talus_test_client *client);

#endif
