/* What a server needs of the machine. Not part of the library. */
#ifndef TALUS_SYSTEM_NETWORK_H
#define TALUS_SYSTEM_NETWORK_H

#include <talus/base.h>

enum {
    TALUS_NETWORK_NAME_SIZE = 256
};

struct sockaddr;

typedef struct {
    intptr_t socket;
    unsigned port;
    char name[TALUS_NETWORK_NAME_SIZE]; /* in numbers: "127.0.0.1" */
    bool port_is_taken;                 /* why it failed, if it did */
} talus_listener;

/* Port 0 picks a free one. */
TALUS_MUST_CHECK talus_status talus_network_listen(talus_listener *listener,
                                                   const char *host, unsigned port,
                                                   talus_ctx *ctx);

/* An IPv4 or IPv6 address in numbers; "" for any other. */
void talus_network_name(char name[TALUS_NETWORK_NAME_SIZE],
                        const struct sockaddr *address);

bool talus_network_is_numeric(const char *name);

void talus_network_machine_name(char name[TALUS_NETWORK_NAME_SIZE]);

/* The IPv4 address by which others most likely reach this machine; "" if it has none. */
void talus_network_outward_name(char name[TALUS_NETWORK_NAME_SIZE]);

/* Call it before any thread starts. Ctrl-C is then kept for talus_serving_await_stop. */
void talus_serving_begin(void);
void talus_serving_await_stop(void);

/* Shows an http address in the user's browser, without waiting for that to close. */
bool talus_browser_open(const char *address);

#endif
